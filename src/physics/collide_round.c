// The body against a sphere or an upright cylinder with flat ends.
//
// The planes that these set are marked as water. That turns off the lift before a sub-step, and
// shows in the body's flags.
#include "physics/sweep.h"

typedef struct {
    vec3 point;     // The obstacle's, in the trial's landblock.
    vec3 offset[2]; // From there to the body's spheres.
    float reach;    // The foot's radius serves for the head too.
    bool touches[2];
} meeting;

static meeting meet(const sweep *s, const obstacle *object, const round_shape *shape,
                    bool is_post) {
    meeting m = {v3_add(block_offset(s->trial.id, object->position.cell), shape->point)};
    // The two sums round differently.
    m.reach = is_post ? shape->radius - EPSILON + s->radius : s->radius + shape->radius - EPSILON;
    float half = shape->height * 0.5f;
    for (uint32_t i = 0; i < s->shape->sphere_count; i++) {
        m.offset[i] = v3_sub(s->center[i].v, m.point);
        float apart_sq = is_post ? v3_flat_length_sq(m.offset[i]) : v3_length_sq(m.offset[i]);
        bool is_level = s->shape->spheres[i].radius - EPSILON + half >= fabsf(half - m.offset[i].z);
        m.touches[i] = apart_sq <= m.reach * m.reach && (is_level || !is_post);
    }
    return m;
}

static vec3 way_back(const sweep *s) {
    return v3_sub(v3_sub(s->from[FOOT].v, s->center[FOOT].v),
                  block_offset(s->accepted.id, s->trial.id));
}

// Lifts the foot onto `top`, which leaves `share` of its way.
static verdict rest_on(sweep *s, plane top, uint32_t cell_id, float share, vec3 lift) {
    set_contact(s, top, true, cell_id);
    s->is.share = share;
    shift(s, lift);
    return ADJUSTED;
}

// ---- Spheres

static verdict come_down_on_sphere(sweep *s, const meeting *m, float radius) {
    float way = s->is.depth * s->is.share, reach = m->reach + EPSILON;
    if (fabsf(way) < EPSILON)
        return COLLIDED;
    vec3 offset = m->offset[FOOT];
    // How far up the two spheres would just touch.
    double top = sqrt((double)(reach * reach - v3_flat_length_sq(offset)));
    float back = (float)(top - (double)offset.z) / way, share = (1 - back) * s->is.share;
    if (share_refused(s, share))
        return COLLIDED;
    float lift = way * back;
    vec3 normal = v3_scale(v3(offset.x, offset.y, offset.z + lift), 1 / reach);
    if (normal.z <= s->is.allowance)
        return OK;
    plane tangent = plane_through(normal, v3_add(v3_scale(normal, radius), m->point));
    return rest_on(s, tangent, s->trial.id, share, v3(0, 0, lift));
}

static verdict land_on_sphere(sweep *s, const meeting *m) {
    vec3 way = way_back(s), offset = m->offset[FOOT];
    float way_sq = v3_length_sq(way), b = -v3_dot(way, offset), reach = m->reach + EPSILON;
    if (way_sq < EPSILON)
        return COLLIDED;
    // Where along the way back they would just touch: a root of a quadratic.
    double t = sqrt((double)(b * b - (v3_length_sq(offset) - reach * reach) * way_sq)) + (double)b;
    if (t > 1)
        t = 2 * (double)b - t;
    float back = (float)t / way_sq, share = (1 - back) * s->is.share;
    if (share_refused(s, share))
        return COLLIDED;
    vec3 normal = v3_div(v3_add(offset, v3_scale(way, back)), reach);
    if (!(normal.z > s->is.allowance))
        return OK;
    plane tangent = plane_through(normal, v3_sub(s->center[FOOT].v, v3_scale(normal, s->radius)));
    return rest_on(s, tangent, s->trial.id, share, v3_scale(way, back));
}

