// Doors and fixtures that spoil a dungeon. One that stays in the way is forced, so that what it
// costs can be told, and so that what lies behind it is audited and not blamed.
#include "audit/audit.h"

#include "player/mechanisms.h"

#include <acdream/text.h>

#include <stdio.h>

#define BEFORE_DOOR 1.5f
#define DOOR_HEIGHT 2.5f
#define AMPLE_TIME 1.5f // As a multiple of the bare run, for stops at other doors.
#define SWINGS 3.0f     // Seconds that a lever and a door may add to the time that it is open.

enum {
    MOST_LEVERS = 16 // That are looked at for one door, along its links.
};

static bool is_met(const auditor *a, const audit_object *door) {
    float range = door->radius + BEFORE_DOOR;
    for (size_t i = 0; i < a->survey.spots.count; i++) {
        vec3 way = v3_sub(spot_point(&a->survey, a->survey.spots.items[i]), door->position.origin);
        if (v3_flat_length_sq(way) < range * range && fabsf(way.z) < DOOR_HEIGHT)
            return true;
    }
    return false;
}

// One without a lever goes first, since the levers of the others may be behind it.
audit_object *next_stuck_door(auditor *a) {
    audit_object *found = NULL;
    for (size_t i = 0; i < a->objects.count; i++) {
        audit_object *door = &a->objects.items[i];
        bool is_likelier =
            !found || (found->entry->activator_count > 0 && door->entry->activator_count == 0);
        if (door->is_shut && is_likelier && is_met(a, door))
            found = door;
    }
    return found;
}

static audit_tally tally(auditor *a, const audit_object *door) {
    audit_tally now = {.stranded = count_stranded(a)};
    for (uint32_t i = 0; i < a->home->room_slots; i++)
        if (a->survey.walker.entered[i])
            now.rooms++;
    for (size_t i = 0; i < a->survey.spots.count; i++)
        if (!spot_is_safe(a->survey.spots.items[i]))
            now.unsafe_spots++;
    for (uint32_t i = 0; i < door->entry->activator_count; i++) {
        const audit_object *lever = audit_object_of(a, door->entry->activators[i]);
        if (lever && lever->spots.count > 0)
            now.levers++;
    }
    return now;
}

audit_tally tally_before_forcing(auditor *a, const audit_object *door) {
    if (!a->entered_unforced)
        a->entered_unforced =
            arena_copy(&a->scratch, a->survey.walker.entered, a->home->room_slots, sizeof(bool));
    a->out_of_memory |= !a->entered_unforced;
    return tally(a, door);
}

void report_stuck_door(auditor *a, const audit_object *door, audit_tally before) {
    const acd_scene *scene = a->options.scene;
    const audit_tally after = tally(a, door);
    size_t rooms = after.rooms - before.rooms;
    bool bars_exit = after.stranded < before.stranded || after.unsafe_spots < before.unsafe_spots;
    if (!door->beyond && !bars_exit)
        return;
    // Furniture often fills a nook, and that is no fault.
    bool is_fixture = door->entry->role == ACD_SCENE_THING;
    bool costs_rooms = door->beyond && rooms > 0;
    if (is_fixture && !costs_rooms && after.stranded >= before.stranded)
        return;
    char name[NAME_TEXT], why[2 * NAME_TEXT], cost[NAME_TEXT] = "part of a room";
    if (rooms > 0)
        snprintf(cost, sizeof cost, "%zu room%s%s", rooms, rooms == 1 ? "" : "s",
                 bars_exit ? " and the way out" : "");
    else if (bars_exit)
        snprintf(cost, sizeof cost, "the way out");
    const char *lever = "";
    bool is_remote = door_is_remote(scene, door->id);
    if (is_remote && before.levers > 0)
        lever = ", which does not work it";
    else if (is_remote)
        lever = after.levers > 0 ? ", which is behind it" : ", which the body cannot work";
    acd_finding finding = finding_of_object(a, ACD_FINDING_SHUT_DOOR, door->id);
    finding.fault &= !a->start_guessed;
    if (door->entry->role != ACD_SCENE_DOOR) {
        finding.kind = ACD_FINDING_UNREACHABLE;
        snprintf(why, sizeof why, "is %s, and leaves no room to pass",
                 is_fixture ? "solid" : "hidden");
    } else {
        door_refusal(scene, door->id, why, sizeof why);
    }
    audit_report(a, finding, "%s %s%s; it shuts off %s",
                 scene_describe(scene, door->id, name, sizeof name), why, lever, cost);
}

static planned_way plan_from_lever(auditor *a, const audit_object *door, bool in_scene) {
    const acd_position goal = spot_position(door->beyond);
    survey_walker_move(&a->survey.walker, &door->lever->spots.items[0]->at, &(survey_move){0});
    return in_scene ? plan_in_scene(a, &goal) : plan_among_walls(a, &goal);
}

