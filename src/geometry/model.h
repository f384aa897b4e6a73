// What movement needs of a GfxObj, a Setup and a room's structure.
#pragma once

#include "geometry/assets.h"
#include "geometry/mesh.h"

// One GfxObj. The box and the ball decide which cells list it; they are never scaled.
typedef struct {
    mesh mesh;
    box box;
    sphere ball;
    bool has_ball;
} rigid_shape;

typedef struct {
    const rigid_shape *shape;
    frame pose;
    bool posed; // Otherwise it is at the object's own frame.
    float scale;
} model_part;

// A bare GfxObj is a model of one part.
typedef struct {
    uint32_t id;
    bool complete; // False if a part is absent: it can still walk, but stands nowhere as an object.
    bool has_mesh;
    bool free_heading;
    uint32_t part_count, cylinder_count, sphere_count;
    const model_part *parts;
    const dat_cylinder *cylinders;
    const sphere *spheres;
    sphere sorting_sphere;
    float step_up, step_down, height, radius;
    float extent; // Nothing that lists it in a cell is farther than this from its origin.
    uint32_t default_motion_table;
} model;

typedef struct {
    uint16_t key;
    plane plane;
    box bounds;
} keyed_plane;

typedef struct {
    uint32_t key;
    mesh mesh;
    box box;
    uint32_t wall_count; // The room is the space in front of all these planes.
    const plane *walls;
    const four_planes *wall_groups; // The same again.
    uint32_t face_count;            // The usable drawing polygons, by rising key.
    const keyed_plane *faces;
    uint32_t opening_count; // The structure's own list of openings; NULL where unusable.
    const plane *const *openings;
} room_shape;

acd_status model_get(assets *store, uint32_t id, const model **found, acd_error *error);
// Replaces `*shape` by the same with its parts as in a frame of an animation, or in its last.
acd_status model_pose(assets *store, uint32_t animation, uint32_t frame_index, const model **shape,
                      acd_error *error);
acd_status room_shape_get(assets *store, uint32_t environment_id, uint32_t key,
                          const room_shape **found, acd_error *error);
// The drawing polygon with this key, or NULL.
const keyed_plane *room_shape_face(const room_shape *shape, uint16_t key);

static inline bool model_collides(const model *m) {
    return m->has_mesh || m->cylinder_count > 0 || m->sphere_count > 0;
}

static inline frame part_frame(const model_part *part, frame object, float scale) {
    if (!part->posed)
        return object;
    return frame_compose(object, (frame){v3_scale(part->pose.origin, scale), part->pose.rotation});
}
