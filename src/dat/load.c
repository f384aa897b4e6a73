// From an id to a decoded record.
#include "dat/container.h"
#include "dat/decoder.h"

#include "math/grid.h"

#include <assert.h>

static const struct {
    const char *name;
    decode_fn *decode;
    size_t size;
    dat_type type; // In the portal file, or 0.
} kinds[] = {
    [DAT_KIND_LANDBLOCK] = {"LandBlock", decode_landblock, sizeof(dat_landblock)},
    [DAT_KIND_LANDBLOCK_INFO] = {"LandBlockInfo", decode_landblock_info,
                                 sizeof(dat_landblock_info)},
    [DAT_KIND_ENV_CELL] = {"EnvCell", decode_env_cell, sizeof(dat_env_cell)},
    [DAT_KIND_ENVIRONMENT] = {"Environment", decode_environment, sizeof(dat_environment),
                              DAT_ENVIRONMENT},
    [DAT_KIND_GFXOBJ] = {"GfxObj", decode_gfxobj, sizeof(dat_gfxobj), DAT_GFXOBJ},
    [DAT_KIND_SETUP] = {"Setup", decode_setup, sizeof(dat_setup), DAT_SETUP},
    [DAT_KIND_ANIMATION] = {"Animation", decode_animation, sizeof(dat_animation), DAT_ANIMATION},
    [DAT_KIND_MOTION_TABLE] = {"MotionTable", decode_motion_table, sizeof(dat_motion_table),
                               DAT_MOTION_TABLE},
    [DAT_KIND_DEGRADE_INFO] = {"DegradeInfo", decode_degrade_info, sizeof(dat_degrade_info),
                               DAT_DEGRADE_INFO},
    [DAT_KIND_SCENE] = {"Scene", decode_scene, sizeof(dat_scene), DAT_SCENE},
    [DAT_KIND_REGION] = {"Region", decode_region, sizeof(dat_region), DAT_REGION},
    [DAT_KIND_SURFACE] = {"Surface", decode_surface, sizeof(dat_surface), DAT_SURFACE},
    [DAT_KIND_SURFACE_TEXTURE] = {"SurfaceTexture", decode_surface_texture,
                                  sizeof(dat_surface_texture), DAT_SURFACE_TEXTURE},
    [DAT_KIND_RENDER_SURFACE] = {"RenderSurface", decode_render_surface, sizeof(dat_render_surface),
                                 DAT_RENDER_SURFACE},
    [DAT_KIND_PALETTE] = {"Palette", decode_palette, sizeof(dat_palette), DAT_PALETTE},
    [DAT_KIND_OTHER] = {"other", NULL, 0},
};
static_assert(COUNT_OF(kinds) == DAT_KIND_COUNT, "a row for each kind of record");

const char *dat_kind_name(dat_kind kind) {
    return kinds[kind].name;
}

static dat_kind kind_in_cell_file(uint32_t id) {
    uint32_t low = id & 0xFFFF;
    if (low == DAT_LANDBLOCK_LOW)
        return DAT_KIND_LANDBLOCK;
    if (low == DAT_LANDBLOCK_INFO_LOW)
        return DAT_KIND_LANDBLOCK_INFO;
    return id_is_room(id) ? DAT_KIND_ENV_CELL : DAT_KIND_OTHER;
}

dat_kind dat_kind_of(const dat_file *file, uint32_t id) {
    if (file->role == DAT_FILE_CELL)
        return kind_in_cell_file(id);
    dat_type type = dat_type_of(id);
    if (type == DAT_RENDER_SURFACE + 1) // Images fill two ranges.
        return DAT_KIND_RENDER_SURFACE;
    for (dat_kind kind = 0; type != 0 && kind < DAT_KIND_COUNT; kind++)
        if (kinds[kind].type == type)
            return kind;
    return DAT_KIND_OTHER;
}

static acd_status decode(const dat_file *file, dat_kind kind, decoder *d, void *record,
                         acd_error *error) {
    memset(record, 0, kinds[kind].size);
    kinds[kind].decode(d, record);
    if (!d->in.problem)
        return ACD_OK;
    memset(record, 0, kinds[kind].size);
    if (d->out_of_memory)
        return error_no_memory(error);
    return error_set(error, ACD_ERROR_FORMAT, "%s: record 0x%08X (%s), at byte %zu of %zu: %s",
                     file->path, d->id, kinds[kind].name, d->in.problem_at, d->in.size,
                     d->in.problem);
}

