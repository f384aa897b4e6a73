// How near the records come to each of the limits.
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

// {0} is that of no records.
typedef struct {
    maximum of[MAXIMUM_COUNT];
} maxima;

void maxima_add_directory(maxima *m, const dat_file *file);
void maxima_add_record(maxima *m, const dat_file *file, uint32_t id, const dat_record *record);
void maxima_report(const maxima *m, reporter *r);
