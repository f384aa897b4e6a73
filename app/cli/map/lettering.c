#include "cli/map/lettering.h"

#include "base/words.h"
#include "math/vec.h"
#include "shared/system.h"

#include <stdlib.h>

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_easy_font.h>
#include <stb_truetype.h>

enum {
    LARGEST_FONT = 4 << 20,
    LARGEST_GLYPH = 64,
};

struct typeface {
    stbtt_fontinfo face;
    uint8_t bytes[LARGEST_FONT];
};

typeface *typeface_load(void) {
    char path[PATH_SIZE];
    FILE *file = path_of_font(path) ? file_open(path, "rb") : NULL;
    if (!file)
        return NULL;
    typeface *font = calloc(1, sizeof *font);
    size_t size = font ? fread(font->bytes, 1, LARGEST_FONT, file) : 0;
    fclose(file);
    if (size > 0 && size < LARGEST_FONT && stbtt_InitFont(&font->face, font->bytes, 0))
        return font;
    free(font);
    return NULL;
}

// A byte that is not UTF-8 stands for itself.
static int next_letter(const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    size_t length = utf8_length(*text);
    *text += length ? length : 1;
    if (length <= 1)
        return max_int(bytes[0], ' ');
    int letter = bytes[0] & 0x7F >> length;
    for (size_t i = 1; i < length; i++)
        letter = letter << 6 | (bytes[i] & 0x3F);
    return letter;
}

static float true_type_letter(const stbtt_fontinfo *face, const acd_picture *picture, acd_pixel at,
                              float size, uint32_t color, int letter) {
    float scale = stbtt_ScaleForMappingEmToPixels(face, size), shift = at.x - floorf(at.x);
    int advance, left, top, right, bottom;
    stbtt_GetCodepointHMetrics(face, letter, &advance, NULL);
    if (!picture)
        return (float)advance * scale;
    stbtt_GetCodepointBitmapBoxSubpixel(face, letter, scale, scale, shift, 0, &left, &top, &right,
                                        &bottom);
    uint8_t cover[LARGEST_GLYPH][LARGEST_GLYPH] = {0};
    int width = min_int(right - left, LARGEST_GLYPH), height = min_int(bottom - top, LARGEST_GLYPH);
    stbtt_MakeCodepointBitmapSubpixel(face, cover[0], width, height, LARGEST_GLYPH, scale, scale,
                                      shift, 0, letter);
    left += (int)floorf(at.x);
    top += (int)(at.y + size * 0.4f);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            acd_pixel_box pixel = {left + x, top + y, left + x + 1, top + y + 1};
            acd_draw_box(picture, pixel, color, (float)cover[y][x] / 255);
        }
    return (float)advance * scale;
}

static float built_in_letter(const acd_picture *picture, acd_pixel at, float size, uint32_t color,
                             int letter) {
    char text[2] = {(char)(letter < 127 ? letter : '?')};
    float bars[64][4][4]; // Four corners of x, y, z and a colour.
    int zoom = size >= 17 ? 2 : 1, x = (int)at.x, y = (int)at.y - 4 * zoom;
    int count = picture ? stb_easy_font_print(0, 0, text, NULL, bars, sizeof bars) : 0;
    for (int i = 0; i < count; i++) {
        acd_pixel_box bar = {x + (int)bars[i][0][0] * zoom, y + (int)bars[i][0][1] * zoom,
                             x + (int)bars[i][2][0] * zoom, y + (int)bars[i][2][1] * zoom};
        acd_draw_box(picture, bar, color, 1);
    }
    return (float)(stb_easy_font_width(text) * zoom);
}

float draw_text(const typeface *font, const acd_picture *picture, acd_pixel at, float size,
                uint32_t color, const char *utf8) {
    float start = at.x;
    while (*utf8) {
        int letter = next_letter(&utf8);
        if (font)
            at.x += true_type_letter(&font->face, picture, at, size, color, letter);
        else
            at.x += built_in_letter(picture, at, size, color, letter);
    }
    return at.x - start;
}
