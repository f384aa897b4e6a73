// Spawn points. The size of what appears is unknown, so a fault is what is wrong for anything.
// What does not belong on the floor need only be in a cell.
#include "audit/audit.h"

#include "acedb/weenie.h"
#include "base/words.h"

#include <stdio.h>

#define SMALL_LIFT 0.35f // Puts the small body where a human's lower sphere would be.
#define MOST_GAP 0.5f    // Above or below the ground, which a server makes up for unnoticed.
#define BORDER_SLACK 0.01f
#define MOST_SUNK 0.25f // Of a fixture, into its wall, floor or ceiling.
#define LIFT_STEP 0.25f

enum {
    MOST_FALLING_TICKS = 15 * 30,
    MOST_LIFTS = 4, // With MOST_GAP less than a human's height, under which nobody would stand.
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

static float moved_aside_to(const spawn_check *c, const acd_position *place) {
    return sqrtf(v3_flat_length_sq(position_offset(&c->at, place)));
}

static float moved_aside(const spawn_check *c, const acd_body *body) {
    return moved_aside_to(c, &body->mover.position);
}

static bool fits_small(spawn_check *c, acd_body *small) {
    *small = c->auditor->small;
    return place(c, small, SMALL_LIFT) && moved_aside(c, small) < UNMOVED;
}

bool is_in_wall(auditor *a, const acd_position *at) {
    acd_body small;
    return !fits_small(&(spawn_check){a, .at = *at}, &small);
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

static bool settle_cell(spawn_check *c, const acd_position *written) {
    c->at = *written;
    if (c->row->placed && !served_position(written, &c->at))
        return false;
    if (position_checked(&c->at, &c->at, NULL) != ACD_OK)
        return false;
    // In a dungeon the point counts as it is written, and not as one of the land's.
    if (c->row->placed && audit_is_dungeon(c->auditor) && !id_is_room(c->at.cell)) {
        c->at.cell = c->auditor->landblock | FIRST_ROOM;
        c->at.origin = written->origin;
    }
    return c->row->stands ? find_right_cell(c->auditor, &c->at)
                          : find_cell_of_fixture(c->auditor, &c->at);
}

// Two bodies are put there: what fails the small one is a fault, and only the whole one a note.
typedef struct {
    acd_body whole, small;     // Where they come to rest.
    bool placed;               // The whole one fits, and lands.
    bool is_clear, has_ground; // The same two for the small one.
    float sunk, drop;
} spawn_fit;

static spawn_fit try_bodies(spawn_check *c) {
    spawn_fit fit = {c->auditor->unplaced};
    fit.placed = place(c, &fit.whole, 0) && falls_to_ground(c, &fit.whole);
    fit.is_clear = fits_small(c, &fit.small);
    fit.sunk = fit.small.mover.position.origin.z - c->at.origin.z;
    fit.has_ground = fit.is_clear && falls_to_ground(c, &fit.small);
    // On a rim, the whole body stands where the small one falls.
    float rim = fit.placed ? fit.whole.mover.position.origin.z : -INFINITY;
    fit.drop = c->at.origin.z - max_float(fit.small.mover.position.origin.z, rim);
    return fit;
}

static bool is_sound(const spawn_fit *fit) {
    return fit->has_ground && fit->sunk <= MOST_GAP && fit->drop <= MOST_GAP;
}

// ---- Corrections

// Whether the row would have no fault if it were written there, with the cell that `found` gets.
static bool passes_at(const spawn_check *c, acd_position written, acd_position *found) {
    spawn_check again = {c->auditor, c->row};
    written.origin.z = written_height(written.origin.z);
    if (!settle_cell(&again, &written))
        return false;
    const spawn_fit fit = try_bodies(&again);
    if (is_sound(&fit))
        *found = again.at;
    return is_sound(&fit);
}

static bool passes_at_height_of(const spawn_check *c, const acd_body *body, acd_position *found) {
    acd_position written = c->row->written;
    written.origin.z = body->mover.position.origin.z;
    return passes_at(c, written, found);
}

// SQL is mended only straight up or down, and the whole body may have been moved aside.
static bool find_ground(const spawn_check *c, const spawn_fit *fit, acd_position *ground) {
    bool is_straight = fit->placed && moved_aside(c, &fit->whole) < UNMOVED;
    if (is_straight && passes_at_height_of(c, &fit->whole, ground))
        return true;
    if (c->row->placed && fit->has_ground && passes_at_height_of(c, &fit->small, ground))
        return true;
    return fit->placed && passes_at(c, fit->whole.mover.position, ground);
}

// The lowest floor that the spawn may have sunk through.
static bool find_floor_above(const spawn_check *c, acd_position *floor) {
    for (int i = 1; i <= MOST_LIFTS; i++) {
        spawn_check lifted = {c->auditor, c->row};
        acd_position written = c->row->written;
        written.origin.z += LIFT_STEP * (float)i;
        if (!settle_cell(&lifted, &written))
            continue;
        const spawn_fit fit = try_bodies(&lifted);
        if (is_sound(&fit) && find_ground(&lifted, &fit, floor) &&
            moved_aside_to(&lifted, floor) < UNMOVED &&
            floor->origin.z > c->row->written.origin.z + MOST_SUNK)
            return true;
    }
    return false;
}

// Any land cell stands for the land.
static bool is_as_filed(const spawn_check *c, const acd_position *at) {
    uint32_t written = c->row->written.cell;
    return at->cell == written || (!id_is_room(written) && !id_is_room(at->cell));
}

// One slip is likelier than two, so a place in the row's own cell goes before a nearer one.
static bool is_as_likely(const spawn_check *c, const acd_position *one, const acd_position *other) {
    if (is_as_filed(c, one) != is_as_filed(c, other))
        return is_as_filed(c, one);
    float height = c->row->written.origin.z;
    return fabsf(one->origin.z - height) < fabsf(other->origin.z - height) + UNMOVED;
}

// A point under a floor lies in whatever is below, such as a cellar or the land under a house.
static bool has_sunk_through(const spawn_check *c, const spawn_fit *fit, acd_position *floor) {
    if (is_sound(fit) && is_as_filed(c, &c->at))
        return false;
    acd_position ground = c->at;
    if (is_sound(fit) || find_ground(c, fit, &ground))
        return find_floor_above(c, floor) && is_as_likely(c, floor, &ground);
    // One that is inside an object of its own cell is not put on top of that.
    return !is_as_filed(c, &c->at) && find_floor_above(c, floor);
}

// ---- Findings

static void report_sunk(spawn_check *c, const acd_position *ground, float metres) {
    report(c, ACD_FINDING_SPAWN_IN_WALL, true, ground, "the spawn is ", metres,
           " m under the ground");
}

static void check_surroundings(spawn_check *c, const spawn_fit *fit) {
    const db_instance *of_sql = c->row->placed;
    bool needs_room = !of_sql || weenie_role(of_sql->weenie) == ACD_SCENE_CREATURE;
    acd_position found;
    const acd_position *ground = !is_sound(fit) && find_ground(c, fit, &found) ? &found : NULL;
    if (!fit->is_clear)
        report(c, ACD_FINDING_SPAWN_IN_WALL, true, ground, "the spawn is in a wall or an object", 0,
               "");
    else if (fit->sunk > MOST_GAP)
        report_sunk(c, ground, fit->sunk);
    else if (!fit->has_ground)
        report(c, ACD_FINDING_SPAWN_IN_AIR, true, NULL, "the spawn has no ground under it", 0, "");
    else if (fit->drop > MOST_GAP)
        report(c, ACD_FINDING_SPAWN_IN_AIR, true, ground, "the spawn is ", fit->drop,
               " m up in the air");
    else if (needs_room && !fit->placed)
        report(c, ACD_FINDING_SPAWN_IN_WALL, false, NULL, "only something small fits here", 0, "");
    else if (needs_room && moved_aside(c, &fit->whole) > UNMOVED)
        report(c, ACD_FINDING_SPAWN_IN_WALL, false, &fit->whole.mover.position,
               "the spawn is tight: the body is moved ", moved_aside(c, &fit->whole), " m aside");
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

static void report_under_floor(spawn_check *c, const acd_position *floor) {
    c->at = *floor;
    check_cell(c);
    report_sunk(c, floor, floor->origin.z - c->row->written.origin.z);
}

static void check_spawn(spawn_check *c) {
    acd_position floor;
    if (!settle_cell(c, &c->row->written)) {
        if (c->row->stands && find_floor_above(c, &floor))
            report_under_floor(c, &floor);
        else
            report(c, ACD_FINDING_SPAWN_IN_WALL, true, NULL, "the spawn is outside every cell", 0,
                   "");
        return;
    }
    if (!c->row->stands) {
        check_cell(c);
        return;
    }
    const spawn_fit fit = try_bodies(c);
    if (has_sunk_through(c, &fit, &floor)) {
        report_under_floor(c, &floor);
        return;
    }
    check_cell(c);
    check_surroundings(c, &fit);
}

void audit_spawns(auditor *a) {
    for (size_t i = 0; i < a->rows.count; i++)
        if (a->rows.items[i].is_judged && !row_is_refused(&a->rows.items[i]))
            check_spawn(&(spawn_check){a, &a->rows.items[i]});
}
