// The presets, and rules as text.
#include "body/body.h"

#include "base/words.h"

#include <acdream/text.h>

#include <assert.h>

#define RETAIL                                                                                     \
    .glide = true, .fresh_cells = true, .retail_shapes = true, .full_reach = true,                 \
    .free_buried = true, .retail_limits = true, .retail_ticks = true, .unstick = true,             \
    .default_step_up = 2

// Traces name these. A change to what one does belongs in replay's list of corrections.
static const char *const PRESET_NAMES[] = {"retail", "ace", "arcade"};
static const acd_rules PRESETS[] = {
    {RETAIL},
    {0},
    {RETAIL, .over_ledges = true, .gravity = 20, .jump_speed = 10, .air_steering = 0.2f},
};
static_assert(COUNT_OF(PRESET_NAMES) == COUNT_OF(PRESETS), "a name for each preset");

typedef struct {
    const char *name;
    size_t offset;
    float most; // 0 for a switch.
} rule_field;

#define FIELD(name, most)                                                                          \
    { #name, offsetof(acd_rules, name), most }
static const rule_field FIELDS[] = {
    FIELD(glide, 0),        FIELD(fresh_cells, 0), FIELD(retail_shapes, 0),
    FIELD(full_reach, 0),   FIELD(free_buried, 0), FIELD(retail_limits, 0),
    FIELD(unstick, 0),      FIELD(over_ledges, 0), FIELD(default_step_up, 100),
    FIELD(gravity, 1000),   FIELD(jump_speed, 50), FIELD(air_steering, 10),
    FIELD(retail_ticks, 0),
};

acd_rules rules_retail(void) {
    return PRESETS[0];
}

static float get_field(const acd_rules *rules, const rule_field *f) {
    const void *at = (const char *)rules + f->offset;
    return f->most > 0 ? *(const float *)at : (float)*(const bool *)at;
}

static void set_field(acd_rules *rules, const rule_field *f, float value) {
    void *at = (char *)rules + f->offset;
    if (f->most > 0)
        *(float *)at = value;
    else
        *(bool *)at = value != 0;
}

static acd_status check_value(const rule_field *f, float value, acd_error *error) {
    if (f->most > 0 ? value >= 0 && value <= f->most : value == 0 || value == 1)
        return ACD_OK;
    if (f->most == 0)
        return error_set(error, ACD_ERROR_ARGUMENT, "the rule %s must be 0 or 1", f->name);
    return error_set(error, ACD_ERROR_ARGUMENT, "the rule %s must be a number from 0 to %d",
                     f->name, (int)f->most);
}

acd_status rules_check(const acd_rules *rules, acd_error *error) {
    acd_status status = ACD_OK;
    for (size_t i = 0; i < COUNT_OF(FIELDS) && status == ACD_OK; i++)
        status = check_value(&FIELDS[i], get_field(rules, &FIELDS[i]), error);
    return status;
}

static float value_of(char *text, const rule_field *f) {
    float value;
    if (!text) // A switch may be named alone.
        return f->most == 0 ? 1 : NAN;
    text = trim(text);
    if (f->most == 0 && (same_word(text, "true") || same_word(text, "false")))
        return same_word(text, "true");
    return acd_parse_number(text, &value) ? value : NAN;
}

// A trace's line of rules comes back from a spreadsheet as cells, with its separator and quotes.
// A comma between digits is a decimal one.
static char *next_rule(char **rest) {
    char *rule = *rest, *end = rule;
    while (*end && !(strchr(",;\t", *end) && !(*end == ',' && is_digit(end[1]))))
        end++;
    *rest = *end ? end + 1 : NULL;
    *end = 0;
    for (char *quote = strchr(rule, '"'); quote; quote = strchr(quote, '"'))
        *quote = ' ';
    return trim(rule);
}

static acd_status parse_change(char *text, acd_rules *rules, acd_error *error) {
    const char *names[COUNT_OF(FIELDS)], *name = trim(next_piece(&text, '='));
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        names[i] = FIELDS[i].name;
        if (!same_word(name, names[i]))
            continue;
        float value = value_of(text, &FIELDS[i]);
        set_field(rules, &FIELDS[i], value);
        return check_value(&FIELDS[i], value, error);
    }
    const char *nearest = acd_nearest_name(name, names, COUNT_OF(names));
    return error_set(error, ACD_ERROR_ARGUMENT, "no rule is called \"%.40s\"%s%s%s", name,
                     nearest ? "; did you mean " : "", nearest ? nearest : "", nearest ? "?" : "");
}

acd_status acd_parse_rules(const char *text, acd_rules *rules, acd_error *error) {
    char copy[512], *rest = copy;
    if (strlen(text) >= sizeof copy)
        return error_set(error, ACD_ERROR_ARGUMENT, "the rules are too long");
    memcpy(copy, text, strlen(text) + 1);
    const char *name = next_rule(&rest);
    size_t preset = 0;
    while (preset < COUNT_OF(PRESETS) && !same_word(name, PRESET_NAMES[preset]))
        preset++;
    if (preset == COUNT_OF(PRESETS)) {
        const char *nearest = acd_nearest_name(name, PRESET_NAMES, COUNT_OF(PRESETS));
        return error_set(error, ACD_ERROR_ARGUMENT, "\"%.40s\" is not a set of rules%s%s%s", name,
                         nearest ? "; did you mean " : ": choose retail, ace or arcade",
                         nearest ? nearest : "", nearest ? "?" : "");
    }
    acd_rules parsed = PRESETS[preset];
    while (rest) {
        char *change = next_rule(&rest);
        acd_status status = *change ? parse_change(change, &parsed, error) : ACD_OK;
        if (status != ACD_OK)
            return status;
    }
    *rules = parsed;
    return ACD_OK;
}

static size_t differences(const acd_rules *a, const acd_rules *b) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
        if (get_field(a, &FIELDS[i]) != get_field(b, &FIELDS[i]))
            count++;
    return count;
}

bool rules_equal(const acd_rules *a, const acd_rules *b) {
    return differences(a, b) == 0;
}

void rules_write(buffer *out, const acd_rules *rules) {
    size_t nearest = 0;
    for (size_t i = 1; i < COUNT_OF(PRESETS); i++)
        if (differences(rules, &PRESETS[i]) < differences(rules, &PRESETS[nearest]))
            nearest = i;
    buffer_text(out, PRESET_NAMES[nearest]);
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        float value = get_field(rules, &FIELDS[i]);
        if (value == get_field(&PRESETS[nearest], &FIELDS[i]))
            continue;
        buffer_format(out, ",%s=", FIELDS[i].name);
        buffer_number(out, value);
    }
}
