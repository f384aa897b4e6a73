// The working state of one move or placement.
//
// Collision is not continuous. The way is cut into sub-steps; each jumps to a trial position and
// asks the cells what they think of it. Attempts, probes and sub-steps all share this state, and
// much of the game's behaviour comes from what one leaves for the next: do not tidy it.
//
// Calls go one way: move.c cuts the way up, resolve.c settles each trial, collide*.c test single
// things, and slide.c and sweep.c only change the state.
#pragma once

#include "physics/ground.h"

#include <assert.h>

typedef enum {
    OK = ACD_VERDICT_OK,
    COLLIDED = ACD_VERDICT_COLLIDED,
    ADJUSTED = ACD_VERDICT_ADJUSTED,
    SLID = ACD_VERDICT_SLID,
    WANTS_CLIMB, // A test asks for a step up, which only resolve.c can make.
} verdict;

// Step height, up or down, on ground that is not walkable.
#define LOW_STEP 0.04f

typedef struct {
    wide origin;
    wide arms[2]; // The spheres' centres, turned by the rotation.
    wide low_arm; // Likewise the bottom of the foot.
    quat rotation;
    uint32_t id;
    const cell *cell; // May be NULL while the id stays set.
} spot;

typedef struct {
    plane plane;
    uint32_t cell;
    bool valid, water;
} contact;

typedef struct {
    vec3 normal;
    bool valid;
} direction;

// What was hit, for probes and the floor query.
typedef struct {
    acd_surface surface;
    uint32_t model;
    int32_t polygon;
} surface_id;

// The last polygon stood on, with the foot in its mesh's space.
typedef struct {
    const polygon *polygon; // NULL for none.
    const placed_mesh *mesh;
    vec3 up;
    sphere foot;
} floor_record;

enum {
    // Enough for the 1000 sub-steps of the longest sweep. Further cells would be left out.
    MOST_LISTED_CELLS = 192,
    MOST_BLANKS = 16,
    MOST_QUIET_MESHES = 6,
    MOST_RETRIED_CELLS = 8,
};

// Ordered, without duplicates. ACE keeps it in a hash table, whose order shows: an entry added
// after a removal takes the freed slot. A room that is named but unknown leaves a NULL entry.
typedef struct {
    uint32_t count, hole_count, blank_count;
    const cell *cells[MOST_LISTED_CELLS];
    uint8_t holes[MOST_LISTED_CELLS];
    uint16_t blanks[MOST_BLANKS];
} cell_table;

static_assert(MOST_LISTED_CELLS <= UINT8_MAX, "a hole must be able to name any slot");

typedef enum {
    MODE_MOVE,
    MODE_FIT,      // Is there room here?
    MODE_PUSH_OUT, // Get out of the architecture.
} sweep_mode;

typedef enum {
    TOUCH_NONE,
    TOUCH_FOOT,
    TOUCH_HEAD,
} back_touch;

// A pass that touched nothing. On a level floor the step down brings the body back to exactly
// that place, where two more passes would find the same.
typedef struct {
    lanes origin, foot, head;
    const cell *cell;
    bool near_room;
    uint32_t list_count, mesh_count;
    struct {
        const placed_mesh *placed;
        bool is_shell;
    } meshes[MOST_QUIET_MESHES]; // Those near enough to be asked.
} quiet_pass;

// All false or zero when a sweep begins.
typedef struct {
    sweep_mode mode;
    bool under_way;             // It is a move from where the body has been, not a placement.
    bool grounded, on_walkable; // These change only between sub-steps.
    bool descending, climbing, probing, landing;
    bool in_bank; // The trial is under terrain that is too steep to walk up.
    bool climbed; // Under fresh_cells: a step up has chosen the cell anew.
    bool hit_world, obstructed, near_room, house_passed;
    bool watching;                     // The pass under way has been quiet so far.
    bool was_quiet;                    // `quiet` holds for this sub-step.
    bool headroom_known, headroom_low; // For a jump from `accepted`.
    back_touch touch;
    uint32_t stalls, touched_count;
    float allowance; // A polygon is ground if its normal's up component is above this.
    float depth;     // Of the present descent.
    float share;     // How much of that descent, or of a landing's way, lifts have left.
    contact contact, last_known;
    direction collision, sliding;
} sweep_flags;

