// An audit under way, and its stages.
//
// A new finding is added to acd_finding_kind in <acdream/audit.h>, sorted in may_be_fault below,
// and named in finding_name in app/cli/audits.c. The compiler warns at both, and in CI it stops. It
// is reported by audit_report, from the stage that has the evidence:
//   audit_rows.c      rows of SQL and spawn lists alone
//   audit_arrivals.c  where portals lead
//   audit_records.c   the data files alone
//   audit_spawns.c    a body put at each spawn point
//   audit_walk.c      the survey's starts, and moves that leave the world
//   audit_doors.c     doors that stay shut, close too soon, or shut the body in
//   audit_exits.c     the ways in and out by portal
//   audit_falls.c     falls that hurt
//   audit_traps.c     places that the survey could not leave
//   audit_rooms.c     rooms that it did not enter, and any room measured against the body's size
//   audit_perches.c   places that it stood in, measured against where monsters can walk
// A new stage is called from run_stages in audit.c. The finding gets a row in docs/audit.md, and a
// test in tests/audit/audit_test.c, or in publish_test.c if it takes SQL.
#pragma once

#include "acedb/content.h"
#include "audit/survey.h"
#include "scene/traveller.h"
#include "world/rooms.h"

#include <acdream/audit.h>

typedef struct {
    acd_audit shown; // First, so that the caller's pointer is also this one.
    arena memory;
    ARRAY(acd_finding) findings;
} owned_audit;

// Where something is created: by an instance in SQL, or by a line of a spawn list.
typedef struct {
    acd_position written;
    uint32_t guid, line;
    const char *file;
    const db_instance *placed; // NULL in a spawn list.
    bool is_judged;            // Otherwise it is the base's.
    bool stands;               // It belongs on the floor, and takes up room there.
    bool zero_rotation;
} audit_row;

// A portal, a door or a fixture that may bar the way, or something that opens one.
typedef struct audit_object {
    uint32_t id; // In the scene.
    const acd_scene_entry *entry;
    acd_position position;
    float radius;
    ARRAY(spot_node *) spots; // From which it can be made to act, one in each group.
    size_t spots_tried, spots_acted;
    size_t spots_when_reached, spots_when_opened; // The survey's count of them, at those times.
    bool is_shut;                     // A door, hidden portal or fixture: a wall for now.
    const struct audit_object *lever; // That opened the door, or NULL.
    spot_node *beyond;                // New ground that its opening led to, or NULL.
    spot_node *trapped_from; // The first from which a hidden portal took the body on the way to it.
    bool is_planned_for;     // The planner has been asked for a way past that one.
    spot_node *arrival;      // Where a portal within the landblock put the body, or NULL.
} audit_object;

// Where a start, or a portal with that id, has put the body.
typedef struct {
    spot_node *spot;
    uint32_t portal;
    bool has_planned_exit;
} audit_arrival;

typedef struct {
    acd_audit_options options;
    uint32_t landblock;
    acd_view *view; // NULL without a world, as is the next.
    const block *home;
    ARRAY(audit_row) rows;
    acd_layer *layer;
    ARRAY(audit_object) objects; // By rising id.
    ARRAY(audit_arrival) arrivals;
    acd_traveller traveller;  // With the keys that it is taken to have, and those that it finds.
    bool *entered_unforced;   // The walker's `entered` before any door was forced, or NULL.
    acd_body unplaced, small; // The second is for places where the size of what comes is unknown.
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
    case ACD_FINDING_NO_ENTRANCE:
    case ACD_FINDING_NO_EXIT:
    case ACD_FINDING_SHUT_DOOR:
    case ACD_FINDING_QUICK_DOOR:
    case ACD_FINDING_ARRIVAL_ON_SPAWN:
    case ACD_FINDING_ARRIVAL_ON_PORTAL:
    case ACD_FINDING_DUPLICATE_GUID:
    case ACD_FINDING_FOREIGN_GUID:
    case ACD_FINDING_BROKEN_LINK:
    case ACD_FINDING_ABSENT_WEENIE:
    case ACD_FINDING_STACKED_SPAWNS:
    case ACD_FINDING_BAD_ROTATION:
    case ACD_FINDING_PERCH:
        return true;
    case ACD_FINDING_WINDOW:
    case ACD_FINDING_STRAY_ROOM:
    case ACD_FINDING_ODDITY:
    case ACD_FINDING_HARD_FALL:
        break;
    }
    return false;
}

