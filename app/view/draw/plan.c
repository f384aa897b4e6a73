// Visibility: the walk through openings, and the passes that it leads to.
#include "draw/plan.h"

#define SMALLEST_OPENING 8.0f // Pixels across. Smaller ones are only painted dark.
#define ROOM_MARGIN 0.05f     // For the cracks between rooms.

enum {
    DEEPEST_WALK = 128,
    MOST_WALK_STEPS = 1 << 14,
};

typedef struct {
    frame_plan *plan;
    const tile *tile;
    vec3 offset;
    int steps;
    ARRAY(seen_entrance) exits; // With their windows and distances only.
} opening_walk;

static void add_opening(paint_list *list, const room_opening *opening, vec3 offset) {
    paint_polygon(list, opening->corners, opening->corner_count, offset, 0xA0100C08);
}

static void tell_of_long_walk(frame_plan *plan, const room *r) {
    if (!plan->told_of_long_walk)
        SAY_WARNING("the view passes over %d doorways in a row, or %d in all, so what lies beyond "
                    "room 0x%08X is not drawn",
                    DEEPEST_WALK, MOST_WALK_STEPS, r->id);
    plan->told_of_long_walk = true;
}

// `part` of the screen shows `r`, by way of its opening number `entry`.
static void visit(opening_walk *walk, room *r, uint32_t from, uint32_t entry, window part,
                  int depth) {
    frame_plan *plan = walk->plan;
    if (r->reached == plan->walk && window_holds(r->seen, part))
        return;
    if (r->pass != plan->pass) {
        r->pass = plan->pass;
        r->drawn = NO_WINDOW;
        APPEND(plan->rooms, r);
    }
    // Going on with all that is seen of the room, and not just the new part, keeps loops short.
    if (r->reached == plan->walk)
        part = window_union(r->seen, part);
    r->seen = part;
    r->drawn = window_union(r->drawn, part);
    r->reached = plan->walk;

    const camera *c = &plan->scene->camera;
    vec3 eye = v3_sub(c->eye, walk->offset);
    for (uint32_t i = 0; i < r->opening_count; i++) {
        const room_opening *opening = &r->openings[i];
        bool way_back = i == entry && opening->other_cell == from;
        if (way_back || opening->corner_count == 0 ||
            plane_distance(opening->plane, eye) < -EPSILON)
            continue;
        // What lies beyond shows only in the part of the screen that the opening covers.
        window next = camera_look_through(c, part, opening, walk->offset);
        if (window_is_empty(next))
            continue;
        if (depth == DEEPEST_WALK || walk->steps > MOST_WALK_STEPS) {
            tell_of_long_walk(plan, r);
            return;
        }
        walk->steps++;
        room *beyond = tile_room(walk->tile, opening->other_cell);
        if (opening->other_cell == DAT_NONE) {
            add_opening(&plan->openings, opening, walk->offset);
            APPEND(walk->exits, (seen_entrance){.window = next,
                                                .distance = box_distance(&opening->bounds, eye)});
        } else if (beyond && beyond->allowed == plan->walk) {
            visit(walk, beyond, r->id & 0xFFFF, opening->other_opening, next, depth + 1);
        }
    }
}

// Adds the rooms that it finds to the pass, and its exits to the openings. Free `exits`.
static opening_walk walk_from(frame_plan *plan, const tile *t, room *start, uint32_t entry,
                              room_ids allowed, window part) {
    opening_walk walk = {
        .plan = plan, .tile = t, .offset = block_offset(plan->scene->camera.cell, t->block)};
    // The walk may enter only the rooms that are listed as visible, which get a new stamp.
    plan->walk++;
    start->allowed = plan->walk;
    for (uint32_t i = 0; i < allowed.count; i++) {
        room *r = tile_room(t, allowed.cells[i]);
        if (r)
            r->allowed = plan->walk;
    }
    visit(&walk, start, DAT_NONE, entry, part, 0);
    return walk;
}

// No opening leads in from the rock. But walls are drawn only on the side of their room, so from
// there the near ones are left out, and every room can be looked into.
static void take_every_room(frame_plan *plan, const tile *t) {
    frustum view = camera_frustum(&plan->scene->camera, WHOLE_SCREEN);
    for (size_t i = 0; i < t->rooms.capacity; i++) {
        room *r = t->rooms.slots[i].value;
        if (!r)
            continue;
        sphere bounds = sphere_around(&r->bounds);
        if (!frustum_holds(&view, bounds.center, bounds.radius))
            continue;
        r->pass = plan->pass;
        r->drawn = WHOLE_SCREEN;
        APPEND(plan->rooms, r);
    }
}

