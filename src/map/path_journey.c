// A journey as a path with numbered steps: one that was planned, a script's, or any that teleports.
#include "map/path.h"

#include "scene/scene.h"
#include "travel/route.h"

#include <acdream/travel.h>

#include <stdio.h>
#include <string.h>

#define ROUTE_STRIDE 0.2f // About a tick of running, so that a route looks like a trace.
#define PORTAL_REACH 6.0f // From where a body vanishes to the portal that took it.
#define LEAST_MOVE 0.5f   // A line of a script that moves the body less is no node.

// At the latest step.
static bool mark_here(acd_map_path *path, acd_mark_kind kind, uint32_t number, const char *text) {
    acd_map_mark mark = {text, kind, .number = number};
    if (path->steps.count == 0)
        return path_add_mark(path, mark, NO_VISIT);
    mark.position = path->steps.items[path->steps.count - 1].position;
    return path_add_mark(path, mark, path->visits.count - 1);
}

static bool name_visit(acd_map_path *path, size_t visit, const acd_scene_entry *portal) {
    char text[128];
    uint32_t at = path->steps.items[path->visits.items[visit].first].position.cell;
    snprintf(text, sizeof text, "0x%04X, by %.100s", at >> 16, portal->name);
    const char *name = arena_text(&path->texts, text, strlen(text));
    if (name && *portal->name)
        path->visits.items[visit].name = name;
    return name;
}

// ---- A planned route

typedef struct {
    acd_map_path *path;
    const acd_scene *scene;
    acd_route_info info;
    uint32_t steps;
    bool failed;
} route_tracer;

// Each half keeps the cell of its own end, so a leg up a stair shows on both floors.
static bool add_straight(acd_map_path *path, const acd_position *from, const acd_position *to,
                         bool airborne) {
    vec3 way = position_offset(from, to);
    int steps = (int)(v3_length(way) / ROUTE_STRIDE) + 1;
    bool added = true;
    for (int i = 1; i <= steps && added; i++) {
        float share = (float)i / (float)steps;
        acd_position at = share < 0.5f ? *from : *to;
        at.origin = v3_add(at.origin, v3_scale(way, share < 0.5f ? share : share - 1));
        added = path_add_step(path, &at, airborne);
    }
    return added;
}

static const acd_scene_entry *portal_of(const route_tracer *t, const acd_leg *leg) {
    const acd_scene_entry *entry = scene_entry(t->scene, leg->object);
    bool may_teleport = leg->kind == ACD_LEG_PORTAL || leg->kind == ACD_LEG_USE;
    return may_teleport && entry && entry->role == ACD_SCENE_PORTAL ? entry : NULL;
}

// The step's mark goes where the body acts: before its teleport, or else at its end.
static void add_step(void *user, const acd_journey_step *step) {
    route_tracer *t = user;
    acd_map_path *path = t->path;
    bool is_marked = false;
    t->steps++;
    for (uint32_t i = step->first_leg; i < step->first_leg + step->leg_count && !t->failed; i++) {
        const acd_leg *leg = &t->info.legs[i];
        const acd_position *from = i > 0 ? &leg[-1].end : &t->info.start;
        const acd_scene_entry *portal = portal_of(t, leg);
        if (!portal && leg->kind != ACD_LEG_PORTAL && leg->kind != ACD_LEG_RECALL) {
            t->failed |= !add_straight(path, from, &leg->end, leg->kind == ACD_LEG_JUMP);
            continue;
        }
        if (leg->kind == ACD_LEG_PORTAL)
            t->failed |= !add_straight(path, from, &leg->to, false);
        is_marked = true;
        t->failed |= !mark_here(path, ACD_MARK_STEP, t->steps, step->text);
        t->failed |= !path_add_step(path, &leg->end, false);
        if (portal && !t->failed)
            t->failed = !name_visit(path, path->visits.count - 1, portal);
    }
    if (!is_marked)
        t->failed |= !mark_here(path, ACD_MARK_STEP, t->steps, step->text);
}

acd_status acd_map_path_add_route(acd_map_path *path, const acd_route *route, acd_error *error) {
    route_tracer t = {path, route_scene(route)};
    acd_route_get_info(route, &t.info);
    if (t.info.outcome != ACD_ROUTE_FOUND)
        return error_set(error, ACD_ERROR_ARGUMENT, "only a route that was found can be drawn");
    t.failed = !path_add_step(path, &t.info.start, false);
    acd_route_list_steps(route, add_step, &t);
    return t.failed ? error_no_memory(error) : ACD_OK;
}

