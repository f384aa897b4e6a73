// What a journey does about a door that will not open: it goes round, or fetches the lever.
#include "travel/journey.h"

#include <stdlib.h>

enum {
    MOST_LEVERS = 16,  // Objects that are looked at for one door, along its links.
    MOST_OPENINGS = 2, // Of one door: it may close while a second lever is fetched.
};

static void note_door(journey *j, uint32_t id, door_fate fate, const journey_stop *from) {
    for (size_t i = 0; i < j->doors.count; i++) {
        door_note *note = &j->doors.items[i];
        if (note->id != id)
            continue;
        if (fate > note->fate)
            note->fate = fate;
        return;
    }
    j->sim.failed |= !ARRAY_PUSH(j->doors, (door_note){id, fate, from, j->pass == PASS_UNLIMITED});
}

static bool can_be_worked(const acd_scene_entry *entry) {
    uint32_t flags = entry->traits->flags;
    if (flags & ACD_TRAIT_INERT || entry->role == ACD_SCENE_PORTAL ||
        entry->role == ACD_SCENE_LIFESTONE)
        return false;
    if (entry->role == ACD_SCENE_PLATE)
        return flags & ACD_TRAIT_TOUCH;
    return flags & ACD_TRAIT_USE && !(flags & ACD_TRAIT_HIDDEN);
}

static bool is_being_fetched(const journey_task *task, uint32_t lever) {
    for (; task; task = task->then)
        if (task->goal.object == lever)
            return true;
    return false;
}

static bool may_open_again(const journey_task *task, uint32_t door) {
    uint32_t times = 0;
    for (uint32_t i = 0; i < task->opened_count; i++)
        if (task->opened[i] == door)
            times++;
    bool was_last = task->opened_count > 0 && task->opened[task->opened_count - 1] == door;
    return !was_last && times < MOST_OPENINGS && task->opened_count < MOST_OPENED;
}

static void set_lever_tasks(journey *j, const journey_link *link, const journey_task *before,
                            uint32_t door) {
    const acd_scene *scene = j->sim.scene;
    uint32_t ids[MOST_LEVERS];
    size_t count = scene_list_activators(scene, door, ids, MOST_LEVERS);
    for (size_t i = 1; i < count; i++) {
        const placed_item *lever;
        if (!can_be_worked(scene_entry(scene, ids[i])) || is_being_fetched(before, ids[i]))
            continue;
        j->sim.failed |= scene_place_item(scene, ids[i], &lever, NULL) != ACD_OK;
        if (j->sim.failed)
            return;
        note_door(j, door, DOOR_LEVER_SOUGHT, link->from);
        journey_task pattern = *link->task;
        pattern.goal = (stretch_goal){ids[i]};
        pattern.goal_at = journey_spot(j, &lever->item.object.position);
        pattern.door = door;
        pattern.then = before;
        pattern.then_seconds = journey_guess(j, before, pattern.goal_at);
        journey_task *task = journey_add_task(j, &pattern);
        if (task)
            journey_branch(j, link->from, task, true);
    }
}

void journey_meet_door(journey *j, const journey_link *link, const proof *failed) {
    journey_task *task = link->task;
    const uint32_t door = failed->shut_door;
    const door_fate if_opened = failed->was_toggled ? DOOR_SHUT_ON_WAY : DOOR_TOO_QUICK;
    note_door(j, door, DOOR_IN_WAY, link->from);
    for (uint32_t i = 0; i < task->opened_count; i++)
        note_door(j, task->opened[i], task->opened[i] == door ? if_opened : DOOR_PASSED,
                  link->from);

    // The task goes on with the door as a wall. A copy of it is kept for when the door is open.
    journey_task *before = arena_copy(&j->memory, task, 1, sizeof *task);
    j->sim.failed |= !before;
    journey_learn(j, task, (fact){.kind = FACT_BARRED, .target = door});
    journey_queue(j, *link);
    if (before && may_open_again(task, door))
        set_lever_tasks(j, link, before, door);
}

void journey_pass_doors(journey *j, const journey_task *task) {
    for (uint32_t i = 0; i < task->opened_count; i++)
        note_door(j, task->opened[i], DOOR_PASSED, NULL);
}

static uint32_t mix(uint32_t id) {
    return (uint32_t)(id * 0x9E3779B97F4A7C15ull >> 32);
}

void journey_go_on(journey *j, const journey_stop *from, const journey_task *task) {
    note_door(j, task->door, DOOR_LEVER_PULLED, from);
    journey_task pattern = *task->then;
    pattern.opened_count = 0;
    uint32_t hash = mix(mix(task->goal.object) + pattern.goal.object) + mix(task->door);
    for (uint32_t i = 0; i < task->opened_count && i + 1 < MOST_OPENED; i++) {
        pattern.opened[pattern.opened_count++] = task->opened[i];
        hash += mix(task->opened[i]);
    }
    pattern.opened[pattern.opened_count++] = task->door;
    // Doors with several levers each would otherwise multiply the tasks.
    if (idmap_get(&j->pulled, hash))
        return;
    j->sim.failed |= !idmap_put(&j->pulled, hash, j);
    journey_task *next = journey_add_task(j, &pattern);
    if (next)
        journey_branch(j, from, next, true);
}
