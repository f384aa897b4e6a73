// Staying up without firm ground. Each report alone could be the end of a short flight or a slide,
// so the height is held against the report at which the ground was lost.
#include "move_check/move_check.h"

#define SLOWEST_LONG_FALL (TOP_SPEED / 2) // The top speed counts what it does on the map, too.

static way_result find_best_support(hearing *h, move_ways ways) {
    const acd_ground before = h->checker->last.ground, now = h->now.ground;
    h->support = SUPPORT_FIRM;
    if (before == ACD_GROUND_STANDING || now == ACD_GROUND_STANDING || ways.length > LONGEST_CAST)
        return WAY_FOUND;
    ways.shuns_steep_land = true;
    way_result result = find_support(&ways);
    if (result != WAY_NONE)
        return result;
    h->support = SUPPORT_STEEP_LAND;
    if (before == ACD_GROUND_STEEP || now == ACD_GROUND_STEEP)
        return WAY_FOUND;
    ways.shuns_steep_land = false;
    result = find_support(&ways);
    if (result == WAY_NONE)
        h->support = SUPPORT_NONE;
    return result;
}

// As if it had just jumped, and a slope had turned all its speed upwards.
static float most_rising_speed(const hearing *h, const checked_report *from) {
    const float speed = max_float(from->flight_speed, h->limits.launch_speed);
    return sqrtf(speed * speed + h->limits.jump_speed * h->limits.jump_speed);
}

static float apex_after(const hearing *h, const checked_report *from) {
    const float speed = most_rising_speed(h, from);
    return from->foot.origin.z + speed * speed / (2 * h->limits.gravity) + h->limits.step_up +
           h->limits.radius;
}

static float least_fall_since(const hearing *h, const checked_report *from) {
    const float gravity = h->limits.gravity;
    const float lag = h->checker->options.lag + h->now.report.held_up;
    const float flown = (float)(h->now.report.time - from->report.time) - lag;
    const float falling = max_float(flown - most_rising_speed(h, from) / gravity, 0);
    return min_float(gravity / 2 * falling, SLOWEST_LONG_FALL) * falling;
}

way_result judge_support(hearing *h, move_ways since_last) {
    const acd_move_checker *c = h->checker;
    const float z = h->now.foot.origin.z;
    if (find_best_support(h, since_last) == WAY_NO_MEMORY)
        return WAY_NO_MEMORY;
    if (h->support != SUPPORT_FIRM && z > apex_after(h, &c->unaided))
        return WAY_NONE;
    if (h->support == SUPPORT_NONE &&
        z > apex_after(h, &c->falling) - least_fall_since(h, &c->falling))
        return WAY_NONE;
    return WAY_FOUND;
}
