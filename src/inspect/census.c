#include "inspect/census.h"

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
    census *all;
    const dat_file *file;
    uint32_t id;
    named_total *totals; // Of its kind.
    int next;
} subject;

static void add(subject *s, const char *name, uint64_t value) {
    assert(s->next < MOST_TOTALS);
    s->totals[s->next].name = name;
    s->totals[s->next++].value += value;
}

static void note(const subject *s, maximum_kind kind, uint64_t value) {
    if (value > s->all->largest[kind].value)
        s->all->largest[kind] = (maximum){value, s->file, s->id};
}

static void measure_landblock(subject *s, const dat_landblock *block) {
    uint64_t heights = 0, words = 0;
    for (int i = 0; i < DAT_VERTICES; i++) {
        heights += block->height[i];
        words += block->terrain[i];
    }
    add(s, "height_sum", heights);
    add(s, "terrain_sum", words);
}

static void measure_landblock_info(subject *s, const dat_landblock_info *info) {
    uint64_t portals = 0;
    for (uint32_t i = 0; i < info->building_count; i++)
        portals += info->buildings[i].portal_count;
    add(s, "cell_count_sum", info->cell_count);
    add(s, "objects", info->object_count);
    add(s, "buildings", info->building_count);
    add(s, "building_portals", portals);
    add(s, "restrictions", info->restriction_count);
    // Each level of use begins at another entrance, so their number bounds the depth.
    note(s, MAXIMUM_ENTRANCES, portals);
}

static void measure_env_cell(subject *s, const dat_env_cell *cell) {
    add(s, "surfaces", cell->surface_count);
    add(s, "portals", cell->portal_count);
    add(s, "visible_cells", cell->visible_count);
    add(s, "objects", cell->object_count);
    add(s, "seen_outside", (cell->flags & DAT_CELL_SEEN_OUTSIDE) != 0);
    add(s, "restricted", (cell->flags & DAT_CELL_HAS_RESTRICTION) != 0);
}

static void measure_mesh(subject *s, const dat_mesh *mesh) {
    add(s, "vertices", mesh->vertex_count);
    add(s, "drawing_polygons", mesh->drawing.count);
    add(s, "physics_polygons", mesh->physics.count);
    add(s, "drawing_nodes", mesh->drawing.tree.node_count);
    add(s, "physics_nodes", mesh->physics.tree.node_count);
    note(s, MAXIMUM_BSP_LEVELS, mesh->drawing.tree.levels);
    note(s, MAXIMUM_BSP_LEVELS, mesh->physics.tree.levels);
    for (uint32_t i = 0; i < mesh->physics.tree.node_count; i++)
        note(s, MAXIMUM_LEAF_POLYGONS, mesh->physics.tree.nodes[i].polygon_count);
}

static void measure_environment(subject *s, const dat_environment *environment) {
    add(s, "structs", environment->struct_count);
    int first = s->next;
    for (uint32_t i = 0; i < environment->struct_count; i++) {
        s->next = first; // Each structure adds to the same totals.
        measure_mesh(s, &environment->structs[i].mesh);
        add(s, "cell_nodes", environment->structs[i].cell_tree.node_count);
        note(s, MAXIMUM_BSP_LEVELS, environment->structs[i].cell_tree.levels);
    }
}

static void measure_gfxobj(subject *s, const dat_mesh *mesh) {
    uint64_t uvs = 0, portal_nodes = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        uvs += mesh->vertices[i].uv_count;
    for (uint32_t i = 0; i < mesh->drawing.tree.node_count; i++)
        if (mesh->drawing.tree.nodes[i].tag == DAT_TAG_PORTAL)
            portal_nodes++;
    measure_mesh(s, mesh);
    add(s, "uvs", uvs);
    add(s, "portal_nodes", portal_nodes);
}

static void measure_setup(subject *s, const dat_setup *setup) {
    uint64_t hooks = 0;
    for (uint32_t i = 0; i < setup->placement_count; i++)
        hooks += setup->placements[i].pose.hook_count;
    add(s, "parts", setup->part_count);
    add(s, "placements", setup->placement_count);
    add(s, "lights", setup->light_count);
    add(s, "hooks", hooks);
    note(s, MAXIMUM_CYLINDERS, setup->cylinder_count);
}

static void measure_animation(subject *s, const dat_animation *animation) {
    uint64_t hooks = 0;
    for (uint32_t i = 0; i < animation->frame_count; i++)
        hooks += animation->poses[i].hook_count;
    add(s, "poses", animation->frame_count);
    add(s, "root_frames", animation->root_frames ? animation->frame_count : 0);
    add(s, "hooks", hooks);
}

