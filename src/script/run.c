// Giving each line of a script its turn.
#include "script/runner.h"

#include "player/objects.h"

#include <assert.h>
#include <stdlib.h>

acd_status acd_script_runner_create(const acd_script *script, const acd_script_options *options,
                                    acd_script_runner **runner, acd_error *error) {
    *runner = malloc(sizeof **runner);
    if (!*runner)
        return error_no_memory(error);
    **runner =
        (acd_script_runner){script, options ? *options : (acd_script_options){0}, .run_skill = -1};
    return ACD_OK;
}

static void free_followers(acd_script_runner *runner) {
    acd_follower_free(runner->follower);
    acd_nav_follower_free(runner->nav_follower);
    runner->follower = NULL;
    runner->nav_follower = NULL;
}

void acd_script_runner_free(acd_script_runner *runner) {
    if (runner)
        free_followers(runner);
    free(runner);
}

// ---- The lines that move nothing

static acd_script_outcome use(const script_turn *t) {
    if (t->runner->ticks > 0)
        return script_await_server(t);
    const script_line *line = t->line;
    acd_object found = {0};
    acd_status status = ACD_OK;
    if (line->position.cell) {
        found.id = player_object_at(t->player, &line->position, "");
        if (!found.id)
            status = error_set(t->why, ACD_ERROR_NOT_FOUND, "there is nothing to use at %.100s",
                               line->text);
    } else if (*line->text) {
        status = player_find_named(t->player, line->text, NULL, &found, t->why);
    }
    if (status == ACD_OK)
        status = acd_player_use(t->player, found.id, t->why);
    return status == ACD_OK ? ACD_SCRIPT_RUNNING : ACD_SCRIPT_FAILED;
}

static const uint32_t WITH_BITS[] = {[WITH_RUN_SKILL] = ACD_WITH_RUN,
                                     [WITH_RUN_RATE] = ACD_WITH_RUN,
                                     [WITH_JUMP_SKILL] = ACD_WITH_JUMP,
                                     [WITH_BURDEN] = ACD_WITH_BURDEN,
                                     [WITH_RULES] = ACD_WITH_RULES,
                                     [WITH_SETUP] = ACD_WITH_SETUP,
                                     [WITH_MOTION_TABLE] = ACD_WITH_MOTION_TABLE,
                                     [WITH_SCALE] = ACD_WITH_SCALE,
                                     [WITH_LEVEL] = ACD_WITH_LEVEL,
                                     [WITH_RECALL] = 0};
static_assert(COUNT_OF(WITH_BITS) == WITH_RECALL + 1, "a bit for each setting");

static acd_status apply_with(const script_turn *t) {
    const script_line *line = t->line;
    // On a server the character is what the server says. It does not tell of flags and the like.
    bool is_servers = player_is_live(t->player) && WITH_BITS[line->with] != 0;
    if (is_servers || t->runner->options.kept & WITH_BITS[line->with])
        return ACD_OK;
    acd_traveller *traveller = &t->player->traveller;
    body_recipe recipe;
    body_get_recipe(&t->player->body, &recipe);
    switch (line->with) {
    case WITH_RUN_SKILL:
        t->runner->run_skill = line->value;
        break;
    case WITH_RUN_RATE:
        t->runner->run_skill = -1;
        recipe.skills.run_rate = line->value;
        break;
    case WITH_JUMP_SKILL:
        recipe.skills.jump_skill = line->value;
        break;
    case WITH_BURDEN:
        recipe.skills.burden = line->value;
        break;
    case WITH_RULES:
        acd_parse_rules(line->text, &recipe.rules, NULL);
        break;
    case WITH_SETUP:
        recipe.options.setup = line->id;
        break;
    case WITH_MOTION_TABLE:
        recipe.options.motion_table = line->id;
        break;
    case WITH_SCALE:
        recipe.options.scale = line->value;
        break;
    case WITH_LEVEL:
        acd_traveller_set_level(traveller, (uint32_t)line->value);
        return ACD_OK;
    case WITH_FLAG:
        return acd_traveller_add_flag(traveller, line->text, t->why);
    case WITH_KEY:
        return acd_traveller_add_key(traveller, line->text, t->why);
    case WITH_RECALL:
        return acd_traveller_add_recall(traveller, player_scene(t->player), line->text,
                                        line->position.cell ? &line->position : NULL, t->why);
    }
    // A skill's rate also depends on the burden and the rules, so it is worked out anew.
    if (t->runner->run_skill >= 0) {
        recipe.skills.run_skill = t->runner->run_skill;
        recipe.skills.run_rate = 0;
    }
    bool is_skill = WITH_BITS[line->with] & (ACD_WITH_RUN | ACD_WITH_JUMP | ACD_WITH_BURDEN);
    if (is_skill)
        return acd_player_set_skills(t->player, &recipe.skills, t->why);
    return player_change_body(t->player, recipe.options, t->why);
}

