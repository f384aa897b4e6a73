#include "pilot/chase.h"

#include "pilot/follower.h"
#include "pilot/lookout.h"

// Metres.
#define SLACK 0.75f      // Beyond the distance kept, so that a slow target causes no stutter.
#define STALE_GOAL 0.5f  // Or a third of the way that is left.
#define TELEPORTED 10.0f // In one tick.
#define RUNNING 0.1f     // In one tick.
#define NEWS_LAG 1.5f    // By which a target that runs is ahead of where it is seen.
#define CLOSEST 0.5f
#define PORTAL_AT_HAND 3.5f

enum {
    RETRY_TICKS = 2 * 30
};

static float distance_apart(const acd_position *a, const acd_position *b) {
    return v3_length(position_offset(a, b));
}

static void drop_follower(chase *c) {
    acd_follower_free(c->follower);
    c->follower = NULL;
}

void chase_reset(chase *c) {
    drop_follower(c);
    *c = (chase){c->options, c->distance};
}

// CANCELLED if there is no follower.
static acd_route_outcome outcome_of(const chase *c) {
    acd_follower_state state = {ACD_ROUTE_CANCELLED};
    if (c->follower)
        acd_follower_get_state(c->follower, &state);
    return state.outcome;
}

static bool is_under_way(const chase *c) {
    return outcome_of(c) == ACD_ROUTE_SEARCHING || outcome_of(c) == ACD_ROUTE_FOUND;
}

static acd_status go_to(chase *c, const acd_position *goal, float within, acd_error *error) {
    // A door or a portal that refused the last one may not refuse the next.
    if (!is_under_way(c) && outcome_of(c) != ACD_ROUTE_ARRIVED)
        drop_follower(c);
    acd_status status =
        c->follower ? ACD_OK : acd_follower_create(goal, &c->options, &c->follower, error);
    if (status != ACD_OK)
        return status;
    follower_hurry(c->follower);
    c->goal = *goal;
    c->within = within;
    return acd_follower_set_goal(c->follower, goal, within, error);
}

// ---- Portals

static acd_status make_for_portal(chase *c, const acd_player *player, acd_error *error) {
    acd_object portal;
    if (!acd_layer_get(player->layer, c->portal, &portal))
        return ACD_OK;
    c->stage = CHASE_GOING_TO_PORTAL;
    return go_to(c, &portal.position, 0, error);
}

// A route ends beside a portal that the scene lacks, and at one that needs a use. On a server it
// also pauses before any other, whereas a use runs straight in.
static void use_portal_when_there(chase *c, acd_player *player) {
    bool is_at_hand = player_gap_to(player, c->portal) < PORTAL_AT_HAND;
    bool may_run_at_it = is_at_hand && player_is_live(player) && !c->has_run_at_portal;
    if (is_under_way(c) && !may_run_at_it)
        return;
    c->has_run_at_portal = is_under_way(c);
    drop_follower(c);
    acd_player_stop(player);
    bool is_used = is_at_hand && acd_player_use(player, c->portal, NULL) == ACD_OK;
    c->stage = is_used ? CHASE_USING_PORTAL : CHASE_CLOSING_IN;
}

// The use has ended in no teleport. If it was a straight run, something may have been in the way.
static acd_status miss_portal(chase *c, acd_player *player, acd_error *error) {
    player_take_refusal(player, true, NULL); // Or it would be blamed on the next leg.
    c->stage = CHASE_CLOSING_IN;
    return c->has_run_at_portal ? make_for_portal(c, player, error) : ACD_OK;
}

// ---- The target

static acd_status watch(chase *c, const acd_player *player, const acd_position *target,
                        acd_error *error) {
    bool is_still_there =
        target && c->last_seen.cell && distance_apart(target, &c->last_seen) < TELEPORTED;
    acd_status status = ACD_OK;
    if (c->stage == CHASE_CLOSING_IN && c->was_seen && !is_still_there) {
        c->portal = lookout_portal(player, &c->last_seen);
        c->has_run_at_portal = false;
        status = make_for_portal(c, player, error);
    } else if (c->stage == CHASE_GOING_TO_PORTAL && is_still_there) {
        drop_follower(c);
        c->stage = CHASE_CLOSING_IN;
    }
    c->is_running = is_still_there && distance_apart(target, &c->last_seen) > RUNNING;
    c->was_seen = target != NULL;
    if (target && c->stage == CHASE_CLOSING_IN)
        c->last_seen = *target;
    return status;
}

static bool needs_new_goal(const chase *c, const acd_player *player, float distance, float within) {
    float stale = max_float(STALE_GOAL, (distance - within) / 3);
    bool has_moved = distance_apart(&c->goal, &c->last_seen) > stale;
    if (is_under_way(c))
        return within > c->within || (has_moved && !c->is_near);
    if (c->is_near)
        return false;
    return player->ticks >= c->busy_until || (has_moved && outcome_of(c) == ACD_ROUTE_ARRIVED);
}

static acd_status close_in(chase *c, const acd_player *player, acd_error *error) {
    if (!c->last_seen.cell)
        return ACD_OK;
    float distance = distance_from_player(player, &c->last_seen);
    float within = c->is_running ? max_float(c->distance - NEWS_LAG, CLOSEST) : c->distance;
    c->is_near = distance <= (c->is_near ? within + SLACK : within);
    return needs_new_goal(c, player, distance, within) ? go_to(c, &c->last_seen, within, error)
                                                       : ACD_OK;
}

acd_status chase_steer(chase *c, acd_player *player, const acd_position *target, acd_error *error) {
    if (player->phase != ACD_PHASE_IN_WORLD || c->arrivals != player->trip.arrivals) {
        chase_reset(c);
        c->arrivals = player->trip.arrivals;
        acd_player_stop(player);
    }
    if (player->phase != ACD_PHASE_IN_WORLD)
        return ACD_OK;
    acd_status status = watch(c, player, target, error);
    if (c->stage == CHASE_GOING_TO_PORTAL)
        use_portal_when_there(c, player);
    else if (c->stage == CHASE_USING_PORTAL && !player_awaits_server(player))
        status = miss_portal(c, player, error);
    if (status == ACD_OK && c->stage == CHASE_CLOSING_IN)
        status = close_in(c, player, error);
    if (is_under_way(c)) {
        acd_follower_steer(c->follower, player);
        c->busy_until = player->ticks + RETRY_TICKS;
    } else if (c->stage == CHASE_CLOSING_IN) {
        acd_player_stop(player);
    }
    return status;
}
