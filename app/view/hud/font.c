// The letters of the overlay: DejaVu Sans, or a plain built-in face where that is not installed.
#include "hud/overlay.h"

#include "os/file.h"
#include "shared/system.h"

#include <stb_easy_font.h>

static bool bake_true_type(overlay *o, const char *path) {
    mapped_file file;
    if (file_map(path, &file, NULL) != ACD_OK)
        return false;

    bool fits = file.size > 0 &&
                stbtt_BakeFontBitmap(file.bytes, 0, o->line * 0.9f, o->paint.atlas, FONT_SIDE,
                                     FONT_SIDE, FIRST_GLYPH, GLYPH_COUNT, o->glyphs) > 0;
    // stb measures from the baseline.
    for (int i = 0; i < GLYPH_COUNT; i++)
        o->glyphs[i].yoff += roundf(o->line * 0.76f);
    file_unmap(&file);
    return fits;
}

static void bake_built_in(overlay *o) {
    enum {
        CELL = 14,
        COLUMNS = 16
    };
    int scale = (int)(o->line / 12);
    for (int i = 0; i < GLYPH_COUNT; i++) {
        char letter[2] = {(char)(FIRST_GLYPH + i < 127 ? FIRST_GLYPH + i : '?')};
        int left = (1 + i % COLUMNS * CELL) * scale, top = (1 + i / COLUMNS * CELL) * scale;
        float bars[64][4][4]; // Four corners of x, y, z and a colour.
        int count = stb_easy_font_print(0, 0, letter, NULL, bars, sizeof bars);
        for (int bar = 0; bar < count; bar++)
            for (int y = (int)bars[bar][0][1] * scale; y < (int)bars[bar][2][1] * scale; y++)
                for (int x = (int)bars[bar][0][0] * scale; x < (int)bars[bar][2][0] * scale; x++)
                    o->paint.atlas[(top + y) * FONT_SIDE + left + x] = 255;
        int side = CELL * scale, advance = stb_easy_font_width(letter) * scale;
        o->glyphs[i] = (glyph){left, top, left + side, top + side, 0, 3, advance};
    }
    (void)stb_easy_font_spacing; // The header defines these two whether wanted or not.
    (void)stb_easy_font_height;
}

void font_bake(overlay *o) {
    free(o->paint.atlas);
    o->paint.atlas = NEW(uint8_t, FONT_SIDE * FONT_SIDE);
    char path[PATH_SIZE];
    if (!path_of_font(path) || !bake_true_type(o, path))
        bake_built_in(o);
    o->paint.atlas[0] = 255; // Boxes are drawn from this corner, which no glyph uses.
}
