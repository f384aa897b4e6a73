#include "format/lines.h"

#include "base/words.h"

#include <string.h>

static char *without_ending(char *text, const char *letters) {
    size_t length = strlen(text);
    while (length > 0 && strchr(letters, text[length - 1]))
        text[--length] = 0;
    return text;
}

static char *without_quotes(char *text) {
    char *kept = text;
    bool inside = false;
    for (const char *at = text; *at; at++) {
        if (*at != '"')
            *kept++ = *at;
        else if (inside && at[1] == '"')
            *kept++ = *at++;
        else
            inside = !inside;
    }
    *kept = 0;
    return text;
}

char *lines_unquote(char *text) {
    size_t length = strlen(text);
    bool enclosed = length >= 2 && text[0] == '"' && text[length - 1] == '"';
    return enclosed ? trim(without_quotes(text)) : text;
}

list_reader lines_of(char *text) {
    return (list_reader){.rest = text};
}

// A spreadsheet pads many lines. What people say may end in a comma by itself.
static bool is_padded(const list_reader *r) {
    int padded = 0;
    for (const char *at = r->rest; *at && padded < 2; at += strspn(at, "\n")) {
        size_t length = strcspn(at, "\n");
        bool is_speech = r->is_speech && r->is_speech(at + strspn(at, " \t,;"));
        if (length > 0 && strchr(",;", at[length - 1]) && !memchr(at, '#', length) && !is_speech)
            padded++;
        at += length;
    }
    return padded == 2;
}

static bool stands_alone(const char *line, const char *mark) {
    bool after_gap = mark == line || strchr(" \t,;", mark[-1]);
    return after_gap && (mark[1] == 0 || is_space(mark[1]) || mark[1] == '#');
}

// A name in quotes may hold a #.
static void cut_comment(char *line, bool is_speech) {
    bool quoted = false;
    for (char *at = line; *at; at++) {
        if (*at == '"')
            quoted = !quoted && strchr(at + 1, '"');
        if (*at == '#' && !quoted && (!is_speech || stands_alone(line, at))) {
            *at = 0;
            return;
        }
    }
}

char *lines_next(list_reader *r) {
    if (r->number == 0)
        r->padded = is_padded(r);
    while (*r->rest) {
        char *line = r->rest;
        r->rest += strcspn(line, "\n");
        if (*r->rest)
            *r->rest++ = 0;
        r->number++;
        // A spreadsheet leaves empty cells at either end, and quotes round a cell with a comma.
        line += strspn(line, " \t,;");
        bool has_cells = *line == '"';
        if (has_cells)
            without_quotes(line);
        cut_comment(line, r->is_speech && r->is_speech(line));
        line = trim(without_ending(line, has_cells || r->padded ? " \t,;" : ""));
        if (*line && strncmp(line, "sep=", 4) != 0) {
            r->count++;
            return line;
        }
    }
    return NULL;
}

const char *lines_advice(const list_reader *r) {
    return r->count == 1 ? " (if the line is a title, begin it with #)" : "";
}