static acd_script_outcome run_line(const script_turn *t) {
    acd_script_runner *runner = t->runner;
    const script_line *line = t->line;
    switch (line->kind) {
    case LINE_AT:
    case LINE_TELEPORT:
        return script_relocate(t);
    case LINE_TO:
        return script_walk_to(t);
    case LINE_GO:
        return script_go(t);
    case LINE_NAV:
        return script_follow_nav(t);
    case LINE_FACE:
        acd_player_face(t->player, line->value);
        return ACD_SCRIPT_DONE;
    case LINE_PRESS:
    case LINE_RELEASE:
        set_flag(&runner->keys, 1u << line->id, line->kind == LINE_PRESS);
        script_restore_key(t, (acd_key)line->id);
        return ACD_SCRIPT_DONE;
    case LINE_JUMP:
        if (runner->ticks > 0)
            return ACD_SCRIPT_DONE;
        acd_player_jump(t->player, line->value);
        return ACD_SCRIPT_RUNNING;
    case LINE_WAIT:
        return runner->ticks < (uint64_t)lroundf(line->value * 30) ? ACD_SCRIPT_RUNNING
                                                                   : ACD_SCRIPT_DONE;
    case LINE_USE:
        return use(t);
    case LINE_RECALL:
        return script_recall(t);
    case LINE_SAY:
        return done_if(player_say(t->player, line->text, t->why));
    case LINE_NOTE:
        if (runner->options.note)
            runner->options.note(runner->options.user, line->text);
        return ACD_SCRIPT_DONE;
    case LINE_WITH:
        return done_if(apply_with(t));
    case LINE_EXPECT:
        return script_expect(t);
    }
    assert(!"a line of no kind");
    return ACD_SCRIPT_FAILED;
}

// ---- Turns

// A line does not begin, and the script does not end, in portal space or while a server has yet to
// say what a portal that was touched does.
static acd_script_outcome take_turn(acd_script_runner *runner, acd_player *player) {
    script_turn t = {runner, .player = player, .why = &runner->why};
    const portal_trip *trip = &player->trip;
    bool begins = runner->ticks == 0;
    if (runner->line == 0 && begins) {
        runner->failed_teleports = trip->failures;
        runner->deaths = player->server.deaths;
    }
    // A VTank route finds its way back.
    if (player->server.deaths != runner->deaths && !runner->script->nav)
        return done_if(error_set(t.why, ACD_ERROR_BLOCKED, "the character died"));
    if (trip->failures != runner->failed_teleports)
        return done_if(error_set(t.why, ACD_ERROR_BLOCKED, "%s", trip->failure.message));
    acd_script_outcome waited = begins ? script_await_server(&t) : ACD_SCRIPT_DONE;
    if (waited != ACD_SCRIPT_DONE || runner->line == runner->script->lines.count)
        return waited;

    if (begins)
        runner->arrivals = trip->arrivals;
    t.line = &runner->script->lines.items[runner->line];
    acd_script_outcome outcome = run_line(&t);
    runner->ticks++;
    return outcome;
}

static int line_number(const acd_script_runner *runner) {
    size_t last = runner->script->lines.count - 1;
    return runner->script->lines.items[runner->line < last ? runner->line : last].number;
}

static void end_run(acd_script_runner *runner, acd_player *player, acd_script_outcome outcome) {
    const acd_script *script = runner->script;
    runner->outcome = outcome;
    free_followers(runner);
    acd_player_stop(player);
    if (outcome == ACD_SCRIPT_DONE)
        return;
    if (script->nav)
        error_prefix(&runner->why, runner->why.status, "%s", script->label);
    else
        error_prefix(&runner->why, runner->why.status, "%s:%d", script->label, line_number(runner));
}

void acd_script_runner_steer(void *runner, acd_player *player) {
    acd_script_runner *r = runner;
    while (r->outcome == ACD_SCRIPT_RUNNING) {
        acd_script_outcome outcome = take_turn(r, player);
        if (outcome == ACD_SCRIPT_RUNNING)
            return;
        if (outcome == ACD_SCRIPT_DONE && r->line < r->script->lines.count) {
            r->line++;
            r->ticks = 0;
        } else {
            end_run(r, player, outcome);
        }
    }
}

void acd_script_runner_get_state(const acd_script_runner *runner, acd_script_state *state) {
    bool failed = runner->outcome > ACD_SCRIPT_DONE;
    *state = (acd_script_state){runner->outcome, (uint32_t)line_number(runner),
                                failed ? runner->why.message : "", .follower = runner->follower};
}

acd_status acd_script_run(const acd_script *script, acd_player *player,
                          const acd_script_options *options, acd_error *error) {
    if (player_is_live(player))
        return error_set(error, ACD_ERROR_ARGUMENT, "on a server, a script needs a runner");
    acd_script_runner *runner = NULL;
    acd_status status = acd_script_check_offline(script, player->phase != ACD_PHASE_NOWHERE, error);
    if (status == ACD_OK)
        status = acd_script_runner_create(script, options, &runner, error);
    // Not as the pilot, which would be followed by one tick more than the script asks for.
    while (status == ACD_OK) {
        acd_script_runner_steer(runner, player);
        if (runner->outcome == ACD_SCRIPT_DONE)
            break;
        if (runner->outcome == ACD_SCRIPT_RUNNING)
            status = acd_player_update(player, (double)ACD_TICK, error);
        else if (runner->why.status == ACD_ERROR_MEMORY)
            status = error_no_memory(error);
        else
            status = error_set(error, ACD_ERROR_BLOCKED, "%s", runner->why.message);
    }
    acd_script_runner_free(runner);
    return status;
}
