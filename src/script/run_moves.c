// The lines that take the player somewhere, and the waits and keys that go with them.
#include "script/runner.h"

#include "base/words.h"
#include "player/objects.h"
#include "vtank/navfile_follow.h"

#include <stdio.h>

enum {
    PATIENCE_TICKS = 3 * 30,
    SERVER_PATIENCE_TICKS = 20 * 30,
    LIVE_SEARCH_SLICE = 10000, // So that a server goes on hearing from the player.
};

acd_script_outcome script_await_server(const script_turn *t) {
    if (player_take_refusal(t->player, false, t->why) != ACD_OK)
        return ACD_SCRIPT_FAILED;
    bool busy = player_awaits_server(t->player) || player_in_portal_space(t->player);
    return busy ? ACD_SCRIPT_RUNNING : ACD_SCRIPT_DONE;
}

void script_restore_key(const script_turn *t, acd_key key) {
    acd_player_key(t->player, key, t->runner->keys >> key & 1);
}

static bool was_teleported(const script_turn *t) {
    return t->player->trip.arrivals != t->runner->arrivals;
}

acd_script_outcome script_relocate(const script_turn *t) {
    const acd_position *to = &t->line->position;
    if (t->line->kind == LINE_AT && !player_is_live(t->player))
        return done_if(acd_player_place(t->player, to, 0, t->why));
    if (t->runner->ticks == 0)
        return player_relocate(t->player, to, t->why) == ACD_OK ? ACD_SCRIPT_RUNNING
                                                                : ACD_SCRIPT_FAILED;
    acd_script_outcome waited = script_await_server(t);
    if (waited != ACD_SCRIPT_DONE || was_teleported(t))
        return waited;
    if (t->runner->ticks < SERVER_PATIENCE_TICKS)
        return ACD_SCRIPT_RUNNING;
    return done_if(error_set(t->why, ACD_ERROR_BLOCKED, "the server did not teleport the player"));
}

acd_script_outcome script_recall(const script_turn *t) {
    if (t->runner->ticks == 0)
        return acd_player_recall(t->player, t->line->text, t->why) == ACD_OK ? ACD_SCRIPT_RUNNING
                                                                             : ACD_SCRIPT_FAILED;
    acd_script_outcome waited = script_await_server(t);
    if (waited != ACD_SCRIPT_DONE || was_teleported(t))
        return waited;
    return done_if(error_set(t->why, ACD_ERROR_BLOCKED, "the recall did not teleport the player"));
}

// ---- `to`

static bool runs_straight(const script_line *line) {
    return line->kind == LINE_TO || (line->kind == LINE_EXPECT && line->expected == EXPECT_BLOCKED);
}

static bool takes_no_time(const script_line *line) {
    return line->kind == LINE_FACE || line->kind == LINE_PRESS || line->kind == LINE_RELEASE ||
           line->kind == LINE_SAY || line->kind == LINE_NOTE || line->kind == LINE_EXPECT;
}

// Whether the next line that takes time keeps the body going, so that it need not stop first.
static bool runs_on(const acd_script_runner *runner) {
    const script_line *line = runner->script->lines.items + runner->line + 1;
    const script_line *end = runner->script->lines.items + runner->script->lines.count;
    bool forward = runner->keys >> ACD_KEY_FORWARD & 1;
    for (; line < end && takes_no_time(line) && !runs_straight(line); line++) {
        bool is_key = line->kind == LINE_PRESS || line->kind == LINE_RELEASE;
        if (is_key && (line->id == ACD_KEY_FORWARD || line->id == ACD_KEY_AUTORUN))
            forward = line->kind == LINE_PRESS;
    }
    return line < end && (runs_straight(line) || forward);
}

static acd_script_outcome say_blocked(const script_turn *t) {
    vec3 way = position_offset(&t->player->body.mover.position, &t->line->position);
    char metres[48];
    format_fixed((double)sqrtf(v3_flat_length_sq(way)), 1, metres, sizeof metres);
    error_set(t->why, ACD_ERROR_BLOCKED, "blocked %s m short of %.100s%s", metres, t->line->text,
              height_remark(way.z, ARRIVED_IN_HEIGHT));
    return ACD_SCRIPT_BLOCKED;
}

// A portal on the way ends the line, at its destination. A death or a summons does not.
static acd_script_outcome after_teleport(const script_turn *t) {
    if (t->runner->to.touched_portal || !player_is_live(t->player))
        return ACD_SCRIPT_DONE;
    return done_if(error_set(t->why, ACD_ERROR_BLOCKED,
                             "the server moved the player before it got to %.100s", t->line->text));
}

static acd_script_outcome aim(const script_turn *t) {
    acd_script_runner *runner = t->runner;
    acd_player *player = t->player;
    if (runner->ticks == 0) {
        bool walk = runner->keys >> ACD_KEY_WALK & 1;
        runner->to.goal = (aim_goal){t->line->position, walk, !runs_on(runner), PATIENCE_TICKS};
        runner->to.progress = (leg_progress){0};
        runner->to.touched_portal = false;
    }
    if (was_teleported(t) && !player_in_portal_space(player))
        return after_teleport(t);
    runner->to.touched_portal |= runner->ticks > 0 && player_touches_portal(player);
    if (player_in_portal_space(player))
        return ACD_SCRIPT_RUNNING;

    acd_input input;
    leg_state state =
        aim_steer(player->view, &runner->to.goal, &runner->to.progress, &player->body, &input);
    if (state != LEG_GOING)
        return state == LEG_DONE ? ACD_SCRIPT_DONE : say_blocked(t);
    runner->to.progress.ticks++;
    // Keys that go sideways or turn stay as the script has them.
    acd_player_key(player, ACD_KEY_WALK, !input.run);
    acd_player_key(player, ACD_KEY_BACK, false);
    acd_player_key(player, ACD_KEY_FORWARD, input.forward > 0);
    if (input.face)
        acd_player_face(player, input.heading);
    return ACD_SCRIPT_RUNNING;
}

