// One data file: what the files of this folder share about it.
#pragma once

#include "dat/dat.h"
#include "os/file.h"

typedef enum {
    DAT_FILE_PORTAL,
    DAT_FILE_CELL,
    DAT_FILE_HIGHRES,
    DAT_FILE_COUNT,
} dat_role;

struct dat_file {
    mapped_file map;
    dat_role role;
    uint32_t block_size, root;
    int32_t iteration;
    char path[];
};

// Such as "client_portal.dat".
const char *role_name(dat_role role);
// NULL if the set lacks it.
dat_file *set_file(const dat_set *set, dat_role role);

// Maps the file and checks that its header is that of `role`.
acd_status container_open(const char *path, dat_role role, dat_file **opened, acd_error *error);
void container_close(dat_file *file);

// Copies the first `size` bytes of a chain of blocks. Returns what is wrong with it, or NULL.
const char *container_read_chain(const dat_file *file, uint32_t first, uint8_t *out, size_t size);

// ACD_ERROR_NOT_FOUND for a record that is absent or empty.
acd_status directory_find(const dat_file *file, uint32_t id, dat_entry *entry, acd_error *error);
// Down to its first leaf, or to a damaged node. All leaves of a sound one are equally deep.
uint32_t directory_levels(const dat_file *file);
