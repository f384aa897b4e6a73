#include "vtank/navfile.h"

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

void acd_nav_free(acd_nav *nav) {
    owned_nav *owned = (owned_nav *)nav;
    if (!owned)
        return;
    free(owned->nodes.items);
    arena_free(&owned->text);
    free(owned);
}
