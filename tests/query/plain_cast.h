// Seeded lines, and the plain test of every polygon that a cast must agree with.
#pragma once

#include "query/cast.h"
#include "route/pairs.h"

typedef struct {
    acd_position from, to;
} test_line;

enum {
    LINE_ENDS = 400
};

// Standing places of a landblock, to draw lines between.
typedef struct {
    acd_position places[LINE_ENDS];
    uint64_t random;
} line_source;

void line_source_fill(line_source *source, acd_view *view, uint32_t landblock);
// From over one place to over another, which for every other line is the nearest of several.
test_line line_source_draw(line_source *source);

// How far it gets, by a test of every polygon and object of the landblock in which it starts.
float cast_plainly(acd_view *view, const test_line *line, float radius);
