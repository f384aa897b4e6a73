// Stepping many bodies. Steps only read what they share, and the layer changes only once all are
// done, so it cannot matter which thread takes which body.
#include "crowd/crowd.h"

#include "os/pool.h"

#include <acdream/crowd.h>

#include <stdlib.h>

enum {
    MOST_THREADS = 256,
    CACHE_LINE = 64,
    PORTION = 128,  // Entries that a thread takes at a time.
    LOOK_AHEAD = 2, // Entries, for each link of a chain. A fetch takes about as long as a step.
};

// One thread's share of the entries. Having finished its own, it helps with the others'.
typedef struct {
    atomic_size_t next;
    size_t end;
    acd_view *view;
    size_t failed_body; // The lowest index, if `failure` is set.
    acd_status failure;
    char apart[2 * CACHE_LINE];
} worker;

typedef void stage_fn(const acd_crowd *crowd, worker *own, crowd_entry *entries, size_t count);

struct acd_crowd {
    acd_world *world;
    acd_crowd_options options;
    pool *pool;
    crowd_order order;
    // During a step.
    acd_body *bodies;
    const acd_input *inputs;
    acd_step_events *events;
    float dt;
    stage_fn *stage;
    worker workers[];
};

acd_status acd_crowd_create(acd_world *world, const acd_crowd_options *options, acd_crowd **crowd,
                            acd_error *error) {
    *crowd = NULL;
    acd_crowd_options asked = options ? *options : (acd_crowd_options){0};
    asked.threads = asked.threads ? asked.threads : 1;
    if (asked.threads > MOST_THREADS)
        return error_set(error, ACD_ERROR_ARGUMENT, "a crowd can use up to 256 threads");
    if (asked.blocking && !asked.layer)
        return error_set(error, ACD_ERROR_ARGUMENT, "bodies need a layer to block each other");
    if (asked.layer && asked.layer->view->world != world)
        return error_set(error, ACD_ERROR_ARGUMENT, "the layer belongs to another world");
    acd_crowd *made = calloc(1, sizeof *made + asked.threads * sizeof(worker));
    if (!made)
        return error_no_memory(error);
    made->world = world;
    made->options = asked;
    made->pool = asked.parallel ? NULL : pool_create(asked.threads);
    bool done = asked.parallel || made->pool;
    for (uint32_t i = 0; i < asked.threads && done; i++) {
        done = acd_view_create(world, &made->workers[i].view, NULL) == ACD_OK;
        if (done)
            acd_view_set_layer(made->workers[i].view, asked.layer);
    }
    if (!done) {
        acd_crowd_free(made);
        return error_set(error, ACD_ERROR_MEMORY, "out of memory or threads");
    }
    *crowd = made;
    return ACD_OK;
}

void acd_crowd_free(acd_crowd *crowd) {
    if (!crowd)
        return;
    pool_free(crowd->pool);
    for (uint32_t i = 0; i < crowd->options.threads; i++)
        acd_view_free(crowd->workers[i].view);
    crowd_order_free(&crowd->order);
    free(crowd);
}

// ---- Sharing out a stage

static void run_worker(void *job, uint32_t index) {
    acd_crowd *crowd = job;
    for (uint32_t i = 0; i < crowd->options.threads; i++) {
        worker *share = &crowd->workers[(index + i) % crowd->options.threads];
        size_t at = atomic_fetch_add(&share->next, PORTION);
        for (; at < share->end; at = atomic_fetch_add(&share->next, PORTION))
            crowd->stage(crowd, &crowd->workers[index], &crowd->order.entries.items[at],
                         share->end - at < PORTION ? share->end - at : PORTION);
    }
}

static void run_stage(acd_crowd *crowd, stage_fn *stage) {
    uint64_t count = crowd->order.entries.count;
    uint32_t threads = crowd->options.threads;
    for (uint32_t i = 0; i < threads; i++) {
        crowd->workers[i].next = (size_t)(count * i / threads);
        crowd->workers[i].end = (size_t)(count * (i + 1) / threads);
    }
    crowd->stage = stage;
    if (count <= PORTION)
        run_worker(crowd, 0);
    else if (crowd->pool)
        pool_run(crowd->pool, run_worker, crowd);
    else
        crowd->options.parallel(crowd->options.parallel_user, run_worker, crowd, threads);
}

// ---- Prefetching

// gcc drops calls to a function that only prefetches, unless it is inlined first.
#define PREFETCHER static inline __attribute__((always_inline)) void

PREFETCHER prefetch(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
    __builtin_prefetch((const char *)start + size - 1);
}

