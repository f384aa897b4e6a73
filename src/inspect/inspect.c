// Showing one record.
#include "dat/container.h"
#include "inspect/describe.h"
#include "math/grid.h"

#include <acdream/data.h>

#include <assert.h>

enum {
    SHOWN_BYTES = 64, // Of a record that is not decoded.
};

static void describe_surface(reporter *r, const void *item) {
    const dat_surface *surface = item;
    report_id(r, "flags", surface->type);
    report_id(r, "texture", surface->texture);
    report_id(r, "palette", surface->palette);
    report_id(r, "color", surface->color);
    report_float(r, "translucency", surface->translucency);
    report_float(r, "luminosity", surface->luminosity);
    report_float(r, "diffuse", surface->diffuse);
}

static void describe_surface_texture(reporter *r, const void *item) {
    const dat_surface_texture *texture = item;
    report_ids(r, "images", texture->images, texture->image_count);
}

static void describe_render_surface(reporter *r, const void *item) {
    const dat_render_surface *image = item;
    report_integer(r, "width", image->width);
    report_integer(r, "height", image->height);
    report_integer(r, "format", image->format);
    report_integer(r, "data_size", image->data_size);
    report_id(r, "palette", image->palette);
}

static void describe_palette(reporter *r, const void *item) {
    const dat_palette *palette = item;
    report_ids(r, "colors", palette->colors, palette->color_count);
}

static void describe_record(reporter *r, const dat_entry *entry, const dat_record *record) {
    static describe_fn *const describers[] = {
        [DAT_KIND_LANDBLOCK] = describe_landblock,
        [DAT_KIND_LANDBLOCK_INFO] = describe_landblock_info,
        [DAT_KIND_ENV_CELL] = describe_env_cell,
        [DAT_KIND_ENVIRONMENT] = describe_environment,
        [DAT_KIND_GFXOBJ] = describe_gfxobj,
        [DAT_KIND_SETUP] = describe_setup,
        [DAT_KIND_ANIMATION] = describe_animation,
        [DAT_KIND_MOTION_TABLE] = describe_motion_table,
        [DAT_KIND_DEGRADE_INFO] = describe_degrade_info,
        [DAT_KIND_SCENE] = describe_scene,
        [DAT_KIND_REGION] = describe_region,
        [DAT_KIND_SURFACE] = describe_surface,
        [DAT_KIND_SURFACE_TEXTURE] = describe_surface_texture,
        [DAT_KIND_RENDER_SURFACE] = describe_render_surface,
        [DAT_KIND_PALETTE] = describe_palette,
        [DAT_KIND_OTHER] = NULL,
    };
    static_assert(COUNT_OF(describers) == DAT_KIND_COUNT, "a row for each kind of record");
    size_t size = record->bytes.size;
    report_string(r, "type", dat_kind_name(record->kind));
    report_integer(r, "size", (int64_t)size);
    if (entry->compressed)
        report_integer(r, "compressed_size", entry->size);
    if (record->left_over > 0)
        report_integer(r, "left_over", (int64_t)record->left_over);
    if (describers[record->kind])
        describers[record->kind](r, &record->as);
    else
        report_hex(r, "first_bytes", record->bytes.bytes, size < SHOWN_BYTES ? size : SHOWN_BYTES);
}

static acd_status inspect_file(reporter *r, const dat_file *file, uint32_t id, acd_error *error) {
    arena memory = {0};
    dat_entry entry;
    dat_record record;
    acd_status status = directory_find(file, id, &entry, error);
    if (status == ACD_OK)
        status = dat_load_entry(file, &entry, &memory, &record, error);
    if (status == ACD_OK) {
        report_open(r, REPORT_SECTION, role_name(file->role));
        describe_record(r, &entry, &record);
        report_close(r);
    }
    arena_free(&memory);
    return status;
}

static acd_status no_such_record(const dat_set *set, uint32_t id, acd_error *error) {
    if (id_is_cell(id) && !id_is_room(id) &&
        directory_find(set->cell, id | DAT_LANDBLOCK_LOW, &(dat_entry){0}, NULL) == ACD_OK)
        return error_set(error, ACD_ERROR_NOT_FOUND,
                         "0x%08X is a land cell, which has no record; its terrain is 0x%08X", id,
                         id | DAT_LANDBLOCK_LOW);
    uint32_t terrain = id << 16 | DAT_LANDBLOCK_LOW;
    if (id >> 16 == 0 && directory_find(set->cell, terrain, &(dat_entry){0}, NULL) == ACD_OK)
        return error_set(error, ACD_ERROR_NOT_FOUND,
                         "0x%04X is a landblock; its terrain is 0x%08X, and its objects 0x%08X", id,
                         terrain, id << 16 | DAT_LANDBLOCK_INFO_LOW);
    return error_set(error, ACD_ERROR_NOT_FOUND, "%s: no data file has a record 0x%08X",
                     set->folder, id);
}

// Damage in one file is only a warning if another file has a record to show.
static acd_status inspect_set(reporter *r, const dat_set *set, uint32_t id,
                              const acd_data_options *options, acd_error *error) {
    acd_error damage = {0}, cause;
    bool shown = false;
    for (dat_role role = 0; role < DAT_FILE_COUNT; role++) {
        if (!set_file(set, role))
            continue;
        acd_status status = inspect_file(r, set_file(set, role), id, &cause);
        if (status == ACD_ERROR_MEMORY)
            return error_no_memory(error);
        if (status == ACD_ERROR_FORMAT)
            damage = cause;
        shown |= status == ACD_OK;
    }
    if (!shown && damage.status != ACD_OK)
        return error_set(error, damage.status, "%s", damage.message);
    if (damage.status != ACD_OK && options->warn)
        options->warn(options->user, damage.message);
    return shown ? ACD_OK : no_such_record(set, id, error);
}

acd_status acd_inspect_record(const char *path, uint32_t id, const acd_data_options *options,
                              char **report, acd_error *error) {
    *report = NULL;
    acd_data_options chosen = options ? *options : (acd_data_options){0};
    dat_set set;
    acd_status status = dat_set_open(&set, path, chosen.warn, chosen.user, error);
    if (status != ACD_OK)
        return status;
    reporter r = {.json = chosen.json};
    report_open(&r, REPORT_SECTION, NULL);
    report_id(&r, "id", id);
    status = inspect_set(&r, &set, id, &chosen, error);
    if (status == ACD_OK)
        status = report_finish(&r, report, error);
    buffer_free(&r.out);
    dat_set_close(&set);
    return status;
}
