#include "shared/script.h"

#include "shared/arguments.h"
#include "shared/lines.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_WAIT 86400.0f
#define MOST_LINES 4000000

// In the order of line_kind, expectation and acd_key.
static const char *const COMMANDS[] = {"at",   "to",     "face",     "press", "release",
                                       "jump", "wait",   "teleport", "use",   "say",
                                       "note", "expect", "go"};
static const char *const EXPECTATIONS[] = {"at",       "blocked",  "cell",    "landblock",
                                           "grounded", "airborne", "indoors", "outdoors",
                                           "open",     "closed"};
static const char *const KEYS[] = {"forward",   "back", "right", "left",   "turn-right",
                                   "turn-left", "walk", "jump",  "autorun"};

static acd_status take_name(char **rest, const char *what, const char *const *names, size_t count,
                            uint32_t *index, acd_error *error) {
    char *word = *rest, hint[96], choices[160] = "";
    *rest += strcspn(word, " \t,;");
    bool next_is_cell = **rest && **rest != ' ';
    if (**rest)
        *(*rest)++ = 0;
    *rest = next_is_cell ? unquoted(trimmed(*rest)) : trimmed(*rest);
    for (*index = 0; *index < count; ++*index) {
        if (same_text(word, names[*index]))
            return ACD_OK;
        size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", used ? ", " : "; choose ",
                 names[*index]);
    }
    return refuse(error, ACD_ERROR_FORMAT, "\"%.40s\" is not %s%s", word, what,
                  *suggestion(word, names, count, hint) ? hint : choices);
}

static acd_status read_number(script_line *line, float least, float most, const char *form,
                              acd_error *error) {
    if (acd_parse_number(line->text, &line->value) && line->value >= least && line->value <= most)
        return ACD_OK;
    return refuse(error, ACD_ERROR_FORMAT, "%s needs %s, not \"%.40s\"%s", COMMANDS[line->kind],
                  form, line->text, number_advice(line->text));
}

static acd_status read_location(acd_view *view, script_line *line, acd_error *error) {
    if (!*line->text)
        return refuse(error, ACD_ERROR_FORMAT, "%s needs a place, a /loc or map coordinates",
                      COMMANDS[line->kind]);
    return acd_parse_location(view, line->text, 0, &line->position, error);
}

static acd_status nothing_more(const char *rest, acd_error *error) {
    return *rest ? refuse(error, ACD_ERROR_FORMAT, "\"%.40s\" is one word too many", rest) : ACD_OK;
}

static acd_status read_expectation(acd_view *view, script_line *line, char *rest,
                                   acd_error *error) {
    uint32_t index;
    if (take_name(&rest, "something to expect", EXPECTATIONS, LENGTH_OF(EXPECTATIONS), &index,
                  error))
        return ACD_ERROR_FORMAT;
    line->expected = (expectation)index;
    line->text = rest = unquoted(rest);
    switch (line->expected) {
    case EXPECT_AT:
    case EXPECT_BLOCKED:
        return read_location(view, line, error);
    case EXPECT_CELL:
        return parse_id(rest, &line->id)
                   ? ACD_OK
                   : refuse(error, ACD_ERROR_FORMAT, "\"%.40s\" is not a cell such as 0xA9B40107",
                            rest);
    case EXPECT_LANDBLOCK:
        return parse_landblock(rest, &line->id, error);
    case EXPECT_OPEN:
    case EXPECT_CLOSED:
        return *rest ? ACD_OK : refuse(error, ACD_ERROR_FORMAT, "the door's name is missing");
    default:
        return nothing_more(rest, error);
    }
}

static acd_status read_line(acd_view *view, const line_reader *r, script_line *line, char *rest,
                            acd_error *error) {
    uint32_t index;
    if (take_name(&rest, "a command", COMMANDS, LENGTH_OF(COMMANDS), &index, error))
        return refuse(error, ACD_ERROR_FORMAT, "%s%s", error->message, lines_advice(r));
    line->kind = (line_kind)index;
    line->text = rest = line->kind == LINE_SAY || line->kind == LINE_NOTE ? rest : unquoted(rest);
    switch (line->kind) {
    case LINE_FACE:
        return read_number(line, -1e6f, 1e6f, "degrees clockwise from north", error);
    case LINE_PRESS:
    case LINE_RELEASE:
        if (take_name(&rest, "a key", KEYS, LENGTH_OF(KEYS), &line->id, error))
            return ACD_ERROR_FORMAT;
        return nothing_more(rest, error);
    case LINE_JUMP:
        line->value = 1;
        return *rest ? read_number(line, 0, 1, "a charge from 0 to 1", error) : ACD_OK;
    case LINE_WAIT:
        return read_number(line, 0, LONGEST_WAIT, "seconds, from 0 to 86400", error);
    case LINE_SAY:
    case LINE_NOTE:
        return *rest ? ACD_OK
                     : refuse(error, ACD_ERROR_FORMAT, "%s needs some text", COMMANDS[index]);
    case LINE_USE:
        return ACD_OK;
    case LINE_EXPECT:
        return read_expectation(view, line, rest, error);
    default:
        return read_location(view, line, error);
    }
}

