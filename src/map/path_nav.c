// A VTank route as a path: its nodes, and its legs with the verdicts of a check.
#include "map/path.h"

#include <stdio.h>
#include <stdlib.h>

#define TELEPORT_LEG 40.0f // After a node that may teleport, a longer leg is taken to be that.

typedef struct {
    acd_position at;      // Its cell is 0 if the node has no place.
    uint32_t teleporters; // Nodes so far that may teleport, with this one.
} nav_spot;

typedef struct {
    acd_map_path *path;
    nav_spot *spots; // For each node.
    bool failed;
} nav_tracer;

// NULL for a node that is done wherever the body is.
static const acd_map_point *point_of(const acd_nav_node *node) {
    if (node->type == ACD_NODE_POINT || node->type == ACD_NODE_CHECKPOINT)
        return &node->at;
    return node->type == ACD_NODE_USE || node->type == ACD_NODE_TALK ? &node->object_at : NULL;
}

static bool may_teleport(const acd_nav_node *node) {
    return node->type != ACD_NODE_POINT && node->type != ACD_NODE_CHECKPOINT &&
           node->type != ACD_NODE_PAUSE && node->type != ACD_NODE_JUMP;
}

static acd_status locate_nodes(nav_tracer *t, acd_world *world, const acd_nav *nav,
                               acd_error *error) {
    acd_view *view;
    acd_status status = acd_view_create(world, &view, error);
    uint32_t walker = 0, teleporters = 0;
    for (size_t i = 0; i < nav->count && status == ACD_OK; i++) {
        if (may_teleport(&nav->nodes[i]))
            teleporters++;
        t->spots[i].teleporters = teleporters;
        const acd_map_point *point = point_of(&nav->nodes[i]);
        acd_map_mark mark = {"", ACD_MARK_NODE, .number = (uint32_t)i + 1};
        acd_status found = point ? acd_locate_map_point(view, point, walker, &mark.position, NULL)
                                 : ACD_ERROR_NOT_FOUND;
        if (found == ACD_OK) {
            t->spots[i].at = mark.position;
            walker = mark.position.cell;
            t->failed |= !path_add_mark(t->path, mark, NO_VISIT);
        }
        t->failed |= found == ACD_ERROR_MEMORY;
    }
    acd_view_free(view);
    return status;
}

// A node without a place is done at the last one with.
static size_t last_placed(const nav_tracer *t, size_t node) {
    while (node > 0 && !t->spots[node].at.cell)
        node--;
    return node;
}

static void add_leg(nav_tracer *t, size_t from, size_t to, acd_mark_kind verdict) {
    from = last_placed(t, from);
    const nav_spot *a = &t->spots[from], *b = &t->spots[to];
    if (from == to || !a->at.cell || !b->at.cell)
        return;
    uint32_t before = from > 0 ? a[-1].teleporters : 0;
    bool is_far = v3_length(position_offset(&a->at, &b->at)) > TELEPORT_LEG;
    if (!is_far || from > to || b[-1].teleporters == before)
        t->failed |= !ARRAY_PUSH(t->path->legs, (path_leg){a->at, b->at, verdict});
}

// A lap that ends in a teleport is not walked back.
static void add_closing_leg(nav_tracer *t, size_t last, size_t first) {
    const nav_spot *from = &t->spots[last_placed(t, last)];
    if (v3_length(position_offset(&from->at, &t->spots[first].at)) <= TELEPORT_LEG ||
        t->spots[last].teleporters == 0)
        add_leg(t, last, first, ACD_MARK_NODE);
}

static void add_problem(void *user, const acd_nav_problem *problem) {
    nav_tracer *t = user;
    if (problem->verdict == ACD_NAV_SKIPPED)
        return;
    char text[640];
    if (problem->from == problem->to)
        snprintf(text, sizeof text, "node %u: %s", problem->to + 1, problem->reason);
    else
        snprintf(text, sizeof text, "from node %u to %u: %s", problem->from + 1, problem->to + 1,
                 problem->reason);
    acd_map_mark mark = {text, ACD_MARK_FAILED_LEG, .number = problem->to + 1,
                         .position = problem->position};
    if (problem->verdict == ACD_NAV_MENDED)
        mark.kind = ACD_MARK_MENDED_LEG;
    else if (problem->verdict == ACD_NAV_UNCHECKED)
        mark.kind = ACD_MARK_UNCHECKED_LEG;
    // A failure is marked where the body got to.
    if (!mark.position.cell || mark.kind == ACD_MARK_UNCHECKED_LEG)
        mark.position = t->spots[last_placed(t, problem->to)].at;
    add_leg(t, problem->from, problem->to, mark.kind);
    t->failed |= !path_add_mark(t->path, mark, NO_VISIT);
}

acd_status acd_map_path_add_nav(acd_map_path *path, acd_world *world, const acd_nav *nav,
                                const acd_player_options *player, acd_error *error) {
    nav_tracer t = {path, calloc(nav->count + 1, sizeof *t.spots)};
    if (!t.spots)
        return error_no_memory(error);
    acd_status status = locate_nodes(&t, world, nav, error);
    for (size_t i = 1; i < nav->count; i++)
        if (t.spots[i].at.cell)
            add_leg(&t, i - 1, i, ACD_MARK_NODE);
    size_t first = 0;
    while (first < nav->count && !t.spots[first].at.cell)
        first++;
    if (nav->kind == ACD_NAV_CIRCULAR && first < nav->count)
        add_closing_leg(&t, nav->count - 1, first);
    if (status == ACD_OK)
        status = acd_nav_check(world, nav, player, add_problem, &t, NULL, error);
    free(t.spots);
    return t.failed ? error_no_memory(error) : status;
}

void acd_map_path_list_legs(const acd_map_path *path, acd_map_leg_fn *visit, void *user) {
    for (size_t i = 0; i < path->legs.count; i++) {
        const path_leg *leg = &path->legs.items[i];
        visit(user, &leg->from, &leg->to, leg->verdict);
    }
}
