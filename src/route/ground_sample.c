#include "route/ground_sample.h"

#include "base/queue.h"
#include "math/trig.h"

#include <stdlib.h>

#define SPACING 1.0f
#define AT_THE_RIM 0.02f
#define BALL_RING 0.68f // The sine of the slope there.
#define WORLD_WIDTH 1e5f
#define WIDEST 200.0f // A larger polygon is damaged.
// From a rim to the centre of a head that is about to rest on it, in radii.
#define HEAD_OUT 0.95f
#define HEAD_UP 0.5f

enum {
    MOST_OPENINGS_PASSED = 4
};

typedef struct {
    sample_map *map;
    move_sim *sim;
    const cell *cell;
    bool clipped; // To the cell, since other cells list the same object.
} sampler;

static bool is_in_cell(const sampler *in, vec3 point) {
    if (id_is_room(in->cell->id))
        return room_contains(in->cell, v3_add(point, v3(0, 0, in->sim->radius)));
    return terrain_triangle(&in->cell->land.ground, point.x, point.y) != NULL;
}

// `point` is in the coordinates of the cell's landblock.
static void add(const sampler *in, vec3 point) {
    const cell *c = in->cell;
    if (in->clipped && !is_in_cell(in, point))
        return;
    ground_sample made = {move_sim_point(in->sim, c->id, point), point.z, .cell = c->id};
    in->sim->failed |= !ARRAY_PUSH(in->map->gathered, made);
}

typedef struct {
    vec3 corners[UINT8_MAX];
    uint32_t count;
    plane plane;
} face_outline;

static void add_if_inside(const sampler *in, const face_outline *shape, vec3 point) {
    for (uint32_t i = 0; i < shape->count; i++) {
        vec3 a = shape->corners[i], b = shape->corners[(i + 1) % shape->count];
        if (v3_cross(v3_sub(b, a), v3_sub(point, a)).z < 0)
            return;
    }
    point.z = terrain_height(&shape->plane, point.x, point.y);
    add(in, point);
}

// At the rim, in case it is a drop, and a body's width from it, in case it is a wall.
static void sample_edge(const sampler *in, const face_outline *shape, vec3 a, vec3 b) {
    vec3 along = v3_sub(b, a), inward = v3(-along.y, along.x, 0);
    int count = (int)(v3_length(along) / SPACING + 0.5f);
    for (int i = 0; i < count && v3_normalize(&inward); i++) {
        vec3 at = v3_add(a, v3_scale(along, ((float)i + 0.5f) / (float)count));
        add_if_inside(in, shape, v3_add(at, v3_scale(inward, AT_THE_RIM)));
        add_if_inside(in, shape, v3_add(at, v3_scale(inward, AT_THE_RIM + in->sim->radius)));
    }
}

static void add_foot_catch(const sampler *in, vec3 rim, vec3 outward) {
    const mover_shape *body = &in->sim->resting.mover.shape;
    rim.z -= 0.9f * min_float(body->step_up, 2 * in->sim->radius);
    size_t before = in->map->gathered.count;
    add(in, v3_add(rim, v3_scale(outward, 1.02f * in->sim->radius)));
    if (in->map->gathered.count > before)
        in->map->gathered.items[before].by_foot = true;
}

// Most rims are against a wall or another face, where the body turns out not to fit.
static void sample_rim_catches(const sampler *in, vec3 a, vec3 b) {
    const mover_shape *body = &in->sim->resting.mover.shape;
    sphere head = body->spheres[HEAD];
    vec3 along = v3_sub(b, a), outward = v3(along.y, -along.x, 0);
    int count = (int)(v3_length(along) / SPACING + 0.5f);
    if (!v3_normalize(&outward))
        return;
    vec3 to_hang = v3_scale(outward, HEAD_OUT * head.radius);
    to_hang.z = HEAD_UP * head.radius - head.center.z;
    for (int i = 0; i < count; i++) {
        vec3 rim = v3_add(a, v3_scale(along, ((float)i + 0.5f) / (float)count));
        if (body->sphere_count > 1)
            add(in, v3_add(rim, to_hang));
        add_foot_catch(in, rim, outward);
    }
}

