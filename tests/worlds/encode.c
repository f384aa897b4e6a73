#include "worlds/encode.h"

static void put_u32s(buffer *out, const uint32_t *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        put_u32(out, values[i]);
}

static void put_u16s(buffer *out, const uint16_t *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        put_u16(out, values[i]);
}

static void put_pairs(buffer *out, const dat_pair *pairs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        put_u32s(out, (uint32_t[]){pairs[i].key, pairs[i].value}, 2);
}

static void put_objects(buffer *out, const dat_placed *objects, uint32_t count) {
    put_u32(out, count);
    for (uint32_t i = 0; i < count; i++) {
        put_u32(out, objects[i].model);
        put_frame(out, objects[i].frame);
    }
}

void encode_landblock(buffer *out, const dat_landblock *block) {
    put_u32(out, block->id);
    put_u32(out, block->has_info);
    put_u16s(out, block->terrain, DAT_VERTICES);
    buffer_add(out, block->height, DAT_VERTICES);
    put_align(out);
}

static void put_building(buffer *out, const dat_building *building) {
    put_u32(out, building->model);
    put_frame(out, building->frame);
    put_u32(out, 0);
    put_u32(out, building->portal_count);
    for (uint32_t i = 0; i < building->portal_count; i++) {
        const dat_building_portal *p = &building->portals[i];
        put_u16s(out, (uint16_t[]){p->flags, p->cell, p->cell_portal, p->visible_count}, 4);
        put_u16s(out, p->visible, p->visible_count);
        put_align(out);
    }
}

void encode_landblock_info(buffer *out, const dat_landblock_info *info) {
    put_u32(out, info->id);
    put_u32(out, info->cell_count);
    put_objects(out, info->objects, info->object_count);
    put_u16(out, info->building_count);
    put_u16(out, info->restriction_count > 0);
    for (uint32_t i = 0; i < info->building_count; i++)
        put_building(out, &info->buildings[i]);
    if (info->restriction_count > 0) {
        put_u16(out, info->restriction_count);
        put_u16(out, 8);
        put_pairs(out, info->restrictions, info->restriction_count);
    }
}

void encode_env_cell(buffer *out, const dat_env_cell *cell) {
    put_u32(out, cell->id);
    put_u32(out, cell->flags | (cell->object_count ? 2 : 0) | (cell->restriction ? 8 : 0));
    put_u32(out, cell->id);
    put_u8(out, cell->surface_count);
    put_u8(out, cell->portal_count);
    put_u16(out, cell->visible_count);
    for (uint32_t i = 0; i < cell->surface_count; i++)
        put_u16(out, cell->surfaces[i]);
    put_u16(out, cell->environment);
    put_u16(out, cell->struct_key);
    put_frame(out, cell->frame);
    for (uint32_t i = 0; i < cell->portal_count; i++) {
        const dat_cell_portal *p = &cell->portals[i];
        put_u16s(out, (uint16_t[]){p->flags, p->polygon, p->other_cell, p->other_portal}, 4);
    }
    put_u16s(out, cell->visible, cell->visible_count);
    if (cell->object_count)
        put_objects(out, cell->objects, cell->object_count);
    if (cell->restriction)
        put_u32(out, cell->restriction);
}

static void put_pose(buffer *out, const dat_pose *pose, uint32_t part_count) {
    for (uint32_t i = 0; i < part_count; i++)
        put_frame(out, pose->frames ? dat_pose_frame(pose, i) : FRAME_IDENTITY);
    put_u32(out, pose->hook_count);
    for (uint32_t i = 0; i < pose->hook_count; i++) {
        const dat_hook *hook = &pose->hooks[i];
        put_u32(out, hook->type);
        put_u32(out, (uint32_t)hook->direction);
        buffer_add(out, hook->payload, hook->payload_size);
    }
}

