// The recalls, levers, locks and portals of VTank routes, in the demo world's quest.
#include "support/quest.h"

#include <acdream/acdream.h>

#include <string.h>

#define BY_LEVER "0x01430111 [30 -59 0.005]"
#define BY_PORTAL "0xA9B40026 [97 120 94.005]"
#define IN_PORTAL "0xA9B40026 [97 126 94.005]"
#define IN_VAULT "0x0143010B [20 -13 0.005]"
#define BEFORE_GATE "0x01430108 [85 -20 -5.995]"
#define PAST_FIRE "0x01430106 [80 -22 -5.995]"
#define CHAT(words)                                                                                \
    { ACD_NODE_CHAT, .text = (words) }
#define NAV(kind, ...)                                                                             \
    (&(acd_nav){kind, .count = sizeof((acd_nav_node[]){__VA_ARGS__}) / sizeof(acd_nav_node),       \
                .nodes = (acd_nav_node[]){__VA_ARGS__}})
#define ONCE(...) NAV(ACD_NAV_ONCE, __VA_ARGS__)

static play quest;
static buffer reasons; // Of the last check.

// A second lever for the gate, right by it; one that works nothing; a portal that needs a flag;
// and one that can only be run into.
// clang-format off
static const char PATCH[] =
    PUT(0x70143101, 900007, "0x01430108, 83, -21, -5.995", FACING_NORTH)
    LINK(0x70143005, 0x70143101)
    WEENIE(900100, 26) SET(string, 900100, 1, 'Rusty Handle') SET(int, 900100, 16, 32)
    PUT(0x70143100, 900100, "0x01430108, 83, -19, -5.995", FACING_NORTH)
    WEENIE(900101, 7) SET(string, 900101, 1, 'Sealed Way') SET(int, 900101, 16, 32)
    SET(string, 900101, 37, 'VaultDone') SET(int, 900101, 87, 40)
    LEAD(900101, "0xA9B40026, 97, 120, 94.005")
    PUT(0x70143102, 900101, "0x0143010A, 99, -23, -5.995", FACING_NORTH)
    WEENIE(900102, 7) SET(string, 900102, 1, 'Whirl') SET(int, 900102, 16, 1)
    SET(int, 900102, 93, 3084) LEAD(900102, "0xA9B50023, 100, 71, 114.01")
    PUT(0x7A9B4103, 900102, "0xA9B40024, 97, 81, 94.005", FACING_NORTH);
// clang-format on

static int set_up(void **state) {
    (void)state;
    quest = quest_open("nav_actions", PATCH);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    play_close(&quest);
    buffer_free(&reasons);
    return 0;
}

static acd_position place(const char *text) {
    acd_position position;
    acd_error error;
    assert_ok(acd_scene_parse_location(quest.scene, quest.stage.view, text, 0, &position, &error),
              &error);
    return position;
}

static acd_nav_node point(const char *text) {
    acd_position position = place(text);
    return (acd_nav_node){ACD_NODE_POINT, .at = acd_map_point_of(&position)};
}

static acd_player_options walker(void) {
    return (acd_player_options){.scene = quest.scene,
                                .traveller = acd_player_traveller(quest.player)};
}

static int be_newcomer(void **state) {
    (void)state;
    return (int)acd_player_set_traveller(quest.player, NULL, NULL);
}

static void be_veteran(void) {
    acd_traveller *traveller = acd_player_traveller(quest.player);
    acd_position home = place("crossroads");
    acd_traveller_set_level(traveller, 5);
    assert_ok(acd_traveller_add_key(traveller, "vaultkey", NULL), NULL);
    assert_ok(acd_traveller_add_recall(traveller, NULL, "lifestone", &home, NULL), NULL);
}

static void collect(void *letters, const acd_nav_problem *problem) {
    buffer_format(letters, "%c", "s?mdu"[problem->verdict]);
    buffer_format(&reasons, "%s\n", problem->reason);
}

static void assert_check(const acd_nav *nav, const char *verdicts, acd_nav **mended) {
    buffer letters = {0};
    acd_error error;
    acd_player_options player = walker();
    buffer_free(&reasons);
    assert_ok(acd_nav_check(quest.stage.world, nav, &player, collect, &letters, mended, &error),
              &error);
    if (strcmp(letters.bytes ? letters.bytes : "", verdicts) != 0)
        fail_msg("\"%s\" is not \"%s\": %s", letters.bytes, verdicts, reasons.bytes);
    buffer_free(&letters);
}

