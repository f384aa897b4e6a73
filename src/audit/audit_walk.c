// The part of an audit that walks: where it starts, and the holes that it comes upon.
#include "audit/audit.h"

#define PORTAL_REACH 2.5f // From which a portal can be used.
#define ROUND_BUILDINGS 6.0f
#define EDGE_SPACING 8.0f

typedef enum {
    ENTRANCES_THAT_ADMIT,
    ENTRANCES,
    ALL_PORTALS,
} portal_choice;

static void start_at_portals(auditor *a, portal_choice which) {
    const acd_scene *scene = a->options.scene;
    for (uint32_t id = next_portal(scene, 0); id; id = next_portal(scene, id)) {
        const acd_scene_entry *portal = scene_entry(scene, id);
        char why[NAME_TEXT];
        if (!audit_is_here(a, &portal->destination) ||
            (which != ALL_PORTALS && audit_is_here(a, &portal->position)) ||
            (which == ENTRANCES_THAT_ADMIT && !audit_admits(a, portal, why)))
            continue;
        acd_position to;
        if (scene_destination(scene, id, &to, NULL) == ACD_OK)
            audit_start_at(a, &to, id, NULL); // audit_arrivals tells of one that fails.
        else
            a->out_of_memory = true;
    }
}

static void start_at_edges(auditor *a) {
    const float near = 1, far = BLOCK_SIZE - 1;
    for (int i = 0; i < (int)(BLOCK_SIZE / EDGE_SPACING); i++) {
        float along = EDGE_SPACING * ((float)i + 0.5f);
        const vec3 points[] = {
            {along, near, 0}, {along, far, 0}, {near, along, 0}, {far, along, 0}};
        for (size_t k = 0; k < COUNT_OF(points); k++) {
            acd_position place = {a->home->id | 1, points[k], QUAT_IDENTITY};
            plane ground;
            if (position_rebase(&place) &&
                acd_find_terrain(a->view, &place, &place.origin.z, &ground, NULL) == ACD_OK &&
                ground.normal.z >= FLOOR_Z && !room_at_feet(a->home, place.origin))
                audit_start_at(a, &place, 0, NULL);
        }
    }
}

// The highest room of the largest group, since drops lead only down.
static void guess_start(auditor *a) {
    uint32_t slots = a->home->room_slots, largest = 0;
    bool *counted = ARENA_NEW(&a->scratch, bool, slots);
    uint32_t *sizes = ARENA_NEW(&a->scratch, uint32_t, slots);
    for (uint32_t i = 0; counted && i < slots; i++)
        counted[i] = a->home->rooms[i] && i < a->info.cell_count;
    const uint32_t *group = counted && sizes ? group_rooms(a, counted) : NULL;
    a->out_of_memory |= !group;
    for (uint32_t i = 0; group && i < slots; i++) {
        if (!counted[i])
            continue;
        sizes[group[i]]++;
        if (sizes[group[i]] > sizes[largest])
            largest = group[i];
    }
    acd_position best = {.origin.z = -INFINITY}, place;
    for (uint32_t i = 0; group && i < slots; i++)
        if (counted[i] && group[i] == largest &&
            room_bounds(a->home->rooms[i]).min.z > best.origin.z + 1 &&
            find_standing_place(a, a->home->rooms[i], &place))
            best = place;
    a->start_guessed = true;
    if (best.cell && audit_start_at(a, &best, 0, NULL) == ACD_OK)
        audit_report(a, (acd_finding){ACD_FINDING_START, .position = best},
                     "no start or portal destination is known in this dungeon, so the audit began "
                     "here, and lists what depends on that as notes");
}

