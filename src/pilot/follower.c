// Following a route by a player's keys. Left alone, the body does exactly what it did in the proof;
// whenever it does not, the follower stops and plans again.
#include "pilot/follower.h"

#include "pilot/leg_attempt.h"
#include "pilot/lookout.h"
#include "pilot/search_thread.h"
#include "travel/route.h"

#include <assert.h>
#include <float.h>
#include <stdlib.h>

#define OFF_COURSE 1.0f  // At the end of a leg.
#define OFF_LAUNCH 0.02f // A jump from anywhere else has not been proved.
#define LEAST_GAIN 2.0f  // A new route this much shorter than any before shows progress.
#define MOVED_OFF 0.3f   // A creature that has moved this far may have cleared the way.
#define WIDEST_GOAL 100.0f

enum {
    MOST_FRUITLESS_PLANS = 4,
    MOST_SHUNNED = 32,
    CREATURE_PATIENCE_TICKS = 10 * 30,
    LONGEST_REST_TICKS = 12 * 30, // A server gives stamina back every 5 s.
    SLOW_ROUTE_TICKS = 30,        // A goal that keeps changing must not keep the player standing.
};

typedef enum {
    STOPPING,
    PLANNING,
    FOLLOWING,
    YIELDING, // To a creature that blocks the only way.
    ENDED,
} follower_stage;

struct acd_follower {
    acd_position goal;
    float within;
    bool has_new_goal;   // Which no search has been begun for.
    uint64_t kept_until; // The tick before which a new goal waits.
    bool is_hurried;
    acd_route_options options;
    acd_route *route;
    acd_route_info plan;
    search_thread thread; // For the option `background`.
    follower_stage stage;
    acd_route_outcome ending; // What it reports once at rest; SEARCHING to plan instead.
    const char *reason;
    uint32_t leg;
    leg_attempt attempt; // At that, or at coming to rest.
    uint32_t arrivals;   // The player's, when the leg began.
    uint32_t plans, fruitless_plans;
    float shortest;
    uint32_t doubted;    // The portal that last failed to take the player.
    acd_object creature; // That it yields to, as it stood.
    uint32_t ticks_yielded, ticks_rested;
    abilities able; // That the route was proved with.
    struct {
        acd_leg_kind kind;
        uint32_t object;
    } shunned[MOST_SHUNNED];
    uint32_t shunned_count;
    acd_error refusal; // The server's latest.
};

acd_status acd_follower_create(const acd_position *goal, const acd_route_options *options,
                               acd_follower **follower, acd_error *error) {
    acd_position checked;
    *follower = NULL;
    acd_status status = position_checked(goal, &checked, error);
    if (status != ACD_OK)
        return status;
    *follower = malloc(sizeof **follower);
    if (!*follower)
        return error_no_memory(error);
    **follower = (acd_follower){checked, .has_new_goal = true,
                                .options = options ? *options : (acd_route_options){0},
                                .reason = "", .shortest = INFINITY};
    return ACD_OK;
}

void acd_follower_free(acd_follower *follower) {
    if (!follower)
        return;
    search_thread_free(&follower->thread);
    acd_route_free(follower->route);
    free(follower);
}

static void stop(acd_follower *f, acd_route_outcome ending, const char *reason) {
    if (f->stage == PLANNING)
        search_thread_stop(&f->thread);
    f->stage = STOPPING;
    f->ending = ending;
    f->reason = reason;
    f->attempt = (leg_attempt){0};
}

acd_status acd_follower_set_goal(acd_follower *follower, const acd_position *goal, float within,
                                 acd_error *error) {
    acd_position checked;
    if (!(within >= 0 && within <= WIDEST_GOAL))
        return error_set(error, ACD_ERROR_ARGUMENT, "the distance from a goal is from 0 to 100 m");
    acd_status status = position_checked(goal, &checked, error);
    if (status != ACD_OK)
        return status;
    follower->goal = checked;
    follower->within = within;
    follower->has_new_goal = true;
    if (follower->stage != FOLLOWING && follower->stage != PLANNING)
        stop(follower, ACD_ROUTE_SEARCHING, "");
    return ACD_OK;
}

void follower_hurry(acd_follower *follower) {
    follower->is_hurried = true;
}

