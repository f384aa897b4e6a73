// One short move of a survey, made with the real step: a run towards a point, a jump, or both.
#pragma once

#include "trace/trace.h"

// All that differs between two bodies of one kind that stand at rest.
typedef struct {
    uint32_t cell;
    vec3 origin;
    plane contact;
    uint32_t contact_cell, flags;
} foothold;

typedef enum {
    PACE_WALK,
    PACE_RUN,
    PACE_SIDESTEP, // The shortest way over a rim, for narrow shafts.
} pace;

typedef struct {
    float east, north; // The run, from the start. It ends early where it is blocked.
    float heading;     // Of the jump that follows,
    float charge;      // if this is above 0.
    pace pace;
    bool dogged; // Keep pushing for a while, to work round a corner into a narrow gap.
    bool timid;  // Give up a forward jump that gets nowhere.
} survey_move;

typedef enum {
    MOVE_ARRIVED,
    MOVE_BLOCKED, // It stands short of where it was going.
    MOVE_LOST,    // It was given up, or never came to rest.
    MOVE_HOLE,    // It left every cell, or would have if the engine let it.
} survey_move_end;

static inline bool ends_standing(survey_move_end end) {
    return end == MOVE_ARRIVED || end == MOVE_BLOCKED;
}

typedef struct {
    acd_view *view;
    const block *home;
    acd_body at_rest, body;
    float lowest;  // No room reaches below this.
    bool *entered; // For each room slot of `home`.
    uint64_t ticks;
    float impact;                           // The hardest landing of the last move, in m/s,
    uint32_t touched[ACD_TOUCHED_CAPACITY]; // and the objects that it touched.
    uint32_t touched_count;
    acd_trace *trace; // If not NULL, gets every tick.
    bool out_of_memory;
} survey_walker;

foothold foothold_of(const acd_body *body);
void survey_walker_note_cell(survey_walker *surveyor);
// Leaves its body where the move ended.
survey_move_end survey_walker_move(survey_walker *surveyor, const foothold *from,
                                   const survey_move *move);
// The same move as a trace. NULL when memory runs out.
acd_trace *survey_walker_trace(survey_walker *surveyor, const foothold *from,
                               const survey_move *move);