static void find_actors(frame_plan *plan) {
    for (size_t i = 0; i < plan->scene->actor_count; i++) {
        actor *moving = &plan->scene->actors[i];
        uint32_t cell = moving->position.cell;
        const tile *t = streamer_tile(plan->tiles, cell);
        room *home = streamer_room(plan->tiles, cell);
        box bounds = actor_box(moving);
        bool known = t && (home || !id_is_room(cell));
        moving->where = known ? tile_presence(t, home, &bounds) : (presence){0};
        moving->seen = false;
    }
}

// Ends a pass of rooms, whose exits are the openings from `first_exit` on.
static pass close_rooms(frame_plan *plan, size_t first_exit) {
    const camera *c = &plan->scene->camera;
    for (size_t i = 0; i < plan->rooms.count; i++) {
        const room *r = plan->rooms.items[i];
        vec3 offset = block_offset(c->cell, r->id);
        frustum view = camera_frustum(c, r->drawn);
        plan_room(plan, r, offset);
        for (size_t j = 0; j < r->props.count; j++)
            plan_prop(plan, r->props.items[j], offset, &view);
    }
    frustum view = camera_frustum(c, WHOLE_SCREEN);
    for (size_t i = 0; i < plan->scene->actor_count; i++) {
        const presence *where = &plan->scene->actors[i].where;
        bool here = false;
        for (uint32_t j = 0; j < where->count; j++)
            here |= where->rooms[j]->pass == plan->pass;
        if (here)
            plan_actor(plan, &plan->scene->actors[i], &view);
    }
    plan->room_count += plan->rooms.count;
    plan->rooms.count = 0;
    return (pass){.runs = plan_close_pass(plan),
                  .exits = {first_exit, plan->openings.count - first_exit}};
}

static void find_entrances(frame_plan *plan, const tile *t, vec3 offset) {
    const camera *c = &plan->scene->camera;
    vec3 eye = v3_sub(c->eye, offset);
    for (size_t i = 0; i < t->entrances.count; i++) {
        const building_entrance *way = &t->entrances.items[i];
        // From indoors, an opening in the camera's own plane is a way out.
        if (plane_distance(way->opening->plane, eye) > (plan->is_indoors ? -EPSILON : EPSILON))
            continue;
        window part = camera_look_through(c, plan->outside, way->opening, offset);
        if (window_is_empty(part))
            continue;
        float distance = box_distance(&way->opening->bounds, eye);
        float size = sphere_around(&way->opening->bounds).radius * c->zoom_y * (float)c->height;
        if (size < SMALLEST_OPENING * distance)
            add_opening(&plan->shutters, way->opening, offset);
        else
            APPEND(plan->candidates, (seen_entrance){distance, way, t, part});
    }
}

static void add_tile(frame_plan *plan, const tile *t, int range, const frustum *view) {
    vec3 offset = block_offset(plan->scene->camera.cell, t->block);
    if (t->land_array &&
        frustum_holds(view, v3_add(t->land_bounds.center, offset), t->land_bounds.radius))
        APPEND(plan->lands, (land_draw){t->land_array, offset});
    if (range > OBJECT_RANGE)
        return;
    for (size_t i = 0; i < t->props.count; i++)
        plan_prop(plan, t->props.items[i], offset, view);
    find_entrances(plan, t, offset);
}

static void plan_outdoors(frame_plan *plan) {
    const camera *c = &plan->scene->camera;
    frustum view = camera_frustum(c, plan->outside);
    // Near to far, so that hills hide what is behind them before it is shaded.
    for (int range = 0; range <= LAND_RANGE; range++)
        for (int x = -range; x <= range; x++)
            for (int y = -range; y <= range; y += abs(x) == range ? 1 : 2 * range) {
                const tile *t =
                    streamer_tile_at(plan->tiles, block_x(c->cell) + x, block_y(c->cell) + y);
                if (t)
                    add_tile(plan, t, range, &view);
            }
    for (size_t i = 0; i < plan->scene->actor_count; i++)
        if (plan->scene->actors[i].where.outdoors)
            plan_actor(plan, &plan->scene->actors[i], &view);
    plan->outdoors.runs = plan_close_pass(plan);
}