typedef struct {
    const acd_view *view;
    mover *mover;
    const mover_shape *shape;
    float radius; // The foot's.
    bool shortcuts;
    // From the origin: the middle of a capsule that holds both spheres however the sweep turns
    // them, and the half size of a box around that.
    lanes middle, extent;
    float half_height, girth;
    const cell *first_cell;
    spot accepted, trial, saved;
    wide from[2];   // The centres at `accepted`.
    wide center[2]; // And at `trial`.
    wide low;
    sweep_flags is;
    vec3 landing_normal, touch_normal, climb_normal;
    floor_record floor;
    surface_id testing, ground; // What is being tested, and what gave the contact plane.
    const obstacle *touched[MOST_TOUCHED];
    quiet_pass quiet;
    cell_table list;
} sweep;

// All that an attempt takes over from the one before, where that is little.
typedef struct {
    lanes origin, foot, head, low;
    uint32_t id, list_count;
    const cell *cell, *listed[MOST_RETRIED_CELLS];
    sweep_flags is;
} retry;

// ---- sweep.c

// `turning_to` is the other rotation that the body may have during the sweep.
void sweep_begin(sweep *s, const acd_view *view, mover *m, const mover_shape *shape,
                 const acd_position *at, const cell *in, quat turning_to);
// Begins with `m` where it is, to ask whether it fits. `in` is its cell.
void sweep_begin_fit(sweep *s, const acd_view *view, mover *m, const cell *in);
vec3 sweep_bend(sweep *s, vec3 step);
void sweep_commit(const sweep *s, move_report *report);
void sweep_report(const sweep *s, move_report *report);
void turn_arms(const sweep *s, spot *turned);
// Of the foot at the trial. With a `surface`, it also names what is being tested.
acd_probe probe_of(const sweep *s, acd_probe_kind kind, verdict result, const plane *surface,
                   const char *note);
void sweep_send_probe(const sweep *s, acd_probe_kind kind, verdict result, const plane *surface,
                      const char *note);

// ---- gather.c

void gather_cells(sweep *s);
// Also returns the cell that holds the foot's centre, or NULL.
const cell *gather_and_choose(sweep *s);
// Moves the trial to the chosen cell, which may be NULL.
verdict change_cell(sweep *s, const cell *chosen);

// ---- nearby.c

// Begins with each try of `home`. Any test that finds something ends the watch, by clearing
// `is.watching`.
void quiet_watch(sweep *s, const cell *home);
void quiet_note_mesh(sweep *s, const placed_mesh *placed);
void quiet_remember(sweep *s, const cell *chosen);
bool quiet_is_repeated(const sweep *s);
// False if the state is more than a `retry` holds.
bool retry_note(const sweep *s, retry *noted);
bool retry_is_repeated(const sweep *s, const retry *noted);

// ---- resolve.c

verdict test_obstacle(sweep *s, const obstacle *object);
verdict test_cell(sweep *s, const cell *in);
// One pass over the cells. Sets `*at_home` if the verdict is the first cell's.
verdict pass_cells(sweep *s, int limit, bool *at_home);
verdict resolve(sweep *s, int attempts);
bool search_ground(sweep *s, float height, float limit);
bool is_supported(sweep *s, float limit);

// ---- slide.c