// ---- A script

static bool has_moved_since(const acd_map_path *path, size_t step) {
    if (step >= path->steps.count)
        return false;
    const path_step *last = &path->steps.items[path->steps.count - 1];
    return v3_length(position_offset(&path->steps.items[step].position, &last->position)) >
           LEAST_MOVE;
}

acd_status acd_map_path_add_script(acd_map_path *path, acd_script_runner *runner,
                                   acd_player *player, acd_error *error) {
    size_t last_node = path->steps.count;
    acd_script_state state = {ACD_SCRIPT_RUNNING};
    while (state.outcome == ACD_SCRIPT_RUNNING) {
        uint32_t line = state.line; // It is 0 all through a VTank route.
        acd_player_state now;
        acd_script_runner_steer(runner, player);
        acd_script_runner_get_state(runner, &state);
        acd_player_get_state(player, &now);
        acd_status status = acd_map_path_add(path, &now.body, error);
        if (status == ACD_OK)
            status = acd_player_update(player, (double)ACD_TICK, error);
        if (status != ACD_OK)
            return status;
        bool has_ended = state.line != line || state.outcome == ACD_SCRIPT_DONE;
        if (line == 0 || !has_ended || !has_moved_since(path, last_node))
            continue;
        last_node = path->steps.count - 1;
        if (!mark_here(path, ACD_MARK_NODE, line, ""))
            return error_no_memory(error);
    }
    if (state.outcome == ACD_SCRIPT_DONE || state.line == 0)
        return ACD_OK;
    return mark_here(path, ACD_MARK_FAILED_LEG, state.line, state.reason) ? ACD_OK
                                                                          : error_no_memory(error);
}

// ---- Steps by teleports

// The id of the nearest that leads there, or 0.
static uint32_t find_portal(const acd_scene *scene, const acd_position *from,
                            const acd_position *to) {
    const uint32_t *ids = NULL;
    size_t count = scene ? acd_scene_ids_in(scene, from->cell, &ids) : 0;
    uint32_t nearest = 0;
    float least = PORTAL_REACH;
    for (size_t i = 0; i < count; i++) {
        const acd_scene_entry *entry = scene_entry(scene, ids[i]);
        if (!entry || !portal_works(entry) ||
            block_of(entry->destination.cell) != block_of(to->cell))
            continue;
        vec3 way = position_offset(from, &entry->position);
        if (hypotf(way.x, way.y) < least) {
            least = hypotf(way.x, way.y);
            nearest = ids[i];
        }
    }
    return nearest;
}

// Map coordinates say little of a room.
static const char *name_place(const acd_position *at, char text[ACD_POSITION_TEXT]) {
    if (!id_is_room(at->cell))
        return acd_format_coordinates(at, text);
    snprintf(text, ACD_POSITION_TEXT, "0x%08X", at->cell);
    return text;
}

static bool add_step_of_visit(acd_map_path *path, const acd_scene *scene, size_t index) {
    const path_visit *visit = &path->visits.items[index];
    const path_step *steps = path->steps.items;
    float metres = 0;
    for (size_t i = visit->first; i < visit->last; i++)
        metres += v3_length(position_offset(&steps[i].position, &steps[i + 1].position));
    const acd_position *end = &steps[visit->last].position;
    const acd_position *next =
        index + 1 < path->visits.count ? &steps[visit->last + 1].position : NULL;
    uint32_t portal = next ? find_portal(scene, end, next) : 0;
    char text[512], name[160], place[ACD_POSITION_TEXT];
    name_place(next ? next : end, place);
    if (portal)
        snprintf(text, sizeof text, "go %ld m to %s, which leads to %s", lroundf(metres),
                 scene_describe(scene, portal, name, sizeof name), place);
    else if (next)
        snprintf(text, sizeof text, "go %ld m, and teleport to %s", lroundf(metres), place);
    else
        snprintf(text, sizeof text, "go %ld m to %s", lroundf(metres), place);
    if (portal && !name_visit(path, index + 1, scene_entry(scene, portal)))
        return false;
    acd_map_mark mark = {text, ACD_MARK_STEP, .number = (uint32_t)index + 1, .position = *end};
    return path_add_mark(path, mark, index);
}

acd_status acd_map_path_add_steps(acd_map_path *path, const acd_scene *scene, acd_error *error) {
    for (size_t i = 0; path->visits.count > 1 && i < path->visits.count; i++)
        if (!add_step_of_visit(path, scene, i))
            return error_no_memory(error);
    return ACD_OK;
}
