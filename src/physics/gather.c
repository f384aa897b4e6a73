// Which cells the spheres touch, and which holds the body [find_cell_list].
//
// Terrain has no holes. It does not block a cellar because no land cell is listed there: from
// indoors that takes a sphere at the plane of an opening to the outside.
#include "physics/nearby.h"
#include "physics/sweep.h"

// The place in the list of the table's slot `slot`: holes do not count.
static uint32_t index_of_slot(const cell_table *list, uint32_t slot) {
    uint32_t index = slot;
    for (uint32_t i = 0; i < list->hole_count; i++)
        if (list->holes[i] < slot)
            index--;
    return index;
}

static void insert(cell_table *list, const cell *entry) {
    if (list->hole_count == 0) {
        if (list->count < MOST_LISTED_CELLS)
            list->cells[list->count++] = entry;
        return;
    }
    // The slot that was freed last is taken first.
    uint32_t at = index_of_slot(list, list->holes[--list->hole_count]);
    assert(at <= list->count && list->count < MOST_LISTED_CELLS);
    memmove(&list->cells[at + 1], &list->cells[at], (list->count++ - at) * sizeof *list->cells);
    list->cells[at] = entry;
}

static void remove_at(cell_table *list, uint32_t at) {
    uint32_t slot = at;
    while (index_of_slot(list, slot + 1) <= at)
        slot++;
    list->holes[list->hole_count++] = (uint8_t)slot;
    memmove(&list->cells[at], &list->cells[at + 1], (--list->count - at) * sizeof *list->cells);
}

static bool is_listed(const cell_table *list, const cell *entry) {
    for (uint32_t i = 0; i < list->count; i++)
        if (list->cells[i] == entry)
            return true;
    return false;
}

static void add(cell_table *list, const cell *entry) {
    if (!is_listed(list, entry))
        insert(list, entry);
}

// A blank holds nothing to collide with, so those past the limit are not missed.
static void add_blank(cell_table *list, uint16_t room) {
    for (uint32_t i = 0; i < list->blank_count; i++)
        if (list->blanks[i] == room)
            return;
    if (list->blank_count == MOST_BLANKS)
        return;
    list->blanks[list->blank_count++] = room;
    insert(list, NULL);
}

static void add_land_under_spheres(sweep *s) {
    const wide *center = s->center;
    bool alike = center[FOOT].v.x == center[HEAD].v.x && center[FOOT].v.y == center[HEAD].v.y &&
                 s->radius == s->shape->spheres[HEAD].radius;
    for (uint32_t i = 0; i < (alike ? 1 : s->shape->sphere_count); i++) {
        const cell *found[MOST_CELLS_UNDER_SPHERE];
        int count = land_cells_under(&s->view->near, s->trial.id, s->center[i].v,
                                     s->shape->spheres[i].radius, found);
        if (count < 0)
            return;
        for (int k = 0; k < count; k++)
            add(&s->list, found[k]);
    }
}

// ACE leaves out the offset between landblocks when spheres meet rooms.
static vec3 center_for(const sweep *s, uint32_t which, const cell *room) {
    if (!block_of(room->id ^ s->trial.id) || !rules_of(s)->full_reach)
        return s->center[which].v;
    return v3_add(s->center[which].v, block_offset(room->id, s->trial.id));
}

static bool spheres_meet_room(const sweep *s, const cell *room) {
    for (uint32_t i = 0; i < s->shape->sphere_count; i++)
        if (room_meets_sphere(room, center_for(s, i, room), s->shape->spheres[i].radius))
            return true;
    return false;
}

static box_query reach_for_entrances(const sweep *s, const building *house) {
    // Across a border ACE takes the spheres to be elsewhere, so bounds prove nothing.
    bool misplaced = RARELY(block_of(house->home ^ s->trial.id)) && !rules_of(s)->full_reach;
    return reach_in(s, house->home, misplaced ? 1e30f : s->girth * ENTRANCE_SLACK);
}

