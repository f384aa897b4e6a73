// Quick routes and chasing beside Detour's: the same triangles, pairs, starts and targets.
#include "detour_crowd.h"
#include "soup.h"

#include "route/pairs.h"
#include "walkmap/walk_graph.h"
#include "worlds/pack.h"

#define CAUGHT_UP 5.0f // In metres.
#define TARGET_SPEED 3.12f

enum {
    PAIRS = 300,
    MOST_CORNERS = 256,
    CHASERS = 500,
    TICKS = 30 * 30,
    MOST_TARGETS = 20,
    RESEND_TICKS = 15, // Detour's agents are told where their target is so often, in turns.
};

typedef struct {
    const suite *suite;
    const char *name;
    uint32_t landblock;
    acd_view *view;
    acd_walkmap *map;
    acd_walk_query *query;
    recast_mesh *mesh;
} contest;

// ---- Routes

static double time_routes(const contest *a, acd_position (*ends)[2], int count, bool detour) {
    double least = INFINITY;
    vec3 corners[MOST_CORNERS];
    acd_quick_route route;
    for (passes p = passes_begin(a->suite); passes_more(&p);) {
        double began = thread_cpu_seconds();
        for (int i = 0; i < count; i++)
            if (detour)
                detour_warm_path(a->mesh, ends[i][0].origin, ends[i][1].origin, corners,
                                 MOST_CORNERS);
            else
                acd_walk_quick_route(a->query, a->map, &ends[i][0], &ends[i][1], &route, NULL);
        least = fmin(least, thread_cpu_seconds() - began);
    }
    return least / count * 1e6;
}

typedef struct {
    int found, walked;
    double length; // Of those that both found.
} route_score;

static float try_detour_route(const contest *a, const acd_position ends[2], route_score *sum) {
    vec3 points[MOST_CORNERS];
    acd_position corners[MOST_CORNERS];
    int count = detour_warm_path(a->mesh, ends[0].origin, ends[1].origin, points, MOST_CORNERS);
    float length = 0;
    for (int i = 0; i < count; i++) {
        corners[i] = (acd_position){ends[0].cell, .origin = points[i]};
        length += i > 0 ? distance_between(points[i - 1], points[i]) : 0;
    }
    sum->found += count > 0;
    sum->walked += run_corners(a->view, NULL, &ends[0], corners, (size_t)count);
    return length;
}

static void compare_routes(const contest *a) {
    static acd_position both[PAIRS][2];
    trial_ground g = {a->view->world, a->view, .random = 1};
    route_score ours = {0}, theirs = {0};
    int count = 0;
    for (int i = 0; i < PAIRS; i++) {
        acd_position *ends = both[count];
        draw_pair(&g, a->landblock, 0, ends);
        acd_quick_route route;
        acd_walk_quick_route(a->query, a->map, &ends[0], &ends[1], &route, NULL);
        ours.found += route.corner_count > 0;
        ours.walked += run_corners(a->view, NULL, &ends[0], route.corners, route.corner_count);
        float length = try_detour_route(a, ends, &theirs);
        if (route.corner_count > 0 && length > 0) {
            ours.length += route.length;
            theirs.length += length;
            count++;
        }
    }
    expect(count > 0, "%s: no pair has a route in both", a->name);
    printf("  of %d pairs: acdream %d routes, %d walked; Detour %d routes, %d walked\n", PAIRS,
           ours.found, ours.walked, theirs.found, theirs.walked);
    report(a->suite, ours.length / theirs.length, "times", "%s: length over Detour's", a->name);
    report(a->suite, time_routes(a, both, count, false), "us", "%s: quick route", a->name);
    report(a->suite, time_routes(a, both, count, true), "us", "%s: Detour's route", a->name);
}

// ---- Crowds

typedef struct {
    int target_count;
    acd_position targets[TICKS][MOST_TARGETS];
    acd_position starts[CHASERS];
} hunt;

// Each target walks from one random place to the next. It is in nobody's way.
static void record_target(const contest *a, hunt *h, int target) {
    acd_position middle = main_ground(a->map);
    pack p = pack_new(a->view->world, 1, 1, 0);
    p.herd.random = (uint64_t)target + 100;
    acd_skills slow = {.run_rate = TARGET_SPEED / 4};
    pack_scatter(&p, (acd_body_options){.skills = &slow}, &middle, 0, 1,
                 (acd_chaser){a->map, .order = ACD_CHASE_HOME});
    for (int tick = 0; tick < TICKS; tick++) {
        if (p.chasers[0].state != ACD_CHASER_MOVING)
            check(acd_walk_random_place(p.query, a->map, &middle, 0, &p.herd.random,
                                        &p.chasers[0].home, &failure));
        pack_tick(&p);
        h->targets[tick][target] = pack_position(&p, 0);
    }
    pack_free(&p);
}

typedef struct {
    double seconds[TICKS]; // The least that each tick has taken, where there are two passes.
    bool caught_up[CHASERS];
    vec3 ends[CHASERS];
} hunt_score;

static void note_place(const hunt *h, hunt_score *score, int tick, int chaser, vec3 at) {
    vec3 target = h->targets[tick][chaser % h->target_count].origin;
    score->caught_up[chaser] |= distance_between(at, target) <= CAUGHT_UP;
    score->ends[chaser] = at;
}

