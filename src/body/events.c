// What a move comes to, as events for the caller and for the interpreter.
#include "body/body.h"

static void report_touched(acd_step_events *events, uint32_t id) {
    for (uint32_t i = 0; i < events->touched_count; i++)
        if (events->touched[i] == id)
            return;
    if (events->touched_count < ACD_TOUCHED_CAPACITY)
        events->touched[events->touched_count++] = id;
}

void body_after_commit(const motion_context *who, const move_report *report,
                       acd_step_events *events) {
    bool walkable = who->mover->flags & MOVER_ON_WALKABLE;
    float falling = -who->mover->velocity.z;
    // Leaving the ground replaces the velocity that then bounces.
    if (walkable != report->was_on_walkable)
        motion_ground_changed(who);
    uint32_t flags = mover_respond(who->mover, report) ? ACD_STEP_HIT_WORLD : 0;
    if (!events)
        return;
    if (walkable != report->was_on_walkable)
        flags |= walkable ? ACD_STEP_LANDED : ACD_STEP_LEFT_GROUND;
    if (flags & (ACD_STEP_LANDED | ACD_STEP_HIT_WORLD))
        events->impact_speed = max_float(events->impact_speed, falling);
    events->flags |= flags | (report->obstructed ? ACD_STEP_OBSTRUCTED : 0);
    for (uint32_t i = 0; i < report->touched_count; i++)
        report_touched(events, report->touched[i]->id);
}

uint32_t body_crossing_flags(uint32_t from, uint32_t to) {
    if (from == to)
        return 0;
    uint32_t flags = ACD_STEP_CHANGED_CELL;
    if (block_of(from) != block_of(to))
        flags |= ACD_STEP_CHANGED_LANDBLOCK;
    if (id_is_room(to))
        return flags | (id_is_room(from) ? ACD_STEP_CHANGED_ROOM : ACD_STEP_WENT_INDOORS);
    return flags | (id_is_room(from) ? ACD_STEP_WENT_OUTDOORS : 0);
}
