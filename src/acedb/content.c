// Reading a builder's SQL over its base, and sorting the rows by landblock.
#include "acedb/content.h"

#include "acedb/import.h"
#include "math/grid.h"
#include "os/file.h"

#include <stdlib.h>

const content_block *content_block_of(const acd_content *content, uint32_t landblock) {
    return content ? idmap_get(&content->blocks, block_of(landblock)) : NULL;
}

bool acd_content_has_landblock(const acd_content *content, uint32_t landblock) {
    const content_block *rows = content_block_of(content, landblock);
    return rows && rows->is_judged;
}

// NULL when memory runs out.
static content_block *block_for(acd_content *content, uint32_t id) {
    content_block *rows = idmap_get(&content->blocks, block_of(id));
    if (rows)
        return rows;
    rows = ARENA_NEW(&content->db.memory, content_block, 1);
    return rows && idmap_put(&content->blocks, block_of(id), rows) ? rows : NULL;
}

static bool index_instance(acd_content *content, const db_instance *placed) {
    content_block *rows = block_for(content, placed->written.cell);
    if (!rows || !ARRAY_PUSH(rows->instances, placed))
        return false;
    rows->is_judged |= content_judges(content, placed->source);
    uint32_t target =
        placed->weenie ? weenie_whole(placed->weenie, PROPERTY_ACTIVATION_TARGET, 0) : 0;
    return target == 0 || idmap_put(&content->scripted, target, content);
}

static bool index_link(acd_content *content, const db_link *link) {
    if (!idmap_put(&content->linked, link->child_guid, content))
        return false;
    if (!content_judges(content, link->source))
        return true;
    const db_instance *end = link->parent ? link->parent : link->child;
    content_block *rows =
        block_for(content, end ? end->written.cell : landblock_of_guid(link->parent_guid));
    if (!rows)
        return false;
    rows->is_judged = true;
    return ARRAY_PUSH(rows->links, link);
}

static bool index_rows(acd_content *content) {
    const database *db = &content->db;
    for (size_t i = 0; i < db->instances.count; i++)
        if (!index_instance(content, db->instances.items[i]))
            return false;
    for (size_t i = 0; i < db->links.count; i++)
        if (!index_link(content, &db->links.items[i]))
            return false;
    return true;
}

static acd_status read_rows(acd_world *world, const char *const *paths, size_t count,
                            size_t base_count, import_listener listener, acd_content *content,
                            acd_scene **scene, acd_error *error) {
    database *db = &content->db;
    acd_status status = ACD_OK;
    for (size_t i = 0; i < base_count && status == ACD_OK; i++)
        status = database_read_path(db, paths[i], error);
    content->base_file_count = (uint32_t)db->files.count;
    if (status == ACD_OK)
        status =
            import_files(world, paths + base_count, count - base_count, listener, db, scene, error);
    if (status != ACD_OK)
        return status;
    if (base_count > 0 && db->files.count == content->base_file_count)
        return error_set(error, ACD_ERROR_FORMAT, "%s: is no SQL, so it can have no base",
                         file_label(paths[base_count]));
    return index_rows(content) ? ACD_OK : error_no_memory(error);
}

acd_status acd_content_read(acd_world *world, const char *const *paths, size_t count,
                            size_t base_count, acd_line_fn *warn, void *user, acd_content **content,
                            acd_scene **scene, acd_error *error) {
    *content = NULL;
    *scene = NULL;
    if (base_count >= count)
        return error_set(error, ACD_ERROR_ARGUMENT, "there is a base, but no SQL to judge");
    acd_content *made = calloc(1, sizeof *made);
    if (!made)
        return error_no_memory(error);
    const import_listener listener = {warn, user, .is_auditing = true};
    acd_status status = read_rows(world, paths, count, base_count, listener, made, scene, error);
    if (status != ACD_OK) {
        acd_scene_free(*scene);
        *scene = NULL;
    }
    if (status == ACD_OK && made->db.files.count > 0)
        *content = made;
    else
        acd_content_free(made);
    return status;
}

void acd_content_free(acd_content *content) {
    if (!content)
        return;
    for (size_t i = 0; i < content->blocks.capacity; i++) {
        content_block *rows = content->blocks.slots[i].value;
        if (!rows)
            continue;
        free((void *)rows->instances.items);
        free((void *)rows->links.items);
    }
    idmap_free(&content->blocks);
    idmap_free(&content->linked);
    idmap_free(&content->scripted);
    database_free(&content->db);
    free(content);
}
