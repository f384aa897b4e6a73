// Records of one file, each decoded when it is first asked for.
#pragma once

#include "base/idmap.h"
#include "common/common.h"
#include "dat/records.h"

typedef struct {
    const dat_file *file; // The rest starts as zero.
    arena memory;
    idmap records;
} record_cache;

// A Setup, a GfxObj or an Environment. One that cannot be read is all zero, and sets
// `error` the first time.
const dat_record *record_cache_get(record_cache *cache, dat_kind kind, uint32_t id,
                                   acd_error *error);
// A room's shape in its Environment, or NULL. `error` is as above.
const dat_cell_struct *record_cache_room(record_cache *cache, uint32_t environment, uint32_t key,
                                         acd_error *error);
// Forgets every record, if they take more than so many bytes. A budget of 0 frees the cache.
void record_cache_trim(record_cache *cache, size_t budget);
