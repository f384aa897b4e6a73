// Scenes made from ACE's world database: from its SQL, or from a table exported by docs/scene.sql.
#pragma once

#include "acedb/database.h"

#include <acdream/scene.h>

// Who is told what is left out. `warn` may be NULL.
typedef struct {
    acd_line_fn *warn;
    void *user;
    bool is_auditing; // An audit lists the rows that SQL leaves out, so those are not told.
} import_listener;

// acd_scene_read_files, which adds what is SQL to `db`, and finishes that.
acd_status import_files(acd_world *world, const char *const *paths, size_t count,
                        import_listener listener, database *db, acd_scene **scene,
                        acd_error *error);
// The database is finished, and the scene is new; it is finished here.
acd_status scene_from_database(const database *db, import_listener listener, acd_scene *scene,
                               acd_error *error);
// The same for a table, whose text is cut up.
acd_status scene_from_table(char *text, const char *label, import_listener listener,
                            acd_scene *scene, acd_error *error);
