// From an id to a decoded record.
#include "dat/container.h"
#include "dat/decoder.h"

#include "math/grid.h"

static const struct {
    const char *name;
    decode_fn *decode;
    size_t size;
} kinds[DAT_KIND_COUNT] = {
    [DAT_KIND_LANDBLOCK] = {"LandBlock", decode_landblock, sizeof(dat_landblock)},
    [DAT_KIND_LANDBLOCK_INFO] = {"LandBlockInfo", decode_landblock_info,
                                 sizeof(dat_landblock_info)},
    [DAT_KIND_ENV_CELL] = {"EnvCell", decode_env_cell, sizeof(dat_env_cell)},
    [DAT_KIND_ENVIRONMENT] = {"Environment", decode_environment, sizeof(dat_environment)},
    [DAT_KIND_GFXOBJ] = {"GfxObj", decode_gfxobj, sizeof(dat_gfxobj)},
    [DAT_KIND_SETUP] = {"Setup", decode_setup, sizeof(dat_setup)},
    [DAT_KIND_ANIMATION] = {"Animation", decode_animation, sizeof(dat_animation)},
    [DAT_KIND_MOTION_TABLE] = {"MotionTable", decode_motion_table, sizeof(dat_motion_table)},
    [DAT_KIND_DEGRADE_INFO] = {"DegradeInfo", decode_degrade_info, sizeof(dat_degrade_info)},
    [DAT_KIND_SCENE] = {"Scene", decode_scene, sizeof(dat_scene)},
    [DAT_KIND_REGION] = {"Region", decode_region, sizeof(dat_region)},
    [DAT_KIND_SURFACE] = {"Surface", decode_surface, sizeof(dat_surface)},
    [DAT_KIND_SURFACE_TEXTURE] = {"SurfaceTexture", decode_surface_texture,
                                  sizeof(dat_surface_texture)},
    [DAT_KIND_RENDER_SURFACE] = {"RenderSurface", decode_render_surface,
                                 sizeof(dat_render_surface)},
    [DAT_KIND_PALETTE] = {"Palette", decode_palette, sizeof(dat_palette)},
    [DAT_KIND_OTHER] = {"other", NULL, 0},
};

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
    switch (id >> 24) {
    case DAT_GFXOBJ:
        return DAT_KIND_GFXOBJ;
    case DAT_SETUP:
        return DAT_KIND_SETUP;
    case DAT_ANIMATION:
        return DAT_KIND_ANIMATION;
    case DAT_PALETTE:
        return DAT_KIND_PALETTE;
    case DAT_SURFACE_TEXTURE:
        return DAT_KIND_SURFACE_TEXTURE;
    case DAT_RENDER_SURFACE:
    case DAT_RENDER_SURFACE + 1:
        return DAT_KIND_RENDER_SURFACE;
    case DAT_SURFACE:
        return DAT_KIND_SURFACE;
    case DAT_MOTION_TABLE:
        return DAT_KIND_MOTION_TABLE;
    case DAT_ENVIRONMENT:
        return DAT_KIND_ENVIRONMENT;
    case DAT_DEGRADE_INFO:
        return DAT_KIND_DEGRADE_INFO;
    case DAT_SCENE:
        return DAT_KIND_SCENE;
    case DAT_REGION:
        return DAT_KIND_REGION;
    default:
        return DAT_KIND_OTHER;
    }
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

static acd_status load_part(const dat_file *file, dat_kind kind, uint32_t id, bool solid_only,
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

static acd_status load(const dat_file *file, dat_kind kind, uint32_t id, arena *memory,
                       void *record, acd_error *error) {
    return load_part(file, kind, id, false, memory, record, error);
}

acd_status dat_load_solid_environment(const dat_file *file, uint32_t id, arena *memory,
                                      dat_environment *record, acd_error *error) {
    return load_part(file, DAT_KIND_ENVIRONMENT, id, true, memory, record, error);
}

acd_status dat_load_solid_gfxobj(const dat_file *file, uint32_t id, arena *memory,
                                 dat_gfxobj *record, acd_error *error) {
    return load_part(file, DAT_KIND_GFXOBJ, id, true, memory, record, error);
}

acd_status dat_load_landblock(const dat_file *file, uint32_t id, arena *memory,
                              dat_landblock *record, acd_error *error) {
    return load(file, DAT_KIND_LANDBLOCK, block_of(id) | DAT_LANDBLOCK_LOW, memory, record, error);
}

acd_status dat_load_landblock_info(const dat_file *file, uint32_t id, arena *memory,
                                   dat_landblock_info *record, acd_error *error) {
    return load(file, DAT_KIND_LANDBLOCK_INFO, block_of(id) | DAT_LANDBLOCK_INFO_LOW, memory,
                record, error);
}

acd_status dat_load_env_cell(const dat_file *file, uint32_t id, arena *memory, dat_env_cell *record,
                             acd_error *error) {
    return load(file, DAT_KIND_ENV_CELL, id, memory, record, error);
}

acd_status dat_load_environment(const dat_file *file, uint32_t id, arena *memory,
                                dat_environment *record, acd_error *error) {
    return load(file, DAT_KIND_ENVIRONMENT, id, memory, record, error);
}

acd_status dat_load_gfxobj(const dat_file *file, uint32_t id, arena *memory, dat_gfxobj *record,
                           acd_error *error) {
    return load(file, DAT_KIND_GFXOBJ, id, memory, record, error);
}

acd_status dat_load_setup(const dat_file *file, uint32_t id, arena *memory, dat_setup *record,
                          acd_error *error) {
    return load(file, DAT_KIND_SETUP, id, memory, record, error);
}

acd_status dat_load_animation(const dat_file *file, uint32_t id, arena *memory,
                              dat_animation *record, acd_error *error) {
    return load(file, DAT_KIND_ANIMATION, id, memory, record, error);
}

acd_status dat_load_motion_table(const dat_file *file, uint32_t id, arena *memory,
                                 dat_motion_table *record, acd_error *error) {
    return load(file, DAT_KIND_MOTION_TABLE, id, memory, record, error);
}

acd_status dat_load_degrade_info(const dat_file *file, uint32_t id, arena *memory,
                                 dat_degrade_info *record, acd_error *error) {
    return load(file, DAT_KIND_DEGRADE_INFO, id, memory, record, error);
}

acd_status dat_load_scene(const dat_file *file, uint32_t id, arena *memory, dat_scene *record,
                          acd_error *error) {
    return load(file, DAT_KIND_SCENE, id, memory, record, error);
}

acd_status dat_load_region(const dat_file *file, uint32_t id, arena *memory, dat_region *record,
                           acd_error *error) {
    return load(file, DAT_KIND_REGION, id, memory, record, error);
}

acd_status dat_load_surface(const dat_file *file, uint32_t id, arena *memory, dat_surface *record,
                            acd_error *error) {
    return load(file, DAT_KIND_SURFACE, id, memory, record, error);
}

acd_status dat_load_surface_texture(const dat_file *file, uint32_t id, arena *memory,
                                    dat_surface_texture *record, acd_error *error) {
    return load(file, DAT_KIND_SURFACE_TEXTURE, id, memory, record, error);
}

acd_status dat_load_render_surface(const dat_file *file, uint32_t id, arena *memory,
                                   dat_render_surface *record, acd_error *error) {
    return load(file, DAT_KIND_RENDER_SURFACE, id, memory, record, error);
}

acd_status dat_load_palette(const dat_file *file, uint32_t id, arena *memory, dat_palette *record,
                            acd_error *error) {
    return load(file, DAT_KIND_PALETTE, id, memory, record, error);
}
