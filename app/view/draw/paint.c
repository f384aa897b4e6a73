#include "draw/paint.h"

void paint_polygon(paint_list *list, const vec3 *corners, uint32_t count, vec3 offset,
                   uint32_t color) {
    for (uint32_t i = 2; i < count; i++) {
        const vec3 triangle[] = {corners[0], corners[i - 1], corners[i]};
        for (int j = 0; j < 3; j++)
            APPEND(*list, (paint_vertex){v3_add(triangle[j], offset), pixel_of(color)});
    }
}

void paint_line(paint_list *list, const camera *c, vec3 from, vec3 to, float pixels,
                uint32_t color) {
    vec3 along = v3_sub(to, from), sight = v3_sub(from, c->eye);
    vec3 across = v3_cross(along, sight);
    if (!v3_normalize(&across))
        return;
    across = v3_scale(across, pixels / (c->zoom_y * (float)c->height));
    float near = camera_project(c, from).z, far = camera_project(c, to).z;
    vec3 corners[] = {v3_along(from, across, near), v3_along(from, across, -near),
                      v3_along(to, across, -far), v3_along(to, across, far)};
    paint_polygon(list, corners, 4, v3(0, 0, 0), color);
}

void paint_ring(paint_list *list, const camera *c, vec3 center, vec3 normal, float radius,
                uint32_t color) {
    enum {
        STEP = 15
    };
    vec3 a = v3_cross(normal, fabsf(normal.z) < 0.9f ? v3(0, 0, 1) : v3(1, 0, 0));
    v3_normalize(&a);
    vec3 b = v3_cross(normal, a), last = v3_along(center, b, radius);
    for (int degrees = STEP; degrees <= 360; degrees += STEP) {
        vec3 turn = v3_scale(direction_of((float)degrees, 0), radius);
        vec3 next = v3_along(v3_along(center, a, turn.x), b, turn.y);
        paint_line(list, c, last, next, 2, color);
        last = next;
    }
}
