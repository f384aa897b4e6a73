// What the user chose to play, which is remembered for the next time. The password is no part of
// it.
#pragma once

#include "common/paths.h"

#define DEMO_WORLD "demo"

enum {
    SETTING_TEXT = 128
};

// {0} is before any choice.
typedef struct {
    file_path data; // The folder of the data files, or DEMO_WORLD.
    bool is_online;
    char host[SETTING_TEXT], port[SETTING_TEXT], account[SETTING_TEXT], character[SETTING_TEXT];
} user_settings;

// A file that is not there is no error.
acd_status settings_read(user_settings *settings, acd_error *error);
acd_status settings_write(const user_settings *settings, acd_error *error);

typedef ARRAY(file_path) path_list;

bool folder_has_data_files(const char *folder);
// Adds those of the game's usual folders that have them.
void find_data_folders(path_list *found);
