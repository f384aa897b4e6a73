// Small worlds for tests, saved as real data files.
//
//     world_builder *w = wb_new();
//     wb_plain(w);                                                 // Level ground at WB_GROUND.
//     wb_box(w, v3(90, 100, WB_GROUND), v3(100, 104, WB_GROUND + 0.5f)); // A step.
//     uint32_t room = wb_house(w, v3(60, 60, WB_GROUND), 0);
//     wb_save(w, scratch_folder("step").text);
//
// Things go into the current landblock, at its coordinates. Headings are in degrees.
// Every world has a region, and the human below with the demo world's shape and speeds.
#pragma once

#include "math/grid.h"
#include "worlds/mesh.h"

typedef struct world_builder world_builder;

#define WB_BLOCK 0xA9B40000u
#define WB_GROUND 20.0f

enum {
    WB_HUMAN = 0x02000001,
    WB_HUMAN_MOTIONS = 0x09000001,
    WB_OUTSIDE = 0, // In place of a room.
    WB_GRASS = 1,   // Terrain types.
    WB_WATER = 17,
};

world_builder *wb_new(void);
// Makes the folder if need be, writes both files and frees the builder.
void wb_save(world_builder *w, const char *folder);

// ---- Terrain. A height is rounded to the retail table, which has steps of 2 m.

// Adds level grass, and makes that landblock the current one. The result may be edited.
dat_landblock *wb_landblock(world_builder *w, uint32_t block, float z);
// WB_BLOCK, which becomes current, and its eight neighbours, all at WB_GROUND.
void wb_plain(world_builder *w);
void wb_select(world_builder *w, uint32_t block);
// These two set a vertex (0 to 8 each way) in every landblock that shares it.
void wb_height(world_builder *w, int x, int y, float z);
void wb_terrain(world_builder *w, int x, int y, int type, bool road, int scene_slot);
// Returns the slot that gives a vertex this scenery.
int wb_scene(world_builder *w, const dat_scene_object *objects, uint32_t count);
// An upright object that always appears, at this distance from its vertex and on any slope.
dat_scene_object wb_scene_object(uint32_t model, float x, float y);

// ---- Models. Each function returns the new record's id.

// These three free their meshes. Behind a mesh that is not closed, all space is solid.
uint32_t wb_model(world_builder *w, wb_mesh *mesh);
uint32_t wb_drawn_model(world_builder *w, wb_mesh *mesh); // Does not collide.
uint32_t wb_detailed_model(world_builder *w, wb_mesh *drawing, wb_mesh *physics);
uint32_t wb_box_model(world_builder *w, vec3 min, vec3 max);
uint32_t wb_cylinder_model(world_builder *w, float radius, float height);
uint32_t wb_sphere_model(world_builder *w, float center_z, float radius);
// The human with other step heights.
uint32_t wb_walker(world_builder *w, float step_up, float step_down);

// These three keep an `id` that is not 0, and then replace any record that has it.
uint32_t wb_setup(world_builder *w, const dat_setup *setup);
uint32_t wb_animation(world_builder *w, const dat_animation *animation);
uint32_t wb_motion_table(world_builder *w, const dat_motion_table *table);
// An animation of one part whose every frame moves the body by `step`.
uint32_t wb_stride(world_builder *w, uint32_t frame_count, vec3 step);

// The parts' frames of a pose, which a little-endian machine holds as they are stored.
static inline dat_pose wb_pose(const frame *frames) {
    return (dat_pose){.frames = (const uint8_t *)frames};
}

// ---- Static objects outdoors

void wb_object(world_builder *w, uint32_t model, vec3 at, float heading);
void wb_placed(world_builder *w, uint32_t model, frame at);
// A mesh in the landblock's coordinates, as an object with its origin in the middle. Frees it.
void wb_solid(world_builder *w, wb_mesh *mesh);
void wb_box(world_builder *w, vec3 min, vec3 max);
void wb_ramp(world_builder *w, vec3 min, vec3 max); // Rises northwards.

// ---- Rooms. Those outside any building make a dungeon, if the landblock's z is 0.

// A closed box. Returns its cell id, counting from 0x0100.
uint32_t wb_room(world_builder *w, vec3 min, vec3 max);
// The same with a niche in a top corner, since the game lets nobody into a room without openings.
uint32_t wb_lone_room(world_builder *w, vec3 min, vec3 max);
// Opens all that two rooms share of a wall, or of a floor and a ceiling.
void wb_join(world_builder *w, uint32_t a, uint32_t b);
// Opens only the flat box from `min` to `max`. `b` may be WB_OUTSIDE, where `a` touches its shell.
void wb_opening(world_builder *w, uint32_t a, uint32_t b, vec3 min, vec3 max);
// A small room that fills a gap through a wall, open to `a` and `b`, which may be WB_OUTSIDE.
uint32_t wb_doorway(world_builder *w, uint32_t a, uint32_t b, vec3 min, vec3 max);
// Adds polygons, such as a ramp, to the room's own shape. Frees the mesh.
void wb_room_solid(world_builder *w, uint32_t room, wb_mesh *mesh);
void wb_room_object(world_builder *w, uint32_t room, uint32_t model, vec3 at, float heading);
// A room sees the nearest rooms that portals lead to, up to 83, unless it is given a list.
void wb_visible(world_builder *w, uint32_t room, const uint32_t *rooms, uint32_t count);
// `cell` is a room or a land cell.
void wb_restrict(world_builder *w, uint32_t cell, uint32_t house);

// ---- Buildings

// Rooms that are added until the end belong to it. They, their openings and their contents are
// then in its coordinates, like the box of its shell.
void wb_begin_building(world_builder *w, vec3 at, float heading, vec3 min, vec3 max);
// Adds closed shapes, such as a roof, to the outside of the shell. Frees the mesh.
void wb_building_solid(world_builder *w, wb_mesh *mesh);
void wb_end_building(world_builder *w);
// One room of 8 x 8 x 3 m around `at`, with walls of 0.5 m. At heading 0 a doorway of 2 x 2.5 m
// is in the middle of its south wall. Returns the room; the doorway's id is the next.
uint32_t wb_house(world_builder *w, vec3 at, float heading);

// ---- For large worlds and odd files

typedef struct {
    uint32_t wall, floor, ceiling, outer_wall, roof;
} wb_surfaces;

// Surface ids for the rooms and buildings added from now on.
void wb_use_surfaces(world_builder *w, wb_surfaces surfaces);
// Gives the current landblock whatever objects, buildings and rooms `source` has in the end.
void wb_copy_contents(world_builder *w, uint32_t source);
// Any bytes as a record, in place of what the builder would write for that id.
void wb_portal_record(world_builder *w, uint32_t id, const void *bytes, size_t size);
void wb_cell_record(world_builder *w, uint32_t id, const void *bytes, size_t size);
