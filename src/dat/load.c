// From an id to a decoded record.
#include "dat/container.h"
#include "dat/decoder.h"

#include "math/grid.h"
#include "os/charset.h"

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
    if (d->out_of_memory) // Or a name could not be converted.
        return charset_failure(error);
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

acd_status dat_load(const dat_file *file, dat_kind kind, uint32_t id, bool solid_only,
                    arena *memory, void *record, acd_error *error) {
    if (kind == DAT_KIND_LANDBLOCK)
        id = block_of(id) | DAT_LANDBLOCK_LOW;
    else if (kind == DAT_KIND_LANDBLOCK_INFO)
        id = block_of(id) | DAT_LANDBLOCK_INFO_LOW;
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
