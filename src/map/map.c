// Making a map: gathering the faces of landblocks into rooms and sheets.
#include "map/floors.h"

#include <assert.h>
#include <stdlib.h>

#define FARTHEST_CORNER 1e5f // One that is farther is damage, and would shrink the map to a dot.
#define LARGEST_RADIUS 2000

enum {
    MOST_LANDBLOCKS = 256,
    SHEET_SPAN = 8, // Landblocks.
};

static bool is_drawable(const acd_face *face) {
    for (const vec3 *c = face->corners; c < face->corners + face->corner_count; c++)
        if (!(fabsf(c->x) + fabsf(c->y) + fabsf(c->z) < FARTHEST_CORNER))
            return false;
    return true;
}

static void take_face(void *user, const acd_face *face) {
    acd_map *map = user;
    if (map->out_of_memory || !is_drawable(face))
        return;
    bool indoors = id_is_room(face->cell);
    size_t rooms = map->rooms.count;
    if (indoors && (rooms == 0 || map->rooms.items[rooms - 1].shown.id != face->cell)) {
        // A room's own faces come before its objects, so this one has no walls to draw.
        if (face->surface != ACD_SURFACE_ROOM)
            return;
        box none = box_empty();
        map_room room = {.shown = {.id = face->cell, .min = none.min, .max = none.max}};
        map->out_of_memory |= !ARRAY_PUSH(map->rooms, room);
    }
    map_face taken = {*face, map->corners.count, .room = indoors ? (int)map->rooms.count - 1 : -1};
    map->out_of_memory |= !ARRAY_PUSH(map->faces, taken);
    for (uint32_t i = 0; i < face->corner_count; i++)
        map->out_of_memory |= !ARRAY_PUSH(map->corners, face->corners[i]);
}

static void note_way_out(void *found, const acd_cell_portal *opening) {
    if (opening->target == 0)
        *(bool *)found = true;
}

static bool opens_outdoors(acd_map *map, acd_view *view, size_t first_room) {
    bool found = false;
    for (size_t i = first_room; i < map->rooms.count && !found; i++) {
        acd_status status =
            acd_list_cell_portals(view, map->rooms.items[i].shown.id, note_way_out, &found, NULL);
        if (status == ACD_ERROR_MEMORY)
            map->out_of_memory = true;
    }
    return found;
}

// As that of a dungeon's landblock is.
static bool is_land_blank(const acd_map *map, size_t first_face) {
    for (size_t i = first_face; i < map->faces.count; i++) {
        const acd_face *face = &map->faces.items[i].face;
        bool slopes =
            face->surface == ACD_SURFACE_TERRAIN && face->walkable && face->normal.z < 0.9999f;
        if (slopes || face->surface == ACD_SURFACE_BUILDING)
            return false;
    }
    return true;
}

static int sheet_for(acd_map *map, uint32_t landblock, bool dungeon) {
    for (size_t i = 0; !dungeon && i < map->sheets.count; i++) {
        map_sheet *sheet = &map->sheets.items[i];
        if (!sheet->dungeon && blocks_apart(sheet->landblock, landblock) < SHEET_SPAN) {
            sheet->landblock_count++;
            return (int)i;
        }
    }
    map->out_of_memory |= !ARRAY_PUSH(map->sheets, (map_sheet){landblock, 1, dungeon});
    return (int)map->sheets.count - 1;
}

// Moves its corners into the sheet's coordinates, and lets a wall widen its room.
static void put_on_sheet(acd_map *map, map_face *f, uint32_t landblock) {
    for (size_t k = 0; f->sheet >= 0 && k < f->face.corner_count; k++) {
        vec3 *corner = &map->corners.items[f->first_corner + k];
        *corner = point_from(map->sheets.items[f->sheet].landblock,
                             &(acd_position){landblock, .origin = *corner});
        if (f->face.surface != ACD_SURFACE_ROOM)
            continue;
        assert(f->room >= 0);
        acd_map_room *room = &map->rooms.items[f->room].shown;
        room->min = v3_min(room->min, *corner);
        room->max = v3_max(room->max, *corner);
    }
}

static void set_level(acd_map *map, acd_view *view, map_room *room) {
    const map_sheet *sheet = &map->sheets.items[room->sheet];
    vec3 min = room->shown.min, max = room->shown.max;
    acd_position middle = {sheet->landblock | 1,
                           .origin = {(min.x + max.x) / 2, (min.y + max.y) / 2, 0}};
    float ground = 0;
    if (!sheet->dungeon)
        map->out_of_memory |=
            acd_find_terrain(view, &middle, &ground, NULL, NULL) == ACD_ERROR_MEMORY;
    room->level = min.z - ground;
}

