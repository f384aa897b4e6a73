#include "soak/soak.h"

#include "soak/sub_steps.h"
#include "trace/trace.h"

#include <acdream/text.h>

#include <inttypes.h>
#include <stdio.h>

#define HELD_WITHIN 0.1f // A body that stays this near one spot may be trapped.
#define HELD_FOR 1.5f

enum {
    HUMAN = 0x02000001,
    PLAIN_MOTIONS = 0x09000001,
    LINKED_MOTIONS = 0x09000003,
};

typedef struct {
    soak *run;
    uint64_t number, random;
    size_t place_count;
    acd_view *view;
    acd_body body;
    acd_input input;
    float tick_length;  // 0 for another on every tick.
    acd_position haunt; // The place that it last went to.
    acd_position held_at;
    float held_for;
    judge referee;
    acd_trace *trace;
    uint64_t ticks;
    unsigned reported;
} round_state;

// From 0 up to 1 (SplitMix64).
static double draw(round_state *r) {
    uint64_t z = r->random += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return (double)((z ^ z >> 31) >> 11) / 0x1p53;
}

static float between(round_state *r, double low, double high) {
    return (float)(low + (high - low) * draw(r));
}

static size_t draw_index(round_state *r, size_t count) {
    return (size_t)(draw(r) * (double)count);
}

static acd_body_state state_of(const acd_body *body) {
    acd_body_state state;
    acd_body_get_state(body, &state);
    return state;
}

static void count(round_state *r, unsigned found) {
    static const char *const owners[] = {"object", "shell", "room"};
    for (violation kind = 0; found >> kind; kind++) {
        r->run->totals.violations[kind] += found >> kind & 1;
        if (!((found & ~r->reported) >> kind & 1) || !r->run->report)
            continue;
        char line[ACD_POSITION_TEXT + 300], loc[ACD_POSITION_TEXT];
        *(strchr(acd_format_loc(&r->body.mover.position, loc), ']') + 1) = 0;
        snprintf(line, sizeof line,
                 "round %" PRIu64 ", tick %" PRIu64 ": %s, Setup 0x%08X at scale %g, at %s",
                 r->number, r->ticks, violation_name(kind), r->body.setup, (double)r->body.scale,
                 loc);
        const solid *wall = r->referee.wall;
        if (wall && (kind == VIOLATION_THROUGH_WALL || kind == VIOLATION_INSIDE_WALL))
            snprintf(line + strlen(line), 100,
                     "; %s 0x%08X, polygon %u with normal z %.2f, %.2f m deep", owners[wall->owner],
                     wall->model, wall->polygon, wall->normal.z, r->referee.depth);
        r->run->report(r->run->report_user, line);
    }
    r->reported |= found;
}

// ---- One tick

// Asked once for each stay, since it takes a thousand ticks to be sure.
static bool has_become_trapped(round_state *r, float dt) {
    const acd_position *at = &r->body.mover.position;
    if (v3_length(position_offset(&r->held_at, at)) > HELD_WITHIN) {
        r->held_at = *at;
        r->held_for = 0;
    }
    if (!mover_stands(&r->body.mover))
        return false;
    bool is_due = r->held_for < HELD_FOR && r->held_for + dt >= HELD_FOR;
    r->held_for += dt;
    return is_due && is_trapped(r->view, &r->body, r->tick_length ? r->tick_length : dt);
}

static bool record_row(round_state *r, float dt) {
    trace_output output = trace_output_of(&r->body);
    return !r->trace || trace_add_row(r->trace, &(trace_input){dt, r->input}, &output);
}

static acd_status tick(round_state *r, float dt, acd_error *error) {
    soak_totals *totals = &r->run->totals;
    const acd_body before = r->body;
    acd_step_events step;
    if (acd_body_step(r->view, &r->body, &r->input, dt, &step) != ACD_OK || !record_row(r, dt))
        return error_no_memory(error);
    acd_body_state now = state_of(&r->body);
    r->ticks++;
    totals->ticks++;
    totals->airborne_ticks += now.ground != ACD_GROUND_STANDING;
    totals->indoor_ticks += id_is_room(now.position.cell);
    totals->obstructed_ticks += (step.flags & ACD_STEP_OBSTRUCTED) != 0;
    totals->jumps += (step.flags & ACD_STEP_JUMPED) != 0;
    unsigned found = judge_tick(&r->referee, &r->input, dt, step.flags, &now);
    found = judge_sub_steps(&r->referee, found, r->view, &before, &r->input, dt);
    if (!r->run->only_human)
        found &= ~(1u << VIOLATION_AIRBORNE_ON_FLOOR | 1u << VIOLATION_PHANTOM);
    if (has_become_trapped(r, dt))
        found |= 1u << VIOLATION_TRAPPED;
    count(r, found);
    r->input.face = false;
    r->input.charge = 0;
    r->input.jump = 0;
    return ACD_OK;
}

