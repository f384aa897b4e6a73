// Steering a crowd for one tick: each chaser in turn, from its aim to its keys.
#include "chase/chaser.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_RANGE 1000.0f
#define OVER_THE_MAP 2.0f   // It may stand so high on an object that the map lacks.
#define STRAYED 8.0f        // In squares.
#define QUEUE_SECONDS 0.05f // A body that has no room looks again after about so long.
#define PATIENCE 0.6f       // In seconds without getting anywhere, as is the next.
#define DETOUR_SECONDS 0.25f

enum {
    USUAL_BUDGET = 2000
};

acd_status acd_chase_create(acd_world *world, const acd_chase_options *options, acd_chase **chase,
                            acd_error *error) {
    *chase = calloc(1, sizeof **chase);
    if (!*chase || acd_walk_query_create(world, &(*chase)->query, error) != ACD_OK) {
        free(*chase);
        *chase = NULL;
        return error_no_memory(error);
    }
    (*chase)->world = world;
    (*chase)->budget = options && options->budget ? options->budget : USUAL_BUDGET;
    return ACD_OK;
}

void acd_chase_free(acd_chase *chase) {
    if (!chase)
        return;
    acd_walk_query_free(chase->query);
    fields_free(&chase->fields);
    neighbours_free(&chase->neighbours);
    free(chase);
}

void acd_chase_get_usage(const acd_chase *chase, acd_chase_usage *usage) {
    *usage = chase->fields.usage;
}

// ---- One chaser

// The map is not proved, so a body may catch on a corner. It then runs another way for a moment.
static void watch_progress(chaser_turn *turn) {
    chaser_memory *memory = &turn->memory;
    if (flat_distance(turn->point, memory->anchor) > turn->graph->radius) {
        memory->anchor = turn->point;
        memory->held_for = 0;
    }
    memory->held_for += turn->dt;
    if (memory->held_for < PATIENCE)
        return;
    memory->held_for = 0;
    memory->detour_left = DETOUR_SECONDS * (0.5f + draw_share(&memory->seed));
    memory->heading += 60 + 240 * draw_share(&memory->seed);
}

static vec3 wanted_direction(const chaser_turn *turn) {
    const chaser_memory *memory = &turn->memory;
    vec3 way = v3(memory->aim.x - turn->point.x, memory->aim.y - turn->point.y, 0);
    if (memory->detour_left <= 0 && v3_normalize(&way))
        return way;
    return quat_rotate(acd_rotation_of_heading(memory->heading), v3(0, 1, 0));
}

// At a run if it may and there is room, and else at a walk. False if there is room for neither.
static bool find_room(chaser_turn *turn, wanted_move *move) {
    chaser_memory *memory = &turn->memory;
    memory->walks = turn->chaser->order == ACD_CHASE_WANDER;
    if (!memory->walks) {
        move->stride = body_pace(turn->body, true) * turn->dt;
        if (avoid_neighbours(&turn->chase->neighbours, move))
            return true;
    }
    memory->walks = true;
    move->stride = body_pace(turn->body, false) * turn->dt;
    return avoid_neighbours(&turn->chase->neighbours, move);
}

static acd_input running_input(const chaser_memory *memory) {
    return (acd_input){
        .forward = 1, .run = !memory->walks, .face = true, .heading = memory->heading};
}

static acd_chaser_state steer_on_ground(chaser_turn *turn, acd_input *input) {
    chaser_memory *memory = &turn->memory;
    acd_chaser_state state = follow_order(turn);
    bool is_at_aim = flat_distance(turn->point, memory->aim) < turn->graph->radius;
    bool goes_on = state == ACD_CHASER_SEARCHING && memory->has_aim && !is_at_aim;
    if (state != ACD_CHASER_MOVING && !goes_on) {
        memory->has_aim = false;
        memory->held_for = 0;
        return state;
    }
    watch_progress(turn);
    wanted_move move = {
        turn->index,          turn->graph,
        memory->region,       wanted_direction(turn),
        .side = memory->side, .impatient = turn->chaser->state == ACD_CHASER_QUEUING};
    if (!find_room(turn, &move)) {
        memory->rest_left = QUEUE_SECONDS * (0.5f + draw_share(&memory->seed));
        memory->detour_left = 0;
        return ACD_CHASER_QUEUING;
    }
    memory->side = move.side;
    memory->heading = acd_heading_of_direction(move.direction);
    *input = running_input(memory);
    return state;
}

