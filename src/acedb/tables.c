// Applying rows to the database. A new property is a name in weenie_property and a row in
// PROPERTIES; a new table is a row in TABLES.
#include "acedb/database.h"

#include "math/grid.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    STRING_NAME = 1,
    STRING_LOCK_CODE = 12,
    STRING_KEY_CODE = 13,
    STRING_QUEST = 37,
    POSITION_DESTINATION = 2,
    POSITION_RELATIVE_DESTINATION = 26,
};

// A weenie's rows, numbered on from its properties.
enum {
    ROW_WEENIE = PROPERTY_COUNT,
    ROW_NAME,
    ROW_LOCK_CODE,
    ROW_KEY_CODE,
    ROW_QUEST,
    ROW_DESTINATION,
    ROW_RELATIVE_DESTINATION,
};

#define INT "weenie_properties_int"
#define BOOL "weenie_properties_bool"
#define FLOAT "weenie_properties_float"
#define DATA_ID "weenie_properties_d_i_d"
#define INSTANCE_ID "weenie_properties_i_i_d"

static const struct {
    const char *table;
    uint32_t type;
} PROPERTIES[] = {
    [PROPERTY_USABLE] = {INT, 16},
    [PROPERTY_ACCOUNT] = {INT, 26},
    [PROPERTY_LOCK_STRENGTH] = {INT, 38},
    [PROPERTY_DAMAGE] = {INT, 44},
    [PROPERTY_DAMAGE_TYPE] = {INT, 45},
    [PROPERTY_LEAST_LEVEL] = {INT, 86},
    [PROPERTY_MOST_LEVEL] = {INT, 87},
    [PROPERTY_STATE] = {INT, 93},
    [PROPERTY_PORTAL_BITS] = {INT, 111},
    [PROPERTY_ACTIVE] = {INT, 119},
    [PROPERTY_LOCKED] = {BOOL, 3},
    [PROPERTY_IGNORES_COLLISIONS] = {BOOL, 11},
    [PROPERTY_REPORTS_COLLISIONS] = {BOOL, 12},
    [PROPERTY_ETHEREAL] = {BOOL, 13},
    [PROPERTY_GRAVITY] = {BOOL, 14},
    [PROPERTY_HIDDEN] = {BOOL, 18},
    [PROPERTY_STARTS_OPEN] = {BOOL, 34},
    [PROPERTY_STARTS_LOCKED] = {BOOL, 35},
    [PROPERTY_AS_ENVIRONMENT] = {BOOL, 41},
    [PROPERTY_HOT] = {BOOL, 55},
    [PROPERTY_RESET_SECONDS] = {FLOAT, 11},
    [PROPERTY_SCALE] = {FLOAT, 39},
    [PROPERTY_REACH] = {FLOAT, 54},
    [PROPERTY_CYCLE_SECONDS] = {FLOAT, 105},
    [PROPERTY_SETUP] = {DATA_ID, 1},
    [PROPERTY_MOTION_TABLE] = {DATA_ID, 2},
    [PROPERTY_HOUSE] = {DATA_ID, 42},
    [PROPERTY_ACTIVATION_TARGET] = {INSTANCE_ID, 16},
};
static_assert(COUNT_OF(PROPERTIES) == PROPERTY_COUNT, "one for each property");
static_assert(PROPERTY_COUNT <= 32, "`has` has a bit for each");

static db_source source_of(const database *db, const sql_row *row) {
    return (db_source){(uint32_t)db->files.count - 1, row->line};
}

static void require_memory(database *db, bool has_it) {
    if (!has_it)
        sql_fail_for_memory(&db->lexer);
}

static acd_position position_in(const sql_row *row, int first) {
    const sql_value *v = &row->values[first];
    return (acd_position){v[0].whole,
                          {v[1].real, v[2].real, v[3].real},
                          {v[4].real, v[5].real, v[6].real, v[7].real}};
}

