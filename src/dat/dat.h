// The game's data files: a memory-mapped container of records, found by id.
// Once open they never change, so any number of threads may read them.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "dat/limits.h"

typedef struct dat_file dat_file;

// The record that lists a file's patches.
#define DAT_ITERATION_ID 0xFFFF0001u

// The files of one folder. An id does not say which file it is in.
typedef struct {
    char *folder;
    dat_file *portal;  // Models, animations, textures and the region.
    dat_file *cell;    // Terrain, buildings and rooms.
    dat_file *highres; // Larger textures, or NULL.
} dat_set;

typedef struct {
    uint32_t id;
    uint32_t offset;
    uint32_t size; // As stored.
    bool compressed;
} dat_entry;

typedef struct {
    const uint8_t *bytes;
    size_t size;
} dat_bytes;

// `path` is the folder, or one of the files in it. Reads headers only. `warn` may be NULL.
acd_status dat_set_open(dat_set *set, const char *path, acd_line_fn *warn, void *user,
                        acd_error *error);
void dat_set_close(dat_set *set);

// For messages.
const char *dat_path(const dat_file *file);
// The number of patches applied, which a server compares with its own. 0 if unknown.
int32_t dat_iteration(const dat_file *file);

// A record's bytes, unpacked. They are in `memory` or in the mapping itself.
// ACD_ERROR_NOT_FOUND for one that is absent or empty; ACD_ERROR_FORMAT for damage.
acd_status dat_read(const dat_file *file, uint32_t id, arena *memory, dat_bytes *record,
                    acd_error *error);
// The same for an entry that a scan gave.
acd_status dat_read_entry(const dat_file *file, const dat_entry *entry, arena *memory,
                          dat_bytes *record, acd_error *error);

// Visits the entries from `first` to `last` by rising id, until `visit` returns false.
// Empty entries count as absent.
typedef bool dat_visit_fn(void *user, const dat_entry *entry);
acd_status dat_scan(const dat_file *file, uint32_t first, uint32_t last, dat_visit_fn *visit,
                    void *user, acd_error *error);
// Visits every entry that can be reached, and reports each damaged node of the directory.
typedef bool dat_damage_fn(void *user, const acd_error *error);
void dat_scan_past_damage(const dat_file *file, dat_visit_fn *visit, dat_damage_fn *damage,
                          void *user);
