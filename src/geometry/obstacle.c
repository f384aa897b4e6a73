#include "geometry/obstacle.h"

size_t obstacle_shape_bytes(const instance *source) {
    const model *m = source->model;
    if (source->by_mesh)
        return m->part_count * sizeof(placed_mesh);
    return (m->cylinder_count ? m->cylinder_count : m->sphere_count) * sizeof(round_shape);
}

static void build_meshes(obstacle *built, const instance *source, placed_mesh *meshes) {
    built->shape = SHAPE_MESHES;
    built->meshes = meshes;
    for (uint32_t i = 0; i < source->model->part_count; i++) {
        const model_part *part = &source->model->parts[i];
        if (!part->shape->mesh.root)
            continue;
        frame at = part_frame(part, position_frame(&source->position), source->pose_scale);
        placed_mesh *placed = &meshes[built->shape_count++];
        *placed = mesh_place(&part->shape->mesh, block_of(source->position.cell), built->model, at,
                             part->scale * source->scale);
        built->bounds = box_union(built->bounds, placed_mesh_bounds(placed));
    }
}

static void build_rounds(obstacle *built, const instance *source, round_shape *rounds) {
    const model *m = source->model;
    built->shape = m->cylinder_count ? SHAPE_CYLINDERS : SHAPE_SPHERES;
    built->shape_count = m->cylinder_count ? m->cylinder_count : m->sphere_count;
    built->rounds = rounds;
    for (uint32_t i = 0; i < built->shape_count; i++) {
        dat_cylinder own = m->cylinder_count
                               ? m->cylinders[i]
                               : (dat_cylinder){m->spheres[i].center, m->spheres[i].radius, 0};
        vec3 point =
            frame_out(position_frame(&source->position), v3_scale(own.base, source->scale));
        rounds[i] = (round_shape){point, own.radius * source->scale, own.height * source->scale};
        box bounds = box_around(point, fabsf(rounds[i].radius));
        if (built->shape == SHAPE_CYLINDERS) {
            bounds.min.z = point.z;
            bounds.max.z = point.z + fabsf(rounds[i].height);
        }
        built->bounds = box_union(built->bounds, bounds);
    }
}

void obstacle_build(obstacle *built, const instance *source, void *shapes) {
    *built =
        (obstacle){.model = source->model->id, .position = source->position, .bounds = box_empty()};
    if (source->by_mesh)
        build_meshes(built, source, shapes);
    else
        build_rounds(built, source, shapes);
}

listing obstacle_listing(const obstacle *listed, uint32_t cell_id, uint32_t reach) {
    vec3 offset = block_offset(cell_id, listed->position.cell);
    box bounds = {v3_add(listed->bounds.min, offset), v3_add(listed->bounds.max, offset)};
    return (listing){bounds, reach, listed};
}
