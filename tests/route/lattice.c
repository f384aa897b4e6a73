#include "route/lattice.h"

#include "base/array.h"
#include "base/queue.h"
#include "math/vec.h"

#include <stdlib.h>
#include <string.h>

#define SQUARE 0.25f
#define HARMLESS_LANDING 15.75f

enum {
    HEADINGS = 16,
    SLOT_BITS = 22,
    RUN_UP_TICKS = 20, // From one place in a square metre, jumps are tried this far from a wall.
    IS_JUMP = 1 << 30,
};

typedef struct {
    uint64_t key;
    vec3 point;
    uint32_t first_link, link_count;
    uint32_t visit; // The search that `cost` belongs to.
    float cost;
} spot;

typedef struct {
    uint32_t spot;
    acd_body *body;
} pending;

struct lattice {
    acd_view *view;
    acd_body *body, *trial;
    uint32_t landblock, visit;
    uint32_t *slots; // Index + 1.
    ARRAY(spot) spots;
    ARRAY(uint32_t) links;
    ARRAY(pending) waiting;
};

static void need(bool done) {
    if (!done)
        abort();
}

static acd_body *copy_of(const acd_body *body) {
    acd_body *copy = malloc(acd_body_size());
    need(copy);
    return body ? memcpy(copy, body, acd_body_size()) : copy;
}

lattice *lattice_create(acd_view *view, const acd_body_options *body) {
    lattice *l = malloc(sizeof *l);
    need(l);
    *l = (lattice){view, copy_of(NULL), copy_of(NULL),
                   .slots = calloc((size_t)1 << SLOT_BITS, sizeof *l->slots)};
    need(l->slots && acd_body_init(view, l->body, body, NULL) == ACD_OK);
    return l;
}

void lattice_free(lattice *l) {
    free(l->body);
    free(l->trial);
    free(l->slots);
    free(l->spots.items);
    free(l->links.items);
    free(l->waiting.items);
    free(l);
}

size_t lattice_size(const lattice *l) {
    return l->spots.count;
}

static uint64_t square_of(float coordinate, float size) {
    return (uint64_t)(int64_t)floorf(coordinate / size) & 0xFFFF;
}

static uint64_t key_of(const acd_position *at) {
    return square_of(at->origin.x, SQUARE) | square_of(at->origin.y, SQUARE) << 16 |
           square_of(at->origin.z + 0.2f, 0.5f) << 32 | (uint64_t)((at->cell & 0xFF00) != 0) << 48;
}

static uint32_t *slot_of(const lattice *l, uint64_t key) {
    size_t i = (size_t)(key * 0x9E3779B97F4A7C15ull >> (64 - SLOT_BITS));
    while (l->slots[i] && l->spots.items[l->slots[i] - 1].key != key)
        i = (i + 1) & (((size_t)1 << SLOT_BITS) - 1);
    return &l->slots[i];
}

static acd_body_state state_of(const acd_body *body) {
    acd_body_state state;
    acd_body_get_state(body, &state);
    return state;
}

static uint32_t spot_of(lattice *l, const acd_body *body) {
    acd_position at = state_of(body).position;
    uint32_t *slot = slot_of(l, key_of(&at)), index = (uint32_t)l->spots.count;
    if (!*slot) {
        need(index < 3u << (SLOT_BITS - 2) &&
             ARRAY_PUSH(l->spots, (spot){key_of(&at), .point = at.origin}) &&
             ARRAY_PUSH(l->waiting, (pending){index, copy_of(body)}));
        *slot = index + 1;
    }
    return *slot - 1;
}

static void link_to_trial(lattice *l, uint32_t kind) {
    acd_body_state state = state_of(l->trial);
    if (state.ground != ACD_GROUND_STANDING || state.position.cell >> 16 != l->landblock)
        return;
    uint32_t link = spot_of(l, l->trial) | kind;
    need(ARRAY_PUSH(l->links, link));
}

static acd_step_events step(lattice *l, acd_input input) {
    acd_step_events events;
    need(acd_body_step(l->view, l->trial, &input, ACD_TICK, &events) == ACD_OK);
    return events;
}

