// Users' text on its way out, and the standard streams.
#pragma once

#include "base/error.h"

#include <stdio.h>

// For a terminal: control characters become spaces, and bytes that are not UTF-8 question marks.
void make_plain(char *text);
void print_plain(FILE *out, const char *text);
// One plain line on standard error.
void print_warning(const char *format, ...) PRINTF_LIKE(1);

// The first and last calls of a program. Between them a closed pipe or a file size limit is an
// error like any other, not a signal. The last returns the exit status to use.
void printing_begin(void);
int printing_end(int exit_status);
