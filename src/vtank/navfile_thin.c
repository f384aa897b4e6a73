// Thinning a route. It starts from the fewest points that keep the route's shape, walks those, and
// gives a point back to each leg that fares worse than those that it replaces.
#include "format/loc.h"
#include "route/move_sim.h"
#include "vtank/navfile_check.h"
#include "vtank/navfile_follow.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Metres.
#define USUAL_TOLERANCE 1.5
#define LONGEST_LEG 150.0 // A follower plans a much longer one, and does not run straight.
#define IN_LINE 0.05

#define SAME_LANDING 0.35f // In m/s: what a falling body gains in one tick.
#define SAME_HARM 0.01f    // Sums that are made in another order round differently.

enum {
    MOST_ROUNDS = 32,
    LONGEST_GAP = 2000, // In nodes, since the search of a gap is quadratic at worst.
};

typedef struct {
    const acd_nav *nav;
    bool *is_kept;
    size_t *sources, count;  // For each node of the thinned route, its index in `nav`.
    nav_tally before, after; // The laps of `nav` and of the thinned route.
    bool is_thorough;        // It goes as far from a worse leg as it must to find a point.
    bool has_changed;
} thinner;

// ---- Shape

// From a leg. `up` is 1 to count height, and 0 not to.
static double distance_from(acd_map_point p, acd_map_point a, acd_map_point b, double up) {
    double leg[3] = {b.east - a.east, b.north - a.north, (b.height - a.height) * up};
    double way[3] = {p.east - a.east, p.north - a.north, (p.height - a.height) * up};
    double length_sq = leg[0] * leg[0] + leg[1] * leg[1] + leg[2] * leg[2];
    double along = way[0] * leg[0] + way[1] * leg[1] + way[2] * leg[2];
    double share = length_sq > 0 ? fmin(fmax(along / length_sq, 0), 1) : 0, sum = 0;
    for (int i = 0; i < 3; i++)
        sum += (way[i] - share * leg[i]) * (way[i] - share * leg[i]);
    return sqrt(sum) * MAP_UNIT;
}

static double leg_length(const acd_nav *nav, size_t from, size_t to) {
    return distance_from(nav->nodes[to].at, nav->nodes[from].at, nav->nodes[from].at, 0);
}

// Of the points between two nodes, the farthest from their leg; the middle one if all are in line.
static size_t most_astray(const acd_nav *nav, size_t from, size_t to, double up, double *distance) {
    size_t found = (from + to) / 2;
    *distance = IN_LINE;
    for (size_t i = from + 1; i < to; i++) {
        double off = distance_from(nav->nodes[i].at, nav->nodes[from].at, nav->nodes[to].at, up);
        if (off > *distance) {
            *distance = off;
            found = i;
        }
    }
    return found;
}

// Other nodes act where the point before them is, and may leave the body at the one after.
static bool must_stay(const acd_nav *nav, size_t i) {
    if (i % LONGEST_GAP == 0 || i + 1 == nav->count || nav->nodes[i].type != ACD_NODE_POINT)
        return true;
    return !node_is_point(&nav->nodes[i - 1]) || !node_is_point(&nav->nodes[i + 1]) ||
           leg_length(nav, i - 1, i) > LONGEST_LEG || leg_length(nav, i, i + 1) > LONGEST_LEG;
}

// Douglas and Peucker's way, on the map.
static void keep_shape(const thinner *t, double tolerance) {
    for (size_t i = 0; i < t->nav->count; i++)
        t->is_kept[i] |= must_stay(t->nav, i);
    for (size_t from = 0; from + 1 < t->nav->count;) {
        size_t to = from + 1;
        while (!t->is_kept[to])
            to++;
        double distance;
        size_t farthest = most_astray(t->nav, from, to, 0, &distance);
        bool needs_point = distance > tolerance || leg_length(t->nav, from, to) > LONGEST_LEG;
        if (to > from + 1 && needs_point)
            t->is_kept[farthest] = true;
        else
            from = to;
    }
}

// ---- Walking

static acd_status measure(nav_walker who, const acd_nav *nav, nav_tally *tally, acd_error *error) {
    *tally = (nav_tally){.mending = tally->mending, .steps = tally->steps};
    memset(tally->steps, 0, nav_step_count(nav) * sizeof *tally->steps);
    return nav_measure(who, nav, tally, error);
}

static bool has_failure(nav_toll toll) {
    return toll.faults + toll.unchecked > 0;
}

static void keep_failing_legs(const thinner *t) {
    for (size_t step = 0; step < nav_step_count(t->nav); step++) {
        if (!has_failure(t->before.steps[step]))
            continue;
        t->is_kept[nav_node_of_step(t->nav, step)] = true;
        t->is_kept[nav_node_of_step(t->nav, step > 0 ? step - 1 : 0)] = true;
    }
}

static bool fails_more(const thinner *t, nav_toll now, nav_toll before) {
    if (!t->is_thorough)
        return has_failure(now);
    return now.faults > before.faults ||
           now.faults + now.unchecked > before.faults + before.unchecked;
}

static bool burns_more(nav_toll now, nav_toll before) {
    return now.harm > before.harm + SAME_HARM;
}

static bool falls_more(nav_toll now, nav_toll before) {
    float hardest = max_float(before.hardest_landing + SAME_LANDING, HARMLESS_LANDING);
    return now.falls > before.falls || now.hurting_falls > before.hurting_falls ||
           now.hardest_landing > hardest;
}

