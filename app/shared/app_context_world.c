// Which data files a command gets. The demo world lies at Holtburg's ids, so it would answer for
// the real one, wrongly: unless it is asked for, it takes only commands that cannot mean another.
#include "shared/app_context.h"

#include <stdlib.h>
#include <string.h>

// cmd.exe keeps the quotes of set NAME="...", and makes a quote of the backslash in "C:\folder\".
static void drop_stray_quotes(char *folder) {
    if (path_exists(folder))
        return;
    size_t first = *folder == '"', length = strlen(folder + first);
    length -= length > 0 && folder[first + length - 1] == '"';
    memmove(folder, folder + first, length);
    folder[length] = 0;
}

// A folder of the user's own may be called demo too.
static bool asks_for_demo(const char *named) {
    if (!same_text(named, "demo"))
        return false;
    acd_world *own;
    if (!path_exists(named))
        return true;
    acd_status status = acd_world_open(named, NULL, &own, NULL);
    acd_world_close(own);
    return status == ACD_ERROR_NOT_FOUND || status == ACD_ERROR_IO;
}

acd_status app_context_find_folder(app_context *s, const arguments *args, acd_error *error) {
    const char *named = option_text(args, "dat");
    named = named ? named : environment_text("ACDREAM_DAT_DIR");
    s->demo.is_assumed = !named;
    if (named) {
        snprintf(s->folder, sizeof s->folder, "%s", named);
        drop_stray_quotes(s->folder);
    }
    if (named && !asks_for_demo(s->folder))
        return ACD_OK;
    if (path_of_resource("demo", s->folder))
        return ACD_OK;
    return refuse(error, ACD_ERROR_NOT_FOUND,
                  "the demo world is not at %s; name the data files with --dat DIR", s->folder);
}

bool app_context_has_place(const app_context *s, const char *text) {
    static const char PADDING[] = " \t\"'";
    char word[128];
    size_t length = strlen(text += strspn(text, PADDING));
    while (length > 0 && strchr(PADDING, text[length - 1]))
        length--;
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    const char *name;
    for (size_t i = 0; (name = acd_world_place_name(s->world, i)); i++)
        if (same_text(name, word))
            return true;
    return false;
}

// Text that is no location at all is left for the command to refuse.
void app_context_note_location(app_context *s, const char *text) {
    if (!s->demo.is_assumed || s->demo.is_named)
        return;
    acd_position at;
    s->demo.is_named = app_context_has_place(s, text);
    s->demo.is_in_doubt |= acd_parse_location(s->view, text, 0, &at, NULL) != ACD_ERROR_FORMAT;
}

static bool have_same_text(const char *a, const char *b) {
    char *texts[2] = {NULL, NULL};
    bool same = acd_read_text(a, &texts[0], NULL) == ACD_OK &&
                acd_read_text(b, &texts[1], NULL) == ACD_OK && strcmp(texts[0], texts[1]) == 0;
    acd_free(texts[0]);
    acd_free(texts[1]);
    return same;
}

// By its text, since a checkout, a build and an installation each have a copy.
static bool is_demo_scene(const char *path) {
    char own[PATH_SIZE];
    return path_is_file(path) && path_of_resource("demo/scene.json", own) &&
           have_same_text(path, own);
}

// Returns whether it is a file whose places are known only once the command has read it.
static bool note_argument(app_context *s, argument given) {
    bool is_list = given.role == ROLE_LOCATIONS && strcmp(given.text, "-") == 0;
    if (is_list || given.role == ROLE_SCRIPT)
        return true;
    if (given.role == ROLE_LOCATION || given.role == ROLE_LOCATIONS)
        app_context_note_location(s, given.text);
    else if (given.role == ROLE_SCENE && is_demo_scene(given.text))
        s->demo.is_named = true;
    else if (given.role == ROLE_LANDBLOCK || given.role == ROLE_POSITIONS)
        s->demo.is_in_doubt = true;
    return false;
}

acd_status app_context_check_arguments(app_context *s, const arguments *args, acd_error *error) {
    bool more_to_read = false;
    for (int i = 0; s->demo.is_assumed && i < argument_count(args); i++)
        more_to_read |= note_argument(s, argument_at(args, i));
    return more_to_read ? ACD_OK : app_context_confirm_world(s, error);
}

acd_status app_context_confirm_world(app_context *s, acd_error *error) {
    if (!s->demo.is_assumed || s->demo.is_announced)
        return ACD_OK;
    if (s->demo.is_in_doubt && !s->demo.is_named && !s->demo.is_guarded)
        return refuse(error, ACD_ERROR_ARGUMENT,
                      "no data files are named; give --dat DIR (or set ACDREAM_DAT_DIR) for the "
                      "game's own, or --dat demo for the demo world");
    fputs("acdream: using the demo world; --dat DIR names the game's own files\n", stderr);
    s->demo.is_announced = true;
    return ACD_OK;
}

static void note_location(void *s, const char *text) {
    app_context_note_location(s, text);
}

acd_status app_context_read_scripts(app_context *s, const arguments *args, script_run *scripts,
                                    acd_error *error) {
    for (int i = 0; i < argument_count(args); i++) {
        argument given = argument_at(args, i);
        if (given.role != ROLE_SCRIPT)
            continue;
        const char *extension = strrchr(given.text, '.');
        s->demo.is_in_doubt |= extension && same_word(extension, ".nav");
        acd_script_read_options options = {note_location, s};
        acd_status status = acd_script_read(s->view, given.text, &options, &scripts->script, error);
        // A place that the data files lack is more likely the wrong world than a wrong line.
        bool lacks_place = status == ACD_ERROR_NOT_FOUND &&
                           (path_is_file(given.text) || strcmp(given.text, "-") == 0);
        if (lacks_place && s->demo.is_in_doubt && app_context_confirm_world(s, error) != ACD_OK)
            return ACD_ERROR_ARGUMENT;
        if (status != ACD_OK)
            return status;
        scripts++;
    }
    return app_context_confirm_world(s, error);
}
