// The ways into a dungeon and out of it, which are portals.
#include "audit/audit.h"

static bool is_entrance(const auditor *a, const acd_scene_entry *portal) {
    return audit_is_here(a, &portal->destination) && !audit_is_here(a, &portal->position);
}

static bool leads_out(const auditor *a, const audit_object *object) {
    return portal_works(object->entry) && !audit_is_here(a, &object->entry->destination);
}

static bool is_exit(const auditor *a, const audit_object *object) {
    char why[NAME_TEXT];
    return leads_out(a, object) && audit_admits(a, object->entry, why);
}

// The first portal that leads in from another landblock, or 0.
static uint32_t first_entrance(const auditor *a, bool must_admit) {
    const acd_scene *scene = a->options.scene;
    char why[NAME_TEXT];
    for (uint32_t id = next_portal(scene, 0); id; id = next_portal(scene, id))
        if (is_entrance(a, scene_entry(scene, id)) &&
            (!must_admit || audit_admits(a, scene_entry(scene, id), why)))
            return id;
    return 0;
}

// Bare rooms that nobody has furnished, or leads anybody into, need no portals.
static bool is_meant_for_play(const auditor *a) {
    return audit_is_dungeon(a) && (acd_content_has_landblock(a->options.content, a->landblock) ||
                                   first_entrance(a, false));
}

// About the landblock as a whole, and so on its first row.
static acd_finding finding_of_dungeon(const auditor *a, acd_finding_kind kind, spot_node *spot) {
    acd_finding finding = {kind, true, .position = spot_position(spot)};
    for (size_t i = 0; i < a->rows.count && !finding.line; i++) {
        if (!a->rows.items[i].is_judged)
            continue;
        finding.file = a->rows.items[i].file;
        finding.line = a->rows.items[i].line;
    }
    return finding;
}

void report_entrances(auditor *a) {
    if (!is_meant_for_play(a) || first_entrance(a, true))
        return;
    const acd_scene *scene = a->options.scene;
    const audit_arrival *start = &a->arrivals.items[0];
    uint32_t refusing = first_entrance(a, false);
    char name[NAME_TEXT], why[NAME_TEXT];
    if (refusing) {
        audit_admits(a, scene_entry(scene, refusing), why);
        acd_finding finding = finding_of_object(a, ACD_FINDING_NO_ENTRANCE, refusing);
        finding.fault = true;
        audit_report(a, finding, "the dungeon cannot be entered: %s %s",
                     scene_describe(scene, refusing, name, sizeof name), why);
    } else if (start->portal || a->start_guessed) { // A start that is given stands for a way in.
        audit_report(a, finding_of_dungeon(a, ACD_FINDING_NO_ENTRANCE, start->spot),
                     "the dungeon cannot be entered: no portal of another landblock leads here");
    }
}

// ---- Ways out

// Returns whether any was new.
static bool mark_spots_of(const audit_object *object) {
    bool is_new = false;
    for (size_t i = 0; i < object->spots.count; i++) {
        spot_node *root = spot_root(object->spots.items[i]);
        is_new |= !root->marked;
        root->marked = true;
    }
    return is_new;
}

// Marks the spots from which the dungeon can be left.
static void mark_ways_out(auditor *a) {
    survey_clear_marks(&a->survey);
    for (size_t i = 0; i < a->arrivals.count; i++)
        spot_root(a->arrivals.items[i].spot)->marked |= a->arrivals.items[i].has_planned_exit;
    for (bool is_new = true; is_new;) {
        survey_pass_marks(&a->survey, false, INFINITY);
        is_new = false;
        for (size_t i = 0; i < a->objects.count; i++) {
            const audit_object *object = &a->objects.items[i];
            bool leads_on = object->arrival && spot_root(object->arrival)->marked;
            if (leads_on || is_exit(a, object))
                is_new |= mark_spots_of(object);
        }
    }
}

static bool is_stranded(const audit_arrival *arrival) {
    return !spot_root(arrival->spot)->marked;
}

size_t count_stranded(auditor *a) {
    if (!is_meant_for_play(a))
        return 0;
    mark_ways_out(a);
    size_t count = 0;
    for (size_t i = 0; i < a->arrivals.count; i++)
        if (is_stranded(&a->arrivals.items[i]))
            count++;
    return count;
}