static void put_attachments(buffer *out, const dat_attachment *attachments, uint32_t count) {
    put_u32(out, count);
    for (uint32_t i = 0; i < count; i++) {
        put_u32(out, attachments[i].key);
        put_u32(out, (uint32_t)attachments[i].part);
        put_frame(out, attachments[i].frame);
    }
}

static void put_collision_shapes(buffer *out, const dat_setup *setup) {
    put_u32(out, setup->cylinder_count);
    for (uint32_t i = 0; i < setup->cylinder_count; i++) {
        put_vec3(out, setup->cylinders[i].base);
        put_f32(out, setup->cylinders[i].radius);
        put_f32(out, setup->cylinders[i].height);
    }
    put_u32(out, setup->sphere_count);
    for (uint32_t i = 0; i < setup->sphere_count; i++)
        put_sphere(out, setup->spheres[i]);
}

static void put_lights(buffer *out, const dat_setup *setup) {
    put_u32(out, setup->light_count);
    for (uint32_t i = 0; i < setup->light_count; i++) {
        const dat_light *light = &setup->lights[i];
        put_u32(out, light->key);
        put_frame(out, light->frame);
        put_u32(out, light->color);
        put_f32(out, light->intensity);
        put_f32(out, light->falloff);
        put_u32(out, 0xCDCDCDCD);
    }
}

void encode_setup(buffer *out, const dat_setup *setup) {
    put_u32(out, setup->id);
    put_u32(out, (setup->flags & ~3u) | (setup->parents ? 1 : 0) | (setup->scales ? 2 : 0));
    put_u32(out, setup->part_count);
    put_u32s(out, setup->parts, setup->part_count);
    put_u32s(out, setup->parents, setup->parents ? setup->part_count : 0);
    for (uint32_t i = 0; setup->scales && i < setup->part_count; i++)
        put_vec3(out, setup->scales[i]);
    put_attachments(out, setup->holdings, setup->holding_count);
    put_attachments(out, setup->connections, setup->connection_count);
    put_u32(out, setup->placement_count);
    for (uint32_t i = 0; i < setup->placement_count; i++) {
        put_u32(out, setup->placements[i].key);
        put_pose(out, &setup->placements[i].pose, setup->part_count);
    }
    put_collision_shapes(out, setup);
    put_f32(out, setup->height);
    put_f32(out, setup->radius);
    put_f32(out, setup->step_up);
    put_f32(out, setup->step_down);
    put_sphere(out, setup->sorting_sphere);
    put_sphere(out, setup->selection_sphere);
    put_lights(out, setup);
    put_u32(out, setup->default_animation);
    put_u32(out, setup->default_script);
    put_u32(out, setup->default_motion_table);
    put_u32(out, setup->default_sound_table);
    put_u32(out, setup->default_script_table);
}

void encode_animation(buffer *out, const dat_animation *animation) {
    put_u32(out, animation->id);
    put_u32(out, (animation->flags & ~1u) | (animation->root_frames ? 1 : 0));
    put_u32(out, animation->part_count);
    put_u32(out, animation->frame_count);
    for (uint32_t i = 0; animation->root_frames && i < animation->frame_count; i++)
        put_frame(out, animation->root_frames[i]);
    for (uint32_t i = 0; i < animation->frame_count; i++)
        put_pose(out, animation->poses ? &animation->poses[i] : &(dat_pose){0},
                 animation->part_count);
}

static void put_motions(buffer *out, const dat_motion *motions, uint32_t count) {
    put_u32(out, count);
    for (uint32_t i = 0; i < count; i++) {
        const dat_motion *motion = &motions[i];
        bool moves = v3_length_sq(motion->velocity) > 0, turns = v3_length_sq(motion->omega) > 0;
        put_u32(out, motion->key);
        put_u8(out, motion->clip_count);
        put_u8(out, motion->bits);
        put_u8(out, (moves ? 1 : 0) | (turns ? 2 : 0));
        put_align(out);
        for (uint32_t k = 0; k < motion->clip_count; k++) {
            put_u32(out, motion->clips[k].animation);
            put_u32(out, (uint32_t)motion->clips[k].low_frame);
            put_u32(out, (uint32_t)motion->clips[k].high_frame);
            put_f32(out, motion->clips[k].rate);
        }
        if (moves)
            put_vec3(out, motion->velocity);
        if (turns)
            put_vec3(out, motion->omega);
    }
}

