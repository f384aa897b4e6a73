// Spawn points. The size of what appears is unknown, so a fault is what is wrong for anything.
// What does not belong on the floor need only be in a cell.
#include "audit/audit.h"

#include "acedb/weenie.h"
#include "base/words.h"

#include <stdio.h>

#define SMALL_LIFT 0.35f // Puts the small body where a human's lower sphere would be.
#define MOST_GAP 0.5f    // Above or below the ground, which a server makes up for unnoticed.
#define UNMOVED 0.05f
#define BORDER_SLACK 0.01f
#define MOST_SUNK 0.25f // Of a fixture, into its wall, floor or ceiling.

enum {
    MOST_FALLING_TICKS = 15 * 30
};

typedef struct {
    auditor *auditor;
    const audit_row *row;
    acd_position at; // In the right cell.
} spawn_check;

static bool is_over_cell(const acd_position *at) {
    uint32_t index = (at->cell & 0xFFFF) - 1, column = index / CELLS_PER_SIDE;
    float x = at->origin.x - CELL_SIZE * ((float)column + 0.5f),
          y = at->origin.y - CELL_SIZE * ((float)(index % CELLS_PER_SIDE) + 0.5f);
    return index < LAND_CELLS && max_float(fabsf(x), fabsf(y)) <= CELL_SIZE / 2 + BORDER_SLACK;
}

// False if the point is outside every cell.
static bool find_right_cell(const auditor *a, acd_position *at) {
    // The room that it names, then any other room, and last the land.
    const cell *named = id_is_room(at->cell) ? block_cell(a->home, at->cell) : NULL;
    if (named && (room_contains(named, v3_add(at->origin, v3(0, 0, FOOT_CENTER))) ||
                  room_contains(named, v3_add(at->origin, v3(0, 0, 0.1f)))))
        return true;
    const cell *room = room_at_feet(a->home, at->origin);
    if (room && !room_is_stray(a, room->id)) {
        at->cell = room->id;
        return true;
    }
    if (id_is_room(at->cell) && a->home->sealed && a->info.cell_count > 0)
        return false;
    acd_position outside = *at;
    float ground;
    if ((!is_over_cell(at) && !position_rebase(&outside)) ||
        acd_find_terrain(a->view, &outside, &ground, NULL, NULL) != ACD_OK ||
        (named && at->origin.z < ground - MOST_GAP))
        return false;
    *at = outside;
    return true;
}

static bool place(spawn_check *c, acd_body *body, float lift) {
    acd_position at = c->at;
    at.origin.z += lift;
    acd_status status = acd_body_place(c->auditor->view, body, &at, 0, NULL);
    c->auditor->out_of_memory |= status == ACD_ERROR_MEMORY;
    return status == ACD_OK;
}

static bool falls_to_ground(spawn_check *c, acd_body *body) {
    for (int i = 0; i < MOST_FALLING_TICKS && !(body->mover.flags & MOVER_CONTACT); i++)
        acd_body_step(c->auditor->view, body, &(acd_input){0}, ACD_TICK, NULL);
    return body->mover.flags & MOVER_CONTACT;
}

static void report(spawn_check *c, acd_finding_kind kind, bool fault, const acd_position *mended,
                   const char *before, float metres, const char *after) {
    char number[48] = "";
    if (*after)
        format_fixed((double)metres, 2, number, sizeof number);
    acd_finding found = finding_of_row(kind, c->row);
    found.fault = fault;
    if (mended)
        found.mended = *mended;
    audit_report(c->auditor, found, "%s%s%s", before, number, after);
}

static float moved_aside(const spawn_check *c, const acd_body *body) {
    return sqrtf(v3_flat_length_sq(position_offset(&c->at, &body->mover.position)));
}

static bool fits_small(spawn_check *c, acd_body *small) {
    *small = c->auditor->small;
    return place(c, small, SMALL_LIFT) && moved_aside(c, small) < UNMOVED;
}

bool is_in_wall(auditor *a, const acd_position *at) {
    acd_body small;
    return !fits_small(&(spawn_check){a, .at = *at}, &small);
}

