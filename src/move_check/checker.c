// Judging a report: by its speed, then by its height, and then by what is in the way.
#include "move_check/move_check.h"

#include "world/layer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define USUAL_LAG 0.2f
#define SKID_SECONDS 0.334f // Friction stops a flight's speed within what it covers in this time.
#define HOPPING_GAIN 1.25f  // Jump after jump, each with its skid, is so much faster than a run.
#define SKIDS_A_SECOND 1.0f // That gives a little more than hopping gains.
#define SLIDE_SLOPE 0.4f    // A way down was no fall unless so much steeper than its ends.
#define SLOWEST_SLIDE 0.5f  // In m/s.

acd_status acd_move_checker_create(const acd_move_check_options *options,
                                   acd_move_checker **checker, acd_error *error) {
    acd_move_check_options asked = options ? *options : (acd_move_check_options){0};
    *checker = NULL;
    if (!(asked.lag >= 0 && asked.lag <= 60))
        return error_set(error, ACD_ERROR_ARGUMENT, "the lag must be from 0 to 60 seconds");
    *checker = calloc(1, sizeof **checker);
    if (!*checker)
        return error_no_memory(error);
    asked.lag = asked.lag > 0 ? asked.lag : USUAL_LAG;
    (*checker)->options = asked;
    return ACD_OK;
}

void acd_move_checker_free(acd_move_checker *checker) {
    free(checker);
}

void acd_move_checker_restart(acd_move_checker *checker) {
    checker->has_begun = false;
}

static PRINTF_LIKE(3) void refuse(acd_move_verdict *verdict, acd_move_outcome outcome,
                                  const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->reason, sizeof verdict->reason, format, arguments);
    va_end(arguments);
    verdict->outcome = outcome;
}

// ---- Flights

static float lag_of(const hearing *h, const acd_move_report *report) {
    return h->checker->options.lag + report->held_up;
}

// The highest that the last jump can have left the foot by the time of a report.
static float jump_top_at(const hearing *h, const acd_move_report *when) {
    const checked_report *takeoff = &h->checker->takeoff;
    const float to_apex = h->limits.jump_speed / h->limits.gravity;
    float falling =
        max_float((float)(when->time - takeoff->report.time) - lag_of(h, when) - to_apex, 0);
    return takeoff->foot.origin.z + h->limits.jump_height -
           h->limits.gravity / 2 * falling * falling;
}

static bool was_in_jump(const hearing *h) {
    const checked_report *last = &h->checker->last;
    return jump_top_at(h, &last->report) >= last->foot.origin.z;
}

static float unreported_jump(const hearing *h) {
    return h->checker->options.jumps_are_reported ? 0 : h->limits.jump_height;
}

static bool is_slow(const acd_move_verdict *move) {
    return move->distance < SLOWEST_SLIDE * move->seconds;
}

// What it has lost in height may have become speed, down a slope that is too steep to stand on.
static float find_flight_speed(const hearing *h) {
    const acd_move_checker *c = h->checker;
    const float from = c->last.foot.origin.z, to = h->now.foot.origin.z;
    const float slope = SLIDE_SLOPE + max_float(c->last.slope, h->now.slope);
    const bool has_fallen =
        from - to > max_float(h->limits.step_down, slope * h->verdict->distance);
    if (!was_in_jump(h) && !has_fallen && c->options.jumps_are_reported &&
        c->last.ground == ACD_GROUND_STANDING && h->now.ground == ACD_GROUND_STANDING)
        return 0;
    float top = max_float(from, c->footing.foot.origin.z) + unreported_jump(h);
    top = max_float(top, jump_top_at(h, &c->footing.report));
    float lost = max_float(top - min_float(from, to), 0);
    const float launch = h->limits.launch_speed;
    const float speed = sqrtf(launch * launch + 2 * h->limits.gravity * lost);
    if (c->last.ground != ACD_GROUND_STEEP || is_slow(h->verdict))
        return speed;
    // A slide along a gully gathers speed as a free fall does, however little it drops.
    const float sliding = (float)(h->now.report.time - c->rested);
    return max_float(speed, min_float(h->limits.gravity * sliding, TOP_SPEED));
}

// ---- The three tests

// What it may have in hand: a late report, a skid, and a sub-step.
static float most_spare(const hearing *h) {
    float skid = max_float(h->limits.launch_speed, h->now.flight_speed) * SKID_SECONDS;
    return h->limits.run_speed * lag_of(h, &h->now.report) + skid + h->limits.radius;
}

