// The fields of each type of record, for `inspect`.
#pragma once

#include "dat/records.h"
#include "inspect/report.h"

// Reports the fields of one record, or of one item in it.
typedef void describe_fn(reporter *r, const void *item);
describe_fn describe_landblock, describe_landblock_info, describe_env_cell;
describe_fn describe_scene, describe_region;
describe_fn describe_environment, describe_gfxobj, describe_degrade_info, describe_setup;
describe_fn describe_animation, describe_motion_table;
describe_fn describe_pair;

void describe_each(reporter *r, const char *key, report_shape shape, const void *items,
                   uint32_t count, size_t size, describe_fn *describe);

#define DESCRIBE_ROWS(r, key, items, count, describe)                                              \
    describe_each(r, key, REPORT_ROW, items, count, sizeof *(items), describe)
#define DESCRIBE_SECTIONS(r, key, items, count, describe)                                          \
    describe_each(r, key, REPORT_SECTION, items, count, sizeof *(items), describe)
