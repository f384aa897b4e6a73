// Scenes: the portals, doors and creatures that a server would supply, for play without one.
#ifndef ACDREAM_SCENE_H
#define ACDREAM_SCENE_H

#include <acdream/layer.h>

// Read-only once made, so players on any threads may share one.
typedef struct acd_scene acd_scene;

typedef enum {
    ACD_SCENE_PORTAL = 0,
    ACD_SCENE_DOOR = 1,
    ACD_SCENE_CREATURE = 2,
    ACD_SCENE_HOUSE = 3, // Only `object.id` counts: the house, whose cells are closed.
} acd_scene_role;

typedef struct {
    const char *name; // "" if it has none.
    acd_scene_role role;
    uint32_t motion_table;    // Or 0.
    acd_object object;        // Ready for a layer; a door is closed. Ids count from 1.
    acd_position destination; // Of a portal.
    uint32_t reserved[8];
} acd_scene_item;

// Reads a scene file whole or not at all. For a NULL `path` it is the scene.json beside the data
// files, or an empty scene if there is none.
ACD_API acd_status acd_scene_read(acd_world *world, const char *path, acd_scene **scene,
                                  acd_error *error);
ACD_API void acd_scene_free(acd_scene *scene);

// Makes the text of a scene file from an export of ACE's world database (docs/scene.sql). A row
// that this world cannot use is left out, and told to `warn`, which may be NULL.
// Free `*scene_text` with acd_free.
ACD_API acd_status acd_scene_import(acd_world *world, const char *path, acd_line_fn *warn,
                                    void *user, char **scene_text, acd_error *error);

// Adds the text of a scene, as from acd_live_export_scene, to a file, which need not be there yet.
// All that the file has is kept, but that a portal takes its new destination. A file that is no
// scene of this world is left alone, and is an error. A NULL `scene_text` only checks for that.
ACD_API acd_status acd_scene_merge(acd_world *world, const char *path, const char *scene_text,
                                   acd_error *error);

// By index from 0; NULL past the last. The scene owns it.
ACD_API const acd_scene_item *acd_scene_get(const acd_scene *scene, size_t index);

#endif
