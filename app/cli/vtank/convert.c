// `convert`: a VTank route in another format, and the edits that need no data files.
#include "cli/vtank/nav_options.h"

#include "shared/outputs.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const arguments *args;
    const char *out;
    acd_nav_file *file;
    size_t index; // Of the route that is edited, within the file.
} converter;

static const acd_nav *route_of(const converter *c) {
    return acd_nav_file_get(c->file, c->index)->nav;
}

// ---- Edits

// "3-7", "3", "3-" or "-7", counting from 1. `*end` is the index past the last.
static acd_status read_range(const given_option *edit, size_t count, size_t *first, size_t *end,
                             acd_error *error) {
    char *rest = (char *)edit->value;
    unsigned long from = is_digit(*rest) ? strtoul(rest, &rest, 10) : 1, to = from;
    if (*rest == '-') {
        rest++;
        to = is_digit(*rest) ? strtoul(rest, &rest, 10) : (unsigned long)count;
    }
    if (*rest || !strpbrk(edit->value, "0123456789") || from < 1 || from > to || to > count)
        return error_set(
            error, ACD_ERROR_ARGUMENT,
            "--%s needs a range such as 3-7 within the route's %zu nodes, not \"%.40s\"",
            edit->name, count, edit->value);
    *first = from - 1;
    *end = to;
    return ACD_OK;
}

static acd_status take_range(const acd_nav *nav, const given_option *edit, acd_nav **edited,
                             acd_error *error) {
    size_t first = 0, end = 0;
    acd_status status = read_range(edit, nav->count, &first, &end, error);
    if (status != ACD_OK)
        return status;
    if (same_word(edit->name, "keep"))
        return acd_nav_slice(nav, first, end - first, edited, error);
    acd_nav before = *nav, after = *nav;
    before.count = first;
    after.nodes += end;
    after.count -= end;
    return acd_nav_join(&before, &after, edited, error);
}

static acd_status join(const acd_nav *nav, const char *path, const char *which, acd_nav **edited,
                       acd_error *error) {
    acd_nav_file *file;
    size_t index = 0;
    acd_status status = acd_nav_file_read(path, &file, error);
    if (status == ACD_OK)
        status = choose_route(file, which, "--join-route", &index, error);
    if (status == ACD_OK)
        status = acd_nav_join(nav, acd_nav_file_get(file, index)->nav, edited, error);
    acd_nav_file_free(file);
    return status;
}

static acd_status change_kind(const acd_nav *nav, const char *name, acd_nav **edited,
                              acd_error *error) {
    acd_nav_kind kind;
    acd_status status = parse_nav_kind(name, &kind, error);
    if (status == ACD_OK)
        status = acd_nav_slice(nav, 0, nav->count, edited, error);
    if (status == ACD_OK)
        (*edited)->kind = kind;
    return status;
}

static bool is_option(const arguments *args, int index, const char *name) {
    return index >= 0 && index < args->option_count && same_word(args->options[index].name, name);
}

// `*edited` stays NULL for an option that is no edit.
static acd_status edit(const converter *c, int index, acd_nav **edited, acd_error *error) {
    const arguments *args = c->args;
    const given_option *given = &args->options[index];
    if (is_option(args, index, "reverse"))
        return acd_nav_reverse(route_of(c), edited, error);
    if (is_option(args, index, "keep") || is_option(args, index, "cut"))
        return take_range(route_of(c), given, edited, error);
    if (is_option(args, index, "kind"))
        return change_kind(route_of(c), given->value, edited, error);
    if (is_option(args, index, "join")) {
        const char *which = is_option(args, index + 1, "join-route") ? given[1].value : NULL;
        return join(route_of(c), given->value, which, edited, error);
    }
    if (is_option(args, index, "join-route") && !is_option(args, index - 1, "join"))
        return error_set(error, ACD_ERROR_ARGUMENT, "--join-route goes right after its --join");
    return ACD_OK;
}

static acd_status edit_in_turn(converter *c, acd_error *error) {
    acd_status status = ACD_OK;
    for (int i = 0; status == ACD_OK && i < c->args->option_count; i++) {
        acd_nav *edited = NULL;
        status = edit(c, i, &edited, error);
        if (status == ACD_OK && edited)
            status = acd_nav_file_replace(c->file, c->index, edited, error);
        acd_nav_free(edited);
    }
    return status;
}

// ---- The files

// Only edits can be given twice.
static bool has_edits(const arguments *args) {
    for (int i = 0; i < args->option_count; i++)
        if (args->options[i].known->repeats)
            return true;
    return false;
}

static acd_status check_output(app_context *context, const arguments *args, acd_error *error) {
    arguments inputs = *args;
    inputs.count = 1;
    if (!*args->words[1])
        return error_set(error, ACD_ERROR_ARGUMENT, "OUT needs the name of a file");
    if (file_is_standard_stream(args->words[1]))
        return ACD_OK;
    bool has_folder = app_context_find_folder(context, args, NULL) == ACD_OK;
    return outputs_check_one(&inputs, has_folder ? context->folder : NULL, args->words[1], error);
}

static acd_status convert(converter *c, acd_error *error) {
    const char *which = option_text(c->args, "route");
    bool whole = option_text(c->args, "whole");
    acd_file_format format;
    acd_status status = acd_output_format(c->out, ACD_FORMATS_OF_ROUTES, &format, error);
    if (status == ACD_OK)
        status = acd_nav_file_read(c->args->words[0], &c->file, error);
    if (status != ACD_OK)
        return status;
    whole |= !which && format == acd_nav_file_format(c->file);
    if (!whole || which || has_edits(c->args))
        status = choose_route(c->file, which, "--route", &c->index, error);
    if (status == ACD_OK)
        status = edit_in_turn(c, error);
    if (status != ACD_OK)
        return status;
    return whole ? acd_nav_file_write(c->file, c->out, error)
                 : acd_nav_file_write_route(c->file, c->index, c->out, error);
}

static int run(app_context *context, const arguments *args) {
    converter c = {args, args->words[1]};
    acd_error error;
    acd_status status = check_output(context, args, &error);
    if (status == ACD_OK)
        status = convert(&c, &error);
    acd_nav_file_free(c.file);
    return status == ACD_OK ? EXIT_YES : complain(&error);
}

static const option OPTIONS[] = {
    ROUTE_OPTION,
    {"whole", NULL, "with --route: write all of IN, with that route edited"},
    {"reverse", NULL, "turn the route round", .repeats = true},
    {"cut", "A-B", "leave out those nodes, counting from 1", .repeats = true},
    {"keep", "A-B", "leave out all other nodes", .repeats = true},
    {"join", "FILE", "add that file's route at the end", ROLE_POSITIONS, .repeats = true},
    {"join-route", "N", "which route of the --join before it", .repeats = true},
    {"kind", "KIND", "make it once, linear or circular", .repeats = true},
    {NULL, NULL, NULL}};

const command CONVERT_COMMAND = {
    .name = "convert",
    .usage = "IN OUT [--route N] [--reverse] [--cut A-B] [--join FILE]",
    .summary = "Convert a VTank route between .nav, .met and .af, and edit it",
    .details =
        "OUT's extension picks the format. If that is IN's and no --route is given, the whole\n"
        "file is written. Edits are made in the order given. It needs no data files.\n\n"
        "Examples:\n"
        "  acdream convert quest.met way-in.nav --route 3\n"
        "  acdream convert way-in.nav way-out.af --cut 1-2 --reverse --join home.nav",
    .least_words = 2,
    .most_words = 2,
    .word_role = ROLE_POSITIONS,
    .without_world = true,
    .options = {OPTIONS},
    .run = run};
