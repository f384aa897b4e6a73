// The world as a traveller first sees it: portals joined by straight walks. It is hopeful, so it
// guides a search and proves nothing.
#pragma once

#include "scene/scene.h"

// A point on the map of the whole world. One can walk only within a space: a dungeon, named by its
// landblock, or the OUTDOORS with all its buildings and caves.
typedef struct {
    uint32_t space;
    float x, y;
} map_spot;

#define OUTDOORS 1u

typedef struct {
    uint32_t id; // In the scene.
    uint32_t exit;
    map_spot at;
    bool is_doubtful; // It seems to hang in the air, or lie in the ground.
} map_portal;

// Where one or more portals lead. Those follow each other among the portals.
typedef struct {
    map_spot at;
    uint32_t first_portal, portal_count;
} map_exit;

// Of the portals that work, and whose two ends the data files have. One allocation.
typedef struct {
    uint32_t portal_count, exit_count;
    map_portal *portals;
    map_exit *exits;    // By rising space.
    uint32_t *by_space; // Indexes of the portals, by the rising space of where they stand.
} portal_map;

typedef struct {
    uint32_t first, end;
} index_range;

// Made once for a scene, which may be NULL. NULL when memory runs out.
const portal_map *portal_map_of(const acd_scene *shared);
// Without a world, every room is taken to be a dungeon's. Sets `*failed` when memory runs out.
map_spot spot_of(const acd_world *world, const acd_position *position, bool *failed);
// In `by_space`, and in `exits`.
index_range portals_in_space(const portal_map *map, uint32_t space);
index_range exits_in_space(const portal_map *map, uint32_t space);

// Infinite between spaces.
static inline float spot_distance(map_spot a, map_spot b) {
    float east = a.x - b.x, north = a.y - b.y;
    return a.space == b.space ? sqrtf(east * east + north * north) : INFINITY;
}
