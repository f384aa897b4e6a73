#include "travel/portal_map.h"

#include <stdlib.h>

#define FAR_FROM_GROUND 8.0f

// What the data files say of a landblock, short of loading it.
typedef struct {
    bool has_rooms, is_dungeon;
    bool has_land; // That is not open sea.
    dat_landblock land;
} block_sketch;

typedef struct {
    map_portal portal;
    map_spot to;
    float to_height;
} mapped_portal;

typedef struct {
    const acd_world *world;
    arena memory;
    idmap sketches;
    ARRAY(mapped_portal) portals;
    bool failed;
} map_maker;

static map_spot spot_in(bool is_dungeon, const acd_position *position) {
    vec3 at = v3_add(block_offset(0, position->cell), position->origin);
    return (map_spot){is_dungeon ? block_of(position->cell) : OUTDOORS, at.x, at.y};
}

map_spot spot_of(const acd_world *world, const acd_position *position, bool *failed) {
    bool is_room = id_is_room(position->cell);
    return spot_in(is_room && (!world || block_is_dungeon(world, position->cell, failed)),
                   position);
}

// NULL when memory runs out.
static const block_sketch *sketch_of(map_maker *m, uint32_t cell_id) {
    block_sketch *sketch = idmap_get(&m->sketches, block_of(cell_id));
    if (sketch)
        return sketch;
    sketch = ARENA_NEW(&m->memory, block_sketch, 1);
    if (!sketch || !idmap_put(&m->sketches, block_of(cell_id), sketch)) {
        m->failed = true;
        return NULL;
    }
    acd_status status =
        dat_load_landblock(m->world->files.cell, cell_id, &m->memory, &sketch->land, NULL);
    m->failed |= status == ACD_ERROR_MEMORY;
    sketch->has_land = status == ACD_OK && !terrain_is_all_water(&sketch->land);
    sketch->has_rooms = block_has_rooms(m->world, cell_id);
    sketch->is_dungeon = sketch->has_rooms && block_is_dungeon(m->world, cell_id, &m->failed);
    return sketch;
}

// False if the data files lack the place. In a dungeon a server finds the room, whatever the id.
static bool find_spot(map_maker *m, const acd_position *position, location_form form,
                      map_spot *found) {
    if (!m->world) {
        *found = spot_of(NULL, position, &m->failed);
        return true;
    }
    const block_sketch *sketch = sketch_of(m, position->cell);
    if (!sketch)
        return false;
    bool is_room = id_is_room(position->cell) ||
                   (form == WRITTEN_BY_SERVER && sketch->is_dungeon && !sketch->has_land);
    *found = spot_in(is_room && sketch->is_dungeon, position);
    return is_room ? sketch->has_rooms : sketch->has_land;
}

// On bare land the terrain is all that there is to stand on, but for a neighbour's bridge.
static bool is_far_from_ground(map_maker *m, const scene_row *row) {
    const acd_position *at = &row->entry.position;
    if (!m->world || id_is_room(at->cell) || row->at_form == WRITTEN_COORDINATES)
        return false;
    const dat_landblock *land = &sketch_of(m, at->cell)->land;
    int index = (int)(at->cell & 0xFFFF) - 1;
    terrain_cell ground = terrain_cell_build(land, m->world->region.heights, index / CELLS_PER_SIDE,
                                             index % CELLS_PER_SIDE);
    const plane *triangle = terrain_triangle(&ground, at->origin.x, at->origin.y);
    if (land->has_info || !triangle)
        return false;
    float above = at->origin.z - terrain_height(triangle, at->origin.x, at->origin.y);
    return fabsf(above) > FAR_FROM_GROUND * max_float(row->look.scale, 1);
}

