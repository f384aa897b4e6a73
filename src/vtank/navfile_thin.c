// Thinning a route. It starts from the fewest points that keep the route's shape, walks those, and
// gives a point back to each leg that fails.
#include "format/loc.h"
#include "vtank/navfile_check.h"

#include <math.h>
#include <stdlib.h>

// Metres.
#define USUAL_TOLERANCE 1.5
#define LONGEST_LEG 150.0 // A follower plans a much longer one, and does not run straight.
#define IN_LINE 0.05

enum {
    MOST_ROUNDS = 32,
    LONGEST_GAP = 2000, // In nodes, since the search of a gap is quadratic at worst.
};

typedef struct {
    bool is_kept;
    bool is_excused; // It ends a leg that failed before the thinning.
} node_fate;

typedef struct {
    const acd_nav *nav;
    node_fate *fates;
    size_t *sources, count; // For each node of the thinned route, its index in `nav`.
    bool is_thorough;       // It goes as far from a failing leg as it must to find a point.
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
        t->fates[i].is_kept |= must_stay(t->nav, i);
    for (size_t from = 0; from + 1 < t->nav->count;) {
        size_t to = from + 1;
        while (!t->fates[to].is_kept)
            to++;
        double distance;
        size_t farthest = most_astray(t->nav, from, to, 0, &distance);
        bool needs_point = distance > tolerance || leg_length(t->nav, from, to) > LONGEST_LEG;
        if (to > from + 1 && needs_point)
            t->fates[farthest].is_kept = true;
        else
            from = to;
    }
}

// ---- Walking

static void excuse(void *user, const acd_nav_problem *problem) {
    const thinner *t = user;
    if (problem->verdict != ACD_NAV_SKIPPED)
        t->fates[problem->from] = t->fates[problem->to] = (node_fate){true, true};
}

// To the leg that begins at this node of the thinned route. False if it has lost none.
static bool give_point_back(thinner *t, size_t leg) {
    if (leg >= t->count - 1 || t->sources[leg + 1] == t->sources[leg] + 1)
        return false;
    double distance;
    size_t point = most_astray(t->nav, t->sources[leg], t->sources[leg + 1], 1, &distance);
    t->fates[point].is_kept = true;
    t->has_changed = true;
    return true;
}

// A leg that has lost no point can still fail, since the body now comes to it another way.
static void answer_failure(void *user, const acd_nav_problem *problem) {
    thinner *t = user;
    if (problem->verdict == ACD_NAV_SKIPPED || (t->fates[t->sources[problem->from]].is_excused &&
                                                t->fates[t->sources[problem->to]].is_excused))
        return;
    size_t leg = problem->to > problem->from ? problem->to - 1 : problem->from - 1;
    bool given = give_point_back(t, leg);
    for (size_t apart = 1; !given && t->is_thorough && apart <= t->count; apart++) {
        given = give_point_back(t, leg - apart);
        given |= give_point_back(t, leg + apart);
    }
}

static acd_status take_kept(thinner *t, acd_nav **thinned, acd_error *error) {
    owned_nav *made = nav_create(t->nav->kind);
    bool added = made;
    t->count = 0;
    for (size_t i = 0; added && i < t->nav->count; i++) {
        if (!t->fates[i].is_kept)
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
            status = nav_check(who, *thinned, MEND_NOTHING, answer_failure, t, NULL, error);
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

static acd_status thin(nav_walker who, const acd_nav *nav, float tolerance, bool is_thorough,
                       acd_nav **thinned, acd_error *error) {
    *thinned = NULL;
    if (!(tolerance >= 0))
        return error_set(error, ACD_ERROR_ARGUMENT, "the tolerance must be 0 or more");
    if (nav_first_point(nav) == nav_node_count(nav))
        return nav_copy(nav, thinned, error);
    thinner t = {nav, calloc(nav->count, sizeof *t.fates), calloc(nav->count, sizeof *t.sources),
                 .is_thorough = is_thorough};
    acd_status status = t.fates && t.sources ? ACD_OK : error_no_memory(error);
    if (status == ACD_OK && is_thorough)
        status = nav_check(who, nav, MEND_NOTHING, excuse, &t, NULL, error);
    if (status == ACD_OK) {
        keep_shape(&t, tolerance > 0 ? (double)tolerance : USUAL_TOLERANCE);
        status = refine(&t, who, thinned, error);
    }
    free(t.fates);
    free(t.sources);
    return status;
}

acd_status nav_sketch(nav_walker who, const acd_nav *nav, float tolerance, acd_nav **sketch,
                      acd_error *error) {
    return thin(who, nav, tolerance, false, sketch, error);
}

acd_status acd_nav_thin(acd_world *world, const acd_nav *nav, const acd_player_options *player,
                        float tolerance, acd_nav **thinned, acd_error *error) {
    return thin((nav_walker){world, player}, nav, tolerance, true, thinned, error);
}
