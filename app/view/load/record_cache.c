#include "load/record_cache.h"

const dat_record *record_cache_get(record_cache *cache, dat_kind kind, uint32_t id,
                                   acd_error *error) {
    dat_record *record = idmap_get(&cache->records, id);
    if (record && record->kind == kind)
        return record;
    record = NEW_IN(&cache->memory, dat_record, 1);
    record->kind = kind;
    dat_load(cache->file, kind, id, false, &cache->memory, &record->as, error); // Or all zero.
    must_fit(idmap_put(&cache->records, id, record));
    return record;
}

const dat_cell_struct *record_cache_room(record_cache *cache, uint32_t environment, uint32_t key,
                                         acd_error *error) {
    const dat_record *record = record_cache_get(cache, DAT_KIND_ENVIRONMENT, environment, error);
    for (uint32_t i = 0; i < record->as.environment.struct_count; i++)
        if (record->as.environment.structs[i].key == key)
            return &record->as.environment.structs[i];
    return NULL;
}

void record_cache_trim(record_cache *cache, size_t budget) {
    if (cache->memory.bytes <= budget)
        return;
    idmap_free(&cache->records);
    arena_free(&cache->memory);
}
