// Finding files in folders.
#include "os/file.h"

#include "base/array.h"
#include "base/words.h"

#include <errno.h>
#include <stdlib.h>

enum {
    DEEPEST_FOLDER = 32 // A link can lead back up.
};

bool path_has_extension(const char *path, const char *extension) {
    const char *own = strrchr(path, '.');
    return own && same_word(own, extension);
}

static void set_path(buffer *path, const char *folder, const char *name) {
    bool has_separator = *folder && strchr(FILE_SEPARATORS, folder[strlen(folder) - 1]);
    path->size = 0;
    buffer_format(path, "%s%s%s", folder, has_separator ? "" : "/", name);
}

// By listing, since a folder may or may not tell cases apart.
bool file_find(const char *folder, const char *name, buffer *path) {
    buffer names = {0};
    bool found = false;
    folder_list(folder, &names);
    for (size_t at = 0; at < names.size && !names.failed; at += strlen(names.bytes + at) + 1) {
        const char *listed = names.bytes + at;
        // Of two spellings, the exact one wins whatever the order of the listing.
        if (!same_word(listed, name) || (found && strcmp(listed, name) != 0))
            continue;
        set_path(path, folder, listed);
        found = true;
    }
    path->failed |= names.failed;
    buffer_free(&names);
    return found && !path->failed;
}

typedef struct {
    const char *const *extensions;
    file_visitor *visit;
    void *user;
} folder_walk;

static bool is_wanted(const folder_walk *walk, const char *path) {
    for (const char *const *extension = walk->extensions; *extension; extension++)
        if (path_has_extension(path, *extension))
            return true;
    return false;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static acd_status walk_folder(const folder_walk *walk, const char *folder, int depth,
                              acd_error *error) {
    if (depth > DEEPEST_FOLDER)
        return error_set(error, ACD_ERROR_IO, "%s: folders are nested more than %d deep", folder,
                         DEEPEST_FOLDER);
    buffer names = {0}, path = {0};
    if (!folder_list(folder, &names) && !names.failed)
        return error_set(error, ACD_ERROR_IO, "%s: cannot be listed: %s", folder, strerror(errno));
    ARRAY(const char *) sorted = {0};
    for (size_t at = 0; at < names.size && !names.failed; at += strlen(names.bytes + at) + 1)
        if (names.bytes[at] != '.')
            names.failed = !ARRAY_PUSH(sorted, names.bytes + at);
    if (sorted.count > 0)
        qsort((void *)sorted.items, sorted.count, sizeof *sorted.items, compare_names);
    acd_status status = names.failed ? error_no_memory(error) : ACD_OK;
    for (size_t i = 0; i < sorted.count && status == ACD_OK; i++) {
        set_path(&path, folder, sorted.items[i]);
        if (path.failed)
            status = error_no_memory(error);
        else if (file_is_folder(path.bytes))
            status = walk_folder(walk, path.bytes, depth + 1, error);
        else if (is_wanted(walk, path.bytes))
            status = walk->visit(walk->user, path.bytes, error);
    }
    free((void *)sorted.items);
    buffer_free(&names);
    buffer_free(&path);
    return status;
}

acd_status folder_visit(const char *folder, const char *const *extensions, file_visitor *visit,
                        void *user, acd_error *error) {
    return walk_folder(&(folder_walk){extensions, visit, user}, folder, 0, error);
}
