// The eye, and what it can see. Points are in the coordinates of the camera's landblock.
#pragma once

#include "load/tile.h"

#define NEAR_DISTANCE 0.15f
#define FAR_DISTANCE 4000.0f
#define WHOLE_SCREEN ((window){-1, -1, 1, 1})
#define NO_WINDOW ((window){1, 1, -1, -1})

typedef struct {
    uint32_t cell;
    vec3 eye;
    vec3 right, up, forward;
    float zoom_x, zoom_y; // One over the tangent of half the field of view.
    int width, height;    // In pixels.
} camera;

// `pitch` is in degrees above the horizon.
vec3 direction_of(float heading, float pitch);
camera camera_at(uint32_t cell, vec3 eye, float heading, float pitch, int width, int height);
// By columns, as OpenGL takes it.
void camera_matrix(const camera *c, float matrix[16]);

// x and y are on the screen once divided by z, the distance ahead.
static inline vec3 camera_project(const camera *c, vec3 point) {
    vec3 d = v3_sub(point, c->eye);
    return v3(v3_dot(d, c->right) * c->zoom_x, v3_dot(d, c->up) * c->zoom_y, v3_dot(d, c->forward));
}

static inline vec3 camera_point(const camera *c, const acd_position *position) {
    return v3_add(position->origin, block_offset(c->cell, position->cell));
}

// The unit direction through a pixel, counted from the top left.
vec3 camera_ray(const camera *c, float x, float y);

// The four planes through the eye and a window's edges, facing inwards.
typedef struct {
    plane sides[4];
} frustum;

frustum camera_frustum(const camera *c, window part);

static inline bool frustum_holds(const frustum *f, vec3 center, float radius) {
    for (int i = 0; i < 4; i++)
        if (!(plane_distance(f->sides[i], center) >= -radius))
            return false;
    return true;
}

// What is left of a window after looking through an opening, whose landblock is at `offset`.
window camera_look_through(const camera *c, window part, const room_opening *opening, vec3 offset);

static inline bool window_is_empty(window w) {
    return !(w.left < w.right && w.bottom < w.top);
}

static inline window window_union(window a, window b) {
    return (window){min_float(a.left, b.left), min_float(a.bottom, b.bottom),
                    max_float(a.right, b.right), max_float(a.top, b.top)};
}

static inline window window_overlap(window a, window b) {
    return (window){max_float(a.left, b.left), max_float(a.bottom, b.bottom),
                    min_float(a.right, b.right), min_float(a.top, b.top)};
}

static inline bool window_holds(window outer, window inner) {
    return inner.left >= outer.left && inner.bottom >= outer.bottom && inner.right <= outer.right &&
           inner.top <= outer.top;
}