// ---- Playing

static acd_status choose_haunt(round_state *r, size_t index, acd_error *error) {
    return acd_parse_location(r->view, acd_world_place_name(r->run->world, index), 0, &r->haunt,
                              error);
}

static void judge_new_place(round_state *r) {
    acd_body_state now = state_of(&r->body);
    r->held_for = 0;
    count(r, judge_arrival(&r->referee, &now));
}

// Half of the teleports aim beside or above a place: into the air, or into a wall.
static acd_status teleport(round_state *r, acd_error *error) {
    acd_status status = choose_haunt(r, draw_index(r, r->place_count), error);
    acd_position to = r->haunt;
    if (draw(r) < 0.5) {
        to.origin.x += between(r, -8, 8);
        to.origin.y += between(r, -8, 8);
        to.origin.z += draw(r) < 0.5 ? between(r, 0, 12) : 0;
    }
    if (status != ACD_OK || acd_body_place(r->view, &r->body, &to, 0, NULL) != ACD_OK)
        return status;
    r->run->totals.teleports++;
    judge_new_place(r);
    trace_event event = {EVENT_TELEPORT, .object = {.position = to}};
    return !r->trace || trace_add_event(r->trace, event) ? ACD_OK : error_no_memory(error);
}

// Turning back keeps the body among the walls and slopes that places are named for.
static void turn(round_state *r) {
    acd_vec3 back = acd_position_offset(&r->body.mover.position, &r->haunt);
    double choice = draw(r);
    r->input.face = true;
    if (choice < 0.4)
        r->input.heading = acd_heading_of_direction(back);
    else
        r->input.heading = choice < 0.6 ? 90 * floorf(between(r, 0, 4)) : between(r, 0, 360);
}

static int8_t draw_key(round_state *r) {
    if (draw(r) < 0.55)
        return 0;
    return (int8_t)(draw(r) < 0.5 ? 1 : -1);
}

static void change_a_key(round_state *r) {
    acd_input *keys = &r->input;
    double choice = draw(r);
    if (choice < 0.25)
        keys->forward = draw_key(r);
    else if (choice < 0.5)
        keys->right = draw_key(r);
    else if (choice < 0.75)
        keys->turn = draw_key(r);
    else if (choice < 0.9)
        keys->run = draw(r) < 0.65;
    else
        keys->charge = (int8_t)(draw(r) < 0.35 ? 1 : -1);
}

static acd_status act(round_state *r, acd_error *error) {
    double choice = draw(r);
    if (choice < 0.03)
        return teleport(r, error);
    if (choice < 0.08)
        r->input = (acd_input){.run = true, .charge = -1};
    else if (choice < 0.18)
        r->input.jump = between(r, 0.01, 1);
    else if (choice < 0.40)
        turn(r);
    else if (choice < 0.55)
        r->input.forward = 1;
    else
        change_a_key(r);
    return ACD_OK;
}

static float draw_tick_length(round_state *r) {
    if (r->tick_length > 0)
        return r->tick_length;
    return draw(r) < 0.1 ? between(r, 0.05, 0.2) : between(r, 0.005, 0.05);
}

static acd_status play(round_state *r, acd_error *error) {
    acd_status status = ACD_OK;
    float idle = 0;
    while (status == ACD_OK && r->ticks < SOAK_ROUND_TICKS) {
        float dt = draw_tick_length(r);
        idle -= dt;
        if (idle <= 0) {
            status = act(r, error);
            // Long pauses, since a new key might free a body that is stuck.
            idle = draw(r) < 0.06 ? between(r, 1, 5) : between(r, 0, 0.4);
        }
        if (status == ACD_OK)
            status = tick(r, dt, error);
    }
    return status;
}

