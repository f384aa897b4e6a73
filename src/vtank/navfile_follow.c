// Following a .nav file: what each type of node makes the player do.
#include "vtank/navfile_follow.h"

#include "player/player.h"

#include <stdlib.h>

#define LEAST_CHARGE 0.001f
#define LONGEST_PAUSE_MS 864e5 // A day.

#define KEPT_DISTANCE 2.5f // From a character that is followed.

acd_status acd_nav_follower_create(const acd_nav *nav, const acd_nav_options *options,
                                   acd_nav_follower **follower, acd_error *error) {
    *follower = NULL;
    size_t count = nav_node_count(nav), first = nav_first_point(nav);
    bool chases = nav->kind == ACD_NAV_FOLLOW;
    for (size_t i = 0; i < count; i++)
        if ((unsigned)nav->nodes[i].type > ACD_NODE_JUMP)
            return error_set(error, ACD_ERROR_ARGUMENT, "the type of node %zu is unknown", i + 1);
    if (chases && options && options->offline)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "the route follows another character, which needs a server");
    if (!chases && first == count)
        return error_set(error, ACD_ERROR_ARGUMENT, "the route has no point to walk to");
    acd_nav_follower *f = calloc(1, sizeof *f);
    if (!f)
        return error_no_memory(error);
    f->nav = nav;
    f->step_count = nav_step_count(nav);
    if (options)
        f->options = *options;
    if (chases) {
        f->stage = NODE_CHASE;
        f->chase = (chase){f->options.detours, KEPT_DISTANCE};
        nav_add_node_text(&f->name, &(acd_nav_node){.text = nav->target});
    }
    if (f->name.failed) {
        acd_nav_follower_free(f);
        return error_no_memory(error);
    }
    *follower = f;
    return ACD_OK;
}

void acd_nav_follower_free(acd_nav_follower *follower) {
    if (!follower)
        return;
    acd_follower_free(follower->detour);
    chase_reset(&follower->chase);
    buffer_free(&follower->name);
    free(follower);
}

// For a point that could not be found or stood on, as `reason` says.
static bool stop_without_place(acd_nav_follower *f) {
    return nav_stop(f,
                    f->reason.status == ACD_ERROR_MEMORY ? ACD_ROUTE_GAVE_UP : ACD_ROUTE_NO_ROUTE);
}

static bool locate(acd_nav_follower *f, acd_player *player, const acd_map_point *point) {
    uint32_t near = player->phase == ACD_PHASE_IN_WORLD ? player->body.mover.position.cell : 0;
    // Only a point that leads on to another is run through.
    bool last = f->step + 1 >= f->step_count;
    bool stop = last || !node_is_point(&f->nav->nodes[nav_node_at(f, f->step + 1)]);
    f->leg = (acd_leg){ACD_LEG_RUN, .stop = stop};
    return acd_locate_map_point(player->view, point, near, &f->leg.to, &f->reason) == ACD_OK;
}

// Sets out for the leg's end, unless an earlier node is to take the player there.
static bool set_out(acd_nav_follower *f, acd_player *player) {
    const acd_position *at = &player->body.mover.position;
    bool unknowable =
        f->moved == MOVED_SURELY || (f->moved == MOVED_PERHAPS && nav_is_out_of_sight(f, at));
    if (f->options.offline && unknowable)
        return nav_skip_leg(f, player);
    bool awaits_teleport = !f->options.offline && f->moved && nav_is_elsewhere(f, at);
    if (awaits_teleport && f->waited < LONGEST_WAIT_TICKS) {
        acd_player_stop(player);
        f->waited++;
        return true;
    }
    nav_enter(f, NODE_RUN);
    return false;
}

static bool begin_point(acd_nav_follower *f, acd_player *player) {
    if (!locate(f, player, &nav_node(f)->at))
        return stop_without_place(f);
    if (player->phase != ACD_PHASE_NOWHERE)
        return set_out(f, player);
    bool placed = acd_player_place(player, &f->leg.to, 0, &f->reason) == ACD_OK;
    return placed ? nav_go_on(f) : stop_without_place(f);
}

static bool stop_without_memory(acd_nav_follower *f) {
    error_no_memory(&f->reason);
    return nav_stop(f, ACD_ROUTE_GAVE_UP);
}

// The node does not say where its object is, if it has one.
static bool begin_search(acd_nav_follower *f, acd_player *player) {
    if (!nav_look_for_object(f, player))
        return stop_without_memory(f);
    if (!f->object)
        return nav_hand_over(f, player);
    nav_enter(f, NODE_RUN);
    return false;
}