static void judge_speed(hearing *h) {
    const acd_move_checker *c = h->checker;
    acd_move_verdict *v = h->verdict;
    v->distance = sqrtf(
        v3_flat_length_sq(position_offset(&c->last.report.position, &h->now.report.position)));
    h->now.flight_speed = find_flight_speed(h);
    float speed = h->limits.run_speed * (c->options.jumps_are_reported ? 1 : HOPPING_GAIN);
    float drop = max_float(c->last.foot.origin.z, c->footing.foot.origin.z) - h->now.foot.origin.z;
    if (drop > h->limits.radius)
        speed = max_float(speed, h->now.flight_speed);
    // Friction spares a velocity that points out of the ground, while the run holds the body to a
    // rising slope. So there a flight's speed can last, on top of the run.
    bool was_flying = c->last.report.jump || c->last.ground != ACD_GROUND_STANDING;
    bool may_have_landed = was_flying || was_in_jump(h) || h->limits.walks_off_rims;
    bool is_up_slope = h->now.slope > 0 && h->now.foot.origin.z > c->last.foot.origin.z;
    h->may_be_boosted = c->is_boosted || (may_have_landed && is_up_slope);
    if (h->may_be_boosted)
        speed += h->limits.launch_speed;
    // Each flight ends in a skid, but a stream of reports from the air does not make many.
    h->skids = min_float(c->skids + SKIDS_A_SECOND * v->seconds, 1);
    const float skid = h->now.flight_speed * SKID_SECONDS;
    float gained = 0;
    if (skid > 0 && (was_flying || drop > h->limits.radius)) {
        gained = clamp_float(most_spare(h) - c->spare, 0, h->skids * skid);
        h->skids -= gained / skid;
    }
    v->allowed = c->spare + gained + speed * v->seconds;
    if (v->distance > v->allowed)
        refuse(v, ACD_MOVE_TOO_FAST, "too fast: %.1f m in %.2f s, where %.1f m is the most",
               (double)v->distance, (double)v->seconds, (double)v->allowed);
}

static move_ways ways_from(const hearing *h, const checked_report *start, float length) {
    return (move_ways){h->view,
                       &h->limits,
                       start->foot,
                       h->now.foot,
                       length,
                       jump_top_at(h, &start->report),
                       h->limits.step_up + unreported_jump(h),
                       h->now.flight_speed,
                       start->layer_serial};
}

static way_result judge_height(const hearing *h) {
    const acd_move_checker *c = h->checker;
    const float z = h->now.foot.origin.z;
    if (h->now.ground != ACD_GROUND_AIRBORNE)
        return WAY_FOUND;
    if (h->now.report.jump && !may_jump_from_the_air(h)) {
        refuse(h->verdict, ACD_MOVE_TOO_HIGH, "too high: a jump in mid-air");
        return WAY_NONE;
    }
    if (z <= jump_top_at(h, &h->now.report) + h->limits.radius)
        return WAY_FOUND;
    move_ways ways = ways_from(h, &c->footing, c->since_footing + h->verdict->allowed);
    if (ways.length > LONGEST_CAST)
        return WAY_FOUND;
    flight_so_far flight = {c->last.foot, h->verdict->allowed,
                            .walls_count = z <= ways.ceiling + h->limits.radius};
    const bool hangs = same_place(&c->last.foot, &h->now.foot) && is_near_ground(h);
    if (c->last.ground == ACD_GROUND_AIRBORNE && !hangs)
        flight.seconds = h->verdict->seconds - lag_of(h, &h->now.report);
    way_result result = find_launch(&ways, &flight);
    if (result == WAY_NONE)
        refuse(h->verdict, ACD_MOVE_TOO_HIGH,
               "too high: in the air, %.1f m above where it last stood, and no jump explains that",
               (double)(z - c->footing.foot.origin.z));
    return result;
}

static way_result judge_staying_up(hearing *h) {
    const acd_move_checker *c = h->checker;
    const way_result result = judge_support(h, ways_from(h, &c->last, h->verdict->allowed));
    if (result == WAY_NONE && h->support == SUPPORT_NONE)
        refuse(h->verdict, ACD_MOVE_TOO_HIGH, "too high: %.1f s in open air, without falling",
               h->now.report.time - c->falling.report.time);
    else if (result == WAY_NONE)
        refuse(h->verdict, ACD_MOVE_TOO_HIGH, "too high: %.1f m up land that is too steep to climb",
               (double)(h->now.foot.origin.z - c->unaided.foot.origin.z));
    return result;
}

