// Which cell holds a point that no body has walked to.
#include "query/cast.h"

#define ON_THE_WALL 0.02f // A point on a floor may be a little behind its plane.

static bool room_holds(const cell *room, const acd_position *point) {
    vec3 there = v3_add(point->origin, block_offset(room->id, point->cell));
    return room_can_hold(room, REACH_FULL) && room_meets_sphere(room, there, ON_THE_WALL);
}

static const cell *room_among(const block *b, const acd_position *point) {
    for (uint32_t i = 0; i < b->room_slots; i++)
        if (b->rooms[i] && room_holds(b->rooms[i], point))
            return b->rooms[i];
    return NULL;
}

static bool is_under_terrain(const cell *land, vec3 point) {
    const plane *triangle = terrain_triangle(&land->land.ground, point.x, point.y);
    return triangle && plane_distance(*triangle, point) < -ON_THE_WALL;
}

static bool is_within_a_shell(const neighbourhood *near, const cell *land, vec3 point) {
    for (uint32_t i = 0; i < land->land.building_count; i++) {
        const building *house = listed_building(near, &land->land.buildings[i], REACH_FULL);
        if (!house)
            continue;
        box spot = box_around(v3_add(point, block_offset(house->home, land->id)), 0);
        if (!boxes_apart(&spot, &house->shell.extent))
            return true;
    }
    return false;
}

static const cell *holder_on_land(const neighbourhood *near, const acd_position *point) {
    acd_position outdoors = *point;
    const cell *land = position_rebase(&outdoors) ? find_cell(near, outdoors.cell) : NULL;
    if (!land)
        return NULL;
    if (!is_under_terrain(land, outdoors.origin) && !is_within_a_shell(near, land, outdoors.origin))
        return land;
    // Buildings and caves reach over the borders of their landblocks.
    for (int i = 0; i < 9; i++) {
        const block *b = near->around[i / 3][i % 3];
        const cell *room = b && !b->sealed ? room_among(b, point) : NULL;
        if (room)
            return room;
    }
    return land;
}

const cell *cell_holding(const neighbourhood *near, const acd_position *point) {
    if (!id_is_room(point->cell))
        return holder_on_land(near, point);
    const cell *named = find_cell(near, point->cell);
    if (!named || room_holds(named, point))
        return named;
    // Rooms that overlap are told apart by which are seen from the one that was named.
    const cell *room = room_or_visible_at(near, named, point->origin, REACH_FULL);
    if (!room)
        room = room_among(near->home, point);
    return room || near->home->sealed ? room : holder_on_land(near, point);
}

acd_position position_in(const cell *holder, acd_position point) {
    point.origin = v3_add(point.origin, block_offset(holder->id, point.cell));
    point.cell = holder->id;
    return point;
}

acd_status cover_position(acd_view *view, const acd_position *given, acd_position *checked,
                          acd_error *error) {
    acd_status status = position_checked(given, checked, error);
    if (status != ACD_OK)
        return status;
    if (!id_is_cell(checked->cell))
        return error_set(error, ACD_ERROR_NOT_FOUND, "0x%08X is not a cell", checked->cell);
    // A land id whose point lies in another landblock belongs there, however far that is.
    if (!id_is_room(checked->cell))
        position_rebase(checked);
    if (!view_cover(view, checked))
        return error_no_memory(error);
    if (find_cell(&view->near, checked->cell))
        return ACD_OK;
    return error_set(error, ACD_ERROR_NOT_FOUND, "the data files have no cell 0x%08X",
                     checked->cell);
}
