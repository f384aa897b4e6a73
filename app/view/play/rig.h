// Where the camera is: behind the player, in its head, or flying free.
#pragma once

#include "draw/camera.h"

#include <acdream/player.h>

typedef struct {
    acd_position eye;
    float heading, pitch;
    float orbit;    // How far the view is turned from the way the player faces.
    float zoom;     // The distance that is wanted; 0 is first person.
    float distance; // The distance that walls allow.
    float head_z;   // Follows the player's head a little late, to smooth stairs.
    bool is_flying;
    bool has_aim;
    float aim;         // The heading that the mouse last asked of the player,
    uint64_t aim_tick; // and when.
} camera_rig;

#define HEAD_SHARE 0.815f // Of a body's height: the camera still fits under any ceiling it does.
#define USUAL_ZOOM 4.5f
#define USUAL_PITCH (-12.0f)
#define FARTHEST_ZOOM 30.0f

// Follows the player, and swings round behind it.
void rig_chase(camera_rig *rig, acd_view *view, const acd_player_state *state, float dt);
// Turns the player by the orbit, so that it faces the way the camera does.
void rig_steer(camera_rig *rig, acd_player *player, const acd_player_state *state);
// `wish` is in metres to the right, forward and up.
void rig_fly(camera_rig *rig, acd_view *view, vec3 wish);
void rig_tilt(camera_rig *rig, float degrees);
// `notches` of the wheel, positive inwards.
void rig_zoom(camera_rig *rig, float notches);
// Where a player that is dropped at the camera has its feet.
acd_position rig_drop_point(const camera_rig *rig, acd_view *view, float body_height);
