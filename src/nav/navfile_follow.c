#include "nav/navfile_follow.h"

#include "base/words.h"
#include "player/player.h"

#include <stdlib.h>

#define NEAR_ENOUGH 1.0f // For a point that cannot be reached exactly, such as one by a wall.
#define NEAR_IN_HEIGHT 1.5f
#define OBJECT_REACH 2.0f
#define ELSEWHERE 60.0f // A node this far off, after one that may teleport, is not walked to.
#define LEAST_CHARGE 0.001f

enum {
    DOOR_TICKS = 5 * 30,
    TELEPORT_TICKS = 30 * 30,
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
    if (follower)
        acd_follower_free(follower->detour);
    free(follower);
}

size_t nav_node_at(const acd_nav_follower *f, size_t step) {
    step = step < f->step_count ? step : f->step_count - 1;
    return step < f->nav->count               ? step
           : f->nav->kind == ACD_NAV_CIRCULAR ? f->first_point
                                              : f->step_count - 1 - step;
}

static const acd_nav_node *node_of(const acd_nav_follower *f) {
    return &f->nav->nodes[nav_node_at(f, f->step)];
}

static void enter(acd_nav_follower *f, node_stage stage) {
    f->stage = stage;
    f->progress = (leg_progress){0};
    f->waited = 0;
}

// Each function that returns a bool from here on says whether to let the tick run.

static bool stop(acd_nav_follower *f, acd_route_outcome ending) {
    f->ending = ending;
    enter(f, NODE_STOPPING);
    return false;
}

void nav_next_step(acd_nav_follower *f) {
    f->may_have_moved &= !node_is_point(node_of(f));
    enter(f, NODE_BEGIN);
    if (++f->step == f->step_count)
        stop(f, ACD_ROUTE_ARRIVED);
}

static bool go_on(acd_nav_follower *f) {
    nav_next_step(f);
    return false;
}

// The tick runs, so that the caller can wait for its server.
static bool hand_over(acd_nav_follower *f, acd_player *player) {
    const acd_nav_node *node = node_of(f);
    acd_player_stop(player);
    if (f->options.act && !f->options.act(f->options.user, node)) {
        error_set(&f->reason, ACD_ERROR_REFUSED, "it was cancelled");
        return stop(f, ACD_ROUTE_CANCELLED);
    }
    f->may_have_moved |= node->type != ACD_NODE_VENDOR;
    nav_next_step(f);
    return true;
}

static bool is_elsewhere(const acd_nav_follower *f, const acd_player *player) {
    const acd_position *at = &player->body.mover.position, *to = &f->leg.to;
    return v3_length(position_offset(at, to)) > ELSEWHERE ||
           (id_is_room(at->cell) && id_is_room(to->cell) && block_of(at->cell ^ to->cell));
}

// For a point that could not be found or stood on, as `reason` says.
static bool stop_without_place(acd_nav_follower *f) {
    return stop(f, f->reason.status == ACD_ERROR_MEMORY ? ACD_ROUTE_GAVE_UP : ACD_ROUTE_NO_ROUTE);
}

static bool locate(acd_nav_follower *f, acd_player *player, const acd_map_point *point) {
    uint32_t near = player->phase == ACD_PHASE_IN_WORLD ? player->body.mover.position.cell : 0;
    f->leg = (acd_leg){ACD_LEG_RUN, .walk = false};
    return acd_locate_map_point(player->view, point, near, &f->leg.to, &f->reason) == ACD_OK;
}

static bool begin_point(acd_nav_follower *f, acd_player *player) {
    if (!locate(f, player, &node_of(f)->at))
        return stop_without_place(f);
    bool awaits_teleport = f->may_have_moved && is_elsewhere(f, player);
    if (f->options.offline && (awaits_teleport || player->phase == ACD_PHASE_NOWHERE))
        return acd_player_place(player, &f->leg.to, 0, &f->reason) == ACD_OK
                   ? go_on(f)
                   : stop_without_place(f);
    if (awaits_teleport && f->waited++ < TELEPORT_TICKS)
        return true;
    enter(f, NODE_RUN);
    return false;
}

static bool begin_node(acd_nav_follower *f, acd_player *player) {
    const acd_nav_node *node = node_of(f);
    bool placed = player->phase == ACD_PHASE_IN_WORLD;
    f->arrivals = player->trip.arrivals;
    f->leg_start = player->body.mover.position;
    if (node_is_point(node))
        return begin_point(f, player);
    if (node->type == ACD_NODE_PAUSE || node->type == ACD_NODE_JUMP) {
        enter(f, node->type == ACD_NODE_PAUSE ? NODE_PAUSE : NODE_BEFORE_JUMP);
        return placed ? false : go_on(f);
    }
    bool has_object = node->type == ACD_NODE_USE || node->type == ACD_NODE_TALK;
    if (!has_object || !placed || !locate(f, player, &node->object_at) || is_elsewhere(f, player))
        return hand_over(f, player);
    enter(f, NODE_RUN);
    return false;
}

static bool is_shut_door(const acd_player *player, uint32_t id) {
    acd_object object;
    return player_role_of(player, id) == ACD_SCENE_DOOR &&
           acd_layer_get(player->layer, id, &object) && !(object.state & ACD_STATE_ETHEREAL);
}