PREFETCHER prefetch_body(const acd_crowd *crowd, uint32_t index) {
    const acd_body *body = &crowd->bodies[index];
    // The rest is for changes of keys, and queues that are nearly always empty.
    prefetch(body, offsetof(acd_body, clock));
    prefetch(&body->interpreter.animator.sequence, offsetof(clip_sequence, clips[1]));
    __builtin_prefetch(&body->interpreter.animator.pending);
    __builtin_prefetch(&crowd->inputs[index]);
    if (crowd->events)
        prefetch(&crowd->events[index], sizeof *crowd->events);
}

PREFETCHER prefetch_object(const layer_object *object) {
    if (object)
        prefetch(object, sizeof *object + 2 * sizeof(round_shape) + sizeof *object->cells);
}

PREFETCHER prefetch_slot(const idmap *map, uint32_t id) {
    if (map->count > 0)
        __builtin_prefetch(&map->slots[idmap_home(map, id)]);
}

PREFETCHER prefetch_list(const layer_cell *list) {
    if (list)
        prefetch(list, sizeof *list + 3 * sizeof(listing));
}

static const cell *cell_of(const acd_view *view, const acd_body *body) {
    return view->near.home ? find_cell(&view->near, body->mover.position.cell) : NULL;
}

PREFETCHER prefetch_cell(const acd_view *view, const acd_body *body) {
    const cell *in = cell_of(view, body);
    if (in && id_is_room(body->mover.position.cell))
        prefetch(in, sizeof *in);
    else if (in)
        prefetch(in, offsetof(cell, land) + sizeof in->land);
    if (view->layer) {
        prefetch_slot(&view->layer->objects, body->mover.id);
        prefetch_slot(&view->layer->cells, body->mover.position.cell);
    }
}

PREFETCHER prefetch_lists(const acd_view *view, const acd_body *body) {
    const cell *in = cell_of(view, body);
    if (in && in->object_count > 0)
        prefetch(in->objects, 3 * sizeof(listing));
    prefetch_list(layer_cell_of(view->layer, body->mover.position.cell));
}

// ---- The stages

static acd_object object_of(const acd_body *body) {
    const mover *m = &body->mover;
    return (acd_object){m->id,   body->setup, m->state,
                        m->kind, body->scale, .position = m->position};
}

static void note_failure(worker *own, size_t body, acd_status status) {
    if (own->failure == ACD_OK || body < own->failed_body) {
        own->failure = status;
        own->failed_body = body;
    }
}

static void plan_listing(const acd_crowd *crowd, worker *own, crowd_entry *entry) {
    const acd_body *body = &crowd->bodies[entry->index];
    acd_object wanted = object_of(body);
    entry->move = (uint8_t)layer_plan(crowd->options.layer, own->view, &wanted, &entry->object);
    if (!body->mover.in_cell && entry->move != PLAN_REPEATED)
        entry->move = entry->object ? PLAN_PUT : PLAN_STAY;
}

static void step_entry(const acd_crowd *crowd, worker *own, crowd_entry *entry) {
    uint32_t index = entry->index;
    acd_body *body = &crowd->bodies[index];
    acd_status status = acd_body_step(own->view, body, &crowd->inputs[index], crowd->dt,
                                      crowd->events ? &crowd->events[index] : NULL);
    if (status != ACD_OK)
        note_failure(own, index, status);
    uint16_t landblock = landblock_of_body(body);
    *entry = (crowd_entry){index, landblock, entry->strayed || entry->landblock != landblock,
                           .move = PLAN_STAY};
    if (crowd->options.blocking && body->mover.id != 0)
        plan_listing(crowd, own, entry);
}

// A body leads to its cell, and that to its lists, so each is fetched a little after the last.
static void step_entries(const acd_crowd *crowd, worker *own, crowd_entry *entries, size_t count) {
    for (size_t i = 0; i < count + 3 * LOOK_AHEAD; i++) {
        if (i < count) {
            prefetch_body(crowd, entries[i].index);
            prefetch_object(entries[i].object);
        }
        if (i - LOOK_AHEAD < count) // Below zero it wraps, and so is not.
            prefetch_cell(own->view, &crowd->bodies[entries[i - LOOK_AHEAD].index]);
        if (i - 2 * LOOK_AHEAD < count)
            prefetch_lists(own->view, &crowd->bodies[entries[i - 2 * LOOK_AHEAD].index]);
        if (i - 3 * LOOK_AHEAD < count)
            step_entry(crowd, own, &entries[i - 3 * LOOK_AHEAD]);
    }
}

static void shift_entries(const acd_crowd *crowd, worker *own, crowd_entry *entries, size_t count) {
    (void)crowd, (void)own;
    for (size_t i = 0; i < count; i++)
        prefetch_object(entries[i].object);
    for (size_t i = 0; i < count; i++)
        if (entries[i].move == PLAN_SHIFT)
            layer_shift(entries[i].object);
}

