// The cell file's records, scenes and the region.
#include "inspect/describe.h"
#include "math/grid.h"

static void describe_grid(reporter *r, const char *key, const uint16_t *values, int shift,
                          int mask) {
    report_open(r, REPORT_LIST, key);
    for (int x = 0; x < 9; x++) {
        report_open(r, REPORT_SERIES, NULL);
        for (int y = 0; y < 9; y++)
            report_integer(r, NULL, values[x * 9 + y] >> shift & mask);
        report_close(r);
    }
    report_close(r);
}

void describe_landblock(reporter *r, const void *item) {
    const dat_landblock *block = item;
    uint16_t heights[DAT_VERTICES];
    for (int i = 0; i < DAT_VERTICES; i++)
        heights[i] = block->height[i];
    report_bool(r, "has_info", block->has_info);
    describe_grid(r, "height_index_by_x", heights, 0, 255);
    describe_grid(r, "terrain_type_by_x", block->terrain, 2, 31);
    describe_grid(r, "road_by_x", block->terrain, 0, 3);
    describe_grid(r, "scene_slot_by_x", block->terrain, 11, 31);
}

static void describe_placed(reporter *r, const void *item) {
    const dat_placed *object = item;
    report_id(r, "model", object->model);
    report_frame(r, object->frame);
}

// `id` is any in the landblock.
static void describe_visible(reporter *r, uint32_t id, const uint16_t *cells, uint32_t count) {
    report_open(r, REPORT_SERIES, "visible");
    for (uint32_t i = 0; i < count; i++)
        report_id(r, NULL, block_of(id) | cells[i]);
    report_close(r);
}

static void describe_building(reporter *r, uint32_t id, const dat_building *building) {
    report_open(r, REPORT_SECTION, NULL);
    report_id(r, "model", building->model);
    report_frame(r, building->frame);
    report_open(r, REPORT_LIST, "portals");
    for (uint32_t i = 0; i < building->portal_count; i++) {
        const dat_building_portal *portal = &building->portals[i];
        report_open(r, REPORT_ROW, NULL);
        report_integer(r, "flags", portal->flags);
        report_id(r, "cell", block_of(id) | portal->cell);
        report_integer(r, "cell_portal", portal->cell_portal);
        describe_visible(r, id, portal->visible, portal->visible_count);
        report_close(r);
    }
    report_close(r);
    report_close(r);
}

void describe_landblock_info(reporter *r, const void *item) {
    const dat_landblock_info *info = item;
    report_integer(r, "cell_count", info->cell_count);
    DESCRIBE_ROWS(r, "objects", info->objects, info->object_count, describe_placed);
    report_open(r, REPORT_LIST, "buildings");
    for (uint32_t i = 0; i < info->building_count; i++)
        describe_building(r, info->id, &info->buildings[i]);
    report_close(r);
    DESCRIBE_ROWS(r, "restrictions", info->restrictions, info->restriction_count, describe_pair);
}

static void describe_cell_portal(reporter *r, uint32_t id, const dat_cell_portal *portal) {
    report_open(r, REPORT_ROW, NULL);
    report_integer(r, "flags", portal->flags);
    report_integer(r, "polygon_key", portal->polygon);
    if (portal->other_cell == DAT_NONE)
        report_string(r, "other_cell", "outside");
    else
        report_id(r, "other_cell", block_of(id) | portal->other_cell);
    report_index(r, "other_portal",
                 portal->other_portal == DAT_NONE ? DAT_NO_INDEX : portal->other_portal);
    report_close(r);
}

void describe_env_cell(reporter *r, const void *item) {
    const dat_env_cell *cell = item;
    report_integer(r, "flags", cell->flags);
    report_id(r, "environment", cell->environment);
    report_integer(r, "struct_key", cell->struct_key);
    report_frame(r, cell->frame);
    report_ids(r, "surfaces", cell->surfaces, cell->surface_count);
    report_open(r, REPORT_LIST, "portals");
    for (uint32_t i = 0; i < cell->portal_count; i++)
        describe_cell_portal(r, cell->id, &cell->portals[i]);
    report_close(r);
    describe_visible(r, cell->id, cell->visible, cell->visible_count);
    DESCRIBE_ROWS(r, "objects", cell->objects, cell->object_count, describe_placed);
    report_id(r, "restriction", cell->restriction);
}

static void describe_scene_object(reporter *r, const void *item) {
    const dat_scene_object *object = item;
    report_id(r, "model", object->model);
    report_frame(r, object->base);
    report_float(r, "frequency", object->frequency);
    report_float(r, "displace_x", object->displace_x);
    report_float(r, "displace_y", object->displace_y);
    report_float(r, "min_scale", object->min_scale);
    report_float(r, "max_scale", object->max_scale);
    report_float(r, "max_rotation", object->max_rotation);
    report_float(r, "min_slope", object->min_slope);
    report_float(r, "max_slope", object->max_slope);
    report_integer(r, "align", object->align);
    report_integer(r, "weenie", object->weenie);
}