// Returns a hash of where they end.
static uint64_t run_ours(const contest *a, hunt *h, uint32_t threads, hunt_score *score) {
    pack p = pack_new(a->view->world, CHASERS, threads, 0);
    acd_position middle = main_ground(a->map);
    pack_scatter(&p, (acd_body_options){0}, &middle, 0, CHASERS,
                 (acd_chaser){a->map, .order = ACD_CHASE_PURSUE});
    for (size_t i = 0; i < CHASERS; i++)
        h->starts[i] = pack_position(&p, i);
    for (int tick = 0; tick < TICKS; tick++) {
        double began = thread_cpu_seconds();
        for (int i = 0; i < CHASERS; i++)
            p.chasers[i].target = h->targets[tick][i % h->target_count];
        pack_tick(&p);
        if (threads == 1)
            score->seconds[tick] = fmin(score->seconds[tick], thread_cpu_seconds() - began);
        for (int i = 0; i < CHASERS; i++)
            note_place(h, score, tick, i, pack_position(&p, (size_t)i).origin);
    }
    uint64_t hash = herd_hash(&p.herd, 0);
    pack_free(&p);
    return hash;
}

static void run_detour(const contest *a, const hunt *h, hunt_score *score) {
    const acd_body *body = &a->map->unplaced;
    detour_crowd *crowd =
        detour_crowd_create(a->mesh, CHASERS, body_radius(body), body_pace(body, true));
    expect(crowd, "Detour made no crowd");
    for (int i = 0; i < CHASERS; i++)
        detour_crowd_add(crowd, h->starts[i].origin);
    for (int tick = 0; tick < TICKS; tick++) {
        double began = thread_cpu_seconds();
        for (int i = tick % RESEND_TICKS; i < CHASERS; i += RESEND_TICKS)
            detour_crowd_send(crowd, i, h->targets[tick][i % h->target_count].origin);
        detour_crowd_step(crowd, ACD_TICK);
        score->seconds[tick] = fmin(score->seconds[tick], thread_cpu_seconds() - began);
        for (int i = 0; i < CHASERS; i++)
            note_place(h, score, tick, i, detour_crowd_position(crowd, i));
    }
    detour_crowd_free(crowd);
}

static void print_hunt(const char *who, const hunt_score *score) {
    double sum = 0, worst = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        sum += score->seconds[tick];
        worst = fmax(worst, score->seconds[tick]);
    }
    int caught_up = 0, overlapping = 0;
    for (int i = 0; i < CHASERS; i++) {
        caught_up += score->caught_up[i];
        bool overlaps = false;
        for (int k = 0; k < CHASERS; k++)
            overlaps |= k != i && distance_between(score->ends[i], score->ends[k]) < 0.75f;
        overlapping += overlaps;
    }
    printf("    %-8s a tick: mean %5.2f ms, worst %5.2f ms; %3d catch up; %3d end inside another\n",
           who, sum / TICKS * 1e3, worst * 1e3, caught_up, overlapping);
}

static void compare_crowds(const contest *a, int target_count) {
    static hunt h;
    static hunt_score ours, theirs;
    h.target_count = target_count;
    for (int i = 0; i < target_count; i++)
        record_target(a, &h, i);
    ours = (hunt_score){0};
    for (int tick = 0; tick < TICKS; tick++)
        ours.seconds[tick] = INFINITY;
    theirs = ours;
    uint64_t hash = run_ours(a, &h, 3, &ours);
    for (int pass = 0; pass < 2; pass++)
        expect(run_ours(a, &h, 1, &ours) == hash, "%s: threads changed the chase", a->name);
    run_detour(a, &h, &theirs);
    printf("  %d chasers, targets: %d\n", CHASERS, target_count);
    print_hunt("acdream", &ours);
    print_hunt("Detour", &theirs);
}

static void compare(const suite *s, const char *name, const char *folder, uint32_t landblock,
                    bool dungeon) {
    contest a = {s, name, landblock, .view = open_world(folder)};
    soup all = soup_of(store_pin(&a.view->world->store, landblock), dungeon, v3(0, 0, 0));
    soup_add_prisms(&all);
    double began = thread_cpu_seconds();
    a.mesh = recast_build(all.corners.items, all.corners.count / 3);
    expect(a.mesh, "%s: Recast built no mesh", name);
    double between = thread_cpu_seconds();
    a.map = walkmap_of(a.view->world, &(acd_body_options){0}, &landblock, 1);
    printf("%s: %u regions in %.0f ms; Recast's mesh in %.0f ms\n", name, a.map->graph.region_count,
           (thread_cpu_seconds() - between) * 1e3, (between - began) * 1e3);
    check(acd_walk_query_create(a.view->world, &a.query, &failure));
    compare_routes(&a);
    if (dungeon) {
        compare_crowds(&a, 1);
        compare_crowds(&a, MOST_TARGETS);
    }
}

void bench_chase(const suite *s) {
    compare(s, "demo dungeon", DEMO_DIR, 0x01430000, true);
    compare(s, "rough dungeon", ROUGH_DIR "/sound", 0x05930000, true);
    compare(s, "demo town", DEMO_DIR, 0xA9B40000, false);
    compare(s, "rough land", ROUGH_DIR "/sound", 0xABBC0000, false);
}
