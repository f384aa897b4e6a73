// Which rooms a thing shows in: its own, and those beyond each opening that its box cuts.
#include "load/tile.h"

static box prop_box(const prop *placed) {
    float s = placed->scale;
    return box_placed(&placed->model->bounds, placed->frame, v3(s, s, s));
}

prop *tile_add_prop(tile *t, const render_model *shown, frame at, float scale, const room *home) {
    if (!shown)
        return NULL;
    prop *added = NEW_IN(&t->models.memory, prop, 1);
    *added = (prop){.model = shown, .frame = at, .scale = scale, .home = home};
    box bounds = prop_box(added);
    added->bounds = sphere_around(&bounds);
    if (shown->loop)
        added->bounds.radius *= 2; // Its parts may swing out.
    return added;
}

// The rooms that a box is in, in the caller's memory.
typedef struct {
    room **rooms;
    size_t count, capacity;
    bool outdoors, overflowed;
} spread;

static void enter(spread *where, room *entered) {
    if (!entered)
        return;
    for (size_t i = 0; i < where->count; i++)
        if (where->rooms[i] == entered)
            return;
    if (where->count < where->capacity)
        where->rooms[where->count++] = entered;
    else
        where->overflowed = true;
}

static bool cuts(const box *bounds, const room_opening *opening) {
    if (boxes_apart(bounds, &opening->bounds))
        return false;
    int in_front = 0;
    for (int i = 0; i < 8; i++)
        if (plane_distance(opening->plane, box_corner(bounds, i)) > 0)
            in_front++;
    return in_front > 0 && in_front < 8;
}

static spread find_spread(const tile *t, room *home, const box *bounds, room **rooms,
                          size_t capacity) {
    spread where = {rooms, .capacity = capacity, .outdoors = !home};
    enter(&where, home);
    for (size_t i = 0; !home && i < t->entrances.count; i++)
        if (cuts(bounds, t->entrances.items[i].opening))
            enter(&where, t->entrances.items[i].room);
    // The list is its own queue: each room that is entered is searched in turn.
    for (size_t i = 0; i < where.count; i++)
        for (uint32_t j = 0; j < where.rooms[i]->opening_count; j++) {
            const room_opening *opening = &where.rooms[i]->openings[j];
            if (cuts(bounds, opening)) {
                where.outdoors |= opening->other_cell == DAT_NONE;
                enter(&where, tile_room(t, opening->other_cell));
            }
        }
    return where;
}

presence tile_presence(const tile *t, room *home, const box *bounds) {
    presence found = {0};
    spread where = find_spread(t, home, bounds, found.rooms, MOST_ROOMS_TOUCHED);
    found.outdoors = where.outdoors;
    found.count = (uint32_t)where.count;
    if (where.overflowed && !t->models.assets->told_of_rooms) {
        t->models.assets->told_of_rooms = true;
        SAY_WARNING("something that moves in landblock 0x%04X is in over %d rooms at once, and is "
                    "not seen from the rest",
                    t->block >> 16, MOST_ROOMS_TOUCHED);
    }
    return found;
}

void tile_spread_prop(tile *t, prop *placed, room *home) {
    if (!placed)
        return;
    box bounds = prop_box(placed);
    size_t capacity = t->rooms.count + 1;
    room **rooms = must(malloc(capacity * sizeof(room *)));
    spread where = find_spread(t, home, &bounds, rooms, capacity);
    if (where.outdoors)
        APPEND(t->props, placed);
    for (size_t i = 0; i < where.count; i++)
        APPEND(where.rooms[i]->props, placed);
    free(rooms);
}