void acd_follower_cancel(acd_follower *follower) {
    follower->has_new_goal = false;
    if (follower->stage != ENDED)
        stop(follower, ACD_ROUTE_CANCELLED, "it was cancelled");
}

// What was learnt about one goal says nothing of the next.
static void take_new_goal(acd_follower *f) {
    f->has_new_goal = false;
    f->fruitless_plans = f->ticks_yielded = 0;
    f->shortest = INFINITY;
}

static void begin_search(acd_follower *f, const acd_player *player, bool running_start) {
    if (f->has_new_goal)
        take_new_goal(f);
    acd_route_free(f->route);
    f->plans++;
    f->able = player->body.interpreter.able;
    f->stage = PLANNING;
    f->ending = ACD_ROUTE_SEARCHING;
    route_ends ends = {running_start, f->within};
    if (route_create(player, &f->goal, &f->options, ends, &f->route, NULL) != ACD_OK)
        stop(f, ACD_ROUTE_GAVE_UP, "memory ran out");
    for (uint32_t i = 0; f->route && i < f->shunned_count; i++)
        route_shun(f->route, f->shunned[i].kind, f->shunned[i].object);
}

static void plan_again(acd_follower *f, const char *why) {
    f->fruitless_plans++;
    if (f->has_new_goal || f->fruitless_plans < MOST_FRUITLESS_PLANS)
        stop(f, ACD_ROUTE_SEARCHING, "");
    else
        stop(f, ACD_ROUTE_BLOCKED, why);
}

// Later routes do without the leg's portal, door or recall.
static void shun(acd_follower *f, const acd_leg *leg) {
    if (f->shunned_count == MOST_SHUNNED)
        return;
    f->shunned[f->shunned_count].kind = leg->kind;
    f->shunned[f->shunned_count++].object = leg->object;
    f->fruitless_plans = 0;
    f->shortest = FLT_MAX;
}

// A portal may be missing. The second time, the route goes another way.
static void doubt_portal(acd_follower *f, const acd_leg *leg) {
    if (f->doubted == leg->object)
        shun(f, leg);
    f->doubted = leg->object;
}

static bool was_refused(acd_follower *f, acd_player *player, const acd_leg *leg) {
    bool asks = leg->kind == ACD_LEG_DOOR || leg->kind == ACD_LEG_PORTAL ||
                leg->kind == ACD_LEG_USE || leg->kind == ACD_LEG_RECALL;
    acd_error why;
    if (!asks || player_take_refusal(player, true, &why) != ACD_ERROR_REFUSED)
        return false;
    f->refusal = why;
    return true;
}

static bool awaits_server(const acd_follower *f, const acd_player *player) {
    return f->is_hurried ? player_awaits_answer(player) : player_awaits_server(player);
}

// Without stamina the jump skill is 0, so a plan made now might find no way where there is one.
static bool rests(acd_follower *f, const acd_player *player) {
    bool is_spent = player_is_live(player) && player->body.interpreter.able.jump_skill == 0;
    f->ticks_rested = is_spent ? f->ticks_rested + 1 : 0;
    return is_spent && f->ticks_rested <= LONGEST_REST_TICKS;
}

// Each of the following returns whether to let the tick run.

static bool come_to_rest(acd_follower *f, acd_player *player) {
    leg_state state = leg_rest(player, &f->attempt.progress);
    // A plan waits for the objects that the server has yet to send.
    if (state == LEG_GOING || (f->ending == ACD_ROUTE_SEARCHING && awaits_server(f, player)))
        return true;
    if (f->ending != ACD_ROUTE_SEARCHING) {
        f->stage = ENDED;
        return true;
    }
    if (rests(f, player))
        return true;
    if (f->options.background && !search_thread_prepare(&f->thread, player, &f->goal))
        return true;
    begin_search(f, player, false);
    return false;
}

static void begin_leg(acd_follower *f, const acd_player *player, uint32_t index) {
    f->leg = index;
    f->attempt = (leg_attempt){0};
    f->arrivals = player->trip.arrivals;
}

static void set_out(acd_follower *f, const acd_player *player) {
    if (f->plan.length < f->shortest - LEAST_GAIN) {
        f->shortest = f->plan.length;
        f->fruitless_plans = f->ticks_yielded = 0;
    }
    f->stage = FOLLOWING;
    begin_leg(f, player, 0);
}

