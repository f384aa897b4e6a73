#include "world/reach.h"

#include <assert.h>
#include <stdlib.h>

// One search, for one of the two kinds of reach. Its cells are those from `first` on.
typedef struct {
    const neighbourhood *near;
    const instance *object;
    const load_order *order;
    uint8_t reach;
    reached_cells *result;
    size_t first;
    bool outdoors_added, failed;
    uint32_t sphere_count; // 0 when the search is by boxes.
    sphere *spheres;
} reach_search;

static void add(reach_search *s, const cell *found) {
    reached_cells *result = s->result;
    for (size_t i = s->first; i < result->cells.count; i++)
        if (result->cells.items[i].cell == found)
            return;
    if (found)
        s->failed |= !ARRAY_PUSH(result->cells, (reached_cell){found, s->reach});
}

static void add_land_between(reach_search *s, grid_cell low, grid_cell high) {
    uint32_t id = s->object->position.cell;
    int margin = s->reach == REACH_FULL ? CELLS_PER_SIDE : 0;
    int west = block_x(id) * CELLS_PER_SIDE, south = block_y(id) * CELLS_PER_SIDE;
    int last = CELLS_PER_SIDE - 1 + margin;
    for (int x = max_int(low.x, west - margin); x <= min_int(high.x, west + last); x++)
        for (int y = max_int(low.y, south - margin); y <= min_int(high.y, south + last); y++)
            if (grid_on_map((grid_cell){x, y}))
                add(s, find_cell(s->near, grid_id((grid_cell){x, y})));
}

// ---- By spheres

// The game looks no farther than the cells next to the centre's.
static bool is_wider_than_a_cell(sphere ball) {
    return ball.radius > CELL_SIZE;
}

static void add_land_around(reach_search *s, sphere ball) {
    uint32_t id = s->object->position.cell;
    box bounds = box_around(ball.center, ball.radius);
    add_land_between(s, grid_under(id, bounds.min), grid_under(id, bounds.max));
}

static void add_land_under_spheres(reach_search *s) {
    for (uint32_t i = 0; i < s->sphere_count; i++) {
        const cell *found[MOST_CELLS_UNDER_SPHERE];
        int count = land_cells_under(s->near, s->object->position.cell, s->spheres[i].center,
                                     s->spheres[i].radius, found);
        if (count < 0)
            return;
        for (int k = 0; k < count; k++)
            add(s, found[k]);
        if (s->reach == REACH_FULL && is_wider_than_a_cell(s->spheres[i]))
            add_land_around(s, s->spheres[i]);
    }
}

// The game goes by a ball at a cylinder's base, so a tree that rises through a raised porch is felt
// only at its door. Indoors that stays, since there a cylinder may well overshoot its ceiling.
static float rise_to_room(const reach_search *s, uint32_t i, const cell *room) {
    const model *m = s->object->model;
    if (i >= m->cylinder_count || id_is_room(s->object->position.cell))
        return 0;
    const box *own = &room->room.shape->box;
    vec3 middle = frame_out(room->room.walls.frame, v3_scale(v3_add(own->min, own->max), 0.5f));
    float height = max_float(m->cylinders[i].height * s->object->scale, 0);
    return clamp_float(middle.z - s->spheres[i].center.z, 0, height);
}

// ACE leaves out the offset between landblocks when spheres meet rooms.
static vec3 center_for(const reach_search *s, uint32_t i, const cell *room) {
    if (s->reach == REACH_ACE)
        return s->spheres[i].center;
    vec3 raised = v3_add(s->spheres[i].center, v3(0, 0, rise_to_room(s, i, room)));
    return v3_add(raised, block_offset(room->id, s->object->position.cell));
}

static bool spheres_meet_room(const reach_search *s, const cell *room) {
    for (uint32_t i = 0; i < s->sphere_count; i++)
        if (room_meets_sphere(room, center_for(s, i, room), s->spheres[i].radius))
            return true;
    return false;
}

static bool spheres_at_opening(const reach_search *s, const cell *room, const opening *doorway) {
    for (uint32_t i = 0; i < s->sphere_count; i++) {
        float depth = opening_depth(doorway, room_in(room, center_for(s, i, room)));
        if (fabsf(depth) < s->spheres[i].radius + EPSILON)
            return true;
    }
    return false;
}

// ---- By boxes

static frame frame_of_part(const reach_search *s, uint32_t part) {
    const instance *object = s->object;
    return part_frame(&object->model->parts[part], position_frame(&object->position),
                      object->pose_scale);
}

