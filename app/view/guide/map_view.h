// The map of where the player is, or of the world. A thread makes and draws it, with a margin, so
// that a frame only shows a picture. {0} is closed.
#pragma once

#include "common/common.h"
#include "common/job.h"

#include <acdream/map.h>

typedef ARRAY(acd_map_mark) mark_array;

typedef struct {
    acd_map *map;       // NULL before the first, and if it cannot be made.
    uint32_t landblock; // That it was made round.
    mark_array marks;   // By rising kind.
} loaded_map;

// What a picture is drawn for.
typedef struct {
    bool is_world, shows_hidden;
    acd_position here; // It picks the landblock and the floor.
    acd_position corner;
    float scale, symbol_zoom;
    int width, height;
} map_order;

typedef struct {
    map_order order;
    acd_map_viewport viewport;
    mark_array marks; // That are in it, by rising kind.
    bool is_drawn;
    acd_error error; // Why it is not.
} map_picture;

// It points into itself, so it stays where it is.
typedef struct {
    bool is_open, shows_world;
    bool is_panned; // Otherwise it follows the player, or shows the whole world.
    acd_position center;
    float spans[2]; // Metres across, here and of the world; 0 is the usual.

    loaded_map maps[2]; // The same two.
    map_picture shown;  // Its pixels are in `texture`.
    bool is_current;
    unsigned texture;

    thread_job job; // The rest is its own.
    acd_world *world;
    const acd_scene *scene;
    loaded_map made;
    bool has_made;
    map_picture coming;
} map_view;

// What a canvas of this size shows now, without pixels.
acd_map_viewport map_view_fit(const map_view *view, const acd_position *here, int width,
                              int height);
// By pixels of that viewport.
void map_view_pan(map_view *view, const acd_map_viewport *canvas, acd_pixel by);
void map_view_zoom(map_view *view, const acd_map_viewport *canvas, acd_pixel at, float notches);
void map_view_recenter(map_view *view);

// Takes a picture that is done, and orders another if that no longer covers the canvas. Of `wanted`
// it fills in the part of the map. `objects` may be NULL.
void map_view_update(map_view *view, acd_world *world, const acd_scene *objects,
                     const acd_map_viewport *canvas, map_order wanted);
// That of the picture, or NULL.
const acd_map *map_view_shown(const map_view *view);

// Drops all that points into the scene.
void map_view_forget(map_view *view);
void map_view_free(map_view *view);
