// Arenas, arrays and maps.
#include "base/arena.h"
#include "base/array.h"
#include "base/idmap.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static void a_map_agrees_with_a_plain_table_through_puts_and_removals(void **state) {
    (void)state;
    static char values[512];
    void *expected[512] = {0};
    idmap map = {0};
    size_t count = 0;
    for (uint32_t step = 0, random = 1; step < 5000; step++) {
        random = random * 1664525 + 1013904223;
        uint32_t key = random >> 23;
        count -= expected[key] != NULL;
        expected[key] = random >> 8 & 1 ? &values[step % 512] : NULL;
        count += expected[key] != NULL;
        if (expected[key])
            assert_true(idmap_put(&map, key << 16, expected[key]));
        else
            idmap_remove(&map, key << 16);
        assert_int_equal(map.count, count);
        for (uint32_t i = 0; i < 512; i++)
            assert_ptr_equal(idmap_get(&map, i << 16), expected[i]);
    }
    idmap_free(&map);
}

static void arena_memory_is_zeroed_and_aligned_and_reused_after_a_reset(void **state) {
    (void)state;
    static const char zeros[300];
    arena memory = {0};
    for (int round = 0; round < 100; round++) {
        for (size_t size = 0; size < sizeof zeros; size++) {
            char *piece = arena_alloc(&memory, size, 1);
            assert_non_null(piece);
            assert_int_equal((uintptr_t)piece % 16, 0);
            assert_memory_equal(piece, zeros, size);
            memset(piece, 1, size);
        }
        assert_in_range(memory.bytes, 1, 100000);
        arena_reset(&memory);
    }
    arena_free(&memory);
}

static void a_size_that_overflows_fails_and_loses_nothing(void **state) {
    (void)state;
    arena memory = {0};
    assert_null(arena_alloc(&memory, SIZE_MAX / 2, 4));
    assert_true(memory.failed);
    ARRAY(int) numbers = {0};
    for (int i = 0; i < 1000; i++)
        assert_true(ARRAY_PUSH(numbers, i));
    assert_false(ARRAY_RESERVE(numbers, SIZE_MAX / 2));
    assert_int_equal(numbers.items[999], 999);
    free(numbers.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_agrees_with_a_plain_table_through_puts_and_removals),
        cmocka_unit_test(arena_memory_is_zeroed_and_aligned_and_reused_after_a_reset),
        cmocka_unit_test(a_size_that_overflows_fails_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
