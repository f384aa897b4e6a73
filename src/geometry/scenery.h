// The trees, bushes and stones that the game generates instead of storing.
#pragma once

#include "geometry/obstacle.h"

// The records that a landblock's outdoors are made from.
typedef struct {
    uint32_t id;
    bool has_land;
    dat_landblock land;
    dat_landblock_info info; // Empty if there is none.
} outdoor_records;

// A damaged record is reported and counts as absent, so the only failure is ACD_ERROR_MEMORY.
acd_status outdoor_records_load(assets *store, uint32_t block_id, arena *memory,
                                outdoor_records *records);

// The position of a stored outdoor object or building. False if it is outside its landblock.
bool outdoor_position(uint32_t block_id, frame stored, acd_position *position);

typedef struct {
    // Spares working out objects that nobody wants. `at` has no height yet. NULL wants all.
    bool (*wanted)(void *user, const model *shape, vec3 at, float largest_scale);
    // A tilted object comes once for each kind of reach, since they tilt it differently.
    void (*visit)(void *user, const instance *object, uint32_t reach);
    void *user;
} scenery_visitor;

acd_status scenery_generate(assets *store, const dat_region *region, const outdoor_records *records,
                            const scenery_visitor *visitor);
