#include "author/route_draft.h"

#include "format/json.h"
#include "format/json_out.h"

#include <acdream/text.h>

#define DRAFT_STEM "unsaved-route"
#define NOTE_ENDING ".json"

static file_path path_of_note(const char *draft) {
    file_path note;
    snprintf(note.text, sizeof note.text, "%.*s" NOTE_ENDING, (int)(PATH_SIZE - sizeof NOTE_ENDING),
             draft);
    return note;
}

// ---- Writing

// The next sitting may have another working folder.
static file_path whole_path(const char *path) {
    file_path above = path_above(path), folder;
    if (!*path || !path_made_absolute(above.text[0] ? above.text : ".", folder.text))
        return path_of(path);
    return path_within(folder.text, path_last_name(path));
}

static acd_status write_note(const char *draft, const route_origin *origin, acd_error *error) {
    char stamp[24];
    snprintf(stamp, sizeof stamp, "%llu", (unsigned long long)origin->stamp);
    buffer out = {0};
    json_begin_object(&out, NULL);
    json_put_string(&out, "file", whole_path(origin->path.text).text);
    json_put_integer(&out, "index", (int64_t)origin->index);
    json_put_string(&out, "stamp", stamp);
    json_put_string(&out, "identity", origin->identity);
    json_end_object(&out);
    buffer_text(&out, "\n");
    must_fit(!out.failed);
    acd_status status = acd_write_file(path_of_note(draft).text, out.bytes, out.size, error);
    buffer_free(&out);
    return status;
}

static acd_status write_draft(const char *path, const acd_nav *route, const route_origin *origin,
                              acd_error *error) {
    acd_status status = acd_nav_write(route, path, error);
    return status == ACD_OK ? write_note(path, origin, error) : status;
}

static void write_on_thread(void *user) {
    route_draft *d = user;
    d->status = write_draft(d->path.text, d->route, &d->origin, &d->error);
    acd_nav_free(d->route);
    d->route = NULL;
}

static void give_name(route_draft *d) {
    if (!d->path.text[0])
        d->path = path_of_new_file(make_settings_folder().text, DRAFT_STEM, "nav");
}

void route_draft_start(route_draft *d, const acd_nav *route, const route_origin *origin) {
    give_name(d);
    d->origin = *origin;
    must_fit(acd_nav_slice(route, 0, route->count, &d->route, NULL) == ACD_OK);
    job_start(&d->job, write_on_thread, d);
}

acd_status route_draft_take(route_draft *d, acd_error *error) {
    if (!job_take(&d->job) || d->status == ACD_OK)
        return ACD_OK;
    *error = d->error;
    return d->status;
}

static void finish_writing(route_draft *d) {
    job_wait(&d->job);
    job_take(&d->job);
}

acd_status route_draft_keep(route_draft *d, const acd_nav *route, const route_origin *origin,
                            acd_error *error) {
    finish_writing(d);
    give_name(d);
    if (write_draft(d->path.text, route, origin, error) == ACD_OK)
        return ACD_OK;
    d->path = path_of_new_file("", DRAFT_STEM, "nav");
    return write_draft(d->path.text, route, origin, error);
}

void route_draft_drop(route_draft *d, const char *saved) {
    finish_writing(d);
    if (!d->path.text[0])
        return;
    // The user may have saved the route under that very name.
    if (!*saved || !acd_same_file(d->path.text, saved))
        file_remove(d->path.text);
    file_remove(path_of_note(d->path.text).text);
    d->path.text[0] = 0;
}

// ---- Finding one again

// Names sort by date. A second draft within one second has "-2" where the first has its ending.
static bool is_later(const char *name, const char *other) {
    size_t length = strcspn(name, "."), other_length = strcspn(other, ".");
    int order = strncmp(name, other, length < other_length ? length : other_length);
    return order > 0 || (order == 0 && length > other_length);
}

file_path find_left_draft(const char *own) {
    file_path folder, found = {""};
    buffer names = {0};
    const char *latest = "";
    if (path_of_settings(folder.text))
        folder_list(folder.text, &names);
    for (size_t at = 0; at < names.size; at += strlen(names.bytes + at) + 1) {
        const char *name = names.bytes + at;
        if (strncmp(name, DRAFT_STEM, strlen(DRAFT_STEM)) == 0 &&
            path_has_extension(name, ".nav") && strcmp(name, path_last_name(own)) != 0 &&
            is_later(name, latest))
            latest = name;
    }
    if (*latest)
        found = path_within(folder.text, latest);
    buffer_free(&names);
    return found;
}

static const char *text_of(const json *root, const char *key) {
    const json *value = json_get(root, key);
    return value ? value->text : "";
}

route_origin origin_of_draft(const char *path) {
    route_origin origin = {0};
    file_path note = path_of_note(path);
    char *text = NULL;
    arena memory = {0};
    json root;
    if (acd_read_text(note.text, &text, NULL) == ACD_OK &&
        json_parse(text, note.text, &memory, &root, NULL) == ACD_OK) {
        origin.path = path_of(text_of(&root, "file"));
        origin.index = strtoul(text_of(&root, "index"), NULL, 10);
        origin.stamp = strtoull(text_of(&root, "stamp"), NULL, 10);
        snprintf(origin.identity, sizeof origin.identity, "%s", text_of(&root, "identity"));
    }
    arena_free(&memory);
    acd_free(text);
    return origin;
}
