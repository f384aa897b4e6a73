// Reading files into the database, and joining its tables once all are read.
#include "acedb/database.h"

#include "os/file.h"

#include <stdlib.h>

enum {
    MARKER_WEENIE = 10762,
};

static acd_status read_file(void *user, const char *path, acd_error *error) {
    database *db = user;
    sql_open(&db->lexer, path, error);
    return database_read(db);
}

acd_status database_read_path(database *db, const char *path, acd_error *error) {
    if (!file_is_folder(path))
        return read_file(db, path, error);
    size_t before = db->files.count;
    acd_status status = folder_visit(path, (const char *[]){".sql", NULL}, read_file, db, error);
    if (status == ACD_OK && db->files.count == before)
        return error_set(error, ACD_ERROR_NOT_FOUND, "%s: there is no .sql file in this folder",
                         path);
    return status;
}

const db_weenie *database_weenie(const database *db, uint32_t id) {
    const db_weenie *weenie = idmap_get(&db->weenies, id);
    return weenie && weenie->is_defined ? weenie : NULL;
}

db_instance *database_instance(const database *db, uint32_t guid) {
    db_instance *instance = idmap_get(&db->instances_by_guid, guid);
    return instance && !instance->is_gone ? instance : NULL;
}

static link_meaning meaning_of(const db_link *link) {
    if (!link->parent || !link->child || !link->parent->weenie || link->twin)
        return LINK_BROKEN;
    uint32_t type = link->parent->weenie->type;
    if (link->parent->weenie->is_generator)
        return LINK_SPAWNS;
    if (type == WEENIE_DOOR || type == WEENIE_SWITCH || type == WEENIE_PLATE)
        return LINK_ACTIVATES;
    if (type == WEENIE_PORTAL && link->child->weenie_id == MARKER_WEENIE)
        return LINK_MARKS;
    return LINK_OTHER;
}

// The latest earlier link with the same two ends, or NULL. A child has few parents.
static const db_link *find_repeated(const database *db, const db_link *link) {
    const db_instance *child = database_instance(db, link->child_guid);
    const db_link *other = child ? child->last_link : NULL;
    while (other && other->parent_guid != link->parent_guid)
        other = other->earlier;
    return other;
}

static void join_link(const database *db, db_link *link) {
    link->parent = database_instance(db, link->parent_guid);
    link->child = database_instance(db, link->child_guid);
    if (link->child && !link->twin) {
        link->earlier = link->child->last_link;
        link->child->last_link = link;
    }
    link->meaning = meaning_of(link);
    if (link->meaning == LINK_BROKEN)
        return;
    link->child->has_parent = true;
    link->child->is_spawned |= link->meaning == LINK_SPAWNS;
    // ACE sets the destination from each marker in turn, so the last one counts.
    if (link->meaning == LINK_MARKS)
        link->parent->marker = link->child;
    if (link->parent->weenie->type == WEENIE_HOUSE)
        link->child->house = link->parent;
}

void database_finish(database *db) {
    size_t kept = 0;
    for (size_t i = 0; i < db->instances.count; i++) {
        db_instance *instance = db->instances.items[i];
        instance->weenie = database_weenie(db, instance->weenie_id);
        if (!instance->is_gone)
            db->instances.items[kept++] = instance;
    }
    db->instances.count = kept;
    kept = 0;
    for (size_t i = 0; i < db->links.count; i++) {
        db_link *link = &db->links.items[i];
        const db_instance *parent = idmap_get(&db->instances_by_guid, link->parent_guid);
        if (parent && i < parent->first_link)
            continue;
        link->twin = find_repeated(db, link);
        if (link->twin &&
            (link->may_repeat || link->twin->deletes_skipped != link->deletes_skipped))
            continue;
        db->links.items[kept] = *link;
        join_link(db, &db->links.items[kept++]);
    }
    db->links.count = kept;
}

void database_free(database *db) {
    sql_free(&db->lexer);
    free(db->files.items);
    free((void *)db->instances.items);
    free(db->links.items);
    free(db->spells.items);
    free(db->house_portals.items);
    free(db->points_of_interest.items);
    idmap_free(&db->instances_by_guid);
    idmap_free(&db->last_in_block);
    idmap_free(&db->weenies);
    arena_free(&db->memory);
}
