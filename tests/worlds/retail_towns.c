// Props, houses and the settlements made of them.
#include "math/trig.h"
#include "worlds/retail_parts.h"

#define FLOOR_Z 0.02f // Just clear of the terrain, which runs through every house.
#define HOUSE_REACH 11.5f

// A shape turned on a lathe, with bulges and waists.
static wb_mesh turned_mesh(generator *g, uint32_t rings, float height) {
    static const uint32_t surfaces[] = {PLASTER, MASONRY, ROCK, PLANKS, TIMBER, TILES};
    wb_mesh mesh = {.surface = surfaces[random_below(g, COUNT_OF(surfaces))], .smooth = true};
    uint32_t sides = 6 + random_below(g, 7);
    float waist = random_between(g, -0.1f, 0.4f);
    vec3 below[12], above[12], base[12];
    for (uint32_t ring = 0; ring <= rings; ring++) {
        float t = 2 * (float)ring / (float)rings - 1;
        float radius = PROP_RADIUS * (0.9f - waist * t * t);
        for (uint32_t i = 0; i < sides; i++) {
            sin_cos turn = trig_sin_cos(2 * PI * i / sides);
            above[i] = v3(radius * (float)turn.cos, radius * (float)turn.sin, height * (t + 1) / 2);
        }
        for (uint32_t i = 0; ring > 0 && i < sides; i++)
            wb_add_quad(&mesh, below[i], below[(i + 1) % sides], above[(i + 1) % sides], above[i]);
        for (uint32_t i = 0; i < sides; i++) {
            below[i] = above[i];
            if (ring == 0)
                base[sides - 1 - i] = above[i];
        }
    }
    wb_add_polygon(&mesh, base, sides);
    wb_add_polygon(&mesh, above, sides);
    return mesh;
}

static uint32_t add_cylinder_prop(generator *g, uint32_t part, float height) {
    return wb_setup(g->w, &(dat_setup){.part_count = 1,
                                       .parts = &part,
                                       .placement_count = 1,
                                       .placements = &(dat_placement){0},
                                       .cylinder_count = 1,
                                       .cylinders = &(dat_cylinder){{0, 0, 0}, 0.5f, height},
                                       .height = height,
                                       .radius = PROP_RADIUS,
                                       .sorting_sphere = {{0, 0, height / 2}, height}});
}

// A quarter collide by their polygons, of which they have as many as retail's; half by a cylinder.
void add_props(generator *g, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        bool solid = i % 4 == 0;
        float height = random_between(g, 0.8f, 2.2f);
        wb_mesh mesh =
            turned_mesh(g, solid ? 5 + random_below(g, 11) : 2 + random_below(g, 6), height);
        uint32_t model = solid ? wb_model(g->w, &mesh) : wb_drawn_model(g->w, &mesh);
        PUSH(g->props, i % 2 ? add_cylinder_prop(g, model, height) : model);
    }
}

static void add_roof_and_posts(world_builder *w) {
    wb_mesh mesh = {.surface = TILES};
    vec3 sw = v3(-8, -6, 3.5f), se = v3(8, -6, 3.5f), ne = v3(8, 6, 3.5f), nw = v3(-8, 6, 3.5f);
    vec3 west = v3(-5, 0, 7), east = v3(5, 0, 7);
    wb_add_quad(&mesh, sw, se, east, west);
    wb_add_quad(&mesh, ne, nw, west, east);
    wb_add_polygon(&mesh, (vec3[]){se, ne, east}, 3);
    wb_add_polygon(&mesh, (vec3[]){nw, sw, west}, 3);
    mesh.surface = TIMBER;
    static const float posts[] = {-8, -4, -2.25f, 2, 3.75f, 7.75f};
    for (size_t i = 0; i < COUNT_OF(posts); i++) {
        wb_add_box(&mesh, v3(posts[i], -6.125f, -0.5f), v3(posts[i] + 0.25f, -6, 3.5f));
        wb_add_box(&mesh, v3(posts[i], 6, -0.5f), v3(posts[i] + 0.25f, 6.125f, 3.5f));
    }
    wb_building_solid(w, &mesh);
}