void describe_scene(reporter *r, const void *item) {
    const dat_scene *scene = item;
    DESCRIBE_SECTIONS(r, "objects", scene->objects, scene->object_count, describe_scene_object);
}

static void describe_time_of_day(reporter *r, const void *item) {
    const dat_time_of_day *time = item;
    report_string(r, "name", time->name);
    report_float(r, "begin", time->begin);
    report_bool(r, "is_night", time->is_night);
}

static void describe_sky_object(reporter *r, const void *item) {
    const dat_sky_object *object = item;
    report_id(r, "model", object->model);
    report_float(r, "begin_time", object->begin_time);
    report_float(r, "end_time", object->end_time);
    report_float(r, "begin_angle", object->begin_angle);
    report_float(r, "end_angle", object->end_angle);
    report_float(r, "scroll_u", object->scroll_u);
    report_float(r, "scroll_v", object->scroll_v);
    report_id(r, "script", object->script);
    report_integer(r, "properties", object->properties);
}

static void describe_sky_override(reporter *r, const void *item) {
    const dat_sky_override *change = item;
    report_integer(r, "object_index", change->object_index);
    report_id(r, "model", change->model);
    report_float(r, "heading", change->heading);
    report_float(r, "transparency", change->transparency);
    report_float(r, "luminosity", change->luminosity);
    report_float(r, "max_brightness", change->max_brightness);
}

static void describe_sky_key(reporter *r, const void *item) {
    const dat_sky_key *key = item;
    report_float(r, "begin", key->begin);
    report_float(r, "sun_brightness", key->sun_brightness);
    report_float(r, "sun_heading", key->sun_heading);
    report_float(r, "sun_pitch", key->sun_pitch);
    report_id(r, "sun_color", key->sun_color);
    report_float(r, "ambient_brightness", key->ambient_brightness);
    report_id(r, "ambient_color", key->ambient_color);
    report_float(r, "fog_start", key->fog_start);
    report_float(r, "fog_end", key->fog_end);
    report_id(r, "fog_color", key->fog_color);
    report_bool(r, "fog_on", key->fog_on);
    DESCRIBE_ROWS(r, "overrides", key->overrides, key->override_count, describe_sky_override);
}

static void describe_day_group(reporter *r, const void *item) {
    const dat_day_group *group = item;
    report_string(r, "name", group->name);
    DESCRIBE_ROWS(r, "objects", group->objects, group->object_count, describe_sky_object);
    DESCRIBE_SECTIONS(r, "keys", group->keys, group->key_count, describe_sky_key);
}

static void describe_scene_type(reporter *r, const void *item) {
    const dat_scene_type *type = item;
    report_ids(r, "scenes", type->scenes, type->scene_count);
}

static void describe_terrain_type(reporter *r, const void *item) {
    const dat_terrain_type *type = item;
    report_string(r, "name", type->name);
    report_id(r, "map_color", type->map_color);
    report_indices(r, "scene_types", type->scene_types, type->scene_type_count);
}

static void describe_mask(reporter *r, const void *item) {
    const dat_mask *mask = item;
    report_integer(r, "code", mask->code);
    report_id(r, "texture", mask->texture);
}

static void describe_terrain_texture(reporter *r, const void *item) {
    const dat_terrain_texture *texture = item;
    report_integer(r, "terrain_type", texture->terrain_type);
    report_id(r, "texture", texture->texture);
    report_integer(r, "tiling", texture->tiling);
    report_id(r, "detail_texture", texture->detail_texture);
    report_integer(r, "detail_tiling", texture->detail_tiling);
}

void describe_region(reporter *r, const void *item) {
    const dat_region *g = item;
    report_string(r, "name", g->name);
    report_floats(r, "heights", g->heights, COUNT_OF(g->heights));
    report_float(r, "time_offset", (float)g->time_offset);
    report_integer(r, "first_year", g->first_year);
    report_integer(r, "days_per_year", g->days_per_year);
    report_float(r, "day_length", g->day_length);
    DESCRIBE_ROWS(r, "times_of_day", g->times_of_day, g->time_of_day_count, describe_time_of_day);
    DESCRIBE_SECTIONS(r, "day_groups", g->day_groups, g->day_group_count, describe_day_group);
    DESCRIBE_ROWS(r, "scene_types", g->scene_types, g->scene_type_count, describe_scene_type);
    DESCRIBE_ROWS(r, "terrain_types", g->terrain_types, g->terrain_type_count,
                  describe_terrain_type);
    report_integer(r, "base_texture_size", g->base_texture_size);
    DESCRIBE_ROWS(r, "corner_masks", g->corner_masks, g->corner_mask_count, describe_mask);
    DESCRIBE_ROWS(r, "side_masks", g->side_masks, g->side_mask_count, describe_mask);
    DESCRIBE_ROWS(r, "road_masks", g->road_masks, g->road_mask_count, describe_mask);
    DESCRIBE_ROWS(r, "terrain_textures", g->terrain_textures, g->terrain_texture_count,
                  describe_terrain_texture);
}
