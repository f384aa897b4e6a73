#include "worlds/pack.h"

#include "walkmap/walk_graph.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PATIENCE_TICKS = 3 * 30
};

static void must(acd_status status, const acd_error *error) {
    if (status == ACD_OK)
        return;
    fprintf(stderr, "%s\n", error->message);
    abort();
}

acd_walkmap *walkmap_of(acd_world *world, const acd_body_options *body, const uint32_t *landblocks,
                        size_t count) {
    acd_error error;
    acd_walkmap *map;
    must(acd_walkmap_create(world, &(acd_walkmap_options){.body = *body}, &map, &error), &error);
    must(acd_walkmap_set_landblocks(map, landblocks, count, &error), &error);
    return map;
}

acd_position main_ground(const acd_walkmap *map) {
    const walk_graph *graph = &map->graph;
    const walk_region *best = graph->regions;
    for (const walk_region *r = graph->regions; r < graph->regions + graph->region_count; r++)
        if (r->group == best->group
                ? region_area(r) > region_area(best)
                : graph->groups[r->group].area > graph->groups[best->group].area)
            best = r;
    return region_position(best);
}

pack pack_new(acd_world *world, size_t capacity, uint32_t threads, uint32_t budget) {
    acd_error error;
    pack p = {.herd = herd_new(capacity), .chasers = calloc(capacity, sizeof(acd_chaser))};
    must(p.chasers ? ACD_OK : error_no_memory(&error), &error);
    must(acd_view_create(world, &p.view, &error), &error);
    must(acd_layer_create(world, &p.layer, &error), &error);
    acd_view_set_layer(p.view, p.layer);
    acd_crowd_options options = {p.layer, .threads = threads, .blocking = true};
    must(acd_crowd_create(world, &options, &p.crowd, &error), &error);
    must(acd_chase_create(world, &(acd_chase_options){.budget = budget}, &p.chase, &error), &error);
    must(acd_walk_query_create(world, &p.query, &error), &error);
    return p;
}

void pack_free(pack *p) {
    acd_walk_query_free(p->query);
    acd_chase_free(p->chase);
    acd_crowd_free(p->crowd);
    acd_view_free(p->view);
    acd_layer_free(p->layer);
    herd_free(&p->herd);
    free(p->chasers);
}

bool pack_add(pack *p, acd_body_options body, const acd_position *at, acd_chaser chaser) {
    acd_error error;
    acd_body *made = &p->herd.bodies[p->herd.count];
    body.kind = ACD_KIND_CREATURE;
    body.id = (uint32_t)p->herd.count + 1;
    must(acd_body_init(p->view, made, &body, &error), &error);
    if (acd_body_place(p->view, made, at, ACD_PLACE_NO_SLIDE, NULL) != ACD_OK ||
        !mover_stands(&made->mover) ||
        flat_distance(made->mover.position.origin, at->origin) > 0.1f ||
        made->mover.position.origin.z > at->origin.z + 0.3f)
        return false;
    acd_object object = {body.id,   made->setup, made->mover.state,
                         body.kind, made->scale, .position = made->mover.position};
    must(acd_layer_put(p->layer, &object, &error), &error);
    p->herd.inputs[p->herd.count] = (acd_input){0};
    p->chasers[p->herd.count++] = chaser;
    return true;
}

void pack_scatter(pack *p, acd_body_options body, const acd_position *around, float radius,
                  size_t count, acd_chaser chaser) {
    acd_error error;
    for (size_t tries = 0, end = p->herd.count + count; p->herd.count < end; tries++) {
        if (tries > 100 * count)
            must(error_set(&error, ACD_ERROR_BLOCKED, "no room for %zu bodies", count), &error);
        acd_position at;
        bool has_way_back;
        must(acd_walk_random_place(p->query, chaser.map, around, radius, &p->herd.random, &at,
                                   &error),
             &error);
        must(acd_walk_reaches(p->query, chaser.map, &at, around, &has_way_back, &error), &error);
        if (has_way_back)
            pack_add(p, body, &at, chaser);
    }
}

void pack_tick(pack *p) {
    acd_error error;
    herd *h = &p->herd;
    must(acd_chase_steer(p->chase, h->bodies, h->count, p->chasers, ACD_TICK, h->inputs, &error),
         &error);
    must(acd_crowd_step(p->crowd, h->bodies, h->count, h->inputs, ACD_TICK, NULL, &error), &error);
}

acd_position pack_position(const pack *p, size_t index) {
    return p->herd.bodies[index].mover.position;
}

float pack_distance(const pack *p, size_t index, const acd_position *to) {
    return v3_length(position_offset(&p->herd.bodies[index].mover.position, to));
}

static bool run_at(acd_view *view, acd_body *body, const acd_position *corner) {
    float nearest = INFINITY;
    for (int idle = 0; idle < PATIENCE_TICKS; idle++) {
        vec3 way = position_offset(&body->mover.position, corner);
        float left = sqrtf(v3_flat_length_sq(way));
        if (left <= 0.3f && mover_stands(&body->mover))
            return true;
        if (left < nearest - 0.01f) {
            nearest = left;
            idle = 0;
        }
        acd_input input = {1, .run = true, .face = true, .heading = acd_heading_of_direction(way)};
        bool stood = mover_stands(&body->mover);
        acd_body_step(view, body, &input, ACD_TICK, NULL);
        // A corner beyond a rim is passed in the fall.
        if (!stood && mover_stands(&body->mover) &&
            corner->origin.z > body->mover.position.origin.z + 1)
            return true;
    }
    return false;
}

bool run_corners(acd_view *view, const acd_body_options *options, const acd_position *from,
                 const acd_position *corners, size_t count) {
    acd_error error;
    acd_body body;
    must(acd_body_init(view, &body, options, &error), &error);
    must(acd_body_place(view, &body, from, 0, &error), &error);
    for (size_t i = 0; i < count; i++)
        if (!run_at(view, &body, &corners[i]))
            return false;
    return count > 0 && fabsf(body.mover.position.origin.z - corners[count - 1].origin.z) <= 1;
}
