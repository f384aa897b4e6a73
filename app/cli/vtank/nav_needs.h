// What a route needs, in words and as JSON.
#pragma once

#include "cli/cli.h"

// A line, or two `with_skills`.
void add_needs(buffer *out, const acd_nav_needs *needs, bool with_skills);
void put_needs(buffer *out, const acd_nav_needs *needs, bool with_skills);
// Others' text, made safe for a terminal.
void add_plain(buffer *out, const char *text);
