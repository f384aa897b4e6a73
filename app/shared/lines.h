// Lists with one item a line, such as scripts, also as a spreadsheet saves them.
#pragma once

#include <stdbool.h>

typedef struct {
    char *rest;
    int number;  // Of the line last returned, from 1.
    int count;   // Lines returned so far.
    bool padded; // Lines end in empty cells.
} line_reader;

// The reader cuts `text` up.
line_reader lines_of(char *text);
// The next line that is not empty, without its comment, or NULL.
char *lines_next(line_reader *r);
// Advice to add to the refusal of the line last returned, or "".
const char *lines_advice(const line_reader *r);

char *trimmed(char *text);
// Takes off the quotes, if they enclose all of it.
char *unquoted(char *text);
