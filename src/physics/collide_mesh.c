// The body against one mesh: a room, a building's shell or an object's part.
#include "physics/nearby.h"
#include "physics/sweep.h"

// The body in a mesh's space. A search for ground fills in only the foot.
typedef struct {
    wide centers[2];
    float radii[2];
    face_set touched[2]; // As far as is known without the tree.
} local_body;

static ALWAYS_INLINE void bring_into_mesh(const sweep *s, const placed_mesh *placed,
                                          local_body *body, int which) {
    body->centers[which].all = center_in_mesh(placed, &s->trial, which);
    body->radii[which] = s->shape->spheres[which].radius * placed->inverse_scale;
}

static ALWAYS_INLINE void body_in_mesh(const sweep *s, const placed_mesh *placed,
                                       local_body *body) {
    bring_into_mesh(s, placed, body, FOOT);
    bring_into_mesh(s, placed, body, HEAD);
}

static sphere sphere_of(const local_body *body, int which) {
    return (sphere){body->centers[which].v, body->radii[which]};
}

static bsp_hit hit_of(const placed_mesh *placed, const local_body *body, int which,
                      const vec3 *movement) {
    if (!body->touched[which].bits)
        return (bsp_hit){0};
    return bsp_find_hit(placed->mesh, &body->touched[which], sphere_of(body, which), movement);
}

static vec3 movement_in_mesh(const sweep *s, const placed_mesh *placed, sphere foot) {
    return v3_sub(foot.center, vec3_of(center_in_mesh(placed, &s->accepted, FOOT)));
}

static vec3 world_normal(sweep *s, const placed_mesh *placed, const polygon *face) {
    s->testing.polygon = face->key;
    return quat_rotate(placed->frame.rotation, face->plane.normal);
}

static verdict stand_on(sweep *s, const placed_mesh *placed, sphere foot, const bsp_lift *lift) {
    shift(s, lift_in_world(placed, foot.center, lift->ball.center));
    // A rotation stored with few digits scales the lift, which leaves the foot in the floor.
    if (RARELY(!placed->is_regular) && rules_of(s)->unstick) {
        vec3 reached = vec3_of(center_in_mesh(placed, &s->trial, FOOT));
        shift(s, lift_in_world(placed, reached, lift->ball.center));
    }
    s->testing.polygon = lift->polygon->key;
    set_contact(s, plane_in_world(placed, lift->polygon, s->trial.id), false, s->trial.id);
    s->floor = (floor_record){lift->polygon, placed, lift->up, lift->ball};
    s->is.share = lift->share;
    return ADJUSTED;
}

static NEVER_INLINE void probe_floor_search(const sweep *s, vec3 from, float depth, bool found) {
    acd_probe sent = probe_of(s, ACD_PROBE_FLOOR_SEARCH, found ? ADJUSTED : OK,
                              found ? &s->is.contact.plane : NULL, "");
    sent.point = from;
    sent.depth = depth;
    s->view->probe(s->view->probe_user, &sent);
}