// The planner finds ways that the survey's fixed headings miss.
static bool plan_exit(auditor *a, const audit_arrival *arrival) {
    for (size_t i = 0; i < a->objects.count; i++) {
        const audit_object *portal = &a->objects.items[i];
        if (portal->entry->role != ACD_SCENE_PORTAL || portal->spots.count == 0 ||
            !spot_root(portal->spots.items[0])->marked)
            continue;
        const acd_position goal = spot_position(portal->spots.items[0]);
        survey_walker_move(&a->survey.walker, &arrival->spot->at, &(survey_move){0});
        if (plan_among_walls(a, &goal).is_found)
            return true;
    }
    return false;
}

// NULL if no portal leads out. One that nobody reaches is likelier to be the slip than one that is
// reached from elsewhere.
static const audit_object *likeliest_exit(const auditor *a) {
    const audit_object *found = NULL;
    for (size_t i = 0; i < a->objects.count; i++) {
        const audit_object *object = &a->objects.items[i];
        if (leads_out(a, object) &&
            (!found || (found->spots.count > 0 && object->spots.count == 0)))
            found = object;
    }
    return found;
}

static void report_no_exit(auditor *a, const audit_arrival *arrival, bool is_general) {
    const acd_scene *scene = a->options.scene;
    const audit_object *way_out = is_general ? likeliest_exit(a) : NULL;
    char name[NAME_TEXT] = "the start", why[NAME_TEXT];
    acd_finding finding = finding_of_dungeon(a, ACD_FINDING_NO_EXIT, arrival->spot);
    uint32_t about = way_out ? way_out->id : arrival->portal;
    if (about) {
        acd_finding own = finding_of_object(a, ACD_FINDING_NO_EXIT, about);
        finding = own.fault || !finding.line ? own : finding;
        finding.position = way_out ? way_out->position : spot_position(arrival->spot);
        scene_describe(scene, about, name, sizeof name);
    }
    finding.fault &= !a->start_guessed || !likeliest_exit(a);
    if (way_out)
        audit_report(a, finding, "the dungeon cannot be left: %s %s", name,
                     audit_admits(a, way_out->entry, why) ? "is out of reach" : why);
    else if (is_general)
        audit_report(a, finding, "the dungeon cannot be left: no portal leads out of it");
    else
        audit_report(a, finding, "no way leads out of the dungeon from where %s puts the body",
                     name);
}

static void report_stranded(auditor *a) {
    bool has_way_out = false;
    for (size_t i = 0; i < a->objects.count; i++)
        has_way_out |= is_exit(a, &a->objects.items[i]) && a->objects.items[i].spots.count > 0;
    if (!has_way_out) {
        report_no_exit(a, &a->arrivals.items[0], true);
        return;
    }
    for (size_t i = 0; i < a->arrivals.count; i++) {
        audit_arrival *arrival = &a->arrivals.items[i];
        if (!is_stranded(arrival))
            continue;
        if (!plan_exit(a, arrival))
            report_no_exit(a, arrival, false);
        // Either way the arrivals that lead to this one need no finding of their own.
        arrival->has_planned_exit = true;
        mark_ways_out(a);
    }
}

// One in a room that was never entered is told of with the room.
static void report_far_portal(auditor *a, const audit_object *portal) {
    uint32_t slot = (portal->position.cell & 0xFFFF) - FIRST_ROOM;
    bool is_in_lost_room = slot < a->home->room_slots && !a->survey.walker.entered[slot];
    if (!portal_works(portal->entry) || portal->spots.count > 0 || is_in_lost_room ||
        portal->entry->traits->flags & (ACD_TRAIT_HIDDEN | ACD_TRAIT_PRIVATE))
        return;
    acd_finding finding = finding_of_object(a, ACD_FINDING_UNREACHABLE, portal->id);
    finding.fault &= !a->start_guessed;
    char name[NAME_TEXT];
    audit_report(a, finding, "%s is out of reach",
                 scene_describe(a->options.scene, portal->id, name, sizeof name));
}

void report_exits(auditor *a) {
    if (count_stranded(a) > 0) {
        report_stranded(a);
        return;
    }
    for (size_t i = 0; i < a->objects.count; i++)
        report_far_portal(a, &a->objects.items[i]);
}
