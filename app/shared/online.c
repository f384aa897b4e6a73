#include "shared/online.h"

#include "shared/interrupt.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_LAG 0.5 // Seconds. After a longer stall, the ticks that were missed are let go.

// Of waiting for the server, when the system is about to end the program: the files come first.
#define MOST_HURRIED_TICKS 30

const option ONLINE_OPTIONS[] = {
    {"live", NULL, "play on a server (or ACDREAM_LIVE=1)"},
    {"host", "HOST", "its address or ADDRESS:PORT (or ACDREAM_TEST_HOST; default 127.0.0.1)"},
    {"port", "N", "its port (or ACDREAM_TEST_PORT; default 9000)"},
    {"user", "NAME",
     "the account (or ACDREAM_TEST_USER); password: ACDREAM_TEST_PASS, or a prompt"},
    {"character", "NAME", "the character (default: the one played last)"},
    {"create", NULL, "make that character, if the account has none"},
    {"record", "FILE.pcap", "write the traffic, without the password, for decode", ROLE_OUTPUT,
     ACD_FORMAT_CAPTURE},
    {"save-scene", "FILE", "add the doors seen and the portals taken to this scene",
     ROLE_GATHERED_SCENE, ACD_FORMAT_SCENE},
    {"airborne-heartbeat", NULL, "report positions in the air too, which a server may punish"},
    {"allow-demo-world", NULL, "for a server that itself runs on the demo world's files"},
    {NULL, NULL, NULL}};

bool online_is_wanted(const arguments *args) {
    return option_text(args, "live") || environment_switch("ACDREAM_LIVE");
}

acd_status online_check_unwanted(const arguments *args, acd_error *error) {
    for (const option *o = ONLINE_OPTIONS; o->name; o++)
        if (option_text(args, o->name))
            return error_set(error, ACD_ERROR_ARGUMENT, "--%s needs --live", o->name);
    return ACD_OK;
}

void online_print_text(void *user, acd_text_kind kind, const char *speaker, const char *text) {
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == '\n')
        length--;
    if (kind == ACD_TEXT_SPEECH || kind == ACD_TEXT_TELL)
        fprintf(user, "%s %s: ", speaker, kind == ACD_TEXT_TELL ? "tells you" : "says");
    else if (kind == ACD_TEXT_EMOTE)
        fprintf(user, "* %s ", speaker);
    else
        fputs(kind == ACD_TEXT_WARNING ? "acdream: warning: " : "server: ", user);
    fprintf(user, "%.*s\n", (int)length, text);
}

static void hear(void *user, acd_text_kind kind, const char *speaker, const char *text) {
    online *o = user;
    if (o->on_text)
        o->on_text(o->user, kind, speaker, text);
}

static const char *option_or_variable(const arguments *args, const char *name,
                                      const char *variable) {
    return option_text(args, name) ? option_text(args, name) : environment_text(variable);
}

static acd_status read_address(const arguments *args, acd_socket_options *where, acd_error *error) {
    const char *host = option_text(args, "host");
    // An option goes before a variable.
    const char *port = host && strchr(host, ':')
                           ? option_text(args, "port")
                           : option_or_variable(args, "port", "ACDREAM_TEST_PORT");
    char *end = NULL;
    long number = port ? strtol(port, &end, 10) : 0;
    if (port && (*end || number < 1 || number > 65534))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "the port must be from 1 to 65534, not \"%.20s\"", port);
    *where = (acd_socket_options){.host = option_or_variable(args, "host", "ACDREAM_TEST_HOST"),
                                  .record = option_text(args, "record"),
                                  .port = (uint32_t)number};
    if (where->record && file_is_standard_stream(where->record))
        return error_set(error, ACD_ERROR_ARGUMENT, "--record needs the name of a file");
    return ACD_OK;
}

