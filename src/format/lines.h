// Lists with one item a line, such as scripts, also as a spreadsheet saves them.
#pragma once

#include <stdbool.h>

typedef struct {
    char *rest;
    int number;  // Of the line last returned, from 1.
    int count;   // Lines returned so far.
    bool padded; // Lines end in empty cells.
    // Picks the lines that hold what people say. In those, only a # that stands alone begins a
    // comment. May be NULL.
    bool (*is_speech)(const char *line);
} list_reader;

// The reader cuts `text` up.
list_reader lines_of(char *text);
// The next line that is not empty, without its comment, or NULL.
char *lines_next(list_reader *r);
// Advice to add to the refusal of the line last returned, or "".
const char *lines_advice(const list_reader *r);

// Takes off the quotes, if they enclose all of it.
char *lines_unquote(char *text);
