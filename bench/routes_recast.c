// The planner beside Recast and Detour: the same triangles, the same pairs, the same mover.
#include "recast.h"
#include "route/pairs.h"

#include "base/array.h"
#include "math/trig.h"
#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    PAIRS = 200,
    MOST_CORNERS = 1024,
    PRISM_SIDES = 12,
    PATIENCE_TICKS = 3 * 30, // As a script's `to` has.
};

typedef ARRAY(vec3) soup;

static void add_triangle(soup *all, vec3 a, vec3 b, vec3 c) {
    if (!ARRAY_PUSH(*all, a) || !ARRAY_PUSH(*all, b) || !ARRAY_PUSH(*all, c))
        abort();
}

static void add_mesh(soup *all, uint32_t landblock, const placed_mesh *placed) {
    vec3 offset = block_offset(landblock, placed->block), corners[3];
    for (uint32_t i = 0; i < placed->mesh->polygon_count; i++) {
        const polygon *face = &placed->mesh->polygons[i];
        for (uint32_t k = 2; k < face->edge_count; k++) {
            const uint32_t fan[3] = {0, k - 1, k};
            for (int n = 0; n < 3; n++)
                corners[n] =
                    v3_add(offset, frame_out(placed->frame, v3_scale(polygon_corner(face, fan[n]),
                                                                     placed->scale)));
            add_triangle(all, corners[0], corners[1], corners[2]);
        }
    }
}

static vec3 on_circle(vec3 middle, float radius, int side) {
    sin_cos angle = trig_sin_cos(2 * PI * side / PRISM_SIDES);
    return v3_add(middle, v3(radius * (float)angle.cos, radius * (float)angle.sin, 0));
}

static void add_prism(soup *all, vec3 base, float radius, float height) {
    vec3 up = v3(0, 0, height);
    for (int i = 0; i < PRISM_SIDES; i++) {
        vec3 a = on_circle(base, radius, i), b = on_circle(base, radius, i + 1);
        add_triangle(all, a, b, v3_add(b, up));
        add_triangle(all, a, v3_add(b, up), v3_add(a, up));
        add_triangle(all, v3_add(base, up), v3_add(a, up), v3_add(b, up));
    }
}

static void add_objects(soup *all, const cell *c) {
    for (uint32_t i = 0; i < c->object_count; i++) {
        const obstacle *thing = c->objects[i].obstacle;
        for (uint32_t k = 0; k < thing->shape_count; k++) {
            if (thing->shape == SHAPE_MESHES) {
                add_mesh(all, c->id, &thing->meshes[k]);
                continue;
            }
            round_shape round = thing->rounds[k];
            round.point = v3_add(round.point, block_offset(c->id, thing->position.cell));
            round.point.z -= thing->shape == SHAPE_SPHERES ? round.radius : 0;
            add_prism(all, round.point, round.radius,
                      thing->shape == SHAPE_SPHERES ? 2 * round.radius : round.height);
        }
    }
}

static void add_terrain(soup *all, const terrain_cell *ground) {
    // Anticlockwise from the south-west.
    static const int triangles[2][2][3] = {{{0, 1, 3}, {1, 2, 3}}, {{0, 1, 2}, {0, 2, 3}}};
    for (int i = 0; i < 2; i++) {
        vec3 corners[3];
        for (int k = 0; k < 3; k++) {
            int corner = triangles[ground->sw_to_ne][i][k];
            float x = ground->west + (corner == 1 || corner == 2 ? CELL_SIZE : 0);
            float y = ground->south + (corner >= 2 ? CELL_SIZE : 0);
            corners[k] = v3(x, y, terrain_height(&ground->triangles[i], x, y));
        }
        add_triangle(all, corners[0], corners[1], corners[2]);
    }
}

static soup triangles_of(const block *b) {
    soup all = {0};
    for (int i = 0; b->land && !(b->sealed && b->room_slots) && i < LAND_CELLS; i++) {
        add_terrain(&all, &b->land[i].land.ground);
        if (building_at_home(&b->land[i], REACH_FULL))
            add_mesh(&all, b->id, &building_at_home(&b->land[i], REACH_FULL)->shell);
        add_objects(&all, &b->land[i]);
    }
    for (uint32_t i = 0; i < b->room_slots; i++)
        if (b->rooms[i]) {
            add_mesh(&all, b->id, &b->rooms[i]->room.walls);
            add_objects(&all, b->rooms[i]);
        }
    return all;
}