static verdict bump_sphere(sweep *s, const meeting *m, int which) {
    vec3 outward = v3_sub(s->from[which].v, m->point);
    bool walking_foot = s->is.grounded && which == FOOT;
    if (walking_foot && !(s->shape->step_up < m->reach + EPSILON - m->offset[FOOT].z))
        return ask_to_climb(s, outward);
    outward = unit_or_zero(outward);
    if (v3_is_zero(outward))
        return COLLIDED;
    if (!s->is.grounded)
        return fly_into(s, which, outward);
    probe_hit(s, outward, "too high to step on");
    return walking_foot ? slide_round(s, outward, m->offset[FOOT]) : slide(s, HEAD, outward);
}

// ---- Cylinders

static plane level_at(float height) {
    return (plane){{0, 0, 1}, -height};
}

static verdict come_down_on_cylinder(sweep *s, const meeting *m, float height) {
    float way = s->is.depth * s->is.share;
    if (fabsf(way) < EPSILON)
        return COLLIDED;
    float lift = height + s->radius - m->offset[FOOT].z, share = (1 - lift / way) * s->is.share;
    if (share_refused(s, share))
        return COLLIDED;
    uint32_t cell_id = rules_of(s)->retail_shapes ? s->trial.id : s->is.contact.cell;
    plane top = level_at(s->center[FOOT].v.z + (lift - s->radius));
    return rest_on(s, top, cell_id, share, v3(0, 0, lift));
}

static verdict land_on_cylinder(sweep *s, const meeting *m, float height) {
    vec3 way = way_back(s);
    if (fabsf(way.z) < EPSILON)
        return COLLIDED;
    float back = (height + s->radius - m->offset[FOOT].z) / way.z, share = (1 - back) * s->is.share;
    vec3 retreat = v3_scale(way, back);
    if (m->reach * m->reach < v3_flat_length_sq(v3_add(retreat, m->offset[FOOT])))
        return OK;
    if (share_refused(s, share))
        return COLLIDED;
    plane top = level_at(s->center[FOOT].v.z + retreat.z - s->radius);
    return rest_on(s, top, s->trial.id, share, retreat);
}

static verdict bump_cylinder(sweep *s, const obstacle *object, const meeting *m, float height,
                             int which) {
    // For a walker's head, ACE takes the foot's offset by mistake.
    int measured = s->is.grounded && !rules_of(s)->retail_shapes ? FOOT : which;
    // A sphere that came from within the rim has met an end, and any other the side.
    vec3 came_from = v3_sub(s->from[which].v, m->point);
    vec3 outward = v3(0, 0, m->offset[measured].z - came_from.z <= 0 ? 1 : -1);
    if (m->reach * m->reach < v3_flat_length_sq(came_from))
        outward = unit_or_zero(v3(came_from.x, came_from.y, 0));
    if (v3_is_zero(outward))
        return COLLIDED;
    if (!s->is.grounded)
        return fly_into(s, which, outward);
    if (which == HEAD || s->shape->step_up < s->radius + height - m->offset[FOOT].z) {
        probe_hit(s, outward, "too high to step on");
        return slide(s, which, outward);
    }
    // Turning a normal that is already in world axes is a slip that the retail client shares.
    return ask_to_climb(s, quat_rotate(object->position.rotation, outward));
}

// ---- Either

verdict collide_round(sweep *s, const obstacle *object, const round_shape *shape, bool passable) {
    bool is_post = object->shape == SHAPE_CYLINDERS;
    meeting m = meet(s, object, shape, is_post);
    bool touches = m.touches[FOOT] || m.touches[HEAD];
    if (s->is.mode == MODE_FIT || passable || (s->is.probing && !s->is.descending))
        return touches ? COLLIDED : OK;
    // A creature's sphere is not ground.
    if (!is_post && (s->is.descending || s->is.landing) && kind_is_creature(object->kind))
        return OK;
    if (!touches && (is_post || s->is.descending || !s->is.landing || !lands_from_afar(s)))
        return OK;
    if (s->is.descending)
        return is_post ? come_down_on_cylinder(s, &m, shape->height)
                       : come_down_on_sphere(s, &m, shape->radius);
    if (s->is.landing)
        return is_post ? land_on_cylinder(s, &m, shape->height) : land_on_sphere(s, &m);
    int which = m.touches[FOOT] ? FOOT : HEAD;
    return is_post ? bump_cylinder(s, object, &m, shape->height, which) : bump_sphere(s, &m, which);
}
