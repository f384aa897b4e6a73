// How far a body goes on once its keys are let go. That is all in its motion table's links, so the
// answer is found by playing them on a copy.
#include "body/body.h"

enum {
    LONGEST_COAST_TICKS = 5 * 30 // A damaged table may have a link that never ends.
};

float body_coast(acd_view *view, const acd_body *body) {
    const motion_table *table;
    acd_status status = motion_table_get(view, body->motion_table, &table, NULL);
    if (status != ACD_OK || !(body->mover.flags & MOVER_ON_WALKABLE))
        return 0;

    interpreter_state interpreter = body->interpreter;
    mover m = body->mover;
    int8_t held = body->held.axes[AXIS_FORWARD];
    if (held != 0)
        motion_release(&(motion_context){&interpreter, &m, table},
                       held > 0 ? MOTION_WALK_FORWARD : MOTION_WALK_BACKWARDS, HOLD_UNSPECIFIED);

    // The last clip is the one that loops, at rest.
    clip_sequence *playing = &interpreter.animator.sequence;
    float ahead = 0;
    for (int tick = 0; tick < LONGEST_COAST_TICKS && playing->count > 1; tick++) {
        uint32_t finished;
        ahead += sequence_advance(playing, table, ACD_TICK, &finished).origin[1];
    }
    return ahead * body->scale;
}
