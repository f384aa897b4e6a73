// Text and boxes over the world. Colours are 0xAARRGGBB.
#pragma once

#include "draw/paint.h"

#include <stb_truetype.h>

#define WHITE 0xFFFFFFFFu
#define GOLD 0xFFFFD980u
#define SHADE 0xB8101018u

enum {

    FIRST_GLYPH = 32,
    GLYPH_COUNT = 224, // Latin-1.
};

// Its box in the atlas, and its offset from the pen, which is at the top of the line.
typedef stbtt_bakedchar glyph;

// Places are in pixels from the top left.
typedef struct {
    int width, height;
    float line; // The height of a line of text.
    screen_paint paint;
    glyph glyphs[GLYPH_COUNT];
} overlay;

// Empties the overlay, and makes a font to suit a screen of this size.
void overlay_begin(overlay *o, int width, int height);
void overlay_free(overlay *o);
void overlay_box(overlay *o, float x, float y, float width, float height, uint32_t color);
// One line of UTF-8, with a shadow.
void overlay_text(overlay *o, float x, float y, uint32_t color, const char *text);
float overlay_text_width(const overlay *o, const char *text);
// The same, with its middle at `x`.
void overlay_centered(overlay *o, float x, float y, uint32_t color, const char *text);
// As many lines as it takes, at the left and upwards from `bottom`. Returns the top.
float overlay_wrapped(overlay *o, float bottom, uint32_t color, const char *text);

// Fills in the glyphs and the atlas for lines of this height.
void font_bake(overlay *o);
