#include "base/table.h"

#include "base/words.h"

#include <acdream/text.h>

#include <string.h>

static const char SEPARATORS[] = ",;\t|";
static const char FILLING[] = ",;\t|\" ";

bool table_is_blank(const char *line) {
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

static char *next_field(char **rest, char separator) {
    char *field = *rest + strspn(*rest, " ");
    if (*field != '"')
        return trim(next_piece(rest, separator));
    char *kept = field, *at = field + 1;
    for (; *at && (*at != '"' || at[1] == '"'); at++) {
        at += *at == '"';
        *kept++ = *at;
    }
    *rest = at;
    next_piece(rest, separator);
    *kept = 0;
    return trim(field);
}

static char likeliest_separator(const char *line) {
    size_t counts[sizeof SEPARATORS] = {0}, best = 0;
    for (; *line; line++) {
        const char *known = strchr(SEPARATORS, *line);
        if (known && ++counts[known - SEPARATORS] > counts[best])
            best = (size_t)(known - SEPARATORS);
    }
    return SEPARATORS[best];
}

int table_read_names(char *line, const char *const *names, int count, int *place,
                     table_layout *layout) {
    *layout = (table_layout){likeliest_separator(line), 0};
    for (int i = 0; i < count; i++)
        place[i] = TABLE_ABSENT;
    int found = 0;
    for (int at = 0; line && at < TABLE_MOST_FIELDS; at++) {
        char *name = next_field(&line, layout->separator);
        for (char *gap = name; (gap = strpbrk(gap, " -"));)
            *gap = '_';
        if (*name)
            layout->width = at + 1;
        for (int i = 0; i < count; i++)
            if (same_word(name, names[i])) {
                found += place[i] == TABLE_ABSENT;
                place[i] = place[i] == TABLE_ABSENT ? at : TABLE_TWICE;
            }
    }
    return found;
}

acd_status table_read_row(const table_layout *layout, char *line, char *fields[TABLE_MOST_FIELDS],
                          acd_error *error) {
    int count = 0;
    while (line && count < layout->width)
        fields[count++] = next_field(&line, layout->separator);
    if (count < layout->width)
        return error_set(error, ACD_ERROR_FORMAT, "the row is cut short: it has %d of %d fields",
                         count, layout->width);
    if (line && !table_is_blank(line))
        return error_set(error, ACD_ERROR_FORMAT, "the row has more fields than the %d named",
                         layout->width);
    return ACD_OK;
}

bool table_float(const table_layout *layout, const char *field, float *value) {
    // Between commas, a comma inside a number could as well mark thousands.
    const char *comma = layout->separator == ',' ? NULL : strchr(field, ',');
    char copy[64];
    if (!comma || strlen(field) >= sizeof copy)
        return acd_parse_number(field, value);
    memcpy(copy, field, strlen(field) + 1);
    copy[comma - field] = '.';
    return acd_parse_number(copy, value);
}
