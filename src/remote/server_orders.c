#include "remote/server_orders.h"

#define FASTEST 50.0f     // A speed beyond this is nonsense.
#define OFF_BEARING 20.0f // Degrees.
#define LEAST_GAIN 0.25f  // Metres a second.
#define TARGET_MOVED 0.5f // Metres.
#define STICK_GAP 0.3f
#define STICK_SPEED 20.0f // Times the run rate.
#define BACKWARDS (-0.65f)
#define RUNNING_TURN 1.5f

enum {
    MAY_WALK = 0x1,
    MAY_RUN = 0x2,
    ALWAYS_RUNS = 0x10,
    ENDS_WITH_TURN = 0x40,
    ENDS_STUCK = 0x80,
    MOVES_AWAY = 0x100,
    MOVES_TOWARDS = 0x200,
    BETWEEN_CYLINDERS = 0x400,
    STAMP_BITS = 0x7FFF,
    SECOND_TICKS = 30,
    READ_TICKS = 15,
};

// ---- Motion states

uint32_t whole_command(const motion_table *table, uint32_t low, uint32_t usual_class) {
    static const uint32_t known[] = {MOTION_READY,        MOTION_WALK_FORWARD,   MOTION_RUN_FORWARD,
                                     MOTION_TURN_RIGHT,   MOTION_SIDESTEP_RIGHT, MOTION_TURN_LEFT,
                                     MOTION_SIDESTEP_LEFT};
    if (low == 0)
        return 0;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if ((known[i] & 0xFFFF) == low)
            return known[i];
    for (uint32_t i = 0; i < table->links.count; i++)
        if ((table->links.entries[i].key & 0xFFFF) == low)
            return (uint32_t)table->links.entries[i].key;
    return usual_class | low;
}

uint32_t movement_target(const movement *doing) {
    if (doing->type == MOVEMENT_STATE)
        return doing->motion_flags & MOVEMENT_STICKY ? doing->target : 0;
    bool has_one = doing->type == MOVEMENT_TO_OBJECT || doing->type == MOVEMENT_TURN_TO_OBJECT;
    return has_one ? doing->target : 0;
}

static float sane_speed(float speed) {
    return speed != 0 && fabsf(speed) < FASTEST ? speed : 1;
}

static played played_of(const motion_context *who, uint32_t low, float speed,
                        uint32_t usual_class) {
    return (played){whole_command(who->table, low, usual_class), sane_speed(speed)};
}

static void play_actions(server_orders *o, const motion_context *who, const action_list *actions) {
    for (uint32_t i = 0; i < actions->count; i++) {
        const motion_action *action = &actions->items[i];
        uint32_t stamp = action->stamp & STAMP_BITS;
        // Stamps wrap at 15 bits.
        if (counter_is_newer(stamp << 1, o->action_stamp << 1)) {
            o->action_stamp = stamp;
            motion_play_action(who, played_of(who, action->command, action->speed, CLASS_ACTION));
        }
    }
}

// An order has no commands, so it stops the body completely.
static void play_state(const motion_context *who, const movement *doing) {
    uint32_t style = doing->current_style ? doing->current_style : doing->style;
    motion_state state = {style ? CLASS_STANCE | style : who->interpreter->meant.stance,
                          {played_of(who, doing->forward, doing->forward_speed, CLASS_MAIN),
                           played_of(who, doing->sidestep, doing->sidestep_speed, CLASS_MAIN),
                           played_of(who, doing->turn, doing->turn_speed, CLASS_MAIN)}};
    who->interpreter->standing_jump = doing->motion_flags & MOVEMENT_STANDING_JUMP;
    motion_replace_meant(who, &state);
}

// ---- Measuring

static float heading_now(const motion_context *who) {
    return acd_heading_of_rotation(who->mover->position.rotation);
}

static float bearing(const motion_context *who, const order_target *target) {
    vec3 way = position_offset(&who->mover->position, &target->position);
    return v3_flat_length_sq(way) > EPSILON * EPSILON ? acd_heading_of_direction(way)
                                                      : heading_now(who);
}

// Not quite as a server measures reach.
static float distance_left(const server_orders *o, const motion_context *who) {
    vec3 way = position_offset(&who->mover->position, &o->target.position);
    if (!(o->given.param_flags & BETWEEN_CYLINDERS))
        return v3_length(way);
    float apart = v3_length(way) - o->own_size.radius - o->target.size.radius;
    float above = way.z > 0 ? way.z - o->own_size.height : -way.z - o->target.size.height;
    if (apart > 0)
        return above > 0 ? v3_length(v3(apart, 0, above)) : apart;
    return above > 0 ? above : -v3_length(v3(apart, 0, above));
}

// ---- The steps of an order

