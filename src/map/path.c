// Where a body went, tick by tick, and what of a map that passes.
#include "map/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_STRIDE 4.0f // Any more in one tick is a teleport.
#define STOP_SPACING 0.06f  // As a share of the map's width.
#define CROP_MARGIN 20.0f

acd_status acd_map_path_create(acd_map_path **path, acd_error *error) {
    *path = calloc(1, sizeof **path);
    return *path ? ACD_OK : error_no_memory(error);
}

void acd_map_path_free(acd_map_path *path) {
    if (!path)
        return;
    free(path->steps.items);
    free(path->visits.items);
    free(path->legs.items);
    free(path->marks.items);
    arena_free(&path->texts);
    free(path);
}

static bool begin_visit(acd_map_path *path, uint32_t cell_id) {
    char text[8];
    snprintf(text, sizeof text, "0x%04X", cell_id >> 16);
    path_visit visit = {path->steps.count, .name = arena_text(&path->texts, text, strlen(text))};
    return visit.name && ARRAY_PUSH(path->visits, visit);
}

bool path_add_step(acd_map_path *path, const acd_position *at, bool airborne) {
    path_step step = {*at, .airborne = airborne};
    size_t index = path->steps.count;
    if (index > 0) {
        vec3 way = position_offset(&path->steps.items[index - 1].position, at);
        if (v3_is_zero(way))
            return true;
        step.joined = hypotf(way.x, way.y) < LONGEST_STRIDE;
    }
    if (!ARRAY_RESERVE(path->steps, index + 1) || (!step.joined && !begin_visit(path, at->cell)))
        return false;
    path->visits.items[path->visits.count - 1].last = index;
    return ARRAY_PUSH(path->steps, step);
}

bool path_add_mark(acd_map_path *path, acd_map_mark mark, size_t visit) {
    mark.text = arena_text(&path->texts, mark.text, strlen(mark.text));
    return mark.text && ARRAY_PUSH(path->marks, (path_mark){mark, visit});
}

acd_status acd_map_path_add(acd_map_path *path, const acd_body_state *body, acd_error *error) {
    if (body->ground == ACD_GROUND_NOWHERE)
        return ACD_OK;
    bool added = path_add_step(path, &body->position, body->ground != ACD_GROUND_STANDING);
    return added ? ACD_OK : error_no_memory(error);
}

acd_status acd_map_path_add_trace(acd_map_path *path, acd_world *world, const acd_trace *trace,
                                  acd_error *error) {
    acd_replay *replay;
    acd_status status = acd_replay_start(world, trace, NULL, &replay, error);
    while (status == ACD_OK) {
        acd_replay_state state;
        acd_replay_get_state(replay, &state);
        status = acd_map_path_add(path, &state.body, error);
        if (status != ACD_OK || state.tick >= state.ticks)
            break;
        status = acd_replay_run(replay, 1, error);
    }
    acd_replay_free(replay);
    return status;
}

// ---- Dungeons as stops on the world's map

static bool is_dungeon_visit(const acd_map_path *path, const acd_map *map, size_t index) {
    const path_visit *visit = &path->visits.items[index];
    return map_is_in_dungeon(map, path->steps.items[visit->first].position.cell) &&
           map_is_in_dungeon(map, path->steps.items[visit->last].position.cell);
}

bool path_find_stop(const acd_map_path *path, const acd_map *map, size_t visit,
                    acd_position *stop) {
    if (!map || !map->world || visit >= path->visits.count || !is_dungeon_visit(path, map, visit))
        return false;
    // The run of dungeons that it is one of, and the land before and after that.
    size_t first = visit, end = visit + 1;
    while (first > 0 && is_dungeon_visit(path, map, first - 1))
        first--;
    while (end < path->visits.count && is_dungeon_visit(path, map, end))
        end++;
    const acd_map_floor *floor = &map->floors.items[0].shown;
    vec3 middle = v3_scale(v3_add(floor->min, floor->max), 0.5f), from = middle, to = middle;
    if (first > 0)
        from = to = point_from(0, &path->steps.items[path->visits.items[first - 1].last].position);
    if (end < path->visits.count)
        to = point_from(0, &path->steps.items[path->visits.items[end].first].position);
    if (first == 0)
        from = to;
    // They are spread along that hop, and aside of it towards the middle, to be clear of its ends.
    float spacing = STOP_SPACING * (floor->max.x - floor->min.x);
    float place = (float)(visit - first + 1), count = (float)(end - first);
    vec3 at = v3_add(from, v3_scale(v3_sub(to, from), place / (count + 1)));
    at.y += at.y > middle.y ? -spacing : spacing;
    if (v3_length(v3_sub(to, from)) < spacing * count)
        at.x += (from.x > middle.x ? -spacing : spacing) * fminf(place, 6);
    *stop = (acd_position){.origin = at};
    return true;
}

