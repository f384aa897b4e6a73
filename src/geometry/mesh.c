#include "geometry/mesh.h"

static void set_edge(four_edges *edges, uint32_t index, vec3 normal, vec3 start, vec3 end) {
    four_points_set(&edges[index / 4].start, index % 4, start);
    four_points_set(&edges[index / 4].inward, index % 4, v3_cross(normal, v3_sub(end, start)));
}

static void build_polygon(polygon *built, const dat_polygon *source, const dat_vertex *vertices,
                          four_edges *edges) {
    *built = (polygon){source->plane, edges, source->corner_count, source->key,
                       .level = v3_equal(source->plane.normal, v3(0, 0, 1))};
    vec3 start = vertices[source->corners[source->corner_count - 1]].position;
    for (uint32_t i = 0; i < source->corner_count; i++) {
        vec3 end = vertices[source->corners[i]].position;
        set_edge(edges, i, source->plane.normal, start, end);
        start = end;
    }
}

polygon polygon_of_triangle(plane surface, const vec3 corners[3], four_edges *edges) {
    *edges = (four_edges){0};
    for (uint32_t i = 0; i < 3; i++)
        set_edge(edges, i, surface.normal, corners[i], corners[(i + 1) % 3]);
    return (polygon){surface, edges, .edge_count = 3};
}

// Unusable polygons keep their index, and have no edges.
static polygon *build_polygons(const dat_mesh *source, arena *memory) {
    const dat_faces *faces = &source->physics;
    size_t group_count = 0;
    for (uint32_t i = 0; i < faces->count; i++)
        group_count += (faces->polygons[i].corner_count + 3u) / 4;
    four_edges *edges = ARENA_NEW(memory, four_edges, group_count);
    polygon *polygons = ARENA_NEW(memory, polygon, faces->count);
    if (!polygons || !edges)
        return NULL;
    for (uint32_t i = 0; i < faces->count; i++) {
        if (faces->polygons[i].usable)
            build_polygon(&polygons[i], &faces->polygons[i], source->vertices, edges);
        polygons[i].bit = i % TABLE_FACES;
        edges += (polygons[i].edge_count + 3) / 4;
    }
    return polygons;
}

typedef struct {
    const dat_tree *tree;
    const polygon *polygons;
    bsp_node *next_node;
    const polygon **next_reference;
} tree_builder;

static const bsp_node *build_node(tree_builder *b, uint32_t index) {
    if (index == DAT_NO_INDEX)
        return NULL;
    const dat_node *source = &b->tree->nodes[index];
    bsp_node node = {.bounds = source->bounds, .plane = source->plane, .solid = source->solid};
    if (source->leaf) {
        node.polygons = b->next_reference;
        for (uint32_t i = 0; i < source->polygon_count; i++)
            if (b->polygons[source->polygons[i]].edge_count > 0)
                b->next_reference[node.polygon_count++] = &b->polygons[source->polygons[i]];
        b->next_reference += node.polygon_count;
        if (node.polygon_count == 0)
            return NULL;
    }
    bsp_node *built = b->next_node++;
    *built = node;
    if (!source->leaf) {
        built->positive = build_node(b, source->positive);
        built->negative = build_node(b, source->negative);
        built->faces = (built->positive ? built->positive->faces : 0) |
                       (built->negative ? built->negative->faces : 0);
    }
    for (uint32_t i = 0; i < built->polygon_count; i++)
        built->faces |= bit_of(built->polygons[i]);
    return built;
}

bool mesh_build(mesh *built, const dat_mesh *source, arena *memory) {
    *built = (mesh){0};
    const dat_tree *tree = &source->physics.tree;
    if (source->physics.count == 0 || tree->node_count == 0)
        return true;
    // Counted first, so that the nodes lie together in the order of a walk. Empty leaves go.
    size_t node_count = 0, reference_count = 0;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        if (!tree->nodes[i].leaf || tree->nodes[i].polygon_count > 0)
            node_count++;
        reference_count += tree->nodes[i].polygon_count;
    }
    polygon *polygons = build_polygons(source, memory);
    tree_builder b = {.tree = tree, .polygons = polygons};
    b.next_node = ARENA_NEW(memory, bsp_node, node_count);
    b.next_reference = ARENA_NEW(memory, const polygon *, reference_count);
    if (!b.polygons || !b.next_node || !b.next_reference)
        return false;
    *built = (mesh){build_node(&b, 0), tree->nodes[0].bounds, b.polygons,
                    .polygon_count = source->physics.count};
    if (!mesh_group_faces(built, memory))
        return false;
    // Only a floor that the tree is sure to find may be stood on without walking the tree.
    for (uint32_t i = 0; built->groups && i < built->polygon_count; i++)
        polygons[i].always_reached = polygons[i].plane.normal.z > LEAST_FLOOR_Z &&
                                     tree_always_reaches(built->root, &polygons[i]);
    return true;
}

box mesh_vertex_bounds(const dat_mesh *source) {
    box bounds = source->vertex_count > 0 ? box_empty() : (box){0};
    for (uint32_t i = 0; i < source->vertex_count; i++)
        bounds = box_with(bounds, source->vertices[i].position);
    return bounds;
}

placed_mesh mesh_place(const mesh *shape, uint32_t block, uint32_t model, frame at, float scale) {
    axes a = quat_axes(at.rotation);
    four_points columns = {{a.x.x, a.y.x, a.z.x}, {a.x.y, a.y.y, a.z.y}, {a.x.z, a.y.z, a.z.z}};
    bool regular = fabsf(quat_dot(at.rotation, at.rotation) - 1) < 1e-4f && scale > 0;
    // The box round the turned box, a little larger so that rounding cannot leave a polygon out.
    vec3 half = v3_scale(v3_sub(shape->extent.max, shape->extent.min), 0.5f * scale);
    vec3 middle =
        frame_out(at, v3_scale(v3_add(shape->extent.max, shape->extent.min), 0.5f * scale));
    lanes reach = lanes_abs(lanes_of(a.x)) * half.x + lanes_abs(lanes_of(a.y)) * half.y +
                  lanes_abs(lanes_of(a.z)) * half.z +
                  0.001f * (v3_length(half) + v3_length(v3_sub(middle, at.origin)));
    box extent = {v3_sub(middle, vec3_of(reach)), v3_add(middle, vec3_of(reach))};
    if (!regular || !v3_is_finite(half))
        extent = box_around(v3(0, 0, 0), INFINITY);
    return (placed_mesh){shape,   block,
                         model,   at,
                         scale,   1 / scale,
                         regular, quat_is_upright(at.rotation),
                         extent,  lanes_of(at.origin),
                         columns};
}

box placed_mesh_bounds(const placed_mesh *placed) {
    if (!placed->is_regular)
        return box_around(v3(0, 0, 0), INFINITY);
    sphere bounds = placed->mesh->bounds;
    float slack = 0.02f + 0.001f * (v3_length(bounds.center) + fabsf(bounds.radius));
    return box_around(frame_out(placed->frame, v3_scale(bounds.center, placed->scale)),
                      (fabsf(bounds.radius) + slack) * placed->scale);
}
