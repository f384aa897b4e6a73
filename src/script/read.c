// A script's text into its lines. All of it is read before any of it runs.
#include "script/script.h"

#include "base/words.h"
#include "format/encoding.h"
#include "format/lines.h"
#include "format/loc.h"
#include "os/file.h"
#include "player/player.h"

#include <acdream/text.h>

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_WAIT 86400.0f
#define MOST_LINES 4000000

static const char *const COMMAND_NAMES[] = {
    [LINE_AT] = "at",           [LINE_TO] = "to",
    [LINE_FACE] = "face",       [LINE_PRESS] = "press",
    [LINE_RELEASE] = "release", [LINE_JUMP] = "jump",
    [LINE_WAIT] = "wait",       [LINE_TELEPORT] = "teleport",
    [LINE_USE] = "use",         [LINE_SAY] = "say",
    [LINE_NOTE] = "note",       [LINE_EXPECT] = "expect",
    [LINE_GO] = "go",           [LINE_WITH] = "with",
    [LINE_RECALL] = "recall"};
static_assert(COUNT_OF(COMMAND_NAMES) == LINE_NAV, "a name for each command");

static const char *const EXPECTATION_NAMES[] = {[EXPECT_AT] = "at",
                                                [EXPECT_BLOCKED] = "blocked",
                                                [EXPECT_CELL] = "cell",
                                                [EXPECT_LANDBLOCK] = "landblock",
                                                [EXPECT_GROUNDED] = "grounded",
                                                [EXPECT_AIRBORNE] = "airborne",
                                                [EXPECT_INDOORS] = "indoors",
                                                [EXPECT_OUTDOORS] = "outdoors",
                                                [EXPECT_OPEN] = "open",
                                                [EXPECT_CLOSED] = "closed"};
static_assert(COUNT_OF(EXPECTATION_NAMES) == EXPECT_CLOSED + 1, "a name for each expectation");

static const char *const WITH_NAMES[] = {[WITH_RUN_SKILL] = "run-skill",
                                         [WITH_RUN_RATE] = "run-rate",
                                         [WITH_JUMP_SKILL] = "jump-skill",
                                         [WITH_BURDEN] = "burden",
                                         [WITH_RULES] = "rules",
                                         [WITH_SETUP] = "setup",
                                         [WITH_MOTION_TABLE] = "motion-table",
                                         [WITH_SCALE] = "scale",
                                         [WITH_LEVEL] = "level",
                                         [WITH_FLAG] = "flag",
                                         [WITH_KEY] = "key",
                                         [WITH_RECALL] = "recall"};
static_assert(COUNT_OF(WITH_NAMES) == WITH_RECALL + 1, "a name for each setting");

static const char *const KEY_NAMES[] = {[ACD_KEY_FORWARD] = "forward",
                                        [ACD_KEY_BACK] = "back",
                                        [ACD_KEY_RIGHT] = "right",
                                        [ACD_KEY_LEFT] = "left",
                                        [ACD_KEY_TURN_RIGHT] = "turn-right",
                                        [ACD_KEY_TURN_LEFT] = "turn-left",
                                        [ACD_KEY_WALK] = "walk",
                                        [ACD_KEY_JUMP] = "jump",
                                        [ACD_KEY_AUTORUN] = "autorun"};
static_assert(COUNT_OF(KEY_NAMES) == ACD_KEY_AUTORUN + 1, "a name for each key");

typedef struct {
    acd_view *view;
    acd_script_read_options options;
    script_line *line;
    char *rest; // Of the line.
    acd_error *error;
} script_reader;

// ---- Words

// A spreadsheet may have put the words in cells of their own.
static const char *take_word(script_reader *r) {
    char *word = r->rest;
    char *end = word + strcspn(word, " \t,;");
    bool next_is_cell = *end && *end != ' ';
    r->rest = trim(*end ? end + 1 : end);
    if (next_is_cell)
        r->rest = lines_unquote(r->rest);
    *end = 0;
    return word;
}

