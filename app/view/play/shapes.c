#include "play/shapes.h"

#define CACHE_BUDGET (32 << 20)
#define FAINT 0x38000000u // Alphas.
#define SOLID 0xE0000000u
#define REACH 20.0f
#define WALKABLE_Z 0.66417414f // The least z of a floor's normal.

// Colours without their alpha.
enum {
    WALKABLE = 0x30E050,
    STEEP = 0xFFB020,
    WALL = 0xF04040,
    CEILING = 0x6080FF,
    OPENING = 0x20E0F0,
    BODY = 0xFFFFFF,
    CONTACT = 0xFF50F0,
};

// One that is missing is all zero.
static const dat_record *find_record(shape_painter *p, dat_kind kind, uint32_t id) {
    return record_cache_get(&p->records, kind, id, NULL);
}

static void paint_face(shape_painter *p, const vec3 *corners, uint32_t count, vec3 offset,
                       uint32_t color) {
    paint_polygon(p->marks, corners, count, offset, FAINT | color);
    for (uint32_t i = 0; i < count; i++)
        paint_line(p->marks, p->camera, v3_add(corners[i], offset),
                   v3_add(corners[(i + 1) % count], offset), 1.5f, SOLID | color);
}

static uint32_t color_of_slope(float normal_z) {
    if (normal_z >= WALKABLE_Z)
        return WALKABLE;
    if (normal_z > 0.09f)
        return STEEP;
    return normal_z > -0.09f ? WALL : CEILING;
}

static void paint_surface(shape_painter *p, const vec3 *corners, uint32_t count) {
    plane surface;
    if (!dat_polygon_plane(corners, count, &surface) || plane_distance(surface, p->camera->eye) < 0)
        return;
    paint_face(p, corners, count, v3(0, 0, 0), color_of_slope(surface.normal.z));
}

static bool paint_mesh(shape_painter *p, const dat_mesh *stored, frame at, float scale) {
    for (uint32_t i = 0; i < stored->physics.count; i++) {
        const dat_polygon *polygon = &stored->physics.polygons[i];
        if (!polygon->usable)
            continue;
        vec3 corners[UINT8_MAX];
        for (uint32_t j = 0; j < polygon->corner_count; j++)
            corners[j] =
                frame_out(at, v3_scale(stored->vertices[polygon->corners[j]].position, scale));
        paint_surface(p, corners, polygon->corner_count);
    }
    return stored->physics.tree.node_count > 0;
}

static void paint_spheres(shape_painter *p, const dat_setup *setup, frame at, float scale,
                          uint32_t color) {
    for (uint32_t i = 0; i < setup->sphere_count; i++) {
        vec3 center = frame_out(at, v3_scale(setup->spheres[i].center, scale));
        for (int axis = 0; axis < 3; axis++)
            paint_ring(p->marks, p->camera, center, v3(axis == 0, axis == 1, axis == 2),
                       setup->spheres[i].radius * scale, SOLID | color);
    }
}

static void paint_cylinder(shape_painter *p, dat_cylinder post, frame at, float scale) {
    vec3 base = frame_out(at, v3_scale(post.base, scale));
    for (int i = 0; i <= 4; i++)
        paint_ring(p->marks, p->camera, v3_along(base, v3(0, 0, post.height * scale), i / 4.0f),
                   v3(0, 0, 1), post.radius * scale, SOLID | (i < 4 ? WALL : WALKABLE));
}

// An object collides by its parts' meshes, or else its cylinders, or else its spheres.
static void paint_model(shape_painter *p, uint32_t id, frame at, float scale) {
    if (dat_type_of(id) == DAT_GFXOBJ)
        paint_mesh(p, &find_record(p, DAT_KIND_GFXOBJ, id)->as.gfxobj.mesh, at, scale);
    if (dat_type_of(id) != DAT_SETUP)
        return;
    const dat_setup *setup = &find_record(p, DAT_KIND_SETUP, id)->as.setup;
    const dat_pose *pose = find_placement(setup, PLAIN_LOOKS.placement);
    bool has_mesh = false;
    for (uint32_t i = 0; i < setup->part_count; i++) {
        frame part = pose ? dat_pose_frame(pose, i) : FRAME_IDENTITY;
        part.origin = v3_scale(part.origin, scale);
        if (dat_type_of(setup->parts[i]) == DAT_GFXOBJ)
            has_mesh |= paint_mesh(
                p, &find_record(p, DAT_KIND_GFXOBJ, setup->parts[i])->as.gfxobj.mesh,
                frame_compose(at, part), scale * (setup->scales ? setup->scales[i].z : 1));
    }
    for (uint32_t i = 0; !has_mesh && i < setup->cylinder_count; i++)
        paint_cylinder(p, setup->cylinders[i], at, scale);
    if (!has_mesh && setup->cylinder_count == 0)
        paint_spheres(p, setup, at, scale, WALL);
}

