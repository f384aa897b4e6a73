// The world and the body that the common options ask for.
#pragma once

#include "shared/arguments.h"
#include "shared/system.h"

#include <acdream/acdream.h>

#include <stdatomic.h>

// It points into itself, so it stays where it was opened.
typedef struct {
    char folder[PATH_SIZE];
    bool is_demo; // No data files were named.
    bool json;
    bool rules_given;
    acd_rules rules;
    acd_skills skills;
    acd_body_options body;
    acd_world *world;
    acd_view *view;
    atomic_uint damage; // Damaged records that have been warned of.
} setting;

// Reads the options, without opening anything.
acd_status setting_read(setting *s, const arguments *args, acd_error *error);
// Also opens the world. Call setting_close either way.
acd_status setting_open(setting *s, const arguments *args, bool background_loading,
                        acd_error *error);
void setting_close(setting *s);

// Prints a warning on standard error. `user` is a setting.
void setting_warn(void *user, const char *line);
// The exit status for "no": EXIT_BAD if damaged data may be the reason.
int setting_no(const setting *s);
