#include "route/coarse_search.h"

#include <stdlib.h>

#define PAST_OPENING 0.7f   // How far through an opening to aim.
#define LONGEST_SIGHT 150.f // Over open land, to one aim.
#define HASTE 1.1f // Keeps the coarse search narrow, at the price of a slightly longer way.
// In metres, for ways that probably cannot be walked.
#define WINDOW_COST 80.0f
#define STEEP_COST 150.0f

enum {
    GROWTH_ON_DEMAND = 24
};

typedef struct {
    bearing way;
    float rank;
    bool closed;
} coarse_cell;

enum {
    WEST = 1,
    EAST = 2,
    SOUTH = 4,
    NORTH = 8,
    ALL_SIDES = 15,
};

typedef struct {
    vec3 middle;   // Of its walkable part.
    uint8_t sides; // That a walkable triangle touches.
    bool passable;
} land_square;

typedef struct {
    bool has_objects;
    land_square squares[LAND_CELLS];
} land_block;

// ---- The land, read straight from its record: loading a landblock costs a hundred times more.

// 1 or -1 if only one of two opposite sides is walkable, and otherwise 0.
static int lean(uint8_t sides, int positive, int negative) {
    return (sides & positive ? 1 : 0) - (sides & negative ? 1 : 0);
}

static land_square square_of_terrain(const terrain_cell *ground) {
    const uint8_t sides[2] = {SOUTH | (ground->sw_to_ne ? EAST : WEST),
                              NORTH | (ground->sw_to_ne ? WEST : EAST)};
    land_square square = {0};
    const plane *under = &ground->triangles[0];
    for (int i = 0; i < 2; i++)
        if (ground->triangles[i].normal.z >= FLOOR_Z) {
            square.sides |= sides[i];
            under = &ground->triangles[i];
        }
    int east = lean(square.sides, EAST, WEST);
    int north = lean(square.sides, NORTH, SOUTH);
    float x = ground->west + CELL_SIZE / 2 + (float)east * CELL_SIZE / 6;
    float y = ground->south + CELL_SIZE / 2 + (float)north * CELL_SIZE / 6;
    square.middle = v3(x, y, terrain_height(under, x, y));
    return square;
}

static bool may_cross_cliffs(const move_sim *sim) {
    return !sim->options.no_jumps &&
           (sim->options.hardest_landing > HARMLESS_LANDING ||
            2 * sim->most_launch / sim->gravity * sim->run_speed > CELL_SIZE);
}

static void read_land(coarse_search *coarse, uint32_t id, land_block *made) {
    acd_world *world = coarse->sim->view->world;
    dat_landblock record;
    if (dat_load_landblock(world->files.cell, id, &coarse->memory, &record, NULL) != ACD_OK)
        return;
    if (terrain_is_all_water(&record)) {
        coarse->met_sea = true;
        return;
    }
    made->has_objects = record.has_info;
    for (int i = 0; i < LAND_CELLS; i++) {
        terrain_cell ground = terrain_cell_build(&record, world->region.heights, i / CELLS_PER_SIDE,
                                                 i % CELLS_PER_SIDE);
        land_square *square = &made->squares[i];
        *square = square_of_terrain(&ground);
        square->middle = move_sim_point(coarse->sim, id, square->middle);
        square->passable = square->sides || record.has_info || may_cross_cliffs(coarse->sim);
    }
}

static const land_block *land_of(coarse_search *coarse, uint32_t cell_id) {
    static const land_block none;
    land_block *land = idmap_get(&coarse->lands, block_of(cell_id));
    if (land)
        return land;
    land = ARENA_NEW(&coarse->memory, land_block, 1);
    if (!land || !idmap_put(&coarse->lands, block_of(cell_id), land)) {
        coarse->sim->failed = true;
        return &none;
    }
    read_land(coarse, block_of(cell_id), land);
    return land;
}

static land_square square_at(coarse_search *coarse, grid_cell at) {
    if (!grid_on_map(at))
        return (land_square){0};
    uint32_t id = grid_id(at);
    return land_of(coarse, id)->squares[(id & 0xFFFF) - 1];
}

static bool is_open_land(coarse_search *coarse, vec3 from, vec3 to) {
    float length = flat_distance(from, to);
    int samples = (int)(length / (CELL_SIZE / 3));
    for (int i = 1; i < samples && length <= LONGEST_SIGHT; i++) {
        vec3 at = v3_add(from, v3_scale(v3_sub(to, from), (float)i / (float)samples));
        if (square_at(coarse, grid_under(coarse->sim->base, at)).sides != ALL_SIDES)
            return false;
    }
    return length <= LONGEST_SIGHT;
}