static bool make_room(script *s, size_t *capacity) {
    if (s->count < *capacity)
        return true;
    script_line *grown = realloc(s->lines, (*capacity * 2 + 64) * sizeof *grown);
    if (!grown)
        return false;
    s->lines = grown;
    *capacity = *capacity * 2 + 64;
    return true;
}

acd_status script_parse(acd_view *view, char *text, const char *label, script *s,
                        acd_error *error) {
    *s = (script){.label = label, .text = text};
    size_t capacity = 0;
    line_reader r = lines_of(text);
    for (char *line; (line = lines_next(&r));) {
        if (r.count == 1 && same_text(line, "uTank2 NAV 1.2"))
            return refuse(error, ACD_ERROR_FORMAT,
                          "%s: is a VTank route; give it as a file whose name ends in .nav", label);
        if (s->count == MOST_LINES)
            return refuse(error, ACD_ERROR_FORMAT, "%s: has more than the limit of %d commands",
                          label, MOST_LINES);
        if (!make_room(s, &capacity))
            return refuse(error, ACD_ERROR_MEMORY, "out of memory");
        s->lines[s->count] = (script_line){.number = r.number};
        acd_status status = read_line(view, &r, &s->lines[s->count++], line, error);
        if (status != ACD_OK)
            return refuse(error, status, "%s:%d: %s", label, r.number, error->message);
    }
    return s->count ? ACD_OK : refuse(error, ACD_ERROR_FORMAT, "%s: the script is empty", label);
}

static acd_status read_nav(const char *path, script *s, acd_error *error) {
    *s = (script){.label = path, .count = 1, .lines = calloc(1, sizeof *s->lines)};
    if (!s->lines)
        return refuse(error, ACD_ERROR_MEMORY, "out of memory");
    s->lines[0] = (script_line){LINE_NAV, .text = ""};
    acd_nav_follower *trial = NULL;
    acd_status status = acd_nav_read(path, &s->nav, error);
    if (status == ACD_OK && (status = acd_nav_follower_create(s->nav, NULL, &trial, error)))
        refuse(error, status, "%s: %s", path, error->message);
    acd_nav_follower_free(trial);
    return status;
}

acd_status script_read(acd_view *view, const char *path, script *s, acd_error *error) {
    char *text;
    *s = (script){0};
    if (strrchr(path, '.') && same_text(strrchr(path, '.'), ".nav"))
        return read_nav(path, s, error);
    acd_status status = acd_read_text(path, &text, error);
    if (status != ACD_OK)
        return status;
    return script_parse(view, text, strcmp(path, "-") == 0 ? "standard input" : path, s, error);
}

void script_free(script *s) {
    acd_free(s->text);
    free(s->lines);
    acd_nav_free(s->nav);
    *s = (script){0};
}

acd_status script_check_offline(const script *s, bool already_placed, acd_error *error) {
    for (const script_line *line = s->lines; line < s->lines + s->count; line++) {
        already_placed |= line->kind == LINE_AT || line->kind == LINE_TELEPORT || s->nav;
        const char *problem = NULL;
        if (line->kind == LINE_SAY)
            problem = "say needs a server; add --live";
        else if (!already_placed && line->kind != LINE_NOTE && line->kind != LINE_PRESS)
            problem = "the player is nowhere yet; begin with a line such as \"at 42.1N, 33.6E\"";
        if (problem)
            return refuse(error, ACD_ERROR_FORMAT, "%s:%d: %s", s->label, line->number, problem);
    }
    if (already_placed)
        return ACD_OK;
    return refuse(error, ACD_ERROR_FORMAT, "%s: no line says where to start", s->label);
}
