// From models to instances of meshes: poses, levels of detail and lamps.
#include "draw/plan.h"

#define FULL_DETAIL_DISTANCE 50.0f
#define LOOP_RATE 30.0 // Frames a second.
#define SWIRL_RADIUS 1.25f

enum {
    MOST_OBJECT_LAMPS = 8,
    FACE_EYE = 2,
    SWING_ABOUT_X = 3,
    SWING_ABOUT_Z = 5,
};

static void add_lamp(frame_plan *plan, const lamp *light, vec3 offset) {
    vec3 p = v3_add(light->position, offset), color = light->color;
    APPEND(plan->table, (texel){p.x, p.y, p.z, light->falloff});
    APPEND(plan->table, (texel){color.x, color.y, color.z, light->intensity});
}

// The nearest of a room's lamps that reach an object.
static texel object_lighting(frame_plan *plan, const room *home, sphere bounds, float indoors) {
    if (!home)
        return (texel){.z = indoors};
    vec3 offset = block_offset(plan->scene->camera.cell, home->id);
    struct {
        const lamp *lamp;
        float distance;
    } nearest[MOST_OBJECT_LAMPS + 1];
    size_t count = 0;
    for (size_t i = 0; i < home->lamps.count; i++) {
        const lamp *light = &home->lamps.items[i];
        float distance = v3_length(v3_sub(v3_add(light->position, offset), bounds.center));
        if (distance > LAMP_REACH * light->falloff + bounds.radius)
            continue;
        // Sorted by insertion. The spare place at the end takes whichever drops out.
        size_t at = count;
        for (; at > 0 && nearest[at - 1].distance > distance; at--)
            nearest[at] = nearest[at - 1];
        nearest[at].lamp = light;
        nearest[at].distance = distance;
        if (count < MOST_OBJECT_LAMPS)
            count++;
    }
    texel lighting = {(float)plan->table.count, (float)count, indoors, 0};
    for (size_t i = 0; i < count; i++)
        add_lamp(plan, nearest[i].lamp, offset);
    return lighting;
}

static mesh_instance instance_of(vec3 origin, const axes *a, vec3 scale, texel lighting) {
    vec3 x = v3_scale(a->x, scale.x), y = v3_scale(a->y, scale.y), z = v3_scale(a->z, scale.z);
    return (mesh_instance){.data = {{x.x, y.x, z.x, origin.x},
                                    {x.y, y.y, z.y, origin.y},
                                    {x.z, y.z, z.z, origin.z},
                                    lighting}};
}

static void add_instance(frame_plan *plan, render_mesh *shape, vec3 origin, const axes *a,
                         vec3 scale, texel lighting) {
    if (shape->batches.count == 0)
        return;
    mesh_instance added = instance_of(origin, a, scale, lighting);
    vec3 c = shape->sort_center;
    vec3 center = v3_along(v3_along(v3_along(origin, a->x, c.x * scale.x), a->y, c.y * scale.y),
                           a->z, c.z * scale.z);
    added.mesh = shape;
    added.distance = v3_length(v3_sub(center, plan->scene->camera.eye));
    APPEND(plan->instances, added);
}

uint32_t plan_lone_instance(frame_plan *plan, frame at, vec3 scale) {
    axes a = quat_axes(at.rotation);
    mesh_instance lone = instance_of(at.origin, &a, scale, (texel){0});
    for (int i = 0; i < 4; i++)
        APPEND(plan->table, lone.data[i]);
    return plan->table.count - 4;
}

// Keeps one axis, and swings the one before it as near as it goes to the line of sight.
static void swing(vec3 kept, vec3 *after, vec3 *before, vec3 sight) {
    vec3 side = v3_cross(sight, kept);
    if (v3_normalize(&side)) {
        *after = side;
        *before = v3_cross(kept, side);
    }
}

