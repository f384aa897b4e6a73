// Recording what is held and meant, and passing on to the animator what can be played now.
#include "motion/interpreter.h"

enum {
    MOST_ACTIONS = 6
};

static const played READY = {MOTION_READY, 1}, NOTHING = {0, 1};

static int axis_of(uint32_t command) {
    if (command == MOTION_TURN_RIGHT || command == MOTION_TURN_LEFT)
        return AXIS_TURN;
    return command == MOTION_SIDESTEP_RIGHT || command == MOTION_SIDESTEP_LEFT ? AXIS_SIDESTEP
                                                                               : AXIS_FORWARD;
}

// Backwards and leftwards are the opposite motion at a negative speed [adjust_motion].
static played interpret(const motion_context *who, played raw, hold_key hold) {
    if (!kind_is_creature(who->mover->kind))
        return raw;
    bool run = (hold == HOLD_UNSPECIFIED ? who->interpreter->raw.hold : hold) == HOLD_RUN;
    float rate = who->interpreter->able.run_rate, speed = raw.speed;
    switch (raw.command) {
    case MOTION_WALK_FORWARD:
    case MOTION_WALK_BACKWARDS:
        speed *= raw.command == MOTION_WALK_BACKWARDS ? -0.65f : 1;
        return (played){run && speed > 0 ? MOTION_RUN_FORWARD : MOTION_WALK_FORWARD,
                        run ? speed * rate : speed};
    case MOTION_TURN_RIGHT:
    case MOTION_TURN_LEFT:
        speed *= raw.command == MOTION_TURN_LEFT ? -1.0f : 1;
        return (played){MOTION_TURN_RIGHT, run ? speed * 1.5f : speed};
    case MOTION_SIDESTEP_RIGHT:
    case MOTION_SIDESTEP_LEFT:
        speed *= (raw.command == MOTION_SIDESTEP_LEFT ? -0.5f : 0.5f) * (3.12f / 1.25f);
        return (played){MOTION_SIDESTEP_RIGHT, run ? clamp_float(speed * rate, -3, 3) : speed};
    default:
        return raw;
    }
}

static void record_start(motion_state *state, played started) {
    if (started.command & CLASS_MAIN) {
        state->axes[axis_of(started.command)] = started;
    } else if (started.command & CLASS_STANCE) {
        state->stance = started.command;
        state->axes[AXIS_FORWARD].command = MOTION_READY;
    } else if (started.command & CLASS_ACTION) {
        state->action_count++;
    }
}

static void record_stop(motion_state *state, uint32_t command) {
    int axis = axis_of(command);
    if (axis != AXIS_FORWARD)
        state->axes[axis].command = 0;
    else if (command & CLASS_MAIN && command == state->axes[axis].command)
        state->axes[axis] = READY;
    else if (command == state->stance)
        state->stance = STANCE_NON_COMBAT;
}

static void forget_retired_actions(interpreter_state *interpreter) {
    uint32_t retired = interpreter->animator.actions_retired;
    uint32_t *raw = &interpreter->raw.state.action_count, *meant = &interpreter->meant.action_count;
    *raw = *raw > retired ? *raw - retired : 0;
    *meant = *meant > retired ? *meant - retired : 0;
    interpreter->animator.actions_retired = 0;
}