static acd_status add_landblock(acd_map *map, acd_world *world, acd_view *view, uint32_t landblock,
                                acd_error *error) {
    size_t first_face = map->faces.count, first_room = map->rooms.count;
    acd_status status = acd_list_faces(world, landblock, take_face, map, error);
    if (status != ACD_OK)
        return status;
    // A dungeon gets a sheet of its own, and the land over it none if there is nothing to see.
    bool dungeon = map->rooms.count > first_room && !opens_outdoors(map, view, first_room);
    int land = dungeon && is_land_blank(map, first_face) ? -1 : sheet_for(map, landblock, false);
    int indoors = dungeon ? sheet_for(map, landblock, true) : land;
    map->out_of_memory |= !ARRAY_PUSH(map->blocks, (map_block){landblock, land});
    if (map->out_of_memory)
        return error_no_memory(error);
    for (size_t i = first_face; i < map->faces.count; i++) {
        map_face *f = &map->faces.items[i];
        f->sheet = f->room < 0 ? land : indoors;
        put_on_sheet(map, f, landblock);
    }
    for (size_t i = first_room; i < map->rooms.count; i++) {
        map->rooms.items[i].sheet = indoors;
        set_level(map, view, &map->rooms.items[i]);
    }
    return ACD_OK;
}

static int compare_ids(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

// By rising id and once each, which keeps the rooms sorted.
static acd_status add_landblocks(acd_map *map, acd_world *world, const uint32_t *landblocks,
                                 size_t count, acd_error *error) {
    uint32_t sorted[MOST_LANDBLOCKS];
    for (size_t i = 0; i < count; i++)
        sorted[i] = block_of(landblocks[i]);
    qsort(sorted, count, sizeof *sorted, compare_ids);
    acd_view *view;
    acd_status status = acd_view_create(world, &view, error);
    for (size_t i = 0; i < count && status == ACD_OK; i++)
        if (i == 0 || sorted[i] != sorted[i - 1])
            status = add_landblock(map, world, view, sorted[i], error);
    acd_view_free(view);
    return status;
}

static acd_status finish(acd_map *map, const acd_map_options *options, acd_error *error) {
    map_make_floors(map);
    if (map->out_of_memory)
        return error_no_memory(error);
    if (!options || !options->around)
        return ACD_OK;
    bool is_on_map = map_zoom(map, options->around, options->radius > 0 ? options->radius : 20);
    if (!is_on_map)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "the place to draw around is not in those landblocks");
    return ACD_OK;
}

acd_status acd_map_create(acd_world *world, const uint32_t *landblocks, size_t count,
                          const acd_map_options *options, acd_map **map, acd_error *error) {
    *map = NULL;
    if (count > MOST_LANDBLOCKS)
        return error_set(error, ACD_ERROR_ARGUMENT, "a map shows at most %d landblocks, not %zu",
                         MOST_LANDBLOCKS, count);
    if (options && !(options->radius >= 0 && options->radius <= LARGEST_RADIUS))
        return error_set(error, ACD_ERROR_ARGUMENT, "a map's radius must be from 0 to %d",
                         LARGEST_RADIUS);
    acd_map *made = calloc(1, sizeof *made);
    if (!made)
        return error_no_memory(error);
    acd_status status = add_landblocks(made, world, landblocks, count, error);
    if (status == ACD_OK)
        status = finish(made, options, error);
    if (status == ACD_OK)
        *map = made;
    else
        acd_map_free(made);
    return status;
}

void acd_map_free(acd_map *map) {
    if (!map)
        return;
    free(map->world);
    free(map->blocks.items);
    free(map->faces.items);
    free(map->corners.items);
    free(map->rooms.items);
    free(map->sheets.items);
    free(map->floors.items);
    free(map);
}

void acd_map_add_audit(acd_map *map, const acd_audit *audit) {
    for (size_t i = 0; i < audit->unreachable_count; i++) {
        map_room *room = map_find_room(map, audit->unreachable[i]);
        if (room)
            room->unreachable = true;
    }
    for (size_t i = 0; i < audit->finding_count; i++) {
        map_room *room = map_find_room(map, audit->findings[i].position.cell);
        if (room && audit->findings[i].kind == ACD_FINDING_WINDOW)
            room->unreachable = false; // Nobody is meant to enter it.
    }
}