static acd_route_outcome search_a_slice(acd_follower *f) {
    acd_route_search(f->route, f->options.slice, NULL);
    acd_route_get_info(f->route, &f->plan);
    return f->plan.outcome;
}

static acd_route_outcome search_on(acd_follower *f) {
    if (!f->options.background)
        return search_a_slice(f);
    if (!search_thread_search(&f->thread, f->route))
        return ACD_ROUTE_SEARCHING;
    acd_route_get_info(f->route, &f->plan);
    return f->plan.outcome;
}

static bool plan(acd_follower *f, acd_player *player) {
    acd_route_outcome outcome = search_on(f);
    // There was a route before, so something has closed it.
    bool cut_off = outcome == ACD_ROUTE_NO_ROUTE && f->shortest < INFINITY;
    if (outcome == ACD_ROUTE_SEARCHING)
        f->kept_until = player->ticks + SLOW_ROUTE_TICKS;
    else if (outcome == ACD_ROUTE_FOUND)
        set_out(f, player);
    else if (f->has_new_goal)
        stop(f, ACD_ROUTE_SEARCHING, "");
    else if (cut_off && lookout_creature(player, &f->creature))
        f->stage = YIELDING;
    else if (cut_off && f->refusal.status != ACD_OK)
        stop(f, ACD_ROUTE_BLOCKED, f->refusal.message);
    else
        stop(f, cut_off ? ACD_ROUTE_BLOCKED : outcome, f->plan.reason);
    return outcome == ACD_ROUTE_SEARCHING;
}

// The route is proved from the body as it moves now, so it holds only if it is found in this tick.
static void plan_on_the_run(acd_follower *f, const acd_player *player) {
    begin_search(f, player, true);
    if (f->stage != PLANNING)
        return;
    if (search_a_slice(f) == ACD_ROUTE_FOUND)
        set_out(f, player);
    else
        stop(f, ACD_ROUTE_SEARCHING, "");
}

static bool yield(acd_follower *f, const acd_player *player) {
    acd_object now;
    bool has_moved = !acd_layer_get(player->layer, f->creature.id, &now) ||
                     v3_length(position_offset(&now.position, &f->creature.position)) > MOVED_OFF;
    f->ticks_yielded++;
    if (f->ticks_yielded > CREATURE_PATIENCE_TICKS)
        stop(f, ACD_ROUTE_BLOCKED, "a creature stays in the way");
    else if (has_moved)
        stop(f, ACD_ROUTE_SEARCHING, "");
    return true;
}

// From where the proof was when this leg began.
static bool is_off_course(const acd_follower *f, const acd_player *player) {
    const acd_position *proved = f->leg == 0 ? &f->plan.start : &f->plan.legs[f->leg - 1].end;
    float limit = OFF_COURSE;
    if (f->leg == f->plan.leg_count)
        limit = ARRIVED_ON_MAP / 2;
    else if (f->plan.legs[f->leg].kind == ACD_LEG_JUMP)
        limit = OFF_LAUNCH;
    return !(v3_length(position_offset(&player->body.mover.position, proved)) <= limit);
}

// Stamina has run out, a spell has worn off, or the like.
static bool have_skills_changed(const acd_follower *f, const acd_player *player) {
    const abilities *now = &player->body.interpreter.able;
    return now->run_rate != f->able.run_rate || now->jump_skill != f->able.jump_skill ||
           now->burden != f->able.burden;
}

static bool has_ground_to_cover(const acd_follower *f) {
    for (uint32_t i = f->leg + 1; i < f->plan.leg_count; i++)
        if (f->plan.legs[i].kind != ACD_LEG_REST)
            return true;
    return false;
}

// Plans again if the leg is stuck.
static leg_state steer_leg(acd_follower *f, acd_player *player, const acd_leg *leg) {
    leg_state state = leg_attempt_steer(&f->attempt, player, f->route, leg);
    const char *trouble = leg_trouble(leg->kind);
    if (state == LEG_STUCK && (leg->kind == ACD_LEG_PORTAL || leg->kind == ACD_LEG_USE))
        doubt_portal(f, leg);
    if (was_refused(f, player, leg)) {
        shun(f, leg);
        state = LEG_STUCK;
        trouble = f->refusal.message;
    }
    if (state == LEG_STUCK)
        plan_again(f, trouble);
    return state;
}

