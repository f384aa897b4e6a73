// The recalls of a .nav file: its spells, and the game's commands in chat.
#include "vtank/navfile_follow.h"

#include "player/player.h"

#include <stdio.h>

enum {
    SPELL_TEXT = 16
};

// As acd_player_recall takes it, or NULL if the node is no recall.
static const char *name_of_recall(const acd_nav_node *node, char number[SPELL_TEXT]) {
    if (node->type != ACD_NODE_RECALL)
        return nav_command_of(node).recall;
    snprintf(number, SPELL_TEXT, "%d", node->id);
    return node->id > 0 ? number : NULL;
}

static bool is_listed(const acd_player *player, const char *name) {
    return traveller_recall(&player->traveller, player_scene(player), name);
}

static bool is_fixed(const acd_player *player, const char *name) {
    scene_recall recall;
    return scene_find_recall(player_scene(player), name, &recall) && recall.to.cell != 0;
}

bool nav_can_recall(const acd_nav_follower *f, const acd_player *player) {
    char number[SPELL_TEXT];
    const char *name = name_of_recall(nav_node(f), number);
    if (!name || !nav_acts_itself(f, player))
        return false;
    return player_is_live(player) || is_listed(player, name) || is_fixed(player, name);
}

// A route that opens with a recall begins where that leads.
static acd_status recall_from_anywhere(acd_player *player, const char *name, acd_error *error) {
    if (player->phase != ACD_PHASE_NOWHERE)
        return acd_player_recall(player, name, error);
    acd_position to = traveller_recall(&player->traveller, player->scene, name)->to;
    if (!locate_as_server(player->view->world, &to))
        return error_no_memory(error);
    acd_player_teleport(player, &to);
    return ACD_OK;
}

bool nav_begin_recall(acd_nav_follower *f, acd_player *player) {
    char number[SPELL_TEXT];
    const char *name = name_of_recall(nav_node(f), number);
    // Whoever follows a route has its recalls. But one is only lent, or the planner would take it.
    size_t own = player->traveller.recalls.count;
    acd_status status = ACD_OK;
    if (!player_is_live(player) && !is_listed(player, name))
        status =
            acd_traveller_add_recall(&player->traveller, player->scene, name, NULL, &f->reason);
    if (status == ACD_OK)
        status = recall_from_anywhere(player, name, &f->reason);
    player->traveller.recalls.count = own;
    if (status != ACD_OK)
        return nav_stop(f, status == ACD_ERROR_MEMORY ? ACD_ROUTE_GAVE_UP : ACD_ROUTE_CANCELLED);
    nav_enter(f, NODE_AFTER_RECALL);
    return true;
}

bool nav_await_recall(acd_nav_follower *f, acd_player *player) {
    if (player_awaits_server(player))
        return true;
    if (f->arrivals != player->trip.arrivals) {
        f->moved = MOVED_NOT;
        return nav_go_on(f);
    }
    // The data files lack the destination.
    if (!player_is_live(player))
        return nav_hand_over(f, player);
    if (player_take_refusal(player, false, &f->reason) == ACD_OK)
        error_set(&f->reason, ACD_ERROR_REFUSED, "the recall does not work");
    return nav_stop(f, ACD_ROUTE_CANCELLED);
}
