#include "soak/soak.h"

#include "player/player.h"

#include <acdream/text.h>

#include <inttypes.h>
#include <stdio.h>

enum {
    HUMAN = 0x02000001,
    PLAIN_MOTIONS = 0x09000001,
    LINKED_MOTIONS = 0x09000003,
};

typedef struct {
    soak *run;
    uint64_t number, random;
    size_t place_count;
    acd_player *player;
    acd_position haunt; // The place that it last went to.
    judge referee;
    uint64_t ticks;
    uint32_t arrivals;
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

static void count(round_state *r, unsigned found, const acd_position *where) {
    for (violation kind = 0; found >> kind; kind++) {
        r->run->totals.violations[kind] += found >> kind & 1;
        if (!((found & ~r->reported) >> kind & 1) || !r->run->report)
            continue;
        char line[ACD_POSITION_TEXT + 100], loc[ACD_POSITION_TEXT];
        snprintf(line, sizeof line, "round %" PRIu64 ", tick %" PRIu64 ": %s at %s", r->number,
                 r->ticks, violation_name(kind), acd_format_loc(where, loc));
        r->run->report(r->run->report_user, line);
    }
    r->reported |= found;
}

// `input` is NULL in portal space.
static void after_tick(void *user, const acd_input *input, const acd_step_events *step) {
    round_state *r = user;
    soak_totals *totals = &r->run->totals;
    acd_player_state state;
    acd_player_get_state(r->player, &state);
    if (state.arrivals != r->arrivals) {
        r->arrivals = state.arrivals;
        totals->teleports++;
        count(r, judge_arrival(&r->referee, &state.body), &state.body.position);
    }
    if (!input)
        return;
    r->ticks++;
    totals->ticks++;
    totals->airborne_ticks += state.body.ground != ACD_GROUND_STANDING;
    totals->indoor_ticks += id_is_room(state.body.position.cell);
    totals->obstructed_ticks += (step->flags & ACD_STEP_OBSTRUCTED) != 0;
    totals->jumps += (step->flags & ACD_STEP_JUMPED) != 0;
    unsigned found = judge_tick(&r->referee, input, step->flags, &state.body);
    found |= (unsigned)!v3_is_finite(state.pose.origin) << VIOLATION_NOT_FINITE;
    count(r, found, &state.body.position);
}

static acd_status choose_haunt(round_state *r, size_t index, acd_error *error) {
    return acd_parse_location(acd_player_view(r->player),
                              acd_world_place_name(r->run->world, index), 0, &r->haunt, error);
}

// Half of the teleports aim beside or above a place: into the air, or into a wall.
static acd_status teleport(round_state *r, acd_error *error) {
    acd_status status = choose_haunt(r, (size_t)(draw(r) * (double)r->place_count), error);
    acd_position to = r->haunt;
    if (draw(r) < 0.5) {
        to.origin.x += between(r, -8, 8);
        to.origin.y += between(r, -8, 8);
        to.origin.z += draw(r) < 0.5 ? between(r, 0, 12) : 0;
    }
    acd_player_teleport(r->player, &to);
    return status;
}

// Turning back keeps the player among the walls and slopes that places are named for.
static void turn(round_state *r) {
    acd_vec3 back = acd_position_offset(&r->referee.last.position, &r->haunt);
    double choice = draw(r);
    acd_player_face(r->player, choice < 0.4   ? acd_heading_of_direction(back)
                               : choice < 0.6 ? 90 * floorf(between(r, 0, 4))
                                              : between(r, 0, 360));
}

static acd_status act(round_state *r, acd_error *error) {
    double choice = draw(r);
    if (choice < 0.03)
        return teleport(r, error);
    if (choice < 0.08) {
        acd_player_stop(r->player);
    } else if (choice < 0.18) {
        acd_player_jump(r->player, between(r, 0.01, 1));
    } else if (choice < 0.40) {
        turn(r);
    } else if (choice < 0.55) {
        acd_player_key(r->player, ACD_KEY_FORWARD, true);
    } else {
        acd_key key = (acd_key)(draw(r) * (ACD_KEY_AUTORUN + 1));
        acd_player_key(r->player, key, draw(r) < 0.35);
    }
    return ACD_OK;
}

static acd_status play(round_state *r, acd_error *error) {
    acd_status status = ACD_OK;
    double idle = 0;
    while (status == ACD_OK && r->ticks < SOAK_ROUND_TICKS) {
        double frame_time = draw(r) < 0.02 ? between(r, 0.1, 0.6) : between(r, 0.002, 0.07);
        status = acd_player_update(r->player, frame_time, error);
        idle -= frame_time;
        if (idle > 0 || status != ACD_OK)
            continue;
        status = act(r, error);
        // Long pauses, since a new key might free a body that is stuck.
        idle = draw(r) < 0.06 ? between(r, 1, 5) : between(r, 0, 0.4);
    }
    return status;
}

static acd_status measure_body(round_state *r, float run_rate, acd_error *error) {
    arena memory = {0};
    dat_setup human;
    acd_status status = dat_load_setup(r->run->world->files.portal, HUMAN, &memory, &human, error);
    if (status == ACD_OK && human.sphere_count < 2)
        status = error_set(error, ACD_ERROR_FORMAT, "the human has fewer than two spheres");
    // A tick plays whole frames of the run, of 4/30 m each, and a sidestep may be added.
    if (status == ACD_OK)
        r->referee = (judge){r->run->map,
                             {human.spheres[0].center, human.spheres[1].center},
                             human.spheres[0].radius,
                             .stride = (ceilf(run_rate) + 0.5) * 4 / 30};
    arena_free(&memory);
    return status;
}

static uint32_t choose_motion_table(const round_state *r) {
    arena memory = {0};
    dat_bytes bytes;
    bool linked =
        r->number / r->place_count % 2 == 1 &&
        dat_read(r->run->world->files.portal, LINKED_MOTIONS, &memory, &bytes, NULL) == ACD_OK;
    arena_free(&memory);
    return linked ? LINKED_MOTIONS : PLAIN_MOTIONS;
}

static acd_status begin(round_state *r, acd_error *error) {
    acd_skills skills = {.run_rate = draw(r) < 0.25 ? 1 : 0};
    if (skills.run_rate == 0)
        skills.run_rate = between(r, 1, 3.2);
    skills.jump_skill = between(r, 0, 400);
    acd_player_options options = {
        .body = {&r->run->rules, &skills, HUMAN, choose_motion_table(r)},
        .record_ticks = r->run->trace_path ? ACD_RECORD_ALL : 0,
    };
    acd_status status = measure_body(r, skills.run_rate, error);
    if (status == ACD_OK)
        status = acd_player_create(r->run->world, &options, &r->player, error);
    if (status == ACD_OK)
        status = choose_haunt(r, r->number % r->place_count, error);
    if (status == ACD_OK)
        status = acd_player_place(r->player, &r->haunt, 0, error);
    if (status != ACD_OK)
        return status;
    r->player->observer.ticked = after_tick;
    r->player->observer.user = r;
    acd_player_state state;
    acd_player_get_state(r->player, &state);
    count(r, judge_arrival(&r->referee, &state.body), &state.body.position);
    return ACD_OK;
}

static acd_status write_trace(const round_state *r, acd_error *error) {
    acd_trace *trace = NULL;
    acd_status status = acd_player_trace(r->player, &trace, error);
    if (status == ACD_OK)
        status = acd_trace_write(trace, r->run->trace_path, error);
    acd_trace_free(trace);
    return status;
}

acd_status soak_play_round(soak *run, uint64_t round, acd_error *error) {
    round_state r = {run, round, .random = run->seed << 32 ^ round};
    while (acd_world_place_name(run->world, r.place_count))
        r.place_count++;
    if (r.place_count == 0)
        return error_set(error, ACD_ERROR_NOT_FOUND, "the soak needs a places.json with places");
    acd_status status = begin(&r, error);
    if (status == ACD_OK)
        status = play(&r, error);
    if (status == ACD_OK && run->trace_path)
        status = write_trace(&r, error);
    acd_player_free(r.player);
    return status;
}

uint64_t soak_violations(const soak_totals *totals) {
    uint64_t sum = 0;
    for (violation kind = 0; kind < VIOLATION_COUNT; kind++)
        sum += totals->violations[kind];
    return sum;
}