static const char *keep_text(database *db, const sql_row *row, int column) {
    const char *text = sql_text(row, column);
    const char *kept = text ? arena_text(&db->memory, text, strlen(text)) : NULL;
    require_memory(db, !db->memory.failed);
    return kept;
}

// ---- Rows whose key is taken

// The earlier row is firm unless a DELETE that was skipped may have removed it.
static sql_clash settle_clash(const sql_row *row, bool is_firm) {
    if (row->clash == CLASH_UNTOLD)
        sql_postpone(row);
    return row->clash == CLASH_FAILS && !is_firm ? CLASH_REPLACES : row->clash;
}

static bool sets_column(const sql_row *row, int column) {
    return row->clash != CLASH_UPDATES || row->assigned >> column & 1;
}

// `earlier` has the values that an update leaves alone.
static acd_position position_over(const sql_row *row, int first, acd_position earlier) {
    float *reals[] = {&earlier.origin.x,   &earlier.origin.y,   &earlier.origin.z,
                      &earlier.rotation.w, &earlier.rotation.x, &earlier.rotation.y,
                      &earlier.rotation.z};
    if (sets_column(row, first))
        earlier.cell = row->values[first].whole;
    for (int i = 0; i < (int)COUNT_OF(reals); i++)
        if (sets_column(row, first + 1 + i))
            *reals[i] = row->values[first + 1 + i].real;
    return earlier;
}

// ---- Instances

static db_span span_of(const sql_value *value) {
    return (db_span){value->offset & 0xFFFFFFFFFFFF, (uint16_t)value->length};
}

static void delete_instance(database *db, db_instance *instance) {
    instance->is_gone = true;
    instance->first_link = (uint32_t)db->links.count;
}

static void keep_unassigned(db_instance *made, const db_instance *earlier, const sql_row *row) {
    bool is_same_file = made->source.file == earlier->source.file;
    made->written = position_over(row, 2, earlier->written);
    if (!sets_column(row, 1))
        made->weenie_id = earlier->weenie_id;
    if (!sets_column(row, 2))
        made->cell_span = is_same_file ? earlier->cell_span : (db_span){0};
    if (!sets_column(row, 5))
        made->height_span = is_same_file ? earlier->height_span : (db_span){0};
    if (!sets_column(row, 10))
        made->is_link_child = earlier->is_link_child;
}

static void add_instance(database *db, db_instance instance) {
    uint32_t landblock = block_of(instance.written.cell);
    instance.next_in_block = idmap_get(&db->last_in_block, landblock);
    db_instance *made = arena_copy(&db->memory, &instance, 1, sizeof instance);
    require_memory(db, made && ARRAY_PUSH(db->instances, made) &&
                           idmap_put(&db->last_in_block, landblock, made) &&
                           (made->twin || idmap_put(&db->instances_by_guid, made->guid, made)));
}

static void insert_instance(void *user, const sql_table *table, const sql_row *row) {
    database *db = user;
    (void)table;
    db_instance made = {.guid = row->values[0].whole,
                        .weenie_id = row->values[1].whole,
                        .written = position_in(row, 2),
                        .source = source_of(db, row),
                        .cell_span = span_of(&row->values[2]),
                        .height_span = span_of(&row->values[5]),
                        .is_link_child = row->values[10].whole,
                        .deletes_skipped = db->deletes_skipped.instances};
    db_instance *earlier = idmap_get(&db->instances_by_guid, made.guid);
    if (earlier && !earlier->is_gone) {
        switch (settle_clash(row, earlier->deletes_skipped == made.deletes_skipped)) {
        case CLASH_UNTOLD:
        case CLASH_YIELDS:
            return;
        case CLASH_FAILS:
            made.twin = earlier;
            break;
        case CLASH_REPLACES:
            delete_instance(db, earlier);
            break;
        case CLASH_UPDATES:
            if (row->assigned == 0)
                return;
            keep_unassigned(&made, earlier, row);
            earlier->is_gone = true; // Its links stay.
            break;
        }
    }
    made.first_link = earlier ? earlier->first_link : 0;
    add_instance(db, made);
}