static frame moved(frame at, vec3 offset) {
    return (frame){v3_add(at.origin, offset), at.rotation};
}

static void paint_props(shape_painter *p, const prop_list *props, const room *home, vec3 offset,
                        vec3 center) {
    for (size_t i = 0; i < props->count; i++) {
        const prop *placed = props->items[i];
        float distance = v3_length(v3_sub(placed->bounds.center, center));
        if (placed->home == home && distance < REACH + placed->bounds.radius)
            paint_model(p, placed->model->id, moved(placed->frame, offset), placed->scale);
    }
}

static void paint_room(shape_painter *p, const room *r, vec3 offset, vec3 center) {
    const dat_cell_struct *shape =
        record_cache_room(&p->records, r->environment, r->struct_key, NULL);
    if (shape)
        paint_mesh(p, &shape->mesh, moved(r->frame, offset), 1);
    for (uint32_t i = 0; i < r->opening_count; i++) {
        const room_opening *opening = &r->openings[i];
        // Both rooms have the opening; the one with the lower number paints it.
        if (opening->other_cell > (r->id & 0xFFFF))
            paint_face(p, opening->corners, opening->corner_count, offset, OPENING);
    }
    paint_props(p, &r->props, r, offset, center);
}

static void paint_land(shape_painter *p, uint32_t block, vec3 offset, vec3 center) {
    land_vertex *land = land_build(p->renderer->files.cell, &p->renderer->land, block);
    for (int i = 0; land && i < LAND_VERTICES; i += 3) {
        vec3 corners[3];
        box bounds = box_empty();
        for (int j = 0; j < 3; j++) {
            bounds = box_with(bounds, land[i + j].position);
            corners[j] = v3_add(land[i + j].position, offset);
        }
        if (box_distance(&bounds, center) < REACH)
            paint_surface(p, corners, 3);
    }
    free(land);
}

static void paint_tile(shape_painter *p, const tile *t, const acd_position *around) {
    vec3 offset = block_offset(p->camera->cell, t->block);
    vec3 center = v3_add(around->origin, block_offset(t->block, around->cell));
    for (size_t i = 0; i < t->rooms.capacity; i++) {
        const room *r = t->rooms.slots[i].value;
        if (r && box_distance(&r->bounds, center) < REACH)
            paint_room(p, r, offset, center);
    }
    paint_props(p, &t->props, NULL, offset, center);
    box area = {{0, 0, -INFINITY}, {BLOCK_SIZE, BLOCK_SIZE, INFINITY}};
    // Indoors the terrain stops nothing, and would only lie across the stairs.
    if (!id_is_room(around->cell) && box_distance(&area, center) < REACH)
        paint_land(p, t->block, offset, center);
}

void paint_world_shapes(shape_painter *p, const acd_position *around) {
    record_cache_trim(&p->records, CACHE_BUDGET);
    for (int x = block_x(around->cell) - 1; x <= block_x(around->cell) + 1; x++)
        for (int y = block_y(around->cell) - 1; y <= block_y(around->cell) + 1; y++) {
            const tile *t = streamer_tile_at(p->renderer->tiles, x, y);
            if (t)
                paint_tile(p, t, around);
        }
}

void paint_object_shapes(shape_painter *p, uint32_t model_id, const acd_position *at, float scale) {
    frame placed = {camera_point(p->camera, at), at->rotation};
    if (v3_length(v3_sub(placed.origin, p->camera->eye)) > 2 * REACH)
        return;
    if (model_id == 0)
        paint_cylinder(p, (dat_cylinder){.radius = 0.8f, .height = 2.5f}, placed, scale);
    else
        paint_model(p, model_id, placed, scale);
}

void paint_body_shapes(shape_painter *p, uint32_t setup, float scale, const acd_position *at,
                       const acd_body_state *state) {
    vec3 feet = camera_point(p->camera, at);
    if (dat_type_of(setup) == DAT_SETUP)
        paint_spheres(p, &find_record(p, DAT_KIND_SETUP, setup)->as.setup,
                      (frame){feet, at->rotation}, scale, BODY);
    if (state->ground != ACD_GROUND_STANDING && state->ground != ACD_GROUND_STEEP)
        return;
    vec3 normal = state->contact.normal, center = v3_add(feet, v3(0, 0, state->radius));
    vec3 local = v3_add(center, block_offset(state->contact_cell, p->camera->cell));
    vec3 touch = v3_along(center, normal, 0.01f - plane_distance(state->contact, local));
    for (int i = 1; i <= 3; i++)
        paint_ring(p->marks, p->camera, touch, normal, 0.3f * i, SOLID | CONTACT);
    paint_line(p->marks, p->camera, touch, v3_along(touch, normal, 2.2f), 3, SOLID | CONTACT);
}
