// Which data files a command gets. The demo world lies at Holtburg's ids, so it would answer for
// the real one, wrongly: unless it is asked for, it takes only commands that cannot mean another.
#include "shared/app_context.h"

#include "format/encoding.h"

#include <stdlib.h>
#include <string.h>

// cmd.exe keeps the quotes of set NAME="...", and makes a quote of the backslash in "C:\folder\".
static void drop_stray_quotes(char *folder) {
    if (path_exists(folder))
        return;
    size_t first = *folder == '"' ? 1 : 0, length = strlen(folder + first);
    if (length > 0 && folder[first + length - 1] == '"')
        length--;
    memmove(folder, folder + first, length);
    folder[length] = 0;
}

// A folder of the user's own may be called demo too.
static bool asks_for_demo(const char *named) {
    if (!same_word(named, "demo"))
        return false;
    acd_world *own;
    if (!path_exists(named))
        return true;
    acd_status status = acd_world_open(named, NULL, &own, NULL);
    acd_world_close(own);
    return status == ACD_ERROR_NOT_FOUND || status == ACD_ERROR_IO;
}

acd_status app_context_find_folder(app_context *context, const arguments *args, acd_error *error) {
    const char *named = option_text(args, "dat");
    named = named ? named : environment_text("ACDREAM_DAT_DIR");
    context->demo.is_assumed = !named;
    if (named) {
        snprintf(context->folder, sizeof context->folder, "%s", named);
        drop_stray_quotes(context->folder);
    }
    if (named && !asks_for_demo(context->folder))
        return ACD_OK;
    if (path_of_resource("demo", context->folder))
        return ACD_OK;
    return error_set(error, ACD_ERROR_NOT_FOUND,
                     "the demo world is not at %s; name the data files with --dat DIR",
                     context->folder);
}

bool app_context_has_place(const app_context *context, const char *text) {
    static const char PADDING[] = " \t\"'";
    char word[128];
    text += strspn(text, PADDING);
    size_t length = strlen(text);
    while (length > 0 && strchr(PADDING, text[length - 1]))
        length--;
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    for (size_t i = 0; acd_world_place_name(context->world, i); i++)
        if (same_word(acd_world_place_name(context->world, i), word))
            return true;
    return false;
}

// Text that is no location at all is left for the command to refuse.
void app_context_note_location(app_context *context, const char *text) {
    if (!context->demo.is_assumed || context->demo.is_named)
        return;
    acd_position at;
    uint32_t landblock;
    context->demo.is_named = app_context_has_place(context, text);
    context->demo.is_in_doubt |=
        context->demo.has_own_scene || parse_landblock(text, &landblock, NULL) == ACD_OK ||
        acd_parse_location(context->view, text, 0, &at, NULL) != ACD_ERROR_FORMAT;
}

// By its text, since a checkout, a build and an installation each have a copy.
static bool is_demo_file(const char *path, const char *name) {
    enum {
        LARGEST_MIB = 1
    };
    char own[PATH_SIZE];
    char *texts[2] = {NULL, NULL};
    bool same = path_is_file(path) && path_of_resource(name, own) &&
                encoding_read_text(path, LARGEST_MIB, &texts[0], NULL) == ACD_OK &&
                encoding_read_text(own, LARGEST_MIB, &texts[1], NULL) == ACD_OK &&
                strcmp(texts[0], texts[1]) == 0;
    acd_free(texts[0]);
    acd_free(texts[1]);
    return same;
}

bool is_demo_scene(const char *path) {
    return is_demo_file(path, "demo/scene.json") || is_demo_file(path, "demo/quest.sql");
}

// Returns whether it is a file whose places are known only once the command has read it.
static bool note_argument(app_context *context, argument given) {
    bool is_list = given.role == ROLE_LOCATIONS && file_is_standard_stream(given.text);
    if (is_list || given.role == ROLE_SCRIPT)
        return true;
    if (given.role == ROLE_LOCATION || given.role == ROLE_LOCATIONS)
        app_context_note_location(context, given.text);
    else if (given.role == ROLE_SCENE && is_demo_scene(given.text))
        context->demo.is_named = true;
    else if (given.role == ROLE_LANDBLOCK || given.role == ROLE_POSITIONS)
        context->demo.is_in_doubt = true;
    return false;
}

acd_status app_context_check_arguments(app_context *context, const arguments *args,
                                       acd_error *error) {
    bool more_to_read = false;
    context->demo.has_own_scene = option_text(args, "scene") != NULL;
    for (int i = 0; context->demo.is_assumed && i < argument_count(args); i++)
        more_to_read |= note_argument(context, argument_at(args, i));
    return more_to_read ? ACD_OK : app_context_confirm_world(context, error);
}

acd_status app_context_confirm_world(app_context *context, acd_error *error) {
    if (!context->demo.is_assumed || context->demo.is_announced)
        return ACD_OK;
    if (context->demo.is_in_doubt && !context->demo.is_named && !context->demo.is_guarded)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "no data files are named; give --dat DIR (or set ACDREAM_DAT_DIR) for the "
                         "game's own, or --dat demo for the demo world");
    fputs("acdream: using the demo world; --dat DIR names the game's own files\n", stderr);
    context->demo.is_announced = true;
    return ACD_OK;
}

static void note_location(void *context, const char *text) {
    app_context_note_location(context, text);
}

static const char *chosen_route(const arguments *args) {
    const char *which = NULL;
    for (int i = 0; i < args->option_count; i++)
        if (args->options[i].known->role == ROLE_ROUTE_CHOICE)
            which = args->options[i].value;
    return which;
}

acd_status app_context_read_scripts(app_context *context, const arguments *args,
                                    script_run *scripts, acd_error *error) {
    for (int i = 0; i < argument_count(args); i++) {
        argument given = argument_at(args, i);
        if (given.role != ROLE_SCRIPT)
            continue;
        bool is_route = path_names_vtank_file(given.text);
        const char *which = chosen_route(args);
        if (which && !is_route && !given.option)
            return error_set(error, ACD_ERROR_ARGUMENT,
                             "%s: is a script, and has no routes to choose from",
                             file_label(given.text));
        context->demo.is_in_doubt |= is_route;
        acd_status status = app_context_read_scene(context, args, error);
        context->demo.is_in_doubt |= status == ACD_ERROR_NOT_FOUND && context->demo.has_own_scene &&
                                     path_is_file(option_text(args, "scene"));
        acd_script_read_options options = {note_location, context, which, context->scene};
        if (status == ACD_OK)
            status = acd_script_read(context->view, given.text, &options, &scripts->script, error);
        // A place that the data files lack is more likely the wrong world than a wrong line.
        bool lacks_place = status == ACD_ERROR_NOT_FOUND &&
                           (path_is_file(given.text) || file_is_standard_stream(given.text));
        if (lacks_place && context->demo.is_in_doubt &&
            app_context_confirm_world(context, error) != ACD_OK)
            return ACD_ERROR_ARGUMENT;
        if (status != ACD_OK)
            return status;
        scripts++;
    }
    return app_context_confirm_world(context, error);
}
