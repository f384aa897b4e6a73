// The rooms that the body has not entered: which of them matter, and why.
#include "audit/audit.h"

#include <stdio.h>

#define APPROACH_RANGE 8.0f // About a running jump.

static bool stands_in(auditor *a, const cell *room, vec3 point, acd_position *place) {
    acd_body body = a->unplaced;
    acd_position asked = {room->id, v3_add(point, v3(0, 0, 0.2f)), QUAT_IDENTITY};
    if (acd_body_place(a->view, &body, &asked, ACD_PLACE_NO_SLIDE, NULL) != ACD_OK ||
        !mover_stands(&body.mover) || body.mover.position.cell != room->id)
        return false;
    *place = body.mover.position;
    return true;
}

// In its middle, or halfway to a corner.
static bool stands_on(auditor *a, const cell *room, const polygon *face, acd_position *place) {
    frame at = room->room.walls.frame;
    if (face->edge_count < 3 || quat_rotate(at.rotation, face->plane.normal).z < FLOOR_Z)
        return false;
    vec3 middle = {0};
    for (uint32_t k = 0; k < face->edge_count; k++)
        middle = v3_add(middle, v3_div(polygon_corner(face, k), (float)face->edge_count));
    bool stands = stands_in(a, room, frame_out(at, middle), place);
    for (uint32_t k = 0; !stands && k < face->edge_count; k++)
        stands = stands_in(
            a, room, frame_out(at, v3_scale(v3_add(middle, polygon_corner(face, k)), 0.5f)), place);
    return stands;
}

bool find_standing_place(auditor *a, const cell *room, acd_position *place) {
    *place = room_middle(room);
    const mesh *walls = room->room.walls.mesh;
    bool stands = false;
    for (uint32_t i = 0; !stands && i < walls->polygon_count; i++)
        stands = stands_on(a, room, &walls->polygons[i], place);
    return stands || stands_in(a, room, place->origin, place);
}

static uint32_t first_of(uint32_t *group, uint32_t slot) {
    while (group[slot] != slot) {
        group[slot] = group[group[slot]]; // Halves the path, for the next time.
        slot = group[slot];
    }
    return slot;
}

// Union-find, in which the lowest slot is the root.
uint32_t *group_rooms(auditor *a, const bool *members) {
    uint32_t slots = a->home->room_slots, *group = ARENA_NEW(&a->scratch, uint32_t, slots);
    for (uint32_t i = 0; group && i < slots; i++)
        group[i] = i;
    for (uint32_t i = 0; group && i < slots; i++)
        for (uint32_t k = 0; members[i] && k < a->home->rooms[i]->room.opening_count; k++) {
            uint32_t other = (uint32_t)a->home->rooms[i]->room.openings[k].target - FIRST_ROOM;
            if (other >= slots || !members[other])
                continue;
            uint32_t x = first_of(group, i), y = first_of(group, other);
            if (x > y)
                group[x] = y;
            else
                group[y] = x;
        }
    for (uint32_t i = 0; group && i < slots; i++)
        group[i] = first_of(group, i);
    return group;
}

// A doorway or a window, in the thickness of a wall.
static bool is_thin(const auditor *a, const cell *room) {
    vec3 size = v3_sub(room->room.shape->box.max, room->room.shape->box.min);
    return min_float(size.x, size.y) < 2 * a->unplaced.mover.shape.spheres[FOOT].radius;
}

static bool is_unentered(const auditor *a, uint32_t slot) {
    return a->home->rooms[slot] && !a->survey.walker.entered[slot];
}

static bool is_worth_entering(auditor *a, const cell *room, acd_position *place) {
    return !is_thin(a, room) && find_standing_place(a, room, place);
}

bool approach_unentered_rooms(auditor *a) {
    bool tried = false;
    for (uint32_t i = 0; i < a->home->room_slots; i++) {
        const cell *room = a->home->rooms[i];
        acd_position place;
        if (!is_unentered(a, i) || room->room.opening_count == 0 || room_is_stray(a, room->id) ||
            !is_worth_entering(a, room, &place))
            continue;
        box area = box_widened(room_bounds(room), APPROACH_RANGE);
        if (survey_try_hard(&a->survey, area, false)) {
            survey_spread(&a->survey);
            tried = true;
        }
    }
    return tried;
}

static void report_group(auditor *a, const uint32_t *group, uint32_t member,
                         const acd_position *place) {
    enum {
        MOST_NAMED = 8
    };
    char names[MOST_NAMED * 12 + 1] = "";
    size_t count = 0, used = 0;
    for (uint32_t i = group[member]; i < a->home->room_slots; i++) {
        if (group[i] != group[member])
            continue;
        if (count < MOST_NAMED)
            used += (size_t)snprintf(names + used, sizeof names - used, "%s0x%08X",
                                     used ? ", " : "", a->home->rooms[i]->id);
        count++;
    }
    audit_report(a, (acd_finding){ACD_FINDING_UNREACHABLE, !a->start_guessed, .position = *place},
                 "%zu room%s cannot be reached: %s%s", count, count == 1 ? "" : "s", names,
                 count > MOST_NAMED ? " and more" : "");
}

static void report_lesser_room(auditor *a, const cell *room) {
    acd_finding note = {ACD_FINDING_WINDOW, .position = room_middle(room)};
    if (room_is_stray(a, room->id)) {
        note.kind = ACD_FINDING_STRAY_ROOM;
        audit_report(a, note, "room 0x%08X is beyond the %u that the landblock counts, and unused",
                     room->id, a->info.cell_count);
    } else {
        audit_report(a, note, "room 0x%08X %s", room->id,
                     is_thin(a, room) ? "is a window, or a gap that the body does not pass"
                                      : "has no place for the body to stand");
    }
}

// Rooms that openings join are one finding, as they have one cause.
void report_rooms(auditor *a) {
    uint32_t slots = a->home->room_slots;
    bool *members = ARENA_NEW(&a->scratch, bool, slots);
    bool *reported = ARENA_NEW(&a->scratch, bool, slots);
    for (uint32_t i = 0; members && i < slots; i++)
        members[i] = is_unentered(a, i) && i < a->info.cell_count;
    const uint32_t *group = members && reported ? group_rooms(a, members) : NULL;
    a->out_of_memory |= !group;
    acd_position place;
    for (uint32_t i = 0; group && i < slots; i++)
        if (members[i] && !reported[group[i]] && is_worth_entering(a, a->home->rooms[i], &place)) {
            reported[group[i]] = true;
            report_group(a, group, i, &place);
        }
    for (uint32_t i = 0; group && i < slots; i++)
        if (is_unentered(a, i) && !reported[group[i]])
            report_lesser_room(a, a->home->rooms[i]);
}