static void face_viewer(axes *a, uint32_t facing, vec3 sight) {
    vec3 *axis[] = {&a->x, &a->y, &a->z};
    if (facing == FACE_EYE && v3_normalize(&sight)) {
        vec3 level = v3_cross(sight, v3(0, 0, 1));
        a->x = v3_normalize(&level) ? level : v3(1, 0, 0);
        a->y = sight;
        a->z = v3_cross(a->x, sight);
    } else if (facing >= SWING_ABOUT_X && facing <= SWING_ABOUT_Z) {
        uint32_t kept = facing - SWING_ABOUT_X;
        swing(*axis[kept], axis[(kept + 1) % 3], axis[(kept + 2) % 3], sight);
    }
}

static void add_model(frame_plan *plan, const render_model *shown, const frame *pose, frame at,
                      float scale, texel lighting) {
    float loop_position =
        shown->loop ? (float)fmod(plan->scene->seconds * LOOP_RATE, shown->loop->frame_count) : 0;
    for (uint32_t i = 0; i < shown->part_count; i++) {
        const render_part *part = &shown->parts[i];
        frame local =
            pose ? pose[i] : animated_frame(shown->loop, i, loop_position, true, part->rest);
        local.origin = v3_scale(local.origin, scale);
        frame placed = frame_compose(at, local);
        vec3 size = v3_scale(part->scale, scale);
        vec3 sight = v3_sub(placed.origin, plan->scene->camera.eye);

        // The first level of detail that reaches this far, or else the last.
        float beyond = max_float(0, v3_length(sight) / size.z - FULL_DETAIL_DISTANCE);
        const detail_level *level = part->levels;
        while (level + 1 < part->levels + part->level_count && !(beyond < level->max_distance))
            level++;
        if (!level->mesh)
            continue;
        axes a = quat_axes(placed.rotation);
        face_viewer(&a, level->facing, sight);
        add_instance(plan, level->mesh, placed.origin, &a, size, lighting);
    }
}

void plan_room(frame_plan *plan, const room *r, vec3 offset) {
    texel lighting = {(float)plan->table.count, (float)r->lamps.count, 1, 1};
    for (size_t i = 0; i < r->lamps.count; i++)
        add_lamp(plan, &r->lamps.items[i], offset);
    axes a = quat_axes(r->frame.rotation);
    add_instance(plan, r->mesh, v3_add(r->frame.origin, offset), &a, v3(1, 1, 1), lighting);
}

static bool is_visible(const camera *c, const frustum *view, sphere bounds) {
    float ahead = v3_dot(v3_sub(bounds.center, c->eye), c->forward);
    bool under_a_pixel = bounds.radius * c->zoom_y * (float)c->height < ahead;
    return !under_a_pixel && frustum_holds(view, bounds.center, bounds.radius);
}

void plan_prop(frame_plan *plan, prop *placed, vec3 offset, const frustum *view) {
    sphere bounds = {v3_add(placed->bounds.center, offset), placed->bounds.radius};
    if (placed->pass == plan->pass || !is_visible(&plan->scene->camera, view, bounds))
        return;
    placed->pass = plan->pass;
    frame at = {v3_add(placed->frame.origin, offset), placed->frame.rotation};
    add_model(plan, placed->model, NULL, at, placed->scale,
              object_lighting(plan, placed->home, bounds, placed->home != NULL));
}

box actor_box(const actor *moving) {
    box bounds = box_around(v3(0, 0, SWIRL_RADIUS), moving->is_portal ? SWIRL_RADIUS : 0);
    const render_model *shown = moving->model;
    for (uint32_t i = 0; shown && moving->pose && i < shown->part_count; i++) {
        const render_mesh *shape = shown->parts[i].levels->mesh;
        if (shape) {
            sphere part = sphere_around(&shape->bounds);
            vec3 s = shown->parts[i].scale;
            part.center = v3(part.center.x * s.x, part.center.y * s.y, part.center.z * s.z);
            bounds = box_union(bounds, box_around(frame_out(moving->pose[i], part.center),
                                                  part.radius * fmaxf(s.x, fmaxf(s.y, s.z))));
        }
    }
    if (shown && !moving->pose)
        bounds = box_union(bounds, shown->bounds);
    float s = moving->scale;
    return box_placed(&bounds, position_frame(&moving->position), v3(s, s, s));
}

