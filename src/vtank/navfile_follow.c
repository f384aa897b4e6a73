#include "vtank/navfile_follow.h"

#include "base/words.h"
#include "player/objects.h"

#include <stdlib.h>

#define ELSEWHERE 60.0f // A node this far off, after one that may teleport, is not walked to.
#define LEAST_CHARGE 0.001f

enum {
    JUMP_LEFT = 4,
    JUMP_RIGHT = 5,
};

acd_status acd_nav_follower_create(const acd_nav *nav, const acd_nav_options *options,
                                   acd_nav_follower **follower, acd_error *error) {
    *follower = NULL;
    size_t count = nav->kind == ACD_NAV_FOLLOW ? 0 : nav->count, first = count;
    for (size_t i = count; i-- > 0;) {
        if ((unsigned)nav->nodes[i].type > ACD_NODE_JUMP)
            return error_set(error, ACD_ERROR_ARGUMENT, "the type of node %zu is unknown", i + 1);
        first = node_is_point(&nav->nodes[i]) ? i : first;
    }
    if (first == count)
        return error_set(error, ACD_ERROR_ARGUMENT, "the route has no point to walk to%s",
                         nav->kind == ACD_NAV_FOLLOW ? ": it follows another character" : "");
    acd_nav_follower *f = *follower = calloc(1, sizeof *f);
    if (!f)
        return error_no_memory(error);
    f->nav = nav;
    f->first_point = first;
    f->step_count =
        nav->kind == ACD_NAV_LINEAR ? 2 * count - 1 : count + (nav->kind == ACD_NAV_CIRCULAR);
    if (options)
        f->options = *options;
    return ACD_OK;
}

void acd_nav_follower_free(acd_nav_follower *follower) {
    if (!follower)
        return;
    acd_follower_free(follower->detour);
    buffer_free(&follower->name);
    free(follower);
}

size_t nav_node_at(const acd_nav_follower *f, size_t step) {
    step = step < f->step_count ? step : f->step_count - 1;
    return step < f->nav->count               ? step
           : f->nav->kind == ACD_NAV_CIRCULAR ? f->first_point
                                              : f->step_count - 1 - step;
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
    f->may_have_moved &= !node_is_point(nav_node(f));
    nav_enter(f, NODE_BEGIN);
    if (++f->step == f->step_count)
        nav_stop(f, ACD_ROUTE_ARRIVED);
}

bool nav_go_on(acd_nav_follower *f) {
    nav_next_step(f);
    return false;
}

// A line for one of VTank's fellow plugins must not be said aloud.
static bool is_for_server(const acd_nav_node *node) {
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
    if (node->type == ACD_NODE_RECALL || node->type == ACD_NODE_OLD_PORTAL)
        return error_set(&f->reason, ACD_ERROR_ARGUMENT, "%s is beyond this client", f->doing);
    buffer text = {0};
    nav_add_node_text(&text, node);
    acd_status status = text.failed ? error_no_memory(&f->reason)
                        : node->type == ACD_NODE_CHAT
                            ? player_say(player, trim(text.bytes), &f->reason)
                            : use_by_name(f, player, text.bytes ? text.bytes : "");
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
    if (f->options.ask_server && player_is_live(player) && is_for_server(node)) {
        if (ask_server(f, player, node) != ACD_OK)
            return nav_stop(f, ACD_ROUTE_CANCELLED);
    } else if (f->options.act && !f->options.act(f->options.user, node)) {
        error_set(&f->reason, ACD_ERROR_REFUSED, "it was cancelled");
        return nav_stop(f, ACD_ROUTE_CANCELLED);
    }
    f->may_have_moved |= node->type != ACD_NODE_VENDOR;
    nav_next_step(f);
    return true;
}

