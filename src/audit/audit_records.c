// What an audit sees in the records alone: openings that do not pair up, and lesser oddities.
#include "audit/audit.h"

static bool load_room(auditor *a, uint32_t id, arena *memory, dat_env_cell *record) {
    acd_status status = dat_load_env_cell(a->view->world->files.cell, id, memory, record, NULL);
    a->out_of_memory |= status == ACD_ERROR_MEMORY;
    return status == ACD_OK;
}

static bool opens_into(const cell *room, uint32_t id) {
    for (uint32_t i = 0; i < room->room.opening_count; i++)
        if (room->room.openings[i].target == (id & 0xFFFF))
            return true;
    return false;
}

// Movement does not use the partner's index, and the game's own files often have it wrong.
static bool partner_agrees(auditor *a, const dat_env_cell *record, uint32_t index, arena *memory) {
    const dat_cell_portal *stored = &record->portals[index];
    dat_env_cell other;
    return load_room(a, block_of(record->id) | stored->other_cell, memory, &other) &&
           stored->other_portal < other.portal_count &&
           other.portals[stored->other_portal].other_cell == (record->id & 0xFFFF) &&
           other.portals[stored->other_portal].other_portal == index;
}

static void check_opening(auditor *a, const cell *room, const dat_env_cell *record, uint32_t index,
                          arena *memory) {
    const opening *doorway = &room->room.openings[index];
    if (doorway->outdoors)
        return;
    uint32_t target = a->home->id | doorway->target;
    const cell *beyond = id_is_room(target) ? block_cell(a->home, target) : NULL;
    const char *problem = NULL;
    if (!beyond)
        problem = "which is absent";
    else if (!opens_into(beyond, room->id))
        problem = "which has no portal back";
    else if (doorway->unlisted)
        problem = "which its visible list leaves out";
    if (!problem && partner_agrees(a, record, index, memory))
        return;
    acd_finding found = {ACD_FINDING_UNPAIRED_PORTAL, problem && !room_is_stray(a, room->id),
                         .position = room_middle(room)};
    find_standing_place(a, room, &found.position);
    audit_report(a, found, "portal %u of room 0x%08X leads to 0x%08X, %s", index, room->id, target,
                 problem ? problem : "but the two do not name each other's index");
}

static void check_models(auditor *a, uint32_t cell_id, const dat_placed *objects, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const model *shape = NULL;
        acd_status status = model_get(&a->view->world->assets, objects[i].model, &shape, NULL);
        a->out_of_memory |= status == ACD_ERROR_MEMORY;
        if (status == ACD_OK && shape->complete)
            continue;
        acd_position at = {cell_id, objects[i].frame.origin, QUAT_IDENTITY};
        if (!id_is_room(cell_id))
            position_rebase(&at);
        audit_report(a, (acd_finding){ACD_FINDING_ODDITY, .position = at},
                     "the model 0x%08X is absent or lacks a part, so nothing stands here",
                     objects[i].model);
    }
}

static void check_room(auditor *a, const cell *room, arena *memory) {
    dat_env_cell record;
    if (!load_room(a, room->id, memory, &record))
        return;
    for (uint32_t i = 0; i < record.portal_count; i++)
        check_opening(a, room, &record, i, memory);
    check_models(a, room->id, record.objects, record.object_count);
    for (uint32_t i = 0; i < record.visible_count; i++)
        if (!block_cell(a->home, record.visible[i])) {
            audit_report(a, (acd_finding){ACD_FINDING_ODDITY, .position = room_middle(room)},
                         "the visible list of room 0x%08X names 0x%08X, which is absent", room->id,
                         a->home->id | record.visible[i]);
            break;
        }
}

static void check_building(auditor *a, const dat_building *stored) {
    acd_position at = {a->home->id | 1, stored->frame.origin, QUAT_IDENTITY};
    position_rebase(&at);
    for (uint32_t i = 0; i < stored->portal_count; i++) {
        uint32_t id = a->home->id | stored->portals[i].cell;
        const cell *room = id_is_room(id) ? block_cell(a->home, id) : NULL;
        if (!room || !opens_into(room, DAT_NONE))
            audit_report(a, (acd_finding){ACD_FINDING_UNPAIRED_PORTAL, true, .position = at},
                         "portal %u of the building 0x%08X leads to 0x%08X, which %s", i,
                         stored->model, id, room ? "has no portal back" : "is absent");
    }
}

static void check_restrictions(auditor *a) {
    uint32_t unused = 0;
    for (uint32_t i = 0; i < a->info.restriction_count; i++)
        if (id_is_room(a->info.restrictions[i].key) || !a->info.restrictions[i].key)
            unused++;
    acd_position at = {a->home->id | 1, {BLOCK_SIZE / 2, BLOCK_SIZE / 2, 0}, QUAT_IDENTITY};
    if (unused == 0 || !position_rebase(&at))
        return;
    acd_find_terrain(a->view, &at, &at.origin.z, NULL, NULL);
    audit_report(a, (acd_finding){ACD_FINDING_ODDITY, .position = at},
                 "%u of the landblock's house restrictions name no land cell, and do nothing",
                 unused);
}

void audit_records(auditor *a) {
    arena memory = {0};
    for (uint32_t i = 0; i < a->home->room_slots; i++) {
        arena_reset(&memory);
        if (a->home->rooms[i])
            check_room(a, a->home->rooms[i], &memory);
    }
    arena_free(&memory);
    for (uint32_t i = 0; i < a->info.building_count; i++)
        check_building(a, &a->info.buildings[i]);
    check_models(a, a->home->id | 1, a->info.objects, a->info.object_count);
    check_restrictions(a);
}
