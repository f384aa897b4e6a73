// The text of .nav files: one value a line, in an order that each node's type fixes.
#include "navtext/navfile.h"

#include "base/words.h"
#include "format/table.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const char HEADER[] = "uTank2 NAV 1.2";

typedef enum {
    FIELD_NONE,
    FIELD_INTEGER,
    FIELD_NUMBER,
    FIELD_TIME, // A number that can reach thousands.
    FIELD_BOOLEAN,
    FIELD_TEXT,
    FIELD_UNUSED,
} field_kind;

typedef struct {
    field_kind kind;
    size_t offset;
    const char *name;
} field;

#define FIELD(kind, member, name)                                                                  \
    { FIELD_##kind, offsetof(acd_nav_node, member), name }

static const field PLACE[] = {FIELD(NUMBER, at.east, "the east-west coordinate"),
                              FIELD(NUMBER, at.north, "the north-south coordinate"),
                              FIELD(NUMBER, at.height, "the height"),
                              {FIELD_UNUSED, 0, "the 0 after the height"},
                              {0}};
static const field NOTHING[] = {{0}};
static const field OLD_PORTAL[] = {FIELD(INTEGER, id, "the portal's id"), {0}};
static const field RECALL[] = {FIELD(INTEGER, id, "the spell's id"), {0}};
static const field PAUSE[] = {FIELD(TIME, milliseconds, "the length of the pause"), {0}};
static const field CHAT[] = {FIELD(TEXT, text, "the chat text"), {0}};
static const field VENDOR[] = {
    FIELD(INTEGER, id, "the vendor's id"), FIELD(TEXT, text, "the vendor's name"), {0}};
static const field OBJECT[] = {
    FIELD(TEXT, text, "the object's name"),
    FIELD(INTEGER, id, "the object's class"),
    FIELD(BOOLEAN, flag, "the object's flag"),
    FIELD(NUMBER, object_at.east, "the object's east-west coordinate"),
    FIELD(NUMBER, object_at.north, "the object's north-south coordinate"),
    FIELD(NUMBER, object_at.height, "the object's height"),
    {0}};
static const field JUMP[] = {FIELD(NUMBER, heading, "the jump's heading"),
                             FIELD(BOOLEAN, flag, "the jump's walk key"),
                             FIELD(TIME, milliseconds, "the jump's charge time"),
                             {0}};
// What follows the place, by type.
static const field *const DETAILS[] = {
    [ACD_NODE_POINT] = NOTHING,      [ACD_NODE_OLD_PORTAL] = OLD_PORTAL,
    [ACD_NODE_RECALL] = RECALL,      [ACD_NODE_PAUSE] = PAUSE,
    [ACD_NODE_CHAT] = CHAT,          [ACD_NODE_VENDOR] = VENDOR,
    [ACD_NODE_USE] = OBJECT,         [ACD_NODE_TALK] = OBJECT,
    [ACD_NODE_CHECKPOINT] = NOTHING, [ACD_NODE_JUMP] = JUMP};
static_assert(COUNT_OF(DETAILS) == ACD_NODE_JUMP + 1, "fields for each type of node");
static const field TARGET[] = {
    FIELD(TEXT, text, "the target's name"), FIELD(INTEGER, id, "the target's id"), {0}};

// ---- Reading

// A file that has been converted twice has two carriage returns.
size_t nav_line_break_length(const char *text) {
    if (text[0] != '\r')
        return text[0] == '\n' ? 1 : 0;
    if (text[1] == '\n')
        return 2;
    return text[1] == '\r' && text[2] == '\n' ? 3 : 1;
}

char *nav_next_line(line_reader *r) {
    char *line = r->rest;
    r->line++;
    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\r\n");
    r->rest = end + nav_line_break_length(end);
    *end = 0;
    return line;
}

char *nav_next_filled_line(line_reader *r) {
    char *line = nav_next_line(r);
    while (line && table_is_blank(line))
        line = nav_next_line(r);
    return line;
}

const char *nav_line_after_end(line_reader *r) {
    char *line = nav_next_filled_line(r);
    while (line && *trim(line) == '\x1A')
        line = nav_next_filled_line(r);
    return line;
}

// Text may be empty, and a number follows it. So an empty line is the text only if one comes next.
static char *next_text(line_reader *r) {
    char *line = nav_next_line(r);
    const char *next =
        line && !*line && !r->is_embedded ? r->rest + strspn(r->rest, " \t\r\n") : "";
    double number;
    const char *end = scan_double_or_comma(next, &number);
    if (*next && !(end && strchr("\r\n", end[strspn(end, " \t")])))
        line = nav_next_filled_line(r);
    return line && r->in_cells ? table_only_cell(line) : line;
}

static bool parse_value(field_kind kind, const char *text, void *value) {
    if (kind == FIELD_BOOLEAN) {
        *(bool *)value = same_word(text, "True");
        return *(bool *)value || same_word(text, "False");
    }
    if (kind == FIELD_INTEGER) // As unsigned, since some tools write ids without a sign.
        return parse_whole(text, (uint32_t *)value);
    double number;
    const char *end = scan_double_or_comma(text, &number);
    if (!end || *end || (kind == FIELD_TIME && may_mark_thousands(text, ',')))
        return false;
    if (kind != FIELD_UNUSED)
        *(double *)value = number;
    return true;
}

static acd_status read_value(line_reader *r, field_kind kind, const char *name, void *value,
                             acd_error *error) {
    static const char *const FORMS[] = {
        [FIELD_INTEGER] = "a whole number",
        [FIELD_NUMBER] = "a number",
        [FIELD_TIME] = "milliseconds, with a point for decimals and nothing for thousands",
        [FIELD_BOOLEAN] = "True or False",
        [FIELD_UNUSED] = "a number"};
    static_assert(COUNT_OF(FORMS) == FIELD_UNUSED + 1, "a form for each kind of field");
    char *line = kind == FIELD_TEXT ? next_text(r) : nav_next_filled_line(r);
    if (!line)
        return error_set(error, ACD_ERROR_FORMAT, "the file is cut short: %s is missing", name);
    if (kind == FIELD_TEXT) {
        *(const char **)value = line;
        return ACD_OK;
    }
    line = table_only_cell(line);
    if (!parse_value(kind, line, value))
        return error_set(error, ACD_ERROR_FORMAT, "%s must be %s, not \"%.40s\"", name, FORMS[kind],
                         line);
    return ACD_OK;
}

acd_status nav_read_integer(line_reader *r, const char *name, int32_t *value, acd_error *error) {
    return read_value(r, FIELD_INTEGER, name, value, error);
}

static acd_status read_fields(line_reader *r, const field *fields, acd_nav_node *node,
                              acd_error *error) {
    acd_status status = ACD_OK;
    for (const field *f = fields; f->kind && status == ACD_OK; f++)
        status = read_value(r, f->kind, f->name, (char *)node + f->offset, error);
    return status;
}

static acd_status read_node(line_reader *r, owned_nav *nav, acd_error *error) {
    int32_t type = 0;
    acd_status status = read_value(r, FIELD_INTEGER, "the node's type", &type, error);
    if (status == ACD_OK && (uint32_t)type >= COUNT_OF(DETAILS))
        return error_set(error, ACD_ERROR_FORMAT, "the node type %d is unknown; types are 0 to 9",
                         type);
    acd_nav_node node = {.type = (acd_node_type)type, .line = (uint32_t)r->line};
    if (status == ACD_OK)
        status = read_fields(r, PLACE, &node, error);
    if (status == ACD_OK)
        status = read_fields(r, DETAILS[type], &node, error);
    if (status != ACD_OK)
        return status;
    return nav_add(nav, node) ? ACD_OK : error_no_memory(error);
}

static acd_status read_nodes(line_reader *r, owned_nav *nav, acd_error *error) {
    int32_t count = 0;
    acd_status status = read_value(r, FIELD_INTEGER, "the number of nodes", &count, error);
    if (status == ACD_OK && (count < 0 || count > MOST_NAV_NODES))
        return error_set(error, ACD_ERROR_FORMAT, "the number of nodes must be from 0 to %d",
                         MOST_NAV_NODES);
    for (int32_t i = 0; i < count && status == ACD_OK; i++) {
        status = read_node(r, nav, error);
        if (status != ACD_OK)
            error_prefix(error, status, "node %d of %d", i + 1, count);
    }
    return status;
}

static acd_status read_target(line_reader *r, owned_nav *nav, acd_error *error) {
    acd_nav_node target = {.text = ""};
    acd_status status = read_fields(r, TARGET, &target, error);
    nav->shown.target_id = target.id;
    nav->shown.target = arena_text(&nav->text, target.text, strlen(target.text));
    return nav->shown.target ? status : error_no_memory(error);
}

// Skips titles.
static bool find_header(line_reader *r) {
    while (r->line < TABLE_MOST_TITLE_LINES) {
        char *line = nav_next_line(r);
        if (!line)
            break;
        r->in_cells = strpbrk(line, "\",;\t");
        if (same_word(table_only_cell(line), HEADER))
            return true;
    }
    r->line = 1;
    return false;
}

static acd_status refuse_header(acd_error *error) {
    return error_set(error, ACD_ERROR_FORMAT, "a VTank route begins with \"%s\"", HEADER);
}

static acd_status read_after_header(line_reader *r, owned_nav *nav, acd_error *error) {
    int32_t kind = 0;
    acd_status status = read_value(r, FIELD_INTEGER, "the kind of route", &kind, error);
    if (status != ACD_OK)
        return status;
    if (kind < ACD_NAV_CIRCULAR || kind > ACD_NAV_ONCE)
        return error_set(error, ACD_ERROR_FORMAT,
                         "the kind of route must be 1 (circular), 2 (linear), 3 (follow) or 4 "
                         "(once), not %d",
                         kind);
    nav->shown.kind = (acd_nav_kind)kind;
    return kind == ACD_NAV_FOLLOW ? read_target(r, nav, error) : read_nodes(r, nav, error);
}

acd_status nav_read_whole(line_reader *r, owned_nav *nav, acd_error *error) {
    acd_status status = find_header(r) ? read_after_header(r, nav, error) : refuse_header(error);
    // Writing the file again would lose whatever a count that is too low leaves out.
    const char *extra = status == ACD_OK ? nav_line_after_end(r) : NULL;
    if (extra)
        return error_set(error, ACD_ERROR_FORMAT,
                         "\"%.40s\" follows the end of the route, which has %zu nodes by its "
                         "own count",
                         extra, nav->shown.count);
    return status;
}

acd_status nav_read_embedded(line_reader *r, owned_nav *nav, acd_error *error) {
    const char *header = nav_next_line(r);
    r->is_embedded = true;
    return header && same_name(header, HEADER) ? read_after_header(r, nav, error)
                                               : refuse_header(error);
}

// ---- Writing

void nav_add_lines(buffer *out, const char *text, const char *line_end) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        buffer_add(out, text, length);
        text += length;
        if (*text) {
            buffer_text(out, line_end);
            text++;
        }
    }
}

