// acdream-view: the window that `acdream play` starts.
#include "choice.h"

#include "format/json_out.h"
#include "os/file.h"
#include "play/saving.h"
#include "shared/interrupt.h"
#include "shared/outputs.h"
#include "shared/play_options.h"

#include <acdream/socket.h>

#define LONGEST_FRAME 0.5 // Seconds. After a longer stop, the rest is not caught up.
#define SHORTEST_FRAME (1.0 / 250)

static float pixel_density(SDL_Window *shown, int drawn_width) {
    int width;
    SDL_GetWindowSize(shown, &width, NULL);
    return (float)drawn_width / (float)max_int(width, 1);
}

// Until the user closes it or chooses another world.
static acd_status run_window(launch *l, acd_error *error) {
    game *g = &l->game;
    bool is_open = true;
    acd_status status = ACD_OK;
    if (g->is_scripted)
        acd_player_set_pilot(g->player, launch_steer, l);
    double last = acd_clock();
    while (status == ACD_OK && is_open && !g->start.is_decided && !interrupt_is_pending()) {
        double now = acd_clock(), dt = fmin(now - last, LONGEST_FRAME);
        last = now;
        SDL_GL_GetDrawableSize(l->display.window, &l->width, &l->height);
        g->density = pixel_density(l->display.window, l->width);
        status = launch_run_frame(l, dt, &is_open, error);
        render_target_show(&g->renderer->gpu.target);
        SDL_GL_SwapWindow(l->display.window);
        // A hidden window, or one with no vertical sync, must not spin.
        double spare = SHORTEST_FRAME - (acd_clock() - now);
        if (spare > 0)
            SDL_Delay((uint32_t)ceil(1e3 * spare));
    }
    // Whoever chose the server in the window may have no terminal to be told in.
    l->has_lost_server = status != ACD_OK && g->live && l->is_chosen && !interrupt_is_pending();
    if (!g->start.is_decided && !l->has_lost_server)
        SDL_HideWindow(l->display.window);
    return status;
}

// A tick passes at once offline, and in real time on a server.
static acd_status run_tick(launch *l, acd_error *error) {
    if (interrupt_is_pending())
        return error_set(error, ACD_ERROR_BLOCKED, "interrupted");
    acd_status status = l->game.live ? online_tick(&l->online, error) : ACD_OK;
    return status == ACD_OK ? game_run(&l->game, l->game.live ? 0 : ACD_TICK, error) : status;
}

static bool has_more_to_come(launch *l) {
    const game *g = &l->game;
    if (g->replay) {
        acd_replay_state watched;
        acd_replay_get_state(g->replay, &watched);
        return watched.tick < watched.ticks && !watched.differs;
    }
    launch_steer(l, g->player);
    acd_live_state connection = {.knows_surroundings = true};
    if (g->live)
        acd_live_get_state(g->live, &connection);
    return g->is_scripted || !connection.knows_surroundings;
}

static acd_status take_screenshot(launch *l, acd_error *error) {
    game *g = &l->game;
    acd_status status = ACD_OK;
    while (status == ACD_OK && has_more_to_come(l))
        status = run_tick(l, error);
    if (status == ACD_OK)
        status = game_run(g, 0, error);
    if (status == ACD_OK)
        status = game_settle_panels(g, l->width, l->height, error);
    if (status != ACD_OK)
        return status;
    game_draw_settled(g, l->width, l->height);
    if (g->dev_tools) // Its counts are those of the frame before.
        game_draw_settled(g, l->width, l->height);
    if (glGetError() != GL_NO_ERROR)
        return error_set(error, ACD_ERROR_IO, "OpenGL could not draw a picture of %d x %d",
                         l->width, l->height);
    return save_picture(&g->renderer->gpu.target, l->screenshot, error);
}

