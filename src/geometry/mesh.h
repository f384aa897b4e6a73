// Collision geometry, laid out at load so that a step only reads it.
#pragma once

#include "dat/records.h"

#include <assert.h>

// `inward` is the polygon's normal crossed with the edge, and not of unit length. Unused lanes are
// zero, which no point is beyond.
typedef struct {
    four_points start, inward;
} four_edges;

// Some polygons of a mesh. Each has the bit of its index; past 64 they share bits, so a set may
// hold more than was put in it.
typedef uint64_t face_bits;
#define ALL_FACES UINT64_MAX

typedef struct {
    plane plane;
    const four_edges *edges; // From the last corner to the first, then onwards.
    uint16_t edge_count;
    uint16_t key;
    uint8_t bit; // Its place in a face_bits.
    bool level;
    bool always_reached; // Only worked out for floors.
} polygon;

typedef struct bsp_node {
    sphere bounds;
    plane plane;
    union {
        const struct bsp_node *positive; // This and the next are NULL for none or an empty leaf.
        const polygon *const *polygons;  // In a leaf.
    };
    const struct bsp_node *negative;
    uint16_t polygon_count; // Not 0 exactly in a leaf.
    bool solid;
    face_bits faces; // Those in or under it.
} bsp_node;

static_assert(MOST_LEAF_POLYGONS <= UINT16_MAX, "a leaf's count must hold all that is decoded");

typedef struct {
    four_points low, high;
} four_boxes;

typedef struct {
    four_planes planes;
    four_boxes bounds;
    const polygon *polygons[4];
} face_group;

#define LEAST_FLOOR_Z 0.5f

enum {
    SLABS = 32,
    TABLE_FACES = 64, // As many as a face_bits has bits.
};

// A mesh is sliced along each axis. For a run of its polygons, these are the ones whose bounds
// begin in or before each slab, and those that end in or after it. Six lookups give all that a box
// may meet.
typedef struct {
    face_bits begun[3][SLABS], unfinished[3][SLABS];
    face_bits floors; // Those whose normal's z is above LEAST_FLOOR_Z.
    // For each polygon, three planes that stand square on it along its edges, with all of it well
    // in front of them, and then its own plane.
    const four_planes *fences;
} slab_table;

enum {
    MOST_GROUPS_WITHOUT_CLUSTERS = 3,
    MOST_SCANNED_POLYGONS = 512, // Beyond this the tree finds its way faster than a scan.
};

typedef struct {
    const bsp_node *root; // NULL if there is nothing to hit.
    sphere bounds;
    const polygon *polygons;
    uint32_t polygon_count, group_count;
    box extent;                 // Holds every polygon.
    const face_group *groups;   // NULL in a very large mesh.
    const four_boxes *clusters; // The bounds of the groups; NULL in a small mesh.
    uint32_t table_count;       // 0 in a very large mesh.
    const slab_table *slabs;
    lanes slab_origin, slabs_per_metre;
    // The planes of the root's chain of positive children, if it is long and ends in open space.
    uint32_t spine_groups;
    const four_planes *spine;
} mesh;

// A mesh where it stands.
typedef struct {
    const mesh *mesh;
    uint32_t block; // Whose coordinates `frame` is in.
    uint32_t model;
    frame frame;
    float scale, inverse_scale;
    bool is_regular; // It keeps shapes, which a rotation that is not of unit length does not.
    bool is_upright;
    box extent; // Of its polygons.
    lanes origin;
    four_points axes; // The x of each of the frame's axes, then the y, then the z.
} placed_mesh;

static inline face_bits bit_of(const polygon *face) {
    return (face_bits)1 << face->bit;
}

// Where the edge with this index starts.
static inline vec3 polygon_corner(const polygon *face, uint32_t index) {
    return four_points_get(&face->edges[index / 4].start, index % 4);
}

// Along each axis. It never falls as the point rises, however that rounds. NaN is in the first.
static inline lane_flags slabs_at(const mesh *shape, lanes point) {
    lanes place = (point - shape->slab_origin) * shape->slabs_per_metre;
    return __builtin_convertvector(lanes_min(each(SLABS - 1), lanes_max(each(0), place)),
                                   lane_flags);
}

// The corners go anticlockwise. The result points to `edges`.
polygon polygon_of_triangle(plane surface, const vec3 corners[3], four_edges *edges);

// False when memory runs out.
bool mesh_build(mesh *built, const dat_mesh *source, arena *memory);
bool mesh_group_faces(mesh *built, arena *memory);
// Whether a walk of the tree is sure to come to a polygon, for any sphere of up to SURE_RADIUS
// whose centre is over it and which overlaps it by SURE_OVERLAP.
#define SURE_RADIUS 5.0f
#define SURE_OVERLAP 0.02f
bool tree_always_reaches(const bsp_node *root, const polygon *face);
box mesh_vertex_bounds(const dat_mesh *source);

placed_mesh mesh_place(const mesh *shape, uint32_t block, uint32_t model, frame at, float scale);

// Holds every point at which a sphere's surface could meet the mesh's bounds.
box placed_mesh_bounds(const placed_mesh *placed);

// Without the scale.
static inline lanes placed_in_lanes(const placed_mesh *placed, lanes point) {
    four_points from = four_of(point - placed->origin);
    return (from.x * placed->axes.x + from.y * placed->axes.y) + from.z * placed->axes.z;
}

// With the scale, for two points that are the first two `heights` above `base`.
static inline void placed_in_column(const placed_mesh *placed, lanes base, lanes heights,
                                    wide points[2]) {
    four_points from = four_of(base - placed->origin);
    lanes level = from.x * placed->axes.x + from.y * placed->axes.y;
    lanes z = (base[2] + heights) - placed->origin[2];
    for (int i = 0; i < 2; i++)
        points[i].all = (level + z[i] * placed->axes.z) * placed->inverse_scale;
}

static inline vec3 placed_in(const placed_mesh *placed, vec3 point) {
    return vec3_of(placed_in_lanes(placed, lanes_of(point)));
}

// In the coordinates of the mesh's landblock.
static inline vec3 placed_corner(const placed_mesh *placed, const polygon *face, uint32_t index) {
    return frame_out(placed->frame, v3_scale(polygon_corner(face, index), placed->scale));
}
