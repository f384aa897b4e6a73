// Audits, for builders: what a body can reach in a landblock, and what is wrong with it.
#ifndef ACDREAM_AUDIT_H
#define ACDREAM_AUDIT_H

#include <acdream/scene.h>
#include <acdream/trace.h>
#include <acdream/traveller.h>

// Where a server is to create something.
typedef struct {
    acd_position position; // As written, right or wrong.
    uint32_t line;         // In its file.
    uint32_t guid;         // Or 0.
    bool zero_rotation;    // Its rotation was all zeros, and `position` faces north instead.
    uint8_t reserved_bytes[3];
    uint32_t reserved[3];
} acd_spawn;

// Reads /locs, one a line, or a table with the columns of ACE's landblock_instance. The result is
// sorted by landblock, then by line. Free `*spawns` with acd_free.
ACD_API acd_status acd_read_spawns(const char *path, acd_spawn **spawns, size_t *count,
                                   acd_error *error);

// A builder's SQL, with the file and the line of every row. Threads may share one.
typedef struct acd_content acd_content;

// acd_scene_read_files, which also keeps the rows. The first `base_count` paths are only built
// upon: their weenies and portals count, but their rows are not judged. `*content` is NULL if the
// one path holds a scene that is no SQL, and only then may `warn` be called.
ACD_API acd_status acd_content_read(acd_world *world, const char *const *paths, size_t count,
                                    size_t base_count, acd_line_fn *warn, void *user,
                                    acd_content **content, acd_scene **scene, acd_error *error);
ACD_API void acd_content_free(acd_content *content);
// Whether it has a row to judge in the landblock that holds this id. `content` may be NULL.
ACD_API bool acd_content_has_landblock(const acd_content *content, uint32_t landblock);

typedef enum {
    ACD_FINDING_UNREACHABLE = 1, // Joined rooms that the body never entered, or a portal.
    ACD_FINDING_TRAP = 2,        // A place that can be entered but not left.
    ACD_FINDING_HOLE = 3,        // A gap through which the body leaves every cell.
    ACD_FINDING_UNPAIRED_PORTAL = 4,
    ACD_FINDING_SPAWN_IN_WALL = 5,
    ACD_FINDING_SPAWN_IN_AIR = 6,
    ACD_FINDING_SPAWN_WRONG_CELL = 7,
    ACD_FINDING_WINDOW = 8,     // A room thinner than the body, or with no place for it to stand.
    ACD_FINDING_STRAY_ROOM = 9, // One that its landblock does not count.
    ACD_FINDING_START = 10,     // A portal leads into a wall or nowhere, or the start was guessed.
    ACD_FINDING_ODDITY = 11,    // Something that the game's own files have too.
    ACD_FINDING_NO_ENTRANCE = 12,
    ACD_FINDING_NO_EXIT = 13,
    ACD_FINDING_SHUT_DOOR = 14,  // It bars the way, and nothing within reach opens it.
    ACD_FINDING_QUICK_DOOR = 15, // It closes before the body gets there from its lever.
    ACD_FINDING_HARD_FALL = 16,  // A floor indoors is reached only by a fall that hurts.
    ACD_FINDING_ARRIVAL_ON_SPAWN = 17,
    ACD_FINDING_ARRIVAL_ON_PORTAL = 18,
    ACD_FINDING_DUPLICATE_GUID = 19,
    ACD_FINDING_FOREIGN_GUID = 20, // One from outside its landblock's range.
    ACD_FINDING_BROKEN_LINK = 21,
    ACD_FINDING_ABSENT_WEENIE = 22,
    ACD_FINDING_STACKED_SPAWNS = 23,
    ACD_FINDING_BAD_ROTATION = 24,
    ACD_FINDING_PERCH = 25, // From here a player sees a monster that cannot reach it.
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
    uint32_t line, guid;    // Of the row or the object that it is about, or 0.
    const char *file;       // That holds the line, or NULL.
    uint64_t reserved[3];
} acd_finding;

typedef struct {
    acd_body_options body;
    const acd_scene *scene; // Its portals are ways in and out. Its doors must be opened.
    // These two lists are searched for what lies in the landblock. Starts that do take the place
    // of the scene's portal destinations and the landblock's edges.
    const acd_position *starts;
    size_t start_count;
    const acd_spawn *spawns;
    size_t spawn_count;
    bool skip_bare_land; // Do not walk a landblock that has neither rooms nor a start.
    bool only_spawns;    // Check only rows and spawns; the lists of rooms stay empty.
    bool perches;        // Look for them too. The monsters are those of `content` and `spawns`.
    uint8_t reserved_bytes[5];
    const acd_content *content; // The rows that `scene` was read from.
    // With level 0 it has any level, with no flag every flag, and with no key every key, as NULL
    // has.
    const acd_traveller *traveller;
    const char *spawn_file; // What findings call the file of `spawns`.
    // Landblocks that are audited too, by rising id. A portal's arrival there is left to them.
    const uint32_t *others;
    size_t other_count;
    uint8_t reserved[16];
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
// ACD_ERROR_NOT_FOUND if the data has neither land nor rooms there, unless there are rows or
// spawns. With a NULL `world` it makes only the checks that need no geometry.
ACD_API acd_status acd_audit_landblock(acd_world *world, uint32_t landblock,
                                       const acd_audit_options *options, acd_audit **audit,
                                       acd_error *error);
ACD_API void acd_audit_free(acd_audit *audit);

// Writes the SQL with the cells and heights that the audits of it have corrected, and every other
// byte as it is. Entries of `audits` may be NULL; with a `count` of 0 it only says whether it
// could. If several files were judged, `path` is a new folder for a copy of each, or else a .sql
// file for the only one that places objects. ACD_ERROR_ARGUMENT for a file that is not UTF-8, or if
// `path` is a file that was read.
ACD_API acd_status acd_content_write_mended(const acd_content *content,
                                            const acd_audit *const *audits, size_t count,
                                            const char *path, size_t *rows_mended,
                                            acd_error *error);

#endif
