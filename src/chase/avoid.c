#include "chase/avoid.h"

#include <stdlib.h>
#include <string.h>

#define SPARE_GAP 0.02f
#define PARTING 0.6f   // The share of its step by which a held body must leave one that it touches.
#define LONG_HELD 0.4f // In seconds.

enum {
    MOST_NEIGHBOURS = 24,
    FORWARD_TURNS = 5, // Of 20 degrees each.
    ALL_TURNS = 8,
};

static uint32_t slot_of(const neighbour_grid *grid, int x, int y) {
    uint32_t mixed = (uint32_t)x * 0x9E3779B1u + (uint32_t)y * 0x85EBCA77u;
    return (mixed ^ mixed >> 15) & (uint32_t)(grid->slots.count - 1);
}

static crowd_member member_of(const acd_body *body, const acd_chaser *chaser, float dt) {
    const mover *m = &body->mover;
    // One that is not steered here is taken to go on as it was.
    const bool is_steered = chaser->order != ACD_CHASE_NONE && mover_stands(m);
    const sphere *head = &m->shape.spheres[HEAD];
    const bool is_there =
        distance_between(m->position.origin, body->stuck_at) < body_radius(body) / 4;
    return (crowd_member){.point = world_point(m->position.cell, m->position.origin),
                          .step = v3_scale(body->achieved, is_steered ? 0 : dt),
                          .radius = max_float(body_radius(body), head->radius),
                          .height = head->center.z + head->radius,
                          .cell = m->position.cell,
                          .is_held = is_there && body->stuck_for > LONG_HELD};
}

bool neighbours_list(neighbour_grid *grid, const acd_body *bodies, const acd_chaser *chasers,
                     size_t count, float dt) {
    size_t slots = 16;
    while (slots < 2 * count)
        slots *= 2;
    if (!ARRAY_RESERVE(grid->members, count) || !ARRAY_RESERVE(grid->slots, slots))
        return false;
    grid->slots.count = slots;
    memset(grid->slots.items, 0, slots * sizeof *grid->slots.items);
    // Two bodies that could meet in this step are then in buckets that touch.
    grid->bucket_size = 1;
    for (size_t i = 0; i < count; i++) {
        grid->members.items[i] = member_of(&bodies[i], &chasers[i], dt);
        float reach = grid->members.items[i].radius + body_pace(&bodies[i], true) * dt;
        grid->bucket_size = max_float(grid->bucket_size, 2 * reach + SPARE_GAP);
    }
    for (size_t i = 0; i < count; i++) {
        crowd_member *member = &grid->members.items[i];
        member->x = floor_to_int(member->point.x / grid->bucket_size);
        member->y = floor_to_int(member->point.y / grid->bucket_size);
        if (!bodies[i].mover.in_cell || bodies[i].mover.state & ACD_STATE_ETHEREAL)
            continue;
        uint32_t *slot = &grid->slots.items[slot_of(grid, member->x, member->y)];
        member->next = *slot;
        *slot = (uint32_t)i + 1;
    }
    return true;
}

void neighbours_free(neighbour_grid *grid) {
    free(grid->members.items);
    free(grid->slots.items);
}

// A step may go no farther than `room` along `towards`.
typedef struct {
    vec3 towards;
    float room;
} step_limit;

typedef struct {
    step_limit items[MOST_NEIGHBOURS];
    int count;
    bool overlaps, is_hemmed; // The second, by a neighbour that is free to make room.
} step_limits;

