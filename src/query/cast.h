// A ray or a ball sent along a straight line. Unlike the sweep of a body it is continuous: the
// first touch is solved for, so nothing is too thin to stop it.
#pragma once

#include "world/world.h"

#include <acdream/query.h>

// With the widest ball, this stays inside the landblocks that a view holds.
#define LONGEST_CAST 150.0f
#define WIDEST_CAST 10.0f
// So near a surface counts as touching it from the front, and so little deeper as no deeper.
#define CAST_SKIN 0.001f

// The line, and the first thing on it so far. Places on the line are shares of `way`.
typedef struct cast cast;

// Whether a touch at this point of a surface with this normal is to be passed over.
typedef bool touch_filter(const cast *line, vec3 point, vec3 normal);

struct cast {
    uint32_t block; // Whose coordinates it is in.
    lanes from, way;
    float radius;
    float share; // Nothing beyond this matters any more. It starts at 1.
    bool has_hit;
    vec3 normal;
    int32_t polygon;
    bool fronts_only, wades;
    touch_filter *passes; // NULL if every touch counts.
};

// ---- cast_shapes.c. Each shortens the line to its touch, if that is the first, and says so.

bool cast_mesh(cast *line, const placed_mesh *placed);
// The same without any shortcut, for the tests that hold the two equal.
bool cast_mesh_plainly(cast *line, const placed_mesh *placed);
bool cast_terrain(cast *line, const cell *land);
bool cast_obstacle(cast *line, const obstacle *object);
// False only if it cannot touch anything in a box in the coordinates of `id`'s landblock.
bool cast_may_meet(const cast *line, uint32_t id, const box *bounds);

static inline lanes cast_start_in(const cast *line, uint32_t id) {
    return line->from + lanes_of(block_offset(id, line->block));
}

// ---- cast_cells.c

// `view` must cover `from`, and `way` be at most LONGEST_CAST. Returns the share of `way` after
// which the line has left every cell, or 1 if it is stopped before that or never does.
float cast_through_cells(const acd_view *view, const acd_position *from, vec3 way,
                         const acd_cast_options *options, acd_hit *hit);

// ---- holder.c

// The cell that holds a point, whose own id need only be a hint. NULL outside every room of a
// dungeon, and where the data has no land.
const cell *cell_holding(const neighbourhood *near, const acd_position *point);
// The same point, in the coordinates of that cell and with its id.
acd_position position_in(const cell *holder, acd_position point);
// Checks a position from outside, and has the view cover it.
acd_status cover_position(acd_view *view, const acd_position *given, acd_position *checked,
                          acd_error *error);
