// Walks recorded as routes. With a number as its argument it makes that many seeded walks in the
// rough worlds, and prints their figures.
#include "route/pairs.h"
#include "support/play.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static acd_error error;
static int walk_count = 8;

static void count_problem(void *count, const acd_nav_problem *problem) {
    (void)problem;
    ++*(int *)count;
}

static acd_status record(acd_world *world, const acd_player *player, const acd_scene *scene,
                         acd_nav **nav) {
    acd_trace *trace;
    assert_ok(acd_player_trace(player, &trace, &error), &error);
    acd_status status = acd_nav_of_trace(world, trace, scene, NULL, 0, nav, &error);
    acd_trace_free(trace);
    return status;
}

static void assert_passes(acd_world *world, const acd_nav *nav, const acd_scene *scene) {
    int problems = 0;
    assert_ok(acd_nav_check(world, nav, &(acd_player_options){.scene = scene}, count_problem,
                            &problems, NULL, &error),
              &error);
    assert_int_equal(problems, 0);
}

// `shape` has a letter for each node that is not a point. NULL if it is to be refused.
static size_t record_script(const char *lines, const char *shape) {
    play p = play_open(stage_open(DEMO_DIR), "retail", NULL,
                       (acd_player_options){.record_ticks = ACD_RECORD_ALL});
    acd_script *script;
    acd_nav *nav;
    assert_ok(acd_script_parse(p.stage.view, lines, "the script", &script, &error), &error);
    assert_ok(acd_script_run(script, p.player, NULL, &error), &error);
    assert_int_equal(record(p.stage.world, p.player, p.scene, &nav),
                     shape ? ACD_OK : ACD_ERROR_BLOCKED);
    char letters[64] = "", *next = letters;
    size_t count = nav ? nav->count : 0;
    for (size_t i = 0; i < count; i++)
        if (nav->nodes[i].type != ACD_NODE_POINT)
            *next++ = ".orpcvutkj"[nav->nodes[i].type];
    if (shape) {
        assert_string_equal(letters, shape);
        assert_passes(p.stage.world, nav, p.scene);
    }
    acd_nav_free(nav);
    acd_script_free(script);
    play_close(&p);
    return count;
}

static void a_walk_keeps_its_jumps_doors_and_portals_and_little_else(void **state) {
    (void)state;
    assert_int_equal(record_script("at beach\nat crossroads\nto 0xA9B40025 [97 118 94]", ""), 2);
    assert_int_equal(
        record_script("at crossroads\nto 0xA9B40025 [97 112 94]\njump\nwait 2\nto crossroads", ""),
        3);
    record_script("at step_120\ngo 0xA9B40012 [61 34.5 95.22]", "j");
    record_script(
        "at crossroads\npress back\njump 0.5\nwait 2\npress right\nrelease back\njump 0.5\nwait 2",
        "cj");
    assert_in_range(
        record_script("at crossroads\ngo 0xA9B4012A [58.5 108 94.125]\ngo dungeon_hall", "uu"), 8,
        20);
}

static void a_teleport_by_no_portal_is_refused(void **state) {
    (void)state;
    record_script("at crossroads\nto cottage_outside\nteleport beach\nwait 1", NULL);
    assert_contains(error.message, "no portal of the scene");
}

// ---- Seeded walks

typedef struct {
    int walks, jumps;
    size_t nodes;
    double metres;
} walk_totals;

static void run_ticks(acd_player *player, int ticks, walk_totals *totals) {
    for (int i = 0; i < ticks; i++) {
        acd_player_state before, after;
        acd_player_get_state(player, &before);
        assert_ok(acd_player_update(player, ACD_TICK, &error), &error);
        acd_player_get_state(player, &after);
        acd_vec3 way = acd_position_offset(&before.body.position, &after.body.position);
        totals->metres += (double)hypotf(way.x, way.y);
    }
}

