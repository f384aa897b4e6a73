// From waypoints to runs and jumps.
#include "route/proof.h"

#include "math/trig.h"
#include "route/aim.h"

#include <assert.h>
#include <stdlib.h>

#define CLEARANCE 0.35f
#define USUAL_SHORTFALL 0.2f // By which a body that does not coast stops short of its aim.
#define LONGEST_LEG 120.0f
#define MOST_TURN 10.0f    // Degrees by which a jump is varied,
#define MOST_RECHARGE 0.3f // and the share of its charge.

enum {
    TRIES_FOR_JUMP = 16,
    TRIES_FOR_RIM = 160, // Whether a rim catches the body turns on millimetres.
};

static footing body_footing(const proof *p) {
    return footing_of(&p->now.walker.body.mover, p->now.walker.inside);
}

// ---- Runs

// A server joins the positions that it is told, a second apart, by straight lines, and so might cut
// a corner through a portal. Letting the keys go tells it of the corner.
static bool is_corner_to_report(const proof *p, const waypoint *corner) {
    const move_sim *sim = p->sim;
    vec3 at = footing_point(sim, &corner->at);
    for (size_t i = 0; sim->live && i < sim->portals.capacity; i++) {
        acd_object portal;
        if (!sim->portals.slots[i].value ||
            !acd_layer_get(sim->layer, sim->portals.slots[i].id, &portal))
            continue;
        if (distance_between(position_point(sim, &portal.position), at) < sim->run_speed + 2)
            return true;
    }
    return false;
}

// Jumps begin at rest, as they do in a .nav file.
static bool is_stop(const proof *p, const waypoint *at) {
    bool last = at + 1 == p->way.items + p->way.count;
    return last || at[1].arrival.kind == ACD_LEG_JUMP || at[1].arrival.kind == ACD_LEG_USE ||
           is_corner_to_report(p, at);
}

// A leg ends short of its aim, so to end on a place it aims `past` metres beyond.
static bool run_past(proof *p, const waypoint *to, bool walk, float past) {
    const footing *place = &to->at;
    bool stop = is_stop(p, to);
    if (stop && p->coasts)
        past -= USUAL_SHORTFALL;
    acd_leg leg = {ACD_LEG_RUN, walk && !p->sim->options.no_walk_key, stop,
                   .to = proof_aim(p, place->cell, place->origin, past)};
    const proof_progress before = p->now;
    bool ended = proof_play_through_doors(p, leg) && (!stop || proof_rest(p));
    // A leg would also end at the foot of a step whose top was meant.
    float flat = flat_distance(body_point(p), footing_point(p->sim, place));
    if (ended && fabsf(body_point(p).z - place->origin.z) <= 0.3f + 1.2f * flat)
        return true;
    p->now = before;
    return false;
}

static bool run_to(proof *p, const waypoint *to) {
    float stride = p->sim->run_speed * ACD_TICK;
    return run_past(p, to, false, max_float(ARRIVED_ON_MAP - stride / 2, 0));
}

static bool creep_to(proof *p, const waypoint *to) {
    return run_past(p, to, true, ARRIVED_ON_MAP - 0.04f) || run_past(p, to, true, 0.15f) ||
           run_past(p, to, true, 0);
}

static bool get_to(proof *p, const waypoint *to) {
    return run_to(p, to) || creep_to(p, to) || run_past(p, to, false, 0);
}

// ---- Straightening

static bool is_walk(const proof *p, size_t index) {
    return index < p->way.count && p->way.items[index].arrival.kind == ACD_LEG_RUN;
}

// Moves a waypoint that hugs a wall or a rim away from it.
static void give_room(proof *p, size_t index) {
    static const float ways[8][2] = {{1, 0},  {0.7f, 0.7f},   {0, 1},  {-0.7f, 0.7f},
                                     {-1, 0}, {-0.7f, -0.7f}, {0, -1}, {0.7f, -0.7f}};
    move_sim *sim = p->sim;
    waypoint *own = &p->way.items[index];
    vec3 at = footing_point(sim, &own->at), away = v3(0, 0, 0);
    for (int i = 0; i < 8; i++) {
        vec3 way = v3(ways[i][0], ways[i][1], 0);
        if (move_sim_walk(sim, &own->at, v3_add(at, v3_scale(way, CLEARANCE)), GAIT_CLEAN)
                .obstructed)
            away = v3_sub(away, way);
    }
    if (!v3_normalize(&away))
        return;
    walked moved = move_sim_walk(sim, &own->at, v3_add(at, v3_scale(away, CLEARANCE)), GAIT_CLEAN);
    if (moved.reached && move_sim_connects(sim, &own[-1].at, &moved.end, GAIT_CLEAN) &&
        move_sim_connects(sim, &moved.end, &own[1].at, GAIT_CLEAN))
        own->at = moved.end;
}