static void add_limit(step_limits *limits, const wanted_move *move, const crowd_member *own,
                      const crowd_member *other) {
    vec3 apart = v3_sub(other->point, own->point);
    float touching = own->radius + other->radius + SPARE_GAP;
    float far = touching + max_float(move->stride, own->radius / 2) + fabsf(other->step.x) +
                fabsf(other->step.y);
    float distance_sq = v3_flat_length_sq(apart);
    if (distance_sq > far * far || apart.z > own->height || -apart.z > other->height)
        return;
    // Dungeons overlap in the world's coordinates.
    if (block_of(own->cell ^ other->cell) && id_is_room(own->cell) && id_is_room(other->cell))
        return;
    float distance = sqrtf(distance_sq);
    limits->overlaps |= distance < touching;
    limits->is_hemmed |= !other->is_held;
    if (distance < EPSILON || limits->count == MOST_NEIGHBOURS)
        return;
    vec3 towards = v3(apart.x / distance, apart.y / distance, 0);
    // The room that the other leaves is of no use yet: the step meets it where it stood.
    float coming = max_float(-v3_dot(other->step, towards), 0);
    float room = max_float(distance - touching - coming, 0);
    if (own->is_held && distance < touching)
        room = -PARTING * move->stride;
    if (room < move->stride)
        limits->items[limits->count++] = (step_limit){towards, room};
}

static void find_limits(const neighbour_grid *grid, const wanted_move *move, step_limits *limits) {
    const crowd_member *members = grid->members.items, *own = &members[move->member];
    limits->count = 0;
    limits->overlaps = limits->is_hemmed = false;
    for (int x = own->x - 1; x <= own->x + 1; x++)
        for (int y = own->y - 1; y <= own->y + 1; y++)
            for (uint32_t i = grid->slots.items[slot_of(grid, x, y)]; i; i = members[i - 1].next) {
                const crowd_member *other = &members[i - 1];
                if (other != own && other->x == x && other->y == y)
                    add_limit(limits, move, own, other);
            }
}

static bool is_within(const step_limits *limits, vec3 step) {
    for (int i = 0; i < limits->count; i++)
        if (v3_dot(step, limits->items[i].towards) > limits->items[i].room)
            return false;
    return true;
}

static bool try_turn(const neighbour_grid *grid, const step_limits *limits, wanted_move *move,
                     int lefts) {
    // Cosines and sines, by steps of 20 degrees.
    static const float TURNS[][2] = {{1, 0},           {0.9397f, 0.3420f},  {0.7660f, 0.6428f},
                                     {0.5f, 0.8660f},  {0.1736f, 0.9848f},  {-0.1736f, 0.9848f},
                                     {-0.5f, 0.8660f}, {-0.7660f, 0.6428f}, {-0.9397f, 0.3420f}};
    static_assert(COUNT_OF(TURNS) == ALL_TURNS + 1, "one for each turn, and for none");
    const float *turn = TURNS[abs(lefts)];
    vec3 ahead = move->direction, left = v3(-ahead.y, ahead.x, 0);
    vec3 way = v3_add(v3_scale(ahead, turn[0]), v3_scale(left, lefts < 0 ? -turn[1] : turn[1]));
    if (!is_within(limits, v3_scale(way, move->stride)))
        return false;
    // The map reaches up to a square into a wall, and pushing at one costs far more than standing.
    vec3 beyond = v3_add(grid->members.items[move->member].point,
                         v3_scale(way, move->stride + move->graph->spacing));
    const bool is_plain =
        lefts == 0 && !(limits->overlaps && grid->members.items[move->member].is_held);
    if (!is_plain && !walk_has_ground(move->graph, move->region, beyond))
        return false;
    move->direction = way;
    return true;
}

static bool find_turn(const neighbour_grid *grid, wanted_move *move) {
    step_limits limits;
    find_limits(grid, move, &limits);
    // Two in a jam may overlap by a hair. One that pushed on would count as trapped, and be lifted
    // out after a long search.
    if (grid->members.items[move->member].is_held && limits.overlaps && limits.is_hemmed)
        return false;
    int most = move->impatient ? ALL_TURNS : FORWARD_TURNS;
    if (try_turn(grid, &limits, move, 0))
        return true;
    // All of one side comes first, so that it does not dither in front of a body.
    for (int tried = 0; tried < 2; tried++) {
        for (int turn = 1; turn <= most; turn++)
            if (try_turn(grid, &limits, move, turn * move->side))
                return true;
        move->side = (int8_t)-move->side;
    }
    return false;
}

bool avoid_neighbours(neighbour_grid *grid, wanted_move *move) {
    if (!find_turn(grid, move))
        return false;
    grid->members.items[move->member].step = v3_scale(move->direction, move->stride);
    return true;
}
