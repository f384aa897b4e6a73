#include "geometry/model.h"

enum {
    PLACEMENT_DEFAULT = 0,
    PLACEMENT_RESTING = 101,
};

typedef struct {
    model model; // First, so that the asset of a GfxObj is its model.
    model_part part;
    rigid_shape shape;
} bare_model;

static float extent_of(const model *m) {
    float extent = 0;
    for (uint32_t i = 0; i < m->part_count; i++) {
        const box *b = &m->parts[i].shape->box;
        float corner = v3_length(v3_max(v3_neg(b->min), b->max));
        extent = max_float(extent, v3_length(m->parts[i].pose.origin) +
                                       corner * max_float(m->parts[i].scale, 1));
    }
    for (uint32_t i = 0; i < m->cylinder_count; i++)
        extent = max_float(extent, v3_length(m->cylinders[i].base) + m->cylinders[i].radius);
    for (uint32_t i = 0; i < m->sphere_count; i++)
        extent = max_float(extent, v3_length(m->spheres[i].center) + m->spheres[i].radius);
    return extent;
}

static acd_status make_gfxobj(assets *store, uint32_t id, arena *scratch, const void **asset,
                              acd_error *error) {
    dat_gfxobj record;
    acd_status status = dat_load_solid_gfxobj(store->files->portal, id, scratch, &record, error);
    if (status != ACD_OK)
        return status;
    bare_model *bare = ARENA_NEW(&store->memory, bare_model, 1);
    if (!bare || !mesh_build(&bare->shape.mesh, &record.mesh, &store->memory))
        return error_no_memory(error);
    bool has_mesh = record.mesh.physics.count > 0;
    const dat_tree *drawing = &record.mesh.drawing.tree;
    bare->shape.box = mesh_vertex_bounds(&record.mesh);
    bare->shape.has_ball = has_mesh || (drawing->node_count > 0 && !drawing->nodes[0].leaf);
    if (bare->shape.has_ball)
        bare->shape.ball = has_mesh ? bare->shape.mesh.bounds : drawing->nodes[0].bounds;
    bare->part = (model_part){&bare->shape, FRAME_IDENTITY, false, 1};
    bare->model = (model){.id = id,
                          .complete = true,
                          .has_mesh = has_mesh,
                          .part_count = 1,
                          .parts = &bare->part,
                          .sorting_sphere = bare->shape.ball};
    bare->model.extent = extent_of(&bare->model);
    *asset = bare;
    return ACD_OK;
}

static void apply_pose(model_part *parts, uint32_t count, const dat_pose *pose) {
    for (uint32_t i = 0; i < count; i++) {
        parts[i].pose = dat_pose_frame(pose, i);
        parts[i].posed = true;
    }
}

// An animation may have more parts than the Setup, or fewer.
static void apply_frame_of(model_part *parts, uint32_t count, const dat_animation *animation,
                           uint32_t index) {
    uint32_t shared = animation->part_count < count ? animation->part_count : count;
    apply_pose(parts, shared, &animation->poses[index]);
}

// Later poses win: placement 0, then placement 101, then the default animation's first frame.
static acd_status pose_parts(assets *store, const dat_setup *setup, model_part *parts,
                             arena *scratch) {
    static const uint32_t keys[] = {PLACEMENT_DEFAULT, PLACEMENT_RESTING};
    for (size_t k = 0; k < COUNT_OF(keys); k++)
        for (uint32_t i = 0; i < setup->placement_count; i++)
            if (setup->placements[i].key == keys[k])
                apply_pose(parts, setup->part_count, &setup->placements[i].pose);
    if (!setup->default_animation)
        return ACD_OK;
    dat_animation animation;
    acd_status status = dat_load_animation(store->files->portal, setup->default_animation, scratch,
                                           &animation, NULL);
    if (status == ACD_OK && animation.frame_count > 0)
        apply_frame_of(parts, setup->part_count, &animation, 0);
    return status;
}

static acd_status find_parts(assets *store, const dat_setup *setup, model *made,
                             model_part *parts) {
    made->complete = true;
    for (uint32_t i = 0; i < setup->part_count; i++) {
        const void *asset = NULL;
        acd_status status = ACD_ERROR_NOT_FOUND;
        if (dat_type_of(setup->parts[i]) == DAT_GFXOBJ)
            status = assets_get_locked(store, setup->parts[i], make_gfxobj, &asset, NULL);
        if (status == ACD_ERROR_MEMORY)
            return status;
        const bare_model *bare = asset;
        made->complete &= bare != NULL;
        made->has_mesh |= bare && bare->model.has_mesh;
        parts[i] = (model_part){bare ? &bare->shape : NULL, FRAME_IDENTITY, false,
                                setup->scales ? setup->scales[i].z : 1};
    }
    made->parts = parts;
    made->part_count = made->complete ? setup->part_count : 0;
    return ACD_OK;
}

