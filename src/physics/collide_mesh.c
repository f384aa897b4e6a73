// The body against one mesh: a room, a building's shell or an object's part.
#include "physics/bsp.h"
#include "physics/sweep.h"

static sphere sphere_in_mesh(const sweep *s, const placed_mesh *placed, int which) {
    return (sphere){center_in_mesh(placed, &s->trial, which),
                    s->shape.spheres[which].radius * placed->inverse_scale};
}

static vec3 movement_in_mesh(const sweep *s, const placed_mesh *placed, sphere foot) {
    return v3_sub(foot.center, center_in_mesh(placed, &s->accepted, FOOT));
}

static vec3 up_in_mesh(const placed_mesh *placed) {
    return v3(placed->axes.x.z, placed->axes.y.z, placed->axes.z.z);
}

static vec3 world_normal(sweep *s, const placed_mesh *placed, const polygon *face) {
    s->testing.polygon = face->key;
    return quat_rotate(placed->frame.rotation, face->plane.normal);
}

static verdict stand_on(sweep *s, const placed_mesh *placed, sphere foot, const bsp_lift *lift) {
    const plane *own = &lift->polygon->plane;
    vec3 raised = quat_rotate(placed->frame.rotation, v3_sub(lift->ball.center, foot.center));
    shift(s, v3_scale(raised, placed->scale));
    vec3 normal = world_normal(s, placed, lift->polygon);
    vec3 point = v3_add(block_offset(s->trial.at.cell, placed->block),
                        frame_out(placed->frame, v3_scale(own->normal, -own->d)));
    // Wrong for a scaled mesh, whose position it scales too; but the game's paths contain it.
    set_contact(s, (plane){normal, -v3_dot(normal, point) * placed->scale}, false,
                s->trial.at.cell);
    s->floor = (floor_record){lift->polygon, placed, lift->up, lift->ball};
    s->is.share = lift->share;
    return ADJUSTED;
}

static void probe_floor_search(const sweep *s, vec3 from, float depth, bool found) {
    acd_probe sent = {.kind = ACD_PROBE_FLOOR_SEARCH,
                      .cell = s->trial.at.cell,
                      .point = from,
                      .polygon = -1,
                      .depth = depth,
                      .note = ""};
    if (found) {
        sent.verdict = ADJUSTED;
        sent.surface = ACD_SURFACE_ROOM;
        sent.model = s->testing.model;
        sent.polygon = s->testing.polygon;
        sent.plane = s->is.contact.plane;
    }
    s->view->probe(s->view->probe_user, &sent);
}

static verdict find_ground(sweep *s, const placed_mesh *placed, sphere foot) {
    float depth = s->is.descending ? s->is.depth * s->is.share : 0;
    bsp_lift lift = {foot, s->is.share, .up = up_in_mesh(placed), .allowance = s->is.allowance};
    lift.movement = s->is.descending ? v3_scale(v3_scale(lift.up, -depth), placed->inverse_scale)
                                     : movement_in_mesh(s, placed, foot);
    vec3 from = v3_add(s->center[FOOT], v3(0, 0, depth));
    bsp_find_ground(placed->mesh->root, &lift);
    verdict result = lift.polygon ? stand_on(s, placed, foot, &lift) : OK;
    // The retry after a lift only confirms it.
    if (s->view->probe && s->testing.surface == ACD_SURFACE_ROOM &&
        (lift.polygon || !s->is.contact.valid))
        probe_floor_search(s, from, depth, lift.polygon);
    return result;
}

// Touching the back of a polygon is dealt with once all cells have passed.
static void note_back_touch(sweep *s, back_touch which, vec3 normal) {
    s->is.touch = which;
    s->touch_normal = v3_neg(normal);
    probe_hit(s, s->touch_normal, "touched from behind");
}

static verdict walk_into(sweep *s, const placed_mesh *placed, const sphere spheres[2]) {
    const bsp_node *root = placed->mesh->root;
    vec3 movement = movement_in_mesh(s, placed, spheres[FOOT]);
    bsp_hit foot = bsp_find_hit(root, spheres[FOOT], movement);
    if (foot.front)
        return climb_or_slide(s, world_normal(s, placed, foot.polygon));
    if (s->shape.sphere_count < 2)
        return OK;
    bsp_hit head = bsp_find_hit(root, spheres[HEAD], movement);
    if (head.front) {
        vec3 normal = world_normal(s, placed, head.polygon);
        probe_hit(s, normal, "met by the head");
        return slide(s, FOOT, normal);
    }
    if (head.polygon)
        note_back_touch(s, TOUCH_HEAD, world_normal(s, placed, head.polygon));
    else if (foot.polygon)
        note_back_touch(s, TOUCH_FOOT, world_normal(s, placed, foot.polygon));
    return OK;
}

static verdict fly_into(sweep *s, const placed_mesh *placed, const sphere spheres[2]) {
    vec3 movement = movement_in_mesh(s, placed, spheres[FOOT]);
    for (uint32_t i = 0; i < s->shape.sphere_count; i++) {
        const polygon *face = bsp_find_hit(placed->mesh->root, spheres[i], movement).polygon;
        if (!face)
            continue;
        vec3 normal = world_normal(s, placed, face);
        if (i == FOOT)
            return begin_landing(s, normal);
        probe_hit(s, normal, "met by the head");
        set_normal(s, normal);
        return COLLIDED;
    }
    return OK;
}

static verdict dispatch(sweep *s, const placed_mesh *placed, const sphere spheres[2], bool passable,
                        bool center_counts) {
    const bsp_node *root = placed->mesh->root;
    if (s->is.mode == MODE_PUSH_OUT)
        return push_out_of_mesh(s, placed, spheres, center_counts);
    if (s->is.mode == MODE_FIT || passable) {
        for (uint32_t i = 0; i < s->shape.sphere_count; i++)
            if (bsp_is_solid(root, spheres[i], center_counts))
                return COLLIDED;
        return OK;
    }
    if (s->is.probing)
        return bsp_supports(root, spheres[FOOT], up_in_mesh(placed), s->is.allowance) ? COLLIDED
                                                                                      : OK;
    if (s->is.descending || s->is.landing)
        return find_ground(s, placed, spheres[FOOT]);
    return s->is.grounded ? walk_into(s, placed, spheres) : fly_into(s, placed, spheres);
}

verdict collide_mesh(sweep *s, const placed_mesh *placed, bool passable, bool center_counts) {
    const sphere spheres[2] = {sphere_in_mesh(s, placed, FOOT), sphere_in_mesh(s, placed, HEAD)};
    return dispatch(s, placed, spheres, passable, center_counts);
}

verdict collide_part(sweep *s, const placed_mesh *placed, bool passable, bool center_counts) {
    const sphere spheres[2] = {sphere_in_mesh(s, placed, FOOT), sphere_in_mesh(s, placed, HEAD)};
    sphere bounds = placed->mesh->bounds;
    for (uint32_t i = 0; i < s->shape.sphere_count; i++) {
        float reach = bounds.radius + spheres[i].radius;
        if (v3_length_sq(v3_sub(spheres[i].center, bounds.center)) - reach * reach < EPSILON)
            return dispatch(s, placed, spheres, passable, center_counts);
    }
    return OK;
}