// Not on the far side of a wall, from where the way round is long.
static bool is_near_enough(const acd_follower *f, const acd_player *player) {
    return f->within > 0 && !f->has_new_goal && mover_stands(&player->body.mover) &&
           distance_from_player(player, &f->goal) <= f->within &&
           lookout_run_left(player, &f->plan, f->leg) <= 2 * f->within;
}

static bool follow(acd_follower *f, acd_player *player) {
    assert(f->leg <= f->plan.leg_count);
    if (is_near_enough(f, player)) {
        stop(f, ACD_ROUTE_ARRIVED, "");
        return false;
    }
    if (f->attempt.progress.ticks == 0 && is_off_course(f, player)) {
        plan_again(f, "the body keeps being put off its course");
        return false;
    }
    if (f->leg == f->plan.leg_count) {
        stop(f, f->has_new_goal ? ACD_ROUTE_SEARCHING : ACD_ROUTE_ARRIVED, "");
        return false;
    }
    const acd_leg *leg = &f->plan.legs[f->leg];
    if (leg->kind == ACD_LEG_JUMP && f->attempt.progress.ticks == 0 &&
        have_skills_changed(f, player)) {
        plan_again(f, "the character's skills keep changing");
        return false;
    }
    bool teleported = f->arrivals != player->trip.arrivals;
    // The server's objects there were not known.
    if (teleported && player_is_live(player) && has_ground_to_cover(f)) {
        plan_again(f, "the server keeps teleporting the player");
        return false;
    }
    // After a teleport that was not planned, the next leg finds itself off course.
    leg_state state = teleported ? LEG_DONE : steer_leg(f, player, leg);
    if (state == LEG_DONE)
        begin_leg(f, player, f->leg + 1);
    return state == LEG_GOING;
}

static bool may_turn_to_new_goal(const acd_follower *f, const acd_player *player) {
    if (!f->has_new_goal || player->phase != ACD_PHASE_IN_WORLD ||
        !mover_stands(&player->body.mover) || awaits_server(f, player))
        return false;
    // A first route begins at rest, as that of acd_route_create does, unless the player is running.
    bool is_moving = v3_length_sq(player->body.achieved) > 0;
    bool is_running = player->controls.down & 1u << ACD_KEY_FORWARD;
    if (f->stage == STOPPING)
        return is_moving && (f->plans > 0 || is_running);
    if (f->stage != FOLLOWING || player->ticks < f->kept_until)
        return false;
    if (f->attempt.progress.ticks == 0)
        return true;
    // A door that was used and then left would be used again, and so closed.
    acd_leg_kind kind = f->plan.legs[f->leg].kind;
    return kind != ACD_LEG_DOOR && kind != ACD_LEG_USE;
}

void acd_follower_steer(void *follower, acd_player *player) {
    acd_follower *f = follower;
    if (f->stage == ENDED)
        return;
    if (player->phase != ACD_PHASE_IN_WORLD)
        acd_player_stop(player);
    if (player->phase == ACD_PHASE_NOWHERE) {
        stop(f, ACD_ROUTE_NO_ROUTE, "the player is not in the world");
        f->stage = ENDED;
    }
    if (may_turn_to_new_goal(f, player))
        plan_on_the_run(f, player);
    // A stage that ends hands the same tick on to the next.
    bool steered = player->phase != ACD_PHASE_IN_WORLD;
    while (!steered) {
        if (f->stage == STOPPING)
            steered = come_to_rest(f, player);
        else if (f->stage == PLANNING)
            steered = plan(f, player);
        else if (f->stage == YIELDING)
            steered = yield(f, player);
        else
            steered = follow(f, player);
    }
}

void acd_follower_get_state(const acd_follower *follower, acd_follower_state *state) {
    bool ended = follower->stage == ENDED;
    bool under_way = follower->stage == FOLLOWING || follower->ending == ACD_ROUTE_ARRIVED;
    acd_route_outcome so_far = under_way ? ACD_ROUTE_FOUND : ACD_ROUTE_SEARCHING;
    const acd_route *route = follower->thread.route ? NULL : follower->route;
    *state = (acd_follower_state){ended ? follower->ending : so_far, follower->leg,
                                  ended ? follower->reason : "", route, .plans = follower->plans};
}
