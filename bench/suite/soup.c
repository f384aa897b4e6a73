#include "soup.h"

#include "math/trig.h"

enum {
    PRISM_SIDES = 12
};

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

static vec3 on_circle(vec3 middle, float radius, int side) {
    sin_cos angle = trig_sin_cos(2 * PI * side / PRISM_SIDES);
    return v3_add(middle, v3(radius * (float)angle.cos, radius * (float)angle.sin, 0));
}

static void add_prism(soup *all, round_shape shape) {
    bool is_sphere = shape.height == 0;
    float radius = shape.radius;
    vec3 base = v3_sub(shape.point, v3(0, 0, is_sphere ? radius : 0));
    vec3 up = v3(0, 0, is_sphere ? 2 * radius : shape.height);
    for (int i = 0; i < PRISM_SIDES; i++) {
        vec3 a = on_circle(base, radius, i), b = on_circle(base, radius, i + 1);
        soup_add_triangle(all, a, b, v3_add(b, up));
        soup_add_triangle(all, a, v3_add(b, up), v3_add(a, up));
        soup_add_triangle(all, v3_add(base, up), v3_add(a, up), v3_add(b, up));
    }
}

void soup_add_prisms(soup *all) {
    for (size_t i = 0; i < all->rounds.count; i++)
        add_prism(all, all->rounds.items[i]);
}
