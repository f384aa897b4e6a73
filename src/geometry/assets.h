// Records of the portal file in the form that movement uses, each made once and then shared.
// They stay until the world closes.
#pragma once

#include "base/idmap.h"
#include "dat/records.h"
#include "os/thread.h"

#include <stdatomic.h>

// Capacities that cannot grow, since a step may not allocate or a peer could fill them.
typedef enum {
    LIMIT_USE_DEPTH,
    LIMIT_LISTED_CELLS,
    LIMIT_CLIPS,
    LIMIT_MODIFIERS,
    LIMIT_STARTS,
    LIMIT_WORK,
    LIMIT_TOUCHED,
    LIMIT_EVENTS,
    LIMIT_KNOWN_OBJECTS,
    LIMIT_ENCHANTMENTS,
    LIMIT_NOTED_ITEMS,
} limit_kind;

typedef struct {
    const dat_set *files;
    pthread_mutex_t lock; // Held while something is made.
    // Changing the next two takes both locks, so that finding what is there waits for no file.
    pthread_mutex_t lookup_lock;
    idmap entries;
    idmap poses;                    // By animation: the models that it has posed.
    idmap reported;                 // Damaged records of the cell file that have been warned of.
    _Atomic uint32_t limits_passed; // A bit for each limit_kind.
    arena memory;
    acd_line_fn *warn;
    void *warn_user;
} assets;

// Makes the asset `id` in `store->memory`, with the lock held. `scratch` is for what is not kept.
typedef acd_status asset_maker(assets *store, uint32_t id, arena *scratch, const void **asset,
                               acd_error *error);

void assets_init(assets *store, const dat_set *files, acd_line_fn *warn, void *warn_user);
void assets_free(assets *store);

// Whether getting it would read nothing.
bool assets_has(assets *store, uint32_t id);
// Takes the locks. An id must always come with the same maker. Failures are remembered too.
acd_status assets_get(assets *store, uint32_t id, asset_maker *make, const void **asset,
                      acd_error *error);
// For a maker that needs another asset.
acd_status assets_get_locked(assets *store, uint32_t id, asset_maker *make, const void **asset,
                             acd_error *error);

// For `entries` and `poses`. To put, hold `lock`.
void *assets_look_up(assets *store, const idmap *map, uint32_t id);
bool assets_put(assets *store, idmap *map, uint32_t id, void *value);

// Warns of a damaged record of the cell file, the first time that it is met.
void assets_report_damage(assets *store, uint32_t id, const acd_error *error);
// Warns that a limit has been passed. Only the first time for each takes the lock or says anything.
// `store` may be NULL.
void assets_report_limit(assets *store, limit_kind limit, const char *format, ...) PRINTF_LIKE(3);
size_t assets_bytes(assets *store);
