// Skills, and leaving and meeting the ground.
#include "motion/interpreter.h"

#define FASTEST_RUN_SKILL 800.0f

// The share of its skill that a burdened body can use.
static float load_of(float burden) {
    return clamp_float(2 - burden, 0, 1);
}

static float run_rate_of(const acd_skills *skills, bool retail) {
    float skill = retail && skills->exhausted ? 0 : skills->run_skill;
    // The retail client gives the top rate for exactly this skill, and less above it.
    if (retail ? skill == FASTEST_RUN_SKILL : skill >= FASTEST_RUN_SKILL)
        return 4.5f;
    return ((retail ? load_of(skills->burden) : 1) * (skill / (skill + 200) * 11) + 4) / 4;
}

abilities abilities_of(const acd_skills *skills, const acd_rules *rules) {
    float rate =
        skills->run_rate != 0 ? skills->run_rate : run_rate_of(skills, rules->retail_limits);
    return (abilities){rate, skills->exhausted ? 0 : skills->jump_skill, skills->burden};
}

float jump_speed_of(const abilities *able, const acd_rules *rules, float extent) {
    if (extent < EPSILON)
        return 0;
    if (rules->jump_speed != 0)
        return rules->jump_speed;
    float skill = able->jump_skill;
    float height = load_of(able->burden) * (skill / (skill + 1300) * 22.2f + 0.05f) * extent;
    return (float)sqrt((double)max_float(0.35f, height) * 19.6);
}

vec3 motion_nominal_velocity(const interpreter_state *interpreter) {
    played forward = interpreter->meant.axes[AXIS_FORWARD];
    played sidestep = interpreter->meant.axes[AXIS_SIDESTEP];
    float ahead = forward.command == MOTION_WALK_FORWARD ? 3.12f : 0;
    if (forward.command == MOTION_RUN_FORWARD)
        ahead = 4;
    float aside = sidestep.command == MOTION_SIDESTEP_RIGHT ? 1.25f : 0;
    return v3_limit(v3(aside * sidestep.speed, ahead * forward.speed, 0),
                    4 * interpreter->able.run_rate);
}

// Every loss of the ground does this, not only a jump: else a runner would drop straight down.
static void leave_ground(const motion_context *who) {
    interpreter_state *interpreter = who->interpreter;
    mover *m = who->mover;
    vec3 v = motion_nominal_velocity(interpreter);
    v.z = kind_is_player(m->kind)
              ? jump_speed_of(&interpreter->able, &m->rules, interpreter->jump_extent)
              : 0;
    // With no key held and no jump, it keeps the velocity that it has.
    if (all_three(lanes_abs(lanes_of(v)) < EPSILON))
        v = quat_unrotate(m->position.rotation, m->velocity);
    mover_set_velocity(m, quat_rotate(m->position.rotation, v));
    interpreter->standing_jump = false;
    interpreter->jump_extent = 0;
}

static bool is_bound_to_ground(const mover *m) {
    return kind_is_creature(m->kind) && m->state & ACD_STATE_GRAVITY;
}

// The velocity of the flight is not cleared on landing: the short skid is the game's.
void motion_ground_changed(const motion_context *who) {
    if (!is_bound_to_ground(who->mover))
        return;
    if (!(who->mover->flags & MOVER_ON_WALKABLE))
        leave_ground(who);
    animator_drop_links(&who->interpreter->animator, who->table);
    motion_reapply(who);
}

static bool is_overburdened(const motion_context *who) {
    return who->mover->rules.retail_limits && who->interpreter->able.burden >= 2;
}

motion_result motion_charge_jump(const motion_context *who) {
    const played *held = who->interpreter->meant.axes;
    uint32_t forward = held[AXIS_FORWARD].command;
    bool retail = who->mover->rules.retail_limits;
    if (is_overburdened(who))
        return MOTION_OVERBURDENED;
    if (forward == (retail ? MOTION_FALLEN : MOTION_FALLING) || forward == MOTION_CROUCH ||
        forward == MOTION_SITTING || (retail && forward == MOTION_SLEEPING))
        return MOTION_CANNOT_JUMP_NOW;
    if (mover_stands(who->mover) && forward == MOTION_READY && !held[AXIS_SIDESTEP].command &&
        !held[AXIS_TURN].command)
        who->interpreter->standing_jump = true;
    return MOTION_DONE;
}

static motion_result jump_refusal(const motion_context *who) {
    const pending_list *pending = &who->interpreter->animator.pending;
    uint32_t forward = who->interpreter->meant.axes[AXIS_FORWARD].command;
    if (is_bound_to_ground(who->mover) && !mover_stands(who->mover))
        return MOTION_IN_THE_AIR;
    if (pending->count > (who->mover->rules.retail_limits ? 0u : 1u) &&
        pending->notes[0] & NOTE_BARS_JUMP)
        return MOTION_CANNOT_JUMP_NOW;
    if (is_overburdened(who))
        return MOTION_OVERBURDENED;
    return forward == MOTION_FALLEN || motion_forbids_jump(who, forward) ? MOTION_CANNOT_JUMP_NOW
                                                                         : MOTION_DONE;
}

static void take_off(const motion_context *who) {
    bool was_on_walkable = who->mover->flags & MOVER_ON_WALKABLE;
    mover_set_walkable(who->mover, false);
    if (was_on_walkable)
        motion_ground_changed(who);
}

// Contact stays set until the next commit; the sweep ignores it, as the body is moving away.
motion_result motion_jump(const motion_context *who, float extent) {
    motion_result refusal = jump_refusal(who);
    if (refusal != MOTION_DONE) {
        who->interpreter->standing_jump = false;
        return refusal;
    }
    who->interpreter->jump_extent = clamp_float(extent, 0, 1);
    take_off(who);
    return MOTION_DONE;
}

void motion_launch(const motion_context *who, vec3 velocity) {
    mover *m = who->mover;
    m->flags &= ~(uint32_t)(MOVER_CONTACT | MOVER_IN_WATER);
    take_off(who);
    mover_set_velocity(m, quat_rotate(m->position.rotation, velocity));
    animator_drop_links(&who->interpreter->animator, who->table);
}
