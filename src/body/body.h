// What a body's bytes hold: physics, motion, and the little that joins them.
#pragma once

#include "base/buffer.h"
#include "motion/interpreter.h"

#define LONGEST_STEP 60.0f

enum {
    HUMAN_SETUP = 0x02000001,
    HUMAN_MOTION_TABLE = 0x09000001,
};

typedef struct {
    int8_t axes[AXES];
    bool run;
} held_keys;

struct acd_body {
    mover mover;
    uint32_t setup, motion_table;
    float scale;
    held_keys held;
    vec3 achieved;
    vec3 stuck_at; // Where it has been for `stuck_for` seconds without standing.
    float stuck_for;
    double clock; // The time up to which acd_body_catch_up has run it, or NaN before it has.
    interpreter_state interpreter;
};

// Finds the body's motion table and covers it with the view.
static ALWAYS_INLINE acd_status body_motion_context(acd_view *view, acd_body *body,
                                                    motion_context *who, acd_error *error) {
    *who = (motion_context){&body->interpreter, &body->mover, NULL};
    if (body->mover.in_cell && !view_cover(view, &body->mover.position))
        return error_no_memory(error);
    return motion_table_get(view, body->motion_table, &who->table, error);
}

// ---- body.c

// What would make another such body. It points into itself, so it stays where it was filled in.
typedef struct {
    acd_body_options options;
    acd_rules rules;
    acd_skills skills;
} body_recipe;

void body_get_recipe(const acd_body *body, body_recipe *recipe);

// ---- events.c

// Raises the ground events of a commit, then bounces. `events` may be NULL.
void body_after_commit(const motion_context *who, const move_report *report,
                       acd_step_events *events);
// The ACD_STEP bits for going from one cell to another, or to the same.
uint32_t body_crossing_flags(uint32_t from, uint32_t to);

// ---- step.c

void body_tick(const acd_view *view, const motion_context *who, acd_body *body, float dt,
               acd_step_events *events);

// ---- unstick.c

// After each tick's move, which began at `from` in `from_cell` and was to go `pushed`.
void unstick(const acd_view *view, const motion_context *who, acd_body *body, uint32_t from_cell,
             lanes from, lanes pushed, float dt, acd_step_events *events);
// After a move has failed: as mover_move, but without the part that made it fail.
bool push_again(const acd_view *view, mover *m, frame goal, move_report *report);
// After a move has been taken.
void end_rebound(const acd_view *view, mover *m, bool hit_world);

// ---- coast.c

// How far ahead it would come to rest on level ground, if its forward key were let go now.
float body_coast(acd_view *view, const acd_body *body);

// ---- snapshot.c

// All of a body but its rules, in a form that later releases read.
void snapshot_write(buffer *out, const acd_body *body);
acd_status snapshot_read(acd_view *view, const char *text, const acd_rules *rules, acd_body *body,
                         acd_error *error);

// ---- rules.c

acd_rules rules_retail(void);
acd_status rules_check(const acd_rules *rules, acd_error *error);
bool rules_equal(const acd_rules *a, const acd_rules *b);
// As the nearest preset and the changes to it.
void rules_write(buffer *out, const acd_rules *rules);
