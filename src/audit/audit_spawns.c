// Spawn points. The size of what appears is unknown, so a fault is what is wrong for anything.
#include "audit/audit.h"

#include "base/words.h"

#include <stdio.h>

#define SMALL_SCALE 0.25f
#define SMALL_LIFT 0.35f // Puts the small body where a human's lower sphere would be.
#define MOST_GAP 0.5f    // Above or below the ground, which a server makes up for unnoticed.
#define UNMOVED 0.05f
#define BORDER_SLACK 0.01f

enum {
    MOST_FALLING_TICKS = 15 * 30
};

typedef struct {
    auditor *auditor;
    acd_body small;
    const acd_spawn *spawn;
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
    acd_finding found = {kind,
                         fault,
                         .position = c->spawn->position,
                         .mended = mended ? *mended : (acd_position){0},
                         .line = c->spawn->line,
                         .guid = c->spawn->guid};
    audit_report(c->auditor, found, "%s%s%s", before, number, after);
}

static float moved_aside(const spawn_check *c, const acd_body *body) {
    return sqrtf(v3_flat_length_sq(position_offset(&c->at, &body->mover.position)));
}

static void check_surroundings(spawn_check *c) {
    acd_body whole = c->auditor->unplaced, small = c->small;
    // Two bodies are put there: what fails the small one is a fault, and only the whole one a note.
    bool placed = place(c, &whole, 0) && falls_to_ground(c, &whole);
    const acd_position *rest = placed ? &whole.mover.position : NULL;
    bool clear = place(c, &small, SMALL_LIFT) && moved_aside(c, &small) < UNMOVED;
    float sunk = small.mover.position.origin.z - c->at.origin.z;
    bool lands = clear && falls_to_ground(c, &small);
    // On a rim, the whole body stands where the small one falls.
    float drop = c->at.origin.z -
                 max_float(small.mover.position.origin.z, placed ? rest->origin.z : -INFINITY);
    if (!clear)
        report(c, ACD_FINDING_SPAWN_IN_WALL, true, rest, "the spawn is in a wall or an object", 0,
               "");
    else if (sunk > MOST_GAP)
        report(c, ACD_FINDING_SPAWN_IN_WALL, true, rest, "the spawn is ", sunk,
               " m under the ground");
    else if (!lands)
        report(c, ACD_FINDING_SPAWN_IN_AIR, true, NULL, "the spawn has no ground under it", 0, "");
    else if (drop > MOST_GAP)
        report(c, ACD_FINDING_SPAWN_IN_AIR, true, rest, "the spawn is ", drop, " m up in the air");
    else if (!placed)
        report(c, ACD_FINDING_SPAWN_IN_WALL, false, NULL, "only something small fits here", 0, "");
    else if (moved_aside(c, &whole) > UNMOVED)
        report(c, ACD_FINDING_SPAWN_IN_WALL, false, rest, "the spawn is tight: the body is moved ",
               moved_aside(c, &whole), " m aside");
}

static void check_spawn(spawn_check *c) {
    c->at = c->spawn->position;
    if (position_checked(&c->at, &c->at, NULL) != ACD_OK || !find_right_cell(c->auditor, &c->at)) {
        report(c, ACD_FINDING_SPAWN_IN_WALL, true, NULL, "the spawn is outside every cell", 0, "");
        return;
    }
    if (c->at.cell != c->spawn->position.cell) {
        char message[80];
        snprintf(message, sizeof message, "the spawn is filed under 0x%08X, but lies in 0x%08X",
                 c->spawn->position.cell, c->at.cell);
        report(c, ACD_FINDING_SPAWN_WRONG_CELL, true, &c->at, message, 0, "");
    }
    check_surroundings(c);
}

acd_status audit_spawns(auditor *a, acd_error *error) {
    spawn_check c = {.auditor = a};
    acd_body_options options = a->options.body;
    options.scale = SMALL_SCALE;
    acd_status status = acd_body_init(a->view, &c.small, &options, error);
    for (size_t i = 0; status == ACD_OK && i < a->options.spawn_count; i++) {
        c.spawn = &a->options.spawns[i];
        if (block_of(c.spawn->position.cell) == a->home->id)
            check_spawn(&c);
    }
    return status;
}