// As a person at the keys: it curves, strafes, runs into things, falls off them and jumps.
static void wander(acd_player *player, uint64_t *random, walk_totals *totals) {
    for (int turn = 0; turn < 24; turn++) {
        float choice = draw(random);
        acd_player_stop(player);
        acd_player_key(player, ACD_KEY_FORWARD, true);
        if (choice < 0.25f)
            acd_player_face(player, 360 * draw(random));
        else if (choice < 0.45f)
            acd_player_key(player, choice < 0.35f ? ACD_KEY_TURN_LEFT : ACD_KEY_TURN_RIGHT, true);
        else if (choice < 0.5f)
            acd_player_key(player, ACD_KEY_LEFT, true);
        else if (choice < 0.58f)
            acd_player_jump(player, draw(random));
        run_ticks(player, 5 + (int)(55 * draw(random)), totals);
    }
    acd_player_stop(player);
    run_ticks(player, 120, totals);
}

// By the planner, which takes stairs, doorways and narrow ledges that a wanderer misses.
static void travel(acd_player *player, const acd_position *goal, walk_totals *totals) {
    acd_follower *follower;
    acd_follower_state state = {ACD_ROUTE_SEARCHING};
    assert_ok(acd_follower_create(goal, &(acd_route_options){.budget_kb = 2048}, &follower, &error),
              &error);
    while (state.outcome == ACD_ROUTE_SEARCHING || state.outcome == ACD_ROUTE_FOUND) {
        acd_follower_steer(follower, player);
        acd_follower_get_state(follower, &state);
        run_ticks(player, 1, totals);
    }
    acd_follower_free(follower);
}

static bool record_seeded_walk(const stage *s, uint32_t landblock, int seed,
                               walk_totals totals[2]) {
    trial_ground g = {s->world, s->view, .random = 7919 * (uint64_t)seed + 1};
    acd_position start = draw_place(&g, landblock, seed % 3 == 0),
                 goal = draw_place(&g, landblock, true);
    acd_player *player;
    acd_nav *nav;
    walk_totals *sum = &totals[seed / 4 % 2];
    assert_ok(acd_player_create(s->world, &(acd_player_options){.record_ticks = ACD_RECORD_ALL},
                                &player, &error),
              &error);
    assert_ok(acd_player_place(player, &start, 0, &error), &error);
    double before = sum->metres;
    if (sum != totals)
        travel(player, &goal, sum);
    if (sum->metres == before) // Also where there was no route.
        wander(player, &g.random, sum);
    acd_status status = record(s->world, player, NULL, &nav);
    if (status == ACD_OK) {
        assert_passes(s->world, nav, NULL);
        sum->walks++;
        sum->nodes += nav->count;
        for (size_t i = 0; i < nav->count; i++)
            sum->jumps += nav->nodes[i].type != ACD_NODE_POINT;
    } else {
        printf("walk %d in 0x%04X: %s\n", seed, landblock >> 16, error.message);
    }
    acd_nav_free(nav);
    acd_player_free(player);
    return status == ACD_OK;
}

static void seeded_walks_in_the_rough_worlds_give_routes_that_pass(void **state) {
    (void)state;
    const uint32_t landblocks[] = {0xABBC0000, 0x86700000, 0x05930000, 0x87710000};
    stage stages[] = {stage_open(ROUGH_DIR "/sound"), stage_open(ROUGH_DIR "/flawed")};
    walk_totals totals[2] = {{0}};
    int recorded = 0;
    for (int seed = 0; seed < walk_count; seed++)
        recorded += record_seeded_walk(&stages[seed % 2], landblocks[seed % 4], seed, totals);
    for (int i = 0; i < 2; i++) {
        const walk_totals *t = &totals[i];
        printf("%s: %d walks, %.0f m, %zu nodes (%d jumps), %.1f nodes per 100 m\n",
               i ? "planned" : "by keys", t->walks, t->metres, t->nodes, t->jumps,
               (double)t->nodes * 100 / t->metres);
        stage_close(&stages[i]);
    }
    assert_int_equal(recorded, walk_count);
}

int main(int count, char **words) {
    if (count > 1)
        walk_count = (int)strtol(words[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_keeps_its_jumps_doors_and_portals_and_little_else),
        cmocka_unit_test(a_teleport_by_no_portal_is_refused),
        cmocka_unit_test(seeded_walks_in_the_rough_worlds_give_routes_that_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
