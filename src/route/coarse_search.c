#include "route/coarse_search.h"

#include <stdlib.h>

#define PAST_OPENING 0.7f   // How far through an opening to aim.
#define LONGEST_SIGHT 150.f // Over open land, to one aim.
#define HASTE 1.1f          // Keeps the guide narrow, at the price of a slightly longer way.
// In metres, for ways that probably cannot be walked.
#define WINDOW_COST 80.0f
#define STEEP_COST 150.0f
#define PORTAL_COST 5.0f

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

static land_square survey_square(const terrain_cell *ground) {
    const uint8_t sides[2] = {SOUTH | (ground->sw_to_ne ? EAST : WEST),
                              NORTH | (ground->sw_to_ne ? WEST : EAST)};
    land_square square = {0};
    const plane *under = &ground->triangles[0];
    for (int i = 0; i < 2; i++)
        if (ground->triangles[i].normal.z >= FLOOR_Z) {
            square.sides |= sides[i];
            under = &ground->triangles[i];
        }
    int east = !!(square.sides & EAST) - !!(square.sides & WEST);
    int north = !!(square.sides & NORTH) - !!(square.sides & SOUTH);
    float x = ground->west + CELL_SIZE / 2 + (float)east * CELL_SIZE / 6;
    float y = ground->south + CELL_SIZE / 2 + (float)north * CELL_SIZE / 6;
    square.middle = v3(x, y, terrain_height(under, x, y));
    return square;
}

static bool may_cross_cliffs(const move_sim *s) {
    return !s->options.no_jumps &&
           (s->options.hardest_landing > HARMLESS_LANDING ||
            2 * s->most_launch / s->gravity * s->jump_speeds[1] > CELL_SIZE);
}

static void face_sampler(coarse_search *g, uint32_t id, land_block *made) {
    acd_world *world = g->sim->view->world;
    dat_landblock record;
    if (dat_load_landblock(world->files.cell, id, &g->memory, &record, NULL) != ACD_OK)
        return;
    if (terrain_is_all_water(&record)) {
        g->met_sea = true;
        return;
    }
    made->has_objects = record.has_info;
    for (int i = 0; i < LAND_CELLS; i++) {
        terrain_cell ground = terrain_cell_build(&record, world->region.heights, i / CELLS_PER_SIDE,
                                                 i % CELLS_PER_SIDE);
        land_square *square = &made->squares[i];
        *square = survey_square(&ground);
        square->middle = move_sim_point(g->sim, id, square->middle);
        square->passable = square->sides || record.has_info || may_cross_cliffs(g->sim);
    }
}

static const land_block *land_of(coarse_search *g, uint32_t cell_id) {
    static const land_block none;
    land_block *land = idmap_get(&g->lands, block_of(cell_id));
    if (land)
        return land;
    land = ARENA_NEW(&g->memory, land_block, 1);
    if (!land || !idmap_put(&g->lands, block_of(cell_id), land)) {
        g->sim->failed = true;
        return &none;
    }
    face_sampler(g, block_of(cell_id), land);
    return land;
}

static land_square square_at(coarse_search *g, grid_cell at) {
    if (!grid_on_map(at))
        return (land_square){0};
    uint32_t id = grid_id(at);
    return land_of(g, id)->squares[(id & 0xFFFF) - 1];
}

static bool is_open_land(coarse_search *g, vec3 from, vec3 to) {
    float length = flat_distance(from, to);
    int samples = (int)(length / (CELL_SIZE / 3));
    for (int i = 1; i < samples && length <= LONGEST_SIGHT; i++) {
        vec3 at = v3_add(from, v3_scale(v3_sub(to, from), (float)i / (float)samples));
        if (square_at(g, grid_under(g->sim->base, at)).sides != ALL_SIDES)
            return false;
    }
    return length <= LONGEST_SIGHT;
}

// ---- Growing

static float least_to_far_end(const coarse_search *g, vec3 point) {
    float least = flat_distance(point, g->far_point);
    for (size_t i = 0; i < g->shortcuts.count; i++) {
        const shortcut *by = &g->shortcuts.items[i];
        if (by->least < least)
            least = min_float(least, by->least + flat_distance(point, by->point));
    }
    return least;
}

// `at` is a point of the cell by which to compare the ways into it.
static void offer(coarse_search *g, uint32_t id, bearing way, vec3 at) {
    coarse_cell *entry = idmap_get(&g->cells, id);
    if (entry && entry->closed)
        return;
    at = id == g->far_cell ? g->far_point : at;
    float rank = way.beyond + distance_between(way.aim, at) + HASTE * least_to_far_end(g, at);
    if (entry && !(rank < entry->rank))
        return;
    if (!entry && (entry = ARENA_NEW(&g->memory, coarse_cell, 1)) &&
        !idmap_put(&g->cells, id, entry))
        entry = NULL;
    if (entry)
        *entry = (coarse_cell){way, rank, false};
    g->sim->failed |= !entry || !queue_push(&g->open, rank, id);
}

