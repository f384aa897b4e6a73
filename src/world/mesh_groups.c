// A mesh's polygons again, four at a time with their bounds, for ruling out a touch at a glance.
#include "world/mesh.h"

#include <stdlib.h>

// A polygon is only nearly flat, and is tested as if it lay in its plane.
static box bounds_of(const polygon *face) {
    box bounds = box_empty();
    float slack = 0.005f;
    for (uint32_t i = 0; i < face->edge_count; i++) {
        vec3 corner = face->edges[i].start;
        bounds = box_with(bounds, corner);
        slack = max_float(slack, 0.005f + 3 * fabsf(plane_distance(face->plane, corner)) +
                                     1e-5f * v3_length(corner));
    }
    vec3 margin = v3(slack, slack, slack);
    return (box){v3_sub(bounds.min, margin), v3_add(bounds.max, margin)};
}

static void set_box(four_boxes *boxes, uint32_t lane, box b) {
    four_points_set(&boxes->low, lane, b.min);
    four_points_set(&boxes->high, lane, b.max);
}

typedef struct {
    const polygon *polygon;
    box bounds;
    float key;
} sorted_face;

static int compare_faces(const void *first, const void *second) {
    float a = ((const sorted_face *)first)->key, b = ((const sorted_face *)second)->key;
    return (a > b) - (a < b);
}

// Halves along the longest side, so that each four are near each other.
static void sort_by_place(sorted_face *faces, uint32_t count) {
    if (count <= 4)
        return;
    box spread = box_empty();
    for (uint32_t i = 0; i < count; i++)
        spread = box_with(spread, v3_add(faces[i].bounds.min, faces[i].bounds.max));
    vec3 size = v3_sub(spread.max, spread.min);
    vec3 axis = size.z > size.x && size.z > size.y ? v3(0, 0, 1)
                : size.y > size.x                  ? v3(0, 1, 0)
                                                   : v3(1, 0, 0);
    for (uint32_t i = 0; i < count; i++)
        faces[i].key = v3_dot(axis, v3_add(faces[i].bounds.min, faces[i].bounds.max));
    qsort(faces, count, sizeof *faces, compare_faces);
    uint32_t half = (count + 7) / 8 * 4;
    sort_by_place(faces, half);
    sort_by_place(faces + half, count - half);
}

static void fill_groups(const sorted_face *faces, uint32_t count, face_group *groups,
                        four_boxes *clusters, uint32_t group_slots) {
    for (uint32_t g = 0; g < group_slots; g++) {
        box all = box_empty();
        for (uint32_t lane = 0; lane < 4; lane++) {
            const sorted_face *face = 4 * g + lane < count ? &faces[4 * g + lane] : NULL;
            four_planes_set(&groups[g].planes, lane, face ? face->polygon->plane : NO_PLANE);
            set_box(&groups[g].bounds, lane, face ? face->bounds : box_empty());
            groups[g].polygons[lane] = face ? face->polygon : NULL;
            all = face ? box_union(all, face->bounds) : all;
        }
        if (clusters)
            set_box(&clusters[g / 4], g % 4, all);
    }
}

static bool group_spine(mesh *built, arena *memory) {
    uint32_t length = 0;
    const bsp_node *node = built->root;
    for (; node && node->polygon_count == 0; node = node->positive)
        length++;
    if (length < 3 || (node && node->solid))
        return true;
    built->spine_groups = (length + 3) / 4;
    four_planes *spine = ARENA_NEW(memory, four_planes, built->spine_groups);
    node = built->root;
    for (uint32_t i = 0; spine && i < 4 * built->spine_groups; i++) {
        four_planes_set(spine, i, i < length ? node->plane : NO_PLANE);
        node = i < length ? node->positive : node;
    }
    built->spine = spine;
    return spine != NULL;
}

bool mesh_group_faces(mesh *built, arena *memory) {
    if (!group_spine(built, memory))
        return false;
    built->extent = box_around(built->bounds.center, INFINITY);
    if (built->polygon_count > MOST_SCANNED_POLYGONS)
        return true;
    sorted_face faces[MOST_SCANNED_POLYGONS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < built->polygon_count; i++)
        if (built->polygons[i].edge_count > 0)
            faces[count++] = (sorted_face){&built->polygons[i], bounds_of(&built->polygons[i]), 0};
    for (uint32_t i = 0; i < count; i++)
        built->extent = i ? box_union(built->extent, faces[i].bounds) : faces[i].bounds;
    uint32_t group_count = (count + 3) / 4;
    bool clustered = group_count > MOST_GROUPS_WITHOUT_CLUSTERS;
    uint32_t slots = clustered ? (group_count + 3) / 4 * 4 : group_count;
    face_group *groups = ARENA_NEW(memory, face_group, slots);
    four_boxes *clusters = clustered ? ARENA_NEW(memory, four_boxes, slots / 4) : NULL;
    if (!groups || (clustered && !clusters))
        return false;
    if (clustered)
        sort_by_place(faces, count);
    fill_groups(faces, count, groups, clusters, slots);
    built->group_count = group_count;
    built->groups = groups;
    built->clusters = clusters;
    return true;
}
