// Bodies shut in with shapes as heavy as retail's heaviest, so that they keep running into them.
//
// Retail's rooms have 10 polygons on average, and at most 113 vertices and a tree 63 deep. A
// building's shell has about 100 polygons; the most in any mesh is not known.
#include "suite.h"

#include "math/trig.h"
#include "world/world.h"
#include "worlds/world_builder.h"

#define HEAVY_WORLD SCRATCH_DIR "/heavy"
#define ROOM_RADIUS 5.0f
#define ROOM_HEIGHT 4.0f

static const struct {
    const char *title;
    int wall_sides;             // Of a round wall in the room; or 0.
    int rock_sides, rock_rings; // Of four rocks that stand in it; or 0.
} CASES[] = {
    {"average room", 4, 0, 0},
    {"deepest room", 57, 0, 0},
    {"meshes like a building's shell", 0, 12, 8},
    {"meshes five times that", 0, 12, 40},
};

static vec3 on_circle(int i, int sides, float radius, float z) {
    sin_cos turn = trig_sin_cos(2 * PI * (i % sides) / sides);
    return v3(radius * (float)turn.cos, radius * (float)turn.sin, z);
}

// Faces outwards if `low` is below `high`.
static void add_band(wb_mesh *faces, int sides, float low_radius, float low, float high_radius,
                     float high) {
    for (int i = 0; i < sides; i++)
        wb_add_quad(
            faces, on_circle(i, sides, low_radius, low), on_circle(i + 1, sides, low_radius, low),
            on_circle(i + 1, sides, high_radius, high), on_circle(i, sides, high_radius, high));
}

static uint32_t add_rock(world_builder *w, int sides, int rings) {
    wb_mesh faces = {0};
    float radius = 1.2f, z = 0;
    for (int ring = 1; ring <= rings; ring++) {
        float share = (float)ring / (float)rings;
        float next = 1.2f - share * share + 0.3f / (float)rings * (float)(ring % 2);
        add_band(&faces, sides, radius, z, next, 2.5f * share);
        radius = next;
        z = 2.5f * share;
    }
    vec3 top[WB_MOST_CORNERS], bottom[WB_MOST_CORNERS];
    for (int i = 0; i < sides; i++) {
        top[i] = on_circle(i, sides, radius, z);
        bottom[i] = on_circle(sides - i, sides, 1.2f, 0);
    }
    wb_add_polygon(&faces, top, (uint32_t)sides);
    wb_add_polygon(&faces, bottom, (uint32_t)sides);
    return wb_model(w, &faces);
}

// Each case has the first room of a landblock to itself.
static void save_cases(void) {
    world_builder *w = wb_new();
    for (int i = 0; i < (int)COUNT_OF(CASES); i++) {
        const float half = ROOM_RADIUS + 0.5f;
        wb_landblock(w, block_at(i, 0), 0);
        uint32_t room = wb_lone_room(w, v3(-half, -half, 0), v3(half, half, ROOM_HEIGHT));
        if (CASES[i].wall_sides) {
            wb_mesh wall = {0};
            add_band(&wall, CASES[i].wall_sides, ROOM_RADIUS, ROOM_HEIGHT, ROOM_RADIUS, 0);
            wb_room_solid(w, room, &wall);
        } else {
            uint32_t rock = add_rock(w, CASES[i].rock_sides, CASES[i].rock_rings);
            for (int k = 0; k < 4; k++)
                wb_room_object(w, room, rock, on_circle(k, 4, 3, 0), 20 * (float)k);
        }
    }
    wb_save(w, HEAVY_WORLD);
}

static int depth_of(const bsp_node *node) {
    if (!node || node->polygon_count > 0)
        return node != NULL;
    return 1 + max_int(depth_of(node->positive), depth_of(node->negative));
}

void bench_heavy_shapes(const suite *s) {
    save_cases();
    acd_view *view = open_world(HEAVY_WORLD);
    for (int i = 0; i < (int)COUNT_OF(CASES); i++) {
        acd_position at = {block_at(i, 0) | FIRST_ROOM, {0, 0, 0.01f}, QUAT_IDENTITY};
        double cost = time_wandering(s, view, &at);
        const cell *room = find_cell(&view->near, at.cell);
        const mesh *shape =
            room->object_count ? room->objects[0].obstacle->meshes[0].mesh : room->room.walls.mesh;
        report(s, shape->polygon_count, "polygons", "%s: polygons", CASES[i].title);
        report(s, depth_of(shape->root), "nodes", "%s: tree depth", CASES[i].title);
        report(s, cost, "ns a tick", "%s: cost", CASES[i].title);
    }
}
