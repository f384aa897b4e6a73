#include "author/route_store.h"

#define DRAFT_STEM "unsaved-route"

bool route_store_would_replace(const route_store *store, const char *path) {
    if (!path_exists(path))
        return false;
    bool is_own = store->path.text[0] && acd_same_file(path, store->path.text);
    return !is_own || file_stamp(path) != store->stamp;
}

acd_status route_store_save(route_store *store, const acd_nav *route, const char *path,
                            const char *data_folder, acd_error *error) {
    acd_file_format format;
    acd_status status = acd_check_output(path, data_folder, error);
    if (status == ACD_OK)
        status = acd_output_format(path, ACD_FORMATS_OF_ROUTES, &format, error);
    if (status != ACD_OK)
        return status;
    // A meta keeps its rules and its other routes.
    bool is_same_kind = store->file && acd_nav_file_format(store->file) == format;
    if (is_same_kind)
        status = acd_nav_file_replace(store->file, store->index, route, error);
    if (status == ACD_OK)
        status = is_same_kind ? acd_nav_file_write(store->file, path, error)
                              : acd_nav_write(route, path, error);
    if (status != ACD_OK)
        return status;
    if (!is_same_kind) {
        acd_nav_file_free(store->file);
        store->file = NULL;
    }
    store->path = path_of(path);
    store->stamp = file_stamp(store->path.text);
    return ACD_OK;
}

const char *route_store_draft(route_store *store) {
    if (!store->draft.text[0])
        store->draft = path_of_new_file(make_settings_folder().text, DRAFT_STEM, "nav");
    return store->draft.text;
}

acd_status route_store_keep(route_store *store, const acd_nav *route, acd_error *error) {
    if (acd_nav_write(route, route_store_draft(store), error) == ACD_OK)
        return ACD_OK;
    store->draft = path_of_new_file("", DRAFT_STEM, "nav");
    return acd_nav_write(route, store->draft.text, error);
}

void route_store_drop_draft(route_store *store) {
    // The user may have saved the route under that very name.
    bool is_saved_there = store->path.text[0] && store->draft.text[0] &&
                          acd_same_file(store->draft.text, store->path.text);
    if (store->draft.text[0] && !is_saved_there)
        file_remove(store->draft.text);
    store->draft.text[0] = 0;
}

// Their names sort by date.
file_path find_left_draft(void) {
    file_path folder, found = {""};
    buffer names = {0};
    const char *latest = "";
    if (path_of_settings(folder.text))
        folder_list(folder.text, &names);
    for (size_t at = 0; at < names.size; at += strlen(names.bytes + at) + 1) {
        const char *name = names.bytes + at;
        if (strncmp(name, DRAFT_STEM, strlen(DRAFT_STEM)) == 0 &&
            path_has_extension(name, ".nav") && strcmp(name, latest) > 0)
            latest = name;
    }
    if (*latest)
        found = path_within(folder.text, latest);
    buffer_free(&names);
    return found;
}

void route_store_close(route_store *store) {
    acd_nav_file_free(store->file);
    *store = (route_store){0};
}