bool nav_is_elsewhere(const acd_nav_follower *f, const acd_player *player) {
    const acd_position *at = &player->body.mover.position, *to = &f->leg.to;
    return v3_length(position_offset(at, to)) > ELSEWHERE ||
           (id_is_room(at->cell) && id_is_room(to->cell) && block_of(at->cell ^ to->cell));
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

static bool begin_point(acd_nav_follower *f, acd_player *player) {
    if (!locate(f, player, &nav_node(f)->at))
        return stop_without_place(f);
    bool awaits_teleport = f->may_have_moved && nav_is_elsewhere(f, player);
    if (f->options.offline && (awaits_teleport || player->phase == ACD_PHASE_NOWHERE))
        return acd_player_place(player, &f->leg.to, 0, &f->reason) == ACD_OK
                   ? nav_go_on(f)
                   : stop_without_place(f);
    if (awaits_teleport && f->waited++ < LONGEST_WAIT_TICKS)
        return true;
    nav_enter(f, NODE_RUN);
    return false;
}

static bool begin_node(acd_nav_follower *f, acd_player *player) {
    const acd_nav_node *node = nav_node(f);
    bool placed = player->phase == ACD_PHASE_IN_WORLD;
    f->arrivals = player->trip.arrivals;
    f->leg_start = f->departure = player->body.mover.position;
    f->doors_tried = f->falling_ticks = f->setbacks = 0;
    f->touched_portal = false;
    if (node_is_point(node))
        return begin_point(f, player);
    if (node->type == ACD_NODE_PAUSE || node->type == ACD_NODE_JUMP) {
        nav_enter(f, node->type == ACD_NODE_PAUSE ? NODE_PAUSE : NODE_BEFORE_JUMP);
        return placed ? false : nav_go_on(f);
    }
    bool has_object = node->type == ACD_NODE_USE || node->type == ACD_NODE_TALK;
    if (!has_object || !placed || !locate(f, player, &node->object_at) ||
        nav_is_elsewhere(f, player))
        return nav_hand_over(f, player);
    buffer_free(&f->name);
    nav_add_node_text(&f->name, node);
    if (f->name.failed) {
        error_no_memory(&f->reason);
        return nav_stop(f, ACD_ROUTE_GAVE_UP);
    }
    nav_enter(f, NODE_RUN);
    return false;
}

static bool is_coming_to_rest(acd_nav_follower *f, acd_player *player) {
    acd_input input;
    acd_player_stop(player);
    return player->phase == ACD_PHASE_IN_WORLD &&
           leg_steer(player->view, &(acd_leg){.kind = ACD_LEG_REST}, &f->progress, &player->body,
                     &input) == LEG_GOING;
}

static bool jump(acd_nav_follower *f, acd_player *player) {
    const acd_nav_node *node = nav_node(f);
    double way = fmod(round(node->milliseconds * 100000), 10);
    acd_player_key(player,
                   way == JUMP_LEFT    ? ACD_KEY_LEFT
                   : way == JUMP_RIGHT ? ACD_KEY_RIGHT
                                       : ACD_KEY_FORWARD,
                   true);
    acd_player_key(player, ACD_KEY_WALK, node->flag);
    acd_player_face(player, (float)fmod(node->heading, 360));
    acd_player_jump(player,
                    max_float((float)fmin(floor(node->milliseconds) / 1000, 1), LEAST_CHARGE));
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
        acd_player_stop(player);
        return f->waited++ < fmin(nav_node(f)->milliseconds, 864e5) * 0.03 || nav_go_on(f);
    case NODE_BEFORE_JUMP:
        return is_coming_to_rest(f, player) || jump(f, player);
    case NODE_AFTER_JUMP:
        return is_coming_to_rest(f, player) || nav_go_on(f);
    default:
        if (f->stage == NODE_STOPPING && !is_coming_to_rest(f, player))
            f->stage = NODE_ENDED;
        return true;
    }
}

void acd_nav_follower_steer(void *follower, acd_player *player) {
    acd_nav_follower *f = follower;
    bool nowhere = player->phase == ACD_PHASE_NOWHERE;
    // A node does not begin until the server has answered the one before.
    if (f->options.ask_server && f->stage == NODE_BEGIN && player_awaits_server(player))
        return;
    if (player->phase == ACD_PHASE_IN_WORLD || (nowhere && f->options.offline)) {
        while (!take_turn(f, player)) {
        }
    } else if (f->stage != NODE_ENDED) {
        acd_player_stop(player);
    }
}

void acd_nav_follower_get_state(const acd_nav_follower *follower, acd_nav_state *state) {
    acd_route_outcome outcome = follower->stage == NODE_ENDED ? follower->ending : ACD_ROUTE_FOUND;
    bool failed = outcome != ACD_ROUTE_FOUND && outcome != ACD_ROUTE_ARRIVED;
    *state = (acd_nav_state){outcome, (uint32_t)nav_node_at(follower, follower->step),
                             failed ? follower->reason.message : "", .detours = follower->detours};
}