acd_status dat_load_entry(const dat_file *file, const dat_entry *entry, arena *memory,
                          dat_record *record, acd_error *error) {
    record->kind = dat_kind_of(file, entry->id);
    record->left_over = 0;
    acd_status status = dat_read_entry(file, entry, memory, &record->bytes, error);
    if (status != ACD_OK || record->kind == DAT_KIND_OTHER)
        return status;
    decoder d = {reader_of(record->bytes.bytes, record->bytes.size), memory, entry->id, false};
    status = decode(file, record->kind, &d, &record->as, error);
    record->left_over = reader_left(&d.in);
    return status;
}

static acd_status load(const dat_file *file, dat_kind kind, uint32_t id, bool solid_only,
                       arena *memory, void *record, acd_error *error) {
    dat_bytes bytes = {0};
    acd_status status = dat_kind_of(file, id) == kind
                            ? dat_read(file, id, memory, &bytes, error)
                            : error_set(error, ACD_ERROR_NOT_FOUND, "%s: has no %s 0x%08X",
                                        file->path, kinds[kind].name, id);
    if (status != ACD_OK) {
        memset(record, 0, kinds[kind].size);
        return status;
    }
    decoder d = {reader_of(bytes.bytes, bytes.size), memory, id, .solid_only = solid_only};
    return decode(file, kind, &d, record, error);
}

acd_status dat_load_landblock(const dat_file *file, uint32_t id, arena *memory,
                              dat_landblock *record, acd_error *error) {
    return load(file, DAT_KIND_LANDBLOCK, block_of(id) | DAT_LANDBLOCK_LOW, false, memory, record,
                error);
}

acd_status dat_load_landblock_info(const dat_file *file, uint32_t id, arena *memory,
                                   dat_landblock_info *record, acd_error *error) {
    return load(file, DAT_KIND_LANDBLOCK_INFO, block_of(id) | DAT_LANDBLOCK_INFO_LOW, false, memory,
                record, error);
}

// The other loaders differ only in the type that they fill, which the compiler checks for callers.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be bracketed
#define LOADER(name, type, kind, solid_only)                                                       \
    acd_status name(const dat_file *file, uint32_t id, arena *memory, type *record,                \
                    acd_error *error) {                                                            \
        return load(file, kind, id, solid_only, memory, record, error);                            \
    }
// NOLINTEND(bugprone-macro-parentheses)

LOADER(dat_load_env_cell, dat_env_cell, DAT_KIND_ENV_CELL, false)
LOADER(dat_load_environment, dat_environment, DAT_KIND_ENVIRONMENT, false)
LOADER(dat_load_gfxobj, dat_gfxobj, DAT_KIND_GFXOBJ, false)
LOADER(dat_load_setup, dat_setup, DAT_KIND_SETUP, false)
LOADER(dat_load_animation, dat_animation, DAT_KIND_ANIMATION, false)
LOADER(dat_load_motion_table, dat_motion_table, DAT_KIND_MOTION_TABLE, false)
LOADER(dat_load_degrade_info, dat_degrade_info, DAT_KIND_DEGRADE_INFO, false)
LOADER(dat_load_scene, dat_scene, DAT_KIND_SCENE, false)
LOADER(dat_load_region, dat_region, DAT_KIND_REGION, false)
LOADER(dat_load_surface, dat_surface, DAT_KIND_SURFACE, false)
LOADER(dat_load_surface_texture, dat_surface_texture, DAT_KIND_SURFACE_TEXTURE, false)
LOADER(dat_load_render_surface, dat_render_surface, DAT_KIND_RENDER_SURFACE, false)
LOADER(dat_load_palette, dat_palette, DAT_KIND_PALETTE, false)
LOADER(dat_load_solid_environment, dat_environment, DAT_KIND_ENVIRONMENT, true)
LOADER(dat_load_solid_gfxobj, dat_gfxobj, DAT_KIND_GFXOBJ, true)
