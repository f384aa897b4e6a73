#include "format/table.h"

#include "base/words.h"

#include <acdream/text.h>

#include <assert.h>
#include <string.h>

static const char SEPARATORS[] = ",;\t|";
static const char FILLING[] = ",;\t|\" ";

bool table_is_blank(const char *line) {
    line += strspn(line, FILLING);
    if (strncmp(line, "sep=", 4) == 0)
        line += 4;
    return line[strspn(line, FILLING)] == 0;
}

char *table_comment(char *line) {
    char *mark = line + strspn(line, FILLING);
    if (*mark != '#')
        return NULL;
    bool quoted = mark > line && mark[-1] == '"';
    size_t length = strlen(mark);
    while (strchr(quoted ? FILLING : ",;\t| ", mark[length - 1]))
        mark[--length] = 0;
    return mark + 1;
}

// Where a field in quotes ends, or NULL if its first quote is only part of the text.
static char *closing_quote(char *field, char separator) {
    if (*field != '"')
        return NULL;
    char *at = field + 1;
    while (*at && (*at != '"' || at[1] == '"'))
        at += *at == '"' ? 2 : 1;
    if (!*at)
        return NULL;
    const char *after = at + 1 + strspn(at + 1, " ");
    return !*after || *after == separator ? at : NULL;
}

static char *next_field(char **rest, char separator) {
    char *field = *rest + strspn(*rest, " "), *end = closing_quote(field, separator), *kept = field;
    if (!end)
        return trim(next_piece(rest, separator));
    for (const char *at = field + 1; at < end; at += *at == '"' ? 2 : 1)
        *kept++ = *at;
    *rest = end;
    next_piece(rest, separator);
    *kept = 0;
    return trim(field);
}

char *table_only_cell(char *line) {
    size_t length = strlen(line);
    while (length > 0) {
        bool empty_quotes = length >= 3 && strncmp(line + length - 2, "\"\"", 2) == 0 &&
                            strchr(SEPARATORS, line[length - 3]);
        if (!empty_quotes && !strchr(",;\t ", line[length - 1]))
            break;
        length -= empty_quotes ? 2 : 1;
    }
    line[length] = 0;
    return next_field(&line, '\n');
}

static char likeliest_separator(const char *line) {
    size_t counts[sizeof SEPARATORS] = {0}, best = 0;
    for (; *line; line++) {
        const char *known = strchr(SEPARATORS, *line);
        if (!known)
            continue;
        size_t which = (size_t)(known - SEPARATORS);
        counts[which]++;
        if (counts[which] > counts[best])
            best = which;
    }
    return SEPARATORS[best];
}

int table_read_names(char *line, const char *const *names, int count, int *place,
                     table_layout *layout) {
    *layout = (table_layout){.separator = likeliest_separator(line)};
    for (int i = 0; i < count; i++)
        place[i] = TABLE_ABSENT;
    int found = 0;
    for (int at = 0; line && at < TABLE_MOST_FIELDS; at++) {
        char *name = next_field(&line, layout->separator);
        for (char *gap = strpbrk(name, " -"); gap; gap = strpbrk(gap, " -"))
            *gap = '_';
        if (*name)
            layout->width = at + 1;
        for (int i = 0; i < count; i++)
            if (same_word(name, names[i])) {
                if (place[i] == TABLE_ABSENT)
                    found++;
                place[i] = place[i] == TABLE_ABSENT ? at : TABLE_TWICE;
            }
    }
    return found;
}

acd_status table_read_row(const table_layout *layout, char *line, char *fields[TABLE_MOST_FIELDS],
                          acd_error *error) {
    assert(layout->width <= TABLE_MOST_FIELDS);
    int count = 0;
    while (line && count < layout->width)
        fields[count++] = next_field(&line, layout->separator);
    if (count < layout->width)
        return error_set(error, ACD_ERROR_FORMAT, "the row is cut short: it has %d of %d fields",
                         count, layout->width);
    if (line && !table_is_blank(line) && layout->width == TABLE_MOST_FIELDS)
        return error_set(error, ACD_ERROR_FORMAT, "the row has more than the limit of %d fields",
                         TABLE_MOST_FIELDS);
    if (line && !table_is_blank(line))
        return error_set(error, ACD_ERROR_FORMAT, "the row has more fields than the %d named%s",
                         layout->width,
                         layout->separator == ',' ? "; put quotes round a field with a comma" : "");
    return ACD_OK;
}

acd_status table_float(table_layout *layout, const char *name, const char *field, float *value,
                       acd_error *error) {
    if (!parse_decimal(field, value))
        return error_set(error, ACD_ERROR_FORMAT, "%s is \"%.40s\", but must be a number", name,
                         field);
    const char *mark = strpbrk(field, ".,");
    if (!mark)
        return ACD_OK;
    // 1,500 is safe to read as a decimal only while no number has used the other mark.
    bool comma = *mark == ',';
    layout->saw_mark[comma] = true;
    layout->saw_doubtful[comma] |= may_mark_thousands(field, *mark);
    if (layout->saw_mark[!comma] && (layout->saw_doubtful[0] || layout->saw_doubtful[1]))
        return error_set(error, ACD_ERROR_FORMAT,
                         "%s is \"%.40s\", but earlier numbers have a %s, so one of the two may "
                         "mark thousands; use a point for all decimals, and nothing for thousands",
                         name, field, comma ? "point" : "comma");
    return ACD_OK;
}

acd_status table_id(const char *name, const char *field, uint32_t *value, acd_error *error) {
    float rounded;
    if (parse_whole(field, value))
        return ACD_OK;
    return error_set(error, ACD_ERROR_FORMAT, "%s is \"%.40s\", %s", name, field,
                     strpbrk(field, "eE") && parse_decimal(field, &rounded)
                         ? "which a spreadsheet has rounded; export it again, with that column as "
                           "text or whole numbers"
                         : "but must be a whole number, or hex with 0x");
}