static bearing by_way_of(bearing way, vec3 aim, float cost) {
    return (bearing){aim, way.beyond + distance_between(way.aim, aim) + cost, way.portal};
}

static bool is_closed(const coarse_search *g, uint32_t id) {
    const coarse_cell *entry = idmap_get(&g->cells, id);
    return entry && entry->closed;
}

vec3 opening_sill(const cell *room, const opening *doorway) {
    vec3 middle = v3_scale(v3_add(doorway->bounds->min, doorway->bounds->max), 0.5f);
    middle.z = doorway->bounds->min.z;
    return frame_out(room->room.walls.frame, middle);
}

// A point a little way from an opening: into its room for a `side` of 1, and out of it for -1.
static vec3 beside_opening(const coarse_search *g, const cell *room, const opening *doorway,
                           float side) {
    if (!doorway->has_plane)
        return move_sim_point(g->sim, room->id, room->room.walls.frame.origin);
    vec3 normal = quat_rotate(room->room.walls.frame.rotation, doorway->plane.normal);
    vec3 aside = v3_scale(normal, (doorway->owner_in_front ? side : -side) * PAST_OPENING);
    return move_sim_point(g->sim, room->id, v3_add(opening_sill(room, doorway), aside));
}

static float opening_cost(const coarse_search *g, const opening *doorway) {
    if (!doorway->has_plane || fabsf(doorway->plane.normal.z) > 0.5f)
        return 0;
    vec3 size = v3_sub(doorway->bounds->max, doorway->bounds->min);
    bool fits = size.z >= g->sim->height && sqrtf(v3_flat_length_sq(size)) >= 2 * g->sim->radius;
    return fits ? 0 : WINDOW_COST;
}

static const cell *load_cell(coarse_search *g, uint32_t id) {
    block_store *store = &g->sim->view->world->store;
    if (!g->pinned || g->pinned->id != block_of(id)) {
        store_unpin(store, g->pinned);
        g->pinned = store_pin(store, block_of(id));
        g->sim->failed |= !g->pinned;
    }
    return g->pinned ? block_cell(g->pinned, id) : NULL;
}

static void grow_from_room(coarse_search *g, const cell *room, bearing way) {
    for (uint32_t i = 0; i < room->room.opening_count; i++) {
        const opening *doorway = &room->room.openings[i];
        uint32_t beyond = block_of(room->id) | doorway->target;
        if (doorway->outdoors) {
            grid_cell at = grid_under(g->sim->base, beside_opening(g, room, doorway, -1));
            if (!grid_on_map(at))
                continue;
            beyond = grid_id(at);
        }
        if (is_closed(g, beyond))
            continue;
        vec3 aim = beside_opening(g, room, doorway, 1);
        offer(g, beyond, by_way_of(way, aim, opening_cost(g, doorway)), aim);
    }
}

static void grow_into_building(coarse_search *g, const building *house, bearing way) {
    for (uint32_t i = 0; house && i < house->entrance_count; i++) {
        const cell *room = house->entrances[i].room;
        if (house->entrances[i].opening >= room->room.opening_count)
            continue;
        const opening *doorway = &room->room.openings[house->entrances[i].opening];
        vec3 aim = beside_opening(g, room, doorway, -1);
        offer(g, room->id, by_way_of(way, aim, opening_cost(g, doorway)), aim);
    }
}

static uint8_t sides_towards(int east, int north) {
    return (uint8_t)((east > 0 ? EAST : 0) | (east < 0 ? WEST : 0) | (north > 0 ? NORTH : 0) |
                     (north < 0 ? SOUTH : 0));
}

static void grow_over_land(coarse_search *g, uint32_t id, bearing way) {
    int index = (int)(id & 0xFFFF) - 1;
    grid_cell own = {block_x(id) * CELLS_PER_SIDE + index / CELLS_PER_SIDE,
                     block_y(id) * CELLS_PER_SIDE + index % CELLS_PER_SIDE};
    land_square here = square_at(g, own);
    for (int i = 0; i < 9; i++) {
        int east = i / 3 - 1, north = i % 3 - 1;
        grid_cell at = {own.x + east, own.y + north};
        if (!grid_on_map(at) || is_closed(g, grid_id(at)))
            continue;
        land_square there = square_at(g, at);
        if (!there.passable && grid_id(at) != g->far_cell)
            continue;
        bool level = !(sides_towards(east, north) & ~here.sides) &&
                     !(sides_towards(-east, -north) & ~there.sides);
        if (level && east && north)
            level = square_at(g, (grid_cell){at.x, own.y}).sides == ALL_SIDES &&
                    square_at(g, (grid_cell){own.x, at.y}).sides == ALL_SIDES;
        bool in_sight = level && is_open_land(g, way.aim, there.middle);
        offer(g, grid_id(at), in_sight ? way : by_way_of(way, here.middle, level ? 0 : STEEP_COST),
              there.middle);
    }
}

