#include "peer_world.h"

#include "base/array.h"

#include <stdlib.h>

typedef struct {
    peer *peer;
    vec3 offset; // Of the landblock that is being read.
    ARRAY(vec3) corners;
    ARRAY(const obstacle *) seen;
} exporter;

static void add_corner(exporter *e, vec3 corner) {
    expect(ARRAY_PUSH(e->corners, v3_add(corner, e->offset)), "out of memory");
}

static void add_ground(exporter *e, const terrain_cell *ground) {
    // By the diagonal, then the triangle.
    static const int corners[2][2][3] = {
        {{CORNER_SW, CORNER_SE, CORNER_NW}, {CORNER_NE, CORNER_NW, CORNER_SE}},
        {{CORNER_SW, CORNER_SE, CORNER_NE}, {CORNER_SW, CORNER_NE, CORNER_NW}}};
    for (int i = 0; i < 6; i++) {
        int corner = corners[ground->sw_to_ne][i / 3][i % 3];
        float x = ground->west + (corner & CORNER_SE ? CELL_SIZE : 0);
        float y = ground->south + (corner & CORNER_NW ? CELL_SIZE : 0);
        add_corner(e, v3(x, y, terrain_height(&ground->triangles[i / 3], x, y)));
    }
}

static void add_mesh(exporter *e, const placed_mesh *placed) {
    for (uint32_t i = 0; placed->mesh->root && i < placed->mesh->polygon_count; i++) {
        const polygon *face = &placed->mesh->polygons[i];
        for (uint32_t last = 2; last < face->edge_count; last++)
            for (uint32_t k = 0; k < 3; k++) {
                vec3 corner = polygon_corner(face, k == 0 ? 0 : last + k - 2);
                add_corner(e, frame_out(placed->frame, v3_scale(corner, placed->scale)));
            }
    }
}

// Once, though many cells may list it.
static void add_obstacle(exporter *e, const obstacle *object) {
    for (size_t i = 0; i < e->seen.count; i++)
        if (e->seen.items[i] == object)
            return;
    expect(ARRAY_PUSH(e->seen, object), "out of memory");
    for (uint32_t i = 0; i < object->shape_count; i++) {
        if (object->shape == SHAPE_MESHES)
            add_mesh(e, &object->meshes[i]);
        else
            peer_add_round(e->peer, v3_add(object->rounds[i].point, e->offset),
                           object->rounds[i].radius, object->rounds[i].height);
    }
}

static void add_landblock(exporter *e, const block *b, bool dungeon) {
    e->corners.count = e->seen.count = 0;
    for (uint32_t low = dungeon ? FIRST_ROOM : 1; low < FIRST_ROOM + b->room_slots; low++) {
        const cell *in = block_cell(b, low);
        if (!in)
            continue;
        if (id_is_room(low))
            add_mesh(e, &in->room.walls);
        else
            add_ground(e, &in->land.ground);
        if (!id_is_room(low) && building_at_home(in, REACH_ACE))
            add_mesh(e, &building_at_home(in, REACH_ACE)->shell);
        for (uint32_t i = 0; i < in->object_count; i++)
            if (block_of(in->objects[i].obstacle->position.cell) == b->id)
                add_obstacle(e, in->objects[i].obstacle);
    }
    if (e->corners.count > 0)
        peer_add_triangles(e->peer, e->corners.items, e->corners.count);
}

peer *peer_world_around(acd_view *view, const acd_position *at, peer_walker walker) {
    exporter e = {.peer = peer_create(walker)};
    expect(view_cover(view, at), "out of memory");
    bool dungeon = id_is_room(at->cell) && view->near.home->sealed;
    for (int i = 0; i < (dungeon ? 1 : 9); i++) {
        const block *b = dungeon ? view->near.home : view->near.around[i / 3][i % 3];
        if (!b)
            continue;
        e.offset = block_offset(at->cell, b->id);
        add_landblock(&e, b, dungeon);
    }
    free(e.corners.items);
    free(e.seen.items);
    return e.peer;
}
