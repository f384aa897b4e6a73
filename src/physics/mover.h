// A body as physics sees it: one or two spheres, a velocity, and the plane it rests on.
#pragma once

#include "math/wide_frame.h"
#include "world/world.h"

#include <acdream/rules.h>

#define TOP_SPEED 50.0f

// A plane whose normal has at least this z can be walked on: 48.4 degrees.
#define FLOOR_Z 0.66417414618662751f
// A falling body can come to rest against a plane flatter than this: 85 degrees.
#define LANDING_Z 0.0871557f

// The game's transient flags.
enum {
    MOVER_CONTACT = 0x01,
    MOVER_ON_WALKABLE = 0x02,
    MOVER_SLIDING = 0x04,
    MOVER_IN_WATER = 0x08,
    MOVER_STALLED_ONCE = 0x10,
    MOVER_STALLED_TWICE = 0x20,
    MOVER_WEDGED = 0x40, // Under `unstick`: what it stands on is imaginary. ACE never sets this.
    MOVER_ACTIVE = 0x80,
    MOVER_STALLED = MOVER_STALLED_ONCE | MOVER_STALLED_TWICE,
    MOVER_STANDING = MOVER_CONTACT | MOVER_ON_WALKABLE,
};

enum {
    FOOT,
    HEAD,
    MOST_TOUCHED = 8,
    MOST_SUB_STEPS = 1000,
};

// Already scaled.
typedef struct {
    sphere spheres[2];
    uint32_t sphere_count;
    float step_up, step_down;
    bool free_heading;
    bool on_axis; // Both centres are straight above the origin.
    // The spheres of an upright body lie within `girth` of a segment on its axis.
    float middle, half_height, girth;
} mover_shape;

typedef struct {
    acd_position position;
    uint32_t flags, state;
    bool in_cell;
    bool touching_world; // So that a collision is reported once.
    vec3 velocity, spin;
    float fall; // The acceleration, which is always vertical.
    plane contact;
    uint32_t contact_cell; // The plane is in the coordinates of this id's landblock.
    vec3 sliding_normal;
    mover_shape shape;
    uint32_t id;
    acd_kind kind;
    acd_rules rules;
} mover;

// What a move or a placement came to. The caller raises its own events between mover_commit and
// mover_respond, since leaving the ground replaces the velocity that then bounces.
typedef struct {
    bool was_on_walkable;
    bool has_normal, hit_world, obstructed;
    vec3 normal;
    uint32_t stalls;
    uint32_t touched_count;
    const obstacle *touched[MOST_TOUCHED];
} move_report;

mover_shape mover_shape_of(const model *setup, float scale);
// For queries: a thing of one sphere, that feels all of the world.
mover mover_of_ball(sphere ball);

float gravity_of(const acd_rules *rules);
void mover_set_velocity(mover *m, vec3 velocity);
void mover_set_walkable(mover *m, bool walkable);
// Stands it on an imaginary level plane under its foot, which lasts until it moves.
void mover_wedge(mover *m);
// Applies velocity, friction and gravity to the frame that the body is heading for.
wide_frame mover_integrate(mover *m, wide_frame goal, float dt);
// Bounces and stalls. Returns whether a collision with the world is to be reported.
bool mover_respond(mover *m, const move_report *report);

// ---- move.c and fast_move.c

// Sweeps towards `goal` and takes the result. False, with only the velocity perhaps changed, if
// the body cannot start or would end in no cell; of the report, only `obstructed` is then set.
// `view` must cover the body.
bool mover_move(const acd_view *view, mover *m, frame goal, move_report *report);
// Its two halves. The fast move makes one that is plainly uneventful, or changes nothing.
bool mover_fast_move(const acd_view *view, mover *m, wide_frame goal, bool *obstructed);
bool mover_sweep(const acd_view *view, mover *m, const frame *goal, move_report *report);

// ---- place.c

typedef enum {
    PLACED,
    PLACED_NOWHERE, // No cell holds the position, which the body has taken all the same.
    PLACE_NO_ROOM,
    PLACE_OTHER_LANDBLOCK,
} placement;

typedef struct {
    bool slide;          // It may move aside into free space.
    bool same_landblock; // It may not end in another landblock.
} place_options;

// `view` must cover `at`. After PLACED and PLACE_NO_ROOM, `report` is for mover_respond.
placement mover_place(const acd_view *view, mover *m, const acd_position *at, place_options options,
                      move_report *report);

// The cell that holds `center`, a point given like `at`'s origin, which is rebased if that is
// outdoors. NULL if there is none.
const cell *locate_cell(const neighbourhood *near, acd_position *at, vec3 center, uint32_t reach);

// ---- escape.c

bool mover_overlaps_something(const acd_view *view, const mover *m);
// Whether a standing body, whose step `pushed` got nowhere, can neither walk away nor jump.
bool mover_is_trapped(const acd_view *view, const mover *m, vec3 pushed);
// Puts it at the nearest place from which it can, within `radii`, or 8, and through nothing.
bool mover_escape(const acd_view *view, mover *m, vec3 pushed, float radii, move_report *report);

// ---- swing.c

// A sphere that is off the body's axis swings as it turns, which the game never tests.
static inline bool mover_swings(const mover *m) {
    return !m->shape.on_axis && m->rules.unstick && m->in_cell && m->shape.sphere_count > 0;
}

// Turns such a body. Where there is little room it is moved aside, and where none it stays.
void mover_swing(const acd_view *view, mover *m, quat rotation);

// ---- overlap.c

// Whether an ethereal object of the view's layer could turn solid: nothing else of the layer is
// inside it, and neither is `visitor`, which may be NULL.
bool object_is_clear(const acd_view *view, uint32_t id, const mover *visitor);

// Whether that object, were it solid, would overlap the body.
bool object_meets(const acd_view *view, uint32_t id, const mover *visitor);

// Its fourth lane is the rotation's w, and means nothing.
static inline lanes mover_origin(const mover *m) {
    return lanes_at((const char *)&m->position + offsetof(acd_position, origin));
}

static inline bool mover_stands(const mover *m) {
    return (m->flags & MOVER_STANDING) == MOVER_STANDING;
}

// A body that is moving away from its plane, as in a jump, starts its move airborne.
static inline bool mover_is_grounded(const mover *m) {
    return USUALLY(m->flags & MOVER_CONTACT) && v3_dot(m->velocity, m->contact.normal) <= EPSILON;
}

// A body in a crowd is listed in the layer too.
static inline bool is_own_object(const mover *m, const obstacle *object) {
    return object->id != 0 && object->id == m->id;
}

static inline bool mover_is_sledding(const mover *m) {
    return m->state & ACD_STATE_SLEDDING && m->rules.retail_ticks;
}

static inline void set_flag(uint32_t *flags, uint32_t flag, bool on) {
    *flags = on ? *flags | flag : *flags & ~flag;
}

// For trials of our own, which are no part of what a step did.
static inline acd_view without_probe(const acd_view *view) {
    acd_view quiet = *view;
    quiet.probe = NULL;
    return quiet;
}