static void warn_of_offline_options(const arguments *args) {
    const char *const names[] = {"run-skill", "jump-skill", "burden",
                                 "level",     "setup",      "motion-table"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (option_text(args, names[i]))
            print_warning("--%s is ignored, for the server decides that", names[i]);
}

static acd_status create_client(online *o, const app_context *context, acd_live_options *options,
                                acd_error *error) {
    char typed[256] = "";
    if (!options->password)
        options->password = environment_text("ACDREAM_TEST_PASS");
    if (!options->password && prompt_for_password("Password: ", typed, sizeof typed))
        options->password = typed;
    acd_status status =
        options->password
            ? acd_live_create(context->world, options, &o->live, error)
            : error_set(error, ACD_ERROR_ARGUMENT,
                        "there is no terminal to ask for the password on; set ACDREAM_TEST_PASS");
    for (volatile char *secret = typed; *secret; secret++)
        *secret = 0;
    options->password = NULL;
    return status;
}

// So that it is not found out after an evening's play.
static acd_status check_saved_scene(acd_world *world, const char *path, acd_error *error) {
    if (file_is_standard_stream(path))
        return error_set(error, ACD_ERROR_ARGUMENT, "--save-scene needs the name of a file");
    acd_status status = acd_scene_merge(world, path, NULL, error);
    if (status == ACD_OK)
        return ACD_OK;
    acd_error cause = *error;
    return error_set(error, status, "--save-scene cannot add to %s", cause.message);
}

acd_status online_open(online *o, app_context *context, const arguments *args,
                       acd_live_options options, acd_error *error) {
    *o = (online){.world = context->world, .on_text = options.on_text, .user = options.user};
    options.account = option_or_variable(args, "user", "ACDREAM_TEST_USER");
    options.character = option_text(args, "character");
    options.rules = &context->rules;
    options.on_text = hear;
    options.user = o;
    options.create_character = option_text(args, "create");
    options.airborne_heartbeat = option_text(args, "airborne-heartbeat");
    options.allow_demo_world = option_text(args, "allow-demo-world");
    if (!options.account)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "--live needs --user NAME, or ACDREAM_TEST_USER");
    if (options.create_character && !options.character)
        return error_set(error, ACD_ERROR_ARGUMENT, "--create needs --character NAME");
    const char *saved = option_text(args, "save-scene");
    warn_of_offline_options(args);
    acd_socket_options where;
    acd_status status = read_address(args, &where, error);
    if (status == ACD_OK)
        status = app_context_read_scene(context, args, error);
    if (status == ACD_OK && saved)
        status = check_saved_scene(context->world, saved, error);
    if (status == ACD_OK)
        status = create_client(o, context, &options, error);
    if (status == ACD_OK)
        status = acd_player_set_traveller(acd_live_player(o->live), context->traveller, error);
    if (status == ACD_OK)
        status = acd_socket_open(&where, &o->socket, error);
    if (status == ACD_OK) {
        acd_live_set_scene(o->live, context->scene);
        o->scene_path = saved;
        interrupt_catch();
    }
    return status;
}

static acd_live_state state_of(const online *o) {
    acd_live_state state;
    acd_live_get_state(o->live, &state);
    return state;
}

acd_status online_exchange(online *o, acd_error *error) {
    acd_status status = acd_socket_exchange(o->socket, o->live, acd_clock(), error);
    if (status == ACD_ERROR_ARGUMENT)
        return add_advice(error, ". Name the game's own files with --dat, or start the test "
                                 "server with `make server`");
    if (status == ACD_ERROR_NOT_FOUND && strstr(error->message, "has no characters"))
        return add_advice(error, "; add --create --character NAME");
    if (status == ACD_OK && interrupt_is_pending())
        return error_set(error, ACD_ERROR_BLOCKED, "interrupted");
    return status;
}

acd_status online_tick(online *o, acd_error *error) {
    if (acd_clock() > o->next_tick + LONGEST_LAG)
        o->next_tick = acd_clock();
    o->next_tick += (double)ACD_TICK;
    acd_status status = acd_player_update(acd_live_player(o->live), ACD_TICK, error);
    while (status == ACD_OK) {
        status = online_exchange(o, error);
        if (status != ACD_OK || acd_clock() >= o->next_tick)
            break;
        acd_socket_wait(o->socket, o->next_tick - acd_clock());
    }
    return status;
}

acd_status online_enter(online *o, acd_error *error) {
    acd_status status = ACD_OK;
    while (status == ACD_OK && state_of(o).stage < ACD_LIVE_PLAYING)
        status = online_tick(o, error);
    return status;
}

acd_status online_leave(online *o, acd_error *error) {
    acd_error ignored;
    interrupt_acknowledge();
    acd_live_log_off(o->live);
    if (state_of(o).stage == ACD_LIVE_LOGGING_OFF)
        fputs("Logging off, which takes the server 6 s. Ctrl-C disconnects at once.\n", stderr);
    acd_status status = ACD_OK;
    int hurried_ticks = 0;
    while (status == ACD_OK && state_of(o).stage == ACD_LIVE_LOGGING_OFF &&
           hurried_ticks < MOST_HURRIED_TICKS) {
        status = online_tick(o, &ignored);
        if (interrupt_is_urgent())
            hurried_ticks++;
    }
    if (state_of(o).unconfirmed && error)
        return error_set(error, ACD_ERROR_REFUSED, "the server did not accept the last positions");
    return ACD_OK;
}

static acd_status save_scene(online *o, acd_error *error) {
    o->on_text = online_print_text; // A window may have gone by now.
    o->user = stderr;
    char *text;
    acd_status status = acd_live_export_scene(o->live, &text, error);
    if (status == ACD_OK)
        status = acd_scene_merge(o->world, o->scene_path, text, error);
    acd_free(text);
    return status;
}

acd_status online_close(online *o, acd_error *error) {
    while (o->socket && state_of(o).stage != ACD_LIVE_CLOSED)
        acd_live_log_off(o->live);
    if (o->socket)
        acd_socket_exchange(o->socket, o->live, acd_clock(), NULL);
    acd_status status = acd_socket_close(o->socket, error);
    // A login that fails has seen nothing, and leaves the file as it was.
    if (o->scene_path && (state_of(o).knows_surroundings || state_of(o).reports > 0)) {
        acd_status saved = save_scene(o, status == ACD_OK ? error : NULL);
        status = status == ACD_OK ? saved : status;
    }
    acd_live_free(o->live);
    *o = (online){0};
    return status;
}
