// Sorting rooms into floors, and finding what is on which.
#include "map/floors.h"

#include <stdlib.h>

#define STOREY 2.0f // Rooms whose floors are within this height share a floor of the map.
#define MARGIN 3.0f
#define LEAST_SPAN 40.0f // Metres that a picture's size stands for, so that a hut is not blown up.

enum {
    MOST_FLOORS_A_SHEET = 16,
    DEFAULT_SIZE = 1200,
    LARGEST_SIZE = 16384,
};

static void widen_floor(acd_map_floor *floor, vec3 min, vec3 max) {
    floor->min = v3_min(floor->min, min);
    floor->max = v3_max(floor->max, max);
}

// Of the sheet's rooms between two levels.
static void add_floor(acd_map *map, int sheet, bool ground, float above, float up_to) {
    const map_sheet *on = &map->sheets.items[sheet];
    box none = box_empty();
    acd_map_floor floor = {on->landblock, on->landblock_count, none.min,    none.max,
                           INFINITY,      -INFINITY,           on->dungeon, .ground = ground};
    for (size_t i = 0; i < map->rooms.count; i++) {
        map_room *room = &map->rooms.items[i];
        if (room->sheet != sheet || room->level <= above || room->level > up_to)
            continue;
        room->shown.floor = (int)map->floors.count;
        floor.lowest = fminf(floor.lowest, room->level);
        floor.highest = fmaxf(floor.highest, room->level);
        widen_floor(&floor, room->shown.min, room->shown.max);
    }
    if (floor.lowest > floor.highest) // Land without rooms.
        floor.lowest = floor.highest = 0;
    for (size_t i = 0; ground && i < map->faces.count; i++) {
        const map_face *f = &map->faces.items[i];
        if (f->sheet != sheet || f->face.surface != ACD_SURFACE_TERRAIN)
            continue;
        const vec3 *corners = &map->corners.items[f->first_corner];
        for (uint32_t k = 0; k < f->face.corner_count; k++)
            widen_floor(&floor, corners[k], corners[k]);
    }
    map->out_of_memory |= !ARRAY_PUSH(map->floors, (map_floor){floor, sheet});
}

// The highest level that is at most `limit`, or -INFINITY.
static float highest_level(const acd_map *map, int sheet, float limit) {
    float highest = -INFINITY;
    for (size_t i = 0; i < map->rooms.count; i++)
        if (map->rooms.items[i].sheet == sheet && map->rooms.items[i].level <= limit)
            highest = fmaxf(highest, map->rooms.items[i].level);
    return highest;
}

// The ground first, then from the top down.
static void slice_sheet(acd_map *map, int sheet, float storey) {
    bool outdoors = !map->sheets.items[sheet].dungeon;
    if (outdoors)
        add_floor(map, sheet, true, -STOREY, STOREY);
    float top = highest_level(map, sheet, INFINITY);
    while (isfinite(top)) {
        float bottom = outdoors && top > 0 ? fmaxf(top - storey, STOREY) : top - storey;
        if (outdoors && top > -STOREY && top <= STOREY)
            bottom = -STOREY; // The ground has these rooms already.
        else
            add_floor(map, sheet, false, bottom, top);
        top = highest_level(map, sheet, bottom);
    }
}

// Its heights stay.
static void set_outline(acd_map_floor *floor, vec3 min, vec3 max, float margin) {
    floor->min = v3(min.x - margin, min.y - margin, floor->min.z);
    floor->max = v3(max.x + margin, max.y + margin, floor->max.z);
}

// The floors of a dungeon share their outline, so that they can be compared.
static void outline_floors(acd_map *map, size_t first) {
    box all = box_empty();
    for (size_t i = first; i < map->floors.count; i++)
        all = box_union(all, (box){map->floors.items[i].shown.min, map->floors.items[i].shown.max});
    for (size_t i = first; i < map->floors.count; i++) {
        acd_map_floor *floor = &map->floors.items[i].shown;
        box outline = floor->dungeon ? all : (box){floor->min, floor->max};
        if (outline.min.x > outline.max.x) // The landblock has no terrain.
            outline = (box){.max = {BLOCK_SIZE, BLOCK_SIZE, 0}};
        set_outline(floor, outline.min, outline.max, floor->ground ? 0 : MARGIN);
    }
}

void map_make_floors(acd_map *map) {
    for (size_t sheet = 0; sheet < map->sheets.count; sheet++) {
        size_t first = map->floors.count;
        // Ramps put rooms at every height, so slices thicken until there are few enough.
        float storey = STOREY;
        do {
            map->floors.count = first;
            slice_sheet(map, (int)sheet, storey);
            storey *= 1.5f;
        } while (map->floors.count - first > MOST_FLOORS_A_SHEET);
        outline_floors(map, first);
    }
}

static bool overlaps(const acd_map_floor *floor, vec3 min, vec3 max) {
    return min.x < floor->max.x && floor->min.x < max.x && min.y < floor->max.y &&
           floor->min.y < max.y;
}

