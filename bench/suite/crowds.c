// Crowds of one density on copies of one village, so that only their size differs.
#include "suite.h"

#include "world/world.h"
#include "worlds/world_builder.h"

#include <pthread.h>

#define VILLAGES SCRATCH_DIR "/villages"

enum {
    BODIES_A_LANDBLOCK = 100,
    SIDE = 32,   // Landblocks, which hold the largest crowd.
    CORNER = 64, // Where they begin on the map.
    WARM_TICKS = 3,
    TIMED_TICKS = 20,
    SIZES = 4,
};

static const size_t COUNTS[SIZES] = {100, 1000, 10000, 100000};

static void add_village(world_builder *w) {
    uint32_t tree = wb_cylinder_model(w, 0.5f, 6);
    uint32_t crate = wb_box_model(w, v3(-1, -1, 0), v3(1, 1, 1));
    for (int i = 0; i < 6; i++)
        wb_house(w, v3(36 + 24 * (float)i, 36, WB_GROUND), 50 * (float)i);
    for (int i = 0; i < 100; i++)
        wb_object(w, i % 3 ? tree : crate,
                  v3(4 + (float)(i * 67 % 184), 50 + (float)(i * 29 % 68), WB_GROUND), (float)i);
}

static void save_villages(void) {
    world_builder *w = wb_new();
    for (int i = 0; i < (SIDE + 2) * (SIDE + 2); i++) {
        wb_landblock(w, block_at(CORNER - 1 + i / (SIDE + 2), CORNER - 1 + i % (SIDE + 2)),
                     WB_GROUND);
        for (int x = 1; x < CELLS_PER_SIDE; x++)
            wb_height(w, x, 6 + x % 2, WB_GROUND + 2 * (float)x);
        if (i == 0)
            add_village(w);
        else
            wb_copy_contents(w, block_at(CORNER - 1, CORNER - 1));
    }
    wb_save(w, VILLAGES);
}

// Bodies lie in memory as if spawned landblock by landblock, or else in the worst order there is.
static herd scatter(acd_view *view, size_t count, bool shuffled) {
    herd h = herd_new(count);
    uint32_t landblocks = (uint32_t)(count / BODIES_A_LANDBLOCK);
    int side = (int)ceil(sqrt(landblocks));
    while (h.count < count) {
        int chosen = (int)(shuffled ? herd_random(&h, landblocks) : h.count / BODIES_A_LANDBLOCK);
        acd_position at = {block_at(CORNER + chosen / side, CORNER + chosen % side) | 1,
                           .rotation = QUAT_IDENTITY};
        at.origin.x = (float)herd_random(&h, 19200) / 100;
        at.origin.y = (float)herd_random(&h, 19200) / 100;
        position_rebase(&at);
        check(acd_find_terrain(view, &at, &at.origin.z, NULL, &failure));
        herd_add(&h, view,
                 &(acd_body_options){.kind = ACD_KIND_CREATURE, .id = (uint32_t)h.count + 1}, &at);
    }
    return h;
}

// One thread's own time leaves out whatever else the machine is doing.
static double clock_for(uint32_t threads) {
    return threads == 1 ? thread_cpu_seconds() : acd_clock();
}

typedef struct {
    double nanoseconds, bytes; // For one body.
    uint64_t hash;
} crowd_pass;

static crowd_pass run_pass(acd_world *world, const herd *start, acd_crowd_options options) {
    double heap = heap_bytes(true), spent = 0;
    herd h = herd_copy(start);
    acd_crowd *crowd;
    if (options.blocking)
        check(acd_layer_create(world, &options.layer, &failure));
    check(acd_crowd_create(world, &options, &crowd, &failure));
    for (int tick = -WARM_TICKS; tick < TIMED_TICKS; tick++) {
        herd_wander(&h);
        double began = clock_for(options.threads);
        check(acd_crowd_step(crowd, h.bodies, h.count, h.inputs, ACD_TICK, NULL, &failure));
        spent += tick < 0 ? 0 : clock_for(options.threads) - began;
    }
    crowd_pass result = {spent * 1e9 / TIMED_TICKS / (double)h.count,
                         (heap_bytes(true) - heap) / (double)h.count, herd_hash(&h, 0)};
    acd_crowd_free(crowd);
    acd_layer_free(options.layer);
    herd_free(&h);
    return result;
}

// For one thread and for two, which take turns.
static void measure(const suite *s, acd_world *world, const herd *start, bool blocking,
                    crowd_pass best[2]) {
    for (passes p = passes_begin(s); passes_more(&p);)
        for (uint32_t i = 0; i < 2; i++) {
            crowd_pass pass =
                run_pass(world, start, (acd_crowd_options){.threads = i + 1, .blocking = blocking});
            if (p.done > 1)
                pass.nanoseconds = fmin(pass.nanoseconds, best[i].nanoseconds);
            expect((p.done == 1 && i == 0) || pass.hash == best[0].hash,
                   "a crowd of %zu came out differently on %u threads", start->count, i + 1);
            best[i] = pass;
        }
}

typedef struct {
    acd_world *world;
    const herd *start;
    crowd_pass pass;
} lone_crowd;

static void *run_lone_crowd(void *argument) {
    lone_crowd *own = argument;
    own->pass = run_pass(own->world, own->start, (acd_crowd_options){.threads = 1});
    return NULL;
}

// Two crowds at once that never wait for each other: the most that a second core gives here.
static double cost_side_by_side(const suite *s, acd_world *world, const herd *start) {
    double best = INFINITY;
    for (passes p = passes_begin(s); passes_more(&p);) {
        lone_crowd both[2] = {{world, start}, {world, start}};
        pthread_t other;
        expect(pthread_create(&other, NULL, run_lone_crowd, &both[1]) == 0, "out of threads");
        run_lone_crowd(&both[0]);
        pthread_join(other, NULL);
        best = fmin(best, (both[0].pass.nanoseconds + both[1].pass.nanoseconds) / 4);
    }
    return best;
}

static const struct {
    const char *name;
    bool blocking, shuffled;
} WAYS[] = {{"passing", false, false}, {"blocking", true, false}, {"shuffled", false, true}};

void bench_crowds(const suite *s) {
    save_villages();
    acd_view *view = open_world(VILLAGES);
    for (size_t k = 0; k < COUNT_OF(WAYS); k++) {
        const char *way = WAYS[k].name;
        crowd_pass of[SIZES][2];
        for (int size = 0; size < SIZES; size++) {
            herd start = scatter(view, COUNTS[size], WAYS[k].shuffled);
            measure(s, view->world, &start, WAYS[k].blocking, of[size]);
            for (int i = 0; i < 2; i++)
                report(s, of[size][i].nanoseconds, "ns a tick", "%zu bodies: %s, %s", COUNTS[size],
                       way, i ? "2 threads" : "1 thread");
            if (k == 0 && size == 2)
                report(s, of[size][0].nanoseconds / cost_side_by_side(s, view->world, &start),
                       "times", "second core");
            herd_free(&start);
        }
        report(s, of[2][0].nanoseconds / of[2][1].nanoseconds, "times", "%s: second thread", way);
        report(s, of[3][0].nanoseconds / of[1][0].nanoseconds, "times", "%s: growth", way);
        report(s, of[3][0].bytes, "bytes a body", "%s: memory", way);
    }
}