static acd_status find_starts(auditor *a, acd_error *error) {
    for (size_t i = 0; i < a->options.start_count; i++) {
        const acd_position *start = &a->options.starts[i];
        acd_status status = audit_is_here(a, start) ? audit_start_at(a, start, 0, error) : ACD_OK;
        if (status != ACD_OK)
            return error_prefix(error, status, "the audit cannot start");
    }
    if (a->survey.spots.count > 0)
        return ACD_OK;
    if (audit_is_dungeon(a)) {
        // A portal within a dungeon must first be reached, unless nothing else leads in.
        for (int which = 0; which <= ALL_PORTALS && a->survey.spots.count == 0; which++)
            start_at_portals(a, (portal_choice)which);
        if (a->survey.spots.count == 0)
            guess_start(a);
        return ACD_OK;
    }
    start_at_portals(a, ALL_PORTALS);
    bool has_rooms = a->home->room_slots > 0 && a->info.cell_count > 0;
    if (has_rooms || a->survey.spots.count > 0 || !a->options.skip_bare_land)
        start_at_edges(a);
    return ACD_OK;
}

// A building on the border may have its door in the next landblock.
static void set_bounds(auditor *a) {
    survey *s = &a->survey;
    s->bounds = (box){{0.5f, 0.5f, -INFINITY}, {BLOCK_SIZE - 0.5f, BLOCK_SIZE - 0.5f, INFINITY}};
    s->walker.lowest = INFINITY;
    for (uint32_t i = 0; i < a->home->room_slots; i++) {
        const cell *room = a->home->rooms[i];
        if (!room)
            continue;
        box bounds = room_bounds(room);
        s->walker.lowest = min_float(s->walker.lowest, bounds.min.z);
        box way_round = box_widened(bounds, ROUND_BUILDINGS);
        for (uint32_t k = 0; k < room->room.opening_count; k++)
            if (room->room.openings[k].outdoors && !boxes_apart(&way_round, &s->bounds))
                s->bounds = box_union(s->bounds, way_round);
    }
}

static void settle(auditor *a) {
    // A portal is a way out of a trap.
    for (size_t i = 0; i < a->objects.count; i++) {
        const audit_object *portal = &a->objects.items[i];
        char why[NAME_TEXT];
        if (!portal_works(portal->entry) || !audit_admits(a, portal->entry, why))
            continue;
        survey_add_exit(&a->survey, box_around(portal->position.origin, PORTAL_REACH));
        for (size_t k = 0; k < portal->spots.count; k++)
            spot_root(portal->spots.items[k])->safe = true;
    }
    survey_settle(&a->survey);
}

static void report_holes(auditor *a) {
    survey_walker *surveyor = &a->survey.walker;
    for (size_t i = 0; i < a->survey.holes.count; i++) {
        const survey_hole *hole = &a->survey.holes.items[i];
        const foothold *from = &hole->link.from->at;
        acd_trace *trace = survey_walker_trace(surveyor, from, &hole->link.move);
        // Somewhere to stand and look at it.
        acd_position place = {from->cell, from->origin, surveyor->body.mover.position.rotation};
        audit_report(a, (acd_finding){ACD_FINDING_HOLE, true, .position = place, .trace = trace},
                     "a %s from here goes out of the world, through a gap in room 0x%08X",
                     hole->link.move.charge > 0 ? "jump" : "run", hole->at.cell);
    }
}

static void explore(auditor *a) {
    bool tried_more = true;
    while (tried_more && !a->out_of_memory) {
        survey_spread(&a->survey);
        if (work_objects(a))
            continue;
        settle(a);
        // Before anything is called a fault it gets ever dearer tries, each of which may open new
        // ground.
        tried_more = approach_unentered_rooms(a) || try_to_escape(a) || plan_escapes(a);
    }
}

static void explore_and_report(auditor *a) {
    report_entrances(a);
    explore(a);
    for (audit_object *door = next_stuck_door(a); door; door = next_stuck_door(a)) {
        audit_tally before = tally_before_forcing(a, door);
        open_door(a, door);
        explore(a);
        report_stuck_door(a, door, before);
    }
    report_closing_doors(a);
    report_exits(a);
    report_falls(a);
    // A trace holds no objects, so these moves are made again without them.
    acd_view_set_layer(a->view, NULL);
    report_traps(a);
    report_holes(a);
}

acd_status audit_walk(auditor *a, acd_error *error) {
    set_bounds(a);
    acd_status status = list_objects(a, error);
    if (status == ACD_OK)
        status = find_starts(a, error);
    if (status == ACD_OK && a->arrivals.count > 0)
        explore_and_report(a);
    free_objects(a);
    return status;
}
