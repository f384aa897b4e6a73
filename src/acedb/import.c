// Opening a scene from whatever holds it: a scene file, ACE's SQL, or a table.
#include "acedb/import.h"

#include "base/words.h"
#include "os/file.h"
#include "scene/scene_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    acd_world *world;
    import_listener listener;
    database *db;
    acd_scene *scene;
} importer;

static acd_status create_scene(importer *im, acd_error *error) {
    im->scene = scene_create(im->world);
    return im->scene ? ACD_OK : error_no_memory(error);
}

// The lexer has opened a text that is no SQL.
static acd_status read_other(importer *im, const char *path, acd_error *error) {
    char *text;
    acd_status status = sql_take_text(&im->db->lexer, &text);
    if (status != ACD_OK)
        return status;
    sql_free(&im->db->lexer);
    // A table has its columns' names, so anything else is best refused as JSON.
    bool is_table =
        !strchr("{[", text[strspn(text, " \t\n")]) && !path_has_extension(path, ".json");
    if (is_table)
        status = create_scene(im, error);
    if (is_table && status == ACD_OK)
        status = scene_from_table(text, file_label(path), im->listener, im->scene, error);
    if (!is_table)
        status = scene_parse(im->world, text, file_label(path), &im->scene, error);
    free(text);
    return status;
}

// Leaves `im->scene` NULL if it is SQL.
static acd_status read_only_file(importer *im, const char *path, acd_error *error) {
    sql_lexer *lexer = &im->db->lexer;
    sql_open(lexer, path, error);
    if (lexer->status != ACD_OK)
        return lexer->status;
    if (path_has_extension(path, ".sql") || sql_looks_right(lexer))
        return database_read(im->db);
    return read_other(im, path, error);
}

static bool is_empty(const database *db) {
    return db->instances.count == 0 && db->weenies.count == 0 && db->spells.count == 0 &&
           db->points_of_interest.count == 0;
}

static acd_status read_all(importer *im, const char *const *paths, size_t count, acd_error *error) {
    acd_status status = ACD_OK;
    if (count == 1 && !file_is_folder(paths[0]))
        status = read_only_file(im, paths[0], error);
    else
        for (size_t i = 0; i < count && status == ACD_OK; i++)
            status = database_read_path(im->db, paths[i], error);
    if (status != ACD_OK || im->scene)
        return status;
    // A failed export leaves such a file, and a world without doors would give wrong answers.
    if (count > 0 && is_empty(im->db))
        return error_set(error, ACD_ERROR_FORMAT, "%s: there is no instance and no weenie in it",
                         file_label(paths[0]));
    database_finish(im->db);
    status = create_scene(im, error);
    return status == ACD_OK ? scene_from_database(im->db, im->listener, im->scene, error) : status;
}

acd_status import_files(acd_world *world, const char *const *paths, size_t count,
                        import_listener listener, database *db, acd_scene **scene,
                        acd_error *error) {
    importer im = {world, listener, db};
    acd_status status = read_all(&im, paths, count, error);
    if (status != ACD_OK)
        acd_scene_free(im.scene);
    *scene = status == ACD_OK ? im.scene : NULL;
    return status;
}

acd_status acd_scene_read_files(acd_world *world, const char *const *paths, size_t count,
                                acd_line_fn *warn, void *user, acd_scene **scene,
                                acd_error *error) {
    database db = {0};
    acd_status status =
        import_files(world, paths, count, (import_listener){warn, user}, &db, scene, error);
    database_free(&db);
    return status;
}

acd_status acd_scene_read(acd_world *world, const char *path, acd_scene **scene, acd_error *error) {
    buffer beside = {0};
    if (!path && file_find(world->files.folder, "scene.json", &beside))
        path = beside.bytes;
    *scene = NULL;
    acd_status status =
        beside.failed ? error_no_memory(error)
                      : acd_scene_read_files(world, &path, path ? 1 : 0, NULL, NULL, scene, error);
    buffer_free(&beside);
    return status;
}

acd_status acd_scene_import(acd_world *world, const char *path, acd_line_fn *warn, void *user,
                            char **scene_text, acd_error *error) {
    acd_scene *scene;
    *scene_text = NULL;
    acd_status status = acd_scene_read_files(world, &path, 1, warn, user, &scene, error);
    if (status == ACD_OK)
        status = acd_scene_text(scene, scene_text, error);
    acd_scene_free(scene);
    return status;
}
