#include "soak/trap.h"

#include "body/body.h"

#define TRY_FOR 1.5f // Seconds, which outlast any lead-in animation.

enum {
    DIRECTIONS = 16
};

static bool gets_away(acd_view *view, acd_body body, acd_input input, float dt) {
    const acd_position start = body.mover.position;
    const float radius = body.mover.shape.spheres[FOOT].radius;
    for (int tick = 0; (float)tick * dt < TRY_FOR; tick++) {
        acd_step_events step;
        acd_body_step(view, &body, &input, dt, &step);
        input.jump = step.flags & ACD_STEP_JUMPED ? 0 : input.jump;
        vec3 way = position_offset(&start, &body.mover.position);
        if (sqrtf(v3_flat_length_sq(way)) > radius / 4 || fabsf(way.z) > min_float(radius, 0.3f))
            return true;
    }
    return false;
}

bool is_trapped(acd_view *view, const acd_body *body, float dt) {
    if (gets_away(view, *body, (acd_input){.charge = -1, .jump = 1}, dt))
        return false;
    // A long body may have no room to turn.
    static const acd_input unturned[] = {
        {.forward = 1}, {.forward = -1}, {.right = 1}, {.right = -1}};
    for (size_t i = 0; !body->mover.shape.on_axis && i < COUNT_OF(unturned); i++)
        if (gets_away(view, *body, unturned[i], dt))
            return false;
    for (int i = 0; i < 2 * DIRECTIONS; i++) {
        // Opposite ways come next to each other, since one of them is usually free.
        int direction = i % DIRECTIONS / 2 + i % 2 * DIRECTIONS / 2;
        acd_input input = {.forward = 1,
                           .face = true,
                           .charge = -1,
                           .heading = 360.0f / DIRECTIONS * (float)direction,
                           .jump = i < DIRECTIONS ? 0 : 1};
        if (gets_away(view, *body, input, dt))
            return false;
    }
    return true;
}
