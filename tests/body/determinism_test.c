// The bits of a long simulation, which no compiler, optimisation or platform may change.
//
// Bodies of every shape mash keys from each named place of the demo world, and block each other.
// The `ace` hash never changes. The `retail` one changes only with a rule that is meant to.
#include "support/test.h"

#include "worlds/herd.h"

#include <acdream/crowd.h>

#define ACE_HASH 0xB9F7F593D2F0C6A2u
#define RETAIL_HASH 0x83175BDB08D97ADDu

enum {
    CREATURES = 122,
    ODD_BODIES = 60,
    TICKS = 1800,
};

static void add_odd_bodies(herd *h, acd_world *world, const acd_rules *rules) {
    static const uint32_t setups[] = {0x02000001, 0x02000002, 0x02000003, 0x02000006, 0x02000007};
    acd_view *view;
    acd_error error;
    assert_ok(acd_view_create(world, &view, &error), &error);
    for (uint32_t i = 0; i < ODD_BODIES; i++) {
        acd_body_state beside;
        acd_body_get_state(herd_body(h, i), &beside);
        acd_body_options options = {rules, .setup = setups[i % 5], .motion_table = 0x09000003,
                                    .scale = 0.5f + (float)(i % 4) / 4,
                                    .state = i % 3 ? 0 : ACD_STATE_WALKER & ~ACD_STATE_EDGE_SLIDE};
        herd_add(h, view, &options, &beside.position);
    }
    acd_view_free(view);
}

static uint64_t simulate(const char *preset) {
    acd_world *world;
    acd_crowd *crowd;
    acd_crowd_options options = {.blocking = true};
    acd_rules rules;
    acd_error error;
    assert_ok(acd_parse_rules(preset, &rules, &error), &error);
    assert_ok(acd_world_open(DEMO_DIR, NULL, &world, &error), &error);
    assert_ok(acd_layer_create(world, &options.layer, &error), &error);
    assert_ok(acd_crowd_create(world, &options, &crowd, &error), &error);
    herd h = herd_new(CREATURES + ODD_BODIES);
    herd_fill_places(&h, world, &rules, CREATURES);
    add_odd_bodies(&h, world, &rules);
    uint64_t hash = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        float dt = tick % 7 ? ACD_TICK : (float)(1 + herd_random(&h, 100)) / 1000;
        herd_mash(&h);
        assert_ok(acd_crowd_step(crowd, h.bodies, h.count, h.inputs, dt, NULL, &error), &error);
        hash = herd_hash(&h, hash);
    }
    herd_free(&h);
    acd_crowd_free(crowd);
    acd_layer_free(options.layer);
    acd_world_close(world);
    return hash;
}

static void ace_rules_give_the_pinned_bits(void **state) {
    (void)state;
    assert_int_equal(simulate("ace"), ACE_HASH);
}

static void retail_rules_give_the_pinned_bits(void **state) {
    (void)state;
    assert_int_equal(simulate("retail"), RETAIL_HASH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ace_rules_give_the_pinned_bits),
        cmocka_unit_test(retail_rules_give_the_pinned_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
