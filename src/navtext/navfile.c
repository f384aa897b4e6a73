#include "navtext/navfile.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

owned_nav *nav_create(acd_nav_kind kind) {
    owned_nav *nav = calloc(1, sizeof *nav);
    if (nav)
        nav->shown = (acd_nav){.kind = kind, .target = ""};
    return nav;
}

acd_status nav_finish(owned_nav *made, acd_status status, acd_nav **nav) {
    if (status != ACD_OK)
        acd_nav_free((acd_nav *)made);
    *nav = status == ACD_OK ? (acd_nav *)made : NULL;
    return status;
}

bool nav_add(owned_nav *nav, acd_nav_node node) {
    node.text = node.text && *node.text ? arena_text(&nav->text, node.text, strlen(node.text)) : "";
    if (!node.text || !ARRAY_PUSH(nav->nodes, node))
        return false;
    nav->shown.nodes = nav->nodes.items;
    nav->shown.count = nav->nodes.count;
    return true;
}

bool nav_add_range(owned_nav *nav, const acd_nav *from, size_t first, size_t end) {
    bool added = true;
    for (size_t i = first; added && i < end; i++)
        added = nav_add(nav, from->nodes[i]);
    return added;
}

void nav_truncate(owned_nav *nav, size_t count) {
    assert(count <= nav->nodes.count);
    nav->shown.count = nav->nodes.count = count;
}

size_t nav_first_point(const acd_nav *nav) {
    size_t first = 0;
    while (first < nav_node_count(nav) && !node_is_point(&nav->nodes[first]))
        first++;
    return first;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

acd_status nav_copy(const acd_nav *nav, acd_nav **copy, acd_error *error) {
    owned_nav *made = nav_create(nav->kind);
    bool added = made && nav_add_range(made, nav, 0, nav_node_count(nav));
    if (added && nav->kind == ACD_NAV_FOLLOW) {
        const char *target = or_empty(nav->target);
        made->shown.target_id = nav->target_id;
        made->shown.target = arena_text(&made->text, target, strlen(target));
        added = made->shown.target;
    }
    return nav_finish(made, added ? ACD_OK : error_no_memory(error), copy);
}

static bool same_point(acd_map_point a, acd_map_point b) {
    return a.east == b.east && a.north == b.north && a.height == b.height;
}

bool node_equal(const acd_nav_node *a, const acd_nav_node *b) {
    return a->type == b->type && a->id == b->id && same_point(a->at, b->at) &&
           same_point(a->object_at, b->object_at) && a->heading == b->heading &&
           a->milliseconds == b->milliseconds && a->flag == b->flag &&
           strcmp(or_empty(a->text), or_empty(b->text)) == 0;
}

bool nav_equal(const acd_nav *a, const acd_nav *b) {
    if (a->kind == ACD_NAV_FOLLOW && b->kind == ACD_NAV_FOLLOW)
        return a->target_id == b->target_id &&
               strcmp(or_empty(a->target), or_empty(b->target)) == 0;
    bool equal = a->kind == b->kind && a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++)
        equal = node_equal(&a->nodes[i], &b->nodes[i]);
    return equal;
}

acd_status nav_check_writable(const acd_nav *nav, acd_error *error) {
    if (nav->kind < ACD_NAV_CIRCULAR || nav->kind > ACD_NAV_ONCE)
        return error_set(error, ACD_ERROR_ARGUMENT, "that is not a kind of route");
    if (nav_node_count(nav) > MOST_NAV_NODES)
        return error_set(error, ACD_ERROR_ARGUMENT, "the route has more than the limit of %d nodes",
                         MOST_NAV_NODES);
    for (size_t i = 0; i < nav_node_count(nav); i++)
        if ((unsigned)nav->nodes[i].type > ACD_NODE_JUMP)
            return error_set(error, ACD_ERROR_ARGUMENT, "the type of node %zu is unknown", i + 1);
    return ACD_OK;
}

void acd_nav_free(acd_nav *nav) {
    owned_nav *owned = (owned_nav *)nav;
    if (!owned)
        return;
    free(owned->nodes.items);
    arena_free(&owned->text);
    free(owned);
}