static void assert_verdicts(const acd_nav *nav, const char *verdicts) {
    assert_check(nav, verdicts, NULL);
}

// The caller frees the player, which has recorded its walk.
static acd_player *follow(const acd_nav *nav, const char *end) {
    acd_player_options options = walker();
    acd_player *player;
    acd_nav_follower *follower;
    acd_nav_state state;
    options.record_ticks = ACD_RECORD_ALL;
    assert_ok(acd_player_create(quest.stage.world, &options, &player, NULL), NULL);
    assert_ok(acd_nav_follower_create(nav, &(acd_nav_options){.offline = true}, &follower, NULL),
              NULL);
    do {
        acd_nav_follower_steer(follower, player);
        acd_nav_follower_get_state(follower, &state);
        assert_ok(acd_player_update(player, (double)ACD_TICK, NULL), NULL);
    } while (state.outcome == ACD_ROUTE_FOUND);
    assert_string_equal(state.reason, "");
    assert_int_equal(state.unchecked + state.detours, 0);
    acd_player_state now;
    acd_player_get_state(player, &now);
    acd_position wanted = place(end);
    assert_near(v3_length(acd_position_offset(&now.body.position, &wanted)), 0, 0.6);
    acd_nav_follower_free(follower);
    return player;
}

static void assert_texts(const acd_nav *nav, const char *wanted) {
    buffer texts = {0};
    for (size_t i = 0; i < nav->count; i++)
        if (nav->nodes[i].text && *nav->nodes[i].text)
            buffer_format(&texts, "%s;", nav->nodes[i].text);
    assert_string_equal(texts.bytes ? texts.bytes : "", wanted);
    buffer_free(&texts);
}

static void a_meta_is_checked_mended_followed_and_recorded_again(void **state) {
    (void)state;
    acd_nav *nav, *mended, *recorded;
    acd_trace *trace;
    acd_error error;
    be_veteran();
    assert_ok(acd_nav_read(FAULTS_DIR "/vault.met", &nav, &error), &error);
    assert_check(nav, "m", &mended);
    assert_verdicts(mended, "");
    assert_texts(mended,
                 "Portal to the Old Vault;Iron Door;/ub usel Lever;/ub jumpsw 283 220;/ls;");
    acd_player *player = follow(mended, "0xA9B40025 [97 104 94.005]");

    // The walk itself shows that the walker had the level and the key.
    acd_position home = place("crossroads");
    be_newcomer(NULL);
    assert_ok(acd_player_trace(player, &trace, &error), &error);
    assert_int_equal(
        acd_nav_of_trace(quest.stage.world, trace, quest.scene, NULL, 0, &recorded, &error),
        ACD_ERROR_BLOCKED);
    acd_traveller *traveller = acd_player_traveller(quest.player);
    assert_ok(acd_traveller_add_recall(traveller, NULL, "lifestone", &home, NULL), NULL);
    assert_ok(
        acd_nav_of_trace(quest.stage.world, trace, quest.scene, traveller, 0, &recorded, &error),
        &error);
    assert_texts(recorded, "Portal to the Old Vault;Iron Door;Lever;/ls;");
    be_veteran();
    assert_verdicts(recorded, "");
    acd_trace_free(trace);
    acd_player_free(player);
    acd_nav_free(recorded);
    acd_nav_free(mended);
    acd_nav_free(nav);
}

static void a_journey_is_written_with_its_levers_keys_portals_and_recalls(void **state) {
    (void)state;
    const char *trips[][3] = {{"crossroads", BY_KEEPER, "Portal to the Old Vault;Lever;"},
                              {IN_VAULT, BY_LEVER, "Iron Door;"},
                              {BY_KEEPER, BY_PORTAL, "Mirror;"},
                              {"crossroads", "0xA9B50023 [100 71 114.01]", ""},
                              {"highland", "cottage_outside", "/ls;"}};
    be_veteran();
    for (size_t i = 0; i < sizeof trips / sizeof *trips; i++) {
        acd_position to = place(trips[i][1]);
        acd_route *route;
        acd_nav *nav;
        acd_error error;
        play_place(&quest, trips[i][0]);
        assert_ok(acd_route_create(quest.player, &to, NULL, &route, &error), &error);
        assert_ok(acd_route_search(route, 0, &error), &error);
        assert_ok(acd_nav_of_route(route, quest.scene, &nav, &error), &error);
        assert_texts(nav, trips[i][2]);
        acd_player_free(follow(nav, trips[i][1]));
        acd_nav_free(nav);
        acd_route_free(route);
    }
}