// ---- Growing

// `at` is a point of the cell by which to compare the ways into it.
static void offer(coarse_search *coarse, uint32_t id, bearing way, vec3 at) {
    coarse_cell *entry = idmap_get(&coarse->cells, id);
    if (entry && entry->closed)
        return;
    at = id == coarse->far_cell ? coarse->far_point : at;
    float rank =
        way.beyond + distance_between(way.aim, at) + HASTE * flat_distance(at, coarse->far_point);
    if (entry && !(rank < entry->rank))
        return;
    bool is_new = !entry;
    if (is_new)
        entry = ARENA_NEW(&coarse->memory, coarse_cell, 1);
    if (!entry || (is_new && !idmap_put(&coarse->cells, id, entry))) {
        coarse->sim->failed = true;
        return;
    }
    *entry = (coarse_cell){way, rank, false};
    coarse->extent = box_union(coarse->extent, (box){at, at});
    coarse->sim->failed |= !queue_push(&coarse->open, rank, id);
}

static bearing by_way_of(bearing way, vec3 aim, float cost) {
    return (bearing){aim, way.beyond + distance_between(way.aim, aim) + cost};
}

static bool is_closed(const coarse_search *coarse, uint32_t id) {
    const coarse_cell *entry = idmap_get(&coarse->cells, id);
    return entry && entry->closed;
}

vec3 opening_sill(const cell *room, const opening *doorway) {
    vec3 middle = v3_scale(v3_add(doorway->bounds->min, doorway->bounds->max), 0.5f);
    middle.z = doorway->bounds->min.z;
    return frame_out(room->room.walls.frame, middle);
}

// A point a little way from an opening: into its room for a `side` of 1, and out of it for -1.
static vec3 beside_opening(const coarse_search *coarse, const cell *room, const opening *doorway,
                           float side) {
    if (!doorway->has_plane)
        return move_sim_point(coarse->sim, room->id, room->room.walls.frame.origin);
    vec3 normal = quat_rotate(room->room.walls.frame.rotation, doorway->plane.normal);
    vec3 aside = v3_scale(normal, (doorway->owner_in_front ? side : -side) * PAST_OPENING);
    return move_sim_point(coarse->sim, room->id, v3_add(opening_sill(room, doorway), aside));
}

static float opening_cost(const coarse_search *coarse, const opening *doorway) {
    if (!doorway->has_plane || fabsf(doorway->plane.normal.z) > 0.5f)
        return 0;
    vec3 size = v3_sub(doorway->bounds->max, doorway->bounds->min);
    bool fits =
        size.z >= coarse->sim->height && sqrtf(v3_flat_length_sq(size)) >= 2 * coarse->sim->radius;
    return fits ? 0 : WINDOW_COST;
}

static const cell *load_cell(coarse_search *coarse, uint32_t id) {
    block_store *store = &coarse->sim->view->world->store;
    if (!coarse->pinned || coarse->pinned->id != block_of(id)) {
        store_unpin(store, coarse->pinned);
        coarse->pinned = store_pin(store, block_of(id));
        coarse->sim->failed |= !coarse->pinned;
    }
    return coarse->pinned ? block_cell(coarse->pinned, id) : NULL;
}

static void grow_from_room(coarse_search *coarse, const cell *room, bearing way) {
    for (uint32_t i = 0; i < room->room.opening_count; i++) {
        const opening *doorway = &room->room.openings[i];
        uint32_t beyond = block_of(room->id) | doorway->target;
        if (doorway->outdoors) {
            grid_cell at = grid_under(coarse->sim->base, beside_opening(coarse, room, doorway, -1));
            if (!grid_on_map(at))
                continue;
            beyond = grid_id(at);
        }
        if (is_closed(coarse, beyond))
            continue;
        vec3 aim = beside_opening(coarse, room, doorway, 1);
        offer(coarse, beyond, by_way_of(way, aim, opening_cost(coarse, doorway)), aim);
    }
}

