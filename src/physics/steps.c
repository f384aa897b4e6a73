// Stepping down, stepping up, and sliding along walls and rims.
//
// A standing body is exactly tangent to its floor, so the overlap test does not see that floor,
// and there is no lookup of it. Each sub-step instead lowers the foot into the ground, and lets
// the ground lift it back.
#include "physics/bsp.h"
#include "physics/sweep.h"

#define LEAST_HEADROOM 0.1f // What the first tick of the lowest jump needs.

// Is enough of the foot over the ground? [check_walkable]
bool is_supported(sweep *s, float limit) {
    floor_record *floor = &s->floor;
    if (!s->is.on_walkable || !floor->polygon)
        return true;
    float half = floor->foot.radius * 0.5f;
    if (rules_of(s)->glide) // The client halves the record itself, so each check asks for more.
        floor->foot.radius = half;
    if (polygon_is_under(floor->polygon, floor->foot.center, floor->up, half * half,
                         corners_under(rules_of(s))))
        return true;
    spot own = s->trial;
    if (!rules_of(s)->glide) // ACE has one saved position, so it later backs out to this one.
        s->saved = own;
    s->is.allowance = limit;
    s->is.probing = true;
    shift(s, v3(0, 0, -descent_for(s->shape, s->shape->step_down).depth));
    verdict result = resolve(s, 1);
    s->is.probing = false;
    load_trial(s, rules_of(s)->glide ? &own : &s->saved);
    return result != OK;
}

// Where two floors meet, rounding alone can make a step down fail the test that the walker has
// just passed at the same spot.
static bool is_back_where_it_fitted(const sweep *s) {
    return rules_of(s)->unstick && s->is.on_walkable && !s->is.climbing &&
           s->trial.id == s->saved.id &&
           v3_length_sq(v3_sub(s->trial.origin.v, s->saved.origin.v)) <= EPSILON * EPSILON;
}

// A climb is a descent that pretends to have just come down by `depth`. While descending, only
// ground is seen; walls and ceilings have their say at the end. A failure undoes nothing.
static bool descend(sweep *s, float depth, float limit) {
    s->is.touch = TOUCH_NONE;
    s->is.descending = true;
    s->is.depth = depth;
    s->is.share = 1;
    if (!s->is.climbing)
        shift(s, v3(0, 0, -depth));
    verdict result = resolve(s, 5);
    s->is.descending = false;
    if (result != OK || !s->is.contact.valid || !(s->is.contact.plane.normal.z >= limit))
        return false;
    if (is_held_at_rims(s->mover) && !s->is.climbing && !is_supported(s, limit))
        return false;
    sweep_mode mode = s->is.mode;
    s->is.mode = MODE_FIT;
    result = resolve(s, 1);
    s->is.mode = mode;
    if (result == OK && has_cut_through(s)) {
        probe_rule(s, "the step would take the body through something");
        return false;
    }
    return result == OK || is_back_where_it_fitted(s);
}

bool search_ground(sweep *s, float height, float limit) {
    descent way = descent_for(s->shape, height);
    s->is.allowance = limit;
    s->saved = s->trial;
    for (int left = way.split ? 2 : 1; left > 0; left--)
        if (descend(s, way.depth, limit))
            return true;
    return false;
}

static void back_out(sweep *s) {
    load_trial(s, &s->saved);
    drop_contact(s);
}

verdict climb_or_slide(sweep *s, vec3 normal) {
    probe_hit(s, normal, "trying to step up");
    drop_contact(s);
    s->is.climbing = true;
    s->is.allowance = s->is.on_walkable ? FLOOR_Z : LANDING_Z;
    s->saved = s->trial;
    bool climbed = descend(s, s->is.on_walkable ? s->shape->step_up : LOW_STEP, s->is.allowance);
    s->is.climbing = false;
    s->floor.polygon = NULL;
    s->is.climbed = climbed && rules_of(s)->fresh_cells;
    if (climbed)
        return OK;
    back_out(s);
    return slide(s, FOOT, normal);
}

