// The tiles of a walk map joined into one graph, and finding a position on it.
#pragma once

#include "walkmap/walk_tile.h"

#include <acdream/walkmap.h>

#define NO_REGION UINT32_MAX

typedef struct {
    walk_tile *tile;
    uint32_t first_region;
} joined_tile;

// Regions between which the body can walk both ways.
typedef struct {
    float area;
    uint32_t first_bridge; // Its range ends where the next group's begins.
} walk_group;

// `regions` and `groups` have one element more than they count, which ends the last range.
typedef struct {
    float spacing, radius;
    ARRAY(joined_tile) tiles; // By rising id. The graph does not own them.
    uint32_t region_count, border_count, group_count;
    walk_region *regions;
    walk_border *borders; // By the region that they leave.
    uint32_t *incoming;   // Their indices, by the region that they enter.
    walk_group *groups;
    uint32_t *bridges; // The groups that one-way borders lead to.
} walk_graph;

struct acd_walkmap {
    acd_world *world;
    const acd_layer *layer;
    acd_body unplaced;
    walk_graph graph;
    uint32_t version; // Rises whenever the regions are numbered anew.
};

// Makes all that follows `tiles`. False when memory runs out. Free it either way.
bool walk_graph_join(walk_graph *graph);
void walk_graph_free(walk_graph *graph);
const joined_tile *walk_graph_tile(const walk_graph *graph, uint32_t id);

// The region where a body stands, or over which it is by up to `headroom`; or NO_REGION.
uint32_t walk_locate(const walk_graph *graph, const acd_position *at, float headroom);
// The same for a body that was in `last` a moment ago, which is quicker. That may be any number.
uint32_t walk_relocate(const walk_graph *graph, const acd_position *at, float headroom,
                       uint32_t last);
// Whether a point is over the region, or one that it opens on.
bool walk_has_ground(const walk_graph *graph, uint32_t region, vec3 point);

typedef void region_visitor(void *user, uint32_t region);

// Visits the regions within `radius` of a point on the map, at every height, some more than once.
void walk_visit_near(const walk_graph *graph, vec3 point, float radius, region_visitor *visit,
                     void *user);

// The point of a border that is nearest on the map. Borders run along x or y.
static inline vec3 border_nearest(const walk_border *border, vec3 point) {
    vec3 a = border->ends[0], b = border->ends[1];
    return v3(clamp_float(point.x, min_float(a.x, b.x), max_float(a.x, b.x)),
              clamp_float(point.y, min_float(a.y, b.y), max_float(a.y, b.y)), (a.z + b.z) / 2);
}

static inline acd_position region_position(const walk_region *region) {
    return (acd_position){region->cell, region->origin, QUAT_IDENTITY};
}

// The ground of a region that is nearest to a point on the map, and no nearer to the region's
// sides than the middles of its squares are. Its cell is only a hint.
static inline acd_position region_place_near(const walk_graph *graph, const walk_region *region,
                                             vec3 point) {
    const float inset = graph->spacing / 2;
    point.x = min_float(max_float(point.x, region->west + inset), region->east - inset);
    point.y = min_float(max_float(point.y, region->south + inset), region->north - inset);
    point.z = region_height(region, point.x, point.y) + (region->below + region->above) / 2;
    return (acd_position){region->cell, v3_sub(point, block_offset(0, region->cell)),
                          QUAT_IDENTITY};
}