bool motion_forbids_jump(const motion_context *who, uint32_t command) {
    static const uint32_t ranges[][2] = {{0x40000016, 0x40000018},
                                         {0x4000001E, 0x40000039},
                                         {MOTION_CROUCH, MOTION_SLEEPING},
                                         {0x1000006F, 0x10000078},
                                         {0x10000128, 0x10000131}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (command >= ranges[i][0] && command <= ranges[i][1])
            return true;
    return command == (who->mover->rules.retail_limits ? MOTION_FALLEN : MOTION_FALLING);
}

// In the air a body can turn but not steer.
static bool is_playable(const motion_context *who, uint32_t command) {
    const mover *m = who->mover;
    return mover_stands(m) || axis_of(command) == AXIS_TURN || command == MOTION_FALLING ||
           command == MOTION_DEAD || !kind_is_creature(m->kind) || !(m->state & ACD_STATE_GRAVITY);
}

static bool is_held_back(const motion_context *who, uint32_t command) {
    return who->interpreter->standing_jump &&
           (command == MOTION_WALK_FORWARD || command == MOTION_RUN_FORWARD ||
            command == MOTION_SIDESTEP_RIGHT);
}

static void drop_links_if_nowhere(const motion_context *who) {
    if (!who->mover->in_cell)
        animator_drop_links(&who->interpreter->animator, who->table);
}

// A command that cannot be played now succeeds, so that it is recorded for later.
static motion_result play(const motion_context *who, played wanted, bool bars_jump) {
    interpreter_state *interpreter = who->interpreter;
    bool action = wanted.command & CLASS_ACTION;
    motion_result result = action ? MOTION_IN_THE_AIR : MOTION_DONE;
    if (is_playable(who, wanted.command) && !is_held_back(who, wanted.command)) {
        if (wanted.command == MOTION_DEAD)
            animator_drop_links(&interpreter->animator, who->table);
        bars_jump =
            bars_jump || motion_forbids_jump(who, wanted.command) ||
            (!action && motion_forbids_jump(who, interpreter->meant.axes[AXIS_FORWARD].command));
        uint8_t note = (bars_jump ? NOTE_BARS_JUMP : 0) | (action ? NOTE_IS_ACTION : 0);
        bool started = animator_start(&interpreter->animator, who->table, wanted, note);
        result = started ? MOTION_DONE : MOTION_NOT_IN_TABLE;
    }
    drop_links_if_nowhere(who);
    return result;
}

static motion_result stop(const motion_context *who, uint32_t command) {
    bool stopped = true;
    if (is_playable(who, command) && !is_held_back(who, command))
        stopped = animator_stop(&who->interpreter->animator, who->table, command);
    drop_links_if_nowhere(who);
    return stopped ? MOTION_DONE : MOTION_NOT_IN_TABLE;
}

static void play_or_stop(const motion_context *who, played wanted, uint32_t idle, bool bars_jump) {
    if (wanted.command)
        play(who, wanted, bars_jump);
    else
        stop(who, idle);
}

static void play_meant(const motion_context *who, bool bars_jump) {
    const motion_state *meant = &who->interpreter->meant;
    play(who, (played){meant->stance, 1}, bars_jump);
    if (!is_playable(who, meant->axes[AXIS_FORWARD].command)) {
        play(who, (played){MOTION_FALLING, 1}, bars_jump);
    } else {
        bool still = who->interpreter->standing_jump;
        play(who, still ? READY : meant->axes[AXIS_FORWARD], bars_jump);
        play_or_stop(who, still ? NOTHING : meant->axes[AXIS_SIDESTEP], MOTION_SIDESTEP_RIGHT,
                     bars_jump);
    }
    play_or_stop(who, meant->axes[AXIS_TURN], MOTION_TURN_RIGHT, bars_jump);
}

void motion_reapply(const motion_context *who) {
    interpreter_state *interpreter = who->interpreter;
    // What a player holds may mean something else by now, such as a run in place of a walk.
    if (interpreter->autonomous && kind_is_creature(who->mover->kind)) {
        const raw_motion *raw = &interpreter->raw;
        interpreter->meant.stance = raw->state.stance;
        for (int i = 0; i < AXES; i++)
            interpreter->meant.axes[i] = interpret(who, raw->state.axes[i], raw->axis_holds[i]);
    }
    play_meant(who, false);
}

void motion_init(const motion_context *who, abilities able) {
    interpreter_state *interpreter = who->interpreter;
    const motion_state idle = {STANCE_NON_COMBAT, {READY, NOTHING, NOTHING}, 0};
    *interpreter =
        (interpreter_state){.raw = {.state = idle, .hold = HOLD_NONE}, .meant = idle, .able = able};
    animator_init(&interpreter->animator, who->table);
    interpreter->animator.relays_all = who->mover->rules.unstick;
    who->mover->flags |= MOVER_ACTIVE;
}

static motion_result refusal_of(interpreter_state *interpreter, uint32_t command) {
    if (interpreter->meant.stance != STANCE_NON_COMBAT) {
        if (command >= MOTION_CROUCH && command <= MOTION_SLEEPING)
            return (motion_result)(MOTION_NO_CROUCH_IN_COMBAT + command - MOTION_CROUCH);
        if (command & CLASS_EMOTE)
            return MOTION_NO_EMOTE_IN_COMBAT;
    }
    forget_retired_actions(interpreter);
    bool too_many = command & CLASS_ACTION && interpreter->meant.action_count >= MOST_ACTIONS;
    return too_many ? MOTION_TOO_MANY_ACTIONS : MOTION_DONE;
}

static void take_input(const motion_context *who) {
    who->interpreter->autonomous = true;
    who->mover->flags |= MOVER_ACTIVE;
}

motion_result motion_press(const motion_context *who, played raw, hold_key hold, bool own_hold) {
    interpreter_state *interpreter = who->interpreter;
    take_input(who);
    if (!own_hold && hold == HOLD_NONE)
        motion_set_run(who, false);
    played meant = interpret(who, raw, hold);
    motion_result result = refusal_of(interpreter, meant.command);
    if (result == MOTION_DONE)
        result = play(who, meant, false);
    if (result == MOTION_DONE) {
        record_start(&interpreter->meant, meant);
        // Running is WalkForward with the run key; RunForward is never a raw command.
        bool news =
            raw.command != MOTION_RUN_FORWARD && raw.command != interpreter->raw.state.stance;
        if (news)
            record_start(&interpreter->raw.state, raw);
        if (news && raw.command & CLASS_MAIN)
            interpreter->raw.axis_holds[axis_of(raw.command)] = own_hold ? hold : HOLD_UNSPECIFIED;
    }
    animator_retire(&interpreter->animator);
    return result;
}

motion_result motion_release(const motion_context *who, uint32_t command, hold_key hold) {
    take_input(who);
    uint32_t meant = interpret(who, (played){command, 1}, hold).command;
    motion_result result = stop(who, meant);
    if (result == MOTION_DONE) {
        record_stop(&who->interpreter->meant, meant);
        record_stop(&who->interpreter->raw.state, command);
    }
    animator_retire(&who->interpreter->animator);
    return result;
}

void motion_set_run(const motion_context *who, bool run) {
    uint8_t hold = run ? HOLD_RUN : HOLD_NONE;
    if (who->interpreter->raw.hold == hold)
        return;
    who->interpreter->raw.hold = hold;
    motion_reapply(who);
}

void motion_replace_meant(const motion_context *who, const motion_state *state) {
    motion_state *meant = &who->interpreter->meant;
    bool bars_jump = motion_forbids_jump(who, meant->axes[AXIS_FORWARD].command);
    who->interpreter->autonomous = false;
    who->mover->flags |= MOVER_ACTIVE;
    // What the state leaves at zero takes its default.
    meant->stance = state->stance ? state->stance : STANCE_NON_COMBAT;
    for (int i = 0; i < AXES; i++) {
        played axis = state->axes[i];
        meant->axes[i].command = axis.command || i != AXIS_FORWARD ? axis.command : MOTION_READY;
        meant->axes[i].speed = axis.speed != 0 && isfinite(axis.speed) ? axis.speed : 1;
    }
    play_meant(who, bars_jump);
}

motion_result motion_play_action(const motion_context *who, played action) {
    forget_retired_actions(who->interpreter);
    motion_result result = play(who, action, false);
    if (result == MOTION_DONE)
        record_start(&who->interpreter->meant, action);
    return result;
}
