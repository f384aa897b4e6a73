#include "guide/pointing.h"

#define DEEPEST_FLOOR 30.0f
#define WALL_GAP 0.4f // With the camera's radius, room for a body to stand by a wall.

static bool floor_under(acd_view *view, acd_position center, acd_floor *found) {
    center.origin.z -= ACD_CAMERA_RADIUS;
    return acd_find_floor(view, &center, ACD_CAMERA_RADIUS, DEEPEST_FLOOR, found, NULL) == ACD_OK;
}

// The camera's sphere is sent along the ray, which finds the cell as well as the point.
bool pick_floor(acd_view *view, const acd_position *eye, vec3 ray, acd_position *spot) {
    acd_position hit = camera_swept(view, *eye, v3_scale(ray, FARTHEST_CLICK), 0);
    if (v3_length(position_offset(eye, &hit)) > FARTHEST_CLICK - 0.1f)
        return false;
    acd_floor found;
    bool has_floor = floor_under(view, hit, &found);
    if (has_floor && hit.origin.z - found.rest.origin.z < ACD_CAMERA_RADIUS + 0.2f &&
        v3_dot(ray, found.plane.normal) < -0.01f) {
        // The sphere meets a floor before the ray does, and rolls on to where that points.
        vec3 normal = found.plane.normal;
        vec3 rest_of_ray = v3_scale(ray, ACD_CAMERA_RADIUS / -v3_dot(ray, normal));
        hit = camera_swept(view, hit, v3_along(rest_of_ray, normal, ACD_CAMERA_RADIUS + 0.02f), 0);
    } else {
        // It met a wall, and backs off to where a body can stand.
        hit = camera_swept(view, hit, v3_scale(ray, -WALL_GAP), 0);
    }
    if (!floor_under(view, hit, &found))
        return false;
    *spot = found.rest;
    return true;
}
