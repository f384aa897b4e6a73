// Choosing a file or a folder, by typing its path or by going through folders. {0} is closed.
#pragma once

#include "common/job.h"
#include "common/paths.h"

typedef enum {
    CHOOSE_NOTHING,
    CHOOSE_ROUTE,
    CHOOSE_ROUTE_TO_SAVE,
    CHOOSE_SCENE, // A file or a folder.
    CHOOSE_DATA,  // A folder.
} chooser_purpose;

typedef struct {
    const char *name;
    bool is_folder;
} folder_entry;

typedef struct {
    chooser_purpose purpose;
    file_path folder;
    buffer names;
    ARRAY(folder_entry) entries; // The folders first.
} folder_listing;

// It points into itself, so it stays where it is.
typedef struct {
    chooser_purpose purpose;
    file_path folder, name; // The second is typed, and may be a whole path.
    bool wants_focus, is_listed;
    file_path warned_of; // The file that the user has been told would be replaced.
    folder_listing listing;
    thread_job job;
    folder_listing coming;
} file_chooser;

// At the path of a file, or for "" in the working folder.
void file_chooser_open(file_chooser *c, chooser_purpose purpose, const char *path);
// Returns its purpose once a path has been chosen, and otherwise CHOOSE_NOTHING.
chooser_purpose show_file_chooser(file_chooser *c, file_path *chosen);
void file_chooser_free(file_chooser *c);
