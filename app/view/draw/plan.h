// Works out what a frame shows, and in which order, without calling OpenGL.
//
// Terrain has no holes and rooms may overlap, so one depth buffer cannot hold everything. The
// outdoors is one pass. Rooms are further passes, cut to the openings they are seen through.
#pragma once

#include "draw/paint.h"
#include "load/stream.h"

// Something that moves.
typedef struct {
    const render_model *model;
    const frame *pose; // Of each part, or NULL to leave the model to itself.
    acd_position position;
    float scale;
    float indoors;      // From 0, lit by the sun, to 1, lit by lamps.
    uint32_t lamp_room; // Whose lamps those are.
    const char *name;   // Shown over it, or NULL.
    bool is_portal;     // Gets a whirl.
    bool seen;          // The plan sets these two.
    presence where;
} actor;

typedef struct {
    camera camera;
    double clock;   // The game's, which sets the time of day.
    double seconds; // Runs whatever animates by itself.
    float depth;    // From 0 under the sky to 1 deep indoors, with fixed light and no fog.
    bool has_lamp;
    acd_position lamp_bearer;
    actor *actors;
    size_t actor_count;
    const paint_list *marks; // Or NULL.
    float portal_space;      // How much of the view it covers, from 0 to 1.
} scene;

typedef struct {
    float x, y, z, w;
} texel;

// Instances of one mesh, which follow each other in the table.
typedef struct {
    float distance; // Of the farthest.
    const render_mesh *mesh;
    uint32_t first, count;
} run;

typedef struct {
    size_t first, count;
} span;

typedef struct {
    span runs;           // Far to near.
    span entries, exits; // Of `openings`: what it is seen through, and where it opens outdoors.
} pass;

typedef struct {
    unsigned array;
    vec3 offset;
} land_draw;

typedef struct {
    float distance;
    render_mesh *mesh;
    texel data[4];
} mesh_instance;

typedef struct {
    float distance;
    const building_entrance *entrance;
    const tile *tile;
    window window;
} seen_entrance;

typedef struct {
    bool is_indoors;
    bool is_in_rock; // The camera is outside every room of a dungeon.
    window outside;  // Empty if none of the outdoors shows.
    pass outdoors, indoors;
    ARRAY(pass) look_ins; // Far to near.
    ARRAY(land_draw) lands;
    ARRAY(run) runs;
    ARRAY(texel) table;  // Instances and lamps, as shaders/mesh.glsl reads them.
    paint_list openings; // Triangles.
    paint_list shutters; // Openings too small on the screen to be worth looking into.
    size_t room_count;
    render_mesh *swirl;

    // Working state.
    const scene *scene;
    const streamer *tiles;
    uint32_t pass, walk; // Stamps, which only grow.
    bool told_of_long_walk;
    ARRAY(mesh_instance) instances;
    ARRAY(room *) rooms;
    ARRAY(seen_entrance) candidates;
} frame_plan;

void plan_frame(frame_plan *plan, const streamer *tiles, const scene *shown);
void plan_free(frame_plan *plan);

// ---- Adding to the pass that is being planned. `offset` is that of the thing's landblock.

void plan_room(frame_plan *plan, const room *r, vec3 offset);
void plan_prop(frame_plan *plan, prop *placed, vec3 offset, const frustum *view);
void plan_actor(frame_plan *plan, actor *moving, const frustum *view);
// Groups what was added into runs, and begins the next pass.
span plan_close_pass(frame_plan *plan);
// One instance that belongs to no pass. Returns its place in the table.
uint32_t plan_lone_instance(frame_plan *plan, frame at, vec3 scale);
// For structs that begin with a float, their distance.
void sort_far_to_near(void *items, size_t count, size_t size);
// In its own landblock.
box actor_box(const actor *moving);
