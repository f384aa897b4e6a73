#include "play/keys.h"

#include "base/words.h"
#include "os/file.h"

#include <acdream/text.h>

#include <SDL_keyboard.h>

static const struct {
    const char *name, *description;
    SDL_Scancode keys[2];
} ACTIONS[] = {
    {"nothing", "", {0}},
    {"forward", "Forward", {SDL_SCANCODE_W, SDL_SCANCODE_UP}},
    {"back", "Back", {SDL_SCANCODE_S, SDL_SCANCODE_DOWN}},
    {"left", "Step left", {SDL_SCANCODE_A}},
    {"right", "Step right", {SDL_SCANCODE_D}},
    {"turn-left", "Turn left", {SDL_SCANCODE_Q, SDL_SCANCODE_LEFT}},
    {"turn-right", "Turn right", {SDL_SCANCODE_E, SDL_SCANCODE_RIGHT}},
    {"jump", "Hold, then let go, to jump; fly up", {SDL_SCANCODE_SPACE}},
    {"down", "Fly down", {SDL_SCANCODE_C}},
    {"walk", "Walk; fly slowly", {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT}},
    {"autorun", "Keep running", {SDL_SCANCODE_R}},
    {"use", "Use what is selected, or nearest", {SDL_SCANCODE_F}},
    {"select", "Select the next object", {SDL_SCANCODE_T}},
    {"fly", "Fly, or drop the player here", {SDL_SCANCODE_TAB}},
    {"return", "Fly back to the player", {SDL_SCANCODE_HOME}},
    {"mouse", "Mouse look without a button", {SDL_SCANCODE_M}},
    {"chat", "Chat, on a server", {SDL_SCANCODE_RETURN}},
    {"log", "The log and chat", {SDL_SCANCODE_L}},
    {"earlier", "An hour earlier", {SDL_SCANCODE_LEFTBRACKET}},
    {"later", "An hour later", {SDL_SCANCODE_RIGHTBRACKET}},
    {"places", "Find a place, and travel there", {SDL_SCANCODE_G}},
    {"map", "The map", {SDL_SCANCODE_F2}},
    {"radar", "The radar and the vitals", {SDL_SCANCODE_V}},
    {"route", "The route editor", {SDL_SCANCODE_F8}},
    {"record", "Record a route, or finish", {SDL_SCANCODE_K}},
    {"add-node", "Add a node here", {SDL_SCANCODE_N, SDL_SCANCODE_INSERT}},
    {"delete-node", "Delete the chosen node", {SDL_SCANCODE_DELETE}},
    {"builder", "SQL and its audit", {SDL_SCANCODE_F9}},
    {"previous", "The node or finding before", {SDL_SCANCODE_PAGEUP}},
    {"next", "The next node or finding", {SDL_SCANCODE_PAGEDOWN}},
    {"start", "Choose the world or a server", {SDL_SCANCODE_F10}},
    {"help", "This list", {SDL_SCANCODE_F1}},
    {"dev-tools", "Position and timings", {SDL_SCANCODE_F3}},
    {"shapes", "Collision shapes", {SDL_SCANCODE_F4}},
    {"copy-loc", "Copy the /loc", {SDL_SCANCODE_F5}},
    {"go-to", "Type a place to go to", {SDL_SCANCODE_F6}},
    {"save-trace", "Save the last minute as a trace", {SDL_SCANCODE_F7}},
    {"pause", "Pause", {SDL_SCANCODE_P}},
    {"step", "One tick", {SDL_SCANCODE_PERIOD}},
    {"screenshot", "Save a picture", {SDL_SCANCODE_F12}},
};
static_assert(COUNT_OF(ACTIONS) == ACTION_COUNT, "a row for each action");

key_bindings keys_default(void) {
    key_bindings keys = {0};
    for (int what = 0; what < ACTION_COUNT; what++)
        for (int i = 0; i < 2 && ACTIONS[what].keys[i]; i++)
            keys.actions[ACTIONS[what].keys[i]] = what;
    return keys;
}

static acd_status unknown(const char *kind, const char *word, const char *const *names,
                          size_t count, acd_error *error) {
    const char *near = acd_nearest_name(word, names, count);
    if (!near)
        return error_set(error, ACD_ERROR_FORMAT, "there is no %s \"%.60s\"", kind, word);
    return error_set(error, ACD_ERROR_FORMAT, "there is no %s \"%.60s\"; did you mean \"%s\"?",
                     kind, word, near);
}