static vec3 seen_from(const reach_search *s, const cell *room, vec3 point) {
    if (!room)
        return point;
    return room_in(room, v3_add(block_offset(room->id, s->object->position.cell), point));
}

// The game lists an object by its unscaled shapes, so a grown one can be walked into.
static float growth(const reach_search *s) {
    return s->reach == REACH_FULL ? s->object->scale : 1;
}

static float part_growth(const reach_search *s, uint32_t part) {
    return s->reach == REACH_FULL ? s->object->scale * s->object->model->parts[part].scale : 1;
}

// A part's box in a room's frame, or in the landblock's for NULL. Each of ACE's bounds misses one
// corner, which makes no difference to an upright part.
static box part_box(const reach_search *s, uint32_t part, const cell *room) {
    const box *own = &s->object->model->parts[part].shape->box;
    frame at = frame_of_part(s, part);
    box bounds = box_empty();
    for (int corner = 0; corner < 8; corner++) {
        vec3 local = v3_scale(box_corner(own, corner), part_growth(s, part));
        vec3 point = seen_from(s, room, frame_out(at, local));
        if (corner != 7 || s->reach == REACH_FULL)
            bounds.min = v3_min(bounds.min, point);
        if (corner != 0 || s->reach == REACH_FULL)
            bounds.max = v3_max(bounds.max, point);
    }
    return bounds;
}

static bool box_meets_room(const reach_search *s, uint32_t part, const cell *room) {
    box bounds = part_box(s, part, room);
    const room_shape *shape = room->room.shape;
    for (uint32_t i = 0; i < shape->wall_count; i++) {
        int corner = 0;
        while (corner < 8 &&
               plane_distance(shape->walls[i], box_corner(&bounds, corner)) < -EPSILON)
            corner++;
        if (corner == 8)
            return false;
    }
    return true;
}

// 1 wholly on the room's side of the opening, -1 wholly beyond it, 0 across it.
static int box_side(const reach_search *s, uint32_t part, const cell *room,
                    const opening *doorway) {
    box bounds = part_box(s, part, room);
    bool positive = plane_distance(doorway->plane, bounds.min) > EPSILON, negative = true;
    for (int corner = 0; corner < 8; corner++) {
        float distance = plane_distance(doorway->plane, box_corner(&bounds, corner)) + EPSILON;
        positive &= distance > EPSILON;
        negative &= distance < -EPSILON;
    }
    if (positive == negative)
        return 0;
    return positive == doorway->owner_in_front ? 1 : -1;
}

// Whether the part's ball is wholly on the room's side (1) or wholly beyond (-1). A part without
// a ball passes through no opening.
static bool ball_is_clear(const reach_search *s, uint32_t part, const cell *room,
                          const opening *doorway, float side) {
    const rigid_shape *shape = s->object->model->parts[part].shape;
    float scale = part_growth(s, part);
    vec3 center =
        seen_from(s, room, frame_out(frame_of_part(s, part), v3_scale(shape->ball.center, scale)));
    return !shape->has_ball ||
           side * opening_depth(doorway, center) > shape->ball.radius * scale + EPSILON;
}

static bool boxes_leave_by(const reach_search *s, const cell *room, const opening *doorway) {
    for (uint32_t part = 0; part < s->object->model->part_count; part++)
        if (!ball_is_clear(s, part, room, doorway, 1) && box_side(s, part, room, doorway) != 1 &&
            (doorway->outdoors || box_meets_room(s, part, doorway->neighbour)))
            return true;
    return false;
}

static bool boxes_enter_by(const reach_search *s, const entrance *way) {
    const room_cell *room = &way->room->room;
    if (way->opening >= room->opening_count || way->opening >= room->shape->opening_count ||
        !room->shape->openings[way->opening])
        return false;
    opening doorway = room->openings[way->opening];
    doorway.plane = *room->shape->openings[way->opening];
    // ACE has the side the wrong way round, and misses what lies wholly inside a doorway.
    int wrong_side = s->reach == REACH_ACE ? 1 : -1;
    for (uint32_t part = 0; part < s->object->model->part_count; part++)
        if (!ball_is_clear(s, part, way->room, &doorway, -1) &&
            box_side(s, part, way->room, &doorway) != wrong_side &&
            box_meets_room(s, part, way->room))
            return true;
    return false;
}