static void sample_outline(const sampler *in, const face_outline *shape) {
    box bounds = box_empty();
    vec3 sum = v3(0, 0, 0);
    for (uint32_t i = 0; i < shape->count; i++) {
        bounds = box_with(bounds, shape->corners[i]);
        sum = v3_add(sum, shape->corners[i]);
    }
    if (!(distance_between(bounds.min, bounds.max) < WIDEST))
        return;
    if (in->map->rim_catches) {
        for (uint32_t i = 0; i < shape->count; i++)
            sample_rim_catches(in, shape->corners[i], shape->corners[(i + 1) % shape->count]);
        return;
    }
    // The middle, since a small face may hold no other point; the edges; and a grid inside.
    add(in, v3_div(sum, (float)shape->count));
    for (uint32_t i = 0; i < shape->count; i++)
        sample_edge(in, shape, shape->corners[i], shape->corners[(i + 1) % shape->count]);
    for (int x = floor_to_int(bounds.min.x) + 1; x <= floor_to_int(bounds.max.x); x++)
        for (int y = floor_to_int(bounds.min.y) + 1; y <= floor_to_int(bounds.max.y); y++)
            add_if_inside(in, shape, v3((float)x, (float)y, 0));
}

static void sample_mesh(const sampler *in, const placed_mesh *placed) {
    vec3 offset = block_offset(in->cell->id, placed->block);
    for (uint32_t i = 0; i < placed->mesh->polygon_count; i++) {
        const polygon *face = &placed->mesh->polygons[i];
        vec3 normal = quat_rotate(placed->frame.rotation, face->plane.normal);
        if (!(normal.z >= FLOOR_Z) || face->edge_count < 3 || face->edge_count > UINT8_MAX)
            continue;
        face_outline shape;
        shape.count = face->edge_count;
        for (uint32_t k = 0; k < shape.count; k++)
            shape.corners[k] = v3_add(
                offset, frame_out(placed->frame, v3_scale(polygon_corner(face, k), placed->scale)));
        shape.plane = plane_through(normal, shape.corners[0]);
        sample_outline(in, &shape);
    }
}

// The top, and a ring at the rim of a cylinder or as far down a sphere as a body can stand.
static void sample_round(const sampler *in, const obstacle *thing, const round_shape *round) {
    bool flat = thing->shape == SHAPE_CYLINDERS;
    vec3 top = v3_add(round->point, block_offset(in->cell->id, thing->position.cell));
    top.z += flat ? round->height : round->radius;
    if (!in->map->rim_catches)
        add(in, top);
    float to_foot = round->radius + in->sim->radius;
    float out = flat ? round->radius + in->sim->radius / 2 : to_foot * BALL_RING;
    top.z -= flat ? 0 : to_foot * (1 - sqrtf(1 - BALL_RING * BALL_RING));
    int count = out < WIDEST ? max_int((int)((float)(2 * PI) * out / SPACING), 6) : 0;
    for (int i = 0; i < count; i++) {
        sin_cos way = trig_sin_cos(2 * PI * i / count);
        vec3 outward = v3((float)way.sin, (float)way.cos, 0);
        if (!in->map->rim_catches)
            add(in, v3_add(top, v3_scale(outward, out)));
        else if (flat)
            add_foot_catch(in, v3_add(top, v3_scale(outward, round->radius)), outward);
    }
}

static void sample_obstacle(const sampler *in, const obstacle *thing) {
    for (uint32_t i = 0; i < thing->shape_count && !(thing->state & ACD_STATE_ETHEREAL); i++)
        if (thing->shape == SHAPE_MESHES)
            sample_mesh(in, &thing->meshes[i]);
        else
            sample_round(in, thing, &thing->rounds[i]);
}

