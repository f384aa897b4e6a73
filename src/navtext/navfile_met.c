// VTank's .met files: a table of rules, one item a line, in which an action may hold a whole route.
#include "navtext/navfile_sections.h"

#include "base/words.h"

#include <string.h>

enum {
    ACTION_NONE = -1, // The cell is not an action's data.
    ACTION_LIST = 3,
    ACTION_ROUTE = 4,
    RULE_COLUMNS = 5,
    LONGEST_EMPTY_ROUTE = 5,
    DEEPEST_TABLE = 64,
};

// The columns that hold an action and its state; -1 for none.
typedef struct {
    int32_t type, data, state;
} table_roles;

static const table_roles RULES = {1, 3, 4}, ACTIONS = {0, 1, -1}, PLAIN = {-1, -1, -1};

typedef struct {
    line_reader *lines;
    acd_nav_file *file;
    acd_error *error;
    int depth;
    int32_t integer; // Of the last such cell.
    const char *text;
} met_reader;

// ---- Lengths

// The bytes of the character or line end at `text`. VTank counts UTF-16 units, and a line end as 2.
static size_t step_over(const char *text, size_t *count) {
    size_t line_break = nav_line_break_length(text), bytes = utf8_length(text);
    *count += line_break > 0 || bytes == 4 ? 2 : 1;
    if (line_break > 0)
        return line_break;
    return bytes > 0 ? bytes : 1;
}

typedef struct {
    size_t characters, bytes;
} text_length;

static text_length measure(const char *text, const char *end) {
    text_length length = {0};
    while (text < end) {
        size_t step = step_over(text, &length.characters);
        length.bytes += nav_line_break_length(text) > 0 ? 2 : step;
        text += step;
    }
    return length;
}

// ---- Reading

static acd_status cut_short(const met_reader *m, const char *missing) {
    return error_set(m->error, ACD_ERROR_FORMAT, "the file is cut short: %s is missing", missing);
}

static acd_status read_count(const met_reader *m, const char *name, int32_t *count) {
    acd_status status = nav_read_integer(m->lines, name, count, m->error);
    if (status == ACD_OK && (*count < 0 || (size_t)*count > m->file->text.size * 2))
        return error_set(m->error, ACD_ERROR_FORMAT, "%s cannot be %d in a file of this size", name,
                         *count);
    return status;
}

// Such as a window's XML, which ends in the middle of a line.
static acd_status skip_characters(const met_reader *m, size_t wanted) {
    line_reader *r = m->lines;
    for (size_t count = 0; count < wanted; r->rest += step_over(r->rest, &count)) {
        if (!*r->rest)
            return cut_short(m, "the end of a text");
        if (nav_line_break_length(r->rest) > 0)
            r->line++;
    }
    return ACD_OK;
}

static acd_status read_route(const met_reader *m, size_t begin, size_t stated_length) {
    line_reader *r = m->lines;
    int length_line = r->line;
    size_t counted_from = nav_offset(r);
    const char *name = nav_next_line(r);
    int32_t count = 0;
    nav_section *section = NULL;
    acd_status status = name ? nav_read_integer(r, "the route's number of nodes", &count, m->error)
                             : cut_short(m, "the route's name");
    int count_line = r->line;
    if (status == ACD_OK)
        status = nav_add_section(m->file, name, r->line + 1, &section, m->error);
    if (status == ACD_OK)
        status = nav_read_embedded(r, section->read, m->error);
    if (status != ACD_OK)
        return status;
    section->begin = begin;
    section->end = nav_offset(r);

    // VTank goes by these two numbers, so a file in which they are wrong would not load.
    const acd_nav *nav = section->shown.nav;
    const char *text = m->file->text.bytes;
    text_length length = measure(text + counted_from, text + section->end);
    if (nav->kind != ACD_NAV_FOLLOW && (size_t)count != nav->count) {
        r->line = count_line;
        return error_set(m->error, ACD_ERROR_FORMAT, "the route has %zu nodes, not %d", nav->count,
                         count);
    }
    if (stated_length != length.characters && stated_length != length.bytes) {
        r->line = length_line;
        return error_set(m->error, ACD_ERROR_FORMAT,
                         "the route that follows has %zu characters, not %zu; an edit must keep "
                         "this length right",
                         length.characters, stated_length);
    }
    return ACD_OK;
}

static acd_status read_characters(const met_reader *m, int32_t action) {
    size_t begin = nav_offset(m->lines);
    int32_t length = 0;
    acd_status status = read_count(m, "the length of a text", &length);
    if (status != ACD_OK)
        return status;
    if (action == ACTION_ROUTE && length > LONGEST_EMPTY_ROUTE)
        return read_route(m, begin, (size_t)length);
    return skip_characters(m, (size_t)length);
}