static void expand_building(sweep *s, const building *house) {
    if (!house)
        return;
    box_query reach = reach_for_entrances(s, house);
    for (uint32_t i = 0; i < house->entrance_count; i++) {
        const entrance *way = &house->entrances[i];
        if (!is_apart(reach, &way->bounds) && way->opening != DAT_NONE &&
            spheres_meet_room(s, way->room)) {
            add(&s->list, way->room);
            s->is.near_room = true;
        }
    }
}

static capsule capsule_of(const sweep *s) {
    return (capsule){four_of(s->trial.origin.all + s->middle), each(s->half_height),
                     each(s->girth)};
}

// Returns whether a sphere is at the plane of an opening to the outside, however far from the
// opening itself.
static bool expand_opening(sweep *s, const cell *room, const opening *doorway) {
    const cell *beyond = known_neighbour(doorway, reach_of(s));
    if (beyond) {
        if (!is_listed(&s->list, beyond) && spheres_meet_room(s, beyond))
            insert(&s->list, beyond);
        return false;
    }
    for (uint32_t k = 0; doorway->has_plane && k < s->shape->sphere_count; k++) {
        float depth = opening_depth(doorway, room_in(room, center_for(s, k, room)));
        float near = s->shape->spheres[k].radius + EPSILON;
        if (doorway->outdoors && fabsf(depth) < near)
            return true;
        if (!doorway->outdoors && depth < near)
            add_blank(&s->list, doorway->target);
    }
    return false;
}

static bool expand_room(sweep *s, const cell *room) {
    bool at_outside = false, elsewhere = block_of(room->id ^ s->trial.id);
    capsule body = capsule_of(s);
    for (uint32_t first = 0; first < room->room.opening_count; first += 4) {
        unsigned reached =
            elsewhere ? 15 : openings_reached(&room->room.opening_planes[first / 4], &body);
        for (; reached; reached &= reached - 1) {
            uint32_t i = first + first_bit(reached);
            if (i < room->room.opening_count)
                at_outside |= expand_opening(s, room, &room->room.openings[i]);
        }
    }
    return at_outside;
}

static void add_cells_touched(sweep *s) {
    cell_table *list = &s->list;
    bool indoors = id_is_room(s->trial.id), land_added = !indoors;
    s->is.near_room = indoors;
    const cell *own = s->trial.cell ? s->trial.cell : find_cell(&s->view->near, s->trial.id);
    if (!indoors)
        add_land_under_spheres(s);
    else if (own)
        add(list, own);
    // The list grows as it is read: rooms add those beyond, and land adds the rooms of its
    // buildings.
    for (uint32_t i = 0; i < list->count; i++) {
        const cell *next = list->cells[i];
        if (!next)
            continue;
        bool is_room = id_is_room(next->id);
        bool at_outside = is_room ? expand_room(s, next) : true;
        if (at_outside && !land_added) {
            add_land_under_spheres(s);
            land_added = true;
        }
        for (uint32_t k = 0; !is_room && k < next->land.building_count; k++)
            expand_building(s, building_felt(s, next, k));
    }
}

// The cells that the body has left make room. Only if it is in too many at once are any left out.
static NEVER_INLINE void collect_afresh(sweep *s) {
    s->list.count = s->list.hole_count = s->list.blank_count = 0;
    add_cells_touched(s);
    if (s->list.count == MOST_LISTED_CELLS)
        assets_report_limit(&s->view->world->assets, LIMIT_LISTED_CELLS,
                            "a body in cell 0x%08X touches %d cells or more at once, and does not "
                            "collide with what is in the rest",
                            s->trial.id, MOST_LISTED_CELLS);
}

// ACE never empties the list during a sweep, so it goes on testing cells that the body has left.
static void collect(sweep *s) {
    if (rules_of(s)->fresh_cells)
        s->list.count = s->list.blank_count = 0;
    add_cells_touched(s);
    if (RARELY(s->list.count == MOST_LISTED_CELLS))
        collect_afresh(s);
}