static void sample_terrain(const sampler *in, const terrain_cell *ground) {
    for (int i = 0; i < (int)(CELL_SIZE * CELL_SIZE); i++) {
        int column = i / (int)CELL_SIZE, row = i % (int)CELL_SIZE;
        float x = ground->west + (float)column + 0.5f, y = ground->south + (float)row + 0.4f;
        const plane *under = terrain_triangle(ground, x, y);
        if (under && under->normal.z >= FLOOR_Z)
            add(in, v3(x, y, terrain_height(under, x, y) - terrain_water_depth(ground, x, y)));
    }
}

static void sample_cell(sample_map *map, move_sim *sim, const cell *c) {
    sampler in = {map, sim, c, false};
    if (id_is_room(c->id)) {
        sample_mesh(&in, &c->room.walls);
    } else if (!c->land.open_sea) {
        if (!map->rim_catches)
            sample_terrain(&in, &c->land.ground);
        const building *house = building_at_home(c, move_sim_reach(sim));
        if (house)
            sample_mesh(&in, &house->shell);
    }
    in.clipped = true;
    for (uint32_t i = 0; i < c->object_count; i++)
        if (c->objects[i].reach & move_sim_reach(sim))
            sample_obstacle(&in, c->objects[i].obstacle);
}

static bool list_openings(sample_map *map, const move_sim *sim, const cell *room, sample_set *set) {
    set->openings = ARENA_NEW(&map->memory, box, room->room.opening_count);
    for (uint32_t i = 0; set->openings && i < room->room.opening_count; i++) {
        const opening *doorway = &room->room.openings[i];
        box around = doorway->has_plane ? box_empty() : box_around(v3(0, 0, 0), WORLD_WIDTH);
        for (int k = 0; doorway->has_plane && k < 8; k++) {
            const box *own = doorway->bounds;
            vec3 corner = v3(k & 1 ? own->max.x : own->min.x, k & 2 ? own->max.y : own->min.y,
                             k & 4 ? own->max.z : own->min.z);
            vec3 at = move_sim_point(sim, room->id, frame_out(room->room.walls.frame, corner));
            around = box_union(around, box_around(at, sim->radius));
        }
        set->openings[set->opening_count++] = around;
    }
    return set->openings != NULL;
}

static sample_set *set_of(sample_map *map, move_sim *sim, const cell *c) {
    sample_set *set = idmap_get(&map->sets, c->id);
    if (set)
        return set;
    map->gathered.count = 0;
    sample_cell(map, sim, c);
    sim->work += map->gathered.count / 16;
    set = ARENA_NEW(&map->memory, sample_set, 1);
    ground_sample *items = ARENA_NEW(&map->memory, ground_sample, map->gathered.count);
    if (!set || !items || !idmap_put(&map->sets, c->id, set))
        return NULL;
    *set = (sample_set){c->id, box_empty(), (uint32_t)map->gathered.count, .items = items};
    if (id_is_room(c->id) && !list_openings(map, sim, c, set))
        return NULL;
    // Sorted by height, so that a scan can skip what is out of reach.
    queue order = {0};
    for (uint32_t i = 0; i < set->count; i++)
        sim->failed |= !queue_push(&order, map->gathered.items[i].level, i);
    for (uint32_t i = 0; order.count > 0; i++) {
        items[i] = map->gathered.items[queue_pop(&order).value];
        set->bounds = box_with(set->bounds, items[i].point);
    }
    free(order.items);
    return set;
}

ground_sample *sample_at_level(const sample_set *set, float level) {
    uint32_t low = 0, high = set->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (set->items[middle].level < level)
            low = middle + 1;
        else
            high = middle;
    }
    return set->items + low;
}

bool sample_set_is_open(const sample_set *set, vec3 from, vec3 to) {
    vec3 half = v3_scale(v3_sub(to, from), 0.5f), middle = v3_add(from, half);
    for (const box *b = set->openings; b && b < set->openings + set->opening_count; b++) {
        vec3 size = v3_scale(v3_sub(b->max, b->min), 0.5f);
        vec3 apart = v3_sub(middle, v3_add(b->min, size));
        // No axis separates the line from the box: neither x, nor y, nor the normal of the line.
        if (fabsf(apart.x) <= size.x + fabsf(half.x) && fabsf(apart.y) <= size.y + fabsf(half.y) &&
            fabsf(v3_cross(apart, half).z) <= size.x * fabsf(half.y) + size.y * fabsf(half.x))
            return true;
    }
    return !id_is_room(set->cell);
}

