// The shapes of rooms and of objects.
#include "dat/decoder.h"

enum {
    GFXOBJ_HAS_PHYSICS = 1,
    GFXOBJ_HAS_DRAWING = 2,
    GFXOBJ_HAS_DEGRADE_INFO = 8,
    SETUP_HAS_PARENTS = 1,
    SETUP_HAS_SCALES = 2,
};

static void decode_cell_struct(decoder *d, dat_cell_struct *shape) {
    dat_mesh *mesh = &shape->mesh;
    shape->key = read_u32(&d->in);
    mesh->drawing.count = read_u32(&d->in);
    mesh->physics.count = read_u32(&d->in);
    shape->portal_count = read_u32(&d->in);
    key_map vertex_keys = decode_vertices(d, mesh);
    key_map drawing_keys = decode_polygons(d, mesh, &vertex_keys, &mesh->drawing);

    uint32_t *portals = DECODE_ITEMS(d, uint32_t, &shape->portal_count, 2);
    for (uint32_t i = 0; i < shape->portal_count; i++)
        portals[i] = key_map_find(&drawing_keys, read_u16(&d->in));
    shape->portal_polygons = portals;
    read_align(&d->in);

    shape->cell_tree = decode_tree(d, TREE_CELL, NULL);
    key_map physics_keys = decode_polygons(d, mesh, &vertex_keys, &mesh->physics);
    mesh->physics.tree = decode_tree(d, TREE_PHYSICS, &physics_keys);
    if (read_u32(&d->in))
        mesh->drawing.tree = decode_tree(d, TREE_DRAWING, &drawing_keys);
    read_align(&d->in);
}

void decode_environment(decoder *d, void *record) {
    dat_environment *environment = record;
    environment->id = decode_id(d);
    dat_cell_struct *structs = DECODE_LIST(d, dat_cell_struct, &environment->struct_count, 64);
    for (uint32_t i = 0; i < environment->struct_count && !d->in.problem; i++)
        decode_cell_struct(d, &structs[i]);
    environment->structs = structs;
}

static void decode_faces(decoder *d, const dat_mesh *mesh, const key_map *vertex_keys,
                         tree_kind kind, dat_faces *faces) {
    faces->count = decode_varint(d);
    key_map keys = decode_polygons(d, mesh, vertex_keys, faces);
    faces->tree = decode_tree(d, kind, &keys);
}

void decode_gfxobj(decoder *d, void *record) {
    dat_gfxobj *model = record;
    dat_mesh *mesh = &model->mesh;
    model->id = decode_id(d);
    model->flags = read_u32(&d->in);
    model->surface_count = decode_varint(d);
    model->surfaces = DECODE_FLAT(d, uint32_t, &model->surface_count, 4);
    key_map vertex_keys = decode_vertices(d, mesh);
    if (model->flags & GFXOBJ_HAS_PHYSICS)
        decode_faces(d, mesh, &vertex_keys, TREE_PHYSICS, &mesh->physics);
    if (d->solid_only && mesh->physics.count > 0)
        return;
    model->sort_center = read_vec3(&d->in);
    if (model->flags & GFXOBJ_HAS_DRAWING)
        decode_faces(d, mesh, &vertex_keys, TREE_DRAWING, &mesh->drawing);
    if (model->flags & GFXOBJ_HAS_DEGRADE_INFO)
        model->degrade_info = read_u32(&d->in);
}

void decode_degrade_info(decoder *d, void *record) {
    dat_degrade_info *info = record;
    info->id = decode_id(d);
    info->levels = DECODE_FLAT_LIST(d, dat_degrade_level, &info->level_count, 20);
}

static void decode_placements(decoder *d, dat_setup *setup) {
    dat_placement *placements = DECODE_LIST(d, dat_placement, &setup->placement_count, 8);
    for (uint32_t i = 0; i < setup->placement_count; i++) {
        placements[i].key = read_u32(&d->in);
        decode_pose(d, setup->part_count, &placements[i].pose);
    }
    setup->placements = placements;
}

void decode_setup(decoder *d, void *record) {
    dat_setup *setup = record;
    setup->id = decode_id(d);
    setup->flags = read_u32(&d->in);
    setup->parts = DECODE_FLAT_LIST(d, uint32_t, &setup->part_count, 4);
    if (setup->flags & SETUP_HAS_PARENTS)
        setup->parents = DECODE_FLAT(d, uint32_t, &setup->part_count, 4);
    if (setup->flags & SETUP_HAS_SCALES)
        setup->scales = DECODE_FLAT(d, vec3, &setup->part_count, 12);
    setup->holdings = DECODE_FLAT_LIST(d, dat_attachment, &setup->holding_count, 36);
    setup->connections = DECODE_FLAT_LIST(d, dat_attachment, &setup->connection_count, 36);
    decode_placements(d, setup);
    setup->cylinders = DECODE_FLAT_LIST(d, dat_cylinder, &setup->cylinder_count, 20);
    setup->spheres = DECODE_FLAT_LIST(d, sphere, &setup->sphere_count, 16);
    setup->height = read_f32(&d->in);
    setup->radius = read_f32(&d->in);
    setup->step_up = read_f32(&d->in);
    setup->step_down = read_f32(&d->in);
    read_words(&d->in, &setup->sorting_sphere, 4);
    read_words(&d->in, &setup->selection_sphere, 4);
    setup->lights = DECODE_FLAT_LIST(d, dat_light, &setup->light_count, 20 + STORED_FRAME);
    setup->default_animation = read_u32(&d->in);
    setup->default_script = read_u32(&d->in);
    setup->default_motion_table = read_u32(&d->in);
    setup->default_sound_table = read_u32(&d->in);
    setup->default_script_table = read_u32(&d->in);
}