// A door is opened when the body touches it, so its own node has nothing left to do.
static bool use_object(acd_nav_follower *f, acd_player *player) {
    if (node_of(f)->id == CLASS_DOOR)
        return go_on(f);
    const acd_scene_item *item;
    for (size_t i = 0; (item = acd_scene_get(player->scene, i)); i++)
        if (item->role == ACD_SCENE_PORTAL &&
            v3_length(position_offset(&f->leg.to, &item->object.position)) < OBJECT_REACH &&
            acd_player_use(player, item->object.id, NULL) == ACD_OK) {
            acd_player_stop(player);
            nav_next_step(f);
            return true;
        }
    return hand_over(f, player);
}

static bool get_round(acd_nav_follower *f, const acd_player *player, vec3 way) {
    char metres[48];
    error_set(&f->reason, ACD_ERROR_BLOCKED, "the body is stopped %s m short of it%s",
              format_fixed((double)sqrtf(v3_flat_length_sq(way)), 1, metres, sizeof metres),
              way.z > NEAR_IN_HEIGHT    ? ", and below it"
              : way.z < -NEAR_IN_HEIGHT ? ", and above it"
                                        : "");
    if (f->options.no_detours || player->phase != ACD_PHASE_IN_WORLD)
        return stop(f, ACD_ROUTE_BLOCKED);
    acd_follower_free(f->detour);
    if (acd_follower_create(&f->leg.to, &f->options.detours, &f->detour, &f->reason) != ACD_OK)
        return stop(f, ACD_ROUTE_GAVE_UP);
    f->detours++;
    enter(f, NODE_DETOUR);
    return false;
}

static bool waits_for_door(acd_nav_follower *f, acd_player *player) {
    for (uint32_t i = 0; i < player->last_step.touched_count; i++) {
        uint32_t id = player->last_step.touched[i];
        if (id != f->door && is_shut_door(player, id)) {
            acd_player_stop(player);
            acd_player_use(player, f->door = id, NULL);
            f->progress = (leg_progress){0};
            f->waited = 0;
        }
    }
    if (f->door && !is_shut_door(player, f->door))
        f->door = 0;
    return f->door && f->waited++ < DOOR_TICKS;
}

static bool run(acd_nav_follower *f, acd_player *player) {
    // A portal on the way ends the leg, as players often put a point inside one.
    if (f->arrivals != player->trip.arrivals)
        return go_on(f);
    if (waits_for_door(f, player))
        return true;
    const mover *m = &player->body.mover;
    vec3 way = position_offset(&m->position, &f->leg.to);
    float on_map = sqrtf(v3_flat_length_sq(way));
    bool is_point = node_is_point(node_of(f));
    if (!is_point && on_map < OBJECT_REACH && fabsf(way.z) < OBJECT_REACH)
        return use_object(f, player);
    if (!mover_stands(m) && m->velocity.z < 0 && f->waited++ < TELEPORT_TICKS)
        f->progress.idle_ticks = 0;
    acd_input input;
    leg_state state = leg_steer(&f->leg, &f->progress, &player->body, &input);
    if (state == LEG_GOING) {
        leg_press(player, &input);
        return true;
    }
    return on_map <= NEAR_ENOUGH && fabsf(way.z) <= NEAR_IN_HEIGHT ? go_on(f)
                                                                   : get_round(f, player, way);
}

static bool take_detour(acd_nav_follower *f, acd_player *player) {
    acd_follower_state state;
    acd_follower_steer(f->detour, player);
    acd_follower_get_state(f->detour, &state);
    bool is_point = node_is_point(node_of(f));
    if (!is_point &&
        v3_length(position_offset(&player->body.mover.position, &f->leg.to)) < OBJECT_REACH)
        return use_object(f, player);
    if (state.outcome == ACD_ROUTE_SEARCHING || state.outcome == ACD_ROUTE_FOUND)
        return true;
    if (state.outcome == ACD_ROUTE_ARRIVED)
        return go_on(f);
    error_set(&f->reason, ACD_ERROR_BLOCKED, "%s", state.reason);
    return stop(f, state.outcome);
}

static bool is_coming_to_rest(acd_nav_follower *f, acd_player *player) {
    acd_input input;
    acd_player_stop(player);
    return player->phase == ACD_PHASE_IN_WORLD &&
           leg_steer(&(acd_leg){.kind = ACD_LEG_REST}, &f->progress, &player->body, &input) ==
               LEG_GOING;
}

static bool jump(acd_nav_follower *f, acd_player *player) {
    const acd_nav_node *node = node_of(f);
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
    enter(f, NODE_AFTER_JUMP);
    return true;
}

static bool take_turn(acd_nav_follower *f, acd_player *player) {
    switch (f->stage) {
    case NODE_BEGIN:
        return begin_node(f, player);
    case NODE_RUN:
        return run(f, player);
    case NODE_DETOUR:
        return take_detour(f, player);
    case NODE_PAUSE:
        acd_player_stop(player);
        return f->waited++ < fmin(node_of(f)->milliseconds, 864e5) * 0.03 || go_on(f);
    case NODE_BEFORE_JUMP:
        return is_coming_to_rest(f, player) || jump(f, player);
    case NODE_AFTER_JUMP:
        return is_coming_to_rest(f, player) || go_on(f);
    default:
        if (f->stage == NODE_STOPPING && !is_coming_to_rest(f, player))
            f->stage = NODE_ENDED;
        return true;
    }
}

void acd_nav_follower_steer(void *follower, acd_player *player) {
    acd_nav_follower *f = follower;
    bool nowhere = player->phase == ACD_PHASE_NOWHERE;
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
