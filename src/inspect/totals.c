#include "inspect/totals.h"

#include <assert.h>

static void add(totals *t, const char *name, uint64_t value) {
    assert(t->count < MOST_TOTALS);
    t->names[t->count] = name;
    t->values[t->count++] += value;
}

static void count_landblock(totals *t, const dat_landblock *block) {
    uint64_t heights = 0, words = 0;
    for (int i = 0; i < DAT_VERTICES; i++) {
        heights += block->height[i];
        words += block->terrain[i];
    }
    add(t, "height_sum", heights);
    add(t, "terrain_sum", words);
}

static void count_landblock_info(totals *t, const dat_landblock_info *info) {
    uint64_t portals = 0;
    for (uint32_t i = 0; i < info->building_count; i++)
        portals += info->buildings[i].portal_count;
    add(t, "cell_count_sum", info->cell_count);
    add(t, "objects", info->object_count);
    add(t, "buildings", info->building_count);
    add(t, "building_portals", portals);
    add(t, "restrictions", info->restriction_count);
}

static void count_env_cell(totals *t, const dat_env_cell *cell) {
    add(t, "surfaces", cell->surface_count);
    add(t, "portals", cell->portal_count);
    add(t, "visible_cells", cell->visible_count);
    add(t, "objects", cell->object_count);
    add(t, "seen_outside", (cell->flags & DAT_CELL_SEEN_OUTSIDE) != 0);
    add(t, "restricted", (cell->flags & DAT_CELL_HAS_RESTRICTION) != 0);
}

static void count_mesh(totals *t, const dat_mesh *mesh) {
    add(t, "vertices", mesh->vertex_count);
    add(t, "drawing_polygons", mesh->drawing.count);
    add(t, "physics_polygons", mesh->physics.count);
    add(t, "drawing_nodes", mesh->drawing.tree.node_count);
    add(t, "physics_nodes", mesh->physics.tree.node_count);
}

static void count_environment(totals *t, const dat_environment *environment) {
    add(t, "structs", environment->struct_count);
    int first = t->count;
    for (uint32_t i = 0; i < environment->struct_count; i++) {
        t->count = first; // Each structure adds to the same totals.
        count_mesh(t, &environment->structs[i].mesh);
        add(t, "cell_nodes", environment->structs[i].cell_tree.node_count);
    }
}

static void count_gfxobj(totals *t, const dat_mesh *mesh) {
    uint64_t uvs = 0, portal_nodes = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        uvs += mesh->vertices[i].uv_count;
    for (uint32_t i = 0; i < mesh->drawing.tree.node_count; i++)
        if (mesh->drawing.tree.nodes[i].tag == DAT_TAG_PORTAL)
            portal_nodes++;
    count_mesh(t, mesh);
    add(t, "uvs", uvs);
    add(t, "portal_nodes", portal_nodes);
}

static void count_setup(totals *t, const dat_setup *setup) {
    uint64_t hooks = 0;
    for (uint32_t i = 0; i < setup->placement_count; i++)
        hooks += setup->placements[i].pose.hook_count;
    add(t, "parts", setup->part_count);
    add(t, "placements", setup->placement_count);
    add(t, "lights", setup->light_count);
    add(t, "hooks", hooks);
}

static void count_animation(totals *t, const dat_animation *animation) {
    uint64_t hooks = 0;
    for (uint32_t i = 0; i < animation->frame_count; i++)
        hooks += animation->poses[i].hook_count;
    add(t, "poses", animation->frame_count);
    add(t, "root_frames", animation->root_frames ? animation->frame_count : 0);
    add(t, "hooks", hooks);
}

static uint64_t clips_of(const dat_motion *motions, uint32_t count) {
    uint64_t clips = 0;
    for (uint32_t i = 0; i < count; i++)
        clips += motions[i].clip_count;
    return clips;
}

static void count_motion_table(totals *t, const dat_motion_table *table) {
    uint64_t targets = 0, clips = clips_of(table->cycles, table->cycle_count) +
                                  clips_of(table->modifiers, table->modifier_count);
    for (uint32_t i = 0; i < table->link_count; i++) {
        targets += table->links[i].target_count;
        clips += clips_of(table->links[i].targets, table->links[i].target_count);
    }
    add(t, "cycles", table->cycle_count);
    add(t, "modifiers", table->modifier_count);
    add(t, "links", table->link_count);
    add(t, "link_targets", targets);
    add(t, "clips", clips);
}

static void count_region(totals *t, const dat_region *region, size_t size) {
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
    add(t, "bytes", size);
    add(t, "sky_objects", objects);
    add(t, "sky_keys", keys);
    add(t, "sky_overrides", overrides);
    add(t, "scene_ids", scenes);
}

void totals_add_record(totals *t, const dat_record *record) {
    t->count = 0;
    add(t, "records", 1);
    switch (record->kind) {
    case DAT_KIND_LANDBLOCK:
        count_landblock(t, &record->as.landblock);
        break;
    case DAT_KIND_LANDBLOCK_INFO:
        count_landblock_info(t, &record->as.landblock_info);
        break;
    case DAT_KIND_ENV_CELL:
        count_env_cell(t, &record->as.env_cell);
        break;
    case DAT_KIND_ENVIRONMENT:
        count_environment(t, &record->as.environment);
        break;
    case DAT_KIND_GFXOBJ:
        count_gfxobj(t, &record->as.gfxobj.mesh);
        break;
    case DAT_KIND_SETUP:
        count_setup(t, &record->as.setup);
        break;
    case DAT_KIND_ANIMATION:
        count_animation(t, &record->as.animation);
        break;
    case DAT_KIND_MOTION_TABLE:
        count_motion_table(t, &record->as.motion_table);
        break;
    case DAT_KIND_DEGRADE_INFO:
        add(t, "levels", record->as.degrade_info.level_count);
        break;
    case DAT_KIND_SCENE:
        add(t, "objects", record->as.scene.object_count);
        break;
    case DAT_KIND_REGION:
        count_region(t, &record->as.region, record->bytes.size);
        break;
    default:
        break;
    }
}
