// Doors that spoil a dungeon. One that stays shut is forced, so that what it costs can be told, and
// so that what lies behind it is audited and not blamed.
#include "audit/audit.h"

#include "player/mechanisms.h"

#include <acdream/text.h>

#include <stdio.h>

#define BEFORE_DOOR 1.5f
#define DOOR_HEIGHT 2.5f
#define AMPLE_TIME 1.5f // As a multiple of the bare run, for stops at other doors.
#define SWINGS 3.0f     // Seconds that a lever and a door may add to the time that it is open.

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
    char name[NAME_TEXT], why[2 * NAME_TEXT], cost[NAME_TEXT] = "part of a room";
    if (rooms > 0)
        snprintf(cost, sizeof cost, "%zu room%s%s", rooms, rooms == 1 ? "" : "s",
                 bars_exit ? " and the way out" : "");
    else if (bars_exit)
        snprintf(cost, sizeof cost, "the way out");
    const char *lever = "";
    bool is_remote = door->entry->activator_count > 0 &&
                     !(door->entry->traits->flags & (ACD_TRAIT_USE | ACD_TRAIT_INERT));
    if (is_remote && before.levers > 0)
        lever = ", which does not work it";
    else if (is_remote)
        lever = after.levers > 0 ? ", which is behind it" : ", which the body cannot work";
    acd_finding finding = finding_of_object(a, ACD_FINDING_SHUT_DOOR, door->id);
    finding.fault &= !a->start_guessed;
    if (door->entry->role == ACD_SCENE_PORTAL) {
        finding.kind = ACD_FINDING_UNREACHABLE;
        snprintf(why, sizeof why, "is hidden, and leaves no room to pass");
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

static void check_timing(auditor *a, const audit_object *door) {
    float open_seconds = door->entry->traits->reset_seconds;
    planned_way run = plan_from_lever(a, door, false);
    if (run.is_found && AMPLE_TIME * run.seconds + SWINGS < open_seconds)
        return;
    // In the scene there are other doors to stop at, but also other levers, and portals.
    planned_way in_play = plan_from_lever(a, door, true);
    bool is_too_far = run.is_found && run.seconds > open_seconds + SWINGS;
    if (in_play.is_found || (in_play.quick_door != door->id && !is_too_far))
        return;
    char name[NAME_TEXT], lever[NAME_TEXT], seconds[ACD_NUMBER_TEXT], needed[64] = "";
    if (run.is_found)
        snprintf(needed, sizeof needed, ", which is a run of %d s", floor_to_int(run.seconds) + 1);
    audit_report(a, finding_of_object(a, ACD_FINDING_QUICK_DOOR, door->id),
                 "%s closes after %s s, too soon to get through it from %s%s",
                 scene_describe(a->options.scene, door->id, name, sizeof name),
                 acd_format_number(open_seconds, seconds),
                 scene_describe(a->options.scene, door->lever->id, lever, sizeof lever), needed);
}

void report_quick_doors(auditor *a) {
    for (size_t i = 0; i < a->objects.count; i++)
        if (a->objects.items[i].lever && a->objects.items[i].beyond)
            check_timing(a, &a->objects.items[i]);
}
