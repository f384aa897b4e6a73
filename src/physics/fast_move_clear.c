// The proof that a fast move touches nothing, in any cell that the sweep could list.
#include "physics/fast_move.h"
#include "physics/nearby.h"
#include "world/layer.h"

// ---- Meshes and objects

static ALWAYS_INLINE bool is_buried(const mesh *shape, lanes center, float radius) {
    return bsp_may_bury(shape, center) &&
           bsp_buries(shape->root, &(sphere){vec3_of(center), radius});
}

static NEVER_INLINE bool is_clear_of_mesh(const fast_move *s, const placed_mesh *placed,
                                          bool touch_known) {
    const sphere *spheres = s->mover->shape.spheres;
    wide centers[2];
    placed_in_column(placed, s->origin, s->arms, centers);
    const float radii[2] = {spheres[FOOT].radius * placed->inverse_scale,
                            spheres[HEAD].radius * placed->inverse_scale};
    face_set touched[2];
    bool touches = touch_known ? false : faces_touched(placed->mesh, centers, radii, touched);
    if (touches)
        return false;
    return !s->fitting || !(is_buried(placed->mesh, centers[FOOT].all, radii[FOOT]) ||
                            is_buried(placed->mesh, centers[HEAD].all, radii[HEAD]));
}

static ALWAYS_INLINE bool is_clear_of_part(fast_move *s, const placed_mesh *placed) {
    if (placed->block != block_of(s->cell->id))
        return false;
    bool apart = is_apart(fast_move_reach(s), &placed->extent);
    s->beside_mesh |= !apart;
    return (apart && !s->fitting) || is_clear_of_mesh(s, placed, apart || s->touch_known);
}

bool fast_move_passes_beside(const fast_move *s, const obstacle *object) {
    bool is_beside =
        object->shape != SHAPE_MESHES && !block_of(object->position.cell ^ s->cell->id);
    for (uint32_t i = 0; is_beside && i < object->shape_count; i++)
        is_beside = passes_beside(&object->rounds[i], s->origin, s->mover->shape.girth);
    return is_beside;
}

static NEVER_INLINE bool is_clear_of(fast_move *s, const obstacle *object) {
    if (is_own_object(s->mover, object) || fast_move_passes_beside(s, object))
        return true;
    s->near_object = true;
    bool clear =
        object->shape == SHAPE_MESHES && !((object->state | s->mover->state) & ACD_STATE_ETHEREAL);
    for (uint32_t i = 0; clear && i < object->shape_count; i++)
        clear = is_clear_of_part(s, &object->meshes[i]);
    return clear;
}

static ALWAYS_INLINE bool is_clear_of_list(fast_move *s, const listing *list, size_t count,
                                           box_query reach) {
    for (; count > 0; count--, list++)
        if (RARELY(!is_apart(reach, &list->bounds)) && !is_clear_of(s, list->obstacle))
            return false;
    return true;
}

bool fast_move_is_clear_of_layer(fast_move *s, const cell *in, box_query reach) {
    const layer_cell *added = layer_cell_of(s->view->layer, in->id);
    return !added || is_clear_of_list(s, added->listings.items, added->listings.count, reach);
}

static ALWAYS_INLINE bool is_clear_of_objects(fast_move *s, const cell *in, box_query reach) {
    return is_clear_of_list(s, in->objects, in->object_count, reach) &&
           fast_move_is_clear_of_layer(s, in, reach);
}

// ---- Outdoors

static bool is_clear_of_building(fast_move *s, const building *house) {
    if (!house || block_of(house->home ^ s->cell->id)) // Another landblock's.
        return false;
    lanes middle = fast_move_middle(s);
    lanes extent = fast_move_extent(s) + s->mover->shape.girth * ENTRANCE_SLACK;
    return !entrance_may_be_near(house, box_query_of(middle - extent, middle + extent)) &&
           (is_apart(fast_move_reach(s), &house->bounds) || is_clear_of_part(s, &house->shell));
}

static NEVER_INLINE bool is_clear_of_buildings(fast_move *s, const land_cell *land) {
    for (uint32_t i = 0; i < land->building_count; i++)
        if (land->buildings[i].reach & reach_wanted(&s->mover->rules) &&
            !is_clear_of_building(s, land->buildings[i].building))
            return false;
    return true;
}

static ALWAYS_INLINE bool is_clear_in_land(fast_move *s, const cell *land, box_query reach) {
    return is_clear_of_objects(s, land, reach) &&
           (land->land.building_count == 0 || is_clear_of_buildings(s, &land->land));
}

