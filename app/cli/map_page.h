// The page that `map` writes: the library's floors, with titles, axes, labels and a legend.
#pragma once

#include "base/array.h"
#include "cli/cli.h"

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
} page_mark;

typedef struct {
    const char *file;
    acd_map_path *path;
    bool is_shown; // Set by drawing.
} page_path;

typedef struct {
    acd_map *map;
    size_t floor_count;
    ARRAY(page_mark) marks;
    page_path paths[MOST_OPTIONS];
    size_t path_count;
    bool audited;
} page_content;

// `size` is the longer side of the largest floor, in pixels. Free `picture->pixels` either way.
acd_status page_draw(page_content *content, uint32_t size, acd_picture *picture, acd_error *error);
