#include "shared/script.h"

#include "shared/arguments.h"

#include <math.h>
#include <string.h>

#define ARRIVED_ON_MAP 0.3f
#define ARRIVED_IN_HEIGHT 1.0f
#define LEAST_PROGRESS 0.01f
#define EXPECTED_WITHIN 1.0f

enum {
    PATIENCE_TICKS = 3 * 30,
    SERVER_PATIENCE_TICKS = 20 * 30,
};

// One look at one line. Each function returns OUTCOME_RUNNING to let a tick pass, OUTCOME_DONE to
// go on to the next line, or what ends the script, with `why` set.
typedef struct {
    script_runner *runner;
    const script_line *line;
    acd_player *player;
    acd_player_state state;
    acd_error *why;
} turn;

const char *script_outcome_name(script_outcome outcome) {
    static const char *const names[] = {"running", "done", "blocked", "no_route", "failed"};
    return names[outcome];
}

static script_outcome done_if(acd_status status) {
    return status == ACD_OK ? OUTCOME_DONE : OUTCOME_FAILED;
}

static bool in_portal_space(const turn *t) {
    return t->state.phase != ACD_PHASE_IN_WORLD && t->state.phase != ACD_PHASE_NOWHERE;
}

static script_outcome await_server(const turn *t) {
    const script_server *server = t->runner->server;
    bool busy = false;
    if (server && server->is_busy(server->user, &busy, t->why) != ACD_OK)
        return OUTCOME_FAILED;
    return busy || in_portal_space(t) ? OUTCOME_RUNNING : OUTCOME_DONE;
}

static script_outcome relocate(const turn *t) {
    const script_server *server = t->runner->server;
    const acd_position *to = &t->line->position;
    if (!server && t->line->kind == LINE_AT)
        return done_if(acd_player_place(t->player, to, 0, t->why));
    if (t->runner->ticks == 0) {
        if (!server)
            acd_player_teleport(t->player, to);
        return server && server->relocate(server->user, to, t->why) ? OUTCOME_FAILED
                                                                    : OUTCOME_RUNNING;
    }
    script_outcome waited = await_server(t);
    if (waited != OUTCOME_DONE || t->state.arrivals != t->runner->arrivals)
        return waited;
    if (t->runner->ticks < SERVER_PATIENCE_TICKS)
        return OUTCOME_RUNNING;
    return done_if(refuse(t->why, ACD_ERROR_BLOCKED, "the server did not teleport the player"));
}

static void restore_key(const turn *t, acd_key key) {
    acd_player_key(t->player, key, t->runner->keys >> key & 1);
}

static bool is_getting_nearer(script_runner *runner, float on_map, float in_space) {
    const float distances[2] = {on_map, in_space};
    for (int i = 0; i < 2; i++)
        if (runner->ticks == 0 || distances[i] <= runner->nearest[i] - LEAST_PROGRESS) {
            runner->nearest[i] = distances[i];
            runner->progress_tick = runner->ticks;
        }
    return runner->ticks - runner->progress_tick < PATIENCE_TICKS;
}

// A portal on the way ends the line, at its destination.
static script_outcome aim(const turn *t) {
    if (in_portal_space(t))
        return OUTCOME_RUNNING;
    acd_vec3 way = acd_position_offset(&t->state.body.position, &t->line->position);
    float on_map = sqrtf(way.x * way.x + way.y * way.y);
    if (t->state.arrivals != t->runner->arrivals ||
        (on_map <= ARRIVED_ON_MAP && fabsf(way.z) <= ARRIVED_IN_HEIGHT))
        return OUTCOME_DONE;
    if (!is_getting_nearer(t->runner, on_map, sqrtf(on_map * on_map + way.z * way.z))) {
        refuse(t->why, ACD_ERROR_BLOCKED, "blocked %.1f m short of %.100s%s", (double)on_map,
               t->line->text,
               way.z > ARRIVED_IN_HEIGHT    ? ", and below it"
               : way.z < -ARRIVED_IN_HEIGHT ? ", and above it"
                                            : "");
        return OUTCOME_BLOCKED;
    }
    // A stride longer than the goal is wide could pass over it for ever.
    acd_vec3 speed = t->state.body.achieved;
    float stride = sqrtf(speed.x * speed.x + speed.y * speed.y) * ACD_TICK;
    if (stride > 2 * ARRIVED_ON_MAP && on_map < stride)
        acd_player_key(t->player, ACD_KEY_WALK, true);
    acd_player_face(t->player, acd_heading_of_direction(way));
    acd_player_key(t->player, ACD_KEY_BACK, false);
    acd_player_key(t->player, ACD_KEY_FORWARD, true);
    return OUTCOME_RUNNING;
}

static script_outcome walk_to(const turn *t) {
    script_outcome outcome = aim(t);
    if (outcome != OUTCOME_RUNNING) {
        restore_key(t, ACD_KEY_FORWARD);
        restore_key(t, ACD_KEY_BACK);
        restore_key(t, ACD_KEY_WALK);
    }
    return outcome;
}

