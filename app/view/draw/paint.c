#include "draw/paint.h"

void paint_polygon(paint_list *list, const vec3 *corners, uint32_t count, vec3 offset,
                   uint32_t color) {
    for (uint32_t i = 2; i < count; i++) {
        const vec3 triangle[] = {corners[0], corners[i - 1], corners[i]};
        for (int j = 0; j < 3; j++)
            APPEND(*list, (paint_vertex){v3_add(triangle[j], offset), {0, 0}, pixel_of(color)});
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

void overlay_begin(overlay *o, int width, int height) {
    float line = roundf(clamp_float((float)height / 36, 15, 48));
    o->width = width;
    o->height = height;
    o->triangles.count = 0;
    if (line != o->line) {
        o->line = line;
        font_bake(o);
    }
}

void overlay_free(overlay *o) {
    free(o->triangles.items);
    free(o->atlas);
}

static void add_square(overlay *o, float x, float y, float width, float height, const glyph *shape,
                       uint32_t color) {
    static const dat_uv corners[] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    for (int i = 0; i < 6; i++) {
        dat_uv at = corners[i];
        vec3 position = v3(2 * (x + at.u * width) / (float)o->width - 1,
                           1 - 2 * (y + at.v * height) / (float)o->height, 0);
        dat_uv uv = {(shape->x + at.u * shape->width) / FONT_SIDE,
                     (shape->y + at.v * shape->height) / FONT_SIDE};
        APPEND(o->triangles, (paint_vertex){position, uv, pixel_of(color)});
    }
}

void overlay_box(overlay *o, float x, float y, float width, float height, uint32_t color) {
    const glyph solid = {.x = 0.5f, .y = 0.5f};
    add_square(o, x, y, width, height, &solid, color);
}

// What the font lacks is a question mark.
static const glyph *next_glyph(const overlay *o, const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    uint32_t code = bytes[0], length = 1;
    while (code >= 0x80 && (bytes[length] & 0xC0) == 0x80)
        length++;
    if (code >= 0x80)
        code = length == 2 && code >> 1 == 0x61 ? (code & 3) << 6 | (bytes[1] & 0x3F) : '?';
    *text += length;
    return &o->glyphs[code < FIRST_GLYPH ? 0 : code - FIRST_GLYPH];
}

static void add_letters(overlay *o, float x, float y, uint32_t color, const char *text) {
    while (*text) {
        const glyph *g = next_glyph(o, &text);
        add_square(o, roundf(x + g->left), roundf(y + g->top), g->width, g->height, g, color);
        x += g->advance;
    }
}

void overlay_text(overlay *o, float x, float y, uint32_t color, const char *text) {
    add_letters(o, x + 1, y + 1, color & 0xFF000000, text);
    add_letters(o, x, y, color, text);
}

float overlay_text_width(const overlay *o, const char *text) {
    float width = 0;
    while (*text)
        width += next_glyph(o, &text)->advance;
    return width;
}

size_t overlay_fit(const overlay *o, const char *text, float width) {
    const char *at = text, *word = NULL;
    while (*at) {
        const char *letter = at;
        width -= next_glyph(o, &at)->advance;
        if (width < 0 && letter > text)
            return (size_t)((word ? word : letter) - text);
        if (*letter == ' ')
            word = at;
    }
    return (size_t)(at - text);
}