static void grow_into_building(coarse_search *coarse, const building *house, bearing way) {
    for (uint32_t i = 0; house && i < house->entrance_count; i++) {
        const cell *room = house->entrances[i].room;
        if (house->entrances[i].opening >= room->room.opening_count)
            continue;
        const opening *doorway = &room->room.openings[house->entrances[i].opening];
        vec3 aim = beside_opening(coarse, room, doorway, -1);
        offer(coarse, room->id, by_way_of(way, aim, opening_cost(coarse, doorway)), aim);
    }
}

static uint8_t sides_towards(int east, int north) {
    return (uint8_t)((east > 0 ? EAST : 0) | (east < 0 ? WEST : 0) | (north > 0 ? NORTH : 0) |
                     (north < 0 ? SOUTH : 0));
}

static void grow_over_land(coarse_search *coarse, uint32_t id, bearing way) {
    int index = (int)(id & 0xFFFF) - 1;
    grid_cell own = {block_x(id) * CELLS_PER_SIDE + index / CELLS_PER_SIDE,
                     block_y(id) * CELLS_PER_SIDE + index % CELLS_PER_SIDE};
    land_square here = square_at(coarse, own);
    for (int i = 0; i < 9; i++) {
        int east = i / 3 - 1, north = i % 3 - 1;
        grid_cell at = {own.x + east, own.y + north};
        if (!grid_on_map(at) || is_closed(coarse, grid_id(at)))
            continue;
        land_square there = square_at(coarse, at);
        if (!there.passable && grid_id(at) != coarse->far_cell)
            continue;
        bool level = !(sides_towards(east, north) & ~here.sides) &&
                     !(sides_towards(-east, -north) & ~there.sides);
        // A diagonal passes the corners of the two squares beside it.
        if (level && east && north)
            level = square_at(coarse, (grid_cell){at.x, own.y}).sides == ALL_SIDES &&
                    square_at(coarse, (grid_cell){own.x, at.y}).sides == ALL_SIDES;
        // Over open land the aim stays, so that the way is straight and not from square to square.
        bool in_sight = level && is_open_land(coarse, way.aim, there.middle);
        offer(coarse, grid_id(at),
              in_sight ? way : by_way_of(way, here.middle, level ? 0 : STEEP_COST), there.middle);
    }
}

bool coarse_search_grow(coarse_search *coarse) {
    if (coarse->open.count == 0)
        return false;
    uint32_t id = queue_pop(&coarse->open).value;
    coarse_cell *entry = idmap_get(&coarse->cells, id);
    // A cell is queued again for each better way into it.
    if (entry->closed)
        return true;
    coarse->sim->work++;
    entry->closed = true;
    coarse->joined |= id == coarse->far_cell;
    const cell *loaded =
        id_is_room(id) || land_of(coarse, id)->has_objects ? load_cell(coarse, id) : NULL;
    if (loaded && id_is_room(id))
        grow_from_room(coarse, loaded, entry->way);
    else if (loaded)
        grow_into_building(coarse, building_at_home(loaded, move_sim_reach(coarse->sim)),
                           entry->way);
    if (id_is_cell(id) && !id_is_room(id))
        grow_over_land(coarse, id, entry->way);
    return true;
}

bool coarse_search_bearing(coarse_search *coarse, uint32_t cell_id, bearing *found) {
    const coarse_cell *entry = idmap_get(&coarse->cells, cell_id);
    for (int i = 0; !entry && i < GROWTH_ON_DEMAND && coarse_search_grow(coarse); i++)
        entry = idmap_get(&coarse->cells, cell_id);
    if (entry)
        *found = entry->way;
    return entry != NULL;
}

void coarse_search_init(coarse_search *coarse, move_sim *sim, const footing *own_end,
                        const footing *far_end) {
    *coarse =
        (coarse_search){sim, far_end->cell, footing_point(sim, far_end), .extent = box_empty()};
    vec3 end = footing_point(sim, own_end);
    offer(coarse, own_end->cell, (bearing){.aim = end}, end);
}

size_t coarse_search_bytes(const coarse_search *coarse) {
    return coarse->memory.bytes +
           (coarse->cells.capacity + coarse->lands.capacity) * sizeof(idmap_slot) +
           coarse->open.capacity * sizeof(queued);
}

void coarse_search_free(coarse_search *coarse) {
    if (coarse->pinned)
        store_unpin(&coarse->sim->view->world->store, coarse->pinned);
    idmap_free(&coarse->cells);
    idmap_free(&coarse->lands);
    free(coarse->open.items);
    arena_free(&coarse->memory);
}
