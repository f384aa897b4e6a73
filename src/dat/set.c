// Finding the data files in a folder, and telling the user what is wrong with them.
#include "dat/container.h"
#include "dat/records.h"
#include "format/reader.h"

#include <assert.h>
#include <stdlib.h>

enum {
    COMPLETE_ITERATION_SIZE = 12,
    // Anything smaller is a sample or a test world, with a patch history of its own.
    SMALLEST_RETAIL_FILE = 64 << 20,
};

static const struct {
    const char *name;
    int32_t retail_iteration;
} files[] = {
    [DAT_FILE_PORTAL] = {"client_portal.dat", 2072},
    [DAT_FILE_CELL] = {"client_cell_1.dat", 982},
    [DAT_FILE_HIGHRES] = {"client_highres.dat", 497},
};
static_assert(COUNT_OF(files) == DAT_FILE_COUNT, "a row for each data file");

const char *role_name(dat_role role) {
    return files[role].name;
}

dat_file *set_file(const dat_set *set, dat_role role) {
    if (role == DAT_FILE_PORTAL)
        return set->portal;
    return role == DAT_FILE_CELL ? set->cell : set->highres;
}

static bool is_separator(char c) {
#ifdef _WIN32
    if (c == '\\')
        return true;
#endif
    return c == '/';
}

static acd_status find_folder(const char *path, char **folder, acd_error *error) {
    size_t length = strlen(path);
    if (!file_is_folder(path)) {
        mapped_file named;
        if (file_map(path, &named, error) != ACD_OK)
            return ACD_ERROR_IO;
        file_unmap(&named);
        while (length > 0 && !is_separator(path[length - 1]))
            length--;
        if (length > 1 && path[length - 2] != ':') // Only a root keeps its separator.
            length--;
    }
    buffer text = {0};
    buffer_add(&text, length > 0 ? path : ".", length > 0 ? length : 1);
    return buffer_take(&text, folder, error);
}

static acd_status find_needed(const char *folder, dat_role role, buffer *path, acd_error *error) {
    if (file_find(folder, files[role].name, path))
        return ACD_OK;
    if (file_find(folder, "portal.dat", path) || file_find(folder, "cell.dat", path))
        return error_set(error, ACD_ERROR_FORMAT,
                         "%s: is one of the pre-2005 files; the client_*.dat set is needed, and "
                         "%s is not in that folder",
                         path->bytes, files[role].name);
    if (path->failed)
        return error_no_memory(error);
    return error_set(error, ACD_ERROR_NOT_FOUND, "%s: there is no %s in this folder", folder,
                     files[role].name);
}

static acd_status check_region(const dat_file *portal, acd_error *error) {
    dat_entry entry;
    acd_status status = directory_find(portal, DAT_REGION_ID, &entry, error);
    if (status != ACD_ERROR_NOT_FOUND)
        return status;
    return error_set(error, ACD_ERROR_FORMAT,
                     "%s: has no region record (0x13000000), so it is not a usable portal file",
                     portal->path);
}

static acd_status open_needed(dat_set *set, acd_error *error) {
    buffer portal = {0}, cell = {0};
    acd_status status = find_needed(set->folder, DAT_FILE_PORTAL, &portal, error);
    if (status == ACD_OK)
        status = find_needed(set->folder, DAT_FILE_CELL, &cell, error);
    if (status == ACD_OK)
        status = container_open(portal.bytes, DAT_FILE_PORTAL, &set->portal, error);
    if (status == ACD_OK)
        status = container_open(cell.bytes, DAT_FILE_CELL, &set->cell, error);
    buffer_free(&portal);
    buffer_free(&cell);
    return status == ACD_OK ? check_region(set->portal, error) : status;
}

// The portal file has a smaller copy of each of its textures, so a bad one is only a warning.
static void open_highres(dat_set *set, acd_line_fn *warn, void *user) {
    buffer path = {0};
    acd_error cause, warning;
    if (file_find(set->folder, files[DAT_FILE_HIGHRES].name, &path) &&
        container_open(path.bytes, DAT_FILE_HIGHRES, &set->highres, &cause) != ACD_OK && warn) {
        error_set(&warning, ACD_OK, "%s; going on without it", cause.message);
        warn(user, warning.message);
    }
    buffer_free(&path);
}

static void read_iteration(dat_file *file, acd_line_fn *warn, void *user) {
    arena memory = {0};
    dat_bytes record;
    dat_read(file, DAT_ITERATION_ID, &memory, &record, NULL);
    file->iteration = record.size >= 4 ? (int32_t)load_u32(record.bytes) : 0;
    arena_free(&memory);
    if (!warn)
        return;
    acd_error warning;
    if (record.size > COMPLETE_ITERATION_SIZE) {
        error_set(&warning, ACD_OK, "%s: its patch history has gaps, so records may be missing",
                  file->path);
        warn(user, warning.message);
    }
    int32_t retail = files[file->role].retail_iteration;
    if (file->iteration != retail && file->map.size >= SMALLEST_RETAIL_FILE) {
        error_set(&warning, ACD_OK, "%s: is at iteration %d, and the final retail file at %d",
                  file->path, file->iteration, retail);
        warn(user, warning.message);
    }
}

acd_status dat_set_open(dat_set *set, const char *path, acd_line_fn *warn, void *user,
                        acd_error *error) {
    *set = (dat_set){0};
    acd_status status = find_folder(path, &set->folder, error);
    if (status == ACD_OK)
        status = open_needed(set, error);
    if (status != ACD_OK) {
        dat_set_close(set);
        return status;
    }
    open_highres(set, warn, user);
    for (dat_role role = 0; role < DAT_FILE_COUNT; role++)
        if (set_file(set, role))
            read_iteration(set_file(set, role), warn, user);
    return ACD_OK;
}

void dat_set_close(dat_set *set) {
    container_close(set->portal);
    container_close(set->cell);
    container_close(set->highres);
    free(set->folder);
    *set = (dat_set){0};
}
