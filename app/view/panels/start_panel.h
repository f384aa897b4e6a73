// Choosing the world, and a server or none.
#pragma once

#include "common/settings.h"
#include "panels/request.h"

// What the window is to play next.
typedef struct {
    user_settings settings;
    char password[SETTING_TEXT];
    bool creates_character;
} play_choice;

// {0} is closed.
typedef struct {
    bool is_open, is_decided;
    play_choice choice;
    char problem[NOTICE_TEXT]; // Why the last choice failed, or "".
    path_list folders;         // DEMO_WORLD first.
    int chosen;
} start_panel;

// It looks in the game's usual places.
void start_panel_open(start_panel *p);
void start_panel_add_folder(start_panel *p, const char *folder);
void show_start(start_panel *p, panel_request *request);
void start_panel_free(start_panel *p);

void forget_password(play_choice *choice);