// The reaches only ever widen, and are measured anew from each part's own cell.
static void add_land_under_boxes(reach_search *s) {
    const instance *object = s->object;
    uint32_t id = object->position.cell;
    box all = box_empty();
    for (uint32_t part = 0; part < object->model->part_count; part++)
        all = box_union(all, part_box(s, part, NULL));
    grid_cell low = grid_under(id, all.min), high = grid_under(id, all.max);
    grid_cell back = {0, 0}, ahead = {0, 0};
    for (uint32_t part = 0; part < object->model->part_count; part++) {
        vec3 origin = frame_of_part(s, part).origin;
        grid_cell at;
        if (!grid_rebase(id, &origin, &at))
            continue;
        back = (grid_cell){max_int(back.x, at.x - low.x), max_int(back.y, at.y - low.y)};
        ahead = (grid_cell){max_int(ahead.x, high.x - at.x), max_int(ahead.y, high.y - at.y)};
        add_land_between(s, (grid_cell){at.x - back.x, at.y - back.y},
                         (grid_cell){at.x + ahead.x, at.y + ahead.y});
    }
}

// ---- Spreading from cell to cell

static void add_outdoors(reach_search *s) {
    if (s->outdoors_added)
        return;
    s->outdoors_added = true;
    if (s->sphere_count > 0)
        add_land_under_spheres(s);
    else
        add_land_under_boxes(s);
}

static void spread_into_building(reach_search *s, const building *house) {
    for (uint32_t i = 0; i < house->entrance_count; i++) {
        const entrance *way = &house->entrances[i];
        if (s->order && s->reach == REACH_ACE)
            s->order->use_room(s->order->user, way->room);
        if (way->opening != DAT_NONE &&
            (s->sphere_count > 0 ? spheres_meet_room(s, way->room) : boxes_enter_by(s, way)))
            add(s, way->room);
    }
}

static void spread_from_land(reach_search *s, const cell *land) {
    for (uint32_t i = 0; i < land->land.building_count; i++) {
        const building *house = listed_building(s->near, &land->land.buildings[i], s->reach);
        if (house)
            spread_into_building(s, house);
    }
}

static void spread_from_room(reach_search *s, const cell *room) {
    uint32_t known = s->order && s->reach == REACH_ACE ? s->order->rooms_known(s->order->user, room)
                                                       : UINT32_MAX;
    for (uint32_t i = 0; i < room->room.opening_count; i++) {
        const opening *doorway = &room->room.openings[i];
        bool is_known = known_neighbour(doorway, s->reach) && doorway->visible_index < known;
        if (!doorway->outdoors && !is_known)
            continue;
        bool passes;
        if (s->sphere_count == 0)
            passes = doorway->has_plane && boxes_leave_by(s, room, doorway);
        else if (doorway->outdoors)
            passes = doorway->has_plane && spheres_at_opening(s, room, doorway);
        else
            passes = spheres_meet_room(s, doorway->neighbour);
        if (passes && doorway->outdoors)
            add_outdoors(s);
        else if (passes)
            add(s, doorway->neighbour);
    }
}

static void add_sphere(reach_search *s, vec3 center, float radius) {
    vec3 at = frame_out(position_frame(&s->object->position), v3_scale(center, growth(s)));
    assert(s->sphere_count < s->result->spheres.capacity);
    s->spheres[s->sphere_count++] = (sphere){at, radius * growth(s)};
}

static void choose_spheres(reach_search *s) {
    const model *m = s->object->model;
    if (s->object->by_mesh)
        return;
    s->failed = !ARRAY_RESERVE(s->result->spheres, (size_t)m->cylinder_count + m->sphere_count + 1);
    if (s->failed)
        return;
    s->spheres = s->result->spheres.items;
    uint32_t most = s->reach == REACH_ACE ? MOST_LISTING_CYLINDERS : UINT32_MAX;
    for (uint32_t i = 0; i < m->cylinder_count && i < most; i++)
        add_sphere(s, m->cylinders[i].base, m->cylinders[i].radius);
    // What is drawn, or sorted by, need not hold the spheres that collide.
    for (uint32_t i = 0; s->reach == REACH_FULL && !m->cylinder_count && i < m->sphere_count; i++)
        add_sphere(s, m->spheres[i].center, m->spheres[i].radius);
    if (s->sphere_count == 0 && !s->order)
        add_sphere(s, m->sorting_sphere.center, m->sorting_sphere.radius);
}

