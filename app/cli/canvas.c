#include "cli/canvas.h"

#include "shared/arguments.h"
#include "shared/system.h"

#include <acdream/text.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include "shared/picture_file.h"

#include <stb_easy_font.h>
#include <stb_truetype.h>

enum {
    LARGEST_FONT = 4 << 20,
    LARGEST_GLYPH = 64,
};

struct font {
    stbtt_fontinfo face;
    uint8_t bytes[LARGEST_FONT];
};

static struct font *load_font(void) {
    char path[PATH_SIZE];
    FILE *file = path_of_font(path) ? open_to_read(path) : NULL;
    struct font *font = file ? calloc(1, sizeof *font) : NULL;
    bool usable = font && fread(font->bytes, 1, LARGEST_FONT, file) > 0 && feof(file) &&
                  stbtt_InitFont(&font->face, font->bytes, 0);
    if (file)
        fclose(file);
    if (!usable)
        free(font);
    return usable ? font : NULL;
}

bool canvas_create(canvas *c, int width, int height) {
    size_t size = (size_t)width * (size_t)height * 3;
    *c = (canvas){width, height, malloc(size), {0, 0, width, height}, load_font()};
    return c->pixels && memset(c->pixels, 0xFF, size);
}

void canvas_free(canvas *c) {
    free(c->pixels);
    free(c->font);
}

acd_status canvas_save(const canvas *c, const char *path, acd_error *error) {
    return picture_write(path, c->pixels, c->width, c->height, error);
}

color mix(color a, color b, float share_of_b) {
    color mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float from = (float)(a >> shift & 0xFF), to = (float)(b >> shift & 0xFF);
        mixed |= (color)lroundf(from + (to - from) * share_of_b) << shift;
    }
    return mixed;
}

void canvas_blend(canvas *c, int x, int y, color ink, float opacity) {
    if (x < c->clip.left || y < c->clip.top || x >= c->clip.right || y >= c->clip.bottom ||
        !(opacity > 0))
        return;
    uint8_t *pixel = c->pixels + ((size_t)y * (size_t)c->width + (size_t)x) * 3;
    if (opacity < 1)
        ink = mix((color)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]), ink, opacity);
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)(ink >> (16 - 8 * i));
}

void canvas_box(canvas *c, rectangle area, color ink, float opacity) {
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++)
            canvas_blend(c, x, y, ink, opacity);
}

static int within(float value, int low, int high) {
    return (int)fminf(fmaxf(value, (float)low), (float)high);
}

void canvas_line(canvas *c, point from, point to, float width, color ink) {
    float reach = width / 2 + 1, dx = to.x - from.x, dy = to.y - from.y;
    float length_sq = fmaxf(dx * dx + dy * dy, 1e-6f);
    const rectangle *clip = &c->clip;
    int left = within(fminf(from.x, to.x) - reach, clip->left, clip->right),
        right = within(fmaxf(from.x, to.x) + reach + 1, clip->left, clip->right),
        bottom = within(fmaxf(from.y, to.y) + reach + 1, clip->top, clip->bottom);
    for (int y = within(fminf(from.y, to.y) - reach, clip->top, clip->bottom); y < bottom; y++)
        for (int x = left; x < right; x++) {
            float px = (float)x + 0.5f - from.x, py = (float)y + 0.5f - from.y;
            float along = fminf(fmaxf((px * dx + py * dy) / length_sq, 0), 1);
            px -= along * dx;
            py -= along * dy;
            canvas_blend(c, x, y, ink, width / 2 + 0.5f - sqrtf(px * px + py * py));
        }
}

// A byte that is not UTF-8 stands for itself.
static int next_letter(const char **text) {
    const uint8_t *at = (const uint8_t *)(*text)++;
    int trailing = (*at >= 0xC0) + (*at >= 0xE0) + (*at >= 0xF0), code = *at & 0x3F >> trailing;
    for (int i = 1; i <= trailing; i++) {
        if (at[i] >> 6 != 2)
            return *at;
        code = code << 6 | (at[i] & 0x3F);
    }
    *text += trailing;
    return trailing ? code : *at < ' ' ? ' ' : *at;
}

static float true_type_letter(canvas *c, point at, float size, const color *ink, int letter) {
    const stbtt_fontinfo *face = &c->font->face;
    float scale = stbtt_ScaleForMappingEmToPixels(face, size), shift = at.x - floorf(at.x);
    int advance, left, top, right, bottom;
    stbtt_GetCodepointHMetrics(face, letter, &advance, NULL);
    stbtt_GetCodepointBitmapBoxSubpixel(face, letter, scale, scale, shift, 0, &left, &top, &right,
                                        &bottom);
    if (ink) {
        uint8_t cover[LARGEST_GLYPH][LARGEST_GLYPH] = {0};
        int width = within((float)(right - left), 0, LARGEST_GLYPH),
            height = within((float)(bottom - top), 0, LARGEST_GLYPH);
        stbtt_MakeCodepointBitmapSubpixel(face, cover[0], width, height, LARGEST_GLYPH, scale,
                                          scale, shift, 0, letter);
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                canvas_blend(c, (int)floorf(at.x) + left + x, (int)(at.y + size * 0.4f) + top + y,
                             *ink, (float)cover[y][x] / 255);
    }
    return (float)advance * scale;
}

static float built_in_letter(canvas *c, point at, float size, const color *ink, int letter) {
    char text[2] = {(char)(letter < 127 ? letter : '?')};
    float bars[64][4][4]; // Four corners of x, y, z and a colour.
    int zoom = size >= 17 ? 2 : 1, x = (int)at.x, y = (int)at.y - 4 * zoom;
    for (int i = ink ? stb_easy_font_print(0, 0, text, NULL, bars, sizeof bars) : 0; i-- > 0;)
        canvas_box(c,
                   (rectangle){x + (int)bars[i][0][0] * zoom, y + (int)bars[i][0][1] * zoom,
                               x + (int)bars[i][2][0] * zoom, y + (int)bars[i][2][1] * zoom},
                   *ink, 1);
    return (float)(stb_easy_font_width(text) * zoom);
}

float canvas_text(canvas *c, point at, float size, const color *ink, const char *utf8) {
    float start = at.x;
    while (*utf8)
        at.x +=
            (c->font ? true_type_letter : built_in_letter)(c, at, size, ink, next_letter(&utf8));
    return at.x - start;
}