static void a_lever_opens_its_door_and_another_does_not(void **state) {
    (void)state;
    acd_nav_node start = point(BEFORE_GATE), end = point(BY_KEEPER);
    const char *pulls[] = {"/ub use lever", "/MT UseLP Lev ", "/ub bc /ub usel Lever"};
    for (size_t i = 0; i < sizeof pulls / sizeof *pulls; i++)
        assert_verdicts(ONCE(start, CHAT(pulls[i]), end), "");
    acd_nav *mended;
    assert_check(ONCE(start, end), "m", &mended);
    assert_contains(reasons.bytes, "(Gate) opens only by the switch");
    assert_texts(mended, "Lever;");
    assert_verdicts(mended, "");
    acd_nav_free(mended);
    // What these do is not known.
    const char *others[] = {"/ub use Rusty Handle", "/ub usei Lever", "/ub use Lev"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        assert_verdicts(ONCE(start, CHAT(others[i]), end), "sm");
}

static void a_lock_and_a_portal_name_what_they_need(void **state) {
    (void)state;
    acd_nav_node before = point("0x01430115 [40 -47 0.005]"),
                 behind = point("0x01430115 [40 -53 0.005]");
    acd_nav *locked = ONCE(before, CHAT("/ub use Vault Key on Iron Door"), behind);
    assert_verdicts(locked, "u");
    assert_contains(reasons.bytes, "(Iron Door) needs the key vaultkey");
    assert_verdicts(ONCE(before, behind), "u");
    assert_contains(reasons.bytes, "(Iron Door) needs the key vaultkey");
    assert_verdicts(ONCE(before, CHAT("/ub use Lockpick on Iron Door"), behind), "s?");

    const acd_nav_node ways_in[] = {CHAT("/ub closestportal"),
                                    CHAT("/ub portalp old vault"),
                                    point(IN_PORTAL),
                                    {ACD_NODE_OLD_PORTAL, 12345, point(BY_PORTAL).at}};
    for (size_t i = 0; i < sizeof ways_in / sizeof *ways_in; i++) {
        acd_nav *nav = ONCE(point(BY_PORTAL), ways_in[i], point(IN_VAULT));
        be_newcomer(NULL);
        assert_verdicts(nav, "u");
        assert_contains(reasons.bytes, "(Portal to the Old Vault) needs level 5");
        be_veteran();
        assert_verdicts(nav, "");
    }
    assert_verdicts(locked, "");
    assert_verdicts(ONCE(point("crossroads"), {ACD_NODE_OLD_PORTAL, 12345, point("crossroads").at},
                         point(IN_VAULT)),
                    "s?");
}

static void a_locked_door_that_is_only_brushed_holds_up_no_later_leg(void **state) {
    (void)state;
    acd_nav *nav = ONCE(point("0x01430115 [40 -45.1 0.005]"), point("0x01430115 [40 -49.9 0.005]"),
                        point("0x01430115 [40 -45.1 0.005]"), point("0x01430114 [40 -41 0.005]"),
                        point("0x01430118 [50 -40 0.005]"));
    assert_verdicts(nav, "");
    acd_player *player = follow(nav, "0x01430118 [50 -40 0.005]");
    acd_player_state end;
    acd_player_get_state(player, &end);
    assert_in_range(end.ticks, 60, 150);
    acd_player_free(player);
}

static void a_trap_beside_a_point_is_no_way_to_the_next(void **state) {
    (void)state;
    acd_nav *mended;
    assert_check(ONCE(point("0x0143011A [63 -40 0.005]"), point("0x0143011A [58 -40.5 0.005]"),
                      point("0x0143010E [22 -39 0.005]")),
                 "m", &mended);
    assert_contains(reasons.bytes, "a portal takes the body away");
    acd_player *player = follow(mended, "0x0143010E [22 -39 0.005]");
    acd_player_state end;
    acd_player_get_state(player, &end);
    assert_int_equal(end.arrivals, 0);
    acd_player_free(player);
    acd_nav_free(mended);
}

static void a_portal_is_waited_for_after_another(void **state) {
    (void)state;
    be_veteran();
    acd_player_free(follow(ONCE(point(BY_PORTAL), CHAT("/ub closestportal"),
                                CHAT("/ub use Surface"), point("crossroads")),
                           "crossroads"));
}

static void a_recall_is_checked_only_if_its_destination_is_known(void **state) {
    (void)state;
    acd_nav_node start = point(IN_VAULT), end = point("cottage_outside");
    acd_nav *home = ONCE(start, CHAT("@Lifestone"), end);
    assert_verdicts(home, "s?");
    // The demo world lacks Aerlinthe.
    assert_verdicts(ONCE(start, {ACD_NODE_RECALL, 2041}, end), "s?");
    assert_verdicts(ONCE({ACD_NODE_RECALL, 2041}, end), "s");
    assert_verdicts(ONCE(point(BY_PORTAL), CHAT("/ub use Life Stone"), point("crossroads"),
                         CHAT("/ls"), point(BY_PORTAL)),
                    "");
    be_veteran();
    assert_verdicts(home, "");
    assert_verdicts(ONCE(start, CHAT("/ls"), point("0xA9B4001D [78 118 94]")), "m");
    // Each lap begins with it.
    acd_player_free(follow(
        NAV(ACD_NAV_CIRCULAR, CHAT("/ls"), end, point(BY_PORTAL), CHAT("/ub closestportal"), start),
        "cottage_outside"));
}

static void a_fixed_recall_needs_no_listing(void **state) {
    (void)state;
    const char *text = "{\"scene_format\": 2, \"portals\": [], \"recalls\": [{\"name\": "
                       "\"Aerlinthe Recall\", \"spell\": 2041, "
                       "\"to\": \"0xA9B40024 [97.5 94.5 94.005]\"}]}";
    play other = play_open(stage_open(DEMO_DIR), "retail", text, (acd_player_options){0});
    acd_scene *own = quest.scene;
    quest.scene = other.scene;
    acd_world *world = quest.stage.world;
    quest.stage.world = other.stage.world;
    acd_nav *recorded, *nav = ONCE(point(IN_VAULT), {ACD_NODE_RECALL, 2041}, point(BY_PORTAL));
    acd_trace *trace;
    assert_verdicts(nav, "");
    acd_player *player = follow(nav, BY_PORTAL);
    assert_int_equal(acd_player_recall(player, "2041", NULL), ACD_ERROR_NOT_FOUND);
    assert_ok(acd_player_trace(player, &trace, NULL), NULL);
    assert_ok(acd_nav_of_trace(other.stage.world, trace, other.scene, NULL, 0, &recorded, NULL),
              NULL);
    assert_int_equal(recorded->nodes[1].type, ACD_NODE_RECALL);
    assert_int_equal(recorded->nodes[1].id, 2041);
    acd_nav_free(recorded);
    acd_trace_free(trace);
    acd_player_free(player);
    quest.scene = own;
    quest.stage.world = world;
    play_close(&other);
}

static void a_vendor_is_gone_to_if_the_scene_has_it(void **state) {
    (void)state;
    acd_nav_node start = point("0x0143010A [96 -20 -5.995]");
    acd_player_free(follow(ONCE(start, {ACD_NODE_VENDOR, 1, .text = "Vault Keeper"}),
                           "0x0143010A [98 -20 -5.995]"));
    assert_verdicts(ONCE(start, {ACD_NODE_VENDOR, 1, .text = "Nobody"}), "s");
}

static acd_nav_needs *needs_of(const acd_nav *nav, uint32_t flags) {
    acd_player_options player = walker();
    acd_nav_needs *needs;
    acd_error error;
    assert_ok(acd_nav_find_needs(quest.stage.world, nav, &player, flags, &needs, &error), &error);
    return needs;
}

static void the_needs_of_a_route_are_found_for_one_who_lacks_them(void **state) {
    (void)state;
    acd_nav *nav;
    assert_ok(acd_nav_read(FAULTS_DIR "/vault.met", &nav, NULL), NULL);
    acd_nav_needs *needs = needs_of(nav, 0);
    assert_int_equal(needs->least_level, 5);
    assert_int_equal(needs->key_count, 1);
    assert_string_equal(needs->keys[0], "vaultkey");
    assert_int_equal(needs->falls, 1);
    assert_int_equal(needs->hurting_falls, 0);
    assert_near(needs->deepest_fall, 6.5, 0.5);
    assert_int_equal(needs->unwalked, 2); // The broken leg, and the one after the recall.
    assert_int_equal(needs->run_skill, -1);
    acd_nav_needs_free(needs);
    acd_nav_free(nav);

    needs = needs_of(ONCE(point(BY_KEEPER), CHAT("/ub use Sealed Way"), point("crossroads")), 0);
    assert_int_equal(needs->most_level, 40);
    assert_int_equal(needs->flag_count, 1);
    assert_string_equal(needs->flags[0], "VaultDone");
    assert_int_equal(needs->unwalked, 0);
    assert_near(needs->seconds, 4.5, 1.5);
    acd_nav_needs_free(needs);
}

static float harm_of(const acd_nav *nav) {
    acd_nav_needs *needs = needs_of(nav, 0);
    float harm = needs->harm;
    acd_nav_needs_free(needs);
    return harm;
}

static void assert_shortened_with_harm(const acd_nav *nav, float harm) {
    acd_player_options options = walker();
    acd_nav *thinned, *recorded;
    acd_trace *trace;
    acd_error error;
    assert_near(harm_of(nav), harm, 0);
    assert_ok(acd_nav_thin(quest.stage.world, nav, &options, 0, &thinned, &error), &error);
    assert_true(thinned->count < nav->count);
    assert_near(harm_of(thinned), harm, 0);
    acd_player *player = follow(nav, PAST_FIRE);
    assert_ok(acd_player_trace(player, &trace, &error), &error);
    assert_ok(acd_nav_of_trace(quest.stage.world, trace, quest.scene, NULL, 0, &recorded, &error),
              &error);
    assert_verdicts(recorded, "");
    assert_near(harm_of(recorded), harm, 0);
    acd_trace_free(trace);
    acd_player_free(player);
    acd_nav_free(recorded);
    acd_nav_free(thinned);
}

static void thinning_and_recording_add_no_harm(void **state) {
    (void)state;
    acd_nav_node start = point("0x01430108 [80 -38 -5.995]"),
                 next = point("0x01430108 [80 -36 -5.995]");
    acd_nav_node beside = point("0x01430107 [78.7 -30 -5.995]"),
                 inside = point("0x01430107 [80.5 -30 -5.995]");
    assert_shortened_with_harm(ONCE(start, next, beside, point(PAST_FIRE)), 0);
    assert_shortened_with_harm(ONCE(start, next, inside, point(PAST_FIRE)), 20);
}

static void count_problem(void *count, const acd_nav_problem *problem) {
    (void)problem;
    ++*(int *)count;
}

static void the_lowest_skills_pass_and_one_less_does_not(void **state) {
    (void)state;
    acd_nav *nav = ONCE(point("0xA9B40012 [61.7 31.29 94.005]"), CHAT("/ub jumpsw 347 700"),
                        point("0xA9B40012 [61 34.5 95.22]"));
    acd_nav_needs *needs = needs_of(nav, ACD_NEEDS_SKILLS);
    assert_int_equal(needs->run_skill, 0);
    assert_true(needs->jump_skill > 0);
    for (int less = 0; less <= 1; less++) {
        acd_skills skills = {.jump_skill = (float)(needs->jump_skill - less)};
        int problems = 0;
        assert_ok(acd_nav_check(quest.stage.world, nav, &(acd_player_options){{.skills = &skills}},
                                count_problem, &problems, NULL, NULL),
                  NULL);
        assert_int_equal(problems, less);
    }
    acd_nav_needs_free(needs);
    needs =
        needs_of(ONCE(point("cottage_outside"), point("0xA9B4001D [83 118 94]")), ACD_NEEDS_SKILLS);
    assert_int_equal(needs->jump_skill, -1);
    acd_nav_needs_free(needs);
}

#define TEST(name) cmocka_unit_test_setup(name, be_newcomer)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_meta_is_checked_mended_followed_and_recorded_again),
        TEST(a_journey_is_written_with_its_levers_keys_portals_and_recalls),
        TEST(a_lever_opens_its_door_and_another_does_not),
        TEST(a_lock_and_a_portal_name_what_they_need),
        TEST(a_locked_door_that_is_only_brushed_holds_up_no_later_leg),
        TEST(a_trap_beside_a_point_is_no_way_to_the_next),
        TEST(a_portal_is_waited_for_after_another),
        TEST(a_recall_is_checked_only_if_its_destination_is_known),
        TEST(a_fixed_recall_needs_no_listing),
        TEST(a_vendor_is_gone_to_if_the_scene_has_it),
        TEST(the_needs_of_a_route_are_found_for_one_who_lacks_them),
        TEST(thinning_and_recording_add_no_harm),
        TEST(the_lowest_skills_pass_and_one_less_does_not),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