// The other land cells have no say about the ground, but may hold objects.
static NEVER_INLINE bool is_clear_across_border(fast_move *s) {
    uint32_t own = s->cell->id;
    lanes middle = fast_move_middle(s), extent = fast_move_extent(s);
    grid_cell low = grid_under(own, vec3_of(middle - extent)),
              high = grid_under(own, vec3_of(middle + extent));
    if (s->several || !grid_on_map(low) || !grid_on_map(high))
        return false;
    for (int x = low.x; x <= high.x; x++)
        for (int y = low.y; y <= high.y; y++) {
            const cell *land = find_cell(&s->view->near, grid_id((grid_cell){x, y}));
            if (!land || land->house)
                return false;
            lanes there = middle + lanes_of(block_offset(land->id, own));
            if (!is_clear_in_land(s, land, box_query_of(there - extent, there + extent)))
                return false;
        }
    return true;
}

bool fast_move_is_clear_outdoors(fast_move *s) {
    const float half = CELL_SIZE / 2;
    const terrain_cell *ground = &s->cell->land.ground;
    lanes off_center = lanes_abs(s->origin - (lanes){ground->west, ground->south, 0, 0} - half);
    if (USUALLY((lane_bits(off_center + s->mover->shape.girth < half) & 3) == 3))
        return is_clear_in_land(s, s->cell, fast_move_reach(s));
    return (lane_bits(off_center < half - 0.01f) & 3) == 3 && is_clear_across_border(s);
}

// ---- Indoors

// The sweep's own centres round differently, by far less than this.
#define CENTER_SLACK 0.002f

static bool may_meet_room(const fast_move *s, const cell *room) {
    for (int i = FOOT; i <= HEAD; i++)
        if (room_meets_sphere(room, vec3_of(fast_move_center(s, i)),
                              s->mover->shape.spheres[i].radius + CENTER_SLACK))
            return true;
    return false;
}

static bool may_be_at_plane(const fast_move *s, const cell *room, const opening *doorway) {
    for (int i = FOOT; i <= HEAD; i++)
        if (!(fabsf(opening_depth(doorway, room_in(room, vec3_of(fast_move_center(s, i))))) >
              s->mover->shape.spheres[i].radius + CENTER_SLACK))
            return true;
    return false;
}

static bool list_room_beyond(fast_move *s, const cell *room, const opening *doorway) {
    const cell *beyond = doorway->neighbour;
    if (!beyond)
        return !doorway->outdoors ||
               (room->room.walls.is_regular && !may_be_at_plane(s, room, doorway));
    for (uint32_t i = 0; i < s->room_count; i++)
        if (s->rooms[i] == beyond)
            return true;
    if (beyond->room.walls.is_regular && !may_meet_room(s, beyond))
        return true;
    if (s->room_count == MOST_FAST_MOVE_ROOMS || beyond->house)
        return false;
    s->rooms[s->room_count++] = beyond;
    return true;
}

static ALWAYS_INLINE bool list_rooms(fast_move *s) {
    const mover_shape *shape = &s->mover->shape;
    capsule body = {four_of(fast_move_middle(s)), each(shape->half_height), each(shape->girth)};
    for (uint32_t k = 0; k < s->room_count; k++) {
        const room_cell *room = &s->rooms[k]->room;
        for (uint32_t first = 0; first < room->opening_count; first += 4)
            for (unsigned met = openings_reached(&room->opening_planes[first / 4], &body); met;
                 met &= met - 1) {
                uint32_t i = first + first_bit(met);
                if (i < room->opening_count &&
                    !list_room_beyond(s, s->rooms[k], &room->openings[i]))
                    return false;
            }
    }
    return true;
}

NEVER_INLINE INLINE_CALLS bool fast_move_is_clear_indoors(fast_move *s) {
    lanes foot = {s->origin[0], s->origin[1], s->origin[3], 0};
    if (!room_contains_lanes(s->cell, foot) || (!s->touch_known && !list_rooms(s)))
        return false;
    box_query reach = fast_move_reach(s);
    bool objects_known = s->touch_known && !s->near_object;
    for (uint32_t i = 0; i < s->room_count; i++)
        if ((!objects_known && !is_clear_of_objects(s, s->rooms[i], reach)) ||
            !is_clear_of_mesh(s, &s->rooms[i]->room.walls, s->touch_known))
            return false;
    return true;
}