static way_result judge_way(const hearing *h) {
    move_ways ways = ways_from(h, &h->checker->last, h->verdict->allowed);
    if (ways.length > LONGEST_CAST) // A view does not hold all that it could have gone round.
        return WAY_FOUND;
    way_result result = find_way(&ways);
    if (result != WAY_NONE)
        return result;
    const double rise = (double)(ways.to.origin.z - ways.from.origin.z);
    if (is_in_line(&ways))
        refuse(h->verdict, ACD_MOVE_TOO_HIGH, "too high: %.1f m up, with no way up within %.1f m",
               rise, (double)ways.length);
    else
        refuse(h->verdict, ACD_MOVE_THROUGH_WALL,
               "through a wall, with no way round it within %.1f m", (double)ways.length);
    return result;
}

// ---- The whole

static void take_report(acd_move_checker *c, const hearing *h) {
    const acd_move_verdict *v = h->verdict;
    c->spare = min_float(v->allowed - v->distance, most_spare(h));
    const bool has_risen = h->now.foot.origin.z > c->last.foot.origin.z;
    const bool was_fast = v->distance > h->limits.run_speed * v->seconds;
    c->is_boosted = h->may_be_boosted && has_risen && was_fast;
    c->skids = max_float(h->skids, 0);
    c->since_footing += v->allowed;
    if (h->now.ground == ACD_GROUND_STANDING || h->now.report.jump || is_slow(v))
        c->rested = h->now.report.time;
    c->last = h->now;
    if (h->now.ground == ACD_GROUND_STANDING || h->now.report.jump) {
        c->footing = h->now;
        c->since_footing = 0;
    }
    if (h->now.report.jump)
        c->takeoff = h->now;
    if (h->support == SUPPORT_FIRM)
        c->unaided = h->now;
    if (h->support != SUPPORT_NONE)
        c->falling = h->now;
}

// It may be in the middle of anything, so it is given a jump and a skid.
static void begin(acd_move_checker *c, const hearing *h) {
    c->has_begun = true;
    c->is_boosted = false;
    c->skids = 1;
    c->rested = h->now.report.time;
    c->last = c->footing = c->takeoff = c->unaided = c->falling = h->now;
    c->spare = most_spare(h);
    c->since_footing = 0;
}

acd_status acd_check_move(acd_move_checker *checker, acd_view *view, const acd_body *body,
                          const acd_move_report *report, acd_move_verdict *verdict,
                          acd_error *error) {
    *verdict = (acd_move_verdict){0};
    if (!isfinite(report->time) || !(report->held_up >= 0 && report->held_up < INFINITY))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "a report's time must be finite, and its delay from 0 up");
    hearing h = {checker, view, body, .now = {*report}, .verdict = verdict};
    acd_status status = find_limits(checker, view, body, &h.limits, error);
    if (status != ACD_OK)
        return status;
    h.now.limits = h.limits;
    h.now.layer_serial = view->layer ? view->layer->serial : 0;
    acd_error fault;
    status = locate_report(&h, &fault);
    if (status == ACD_ERROR_MEMORY)
        return error_no_memory(error);
    if (status != ACD_OK) {
        refuse(verdict, ACD_MOVE_NOWHERE, "nowhere: %s", fault.message);
        return ACD_OK;
    }
    if (!checker->has_begun) {
        begin(checker, &h);
        return ACD_OK;
    }
    widen_limits(&h.limits, &checker->last.limits);
    widen_limits(&h.limits, &checker->footing.limits);
    // A clock that has gone back gives no time, and may not give the same time twice.
    h.now.report.time = fmax(report->time, checker->last.report.time);
    verdict->seconds = (float)fmin(h.now.report.time - checker->last.report.time, 1e9);
    judge_speed(&h);
    if (verdict->outcome == ACD_MOVE_POSSIBLE && is_under_the_land(&h))
        refuse(verdict, ACD_MOVE_THROUGH_WALL, "through the ground, and in no room under it");
    if (verdict->outcome == ACD_MOVE_POSSIBLE && h.now.dungeon != checker->last.dungeon)
        refuse(verdict, ACD_MOVE_THROUGH_WALL,
               "through a wall: only a portal leads to or from a dungeon");
    if (verdict->outcome != ACD_MOVE_POSSIBLE)
        return ACD_OK;
    way_result result = judge_height(&h);
    if (may_be_a_way(result))
        result = judge_staying_up(&h);
    if (may_be_a_way(result))
        result = view_cover(view, &checker->last.foot) ? judge_way(&h) : WAY_NO_MEMORY;
    if (may_be_a_way(result))
        take_report(checker, &h);
    return result == WAY_NO_MEMORY ? error_no_memory(error) : ACD_OK;
}
