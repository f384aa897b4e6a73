// What `check` counts in the records: the sums that have been published for the retail files, by
// which a user can prove the decoders, and how near the records come to each of the limits.
#pragma once

#include "dat/records.h"
#include "inspect/report.h"

typedef enum {
    MAXIMUM_RECORD_BYTES,
    MAXIMUM_DIRECTORY_LEVELS,
    MAXIMUM_BSP_LEVELS,
    MAXIMUM_LEAF_POLYGONS,
    MAXIMUM_ENTRANCES,
    MAXIMUM_CYLINDERS,
    MAXIMUM_COMMAND_CLIPS,
    MAXIMUM_MODIFIERS,
    MAXIMUM_TICK_FRAMES,
    MAXIMUM_IMAGE_SIDE,
    MAXIMUM_PALETTE_COLORS,
    MAXIMUM_LAND_TEXTURES,
    MAXIMUM_COUNT,
} maximum_kind;

typedef struct {
    uint64_t value;
    const dat_file *file; // NULL while the value is 0.
    uint32_t id;          // The first record that has it.
} maximum;

#define MOST_TOTALS 10

// Each record of a kind adds to that kind's totals in the same order.
typedef struct {
    const char *name;
    uint64_t value;
} named_total;

// {0} is that of no records.
typedef struct {
    uint64_t records[DAT_KIND_COUNT];
    named_total totals[DAT_KIND_COUNT][MOST_TOTALS];
    maximum largest[MAXIMUM_COUNT];
} census;

void census_add_directory(census *c, const dat_file *file);
void census_add_record(census *c, const dat_file *file, uint32_t id, const dat_record *record);
void census_report(const census *c, reporter *r);
