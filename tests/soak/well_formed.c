#include "soak/well_formed.h"

#define SLACK 0.02f

enum {
    STEPS = 8 // Between points that are tried, along each side of a triangle.
};

static vec3 corner_of(const dat_mesh *mesh, const dat_polygon *face, uint32_t index) {
    return mesh->vertices[face->corners[index % face->corner_count]].position;
}

static bool is_flat_and_convex(const dat_mesh *mesh, const dat_polygon *face) {
    for (uint32_t i = 0; i < face->corner_count; i++) {
        vec3 start = corner_of(mesh, face, i);
        vec3 inward = v3_cross(face->plane.normal, v3_sub(corner_of(mesh, face, i + 1), start));
        if (!v3_normalize(&inward) || fabsf(plane_distance(face->plane, start)) > 5 * SLACK)
            return false;
        for (uint32_t k = 0; k < face->corner_count; k++)
            if (v3_dot(inward, v3_sub(corner_of(mesh, face, k), start)) < -SLACK)
                return false;
    }
    return true;
}

static bool leads_to(const dat_tree *tree, uint32_t at, uint32_t index, vec3 point) {
    if (at >= tree->node_count)
        return false;
    const dat_node *node = &tree->nodes[at];
    if (!(v3_length(v3_sub(point, node->bounds.center)) <= node->bounds.radius + SLACK))
        return false;
    for (uint32_t i = 0; node->leaf && i < node->polygon_count; i++)
        if (node->polygons[i] == index)
            return true;
    if (node->leaf)
        return false;
    float height = plane_distance(node->plane, point);
    return (height >= -SLACK && leads_to(tree, node->positive, index, point)) ||
           (height <= SLACK && leads_to(tree, node->negative, index, point));
}

static bool leads_to_triangle(const dat_mesh *mesh, uint32_t index, uint32_t second) {
    const dat_polygon *face = &mesh->physics.polygons[index];
    vec3 first = corner_of(mesh, face, 0);
    vec3 one_way = v3_div(v3_sub(corner_of(mesh, face, second), first), STEPS);
    vec3 other_way = v3_div(v3_sub(corner_of(mesh, face, second + 1), first), STEPS);
    for (int i = 0; i <= STEPS; i++)
        for (int k = 0; i + k <= STEPS; k++) {
            vec3 point =
                v3_add(first, v3_add(v3_scale(one_way, (float)i), v3_scale(other_way, (float)k)));
            point = v3_sub(point, v3_scale(face->plane.normal, plane_distance(face->plane, point)));
            if (!leads_to(&mesh->physics.tree, 0, index, point))
                return false;
        }
    return true;
}

bool is_well_formed(const dat_mesh *mesh, uint32_t index) {
    const dat_polygon *face = &mesh->physics.polygons[index];
    if (!is_flat_and_convex(mesh, face))
        return false;
    for (uint32_t second = 1; second + 1 < face->corner_count; second++)
        if (!leads_to_triangle(mesh, index, second))
            return false;
    return true;
}