// Keeps the part of the whole sub-step that runs along the wall. It does not first move up to the
// wall, so a body stops up to one sub-step short of it.
static verdict slide_along(sweep *s, int which, vec3 normal, const vec3 *from_obstacle) {
    probe_rule(s, "sliding along the obstacle");
    set_normal(s, normal);
    vec3 ground = (s->is.contact.valid ? s->is.contact : s->is.last_known).plane.normal;
    vec3 crease = v3_cross(normal, ground), way = moved(s, which);
    float crease_sq = v3_length_sq(crease);
    if (crease_sq >= EPSILON) {
        vec3 kept = v3_scale(v3_scale(crease, v3_dot(crease, way)), 1 / crease_sq);
        if (v3_length_sq(kept) < EPSILON) // Under 14 mm.
            return COLLIDED;
        shift(s, v3_sub(kept, way));
        return SLID;
    }
    if (!(v3_dot(from_obstacle ? *from_obstacle : normal, ground) < 0)) {
        shift(s, v3_scale(v3_neg(normal), v3_dot(normal, way)));
        return SLID;
    }
    if (from_obstacle)
        return COLLIDED;
    vec3 back = v3_neg(way);
    if (v3_normalize(&back))
        set_normal(s, back);
    // There is nowhere to slide to. ACE lets the head go into the ceiling instead.
    return rules_of(s)->glide ? COLLIDED : OK;
}

verdict slide(sweep *s, int which, vec3 normal) {
    if (!v3_equal(normal, v3(0, 0, 0)))
        return slide_along(s, which, normal, NULL);
    shift(s, v3_scale(v3_sub(s->from[which].v, s->center[which].v), 0.5f));
    return ADJUSTED;
}

verdict slide_round(sweep *s, vec3 normal, vec3 from_obstacle) {
    return slide_along(s, FOOT, normal, &from_obstacle);
}

// Along the line where ground that is too steep meets the ground last stood on [cliff_slide].
static verdict slide_along_slope(sweep *s, vec3 steep) {
    probe_rule(s, "the ground ahead is too steep");
    vec3 line = v3_cross(steep, s->is.last_known.plane.normal);
    vec3 across = v3(-line.y, line.x, 0);
    if (!v3_normalize(&across))
        return OK;
    float over = v3_dot(across, moved(s, FOOT));
    shift(s, v3_scale(across, over <= 0 ? over : -over));
    set_normal(s, over <= 0 ? across : v3_neg(across));
    return ADJUSTED;
}

// Along the edge of the polygon last stood on [precipice_slide].
static verdict slide_along_rim(sweep *s) {
    probe_rule(s, "held at a rim");
    const floor_record *floor = &s->floor;
    vec3 normal;
    bool crossed = polygon_crossed_edge(floor->polygon, floor->foot.center, floor->up, &normal);
    s->floor.polygon = NULL;
    if (!crossed)
        return COLLIDED;
    normal = quat_rotate(floor->mesh->frame.rotation, normal);
    return slide(s, FOOT, v3_dot(normal, moved(s, FOOT)) > 0 ? v3_neg(normal) : normal);
}

// The game holds a walker whose floor has gone, or is not of its cell, in mid-air for ever.
static bool has_lost_its_floor(sweep *s) {
    load_trial(s, &s->accepted);
    descend(s, s->radius / 2, LANDING_Z);
    bool is_lost = !s->is.contact.valid;
    s->floor.polygon = NULL;
    back_out(s);
    return is_lost;
}