static bool is_in_sight(proof *p, size_t index) {
    footing here = body_footing(p);
    const footing *there = &p->way.items[index].at;
    return flat_distance(body_point(p), footing_point(p->sim, there)) < LONGEST_LEG &&
           move_sim_connects(p->sim, &here, there, GAIT_WIDE);
}

// Gallops ahead, looking past one hidden waypoint, and then halves the gap.
static size_t farthest_in_sight(proof *p) {
    // A portal or a use is no place to run to.
    size_t end = p->way.count;
    if (p->way.items[end - 1].arrival.object)
        end--;
    const size_t last = end - 1;
    size_t seen = p->reached + 1, hidden = end, tried = seen;
    for (size_t ahead = 2, misses = 0; misses < 2 && tried < last; ahead *= 2) {
        tried = p->reached + ahead < last ? p->reached + ahead : last;
        if (is_in_sight(p, tried)) {
            misses = 0;
            seen = tried;
            hidden = end;
        } else {
            if (misses == 0)
                hidden = tried;
            misses++;
        }
    }
    while (hidden - seen > 1) {
        size_t middle = (seen + hidden) / 2;
        if (is_in_sight(p, middle))
            seen = middle;
        else
            hidden = middle;
    }
    return seen;
}

// ---- Links

static bool take_jump(proof *p, const waypoint *next);

// There is no stepping aside in a rim catch, so one is good only if the jump onwards works from it.
// On a rim the body may stand and yet be unable to walk, so that is tried too.
static bool can_go_on(proof *p, const waypoint *next) {
    const footing end = body_footing(p);
    const waypoint *after = next + 1 < p->way.items + p->way.count ? next + 1 : NULL;
    bool hangs = next->at.hanging && after;
    if (hangs && after->arrival.kind == ACD_LEG_JUMP)
        return is_in_rim_catch(p->sim, &end, footing_point(p->sim, &next->at)) &&
               (after->at.hanging || take_jump(p, after));
    if (!hangs && !move_sim_connects(p->sim, &end, &next->at, GAIT_GROPE))
        return false;
    if (!after || after->arrival.kind != ACD_LEG_RUN)
        return true;
    return get_to(p, after) || (creep_to(p, next) && get_to(p, after));
}

static bool has_landed(proof *p, const waypoint *next) {
    const proof_progress landed = p->now;
    bool good = can_go_on(p, next);
    p->now = landed;
    return good;
}

// The same jump for 0, and then ones that spiral out from it.
static acd_leg varied(jump how, int number, int count) {
    sin_cos way = trig_sin_cos(GOLDEN_ANGLE * number);
    float size = sqrtf((float)number / (float)count);
    float heading = how.heading + MOST_TURN * size * (float)way.sin;
    float extent = how.extent * (1 + MOST_RECHARGE * size * (float)way.cos);
    return (acd_leg){ACD_LEG_JUMP, how.walk, .heading = fmodf(roundf(heading * 10) / 10 + 360, 360),
                     .extent = min_float(ceilf(extent * 100 - 0.01f) / 100, 1)};
}

// The body is a little off the place where the search jumped, so the jump may have to differ too.
static bool take_jump(proof *p, const waypoint *next) {
    const proof_progress before = p->now;
    int tries = next->at.hanging ? TRIES_FOR_RIM : TRIES_FOR_JUMP;
    for (int i = 0; i < tries; i++) {
        if (proof_play(p, varied(next->arrival.jump, i, tries)) && has_landed(p, next))
            return true;
        p->now = before;
    }
    return false;
}

static bool take_link(proof *p, const waypoint *next) {
    switch (next->arrival.kind) {
    case ACD_LEG_RUN:
        return get_to(p, next);
    case ACD_LEG_JUMP:
        return take_jump(p, next);
    case ACD_LEG_PORTAL:
        return proof_enter_portal(p, next->arrival.object);
    case ACD_LEG_USE:
        return proof_use(p, next->arrival.object);
    case ACD_LEG_WAIT:
    case ACD_LEG_RECALL:
    case ACD_LEG_DOOR:
    case ACD_LEG_REST:
        break;
    }
    assert(!"the search makes no such link");
    return false;
}