static opening_walk look_in(frame_plan *plan, const seen_entrance *seen) {
    const building_entrance *way = seen->entrance;
    return walk_from(plan, seen->tile, way->room, (uint32_t)(way->opening - way->room->openings),
                     way->visible, seen->window);
}

// Whether one of `others` is seen right through the building that `seen` leads into.
static bool shows_through(frame_plan *plan, const seen_entrance *seen, const seen_entrance *others,
                          size_t count) {
    size_t first_exit = plan->openings.count;
    opening_walk walk = look_in(plan, seen);
    bool found = false;
    for (size_t i = 0; i < walk.exits.count; i++)
        for (size_t j = 0; j < count; j++)
            found |= others[j].distance > walk.exits.items[i].distance &&
                     !window_is_empty(window_overlap(others[j].window, walk.exits.items[i].window));
    // It was only a trial, so what the walk added is taken back.
    free(walk.exits.items);
    plan->openings.count = first_exit;
    plan->rooms.count = 0;
    plan->pass++;
    return found;
}

static void add_look_in(frame_plan *plan, const seen_entrance *seen, size_t count) {
    size_t first_entry = plan->openings.count;
    for (size_t i = 0; i < count; i++)
        add_opening(&plan->openings, seen[i].entrance->opening,
                    block_offset(plan->scene->camera.cell, seen[i].tile->block));
    size_t first_exit = plan->openings.count;
    for (size_t i = 0; i < count; i++)
        free(look_in(plan, &seen[i]).exits.items);
    pass rooms = close_rooms(plan, first_exit);
    rooms.entries = (span){first_entry, first_exit - first_entry};
    APPEND(plan->look_ins, rooms);
}

// Openings share a pass, and so their draw calls, unless one is seen through another's rooms.
static void plan_look_ins(frame_plan *plan) {
    seen_entrance *seen = plan->candidates.items;
    size_t count = plan->candidates.count, first = 0;
    sort_far_to_near(seen, count, sizeof *seen);
    for (size_t i = 1; i <= count; i++)
        if (i == count || shows_through(plan, &seen[i], seen + first, i - first)) {
            add_look_in(plan, seen + first, i - first);
            first = i;
        }
}

void plan_frame(frame_plan *plan, const streamer *tiles, const scene *shown) {
    plan->scene = shown;
    plan->tiles = tiles;
    plan->look_ins.count = plan->lands.count = plan->runs.count = plan->table.count = 0;
    plan->openings.count = plan->shutters.count = plan->candidates.count = plan->room_count = 0;
    plan->outdoors = plan->indoors = (pass){0};
    plan->pass++;
    find_actors(plan);

    uint32_t cell = shown->camera.cell;
    const tile *t = streamer_tile(tiles, cell);
    room *start = streamer_room(plan->tiles, cell);
    plan->is_indoors = id_is_room(cell);
    plan->outside = plan->is_indoors ? NO_WINDOW : WHOLE_SCREEN;
    // A camera that flies out of a dungeon keeps the last room that it was in.
    plan->is_in_rock =
        start && !t->has_exits && !room_holds_point(start, shown->camera.eye, ROOM_MARGIN);
    if (plan->is_in_rock) {
        take_every_room(plan, t);
        plan->indoors = close_rooms(plan, 0);
    } else if (start) {
        // From indoors, the outdoors shows only through the exits that the walk finds.
        opening_walk walk = walk_from(plan, t, start, DAT_NO_INDEX, start->visible, WHOLE_SCREEN);
        for (size_t i = 0; i < walk.exits.count; i++)
            plan->outside = window_union(plan->outside, walk.exits.items[i].window);
        free(walk.exits.items);
        plan->indoors = close_rooms(plan, 0);
    }
    if (!window_is_empty(plan->outside)) {
        plan_outdoors(plan);
        plan_look_ins(plan);
    }
}

void plan_free(frame_plan *plan) {
    void *arrays[] = {plan->look_ins.items,  plan->lands.items,    plan->runs.items,
                      plan->table.items,     plan->openings.items, plan->shutters.items,
                      plan->instances.items, plan->rooms.items,    plan->candidates.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
}