static bool has_moved(const crowd_entry *entry) {
    return (entry->move == PLAN_SHIFT || entry->move == PLAN_PUT) && entry->object &&
           entry->object->cell_count > 0;
}

static void refresh_entries(const acd_crowd *crowd, worker *own, crowd_entry *entries,
                            size_t count) {
    const acd_layer *layer = crowd->options.layer;
    (void)own;
    for (size_t i = 0; i < count; i++)
        prefetch_object(entries[i].object);
    for (size_t i = 0; i < count; i++)
        if (has_moved(&entries[i]))
            prefetch_slot(&layer->cells, entries[i].object->cells[0]);
    for (size_t i = 0; i < count; i++)
        if (has_moved(&entries[i]))
            prefetch_list(layer_cell_of(layer, entries[i].object->cells[0]));
    for (size_t i = 0; i < count; i++)
        if (has_moved(&entries[i]))
            layer_refresh(layer, entries[i].object);
}

// For the few bodies that change cells, appear or vanish.
static acd_status relist(const acd_crowd *crowd, crowd_entry *entry, acd_error *error) {
    acd_layer *layer = crowd->options.layer;
    const acd_body *body = &crowd->bodies[entry->index];
    acd_object wanted = object_of(body);
    if (entry->move == PLAN_REPEATED || (!entry->object && idmap_get(&layer->objects, wanted.id)))
        return error_set(error, ACD_ERROR_ARGUMENT, "another body has its id, 0x%08X", wanted.id);
    if (body->mover.in_cell)
        return layer_batch_put(layer, &wanted, &entry->object, error);
    acd_layer_remove(layer, wanted.id);
    entry->object = NULL;
    return ACD_OK;
}

static acd_status list_bodies(acd_crowd *crowd, acd_error *error) {
    acd_status first = ACD_OK;
    for (size_t i = 0; i < crowd->order.entries.count; i++) {
        crowd_entry *entry = &crowd->order.entries.items[i];
        if (entry->move != PLAN_PUT && entry->move != PLAN_REPEATED)
            continue;
        acd_status status = relist(crowd, entry, first == ACD_OK ? error : NULL);
        if (status != ACD_OK && first == ACD_OK)
            first = error_prefix(error, status, "body %u", entry->index);
    }
    run_stage(crowd, shift_entries);
    run_stage(crowd, refresh_entries);
    return first;
}

static acd_status first_failure(acd_crowd *crowd, acd_error *error) {
    worker first = {0};
    for (uint32_t i = 0; i < crowd->options.threads; i++) {
        if (crowd->workers[i].failure != ACD_OK)
            note_failure(&first, crowd->workers[i].failed_body, crowd->workers[i].failure);
        crowd->workers[i].failure = ACD_OK;
    }
    if (first.failure == ACD_OK)
        return ACD_OK;
    const char *why = first.failure == ACD_ERROR_ARGUMENT ? "its heading is not finite"
                                                          : "its motion table cannot be read";
    return error_set(error, first.failure, "body %zu: %s", first.failed_body,
                     first.failure == ACD_ERROR_MEMORY ? "out of memory" : why);
}

acd_status acd_crowd_step(acd_crowd *crowd, acd_body *bodies, size_t count, const acd_input *inputs,
                          float dt, acd_step_events *events, acd_error *error) {
    if (!(dt >= 0 && dt <= LONGEST_STEP))
        return error_set(error, ACD_ERROR_ARGUMENT, "a step must last from 0 to 60 seconds");
    if (count > INT32_MAX || (count > 0 && (!bodies || !inputs)))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "a crowd needs its bodies, fewer than 2^31, and an input for each");
    if (!crowd_order_update(&crowd->order, crowd->world, bodies, count))
        return error_no_memory(error);
    crowd->bodies = bodies;
    crowd->inputs = inputs;
    crowd->events = events;
    crowd->dt = dt;
    // Every body steps against the layer as it was, and only then are their new places listed.
    if (crowd->options.blocking)
        layer_begin_batch(crowd->options.layer);
    run_stage(crowd, step_entries);
    acd_status listed = crowd->options.blocking ? list_bodies(crowd, error) : ACD_OK;
    acd_status stepped = first_failure(crowd, error);
    return stepped != ACD_OK ? stepped : listed;
}

void acd_crowd_get_states(const acd_body *bodies, size_t count, acd_body_state *states) {
    for (size_t i = 0; i < count; i++)
        acd_body_get_state(&bodies[i], &states[i]);
}