static acd_status take_name(script_reader *r, const char *what, const char *const *names,
                            size_t count, uint32_t *index) {
    const char *word = take_word(r);
    for (*index = 0; *index < count; ++*index)
        if (same_word(word, names[*index]))
            return ACD_OK;
    const char *nearest = acd_nearest_name(word, names, count);
    if (nearest)
        return error_set(r->error, ACD_ERROR_FORMAT, "\"%.40s\" is not %s; did you mean %s?", word,
                         what, nearest);
    char choices[160] = "";
    for (size_t i = 0; i < count; i++) {
        size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", i ? ", " : "", names[i]);
    }
    return error_set(r->error, ACD_ERROR_FORMAT, "\"%.40s\" is not %s; choose %s", word, what,
                     choices);
}

static acd_status take_number(script_reader *r, float least, float most, const char *form) {
    script_line *line = r->line;
    if (acd_parse_number(r->rest, &line->value) && line->value >= least && line->value <= most)
        return ACD_OK;
    const char *name = line->kind == LINE_WITH ? WITH_NAMES[line->with] : COMMAND_NAMES[line->kind];
    return error_set(r->error, ACD_ERROR_FORMAT, "%s needs %s, not \"%.40s\"%s", name, form,
                     r->rest, number_advice(r->rest));
}

static acd_status take_id(script_reader *r) {
    if (parse_whole(r->rest, &r->line->id))
        return ACD_OK;
    return error_set(r->error, ACD_ERROR_FORMAT, "\"%.40s\" is not an id such as 0x02000001",
                     r->rest);
}

static acd_status take_cell(script_reader *r) {
    acd_status status = loc_parse_cell(r->rest, &r->line->id, r->error);
    if (status != ACD_ERROR_NOT_FOUND)
        return status;
    return error_set(r->error, ACD_ERROR_FORMAT, "\"%.40s\" is not a cell such as 0xA9B40107",
                     r->rest);
}

static acd_status take_location(script_reader *r) {
    if (!*r->rest)
        return error_set(r->error, ACD_ERROR_FORMAT, "%s needs a place, a /loc or map coordinates",
                         COMMAND_NAMES[r->line->kind]);
    if (r->options.on_location)
        r->options.on_location(r->options.user, r->rest);
    return acd_scene_parse_location(r->options.scene, r->view, r->rest, 0, &r->line->position,
                                    r->error);
}

static acd_status take_text(const script_reader *r, const char *command) {
    if (!*r->rest)
        return error_set(r->error, ACD_ERROR_FORMAT, "%s needs some text", command);
    return ACD_OK;
}

// NAME, or NAME=LOC.
static acd_status take_recall(script_reader *r) {
    char *place = strchr(r->rest, '=');
    if (!place)
        return take_text(r, WITH_NAMES[WITH_RECALL]);
    *place = 0;
    r->line->text = trim(r->rest);
    r->rest = trim(place + 1);
    return take_location(r);
}

static acd_status take_nothing(const script_reader *r) {
    if (*r->rest)
        return error_set(r->error, ACD_ERROR_FORMAT, "\"%.40s\" is one word too many", r->rest);
    return ACD_OK;
}

// ---- Lines

static acd_status read_expectation(script_reader *r) {
    uint32_t index;
    acd_status status =
        take_name(r, "something to expect", EXPECTATION_NAMES, COUNT_OF(EXPECTATION_NAMES), &index);
    if (status != ACD_OK)
        return status;
    r->rest = lines_unquote(r->rest);
    r->line->expected = (expectation)index;
    r->line->text = r->rest;
    switch (r->line->expected) {
    case EXPECT_AT:
    case EXPECT_BLOCKED:
        return take_location(r);
    case EXPECT_CELL:
        return take_cell(r);
    case EXPECT_LANDBLOCK:
        return parse_landblock(r->rest, &r->line->id, r->error);
    case EXPECT_OPEN:
    case EXPECT_CLOSED:
        if (!*r->rest)
            return error_set(r->error, ACD_ERROR_FORMAT, "the door's name is missing");
        return ACD_OK;
    case EXPECT_GROUNDED:
    case EXPECT_AIRBORNE:
    case EXPECT_INDOORS:
    case EXPECT_OUTDOORS:
        break;
    }
    return take_nothing(r);
}

