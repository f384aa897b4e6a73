// An audit under way, and its stages.
//
// A new finding is added to acd_finding_kind in <acdream/audit.h>, sorted in may_be_fault below,
// where the compiler stops, and named in app/cli/audits.c. It is reported by audit_report, from the
// stage that has the evidence:
//   audit_records.c  the data files alone
//   audit_spawns.c   a body put at each spawn point
//   audit_walk.c     the survey's starts, and moves that leave the world
//   audit_traps.c    places that the survey could not leave
//   audit_rooms.c    rooms that it did not enter
// A new stage is called from run_stages in audit.c.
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

// The other kinds are only ever notes.
static inline bool may_be_fault(acd_finding_kind kind) {
    switch (kind) {
    case ACD_FINDING_UNREACHABLE:
    case ACD_FINDING_TRAP:
    case ACD_FINDING_HOLE:
    case ACD_FINDING_UNPAIRED_PORTAL:
    case ACD_FINDING_SPAWN_IN_WALL:
    case ACD_FINDING_SPAWN_IN_AIR:
    case ACD_FINDING_SPAWN_WRONG_CELL:
    case ACD_FINDING_START:
        return true;
    case ACD_FINDING_WINDOW:
    case ACD_FINDING_STRAY_ROOM:
    case ACD_FINDING_ODDITY:
        break;
    }
    return false;
}

static inline box box_widened(box inner, float margin) {
    return box_union(box_around(inner.min, margin), box_around(inner.max, margin));
}

static inline bool room_is_stray(const auditor *a, uint32_t id) {
    return (id & 0xFFFF) - FIRST_ROOM >= a->info.cell_count;
}

// ---- auditor.c

// Takes over the finding's trace.
void audit_report(auditor *a, acd_finding finding, const char *format, ...) PRINTF_LIKE(3);
// Puts the survey's body at a place, and steps it until it stands.
acd_status audit_drop_body(auditor *a, const acd_position *place, acd_error *error);

// ---- audit_rooms.c

// A place in the room where the body can stand. Otherwise false, and the middle of its floor.
bool find_standing_place(auditor *a, const cell *room, acd_position *place);
// For each room slot, the first slot of the `members` that openings join it to. NULL when
// memory runs out.
uint32_t *group_rooms(auditor *a, const bool *members);
// Tries harder round rooms that have not been entered. Returns whether there was anything to
// try.
bool approach_unentered_rooms(auditor *a);
void report_rooms(auditor *a);

// ---- audit_walk.c

acd_status audit_walk(auditor *a, acd_error *error);

// ---- audit_traps.c

// Tries harder round the ways into traps. Returns whether there was anything to try.
bool try_to_escape(auditor *a);
// The planner aims its jumps, and so finds ways out that fixed headings miss. Returns whether
// it did.
bool plan_escapes(auditor *a);
void report_traps(auditor *a);

// ---- audit_records.c

void audit_records(auditor *a);

// ---- audit_spawns.c

acd_status audit_spawns(auditor *a, acd_error *error);