// Harm that has only moved from one leg to the next is no worse, so the whole lap counts too.
static bool is_worse(const thinner *t, nav_toll now, nav_toll before) {
    if (fails_more(t, now, before))
        return true;
    if (burns_more(now, before) && burns_more(t->after.toll, t->before.toll))
        return true;
    return t->is_thorough && falls_more(now, before) && falls_more(t->after.toll, t->before.toll);
}

// To the leg that begins at this node of the thinned route. False if it has lost none.
static bool give_point_back(thinner *t, size_t leg) {
    if (leg >= t->count - 1 || t->sources[leg + 1] == t->sources[leg] + 1)
        return false;
    double distance;
    size_t point = most_astray(t->nav, t->sources[leg], t->sources[leg + 1], 1, &distance);
    t->is_kept[point] = true;
    t->has_changed = true;
    return true;
}

// A leg that has lost no point can still fare worse, since the body now comes to it another way.
static void give_points_back(thinner *t, size_t leg) {
    bool given = give_point_back(t, leg);
    for (size_t apart = 1; !given && t->is_thorough && apart <= t->count; apart++) {
        given = give_point_back(t, leg - apart);
        given |= give_point_back(t, leg + apart);
    }
}

// Sets each step of the thinned route's lap against the steps that it replaces.
static void compare_laps(thinner *t, const acd_nav *thinned) {
    size_t old_step = 0, from = 0;
    for (size_t step = 0; step < nav_step_count(thinned); step++) {
        size_t to = nav_node_of_step(thinned, step);
        nav_toll before = {0};
        do
            nav_add_toll(&before, t->before.steps[old_step]);
        while (nav_node_of_step(t->nav, old_step++) != t->sources[to]);
        if (is_worse(t, t->after.steps[step], before))
            give_points_back(t, to > from ? to - 1 : from - 1);
        from = to;
    }
}

static acd_status take_kept(thinner *t, acd_nav **thinned, acd_error *error) {
    owned_nav *made = nav_create(t->nav->kind);
    bool added = made;
    t->count = 0;
    for (size_t i = 0; added && i < t->nav->count; i++) {
        if (!t->is_kept[i])
            continue;
        t->sources[t->count++] = i;
        added = nav_add(made, t->nav->nodes[i]);
    }
    return nav_finish(made, added ? ACD_OK : error_no_memory(error), thinned);
}

static acd_status refine(thinner *t, nav_walker who, acd_nav **thinned, acd_error *error) {
    for (int round = 1;; round++) {
        t->has_changed = false;
        acd_status status = take_kept(t, thinned, error);
        if (status == ACD_OK)
            status = measure(who, *thinned, &t->after, error);
        if (status == ACD_OK)
            compare_laps(t, *thinned);
        if (status == ACD_OK && !t->has_changed)
            return ACD_OK;
        acd_nav_free(*thinned);
        *thinned = NULL;
        if (status != ACD_OK)
            return status;
        if (round == MOST_ROUNDS)
            return nav_copy(t->nav, thinned, error);
    }
}

// Looking for ways round is slow. But they decide how acd_nav_check goes on after a failure, so a
// route that has one is refined once more with them.
static acd_status refine_as_checked(thinner *t, nav_walker who, acd_nav **thinned,
                                    acd_error *error) {
    acd_nav_free(*thinned);
    *thinned = NULL;
    t->before.mending = t->after.mending = MEND_BRIEFLY;
    acd_status status = measure(who, t->nav, &t->before, error);
    if (status != ACD_OK)
        return status;
    keep_failing_legs(t);
    return refine(t, who, thinned, error);
}

static acd_status thin(nav_walker who, const acd_nav *nav, float tolerance, bool is_thorough,
                       acd_nav **thinned, acd_error *error) {
    *thinned = NULL;
    if (!(tolerance >= 0))
        return error_set(error, ACD_ERROR_ARGUMENT, "the tolerance must be 0 or more");
    if (nav_first_point(nav) == nav_node_count(nav))
        return nav_copy(nav, thinned, error);
    thinner t = {nav, calloc(nav->count, sizeof *t.is_kept), calloc(nav->count, sizeof *t.sources),
                 .is_thorough = is_thorough};
    t.before.steps = calloc(nav_step_count(nav), sizeof *t.before.steps);
    t.after.steps = calloc(nav_step_count(nav), sizeof *t.after.steps);
    bool has_room = t.is_kept && t.sources && t.before.steps && t.after.steps;
    acd_status status = has_room ? measure(who, nav, &t.before, error) : error_no_memory(error);
    if (status == ACD_OK && is_thorough)
        keep_failing_legs(&t);
    if (status == ACD_OK) {
        keep_shape(&t, tolerance > 0 ? (double)tolerance : USUAL_TOLERANCE);
        status = refine(&t, who, thinned, error);
    }
    if (status == ACD_OK && is_thorough && has_failure(t.before.toll))
        status = refine_as_checked(&t, who, thinned, error);
    free(t.before.steps);
    free(t.after.steps);
    free(t.is_kept);
    free(t.sources);
    return status;
}

acd_status nav_sketch(nav_walker who, const acd_nav *nav, float tolerance, acd_nav **sketch,
                      acd_error *error) {
    return thin(who, nav, tolerance, false, sketch, error);
}

acd_status nav_thin(nav_walker who, const acd_nav *nav, float tolerance, acd_nav **thinned,
                    acd_error *error) {
    return thin(who, nav, tolerance, true, thinned, error);
}

acd_status acd_nav_thin(acd_world *world, const acd_nav *nav, const acd_player_options *player,
                        float tolerance, acd_nav **thinned, acd_error *error) {
    return nav_thin((nav_walker){world, player}, nav, tolerance, thinned, error);
}
