// What a body does about a surface that it has met: ask for a step up, land, or slide along it.
#include "physics/bsp.h"
#include "physics/sweep.h"

verdict ask_to_climb(sweep *s, vec3 normal) {
    assert(s->is.grounded && !s->is.descending);
    s->climb_normal = normal;
    return WANTS_CLIMB;
}

// An airborne foot does not slide. On the retries, obstacles back it up along its way until it
// rests on them, if they are flat enough.
verdict fly_into(sweep *s, int which, vec3 normal) {
    if (which == HEAD) {
        probe_hit(s, normal, "met by the head");
        set_normal(s, normal);
        return COLLIDED;
    }
    probe_hit(s, normal, "a landing begins");
    s->is.landing = true;
    s->saved = s->trial;
    s->landing_normal = normal;
    s->is.share = 1;
    s->is.allowance = LANDING_Z;
    return ADJUSTED;
}

// Keeps the part of the whole sub-step that runs along the wall. It does not first move up to the
// wall, so a body stops up to one sub-step short of it.
static verdict slide_along(sweep *s, int which, vec3 normal, const vec3 *from_obstacle) {
    probe_rule(s, "sliding along the obstacle");
    set_normal(s, normal);
    vec3 ground = (s->is.contact.valid ? s->is.contact : s->is.last_known).plane.normal;
    vec3 crease = v3_cross(normal, ground), way = moved(s, which);
    float crease_sq = v3_length_sq(crease);
    // Where wall and ground meet in a crease, only the way along that is kept.
    if (crease_sq >= EPSILON) {
        vec3 kept = v3_scale(v3_scale(crease, v3_dot(crease, way)), 1 / crease_sq);
        if (v3_length_sq(kept) < EPSILON) // Under 14 mm.
            return COLLIDED;
        shift(s, v3_sub(kept, way));
        return SLID;
    }
    // Without one, a surface that faces as the ground does only takes the way into it.
    if (!(v3_dot(from_obstacle ? *from_obstacle : normal, ground) < 0)) {
        shift(s, v3_scale(v3_neg(normal), v3_dot(normal, way)));
        return SLID;
    }
    if (from_obstacle)
        return COLLIDED;
    vec3 back = unit_or_zero(v3_neg(way));
    if (!v3_is_zero(back))
        set_normal(s, back);
    // There is nowhere to slide to. ACE lets the head go into the ceiling instead.
    return rules_of(s)->glide ? COLLIDED : OK;
}

verdict slide(sweep *s, int which, vec3 normal) {
    if (!v3_equal(normal, v3(0, 0, 0)))
        return slide_along(s, which, normal, NULL);
    // With no direction to go by, half of the sub-step is tried.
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
    vec3 across = unit_or_zero(v3(-line.y, line.x, 0));
    if (v3_is_zero(across))
        return OK;
    float over = v3_dot(across, moved(s, FOOT));
    shift(s, v3_scale(across, over <= 0 ? over : -over));
    set_normal(s, over <= 0 ? across : v3_neg(across));
    return ADJUSTED;
}

// Along the edge of the polygon last stood on [precipice_slide].
verdict slide_along_rim(sweep *s) {
    probe_rule(s, "held at a rim");
    const floor_record *floor = &s->floor;
    assert(floor->polygon);
    vec3 normal = polygon_crossed_edge(floor->polygon, floor->foot.center, floor->up);
    s->floor.polygon = NULL;
    if (v3_is_zero(normal))
        return COLLIDED;
    normal = quat_rotate(floor->mesh->frame.rotation, normal);
    return slide(s, FOOT, v3_dot(normal, moved(s, FOOT)) > 0 ? v3_neg(normal) : normal);
}

// The retail client backs out and then slides. ACE does it the other way round, which cancels the
// slide's shift and so loses the sub-step.
verdict slide_at_edge(sweep *s, bool too_steep) {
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
