#include "walkmap/walk_grid.h"

#include "world/rooms.h"

#include <stdlib.h>

#define AT_THE_POINT 0.02f
#define LEAST_GAIN 0.005f
#define SAME_LEVEL 0.3f  // In radii, as is the next.
#define SAME_STOREY 1.5f // Two places of a square that differ by more are on different floors.
#define OFF_MIDDLE 0.45f // In squares.
#define WIDEST_FACE 400.0f
#define SEED_LIFT 0.25f // In radii. A foot on a slope is higher than the face under its centre.

enum {
    MOST_FALL_TICKS = 5 * 30,
    SEED_SQUARES = 3, // Between two seeds on one face.
};

static vec3 point_in(const walk_grid *grid, uint32_t cell_id, vec3 origin) {
    return v3_add(block_offset(grid->landblock, cell_id), origin);
}

static vec3 point_of_mover(const walk_grid *grid, const mover *m) {
    return point_in(grid, m->position.cell, m->position.origin);
}

static int square_along(const walk_grid *grid, float coordinate) {
    return floor_to_int(coordinate / grid->spacing);
}

static vec3 middle_of_square(const walk_grid *grid, int x, int y) {
    return v3(((float)x + 0.5f) * grid->spacing, ((float)y + 0.5f) * grid->spacing, 0);
}

static uint32_t square_key(const walk_grid *grid, vec3 point) {
    uint32_t x = (uint32_t)square_along(grid, point.x), y = (uint32_t)square_along(grid, point.y);
    return x << 16 | (y & 0xFFFF);
}

// ---- Walking

static mover mover_on(const walk_grid *grid, const footing *at) {
    mover m = grid->unplaced->mover;
    m.position.cell = at->cell;
    m.position.origin = at->origin;
    m.contact = at->contact;
    m.contact_cell = at->contact_cell;
    m.flags = MOVER_STANDING | MOVER_ACTIVE;
    m.in_cell = true;
    return m;
}

// Strides as long as a tick's, since what can be climbed depends on that. `*end` becomes the last
// footing in the goal's square, and the result says whether there was one.
static bool walk_towards(walk_grid *grid, mover *m, vec3 goal, footing *end) {
    float radius = body_radius(grid->unplaced);
    float longest = clamp_float(body_pace(grid->unplaced, true) * ACD_TICK, radius / 4, radius);
    uint32_t square = square_key(grid, goal);
    vec3 at = point_of_mover(grid, m);
    float left = flat_distance(at, goal);
    bool entered = false;
    for (int strides = (int)(2.5f * left / longest) + 2; strides > 0; strides--) {
        vec3 way = v3_scale(v3(goal.x - at.x, goal.y - at.y, 0), min_float(longest / left, 1));
        if (!m->shape.on_axis)
            m->position.rotation = acd_rotation_of_heading(acd_heading_of_direction(way));
        frame next = {v3_add(m->position.origin, way), m->position.rotation};
        move_report report;
        grid->failed |= !view_cover(grid->view, &m->position);
        if (grid->failed || !mover_move(grid->view, m, next, &report) || !mover_stands(m))
            break;
        at = point_of_mover(grid, m);
        if (square_key(grid, at) == square) {
            *end = footing_of(m, 0);
            entered = true;
        }
        float before = left;
        left = flat_distance(at, goal);
        if (left < AT_THE_POINT || before - left < LEAST_GAIN)
            break;
    }
    return entered;
}

// By the real step. False if it never stands again.
static bool fall(walk_grid *grid, const mover *m, vec3 ahead, footing *end) {
    acd_body body = *grid->unplaced;
    body.mover = *m;
    mover_set_velocity(&body.mover, ahead);
    for (int i = 0; i < MOST_FALL_TICKS && !mover_stands(&body.mover); i++)
        grid->failed |= acd_body_step(grid->view, &body, &(acd_input){0}, ACD_TICK, NULL) != ACD_OK;
    *end = footing_of(&body.mover, 0);
    return mover_stands(&body.mover) && !end->hanging;
}

// ---- Nodes

static bool opens_on(const walk_grid *grid, uint32_t room_id, uint32_t other) {
    const cell *room = id_is_room(room_id) ? find_cell(&grid->view->near, room_id) : NULL;
    for (uint32_t i = 0; room && i < room->room.opening_count; i++) {
        const opening *doorway = &room->room.openings[i];
        if (doorway->neighbour ? doorway->neighbour->id == other : !id_is_room(other))
            return true;
    }
    return false;
}

// Rooms may overlap in space and still be far apart.
static bool cells_adjoin(const walk_grid *grid, uint32_t a, uint32_t b) {
    if (block_of(a) != block_of(b))
        return false;
    return a == b || !(id_is_room(a) || id_is_room(b)) || opens_on(grid, a, b) ||
           opens_on(grid, b, a);
}

