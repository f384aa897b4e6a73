// Our own last resort, for a body that the game's rules let into a spot and then never let out.
#include "physics/sweep.h"

#include "math/trig.h"

#define LOWEST_JUMP 0.35f
#define THIN 0.25f // Of its radius: what must pass freely between two places.

enum {
    DIRECTIONS = 8,
    MOST_STEPS = 16, // In each.
    WAYS_OUT = 2,    // Of them must be free, since one alone may hang on the length of a step.
    RING_POINTS = 16,
};

// Where it may be moved to: aside by so many radii, and up or down by a share of that. On the way
// up it rises first, as out of a crack.
static const float RINGS[] = {0.125f, 0.25f, 0.5f, 0.75f, 1, 1.5f, 2, 3, 4, 6, 8};
static const float RISES[] = {0, 0.5f, -0.5f, 1, -1.5f, 2};

static vec3 level_direction(double turns) {
    sin_cos way = trig_sin_cos(2 * PI * turns);
    return v3((float)way.sin, (float)way.cos, 0);
}

// How far from where it is some steps take a copy of the body.
static vec3 try_steps(const acd_view *view, mover m, vec3 step, float far_enough) {
    const acd_position start = m.position;
    vec3 way = v3(0, 0, 0);
    m.velocity = v3(0, 0, step.z > 0 ? 1 : 0);
    m.flags &= ~(uint32_t)(MOVER_SLIDING | MOVER_STALLED);
    float gone = 0;
    for (int i = 0; i < MOST_STEPS && gone < far_enough; i++) {
        const acd_position before = m.position;
        move_report report;
        frame goal = {v3_add(before.origin, step), before.rotation};
        bool moved = mover_move(view, &m, goal, &report);
        if (!moved || same_place(&before, &m.position))
            break;
        way = position_offset(&start, &m.position);
        gone = v3_length(step.z > 0 ? way : v3(way.x, way.y, 0));
    }
    return way;
}

// `pushed` is the step that it has tried in vain. The opposite one is the likeliest to work.
static bool can_walk_away(const acd_view *view, const mover *m, vec3 pushed, float length) {
    float enough = m->shape.spheres[FOOT].radius / 2;
    int first = (int)(acd_heading_of_direction(v3_neg(pushed)) / 360 * DIRECTIONS + 0.5f);
    int free_ways = 0;
    for (int i = 0; i < DIRECTIONS && free_ways < WAYS_OUT; i++) {
        vec3 step = v3_scale(level_direction((double)(first + i) / DIRECTIONS), length);
        if (v3_flat_length_sq(try_steps(view, *m, step, enough)) >= enough * enough)
            free_ways++;
    }
    return free_ways == WAYS_OUT;
}

static bool is_shut_in(const acd_view *view, const mover *m, vec3 pushed) {
    float length = max_float(v3_length(pushed), m->shape.spheres[FOOT].radius / MOST_STEPS);
    if (can_walk_away(view, m, pushed, length))
        return false;
    // A strong jump rises by a whole radius at once, and fails whole if the head meets anything.
    vec3 up = v3(0, 0, max_float(m->shape.spheres[FOOT].radius, LOWEST_JUMP / 2));
    float height = max_float(up.z, LOWEST_JUMP);
    if (try_steps(view, *m, up, 0.99f * height).z < 0.99f * height)
        return true;
    // What only holds it at a rim is no obstacle to a jump.
    mover jumper = *m;
    jumper.rules.over_ledges = true;
    return !can_walk_away(view, &jumper, pushed, length);
}

static void begin_fit(sweep *s, const acd_view *view, mover *m) {
    sweep_begin_fit(s, view, m, find_cell(&view->near, m->position.cell));
    s->is.under_way = true;
}

bool mover_overlaps_something(const acd_view *view, const mover *m) {
    mover copy = *m;
    sweep s;
    begin_fit(&s, view, &copy);
    return resolve(&s, 1) != OK || !s.trial.cell;
}

bool mover_is_trapped(const acd_view *view, const mover *m, vec3 pushed) {
    acd_view quiet = without_probe(view);
    if (!is_shut_in(&quiet, m, pushed))
        return false;
    if (!view->layer || mover_overlaps_something(&quiet, m))
        return true;
    // To be hemmed in by creatures or doors is part of the game.
    quiet.layer = NULL;
    return is_shut_in(&quiet, m, pushed);
}

