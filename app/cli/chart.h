// What a map shows, gathered from the world and sorted into floors; and drawing it.
//
// Points are measured from the landblock that their sheet begins with.
#pragma once

#include "cli/canvas.h"
#include "cli/cli.h"

#include <stdlib.h>

// {0} is empty, and APPEND adds to one.
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be bracketed */          \
        size_t count, capacity;                                                                    \
    }

typedef struct {
    acd_vec3 min, max;
} extent;

typedef struct {
    acd_face face; // Without its corners.
    size_t first_corner;
    size_t room; // Index, or SIZE_MAX outdoors.
    int sheet;
} chart_face;

typedef struct {
    uint32_t id;
    extent bounds;
    float level; // Of its floor: above the terrain in a building, else as it is.
    int sheet, panel;
    bool unreachable;
} chart_room;

// Landblocks of open country that lie together, or one dungeon.
typedef struct {
    uint32_t base;
    bool outdoors;
    int landblocks;
} chart_sheet;

typedef struct {
    int sheet;
    bool has_ground;
    float lowest, highest; // Levels of its rooms.
    extent bounds;
    size_t rooms;
} chart_panel;

typedef enum {
    MARK_PLACE,
    MARK_DOOR,
    MARK_PORTAL,
    MARK_ARRIVAL,
    MARK_CREATURE,
    MARK_FAULT,
} mark_kind;

typedef struct {
    mark_kind kind;
    acd_position position;
    const char *text;
} chart_mark;

typedef struct {
    acd_position position;
    int path;
    bool airborne;
    bool joined; // To the step before.
} chart_step;

typedef struct {
    LIST(chart_face) faces;
    LIST(acd_vec3) corners;
    LIST(chart_room) rooms; // By rising id.
    LIST(chart_sheet) sheets;
    LIST(chart_panel) panels;
    LIST(chart_mark) marks;
    LIST(chart_step) steps;
    LIST(const char *) path_names;
    acd_view *view;
    bool audited, out_of_memory;
} chart;

// Makes room for one more item, or sets `out_of_memory`. `items` is the address of the pointer.
bool chart_grow(chart *c, void *items, size_t count, size_t *capacity, size_t item_size);

#define APPEND(c, list, ...)                                                                       \
    (void)(chart_grow((c), &(c)->list.items, (c)->list.count, &(c)->list.capacity,                 \
                      sizeof *(c)->list.items) &&                                                  \
           ((c)->list.items[(c)->list.count++] = (__VA_ARGS__), true))

// ---- chart.c

// Landblocks come by rising id.
acd_status chart_add_landblock(chart *c, acd_world *world, uint32_t landblock, acd_error *error);
void chart_make_panels(chart *c);
// Keeps what lies within `radius` of a place. False if that is on no panel.
bool chart_zoom(chart *c, const acd_position *middle, float radius);
void chart_free(chart *c);

chart_room *chart_find_room(const chart *c, uint32_t id);
acd_vec3 chart_point(const chart *c, int sheet, const acd_position *position);
// The panel that shows a position, or -1.
int chart_panel_of(const chart *c, const acd_position *position);

// ---- chart_draw.c

// `size` is the longer side of the largest panel, in pixels. Call canvas_free either way.
bool chart_draw(const chart *c, int size, canvas *picture);

// ---- chart_floor.c

enum {
    INK = 0x20242C,
    PAPER = 0xF4F2EC,
    COLOR_GRASS = 0xBCD9A0,
    COLOR_WATER = 0x9CC7E8,
    COLOR_FLOOR = 0xF2E2B6,
    COLOR_TOP = 0xC4C0B8, // Of an object.
    COLOR_STEEP = 0x7A6656,
    COLOR_UNREACHABLE = 0xEE8C84,
};

// Where a panel is in the picture.
typedef struct {
    int index;
    const chart_panel *panel;
    rectangle area;
    float scale; // Pixels to a metre.
} viewport;

static inline point to_pixel(const viewport *v, acd_vec3 p) {
    return (point){(float)v->area.left + (p.x - v->panel->bounds.min.x) * v->scale,
                   (float)v->area.top + (v->panel->bounds.max.y - p.y) * v->scale};
}

// The surfaces and walls. False when memory runs out.
bool draw_floor(const chart *c, const viewport *v, canvas *picture);