static bool begin_node(acd_nav_follower *f, acd_player *player) {
    const acd_nav_node *node = nav_node(f);
    bool placed = player->phase == ACD_PHASE_IN_WORLD;
    f->arrivals = player->trip.arrivals;
    f->leg_start = player->body;
    f->departure = player->body.mover.position;
    f->door_ticks = f->doors_tried = f->falling_ticks = f->setbacks = 0;
    f->touched_portal = f->is_refused = false;
    f->object = 0;
    if (node_is_point(node))
        return begin_point(f, player);
    chat_effect effect = nav_command_of(node).effect;
    bool is_lost = !placed || (f->options.offline && f->moved == MOVED_SURELY);
    if (node->type == ACD_NODE_PAUSE || effect == CHAT_JUMP || effect == CHAT_TURN) {
        nav_enter(f, node->type == ACD_NODE_PAUSE ? NODE_PAUSE : NODE_BEFORE_JUMP);
        return is_lost ? nav_go_on(f) : false;
    }
    if (nav_can_recall(f, player)) {
        nav_enter(f, NODE_BEFORE_RECALL);
        return false;
    }
    if (!node_has_object(node) && !is_lost && nav_acts_itself(f, player))
        return begin_search(f, player);
    if (!node_has_object(node) || !placed)
        return nav_hand_over(f, player);
    if (!locate(f, player, &node->object_at))
        return stop_without_place(f);
    buffer_free(&f->name);
    nav_add_node_text(&f->name, node);
    return f->name.failed ? stop_without_memory(f) : set_out(f, player);
}

static bool is_coming_to_rest(acd_nav_follower *f, acd_player *player) {
    if (player->phase == ACD_PHASE_IN_WORLD)
        return leg_rest(player, &f->progress) == LEG_GOING;
    acd_player_stop(player);
    return false;
}

static bool sit_out_pause(acd_nav_follower *f, acd_player *player) {
    acd_player_stop(player);
    double ticks = fmin(nav_node(f)->milliseconds, LONGEST_PAUSE_MS) * 0.03;
    if (!(f->waited < ticks))
        return nav_go_on(f);
    f->waited++;
    return true;
}

static bool turn_and_jump(acd_nav_follower *f, acd_player *player) {
    chat_command command = nav_command_of(nav_node(f));
    if (command.turns)
        acd_player_face(player, command.heading);
    for (acd_key key = ACD_KEY_FORWARD; key <= ACD_KEY_WALK; key++)
        acd_player_key(player, key, command.keys >> key & 1);
    if (command.effect == CHAT_JUMP)
        acd_player_jump(player, max_float(command.charge, LEAST_CHARGE));
    nav_enter(f, NODE_AFTER_JUMP);
    return true;
}

static bool take_turn(acd_nav_follower *f, acd_player *player) {
    switch (f->stage) {
    case NODE_BEGIN:
        return begin_node(f, player);
    case NODE_RUN:
        return nav_run(f, player);
    case NODE_DETOUR:
        return nav_take_detour(f, player);
    case NODE_PAUSE:
        return sit_out_pause(f, player);
    case NODE_BEFORE_JUMP:
        return is_coming_to_rest(f, player) ? true : turn_and_jump(f, player);
    case NODE_AFTER_JUMP:
        return is_coming_to_rest(f, player) ? true : nav_go_on(f);
    case NODE_BEFORE_RECALL:
        return is_coming_to_rest(f, player) ? true : nav_begin_recall(f, player);
    case NODE_AFTER_RECALL:
        return nav_await_recall(f, player);
    case NODE_CHASE:
        return nav_chase(f, player);
    case NODE_STOPPING:
        if (!is_coming_to_rest(f, player))
            f->stage = NODE_ENDED;
        break;
    case NODE_ENDED:
        break;
    }
    return true;
}

void acd_nav_follower_steer(void *follower, acd_player *player) {
    acd_nav_follower *f = follower;
    bool nowhere = player->phase == ACD_PHASE_NOWHERE;
    // A node does not begin until the server has answered the one before.
    bool is_held = f->options.ask_server && f->stage == NODE_BEGIN && player_awaits_server(player);
    bool can_act = player->phase == ACD_PHASE_IN_WORLD || (nowhere && f->options.offline);
    if (can_act && !is_held) {
        // A stage that ends hands the same tick on to the next.
        bool steered = false;
        while (!steered)
            steered = take_turn(f, player);
    } else if (f->stage != NODE_ENDED) {
        acd_player_stop(player);
    }
}

void acd_nav_follower_get_state(const acd_nav_follower *follower, acd_nav_state *state) {
    acd_route_outcome outcome = follower->stage == NODE_ENDED ? follower->ending : ACD_ROUTE_FOUND;
    bool failed = outcome != ACD_ROUTE_FOUND && outcome != ACD_ROUTE_ARRIVED;
    *state = (acd_nav_state){outcome, (uint32_t)nav_node_at(follower, follower->step),
                             failed ? follower->reason.message : "", .detours = follower->detours,
                             .unchecked = follower->unchecked};
}
