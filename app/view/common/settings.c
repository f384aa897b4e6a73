#include "common/settings.h"

#include "format/json.h"
#include "format/json_out.h"

#include <acdream/text.h>

#define FILE_NAME "window.json"

static void read_text(const json *root, const char *key, char *text, size_t size) {
    const json *value = json_get(root, key);
    if (value && (value->kind == JSON_STRING || value->kind == JSON_NUMBER))
        snprintf(text, size, "%s", value->text);
}

acd_status settings_read(user_settings *settings, acd_error *error) {
    *settings = (user_settings){0};
    file_path path;
    if (!path_of_settings(path.text))
        return ACD_OK;
    path = path_within(path.text, FILE_NAME);
    if (!path_exists(path.text))
        return ACD_OK;
    char *text = NULL;
    arena memory = {0};
    json root;
    acd_status status = acd_read_text(path.text, &text, error);
    if (status == ACD_OK)
        status = json_parse(text, path.text, &memory, &root, error);
    if (status == ACD_OK) {
        const json *is_online = json_get(&root, "online");
        settings->is_online = is_online && strcmp(is_online->text, "true") == 0;
        read_text(&root, "data", settings->data.text, sizeof settings->data.text);
        read_text(&root, "host", settings->host, SETTING_TEXT);
        read_text(&root, "port", settings->port, SETTING_TEXT);
        read_text(&root, "account", settings->account, SETTING_TEXT);
        read_text(&root, "character", settings->character, SETTING_TEXT);
    }
    arena_free(&memory);
    acd_free(text);
    return status;
}

acd_status settings_write(const user_settings *settings, acd_error *error) {
    file_path folder = make_settings_folder();
    if (!folder.text[0])
        return error_set(error, ACD_ERROR_IO, "no folder for settings can be made");
    buffer out = {0};
    json_begin_object(&out, NULL);
    json_put_string(&out, "data", settings->data.text);
    json_put_bool(&out, "online", settings->is_online);
    json_put_string(&out, "host", settings->host);
    json_put_string(&out, "port", settings->port);
    json_put_string(&out, "account", settings->account);
    json_put_string(&out, "character", settings->character);
    json_end_object(&out);
    buffer_text(&out, "\n");
    must_fit(!out.failed);
    acd_status status =
        acd_write_file(path_within(folder.text, FILE_NAME).text, out.bytes, out.size, error);
    buffer_free(&out);
    return status;
}

// ---- The game's usual places

bool folder_has_data_files(const char *folder) {
    buffer path = {0};
    bool has_both = file_find(folder, "client_portal.dat", &path) &&
                    file_find(folder, "client_cell_1.dat", &path);
    buffer_free(&path);
    return has_both;
}

static void try_folder(path_list *found, file_path folder) {
    if (!folder_has_data_files(folder.text))
        return;
    for (size_t i = 0; i < found->count; i++)
        if (acd_same_file(found->items[i].text, folder.text))
            return;
    APPEND(*found, folder);
}

// Where the game's installer and ACE's guide put them, on Windows' drive or on Wine's.
static void try_drive(path_list *found, const char *drive) {
    static const char *const PARENTS[] = {"", "Program Files (x86)", "Program Files", "Games"};
    for (size_t i = 0; i < COUNT_OF(PARENTS); i++) {
        file_path turbine = path_within(path_within(drive, PARENTS[i]).text, "Turbine");
        try_folder(found, path_within(turbine.text, "Asheron's Call"));
    }
    try_folder(found, path_within(path_within(drive, "ACE").text, "Dats"));
}

void find_data_folders(path_list *found) {
    const char *drive = environment_text("SystemDrive"), *wine = environment_text("WINEPREFIX");
    const char *home = environment_text("HOME");
    file_path program;
    if (drive)
        try_drive(found, path_within(drive, "\\").text);
    if (wine)
        try_drive(found, path_within(wine, "drive_c").text);
    if (home) {
        try_drive(found, path_within(home, ".wine/drive_c").text);
        try_folder(found, path_within(home, "ac"));
    }
    // Somebody may have unpacked the program into the game's folder.
    if (path_of_program(program.text)) {
        try_folder(found, path_above(program.text));
        try_folder(found, path_above(path_above(program.text).text));
    }
}
