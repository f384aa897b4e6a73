#include "panels/start_panel.h"

#include "hud/labels.h"

#include <acdream/text.h>

static void choose_folder(start_panel *p, const char *folder) {
    size_t index = 0;
    while (index < p->folders.count && strcmp(p->folders.items[index].text, folder) != 0)
        index++;
    if (index == p->folders.count)
        APPEND(p->folders, path_of(folder));
    p->chosen = (int)index;
}

void start_panel_open(start_panel *p) {
    p->is_open = true;
    p->folders.count = 0;
    APPEND(p->folders, path_of(DEMO_WORLD));
    find_data_folders(&p->folders);
    p->chosen = p->folders.count > 1 ? 1 : 0;
    if (p->choice.settings.data.text[0])
        choose_folder(p, p->choice.settings.data.text);
}

void start_panel_add_folder(start_panel *p, const char *folder) {
    if (!p->is_open)
        start_panel_open(p);
    p->problem[0] = 0;
    if (folder_has_data_files(folder))
        choose_folder(p, folder);
    else
        snprintf(p->problem, sizeof p->problem,
                 "%.280s does not hold client_portal.dat and client_cell_1.dat", folder);
}

static ui_row folder_row(void *user, size_t index) {
    const path_list *folders = user;
    if (index == 0)
        return (ui_row){"The demo world", "a town and a dungeon", WHITE};
    return (ui_row){folders->items[index].text, NULL, WHITE};
}

static void decide(start_panel *p, bool is_online) {
    p->choice.settings.data = p->folders.items[p->chosen];
    p->choice.settings.is_online = is_online;
    p->is_decided = true;
}

static void show_server(start_panel *p) {
    user_settings *s = &p->choice.settings;
    ui_label(GOLD, "Or on an ACE server, which needs the game's files");
    ui_field("Host (127.0.0.1)", s->host, sizeof s->host, -7.5f, 0);
    ui_beside();
    ui_field("Port (9000)", s->port, sizeof s->port, 0, 0);
    ui_field("Account", s->account, sizeof s->account, 13.3f, 0);
    ui_beside();
    field_event event = ui_field("Password", p->choice.password, SETTING_TEXT, 0, FIELD_SECRET);
    ui_field("Character (the last played)", s->character, sizeof s->character, 13.3f, 0);
    ui_beside();
    ui_checkbox("Make it if there is none", &p->choice.creates_character);
    bool is_complete = s->account[0] && p->choice.password[0];
    ui_enable(is_complete);
    if (ui_button("Log in", is_complete) || (is_complete && event == FIELD_ENTERED))
        decide(p, true);
    ui_enable(true);
    ui_beside();
    ui_label(GREY, "All is remembered but the password");
}

void show_start(start_panel *p, panel_request *request) {
    ui_begin(&(ui_panel){"Where to play", PANEL_WINDOW, {0.5f, 0.5f}, .size = {29, 22}},
             &p->is_open);
    if (p->problem[0])
        ui_paragraph(RED, p->problem, NULL);
    else if (p->folders.count == 1)
        write_line(WHITE,
                   "Asheron's Call is not in its usual places. Play the demo world, or choose "
                   "the folder that has the game's client_portal.dat.");
    else
        write_line(WHITE, "Play the demo world, or the game's own from its data files.");
    int clicked = ui_list(folder_row, &p->folders, p->folders.count, p->chosen, 6.2f);
    p->chosen = clicked >= 0 ? clicked : p->chosen;
    if (ui_button("Play offline", true))
        decide(p, false);
    ui_beside();
    if (ui_button("Another folder", false))
        request->kind = REQUEST_CHOOSE_DATA;
    ui_rule();
    show_server(p);
    ui_end();
}

void forget_password(play_choice *choice) {
    volatile char *secret = choice->password;
    for (size_t i = 0; i < sizeof choice->password; i++)
        secret[i] = 0;
}

void start_panel_free(start_panel *p) {
    forget_password(&p->choice);
    free(p->folders.items);
}