// A portal's end on the guide's own side, or on the far side.
static const acd_position *portal_end(const coarse_search *g, const acd_scene_item *portal_item,
                                      bool own) {
    return own == g->outward ? &portal_item->object.position : &portal_item->destination;
}

static vec3 portal_point(const coarse_search *g, uint32_t id, bool own) {
    const acd_position *end = portal_end(g, move_sim_portal(g->sim, id), own);
    return move_sim_point(g->sim, end->cell, end->origin);
}

static bool is_left_out(const coarse_search *g, uint32_t id) {
    return idmap_get(&g->sim->shunned, id) || idmap_get(&g->sim->doubted, id);
}

static void grow_through_portals(coarse_search *g, uint32_t cell_id, bearing way) {
    const acd_scene_item *portal_item;
    for (uint32_t id = 1; (portal_item = move_sim_portal(g->sim, id)); id++) {
        if (portal_end(g, portal_item, true)->cell != cell_id || is_left_out(g, id))
            continue;
        bearing through = by_way_of(way, portal_point(g, id, true), PORTAL_COST);
        through.portal = id;
        through.aim = portal_point(g, id, false);
        offer(g, portal_end(g, portal_item, false)->cell, through, through.aim);
    }
}

bool coarse_search_grow(coarse_search *g) {
    if (g->open.count == 0)
        return false;
    uint32_t id = queue_pop(&g->open).value;
    coarse_cell *entry = idmap_get(&g->cells, id);
    if (entry->closed)
        return true;
    g->sim->work++;
    entry->closed = true;
    g->joined |= id == g->far_cell;
    const cell *loaded = id_is_room(id) || land_of(g, id)->has_objects ? load_cell(g, id) : NULL;
    if (loaded && id_is_room(id))
        grow_from_room(g, loaded, entry->way);
    else if (loaded)
        grow_into_building(g, building_at_home(loaded, move_sim_reach(g->sim)), entry->way);
    if (id_is_cell(id) && !id_is_room(id))
        grow_over_land(g, id, entry->way);
    if (idmap_get(&g->portal_cells, id))
        grow_through_portals(g, id, entry->way);
    return true;
}

bool coarse_search_bearing(coarse_search *g, uint32_t cell_id, bearing *found) {
    const coarse_cell *entry = idmap_get(&g->cells, cell_id);
    for (int i = 0; !entry && i < GROWTH_ON_DEMAND && coarse_search_grow(g); i++)
        entry = idmap_get(&g->cells, cell_id);
    if (entry)
        *found = entry->way;
    return entry != NULL;
}

// Dijkstra's search over the portals as the crow flies, keeping those that beat the direct way.
static void find_shortcuts(coarse_search *g) {
    ARRAY(struct {
        shortcut own;
        vec3 far;
    })
    left = {0};
    const acd_scene_item *portal_item;
    for (uint32_t id = 1; (portal_item = move_sim_portal(g->sim, id)); id++) {
        if (is_left_out(g, id))
            continue;
        if (!ARRAY_RESERVE(left, id) ||
            !idmap_put(&g->portal_cells, portal_end(g, portal_item, true)->cell, g)) {
            g->sim->failed = true;
            break;
        }
        vec3 far = portal_point(g, id, false);
        left.items[left.count].far = far;
        left.items[left.count++].own =
            (shortcut){portal_point(g, id, true), flat_distance(far, g->far_point)};
    }
    while (left.count > 0) {
        size_t best = 0;
        for (size_t i = 1; i < left.count; i++)
            best = left.items[i].own.least < left.items[best].own.least ? i : best;
        shortcut taken = left.items[best].own;
        left.items[best] = left.items[--left.count];
        if (!(taken.least < least_to_far_end(g, taken.point)))
            continue;
        g->sim->failed |= !ARRAY_PUSH(g->shortcuts, taken);
        for (size_t i = 0; i < left.count; i++)
            left.items[i].own.least =
                min_float(left.items[i].own.least,
                          taken.least + flat_distance(left.items[i].far, taken.point));
    }
    free(left.items);
}

void coarse_search_init(coarse_search *g, move_sim *s, const footing *own_end,
                        const footing *far_end, bool outward) {
    *g = (coarse_search){s, outward, far_end->cell, .far_point = footing_point(s, far_end)};
    if (!s->options.no_portals)
        find_shortcuts(g);
    vec3 end = footing_point(s, own_end);
    offer(g, own_end->cell, (bearing){.aim = end}, end);
}

size_t coarse_search_bytes(const coarse_search *g) {
    return g->memory.bytes + (g->cells.capacity + g->lands.capacity) * sizeof(idmap_slot) +
           g->open.capacity * sizeof(queued);
}

void coarse_search_free(coarse_search *g) {
    if (g->pinned)
        store_unpin(&g->sim->view->world->store, g->pinned);
    idmap_free(&g->cells);
    idmap_free(&g->lands);
    idmap_free(&g->portal_cells);
    free(g->shortcuts.items);
    free(g->open.items);
    arena_free(&g->memory);
}