// What a test answers when a walker's foot, or any sphere in flight, meets something.
verdict ask_to_climb(sweep *s, vec3 normal);
verdict fly_into(sweep *s, int which, vec3 normal);
verdict slide(sweep *s, int which, vec3 normal);
verdict slide_along_rim(sweep *s);
verdict slide_at_edge(sweep *s, bool too_steep);
// A sphere obstacle decides the case without a crease by `from_obstacle`, not by its normal.
verdict slide_round(sweep *s, vec3 normal, vec3 from_obstacle);

// ---- inside.c

// Whether a centre goes through a face of a listed cell on its way from `accepted` to `trial`.
// With `by_front`, one that it leaves by the back does not count.
bool has_passed_through(const sweep *s, bool by_front);
// The same from either side, where the rules ask for it and the way is long enough for that.
bool has_cut_through(const sweep *s);
// Whether the foot's centre is inside something of the trial's cell.
bool is_inside_a_solid(const sweep *s);

// ---- collide.c, collide_*.c and push_out.c. Any of these tests may answer WANTS_CLIMB.

// The cell itself: its house, and its terrain or its walls.
verdict collide_cell(sweep *s, const cell *in);
verdict collide_building(sweep *s, const building *house);
bool is_passable(const sweep *s, const obstacle *object);
bool is_ignored(const sweep *s, const obstacle *object, bool passable);
verdict collide_shape(sweep *s, const obstacle *object, uint32_t index, bool passable);
// What the verdict of one of its shapes, other than OK, comes to for the whole object.
verdict meet_obstacle(sweep *s, const obstacle *object, bool passable, verdict result);
void probe_cell(const sweep *s, const cell *in, verdict result);
// For an interior. `collide_part` first checks the mesh's bounds.
verdict collide_mesh(sweep *s, const placed_mesh *placed, bool passable, bool center_counts);
verdict collide_part(sweep *s, const placed_mesh *placed, bool passable, bool center_counts);
verdict collide_round(sweep *s, const obstacle *object, const round_shape *shape, bool passable);
verdict push_out_of_mesh(sweep *s, const placed_mesh *placed, const sphere spheres[2],
                         bool center_counts);

// ---- Small operations on the state

static inline const acd_rules *rules_of(const sweep *s) {
    return &s->mover->rules;
}

static inline uint32_t reach_of(const sweep *s) {
    return reach_wanted(rules_of(s));
}

// The land cell's building with this index, or NULL if it does not count under these rules.
static inline const building *building_felt(const sweep *s, const cell *land, uint32_t index) {
    return listed_building(&s->view->near, &land->land.buildings[index], reach_of(s));
}

// In the game a body of one sphere lands on any sphere of its cell, touching it or not.
static inline bool lands_from_afar(const sweep *s) {
    return s->shape->sphere_count == 1 && !rules_of(s)->unstick;
}

static inline void probe(const sweep *s, acd_probe_kind kind, verdict result, const plane *surface,
                         const char *note) {
    if (RARELY(s->view->probe))
        sweep_send_probe(s, kind, result, surface, note);
}

static inline void probe_rule(const sweep *s, const char *note) {
    probe(s, ACD_PROBE_RULE, OK, NULL, note);
}

static inline void probe_hit(const sweep *s, vec3 normal, const char *note) {
    probe(s, ACD_PROBE_HIT, OK, &(plane){normal, 0}, note);
}

static inline acd_position position_of(const spot *at) {
    return (acd_position){at->id, at->origin.v, at->rotation};
}

// Moves a spot to the land cell under it. False, with no change, off the map.
static inline bool rebase_spot(spot *at) {
    acd_position position = position_of(at);
    bool on_map = position_rebase(&position);
    at->id = position.cell;
    at->origin.all = lanes_of(position.origin);
    return on_map;
}

