// Users' text on its way out, and the standard streams.
#pragma once

#include <stdio.h>

// For a terminal: control characters become spaces, and bytes that are not UTF-8 question marks.
void make_plain(char *text);
void print_plain(FILE *out, const char *text);
// In quotes, escaped, on standard output.
void print_json_string(const char *text);

// The first and last calls of a program. Between them a closed pipe or a file size limit is an
// error like any other, not a signal. The last returns the exit status to use.
void printing_begin(void);
int printing_end(int exit_status);
