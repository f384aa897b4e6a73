// The way to one node of a .nav file: straight as VTank goes, or else round by a planned route.
#include "vtank/navfile_follow.h"

#include "base/words.h"
#include "player/objects.h"
#include "vtank/navfile_points.h"

#define NEAR_IN_HEIGHT 1.5f

enum {
    MOST_SETBACKS = 3, // Teleports on one leg.
    PORTAL_WATCH_TICKS = 15,
};

static vec3 way_left(const acd_nav_follower *f, const acd_player *player) {
    return position_offset(&player->body.mover.position, &f->leg.to);
}

static const char *metres(vec3 way, char text[48]) {
    return format_fixed((double)sqrtf(v3_flat_length_sq(way)), 1, text, 48);
}

// ---- Going round

// `reason` says what is wrong with the straight way.
static bool get_round(acd_nav_follower *f, acd_player *player) {
    if (f->options.offline && f->moved && nav_is_elsewhere(f, &f->leg_start.mover.position))
        return nav_skip_leg(f, player);
    if (f->options.no_detours)
        return nav_stop(f, ACD_ROUTE_BLOCKED);
    acd_follower_free(f->detour);
    if (acd_follower_create(&f->leg.to, &f->options.detours, &f->detour, &f->reason) != ACD_OK)
        return nav_stop(f, ACD_ROUTE_GAVE_UP);
    f->detours++;
    nav_enter(f, NODE_DETOUR);
    return false;
}

static void say_where_stopped(acd_nav_follower *f, vec3 way) {
    char text[48];
    if (f->hindrance)
        error_set(&f->reason, ACD_ERROR_BLOCKED, "%s", f->refusal.message);
    else
        error_set(&f->reason, ACD_ERROR_BLOCKED, "the body is stopped %s m short of it%s",
                  metres(way, text), height_remark(way.z, ARRIVED_IN_HEIGHT / 2));
}

// ---- Objects

// A creature may have strolled off from where the file says it is.
static bool turns_to_object(acd_nav_follower *f, const acd_player *player, uint32_t id) {
    acd_object object;
    if (f->setbacks == MOST_SETBACKS || !acd_layer_get(player->layer, id, &object) ||
        has_arrived(&object.position, &f->leg.to))
        return false;
    f->setbacks++;
    f->leg.to = object.position;
    nav_enter(f, NODE_RUN);
    return true;
}

// ---- Teleports

// A server takes the player some time after the touch, so the place of the touch is kept.
static void watch_for_portal(acd_nav_follower *f, const acd_player *player) {
    if (!f->touched_portal)
        f->departure = player->body.mover.position;
    f->touched_portal |= player_touches_portal(player);
}

// As by a trap that the author passed closely: the route goes on where the body was.
static bool is_taken_astray(const acd_nav_follower *f, const acd_player *player) {
    const acd_nav_node *next = &f->nav->nodes[nav_node_at(f, f->step + 1)];
    if (f->step + 1 >= f->step_count || !node_is_point(nav_node(f)) || !node_is_point(next))
        return false;
    float from_before = nav_metres_to(next->at, &f->departure);
    return from_before < ELSEWHERE &&
           from_before < nav_metres_to(next->at, &player->body.mover.position);
}

// Players often put a point inside a portal, to be taken by it. Any other teleport is a setback.
static bool after_teleport(acd_nav_follower *f, acd_player *player) {
    bool by_portal = f->touched_portal || f->options.offline;
    vec3 missed = position_offset(&f->departure, &f->leg.to);
    if (by_portal && v3_length(missed) <= PORTAL_DEPTH && !is_taken_astray(f, player)) {
        f->moved = MOVED_NOT;
        return nav_go_on(f);
    }
    char text[48];
    error_set(&f->reason, ACD_ERROR_BLOCKED, "%s the body away, %s m short of it",
              by_portal ? "a portal takes" : "the server takes", metres(missed, text));
    f->arrivals = player->trip.arrivals;
    f->setbacks++;
    return f->setbacks > MOST_SETBACKS ? nav_stop(f, ACD_ROUTE_BLOCKED) : get_round(f, player);
}

static bool is_portal_in_way(const acd_nav_follower *f, const acd_player *player) {
    acd_object met;
    uint32_t id = player_portal_on_way(player, &f->leg.to);
    return acd_layer_get(player->layer, id, &met) &&
           v3_length(position_offset(&met.position, &f->leg.to)) > USE_REACH;
}