static acd_status read_with(script_reader *r) {
    uint32_t index;
    acd_status status = take_name(r, "something to set", WITH_NAMES, COUNT_OF(WITH_NAMES), &index);
    if (status != ACD_OK)
        return status;
    r->rest = lines_unquote(r->rest);
    r->line->with = (with_kind)index;
    r->line->text = r->rest;
    acd_rules rules;
    switch (r->line->with) {
    case WITH_RULES:
        return acd_parse_rules(r->rest, &rules, r->error);
    case WITH_SETUP:
    case WITH_MOTION_TABLE:
        return take_id(r);
    case WITH_RUN_RATE:
    case WITH_SCALE:
        return take_number(r, 0.01f, 100, "a number from 0.01 to 100");
    case WITH_FLAG:
    case WITH_KEY:
        return take_text(r, WITH_NAMES[r->line->with]);
    case WITH_RECALL:
        return take_recall(r);
    case WITH_LEVEL:
    case WITH_RUN_SKILL:
    case WITH_JUMP_SKILL:
    case WITH_BURDEN:
        break;
    }
    return take_number(r, 0, 1e6f, "a number from 0 to a million");
}

static acd_status read_key(script_reader *r) {
    acd_status status = take_name(r, "a key", KEY_NAMES, COUNT_OF(KEY_NAMES), &r->line->id);
    return status == ACD_OK ? take_nothing(r) : status;
}

// A /loc picks out one of several objects with one name.
static acd_status read_use(script_reader *r) {
    bool is_loc = strncmp(r->rest, "0x", 2) == 0 && strchr(r->rest, '[');
    return is_loc ? take_location(r) : ACD_OK;
}

static acd_status read_arguments(script_reader *r) {
    script_line *line = r->line;
    bool is_speech = line->kind == LINE_SAY || line->kind == LINE_NOTE;
    if (!is_speech)
        r->rest = lines_unquote(r->rest);
    line->text = r->rest;
    switch (line->kind) {
    case LINE_FACE:
        return take_number(r, -1e6f, 1e6f, "degrees clockwise from north");
    case LINE_PRESS:
    case LINE_RELEASE:
        return read_key(r);
    case LINE_JUMP:
        line->value = 1;
        return *r->rest ? take_number(r, 0, 1, "a charge from 0 to 1") : ACD_OK;
    case LINE_WAIT:
        return take_number(r, 0, LONGEST_WAIT, "seconds, from 0 to 86400");
    case LINE_SAY:
    case LINE_NOTE:
    case LINE_RECALL:
        return take_text(r, COMMAND_NAMES[line->kind]);
    case LINE_USE:
        return read_use(r);
    case LINE_EXPECT:
        return read_expectation(r);
    case LINE_WITH:
        return read_with(r);
    case LINE_AT:
    case LINE_TO:
    case LINE_TELEPORT:
    case LINE_GO:
        return take_location(r);
    case LINE_NAV:
        break;
    }
    assert(!"no command has that kind");
    return ACD_OK;
}

static acd_status read_line(script_reader *r, const list_reader *list) {
    uint32_t index;
    acd_error cause;
    script_reader command = *r;
    command.error = &cause;
    if (take_name(&command, "a command", COMMAND_NAMES, COUNT_OF(COMMAND_NAMES), &index) != ACD_OK)
        return error_set(r->error, ACD_ERROR_FORMAT, "%s%s", cause.message, lines_advice(list));
    r->rest = command.rest;
    r->line->kind = (line_kind)index;
    return read_arguments(r);
}

static bool is_speech(const char *line) {
    char command[8];
    snprintf(command, sizeof command, "%.*s", (int)strcspn(line, " \t,;"), line);
    return same_word(command, COMMAND_NAMES[LINE_SAY]) ||
           same_word(command, COMMAND_NAMES[LINE_NOTE]);
}

static acd_status read_lines(script_reader *r, acd_script *script) {
    list_reader list = lines_of(script->text);
    list.is_speech = is_speech;
    for (r->rest = lines_next(&list); r->rest; r->rest = lines_next(&list)) {
        if (list.count == 1 && same_word(r->rest, "uTank2 NAV 1.2"))
            return error_set(r->error, ACD_ERROR_FORMAT,
                             "%s: is a VTank route; give it as a file whose name ends in .nav",
                             script->label);
        if (script->lines.count == MOST_LINES)
            return error_set(r->error, ACD_ERROR_FORMAT,
                             "%s: has more than the limit of %d commands", script->label,
                             MOST_LINES);
        if (!ARRAY_PUSH(script->lines, (script_line){.number = list.number}))
            return error_no_memory(r->error);
        r->line = &script->lines.items[script->lines.count - 1];
        acd_status status = read_line(r, &list);
        if (status != ACD_OK)
            return error_prefix(r->error, status, "%s:%d", script->label, list.number);
    }
    if (script->lines.count == 0)
        return error_set(r->error, ACD_ERROR_FORMAT, "%s: the script is empty", script->label);
    return ACD_OK;
}