// ---- Who plays

static uint32_t if_present(const round_state *r, uint32_t id, uint32_t otherwise) {
    arena memory = {0};
    dat_bytes bytes;
    bool present = dat_read(r->run->world->files.portal, id, &memory, &bytes, NULL) == ACD_OK;
    arena_free(&memory);
    return present ? id : otherwise;
}

// Each is the usual one in half of the rounds.
static void vary_body(round_state *r, acd_body_options *options) {
    static const uint32_t walkers[] = {0x02000002, 0x02000003, 0x02000006, 0x02000007};
    static const float scales[] = {0.1f, 0.25f, 0.5f, 0.75f, 0.9f, 1.1f, 1.2f, 1.3f, 2, 3, 4};
    static const float tick_lengths[] = {0, 0, 0.005f, 1.0f / 60, 0.1f, 0.2f};
    if (draw(r) < 0.5)
        options->setup = if_present(r, walkers[draw_index(r, COUNT_OF(walkers))], HUMAN);
    if (draw(r) < 0.5)
        options->scale = scales[draw_index(r, COUNT_OF(scales))];
    if (draw(r) < 0.5)
        r->tick_length = tick_lengths[draw_index(r, COUNT_OF(tick_lengths))];
    if (draw(r) < 0.2)
        options->state = ACD_STATE_WALKER & ~ACD_STATE_EDGE_SLIDE;
}

static acd_status make_body(round_state *r, acd_error *error) {
    acd_skills skills = {.run_rate = draw(r) < 0.25 ? 1 : between(r, 1, 4.5)};
    skills.jump_skill = between(r, 0, 800);
    bool linked = r->number / r->place_count % 2 == 1;
    acd_body_options options = {&r->run->rules, &skills, HUMAN,
                                linked ? if_present(r, LINKED_MOTIONS, 0) : PLAIN_MOTIONS, 1};
    r->tick_length = ACD_TICK;
    if (!r->run->only_human)
        vary_body(r, &options);
    acd_status status = acd_body_init(r->view, &r->body, &options, error);
    if (status != ACD_OK)
        return status;
    const sphere *spheres = r->body.mover.shape.spheres;
    r->referee = (judge){r->run->map,
                         {spheres[FOOT].center, spheres[HEAD].center},
                         spheres[FOOT].radius,
                         options.scale,
                         .run_rate = skills.run_rate};
    return ACD_OK;
}

// A large body does not fit everywhere, so it takes the next place where it does.
static acd_status enter_world(round_state *r, acd_error *error) {
    acd_status status = ACD_ERROR_BLOCKED;
    for (size_t i = 0; status != ACD_OK && i < r->place_count; i++) {
        status = choose_haunt(r, (r->number + i) % r->place_count, error);
        if (status == ACD_OK)
            status = acd_body_place(r->view, &r->body, &r->haunt, 0, error);
    }
    if (status != ACD_OK)
        return status;
    judge_new_place(r);
    if (!r->run->trace_path)
        return ACD_OK;
    trace_header header = trace_header_of(&r->body);
    header.start = r->haunt;
    r->trace = trace_create("the soak", "", &header);
    return r->trace && record_row(r, 0) ? ACD_OK : error_no_memory(error);
}

acd_status soak_play_round(soak *run, uint64_t round, acd_error *error) {
    round_state r = {run, round, .random = run->seed << 32 ^ round};
    while (acd_world_place_name(run->world, r.place_count))
        r.place_count++;
    if (r.place_count == 0)
        return error_set(error, ACD_ERROR_NOT_FOUND, "the soak needs a places.json with places");
    acd_status status = acd_view_create(run->world, &r.view, error);
    if (status == ACD_OK)
        status = make_body(&r, error);
    if (status == ACD_OK)
        status = enter_world(&r, error);
    if (status == ACD_OK)
        status = play(&r, error);
    if (status == ACD_OK && r.trace)
        status = acd_trace_write(r.trace, run->trace_path, error);
    acd_trace_free(r.trace);
    acd_view_free(r.view);
    return status;
}

uint64_t soak_violations(const soak_totals *totals) {
    uint64_t sum = 0;
    for (violation kind = 0; kind < VIOLATION_COUNT; kind++)
        sum += totals->violations[kind];
    return sum;
}