// Indoors, ACE drops the cells that the body's own room does not see.
static NEVER_INLINE void prune(sweep *s) {
    if (rules_of(s)->fresh_cells || !id_is_room(s->trial.id))
        return;
    const cell *own = find_cell(&s->view->near, s->trial.id);
    for (uint32_t i = 0; own && i < s->list.count;) {
        const cell *entry = s->list.cells[i];
        if (entry && entry != own && !room_sees(own, entry->id))
            remove_at(&s->list, i);
        else
            i++;
    }
}

NEVER_INLINE void gather_cells(sweep *s) {
    collect(s);
    prune(s);
}

// The first room wins over any land cell. No crossing of an opening is ever computed.
static NEVER_INLINE INLINE_CALLS const cell *collect_and_choose(sweep *s) {
    collect(s);
    const cell *land = NULL;
    for (uint32_t i = 0; i < s->list.count; i++) {
        const cell *entry = s->list.cells[i];
        if (!entry)
            continue;
        lanes point = seen_in(entry->id, s->trial.id, s->center[FOOT].all);
        if (!id_is_room(entry->id)) {
            if (terrain_triangle(&entry->land.ground, point[0], point[1]))
                land = entry;
        } else if (room_contains_lanes(entry, point) && room_can_hold(entry, reach_of(s))) {
            s->is.near_room = true;
            return entry;
        }
    }
    if (id_is_room(s->trial.id))
        prune(s);
    return land;
}

static ALWAYS_INLINE bool is_well_inside_land(const sweep *s, const cell *land) {
    const float half = CELL_SIZE / 2;
    lanes middle = {land->land.ground.west + half, land->land.ground.south + half, 0, 0};
    if ((lane_bits(lanes_abs(s->trial.origin.all - middle) + s->extent < half) & 3) != 3)
        return false;
    for (uint32_t i = 0; i < land->land.building_count; i++) {
        const building *house = building_felt(s, land, i);
        if (house && entrance_may_be_near(house, reach_for_entrances(s, house)))
            return false;
    }
    return true;
}

static ALWAYS_INLINE bool is_well_inside_room(const sweep *s, const cell *room) {
    capsule body = capsule_of(s);
    return !opening_may_be_near(room, &body) && room_contains_lanes(room, s->center[FOOT].all);
}

// Mostly the body is well inside the one cell that the sweep has met, which is then the whole list.
const cell *gather_and_choose(sweep *s) {
    const cell *own = s->trial.cell;
    cell_table *list = &s->list;
    bool alone =
        list->hole_count == 0 && list->count <= 1 && (list->count == 0 || list->cells[0] == own);
    bool indoors = id_is_room(s->trial.id);
    if (!own || !alone || !(indoors ? is_well_inside_room(s, own) : is_well_inside_land(s, own)))
        return collect_and_choose(s);
    list->cells[0] = own;
    list->count = 1;
    s->is.near_room = indoors;
    return own;
}

verdict change_cell(sweep *s, const cell *chosen) {
    spot *trial = &s->trial;
    trial->cell = chosen;
    if (chosen) {
        // ACE keeps the coordinates on entering another landblock's room, which is a leap of 192 m.
        if (block_of(chosen->id ^ trial->id) &&
            (!id_is_room(chosen->id) || rules_of(s)->full_reach))
            shift(s, block_offset(chosen->id, trial->id));
        trial->id = chosen->id;
        return OK;
    }
    // No cell holds it. A step down fails there; any other trial goes on, unless it is off the map.
    if (s->is.descending)
        return COLLIDED;
    bool on_map = id_is_room(trial->id) || rebase_spot(trial);
    if (on_map)
        recompute_centers(s);
    return on_map ? OK : COLLIDED;
}
