// Bodies that wander by seeded inputs, for the tests and benchmarks of crowds.
#pragma once

#include <acdream/body.h>

typedef struct {
    size_t count;
    acd_body *bodies;
    acd_input *inputs;
    uint64_t random;
} herd;

herd herd_new(size_t capacity);
void herd_free(herd *h);

static inline acd_body *herd_body(const herd *h, size_t index) {
    return (acd_body *)((char *)h->bodies + index * acd_body_size());
}

uint32_t herd_random(herd *h, uint32_t limit);

// Adds a body, running in a random direction. False, with none added, if there is no room.
bool herd_add(herd *h, acd_view *view, const acd_body_options *options, const acd_position *at);
// Adds creatures at each of the world's named places in turn, up to `count` in all. Their ids are
// in no order.
void herd_fill_places(herd *h, acd_world *world, const acd_rules *rules, size_t count);

// Inputs for the next tick: a body takes a new heading every 2 s or so, and jumps every 20 s.
void herd_wander(herd *h);
// The same, with every other key pressed and released at random too.
void herd_mash(herd *h);

// Mixes all that acd_body_get_state says of the bodies into `hash`, alike on every platform.
uint64_t herd_hash(const herd *h, uint64_t hash);