// ---- Files

static acd_status read_nav(const char *path, const char *which, acd_script *script,
                           acd_error *error) {
    if (!ARRAY_PUSH(script->lines, (script_line){LINE_NAV, .text = ""}))
        return error_no_memory(error);
    acd_status status = acd_nav_read_route(path, which, &script->nav, error);
    if (status != ACD_OK)
        return status;
    // So that one which cannot be followed is refused now.
    acd_nav_follower *trial;
    status = acd_nav_follower_create(script->nav, NULL, &trial, error);
    acd_nav_follower_free(trial);
    return status == ACD_OK ? ACD_OK : error_prefix(error, status, "%s", path);
}

static acd_status begin_script(const char *label, acd_script **script, acd_error *error) {
    *script = calloc(1, sizeof **script);
    if (*script)
        (*script)->label = strdup(label);
    return *script && (*script)->label ? ACD_OK : error_no_memory(error);
}

static acd_status end_script(acd_status status, acd_script **script) {
    if (status != ACD_OK) {
        acd_script_free(*script);
        *script = NULL;
    }
    return status;
}

acd_status acd_script_read(acd_view *view, const char *path, const acd_script_read_options *options,
                           acd_script **script, acd_error *error) {
    acd_status status = begin_script(file_label(path), script, error);
    if (status != ACD_OK)
        return end_script(status, script);
    if (path_names_vtank_file(path))
        return end_script(read_nav(path, options ? options->route : NULL, *script, error), script);
    script_reader r = {view, options ? *options : (acd_script_read_options){0}, .error = error};
    status = acd_read_text(path, &(*script)->text, error);
    if (status == ACD_OK)
        status = read_lines(&r, *script);
    return end_script(status, script);
}

acd_status acd_script_parse(acd_view *view, const char *text, const char *name, acd_script **script,
                            acd_error *error) {
    acd_status status = begin_script(name, script, error);
    if (status == ACD_OK)
        status = encoding_clean_text(text, strlen(text), name, &(*script)->text, error);
    if (status == ACD_OK)
        status = read_lines(&(script_reader){view, .error = error}, *script);
    return end_script(status, script);
}

void acd_script_free(acd_script *script) {
    if (!script)
        return;
    free(script->label);
    free(script->text);
    free(script->lines.items);
    acd_nav_free(script->nav);
    free(script);
}

acd_status acd_script_check_live(const acd_script *script, acd_error *error) {
    for (size_t i = 0; i < script->lines.count; i++) {
        const script_line *line = &script->lines.items[i];
        if (line->kind == LINE_SAY &&
            check_text_for_server("text", line->text, LONGEST_SPEECH, error) != ACD_OK)
            return error_prefix(error, ACD_ERROR_FORMAT, "%s:%d", script->label, line->number);
    }
    return ACD_OK;
}

acd_status acd_script_check_offline(const acd_script *script, bool already_placed,
                                    acd_error *error) {
    for (size_t i = 0; i < script->lines.count; i++) {
        const script_line *line = &script->lines.items[i];
        already_placed |=
            line->kind == LINE_AT || line->kind == LINE_TELEPORT || line->kind == LINE_NAV;
        bool needs_place =
            line->kind != LINE_NOTE && line->kind != LINE_PRESS && line->kind != LINE_WITH;
        const char *problem = NULL;
        if (line->kind == LINE_SAY)
            problem = "say needs a server; add --live";
        else if (needs_place && !already_placed)
            problem = "the player is nowhere yet; begin with a line such as \"at 42.1N, 33.6E\"";
        if (problem)
            return error_set(error, ACD_ERROR_FORMAT, "%s:%d: %s", script->label, line->number,
                             problem);
    }
    if (!already_placed)
        return error_set(error, ACD_ERROR_FORMAT, "%s: no line says where to start", script->label);
    return ACD_OK;
}
