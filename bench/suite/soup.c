#include "soup.h"

typedef ARRAY(const obstacle *) obstacle_list;

void soup_add_triangle(soup *all, vec3 a, vec3 b, vec3 c) {
    const vec3 corners[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        expect(ARRAY_PUSH(all->corners, v3_add(corners[i], all->offset)), "out of memory");
}

static void add_mesh(soup *all, const placed_mesh *placed) {
    for (uint32_t i = 0; placed->mesh->root && i < placed->mesh->polygon_count; i++) {
        const polygon *face = &placed->mesh->polygons[i];
        for (uint32_t last = 2; last < face->edge_count; last++)
            soup_add_triangle(all, placed_corner(placed, face, 0),
                              placed_corner(placed, face, last - 1),
                              placed_corner(placed, face, last));
    }
}

static void add_land(soup *all, const cell *land) {
    for (int half = 0; half < 2; half++) {
        vec3 corners[3];
        terrain_corners(&land->land.ground, half, corners);
        soup_add_triangle(all, corners[0], corners[1], corners[2]);
    }
    if (building_at_home(land, REACH_FULL))
        add_mesh(all, &building_at_home(land, REACH_FULL)->shell);
}

// Once, though many cells may list it.
static void add_obstacle(soup *all, obstacle_list *seen, const obstacle *object) {
    for (size_t i = 0; i < seen->count; i++)
        if (seen->items[i] == object)
            return;
    expect(ARRAY_PUSH(*seen, object), "out of memory");
    for (uint32_t i = 0; i < object->shape_count; i++) {
        if (object->shape == SHAPE_MESHES)
            add_mesh(all, &object->meshes[i]);
        else
            expect(ARRAY_PUSH(all->rounds, object->rounds[i]), "out of memory");
    }
}

soup soup_of(const block *b, bool dungeon, vec3 offset) {
    soup all = {.offset = offset};
    obstacle_list seen = {0};
    for (uint32_t low = dungeon ? FIRST_ROOM : 1; low < FIRST_ROOM + b->room_slots; low++) {
        const cell *in = block_cell(b, low);
        if (!in)
            continue;
        if (id_is_room(low))
            add_mesh(&all, &in->room.walls);
        else
            add_land(&all, in);
        for (uint32_t i = 0; i < in->object_count; i++)
            if (block_of(in->objects[i].obstacle->position.cell) == b->id)
                add_obstacle(&all, &seen, in->objects[i].obstacle);
    }
    free(seen.items);
    return all;
}
