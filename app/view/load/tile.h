// A landblock made ready to draw. It is read from the files afresh and shares nothing with the
// physics. Coordinates are the landblock's.
#pragma once

#include "load/land.h"
#include "load/model_set.h"

#include <acdream/world.h>

typedef struct room room;

typedef struct {
    vec3 position, color;
    float intensity, falloff;
} lamp;

#define LAMP_REACH 1.5f // In falloffs.

// A static object.
typedef struct {
    const render_model *model;
    frame frame;
    float scale;
    sphere bounds;
    const room *home; // Whose lamps light it; NULL for the sun.
    uint32_t pass;    // The last that drew it.
} prop;

typedef ARRAY(prop *) prop_list;

typedef struct {
    uint32_t corner_count; // 0 if its polygon is unusable.
    vec3 *corners;
    plane plane; // Its room is in front.
    box bounds;
    uint16_t other_cell, other_opening;
} room_opening;

typedef struct {
    uint32_t count;
    const uint16_t *cells;
} room_ids;

// A part of the screen, from -1 to 1 each way.
typedef struct {
    float left, bottom, right, top;
} window;

struct room {
    uint32_t id, environment, struct_key;
    bool seen_outside;
    frame frame;
    render_mesh *mesh;
    box bounds;
    uint32_t wall_count;
    plane *walls; // In its own frame. It is what lies in front of them all.
    uint32_t opening_count;
    room_opening *openings;
    room_ids visible;
    prop_list props;   // With those that reach in from elsewhere.
    ARRAY(lamp) lamps; // Its own first, then those that shine in.
    size_t own_lamps;
    // Notes of the walk through openings.
    uint32_t allowed, reached, pass;
    window seen, drawn; // In this walk, and in all walks of this pass.
};

// A way into a building.
typedef struct {
    room *room;
    const room_opening *opening;
    room_ids visible;
} building_entrance;

typedef enum {
    TILE_LAND,     // Terrain alone.
    TILE_OUTDOORS, // With objects, buildings, and the rooms that can be seen from outside.
    TILE_ALL,
} tile_detail;

typedef struct {
    uint32_t block;
    tile_detail detail;
    model_set models;
    land_vertex *land;                // Until it is uploaded.
    unsigned land_array, land_buffer; // OpenGL's; 0 where there is no land.
    sphere land_bounds;
    prop_list props; // Outdoors.
    ARRAY(building_entrance) entrances;
    idmap rooms;    // By the low word.
    bool has_exits; // Some room opens to the outdoors.
} tile;

// Fills in a tile whose block, detail and asset cache are set.
void tile_load(tile *t, acd_world *world, const land_textures *textures);
// These two are for the drawing thread. The first is as mesh_upload.
bool tile_upload(tile *t, long *budget);
void tile_free(tile *t);

static inline room *tile_room(const tile *t, uint32_t cell_id) {
    return idmap_get(&t->rooms, cell_id & 0xFFFF);
}

// Whether a point is in the room, or within `margin` of each of its walls.
bool room_holds_point(const room *r, vec3 point, float margin);

enum {
    MOST_ROOMS_TOUCHED = 32 // By something that moves. A prop may be in any number.
};

typedef struct {
    bool outdoors;
    uint32_t count;
    room *rooms[MOST_ROOMS_TOUCHED];
} presence;

// Where something shows that is in `home`, or outdoors if that is NULL: there, and beyond every
// opening that its box cuts. It warns once if there are too many rooms.
presence tile_presence(const tile *t, room *home, const box *bounds);

// ---- For loading: props.c and rooms.c

prop *tile_add_prop(tile *t, const render_model *shown, frame at, float scale, const room *home);
// Lists a prop wherever it shows.
void tile_spread_prop(tile *t, prop *placed, room *home);
void tile_load_rooms(tile *t, const dat_landblock_info *info);
