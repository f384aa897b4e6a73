// Lists of polygons, and the models and room shapes that are made from them.
#pragma once

#include "worlds/dat_writer.h"

enum {
    WB_MOST_CORNERS = 24,
};

// Convex, and anticlockwise seen from the front. Behind it is solid.
typedef struct {
    uint32_t count;
    vec3 corners[WB_MOST_CORNERS];
    uint32_t surface; // A Surface id.
    bool portal;      // An opening, which does not collide.
} wb_polygon;

// {0} is empty. Polygons get the keys 0, 1, ... in the order added.
typedef struct {
    ARRAY(wb_polygon) polygons;
    uint32_t surface; // For the polygons added from now on; 0 for plain grey.
    bool smooth;      // Polygons share their vertices and normals.
} wb_mesh;

enum {
    WB_GREY_SURFACE = 0x08000001,
    WB_CLEAR_SURFACE = 0x08000002,
};

void wb_add_polygon(wb_mesh *mesh, const vec3 *corners, uint32_t count);
void wb_add_quad(wb_mesh *mesh, vec3 a, vec3 b, vec3 c, vec3 d);
void wb_add_box(wb_mesh *mesh, vec3 min, vec3 max);
// Half of a box: it rises from min.z in the south to max.z in the north.
void wb_add_ramp(wb_mesh *mesh, vec3 min, vec3 max);
void wb_mesh_free(wb_mesh *mesh);

// ---- For the builder.

void mesh_append(wb_mesh *mesh, const wb_mesh *more);
// Makes its corners relative to `origin`.
void mesh_move_origin(wb_mesh *mesh, vec3 origin);

// Faces 0 to 5 are at the least and greatest x, then y, then z.
box box_face(box b, int face);
// A flat box as a polygon that faces out of the box whose `face` it lies on, or into it.
void mesh_add_rectangle(wb_mesh *mesh, box flat, int face, bool inward);
// One face of a box, less the `holes` that lie on it.
void mesh_add_wall(wb_mesh *mesh, box b, int face, bool inward, const box *holes, size_t count);
// Where two boxes touch. False unless that is flat and has an area.
bool shared_rectangle(box a, box b, box *shared);

plane polygon_plane(const wb_polygon *polygon);
sphere bounds_of(const wb_polygon *polygons, size_t count);

// Keys count the polygons that are not portals. With `open_portals`, the space behind a portal
// is empty; without, a building's shell stays solid inside.
void encode_physics_tree(buffer *out, const wb_mesh *mesh, bool open_portals);
// `physics` may be NULL, or the same mesh.
void encode_gfxobj(buffer *out, uint32_t id, const wb_mesh *drawing, const wb_mesh *physics);
// All but the key. The mesh's portals must come first. Fills in the surfaces that it uses.
void encode_cell_struct(buffer *out, const wb_mesh *mesh, box volume, id_list *surfaces);
