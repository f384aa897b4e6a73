#include "hud/overlay.h"

#include "base/words.h"

void overlay_begin(overlay *o, int width, int height) {
    float line = roundf(clamp_float((float)height / 36, 15, 48));
    o->width = width;
    o->height = height;
    o->paint.triangles.count = 0;
    if (line != o->line) {
        o->line = line;
        font_bake(o);
    }
}

void overlay_free(overlay *o) {
    free(o->paint.triangles.items);
    free(o->paint.atlas);
}

// `texels` is the part of the atlas that covers it.
static void add_square(overlay *o, float x, float y, float width, float height, window texels,
                       uint32_t color) {
    static const dat_uv corners[] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    for (int i = 0; i < 6; i++) {
        dat_uv at = corners[i];
        vec3 position = v3(2 * (x + at.u * width) / (float)o->width - 1,
                           1 - 2 * (y + at.v * height) / (float)o->height, 0);
        dat_uv uv = {mix(texels.left, texels.right, at.u) / FONT_SIDE,
                     mix(texels.top, texels.bottom, at.v) / FONT_SIDE};
        APPEND(o->paint.triangles, (paint_vertex){position, uv, pixel_of(color)});
    }
}

void overlay_box(overlay *o, float x, float y, float width, float height, uint32_t color) {
    add_square(o, x, y, width, height, (window){0.5f, 0.5f, 0.5f, 0.5f}, color);
}

// What the font lacks is a question mark.
static const glyph *next_glyph(const overlay *o, const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    size_t length = utf8_length(*text);
    int code = '?';
    if (length == 1)
        code = max_int(bytes[0], FIRST_GLYPH);
    else if (length == 2 && bytes[0] <= 0xC3) // The rest of Latin-1.
        code = (bytes[0] & 3) << 6 | (bytes[1] & 0x3F);
    *text += length ? length : 1;
    return &o->glyphs[code - FIRST_GLYPH];
}

static void add_letters(overlay *o, float x, float y, uint32_t color, const char *text,
                        const char *end) {
    while (text < end) {
        const glyph *g = next_glyph(o, &text);
        add_square(o, roundf(x + g->xoff), roundf(y + g->yoff), g->x1 - g->x0, g->y1 - g->y0,
                   (window){g->x0, g->y1, g->x1, g->y0}, color);
        x += g->xadvance;
    }
}

static void add_shadowed(overlay *o, float x, float y, uint32_t color, const char *text,
                         const char *end) {
    add_letters(o, x + 1, y + 1, color & 0xFF000000, text, end);
    add_letters(o, x, y, color, text, end);
}

void overlay_text(overlay *o, float x, float y, uint32_t color, const char *text) {
    add_shadowed(o, x, y, color, text, text + strlen(text));
}

float overlay_text_width(const overlay *o, const char *text) {
    float width = 0;
    while (*text)
        width += next_glyph(o, &text)->xadvance;
    return width;
}

void overlay_centered(overlay *o, float x, float y, uint32_t color, const char *text) {
    overlay_text(o, roundf(x - overlay_text_width(o, text) / 2), y, color, text);
}

// After as many words as fit across the screen, or letters if not one word does.
static const char *end_of_line(const overlay *o, const char *text) {
    float width = (float)o->width - 2 * o->line;
    const char *at = text, *word = NULL;
    while (*at) {
        const char *letter = at;
        width -= next_glyph(o, &at)->xadvance;
        if (width < 0 && letter > text)
            return word ? word : letter;
        if (*letter == ' ')
            word = at;
    }
    return at;
}

float overlay_wrapped(overlay *o, float bottom, uint32_t color, const char *text) {
    int lines = 0;
    for (const char *rest = text; *rest; rest = end_of_line(o, rest))
        lines++;
    for (int i = lines; i > 0; i--) {
        const char *end = end_of_line(o, text);
        add_shadowed(o, o->line / 2, bottom - (float)i * o->line, color, text, end);
        text = end;
    }
    return bottom - (float)lines * o->line;
}