static void measure_rates(const subject *s, const dat_motion *motion) {
    for (uint32_t i = 0; i < motion->clip_count; i++) {
        float frames = ceilf(fabsf(motion->clips[i].rate) / TICKS_A_SECOND);
        if (isfinite(frames))
            note(s, MAXIMUM_TICK_FRAMES, (uint64_t)min_float(frames, 1e15f));
    }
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

static void measure_motion_table(subject *s, const dat_motion_table *table) {
    uint64_t targets = 0, clips = 0;
    int cycle = 0, link = 0, action = 0; // The most clips in one of each.
    for (uint32_t i = 0; i < table->cycle_count; i++) {
        measure_rates(s, &table->cycles[i]);
        clips += table->cycles[i].clip_count;
        cycle = max_int(cycle, table->cycles[i].clip_count);
    }
    for (uint32_t i = 0; i < table->modifier_count; i++)
        clips += table->modifiers[i].clip_count;
    for (uint32_t i = 0; i < table->link_count; i++)
        for (uint32_t k = 0; k < table->links[i].target_count; k++) {
            const dat_motion *target = &table->links[i].targets[k];
            measure_rates(s, target);
            targets++;
            clips += target->clip_count;
            if (target->key & ACTION_BIT)
                action = max_int(action, target->clip_count);
            else
                link = max_int(link, target->clip_count);
        }
    add(s, "cycles", table->cycle_count);
    add(s, "modifiers", table->modifier_count);
    add(s, "links", table->link_count);
    add(s, "link_targets", targets);
    add(s, "clips", clips);
    // A command queues up to three links, of which at most one is an action, and then a cycle.
    note(s, MAXIMUM_COMMAND_CLIPS, (uint64_t)2 * link + max_int(link, action) + cycle);
    measure_modifiers(s, table);
}

static void measure_region(subject *s, const dat_region *region, size_t size) {
    uint64_t objects = 0, keys = 0, overrides = 0, scenes = 0;
    for (uint32_t i = 0; i < region->day_group_count; i++) {
        const dat_day_group *group = &region->day_groups[i];
        objects += group->object_count;
        keys += group->key_count;
        for (uint32_t k = 0; k < group->key_count; k++)
            overrides += group->keys[k].override_count;
    }
    for (uint32_t i = 0; i < region->scene_type_count; i++)
        scenes += region->scene_types[i].scene_count;
    add(s, "bytes", size);
    add(s, "sky_objects", objects);
    add(s, "sky_keys", keys);
    add(s, "sky_overrides", overrides);
    add(s, "scene_ids", scenes);
    // The masks have a list of their own, which begins with a blank one.
    note(s, MAXIMUM_LAND_TEXTURES, region->terrain_texture_count);
    note(s, MAXIMUM_LAND_TEXTURES,
         (uint64_t)1 + region->corner_mask_count + region->side_mask_count +
             region->road_mask_count);
}

void census_add_directory(census *c, const dat_file *file) {
    note(&(subject){c, file}, MAXIMUM_DIRECTORY_LEVELS, directory_levels(file));
}

void census_add_record(census *c, const dat_file *file, uint32_t id, const dat_record *record) {
    subject s = {c, file, id, c->totals[record->kind]};
    c->records[record->kind]++;
    note(&s, MAXIMUM_RECORD_BYTES, record->bytes.size);
    switch (record->kind) {
    case DAT_KIND_LANDBLOCK:
        measure_landblock(&s, &record->as.landblock);
        break;
    case DAT_KIND_LANDBLOCK_INFO:
        measure_landblock_info(&s, &record->as.landblock_info);
        break;
    case DAT_KIND_ENV_CELL:
        measure_env_cell(&s, &record->as.env_cell);
        break;
    case DAT_KIND_ENVIRONMENT:
        measure_environment(&s, &record->as.environment);
        break;
    case DAT_KIND_GFXOBJ:
        measure_gfxobj(&s, &record->as.gfxobj.mesh);
        break;
    case DAT_KIND_SETUP:
        measure_setup(&s, &record->as.setup);
        break;
    case DAT_KIND_ANIMATION:
        measure_animation(&s, &record->as.animation);
        break;
    case DAT_KIND_MOTION_TABLE:
        measure_motion_table(&s, &record->as.motion_table);
        break;
    case DAT_KIND_DEGRADE_INFO:
        add(&s, "levels", record->as.degrade_info.level_count);
        break;
    case DAT_KIND_SCENE:
        add(&s, "objects", record->as.scene.object_count);
        break;
    case DAT_KIND_REGION:
        measure_region(&s, &record->as.region, record->bytes.size);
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

void census_report(const census *c, reporter *r) {
    report_open(r, REPORT_SECTION, "totals");
    for (dat_kind kind = 0; kind < DAT_KIND_COUNT; kind++) {
        report_open(r, REPORT_ROW, dat_kind_name(kind));
        report_integer(r, "records", (int64_t)c->records[kind]);
        for (int i = 0; i < MOST_TOTALS && c->totals[kind][i].name; i++)
            report_integer(r, c->totals[kind][i].name, (int64_t)c->totals[kind][i].value);
        report_close(r);
    }
    report_close(r);
    report_open(r, REPORT_SECTION, "limits");
    for (maximum_kind kind = 0; kind < MAXIMUM_COUNT; kind++) {
        const maximum *found = &c->largest[kind];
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
