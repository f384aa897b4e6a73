// A mesh's polygons again, four at a time with their bounds, for ruling out a touch at a glance.
#include "geometry/mesh.h"

typedef struct {
    lanes low, high;
} wide_box;

static wide_box joined(wide_box a, wide_box b) {
    return (wide_box){lanes_min(a.low, b.low), lanes_max(a.high, b.high)};
}

#define NO_BOX ((wide_box){each(INFINITY), each(-INFINITY)})

// A polygon is only nearly flat, and is tested as if it lay in its plane.
static wide_box bounds_of(const polygon *face) {
    wide_box bounds = NO_BOX;
    float off_plane = 0;
    for (uint32_t i = 0; i < face->edge_count; i++) {
        vec3 corner = polygon_corner(face, i);
        bounds = joined(bounds, (wide_box){lanes_of(corner), lanes_of(corner)});
        off_plane = max_float(off_plane, fabsf(plane_distance(face->plane, corner)));
    }
    lanes farthest = lanes_max(-bounds.low, bounds.high);
    float slack = 0.005f + 3 * off_plane + 1e-5f * (farthest[0] + farthest[1] + farthest[2]);
    return (wide_box){bounds.low - slack, bounds.high + slack};
}

static void set_box(four_boxes *boxes, uint32_t lane, wide_box b) {
    four_points_set(&boxes->low, lane, vec3_of(b.low));
    four_points_set(&boxes->high, lane, vec3_of(b.high));
}

typedef struct {
    float key;
    uint32_t index; // Of a polygon, and of its bounds.
} sorted_face;

// Puts the `wanted` lowest keys first, by Hoare's selection.
static void select_lowest(sorted_face *faces, int count, int wanted) {
    for (int first = 0, last = count - 1; first < last;) {
        float pivot = faces[wanted].key;
        int i = first, k = last;
        while (i <= k) {
            while (faces[i].key < pivot)
                i++;
            while (pivot < faces[k].key)
                k--;
            if (i <= k) {
                sorted_face swapped = faces[i];
                faces[i++] = faces[k];
                faces[k--] = swapped;
            }
        }
        // Only the side that holds the wanted place needs more sorting.
        first = k < wanted ? i : first;
        last = wanted < i ? k : last;
    }
}

// Halves along the longest side, so that each four are near each other.
static void sort_by_place(sorted_face *faces, uint32_t count, const wide_box *bounds) {
    if (count <= 4)
        return;
    wide_box spread = NO_BOX;
    for (uint32_t i = 0; i < count; i++) {
        lanes middle = bounds[faces[i].index].low + bounds[faces[i].index].high;
        spread = joined(spread, (wide_box){middle, middle});
    }
    vec3 size = vec3_of(spread.high - spread.low);
    int axis = size.y > size.x ? 1 : 0;
    if (size.z > size.x && size.z > size.y)
        axis = 2;
    for (uint32_t i = 0; i < count; i++)
        faces[i].key = bounds[faces[i].index].low[axis] + bounds[faces[i].index].high[axis];
    // Whole clusters first, so that theirs are near each other too.
    uint32_t half = count > 16 ? (count + 31) / 32 * 16 : (count + 7) / 8 * 4;
    select_lowest(faces, (int)count, (int)half);
    sort_by_place(faces, half, bounds);
    sort_by_place(faces + half, count - half, bounds);
}

typedef struct {
    const polygon *polygons;
    uint32_t count;
    sorted_face order[MOST_SCANNED_POLYGONS];
    wide_box bounds[MOST_SCANNED_POLYGONS];
} face_list;

// Returns the bounds of them all.
static wide_box fill_group(face_group *group, const face_list *faces, uint32_t first) {
    wide_box all = NO_BOX;
    for (uint32_t lane = 0; lane < 4; lane++) {
        bool used = first + lane < faces->count;
        uint32_t index = used ? faces->order[first + lane].index : 0;
        wide_box bounds = used ? faces->bounds[index] : NO_BOX;
        group->polygons[lane] = used ? &faces->polygons[index] : NULL;
        four_planes_set(&group->planes, lane, used ? faces->polygons[index].plane : NO_PLANE);
        set_box(&group->bounds, lane, bounds);
        all = joined(all, bounds);
    }
    return all;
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
    face_list faces;
    faces.polygons = built->polygons;
    faces.count = 0;
    for (uint32_t i = 0; i < built->polygon_count; i++)
        if (built->polygons[i].edge_count > 0) {
            faces.bounds[i] = bounds_of(&built->polygons[i]);
            faces.order[faces.count++].index = i;
        }
    // Four faces make a group, and in a larger mesh four groups a cluster. Spare lanes stay empty.
    uint32_t group_count = (faces.count + 3) / 4;
    bool clustered = group_count > MOST_GROUPS_WITHOUT_CLUSTERS;
    uint32_t slots = clustered ? (group_count + 3) / 4 * 4 : group_count;
    face_group *groups = ARENA_NEW(memory, face_group, slots);
    four_boxes *clusters = clustered ? ARENA_NEW(memory, four_boxes, slots / 4) : NULL;
    if (!groups || (clustered && !clusters))
        return false;
    if (clustered)
        sort_by_place(faces.order, faces.count, faces.bounds);
    wide_box all = NO_BOX;
    for (uint32_t i = 0; i < slots; i++) {
        wide_box bounds = fill_group(&groups[i], &faces, 4 * i);
        if (clustered)
            set_box(&clusters[i / 4], i % 4, bounds);
        all = joined(all, bounds);
    }
    if (faces.count > 0)
        built->extent = (box){vec3_of(all.low), vec3_of(all.high)};
    built->group_count = group_count;
    built->groups = groups;
    built->clusters = clusters;
    return true;
}