static void list_portals(map_maker *m, const acd_scene *scene) {
    for (uint32_t id = 1; scene_entry(scene, id) && !m->failed; id++) {
        const scene_row *row = &scene->rows.items[id - 1];
        if (row->entry.role != ACD_SCENE_PORTAL) // They come first.
            break;
        mapped_portal made = {{id}, .to_height = row->entry.destination.origin.z};
        if (!portal_works(&row->entry) || row->entry.traits->flags & ACD_TRAIT_PRIVATE ||
            !find_spot(m, &row->entry.position, row->at_form, &made.portal.at) ||
            !find_spot(m, &row->entry.destination, row->to_form, &made.to))
            continue;
        made.portal.is_doubtful = is_far_from_ground(m, row);
        m->failed |= !ARRAY_PUSH(m->portals, made);
    }
}

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_exits(const mapped_portal *a, const mapped_portal *b) {
    int order = compare_numbers(a->to.space, b->to.space);
    if (order == 0)
        order = compare_numbers((double)a->to.x, (double)b->to.x);
    if (order == 0)
        order = compare_numbers((double)a->to.y, (double)b->to.y);
    return order != 0 ? order : compare_numbers((double)a->to_height, (double)b->to_height);
}

static int compare_portals(const void *first, const void *second) {
    const mapped_portal *a = first, *b = second;
    int order = compare_exits(a, b);
    return order != 0 ? order : compare_numbers(a->portal.id, b->portal.id);
}

static int compare_keys(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static portal_map *pack(map_maker *m) {
    uint32_t count = (uint32_t)m->portals.count;
    uint64_t *keys = ARENA_NEW(&m->memory, uint64_t, count);
    portal_map *map =
        malloc(sizeof *map + count * (sizeof(map_portal) + sizeof(map_exit) + sizeof(uint32_t)));
    if (!map || !keys) {
        free(map);
        return NULL;
    }
    *map = (portal_map){count, .portals = (map_portal *)(map + 1)};
    map->exits = (map_exit *)(map->portals + count);
    map->by_space = (uint32_t *)(map->exits + count);
    mapped_portal *all = m->portals.items;
    if (count > 0)
        qsort(all, count, sizeof *all, compare_portals);
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || compare_exits(&all[i - 1], &all[i]) != 0)
            map->exits[map->exit_count++] = (map_exit){all[i].to, i};
        map->exits[map->exit_count - 1].portal_count++;
        map->portals[i] = all[i].portal;
        map->portals[i].exit = map->exit_count - 1;
        keys[i] = (uint64_t)all[i].portal.at.space << 32 | i;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < count; i++)
        map->by_space[i] = (uint32_t)keys[i];
    return map;
}

const portal_map *portal_map_of(const acd_scene *shared) {
    static const portal_map EMPTY;
    acd_scene *scene = (acd_scene *)shared; // Only its cache changes, under its lock.
    if (!scene)
        return &EMPTY;
    pthread_mutex_lock(&scene->lock);
    if (!scene->derived) {
        map_maker m = {scene->world};
        list_portals(&m, scene);
        scene->derived = m.failed ? NULL : pack(&m);
        free(m.portals.items);
        idmap_free(&m.sketches);
        arena_free(&m.memory);
    }
    const portal_map *map = scene->derived;
    pthread_mutex_unlock(&scene->lock);
    return map;
}

static uint32_t space_at(const portal_map *map, bool of_exits, uint32_t index) {
    return of_exits ? map->exits[index].at.space : map->portals[map->by_space[index]].at.space;
}

static uint32_t first_from_space(const portal_map *map, bool of_exits, uint32_t space) {
    uint32_t first = 0, end = of_exits ? map->exit_count : map->portal_count;
    while (first < end) {
        uint32_t middle = first + (end - first) / 2;
        if (space_at(map, of_exits, middle) < space)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

index_range portals_in_space(const portal_map *map, uint32_t space) {
    return (index_range){first_from_space(map, false, space),
                         first_from_space(map, false, space + 1)};
}

index_range exits_in_space(const portal_map *map, uint32_t space) {
    return (index_range){first_from_space(map, true, space),
                         first_from_space(map, true, space + 1)};
}
