// Audits, for builders: what a body can reach in a landblock, and what is wrong with it.
#ifndef ACDREAM_AUDIT_H
#define ACDREAM_AUDIT_H

#include <acdream/scene.h>
#include <acdream/trace.h>

// Where a server is to create something.
typedef struct {
    acd_position position; // As written, right or wrong.
    uint32_t line;         // In its file.
    uint32_t guid;         // Or 0.
    uint32_t reserved[4];
} acd_spawn;

// Reads /locs, one a line, or a table with the columns of ACE's landblock_instance. The result is
// sorted by landblock, then by line. Free `*spawns` with acd_free.
ACD_API acd_status acd_read_spawns(const char *path, acd_spawn **spawns, size_t *count,
                                   acd_error *error);

typedef enum {
    ACD_FINDING_UNREACHABLE = 1, // Rooms, joined to each other, that the body never entered.
    ACD_FINDING_TRAP = 2,        // A place that can be entered but not left.
    ACD_FINDING_HOLE = 3,        // A gap through which the body leaves every cell.
    ACD_FINDING_UNPAIRED_PORTAL = 4,
    ACD_FINDING_SPAWN_IN_WALL = 5,
    ACD_FINDING_SPAWN_IN_AIR = 6,
    ACD_FINDING_SPAWN_WRONG_CELL = 7,
    ACD_FINDING_WINDOW = 8,     // A room with no place for the body to stand.
    ACD_FINDING_STRAY_ROOM = 9, // One that its landblock does not count.
    ACD_FINDING_START = 10,     // A start could not be used, or had to be guessed.
    ACD_FINDING_ODDITY = 11,    // Something that the game's own files have too.
} acd_finding_kind;

typedef struct {
    acd_finding_kind kind;
    bool fault; // Otherwise it is a note.
    uint8_t reserved_bytes[3];
    // A body that is put at a trap's ends up in it. Where none can be put in, the message says
    // "from here", and this faces the way in.
    acd_position position;
    acd_position mended; // Where a spawn belongs; its cell is 0 if that is not known.
    const char *message;
    const acd_trace *trace; // The move into a trap or a hole, or NULL.
    uint32_t line, guid;    // Of a spawn.
    uint64_t reserved[4];
} acd_finding;

typedef struct {
    acd_body_options body;
    const acd_scene *scene; // Its portals are ways in and out. Doors count as open.
    // These two lists are searched for what lies in the landblock. Starts that do take the place
    // of the scene's portal destinations and the landblock's edges.
    const acd_position *starts;
    size_t start_count;
    const acd_spawn *spawns;
    size_t spawn_count;
    bool skip_bare_land; // Do not walk a landblock that has neither rooms nor a start.
    bool only_spawns;    // Check nothing else; the lists of rooms stay empty.
    uint8_t reserved[62];
} acd_audit_options;

// It owns all that it points to.
typedef struct {
    const uint32_t *reachable, *unreachable; // Rooms, by rising id.
    size_t reachable_count, unreachable_count;
    const acd_finding *findings;
    size_t finding_count;
    uint64_t ticks; // That the body was stepped.
    uint64_t reserved[4];
} acd_audit;

// Explores the landblock that holds the id `landblock` with a real body. Threads may audit one
// world at once, and the result depends on no other audit. `options` may be NULL.
// ACD_ERROR_NOT_FOUND if the data has neither land nor rooms there, unless there are spawns.
ACD_API acd_status acd_audit_landblock(acd_world *world, uint32_t landblock,
                                       const acd_audit_options *options, acd_audit **audit,
                                       acd_error *error);
ACD_API void acd_audit_free(acd_audit *audit);

#endif
