// ACE's world database, as far as movement needs it: what is left after reading SQL in order.
// A weenie is a class of object, and an instance places one.
#pragma once

#include "acedb/sql_rows.h"
#include "base/arena.h"
#include "base/array.h"
#include "base/idmap.h"

// The types of weenie that mean something here.
enum {
    WEENIE_GENERIC = 1,
    WEENIE_PORTAL = 7,
    WEENIE_BOOK = 8, // Signs too.
    WEENIE_CREATURE = 10,
    WEENIE_VENDOR = 12,
    WEENIE_HOTSPOT = 13,
    WEENIE_COW = 15,
    WEENIE_DOOR = 19,
    WEENIE_PLATE = 24,
    WEENIE_LIFESTONE = 25,
    WEENIE_SWITCH = 26,
    WEENIE_HOUSE = 53,
    WEENIE_HOUSE_SIGN = 55,
    WEENIE_HOOK = 56,
    WEENIE_HOUSE_EXIT = 58,
    WEENIE_HOUSE_PORTAL = 59,
};

typedef enum {
    PROPERTY_USABLE,
    PROPERTY_ACCOUNT,
    PROPERTY_LOCK_STRENGTH,
    PROPERTY_DAMAGE,
    PROPERTY_DAMAGE_TYPE,
    PROPERTY_LEAST_LEVEL,
    PROPERTY_MOST_LEVEL,
    PROPERTY_STATE,
    PROPERTY_PORTAL_BITS,
    PROPERTY_ACTIVE,
    PROPERTY_LOCKED,
    PROPERTY_IGNORES_COLLISIONS,
    PROPERTY_REPORTS_COLLISIONS,
    PROPERTY_ETHEREAL,
    PROPERTY_GRAVITY,
    PROPERTY_HIDDEN,
    PROPERTY_STARTS_OPEN,
    PROPERTY_STARTS_LOCKED,
    PROPERTY_AS_ENVIRONMENT,
    PROPERTY_HOT,
    PROPERTY_RESET_SECONDS,
    PROPERTY_SCALE,
    PROPERTY_REACH,
    PROPERTY_CYCLE_SECONDS,
    PROPERTY_SETUP,
    PROPERTY_MOTION_TABLE,
    PROPERTY_HOUSE,
    PROPERTY_ACTIVATION_TARGET,
    PROPERTY_COUNT,
} weenie_property;

// Where a row is written.
typedef struct {
    uint32_t file; // An index into the database's `files`.
    uint32_t line;
} db_source;

typedef struct {
    uint32_t id, type;
    bool is_defined; // Otherwise only rows of properties have named it.
    bool is_generator;
    db_source source;
    const char *class_name, *name, *lock_code, *key_code, *quest; // Each may be NULL.
    uint32_t has;                                                 // A bit for each property.
    union {
        uint32_t whole;
        float real;
    } values[PROPERTY_COUNT];
    const acd_position *destination, *relative_destination; // Or NULL.
    uint64_t firm;            // A bit for each of its rows that no skipped DELETE can have removed,
    uint32_t deletes_skipped; // when the database's count was this.
} db_weenie;

// Where a number stands in its file, so that it can be mended with every other byte kept. Its
// length is 0 if it is not in the row's file, or is not the row's alone.
typedef struct {
    uint64_t offset : 48, length : 16;
} db_span;

typedef struct db_instance {
    uint32_t guid, weenie_id;
    acd_position written;
    db_source source;
    db_span cell_span, height_span;
    bool is_link_child;
    bool is_gone;             // Deleted or replaced.
    uint32_t first_link;      // Earlier links from its guid went with an instance that was deleted.
    uint32_t deletes_skipped; // The database's count when it was read.
    struct db_instance *next_in_block;
    // An earlier row with its guid, for which MySQL refuses it. It is then listed only to be told
    // of.
    const struct db_instance *twin;
    // The rest is set by database_finish.
    const struct db_link *last_link; // That has it as its child.
    bool has_parent;
    bool is_spawned;                          // By a generator, so it may be absent.
    const db_weenie *weenie;                  // NULL if it is absent.
    const struct db_instance *marker, *house; // Of a portal and of a house's portal; or NULL.
} db_instance;

typedef enum {
    LINK_BROKEN,    // An end is absent, or the parent's weenie; or it has a twin.
    LINK_SPAWNS,    // The parent is a generator.
    LINK_ACTIVATES, // The child activates the parent.
    LINK_MARKS,     // The child is where the parent, a portal, leads.
    LINK_OTHER,
} link_meaning;

typedef struct db_link {
    uint32_t parent_guid, child_guid;
    db_source source;
    uint32_t deletes_skipped; // The database's count when it was read.
    bool may_repeat;          // Its statement allows for the link being there already.
    // Set by database_finish.
    const struct db_link *twin;    // The same link before it, for which MySQL refuses it; or NULL.
    const struct db_link *earlier; // With the same child.
    link_meaning meaning;
    db_instance *parent, *child; // Either may be NULL.
} db_link;

typedef struct {
    uint32_t id; // Of a spell, a house, or the weenie of a point of interest.
    const char *name;
    acd_position position;
} db_place;

typedef ARRAY(db_place) db_places;

typedef struct {
    const char *label;
    bool is_converted; // From UTF-16, so its spans are of no use.
} db_file;

// Starts as {0}, and stays where it is.
typedef struct {
    arena memory;
    ARRAY(db_file) files;
    ARRAY(db_instance *) instances; // In the order of reading.
    ARRAY(db_link) links;
    size_t links_ended; // How many are of statements that have been read to their end.
    idmap instances_by_guid, last_in_block, weenies;
    db_places spells, house_portals, points_of_interest; // Later rows replace earlier ones.
    // Statements that would change instances, links or weenies, and are not applied.
    uint32_t changes_skipped;
    db_source first_skipped;
    struct {
        uint32_t instances, links, weenies;
    } deletes_skipped; // Those of them that delete. Each is there to make room for later rows.
    // Rows of weenies and their properties that MySQL refuses, since their keys are taken.
    uint32_t rows_refused;
    db_source first_refused;
    sql_schema schema;
    sql_lexer lexer;
} database;

// Reads the text that `db->lexer` has just opened.
acd_status database_read(database *db);
// A file, standard input, or a folder's .sql files and all below it, in the order of their names.
acd_status database_read_path(database *db, const char *path, acd_error *error);
// After the last text: drops what was deleted, and joins the tables.
void database_finish(database *db);
void database_free(database *db);

// NULL if it is absent.
const db_weenie *database_weenie(const database *db, uint32_t id);
db_instance *database_instance(const database *db, uint32_t guid);

static inline uint32_t weenie_whole(const db_weenie *weenie, weenie_property which,
                                    uint32_t usual) {
    return weenie->has >> which & 1 ? weenie->values[which].whole : usual;
}

static inline float weenie_real(const db_weenie *weenie, weenie_property which, float usual) {
    return weenie->has >> which & 1 ? weenie->values[which].real : usual;
}
