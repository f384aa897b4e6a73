// A follower's place in the lap of a .nav file, and the nodes that it leaves to a server or the
// caller.
#include "vtank/navfile_follow.h"

#include "base/words.h"
#include "player/objects.h"

size_t nav_step_count(const acd_nav *nav) {
    if (nav->kind == ACD_NAV_FOLLOW)
        return 1;
    if (nav->kind == ACD_NAV_LINEAR)
        return 2 * nav->count - 1;
    return nav->kind == ACD_NAV_CIRCULAR ? nav->count + nav_first_point(nav) + 1 : nav->count;
}

size_t nav_node_of_step(const acd_nav *nav, size_t step) {
    if (step < nav->count || nav->kind == ACD_NAV_FOLLOW)
        return step;
    // A circular lap ends where it began, and a linear one goes back the way it came.
    return nav->kind == ACD_NAV_CIRCULAR ? step - nav->count : 2 * (nav->count - 1) - step;
}

size_t nav_node_at(const acd_nav_follower *f, size_t step) {
    return nav_node_of_step(f->nav, step < f->step_count ? step : f->step_count - 1);
}

const acd_nav_node *nav_node(const acd_nav_follower *f) {
    return &f->nav->nodes[nav_node_at(f, f->step)];
}

void nav_enter(acd_nav_follower *f, node_stage stage) {
    f->stage = stage;
    f->progress = (leg_progress){0};
    f->waited = 0;
}

bool nav_stop(acd_nav_follower *f, acd_route_outcome ending) {
    f->ending = ending;
    nav_enter(f, NODE_STOPPING);
    return false;
}

void nav_next_step(acd_nav_follower *f) {
    if (node_is_point(nav_node(f))) {
        f->moved = MOVED_NOT;
        if (f->hindered_legs > 0)
            f->hindered_legs--;
    }
    if (f->hindered_legs == 0)
        f->hindrance = 0;
    nav_enter(f, NODE_BEGIN);
    f->step++;
    if (f->step == f->step_count)
        nav_stop(f, ACD_ROUTE_ARRIVED);
}

bool nav_go_on(acd_nav_follower *f) {
    nav_next_step(f);
    return false;
}

bool nav_acts_itself(const acd_nav_follower *f, const acd_player *player) {
    return player_is_live(player) ? f->options.ask_server : f->options.offline;
}

// A line for one of VTank's fellow plugins must not be said aloud.
static bool is_for_server(const acd_nav_follower *f, const acd_nav_node *node) {
    if (f->object)
        return true;
    if (node->type != ACD_NODE_CHAT)
        return node->type != ACD_NODE_VENDOR;
    const char *text = node->text ? node->text : "";
    while (is_space(*text))
        text++;
    return *text && *text != '/';
}

static acd_status use_by_name(acd_nav_follower *f, acd_player *player, const char *name) {
    acd_object found = {0};
    const acd_position *near = f->leg.to.cell ? &f->leg.to : NULL;
    acd_status status = *name ? player_find_named(player, name, near, &found, &f->reason) : ACD_OK;
    return status == ACD_OK ? acd_player_use(player, found.id, &f->reason) : status;
}

static acd_status ask_server(acd_nav_follower *f, acd_player *player, const acd_nav_node *node) {
    if (f->object)
        return acd_player_use(player, f->object, &f->reason);
    if (node->type == ACD_NODE_OLD_PORTAL)
        return error_set(&f->reason, ACD_ERROR_NOT_FOUND, "no portal is in sight there");
    if (node->type == ACD_NODE_RECALL)
        return error_set(&f->reason, ACD_ERROR_ARGUMENT, "%d is no spell", node->id);
    buffer text = {0};
    nav_add_node_text(&text, node);
    acd_status status;
    if (text.failed)
        status = error_no_memory(&f->reason);
    else if (node->type == ACD_NODE_CHAT)
        status = player_say(player, trim(text.bytes), &f->reason);
    else
        status = use_by_name(f, player, text.bytes ? text.bytes : "");
    buffer_free(&text);
    return status;
}

// The tick runs, so that the server can answer.
bool nav_hand_over(acd_nav_follower *f, acd_player *player) {
    const acd_nav_node *node = nav_node(f);
    acd_player_stop(player);
    if (!nav_describe_node(node, f->doing)) {
        error_no_memory(&f->reason);
        return nav_stop(f, ACD_ROUTE_GAVE_UP);
    }
    if (f->options.ask_server && player_is_live(player) && is_for_server(f, node)) {
        if (ask_server(f, player, node) != ACD_OK)
            return nav_stop(f, ACD_ROUTE_CANCELLED);
    } else if (f->options.act && !f->options.act(f->options.user, node)) {
        error_set(&f->reason, ACD_ERROR_REFUSED, "it was cancelled");
        return nav_stop(f, ACD_ROUTE_CANCELLED);
    }
    if (nav_displacement_by(node) > f->moved)
        f->moved = nav_displacement_by(node);
    nav_next_step(f);
    return true;
}

bool nav_skip_leg(acd_nav_follower *f, acd_player *player) {
    bool is_point = node_is_point(nav_node(f));
    acd_player_stop(player);
    acd_status placed = acd_player_place(player, &f->leg.to, 0, &f->reason);
    if (placed == ACD_ERROR_MEMORY)
        return nav_stop(f, ACD_ROUTE_GAVE_UP);
    if (placed != ACD_OK && is_point)
        return nav_stop(f, ACD_ROUTE_NO_ROUTE);
    f->unchecked++;
    f->unchecked_step = f->step;
    if (placed != ACD_OK) {
        f->moved = MOVED_SURELY;
        return nav_hand_over(f, player);
    }
    f->moved = MOVED_NOT;
    if (is_point)
        nav_next_step(f);
    else
        nav_enter(f, NODE_BEGIN); // Its object is now within reach.
    return true;
}

static bool is_in_other_dungeon(const acd_position *at, const acd_position *to) {
    return id_is_room(at->cell) && id_is_room(to->cell) && block_of(at->cell ^ to->cell);
}

bool nav_is_elsewhere(const acd_nav_follower *f, const acd_position *at) {
    return v3_length(position_offset(at, &f->leg.to)) > ELSEWHERE ||
           is_in_other_dungeon(at, &f->leg.to);
}

bool nav_is_out_of_sight(const acd_nav_follower *f, const acd_position *at) {
    const acd_position *to = &f->leg.to;
    bool indoors = id_is_room(at->cell) || id_is_room(to->cell);
    return v3_length(position_offset(at, to)) > LONGEST_BLIND ||
           (indoors && nav_is_elsewhere(f, at) && block_of(at->cell ^ to->cell));
}