// Nothing is below, so look again from where the sub-step began, for a rim to slide along.
static verdict slide_from_start(sweep *s, float depth, float limit) {
    // ACE forgets the offset between landblocks here, and so may find a floor 192 m away.
    shift(s, rules_of(s)->full_reach ? v3_neg(moved(s, FOOT))
                                     : v3_sub(s->from[FOOT].v, s->center[FOOT].v));
    descend(s, depth, limit);
    back_out(s);
    if (!s->floor.polygon)
        return COLLIDED;
    s->floor.foot.center = vec3_of(center_in_mesh(s->floor.mesh, &s->trial, FOOT));
    return slide_along_rim(s);
}

// The retail client backs out and then slides. ACE does it the other way round, which cancels the
// slide's shift and so loses the sub-step.
static verdict slide_at_edge(sweep *s, bool too_steep) {
    bool glide = rules_of(s)->glide;
    if (glide)
        load_trial(s, &s->saved);
    if (glide && !too_steep)
        drop_contact(s);
    verdict result =
        too_steep ? slide_along_slope(s, s->is.contact.plane.normal) : slide_along_rim(s);
    s->floor.polygon = NULL;
    if (!glide)
        load_trial(s, &s->saved);
    drop_contact(s);
    return result;
}

// After a failed search. The game lets such a body fall, though it has nowhere to fall to.
static bool is_just_above_ground(const sweep *s) {
    const contact *found = &s->is.contact;
    lanes sole = seen_in(found->cell, s->saved.id, s->saved.origin.all + s->saved.low_arm.all);
    return found->valid && !s->floor.polygon &&
           fabsf(plane_distance(found->plane, vec3_of(sole))) < LOW_STEP;
}

// Only a jump leads over a rim, so under a ceiling that refuses every jump it would be a prison.
static NEVER_INLINE bool has_no_room_to_jump(const sweep *s) {
    sweep jump = *s;
    jump.is = (sweep_flags){.under_way = true, .house_passed = true};
    load_trial(&jump, &jump.accepted);
    shift(&jump, v3(0, 0, LEAST_HEADROOM));
    return resolve(&jump, 1) == COLLIDED && jump.is.collision.normal.z < -FLOOR_Z;
}

bool keep_to_ground(sweep *s, verdict *result) {
    float limit = s->is.on_walkable ? FLOOR_Z : LANDING_Z;
    float height = s->is.on_walkable ? s->shape->step_down : LOW_STEP;
    // Even a walker who goes over ledges may not go into a hillside.
    bool at_bank = s->is.in_bank && rules_of(s)->glide;
    bool held = s->is.on_walkable && (is_held_at_rims(s->mover) || at_bank);
    s->is.in_bank = false;
    *result = OK;
    if (search_ground(s, height, limit)) {
        s->floor.polygon = NULL;
        return true;
    }
    bool too_steep = s->is.contact.valid && s->is.contact.plane.normal.z < limit;
    if (s->is.on_walkable && !too_steep && rules_of(s)->unstick && is_just_above_ground(s)) {
        probe_rule(s, "the ground is right below, but the body does not fit there");
        back_out(s);
        *result = COLLIDED;
        return true;
    }
    if (held && !at_bank && !too_steep && rules_of(s)->unstick && has_no_room_to_jump(s)) {
        probe_rule(s, "there is no room to jump, so the rim does not hold the body");
        held = false;
    }
    if (!held || (s->is.contact.valid && !too_steep && !s->floor.polygon)) {
        probe_rule(s, "no ground was found, so the body is airborne");
        s->floor.polygon = NULL;
        back_out(s);
        return true;
    }
    bool is_over_nothing = !too_steep && !s->floor.polygon;
    if (!is_over_nothing)
        *result = slide_at_edge(s, too_steep);
    else
        *result = slide_from_start(s, descent_for(s->shape, height).depth, limit);
    if (*result == COLLIDED && rules_of(s)->unstick && is_over_nothing && has_lost_its_floor(s)) {
        probe_rule(s, "there is no floor under the body any more, so it is airborne");
        *result = OK;
        return true;
    }
    return *result == COLLIDED;
}
