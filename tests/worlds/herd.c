#include "worlds/herd.h"

#include <stdlib.h>
#include <string.h>

herd herd_new(size_t capacity) {
    herd made = {0, calloc(capacity, acd_body_size()), calloc(capacity, sizeof(acd_input)), 1};
    if (!made.bodies || !made.inputs)
        abort();
    return made;
}

void herd_free(herd *h) {
    free(h->bodies);
    free(h->inputs);
}

uint32_t herd_random(herd *h, uint32_t limit) {
    h->random = h->random * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((h->random >> 32) * limit >> 32);
}

bool herd_add(herd *h, acd_view *view, const acd_body_options *options, const acd_position *at) {
    acd_body *body = herd_body(h, h->count);
    if (acd_body_init(view, body, options, NULL) != ACD_OK ||
        acd_body_place(view, body, at, 0, NULL) != ACD_OK)
        return false;
    h->inputs[h->count++] =
        (acd_input){.forward = 1, .run = true, .face = true, .heading = (float)herd_random(h, 360)};
    return true;
}

void herd_fill_places(herd *h, acd_world *world, const acd_rules *rules, size_t count) {
    acd_view *view;
    if (acd_view_create(world, &view, NULL) != ACD_OK)
        abort();
    for (size_t place = 0; h->count < count; place++) {
        if (!acd_world_place_name(world, place))
            place = 0;
        acd_position at;
        if (acd_parse_location(view, acd_world_place_name(world, place), 0, &at, NULL) != ACD_OK)
            abort();
        acd_body_options options = {rules, .kind = ACD_KIND_CREATURE,
                                    .id = (uint32_t)(h->count + 1) * 2654435761u};
        herd_add(h, view, &options, &at);
    }
    acd_view_free(view);
}

void herd_wander(herd *h) {
    for (size_t i = 0; i < h->count; i++) {
        uint32_t roll = herd_random(h, 600);
        h->inputs[i].jump = roll == 0 ? 0.5f : 0;
        if (roll > 0 && roll <= 10)
            h->inputs[i].heading = (float)herd_random(h, 3600) / 10;
    }
}

void herd_mash(herd *h) {
    herd_wander(h);
    for (size_t i = 0; i < h->count; i++) {
        acd_input *input = &h->inputs[i];
        uint32_t roll = herd_random(h, 200);
        int8_t way = (int8_t)((int)herd_random(h, 3) - 1);
        input->face = input->turn == 0;
        if (roll < 4)
            input->forward = (int8_t)(roll == 0 ? way : 1);
        else if (roll < 8)
            *(roll < 6 ? &input->right : &input->turn) = (int8_t)(roll % 2 ? way : 0);
        else if (roll == 8)
            input->run = way != 0;
        else if (roll == 9)
            input->jump = (float)(2 + way) / 3;
    }
}

uint64_t herd_hash(const herd *h, uint64_t hash) {
    for (size_t i = 0; i < h->count; i++) {
        acd_body_state state;
        uint32_t words[offsetof(acd_body_state, radius) / sizeof(uint32_t)];
        acd_body_get_state(herd_body(h, i), &state);
        memcpy(words, &state, sizeof words);
        for (size_t k = 0; k < sizeof words / sizeof *words; k++) {
            // A trace does not tell the two zeros apart either.
            hash = (hash ^ (words[k] == 0x80000000u ? 0 : words[k])) * 0x9E3779B97F4A7C15u;
            hash ^= hash >> 29;
        }
    }
    return hash;
}
