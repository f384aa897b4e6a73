#include "inspect/maxima.h"

#include "dat/container.h"

#include <assert.h>

enum {
    ACTION_BIT = 0x10000000, // Of a command.
    TICKS_A_SECOND = 30,
};

static const struct {
    const char *name;
    uint32_t limit;
    const char *past_it;
} LIMITS[] = {
    [MAXIMUM_RECORD_BYTES] = {"record_bytes", LARGEST_RECORD, "the record is refused"},
    [MAXIMUM_DIRECTORY_LEVELS] = {"directory_levels", MOST_DIRECTORY_LEVELS,
                                  "deeper records are refused"},
    [MAXIMUM_BSP_LEVELS] = {"bsp_levels", DAT_MAX_TREE_DEPTH, "the record is refused"},
    [MAXIMUM_LEAF_POLYGONS] = {"leaf_polygons", MOST_LEAF_POLYGONS, "the record is refused"},
    [MAXIMUM_ENTRANCES] = {"entrances", DEEPEST_USE, "objects may be listed in another order"},
    [MAXIMUM_CYLINDERS] = {"cylinders", MOST_LISTING_CYLINDERS,
                           "without full_reach the rest may be walked through"},
    [MAXIMUM_COMMAND_CLIPS] = {"command_clips", MOST_CLIPS, "the first clips may be skipped"},
    [MAXIMUM_MODIFIERS] = {"modifiers", MOST_MODIFIERS, "not all can play at once"},
    [MAXIMUM_TICK_FRAMES] = {"tick_frames", MOST_WORK, "the rest of the tick is not played"},
    [MAXIMUM_IMAGE_SIDE] = {"image_side", LARGEST_IMAGE_SIDE, "a placeholder is drawn"},
    [MAXIMUM_PALETTE_COLORS] = {"palette_colors", PALETTE_SIZE, "the rest are drawn as magenta"},
    [MAXIMUM_LAND_TEXTURES] = {"land_textures", MOST_LAND_TEXTURES,
                               "the first is drawn for the rest"},
};
static_assert(COUNT_OF(LIMITS) == MAXIMUM_COUNT, "a row for each maximum");

// One record, being measured.
typedef struct {
    maxima *all;
    const dat_file *file;
    uint32_t id;
} subject;

static void note(const subject *s, maximum_kind kind, uint64_t value) {
    if (value > s->all->of[kind].value)
        s->all->of[kind] = (maximum){value, s->file, s->id};
}

static void measure_mesh(const subject *s, const dat_mesh *mesh) {
    const dat_tree *tree = &mesh->physics.tree;
    note(s, MAXIMUM_BSP_LEVELS, mesh->drawing.tree.levels);
    note(s, MAXIMUM_BSP_LEVELS, tree->levels);
    for (uint32_t i = 0; i < tree->node_count; i++)
        note(s, MAXIMUM_LEAF_POLYGONS, tree->nodes[i].polygon_count);
}

static void measure_environment(const subject *s, const dat_environment *environment) {
    for (uint32_t i = 0; i < environment->struct_count; i++) {
        measure_mesh(s, &environment->structs[i].mesh);
        note(s, MAXIMUM_BSP_LEVELS, environment->structs[i].cell_tree.levels);
    }
}

// Each level of use begins at another entrance, so their number bounds the depth.
static void measure_buildings(const subject *s, const dat_landblock_info *info) {
    uint64_t entrances = 0;
    for (uint32_t i = 0; i < info->building_count; i++)
        entrances += info->buildings[i].portal_count;
    note(s, MAXIMUM_ENTRANCES, entrances);
}

static void measure_rates(const subject *s, const dat_motion *motion) {
    for (uint32_t i = 0; i < motion->clip_count; i++) {
        float frames = ceilf(fabsf(motion->clips[i].rate) / TICKS_A_SECOND);
        if (isfinite(frames))
            note(s, MAXIMUM_TICK_FRAMES, (uint64_t)min_float(frames, 1e15f));
    }
}