static void check_surroundings(spawn_check *c) {
    acd_body whole = c->auditor->unplaced, small;
    const db_instance *of_sql = c->row->placed;
    bool needs_room = !of_sql || weenie_role(of_sql->weenie) == ACD_SCENE_CREATURE;
    // Two bodies are put there: what fails the small one is a fault, and only the whole one a note.
    bool placed = place(c, &whole, 0) && falls_to_ground(c, &whole);
    const acd_position *rest = placed ? &whole.mover.position : NULL;
    const acd_position *ground = rest;
    bool clear = fits_small(c, &small);
    float sunk = small.mover.position.origin.z - c->at.origin.z;
    bool lands = clear && falls_to_ground(c, &small);
    // On a rim, the whole body stands where the small one falls.
    float drop = c->at.origin.z -
                 max_float(small.mover.position.origin.z, placed ? rest->origin.z : -INFINITY);
    // SQL is mended only straight up or down, and the whole body may have been moved aside.
    if (of_sql && lands && (!placed || moved_aside(c, &whole) >= UNMOVED))
        ground = &small.mover.position;
    if (!clear)
        report(c, ACD_FINDING_SPAWN_IN_WALL, true, rest, "the spawn is in a wall or an object", 0,
               "");
    else if (sunk > MOST_GAP)
        report(c, ACD_FINDING_SPAWN_IN_WALL, true, ground, "the spawn is ", sunk,
               " m under the ground");
    else if (!lands)
        report(c, ACD_FINDING_SPAWN_IN_AIR, true, NULL, "the spawn has no ground under it", 0, "");
    else if (drop > MOST_GAP)
        report(c, ACD_FINDING_SPAWN_IN_AIR, true, ground, "the spawn is ", drop,
               " m up in the air");
    else if (needs_room && !placed)
        report(c, ACD_FINDING_SPAWN_IN_WALL, false, NULL, "only something small fits here", 0, "");
    else if (needs_room && moved_aside(c, &whole) > UNMOVED)
        report(c, ACD_FINDING_SPAWN_IN_WALL, false, rest, "the spawn is tight: the body is moved ",
               moved_aside(c, &whole), " m aside");
}

static bool holds_fixture(const cell *room, vec3 origin) {
    static const vec3 WAYS[] = {{0, 0, 0}, {0, 0, 1},  {0, 0, -1}, {1, 0, 0},
                                {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
    for (size_t i = 0; room && i < COUNT_OF(WAYS); i++)
        if (room_contains(room, v3_add(origin, v3_scale(WAYS[i], MOST_SUNK))))
            return true;
    return false;
}

// A door stands on the border of two cells, and a lever may be just inside its wall.
static bool find_cell_of_fixture(const auditor *a, acd_position *at) {
    if (id_is_room(at->cell) && holds_fixture(block_cell(a->home, at->cell), at->origin))
        return true;
    if (!id_is_room(at->cell) && !audit_is_dungeon(a))
        return position_rebase(at) && world_has_cell(a->view->world, at->cell);
    if (find_right_cell(a, at))
        return true;
    for (uint32_t i = 0; i < a->home->room_slots && i < a->info.cell_count; i++) {
        if (holds_fixture(a->home->rooms[i], at->origin)) {
            at->cell = a->home->rooms[i]->id;
            return true;
        }
    }
    return false;
}

static void check_cell(spawn_check *c) {
    uint32_t written = c->row->written.cell;
    // In SQL an id that ends in 0000 stands for whichever land cell is there.
    bool is_any_land = c->row->placed && written == block_of(written);
    if (c->at.cell == written || (is_any_land && !id_is_room(c->at.cell)))
        return;
    // ACE looks for a dungeon's room itself, and works out a land cell.
    bool is_on_land = !id_is_room(written) && !id_is_room(c->at.cell);
    bool is_harmless =
        c->row->placed && (is_on_land || is_any_land || audit_is_dungeon(c->auditor));
    char message[120];
    snprintf(message, sizeof message, "the spawn is filed under 0x%08X, but lies in 0x%08X",
             written, c->at.cell);
    report(c, ACD_FINDING_SPAWN_WRONG_CELL, !is_harmless, &c->at, message, 0, "");
}

static bool settle_cell(spawn_check *c) {
    c->at = c->row->written;
    if (c->row->placed && !served_position(&c->row->written, &c->at))
        return false;
    if (position_checked(&c->at, &c->at, NULL) != ACD_OK)
        return false;
    // In a dungeon the point counts as it is written, and not as one of the land's.
    if (c->row->placed && audit_is_dungeon(c->auditor) && !id_is_room(c->at.cell)) {
        c->at.cell = c->auditor->landblock | FIRST_ROOM;
        c->at.origin = c->row->written.origin;
    }
    return c->row->stands ? find_right_cell(c->auditor, &c->at)
                          : find_cell_of_fixture(c->auditor, &c->at);
}

static void check_spawn(spawn_check *c) {
    if (!settle_cell(c)) {
        report(c, ACD_FINDING_SPAWN_IN_WALL, true, NULL, "the spawn is outside every cell", 0, "");
        return;
    }
    check_cell(c);
    if (c->row->stands)
        check_surroundings(c);
}

void audit_spawns(auditor *a) {
    for (size_t i = 0; i < a->rows.count; i++)
        if (a->rows.items[i].is_judged)
            check_spawn(&(spawn_check){a, &a->rows.items[i]});
}