// A rock without a bottom, on a slope, can be walked into from below. Its inside is not clear.
static bool test_clear(sweep *s) {
    return resolve(s, 1) == OK && s->trial.cell && !is_inside_a_solid(s);
}

typedef struct {
    const acd_view *view;
    vec3 pushed;
    bool may_hang;  // There is no ground near, so any place will do from which it can jump.
    bool may_cross; // Meshes that overlap or face the wrong way shut it in on every side.
    move_report *report;
} escape;

// What the centres are in from the start they may leave, but they may enter nothing.
static bool follow_line(const escape *e, sweep *s, vec3 line, bool *is_clear) {
    int count = v3_is_zero(line) ? 0 : sub_steps_for(v3_length(line) / s->radius);
    for (int i = 0; i < count; i++) {
        bool was_clear = *is_clear;
        shift(s, v3_div(line, (float)count));
        *is_clear = test_clear(s);
        if (!s->trial.cell)
            return false;
        // The test stopped at the first thing that it met, so it may have missed a second.
        gather_cells(s);
        bool has_entered = was_clear ? !*is_clear : has_passed_through(s, true);
        if (has_entered && !e->may_cross)
            return false;
        accept_trial(s);
    }
    return true;
}

// Moves a thin copy of the body up, and then along the rest of `offset`.
static bool find_place_at(const escape *e, mover m, vec3 offset, acd_position *end) {
    m.shape.spheres[FOOT].radius *= THIN;
    m.shape.spheres[HEAD].radius *= THIN;
    sweep s;
    begin_fit(&s, e->view, &m);
    bool is_clear = test_clear(&s);
    vec3 rise = v3(0, 0, max_float(offset.z, 0));
    bool arrives =
        follow_line(e, &s, rise, &is_clear) && follow_line(e, &s, v3_sub(offset, rise), &is_clear);
    *end = position_of(&s.accepted);
    return arrives && is_clear;
}

static bool try_place(const escape *e, mover *m, vec3 offset) {
    acd_position at;
    if (!find_place_at(e, *m, offset, &at))
        return false;
    // It settles onto ground within a radius, however little its own step down is.
    mover moved = *m;
    moved.shape.step_down =
        e->may_hang ? EPSILON : max_float(m->shape.step_down, m->shape.spheres[FOOT].radius);
    if (mover_place(e->view, &moved, &at, (place_options){0}, e->report) != PLACED)
        return false;
    moved.shape = m->shape;
    if (e->may_hang && !mover_stands(&moved))
        mover_wedge(&moved);
    // A placement that pushed it aside has taken a way that nothing checked.
    vec3 slip = position_offset(&at, &moved.position);
    if (v3_flat_length_sq(slip) > EPSILON || !mover_stands(&moved) ||
        mover_is_trapped(e->view, &moved, e->pushed))
        return false;
    *m = moved;
    return true;
}

static bool try_rings(const escape *e, mover *m, float radii) {
    double ahead = (double)acd_heading_of_direction(e->pushed) / 360;
    for (size_t ring = 0; ring < COUNT_OF(RINGS) && RINGS[ring] <= radii; ring++)
        for (int i = 0; i < RING_POINTS * (int)COUNT_OF(RISES); i++) {
            // The way that it is pushing comes first, and then either side in turn.
            int point = i % RING_POINTS, aside = point % 2 ? (point + 1) / 2 : -point / 2;
            vec3 way = level_direction(ahead + (double)aside / RING_POINTS);
            way.z = RISES[i / RING_POINTS];
            if (try_place(e, m, v3_scale(way, RINGS[ring] * m->shape.spheres[FOOT].radius)))
                return true;
        }
    return false;
}

bool mover_escape(const acd_view *view, mover *m, vec3 pushed, float radii, move_report *report) {
    acd_view quiet = without_probe(view);
    escape e = {&quiet, pushed, .report = report};
    if (try_rings(&e, m, radii))
        return true;
    if (radii < RINGS[COUNT_OF(RINGS) - 1])
        return false;
    e.may_hang = true;
    if (try_rings(&e, m, radii))
        return true;
    e.may_hang = false;
    e.may_cross = true;
    return try_rings(&e, m, radii);
}
