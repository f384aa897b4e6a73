// The builder's models, animations and motion tables.
#include "worlds/builder_state.h"

static uint32_t add_gfxobj(world_builder *w, wb_mesh *drawing, const wb_mesh *physics) {
    uint32_t id = builder_new_id(w, DAT_GFXOBJ);
    encode_gfxobj(&w->record, id, drawing, physics);
    writer_take(&w->portal, id, &w->record);
    wb_mesh_free(drawing);
    return id;
}

uint32_t wb_model(world_builder *w, wb_mesh *mesh) {
    return add_gfxobj(w, mesh, mesh);
}

uint32_t wb_drawn_model(world_builder *w, wb_mesh *mesh) {
    return add_gfxobj(w, mesh, NULL);
}

uint32_t wb_detailed_model(world_builder *w, wb_mesh *drawing, wb_mesh *physics) {
    uint32_t id = add_gfxobj(w, drawing, physics);
    wb_mesh_free(physics);
    return id;
}

uint32_t wb_box_model(world_builder *w, vec3 min, vec3 max) {
    wb_mesh mesh = {0};
    wb_add_box(&mesh, min, max);
    return wb_model(w, &mesh);
}

uint32_t wb_setup(world_builder *w, const dat_setup *setup) {
    dat_setup record = *setup;
    if (!record.id)
        record.id = builder_new_id(w, DAT_SETUP);
    encode_setup(&w->record, &record);
    writer_take(&w->portal, record.id, &w->record);
    return record.id;
}

// Static objects find the cells that they reach by their parts' boxes, so each gets one.
static uint32_t add_boxed_setup(world_builder *w, dat_setup setup, float bottom) {
    wb_mesh mesh = {0};
    float r = setup.radius;
    wb_add_box(&mesh, v3(-r, -r, bottom), v3(r, r, setup.height));
    setup.sorting_sphere = bounds_of(mesh.polygons.items, mesh.polygons.count);
    setup.selection_sphere = setup.sorting_sphere;
    uint32_t part = wb_drawn_model(w, &mesh);
    const dat_placement at_origin = {0};
    setup.flags = DAT_SETUP_FREE_HEADING;
    setup.part_count = setup.placement_count = 1;
    setup.parts = &part;
    setup.placements = &at_origin;
    return wb_setup(w, &setup);
}

uint32_t wb_cylinder_model(world_builder *w, float radius, float height) {
    dat_cylinder shape = {{0, 0, 0}, radius, height};
    dat_setup setup = {
        .cylinder_count = 1, .cylinders = &shape, .height = height, .radius = radius};
    return add_boxed_setup(w, setup, 0);
}

uint32_t wb_sphere_model(world_builder *w, float center_z, float radius) {
    sphere shape = {{0, 0, center_z}, radius};
    dat_setup setup = {
        .sphere_count = 1, .spheres = &shape, .height = center_z + radius, .radius = radius};
    return add_boxed_setup(w, setup, center_z - radius);
}

static uint32_t add_walker(world_builder *w, uint32_t id, float step_up, float step_down) {
    static const sphere spheres[] = {{{0, 0, 0.475f}, 0.48f}, {{0, 0, 1.35f}, 0.48f}};
    dat_setup setup = {.id = id,
                       .sphere_count = 2,
                       .spheres = spheres,
                       .height = 1.835f,
                       .radius = 0.678823f,
                       .step_up = step_up,
                       .step_down = step_down};
    return add_boxed_setup(w, setup, 0);
}

uint32_t wb_walker(world_builder *w, float step_up, float step_down) {
    return add_walker(w, 0, step_up, step_down);
}

uint32_t wb_animation(world_builder *w, const dat_animation *animation) {
    dat_animation record = *animation;
    if (!record.id)
        record.id = builder_new_id(w, DAT_ANIMATION);
    encode_animation(&w->record, &record);
    writer_take(&w->portal, record.id, &w->record);
    return record.id;
}

uint32_t wb_stride(world_builder *w, uint32_t frame_count, vec3 step) {
    frame *roots = builder_alloc(w, frame_count, sizeof *roots);
    for (uint32_t i = 0; i < frame_count; i++)
        roots[i] = (frame){step, QUAT_IDENTITY};
    return wb_animation(w, &(dat_animation){.part_count = 1,
                                            .frame_count = frame_count,
                                            .root_frames = v3_length_sq(step) > 0 ? roots : NULL});
}

uint32_t wb_motion_table(world_builder *w, const dat_motion_table *table) {
    dat_motion_table record = *table;
    if (!record.id)
        record.id = builder_new_id(w, DAT_MOTION_TABLE);
    encode_motion_table(&w->record, &record);
    writer_take(&w->portal, record.id, &w->record);
    return record.id;
}

void builder_add_human(world_builder *w) {
    static const struct {
        uint32_t key, frame_count;
        uint8_t bits;
        vec3 velocity, omega;
    } motions[] = {
        {0x003D0003, 30, 0, {0, 0, 0}, {0, 0, 0}},     // Ready.
        {0x003D0005, 24, 0, {0, 3.12f, 0}, {0, 0, 0}}, // Walk.
        {0x003D0007, 20, 0, {0, 4, 0}, {0, 0, 0}},     // Run.
        {0x003D0015, 12, 0, {0, 0, 0}, {0, 0, 0}},     // Falling.
        {0x003D000F, 20, 2, {1.25f, 0, 0}, {0, 0, 0}}, // Sidestep.
        {0x003D000D, 20, 2, {0, 0, 0}, {0, 0, -1.5f}}, // Turn.
    };
    dat_clip clips[COUNT_OF(motions)];
    dat_motion cycles[COUNT_OF(motions)], modifiers[COUNT_OF(motions)];
    dat_motion_table table = {.id = WB_HUMAN_MOTIONS,
                              .default_style = 0x8000003D,
                              .style_count = 1,
                              .style_defaults = &(dat_pair){0x8000003D, 0x41000003},
                              .cycle_count = COUNT_OF(motions),
                              .cycles = cycles,
                              .modifiers = modifiers};
    for (size_t i = 0; i < COUNT_OF(motions); i++) {
        vec3 velocity = motions[i].velocity, omega = motions[i].omega;
        clips[i] =
            (dat_clip){wb_stride(w, motions[i].frame_count, v3_div(velocity, 30)), 0, -1, 30};
        cycles[i] = (dat_motion){motions[i].key, 1, motions[i].bits, &clips[i], {0, 0, 0}, omega};
        if (motions[i].bits)
            modifiers[table.modifier_count++] =
                (dat_motion){motions[i].key, 0, 0, NULL, velocity, omega};
    }
    wb_motion_table(w, &table);
    add_walker(w, WB_HUMAN, 0.6f, 1.5f);
}
