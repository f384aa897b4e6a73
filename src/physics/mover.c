// Velocity: gravity, friction and bounces.
#include "physics/mover.h"

#include "math/trig.h"

#define GRAVITY 9.8f
#define SMALL_SPEED 0.25f
#define FRICTION 0.95f // The share of speed lost in a second on the ground.
#define ELASTICITY 0.05f
#define SLOW_SLED 1.25f
#define FAST_SLED 2.5f
#define SLED_FRICTION 0.2f
#define SLED_SLOPE_Z 0.9848077f // 10 degrees.

mover_shape mover_shape_of(const model *setup, float scale) {
    mover_shape shape = {.sphere_count = setup->sphere_count < 2 ? setup->sphere_count : 2,
                         .step_up = setup->step_up * scale,
                         .step_down = setup->step_down * scale,
                         .free_heading = setup->free_heading};
    // A single sphere is also stored as the head, so that bounds need no special case.
    for (uint32_t i = 0; i < 2 && shape.sphere_count > 0; i++) {
        sphere own = setup->spheres[i < shape.sphere_count ? i : FOOT];
        shape.spheres[i] = (sphere){v3_scale(own.center, scale), own.radius * scale};
    }
    // The margin is far above what rounding adds to any test, even 5 km from the origin.
    const float margin = 0.03f;
    vec3 foot = shape.spheres[FOOT].center, head = shape.spheres[HEAD].center;
    float aside = sqrtf(max_float(v3_flat_length_sq(foot), v3_flat_length_sq(head)));
    shape.on_axis = foot.x == 0 && foot.y == 0 && head.x == 0 && head.y == 0;
    shape.middle = (foot.z + head.z) / 2;
    shape.half_height = fabsf(head.z - foot.z) / 2;
    shape.girth =
        (aside + max_float(shape.spheres[FOOT].radius, shape.spheres[HEAD].radius)) * 1.002f +
        margin;
    return shape;
}

mover mover_of_ball(sphere ball) {
    return (mover){.shape = mover_shape_of(&(model){.sphere_count = 1, .spheres = &ball}, 1),
                   .kind = ACD_KIND_THING,
                   .rules = {.fresh_cells = true, .retail_shapes = true, .full_reach = true}};
}

void mover_set_velocity(mover *m, vec3 velocity) {
    m->velocity = v3_limit(velocity, TOP_SPEED);
    m->flags |= MOVER_ACTIVE;
}

float gravity_of(const acd_rules *rules) {
    return rules->gravity != 0 ? rules->gravity : GRAVITY;
}

// Gravity is off while a body stands, unless it is sledding.
void mover_set_walkable(mover *m, bool walkable) {
    set_flag(&m->flags, MOVER_ON_WALKABLE, walkable);
    bool rests = mover_stands(m) && USUALLY(!mover_is_sledding(m));
    if (USUALLY(rests))
        m->spin = v3(0, 0, 0);
    bool falls = !rests && m->state & ACD_STATE_GRAVITY;
    m->fall = falls ? -gravity_of(&m->rules) : 0;
}

void mover_wedge(mover *m) {
    sphere foot = m->shape.spheres[FOOT];
    m->contact = (plane){{0, 0, 1}, foot.radius - (m->position.origin.z + foot.center.z)};
    m->contact_cell = m->position.cell;
    m->velocity = v3(0, 0, 0);
    m->flags = MOVER_CONTACT | MOVER_WEDGED | MOVER_ACTIVE;
    mover_set_walkable(m, true);
}

// A slow sled stops dead, and a fast one on a slope hardly slows.
static float friction_of(const mover *m, float speed_sq) {
    if (!mover_is_sledding(m))
        return FRICTION;
    if (speed_sq < SLOW_SLED * SLOW_SLED)
        return 1;
    bool races = speed_sq >= FAST_SLED * FAST_SLED && m->contact.normal.z < SLED_SLOPE_Z;
    return races ? SLED_FRICTION : FRICTION;
}

