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
    FONT_SIDE = 1024,
    FIRST_GLYPH = 32,
    GLYPH_COUNT = 224, // Latin-1.
};

typedef struct {
    float x, y, width, height; // In the atlas.
    float left, top, advance;  // From the pen, which is at the top of the line.
} glyph;

// What is drawn over the world. Places are in pixels from the top left.
typedef struct {
    int width, height;
    float line; // The height of a line of text.
    paint_list triangles;
    glyph glyphs[GLYPH_COUNT];
    uint8_t *atlas; // FONT_SIDE squared, set when it has yet to be uploaded.
} overlay;

// Empties the overlay, and makes a font to suit a screen of this size.
void overlay_begin(overlay *o, int width, int height);
void overlay_free(overlay *o);
void overlay_box(overlay *o, float x, float y, float width, float height, uint32_t color);
// One line of UTF-8, with a shadow.
void overlay_text(overlay *o, float x, float y, uint32_t color, const char *text);
float overlay_text_width(const overlay *o, const char *text);
// The length in bytes of as many words as fit in `width`, or letters if not one word does.
size_t overlay_fit(const overlay *o, const char *text, float width);

// Fills in the glyphs and the atlas for lines of this height.
void font_bake(overlay *o);