// Of two places in one square: a ledge may part them, or for a tiny body a wall.
static bool is_at_node(walk_grid *grid, const footing *at, const grid_node *node) {
    float radius = body_radius(grid->unplaced), rise = fabsf(at->origin.z - node->at.origin.z);
    if (rise > SAME_STOREY * max_float(radius, grid->spacing) ||
        !cells_adjoin(grid, at->cell, node->at.cell))
        return false;
    if (rise < SAME_LEVEL * radius && flat_distance(at->origin, node->at.origin) < 1.5f * radius)
        return true;
    mover m = mover_on(grid, at);
    footing end;
    return walk_towards(grid, &m, point_in(grid, node->at.cell, node->at.origin), &end) &&
           distance_between(end.origin, node->at.origin) < SAME_LEVEL * radius;
}

// NULL when memory runs out.
static grid_node *node_for(walk_grid *grid, const footing *at) {
    vec3 point = point_in(grid, at->cell, at->origin);
    grid_node *first = idmap_get(&grid->squares, square_key(grid, point));
    for (grid_node *known = first; known; known = known->next_in_square)
        if (is_at_node(grid, at, known))
            return known;
    grid_node *made = ARENA_NEW(&grid->memory, grid_node, 1);
    if (!made || !ARRAY_PUSH(grid->nodes, made) ||
        !idmap_put(&grid->squares, square_key(grid, point), made)) {
        grid->failed = true;
        return NULL;
    }
    *made = (grid_node){*at, square_along(grid, point.x), square_along(grid, point.y),
                        .next_in_square = first};
    vec3 middle = middle_of_square(grid, made->x, made->y);
    made->centred = flat_distance(point, middle) < grid->spacing / 8;
    return made;
}

// `aside` moves the aim from the middle of the next square to the left, in squares.
static void link_node(walk_grid *grid, grid_node *node, int way, float aside) {
    vec3 ahead = way_vector(way);
    vec3 goal = middle_of_square(grid, node->x + (int)ahead.x, node->y + (int)ahead.y);
    goal = v3_add(goal, v3_scale(way_vector(way_turned(way, 1)), aside * grid->spacing));
    mover m = mover_on(grid, &node->at);
    footing end;
    bool entered = walk_towards(grid, &m, goal, &end);
    if (mover_stands(&m) || grid->failed) {
        node->links[way] = entered && !end.hanging ? node_for(grid, &end) : NULL;
        return;
    }
    if (!fall(grid, &m, ahead, &end))
        return;
    node->links[way] = node_for(grid, &end);
    // A stumble on rough ground is only a step.
    bool is_next_door =
        square_key(grid, point_in(grid, end.cell, end.origin)) == square_key(grid, goal);
    if (!is_next_door || node->at.origin.z - end.origin.z > body_radius(grid->unplaced))
        node->drops |= (uint8_t)(1 << way);
    node->doubts |= node->drops;
}

// A passage that is narrow and askew may miss the middle of every square.
static void squeeze_from(walk_grid *grid, grid_node *node) {
    static const float ASIDE[] = {OFF_MIDDLE, -OFF_MIDDLE};
    for (int way = 0; way < GRID_WAYS; way++)
        for (size_t i = 0; i < COUNT_OF(ASIDE) && !node->links[way]; i++) {
            node->doubts |= (uint8_t)(1 << way);
            link_node(grid, node, way, ASIDE[i]);
        }
}

// Whether a walk from the node, by way of a point of its own square, comes to `other`.
static bool leads_by(walk_grid *grid, const grid_node *node, vec3 by, const grid_node *other) {
    mover m = mover_on(grid, &node->at);
    footing end;
    walk_towards(grid, &m, by, &end);
    return mover_stands(&m) &&
           walk_towards(grid, &m, point_in(grid, other->at.cell, other->at.origin), &end) &&
           !end.hanging && is_at_node(grid, &end, other);
}

// Two nodes next door with no way between them may be the two ends of a crooked passage.
static void thread_between(walk_grid *grid, grid_node *node, int way) {
    const vec3 middle = middle_of_square(grid, node->x, node->y);
    const vec3 next = v3_add(middle, v3_scale(way_vector(way), grid->spacing));
    grid_node *other = idmap_get(&grid->squares, square_key(grid, next));
    for (; other && !node->links[way]; other = other->next_in_square) {
        if (fabsf(other->at.origin.z - node->at.origin.z) > 2 * grid->spacing ||
            !cells_adjoin(grid, node->at.cell, other->at.cell))
            continue;
        for (int i = 0; i < 9 && !node->links[way]; i++) {
            const int column = i % 3 - 1, row = i / 3 - 1;
            const vec3 by = v3_scale(v3((float)column, (float)row, 0), OFF_MIDDLE * grid->spacing);
            if (leads_by(grid, node, v3_add(middle, by), other))
                node->links[way] = other;
        }
    }
}

