// An audit under way, and its stages.
#pragma once

#include "audit/survey.h"
#include "world/rooms.h"

#include <acdream/audit.h>

typedef struct {
    acd_audit shown; // First, so that the caller's pointer is also this one.
    arena memory;
    ARRAY(acd_finding) findings;
} owned_audit;

typedef struct {
    acd_audit_options options;
    acd_view *view;
    const block *home;
    acd_body unplaced;
    arena scratch;
    dat_landblock_info info;
    survey survey;
    bool start_guessed; // What depends on the start is then a note.
    owned_audit *result;
    bool out_of_memory;
} auditor;

// Takes over the finding's trace.
void audit_report(auditor *a, acd_finding finding, const char *format, ...) PRINTF_LIKE(3);

static inline bool room_is_stray(const auditor *a, uint32_t id) {
    return (id & 0xFFFF) - FIRST_ROOM >= a->info.cell_count;
}

// ---- audit_rooms.c

// A place in the room where the body can stand. Otherwise false, and the middle of its floor.
bool find_standing_place(auditor *a, const cell *room, acd_position *place);
// For each room slot, the first slot of the `members` that openings join it to. NULL when memory
// runs out.
uint32_t *group_rooms(auditor *a, const bool *members);
// Tries harder round rooms that have not been entered. Returns whether there was anything to try.
bool approach_unentered_rooms(auditor *a);
void report_rooms(auditor *a);

// ---- audit_walk.c

// Puts the survey's body at a place, and steps it until it stands.
acd_status audit_drop_body(auditor *a, const acd_position *place, acd_error *error);
acd_status audit_walk(auditor *a, acd_error *error);

// ---- audit_traps.c

// Tries harder round the ways into traps. Returns whether there was anything to try.
bool try_to_escape(auditor *a);
// The planner aims its jumps, and so finds ways out that fixed headings miss. Returns whether it
// did.
bool plan_escapes(auditor *a);
void report_traps(auditor *a);

// ---- audit_records.c

void audit_records(auditor *a);

// ---- audit_spawns.c

acd_status audit_spawns(auditor *a, acd_error *error);