// Runs at a corner until it is within 0.3 m on the map, whatever the height.
static bool run_to(acd_player *player, acd_position corner, float *rise) {
    float nearest = INFINITY;
    acd_player_key(player, ACD_KEY_FORWARD, true);
    for (int idle = 0; idle < PATIENCE_TICKS; idle++) {
        acd_player_state state;
        acd_player_get_state(player, &state);
        vec3 way = position_offset(&state.body.position, &corner);
        float left = sqrtf(v3_flat_length_sq(way));
        *rise = way.z;
        if (left <= 0.3f)
            return true;
        if (left < nearest - 0.01f) {
            nearest = left;
            idle = 0;
        }
        acd_player_face(player, acd_heading_of_direction(way));
        acd_player_update(player, ACD_TICK, NULL);
    }
    return false;
}

typedef struct {
    int routes, walked;
    double seconds;
    size_t peak_bytes;
} score;

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void try_detour(trial_ground *g, recast_mesh *built, const acd_position ends[2],
                       score *sum) {
    vec3 corners[MOST_CORNERS];
    sum->seconds -= cpu_seconds();
    int count = recast_path(built, ends[0].origin, ends[1].origin, corners, MOST_CORNERS);
    sum->seconds += cpu_seconds();
    acd_player *player = player_at(g, &ends[0]);
    float rise = 0;
    int reached = 1;
    while (reached < count &&
           run_to(player, (acd_position){ends[0].cell, .origin = corners[reached]}, &rise))
        reached++;
    acd_player_free(player);
    sum->routes += count > 0;
    sum->walked += reached == count && fabsf(rise) <= 1;
}

static void try_planner(trial_ground *g, const acd_position ends[2], score *sum) {
    acd_player *player = player_at(g, &ends[0]);
    acd_route_info info = plan_timed(player, &ends[1], &sum->seconds);
    sum->peak_bytes = info.peak_bytes > sum->peak_bytes ? info.peak_bytes : sum->peak_bytes;
    if (info.outcome == ACD_ROUTE_FOUND) {
        trip t = follow_unevenly(player, &ends[1], NULL, &g->random);
        sum->routes++;
        sum->walked += went_well(&t, &ends[1]);
    }
    acd_player_free(player);
}

static void print_score(const char *name, double build_seconds, const score *s) {
    printf("  %-14s build %6.0f ms, %6.2f ms a pair, %5.1f MB; %3d routes, of which %3d walked\n",
           name, build_seconds * 1e3, s->seconds / PAIRS * 1e3, (double)s->peak_bytes / 1e6,
           s->routes, s->walked);
}

static bool compare(const char *name, const char *folder, uint32_t landblock) {
    trial_ground g = {.random = 1};
    acd_error error;
    if (acd_world_open(folder, NULL, &g.world, &error) ||
        acd_view_create(g.world, &g.view, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    const block *b = store_pin(&g.world->store, landblock);
    soup all = triangles_of(b);
    store_unpin(&g.world->store, b);
    double began = cpu_seconds();
    recast_mesh *built = all.count ? recast_build(all.items, all.count / 3) : NULL;
    double build_seconds = cpu_seconds() - began;
    score ours = {0}, theirs = {0};
    for (int i = 0; built && i < PAIRS; i++) {
        acd_position ends[2];
        draw_pair(&g, landblock, i, ends);
        try_detour(&g, built, ends, &theirs);
        try_planner(&g, ends, &ours);
    }
    theirs.peak_bytes = recast_peak_bytes();
    printf("%s: %zu triangles, %d pairs\n", name, all.count / 3, PAIRS);
    print_score("acdream", 0, &ours);
    print_score("Recast, Detour", build_seconds, &theirs);
    free(all.items);
    recast_free(built);
    acd_view_free(g.view);
    acd_world_close(g.world);
    return ours.routes > 0 && ours.walked == ours.routes;
}

// usage: bench_recast [FOLDER], a world from make_world
int main(int count, char **words) {
    return !(compare("demo town", DEMO_DIR, 0xA9B40000) &&
             compare("demo dungeon", DEMO_DIR, 0x01430000) &&
             (count < 2 || compare("4,213-cell dungeon", words[1], 0)));
}
