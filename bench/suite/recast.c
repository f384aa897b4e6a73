// The planner beside Recast and Detour: the same triangles, the same pairs, the same mover.
#include "soup.h"

#include "route/pairs.h"

enum {
    PAIRS = 200,
    MOST_CORNERS = 1024,
    PATIENCE_TICKS = 3 * 30, // As a script's `to` has.
};

// Runs at a corner until it is within 0.3 m on the map, whatever the height.
static bool run_to(acd_player *player, acd_position corner, float *rise) {
    float nearest = INFINITY;
    acd_player_key(player, ACD_KEY_FORWARD, true);
    for (int idle = 0; idle < PATIENCE_TICKS; idle++) {
        acd_player_state state;
        acd_player_get_state(player, &state);
        vec3 way = position_offset(&state.body.position, &corner);
        float left = sqrtf(v3_flat_length_sq(way));
        *rise = way.z;
        if (left <= 0.3f)
            return true;
        if (left < nearest - 0.01f) {
            nearest = left;
            idle = 0;
        }
        acd_player_face(player, acd_heading_of_direction(way));
        acd_player_update(player, ACD_TICK, NULL);
    }
    return false;
}

typedef struct {
    int routes, walked;
    double seconds;
    size_t peak_bytes;
} score;

static void try_detour(trial_ground *g, recast_mesh *built, const acd_position ends[2],
                       score *sum) {
    vec3 corners[MOST_CORNERS];
    sum->seconds -= process_cpu_seconds();
    int count = recast_path(built, ends[0].origin, ends[1].origin, corners, MOST_CORNERS);
    sum->seconds += process_cpu_seconds();
    acd_player *player = player_at(g, &ends[0]);
    float rise = 0;
    int reached = 1;
    while (reached < count &&
           run_to(player, (acd_position){ends[0].cell, .origin = corners[reached]}, &rise))
        reached++;
    acd_player_free(player);
    sum->routes += count > 0;
    sum->walked += reached == count && fabsf(rise) <= 1;
}

static void try_planner(trial_ground *g, const acd_position ends[2], score *sum) {
    acd_player *player = player_at(g, &ends[0]);
    acd_route_info info = plan_timed(player, &ends[1], &sum->seconds);
    sum->peak_bytes = info.peak_bytes > sum->peak_bytes ? info.peak_bytes : sum->peak_bytes;
    if (info.outcome == ACD_ROUTE_FOUND) {
        trip t = follow_unevenly(player, &ends[1], NULL, &g->random);
        sum->routes++;
        sum->walked += went_well(&t, &ends[1]);
    }
    acd_player_free(player);
}

static void print_score(const char *name, double build_seconds, const score *s) {
    printf("  %-14s build %6.0f ms, %6.2f ms a pair, %5.1f MB; %3d routes, of which %3d walked\n",
           name, build_seconds * 1e3, s->seconds / PAIRS * 1e3, (double)s->peak_bytes / 1e6,
           s->routes, s->walked);
}

static void compare(const char *name, const char *folder, uint32_t landblock) {
    acd_view *view = open_world(folder);
    trial_ground g = {view->world, view, .random = 1};
    const block *b = store_pin(&g.world->store, landblock);
    soup all = soup_of(b, b->sealed && b->room_slots > 0, v3(0, 0, 0));
    soup_add_prisms(&all);
    size_t triangles = all.corners.count / 3;
    double began = process_cpu_seconds();
    recast_mesh *built = triangles ? recast_build(all.corners.items, triangles) : NULL;
    double build_seconds = process_cpu_seconds() - began;
    expect(built, "%s: Recast built no mesh", name);
    score ours = {0}, theirs = {0};
    for (int i = 0; i < PAIRS; i++) {
        acd_position ends[2];
        draw_pair(&g, landblock, i, ends);
        try_detour(&g, built, ends, &theirs);
        try_planner(&g, ends, &ours);
    }
    theirs.peak_bytes = recast_peak_bytes();
    printf("%s: %zu triangles, %d pairs\n", name, triangles, PAIRS);
    print_score("acdream", 0, &ours);
    print_score("Recast, Detour", build_seconds, &theirs);
    expect(ours.routes > 0 && ours.walked == ours.routes, "%s: a route was not walked", name);
}

void bench_recast(const suite *s) {
    compare("demo town", DEMO_DIR, 0xA9B40000);
    compare("demo dungeon", DEMO_DIR, 0x01430000);
    compare("4,213-cell dungeon", s->large_world, 0);
}
