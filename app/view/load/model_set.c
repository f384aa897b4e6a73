#include "load/model_set.h"

#include <limits.h>

enum {
    PLACEMENT_DEFAULT = 0,
    PLACEMENT_RESTING = 101,
};

const acd_appearance PLAIN_LOOKS = {.placement = PLACEMENT_RESTING};

render_mesh *model_set_hold(model_set *models, render_mesh *loaded) {
    if (loaded)
        APPEND(models->meshes, loaded);
    return loaded;
}

static render_mesh *mesh_or_placeholder(model_set *models, uint32_t id, bool shell, restyle style) {
    if (id == 0)
        return NULL;
    render_mesh *loaded = load_object_mesh(models->assets, id, shell, style);
    return model_set_hold(models, loaded ? loaded : placeholder_mesh(models->assets));
}

static render_part load_part(model_set *models, uint32_t id, bool shell, restyle style) {
    const dat_file *portal = models->assets->files->portal;
    arena scratch = {0};
    dat_gfxobj stored;
    dat_degrade_info table;
    // A part with no table of levels is its own only level.
    const dat_degrade_level itself = {.gfxobj = id, .max_distance = INFINITY};
    if (dat_load_gfxobj(portal, id, &scratch, &stored, NULL) != ACD_OK ||
        dat_load_degrade_info(portal, stored.degrade_info, &scratch, &table, NULL) != ACD_OK ||
        table.level_count == 0)
        table = (dat_degrade_info){.level_count = 1, .levels = &itself};

    detail_level *levels = NEW_IN(&models->memory, detail_level, table.level_count);
    for (uint32_t i = 0; i < table.level_count; i++) {
        const dat_degrade_level *level = &table.levels[i];
        levels[i] = (detail_level){.facing = level->mode, .max_distance = level->max_distance};
        if (level->max_distance > 0) // The others are the designers' markers.
            levels[i].mesh = mesh_or_placeholder(models, level->gfxobj, shell, style);
    }
    arena_free(&scratch);
    return (render_part){table.level_count, levels, v3(1, 1, 1), FRAME_IDENTITY};
}

static uint32_t dressed_part(const dat_setup *setup, uint32_t index, const acd_appearance *looks) {
    uint32_t id = setup->parts[index];
    for (uint32_t i = 0; i < looks->part_count; i++)
        if (looks->parts[i].part == index)
            id = looks->parts[i].model;
    return id;
}

const dat_pose *find_placement(const dat_setup *setup, uint32_t key) {
    for (uint32_t i = 0; i < setup->placement_count; i++)
        if (setup->placements[i].key == key)
            return &setup->placements[i].pose;
    return key == PLACEMENT_DEFAULT ? NULL : find_placement(setup, PLACEMENT_DEFAULT);
}

const dat_animation *model_set_load_animation(model_set *models, uint32_t id) {
    dat_animation *loaded = NEW_IN(&models->memory, dat_animation, 1);
    acd_status status =
        dat_load_animation(models->assets->files->portal, id, &models->memory, loaded, NULL);
    return status == ACD_OK && loaded->frame_count > 0 ? loaded : NULL;
}

const render_model *model_set_load_own(model_set *models, uint32_t id, bool shell,
                                       const acd_appearance *looks) {
    if (id == 0)
        return NULL;
    // Anything but a sound Setup is one part, which is a placeholder unless it is a GfxObj.
    dat_setup setup = {.part_count = 1, .parts = &id}, stored;
    acd_error error;
    if (dat_type_of(id) == DAT_SETUP) {
        if (dat_load_setup(models->assets->files->portal, id, &models->memory, &stored, &error) ==
            ACD_OK)
            setup = stored;
        else
            asset_cache_report(models->assets, id, error.message);
    }
    const dat_pose *pose = find_placement(&setup, looks->placement);

    render_model *loaded = NEW_IN(&models->memory, render_model, 1);
    *loaded = (render_model){.id = id,
                             .part_count = setup.part_count,
                             .light_count = setup.light_count,
                             .parts = NEW_IN(&models->memory, render_part, setup.part_count),
                             .lights = setup.lights,
                             .loop = model_set_load_animation(models, setup.default_animation),
                             .bounds = box_empty()};
    for (uint32_t i = 0; i < setup.part_count; i++) {
        render_part *part = &loaded->parts[i];
        *part = load_part(models, dressed_part(&setup, i, looks), shell, (restyle){looks, i});
        if (setup.scales)
            part->scale = setup.scales[i];
        if (pose)
            part->rest = dat_pose_frame(pose, i);
        for (uint32_t j = 0; j < part->level_count; j++)
            if (part->levels[j].mesh)
                loaded->bounds = box_union(loaded->bounds, box_placed(&part->levels[j].mesh->bounds,
                                                                      part->rest, part->scale));
    }
    return loaded;
}

const render_model *model_set_load(model_set *models, uint32_t id) {
    const render_model *found = idmap_get(&models->by_id, id);
    if (!found) {
        found = model_set_load_own(models, id, false, &PLAIN_LOOKS);
        if (found)
            must_fit(idmap_put(&models->by_id, id, (void *)found));
    }
    return found;
}

bool model_set_upload(model_set *models, long *budget) {
    while (models->uploaded < models->meshes.count &&
           mesh_upload(models->meshes.items[models->uploaded], budget))
        models->uploaded++;
    return models->uploaded == models->meshes.count;
}

bool model_set_shed(model_set *models, long *budget) {
    for (; models->meshes.count > 0 && *budget > 0; --*budget)
        mesh_release(models->assets, models->meshes.items[--models->meshes.count]);
    return models->meshes.count == 0;
}

void model_set_free(model_set *models) {
    model_set_shed(models, &(long){LONG_MAX});
    free(models->meshes.items);
    idmap_free(&models->by_id);
    arena_free(&models->memory);
}

frame animated_frame(const dat_animation *animation, uint32_t part, float position, bool loops,
                     frame rest) {
    if (!animation || part >= animation->part_count || animation->frame_count == 0)
        return rest;
    uint32_t last = animation->frame_count - 1;
    uint32_t index = (uint32_t)clamp_float(position, 0, (float)last);
    uint32_t after_last = loops ? 0 : last;
    uint32_t next = index < last ? index + 1 : after_last;
    return frame_mix(dat_pose_frame(&animation->poses[index], part),
                     dat_pose_frame(&animation->poses[next], part),
                     clamp_float(position - (float)index, 0, 1));
}