static void keep_only_visible(reach_search *s, const cell *home) {
    reached_cells *result = s->result;
    reached_cell *found = result->cells.items;
    size_t kept = s->first;
    for (size_t i = s->first; i < result->cells.count; i++)
        if (found[i].cell == home || room_sees(home, found[i].cell->id))
            found[kept++] = found[i];
    result->cells.count = kept;
}

static size_t overhangs_to_try(const reach_search *s) {
    bool is_neighbours = block_of(s->object->position.cell) != s->near->home->id;
    return s->order && is_neighbours ? s->order->overhanging.count : 0;
}

static void run_search(reach_search *s) {
    uint32_t id = s->object->position.cell;
    const cell *home = find_cell(s->near, id);
    choose_spheres(s);
    // Start from the object's own cell, or outdoors from all the land under it.
    if (id_is_room(id) || s->sphere_count == 0)
        add(s, home);
    if (!id_is_room(id))
        add_outdoors(s);
    for (size_t i = 0; s->reach == REACH_FULL && i < overhangs_to_try(s); i++)
        spread_into_building(s, s->order->overhanging.items[i]);
    // The list is its own queue: each cell adds those that the object reaches from it.
    for (size_t i = s->first; i < s->result->cells.count; i++) {
        const cell *next = s->result->cells.items[i].cell;
        if (id_is_room(next->id))
            spread_from_room(s, next);
        else
            spread_from_land(s, next);
    }
    // ACE drops the cells that the room of one of the world's objects does not see.
    if (s->order && s->reach == REACH_ACE && s->sphere_count > 0 && home && id_is_room(id))
        keep_only_visible(s, home);
}

// Folds the second search's cells into the first's.
static void merge(reached_cells *result, size_t second) {
    reached_cell *found = result->cells.items;
    size_t kept = second;
    for (size_t i = second; i < result->cells.count; i++) {
        size_t at = 0;
        while (at < second && found[at].cell != found[i].cell)
            at++;
        if (at < second)
            found[at].reach |= found[i].reach;
        else
            found[kept++] = found[i];
    }
    result->cells.count = kept;
}

static bool is_alike_under_both(const cell *found) {
    if (id_is_room(found->id)) {
        for (uint32_t i = 0; i < found->room.opening_count; i++)
            if (found->room.openings[i].unlisted)
                return false;
        return true;
    }
    for (uint32_t i = 0; i < found->land.building_count; i++)
        if (found->land.buildings[i].reach != REACH_BOTH)
            return false;
    return true;
}

// An unscaled object that ACE lists by spheres seldom needs a second search. The two part only at
// rooms: those of another landblock, those not loaded yet, those above a cylinder's base, and those
// that ACE cannot come to.
static bool reaches_agree(const reach_search *s) {
    for (uint32_t i = 0; i < s->sphere_count; i++)
        if (is_wider_than_a_cell(s->spheres[i]))
            return false;
    const model *m = s->object->model;
    if (m->cylinder_count > MOST_LISTING_CYLINDERS || overhangs_to_try(s) > 0)
        return false;
    for (size_t i = 0; i < s->result->cells.count; i++) {
        const cell *found = s->result->cells.items[i].cell;
        bool has_rooms = id_is_room(found->id) || found->land.building_count > 0;
        bool elsewhere = block_of(found->id) != block_of(s->object->position.cell);
        bool may_rise = m->cylinder_count > 0 && !id_is_room(s->object->position.cell);
        if (has_rooms && (s->order || elsewhere || may_rise || !is_alike_under_both(found)))
            return false;
    }
    return s->sphere_count > 0 && s->object->scale == 1;
}

bool reach_cells(const neighbourhood *near, const instance *object, const load_order *order,
                 uint32_t kinds, reached_cells *result) {
    result->cells.count = 0;
    reach_search ace = {near, object, order, REACH_ACE, result};
    if (kinds & REACH_ACE)
        run_search(&ace);
    if (ace.failed || !(kinds & REACH_FULL))
        return !ace.failed;
    if (reaches_agree(&ace)) {
        for (size_t i = 0; i < result->cells.count; i++)
            result->cells.items[i].reach |= REACH_FULL;
        return true;
    }
    reach_search full = {near, object, order, REACH_FULL, result, .first = result->cells.count};
    run_search(&full);
    merge(result, full.first);
    return !full.failed;
}

void reached_cells_free(reached_cells *reached) {
    free(reached->cells.items);
    free(reached->spheres.items);
}
