// Meshes, Setups and what moves them.
#include "inspect/describe.h"

static void describe_sphere(reporter *r, const void *item) {
    const sphere *ball = item;
    report_vec3(r, "center", ball->center);
    report_float(r, "radius", ball->radius);
}

static void describe_plane(reporter *r, plane value) {
    report_vec3(r, "normal", value.normal);
    report_float(r, "d", value.d);
}

static void describe_vertex(reporter *r, const void *item) {
    const dat_vertex *vertex = item;
    report_integer(r, "key", vertex->key);
    report_vec3(r, "position", vertex->position);
    report_vec3(r, "normal", vertex->normal);
    report_open(r, REPORT_SERIES, "uvs");
    for (uint32_t i = 0; i < vertex->uv_count; i++)
        report_floats(r, NULL, (const float[]){vertex->uvs[i].u, vertex->uvs[i].v}, 2);
    report_close(r);
}

static void describe_side(reporter *r, const char *key, int surface, const uint8_t *uvs,
                          uint32_t count) {
    if (surface < 0)
        return;
    report_open(r, REPORT_ROW, key);
    report_integer(r, "surface", surface);
    report_open(r, REPORT_SERIES, "uvs");
    for (uint32_t i = 0; uvs && i < count; i++)
        report_integer(r, NULL, uvs[i]);
    report_close(r);
    report_close(r);
}

static void describe_polygon(reporter *r, const void *item) {
    const dat_polygon *p = item;
    report_integer(r, "key", p->key);
    report_indices(r, "corners", p->corners, p->corner_count);
    if (p->usable)
        describe_plane(r, p->plane);
    else
        report_bool(r, "usable", false);
    report_integer(r, "sides", p->sides);
    report_integer(r, "stippling", p->stippling);
    describe_side(r, "front", p->front_surface, p->front_uv, p->corner_count);
    if (p->sides == 2)
        describe_side(r, "back", p->back_surface, p->back_uv, p->corner_count);
}

static void describe_portal_ref(reporter *r, const void *item) {
    const dat_portal_ref *reference = item;
    report_integer(r, "polygon", reference->polygon);
    report_integer(r, "portal", reference->portal);
}

static void describe_node(reporter *r, const void *item) {
    const dat_node *node = item;
    char tag[5] = {0};
    for (int i = 0; i < 4; i++)
        tag[i] = (char)(node->tag >> 8 * (3 - i) & 0x7F);
    report_string(r, "tag", tag);
    if (node->leaf) {
        report_bool(r, "solid", node->solid);
    } else {
        describe_plane(r, node->plane);
        report_index(r, "positive", node->positive);
        report_index(r, "negative", node->negative);
    }
    if (node->bounds.radius > 0)
        describe_sphere(r, &node->bounds);
    if (node->polygon_count > 0)
        report_indices(r, "polygons", node->polygons, node->polygon_count);
    if (node->portal_count > 0)
        DESCRIBE_ROWS(r, "portals", node->portals, node->portal_count, describe_portal_ref);
}

static void describe_faces(reporter *r, const char *key, const dat_faces *faces) {
    report_open(r, REPORT_SECTION, key);
    DESCRIBE_ROWS(r, "polygons", faces->polygons, faces->count, describe_polygon);
    DESCRIBE_ROWS(r, "tree", faces->tree.nodes, faces->tree.node_count, describe_node);
    report_close(r);
}

static void describe_mesh(reporter *r, const dat_mesh *mesh) {
    DESCRIBE_ROWS(r, "vertices", mesh->vertices, mesh->vertex_count, describe_vertex);
    describe_faces(r, "physics", &mesh->physics);
    describe_faces(r, "drawing", &mesh->drawing);
}

static void describe_cell_struct(reporter *r, const void *item) {
    const dat_cell_struct *shape = item;
    report_integer(r, "key", shape->key);
    report_indices(r, "portal_polygons", shape->portal_polygons, shape->portal_count);
    DESCRIBE_ROWS(r, "cell_tree", shape->cell_tree.nodes, shape->cell_tree.node_count,
                  describe_node);
    describe_mesh(r, &shape->mesh);
}

void describe_environment(reporter *r, const void *item) {
    const dat_environment *shapes = item;
    DESCRIBE_SECTIONS(r, "structs", shapes->structs, shapes->struct_count, describe_cell_struct);
}

void describe_gfxobj(reporter *r, const void *item) {
    const dat_gfxobj *model = item;
    report_integer(r, "flags", model->flags);
    report_ids(r, "surfaces", model->surfaces, model->surface_count);
    report_vec3(r, "sort_center", model->sort_center);
    report_id(r, "degrade_info", model->degrade_info);
    describe_mesh(r, &model->mesh);
}

static void describe_level(reporter *r, const void *item) {
    const dat_degrade_level *level = item;
    report_id(r, "gfxobj", level->gfxobj);
    report_integer(r, "mode", level->mode);
    report_float(r, "min_distance", level->min_distance);
    report_float(r, "ideal_distance", level->ideal_distance);
    report_float(r, "max_distance", level->max_distance);
}

void describe_degrade_info(reporter *r, const void *item) {
    const dat_degrade_info *info = item;
    DESCRIBE_ROWS(r, "levels", info->levels, info->level_count, describe_level);
}

static void describe_hook(reporter *r, const void *item) {
    const dat_hook *hook = item;
    report_integer(r, "type", hook->type);
    report_integer(r, "direction", hook->direction);
    report_hex(r, "payload", hook->payload, hook->payload_size);
}

