// The nearest place to stand: placements on rings round a position, at each height.
#include "query/cast.h"

#include "body/body.h"
#include "math/trig.h"

#define FARTHEST_REACH 20.0f
#define AT_REST 0.01f // A placement that moves the body less has left it where it was.

enum {
    MOST_RINGS = 24, // Far from the middle, a small body's places are tried farther apart.
    MOST_SETTLINGS = 3,
};

typedef struct {
    const acd_view *view;
    acd_position middle;
    mover walker;
    float drop; // Heights are tried this far apart, and from each the body settles that far.
    float nearest;
    bool has_found;
    acd_position found;
} standing_search;

// Moves `at` to where the body then stands. False if it does not.
static bool put_down(const standing_search *s, float step_down, acd_position *at) {
    mover m = s->walker;
    m.shape.step_down = step_down;
    move_report report;
    placement outcome = mover_place(s->view, &m, at, (place_options){0}, &report);
    *at = m.position;
    return outcome == PLACED && mover_stands(&m);
}

// A rim may catch a body that comes down on it, and not hold one that is put there. So a place
// counts only once the body, with its own step, stays on it.
static bool settle(const standing_search *s, acd_position *at) {
    for (int i = 0; i < MOST_SETTLINGS; i++) {
        acd_position next = *at;
        if (!put_down(s, s->walker.shape.step_down, &next))
            return false;
        if (v3_length(position_offset(at, &next)) < AT_REST)
            return true;
        *at = next;
    }
    return false;
}

static float distance_to(const standing_search *s, const acd_position *at) {
    return v3_length(position_offset(&s->middle, at));
}

static void try_point(standing_search *s, vec3 offset) {
    acd_position at = s->middle;
    at.origin = v3_add(at.origin, offset);
    acd_position foot = at;
    foot.origin = frame_out(position_frame(&at), s->walker.shape.spheres[FOOT].center);
    const cell *holder = cell_holding(&s->view->near, &foot);
    if (!holder)
        return;
    at = position_in(holder, at);
    if (!put_down(s, s->drop, &at) || distance_to(s, &at) > s->nearest)
        return;
    if (!settle(s, &at) || distance_to(s, &at) > s->nearest)
        return;
    s->nearest = distance_to(s, &at);
    s->has_found = true;
    s->found = at;
}

static void try_column(standing_search *s, vec3 aside) {
    try_point(s, aside);
    for (int level = 1; v3_length(v3(aside.x, aside.y, (float)(level - 1) * s->drop)) < s->nearest;
         level++) {
        try_point(s, v3(aside.x, aside.y, (float)level * s->drop));
        try_point(s, v3(aside.x, aside.y, (float)-level * s->drop));
    }
}

static void try_rings(standing_search *s, float gap) {
    try_column(s, v3(0, 0, 0));
    for (int ring = 1; (float)ring * gap <= s->nearest; ring++) {
        const int points = 8 * ring;
        for (int i = 0; i < points; i++) {
            sin_cos way = trig_sin_cos(2 * PI * i / points);
            try_column(s, v3_scale(v3((float)way.sin, (float)way.cos, 0), (float)ring * gap));
        }
    }
}

acd_status acd_find_standing_place(acd_view *view, const acd_body *body,
                                   const acd_position *position, float reach, acd_position *found,
                                   acd_error *error) {
    if (!(reach >= 0 && reach <= FARTHEST_REACH))
        return error_set(error, ACD_ERROR_ARGUMENT, "the reach must be from 0 to 20");
    const mover *m = &body->mover;
    standing_search s = {.walker = {.state = m->state,
                                    .shape = m->shape,
                                    .id = m->id,
                                    .kind = m->kind,
                                    .rules = m->rules},
                         .nearest = reach};
    acd_status status = cover_position(view, position, &s.middle, error);
    if (status != ACD_OK)
        return status;
    const acd_view quiet = without_probe(view);
    s.view = &quiet;
    float gap = max_float(m->shape.spheres[FOOT].radius, max_float(reach / MOST_RINGS, 0.01f));
    s.drop = gap * 1.5f;
    try_rings(&s, gap);
    if (!s.has_found)
        return error_set(error, ACD_ERROR_NOT_FOUND,
                         "the body can stand nowhere within %g m of that position", (double)reach);
    *found = s.found;
    return ACD_OK;
}
