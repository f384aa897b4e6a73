#include "play/rig.h"

#include "guide/pointing.h"

#define MOST_HEAD_LAG 0.3f
#define NEAREST_ZOOM 1.4f
#define STEEPEST_PITCH 89.0f

// The share of the way to a goal that is covered in `dt`, at this rate a second.
static float eased(float rate, float dt) {
    return 1 - expf(-rate * dt);
}

void rig_chase(camera_rig *rig, acd_view *view, const acd_player_state *state, float dt) {
    const acd_body_state *body = &state->body;
    const acd_position *pose = &state->pose;
    // The drawn body lags behind the mouse, and would pull the view back.
    bool aiming = rig->has_aim && state->ticks <= rig->aim_tick + 2;
    float facing = aiming ? rig->aim : acd_heading_of_rotation(pose->rotation);
    rig->heading += remainderf(facing + rig->orbit - rig->heading, 360) * eased(12, dt);
    float raise = HEAD_SHARE * body->height, head_z = pose->origin.z + raise;
    rig->head_z = clamp_float(mix(rig->head_z, head_z, eased(14, dt)), head_z - MOST_HEAD_LAG,
                              head_z + MOST_HEAD_LAG);

    // Only the body's own position is sure to be in its cell, so the way starts there.
    acd_position head = body->position;
    head.origin.z += raise;
    acd_position drawn = *pose;
    drawn.origin.z = rig->head_z;
    head = camera_swept(view, head, position_offset(&head, &drawn), 0);

    // A wall pushes it in at once, but it drifts back out.
    vec3 back = v3_neg(direction_of(rig->heading, rig->pitch));
    float zoom = rig->is_flying ? 0 : rig->zoom; // Flying from the start begins in the head.
    float wanted = mix(rig->distance, zoom, eased(zoom < rig->distance ? 12 : 4, dt));
    rig->eye = camera_swept(view, head, v3_scale(back, wanted), 0);
    rig->distance = v3_length(position_offset(&head, &rig->eye));
}

void rig_steer(camera_rig *rig, acd_player *player, const acd_player_state *state) {
    // The body turns only at a tick, so moves of the mouse within one add up.
    if (!rig->has_aim || rig->aim_tick != state->ticks)
        rig->aim = acd_heading_of_rotation(state->body.position.rotation);
    rig->aim = fmodf(fmodf(rig->aim + rig->orbit, 360) + 360, 360);
    rig->aim_tick = state->ticks;
    rig->has_aim = true;
    rig->orbit = 0;
    acd_player_face(player, rig->aim);
}

void rig_fly(camera_rig *rig, acd_view *view, vec3 wish) {
    vec3 offset = v3_along(v3(0, 0, wish.z), direction_of(rig->heading + 90, 0), wish.x);
    offset = v3_along(offset, direction_of(rig->heading, rig->pitch), wish.y);
    acd_position moved = camera_swept(view, rig->eye, offset, ACD_CAMERA_THROUGH_WALLS);
    if (id_is_room(moved.cell) || grid_on_map(grid_under(moved.cell, moved.origin)))
        rig->eye = moved;
}

void rig_tilt(camera_rig *rig, float degrees) {
    rig->pitch = clamp_float(rig->pitch + degrees, -STEEPEST_PITCH, STEEPEST_PITCH);
}

void rig_zoom(camera_rig *rig, float notches) {
    if (notches == 0)
        return;
    float zoom = rig->zoom * powf(1.3f, -notches);
    if (!(zoom >= NEAREST_ZOOM))
        zoom = notches > 0 ? 0 : NEAREST_ZOOM;
    rig->zoom = min_float(zoom, FARTHEST_ZOOM);
}

acd_position rig_drop_point(const camera_rig *rig, acd_view *view, float body_height) {
    acd_position feet =
        camera_swept(view, rig->eye, v3(0, 0, ACD_CAMERA_RADIUS - HEAD_SHARE * body_height), 0);
    feet.origin.z -= ACD_CAMERA_RADIUS;
    feet.rotation = acd_rotation_of_heading(rig->heading);
    return feet;
}