static void add_cellar(world_builder *w, uint32_t east_room) {
    wb_use_surfaces(w, (wb_surfaces){MASONRY, FLAGSTONES, TIMBER, 0, 0});
    uint32_t stairs = wb_room(w, v3(-3, 2.5f, -3), v3(3, 5, 3));
    wb_mesh ramp = {.surface = PLANKS};
    wb_add_quad(&ramp, v3(-3, 2.5f, -3), v3(3, 2.5f, FLOOR_Z), v3(3, 5, FLOOR_Z), v3(-3, 5, -3));
    wb_room_solid(w, stairs, &ramp);
    wb_doorway(w, east_room, stairs, v3(3, 2.5f, FLOOR_Z), v3(3.5f, 5, 2.5f));
    wb_join(w, stairs, wb_room(w, v3(-7.5f, -2, -3), v3(-3, 5, -0.25f)));
}

// Three rooms in a row, entered by the middle one, which is returned.
static uint32_t add_house(generator *g, vec3 at, float heading) {
    world_builder *w = g->w;
    wb_use_surfaces(w, (wb_surfaces){PLASTER, PLANKS, TIMBER, PLASTER, TILES});
    wb_begin_building(w, at, heading, v3(-8, -6, -0.5f), v3(8, 6, 3.5f));
    add_roof_and_posts(w);
    uint32_t hall = wb_room(w, v3(-3, -5.5f, FLOOR_Z), v3(3, 1.5f, 3));
    uint32_t west = wb_room(w, v3(-7.5f, -5.5f, FLOOR_Z), v3(-3.5f, 1.5f, 3));
    uint32_t east = wb_room(w, v3(3.5f, -5.5f, FLOOR_Z), v3(7.5f, 5.5f, 3));
    wb_doorway(w, hall, WB_OUTSIDE, v3(-1, -6, FLOOR_Z), v3(1, -5.5f, 2.5f));
    wb_doorway(w, hall, west, v3(-3.5f, -3, FLOOR_Z), v3(-3, -1, 2.5f));
    wb_doorway(w, hall, east, v3(3, -3, FLOOR_Z), v3(3.5f, -1, 2.5f));
    wb_doorway(w, west, WB_OUTSIDE, v3(-6.5f, -6, 1.25f), v3(-5, -5.5f, 2.25f));
    if (chance(g, 43))
        wb_doorway(w, east, WB_OUTSIDE, v3(5, -6, 1.25f), v3(6.5f, -5.5f, 2.25f));
    if (chance(g, 47))
        add_cellar(w, east);
    wb_room_object(w, hall, HANGING_LAMP, v3(0, -2, 2.99f), 0);
    const struct {
        uint32_t room;
        float x, y;
    } corners[] = {{hall, -2, 0.75f},      {hall, 2, 0.75f},      {west, -6.75f, 0.75f},
                   {west, -6.75f, -4.75f}, {east, 6.75f, -4.75f}, {east, 6.75f, 4.75f}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        uint32_t model = random_prop(g);
        wb_room_object(w, corners[i].room, model, v3(corners[i].x, corners[i].y, FLOOR_Z),
                       random_heading(g));
    }
    wb_end_building(w);
    return hall;
}

// The middle of a land cell, since a building collides only in its own; north and south by turns.
static vec3 house_site(int index, int houses, float z) {
    int column = 4 - (houses + 1) / 4 + index / 2;
    return v3(CELL_SIZE * (float)column + 12, index % 2 ? 84 : 108, z);
}

static bool is_clear(vec3 point, int houses) {
    for (int i = 0; i < houses; i++)
        if (v3_length(v3_sub(point, house_site(i, houses, point.z))) < HOUSE_REACH)
            return false;
    return fabsf(point.y - 96) > 4;
}

acd_position add_settlement(generator *g, float z, int houses, int objects) {
    acd_position inside = {0, house_site(0, houses, z + FLOOR_Z), QUAT_IDENTITY};
    for (int i = 0; i < houses; i++) {
        float heading = (i % 2 ? 180.0f : 0.0f) + random_between(g, -25, 25);
        uint32_t hall = add_house(g, house_site(i, houses, z), heading);
        if (i == 0)
            inside.cell = hall;
    }
    while (objects > 0) {
        vec3 at = v3(0, 0, z);
        at.x = random_between(g, 26, 166);
        at.y = random_between(g, 56, 136);
        if (!is_clear(at, houses))
            continue;
        uint32_t model = random_prop(g);
        wb_object(g->w, model, at, random_heading(g));
        objects--;
    }
    return inside;
}
