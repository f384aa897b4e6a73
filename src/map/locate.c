// From a pixel of a map to the place that it shows.
#include "map/floors.h"

#define HEAD_ROOM 2.4f // Of a room's objects, what is higher than this is a beam or a lamp.
#define CLEARANCE 0.005f

// Seen from above. A walkable face's corners run anticlockwise, but either way will do.
static bool covers(const vec3 *corners, uint32_t count, vec3 point) {
    bool has_left = false, has_right = false;
    for (uint32_t i = 0; i < count; i++) {
        vec3 edge = v3_sub(corners[(i + 1) % count], corners[i]), way = v3_sub(point, corners[i]);
        float side = edge.x * way.y - edge.y * way.x;
        has_left |= side > 0;
        has_right |= side < 0;
    }
    return has_left != has_right;
}

// As it is drawn: a room shows through what is outdoors, and otherwise the highest.
static const map_face *find_face(const acd_map *map, int floor, vec3 *point) {
    const map_face *best = NULL;
    for (size_t i = 0; i < map->faces.count; i++) {
        const map_face *f = &map->faces.items[i];
        const vec3 *corners = &map->corners.items[f->first_corner], n = f->face.normal;
        if (!f->face.walkable || f->face.surface == ACD_SURFACE_BUILDING ||
            !map_shows_face(map, floor, f) || !covers(corners, f->face.corner_count, *point))
            continue;
        vec3 way = v3_sub(*point, corners[0]);
        float height = corners[0].z - (n.x * way.x + n.y * way.y) / n.z;
        bool is_indoors = f->room >= 0;
        if (is_indoors && f->face.surface != ACD_SURFACE_ROOM &&
            height > map->rooms.items[f->room].shown.min.z + HEAD_ROOM)
            continue;
        bool is_level_with_best = best && is_indoors == (best->room >= 0);
        if (!best || (is_level_with_best ? height > point->z : is_indoors)) {
            best = f;
            point->z = height;
        }
    }
    return best;
}

bool acd_map_locate(const acd_map *map, const acd_map_viewport *viewport, acd_pixel pixel,
                    acd_position *position) {
    const acd_map_floor *floor = acd_map_get_floor(map, (size_t)viewport->floor);
    if (!floor || !(viewport->scale > 0))
        return false;
    vec3 corner = point_from(floor->landblock, &viewport->corner);
    vec3 point = v3(corner.x + pixel.x / viewport->scale, corner.y - pixel.y / viewport->scale, 0);
    const map_face *face = map->world ? NULL : find_face(map, viewport->floor, &point);
    if ((!map->world && !face) || !v3_is_finite(point))
        return false;
    if (face)
        point.z += CLEARANCE;
    acd_position found = {floor->landblock | 1, point, QUAT_IDENTITY};
    if (face && face->room >= 0) {
        found.cell = face->face.cell;
        found.origin = v3_add(point, block_offset(found.cell, floor->landblock));
    } else if (!position_rebase(&found)) {
        return false;
    }
    if (map->world && !map->world->blocks[block_x(found.cell)][block_y(found.cell)].has_land)
        return false;
    *position = found;
    return true;
}