void script_abandon(script_runner *runner) {
    acd_follower_free(runner->follower);
    acd_nav_follower_free(runner->nav_follower);
    runner->follower = NULL;
    runner->nav_follower = NULL;
}

static script_outcome go(const turn *t) {
    script_runner *runner = t->runner;
    acd_route_options options = {.slice = runner->server ? LIVE_SEARCH_SLICE : 0};
    if (!runner->follower &&
        acd_follower_create(&t->line->position, &options, &runner->follower, t->why) != ACD_OK)
        return OUTCOME_FAILED;
    acd_follower_steer(runner->follower, t->player);
    acd_follower_state state;
    acd_follower_get_state(runner->follower, &state);
    if (state.outcome == ACD_ROUTE_SEARCHING || state.outcome == ACD_ROUTE_FOUND)
        return OUTCOME_RUNNING;
    script_abandon(runner);
    for (acd_key key = ACD_KEY_FORWARD; key <= ACD_KEY_WALK; key++)
        restore_key(t, key);
    if (state.outcome == ACD_ROUTE_ARRIVED)
        return OUTCOME_DONE;
    script_outcome outcome = state.outcome == ACD_ROUTE_NO_ROUTE  ? OUTCOME_NO_ROUTE
                             : state.outcome == ACD_ROUTE_BLOCKED ? OUTCOME_BLOCKED
                                                                  : OUTCOME_FAILED;
    refuse(t->why, ACD_ERROR_BLOCKED, "%s %.100s: %s",
           outcome == OUTCOME_NO_ROUTE ? "no route to" : "could not get to", t->line->text,
           state.reason);
    return outcome;
}

static const char *item_suggestion(const acd_scene *scene, const char *word, char hint[96]) {
    const char *best = "";
    const acd_scene_item *item;
    for (size_t i = 0; (item = acd_scene_get(scene, i)); i++)
        if (acd_nearest_name(word, (const char *[]){best, item->name}, 2) == item->name)
            best = item->name;
    return suggestion(word, &best, 1, hint);
}

// Of several with one name, the nearest.
static acd_status find_item(const turn *t, size_t *index) {
    const acd_scene_item *item;
    float nearest = INFINITY;
    for (size_t i = 0; (item = acd_scene_get(t->runner->scene, i)); i++) {
        acd_vec3 way = acd_position_offset(&t->state.body.position, &item->object.position);
        float distance = way.x * way.x + way.y * way.y + way.z * way.z;
        if (item->role != ACD_SCENE_HOUSE && same_text(item->name, t->line->text) &&
            distance < nearest) {
            nearest = distance;
            *index = i;
        }
    }
    if (nearest < INFINITY)
        return ACD_OK;
    char hint[96];
    return refuse(t->why, ACD_ERROR_NOT_FOUND, "the scene has nothing called \"%.60s\"%s",
                  t->line->text, item_suggestion(t->runner->scene, t->line->text, hint));
}

static script_outcome use(const turn *t) {
    const script_server *server = t->runner->server;
    if (t->runner->ticks > 0)
        return await_server(t);
    if (server)
        return server->use(server->user, t->line->text, t->why) ? OUTCOME_FAILED : OUTCOME_RUNNING;
    size_t index = 0;
    bool named = *t->line->text;
    if (named && find_item(t, &index) != ACD_OK)
        return OUTCOME_FAILED;
    uint32_t id = named ? acd_scene_get(t->runner->scene, index)->object.id : 0;
    return acd_player_use(t->player, id, t->why) ? OUTCOME_FAILED : OUTCOME_RUNNING;
}

static acd_status door_is_open(const turn *t, bool *open) {
    const script_server *server = t->runner->server;
    if (server)
        return server->is_open(server->user, t->line->text, open, t->why);
    size_t index = 0;
    acd_item_state door = {0};
    acd_status status = find_item(t, &index);
    *open = status == ACD_OK && acd_player_get_item(t->player, index, &door) && door.open;
    return status;
}

static bool holds(const turn *t) {
    const acd_position *at = &t->state.body.position;
    acd_vec3 way = acd_position_offset(at, &t->line->position);
    switch (t->line->expected) {
    case EXPECT_AT:
        return way.x * way.x + way.y * way.y + way.z * way.z <= EXPECTED_WITHIN * EXPECTED_WITHIN;
    case EXPECT_CELL:
        return at->cell == t->line->id;
    case EXPECT_LANDBLOCK:
        return at->cell >> 16 == t->line->id >> 16;
    case EXPECT_GROUNDED:
    case EXPECT_AIRBORNE:
        return (t->state.body.ground == ACD_GROUND_STANDING) ==
               (t->line->expected == EXPECT_GROUNDED);
    default:
        return ((at->cell & 0xFFFF) >= 0x100) == (t->line->expected == EXPECT_INDOORS);
    }
}