static vec3 after_friction(vec3 velocity, vec3 normal, float friction, float dt) {
    float away = v3_dot(velocity, normal);
    if (!(away < SMALL_SPEED))
        return velocity;
    float kept = friction < 1 ? (float)trig_pow((double)(1 - friction), (double)dt) : 0;
    return v3_scale(v3_sub(velocity, v3_scale(normal, away)), kept);
}

static bool is_small(float speed_sq) {
    return speed_sq - SMALL_SPEED * SMALL_SPEED < EPSILON;
}

// In a tick shorter than the game ever runs, gravity adds less speed than is cut off as small.
static bool would_never_fall(const mover *m, float dt) {
    float gained = m->fall * dt;
    return m->rules.unstick && gained != 0 && !(m->flags & MOVER_ON_WALKABLE) &&
           is_small(gained * gained);
}

// A body with no velocity at all is not displaced, even under gravity.
static NEVER_INLINE lanes apply_velocity(mover *m, lanes origin, float dt) {
    vec3 v = m->velocity;
    float speed_sq = v3_length_sq(v);
    if (speed_sq > 0) {
        if (speed_sq > TOP_SPEED * TOP_SPEED) {
            v = v3_scale(v3_div(v, v3_length(v)), TOP_SPEED);
            speed_sq = TOP_SPEED * TOP_SPEED;
        }
        if (is_small(speed_sq) && !would_never_fall(m, dt))
            v = v3(0, 0, 0);
        else if (m->flags & MOVER_ON_WALKABLE)
            v = after_friction(v, m->contact.normal, friction_of(m, speed_sq), dt);
        vec3 travel = v3_scale(v, dt);
        travel.z += m->fall * 0.5f * dt * dt;
        origin += lanes_of(travel);
    }
    v.z += m->fall * dt;
    m->velocity = v;
    return origin;
}

static NEVER_INLINE lanes apply_spin(const mover *m, lanes rotation, float dt) {
    return lanes_of_quat(quat_spin(quat_of(rotation), v3_scale(m->spin, dt)));
}

wide_frame mover_integrate(mover *m, wide_frame goal, float dt) {
    if (RARELY(!v3_is_zero(m->velocity) || m->fall != 0))
        goal.origin = apply_velocity(m, goal.origin, dt);
    goal.rotation = RARELY(!v3_is_zero(m->spin)) ? apply_spin(m, goal.rotation, dt)
                                                 : wide_normalize(goal.rotation);
    return goal;
}

// A collision is reported when it begins, and not while it lasts.
static bool report_world_collision(mover *m, const move_report *report) {
    bool was_touching = m->touching_world, met_scenery = false;
    for (uint32_t i = 0; i < report->touched_count; i++)
        met_scenery |= (report->touched[i]->state & ACD_STATE_AS_ENVIRONMENT) != 0;
    m->touching_world = report->hit_world;
    if (was_touching || met_scenery)
        return !was_touching;
    m->touching_world |= !report->was_on_walkable && m->flags & MOVER_ON_WALKABLE; // A landing.
    return m->touching_world;
}

static void bounce(mover *m, const move_report *report) {
    if (!report->has_normal || (report->was_on_walkable && m->flags & MOVER_ON_WALKABLE))
        return;
    if (m->state & ACD_STATE_INELASTIC) {
        m->velocity = v3(0, 0, 0);
        m->touching_world = true;
        return;
    }
    float into = v3_dot(m->velocity, report->normal);
    if (into < 0)
        m->velocity = v3_add(m->velocity, v3_scale(report->normal, -(into * (ELASTICITY + 1))));
}

bool mover_respond(mover *m, const move_report *report) {
    bool reported = report_world_collision(m, report);
    // A body that has twice got nowhere stops, and the next move carries the count on.
    if (report->stalls < 2)
        bounce(m, report);
    else
        m->velocity = v3(0, 0, 0);
    if (report->stalls == 1)
        m->flags |= MOVER_STALLED_ONCE;
    else if (report->stalls == 2)
        m->flags |= MOVER_STALLED_TWICE;
    else
        m->flags &= ~(uint32_t)MOVER_STALLED;
    return reported;
}
