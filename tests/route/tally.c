#include "route/tally.h"

#include "route/lattice.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void report(const char *what, const acd_position ends[2]) {
    printf("%s:", what);
    for (int i = 0; i < 2; i++)
        printf(" '0x%08X [%.9g %.9g %.9g]'", ends[i].cell, (double)ends[i].origin.x,
               (double)ends[i].origin.y, (double)ends[i].origin.z);
    putchar('\n');
}

static acd_route_info plan(acd_player *player, const acd_position ends[2], tally *sum) {
    double seconds = 0;
    acd_route_info info = plan_timed(player, &ends[1], &seconds);
    double *slowest = info.outcome == ACD_ROUTE_FOUND ? &sum->slowest : &sum->slowest_none;
    if (seconds > *slowest && seconds > 0.1)
        report("slow", ends);
    *slowest = fmax(*slowest, seconds);
    sum->seconds += seconds;
    return info;
}

static void compare(lattice *l, const acd_position ends[2], const acd_route_info *info,
                    tally *sum) {
    lattice_flood(l, &ends[0]);
    lattice_flood(l, &ends[1]);
    bool walked = info->outcome == ACD_ROUTE_FOUND && info->jumps == 0;
    double best = walked ? (double)lattice_distance(l, &ends[0], &ends[1], false) : -1;
    bool joined = best >= 0 || lattice_distance(l, &ends[0], &ends[1], true) >= 0;
    if (joined && info->outcome == ACD_ROUTE_NO_ROUTE) {
        sum->wrongly_none++;
        report("wrongly no route", ends);
    }
    sum->beyond_lattice += !joined && info->outcome == ACD_ROUTE_FOUND;
    if (best < 2)
        return;
    sum->compared++;
    sum->length += (double)info->length;
    sum->lattice_length += best;
    if ((double)info->length / best > fmax(sum->worst_ratio, 1.3))
        report("long", ends);
    sum->worst_ratio = fmax(sum->worst_ratio, (double)info->length / best);
}

static void count_fault(void *user, const acd_nav_problem *problem) {
    *(int *)user += problem->verdict != ACD_NAV_SKIPPED;
}

static bool is_near(const acd_player *player, const acd_position *goal) {
    acd_player_state state;
    acd_player_get_state(player, &state);
    acd_vec3 way = acd_position_offset(&state.body.position, goal);
    return hypotf(way.x, way.y) <= 0.3f && fabsf(way.z) <= 1;
}

// By a player with the default body, since a script says what it needs.
static bool script_arrives(trial_ground *g, const acd_route *route, const acd_position *goal) {
    char *text = NULL;
    acd_script *script = NULL;
    acd_player *player = NULL;
    bool arrived = acd_script_text_of_route(route, g->scene, &text, NULL) == ACD_OK &&
                   acd_script_parse(g->view, text, "route", &script, NULL) == ACD_OK &&
                   acd_player_create(g->world, &(acd_player_options){.scene = g->scene}, &player,
                                     NULL) == ACD_OK &&
                   acd_script_run(script, player, NULL, NULL) == ACD_OK && is_near(player, goal);
    acd_player_free(player);
    acd_script_free(script);
    acd_free(text);
    return arrived;
}

static bool follows_to(trial_ground *g, const acd_nav *nav, const acd_position *goal) {
    acd_player *player;
    acd_nav_follower *follower;
    if (acd_player_create(g->world, &(acd_player_options){g->body, g->scene}, &player, NULL) ||
        acd_nav_follower_create(nav, &(acd_nav_options){.offline = true}, &follower, NULL))
        abort();
    acd_nav_state state = {.outcome = ACD_ROUTE_FOUND};
    acd_player_set_pilot(player, acd_nav_follower_steer, follower);
    while (state.outcome == ACD_ROUTE_FOUND) {
        acd_player_update(player, 0.1, NULL);
        acd_nav_follower_get_state(follower, &state);
    }
    bool arrived = state.outcome == ACD_ROUTE_ARRIVED && is_near(player, goal);
    acd_nav_follower_free(follower);
    acd_player_free(player);
    return arrived;
}

static bool nav_arrives(trial_ground *g, const acd_route *route, const acd_position *goal) {
    acd_nav *nav;
    int faults = 0;
    acd_player_options walker = {g->body, g->scene};
    bool arrived =
        acd_nav_of_route(route, g->scene, &nav, NULL) == ACD_OK &&
        acd_nav_check(g->world, nav, &walker, count_fault, &faults, NULL, NULL) == ACD_OK &&
        faults == 0 && follows_to(g, nav, goal);
    acd_nav_free(nav);
    return arrived;
}

static void try_written(trial_ground *g, const acd_player *player, const acd_position ends[2],
                        tally *sum) {
    acd_route *route;
    if (acd_route_create(player, &ends[1], NULL, &route, NULL) || acd_route_search(route, 0, NULL))
        abort();
    const char *fault = !script_arrives(g, route, &ends[1]) ? "its script fails"
                        : !nav_arrives(g, route, &ends[1])  ? "its .nav fails"
                                                            : NULL;
    if (fault)
        report(fault, ends);
    sum->unwritten += fault != NULL;
    acd_route_free(route);
}

static void try_pair(trial_ground *g, lattice *l, const acd_position ends[2], tally *sum) {
    acd_player *player = player_at(g, &ends[0]);
    acd_route_info info = plan(player, ends, sum);
    sum->found += info.outcome == ACD_ROUTE_FOUND;
    sum->with_jumps += info.jumps > 0;
    sum->no_route += info.outcome == ACD_ROUTE_NO_ROUTE;
    if (info.outcome == ACD_ROUTE_GAVE_UP) {
        sum->gave_up++;
        report("gave up", ends);
    }
    if (info.outcome == ACD_ROUTE_FOUND) {
        if (g->write_routes)
            try_written(g, player, ends, sum);
        uint64_t frames = g->random;
        trip t = follow_unevenly(player, &ends[1], NULL, &frames);
        if (!went_well(&t, &ends[1])) {
            sum->strayed++;
            report("strayed", ends);
        }
    }
    acd_player_free(player);
    if (l)
        compare(l, ends, &info, sum);
}

void survey(trial_ground *g, uint32_t landblock, int pairs, bool with_lattice, tally *sum) {
    lattice *l = with_lattice ? lattice_create(g->view, &g->body) : NULL;
    for (int i = 0; i < pairs; i++) {
        acd_position ends[2];
        draw_pair(g, landblock, i, ends);
        try_pair(g, l, ends, sum);
    }
    if (l)
        lattice_free(l);
}