acd_script_outcome script_walk_to(const script_turn *t) {
    acd_script_outcome outcome = aim(t);
    if (outcome != ACD_SCRIPT_RUNNING) {
        script_restore_key(t, ACD_KEY_FORWARD);
        script_restore_key(t, ACD_KEY_BACK);
        script_restore_key(t, ACD_KEY_WALK);
    }
    return outcome;
}

// ---- Followers

static acd_route_options route_options(const acd_player *player) {
    return (acd_route_options){.slice = player_is_live(player) ? LIVE_SEARCH_SLICE : 0};
}

static acd_script_outcome outcome_of(acd_route_outcome followed) {
    switch (followed) {
    case ACD_ROUTE_SEARCHING:
    case ACD_ROUTE_FOUND:
        return ACD_SCRIPT_RUNNING;
    case ACD_ROUTE_ARRIVED:
        return ACD_SCRIPT_DONE;
    case ACD_ROUTE_NO_ROUTE:
        return ACD_SCRIPT_NO_ROUTE;
    case ACD_ROUTE_BLOCKED:
        return ACD_SCRIPT_BLOCKED;
    default:
        return ACD_SCRIPT_FAILED;
    }
}

// What its user would not expect of a `go` that has arrived.
static void tell_of_route(const script_turn *t, const acd_route *route) {
    const acd_script_options *options = &t->runner->options;
    acd_route_info info;
    acd_route_get_info(route, &info);
    char number[48], text[200];
    if (options->note && info.goal_shift > ARRIVED_IN_HEIGHT) {
        snprintf(text, sizeof text, "line %d: the goal is moved by %s m, to where a body can stand",
                 t->line->number, format_fixed((double)info.goal_shift, 1, number, sizeof number));
        options->note(options->user, text);
    }
    if (options->note && info.harm > 0) {
        snprintf(text, sizeof text,
                 "line %d: no way avoids harm; hotspots take up to %ld points of health",
                 t->line->number, lroundf(info.harm));
        options->note(options->user, text);
    }
}

acd_script_outcome script_go(const script_turn *t) {
    acd_script_runner *runner = t->runner;
    acd_route_options options = route_options(t->player);
    if (!runner->follower &&
        acd_follower_create(&t->line->position, &options, &runner->follower, t->why) != ACD_OK)
        return ACD_SCRIPT_FAILED;
    acd_follower_state state;
    acd_follower_steer(runner->follower, t->player);
    acd_follower_get_state(runner->follower, &state);
    acd_script_outcome outcome = outcome_of(state.outcome);
    if (outcome == ACD_SCRIPT_RUNNING)
        return outcome;

    if (outcome != ACD_SCRIPT_DONE)
        error_set(t->why, ACD_ERROR_BLOCKED, "%s %.100s: %s",
                  outcome == ACD_SCRIPT_NO_ROUTE ? "no route to" : "could not get to",
                  t->line->text, state.reason);
    else
        tell_of_route(t, state.route);
    acd_follower_free(runner->follower);
    runner->follower = NULL;
    for (acd_key key = ACD_KEY_FORWARD; key <= ACD_KEY_WALK; key++)
        script_restore_key(t, key);
    return outcome;
}

static bool note_skipped(void *user, const acd_nav_node *node) {
    const acd_script_runner *runner = user;
    char text[NODE_TEXT + 48];
    snprintf(text, sizeof text, "node %td is skipped: %s", node - runner->script->nav->nodes + 1,
             runner->nav_follower->doing);
    if (runner->options.note)
        runner->options.note(runner->options.user, text);
    return true;
}

acd_script_outcome script_follow_nav(const script_turn *t) {
    acd_script_runner *runner = t->runner;
    acd_script_outcome waited = script_await_server(t);
    if (waited != ACD_SCRIPT_DONE)
        return waited;
    bool live = player_is_live(t->player);
    acd_nav_options options = {route_options(t->player), note_skipped, runner, .offline = !live,
                               .ask_server = live};
    if (!runner->nav_follower && acd_nav_follower_create(runner->script->nav, &options,
                                                         &runner->nav_follower, t->why) != ACD_OK)
        return ACD_SCRIPT_FAILED;
    acd_nav_state state;
    acd_nav_follower_steer(runner->nav_follower, t->player);
    acd_nav_follower_get_state(runner->nav_follower, &state);
    acd_script_outcome outcome = outcome_of(state.outcome);
    if (outcome > ACD_SCRIPT_DONE)
        error_set(t->why, ACD_ERROR_BLOCKED, "node %u: %s", state.node + 1, state.reason);
    if (outcome == ACD_SCRIPT_DONE && state.unchecked > 0)
        return done_if(
            error_set(t->why, ACD_ERROR_BLOCKED,
                      "%u of its legs could not be walked offline, and may rely on a teleport",
                      state.unchecked));
    return outcome;
}