// ---- The cells within a jump

typedef struct {
    sample_map *map;
    move_sim *sim;
    vec3 from;
    float range;
    bool outdoors; // Has been taken in.
    ARRAY(struct {
        const cell *room;
        int depth;
    })
    rooms;
} cell_finder;

static void take_cell(cell_finder *finder, const cell *c) {
    sample_set *set = set_of(finder->map, finder->sim, c);
    finder->sim->failed |= !set || !ARRAY_PUSH(finder->map->near, set);
}

static void queue_room(cell_finder *finder, const cell *room, int depth) {
    for (size_t i = 0; i < finder->rooms.count; i++)
        if (finder->rooms.items[i].room == room)
            return;
    box extent = room->room.shape->box;
    vec3 middle = frame_out(room->room.walls.frame, v3_scale(v3_add(extent.min, extent.max), 0.5f));
    float gap = flat_distance(move_sim_point(finder->sim, room->id, middle), finder->from) -
                distance_between(extent.min, extent.max) / 2;
    if (depth > 0 && (depth > MOST_OPENINGS_PASSED || gap > finder->range))
        return;
    if (!ARRAY_RESERVE(finder->rooms, finder->rooms.count + 1)) {
        finder->sim->failed = true;
        return;
    }
    finder->rooms.items[finder->rooms.count].room = room;
    finder->rooms.items[finder->rooms.count++].depth = depth;
}

// A building reaches beyond the cell that holds it, so the cells next door count too.
static void take_outdoors(cell_finder *finder, int depth) {
    finder->outdoors = true;
    vec3 reach = v3(finder->range + CELL_SIZE / 2, finder->range + CELL_SIZE / 2, 0);
    grid_cell low = grid_under(finder->sim->base, v3_sub(finder->from, reach));
    grid_cell high = grid_under(finder->sim->base, v3_add(finder->from, reach));
    for (grid_cell at = low; at.x <= high.x; at.x++)
        for (at.y = low.y; at.y <= high.y; at.y++) {
            const cell *land =
                grid_on_map(at) ? find_cell(&finder->sim->view->near, grid_id(at)) : NULL;
            if (!land)
                continue;
            take_cell(finder, land);
            const building *house = building_at_home(land, move_sim_reach(finder->sim));
            for (uint32_t i = 0; house && i < house->entrance_count; i++)
                queue_room(finder, house->entrances[i].room, depth + 1);
        }
}

void samples_near(sample_map *map, move_sim *sim, const footing *from, float range) {
    map->near.count = 0;
    sim->failed |= !view_cover(sim->view, &(acd_position){from->cell, from->origin, QUAT_IDENTITY});
    const cell *own = sim->failed ? NULL : find_cell(&sim->view->near, from->cell);
    cell_finder finder = {map, sim, footing_point(sim, from), .range = range};
    if (own && id_is_room(own->id))
        queue_room(&finder, own, 0);
    else if (own)
        take_outdoors(&finder, 0);
    // Breadth first through the openings; the list grows meanwhile.
    for (size_t i = 0; i < finder.rooms.count; i++) {
        const cell *room = finder.rooms.items[i].room;
        int depth = finder.rooms.items[i].depth;
        take_cell(&finder, room);
        for (uint32_t k = 0; k < room->room.opening_count; k++) {
            const opening *doorway = &room->room.openings[k];
            if (doorway->neighbour)
                queue_room(&finder, doorway->neighbour, depth + 1);
            else if (doorway->outdoors && !finder.outdoors)
                take_outdoors(&finder, depth + 1);
        }
    }
    free(finder.rooms.items);
}

void sample_map_free(sample_map *map) {
    idmap_free(&map->sets);
    arena_free(&map->memory);
    free(map->gathered.items);
    free((void *)map->near.items);
}
