// `walk`: running a script, offline or on a server.
#include "cli/cli.h"

#include "base/array.h"
#include "shared/explain.h"
#include "shared/online.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    app_context *context;
    script_run run;
    acd_player *player;
    online online; // Its `live` is NULL offline.
    acd_error server_failure;
    explainer explainer;
    acd_player_state last; // When the script ended.
    FILE *text;            // Where the words for people go.
    ARRAY(uint32_t) cells;
    bool out_of_memory, reason_is_told;
} walk_run;

static bool wants_ticks(const arguments *args) {
    return option_text(args, "trace") || option_text(args, "record-route");
}

static void print_note(void *user, const char *line) {
    const walk_run *w = user;
    fputs("ok  ", w->text);
    print_plain(w->text, line);
    fputc('\n', w->text);
    fflush(w->text); // A live run takes its time.
}

static void note_cell(walk_run *w, uint32_t cell) {
    bool is_new = w->cells.count == 0 || w->cells.items[w->cells.count - 1] != cell;
    if (is_new)
        w->out_of_memory |= !ARRAY_PUSH(w->cells, cell);
}

static void observe(walk_run *w) {
    acd_player_state state;
    acd_player_get_state(w->player, &state);
    if (state.body.ground != ACD_GROUND_NOWHERE)
        note_cell(w, state.body.position.cell);
    w->explainer.tick = state.ticks + 1;
}

// What happens before each tick. The script's `at` may move the player too.
static bool steer(walk_run *w) {
    if (w->explainer.tick > 0)
        observe(w);
    bool running = script_run_steer(&w->run, w->player);
    observe(w);
    return running;
}

static acd_status walk_offline(walk_run *w, const arguments *args, acd_error *error) {
    acd_status status = online_check_unwanted(args, error);
    if (status == ACD_OK)
        status = acd_script_check_offline(w->run.script, false, error);
    if (status == ACD_OK)
        status = app_context_create_player(w->context, args, wants_ticks(args), &w->player, error);
    if (status != ACD_OK)
        return status;
    acd_view_set_probe(acd_player_view(w->player), explainer_probe(&w->explainer), &w->explainer);
    // Not as the pilot, which would be followed by one tick more than the script asks for.
    while (status == ACD_OK && steer(w))
        status = acd_player_update(w->player, ACD_TICK, error);
    acd_player_get_state(w->player, &w->last);
    return status;
}

static acd_status run_online(walk_run *w, acd_error *error) {
    online *o = &w->online;
    acd_status status = online_enter(o, error);
    while (status == ACD_OK && steer(w))
        status = online_tick(o, error);
    // One more, to let the keys go.
    return status == ACD_OK ? online_tick(o, error) : status;
}

// What goes wrong with the server is an outcome, like being blocked.
static acd_status walk_online(walk_run *w, const arguments *args, acd_error *error) {
    online *o = &w->online;
    acd_live_options options = {.on_text = online_print_text,
                                .user = stderr,
                                .record_ticks = wants_ticks(args) ? ACD_RECORD_ALL : 0};
    acd_status status = acd_script_check_live(w->run.script, error);
    if (status == ACD_OK)
        status = online_open(o, w->context, args, options, error);
    if (status != ACD_OK)
        return status;
    w->player = acd_live_player(o->live);
    acd_view_set_probe(acd_player_view(w->player), explainer_probe(&w->explainer), &w->explainer);
    status = run_online(w, error);
    acd_player_get_state(w->player, &w->last);
    if (w->last.arrivals > 0)
        w->last.arrivals--; // Entering the world is no teleport.
    acd_status left = online_leave(o, status == ACD_OK ? error : NULL);
    status = status == ACD_OK ? left : status;
    if (status == ACD_OK || status == ACD_ERROR_ARGUMENT || status == ACD_ERROR_MEMORY)
        return status;
    w->run.state.outcome = ACD_SCRIPT_FAILED;
    w->server_failure = *error;
    w->run.state.reason = w->server_failure.message;
    w->reason_is_told = true;
    complain(error);
    return ACD_OK;
}

static acd_status record_route(const walk_run *w, const char *path, acd_error *error) {
    acd_nav *nav = NULL;
    acd_trace *trace = NULL;
    acd_status status = w->online.live ? acd_live_record_route(w->online.live, 0, &nav, error)
                                       : acd_player_trace(w->player, &trace, error);
    if (trace)
        status = acd_nav_of_trace(w->context->world, trace, w->context->scene,
                                  acd_player_traveller(w->player), 0, &nav, error);
    if (status == ACD_OK)
        status = acd_nav_write(nav, path, error);
    else
        error_prefix(error, status, "%s is not written", path);
    acd_trace_free(trace);
    acd_nav_free(nav);
    return status;
}

static acd_status print_outcome(const walk_run *w, const acd_player_state *state,
                                acd_error *error) {
    buffer out = {0};
    json_begin_object(&out, NULL);
    json_put_string(&out, "outcome", script_outcome_name(w->run.state.outcome));
    json_put_cell_and_pos(&out, &state->body.position);
    json_put_float(&out, "heading", acd_heading_of_rotation(state->body.position.rotation));
    json_put_bool(&out, "grounded", state->body.ground == ACD_GROUND_STANDING);
    json_put_integer(&out, "ticks", (int64_t)state->ticks);
    json_put_integer(&out, "airborne_ticks", (int64_t)state->airborne_ticks);
    json_put_integer(&out, "teleports", state->arrivals);
    json_begin_array(&out, "cells");
    for (size_t i = 0; i < w->cells.count; i++)
        json_put_id(&out, NULL, w->cells.items[i]);
    json_end_array(&out);
    if (w->online.live) {
        acd_live_state live;
        acd_live_get_state(w->online.live, &live);
        json_put_integer(&out, "reports", live.reports);
        json_put_integer(&out, "echoes", live.echoes);
        json_put_integer(&out, "corrections", live.corrections);
    }
    if (w->run.state.outcome != ACD_SCRIPT_DONE)
        json_put_string(&out, "reason", w->run.state.reason);
    return print_json(&out, error);
}