static inline box box_widened(box inner, float margin) {
    return box_union(box_around(inner.min, margin), box_around(inner.max, margin));
}

// The database does not take it, so only that is told.
static inline bool row_is_refused(const audit_row *row) {
    return row->placed && row->placed->twin;
}

static inline bool room_is_stray(const auditor *a, uint32_t id) {
    return (id & 0xFFFF) - FIRST_ROOM >= a->info.cell_count;
}

static inline bool audit_is_here(const auditor *a, const acd_position *place) {
    return block_of(place->cell) == a->landblock;
}

// It has rooms, and no way to walk in.
static inline bool audit_is_dungeon(const auditor *a) {
    return a->home->room_slots > 0 && a->info.cell_count > 0 && a->home->sealed;
}

// The id of the next portal after `id` that works, or 0. They come first in a scene.
static inline uint32_t next_portal(const acd_scene *scene, uint32_t id) {
    for (id++; scene_entry(scene, id) && scene_entry(scene, id)->role == ACD_SCENE_PORTAL; id++)
        if (portal_works(scene_entry(scene, id)))
            return id;
    return 0;
}

enum {
    NAME_TEXT = 120 // Room for scene_describe.
};

// ---- auditor.c

// Takes over the finding's trace.
void audit_report(auditor *a, acd_finding finding, const char *format, ...) PRINTF_LIKE(3);
// Puts the survey's body at a place, and steps it until it stands.
acd_status audit_drop_body(auditor *a, const acd_position *place, acd_error *error);
// Starts the survey there, unless no body can be put there. `portal` is the one that leads there.
acd_status audit_start_at(auditor *a, const acd_position *place, uint32_t portal, acd_error *error);
// These two begin a finding, with its file and line. It is a fault unless it is about the base.
acd_finding finding_of_row(acd_finding_kind kind, const audit_row *row);
acd_finding finding_of_object(const auditor *a, acd_finding_kind kind, uint32_t id);
// Whether a portal takes the traveller. If not, `why` says so.
bool audit_admits(const auditor *a, const acd_scene_entry *portal, char why[NAME_TEXT]);

// ---- audit_planner.c

typedef struct {
    bool is_found, is_impossible; // Neither, if the planner gave up.
    float seconds;
    uint32_t quick_door; // That closed too soon, or 0.
} planned_way;

// From where the survey's body is now. Among walls the doors that are shut stay so, and nothing
// else of the scene is there.
planned_way plan_among_walls(auditor *a, const acd_position *goal);
planned_way plan_in_scene(auditor *a, const acd_position *goal);

// ---- audit_rows.c

void list_rows(auditor *a);
void audit_rows(auditor *a);

// ---- audit_arrivals.c

void audit_arrivals(auditor *a);

// ---- audit_objects.c

// Puts the scene's portals and levers into the survey's way, and shuts the doors that need opening.
acd_status list_objects(auditor *a, acd_error *error);
void free_objects(auditor *a);
// NULL unless it is listed.
audit_object *audit_object_of(const auditor *a, uint32_t id);
// Takes the keys and portals, and works the levers and doors, that have come within reach. Returns
// whether that opened anything.
bool work_objects(auditor *a);
// Also surveys what lies behind it.
void open_door(auditor *a, audit_object *door);

// ---- audit_exits.c

// How many of the arrivals lead to no portal out of a dungeon.
size_t count_stranded(auditor *a);
void report_entrances(auditor *a);
void report_exits(auditor *a);

// ---- audit_doors.c

// What the survey has achieved.
typedef struct {
    size_t rooms, unsafe_spots, stranded, levers;
} audit_tally;

// A door or a hidden portal that the body has come to and could not pass, or NULL.
audit_object *next_stuck_door(auditor *a);
audit_tally tally_before_forcing(auditor *a, const audit_object *door);
// Once it has been opened all the same, and the survey has gone on.
void report_stuck_door(auditor *a, const audit_object *door, audit_tally before);
// Those that close too soon, and those that shut the body in when they do.
void report_closing_doors(auditor *a);

// ---- audit_falls.c

void report_falls(auditor *a);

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

// ---- audit_perches.c

void report_perches(auditor *a);

// ---- audit_records.c

void audit_records(auditor *a);

// ---- audit_spawns.c

// Whether even something small would be in a wall or an object there.
bool is_in_wall(auditor *a, const acd_position *at);
void audit_spawns(auditor *a);