static void describe_pose(reporter *r, const dat_pose *pose, uint32_t part_count) {
    report_open(r, REPORT_LIST, "parts");
    for (uint32_t i = 0; i < part_count; i++) {
        report_open(r, REPORT_ROW, NULL);
        report_frame(r, dat_pose_frame(pose, i));
        report_close(r);
    }
    report_close(r);
    DESCRIBE_ROWS(r, "hooks", pose->hooks, pose->hook_count, describe_hook);
}

static void describe_attachment(reporter *r, const void *item) {
    const dat_attachment *attachment = item;
    report_integer(r, "key", attachment->key);
    report_integer(r, "part", attachment->part);
    report_frame(r, attachment->frame);
}

static void describe_cylinder(reporter *r, const void *item) {
    const dat_cylinder *cylinder = item;
    report_vec3(r, "base", cylinder->base);
    report_float(r, "radius", cylinder->radius);
    report_float(r, "height", cylinder->height);
}

static void describe_light(reporter *r, const void *item) {
    const dat_light *light = item;
    report_frame(r, light->frame);
    report_id(r, "color", light->color);
    report_float(r, "intensity", light->intensity);
    report_float(r, "falloff", light->falloff);
}

static void describe_parts(reporter *r, const dat_setup *setup) {
    report_open(r, REPORT_LIST, "parts");
    for (uint32_t i = 0; i < setup->part_count; i++) {
        report_open(r, REPORT_ROW, NULL);
        report_id(r, "gfxobj", setup->parts[i]);
        if (setup->parents)
            report_index(r, "parent", setup->parents[i]);
        if (setup->scales)
            report_vec3(r, "scale", setup->scales[i]);
        report_close(r);
    }
    report_close(r);
    report_open(r, REPORT_LIST, "placements");
    for (uint32_t i = 0; i < setup->placement_count; i++) {
        report_open(r, REPORT_SECTION, NULL);
        report_integer(r, "key", setup->placements[i].key);
        describe_pose(r, &setup->placements[i].pose, setup->part_count);
        report_close(r);
    }
    report_close(r);
}

void describe_setup(reporter *r, const void *item) {
    const dat_setup *s = item;
    report_integer(r, "flags", s->flags);
    report_float(r, "height", s->height);
    report_float(r, "radius", s->radius);
    report_float(r, "step_up", s->step_up);
    report_float(r, "step_down", s->step_down);
    DESCRIBE_ROWS(r, "spheres", s->spheres, s->sphere_count, describe_sphere);
    DESCRIBE_ROWS(r, "cylinders", s->cylinders, s->cylinder_count, describe_cylinder);
    report_open(r, REPORT_ROW, "sorting_sphere");
    describe_sphere(r, &s->sorting_sphere);
    report_close(r);
    report_open(r, REPORT_ROW, "selection_sphere");
    describe_sphere(r, &s->selection_sphere);
    report_close(r);
    report_id(r, "default_animation", s->default_animation);
    report_id(r, "default_script", s->default_script);
    report_id(r, "default_motion_table", s->default_motion_table);
    report_id(r, "default_sound_table", s->default_sound_table);
    report_id(r, "default_script_table", s->default_script_table);
    describe_parts(r, s);
    DESCRIBE_ROWS(r, "holdings", s->holdings, s->holding_count, describe_attachment);
    DESCRIBE_ROWS(r, "connections", s->connections, s->connection_count, describe_attachment);
    DESCRIBE_ROWS(r, "lights", s->lights, s->light_count, describe_light);
}

void describe_animation(reporter *r, const void *item) {
    const dat_animation *animation = item;
    report_integer(r, "flags", animation->flags);
    report_integer(r, "part_count", animation->part_count);
    report_integer(r, "frame_count", animation->frame_count);
    report_open(r, REPORT_LIST, "frames");
    for (uint32_t i = 0; i < animation->frame_count; i++) {
        report_open(r, REPORT_SECTION, NULL);
        if (animation->root_frames) {
            report_open(r, REPORT_ROW, "root");
            report_frame(r, animation->root_frames[i]);
            report_close(r);
        }
        describe_pose(r, &animation->poses[i], animation->part_count);
        report_close(r);
    }
    report_close(r);
}

static void describe_clip(reporter *r, const void *item) {
    const dat_clip *clip = item;
    report_id(r, "animation", clip->animation);
    report_integer(r, "low_frame", clip->low_frame);
    report_integer(r, "high_frame", clip->high_frame);
    report_float(r, "rate", clip->rate);
}

static void describe_motion(reporter *r, const void *item) {
    const dat_motion *motion = item;
    report_id(r, "key", motion->key);
    report_integer(r, "bits", motion->bits);
    report_vec3(r, "velocity", motion->velocity);
    report_vec3(r, "omega", motion->omega);
    DESCRIBE_ROWS(r, "clips", motion->clips, motion->clip_count, describe_clip);
}

static void describe_link(reporter *r, const void *item) {
    const dat_link *link = item;
    report_id(r, "key", link->key);
    DESCRIBE_ROWS(r, "targets", link->targets, link->target_count, describe_motion);
}

void describe_motion_table(reporter *r, const void *item) {
    const dat_motion_table *table = item;
    report_id(r, "default_style", table->default_style);
    DESCRIBE_ROWS(r, "style_defaults", table->style_defaults, table->style_count, describe_pair);
    DESCRIBE_ROWS(r, "cycles", table->cycles, table->cycle_count, describe_motion);
    DESCRIBE_ROWS(r, "modifiers", table->modifiers, table->modifier_count, describe_motion);
    DESCRIBE_SECTIONS(r, "links", table->links, table->link_count, describe_link);
}
