#include "fuzz/fuzz.h"

#include "format/json.h"

#include <acdream/text.h>

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const char *seed_folder;

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer chooses the name
const char *__asan_default_options(void);

// Few inputs free more than this, and memory that is soon used again stays in the caches.
const char *__asan_default_options(void) {
    return "quarantine_size_mb=16:allocator_release_to_os_interval_ms=-1:malloc_context_size=8";
}
// NOLINTEND(bugprone-reserved-identifier)

// libFuzzer passes over options that begin with two dashes.
// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer gives the type
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    static const char option[] = "--seeds=";
    for (int i = 1; i < *count; i++)
        if (strncmp((*arguments)[i], option, sizeof option - 1) == 0)
            seed_folder = (*arguments)[i] + sizeof option - 1;
    prepare_target();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    run_input(bytes, size);
    return 0;
}

void add_seed(const void *bytes, size_t size) {
    static int count;
    if (!seed_folder)
        return;
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%03d", seed_folder, count++);
    FILE *file = fopen(path, "wb");
    EXPECT(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

void take_seed(buffer *seed) {
    add_seed(seed->bytes, seed->size);
    buffer_free(seed);
}

uint32_t roll(uint32_t *dice, size_t sides) {
    *dice = *dice * 1664525 + 1013904223;
    return (uint32_t)((*dice >> 8) % sides);
}

void report_finding(const char *what, const char *file, int line) {
    fprintf(stderr, "%s:%d: expected: %s\n", file, line, what);
    abort();
}

void expect_json(const char *text) {
    arena memory = {0};
    json root;
    acd_error error;
    if (json_parse(text, "the output", &memory, &root, &error) != ACD_OK)
        report_finding(error.message, text, 1);
    arena_free(&memory);
}

void expect_json_line(void *unused, const char *line) {
    read_line(unused, line);
    expect_json(line);
}

bool accepted(acd_status status, const acd_error *error) {
    if (status == ACD_OK)
        return true;
    EXPECT(status != ACD_ERROR_MEMORY);
    EXPECT(error->status == status && error->message[0]);
    read_line(NULL, error->message);
    return false;
}

void expect_finite(const acd_position *position) {
    EXPECT(v3_is_finite(position->origin));
    EXPECT(isfinite(quat_dot(position->rotation, position->rotation)));
}

void read_line(void *unused, const char *line) {
    (void)unused;
    EXPECT(!strchr(line, '\n'));
}

acd_world *demo_world(void) {
    static acd_world *world;
    if (!world)
        EXPECT(acd_world_open(DEMO_DIR, NULL, &world, NULL) == ACD_OK);
    return world;
}

void play_ticks(acd_player *player, uint8_t choice, int ticks) {
    acd_key key = (acd_key)(choice & 15);
    if (key <= ACD_KEY_AUTORUN)
        acd_player_key(player, key, !(choice & 16));
    acd_error error;
    for (int i = 0; i < ticks; i++)
        accepted(acd_player_update(player, ACD_TICK, &error), &error);
    acd_player_state state;
    acd_player_get_state(player, &state);
    expect_finite(&state.body.position);
}
