// How each kind of mark looks. Kinds that share a colour differ in shape.
#include "map/picture.h"

#include "base/error.h"
#include "base/words.h"
#include "math/vec.h"

#include <assert.h>

#define RIM 1.3f
#define HOLLOW_LINE 2.0f

typedef enum {
    SYMBOL_DISC,
    SYMBOL_SQUARE,
    SYMBOL_DIAMOND,
    SYMBOL_TRIANGLE,
    SYMBOL_CROSS,
} symbol_shape;

enum {
    GREY = 0x666A72,
    BROWN = 0x8A4B12,
    PURPLE = 0x8A2BE2,
    MAGENTA = 0xC2258C, // Both ends of a link.
    RED = 0xD21F1F,
};

static const struct {
    acd_mark_look look;
    symbol_shape shape;
} SYMBOLS[] = {
    [ACD_MARK_THING] = {{"thing", GREY, 6}, SYMBOL_SQUARE},
    [ACD_MARK_PLACE] = {{"named place", 0x555A64, 5}, SYMBOL_DISC},
    [ACD_MARK_CREATURE] = {{"creature", 0x96700A, 8}, SYMBOL_DISC},
    [ACD_MARK_HARMLESS_HOTSPOT] = {{"harmless hotspot", 0x4F7F96, 10}, SYMBOL_TRIANGLE},
    [ACD_MARK_ARRIVAL] = {{"arrival", 0x0A8F3C, 9}, SYMBOL_DISC},
    [ACD_MARK_DOOR] = {{"door", BROWN, 9}, SYMBOL_SQUARE},
    [ACD_MARK_DEAD_PORTAL] = {{"portal that does not work", PURPLE, 12}, SYMBOL_CROSS},
    [ACD_MARK_PRIVATE_PORTAL] = {{"house portal", PURPLE, 8}, SYMBOL_SQUARE},
    [ACD_MARK_PERSON] = {{"person", 0x00767F, 10}, SYMBOL_DISC},
    [ACD_MARK_HOTSPOT] = {{"harmful hotspot", 0xD9480F, 12}, SYMBOL_TRIANGLE},
    [ACD_MARK_SEALED_DOOR] = {{"sealed door", ACD_COLOR_INK, 12}, SYMBOL_CROSS},
    [ACD_MARK_LOCKED_DOOR] = {{"locked door", ACD_COLOR_INK, 12}, SYMBOL_SQUARE},
    [ACD_MARK_REMOTE_DOOR] = {{"remote door", MAGENTA, 12}, SYMBOL_SQUARE},
    [ACD_MARK_PLATE] = {{"plate", MAGENTA, 9}, SYMBOL_DISC},
    [ACD_MARK_LEVER] = {{"lever", MAGENTA, 13}, SYMBOL_DIAMOND},
    [ACD_MARK_LIFESTONE] = {{"lifestone", 0x0878B8, 14}, SYMBOL_DIAMOND},
    [ACD_MARK_PORTAL] = {{"portal", PURPLE, 12}, SYMBOL_DISC},
    [ACD_MARK_USED_PORTAL] = {{"portal to use", PURPLE, 14}, SYMBOL_DIAMOND},
    [ACD_MARK_LIMITED_PORTAL] = {{"portal for a level or a quest", PURPLE, 14}, SYMBOL_TRIANGLE},
    [ACD_MARK_TOWN] = {{"town", ACD_COLOR_INK, 7}, SYMBOL_DISC},
    [ACD_MARK_DUNGEON] = {{"dungeon on the way", ACD_COLOR_HOP, 13}, SYMBOL_SQUARE},
    [ACD_MARK_NODE] = {{"node or line", 0x0B3A8F, 6}, SYMBOL_DISC},
    [ACD_MARK_STEP] = {{"step", ACD_COLOR_PATH, 19}, SYMBOL_DISC},
    [ACD_MARK_UNCHECKED_LEG] = {{"unchecked leg", GREY, 19}, SYMBOL_DISC},
    [ACD_MARK_MENDED_LEG] = {{"leg that can be mended", 0xD97400, 19}, SYMBOL_DISC},
    [ACD_MARK_FAILED_LEG] = {{"failed leg", RED, 17}, SYMBOL_SQUARE},
    [ACD_MARK_FAULT] = {{"fault", RED, 19}, SYMBOL_DISC},
};
static_assert(COUNT_OF(SYMBOLS) == ACD_MARK_FAULT + 1, "a look for each kind of mark");

const acd_mark_look *acd_mark_get_look(acd_mark_kind kind) {
    return (size_t)kind < COUNT_OF(SYMBOLS) ? &SYMBOLS[kind].look : NULL;
}

// How far a point is inside a shape about the origin; negative outside.
static float depth_in(symbol_shape shape, float radius, float x, float y) {
    const float diagonal = 0.7071f;
    float in_square = radius - fmaxf(fabsf(x), fabsf(y));
    switch (shape) {
    case SYMBOL_SQUARE:
        return in_square;
    case SYMBOL_DIAMOND:
        return (radius - fabsf(x) - fabsf(y)) * diagonal;
    case SYMBOL_TRIANGLE:
        return 0.6f * radius - fmaxf(y, 0.866f * fabsf(x) - 0.5f * y);
    case SYMBOL_CROSS:
        return fminf(in_square, radius / 4 - fabsf(fabsf(x) - fabsf(y)) * diagonal);
    case SYMBOL_DISC:
        break;
    }
    return radius - hypotf(x, y);
}

void acd_draw_symbol(const acd_picture *picture, acd_pixel at, const acd_map_mark *mark,
                     float zoom) {
    const acd_mark_look *look = acd_mark_get_look(mark->kind);
    if (!look)
        return;
    float radius = look->width * zoom / 2, rim = zoom < 1 ? 0 : RIM;
    acd_pixel_box area = picture_part(picture, at, at, radius * 1.3f + 3);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            float depth = depth_in(SYMBOLS[mark->kind].shape, radius, (float)x + 0.5f - at.x,
                                   (float)y + 0.5f - at.y);
            picture_blend(picture, x, y, COLOR_WHITE, depth + rim + 0.5f);
            picture_blend(picture, x, y, look->color, depth + 0.5f);
            if (mark->hidden)
                picture_blend(picture, x, y, COLOR_WHITE,
                              depth + 0.5f - fminf(HOLLOW_LINE, radius / 3));
        }
}

void acd_map_draw_cover(const acd_map_viewport *viewport, const acd_map_mark *mark) {
    const acd_mark_look *look = acd_mark_get_look(mark->kind);
    float scale = viewport->scale;
    acd_pixel half = {(mark->max.x - mark->min.x) / 2 * scale,
                      (mark->max.y - mark->min.y) / 2 * scale};
    if (!look || !(half.x > 0))
        return;
    acd_pixel middle = acd_map_pixel(viewport, &mark->position);
    middle.x += (mark->min.x + mark->max.x) / 2 * scale;
    middle.y -= (mark->min.y + mark->max.y) / 2 * scale;
    acd_pixel_box area =
        picture_part(&viewport->picture, middle, middle, fmaxf(half.x, half.y) + 1);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            float dx = fabsf((float)x + 0.5f - middle.x), dy = fabsf((float)y + 0.5f - middle.y);
            float depth = mark->round ? half.x - hypotf(dx, dy) : fminf(half.x - dx, half.y - dy);
            float opacity = depth < 1.5f ? 0.7f : 0.25f; // The edge shows where several overlap.
            picture_blend(&viewport->picture, x, y, look->color, opacity * fminf(depth + 0.5f, 1));
        }
}