void encode_motion_table(buffer *out, const dat_motion_table *table) {
    put_u32(out, table->id);
    put_u32(out, table->default_style);
    put_u32(out, table->style_count);
    put_pairs(out, table->style_defaults, table->style_count);
    put_motions(out, table->cycles, table->cycle_count);
    put_motions(out, table->modifiers, table->modifier_count);
    put_u32(out, table->link_count);
    for (uint32_t i = 0; i < table->link_count; i++) {
        put_u32(out, table->links[i].key);
        put_motions(out, table->links[i].targets, table->links[i].target_count);
    }
}

void encode_scene(buffer *out, const dat_scene *scene) {
    put_u32(out, scene->id);
    put_u32(out, scene->object_count);
    for (uint32_t i = 0; i < scene->object_count; i++) {
        const dat_scene_object *o = &scene->objects[i];
        put_u32(out, o->model);
        put_frame(out, o->base);
        const float numbers[] = {o->frequency, o->displace_x,   o->displace_y, o->min_scale,
                                 o->max_scale, o->max_rotation, o->min_slope,  o->max_slope};
        for (size_t k = 0; k < COUNT_OF(numbers); k++)
            put_f32(out, numbers[k]);
        put_u32s(out, (uint32_t[]){o->align, o->orient, o->weenie}, 3);
    }
}

float height_of_index(int index) {
    if (index <= 200)
        return (float)(2 * index);
    if (index <= 240)
        return (float)(400 + 4 * (index - 200));
    if (index <= 250)
        return (float)(560 + 8 * (index - 240));
    return index < 255 ? (float)(640 + 10 * (index - 250)) : 700;
}

uint8_t index_of_height(float z) {
    int index = (int)clamp_float(z / 2, 0, 200);
    while (index < 255 && 2 * z > height_of_index(index) + height_of_index(index + 1))
        index++;
    return (uint8_t)index;
}

static void put_grid_and_calendar(buffer *out) {
    put_u32s(out, (uint32_t[]){255, 255}, 2);
    put_f32(out, 24);
    put_u32s(out, (uint32_t[]){8, 1}, 2);
    put_vec3(out, v3(200, 1000, 5)); // Tallest object, height of the sky and width of a road.
    for (int i = 0; i < 256; i++)
        put_f32(out, height_of_index(i));
    put_zeros(out, 8);
    put_u32(out, 10);
    put_f32(out, 7620);
    put_u32(out, 360);
    put_string(out, "P.Y.");
    put_zeros(out, 12); // No times of day, weekdays or seasons.
}

void encode_plain_region(buffer *out, const uint32_t scenes[32]) {
    put_u32s(out, (uint32_t[]){DAT_REGION_ID, 1, 3}, 3);
    put_string(out, "Test");
    put_grid_and_calendar(out);
    put_u32(out, 2); // Of the optional parts, only scenes.
    put_u32(out, 32);
    for (int slot = 0; slot < 32; slot++)
        put_u32s(out, (uint32_t[]){0, scenes[slot] != 0, scenes[slot]}, scenes[slot] ? 3 : 2);
    put_u32(out, 32);
    for (int type = 0; type < 32; type++) {
        put_string(out, "Ground");
        put_u32s(out, (uint32_t[]){0xFF609040, 32}, 2);
        for (uint32_t slot = 0; slot < 32; slot++)
            put_u32(out, slot);
    }
    put_u32s(out, (uint32_t[]){0, 1024, 0, 0, 0, 0}, 6);
}
