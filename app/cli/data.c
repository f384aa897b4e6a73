// `check` and `inspect`: looking into the data files.
#include "cli/cli.h"

#include "math/grid.h"

static int show(acd_status status, char *report, const acd_error *error) {
    if (status != ACD_OK)
        return complain(error);
    fputs(report, stdout);
    acd_free(report);
    return EXIT_YES;
}

static int run_check(app_context *context, const arguments *args) {
    acd_error error;
    if (app_context_read(context, args, &error) != ACD_OK)
        return complain(&error);
    char *report;
    size_t faults = 0;
    acd_data_options options = {.json = context->json, .warn = app_context_warn, .user = context};
    acd_status status = acd_check_data(context->folder, &options, &report, &faults, &error);
    int shown = show(status, report, &error);
    return shown == EXIT_YES && faults > 0 ? EXIT_NO : shown;
}

// Models, textures and the like are numbered from 0xTT000000. The last two ids of a landblock are
// its own records.
static bool is_in_a_landblock(uint32_t id) {
    return block_y(id) != 0 || (id & 0xFFFF) >= 0xFFFE;
}

static int run_inspect(app_context *context, const arguments *args) {
    acd_error error;
    uint32_t id;
    if (!parse_hex(args->words[0], &id)) {
        error_set(&error, ACD_ERROR_ARGUMENT, "\"%.40s\" is not an id such as 0x02000001",
                  args->words[0]);
        return complain(&error);
    }
    arguments with_role = *args;
    with_role.word_role = is_in_a_landblock(id) ? ROLE_LANDBLOCK : ROLE_OTHER;
    acd_status status = app_context_read(context, &with_role, &error);
    if (status != ACD_OK)
        return complain(&error);
    char *report;
    acd_data_options options = {.json = context->json, .warn = app_context_warn, .user = context};
    status = acd_inspect_record(context->folder, id, &options, &report, &error);
    return show(status, report, &error);
}

const command CHECK_COMMAND = {
    .name = "check",
    .usage = "[--dat DIR]",
    .summary = "Decode every record, and list those that fail",
    .details = "It prints totals to compare with those known for the retail files, and how near\n"
               "the files come to each fixed limit.\n\n"
               "Example:\n  acdream check --dat \"/games/Asheron's Call\"",
    .without_world = true,
    .run = run_check};

const command INSPECT_COMMAND = {
    .name = "inspect",
    .usage = "ID",
    .summary = "Show one record",
    .details = "\nExamples:\n"
               "  acdream inspect 0x02000001              the human's Setup\n"
               "  acdream inspect 0xA9B4FFFE --dat demo   a landblock's objects and buildings",
    .least_words = 1,
    .most_words = 1,
    .without_world = true,
    .run = run_inspect};