// Turns a spot. Centres that were worked out from it stay as they are.
static ALWAYS_INLINE void turn_spot(const sweep *s, spot *turned, quat q) {
    turned->rotation = q;
    if (RARELY(!s->shape->on_axis || !quat_is_upright(q) || !s->shortcuts)) {
        turn_arms(s, turned);
        return;
    }
    float foot = s->shape->spheres[FOOT].center.z;
    lanes height =
        turned_heights(q, (lanes){foot, s->shape->spheres[HEAD].center.z, foot - s->radius, 0});
    turned->arms[FOOT].all = (lanes){0, 0, height[0], 0};
    turned->arms[HEAD].all = (lanes){0, 0, height[1], 0};
    turned->low_arm.all = (lanes){0, 0, height[2], 0};
}

static inline void recompute_centers(sweep *s) {
    s->center[FOOT].all = s->trial.origin.all + s->trial.arms[FOOT].all;
    s->center[HEAD].all = s->trial.origin.all + s->trial.arms[HEAD].all;
    s->low.all = s->trial.origin.all + s->trial.low_arm.all;
}

static inline void load_trial(sweep *s, const spot *from) {
    s->trial = *from;
    recompute_centers(s);
}

static inline void shift(sweep *s, vec3 by) {
    lanes all = lanes_of(by);
    s->trial.origin.all += all;
    s->center[FOOT].all += all;
    s->center[HEAD].all += all;
    s->low.all += all;
}

// The centres stay as the shifts left them, which is a rounding away from where the origin puts
// them.
static inline void accept_as_shifted(sweep *s) {
    s->accepted = s->trial;
    s->from[FOOT] = s->center[FOOT];
    s->from[HEAD] = s->center[HEAD];
}

static inline void accept_trial(sweep *s) {
    recompute_centers(s);
    accept_as_shifted(s);
}

// A point of the landblock of `from`, as that of `to` has it.
static inline lanes seen_in(uint32_t to, uint32_t from, lanes point) {
    return RARELY(block_of(to ^ from)) ? point + lanes_of(block_offset(to, from)) : point;
}

// The space that the spheres are in, grown by `more`, in the coordinates of `id`'s landblock.
static inline box_query reach_in(const sweep *s, uint32_t id, float more) {
    lanes middle = seen_in(id, s->trial.id, s->trial.origin.all + s->middle);
    lanes extent = more > 0 ? s->extent + more : s->extent;
    return box_query_of(middle - extent, middle + extent);
}

static inline void set_contact(sweep *s, plane surface, bool water, uint32_t cell_id) {
    s->is.contact = (contact){surface, cell_id, true, water};
    s->ground = s->testing;
    probe(s, ACD_PROBE_CONTACT, OK, &s->is.contact.plane, "");
}

static inline void drop_contact(sweep *s) {
    s->is.contact.valid = false;
    s->is.contact.water = false;
}

// Undoes a step up or down that has failed.
static inline void back_out(sweep *s) {
    load_trial(s, &s->saved);
    drop_contact(s);
}

// ACE stores its normals at whatever length they have.
static inline direction stored_normal(const sweep *s, vec3 normal) {
    vec3 unit = unit_or_zero(normal);
    return (direction){rules_of(s)->glide || v3_is_zero(unit) ? unit : normal, true};
}

static inline void set_normal(sweep *s, vec3 normal) {
    s->is.collision = stored_normal(s, normal);
}

// How far a sphere has moved in this sub-step.
static inline vec3 moved(const sweep *s, int which) {
    return v3_add(v3_sub(s->center[which].v, s->from[which].v),
                  block_offset(s->accepted.id, s->trial.id));
}

// Each lift uses up part of the way travelled. It may not go down, nor much above where the way
// began. NaN is not refused.
static inline bool share_refused(const sweep *s, float share) {
    return share >= s->is.share || share < -0.1f;
}

// A sphere's centre at a spot, in a mesh's space.
static inline lanes center_in_mesh(const placed_mesh *placed, const spot *at, int which) {
    lanes center = seen_in(placed->block, at->id, at->origin.all + at->arms[which].all);
    return placed_in_lanes(placed, center) * placed->inverse_scale;
}