static acd_status read_table(met_reader *m, table_roles roles);

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static acd_status read_cell(met_reader *m, int32_t action) {
    char *kind = nav_next_filled_line(m->lines);
    if (!kind)
        return cut_short(m, "a cell of a table");
    kind = trim(kind);
    m->integer = ACTION_NONE;
    m->text = "";
    if (same_word(kind, "ba"))
        return read_characters(m, action);
    if (action == ACTION_ROUTE)
        return error_set(m->error, ACD_ERROR_FORMAT, "a route begins with ba, not \"%.40s\"", kind);
    if (same_word(kind, "TABLE"))
        return read_table(m, action == ACTION_LIST ? ACTIONS : PLAIN);
    if (same_word(kind, "i"))
        return nav_read_integer(m->lines, "the cell", &m->integer, m->error);
    if (!same_word(kind, "s") && !same_word(kind, "d"))
        return error_set(m->error, ACD_ERROR_FORMAT,
                         "a cell begins with i, d, s, TABLE or ba, not \"%.40s\"", kind);
    m->text = nav_next_line(m->lines);
    return m->text ? ACD_OK : cut_short(m, "the value of a cell");
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static acd_status read_row(met_reader *m, int32_t columns, table_roles roles) {
    size_t first_route = m->file->sections.count;
    int32_t action = ACTION_NONE;
    for (int32_t i = 0; i < columns; i++) {
        acd_status status = read_cell(m, i == roles.data ? action : ACTION_NONE);
        if (status != ACD_OK)
            return status;
        if (i == roles.type)
            action = m->integer;
    }
    if (roles.state < 0 || first_route == m->file->sections.count)
        return ACD_OK;
    // The state is the last cell of a rule.
    const char *state = nav_keep_name(m->file, m->text);
    for (size_t i = first_route; state && i < m->file->sections.count; i++)
        m->file->sections.items[i].shown.state = state;
    return state ? ACD_OK : error_no_memory(m->error);
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static acd_status read_table(met_reader *m, table_roles roles) {
    if (m->depth == DEEPEST_TABLE)
        return error_set(m->error, ACD_ERROR_FORMAT, "tables are nested more than %d deep",
                         DEEPEST_TABLE);
    int32_t columns = 0, rows = 0;
    acd_status status = read_count(m, "the number of columns", &columns);
    if (status == ACD_OK && roles.state >= 0 && columns != RULE_COLUMNS)
        return error_set(m->error, ACD_ERROR_FORMAT, "the table of rules has %d columns, not %d",
                         RULE_COLUMNS, columns);
    // A name for each column, and then a flag for each.
    for (int32_t i = 0; status == ACD_OK && i < 2 * columns; i++)
        if (!nav_next_filled_line(m->lines))
            status = cut_short(m, "the heading of a table");
    if (status == ACD_OK)
        status = read_count(m, "the number of rows", &rows);
    m->depth++;
    for (int32_t i = 0; status == ACD_OK && columns > 0 && i < rows; i++)
        status = read_row(m, columns, roles);
    m->depth--;
    return status;
}

static bool next_line_is(line_reader *r, const char *word) {
    char *line = nav_next_filled_line(r);
    return line && same_word(trim(line), word);
}

acd_status met_read(line_reader *r, acd_nav_file *file, acd_error *error) {
    if (!next_line_is(r, "1") || !next_line_is(r, "CondAct"))
        return error_set(error, ACD_ERROR_FORMAT,
                         "a VTank meta begins with the lines \"1\" and \"CondAct\"");
    acd_status status = read_table(&(met_reader){r, file, error}, RULES);
    const char *extra = status == ACD_OK ? nav_line_after_end(r) : NULL;
    if (extra)
        return error_set(error, ACD_ERROR_FORMAT, "\"%.40s\" follows the last rule", extra);
    return status;
}

// ---- Writing

// From the line with its length on.
static acd_status write_route(buffer *out, const char *name, size_t name_size, const acd_nav *nav,
                              const char *line_end, acd_error *error) {
    buffer route = {0};
    size_t count = nav->kind == ACD_NAV_FOLLOW ? 1 : nav->count;
    buffer_add(&route, name, name_size);
    buffer_format(&route, "%s%zu%s", line_end, count, line_end);
    acd_status status = nav_write_text(&route, nav, line_end, error);
    out->failed |= route.failed;
    if (!route.failed) {
        text_length length = measure(route.bytes, route.bytes + route.size);
        buffer_format(out, "%zu%s", length.characters, line_end);
        buffer_add(out, route.bytes, route.size);
    }
    buffer_free(&route);
    return status;
}

acd_status met_rewrite(buffer *out, const acd_nav_file *file, const nav_section *section,
                       acd_error *error) {
    // The name's own bytes are on the line after the length.
    const char *name = strpbrk(file->text.bytes + section->begin, "0123456789");
    name += strcspn(name, "\r\n");
    name += nav_line_break_length(name);
    return write_route(out, name, strcspn(name, "\r\n"), section->shown.nav, file->line_end, error);
}

acd_status met_write_new(buffer *out, const acd_nav *nav, const char *name, acd_error *error) {
    name = *name ? name : MET_NO_NAME;
    nav_add_lines(out,
                  "1\nCondAct\n5\nCType\nAType\nCData\nAData\nState\nn\nn\nn\nn\nn\n1\n"
                  "i\n1\ni\n4\ni\n0\nba\n",
                  "\r\n");
    acd_status status = write_route(out, name, strlen(name), nav, "\r\n", error);
    buffer_text(out, "s\r\nDefault\r\n");
    return status;
}
