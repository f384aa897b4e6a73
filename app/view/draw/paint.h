// Coloured triangles: marks in the world, and text and panels on the screen.
#pragma once

#include "draw/camera.h"

typedef struct {
    vec3 position;
    dat_uv uv;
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

enum {
    FONT_SIDE = 1024
};

// What is drawn over the world: triangles on the screen, textured from a font.
typedef struct {
    paint_list triangles;
    uint8_t *atlas; // FONT_SIDE squared, set when it has yet to be uploaded.
} screen_paint;
