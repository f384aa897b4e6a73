#include "panels/file_chooser.h"

#include "base/words.h"
#include "hud/labels.h"

static const struct {
    const char *title, *verb, *extensions[4];
} PURPOSES[] = {
    [CHOOSE_ROUTE] = {"Open a route", "Open it", {".nav", ".met", ".af"}},
    [CHOOSE_ROUTE_TO_SAVE] = {"Save the route", "Save it", {".nav", ".met", ".af"}},
    [CHOOSE_SCENE] = {"Open SQL or a scene", "Open it", {".sql", ".json"}},
    [CHOOSE_DATA] = {"The folder of the data files", "Choose it", {".dat"}},
};
static_assert(COUNT_OF(PURPOSES) == CHOOSE_DATA + 1, "a row for each purpose");

// ---- On the thread

static bool is_wanted(chooser_purpose purpose, const char *name) {
    for (const char *const *extension = PURPOSES[purpose].extensions; *extension; extension++)
        if (path_has_extension(name, *extension))
            return true;
    return false;
}

static int compare_entries(const void *first, const void *second) {
    const folder_entry *a = first, *b = second;
    if (a->is_folder != b->is_folder)
        return a->is_folder ? -1 : 1;
    return compare_words(a->name, b->name);
}

static void list_folder(void *user) {
    folder_listing *l = user;
    folder_list(l->folder.text, &l->names);
    for (size_t at = 0; at < l->names.size; at += strlen(l->names.bytes + at) + 1) {
        const char *name = l->names.bytes + at;
        bool is_folder = file_is_folder(path_within(l->folder.text, name).text);
        bool is_dots = strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
        if (!is_dots && (is_folder || is_wanted(l->purpose, name)))
            APPEND(l->entries, (folder_entry){name, is_folder});
    }
    if (l->entries.count > 1)
        qsort(l->entries.items, l->entries.count, sizeof *l->entries.items, compare_entries);
}

// ---- In a frame

static void free_listing(folder_listing *l) {
    buffer_free(&l->names);
    free(l->entries.items);
    *l = (folder_listing){0};
}

static void update_listing(file_chooser *c) {
    if (job_take(&c->job) && c->is_listed) {
        c->listing = c->coming;
        c->coming = (folder_listing){0};
    }
    if (c->is_listed || c->job.is_started)
        return;
    free_listing(&c->coming);
    c->coming = (folder_listing){c->purpose, c->folder};
    c->is_listed = true;
    job_start(&c->job, list_folder, &c->coming);
}

static void enter_folder(file_chooser *c, file_path folder) {
    if (!path_made_absolute(folder.text[0] ? folder.text : ".", c->folder.text))
        c->folder = folder;
    c->is_listed = false;
    free_listing(&c->listing);
}

void file_chooser_open(file_chooser *c, chooser_purpose purpose, const char *path) {
    c->purpose = purpose;
    c->name = path_of(purpose == CHOOSE_ROUTE_TO_SAVE ? path_last_name(path) : "");
    c->warned_of = path_of("");
    c->wants_focus = true;
    enter_folder(c, path_above(path));
}

static ui_row entry_row(void *user, size_t index) {
    const folder_entry *entry = &((const folder_listing *)user)->entries.items[index];
    return (ui_row){entry->name, entry->is_folder ? "folder" : NULL,
                    entry->is_folder ? GOLD : WHITE};
}

// Windows puts quotes round a path that is copied.
static file_path typed_path(const file_chooser *c) {
    file_path typed = c->name;
    char *name = trim(typed.text);
    name += *name == '"' ? 1 : 0;
    name[strcspn(name, "\"")] = 0;
    if (name[0] == '~' && name[1] == '/' && environment_text("HOME"))
        return path_within(environment_text("HOME"), name + 2);
    bool is_whole = *name && (strchr(FILE_SEPARATORS, *name) || name[1] == ':');
    if (is_whole)
        return path_of(name);
    return *name ? path_within(c->folder.text, name) : c->folder;
}

// Returns whether it is the answer.
static bool settle(file_chooser *c, file_path *path, bool is_entered) {
    bool takes_folder = c->purpose == CHOOSE_SCENE || c->purpose == CHOOSE_DATA;
    if (file_is_folder(path->text)) {
        bool is_answer = takes_folder && (!is_entered || c->purpose == CHOOSE_DATA);
        enter_folder(c, *path);
        c->name = path_of("");
        c->wants_focus = true;
        return is_answer;
    }
    if (c->purpose == CHOOSE_DATA)
        *path = path_above(path->text);
    if (c->purpose != CHOOSE_ROUTE_TO_SAVE)
        return true;
    if (!strchr(path_last_name(path->text), '.') && strlen(path->text) + 5 <= PATH_SIZE)
        memcpy(path->text + strlen(path->text), ".nav", 5);
    bool is_warned = strcmp(c->warned_of.text, path->text) == 0;
    c->warned_of = *path;
    return is_warned || !path_exists(path->text);
}

static void show_entries(file_chooser *c) {
    if (ui_button("Up", false))
        enter_folder(c, path_above(c->folder.text));
    ui_beside();
    const char *home = environment_text("HOME"), *folder = c->folder.text;
    size_t shared = home && strncmp(folder, home, strlen(home)) == 0 ? strlen(home) : 0;
    if (shared > 1 && (folder[shared] == '/' || !folder[shared]))
        write_line(WHITE, "~%s", folder + shared);
    else
        ui_paragraph(WHITE, folder, NULL);
    int clicked = ui_list(entry_row, &c->listing, c->listing.entries.count, -1, 2);
    if (clicked < 0)
        return;
    folder_entry entry = c->listing.entries.items[clicked];
    if (entry.is_folder)
        enter_folder(c, path_within(c->folder.text, entry.name));
    else
        c->name = path_of(entry.name);
}

chooser_purpose show_file_chooser(file_chooser *c, file_path *chosen) {
    chooser_purpose purpose = c->purpose;
    if (purpose == CHOOSE_NOTHING)
        return CHOOSE_NOTHING;
    update_listing(c);
    bool is_open = true;
    ui_begin(&(ui_panel){PURPOSES[purpose].title, PANEL_WINDOW, {0.5f, 0.5f}, .size = {29, 28}},
             &is_open);
    show_entries(c);
    field_event event = ui_field("A name, or a whole path", c->name.text, sizeof c->name.text, 0,
                                 c->wants_focus ? FIELD_FOCUS : 0);
    c->wants_focus = false;
    if (event == FIELD_CHANGED)
        c->warned_of = path_of("");
    bool would_replace = c->warned_of.text[0];
    bool is_pressed = ui_button(would_replace ? "Replace it" : PURPOSES[purpose].verb, true);
    ui_beside();
    if (ui_button("Cancel", false))
        is_open = false;
    if (would_replace) {
        ui_beside();
        write_line(RED, "That file is there already");
    }
    ui_end();
    bool is_answer = false;
    if (is_pressed || event == FIELD_ENTERED) {
        *chosen = typed_path(c);
        is_answer = settle(c, chosen, !is_pressed);
    }
    if (is_answer || !is_open) {
        c->purpose = CHOOSE_NOTHING;
        c->wants_focus = false;
    }
    return is_answer ? purpose : CHOOSE_NOTHING;
}

void file_chooser_free(file_chooser *c) {
    job_wait(&c->job);
    free_listing(&c->listing);
    free_listing(&c->coming);
}
