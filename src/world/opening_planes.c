// Bounds that tell a step, at a glance, which openings and rooms it is nowhere near.
#include "world/block.h"

// Every point is behind it, so the opening is always looked at.
#define ALWAYS_NEAR ((plane){{0, 0, 0}, -INFINITY})

// Only then is rounding far below the margin that a step allows for it.
static bool is_ordinary(const cell *room) {
    frame at = room->room.walls.frame;
    return fabsf(quat_dot(at.rotation, at.rotation) - 1) < 1e-4f && v3_length(at.origin) < 5000;
}

static plane in_landblock(const cell *room, plane local, float sign) {
    frame at = room->room.walls.frame;
    vec3 normal = quat_unrotate(quat_conjugate(at.rotation), v3_scale(local.normal, sign));
    if (!is_ordinary(room) || !(fabsf(v3_length_sq(normal) - 1) < 1e-3f))
        return ALWAYS_NEAR;
    return (plane){normal, sign * local.d - v3_dot(normal, at.origin)};
}

// A plane such that a sphere wholly in front of it has no business with the opening. For a known
// neighbour that is the neighbour's own wall on this side.
static plane opening_plane_of(const cell *room, const opening *doorway) {
    if (doorway->unlisted) // The rules differ in what they look for there.
        return ALWAYS_NEAR;
    if (!doorway->has_plane)
        return doorway->neighbour ? ALWAYS_NEAR : NO_PLANE;
    plane own = in_landblock(room, doorway->plane, doorway->owner_in_front ? 1 : -1);
    if (!doorway->neighbour)
        return own;
    const room_cell *beyond = &doorway->neighbour->room;
    // Of the neighbour's walls, the one that faces most nearly the way out of this room.
    lanes outward = -lanes_of(own.normal);
    four_points a = beyond->walls.axes;
    vec3 inward = vec3_of(outward[0] * a.x + outward[1] * a.y + outward[2] * a.z);
    float most = 0;
    const plane *facing = NULL;
    for (uint32_t i = 0; i < beyond->shape->wall_count; i++) {
        float along = v3_dot(beyond->shape->walls[i].normal, inward);
        facing = along > most ? &beyond->shape->walls[i] : facing;
        most = max_float(most, along);
    }
    return facing ? in_landblock(doorway->neighbour, *facing, -1) : ALWAYS_NEAR;
}

bool room_build_opening_planes(cell *room, arena *memory) {
    uint32_t count = room->room.opening_count, slots = (count + 3) / 4 * 4;
    four_planes *planes = ARENA_NEW(memory, four_planes, slots / 4);
    for (uint32_t i = 0; planes && i < slots; i++)
        four_planes_set(planes, i,
                        i < count ? opening_plane_of(room, &room->room.openings[i]) : NO_PLANE);
    room->room.opening_planes = planes;
    return planes != NULL;
}

static void limit_by_wall(float along, float d, float *low, float *high) {
    if (along > 0.9999f)
        *low = max_float(*low, -d);
    else if (along < -0.9999f)
        *high = min_float(*high, d);
}

// From the walls that are square to the room's own axes; a side that has none is open.
box room_outer_bounds(const cell *room) {
    const float open = 10000;
    box local = box_around(v3(0, 0, 0), open), bounds = box_empty();
    const room_shape *shape = room->room.shape;
    for (uint32_t i = 0; i < shape->wall_count; i++) {
        vec3 n = shape->walls[i].normal;
        if (!(fabsf(fabsf(n.x) + fabsf(n.y) + fabsf(n.z) - 1) < 1e-6f))
            continue;
        limit_by_wall(n.x, shape->walls[i].d, &local.min.x, &local.max.x);
        limit_by_wall(n.y, shape->walls[i].d, &local.min.y, &local.max.y);
        limit_by_wall(n.z, shape->walls[i].d, &local.min.z, &local.max.z);
    }
    for (int corner = 0; corner < 8; corner++) {
        vec3 own = box_corner(&local, corner), point = frame_out(room->room.walls.frame, own);
        bounds = box_union(bounds, box_around(point, 0.02f + 5e-4f * v3_length(own)));
    }
    return is_ordinary(room) ? bounds : box_around(v3(0, 0, 0), INFINITY);
}