static acd_status make_setup(assets *store, uint32_t id, arena *scratch, const void **asset,
                             acd_error *error) {
    dat_setup setup;
    acd_status status = dat_load_setup(store->files->portal, id, scratch, &setup, error);
    if (status != ACD_OK)
        return status;
    arena *memory = &store->memory;
    model *made = ARENA_NEW(memory, model, 1);
    model_part *parts = ARENA_NEW(memory, model_part, setup.part_count);
    if (!made || !parts)
        return error_no_memory(error);
    *made =
        (model){.id = id,
                .free_heading = setup.flags & DAT_SETUP_FREE_HEADING,
                .cylinder_count = setup.cylinder_count,
                .sphere_count = setup.sphere_count,
                .cylinders =
                    arena_copy(memory, setup.cylinders, setup.cylinder_count, sizeof(dat_cylinder)),
                .spheres = arena_copy(memory, setup.spheres, setup.sphere_count, sizeof(sphere)),
                .sorting_sphere = setup.sorting_sphere,
                .step_up = setup.step_up,
                .step_down = setup.step_down,
                .height = setup.height,
                .radius = setup.radius,
                .default_motion_table = setup.default_motion_table};
    if (!made->cylinders || !made->spheres || find_parts(store, &setup, made, parts) != ACD_OK ||
        pose_parts(store, &setup, parts, scratch) == ACD_ERROR_MEMORY)
        return error_no_memory(error);
    made->extent = extent_of(made);
    *asset = made;
    return ACD_OK;
}

acd_status model_get(assets *store, uint32_t id, const model **found, acd_error *error) {
    *found = NULL;
    dat_type type = dat_type_of(id);
    if (type != DAT_GFXOBJ && type != DAT_SETUP)
        return error_set(error, ACD_ERROR_NOT_FOUND,
                         "0x%08X is not a model: those start with 0x01 or 0x02", id);
    const void *asset;
    acd_status status =
        assets_get(store, id, type == DAT_SETUP ? make_setup : make_gfxobj, &asset, error);
    *found = asset;
    return status;
}

// ---- Poses

// One model in every frame of one animation.
typedef struct posed_models {
    const model *plain;
    uint32_t count;
    const model *frames;
    struct posed_models *next; // Another model in the same animation.
} posed_models;

static acd_status make_poses(assets *store, const model *plain, const dat_animation *animation,
                             posed_models **made, acd_error *error) {
    arena *memory = &store->memory;
    model *frames = ARENA_NEW(memory, model, animation->frame_count);
    for (uint32_t i = 0; frames && i < animation->frame_count; i++) {
        model_part *parts = arena_copy(memory, plain->parts, plain->part_count, sizeof *parts);
        if (!parts)
            return error_no_memory(error);
        apply_frame_of(parts, plain->part_count, animation, i);
        frames[i] = *plain;
        frames[i].parts = parts;
        frames[i].extent = extent_of(&frames[i]);
    }
    posed_models all = {plain, animation->frame_count, frames,
                        idmap_get(&store->poses, animation->id)};
    *made = frames ? arena_copy(memory, &all, 1, sizeof all) : NULL;
    if (!*made || !assets_put(store, &store->poses, animation->id, *made))
        return error_no_memory(error);
    return ACD_OK;
}

static posed_models *known_poses(assets *store, const model *plain, uint32_t id) {
    posed_models *found = assets_look_up(store, &store->poses, id);
    while (found && found->plain != plain)
        found = found->next;
    return found;
}

// With the lock held. Another thread may have made them while this one waited for it.
static acd_status load_poses(assets *store, const model *plain, uint32_t id, posed_models **found,
                             acd_error *error) {
    *found = known_poses(store, plain, id);
    if (*found)
        return ACD_OK;
    arena scratch = {0};
    dat_animation animation;
    acd_status status = dat_load_animation(store->files->portal, id, &scratch, &animation, error);
    if (status == ACD_OK)
        status = make_poses(store, plain, &animation, found, error);
    arena_free(&scratch);
    return status;
}

acd_status model_pose(assets *store, uint32_t animation, uint32_t frame_index, const model **shape,
                      acd_error *error) {
    posed_models *poses = known_poses(store, *shape, animation);
    acd_status status = ACD_OK;
    if (!poses) {
        pthread_mutex_lock(&store->lock);
        status = load_poses(store, *shape, animation, &poses, error);
        pthread_mutex_unlock(&store->lock);
    }
    if (status == ACD_OK && poses->count > 0)
        *shape = &poses->frames[frame_index < poses->count ? frame_index : poses->count - 1];
    return status;
}