// The game's portals are all particles. Two whirls, turning against each other, stand in.
static void add_swirl(frame_plan *plan, vec3 foot, float scale) {
    vec3 center = v3_add(foot, v3(0, 0, SWIRL_RADIUS * scale));
    vec3 sight = v3_sub(center, plan->scene->camera.eye);
    axes facing = quat_axes(QUAT_IDENTITY);
    face_viewer(&facing, SWING_ABOUT_Z, sight);
    for (int i = 0; i < 2; i++) {
        vec3 turn = direction_of((float)fmod(plan->scene->seconds * (i ? -150 : 90), 360), 0);
        axes a = {v3_along(v3_scale(facing.x, 0.75f * turn.y), facing.z, turn.x), facing.y,
                  v3_along(v3_scale(facing.x, -0.75f * turn.x), facing.z, turn.y)};
        float size = SWIRL_RADIUS * scale * (i ? 0.7f : 1);
        add_instance(plan, plan->swirl, v3_along(center, facing.y, -0.05f * i), &a,
                     v3(size, size, size), (texel){0});
    }
}

void plan_actor(frame_plan *plan, actor *moving, const frustum *view) {
    const camera *c = &plan->scene->camera;
    box around = actor_box(moving);
    sphere bounds = sphere_around(&around);
    bounds.center = v3_add(bounds.center, block_offset(c->cell, moving->position.cell));
    if (!is_visible(c, view, bounds))
        return;
    moving->seen = true;
    frame at = {camera_point(c, &moving->position), moving->position.rotation};
    const room *home = moving->indoors > 0 ? streamer_room(plan->tiles, moving->lamp_room) : NULL;
    if (moving->model)
        add_model(plan, moving->model, moving->pose, at, moving->scale,
                  object_lighting(plan, home, bounds, moving->indoors));
    if (moving->is_portal)
        add_swirl(plan, at.origin, moving->scale);
}

static int farther_first(const void *a, const void *b) {
    float x = *(const float *)a, y = *(const float *)b;
    return (x < y) - (x > y);
}

void sort_far_to_near(void *items, size_t count, size_t size) {
    if (count > 1)
        qsort(items, count, size, farther_first);
}

// Only what is blended needs an order, so that is moved to the front and sorted.
static void sort_blended(mesh_instance *instances, size_t count) {
    size_t blended = 0;
    for (size_t i = 0; i < count; i++)
        if (instances[i].mesh->blended) {
            mesh_instance moved = instances[i];
            instances[i] = instances[blended];
            instances[blended++] = moved;
        }
    sort_far_to_near(instances, blended, sizeof *instances);
}

span plan_close_pass(frame_plan *plan) {
    span runs = {plan->runs.count, 0};
    sort_blended(plan->instances.items, plan->instances.count);
    // Count the instances of each mesh, which make one run and so one draw call.
    for (size_t i = 0; i < plan->instances.count; i++) {
        const mesh_instance *one = &plan->instances.items[i];
        if (one->mesh->pass != plan->pass) {
            one->mesh->pass = plan->pass;
            one->mesh->run = plan->runs.count;
            APPEND(plan->runs, (run){.mesh = one->mesh, .distance = one->distance});
        }
        plan->runs.items[one->mesh->run].count++;
    }
    runs.count = plan->runs.count - runs.first;
    // Give each run its stretch of the table.
    for (size_t i = runs.first; i < plan->runs.count; i++) {
        run *group = &plan->runs.items[i];
        group->first = plan->table.count;
        plan->table.count += 4 * group->count;
        group->count = 0;
    }
    must_fit(ARRAY_RESERVE(plan->table, plan->table.count));
    // Fill the stretches in order, so that blended instances stay far to near.
    for (size_t i = 0; i < plan->instances.count; i++) {
        const mesh_instance *one = &plan->instances.items[i];
        run *group = &plan->runs.items[one->mesh->run];
        memcpy(&plan->table.items[group->first + 4 * group->count++], one->data, sizeof one->data);
    }
    if (runs.count > 1)
        sort_far_to_near(plan->runs.items + runs.first, runs.count, sizeof(run));
    plan->instances.count = 0;
    plan->pass++;
    return runs;
}
