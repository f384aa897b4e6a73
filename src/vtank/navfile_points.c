// Between positions and the map points of .nav files, which name no cell.
#include "vtank/navfile_points.h"

#include "format/loc.h"
#include "world/locate.h"
#include "world/rooms.h"

enum {
    // Dungeons run south and east of their landblock, by up to about a kilometre.
    FARTHEST_DUNGEON = 6
};

// As VTank has them: 15 digits, which is a few picometres.
static double rounded(double units) {
    return round(units * 1e12) / 1e12;
}

acd_map_point acd_map_point_of(const acd_position *position) {
    double x = 192.0 * block_x(position->cell) + (double)position->origin.x,
           y = 192.0 * block_y(position->cell) + (double)position->origin.y;
    return (acd_map_point){rounded(x / MAP_UNIT - MAP_ORIGIN), rounded(y / MAP_UNIT - MAP_ORIGIN),
                           rounded((double)position->origin.z / MAP_UNIT)};
}

float nav_metres_to(acd_map_point from, const acd_position *to) {
    acd_map_point p = acd_map_point_of(to);
    double flat = hypot(p.east - from.east, p.north - from.north);
    return (float)(hypot(flat, p.height - from.height) * MAP_UNIT);
}

static acd_position in_frame_of(const acd_map_point *point, int x, int y) {
    return (acd_position){block_at(x, y) | 1,
                          {(float)((point->east + MAP_ORIGIN) * MAP_UNIT - 192.0 * x),
                           (float)((point->north + MAP_ORIGIN) * MAP_UNIT - 192.0 * y),
                           (float)(point->height * MAP_UNIT)},
                          QUAT_IDENTITY};
}

static acd_status find_room(acd_view *view, const acd_map_point *point, int x, int y,
                            acd_position *position) {
    if (!block_on_map(x, y))
        return ACD_ERROR_NOT_FOUND;
    const block *home = store_pin(&view->world->store, block_at(x, y));
    if (!home)
        return ACD_ERROR_MEMORY;
    acd_position at = in_frame_of(point, x, y);
    const cell *room = room_at_feet(home, at.origin);
    if (room)
        *position = (acd_position){room->id, at.origin, at.rotation};
    store_unpin(&view->world->store, home);
    return room ? ACD_OK : ACD_ERROR_NOT_FOUND;
}

static acd_status find_dungeon(acd_view *view, const acd_map_point *point, int x, int y,
                               acd_position *position) {
    acd_status status = ACD_ERROR_NOT_FOUND;
    for (int apart = 1; apart <= FARTHEST_DUNGEON; apart++)
        for (int dx = -apart; dx <= apart; dx++)
            for (int dy = -apart; dy <= apart && status == ACD_ERROR_NOT_FOUND; dy++)
                if ((dx * dx == apart * apart || dy * dy == apart * apart) &&
                    block_on_map(x + dx, y + dy) &&
                    block_has_rooms(view->world, block_at(x + dx, y + dy)))
                    status = find_room(view, point, x + dx, y + dy, position);
    return status;
}

acd_status acd_locate_map_point(acd_view *view, const acd_map_point *point, uint32_t walker_cell,
                                acd_position *position, acd_error *error) {
    if (!(fabs(point->east) < 200 && fabs(point->north) < 200 && fabs(point->height) < 200))
        return error_set(error, ACD_ERROR_NOT_FOUND, "that point is off the map");
    int x = (int)floor((point->east + MAP_ORIGIN) * MAP_UNIT / 192),
        y = (int)floor((point->north + MAP_ORIGIN) * MAP_UNIT / 192);
    acd_status status = ACD_ERROR_NOT_FOUND;
    // Dungeons overlap, so the walker's own comes first; then the point's landblock, and those
    // round it.
    if (walker_cell)
        status = find_room(view, point, block_x(walker_cell), block_y(walker_cell), position);
    if (status == ACD_ERROR_NOT_FOUND)
        status = find_room(view, point, x, y, position);
    acd_position outside = in_frame_of(point, x, y);
    float ground = 0;
    acd_status land = ACD_ERROR_NOT_FOUND;
    if (status == ACD_ERROR_NOT_FOUND && block_on_map(x, y) && position_rebase(&outside))
        land = acd_find_terrain(view, &outside, &ground, NULL, NULL);
    bool has_land = land == ACD_OK;
    // Most dungeons lie under the open sea, where nobody walks.
    bool on_land = has_land && fabsf(outside.origin.z - ground) < 2 &&
                   !find_cell(&view->near, outside.cell)->land.open_sea;
    if (status == ACD_ERROR_NOT_FOUND && !on_land)
        status = find_dungeon(view, point, x, y, position);
    if (status == ACD_ERROR_MEMORY || land == ACD_ERROR_MEMORY)
        return error_no_memory(error);
    if (status == ACD_OK)
        return ACD_OK;
    if (!has_land)
        return error_set(error, ACD_ERROR_NOT_FOUND,
                         "no room holds that point, and the data files have no land there");
    // A building of the next landblock may reach over the border.
    *position = outside;
    return locate_indoors(view->world, position) ? ACD_OK : error_no_memory(error);
}
