// `check` and `inspect`: looking into the data files.
#include "cli/cli.h"

static int show(acd_status status, char *report, const acd_error *error) {
    if (status != ACD_OK)
        return complain(error);
    fputs(report, stdout);
    acd_free(report);
    return EXIT_YES;
}

static int run_check(const arguments *args) {
    app_context s;
    acd_error error;
    if (app_context_read(&s, args, &error) != ACD_OK)
        return complain(&error);
    char *report;
    size_t faults = 0;
    acd_data_options options = {.json = s.json, .warn = app_context_warn, .user = &s};
    acd_status status = acd_check_data(s.folder, &options, &report, &faults, &error);
    int shown = show(status, report, &error);
    return shown == EXIT_YES && faults > 0 ? EXIT_NO : shown;
}

static int run_inspect(const arguments *args) {
    app_context s;
    acd_error error;
    uint32_t id = 0;
    acd_status status = app_context_read(&s, args, &error);
    if (status == ACD_OK && !parse_id(args->words[0], &id))
        status = refuse(&error, ACD_ERROR_ARGUMENT, "\"%.40s\" is not an id such as 0x02000001",
                        args->words[0]);
    if (status != ACD_OK)
        return complain(&error);
    char *report;
    acd_data_options options = {.json = s.json, .warn = app_context_warn, .user = &s};
    status = acd_inspect_record(s.folder, id, &options, &report, &error);
    return show(status, report, &error);
}

const command CHECK_COMMAND = {
    .name = "check",
    .usage = "[--dat DIR]",
    .summary = "Decode every record, and list those that fail",
    .details = "It prints totals to compare with those known for the retail files, and how near\n"
               "the files come to each fixed limit.\n\n"
               "Example:\n  acdream check --dat \"/games/Asheron's Call\"",
    .run = run_check};

const command INSPECT_COMMAND = {
    .name = "inspect",
    .usage = "ID",
    .summary = "Show one record",
    .details = "\nExamples:\n"
               "  acdream inspect 0x02000001          the human's Setup\n"
               "  acdream inspect 0xA9B4FFFE --json   a landblock's objects and buildings",
    .least_words = 1,
    .most_words = 1,
    .run = run_inspect};