static void print_text(const walk_run *w, const acd_player_state *state) {
    char where[ACD_POSITION_TEXT];
    if (w->run.state.outcome != ACD_SCRIPT_DONE && !w->reason_is_told)
        fprintf(w->text, "%s\n", w->run.state.reason);
    fprintf(w->text, "%s after %" PRIu64 " ticks (%.1f s), %" PRIu64 " airborne, in %zu cell%s\n",
            script_outcome_name(w->run.state.outcome), state->ticks, (double)state->ticks / 30,
            state->airborne_ticks, w->cells.count, plural(w->cells.count));
    if (state->body.ground != ACD_GROUND_NOWHERE)
        fprintf(w->text, "%s at %s\n", ground_name(state->body.ground),
                acd_format_loc(&state->body.position, where));
}

static acd_status walk(walk_run *w, const arguments *args, acd_error *error) {
    const char *trace = option_text(args, "trace");
    const char *route = option_text(args, "record-route");
    bool json = option_text(args, "json");
    bool output_is_taken = json || (trace && file_is_standard_stream(trace)) ||
                           (route && file_is_standard_stream(route));
    w->text = output_is_taken ? stderr : stdout;
    w->explainer = explainer_make(option_text(args, "explain") ? w->text : NULL);
    acd_status status = app_context_read_scripts(w->context, args, &w->run, error);
    if (status == ACD_OK)
        status = script_run_start(&w->run, args, print_note, w, error);
    if (status == ACD_OK)
        status =
            online_is_wanted(args) ? walk_online(w, args, error) : walk_offline(w, args, error);
    if (status == ACD_OK && w->out_of_memory)
        status = error_no_memory(error);
    if (status == ACD_OK && trace) {
        status = write_player_trace(w->player, trace, error);
        if (status == ACD_ERROR_NOT_FOUND) // The start failed, which the outcome says.
            status = ACD_OK;
    }
    if (status == ACD_OK && json)
        status = print_outcome(w, &w->last, error);
    else if (status == ACD_OK)
        print_text(w, &w->last);
    if (status == ACD_OK && route)
        status = record_route(w, route, error);
    return status == ACD_OK ? online_close(&w->online, error) : status;
}

static int run(app_context *context, const arguments *args) {
    walk_run w = {.context = context};
    acd_error error;
    acd_status status = walk(&w, args, &error);
    int exit_status =
        app_context_answer(context, status, &error, w.run.state.outcome == ACD_SCRIPT_DONE);
    free(w.cells.items);
    script_run_free(&w.run);
    if (!online_is_wanted(args))
        acd_player_free(w.player);
    online_close(&w.online, NULL);
    return exit_status;
}

static const option OPTIONS[] = {
    {"trace", "FILE", "write every tick, for replay", ROLE_OUTPUT, ACD_FORMAT_TRACE},
    {"record-route", "FILE", "write the walk as a short VTank route: .nav, .af or .met",
     ROLE_OUTPUT, ACD_FORMATS_OF_ROUTES},
    ROUTE_OPTION,
    SCENE_OPTION,
    TRAVELLER_OPTIONS,
    {"explain", NULL, "say why each tick went as it did"},
    {NULL, NULL, NULL}};

const command WALK_COMMAND = {
    .name = "walk",
    .usage = "SCRIPT [--trace FILE] [--scene FILE] [--explain] [--live]",
    .summary = "Run a script of movement commands",
    .details =
        "A script has one command a line, and # starts a comment:\n"
        "  with WHAT VALUE   run-skill, jump-skill, burden, rules...; an option goes first\n"
        "  at LOC            start here\n"
        "  to LOC            run straight there\n"
        "  go LOC            plan a route there and follow it\n"
        "  face DEGREES      clockwise from north\n"
        "  press KEY         forward, back, left, right, turn-left, turn-right, walk, jump\n"
        "  release KEY\n"
        "  jump [EXTENT]     with a charge of 0 to 1\n"
        "  wait SECONDS\n"
        "  teleport LOC      go through portal space\n"
        "  recall NAME       one that --recall gives\n"
        "  use [NAME]        a door, a portal, a lever or a lifestone within reach\n"
        "  expect WHAT       at LOC, blocked LOC, cell ID, landblock ID, grounded, airborne,\n"
        "                    indoors, outdoors, open NAME or closed NAME\n"
        "  say TEXT          with --live: speak, or give the server an @command\n"
        "  note TEXT         print it\n\n"
        "A SCRIPT that ends in .nav, .met or .af is a VTank route, and is followed for one lap.\n\n"
        "Example:\n"
        "  printf 'at cottage_outside\\nto cottage_inside\\n' | acdream walk - --json",
    .least_words = 1,
    .most_words = 1,
    .word_role = ROLE_SCRIPT,
    .may_be_live = true,
    .options = {OPTIONS, ONLINE_OPTIONS},
    .run = run};
