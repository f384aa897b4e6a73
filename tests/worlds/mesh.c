#include "worlds/mesh.h"

#include <stdlib.h>
#include <string.h>

void wb_add_polygon(wb_mesh *mesh, const vec3 *corners, uint32_t count) {
    require(count >= 3 && count <= WB_MOST_CORNERS / 2, "a polygon needs 3 to 12 corners");
    wb_polygon polygon = {.count = count,
                          .surface = mesh->surface ? mesh->surface : WB_GREY_SURFACE};
    memcpy(polygon.corners, corners, count * sizeof *corners);
    PUSH(mesh->polygons, polygon);
}

void wb_add_quad(wb_mesh *mesh, vec3 a, vec3 b, vec3 c, vec3 d) {
    wb_add_polygon(mesh, (vec3[]){a, b, c, d}, 4);
}

void wb_mesh_free(wb_mesh *mesh) {
    free(mesh->polygons.items);
    *mesh = (wb_mesh){0};
}

void mesh_append(wb_mesh *mesh, const wb_mesh *more) {
    for (size_t i = 0; i < more->polygons.count; i++)
        PUSH(mesh->polygons, more->polygons.items[i]);
}

void mesh_move_origin(wb_mesh *mesh, vec3 origin) {
    for (size_t i = 0; i < mesh->polygons.count; i++) {
        wb_polygon *polygon = &mesh->polygons.items[i];
        for (uint32_t k = 0; k < polygon->count; k++)
            polygon->corners[k] = v3_sub(polygon->corners[k], origin);
    }
}

static float *coordinate(vec3 *v, int axis) {
    return axis == 0 ? &v->x : axis == 1 ? &v->y : &v->z;
}

box box_face(box b, int face) {
    float *low = coordinate(&b.min, face / 2), *high = coordinate(&b.max, face / 2);
    *low = *high = face % 2 ? *high : *low;
    return b;
}

void mesh_add_rectangle(wb_mesh *mesh, box flat, int face, bool inward) {
    int u = 1 << (face / 2 + 1) % 3, v = 1 << (face / 2 + 2) % 3;
    bool positive = (face % 2 == 1) != inward;
    wb_add_quad(mesh, flat.min, box_corner(&flat, positive ? u : v), flat.max,
                box_corner(&flat, positive ? v : u));
}

bool shared_rectangle(box a, box b, box *shared) {
    *shared = (box){v3_max(a.min, b.min), v3_min(a.max, b.max)};
    vec3 size = v3_sub(shared->max, shared->min);
    return !boxes_apart(&a, &b) && (size.x > 0) + (size.y > 0) + (size.z > 0) == 2;
}

void mesh_add_wall(wb_mesh *mesh, box b, int face, bool inward, const box *holes, size_t count) {
    box rest = box_face(b, face), hole;
    size_t i = 0;
    while (i < count && !shared_rectangle(rest, holes[i], &hole))
        i++;
    if (i == count) {
        mesh_add_rectangle(mesh, rest, face, inward);
        return;
    }
    // Cut away the strips on either side of the hole, and then those below and above it.
    for (int axis = 0; axis < 3; axis++) {
        box before = rest, after = rest;
        *coordinate(&before.max, axis) = *coordinate(&rest.min, axis) =
            *coordinate(&hole.min, axis);
        *coordinate(&after.min, axis) = *coordinate(&rest.max, axis) = *coordinate(&hole.max, axis);
        if (*coordinate(&before.min, axis) < *coordinate(&before.max, axis))
            mesh_add_wall(mesh, before, face, inward, holes + i + 1, count - i - 1);
        if (*coordinate(&after.min, axis) < *coordinate(&after.max, axis))
            mesh_add_wall(mesh, after, face, inward, holes + i + 1, count - i - 1);
    }
}

void wb_add_box(wb_mesh *mesh, vec3 min, vec3 max) {
    for (int face = 0; face < 6; face++)
        mesh_add_wall(mesh, (box){min, max}, face, false, NULL, 0);
}

void wb_add_ramp(wb_mesh *mesh, vec3 min, vec3 max) {
    vec3 c[8];
    for (int i = 0; i < 8; i++)
        c[i] = box_corner(&(box){min, max}, i);
    wb_add_quad(mesh, c[0], c[1], c[7], c[6]);
    wb_add_quad(mesh, c[3], c[2], c[6], c[7]);
    wb_add_quad(mesh, c[0], c[2], c[3], c[1]);
    wb_add_polygon(mesh, (vec3[]){c[1], c[3], c[7]}, 3);
    wb_add_polygon(mesh, (vec3[]){c[0], c[6], c[2]}, 3);
}

plane polygon_plane(const wb_polygon *polygon) {
    plane result;
    require(dat_polygon_plane(polygon->corners, polygon->count, &result), "a polygon has no area");
    return result;
}

sphere bounds_of(const wb_polygon *polygons, size_t count) {
    if (count == 0)
        return (sphere){{0, 0, 0}, 0};
    box extent = box_empty();
    for (size_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < polygons[i].count; k++)
            extent = box_with(extent, polygons[i].corners[k]);
    sphere bounds = {v3_scale(v3_add(extent.min, extent.max), 0.5f), 0};
    for (size_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < polygons[i].count; k++)
            bounds.radius =
                max_float(bounds.radius, v3_length(v3_sub(polygons[i].corners[k], bounds.center)));
    bounds.radius += 0.001f;
    return bounds;
}
