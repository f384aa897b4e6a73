#include "shared/outputs.h"

#include "shared/system.h"

#include <acdream/text.h>

#include <string.h>

static bool is_output(argument given) {
    return given.role == ROLE_OUTPUT || given.role == ROLE_GATHERED_SCENE;
}

static bool is_input(argument given) {
    if (given.role == ROLE_LOCATIONS || given.role == ROLE_LANDBLOCK)
        return file_is_standard_stream(given.text);
    return given.role == ROLE_INPUT || given.role == ROLE_POSITIONS || given.role == ROLE_SCRIPT ||
           given.role == ROLE_SCENE;
}

static acd_status check_against(argument out, argument other, acd_error *error) {
    bool adds_to_it = out.role == ROLE_GATHERED_SCENE && other.role == ROLE_SCENE;
    bool is_file = is_input(other) || (is_output(other) && !file_is_standard_stream(other.text));
    if (adds_to_it || !is_file || !acd_same_file(out.text, other.text))
        return ACD_OK;
    if (is_output(other))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "%s: is also the file of --%s; give each output a file of its own",
                         out.text, other.option->name);
    return error_set(error, ACD_ERROR_ARGUMENT,
                     "%s: is also an input (%s), which no output replaces; choose another name",
                     out.text, file_label(other.text));
}

// The one data file that may be written is the world's scene, by adding to it.
static bool adds_to_worlds_scene(argument out) {
    const char *name = out.text + strlen(out.text);
    while (name > out.text && !strchr("/\\", name[-1]))
        name--;
    return out.role == ROLE_GATHERED_SCENE && same_word(name, "scene.json");
}

static acd_status check_file(const arguments *args, const char *data_folder, argument out,
                             acd_error *error) {
    acd_status status = ACD_OK;
    for (int i = 0; i < argument_count(args) && status == ACD_OK; i++) {
        argument other = argument_at(args, i);
        if (!out.option || other.option != out.option)
            status = check_against(out, other, error);
    }
    char keys[PATH_SIZE];
    if (status == ACD_OK && path_of_usual_keys(keys))
        status = check_against(out, (argument){keys, ROLE_INPUT}, error);
    if (status == ACD_OK)
        status = adds_to_worlds_scene(out) ? file_check_writable(out.text, error)
                                           : acd_check_output(out.text, data_folder, error);
    if (status == ACD_OK && out.option)
        status = acd_output_format(out.text, out.option->formats, NULL, error);
    return status;
}

acd_status outputs_check(const arguments *args, const char *data_folder, acd_error *error) {
    const char *printer = option_text(args, "json") ? "json" : NULL;
    for (int i = 0; i < argument_count(args); i++) {
        argument out = argument_at(args, i);
        if (!is_output(out))
            continue;
        if (!*out.text)
            return error_set(error, ACD_ERROR_ARGUMENT, "--%s needs the name of a file",
                             out.option->name);
        if (!file_is_standard_stream(out.text)) {
            acd_status status = check_file(args, data_folder, out, error);
            if (status != ACD_OK)
                return status;
        } else if (printer) {
            return error_set(error, ACD_ERROR_ARGUMENT, "--%s - and --%s both need standard output",
                             out.option->name, printer);
        } else {
            printer = out.option->name;
        }
    }
    return ACD_OK;
}

acd_status outputs_check_one(const arguments *args, const char *data_folder, const char *path,
                             acd_error *error) {
    return check_file(args, data_folder, (argument){path, ROLE_OUTPUT}, error);
}

acd_status write_player_trace(acd_player *player, const char *path, acd_error *error) {
    acd_trace *trace;
    acd_status status = acd_player_trace(player, &trace, error);
    if (status == ACD_OK)
        status = acd_trace_write(trace, path, error);
    acd_trace_free(trace);
    return status;
}