static void print_json_end(const launch *l, FILE *out) {
    const acd_body_state *body = &l->game.state.body;
    acd_script_outcome outcome = l->run.state.outcome ? l->run.state.outcome : ACD_SCRIPT_FAILED;
    buffer json = {0};
    json_begin_object(&json, NULL);
    json_put_string(&json, "outcome", script_outcome_name(outcome));
    json_put_id(&json, "cell", body->position.cell);
    json_put_vec3(&json, "pos", body->position.origin);
    json_put_bool(&json, "grounded", body->ground == ACD_GROUND_STANDING);
    json_put_integer(&json, "ticks", (int64_t)l->game.state.ticks);
    json_end_object(&json);
    must_fit(!json.failed);
    fprintf(out, "%s\n", json.bytes);
    buffer_free(&json);
}

// Where it ended, to paste into the next command.
static void print_end(const launch *l, FILE *out) {
    const acd_position *at = &l->game.state.body.position;
    char loc[ACD_POSITION_TEXT];
    if (l->context.json)
        print_json_end(l, out);
    else if (at->cell)
        fprintf(out, "%s\n", acd_format_loc(at, loc));
}

static bool is_standard_output(const char *path) {
    return path && file_is_standard_stream(path);
}

// What goes wrong with the server is an outcome, like being blocked. The trace is still wanted.
static acd_status leave_server(launch *l, acd_status status, acd_error *error) {
    acd_player_set_pilot(l->game.player, NULL, NULL);
    acd_player_stop(l->game.player);
    bool quit = status == ACD_OK || (status == ACD_ERROR_BLOCKED && !l->screenshot); // By Ctrl-C.
    acd_status left = online_leave(&l->online, quit ? error : NULL);
    status = quit ? left : status;
    if (status == ACD_OK || status == ACD_ERROR_ARGUMENT || status == ACD_ERROR_MEMORY)
        return status;
    l->run.state.outcome = ACD_SCRIPT_FAILED;
    complain(error);
    return ACD_OK;
}

static acd_status play(launch *l, acd_error *error) {
    const char *trace = option_text(&l->args, "trace");
    interrupt_catch();
    acd_status status = l->screenshot ? take_screenshot(l, error) : run_window(l, error);
    game_stop(&l->game);
    if (l->game.live)
        status = leave_server(l, status, error);
    if (trace && l->game.state.body.position.cell) { // Also of a run that went wrong.
        acd_status saved =
            write_player_trace(l->game.player, trace, status == ACD_OK ? error : NULL);
        status = status == ACD_OK ? saved : status;
    }
    if (status != ACD_OK)
        return status;
    print_end(l, is_standard_output(trace) || is_standard_output(l->screenshot) ? stderr : stdout);
    if (l->game.live)
        l->game.player = NULL; // It goes with the client.
    return online_close(&l->online, error);
}

static acd_status play_each_choice(launch *l, const arguments *given, acd_error *error) {
    acd_status status = launch_first(l, given, error);
    while (status == ACD_OK) {
        status = play(l, error);
        if (l->has_lost_server)
            status = launch_offline(l, given, error);
        else if (status == ACD_OK && l->game.start.is_decided)
            status = launch_chosen(l, given, error);
        else
            break;
    }
    return status;
}

int main(int count, char **words) {
    static const option *const tables[MOST_OPTION_TABLES] = {PLAY_OPTIONS, ONLINE_OPTIONS};
    arguments args;
    acd_error error;
    printing_begin();
    if (arguments_parse(count - 1, words + 1, tables, &args, &error) != ACD_OK)
        return complain(&error);
    if (args.count > 0 || option_text(&args, "help")) {
        puts("acdream-view is the window of acdream. See: acdream play --help");
        return args.count > 0 ? EXIT_BAD : EXIT_YES;
    }
    args.may_be_live = true;
    launch *l = NEW(launch, 1);
    int exit_status = EXIT_YES;
    if (play_each_choice(l, &args, &error) != ACD_OK)
        exit_status = complain(&error);
    else if (l->run.state.outcome != ACD_SCRIPT_DONE)
        exit_status = app_context_no(&l->context);
    launch_close(l);
    free(l);
    return printing_end(exit_status);
}
