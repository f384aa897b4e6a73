// The world and the body that the common options ask for.
#pragma once

#include "shared/arguments.h"
#include "shared/script_run.h"
#include "shared/system.h"

#include <acdream/acdream.h>

#include <stdatomic.h>

// It points into itself, so it stays where it was opened.
typedef struct {
    char folder[PATH_SIZE];
    struct {
        bool is_assumed;  // No data files were named.
        bool is_named;    // By one of its places or files.
        bool is_in_doubt; // A position was given, which may be meant for the real world.
        bool is_guarded;  // A live client takes it to no server but the test server.
        bool is_announced;
    } demo;
    bool json;
    bool rules_given;
    acd_rules rules;
    acd_skills skills;
    acd_body_options body;
    acd_world *world;
    acd_view *view;
    atomic_uint damage; // Damaged records that have been warned of.
} setting;

// Reads the options, for a command that takes no position and opens no world.
acd_status setting_read(setting *s, const arguments *args, acd_error *error);
// Also opens the world, and checks the outputs. Call setting_close either way. A command that takes
// scripts or a list of locations goes on to setting_read_scripts or setting_confirm_world.
acd_status setting_open(setting *s, const arguments *args, bool background_loading,
                        acd_error *error);
acd_status setting_open_with(setting *s, const arguments *args, acd_world_options options,
                             acd_error *error);
void setting_close(setting *s);

// Prints a warning on standard error. `user` is a setting.
void setting_warn(void *user, const char *line);
// The exit status for "no": EXIT_BAD if damaged data may be the reason.
int setting_no(const setting *s);

// ---- setting_world.c

acd_status setting_find_folder(setting *s, const arguments *args, acd_error *error);
// Whether `text` is the name of one of the world's places.
bool setting_has_place(const setting *s, const char *text);
void setting_note_location(setting *s, const char *text);
// Notes the arguments, and confirms the world unless more locations are yet to be read.
acd_status setting_check_arguments(setting *s, const arguments *args, acd_error *error);
// If no data files were named, either says that the demo world is used, or refuses.
acd_status setting_confirm_world(setting *s, acd_error *error);
// Reads each argument of ROLE_SCRIPT, and confirms the world. Free the scripts either way.
acd_status setting_read_scripts(setting *s, const arguments *args, script_run *scripts,
                                acd_error *error);