static void play(server_orders *o, const motion_context *who, int8_t forward, int8_t turn) {
    float speed = sane_speed(o->given.speed);
    float pace = o->runs ? speed * who->interpreter->able.run_rate : speed;
    motion_state state = {.stance = who->interpreter->meant.stance};
    if (forward > 0)
        state.axes[AXIS_FORWARD] =
            (played){o->runs ? MOTION_RUN_FORWARD : MOTION_WALK_FORWARD, pace};
    else if (forward < 0)
        state.axes[AXIS_FORWARD] = (played){MOTION_WALK_FORWARD, BACKWARDS * pace};
    if (turn != 0)
        state.axes[AXIS_TURN] =
            (played){MOTION_TURN_RIGHT, (float)turn * (o->runs ? speed * RUNNING_TURN : speed)};
    o->forward = forward;
    o->turn = turn;
    motion_replace_meant(who, &state);
    animator_retire(&who->interpreter->animator);
}

void server_orders_end(server_orders *o, const motion_context *who) {
    o->stick_ticks = 0;
    o->given.motion_flags &= ~(uint32_t)MOVEMENT_STICKY;
    if (o->step == ORDER_NONE)
        return;
    play(o, who, 0, 0);
    o->step = ORDER_NONE;
    o->given = (movement){.style = o->given.style};
}

static void finish(server_orders *o, const motion_context *who) {
    bool sticks = o->given.type == MOVEMENT_TO_OBJECT && o->given.param_flags & ENDS_STUCK;
    uint32_t target = o->given.target;
    server_orders_end(o, who);
    if (!sticks)
        return;
    o->given.motion_flags = MOVEMENT_STICKY;
    o->given.target = target;
    o->stick_ticks = SECOND_TICKS;
}

static void enter(server_orders *o, const motion_context *who, order_step step) {
    o->step = step;
    o->has_begun = false;
    bool is_move = o->given.type == MOVEMENT_TO_OBJECT || o->given.type == MOVEMENT_TO_POSITION;
    if (step == ORDER_LAST_TURN && is_move && !(o->given.param_flags & ENDS_WITH_TURN))
        finish(o, who);
}

// Forwards, backwards or 0. It also notes whether that is away from the target.
static int8_t choose_way(server_orders *o, float distance) {
    const movement *given = &o->given;
    bool may_flee = given->param_flags & MOVES_AWAY;
    bool only_flees = may_flee && !(given->param_flags & MOVES_TOWARDS);
    o->is_away = only_flees || !(distance > given->distance_to_object);
    if (only_flees)
        return distance < given->min_distance ? 1 : 0;
    if (!o->is_away)
        return 1;
    return may_flee && distance < given->min_distance + EPSILON ? -1 : 0;
}

static bool chooses_to_run(const movement *given, float distance) {
    uint32_t flags = given->param_flags;
    bool is_far = distance - given->distance_to_object > given->walk_run_threshold;
    return flags & ALWAYS_RUNS || (flags & MAY_RUN && (is_far || !(flags & MAY_WALK)));
}

static bool is_busy(const motion_context *who) {
    return who->interpreter->animator.pending.count > 0;
}

// Returns whether the turn is over.
static bool turn_to(server_orders *o, const motion_context *who, float heading) {
    float left = turn_between(heading_now(who), heading);
    if (!o->has_begun) {
        if (is_busy(who))
            return false;
        if (!(fabsf(left) > EPSILON))
            return true;
        o->has_begun = true;
        play(o, who, 0, left > 0 ? 1 : -1);
        return false;
    }
    if (left * (float)o->turn > 0 || fabsf(left) > 90)
        return false;
    who->mover->position.rotation = acd_rotation_of_heading(heading);
    play(o, who, 0, 0);
    return true;
}

static void restart_progress(server_orders *o, float distance) {
    o->recent.distance = o->first.distance = distance;
    o->recent.tick = o->first.tick = o->ticks;
}

static bool has_gained(const server_orders *o, float from, float to, uint32_t since) {
    float gain = o->is_away ? to - from : from - to;
    return gain >= LEAST_GAIN * (float)(o->ticks - since) * ACD_TICK;
}

static bool makes_progress(server_orders *o, float distance) {
    if (o->ticks - o->recent.tick <= SECOND_TICKS)
        return true;
    if (!has_gained(o, o->recent.distance, distance, o->recent.tick))
        return false;
    o->recent.distance = distance;
    o->recent.tick = o->ticks;
    return has_gained(o, o->first.distance, distance, o->first.tick);
}

static void begin_leg(server_orders *o, const motion_context *who, float distance) {
    int8_t way = choose_way(o, distance);
    if (way == 0) {
        enter(o, who, ORDER_LAST_TURN);
        return;
    }
    o->has_begun = true;
    o->runs = chooses_to_run(&o->given, distance);
    restart_progress(o, distance);
    play(o, who, way, 0);
}

static void go_along_leg(server_orders *o, const motion_context *who, float distance) {
    float wanted = bearing(who, &o->target) + (o->is_away && o->forward > 0 ? 180.0f : 0);
    float off = turn_between(heading_now(who), wanted);
    int8_t turn = 0;
    if (!is_busy(who) && fabsf(off) > OFF_BEARING)
        turn = off > 0 ? 1 : -1;
    if (turn != o->turn)
        play(o, who, o->forward, turn);
    if (!makes_progress(o, distance))
        return;
    if (o->is_away ? distance >= o->given.min_distance : distance <= o->given.distance_to_object) {
        play(o, who, 0, 0);
        enter(o, who, ORDER_LAST_TURN);
    } else if (v3_length(position_offset(&o->began_at, &who->mover->position)) >
               o->given.fail_distance) {
        server_orders_end(o, who);
    }
}