static void delete_landblock(void *user, uint32_t landblock) {
    database *db = user;
    if (landblock > 0xFFFF)
        return;
    db_instance *instance = idmap_get(&db->last_in_block, landblock << 16);
    for (; instance; instance = instance->next_in_block)
        if (!instance->is_gone)
            delete_instance(db, instance);
    idmap_remove(&db->last_in_block, landblock << 16);
}

static void insert_link(void *user, const sql_table *table, const sql_row *row) {
    database *db = user;
    (void)table;
    db_link link = {row->values[0].whole, row->values[1].whole, source_of(db, row),
                    db->deletes_skipped.links};
    require_memory(db, ARRAY_PUSH(db->links, link));
}

static void end_links(void *user, sql_clash clash) {
    database *db = user;
    for (; db->links_ended < db->links.count; db->links_ended++)
        db->links.items[db->links_ended].may_repeat = clash != CLASH_FAILS;
}

// ---- Weenies

// The one that a row's first column names. NULL when memory runs out.
static db_weenie *weenie_of_row(database *db, const sql_row *row) {
    uint32_t id = row->values[0].whole;
    db_weenie *weenie = idmap_get(&db->weenies, id);
    if (weenie)
        return weenie;
    weenie = ARENA_NEW(&db->memory, db_weenie, 1);
    require_memory(db, weenie && idmap_put(&db->weenies, id, weenie));
    return weenie;
}

static void delete_weenie(void *user, uint32_t id) {
    database *db = user;
    idmap_remove(&db->weenies, id);
}

// Whether a row is to be written. `which` is a property or a ROW.
static bool claim_row(database *db, db_weenie *weenie, uint32_t which, bool is_taken,
                      const sql_row *row) {
    if (weenie->deletes_skipped != db->deletes_skipped.weenies)
        weenie->firm = 0;
    weenie->deletes_skipped = db->deletes_skipped.weenies;
    sql_clash clash = is_taken ? settle_clash(row, weenie->firm >> which & 1) : CLASH_REPLACES;
    if (clash == CLASH_FAILS && db->rows_refused++ == 0)
        db->first_refused = source_of(db, row);
    if (clash != CLASH_REPLACES && clash != CLASH_UPDATES)
        return false;
    weenie->firm |= 1ull << which;
    return true;
}

static void insert_weenie(void *user, const sql_table *table, const sql_row *row) {
    database *db = user;
    (void)table;
    db_weenie *weenie = weenie_of_row(db, row);
    if (!weenie || !claim_row(db, weenie, ROW_WEENIE, weenie->is_defined, row))
        return;
    if (weenie->is_defined && row->clash != CLASH_UPDATES) // It is replaced whole, and not merged.
        *weenie = (db_weenie){.firm = 1ull << ROW_WEENIE, weenie->deletes_skipped};
    weenie->is_defined = true;
    weenie->id = row->values[0].whole;
    if (sets_column(row, 1))
        weenie->class_name = keep_text(db, row, 1);
    if (sets_column(row, 2))
        weenie->type = row->values[2].whole;
    weenie->source = source_of(db, row);
}

static void insert_number(void *user, const sql_table *table, const sql_row *row) {
    for (uint32_t i = 0; i < PROPERTY_COUNT; i++) {
        if (PROPERTIES[i].type != row->values[1].whole ||
            strcmp(PROPERTIES[i].table, table->name) != 0)
            continue;
        db_weenie *weenie = weenie_of_row(user, row);
        if (!weenie || !claim_row(user, weenie, i, weenie->has >> i & 1, row) ||
            !sets_column(row, 2))
            return;
        weenie->has |= 1u << i;
        if (table->wanted[2].type == COLUMN_REAL)
            weenie->values[i].real = row->values[2].real;
        else
            weenie->values[i].whole = row->values[2].whole;
    }
}