// These links are doubted already, since the squeeze was tried.
static void thread_passages(walk_grid *grid) {
    for (size_t i = 0; i < grid->nodes.count && !grid->failed; i++) {
        grid_node *node = grid->nodes.items[i];
        for (int way = 0; way < GRID_WAYS && block_of(node->at.cell) == grid->landblock; way++)
            if (!node->links[way])
                thread_between(grid, node, way);
    }
}

// Plain walks come first, so that a node is at the middle of its square if it can be.
static void flood(walk_grid *grid) {
    while (grid->squeezed < grid->nodes.count && !grid->failed) {
        bool is_plain = grid->flooded < grid->nodes.count;
        grid_node *node = grid->nodes.items[is_plain ? grid->flooded++ : grid->squeezed++];
        if (block_of(node->at.cell) != grid->landblock)
            continue;
        for (int way = 0; is_plain && way < GRID_WAYS; way++)
            link_node(grid, node, way, 0);
        if (!is_plain)
            squeeze_from(grid, node);
    }
}

// ---- Seeds. The faces show where there is ground that no flood has come to.

bool stand_exactly(acd_view *view, mover *m, acd_position at, bool *failed) {
    if (!id_is_room(at.cell) && !position_rebase(&at))
        return false;
    if (!view_cover(view, &at)) {
        *failed = true;
        return false;
    }
    move_report report;
    return mover_place(view, m, &at, (place_options){0}, &report) == PLACED &&
           m->flags & MOVER_CONTACT && m->contact.normal.z >= FLOOR_Z;
}

typedef struct {
    walk_grid *grid;
    const block *home;
    bool indoors; // The faces whose turn it is.
} seeder;

static void seed_at(const seeder *s, uint32_t cell_id, vec3 point) {
    walk_grid *grid = s->grid;
    float radius = body_radius(grid->unplaced);
    const grid_node *known = idmap_get(&grid->squares, square_key(grid, point));
    for (; known; known = known->next_in_square)
        if (fabsf(known->at.origin.z - point.z) < SAME_STOREY * radius &&
            (!s->indoors || cells_adjoin(grid, known->at.cell, cell_id)))
            return;
    // A body that took itself to be outdoors there would not feel the room's walls.
    if (!s->indoors && room_at_feet(s->home, point))
        return;
    mover m = grid->unplaced->mover;
    acd_position at = {cell_id, v3_add(point, v3(0, 0, SEED_LIFT * radius)), QUAT_IDENTITY};
    if (!stand_exactly(grid->view, &m, at, &grid->failed))
        return;
    footing found = footing_of(&m, 0);
    node_for(grid, &found);
    flood(grid);
}

static bool is_over_face(const acd_face *face, vec3 point) {
    for (uint32_t i = 0; i < face->corner_count; i++) {
        vec3 a = face->corners[i], b = face->corners[(i + 1) % face->corner_count];
        if (v3_cross(v3_sub(b, a), v3_sub(point, a)).z < 0)
            return false;
    }
    return true;
}

static void seed_face(void *user, const acd_face *face) {
    const seeder *s = user;
    if (!face->walkable || id_is_room(face->cell) != s->indoors || s->grid->failed)
        return;
    box bounds = box_empty();
    vec3 sum = v3(0, 0, 0);
    for (uint32_t i = 0; i < face->corner_count; i++) {
        bounds = box_with(bounds, face->corners[i]);
        sum = v3_add(sum, face->corners[i]);
    }
    if (!(distance_between(bounds.min, bounds.max) < WIDEST_FACE))
        return;
    plane surface = plane_through(face->normal, face->corners[0]);
    const walk_grid *grid = s->grid;
    int east = square_along(grid, bounds.max.x), north = square_along(grid, bounds.max.y);
    for (int x = square_along(grid, bounds.min.x) + 1; x <= east; x += SEED_SQUARES)
        for (int y = square_along(grid, bounds.min.y) + 1; y <= north; y += SEED_SQUARES) {
            vec3 point = middle_of_square(grid, x, y);
            point.z = terrain_height(&surface, point.x, point.y);
            if (is_over_face(face, point))
                seed_at(s, face->cell, point);
        }
    // A small face may hold none of those.
    seed_at(s, face->cell, v3_div(sum, (float)face->corner_count));
}

acd_status walk_grid_flood(walk_grid *grid, acd_error *error) {
    acd_world *world = grid->view->world;
    seeder s = {grid, .indoors = true};
    acd_status status = pin_known_block(world, grid->landblock, &s.home, error);
    if (status != ACD_OK)
        return status;
    status = acd_list_faces(world, grid->landblock, seed_face, &s, error);
    s.indoors = false;
    if (status == ACD_OK && !block_is_dungeon(world, grid->landblock, &grid->failed))
        status = acd_list_faces(world, grid->landblock, seed_face, &s, error);
    thread_passages(grid);
    store_unpin(&world->store, s.home);
    return status == ACD_OK && grid->failed ? error_no_memory(error) : status;
}

void walk_grid_free(walk_grid *grid) {
    arena_free(&grid->memory);
    idmap_free(&grid->squares);
    free((void *)grid->nodes.items);
}