void acd_map_path_list_marks(const acd_map_path *path, const acd_map *map, acd_map_mark_fn *visit,
                             void *user) {
    for (size_t i = 0; i < path->visits.count; i++) {
        acd_map_mark mark = {path->visits.items[i].name, ACD_MARK_DUNGEON};
        if (path_find_stop(path, map, i, &mark.position))
            visit(user, &mark);
    }
    for (size_t i = 0; i < path->marks.count; i++) {
        acd_map_mark mark = path->marks.items[i].shown;
        path_find_stop(path, map, path->marks.items[i].visit, &mark.position);
        if (!map || !map->world || mark.kind != ACD_MARK_NODE)
            visit(user, &mark);
    }
}

// ---- What it passes

// Its steps and then its marks, by index from 0; NULL past the last.
static const acd_position *place_on(const acd_map_path *path, size_t index) {
    if (index < path->steps.count)
        return &path->steps.items[index].position;
    index -= path->steps.count;
    return index < path->marks.count ? &path->marks.items[index].shown.position : NULL;
}

void acd_map_path_list_landblocks(const acd_map_path *path, acd_landblock_fn *visit, void *user) {
    uint32_t last = UINT32_MAX;
    for (size_t i = 0; place_on(path, i); i++) {
        uint32_t landblock = block_under(place_on(path, i));
        if (place_on(path, i)->cell == 0 || landblock == last)
            continue;
        visit(user, landblock);
        last = landblock;
    }
}

typedef struct {
    map_floor floor;
    int new_index; // Or -1.
    box passed;
} cropped_floor;

// Numbers the floors as the path comes to them, from `kept` on. Returns how many have a number.
static int note_passage(const acd_map *map, const acd_map_path *path, cropped_floor *floors,
                        int kept) {
    for (size_t i = 0; place_on(path, i); i++) {
        int index = acd_map_find_floor(map, place_on(path, i));
        if (index < 0)
            continue;
        cropped_floor *on = &floors[index];
        if (on->new_index < 0)
            on->new_index = kept++;
        vec3 at = point_from(on->floor.shown.landblock, place_on(path, i));
        vec3 margin = {CROP_MARGIN, CROP_MARGIN, 0};
        on->passed = box_union(on->passed, (box){v3_sub(at, margin), v3_add(at, margin)});
    }
    return kept;
}

static void keep_floors(acd_map *map, const cropped_floor *floors, int kept) {
    for (const cropped_floor *old = floors; old < floors + map->floors.count; old++) {
        if (old->new_index < 0)
            continue;
        map->floors.items[old->new_index] = old->floor;
        acd_map_floor *floor = &map->floors.items[old->new_index].shown;
        if (floor->dungeon)
            continue;
        floor->min = v3(old->passed.min.x, old->passed.min.y, floor->min.z);
        floor->max = v3(old->passed.max.x, old->passed.max.y, floor->max.z);
    }
    for (size_t i = 0; i < map->rooms.count; i++) {
        acd_map_room *room = &map->rooms.items[i].shown;
        if (room->floor >= 0)
            room->floor = floors[room->floor].new_index;
    }
    map->floors.count = (size_t)kept;
}

acd_status acd_map_crop(acd_map *map, const acd_map_path *const *paths, size_t count,
                        acd_error *error) {
    cropped_floor *floors = calloc(map->floors.count + 1, sizeof *floors);
    if (!floors)
        return error_no_memory(error);
    for (size_t i = 0; i < map->floors.count; i++)
        floors[i] = (cropped_floor){map->floors.items[i], -1, box_empty()};
    int kept = 0;
    for (size_t i = 0; i < count; i++)
        kept = note_passage(map, paths[i], floors, kept);
    if (kept > 0)
        keep_floors(map, floors, kept);
    free(floors);
    return ACD_OK;
}
