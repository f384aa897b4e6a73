// An object as collision sees it, with its shapes worked out for where it stands.
#pragma once

#include "geometry/model.h"
#include "math/grid.h"

#include <acdream/layer.h>
#include <acdream/rules.h>

typedef enum {
    SHAPE_MESHES,
    SHAPE_CYLINDERS,
    SHAPE_SPHERES,
} shape_kind;

// A sphere, or an upright cylinder standing on `point`.
typedef struct {
    vec3 point;
    float radius, height;
} round_shape;

typedef struct {
    uint32_t id; // 0 for one that is part of the world.
    uint32_t state;
    acd_kind kind;
    uint32_t model;
    acd_position position;
    shape_kind shape; // Only one kind of shape counts.
    uint32_t shape_count;
    const placed_mesh *meshes;
    const round_shape *rounds;
    box bounds;
} obstacle;

// A model standing somewhere. Scenery is posed at scale 1 and grown afterwards.
typedef struct {
    const model *model;
    acd_position position;
    float pose_scale, scale;
    bool by_mesh;
} instance;

// How the world is put together depends on the rules, so each entry of a cell's lists says for
// which it counts.
enum {
    REACH_ACE = 1,
    REACH_FULL = 2,
    REACH_BOTH = REACH_ACE | REACH_FULL,
};

static inline uint32_t reach_wanted(const acd_rules *rules) {
    return rules->full_reach ? REACH_FULL : REACH_ACE;
}

// An obstacle in one cell's list.
typedef struct {
    box bounds; // In the coordinates of the cell's landblock.
    uint32_t reach;
    const obstacle *obstacle;
} listing;

// The bytes of `shapes` that obstacle_build needs.
size_t obstacle_shape_bytes(const instance *source);
// Fills in all but the id, the state and the kind.
void obstacle_build(obstacle *built, const instance *source, void *shapes);
listing obstacle_listing(const obstacle *listed, uint32_t cell_id, uint32_t reach);

static inline bool kind_is_player(acd_kind kind) {
    return kind != ACD_KIND_CREATURE && kind != ACD_KIND_THING;
}

static inline bool kind_is_creature(acd_kind kind) {
    return kind != ACD_KIND_THING;
}
