// Coloured triangles: marks in the world.
#pragma once

#include "draw/camera.h"

typedef struct {
    vec3 position;
    pixel color;
} paint_vertex;

typedef ARRAY(paint_vertex) paint_list;

// Colours are 0xAARRGGBB. `offset` is added to the corners.
void paint_polygon(paint_list *list, const vec3 *corners, uint32_t count, vec3 offset,
                   uint32_t color);
// About `pixels` wide at any distance.
void paint_line(paint_list *list, const camera *c, vec3 from, vec3 to, float pixels,
                uint32_t color);
void paint_ring(paint_list *list, const camera *c, vec3 center, vec3 normal, float radius,
                uint32_t color);
