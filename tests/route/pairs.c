#include "route/pairs.h"

#include "world/world.h"

#include <stdlib.h>
#include <time.h>

float draw(uint64_t *random) {
    *random = *random * 6364136223846793005ull + 1442695040888963407ull;
    return (float)(*random >> 40) / (float)(1 << 24);
}

static uint32_t draw_below(trial_ground *g, uint32_t count) {
    return (uint32_t)(draw(&g->random) * (float)count);
}

static vec3 draw_within(trial_ground *g, box bounds) {
    vec3 size = v3_sub(bounds.max, bounds.min);
    size.x *= draw(&g->random);
    size.y *= draw(&g->random);
    size.z *= draw(&g->random);
    return v3_add(bounds.min, size);
}

static bool draw_start(trial_ground *g, const block *b, bool special, acd_position *at) {
    bool dungeon = b->sealed && b->room_slots > 0;
    if (dungeon || (special && b->room_slots > 0 && draw(&g->random) < 0.5f)) {
        const cell *room = b->rooms[draw_below(g, b->room_slots)];
        if (room)
            *at = (acd_position){
                room->id, frame_out(room->room.walls.frame, draw_within(g, room->room.shape->box)),
                QUAT_IDENTITY};
        return room != NULL;
    }
    *at = (acd_position){b->id | 1, draw_within(g, (box){{1, 1, 0}, {191, 191, 0}}), QUAT_IDENTITY};
    position_rebase(at);
    float ground = 0;
    acd_find_terrain(g->view, at, &ground, NULL, NULL);
    at->origin.z = ground + 30;
    acd_floor below;
    if (acd_find_floor(g->view, at, 0.48f, 40, &below, NULL) != ACD_OK)
        return false;
    at->origin.z = below.rest.origin.z + 0.05f;
    return special == (below.surface != ACD_SURFACE_TERRAIN);
}

acd_position draw_place(trial_ground *g, uint32_t landblock, bool special) {
    const block *b = store_pin(&g->world->store, landblock);
    acd_body *body = malloc(acd_body_size());
    if (!b || !body || acd_body_init(g->view, body, &g->body, NULL) != ACD_OK)
        abort();
    acd_body_state state = {0};
    for (int tries = 0;
         state.ground != ACD_GROUND_STANDING || block_of(state.position.cell) != b->id; tries++) {
        acd_position at;
        // A landblock may have nothing special in it.
        if (!draw_start(g, b, special && tries < 10000, &at) ||
            acd_body_place(g->view, body, &at, ACD_PLACE_NO_SLIDE, NULL) != ACD_OK)
            continue;
        acd_body_get_state(body, &state);
    }
    free(body);
    store_unpin(&g->world->store, b);
    return state.position;
}

void draw_pair(trial_ground *g, uint32_t landblock, int number, acd_position ends[2]) {
    for (int k = 0; k < 2; k++)
        ends[k] = draw_place(g, landblock, number % 2 && number / 2 % 3 != k);
}

acd_route_info plan_timed(const acd_player *player, const acd_position *goal, double *seconds) {
    acd_route *route;
    acd_route_info info;
    clock_t began = clock();
    if (acd_route_create(player, goal, NULL, &route, NULL) || acd_route_search(route, 0, NULL))
        abort();
    acd_route_get_info(route, &info);
    acd_route_free(route);
    *seconds += (double)(clock() - began) / CLOCKS_PER_SEC;
    info.legs = NULL;
    return info;
}

acd_player *player_at(const trial_ground *g, const acd_position *at) {
    acd_player *player;
    acd_player_options options = {.body = g->body, .scene = g->scene};
    if (acd_player_create(g->world, &options, &player, NULL) != ACD_OK ||
        acd_player_place(player, at, 0, NULL) != ACD_OK)
        abort();
    return player;
}

trip follow_unevenly(acd_player *player, const acd_position *goal, const acd_route_options *options,
                     uint64_t *random) {
    acd_follower *follower;
    if (acd_follower_create(goal, options, &follower, NULL) != ACD_OK)
        abort();
    acd_player_set_pilot(player, acd_follower_steer, follower);
    trip t = {0};
    while (t.follower.outcome == ACD_ROUTE_SEARCHING || t.follower.outcome == ACD_ROUTE_FOUND) {
        float share = draw(random);
        acd_player_update(player, (double)(0.001f + 0.25f * share * share * share), NULL);
        for (acd_event event; acd_player_poll(player, &event);)
            t.hardest_landing = max_float(t.hardest_landing, event.speed);
        acd_follower_get_state(follower, &t.follower);
    }
    acd_player_set_pilot(player, NULL, NULL);
    acd_follower_free(follower);
    t.follower.route = NULL;
    acd_player_get_state(player, &t.player);
    return t;
}

bool went_well(const trip *t, const acd_position *goal) {
    const acd_body_state *body = &t->player.body;
    vec3 way = position_offset(&body->position, goal);
    return t->follower.outcome == ACD_ROUTE_ARRIVED && t->follower.plans == 1 &&
           v3_flat_length_sq(way) <= 0.3f * 0.3f && fabsf(way.z) <= 1 &&
           body->ground == ACD_GROUND_STANDING && v3_length_sq(body->achieved) == 0 &&
           v3_length_sq(body->velocity) == 0 && t->hardest_landing <= 15.75f;
}
