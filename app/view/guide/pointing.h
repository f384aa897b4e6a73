// From the mouse to a spot on the ground.
#pragma once

#include "common/common.h"

#include <acdream/camera.h>

#define FARTHEST_CLICK 149.0f

// As acd_sweep_camera, but a sweep that fails stays at `from`.
static inline acd_position camera_swept(acd_view *view, acd_position from, vec3 offset,
                                        uint32_t flags) {
    acd_sweep_camera(view, &from, offset, flags, &from, NULL);
    return from;
}

// Where a body can stand at what `ray` points to from `eye`. False if no ground is near enough.
bool pick_floor(acd_view *view, const acd_position *eye, vec3 ray, acd_position *spot);