// On ground that the map missed, it makes for the last that it was on, if that is near.
static acd_chaser_state steer_back(chaser_turn *turn, acd_input *input) {
    chaser_memory *memory = &turn->memory;
    if (memory->region >= turn->graph->region_count)
        return ACD_CHASER_NO_WAY;
    const walk_region *last = &turn->graph->regions[memory->region];
    if (flat_distance(region_clamp(last, turn->point), turn->point) >
        STRAYED * turn->graph->spacing)
        return ACD_CHASER_NO_WAY;
    memory->aim = world_point(last->cell, last->origin);
    watch_progress(turn);
    memory->heading = acd_heading_of_direction(wanted_direction(turn));
    *input = running_input(memory);
    return ACD_CHASER_MOVING;
}

static acd_chaser_state steer(chaser_turn *turn, acd_input *input) {
    chaser_memory *memory = &turn->memory;
    const mover *m = &turn->body->mover;
    *input = (acd_input){.run = turn->body->held.run};
    memory->errand_left -= turn->dt;
    memory->detour_left -= turn->dt;
    memory->rest_left -= turn->dt;
    if (!m->in_cell)
        return ACD_CHASER_NO_WAY;
    if (memory->rest_left > 0)
        return turn->chaser->state;
    if (!mover_stands(m)) {
        if (memory->has_aim)
            *input = running_input(memory);
        return ACD_CHASER_MOVING;
    }
    uint32_t region = walk_relocate(turn->graph, &m->position, OVER_THE_MAP, memory->region);
    if (region == NO_REGION)
        return steer_back(turn, input);
    memory->region = region;
    return steer_on_ground(turn, input);
}

static void take_turn(chaser_turn *turn, acd_chaser *chaser, acd_input *input) {
    chaser_memory *memory = &turn->memory;
    memcpy(memory, chaser->memory, sizeof *memory);
    if (memory->order != chaser->order) {
        uint64_t own = (uint64_t)turn->body->mover.id << 32 | turn->index;
        *memory = (chaser_memory){memory->seed ? memory->seed : own, chaser->order, NO_REGION,
                                  NO_REGION, .side = -1};
    }
    chaser->state = chaser->order == ACD_CHASE_NONE ? ACD_CHASER_IDLE : steer(turn, input);
    memcpy(chaser->memory, memory, sizeof *memory);
}

// ---- The crowd

static acd_status check_chaser(const acd_chase *chase, const acd_chaser *chaser, acd_error *error) {
    if ((unsigned)chaser->order > ACD_CHASE_HOME)
        return error_set(error, ACD_ERROR_ARGUMENT, "that is not an order");
    if (chaser->order == ACD_CHASE_NONE)
        return ACD_OK;
    if (!chaser->map || chaser->map->world != chase->world)
        return error_set(error, ACD_ERROR_ARGUMENT, "it needs a walk map of this world");
    if (!(chaser->range >= 0 && chaser->range <= LONGEST_RANGE))
        return error_set(error, ACD_ERROR_ARGUMENT, "its range must be from 0 to 1000");
    bool has_target = chaser->order == ACD_CHASE_PURSUE || chaser->order == ACD_CHASE_FLEE;
    acd_position checked;
    return position_checked(has_target ? &chaser->target : &chaser->home, &checked, error);
}

acd_status acd_chase_steer(acd_chase *chase, const acd_body *bodies, size_t count,
                           acd_chaser *chasers, float dt, acd_input *inputs, acd_error *error) {
    if (!(dt > 0 && dt <= 1))
        return error_set(error, ACD_ERROR_ARGUMENT, "a step to steer for must last up to 1 second");
    if (count > INT32_MAX || (count > 0 && (!bodies || !chasers || !inputs)))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "a chase needs its bodies, fewer than 2^31, and a chaser and an input "
                         "for each");
    for (size_t i = 0; i < count; i++) {
        acd_status status = check_chaser(chase, &chasers[i], error);
        if (status != ACD_OK)
            return error_prefix(error, status, "chaser %zu", i);
    }
    if (!neighbours_list(&chase->neighbours, bodies, chasers, count, dt))
        return error_no_memory(error);
    fields_begin_tick(&chase->fields, chase->budget);
    size_t first = chase->first;
    for (size_t n = 0; n < count; n++) {
        size_t i = (first + n) % count;
        const walk_graph *graph = chasers[i].order ? &chasers[i].map->graph : NULL;
        if (graph && !query_fit(chase->query, graph))
            return error_no_memory(error);
        // The one who used up the budget has the first of the next.
        if (chase->fields.budget > 0)
            chase->first = i;
        chaser_turn turn = {chase,
                            &bodies[i],
                            &chasers[i],
                            graph,
                            (uint32_t)i,
                            dt,
                            .point = chase->neighbours.members.items[i].point};
        take_turn(&turn, &chasers[i], &inputs[i]);
    }
    return chase->fields.failed ? error_no_memory(error) : ACD_OK;
}
