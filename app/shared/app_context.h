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
        bool is_assumed;    // No data files were named.
        bool is_named;      // By one of its places or files.
        bool is_in_doubt;   // A position was given, which may be meant for the real world.
        bool is_guarded;    // A live client takes it to no server but the test server.
        bool has_own_scene; // Not one of its scenes was given, whose names may be real places.
        bool is_announced;
    } demo;
    bool json;
    bool rules_given;
    acd_rules rules;
    acd_skills skills;
    acd_body_options body;
    acd_world *world;
    acd_view *view;
    acd_scene *scene;         // Once it has been read.
    acd_traveller *traveller; // The same.
    atomic_uint damage;       // Damaged records that have been warned of.
} app_context;

// Reads the options and chooses the data files, for a command that opens no world.
acd_status app_context_read(app_context *context, const arguments *args, acd_error *error);
// Also opens the world, and checks the outputs. Call app_context_close either way. A command that
// takes scripts or a list of locations goes on to app_context_read_scripts or
// app_context_confirm_world.
acd_status app_context_open(app_context *context, const arguments *args, bool background_loading,
                            acd_error *error);
acd_status app_context_open_with(app_context *context, const arguments *args,
                                 acd_world_options options, acd_error *error);
// For a command that reads no geometry, and has files of its own if `has_files`. Those get no world
// unless data files are named, since the demo world's would answer for another.
acd_status app_context_open_lightly(app_context *context, const arguments *args, bool has_files,
                                    acd_error *error);
void app_context_close(app_context *context);

// Prints a warning on standard error. `user` is an app_context.
void app_context_warn(void *user, const char *line);
// The exit status for "no": EXIT_BAD if damaged data may be the reason.
int app_context_no(const app_context *context);
// The exit status of a command that ended with `status`, whose error it prints, and that answer.
int app_context_answer(const app_context *context, acd_status status, const acd_error *error,
                       bool is_yes);

// ---- app_context_scene.c

// Reads --scene, or the one beside the data files, and the traveller, unless that has been done.
acd_status app_context_read_scene(app_context *context, const arguments *args, acd_error *error);
// A LOC, which may be one of the scene's names.
acd_status app_context_locate(app_context *context, const arguments *args, const char *text,
                              uint32_t flags, acd_position *position, acd_error *error);
// Once the scene has been read.
acd_player_options app_context_player(const app_context *context);
// An offline player, with that scene and the body that the options ask for.
acd_status app_context_create_player(app_context *context, const arguments *args, bool record,
                                     acd_player **player, acd_error *error);

// Prints what a scene leaves out, which is no damage. `user` is not used.
void print_warning_line(void *user, const char *line);

// ---- app_context_world.c

acd_status app_context_find_folder(app_context *context, const arguments *args, acd_error *error);
bool is_demo_scene(const char *path);
// Whether `text` is the name of one of the world's places.
bool app_context_has_place(const app_context *context, const char *text);
void app_context_note_location(app_context *context, const char *text);
// Notes the arguments, and confirms the world unless more locations are yet to be read.
acd_status app_context_check_arguments(app_context *context, const arguments *args,
                                       acd_error *error);
// If no data files were named, either says that the demo world is used, or refuses.
acd_status app_context_confirm_world(app_context *context, acd_error *error);
// Reads each argument of ROLE_SCRIPT, and confirms the world. Free the scripts either way.
acd_status app_context_read_scripts(app_context *context, const arguments *args,
                                    script_run *scripts, acd_error *error);
