// Parsing a command line, and reading the values of its options.
#include "shared/arguments.h"

#include <acdream/text.h>

#include <string.h>

const option COMMON_OPTIONS[] = {
    {"dat", "DIR", "the data files, or demo for the demo world (default: ACDREAM_DAT_DIR)"},
    {"rules", "NAME", "retail (default), ace or arcade, then any changes: ace,glide=1"},
    {"json", NULL, "print the result as JSON"},
    {"run-skill", "N", "default 100"},
    {"jump-skill", "N", "default 100"},
    {"burden", "N", "carried weight over capacity; it starts to count at 1"},
    {"setup", "ID", "the body's Setup (default 0x02000001)"},
    {"motion-table", "ID", "its MotionTable (default 0x09000001)"},
    {"help", NULL, "show help"},
    {NULL, NULL, NULL}};

acd_status add_advice(acd_error *error, const char *advice) {
    acd_error cause = *error;
    return error_set(error, cause.status, "%s%s", cause.message, advice);
}

int complain(const acd_error *error) {
    fflush(stdout);
    fprintf(stderr, "acdream: %s\n", error->message);
    return EXIT_BAD;
}

const option *option_in(const option *table, const char *name) {
    for (; table && table->name; table++)
        if (same_word(name, table->name))
            return table;
    return NULL;
}

static acd_status find_option(const option *const tables[MOST_OPTION_TABLES], const char *name,
                              const option **found, acd_error *error) {
    const char *names[2 * MOST_OPTIONS];
    size_t count = 0;
    for (int i = 0; i <= MOST_OPTION_TABLES; i++) {
        const option *table = i < MOST_OPTION_TABLES ? tables[i] : COMMON_OPTIONS;
        *found = option_in(table, name);
        if (*found)
            return ACD_OK;
        for (; table && table->name && count < COUNT_OF(names); table++)
            names[count++] = table->name;
    }
    const char *nearest = acd_nearest_name(name, names, count);
    if (nearest)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "there is no option --%.60s here; did you mean --%s?", name, nearest);
    return error_set(error, ACD_ERROR_ARGUMENT, "there is no option --%.60s here", name);
}

static bool looks_like_option(const char *word) {
    return word[0] == '-' && word[1] && !is_digit(word[1]);
}

// What a word processor or a chat program makes of two hyphens.
static bool begins_with_long_dash(const char *word) {
    return strncmp(word, "\xE2\x80\x93", 3) == 0 || strncmp(word, "\xE2\x80\x94", 3) == 0;
}

acd_status arguments_parse(int count, char **words, const option *const tables[MOST_OPTION_TABLES],
                           arguments *parsed, acd_error *error) {
    *parsed = (arguments){.words = words};
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        if (!options_ended && begins_with_long_dash(words[i]))
            return error_set(error, ACD_ERROR_ARGUMENT,
                             "\"%.60s\" begins with a long dash; an option begins with two hyphens",
                             words[i]);
        if (options_ended || !looks_like_option(words[i])) {
            words[parsed->count++] = words[i];
            continue;
        }
        options_ended = strcmp(words[i], "--") == 0;
        if (options_ended)
            continue;
        const char *start = strcmp(words[i], "-h") == 0 ? "help" : words[i] + strspn(words[i], "-");
        const char *value = strchr(start, '=');
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
        const option *known;
        if (find_option(tables, name, &known, error) != ACD_OK)
            return ACD_ERROR_ARGUMENT;
        if (known->value && !value && (i + 1 == count || strncmp(words[i + 1], "--", 2) == 0))
            return error_set(error, ACD_ERROR_ARGUMENT, "--%s needs a value: --%s %s", name, name,
                             known->value);
        if (!known->value && value)
            return error_set(error, ACD_ERROR_ARGUMENT, "--%s takes no value", name);
        if (parsed->option_count == MOST_OPTIONS)
            return error_set(error, ACD_ERROR_ARGUMENT, "there are too many options");
        if (value)
            value++; // Past the equals sign.
        else if (known->value)
            value = words[++i];
        parsed->options[parsed->option_count++] =
            (given_option){known->name, value ? value : "", known};
    }
    return ACD_OK;
}

int argument_count(const arguments *args) {
    return args->count + args->option_count;
}

argument argument_at(const arguments *args, int index) {
    if (index < args->count)
        return (argument){args->words[index], args->word_role, NULL};
    const option *known = args->options[index - args->count].known;
    const char *value = args->options[index - args->count].value;
    bool counts = known->repeats || value == option_text(args, known->name);
    return (argument){value, counts ? known->role : ROLE_OTHER, known};
}

const char *option_text(const arguments *args, const char *name) {
    for (int i = args->option_count; i-- > 0;)
        if (strcmp(args->options[i].name, name) == 0)
            return args->options[i].value;
    return NULL;
}

acd_status option_number(const arguments *args, const char *name, float least, float most,
                         float *value, acd_error *error) {
    const char *text = option_text(args, name);
    if (!text)
        return ACD_OK;
    bool is_number = acd_parse_number(text, value);
    if (is_number && *value >= least && *value <= most)
        return ACD_OK;
    char from[ACD_NUMBER_TEXT], to[ACD_NUMBER_TEXT];
    return error_set(
        error, ACD_ERROR_ARGUMENT, "--%s is \"%.40s\", but must be a number from %s to %s%s", name,
        text, acd_format_number(least, from), acd_format_number(most, to), number_advice(text));
}

acd_status option_id(const arguments *args, const char *name, uint32_t *value, acd_error *error) {
    const char *text = option_text(args, name);
    if (!text)
        return ACD_OK;
    bool is_id = parse_hex(text, value);
    if (is_id && *value != 0)
        return ACD_OK;
    return error_set(error, ACD_ERROR_ARGUMENT,
                     "--%s is \"%.40s\", but must be an id such as 0x02000001", name, text);
}

void print_options(const option *table) {
    for (; table && table->name; table++) {
        char both[48];
        snprintf(both, sizeof both, "--%s %s", table->name, table->value ? table->value : "");
        printf("  %-20s %s\n", both, table->help);
    }
}
