// The planner and the audit in the rough worlds, where the mover's strides and the real step
// differ.
#include "support/stage.h"

#define UPPER_MOUTH "0x86700029 [133.253 7.233 69.854996]"

static acd_error error;

static acd_route_info plan(const stage *s, const char *rules_text, const char *from, const char *to,
                           uint32_t budget_kb) {
    acd_position start = stage_location(s, from), goal = stage_location(s, to);
    acd_rules rules;
    acd_player *player;
    acd_route *route;
    acd_route_info info;
    assert_ok(acd_parse_rules(rules_text, &rules, &error), &error);
    assert_ok(
        acd_player_create(s->world, &(acd_player_options){.body.rules = &rules}, &player, &error),
        &error);
    assert_ok(acd_player_place(player, &start, 0, &error), &error);
    assert_ok(acd_route_create(player, &goal, &(acd_route_options){budget_kb}, &route, &error),
              &error);
    assert_ok(acd_route_search(route, 0, &error), &error);
    acd_route_get_info(route, &info);
    acd_route_free(route);
    acd_player_free(player);
    return info;
}

// At each mouth the proof refuses link after link, and none may cost the whole search again.
static void a_goal_under_a_hill_is_found_within_a_small_budget(void **state) {
    (void)state;
    const char *pairs[][2] = {
        {"0x87710008 [3.4641788 187.20166 78.971245]", "0x8670016F [23.98254 177.40767 59.6954]"},
        {"0x86700006 [1.99243343 129.372757 68.0050049]",
         "0x86700165 [148.65094 17.5918961 51.8083382]"},
        {"0x86700012 [54.3930054 44.0494461 78.9926529]",
         "0x8671003E [172.685135 127.363739 87.9258728]"}};
    stage s = stage_open(ROUGH_DIR "/flawed");
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_int_equal(plan(&s, "retail", pairs[i][0], pairs[i][1], 12 * 1024).outcome,
                         ACD_ROUTE_FOUND);
    stage_close(&s);
}

// Room 0x8670016C does not see the room above it, so on that server the cave has no way out.
static void a_cave_that_can_only_be_entered_has_no_route_out(void **state) {
    (void)state;
    const char *inside = "0x8670016A [33.30261 186.06738 60.06021]";
    stage s = stage_open(ROUGH_DIR "/flawed");
    assert_int_equal(plan(&s, "retail", inside, UPPER_MOUTH, 0).outcome, ACD_ROUTE_FOUND);
    acd_route_info info = plan(&s, "ace", inside, UPPER_MOUTH, 0);
    assert_int_equal(info.outcome, ACD_ROUTE_NO_ROUTE);
    assert_string_equal(info.reason, "no way leads from the start to the goal");
    stage_close(&s);
}

// A body that is put there is moved off the rock, and falls.
static void a_goal_at_the_edge_of_a_rock_stays_on_it(void **state) {
    (void)state;
    stage s = stage_open(ROUGH_DIR "/sound");
    acd_route_info info = plan(&s, "retail", "0xABBC0012 [62.4676361 47.5811119 63.7955551]",
                               "0xABBC0012 [65.2512589 47.1867256 64.7910461]", 0);
    assert_int_equal(info.outcome, ACD_ROUTE_FOUND);
    stage_close(&s);
}

static void no_route_leads_out_from_a_traps_loc(void **state) {
    (void)state;
    stage s = stage_open(ROUGH_DIR "/flawed");
    acd_audit *audit;
    assert_ok(acd_audit_landblock(s.world, 0x86700000, NULL, &audit, &error), &error);
    int traps = 0;
    for (size_t i = 0; i < audit->finding_count; i++) {
        char loc[ACD_POSITION_TEXT];
        if (audit->findings[i].kind != ACD_FINDING_TRAP)
            continue;
        acd_format_loc(&audit->findings[i].position, loc);
        assert_int_equal(plan(&s, "retail", loc, UPPER_MOUTH, 0).outcome, ACD_ROUTE_NO_ROUTE);
        traps++;
    }
    assert_true(traps > 0);
    acd_audit_free(audit);
    stage_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goal_under_a_hill_is_found_within_a_small_budget),
        cmocka_unit_test(a_cave_that_can_only_be_entered_has_no_route_out),
        cmocka_unit_test(a_goal_at_the_edge_of_a_rock_stays_on_it),
        cmocka_unit_test(no_route_leads_out_from_a_traps_loc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
