// Cells and landblocks, ready for movement. None of it changes once its landblock is published.
#pragma once

#include "geometry/obstacle.h"
#include "geometry/terrain.h"

typedef struct cell cell;

typedef struct {
    plane plane; // In the room's frame.
    bool has_plane;
    bool owner_in_front; // The room lies on the plane's positive side.
    bool outdoors;
    bool unlisted;          // The visible list leaves the room beyond out, so ACE does not know it.
    uint16_t target;        // The low word of the room beyond.
    uint16_t visible_index; // Where the room's visible list names it, or that list's length.
    const cell *neighbour;  // NULL if it is absent.
    const box *bounds;      // Of its polygon, in the room's frame, if it has a plane.
} opening;

// An opening in a building's shell.
typedef struct {
    const cell *room;
    uint16_t opening; // Index into the room's openings, or DAT_NONE.
    box bounds;       // Of the room.
} entrance;

typedef struct {
    uint32_t home; // The land cell under its origin.
    placed_mesh shell;
    box bounds;
    box footprint;       // Of the shell's corners, which is tighter.
    box entrance_bounds; // Holds those of all its entrances.
    uint32_t entrance_count;
    const entrance *entrances;
} building;

// A building that is felt through a land cell. In the game that is only its home.
typedef struct {
    uint32_t reach, home;
    const building *building; // NULL if it is another landblock's: see listed_building.
} building_listing;

typedef struct {
    terrain_cell ground;
    bool open_sea;
    uint32_t building_count;
    const building_listing *buildings;
} land_cell;

typedef struct {
    placed_mesh walls;
    const room_shape *shape;
    uint32_t opening_count, visible_count;
    const opening *openings;
    // One for each opening, in the landblock's frame. What is in front of it is far from that.
    const four_planes *opening_planes;
    const uint16_t *visible;
    bool seen_outside;
} room_cell;

struct cell {
    uint32_t id;
    uint32_t house; // Who guards it, or 0.
    uint32_t object_count;
    const listing *objects;
    union { // By id_is_room(id).
        land_cell land;
        room_cell room;
    };
};

typedef struct {
    uint32_t id;
    cell *land; // LAND_CELLS of them, or NULL if the data has no ground here.
    uint32_t room_slots;
    cell **rooms; // From FIRST_ROOM; NULL where one is absent.
    bool sealed;  // No room has an opening to the outdoors.
    arena memory;
} block;

// The landblocks within reach of a step. Lookups outside it find nothing, whatever is loaded.
typedef struct {
    const block *home; // That of the id, which in a dungeon may be far from the point.
    int west, south;   // The first of three by three.
    const block *around[3][3];
} neighbourhood;

static inline const cell *block_cell(const block *b, uint32_t id) {
    uint32_t low = id & 0xFFFF;
    if (low >= FIRST_ROOM)
        return low - FIRST_ROOM < b->room_slots ? b->rooms[low - FIRST_ROOM] : NULL;
    return b->land && low - 1 < LAND_CELLS ? &b->land[low - 1] : NULL;
}

static inline const cell *find_cell(const neighbourhood *near, uint32_t id) {
    const block *b = near->home;
    if (RARELY(b->id != block_of(id))) {
        unsigned x = (unsigned)(block_x(id) - near->west),
                 y = (unsigned)(block_y(id) - near->south);
        b = x < 3 && y < 3 ? near->around[x][y] : NULL;
    }
    return b ? block_cell(b, id) : NULL;
}

// The building whose origin is in a land cell, or NULL. Of several, ACE keeps the last and the
// client the first.
static inline const building *building_at_home(const cell *land, uint32_t reach) {
    for (uint32_t i = 0; i < land->land.building_count; i++) {
        const building_listing *entry = &land->land.buildings[i];
        if (entry->home == land->id && entry->reach & reach)
            return entry->building;
    }
    return NULL;
}

// NULL if the entry does not count for this kind of reach, or its landblock is not near.
static inline const building *listed_building(const neighbourhood *near,
                                              const building_listing *entry, uint32_t reach) {
    if (!(entry->reach & reach))
        return NULL;
    if (USUALLY(entry->building))
        return entry->building;
    const cell *home = find_cell(near, entry->home);
    return home ? building_at_home(home, reach) : NULL;
}

// The room beyond an opening, as far as this kind of reach knows it.
static inline const cell *known_neighbour(const opening *doorway, uint32_t reach) {
    return RARELY(doorway->unlisted) && reach == REACH_ACE ? NULL : doorway->neighbour;
}

// In the client a room without openings contains no point.
static inline bool room_can_hold(const cell *room, uint32_t reach) {
    return room->room.opening_count > 0 || reach == REACH_ACE;
}

static inline vec3 room_in(const cell *room, vec3 point) {
    return placed_in(&room->room.walls, point);
}

static inline bool room_contains_lanes(const cell *room, lanes point) {
    const room_shape *shape = room->room.shape;
    four_points local = four_of(placed_in_lanes(&room->room.walls, point));
    for (uint32_t i = 0; i < shape->wall_count; i += 4)
        if (RARELY(lane_bits(four_distances(&shape->wall_groups[i / 4], local) < -EPSILON)))
            return false;
    return true;
}

static inline bool room_contains(const cell *room, vec3 point) {
    return room_contains_lanes(room, lanes_of(point));
}

// True unless the sphere is wholly behind one wall, so also a little way round a corner.
static inline bool room_meets_sphere(const cell *room, vec3 center, float radius) {
    const room_shape *shape = room->room.shape;
    four_points local = four_of(placed_in_lanes(&room->room.walls, lanes_of(center)));
    for (uint32_t i = 0; i < shape->wall_count; i += 4)
        if (lane_bits(four_distances(&shape->wall_groups[i / 4], local) <= -(radius + 0.01f)))
            return false;
    return true;
}

// How far a point of the room's frame is from an opening's plane, positive on the room's side.
static inline float opening_depth(const opening *doorway, vec3 local) {
    float distance = plane_distance(doorway->plane, local);
    return doorway->owner_in_front ? distance : -distance;
}

bool room_sees(const cell *room, uint32_t id);
// The room itself, or else the first of those it sees, that contains the point; or NULL.
const cell *room_or_visible_at(const neighbourhood *near, const cell *room, vec3 point,
                               uint32_t reach);

enum {
    MOST_CELLS_UNDER_SPHERE = 9
};

// The land cells under a sphere whose centre is in the coordinates of `id`'s landblock, in the
// game's order [add_all_outside_cells]. Returns their number, or -1 if the centre is off the map.
int land_cells_under(const neighbourhood *near, uint32_t id, vec3 center, float radius,
                     const cell *found[MOST_CELLS_UNDER_SPHERE]);
