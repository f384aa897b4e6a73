// A landblock's collision geometry as plain polygons.
#include "physics/mover.h"
#include "world/rooms.h"

#include <acdream/audit.h>

enum {
    MOST_CORNERS = 255,
    ROUND_CORNERS = 16,
};

typedef struct {
    acd_face_fn *visit;
    void *user;
    acd_face face;
    vec3 corners[MOST_CORNERS];
} face_lister;

static void emit(face_lister *l, uint32_t corner_count, vec3 normal) {
    l->face.corners = l->corners;
    l->face.corner_count = corner_count;
    l->face.normal = normal;
    l->face.walkable = normal.z >= FLOOR_Z;
    l->visit(l->user, &l->face);
}

static void list_mesh(face_lister *l, const placed_mesh *placed) {
    vec3 offset = block_offset(l->face.cell, placed->block);
    for (uint32_t i = 0; placed->mesh->root && i < placed->mesh->polygon_count; i++) {
        const polygon *p = &placed->mesh->polygons[i];
        if (p->edge_count < 3 || p->edge_count > MOST_CORNERS)
            continue;
        for (uint32_t k = 0; k < p->edge_count; k++)
            l->corners[k] = v3_add(offset, placed_corner(placed, p, k));
        emit(l, p->edge_count, quat_rotate(placed->frame.rotation, p->plane.normal));
    }
}

static void list_object(face_lister *l, const obstacle *object) {
    for (uint32_t i = 0; i < object->shape_count; i++) {
        if (object->shape == SHAPE_MESHES) {
            list_mesh(l, &object->meshes[i]);
            continue;
        }
        const round_shape *shape = &object->rounds[i];
        vec3 top = v3_add(shape->point, block_offset(l->face.cell, object->position.cell));
        top.z += object->shape == SHAPE_CYLINDERS ? shape->height : shape->radius;
        for (int k = 0; k < ROUND_CORNERS; k++) {
            quat turn = acd_rotation_of_heading(-360.0f / ROUND_CORNERS * (float)k);
            l->corners[k] = v3_add(top, quat_rotate(turn, v3(0, shape->radius, 0)));
        }
        emit(l, ROUND_CORNERS, v3(0, 0, 1));
    }
}

static void list_terrain(face_lister *l, const land_cell *land) {
    const terrain_cell *ground = &land->ground;
    for (int half = 0; half < 2; half++) {
        int wet = terrain_corners(ground, half, l->corners);
        vec3 normal = ground->triangles[half].normal;
        acd_face face = {ACD_SURFACE_TERRAIN,
                         l->face.cell,
                         normal,
                         3,
                         l->corners,
                         .walkable = normal.z >= FLOOR_Z && !land->open_sea,
                         .water = wet >= 2};
        l->visit(l->user, &face);
    }
}

static void list_cell(face_lister *l, const cell *in) {
    bool indoors = id_is_room(in->id);
    l->face = (acd_face){indoors ? ACD_SURFACE_ROOM : ACD_SURFACE_BUILDING, .cell = in->id};
    if (indoors)
        list_mesh(l, &in->room.walls);
    else
        list_terrain(l, &in->land);
    const building *house = indoors ? NULL : building_at_home(in, REACH_FULL);
    if (house)
        list_mesh(l, &house->shell);
    l->face.surface = ACD_SURFACE_OBJECT;
    for (uint32_t i = 0; i < in->object_count; i++)
        if (in->objects[i].reach & REACH_FULL)
            list_object(l, in->objects[i].obstacle);
}

acd_status acd_list_faces(acd_world *world, uint32_t landblock, acd_face_fn *visit, void *user,
                          acd_error *error) {
    const block *home;
    acd_status status = pin_known_block(world, landblock, &home, error);
    if (status != ACD_OK)
        return status;
    face_lister l = {.visit = visit, .user = user};
    for (int i = 0; home->land && i < LAND_CELLS; i++)
        list_cell(&l, &home->land[i]);
    for (uint32_t i = 0; i < home->room_slots; i++)
        if (home->rooms[i])
            list_cell(&l, home->rooms[i]);
    store_unpin(&world->store, home);
    return ACD_OK;
}
