// A picture in memory, with shapes and text. x runs right and y down, in pixels.
#pragma once

#include <acdream/base.h>

typedef uint32_t color; // 0xRRGGBB.

typedef struct {
    float x, y;
} point;

typedef struct {
    int left, top, right, bottom; // The last two are outside it.
} rectangle;

typedef struct {
    int width, height;
    uint8_t *pixels;
    rectangle clip;
    struct font *font; // NULL where only the built-in face is at hand.
} canvas;

// White. Call canvas_free either way.
bool canvas_create(canvas *c, int width, int height);
void canvas_free(canvas *c);
acd_status canvas_save(const canvas *c, const char *path, acd_error *error);

color mix(color a, color b, float share_of_b);
void canvas_blend(canvas *c, int x, int y, color ink, float opacity);
void canvas_box(canvas *c, rectangle area, color ink, float opacity);
// With round ends, so that it also makes a disc.
void canvas_line(canvas *c, point from, point to, float width, color ink);

// `at` is the middle of the text's left end. Returns the width. A NULL `ink` only measures.
float canvas_text(canvas *c, point at, float size, const color *ink, const char *utf8);
