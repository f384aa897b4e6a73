// A crowd comes out the same on any threads, and the same as stepping and listing one by one.
#include "support/test.h"

#include "body/body.h"
#include "os/thread.h"
#include "world/layer.h"
#include "worlds/herd.h"

#include <acdream/crowd.h>

#include <stdlib.h>
#include <string.h>

enum {
    BODIES = 400,
    TICKS = 90,
    MOST_LENT = 4,
};

typedef struct {
    uint64_t hash; // Of every tick's bodies, events and lists.
    size_t touches;
} outcome;

static int compare_ids(const void *a, const void *b) {
    uint32_t first = ((const acd_object *)a)->id, second = ((const acd_object *)b)->id;
    return (first > second) - (first < second);
}

static void step_one_by_one(acd_view *view, acd_layer *listed_in, herd *h,
                            acd_step_events *events) {
    static acd_object objects[BODIES];
    for (size_t i = 0; i < h->count; i++) {
        assert_int_equal(acd_body_step(view, &h->bodies[i], &h->inputs[i], ACD_TICK, &events[i]),
                         ACD_OK);
        const mover *m = &h->bodies[i].mover;
        objects[i] =
            (acd_object){m->id, h->bodies[i].setup, m->state, m->kind, .position = m->position};
    }
    qsort(objects, h->count, sizeof *objects, compare_ids);
    for (size_t i = 0; listed_in && i < h->count; i++)
        assert_int_equal(acd_layer_put(listed_in, &objects[i], NULL), ACD_OK);
}

static void note_tick(outcome *seen, const herd *h, const acd_step_events *events,
                      const acd_layer *layer) {
    seen->hash = herd_hash(h, seen->hash);
    for (size_t i = 0; i < h->count; i++) {
        seen->hash = seen->hash * 31 + events[i].flags + events[i].touched[0];
        seen->touches += events[i].touched_count;
        const layer_cell *list = layer_cell_of(layer, h->bodies[i].mover.position.cell);
        for (size_t k = 0; list && k < list->listings.count; k++)
            seen->hash = seen->hash * 31 + list->listings.items[k].obstacle->id +
                         list->listings.items[k].reach;
    }
}

// With no threads in `options`, it does without a crowd. The least budget makes threads load and
// drop landblocks meanwhile.
static outcome simulate(const herd *start, acd_crowd_options options) {
    static acd_step_events events[BODIES];
    acd_world *world;
    acd_view *view;
    acd_crowd *crowd;
    acd_error error;
    acd_world_options budget = {.budget_kb = options.threads > 0};
    assert_ok(acd_world_open(DEMO_DIR, &budget, &world, &error), &error);
    assert_ok(acd_view_create(world, &view, &error), &error);
    assert_ok(acd_layer_create(world, &options.layer, &error), &error);
    assert_ok(acd_crowd_create(world, &options, &crowd, &error), &error);
    acd_view_set_layer(view, options.layer);
    herd h = herd_new(BODIES);
    memcpy(h.bodies, start->bodies, BODIES * sizeof *h.bodies);
    memcpy(h.inputs, start->inputs, BODIES * sizeof *h.inputs);
    outcome seen = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        h.count = tick / 10 % 3 == 1 ? BODIES - 50 : BODIES;
        herd_mash(&h);
        if (options.threads == 0)
            step_one_by_one(view, options.blocking ? options.layer : NULL, &h, events);
        else
            assert_ok(acd_crowd_step(crowd, h.bodies, h.count, h.inputs, ACD_TICK, events, &error),
                      &error);
        note_tick(&seen, &h, events, options.layer);
    }
    herd_free(&h);
    acd_crowd_free(crowd);
    acd_layer_free(options.layer);
    acd_view_free(view);
    acd_world_close(world);
    return seen;
}

static void any_number_of_threads_matches_single_steps(void **state) {
    outcome plain = simulate(*state, (acd_crowd_options){0});
    assert_int_equal(plain.touches, 0);
    for (uint32_t threads = 1; threads <= 3; threads++)
        assert_int_equal(simulate(*state, (acd_crowd_options){.threads = threads}).hash,
                         plain.hash);
}

static void blocking_matches_listing_by_rising_id(void **state) {
    outcome plain = simulate(*state, (acd_crowd_options){.blocking = true});
    assert_true(plain.touches > BODIES);
    for (uint32_t threads = 1; threads <= 4; threads *= 2)
        assert_int_equal(
            simulate(*state, (acd_crowd_options){.threads = threads, .blocking = true}).hash,
            plain.hash);
}

typedef struct {
    acd_work_fn *work;
    void *job;
    uint32_t index;
    pthread_t thread;
} lent_thread;

static void *run_lent(void *argument) {
    const lent_thread *lent = argument;
    lent->work(lent->job, lent->index);
    return NULL;
}

static void lend_threads(void *calls, acd_work_fn *work, void *job, uint32_t count) {
    lent_thread lent[MOST_LENT];
    ++*(int *)calls;
    for (uint32_t i = 0; i < count; i++) {
        lent[i] = (lent_thread){work, job, .index = i};
        assert_true(thread_start(&lent[i].thread, run_lent, &lent[i]));
    }
    for (uint32_t i = 0; i < count; i++)
        pthread_join(lent[i].thread, NULL);
}

static void run_backwards(void *calls, acd_work_fn *work, void *job, uint32_t count) {
    ++*(int *)calls;
    while (count-- > 0)
        work(job, count);
}

static void the_callers_threads_give_the_same(void **state) {
    outcome own = simulate(*state, (acd_crowd_options){.threads = 1, .blocking = true});
    for (int way = 0; way < 2; way++) {
        int calls = 0;
        acd_crowd_options options = {NULL, way ? lend_threads : run_backwards, &calls, MOST_LENT,
                                     .blocking = true};
        assert_int_equal(simulate(*state, options).hash, own.hash);
        assert_true(calls >= TICKS);
    }
}

static int place_bodies(void **state) {
    static herd start;
    acd_world *world;
    acd_error error;
    assert_ok(acd_world_open(DEMO_DIR, NULL, &world, &error), &error);
    start = herd_new(BODIES);
    herd_fill_places(&start, world, NULL, BODIES);
    acd_world_close(world);
    *state = &start;
    return 0;
}

static int free_bodies(void **state) {
    herd_free(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_matches_single_steps),
        cmocka_unit_test(blocking_matches_listing_by_rising_id),
        cmocka_unit_test(the_callers_threads_give_the_same),
    };
    return cmocka_run_group_tests(tests, place_bodies, free_bodies);
}