static bool is_within(const proof *p, const waypoint *goal, float reach) {
    return flat_distance(body_point(p), footing_point(p->sim, &goal->at)) <= reach &&
           fabsf(body_point(p).z - goal->at.origin.z) <= ARRIVED_IN_HEIGHT;
}

// Where the last stride ends depends on the aim, so that is tried nearer and nearer.
static bool stop_at(proof *p, const waypoint *goal, bool walk) {
    static const float reaches[] = {ARRIVED_ON_MAP / 2, ARRIVED_ON_MAP - 0.02f};
    const proof_progress before = p->now;
    for (size_t i = 0; i < COUNT_OF(reaches); i++)
        for (int nearer = 0; nearer < 6; nearer++) {
            if (run_past(p, goal, walk, USUAL_SHORTFALL - 0.1f * (float)nearer) &&
                is_within(p, goal, reaches[i]))
                return true;
            p->now = before;
        }
    return false;
}

static bool take_last_link(proof *p, const waypoint *goal) {
    const proof_progress before = p->now;
    bool walk = goal->arrival.kind == ACD_LEG_RUN;
    if (walk && (stop_at(p, goal, false) || stop_at(p, goal, true)))
        return true;
    if (!walk && take_link(p, goal) &&
        (is_within(p, goal, ARRIVED_ON_MAP / 2) || stop_at(p, goal, true)))
        return true;
    p->now = before;
    return false;
}

static bool take_short_cut(proof *p) {
    const size_t next = p->reached + 1, last = p->way.count - 1;
    for (size_t far = farthest_in_sight(p); far > next; far = (next + far) / 2) {
        const waypoint *there = &p->way.items[far];
        bool got_there = far == last ? stop_at(p, there, false) : run_to(p, there);
        if (got_there) {
            p->reached = far;
            return true;
        }
    }
    return false;
}

static bool take_next_link(proof *p) {
    const waypoint *next = &p->way.items[p->reached + 1];
    bool ends_at_place = p->reached + 2 == p->way.count && !next->arrival.object;
    return ends_at_place ? take_last_link(p, next) : take_link(p, next);
}

static void set_out(proof *p) {
    p->now = p->start;
    p->reached = 0;
    p->too_soon = 0;
    proof_play(p, (acd_leg){ACD_LEG_WAIT, .ticks = p->delay});
}

proof_state proof_step(proof *p) {
    assert(p->reached + 1 < p->way.count);
    if (!take_short_cut(p)) {
        p->shut_door = 0;
        bool taken = take_next_link(p);
        // The link may work only from the very place where the search made it.
        if (!taken && !p->too_soon && creep_to(p, &p->way.items[p->reached]))
            taken = take_next_link(p);
        // Waiting at the start keeps the body well clear of the portal meanwhile.
        if (!taken && p->too_soon && p->delay < 2 * PORTAL_PAUSE_TICKS) {
            p->delay += p->too_soon;
            set_out(p);
            return PROOF_GOING;
        }
        if (!taken)
            return PROOF_FAILED;
        p->reached++;
    }
    return p->reached + 1 == p->way.count ? PROOF_DONE : PROOF_GOING;
}

void proof_begin(proof *p, const path *way) {
    p->delay = 0;
    p->way.count = 0;
    set_out(p);
    for (size_t i = 0; i < way->count; i++)
        p->sim->failed |= !ARRAY_PUSH(p->way, way->items[i]);
    for (size_t i = 1; i < p->way.count; i++)
        if (p->way.items[i].tight && is_walk(p, i) && is_walk(p, i + 1))
            give_room(p, i);
}

static bool would_coast(move_sim *sim, walker trial) {
    walker_step(sim, &trial, &(acd_input){.forward = 1, .run = true});
    trial.body.mover.flags |= MOVER_STANDING; // That step may have left a ledge.
    return body_coast(sim->view, &trial.body) > 0;
}

void proof_init(proof *p, move_sim *sim, const proof_progress *start) {
    *p = (proof){sim, *start, .coasts = would_coast(sim, start->walker)};
    p->start.leg_count = 0;
    p->start.hotspot = 0;
    p->now = p->start;
}

void proof_free(proof *p) {
    free(p->legs.items);
    free(p->way.items);
    idmap_free(&p->unavoidable);
}