static script_outcome expect(const turn *t) {
    expectation expected = t->line->expected;
    if (expected == EXPECT_BLOCKED) {
        script_outcome outcome = walk_to(t);
        if (outcome == OUTCOME_DONE)
            return done_if(refuse(t->why, ACD_ERROR_BLOCKED, "not as expected: the way is free"));
        return outcome == OUTCOME_BLOCKED ? OUTCOME_DONE : outcome;
    }
    if (expected == EXPECT_OPEN || expected == EXPECT_CLOSED) {
        bool open;
        if (door_is_open(t, &open) != ACD_OK)
            return OUTCOME_FAILED;
        return open == (expected == EXPECT_OPEN)
                   ? OUTCOME_DONE
                   : done_if(refuse(t->why, ACD_ERROR_BLOCKED, "not as expected: %.60s is %s",
                                    t->line->text, open ? "open" : "closed"));
    }
    char where[ACD_POSITION_TEXT];
    if (holds(t))
        return OUTCOME_DONE;
    return done_if(refuse(t->why, ACD_ERROR_BLOCKED, "not as expected: the player is %s at %s",
                          t->state.body.ground == ACD_GROUND_STANDING ? "grounded" : "airborne",
                          acd_format_loc(&t->state.body.position, where)));
}

static script_outcome run_line(const turn *t) {
    script_runner *runner = t->runner;
    const script_line *line = t->line;
    switch (line->kind) {
    case LINE_AT:
    case LINE_TELEPORT:
        return relocate(t);
    case LINE_TO:
        return walk_to(t);
    case LINE_GO:
        return go(t);
    case LINE_NAV: {
        script_outcome waited = await_server(t);
        return waited == OUTCOME_DONE ? script_follow_nav(runner, t->player) : waited;
    }
    case LINE_FACE:
        acd_player_face(t->player, line->value);
        return OUTCOME_DONE;
    case LINE_PRESS:
    case LINE_RELEASE:
        runner->keys &= ~(1u << line->id);
        runner->keys |= (uint32_t)(line->kind == LINE_PRESS) << line->id;
        restore_key(t, (acd_key)line->id);
        return OUTCOME_DONE;
    case LINE_JUMP:
        if (runner->ticks == 0)
            acd_player_jump(t->player, line->value);
        return runner->ticks == 0 ? OUTCOME_RUNNING : OUTCOME_DONE;
    case LINE_WAIT:
        return runner->ticks < (uint64_t)lroundf(line->value * 30) ? OUTCOME_RUNNING : OUTCOME_DONE;
    case LINE_USE:
        return use(t);
    case LINE_SAY:
        return done_if(runner->server
                           ? runner->server->say(runner->server->user, line->text, t->why)
                           : refuse(t->why, ACD_ERROR_ARGUMENT, "say needs a server"));
    case LINE_NOTE:
        if (runner->note)
            runner->note(runner->note_user, line->text);
        return OUTCOME_DONE;
    default:
        return expect(t);
    }
}

// A line does not begin, and the script does not end, in portal space or while a server has yet to
// say what a portal that was touched does.
static script_outcome take_turn(turn *t) {
    script_runner *runner = t->runner;
    acd_player_get_state(t->player, &t->state);
    if (runner->line == 0 && runner->ticks == 0)
        runner->failed_teleports = t->state.failed_teleports;
    if (t->state.failed_teleports != runner->failed_teleports)
        return done_if(refuse(t->why, ACD_ERROR_BLOCKED, "%s", t->state.last_failure));
    script_outcome waited = runner->ticks == 0 ? await_server(t) : OUTCOME_DONE;
    if (waited != OUTCOME_DONE)
        return waited;
    if (runner->line == runner->script->count)
        return OUTCOME_DONE;
    if (runner->ticks == 0)
        runner->arrivals = t->state.arrivals;
    t->line = &runner->script->lines[runner->line];
    script_outcome outcome = run_line(t);
    runner->ticks++;
    return outcome;
}

void script_steer(void *user, acd_player *player) {
    script_runner *runner = user;
    const script *s = runner->script;
    while (runner->outcome == OUTCOME_RUNNING) {
        script_outcome outcome = take_turn(&(turn){runner, .player = player, .why = &runner->why});
        if (outcome == OUTCOME_RUNNING)
            return;
        if (outcome == OUTCOME_DONE && runner->line < s->count) {
            runner->line++;
            runner->ticks = 0;
            continue;
        }
        runner->outcome = outcome;
        script_abandon(runner);
        acd_player_stop(player);
        if (outcome != OUTCOME_DONE && s->nav)
            refuse(&runner->why, runner->why.status, "%s: %s", s->label, runner->why.message);
        else if (outcome != OUTCOME_DONE)
            refuse(&runner->why, runner->why.status, "%s:%d: %s", s->label,
                   s->lines[runner->line - (runner->line == s->count)].number, runner->why.message);
    }
}