// Backs the foot up along its descent, or its flight, until it rests on what is flat enough.
static verdict find_ground(sweep *s, const placed_mesh *placed, sphere foot,
                           const face_set *floors) {
    float depth = s->is.descending ? s->is.depth * s->is.share : 0;
    bsp_lift lift = {foot, s->is.share, .up = up_in_mesh(placed), .allowance = s->is.allowance};
    lift.movement = s->is.descending ? vec3_of(placed->axes.z * -depth * placed->inverse_scale)
                                     : movement_in_mesh(s, placed, foot);
    vec3 from = v3_add(s->center[FOOT].v, v3(0, 0, depth));
    bsp_find_ground(placed->mesh, floors, &lift);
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

static verdict walk_into(sweep *s, const placed_mesh *placed, const local_body *body) {
    vec3 movement = movement_in_mesh(s, placed, sphere_of(body, FOOT));
    bsp_hit foot = hit_of(placed, body, FOOT, &movement);
    if (foot.front)
        return ask_to_climb(s, world_normal(s, placed, foot.polygon));
    // The game looks at backs only along with the head, so a body without one walks through them.
    bool has_head = s->shape->sphere_count > 1;
    if (!has_head && !rules_of(s)->unstick)
        return OK;
    bsp_hit head = has_head ? hit_of(placed, body, HEAD, &movement) : (bsp_hit){0};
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

static verdict fly_into_mesh(sweep *s, const placed_mesh *placed, const local_body *body) {
    vec3 movement = movement_in_mesh(s, placed, sphere_of(body, FOOT));
    for (int i = 0; i < (int)s->shape->sphere_count; i++) {
        const polygon *face = hit_of(placed, body, i, &movement).polygon;
        if (face)
            return fly_into(s, i, world_normal(s, placed, face));
    }
    return OK;
}

// Trees call some open space solid. A body that has come to be there must be able to leave.
static bool is_newly_buried(const sweep *s, const placed_mesh *placed, int which, sphere ball) {
    if (!bsp_buries(placed->mesh->root, &ball))
        return false;
    ball.center = vec3_of(center_in_mesh(placed, &s->accepted, which));
    return !(rules_of(s)->unstick && s->is.under_way && bsp_buries(placed->mesh->root, &ball));
}

static verdict check_fit(sweep *s, const placed_mesh *placed, const local_body *body,
                         bool center_counts) {
    for (int i = 0; i < (int)s->shape->sphere_count; i++) {
        if (center_counts && is_newly_buried(s, placed, i, sphere_of(body, i))) {
            probe_hit(s, v3(0, 0, 0), "a centre is inside it");
            return COLLIDED;
        }
        const polygon *face = hit_of(placed, body, i, NULL).polygon;
        if (face && RARELY(s->view->probe))
            probe_hit(s, world_normal(s, placed, face),
                      i == FOOT ? "the foot overlaps it" : "the head overlaps it");
        if (face)
            return COLLIDED;
    }
    return OK;
}

// What a mesh means to the body depends on what the sweep is doing.
static NEVER_INLINE verdict dispatch(sweep *s, const placed_mesh *placed, const local_body *body,
                                     bool passable, bool center_counts) {
    s->is.watching = false;
    const sphere foot = sphere_of(body, FOOT);
    if (s->is.mode == MODE_PUSH_OUT)
        return push_out_of_mesh(s, placed, (sphere[]){foot, sphere_of(body, HEAD)}, center_counts);
    if (s->is.mode == MODE_FIT || passable)
        return check_fit(s, placed, body, center_counts);
    if (s->is.probing) {
        bool supports = bsp_supports(placed->mesh, &body->touched[FOOT], foot, up_in_mesh(placed),
                                     s->is.allowance, corners_under(rules_of(s)));
        return supports ? COLLIDED : OK;
    }
    if (s->is.descending || s->is.landing)
        return find_ground(s, placed, foot, &body->touched[FOOT]);
    return s->is.grounded ? walk_into(s, placed, body) : fly_into_mesh(s, placed, body);
}

// Every rule of `dispatch` needs an overlap, or else a centre inside a wall. Returns whether there
// is neither, fills in `body`, and leaves what it has learnt in the quiet pass.
static ALWAYS_INLINE bool rule_out(sweep *s, const placed_mesh *placed, local_body *body,
                                   bool passable, bool center_counts) {
    if (RARELY(!s->shortcuts || s->is.mode == MODE_PUSH_OUT)) {
        body_in_mesh(s, placed, body);
        body->touched[FOOT] = body->touched[HEAD] = UNKNOWN_FACES;
        return false;
    }
    bool solid = s->is.mode == MODE_FIT || passable;
    if (!solid && (s->is.probing || s->is.descending || s->is.landing)) {
        bring_into_mesh(s, placed, body, FOOT);
        bool holds = floors_touched(placed->mesh, body->centers[FOOT].all, body->radii[FOOT],
                                    placed->axes.z, s->is.allowance, &body->touched[FOOT]);
        return !holds;
    }
    body_in_mesh(s, placed, body);
    bool touches = faces_touched(placed->mesh, body->centers, body->radii, body->touched);
    if (touches)
        return false;
    if (solid && center_counts &&
        (bsp_may_bury(placed->mesh, body->centers[FOOT].all) ||
         bsp_may_bury(placed->mesh, body->centers[HEAD].all)))
        return false;
    quiet_note_mesh(s, placed);
    return true;
}

verdict collide_mesh(sweep *s, const placed_mesh *placed, bool passable, bool center_counts) {
    local_body body;
    bool is_clear = rule_out(s, placed, &body, passable, center_counts);
    // A probe is told of a search that finds nothing, too.
    return is_clear && !s->view->probe ? OK : dispatch(s, placed, &body, passable, center_counts);
}

verdict collide_part(sweep *s, const placed_mesh *placed, bool passable, bool center_counts) {
    if (s->is.mode == MODE_MOVE && !passable &&
        is_apart(reach_in(s, placed->block, 0), &placed->extent)) {
        quiet_note_mesh(s, placed);
        return OK;
    }
    local_body body;
    bool is_clear = rule_out(s, placed, &body, passable, center_counts);
    if (is_clear)
        return OK;
    s->is.watching = false;
    for (int i = 0; i < (int)s->shape->sphere_count; i++) {
        bring_into_mesh(s, placed, &body, i);
        if (meets_mesh_bounds(placed->mesh, body.centers[i].v, body.radii[i]))
            return dispatch(s, placed, &body, passable, center_counts);
    }
    return OK;
}
