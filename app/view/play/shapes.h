// The dev tools' view of what bodies collide with.
#pragma once

#include "draw/renderer.h"
#include "load/record_cache.h"

#include <acdream/body.h>

typedef struct {
    record_cache records;
    const renderer *renderer;
    const camera *camera;
    paint_list *marks;
} shape_painter;

// Terrain, rooms, openings and static objects near a position.
void paint_world_shapes(shape_painter *p, const acd_position *around);
void paint_object_shapes(shape_painter *p, uint32_t model_id, const acd_position *at, float scale);
// Its spheres and its contact plane.
void paint_body_shapes(shape_painter *p, uint32_t setup, float scale, const acd_position *at,
                       const acd_body_state *state);
