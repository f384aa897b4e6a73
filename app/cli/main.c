// The list of commands, their help, and choosing one.
#include "cli/cli.h"

#include "shared/online.h"

#include <string.h>

// clang-format off
static const command *const COMMANDS[] = {
    &WALK_COMMAND,
    &PLAY_COMMAND,
    &ROUTE_COMMAND,
    &TRAVEL_COMMAND,
    &REPLAY_COMMAND,
    &PLACE_COMMAND,
    &SIGHT_COMMAND,
    &PLACES_COMMAND,
    &CHECK_COMMAND,
    &INSPECT_COMMAND,
    &SCENERY_COMMAND,
    &NAV_COMMAND,
    &CONVERT_COMMAND,
    &PLAN_COMMAND,
    &RECORD_COMMAND,
    &AUDIT_COMMAND,
    &MAP_COMMAND,
    &IMPORT_COMMAND,
    &BENCH_COMMAND,
    &DECODE_COMMAND,
};
// clang-format on

static void print_overview(void) {
    puts("acdream: Asheron's Call movement and world navigation\n\n"
         "Usage: acdream COMMAND [OPTIONS]\n\nCommands:");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        printf("  %-9s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    puts("\nOptions of every command:");
    print_options(COMMON_OPTIONS);
    puts(
        "\nA LOC is one argument: a /loc such as \"0xA9B40019 [84 7.1 94]\", map coordinates such\n"
        "as \"42.1N, 33.6E\", or a name: acdream places lists them.\n"
        "A file called - is standard input.\n"
        "Exit status: 0 yes, 1 it ran and the answer is no, 2 bad usage or unreadable input.\n\n"
        "Try: acdream place crossroads, or acdream COMMAND --help");
}

static void print_help(const command *c) {
    printf("Usage: acdream %s %s\n\n%s.\n%s\n\nOptions:\n", c->name, c->usage, c->summary,
           c->details);
    for (int i = 0; i < MOST_OPTION_TABLES; i++)
        print_options(c->options[i]);
    print_options(COMMON_OPTIONS);
}

static const command *find_command(const char *name, acd_error *error) {
    const char *names[COUNT_OF(COMMANDS)];
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        names[i] = COMMANDS[i]->name;
        if (same_word(name, names[i]))
            return COMMANDS[i];
    }
    const char *nearest = acd_nearest_name(name, names, COUNT_OF(names));
    if (nearest)
        error_set(error, ACD_ERROR_ARGUMENT, "there is no command \"%.40s\"; did you mean %s?",
                  name, nearest);
    else
        error_set(error, ACD_ERROR_ARGUMENT, "there is no command \"%.40s\"; see acdream --help",
                  name);
    return NULL;
}

// Common options may come before the command.
static int command_index(int count, char **words) {
    int i = 1;
    while (i < count && words[i][0] == '-') {
        const option *known = option_in(COMMON_OPTIONS, words[i] + strspn(words[i], "-"));
        i += known && known->value ? 2 : 1;
    }
    return i;
}

static int run_without_command(int count, char **words) {
    static const option version[] = {{"version", NULL, ""}, {NULL, NULL, NULL}};
    arguments args;
    acd_error error;
    if (arguments_parse(count, words, (const option *const[MOST_OPTION_TABLES]){version}, &args,
                        &error))
        return complain(&error);
    if (option_text(&args, "version"))
        printf("acdream %s\n", acd_version());
    else
        print_overview();
    return option_text(&args, "version") || option_text(&args, "help") ? EXIT_YES : EXIT_BAD;
}

static int run_command(const command *c, const arguments *args) {
    app_context context = {0};
    acd_error error;
    acd_status status = ACD_OK;
    // A server will not wait while a landblock loads, so a live player loads ahead.
    if (!c->without_world)
        status = app_context_open(&context, args, c->may_be_live && online_is_wanted(args), &error);
    int exit_status = status == ACD_OK ? c->run(&context, args) : complain(&error);
    app_context_close(&context);
    return exit_status;
}

static int run(int count, char **words) {
    int at = command_index(count, words);
    if (at >= count)
        return run_without_command(count - 1, words + 1);
    bool help = same_word(words[at], "help");
    if (help && at + 1 == count) {
        print_overview();
        return EXIT_YES;
    }
    acd_error error;
    arguments args;
    const command *c = find_command(words[help ? at + 1 : at], &error);
    if (!c)
        return complain(&error);
    // The options before the command take its place, and so join those after it.
    memmove(words + 2, words + 1, (size_t)(at - 1) * sizeof *words);
    if (arguments_parse(count - 2, words + 2, c->options, &args, &error) != ACD_OK)
        return complain(&error);
    if (help || option_text(&args, "help")) {
        print_help(c);
        return EXIT_YES;
    }
    args.word_role = c->word_role;
    args.may_be_live = c->may_be_live;
    if (args.count >= c->least_words && args.count <= c->most_words)
        return run_command(c, &args);
    error_set(&error, ACD_ERROR_ARGUMENT, "usage: acdream %s %s%s", c->name, c->usage,
              args.count > c->most_words && c->most_words > 0 ? " (quote an argument with spaces)"
                                                              : "");
    return complain(&error);
}

int main(int count, char **words) {
    printing_begin();
    return printing_end(run(count, words));
}
