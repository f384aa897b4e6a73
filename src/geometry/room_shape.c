#include "geometry/model.h"

#include <stdlib.h>

typedef struct {
    uint32_t count;
    const room_shape *shapes;
} environment;

static int compare_keys(const void *a, const void *b) {
    return ((const keyed_plane *)a)->key - ((const keyed_plane *)b)->key;
}

const keyed_plane *room_shape_face(const room_shape *shape, uint16_t key) {
    keyed_plane wanted = {.key = key};
    return bsearch(&wanted, shape->faces, shape->face_count, sizeof wanted, compare_keys);
}

static box face_bounds(const dat_mesh *source, const dat_polygon *face) {
    box bounds = box_empty();
    for (uint32_t i = 0; i < face->corner_count; i++)
        bounds = box_with(bounds, source->vertices[face->corners[i]].position);
    return bounds;
}

// The volume is the chain of positive children; the rest of the tree means nothing.
static bool build_walls(room_shape *shape, const dat_tree *tree, arena *memory) {
    plane *walls = ARENA_NEW(memory, plane, tree->node_count);
    if (!walls)
        return false;
    for (uint32_t i = 0; i < tree->node_count && !tree->nodes[i].leaf; i = tree->nodes[i].positive)
        walls[shape->wall_count++] = tree->nodes[i].plane;
    shape->walls = walls;
    uint32_t slots = (shape->wall_count + 3) / 4 * 4;
    four_planes *groups = ARENA_NEW(memory, four_planes, slots / 4);
    for (uint32_t i = 0; groups && i < slots; i++)
        four_planes_set(groups, i, i < shape->wall_count ? walls[i] : NO_PLANE);
    shape->wall_groups = groups;
    return groups != NULL;
}

static bool build_faces(room_shape *shape, const dat_cell_struct *source, arena *memory) {
    const dat_faces *drawing = &source->mesh.drawing;
    keyed_plane *faces = ARENA_NEW(memory, keyed_plane, drawing->count);
    const plane **openings = ARENA_NEW(memory, const plane *, source->portal_count);
    if (!faces || !openings)
        return false;
    for (uint32_t i = 0; i < drawing->count; i++) {
        const dat_polygon *face = &drawing->polygons[i];
        if (face->usable)
            faces[shape->face_count++] =
                (keyed_plane){face->key, face->plane, face_bounds(&source->mesh, face)};
    }
    bool in_order = true;
    for (uint32_t i = 1; i < shape->face_count; i++)
        in_order &= faces[i - 1].key < faces[i].key;
    if (!in_order)
        qsort(faces, shape->face_count, sizeof *faces, compare_keys);
    shape->faces = faces;
    for (uint32_t i = 0; i < source->portal_count; i++) {
        uint32_t index = source->portal_polygons[i];
        const keyed_plane *face =
            index != DAT_NO_INDEX ? room_shape_face(shape, drawing->polygons[index].key) : NULL;
        openings[i] = face ? &face->plane : NULL;
    }
    shape->openings = openings;
    shape->opening_count = source->portal_count;
    return true;
}

static acd_status make_environment(assets *store, uint32_t id, arena *scratch, const void **asset,
                                   acd_error *error) {
    dat_environment record;
    acd_status status =
        dat_load_solid_environment(store->files->portal, id, scratch, &record, error);
    if (status != ACD_OK)
        return status;
    environment *made = ARENA_NEW(&store->memory, environment, 1);
    room_shape *shapes = ARENA_NEW(&store->memory, room_shape, record.struct_count);
    if (!made || !shapes)
        return error_no_memory(error);
    for (uint32_t i = 0; i < record.struct_count; i++) {
        const dat_cell_struct *source = &record.structs[i];
        shapes[i].key = source->key;
        shapes[i].box = mesh_vertex_bounds(&source->mesh);
        if (!mesh_build(&shapes[i].mesh, &source->mesh, &store->memory) ||
            !build_walls(&shapes[i], &source->cell_tree, &store->memory) ||
            !build_faces(&shapes[i], source, &store->memory))
            return error_no_memory(error);
    }
    *made = (environment){record.struct_count, shapes};
    *asset = made;
    return ACD_OK;
}

acd_status room_shape_get(assets *store, uint32_t environment_id, uint32_t key,
                          const room_shape **found, acd_error *error) {
    const void *asset;
    acd_status status = assets_get(store, environment_id, make_environment, &asset, error);
    if (status != ACD_OK)
        return status;
    const environment *all = asset;
    // A key is nearly always its own index.
    uint32_t first = key < all->count && all->shapes[key].key == key ? key : 0;
    for (uint32_t i = first; i < all->count; i++) {
        *found = &all->shapes[i];
        if (all->shapes[i].key == key)
            return ACD_OK;
    }
    return error_set(error, ACD_ERROR_NOT_FOUND, "Environment 0x%08X has no structure %u",
                     environment_id, key);
}