static void try_jumps(lattice *l, const acd_body *from, float heading) {
    static const float extents[] = {0.1f, 0.55f, 1};
    for (int i = 0; i < 6; i++) {
        memcpy(l->trial, from, acd_body_size());
        step(l, (acd_input){1, .run = i % 2, .face = true, .heading = heading,
                            .jump = extents[i / 2]});
        for (int tick = 0; tick < 300; tick++) {
            if (step(l, (acd_input){0}).impact_speed > HARMLESS_LANDING)
                break;
            acd_body_state state = state_of(l->trial);
            if (state.ground == ACD_GROUND_STANDING && v3_length_sq(state.velocity) == 0) {
                link_to_trial(l, IS_JUMP);
                break;
            }
        }
    }
}

// Returns whether something is in the way.
static bool try_run(lattice *l, const acd_body *from, uint64_t key, float heading) {
    const acd_input run = {1, .run = true, .face = true, .heading = heading};
    memcpy(l->trial, from, acd_body_size());
    uint32_t flags = 0;
    acd_position at;
    int ticks = 0;
    do {
        flags |= step(l, run).flags;
        at = state_of(l->trial).position;
    } while (key_of(&at) == key && ++ticks < 4);
    link_to_trial(l, 0);
    bool looks_ahead = (key & 0x30003) == 0;
    for (int i = 0; looks_ahead && i < RUN_UP_TICKS && !(flags & ACD_STEP_OBSTRUCTED); i++)
        flags |= step(l, run).flags;
    return flags & (ACD_STEP_OBSTRUCTED | ACD_STEP_LEFT_GROUND);
}

static void expand(lattice *l, pending next) {
    uint32_t first = (uint32_t)l->links.count;
    for (int i = 0; i < HEADINGS; i++) {
        float heading = 360.0f * (float)i / HEADINGS;
        if (try_run(l, next.body, l->spots.items[next.spot].key, heading))
            try_jumps(l, next.body, heading);
    }
    l->spots.items[next.spot].first_link = first;
    l->spots.items[next.spot].link_count = (uint32_t)l->links.count - first;
    free(next.body);
}

void lattice_flood(lattice *l, const acd_position *from) {
    l->landblock = from->cell >> 16;
    need(acd_body_place(l->view, l->body, from, 0, NULL) == ACD_OK);
    spot_of(l, l->body);
    for (size_t i = 0; i < l->waiting.count; i++)
        expand(l, l->waiting.items[i]);
    l->waiting.count = 0;
}

static uint32_t placed_spot(lattice *l, const acd_position *at) {
    need(acd_body_place(l->view, l->body, at, 0, NULL) == ACD_OK);
    return spot_of(l, l->body);
}

static float apart(const spot *a, const spot *b) {
    return v3_length(v3_sub(a->point, b->point));
}

float lattice_distance(lattice *l, const acd_position *from, const acd_position *to, bool jumps) {
    uint32_t first = placed_spot(l, from), last = placed_spot(l, to);
    spot *spots = l->spots.items, *goal = &spots[last];
    queue open = {0};
    spots[first].visit = ++l->visit;
    spots[first].cost = 0;
    need(queue_push(&open, apart(&spots[first], goal), first));
    while (open.count > 0 && open.items[0].value != last) {
        queued next = queue_pop(&open);
        const spot *own = &spots[next.value];
        for (uint32_t i = 0; next.rank <= own->cost + apart(own, goal) && i < own->link_count;
             i++) {
            uint32_t link = l->links.items[own->first_link + i], index = link & ~(uint32_t)IS_JUMP;
            spot *other = &spots[index];
            float cost = own->cost + apart(own, other);
            if ((link & IS_JUMP && !jumps) ||
                (other->visit == l->visit && other->cost <= cost + 0.001f))
                continue;
            other->visit = l->visit;
            other->cost = cost;
            need(queue_push(&open, cost + apart(other, goal), index));
        }
    }
    free(open.items);
    return goal->visit == l->visit ? goal->cost : -1;
}
