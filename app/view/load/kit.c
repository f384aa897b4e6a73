#include "load/kit.h"

#include <limits.h>

enum {
    PLACEMENT_DEFAULT = 0,
    PLACEMENT_RESTING = 101,
};

const acd_appearance PLAIN_LOOKS = {.placement = PLACEMENT_RESTING};

mesh *kit_hold(model_kit *kit, mesh *loaded) {
    if (loaded)
        APPEND(kit->meshes, loaded);
    return loaded;
}

static mesh *mesh_or_placeholder(model_kit *kit, uint32_t id, bool shell, restyle style) {
    if (id == 0)
        return NULL;
    mesh *loaded = load_object_mesh(kit->shelf, id, shell, style);
    return kit_hold(kit, loaded ? loaded : placeholder_mesh(kit->shelf));
}

static model_part load_part(model_kit *kit, uint32_t id, bool shell, restyle style) {
    const dat_file *portal = kit->shelf->files->portal;
    arena scratch = {0};
    dat_gfxobj stored;
    dat_degrade_info table;
    const dat_degrade_level itself = {.gfxobj = id, .max_distance = INFINITY};
    if (dat_load_gfxobj(portal, id, &scratch, &stored, NULL) != ACD_OK ||
        dat_load_degrade_info(portal, stored.degrade_info, &scratch, &table, NULL) != ACD_OK ||
        table.level_count == 0)
        table = (dat_degrade_info){.level_count = 1, .levels = &itself};

    detail_level *levels = NEW_IN(&kit->memory, detail_level, table.level_count);
    for (uint32_t i = 0; i < table.level_count; i++) {
        const dat_degrade_level *level = &table.levels[i];
        levels[i] = (detail_level){.facing = level->mode, .max_distance = level->max_distance};
        if (level->max_distance > 0) // The others are the designers' markers.
            levels[i].mesh = mesh_or_placeholder(kit, level->gfxobj, shell, style);
    }
    arena_free(&scratch);
    return (model_part){table.level_count, levels, v3(1, 1, 1), FRAME_IDENTITY};
}

static uint32_t dressed_part(const dat_setup *setup, uint32_t index, const acd_appearance *looks) {
    uint32_t id = setup->parts[index];
    for (uint32_t i = 0; i < looks->part_count; i++)
        if (looks->parts[i].part == index)
            id = looks->parts[i].model;
    return id;
}

static const dat_pose *find_placement(const dat_setup *setup, uint32_t key) {
    for (uint32_t i = 0; i < setup->placement_count; i++)
        if (setup->placements[i].key == key)
            return &setup->placements[i].pose;
    return NULL;
}

static const dat_pose *placement_or_default(const dat_setup *setup, uint32_t key) {
    const dat_pose *pose = find_placement(setup, key);
    return pose ? pose : find_placement(setup, PLACEMENT_DEFAULT);
}

const dat_pose *resting_pose(const dat_setup *setup) {
    return placement_or_default(setup, PLACEMENT_RESTING);
}

static const dat_animation *load_loop(model_kit *kit, uint32_t id) {
    dat_animation *loop = NEW_IN(&kit->memory, dat_animation, 1);
    acd_status status = dat_load_animation(kit->shelf->files->portal, id, &kit->memory, loop, NULL);
    return status == ACD_OK && loop->frame_count > 0 ? loop : NULL;
}

static const model *load_model(model_kit *kit, uint32_t id, bool shell,
                               const acd_appearance *looks) {
    if (id == 0)
        return NULL;
    // Anything but a sound Setup is one part, which is a placeholder unless it is a GfxObj.
    dat_setup setup = {.part_count = 1, .parts = &id}, stored;
    acd_error error;
    if (dat_type_of(id) == DAT_SETUP) {
        if (dat_load_setup(kit->shelf->files->portal, id, &kit->memory, &stored, &error) == ACD_OK)
            setup = stored;
        else
            shelf_report(kit->shelf, id, error.message);
    }
    const dat_pose *pose = placement_or_default(&setup, looks->placement);

    model *loaded = NEW_IN(&kit->memory, model, 1);
    *loaded = (model){.id = id,
                      .part_count = setup.part_count,
                      .light_count = setup.light_count,
                      .parts = NEW_IN(&kit->memory, model_part, setup.part_count),
                      .lights = setup.lights,
                      .loop = load_loop(kit, setup.default_animation),
                      .bounds = box_empty()};
    for (uint32_t i = 0; i < setup.part_count; i++) {
        model_part *part = &loaded->parts[i];
        *part = load_part(kit, dressed_part(&setup, i, looks), shell, (restyle){looks, i});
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

const model *kit_model(model_kit *kit, uint32_t id) {
    const model *found = idmap_get(&kit->models, id);
    if (!found) {
        found = load_model(kit, id, false, &PLAIN_LOOKS);
        if (found && !idmap_put(&kit->models, id, (void *)found))
            out_of_memory();
    }
    return found;
}

const model *kit_shell(model_kit *kit, uint32_t id) {
    return load_model(kit, id, true, &PLAIN_LOOKS);
}

const model *kit_dressed_model(model_kit *kit, uint32_t id, const acd_appearance *looks) {
    return load_model(kit, id, false, looks);
}

bool kit_upload(model_kit *kit, long *budget) {
    while (kit->uploaded < kit->meshes.count &&
           mesh_upload(kit->meshes.items[kit->uploaded], budget))
        kit->uploaded++;
    return kit->uploaded == kit->meshes.count;
}

bool kit_shed(model_kit *kit, long *budget) {
    for (; kit->meshes.count > 0 && *budget > 0; --*budget)
        mesh_release(kit->shelf, kit->meshes.items[--kit->meshes.count]);
    return kit->meshes.count == 0;
}

void kit_free(model_kit *kit) {
    kit_shed(kit, &(long){LONG_MAX});
    free(kit->meshes.items);
    idmap_free(&kit->models);
    arena_free(&kit->memory);
}

frame animated_frame(const dat_animation *animation, uint32_t part, float position, bool loops,
                     frame rest) {
    if (!animation || part >= animation->part_count || animation->frame_count == 0)
        return rest;
    uint32_t last = animation->frame_count - 1;
    uint32_t index = (uint32_t)clamp_float(position, 0, (float)last);
    uint32_t next = index < last ? index + 1 : loops ? 0 : last;
    return frame_mix(dat_pose_frame(&animation->poses[index], part),
                     dat_pose_frame(&animation->poses[next], part),
                     clamp_float(position - (float)index, 0, 1));
}