static acd_status read_line(key_bindings *keys, char *line, bool named[ACTION_COUNT],
                            acd_error *error) {
    const char *name = trim(next_piece(&line, '='));
    const char *key_name = line ? trim(line) : "";
    if (!*key_name)
        return error_set(error, ACD_ERROR_FORMAT, "expected a line such as \"forward = W\"");
    const char *names[SDL_NUM_SCANCODES];
    for (int i = 0; i < ACTION_COUNT; i++)
        names[i] = ACTIONS[i].name;
    int what = 0;
    while (what < ACTION_COUNT && !same_word(name, names[what]))
        what++;
    if (what == ACTION_COUNT)
        return unknown("action", name, names, ACTION_COUNT, error);

    // The first line that names an action takes its usual keys away.
    SDL_Scancode key = SDL_GetScancodeFromName(key_name);
    for (int i = 0; i < SDL_NUM_SCANCODES; i++) {
        names[i] = SDL_GetScancodeName(i);
        if (keys->actions[i] == what && !named[what])
            keys->actions[i] = ACTION_NONE;
    }
    if (key == SDL_SCANCODE_UNKNOWN)
        return unknown("key", key_name, names, SDL_NUM_SCANCODES, error);
    keys->actions[key] = what;
    named[what] = true;
    return ACD_OK;
}

acd_status keys_read(key_bindings *keys, const char *path, acd_error *error) {
    char *text = NULL;
    acd_status status = acd_read_text(path, &text, error);
    bool named[ACTION_COUNT] = {false};
    char *rest = text;
    for (int number = 1; status == ACD_OK && rest; number++) {
        char *line = next_piece(&rest, '\n');
        line = trim(next_piece(&line, '#'));
        if (*line)
            status = read_line(keys, line, named, error);
        if (status != ACD_OK)
            error_prefix(error, status, "%s:%d", file_label(path), number);
    }
    acd_free(text);
    return status;
}

static void add_key_name(SDL_Scancode key, char *text, size_t size) {
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%s", used ? ", " : "", SDL_GetScancodeName(key));
}

const char *keys_of_action(const key_bindings *keys, action what, char *text, size_t size) {
    text[0] = 0;
    for (int key = 0; key < SDL_NUM_SCANCODES; key++)
        if (keys->actions[key] == what)
            add_key_name(key, text, size);
    return text;
}

void keys_show_help(const key_bindings *keys, bool *is_open) {
    enum {
        INDENT = 11,
        COLUMN = 28,
        BUTTONS = 3,
    };
    struct {
        const char *keys, *description;
    } rows[BUTTONS + ACTION_COUNT] = {{"Right button", "Look and steer"},
                                      {"Left button", "Go there or select; drag to look"},
                                      {"Wheel", "Zoom, down to first person"}};
    // One pass over the keys, since this is drawn in every frame.
    char names[ACTION_COUNT][100] = {0};
    for (int key = 0; key < SDL_NUM_SCANCODES; key++)
        if (keys->actions[key] != ACTION_NONE)
            add_key_name(key, names[keys->actions[key]], sizeof names[0]);
    int count = BUTTONS;
    for (int what = ACTION_NONE + 1; what < ACTION_COUNT; what++) {
        rows[count].keys = names[what];
        rows[count].description = ACTIONS[what].description;
        if (names[what][0])
            count++;
    }
    bool is_wide = ui_screen().x > (2 * COLUMN - 2) * ui_line();
    int lines = is_wide ? (count + 1) / 2 : count;
    ui_begin(&(ui_panel){"Keys",
                         PANEL_WINDOW,
                         {0, 0},
                         {0.5f, 3.25f},
                         {is_wide ? 2 * COLUMN - 2 : COLUMN, 2.5f + 1.32f * (float)lines}},
             is_open);
    for (int i = 0; i < lines; i++) {
        write_row(rows[i].keys, INDENT, "%s", rows[i].description);
        if (i + lines >= count)
            continue;
        ui_beside_at(COLUMN);
        write_row(rows[i + lines].keys, COLUMN + INDENT - 4, "%s", rows[i + lines].description);
    }
    ui_end();
}