static void set_string(database *db, db_weenie *weenie, uint32_t which, const char **string,
                       const sql_row *row) {
    if (claim_row(db, weenie, which, *string, row) && sets_column(row, 2))
        *string = keep_text(db, row, 2);
}

static void insert_string(void *user, const sql_table *table, const sql_row *row) {
    (void)table;
    db_weenie *weenie = weenie_of_row(user, row);
    if (!weenie)
        return;
    uint32_t type = row->values[1].whole;
    if (type == STRING_NAME)
        set_string(user, weenie, ROW_NAME, &weenie->name, row);
    else if (type == STRING_LOCK_CODE)
        set_string(user, weenie, ROW_LOCK_CODE, &weenie->lock_code, row);
    else if (type == STRING_KEY_CODE)
        set_string(user, weenie, ROW_KEY_CODE, &weenie->key_code, row);
    else if (type == STRING_QUEST)
        set_string(user, weenie, ROW_QUEST, &weenie->quest, row);
}

static void set_position(database *db, db_weenie *weenie, uint32_t which, const acd_position **kept,
                         const sql_row *row) {
    if (!claim_row(db, weenie, which, *kept, row))
        return;
    acd_position position = *kept ? position_over(row, 2, **kept) : position_in(row, 2);
    *kept = arena_copy(&db->memory, &position, 1, sizeof position);
    require_memory(db, *kept);
}

static void insert_position(void *user, const sql_table *table, const sql_row *row) {
    (void)table;
    uint32_t type = row->values[1].whole;
    if (type != POSITION_DESTINATION && type != POSITION_RELATIVE_DESTINATION)
        return;
    db_weenie *weenie = weenie_of_row(user, row);
    if (weenie && type == POSITION_DESTINATION)
        set_position(user, weenie, ROW_DESTINATION, &weenie->destination, row);
    else if (weenie)
        set_position(user, weenie, ROW_RELATIVE_DESTINATION, &weenie->relative_destination, row);
}

static void insert_generator(void *user, const sql_table *table, const sql_row *row) {
    (void)table;
    db_weenie *weenie = weenie_of_row(user, row);
    if (weenie)
        weenie->is_generator = true;
}

// ---- Places

static void insert_house_portal(void *user, const sql_table *table, const sql_row *row) {
    database *db = user;
    (void)table;
    db_place place = {row->values[0].whole, "", position_in(row, 1)};
    require_memory(db, ARRAY_PUSH(db->house_portals, place));
}

// One without a destination is kept too, since it may replace one that has.
static void insert_spell(void *user, const sql_table *table, const sql_row *row) {
    database *db = user;
    (void)table;
    db_place place = {row->values[0].whole, ""};
    if (!row->values[2].is_null)
        place = (db_place){place.id, keep_text(db, row, 1), position_in(row, 2)};
    require_memory(db, ARRAY_PUSH(db->spells, place));
}

static void insert_point_of_interest(void *user, const sql_table *table, const sql_row *row) {
    database *db = user;
    (void)table;
    db_place place = {row->values[0].whole, keep_text(db, row, 1)};
    require_memory(db, ARRAY_PUSH(db->points_of_interest, place));
}

// clang-format off
#define POSITION_ORDER "obj_Cell_Id origin_X origin_Y origin_Z angles_W angles_X angles_Y angles_Z"
#define POSITION(prefix, optional) \
    {prefix "obj_Cell_Id", COLUMN_WHOLE, optional}, {prefix "origin_X", COLUMN_REAL, optional}, \
    {prefix "origin_Y", COLUMN_REAL, optional}, {prefix "origin_Z", COLUMN_REAL, optional}, \
    {prefix "angles_W", COLUMN_REAL, optional}, {prefix "angles_X", COLUMN_REAL, optional}, \
    {prefix "angles_Y", COLUMN_REAL, optional}, {prefix "angles_Z", COLUMN_REAL, optional}
