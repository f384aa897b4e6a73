// A camera that stays out of walls and knows its cell, from which drawing must start.
#ifndef ACDREAM_CAMERA_H
#define ACDREAM_CAMERA_H

#include <acdream/world.h>

#define ACD_CAMERA_RADIUS 0.3f

enum {
    // A free camera: nothing stops it. Outside every room of a dungeon it keeps its last one. With
    // background loading it never waits, and enters no room until the landblock has come.
    ACD_CAMERA_THROUGH_WALLS = 1,
};

// Moves a sphere of ACD_CAMERA_RADIUS from `from` by `offset`, of at most 150 m, and stops it short
// of the first wall, object, ground or water. It passes creatures and players. `eye` gets its
// centre, and may be `from`. For a chase camera, `from` is the player's position raised to the
// head.
ACD_API acd_status acd_sweep_camera(acd_view *view, const acd_position *from, acd_vec3 offset,
                                    uint32_t flags, acd_position *eye, acd_error *error);

#endif
