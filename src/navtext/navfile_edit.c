// The edits of a route that need no world.
#include "navtext/navfile_chat.h"

static acd_status need_nodes(const acd_nav *nav, acd_error *error) {
    if (nav->kind == ACD_NAV_FOLLOW)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "a route that follows another character has no nodes to edit");
    return nav_check_writable(nav, error);
}

acd_status acd_nav_slice(const acd_nav *nav, size_t first, size_t count, acd_nav **slice,
                         acd_error *error) {
    *slice = NULL;
    acd_status status = need_nodes(nav, error);
    if (status != ACD_OK)
        return status;
    if (first > nav->count || count > nav->count - first)
        return error_set(error, ACD_ERROR_ARGUMENT, "the route has only %zu nodes", nav->count);
    owned_nav *made = nav_create(nav->kind);
    bool added = made && nav_add_range(made, nav, first, first + count);
    return nav_finish(made, added ? ACD_OK : error_no_memory(error), slice);
}

acd_status acd_nav_join(const acd_nav *first, const acd_nav *second, acd_nav **joined,
                        acd_error *error) {
    *joined = NULL;
    acd_status status = need_nodes(first, error);
    if (status == ACD_OK)
        status = need_nodes(second, error);
    if (status != ACD_OK)
        return status;
    owned_nav *made = nav_create(first->kind);
    bool added = made && nav_add_range(made, first, 0, first->count) &&
                 nav_add_range(made, second, 0, second->count);
    return nav_finish(made, added ? ACD_OK : error_no_memory(error), joined);
}

acd_status acd_nav_splice(const acd_nav *nav, size_t first, size_t count, const acd_nav_node *nodes,
                          size_t added, acd_nav **spliced, acd_error *error) {
    const acd_nav middle = {nav->kind, .count = added, .nodes = nodes};
    *spliced = NULL;
    acd_status status = need_nodes(nav, error);
    if (status == ACD_OK)
        status = need_nodes(&middle, error);
    if (status != ACD_OK)
        return status;
    if (first > nav->count || count > nav->count - first)
        return error_set(error, ACD_ERROR_ARGUMENT, "the route has only %zu nodes", nav->count);
    owned_nav *made = nav_create(nav->kind);
    bool fits = made && nav_add_range(made, nav, 0, first) &&
                nav_add_range(made, &middle, 0, added) &&
                nav_add_range(made, nav, first + count, nav->count);
    return nav_finish(made, fits ? ACD_OK : error_no_memory(error), spliced);
}

static const char *one_way_part(const acd_nav_node *node) {
    if (nav_command_of(node).effect == CHAT_JUMP)
        return "jump";
    if (nav_displacement_by(node) != MOVED_SURELY)
        return NULL;
    bool recalls = node->type == ACD_NODE_RECALL || nav_command_of(node).effect == CHAT_RECALL;
    return recalls ? "recall" : "portal";
}

static bool is_gone_to(const acd_nav_node *node) {
    return node_is_point(node) || node_has_object(node);
}

// A pause or a line of chat happens where the body stands, so it stays after its point.
static bool add_backwards(owned_nav *made, const acd_nav *nav, size_t first, size_t end) {
    for (size_t i = end; i-- > first;) {
        if (!is_gone_to(&nav->nodes[i]))
            continue;
        if (!nav_add_range(made, nav, i, end))
            return false;
        end = i;
    }
    return true;
}

// The opening nodes, which come before any point, still happen where they did. So reversing twice
// changes nothing.
static bool add_reversed(owned_nav *made, const acd_nav *nav) {
    size_t count = nav->count, first = 0;
    while (first < count && !is_gone_to(&nav->nodes[first]))
        first++;
    if (first == count)
        return nav_add_range(made, nav, 0, count);
    size_t last = count - 1;
    while (!is_gone_to(&nav->nodes[last]))
        last--;
    // The body turns at each end, so the opening and the closing nodes change places.
    if (nav->kind == ACD_NAV_LINEAR)
        return nav_add_range(made, nav, last + 1, count) &&
               add_backwards(made, nav, first, last + 1) && nav_add_range(made, nav, 0, first);
    // In a circle they follow the last point, which must then stay the last.
    size_t end = nav->kind == ACD_NAV_CIRCULAR && first > 0 ? last : count;
    return nav_add_range(made, nav, 0, first) && add_backwards(made, nav, first, end) &&
           nav_add_range(made, nav, end, count);
}

acd_status acd_nav_reverse(const acd_nav *nav, acd_nav **reversed, acd_error *error) {
    *reversed = NULL;
    acd_status status = need_nodes(nav, error);
    for (size_t i = 0; status == ACD_OK && i < nav->count; i++)
        if (one_way_part(&nav->nodes[i]))
            status = error_set(error, ACD_ERROR_ARGUMENT,
                               "node %zu is a %s, which works one way only; cut it out first",
                               i + 1, one_way_part(&nav->nodes[i]));
    if (status != ACD_OK)
        return status;
    owned_nav *made = nav_create(nav->kind);
    bool added = made && add_reversed(made, nav);
    return nav_finish(made, added ? ACD_OK : error_no_memory(error), reversed);
}
