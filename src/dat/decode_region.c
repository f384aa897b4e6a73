// The region, which has no section lengths and so is read in full, and its scenes.
#include "dat/decoder.h"

enum {
    HAS_SOUNDS = 0x01,
    HAS_SCENES = 0x02,
    HAS_SKY = 0x10,
    HAS_MISCELLANY = 0x200,
    SKY_OBJECT_SIZE = 36,
    OLD_SKY_OBJECT_SIZE = 32, // From June 2005 to July 2012 it had no script.
};

void decode_scene(decoder *d, void *record) {
    dat_scene *scene = record;
    scene->id = decode_id(d);
    scene->objects = DECODE_FLAT_LIST(d, dat_scene_object, &scene->object_count, 76);
}

static uint32_t read_count(reader *in, size_t smallest_item) {
    return reader_fits(in, read_u32(in), smallest_item);
}

static void decode_calendar(decoder *d, dat_region *region) {
    region->time_offset = read_f64(&d->in);
    region->first_year = read_u32(&d->in);
    region->day_length = read_f32(&d->in);
    region->days_per_year = read_u32(&d->in);
    decode_string(d); // The name of the era.
    dat_time_of_day *times = DECODE_LIST(d, dat_time_of_day, &region->time_of_day_count, 12);
    for (uint32_t i = 0; i < region->time_of_day_count; i++) {
        times[i].begin = read_f32(&d->in);
        times[i].is_night = read_u32(&d->in) != 0;
        times[i].name = decode_string(d);
    }
    region->times_of_day = times;
    for (uint32_t weekdays = read_count(&d->in, 4); weekdays > 0; weekdays--)
        decode_string(d);
    for (uint32_t seasons = read_count(&d->in, 8); seasons > 0; seasons--) {
        read_u32(&d->in);
        decode_string(d);
    }
}

static void decode_sky_object(reader *in, size_t size, dat_sky_object *object) {
    object->begin_time = read_f32(in);
    object->end_time = read_f32(in);
    object->begin_angle = read_f32(in);
    object->end_angle = read_f32(in);
    object->scroll_u = read_f32(in);
    object->scroll_v = read_f32(in);
    object->model = read_u32(in);
    object->script = size == SKY_OBJECT_SIZE ? read_u32(in) : 0;
    object->properties = read_u32(in);
}

static void decode_sky_key(decoder *d, dat_sky_key *key) {
    read_words(&d->in, key, offsetof(dat_sky_key, override_count) / 4);
    key->overrides = DECODE_FLAT_LIST(d, dat_sky_override, &key->override_count, 24);
}

static void decode_day_group(decoder *d, size_t object_size, dat_day_group *group) {
    read_f32(&d->in); // Its chance, which the game does not use.
    group->name = decode_string(d);
    dat_sky_object *objects = DECODE_LIST(d, dat_sky_object, &group->object_count, object_size);
    for (uint32_t i = 0; i < group->object_count; i++)
        decode_sky_object(&d->in, object_size, &objects[i]);
    group->objects = objects;
    dat_sky_key *keys = DECODE_LIST(d, dat_sky_key, &group->key_count, 48);
    for (uint32_t i = 0; i < group->key_count; i++)
        decode_sky_key(d, &keys[i]);
    group->keys = keys;
}

static void decode_sky(decoder *d, size_t object_size, dat_region *region) {
    read_bytes(&d->in, 16); // How often the sky and the light are updated.
    dat_day_group *groups = DECODE_LIST(d, dat_day_group, &region->day_group_count, 16);
    for (uint32_t i = 0; i < region->day_group_count; i++)
        decode_day_group(d, object_size, &groups[i]);
    region->day_groups = groups;
}

static void skip_sounds(reader *in) {
    for (uint32_t tables = read_count(in, 8); tables > 0; tables--) {
        read_u32(in);
        read_bytes(in, (size_t)read_count(in, 20) * 20);
    }
}

static void decode_scene_types(decoder *d, dat_region *region) {
    dat_scene_type *types = DECODE_LIST(d, dat_scene_type, &region->scene_type_count, 8);
    for (uint32_t i = 0; i < region->scene_type_count; i++) {
        read_u32(&d->in); // Its sounds.
        types[i].scenes = DECODE_FLAT_LIST(d, uint32_t, &types[i].scene_count, 4);
    }
    region->scene_types = types;
}

static void decode_terrain_types(decoder *d, dat_region *region) {
    dat_terrain_type *types = DECODE_LIST(d, dat_terrain_type, &region->terrain_type_count, 12);
    for (uint32_t i = 0; i < region->terrain_type_count; i++) {
        types[i].name = decode_string(d);
        types[i].map_color = read_u32(&d->in);
        types[i].scene_types = DECODE_FLAT_LIST(d, uint32_t, &types[i].scene_type_count, 4);
    }
    region->terrain_types = types;
}

static void decode_land_surface(decoder *d, dat_region *region) {
    if (read_u32(&d->in) != 0)
        reader_fail(&d->in, "its terrain textures are in an older scheme");
    region->base_texture_size = read_u32(&d->in);
    region->corner_masks = DECODE_FLAT_LIST(d, dat_mask, &region->corner_mask_count, 8);
    region->side_masks = DECODE_FLAT_LIST(d, dat_mask, &region->side_mask_count, 8);
    region->road_masks = DECODE_FLAT_LIST(d, dat_mask, &region->road_mask_count, 8);
    dat_terrain_texture *textures =
        DECODE_LIST(d, dat_terrain_texture, &region->terrain_texture_count, 44);
    for (uint32_t i = 0; i < region->terrain_texture_count; i++) {
        textures[i].terrain_type = read_u32(&d->in);
        textures[i].texture = read_u32(&d->in);
        textures[i].tiling = read_u32(&d->in);
        read_bytes(&d->in, 24); // Tints, which the game does not use.
        textures[i].detail_tiling = read_u32(&d->in);
        textures[i].detail_texture = read_u32(&d->in);
    }
    region->terrain_textures = textures;
}

static void decode_layout(decoder *d, size_t sky_object_size, dat_region *region) {
    region->id = decode_id(d);
    read_bytes(&d->in, 8); // Number and version.
    region->name = decode_string(d);
    read_bytes(&d->in, 32); // The dimensions of the grid, which the game takes as fixed.
    for (size_t i = 0; i < COUNT_OF(region->heights); i++)
        region->heights[i] = read_f32(&d->in);
    decode_calendar(d, region);
    uint32_t parts = read_u32(&d->in);
    if (parts & HAS_SKY)
        decode_sky(d, sky_object_size, region);
    if (parts & HAS_SOUNDS)
        skip_sounds(&d->in);
    if (parts & HAS_SCENES)
        decode_scene_types(d, region);
    decode_terrain_types(d, region);
    decode_land_surface(d, region);
    if (parts & HAS_MISCELLANY)
        read_bytes(&d->in, 24);
}

static bool fits_exactly(const decoder *d) {
    return !d->in.problem && reader_left(&d->in) == 0;
}

// Nothing in the record says which layout it has, but only the right one ends on its last byte.
void decode_region(decoder *d, void *record) {
    decoder again = *d;
    decode_layout(d, SKY_OBJECT_SIZE, record);
    if (fits_exactly(d) || d->out_of_memory)
        return;
    dat_region old = {0};
    decode_layout(&again, OLD_SKY_OBJECT_SIZE, &old);
    if (fits_exactly(&again) || again.out_of_memory) {
        *d = again;
        *(dat_region *)record = old;
    }
}