// A command queues up to three links, of which at most one is an action, and then a cycle.
static void measure_clips(const subject *s, const dat_motion_table *table) {
    int cycle = 0, link = 0, action = 0;
    for (uint32_t i = 0; i < table->cycle_count; i++) {
        measure_rates(s, &table->cycles[i]);
        cycle = max_int(cycle, table->cycles[i].clip_count);
    }
    for (uint32_t i = 0; i < table->link_count; i++)
        for (uint32_t k = 0; k < table->links[i].target_count; k++) {
            const dat_motion *target = &table->links[i].targets[k];
            measure_rates(s, target);
            if (target->key & ACTION_BIT)
                action = max_int(action, target->clip_count);
            else
                link = max_int(link, target->clip_count);
        }
    note(s, MAXIMUM_COMMAND_CLIPS, (uint64_t)2 * link + max_int(link, action) + cycle);
}

// A key is a stance above a command, and a command counts once whatever its stances.
static void measure_modifiers(const subject *s, const dat_motion_table *table) {
    uint8_t seen[(UINT16_MAX + 1) / 8] = {0};
    uint32_t commands = 0;
    for (uint32_t i = 0; i < table->modifier_count; i++) {
        uint32_t command = table->modifiers[i].key & UINT16_MAX;
        if (!(seen[command / 8] >> command % 8 & 1))
            commands++;
        seen[command / 8] |= 1u << command % 8;
    }
    note(s, MAXIMUM_MODIFIERS, commands);
}

// The masks have a list of their own, which begins with a blank one.
static void measure_region(const subject *s, const dat_region *region) {
    note(s, MAXIMUM_LAND_TEXTURES, region->terrain_texture_count);
    note(s, MAXIMUM_LAND_TEXTURES,
         (uint64_t)1 + region->corner_mask_count + region->side_mask_count +
             region->road_mask_count);
}

void maxima_add_directory(maxima *m, const dat_file *file) {
    note(&(subject){m, file, 0}, MAXIMUM_DIRECTORY_LEVELS, directory_levels(file));
}

void maxima_add_record(maxima *m, const dat_file *file, uint32_t id, const dat_record *record) {
    const subject s = {m, file, id};
    note(&s, MAXIMUM_RECORD_BYTES, record->bytes.size);
    switch (record->kind) {
    case DAT_KIND_LANDBLOCK_INFO:
        measure_buildings(&s, &record->as.landblock_info);
        break;
    case DAT_KIND_ENVIRONMENT:
        measure_environment(&s, &record->as.environment);
        break;
    case DAT_KIND_GFXOBJ:
        measure_mesh(&s, &record->as.gfxobj.mesh);
        break;
    case DAT_KIND_SETUP:
        note(&s, MAXIMUM_CYLINDERS, record->as.setup.cylinder_count);
        break;
    case DAT_KIND_MOTION_TABLE:
        measure_clips(&s, &record->as.motion_table);
        measure_modifiers(&s, &record->as.motion_table);
        break;
    case DAT_KIND_REGION:
        measure_region(&s, &record->as.region);
        break;
    case DAT_KIND_RENDER_SURFACE:
        note(&s, MAXIMUM_IMAGE_SIDE, record->as.render_surface.width);
        note(&s, MAXIMUM_IMAGE_SIDE, record->as.render_surface.height);
        break;
    case DAT_KIND_PALETTE:
        note(&s, MAXIMUM_PALETTE_COLORS, record->as.palette.color_count);
        break;
    default:
        break;
    }
}

void maxima_report(const maxima *m, reporter *r) {
    report_open(r, REPORT_SECTION, "limits");
    for (maximum_kind kind = 0; kind < MAXIMUM_COUNT; kind++) {
        const maximum *found = &m->of[kind];
        report_open(r, REPORT_ROW, LIMITS[kind].name);
        report_integer(r, "limit", LIMITS[kind].limit);
        report_integer(r, "largest", (int64_t)found->value);
        if (found->file)
            report_string(r, "file", role_name(found->file->role));
        if (found->file && kind != MAXIMUM_DIRECTORY_LEVELS)
            report_id(r, "id", found->id);
        if (found->value > LIMITS[kind].limit)
            report_string(r, "exceeded", LIMITS[kind].past_it);
        report_close(r);
    }
    report_close(r);
}