static bool needs_plan(const acd_nav_follower *f, const acd_player *player) {
    if (f->options.no_detours || f->progress.ticks % PORTAL_WATCH_TICKS != 0)
        return false;
    bool under_way = f->progress.ticks > 0;
    bool far = nav_is_out_of_sight(f, &player->body.mover.position);
    return (far && !under_way) || is_portal_in_way(f, player);
}

// ---- The straight way

bool nav_can_stand(const acd_nav_follower *f, const acd_player *player, acd_position *at) {
    acd_body trial = player->body;
    acd_status placed = acd_body_place(player->view, &trial, &f->leg.to, ACD_PLACE_NO_SLIDE, NULL);
    *at = trial.mover.position;
    // Placing lets a body down by as much as a step.
    return placed == ACD_OK && mover_stands(&trial.mover) && has_arrived(at, &f->leg.to);
}

// Where a body could stand at the point, only standing there counts.
static bool is_as_near_as_can_be(const acd_nav_follower *f, acd_player *player) {
    const mover *m = &player->body.mover;
    vec3 way = way_left(f, player);
    if (v3_flat_length_sq(way) > NEAR_ENOUGH * NEAR_ENOUGH || fabsf(way.z) > NEAR_IN_HEIGHT)
        return false;
    acd_position standing;
    if (nav_can_stand(f, player, &standing))
        return has_arrived(&m->position, &standing);
    // Within a step of the ground that it is on, taken as far as the point.
    float rise = v3_dot(way, m->contact.normal) / max_float(m->contact.normal.z, FLOOR_Z);
    return fabsf(rise) <= 1.5f * m->shape.spheres[FOOT].radius;
}

bool nav_run(acd_nav_follower *f, acd_player *player) {
    if (f->arrivals != player->trip.arrivals)
        return after_teleport(f, player);
    watch_for_portal(f, player);
    nav_watch_for_refusal(f, player);
    if (nav_waits_for_door(f, player))
        return true;
    uint32_t id = 0;
    if (nav_reaches_object(f, player, &id))
        return nav_use_object(f, player, id);
    if (needs_plan(f, player))
        return get_round(f, player);

    // A long fall may lead away from the point, and still be the way there.
    const mover *m = &player->body.mover;
    if (!mover_stands(m) && m->velocity.z < 0 && f->falling_ticks < LONGEST_WAIT_TICKS) {
        f->falling_ticks++;
        f->progress.idle_ticks = 0;
    }
    acd_input input;
    leg_state state = leg_steer(player->view, &f->leg, &f->progress, &player->body, &input);
    if (state == LEG_GOING) {
        leg_press(player, &input);
        return true;
    }
    if (node_is_point(nav_node(f)) && (state == LEG_DONE || is_as_near_as_can_be(f, player)))
        return nav_go_on(f);
    if (turns_to_object(f, player, id))
        return false;
    say_where_stopped(f, way_left(f, player));
    return get_round(f, player);
}

// The planner moves a goal to where a body can stand, which may be another floor.
static bool has_got_round(const acd_nav_follower *f, const acd_player *player,
                          const acd_route *route) {
    acd_route_info info;
    acd_route_get_info(route, &info);
    // On a server, a passer-by may be standing on the point.
    bool is_beside = !f->options.offline && fabsf(way_left(f, player).z) <= ARRIVED_IN_HEIGHT;
    return node_is_point(nav_node(f)) && (info.goal_shift <= NEAR_ENOUGH || is_beside);
}

bool nav_take_detour(acd_nav_follower *f, acd_player *player) {
    acd_follower_state state;
    acd_follower_steer(f->detour, player);
    acd_follower_get_state(f->detour, &state);
    uint32_t id = 0;
    if (nav_reaches_object(f, player, &id))
        return nav_use_object(f, player, id);
    if (state.outcome == ACD_ROUTE_SEARCHING || state.outcome == ACD_ROUTE_FOUND)
        return true;
    if (state.outcome != ACD_ROUTE_ARRIVED) {
        if (f->options.offline && f->moved)
            return nav_skip_leg(f, player);
        error_set(&f->reason, ACD_ERROR_BLOCKED, "%s", state.reason);
        return nav_stop(f, state.outcome);
    }
    if (has_got_round(f, player, state.route))
        return nav_go_on(f);
    if (turns_to_object(f, player, id))
        return false;
    say_where_stopped(f, way_left(f, player));
    return nav_stop(f, ACD_ROUTE_NO_ROUTE);
}
