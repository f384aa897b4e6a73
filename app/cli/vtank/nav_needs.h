// What a route needs, in words and as JSON.
#pragma once

#include "cli/cli.h"

// A line, or two `with_skills`.
void add_needs(buffer *out, const acd_nav_needs *needs, bool with_skills);
void put_needs(buffer *out, const acd_nav_needs *needs, bool with_skills);
// Others' text, made safe for a terminal.
void add_plain(buffer *out, const char *text);

// Of all the routes of a file together.
typedef struct {
    float seconds;
    uint32_t least_level, falls;
    int32_t run_skill, jump_skill; // The highest of the routes' lowest.
    bool has_skills, lacks_skills; // For some route they were found, or were not.
} file_needs;

void add_to_file_needs(file_needs *sum, const acd_nav_needs *needs);
// As columns of a table.
void print_file_needs(const file_needs *needs);
