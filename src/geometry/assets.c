#include "geometry/assets.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const void *asset;
    acd_status status;
    const char *message;
} entry;

void assets_init(assets *store, const dat_set *files, acd_line_fn *warn, void *warn_user) {
    *store = (assets){.files = files, .warn = warn, .warn_user = warn_user};
    pthread_mutex_init(&store->lock, NULL);
    pthread_mutex_init(&store->lookup_lock, NULL);
}

void assets_free(assets *store) {
    idmap_free(&store->entries);
    idmap_free(&store->poses);
    idmap_free(&store->reported);
    arena_free(&store->memory);
    pthread_mutex_destroy(&store->lock);
    pthread_mutex_destroy(&store->lookup_lock);
}

void *assets_look_up(assets *store, const idmap *map, uint32_t id) {
    pthread_mutex_lock(&store->lookup_lock);
    void *found = idmap_get(map, id);
    pthread_mutex_unlock(&store->lookup_lock);
    return found;
}

bool assets_put(assets *store, idmap *map, uint32_t id, void *value) {
    pthread_mutex_lock(&store->lookup_lock);
    bool fitted = idmap_put(map, id, value);
    pthread_mutex_unlock(&store->lookup_lock);
    return fitted;
}

bool assets_has(assets *store, uint32_t id) {
    return assets_look_up(store, &store->entries, id) != NULL;
}

static const entry *make_entry(assets *store, uint32_t id, asset_maker *make) {
    entry made = {0};
    arena scratch = {0};
    acd_error error;
    made.status = make(store, id, &scratch, &made.asset, &error);
    arena_free(&scratch);
    if (made.status == ACD_ERROR_MEMORY)
        return NULL;
    if (made.status != ACD_OK) {
        made.asset = NULL;
        made.message = arena_text(&store->memory, error.message, strlen(error.message));
        if (!made.message)
            return NULL;
    }
    entry *kept = arena_copy(&store->memory, &made, 1, sizeof made);
    if (!kept || !assets_put(store, &store->entries, id, kept))
        return NULL;
    if (made.status == ACD_ERROR_FORMAT && store->warn)
        store->warn(store->warn_user, made.message);
    return kept;
}

static acd_status hand_over(const entry *found, const void **asset, acd_error *error) {
    *asset = found ? found->asset : NULL;
    if (!found)
        return error_no_memory(error);
    return found->status == ACD_OK ? ACD_OK : error_set(error, found->status, "%s", found->message);
}

acd_status assets_get_locked(assets *store, uint32_t id, asset_maker *make, const void **asset,
                             acd_error *error) {
    const entry *found = idmap_get(&store->entries, id);
    return hand_over(found ? found : make_entry(store, id, make), asset, error);
}

acd_status assets_get(assets *store, uint32_t id, asset_maker *make, const void **asset,
                      acd_error *error) {
    const entry *found = assets_look_up(store, &store->entries, id);
    if (found)
        return hand_over(found, asset, error);
    pthread_mutex_lock(&store->lock);
    acd_status status = assets_get_locked(store, id, make, asset, error);
    pthread_mutex_unlock(&store->lock);
    return status;
}

void assets_report_damage(assets *store, uint32_t id, const acd_error *error) {
    pthread_mutex_lock(&store->lock);
    if (store->warn && !idmap_get(&store->reported, id)) {
        idmap_put(&store->reported, id, store);
        store->warn(store->warn_user, error->message);
    }
    pthread_mutex_unlock(&store->lock);
}

void assets_report_limit(assets *store, limit_kind limit, const char *format, ...) {
    if (!store || !store->warn)
        return;
    assert(limit < 32);
    uint32_t passed = atomic_fetch_or(&store->limits_passed, 1u << limit);
    if (passed >> limit & 1)
        return;
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    pthread_mutex_lock(&store->lock);
    store->warn(store->warn_user, line);
    pthread_mutex_unlock(&store->lock);
}

size_t assets_bytes(assets *store) {
    pthread_mutex_lock(&store->lock);
    size_t bytes = store->memory.bytes;
    pthread_mutex_unlock(&store->lock);
    return bytes;
}