bool map_zoom(acd_map *map, const acd_position *middle, float radius) {
    int home = acd_map_find_floor(map, middle);
    if (home < 0)
        return false;
    int sheet = map->floors.items[home].sheet, kept = 0;
    vec3 at = point_from(map->sheets.items[sheet].landblock, middle);
    // Floors with nothing left on them go, and the rest move up.
    for (int i = 0; i < (int)map->floors.count; i++) {
        map_floor floor = map->floors.items[i];
        set_outline(&floor.shown, at, at, radius);
        bool stays = floor.sheet == sheet && floor.shown.ground;
        for (size_t k = 0; k < map->rooms.count; k++) {
            acd_map_room *room = &map->rooms.items[k].shown;
            if (room->floor != i)
                continue;
            bool is_near = floor.sheet == sheet && overlaps(&floor.shown, room->min, room->max);
            room->floor = is_near ? kept : -1;
            stays = stays || is_near;
        }
        if (stays)
            map->floors.items[kept++] = floor;
    }
    map->floors.count = (size_t)kept;
    return kept > 0;
}

// ---- Looking things up

const acd_map_floor *acd_map_get_floor(const acd_map *map, size_t index) {
    return index < map->floors.count ? &map->floors.items[index].shown : NULL;
}

const acd_map_room *acd_map_get_room(const acd_map *map, size_t index) {
    return index < map->rooms.count ? &map->rooms.items[index].shown : NULL;
}

static int compare_room(const void *id, const void *room) {
    uint32_t a = *(const uint32_t *)id, b = ((const map_room *)room)->shown.id;
    return (a > b) - (a < b);
}

map_room *map_find_room(const acd_map *map, uint32_t id) {
    if (map->rooms.count == 0)
        return NULL;
    return bsearch(&id, map->rooms.items, map->rooms.count, sizeof *map->rooms.items, compare_room);
}

static int compare_block(const void *id, const void *known) {
    uint32_t a = *(const uint32_t *)id, b = ((const map_block *)known)->id;
    return (a > b) - (a < b);
}

const map_block *map_find_block(const acd_map *map, uint32_t id) {
    uint32_t key = block_of(id);
    if (map->blocks.count == 0)
        return NULL;
    return bsearch(&key, map->blocks.items, map->blocks.count, sizeof *map->blocks.items,
                   compare_block);
}

bool map_is_in_dungeon(const acd_map *map, uint32_t cell_id) {
    int x = block_x(cell_id), y = block_y(cell_id);
    return id_is_room(cell_id) && block_on_map(x, y) && map->world->blocks[x][y].is_dungeon;
}

uint32_t block_under(const acd_position *position) {
    acd_position at = *position;
    if (!id_is_room(at.cell))
        position_rebase(&at);
    return block_of(at.cell);
}

int32_t acd_map_find_floor(const acd_map *map, const acd_position *position) {
    if (map->world && map_is_in_dungeon(map, position->cell))
        return -1;
    const map_room *room = map_find_room(map, position->cell);
    if (room)
        return room->shown.floor;
    // Outdoors, or in a room that is not drawn, such as a doorway without walls.
    int nearest = -1;
    float least = INFINITY;
    const map_block *under = map_find_block(map, block_under(position));
    for (size_t i = 0; i < map->floors.count; i++) {
        const acd_map_floor *floor = &map->floors.items[i].shown;
        vec3 p = point_from(floor->landblock, position);
        // The outlines of two sheets may overlap, as along a winding journey.
        bool is_own = !under || under->sheet == map->floors.items[i].sheet;
        if (floor->ground && is_own && overlaps(floor, p, p))
            return (int)i;
        bool is_in_dungeon = floor->dungeon && id_is_room(position->cell) &&
                             block_of(position->cell) == floor->landblock;
        if (is_in_dungeon && fabsf(p.z - floor->lowest) < least) {
            least = fabsf(p.z - floor->lowest);
            nearest = (int)i;
        }
    }
    return nearest;
}

acd_status acd_map_fit(const acd_map *map, int32_t index, uint32_t size, acd_map_viewport *viewport,
                       acd_error *error) {
    const acd_map_floor *floor = acd_map_get_floor(map, (size_t)index);
    if (!floor)
        return error_set(error, ACD_ERROR_ARGUMENT, "the map has no floor %d", index);
    if (size > LARGEST_SIZE)
        return error_set(error, ACD_ERROR_ARGUMENT, "a floor is at most %d pixels across, not %u",
                         LARGEST_SIZE, size);
    vec3 span = v3_sub(floor->max, floor->min);
    float scale = (float)(size ? size : DEFAULT_SIZE) / fmaxf(fmaxf(span.x, span.y), LEAST_SPAN);
    *viewport = (acd_map_viewport){
        .picture = {.width = (int)ceilf(span.x * scale), .height = (int)ceilf(span.y * scale)},
        .corner = {floor->landblock, .origin = {floor->min.x, floor->max.y, 0}},
        .scale = scale,
        .floor = index};
    return ACD_OK;
}

acd_pixel acd_map_pixel(const acd_map_viewport *viewport, const acd_position *position) {
    vec3 way = position_offset(&viewport->corner, position);
    return (acd_pixel){way.x * viewport->scale, -way.y * viewport->scale};
}