// A step that ends hands on to the next at once.
static void advance(server_orders *o, const motion_context *who) {
    if (o->step == ORDER_FIRST_TURN) {
        bool has_turned = turn_to(o, who, o->first_heading);
        if (has_turned)
            enter(o, who, ORDER_LEG);
    }
    if (o->step == ORDER_LEG && o->has_begun)
        go_along_leg(o, who, distance_left(o, who));
    else if (o->step == ORDER_LEG)
        begin_leg(o, who, distance_left(o, who));
    if (o->step == ORDER_LAST_TURN) {
        bool has_turned = turn_to(o, who, o->last_heading);
        if (has_turned)
            finish(o, who);
    }
}

// An object that is not around is taken to be where the order says.
static void begin_order(server_orders *o, const motion_context *who, const order_target *target) {
    movement *given = &o->given;
    bool is_move = given->type == MOVEMENT_TO_OBJECT || given->type == MOVEMENT_TO_POSITION;
    o->target = target ? *target : (order_target){{given->cell, given->origin, QUAT_IDENTITY}};
    o->began_at = who->mover->position;
    o->runs = who->interpreter->raw.hold == HOLD_RUN;
    o->read_at = o->ticks;
    o->first_heading = bearing(who, &o->target);
    o->last_heading = given->heading;
    if (given->type == MOVEMENT_TURN_TO_OBJECT)
        o->last_heading = target ? o->first_heading : given->target_heading;
    else if (target)
        o->last_heading += o->first_heading;
    if (!target)
        given->type = is_move ? MOVEMENT_TO_POSITION : MOVEMENT_TURN_TO_HEADING;
    bool has_leg = is_move && choose_way(o, distance_left(o, who)) != 0;
    enter(o, who, has_leg ? ORDER_FIRST_TURN : ORDER_LAST_TURN);
    if (!v3_is_finite(o->target.position.origin) || !(fabsf(o->last_heading) < 1e4f))
        server_orders_end(o, who);
}

void server_orders_take(server_orders *o, const motion_context *who, const movement *doing,
                        const order_target *target) {
    play_state(who, doing);
    play_actions(o, who, &doing->actions);
    o->given = *doing;
    o->given.actions = (action_list){0};
    o->step = ORDER_NONE;
    o->forward = o->turn = 0;
    o->stick_ticks = doing->type == MOVEMENT_STATE && movement_target(doing) ? SECOND_TICKS : 0;
    if (doing->type >= MOVEMENT_TO_OBJECT && doing->type <= MOVEMENT_TURN_TO_HEADING)
        begin_order(o, who, target);
}

static void read_target(server_orders *o, const motion_context *who, const order_target *target) {
    if (o->ticks - o->read_at < READ_TICKS)
        return;
    o->read_at = o->ticks;
    if (v3_length(position_offset(&o->target.position, &target->position)) <= TARGET_MOVED)
        return;
    o->target = *target;
    restart_progress(o, distance_left(o, who));
}

bool server_orders_tick(server_orders *o, const motion_context *who, const order_target *target,
                        bool has_landed) {
    o->ticks++;
    if (o->step == ORDER_NONE)
        return false;
    const server_orders before = *o;
    o->has_begun &= !has_landed;
    if (target)
        read_target(o, who, target);
    if (!target && movement_target(&o->given))
        server_orders_end(o, who);
    else if (who->mover->flags & MOVER_CONTACT)
        advance(o, who);
    return has_landed || o->step != before.step || o->has_begun != before.has_begun ||
           o->turn != before.turn;
}

// ---- Sticking

bool server_orders_stick(server_orders *o, const motion_context *who, const order_target *target,
                         frame *move) {
    if (o->stick_ticks == 0)
        return false;
    o->stick_ticks--;
    if (o->stick_ticks == 0 || !target)
        server_orders_end(o, who);
    if (!target)
        return false;
    vec3 way = position_offset(&who->mover->position, &target->position);
    float gap = v3_length(way) - o->own_size.radius - target->size.radius - STICK_GAP;
    float longest = STICK_SPEED * who->interpreter->able.run_rate * ACD_TICK;
    move->rotation = acd_rotation_of_heading(bearing(who, target));
    move->origin = quat_rotate(move->rotation, v3(0, clamp_float(gap, -longest, longest), 0));
    return true;
}

void body_displace(const acd_view *view, const motion_context *who, frame move) {
    mover *m = who->mover;
    frame goal = {v3_add(m->position.origin, move.origin), move.rotation};
    move_report report;
    bool has_way = v3_length(move.origin) > EPSILON && m->in_cell && m->shape.sphere_count > 0;
    bool moved = has_way && mover_move(view, m, goal, &report);
    if (moved)
        body_after_commit(who, &report, NULL);
    else
        m->position.rotation = move.rotation;
}
