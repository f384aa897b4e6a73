#include "draw/camera.h"

#define FIELD_OF_VIEW 60.0f // Degrees from bottom to top.

enum {
    MOST_CORNERS = 2 * UINT8_MAX
};

vec3 direction_of(float heading, float pitch) {
    float h = heading * RADIANS_PER_DEGREE, p = pitch * RADIANS_PER_DEGREE;
    return v3(sinf(h) * cosf(p), cosf(h) * cosf(p), sinf(p));
}

camera camera_at(uint32_t cell, vec3 eye, float heading, float pitch, int width, int height) {
    float zoom = 1 / tanf(FIELD_OF_VIEW / 2 * RADIANS_PER_DEGREE);
    return (camera){.cell = cell,
                    .eye = eye,
                    .right = direction_of(heading + 90, 0),
                    .up = direction_of(heading, pitch + 90),
                    .forward = direction_of(heading, pitch),
                    .zoom_x = zoom * (float)height / (float)width,
                    .zoom_y = zoom,
                    .width = width,
                    .height = height};
}

void camera_matrix(const camera *c, float matrix[16]) {
    float depth = (FAR_DISTANCE + NEAR_DISTANCE) / (FAR_DISTANCE - NEAR_DISTANCE);
    vec3 rows[] = {v3_scale(c->right, c->zoom_x), v3_scale(c->up, c->zoom_y),
                   v3_scale(c->forward, depth), c->forward};
    for (int i = 0; i < 4; i++) {
        matrix[i] = rows[i].x;
        matrix[4 + i] = rows[i].y;
        matrix[8 + i] = rows[i].z;
        matrix[12 + i] = -v3_dot(rows[i], c->eye);
    }
    matrix[14] -= NEAR_DISTANCE * (1 + depth);
}

vec3 camera_ray(const camera *c, float x, float y) {
    vec3 ray = v3_along(c->forward, c->right, (2 * x / (float)c->width - 1) / c->zoom_x);
    ray = v3_along(ray, c->up, (1 - 2 * y / (float)c->height) / c->zoom_y);
    v3_normalize(&ray);
    return ray;
}

frustum camera_frustum(const camera *c, window part) {
    vec3 x = v3_scale(c->right, c->zoom_x), y = v3_scale(c->up, c->zoom_y);
    vec3 normals[] = {
        v3_along(x, c->forward, -part.left), v3_along(v3_neg(x), c->forward, part.right),
        v3_along(y, c->forward, -part.bottom), v3_along(v3_neg(y), c->forward, part.top)};
    frustum f;
    for (int i = 0; i < 4; i++) {
        v3_normalize(&normals[i]);
        f.sides[i] = plane_through(normals[i], c->eye);
    }
    return f;
}

// Keeps the part of a polygon of projected points whose dot product with `inward` is positive.
static uint32_t clip(const vec3 *in, uint32_t count, vec3 inward, vec3 *out) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count && kept + 2 <= MOST_CORNERS; i++) {
        vec3 a = in[i], b = in[i + 1 < count ? i + 1 : 0];
        float from = v3_dot(a, inward), to = v3_dot(b, inward);
        if (from >= 0)
            out[kept++] = a;
        if ((from >= 0) != (to >= 0))
            out[kept++] = v3_mix(a, b, from / (from - to));
    }
    return kept;
}

window camera_look_through(const camera *c, window part, const room_opening *opening, vec3 offset) {
    // Edge on, a doorway that the camera is passing would shut the next room out.
    vec3 eye = v3_sub(c->eye, offset);
    if (fabsf(plane_distance(opening->plane, eye)) < NEAR_DISTANCE &&
        box_distance(&opening->bounds, eye) < NEAR_DISTANCE)
        return part;

    // Cut the opening to the four sides of the window, and take the bounds of what is left.
    assert(opening->corner_count <= MOST_CORNERS);
    vec3 points[MOST_CORNERS], spare[MOST_CORNERS];
    uint32_t count = opening->corner_count;
    for (uint32_t i = 0; i < count; i++)
        points[i] = camera_project(c, v3_add(opening->corners[i], offset));
    count = clip(points, count, v3(1, 0, -part.left), spare);
    count = clip(spare, count, v3(-1, 0, part.right), points);
    count = clip(points, count, v3(0, 1, -part.bottom), spare);
    count = clip(spare, count, v3(0, -1, part.top), points);
    window covered = NO_WINDOW;
    for (uint32_t i = 0; i < count; i++) {
        float ahead = max_float(points[i].z, 1e-6f);
        float x = points[i].x / ahead, y = points[i].y / ahead;
        covered = window_union(covered, (window){x, y, x, y});
    }
    return window_overlap(covered, part);
}