#define PROPERTY_TABLE(name, type, insert) \
    {name, "id object_Id type value", {{"object_Id"}, {"type"}, {"value", type}}, insert, \
     .key_count = 2}

static const sql_table TABLES[] = {
    {"landblock_instance",
     "guid landblock weenie_Class_Id " POSITION_ORDER " is_Link_Child last_Modified",
     {{"guid"}, {"weenie_Class_Id"}, POSITION("", false), {"is_Link_Child", COLUMN_BIT, true}},
     insert_instance, "landblock", delete_landblock, 1},
    {"landblock_instance_link", "id parent_GUID child_GUID last_Modified",
     {{"parent_GUID"}, {"child_GUID"}}, insert_link, .key_count = 2, end_links},
    {"weenie", "class_Id class_Name type last_Modified",
     {{"class_Id"}, {"class_Name", COLUMN_TEXT}, {"type"}},
     insert_weenie, "class_Id", delete_weenie, 1},
    PROPERTY_TABLE(INT, COLUMN_WHOLE, insert_number),
    PROPERTY_TABLE(BOOL, COLUMN_BIT, insert_number),
    PROPERTY_TABLE(FLOAT, COLUMN_REAL, insert_number),
    PROPERTY_TABLE(DATA_ID, COLUMN_WHOLE, insert_number),
    PROPERTY_TABLE(INSTANCE_ID, COLUMN_WHOLE, insert_number),
    PROPERTY_TABLE("weenie_properties_string", COLUMN_TEXT, insert_string),
    {"weenie_properties_position", "id object_Id position_Type " POSITION_ORDER,
     {{"object_Id"}, {"position_Type"}, POSITION("", false)}, insert_position, .key_count = 2},
    {"weenie_properties_generator", "id object_Id ...", {{"object_Id"}}, insert_generator},
    {"house_portal", "id house_Id " POSITION_ORDER " last_Modified",
     {{"house_Id"}, POSITION("", false)}, insert_house_portal},
    {"spell", NULL, {{"id"}, {"name", COLUMN_TEXT}, POSITION("position_", true)}, insert_spell},
    {"points_of_interest", "id name weenie_Class_Id ...",
     {{"weenie_Class_Id"}, {"name", COLUMN_TEXT}}, insert_point_of_interest},
};
// clang-format on

// ---- Reading

// The tables of places are left out: their files all begin with a DELETE, and a later row wins.
static void note_skipped(void *user, const sql_table *table, bool deletes, uint32_t line) {
    database *db = user;
    if (table->insert == insert_spell || table->insert == insert_house_portal ||
        table->insert == insert_point_of_interest)
        return;
    if (db->changes_skipped == 0)
        db->first_skipped = (db_source){(uint32_t)db->files.count - 1, line};
    db->changes_skipped++;
    if (!deletes)
        return;
    // An instance takes its links with it.
    bool of_instances = table->insert == insert_instance;
    if (of_instances)
        db->deletes_skipped.instances++;
    if (of_instances || table->insert == insert_link)
        db->deletes_skipped.links++;
    else
        db->deletes_skipped.weenies++;
}

acd_status database_read(database *db) {
    sql_lexer *lexer = &db->lexer;
    db->schema.tables = TABLES;
    db->schema.table_count = COUNT_OF(TABLES);
    db->schema.user = db;
    db->schema.skip = note_skipped;
    db_file file = {arena_text(&db->memory, lexer->label, strlen(lexer->label)),
                    lexer->is_converted};
    require_memory(db, file.label && ARRAY_PUSH(db->files, file));
    return lexer->status == ACD_OK ? sql_read(&db->schema, lexer) : lexer->status;
}
