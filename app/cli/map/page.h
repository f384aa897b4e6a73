// The page that `map` writes: the library's floors, with titles, axes, labels and a legend.
#pragma once

#include "base/array.h"
#include "cli/cli.h"
#include "cli/map/lettering.h"

typedef struct {
    acd_map_mark mark;
    int32_t floor; // Or -1.
    uint32_t link; // From 1, for the two ends of a link between floors; else 0.
} page_mark;

// Indices of marks. The one works the other.
typedef struct {
    size_t from, to;
} page_link;

typedef struct {
    const char *name;
    acd_map_path *path;
    bool is_shown; // Set by drawing.
} page_path;

typedef struct {
    acd_map *map;
    const acd_scene *scene;
    size_t floor_count;
    ARRAY(page_mark) marks;
    ARRAY(page_link) links; // Within a floor.
    page_path paths[MOST_OPTIONS];
    size_t path_count;
    bool audited, is_world;
} page_content;

// `size` is the longer side of the largest floor, in pixels. Free `picture->pixels` either way.
acd_status page_draw(page_content *content, uint32_t size, acd_picture *picture, acd_error *error);

// ---- What the parts of the page share

enum {
    LEFT_MARGIN = 52,
    PATH_COLOR_COUNT = 4,
    BLACK = ACD_COLOR_INK,
    GREY = 0x666A72,
    WHITE = 0xFFFFFF,
};

#define SMALL_TEXT 11.0f
#define TEXT 13.0f

typedef struct {
    page_content *content;
    typeface *font;
    acd_picture *whole;
} map_page;

static inline uint32_t path_color(size_t index) {
    static const uint32_t COLORS[PATH_COLOR_COUNT] = {ACD_COLOR_PATH, 0xE06A00, 0x008A74, 0xC2258C};
    return COLORS[index % PATH_COLOR_COUNT];
}

static inline acd_pen link_pen(void) {
    return (acd_pen){acd_mark_get_look(ACD_MARK_LEVER)->color, .width = 1.5f, .dash = 6};
}

// Its symbol holds its number, and its text is listed under the legend.
static inline bool is_listed(const acd_map_mark *mark) {
    return mark->kind >= ACD_MARK_STEP;
}

// ---- labels.c

acd_pixel_box pixels_around(acd_pixel middle, float width, float height);
float text_width(const map_page *p, float size, const char *text);
void draw_centered(const map_page *p, const acd_picture *on, acd_pixel at, uint32_t color,
                   const char *text);
void draw_numbered(const map_page *p, const acd_picture *on, acd_pixel at,
                   const acd_map_mark *mark);
// The symbols and labels of one panel, over its paths. False when memory runs out.
bool draw_marks(const map_page *p, const acd_map_viewport *view);

// ---- legend.c

// Returns where the page ends. On a page without height it draws nothing, and so measures itself.
int draw_legend(const map_page *p, int top);