const char *nav_format_number(double value, char text[NAV_NUMBER_TEXT]) {
    double read = (double)NAN;
    for (int digits = 15; digits <= 17 && read != value; digits++) {
        snprintf(text, NAV_NUMBER_TEXT, "%.*G", digits, value);
        char *point = text + strspn(text, "-0123456789");
        if (*point && *point != 'E') {
            const char *decimals = point + strcspn(point, "0123456789");
            *point = '.';
            memmove(point + 1, decimals, strlen(decimals) + 1);
        }
        scan_double(text, &read);
    }
    return text;
}

static acd_status write_fields(buffer *out, const field *fields, const acd_nav_node *node,
                               acd_error *error) {
    for (const field *f = fields; f->kind; f++) {
        const void *value = (const char *)node + f->offset;
        const char *text = node->text ? node->text : "";
        if (f->kind == FIELD_TEXT && strpbrk(text, "\r\n"))
            return error_set(error, ACD_ERROR_ARGUMENT, "%s has a line break", f->name);
        bool is_number = f->kind == FIELD_NUMBER || f->kind == FIELD_TIME;
        if (is_number && !isfinite(*(const double *)value))
            return error_set(error, ACD_ERROR_ARGUMENT, "%s is not finite", f->name);
        char number[NAV_NUMBER_TEXT];
        if (is_number)
            buffer_text(out, nav_format_number(*(const double *)value, number));
        else if (f->kind == FIELD_BOOLEAN)
            buffer_text(out, node->flag ? "True" : "False");
        else if (f->kind == FIELD_TEXT)
            buffer_text(out, text);
        else
            buffer_format(out, "%d", f->kind == FIELD_INTEGER ? node->id : 0);
        buffer_text(out, "\n");
    }
    return ACD_OK;
}

static acd_status write_nodes(buffer *out, const acd_nav *nav, acd_error *error) {
    buffer_format(out, "%zu\n", nav->count);
    for (size_t i = 0; i < nav->count; i++) {
        const acd_nav_node *node = &nav->nodes[i];
        buffer_format(out, "%d\n", (int)node->type);
        acd_status status = write_fields(out, PLACE, node, error);
        if (status == ACD_OK)
            status = write_fields(out, DETAILS[node->type], node, error);
        if (status != ACD_OK)
            return error_prefix(error, status, "node %zu", i + 1);
    }
    return ACD_OK;
}

acd_status nav_write_text(buffer *out, const acd_nav *nav, const char *line_end, acd_error *error) {
    buffer text = {0};
    buffer_format(&text, "%s\n%d\n", HEADER, (int)nav->kind);
    acd_nav_node target = {.text = nav->target, .id = nav->target_id};
    acd_status status = nav->kind == ACD_NAV_FOLLOW ? write_fields(&text, TARGET, &target, error)
                                                    : write_nodes(&text, nav, error);
    out->failed |= text.failed;
    if (!text.failed)
        nav_add_lines(out, text.bytes, line_end);
    buffer_free(&text);
    return status;
}
