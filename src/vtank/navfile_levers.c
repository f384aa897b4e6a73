#include "vtank/navfile_levers.h"

#include "vtank/navfile_export.h"
#include "vtank/navfile_points.h"

#define LEVER_SLACK 2.0f // Metres between centres, beyond a lever's reach.

enum {
    // A door opens when its lever has swung, and the body may have run on meanwhile.
    LEVER_TICKS = 5 * 30,
    LEVER_POINTS = 80,
    MOST_LEVERS = 16, // Objects that are looked at for one door, along its links.
};

// Where the walker came nearest to a lever.
typedef struct {
    const acd_object *lever;
    size_t point; // In the track.
    float distance;
} lever_visit;

// Looks through the points since the last node of another type.
static void look_back(lever_finder *finder, uint32_t id, lever_visit *best) {
    const acd_scene_entry *entry = scene_entry(finder->scene, id);
    if (!can_be_used(entry) || entry->role == ACD_SCENE_DOOR || entry->role == ACD_SCENE_PORTAL)
        return;
    const acd_scene_item *lever = acd_scene_get(finder->scene, id - 1);
    const acd_nav *track = &finder->track->shown;
    finder->is_out_of_memory |= !lever;
    for (size_t back = 1; lever && back <= track->count && back <= LEVER_POINTS; back++) {
        const acd_nav_node *node = &track->nodes[track->count - back];
        if (!node_is_point(node))
            break;
        float off = nav_metres_to(node->at, &lever->object.position);
        if (off < best->distance && off <= entry->traits->reach + LEVER_SLACK)
            *best = (lever_visit){&lever->object, track->count - back, off};
    }
}

// False when memory runs out.
static bool insert_use(const lever_finder *finder, lever_visit visit) {
    acd_map_point later[LEVER_POINTS];
    owned_nav *track = finder->track;
    size_t count = track->shown.count - visit.point - 1;
    for (size_t i = 0; i < count; i++)
        later[i] = track->shown.nodes[visit.point + 1 + i].at;
    nav_truncate(track, visit.point + 1);
    const acd_leg use = {ACD_LEG_USE, .object = visit.lever->id};
    bool added = nav_add_leg(track, &use, &visit.lever->position, NULL, finder->scene);
    for (size_t i = 0; added && i < count; i++)
        added = nav_add(track, (acd_nav_node){.at = later[i]});
    return added;
}

bool nav_take_lever(lever_finder *finder, uint32_t door, size_t tick) {
    uint32_t ids[MOST_LEVERS];
    size_t count = scene_list_activators(finder->scene, door, ids, MOST_LEVERS);
    lever_visit best = {.distance = INFINITY};
    for (size_t i = 1; i < count; i++) {
        // One pull may open several doors.
        if (ids[i] == finder->last && tick <= finder->last_tick + LEVER_TICKS)
            return true;
        look_back(finder, ids[i], &best);
    }
    if (!best.lever)
        return false;
    finder->is_out_of_memory |= !insert_use(finder, best);
    finder->last = best.lever->id;
    finder->last_tick = tick;
    return true;
}
