// A mesh's polygons again, by where they lie: in slabs for spheres, and in groups of four for rays.
#include "geometry/mesh.h"

typedef struct {
    lanes low, high;
} wide_box;

static wide_box joined(wide_box a, wide_box b) {
    return (wide_box){lanes_min(a.low, b.low), lanes_max(a.high, b.high)};
}

#define NO_BOX ((wide_box){each(INFINITY), each(-INFINITY)})

// Each plane is pushed out to the farthest corner, since a polygon need not be convex.
static four_planes fence_of(const polygon *face, float slack) {
    four_points inward = face->edges->inward;
    lanes length_sq = four_dots(inward, inward), scale = each(0);
    for (int i = 0; i < 4; i++)
        scale[i] = length_sq[i] > 1e-12f ? 1 / sqrtf(length_sq[i]) : 0;
    four_planes fence = {inward.x * scale, inward.y * scale, inward.z * scale, each(0)};
    lanes least = each(INFINITY);
    for (uint32_t i = 0; i < face->edge_count; i++)
        least =
            lanes_min(least, four_distances(&fence, four_of(lanes_of(polygon_corner(face, i)))));
    fence.d = slack - least;
    four_planes_set(&fence, 3, face->plane);
    return fence;
}

// A polygon is only nearly flat, and is tested as if it lay in its plane.
static wide_box bounds_of(const polygon *face, four_planes *fence) {
    wide_box bounds = NO_BOX;
    float off_plane = 0;
    for (uint32_t i = 0; i < face->edge_count; i++) {
        vec3 corner = polygon_corner(face, i);
        bounds = joined(bounds, (wide_box){lanes_of(corner), lanes_of(corner)});
        off_plane = max_float(off_plane, fabsf(plane_distance(face->plane, corner)));
    }
    lanes farthest = lanes_max(-bounds.low, bounds.high);
    float slack = 0.005f + 3 * off_plane + 1e-5f * (farthest[0] + farthest[1] + farthest[2]);
    *fence = fence_of(face, slack);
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

static bool fill_slabs(mesh *built, const face_list *faces, const four_planes *fences, wide_box all,
                       arena *memory) {
    uint32_t table_count = (built->polygon_count + TABLE_FACES - 1) / TABLE_FACES;
    slab_table *tables = ARENA_NEW(memory, slab_table, table_count);
    if (!tables)
        return false;
    // The first slab and the last are left empty, for all that is outside the mesh.
    lanes width = (all.high - all.low) / (SLABS - 2.02f);
    built->slab_origin = all.low - width * 1.01f;
    built->slabs_per_metre = 1 / width;
    built->slabs = tables;
    built->table_count = table_count;
    for (uint32_t i = 0; i < faces->count; i++) {
        uint32_t index = faces->order[i].index;
        lane_flags first = slabs_at(built, faces->bounds[index].low);
        lane_flags last = slabs_at(built, faces->bounds[index].high);
        slab_table *table = &tables[index / TABLE_FACES];
        face_bits bit = bit_of(&built->polygons[index]);
        for (int axis = 0; axis < 3; axis++) {
            table->begun[axis][first[axis]] |= bit;
            table->unfinished[axis][last[axis]] |= bit;
        }
        table->floors |= built->polygons[index].plane.normal.z > LEAST_FLOOR_Z ? bit : 0;
        table->fences = &fences[index - index % TABLE_FACES];
    }
    for (slab_table *table = tables; table < tables + table_count; table++)
        for (int axis = 0; axis < 3; axis++)
            for (int i = 1; i < SLABS; i++) {
                table->begun[axis][i] |= table->begun[axis][i - 1];
                table->unfinished[axis][SLABS - 1 - i] |= table->unfinished[axis][SLABS - i];
            }
    return true;
}

bool mesh_group_faces(mesh *built, arena *memory) {
    if (!group_spine(built, memory))
        return false;
    built->extent = box_around(built->bounds.center, INFINITY);
    if (built->polygon_count > MOST_SCANNED_POLYGONS)
        return true;
    four_planes *fences = ARENA_NEW(memory, four_planes, built->polygon_count);
    if (!fences)
        return false;
    face_list faces;
    faces.polygons = built->polygons;
    faces.count = 0;
    for (uint32_t i = 0; i < built->polygon_count; i++)
        if (built->polygons[i].edge_count > 0) {
            faces.bounds[i] = bounds_of(&built->polygons[i], &fences[i]);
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
    return fill_slabs(built, &faces, fences, all, memory);
}
