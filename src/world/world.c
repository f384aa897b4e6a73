#include "world/world.h"

#include <stdlib.h>

enum {
    DEFAULT_BUDGET_KB = 32 * 1024
};

static void free_records(acd_world *world) {
    arena_free(&world->memory);
    dat_set_close(&world->files);
    free(world);
}

acd_status acd_world_open(const char *folder, const acd_world_options *options, acd_world **world,
                          acd_error *error) {
    *world = NULL;
    acd_world_options asked = options ? *options : (acd_world_options){0};
    if (!folder)
        return error_set(error, ACD_ERROR_ARGUMENT, "no folder of data files was given");
    acd_world *made = calloc(1, sizeof *made);
    if (!made)
        return error_no_memory(error);
    acd_status status = dat_set_open(&made->files, folder, asked.warn, asked.warn_user, error);
    if (status == ACD_OK)
        status =
            dat_load_region(made->files.portal, DAT_REGION_ID, &made->memory, &made->region, error);
    if (status == ACD_OK)
        status = places_load(made, error);
    if (status != ACD_OK) {
        free_records(made);
        return status;
    }
    assets_init(&made->assets, &made->files, asked.warn, asked.warn_user);
    size_t budget = (size_t)(asked.budget_kb ? asked.budget_kb : DEFAULT_BUDGET_KB) * 1024;
    store_init(&made->store, &made->assets, &made->region, budget, asked.background_loading);
    *world = made;
    return ACD_OK;
}

void acd_world_close(acd_world *world) {
    if (!world)
        return;
    store_free(&world->store);
    assets_free(&world->assets);
    free_records(world);
}

void acd_world_get_usage(acd_world *world, acd_world_usage *usage) {
    *usage = (acd_world_usage){.model_bytes = assets_bytes(&world->assets)};
    pthread_mutex_lock(&world->store.lock);
    usage->landblock_bytes = world->store.bytes;
    usage->loads = world->store.loads;
    usage->waits = world->store.waits;
    pthread_mutex_unlock(&world->store.lock);
}