// Returns whether it can be got through.
static bool check_timing(auditor *a, const audit_object *door) {
    float open_seconds = door->entry->traits->reset_seconds;
    planned_way run = plan_from_lever(a, door, false);
    if (run.is_found && AMPLE_TIME * run.seconds + SWINGS < open_seconds)
        return true;
    // In the scene there are other doors to stop at, but also other levers, and portals.
    planned_way in_play = plan_from_lever(a, door, true);
    bool is_too_far = run.is_found && run.seconds > open_seconds + SWINGS;
    if (in_play.is_found || (in_play.quick_door != door->id && !is_too_far))
        return true;
    char name[NAME_TEXT], lever[NAME_TEXT], seconds[ACD_NUMBER_TEXT], needed[64] = "";
    if (run.is_found)
        snprintf(needed, sizeof needed, ", which is a run of %d s", floor_to_int(run.seconds) + 1);
    audit_report(a, finding_of_object(a, ACD_FINDING_QUICK_DOOR, door->id),
                 "%s closes after %s s, too soon to get through it from %s%s",
                 scene_describe(a->options.scene, door->id, name, sizeof name),
                 acd_format_number(open_seconds, seconds),
                 scene_describe(a->options.scene, door->lever->id, lever, sizeof lever), needed);
    return false;
}

// ---- Being shut in

// With that door alone shut again, and only if the planner is sure.
static bool is_cut_off_from(auditor *a, audit_object *door, const audit_object *object) {
    const acd_position goal = spot_position(object->spots.items[0]);
    survey_walker_move(&a->survey.walker, &door->beyond->at, &(survey_move){0});
    door->is_shut = true;
    bool is_cut_off = plan_among_walls(a, &goal).is_impossible;
    door->is_shut = false;
    return is_cut_off;
}

static bool was_reached_after(const audit_object *object, const audit_object *door) {
    return object->spots.count > 0 && object->spots_when_reached > door->spots_when_opened;
}

static bool has_way_out_behind(auditor *a, audit_object *door) {
    uint32_t ids[MOST_LEVERS];
    const id_list levers = {ids,
                            scene_list_activators(a->options.scene, door->id, ids, MOST_LEVERS)};
    for (size_t i = 0; i < a->objects.count; i++) {
        const audit_object *object = &a->objects.items[i];
        char why[NAME_TEXT];
        if (!was_reached_after(object, door))
            continue;
        bool takes_body = portal_works(object->entry) && audit_admits(a, object->entry, why);
        if (id_list_has(&levers, object->id) || (takes_body && !is_cut_off_from(a, door, object)))
            return true;
    }
    return false;
}

// Whether a lever behind the door is of no use, since the door has closed before the way back.
static bool report_late_return(auditor *a, const audit_object *door, const audit_object *next) {
    if (!next->lever || !next->beyond || !was_reached_after(next->lever, door))
        return false;
    const acd_position goal = spot_position(next->beyond);
    survey_walker_move(&a->survey.walker, &door->lever->spots.items[0]->at, &(survey_move){0});
    planned_way way = plan_in_scene(a, &goal);
    if (!way.is_impossible || way.quick_door != door->id)
        return false;
    char name[NAME_TEXT], lever[NAME_TEXT], seconds[ACD_NUMBER_TEXT];
    audit_report(a, finding_of_object(a, ACD_FINDING_QUICK_DOOR, door->id),
                 "%s closes after %s s, too soon to get back through it from %s",
                 scene_describe(a->options.scene, door->id, name, sizeof name),
                 acd_format_number(door->entry->traits->reset_seconds, seconds),
                 scene_describe(a->options.scene, next->lever->id, lever, sizeof lever));
    return true;
}

static void check_way_back(auditor *a, audit_object *door) {
    if (!door_is_remote(a->options.scene, door->id) || has_way_out_behind(a, door) ||
        !is_cut_off_from(a, door, door->lever))
        return;
    for (size_t i = 0; i < a->objects.count; i++) {
        bool is_reported = report_late_return(a, door, &a->objects.items[i]);
        if (is_reported)
            return;
    }
    // Only a note, since whoever hurries may get out again, and a player can recall.
    acd_finding finding = finding_of_object(a, ACD_FINDING_SHUT_DOOR, door->id);
    finding.fault = false;
    char name[NAME_TEXT], seconds[ACD_NUMBER_TEXT];
    audit_report(a, finding,
                 "%s closes after %s s, and whoever is then behind it is shut in: no lever or "
                 "portal there leads out",
                 scene_describe(a->options.scene, door->id, name, sizeof name),
                 acd_format_number(door->entry->traits->reset_seconds, seconds));
}

void report_closing_doors(auditor *a) {
    bool can_be_left = count_stranded(a) == 0; // If not, that is the finding.
    for (size_t i = 0; i < a->objects.count; i++) {
        audit_object *door = &a->objects.items[i];
        if (!door->lever || !door->beyond)
            continue;
        bool is_in_time = check_timing(a, door);
        if (is_in_time && can_be_left)
            check_way_back(a, door);
    }
}
