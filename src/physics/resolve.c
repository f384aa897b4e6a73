// Asking the cells about a trial position until they agree [transitional_insert].
//
// That is recursive, and all of the recursion is here: a test may ask for a step up, a walker must
// step down to its ground, and either step is itself a trial that the cells are asked about.
#include "physics/bsp.h"
#include "physics/sweep.h"
#include "world/layer.h"

#define LEAST_HEADROOM 0.1f // What the first tick of the lowest jump needs.

// ---- Stepping down and up
//
// A standing body is exactly tangent to its floor, so the overlap test does not see that floor,
// and there is no lookup of it. Each sub-step instead lowers the foot into the ground, and lets
// the ground lift it back.

static bool fits_here(sweep *s, int attempts) {
    sweep_mode mode = s->is.mode;
    s->is.mode = MODE_FIT;
    verdict result = resolve(s, attempts);
    s->is.mode = mode;
    return result == OK;
}

// Is enough of the foot over the ground? [check_walkable]
bool is_supported(sweep *s, float limit) {
    floor_record *floor = &s->floor;
    if (!s->is.on_walkable || !floor->polygon)
        return true;
    float half = floor->foot.radius * 0.5f;
    if (rules_of(s)->glide) // The client halves the record itself, so each check asks for more.
        floor->foot.radius = half;
    if (polygon_is_under(floor->polygon, floor->foot.center, floor->up, half * half,
                         corners_under(rules_of(s))))
        return true;
    // It is too far out on that polygon, but another may be below.
    spot own = s->trial;
    if (!rules_of(s)->glide) // ACE has one saved position, so it later backs out to this one.
        s->saved = own;
    s->is.allowance = limit;
    s->is.probing = true;
    shift(s, v3(0, 0, -descent_for(s->shape, s->shape->step_down).depth));
    verdict result = resolve(s, 1);
    s->is.probing = false;
    load_trial(s, rules_of(s)->glide ? &own : &s->saved);
    return result != OK;
}

// Where two floors meet, rounding alone can make a step down fail the test that the walker has
// just passed at the same spot.
static bool is_back_where_it_fitted(const sweep *s) {
    return rules_of(s)->unstick && s->is.on_walkable && !s->is.climbing &&
           s->trial.id == s->saved.id &&
           v3_length_sq(v3_sub(s->trial.origin.v, s->saved.origin.v)) <= EPSILON * EPSILON;
}

// A climb is a descent that pretends to have just come down by `depth`. A failure undoes nothing.
static bool descend(sweep *s, float depth, float limit) {
    // While descending, only ground is seen.
    s->is.touch = TOUCH_NONE;
    s->is.descending = true;
    s->is.depth = depth;
    s->is.share = 1;
    if (!s->is.climbing)
        shift(s, v3(0, 0, -depth));
    verdict result = resolve(s, 5);
    s->is.descending = false;
    if (result != OK || !s->is.contact.valid || !(s->is.contact.plane.normal.z >= limit))
        return false;
    bool needs_support = is_held_at_rims(s->mover) && !s->is.climbing;
    if (needs_support && !is_supported(s, limit))
        return false;
    // Walls and ceilings have their say at the end.
    if (!fits_here(s, 1))
        return is_back_where_it_fitted(s);
    bool has_cut = has_cut_through(s);
    if (has_cut)
        probe_rule(s, "the step would take the body through something");
    return !has_cut;
}

bool search_ground(sweep *s, float height, float limit) {
    descent way = descent_for(s->shape, height);
    s->is.allowance = limit;
    s->saved = s->trial;
    if (descend(s, way.depth, limit))
        return true;
    return way.split && descend(s, way.depth, limit);
}

static NEVER_INLINE verdict climb_or_slide(sweep *s, vec3 normal) {
    probe_hit(s, normal, "trying to step up");
    drop_contact(s);
    s->is.climbing = true;
    s->is.allowance = s->is.on_walkable ? FLOOR_Z : LANDING_Z;
    s->saved = s->trial;
    bool climbed = descend(s, s->is.on_walkable ? s->shape->step_up : LOW_STEP, s->is.allowance);
    s->is.climbing = false;
    s->floor.polygon = NULL;
    s->is.climbed = climbed && rules_of(s)->fresh_cells;
    if (climbed)
        return OK;
    back_out(s);
    return slide(s, FOOT, normal);
}

// ---- Keeping a walker on the ground

// The game holds a walker whose floor has gone, or is not of its cell, in mid-air for ever.
static bool has_lost_its_floor(sweep *s) {
    load_trial(s, &s->accepted);
    descend(s, s->radius / 2, LANDING_Z);
    bool is_lost = !s->is.contact.valid;
    s->floor.polygon = NULL;
    back_out(s);
    return is_lost;
}

// Nothing is below, so look again from where the sub-step began, for a rim to slide along.
static verdict slide_from_start(sweep *s, float depth, float limit) {
    // ACE forgets the offset between landblocks here, and so may find a floor 192 m away.
    shift(s, rules_of(s)->full_reach ? v3_neg(moved(s, FOOT))
                                     : v3_sub(s->from[FOOT].v, s->center[FOOT].v));
    descend(s, depth, limit);
    back_out(s);
    if (!s->floor.polygon)
        return COLLIDED;
    s->floor.foot.center = vec3_of(center_in_mesh(s->floor.mesh, &s->trial, FOOT));
    return slide_along_rim(s);
}

// After a failed search. The game lets such a body fall, though it has nowhere to fall to.
static bool is_just_above_ground(const sweep *s) {
    const contact *found = &s->is.contact;
    lanes sole = seen_in(found->cell, s->saved.id, s->saved.origin.all + s->saved.low_arm.all);
    return found->valid && !s->floor.polygon &&
           fabsf(plane_distance(found->plane, vec3_of(sole))) < LOW_STEP;
}

// Only a jump leads over a rim, so under a ceiling that refuses every jump it would be a prison.
static NEVER_INLINE void find_headroom(sweep *s) {
    sweep jump = *s;
    jump.is = (sweep_flags){.under_way = true, .house_passed = true};
    load_trial(&jump, &jump.accepted);
    shift(&jump, v3(0, 0, LEAST_HEADROOM));
    s->is.headroom_low = resolve(&jump, 1) == COLLIDED && jump.is.collision.normal.z < -FLOOR_Z;
    s->is.headroom_known = true;
}

// For a grounded body that has not met the ground yet. True if `*result` is final.
static bool keep_to_ground(sweep *s, verdict *result) {
    const bool unstick = rules_of(s)->unstick;
    float limit = s->is.on_walkable ? FLOOR_Z : LANDING_Z;
    float height = s->is.on_walkable ? s->shape->step_down : LOW_STEP;
    // Even a walker who goes over ledges may not go into a hillside.
    bool at_bank = s->is.in_bank && rules_of(s)->glide;
    bool held = s->is.on_walkable && (is_held_at_rims(s->mover) || at_bank);
    s->is.in_bank = false;
    *result = OK;
    if (search_ground(s, height, limit)) {
        s->floor.polygon = NULL;
        return true;
    }
    // The search failed: the ground is too steep, too narrow, too cramped, or not there.
    bool too_steep = s->is.contact.valid && s->is.contact.plane.normal.z < limit;
    if (s->is.on_walkable && !too_steep && unstick && is_just_above_ground(s)) {
        probe_rule(s, "the ground is right below, but the body does not fit there");
        back_out(s);
        *result = COLLIDED;
        return true;
    }
    bool needs_jump = held && !at_bank && !too_steep && unstick;
    if (needs_jump && !s->is.headroom_known)
        find_headroom(s);
    if (needs_jump && s->is.headroom_low) {
        probe_rule(s, "there is no room to jump, so the rim does not hold the body");
        held = false;
    }
    bool has_no_edge = !too_steep && !s->floor.polygon;
    if (!held || (s->is.contact.valid && has_no_edge)) {
        probe_rule(s, "no ground was found, so the body is airborne");
        s->floor.polygon = NULL;
        back_out(s);
        return true;
    }
    // It is held, so it slides along the edge, and that is tried in turn.
    *result = has_no_edge ? slide_from_start(s, descent_for(s->shape, height).depth, limit)
                          : slide_at_edge(s, too_steep);
    if (*result != COLLIDED)
        return false;
    if (unstick && has_no_edge && has_lost_its_floor(s)) {
        probe_rule(s, "there is no floor under the body any more, so it is airborne");
        *result = OK;
    }
    return true;
}

// ---- All that one cell holds [find_collisions]

// After a step up the tests go on from where it has left the body.
static verdict with_climb(sweep *s, verdict asked) {
    return RARELY(asked == WANTS_CLIMB) ? climb_or_slide(s, s->climb_normal) : asked;
}

NEVER_INLINE INLINE_CALLS verdict test_obstacle(sweep *s, const obstacle *object) {
    bool passable = is_passable(s, object);
    if (is_ignored(s, object, passable))
        return OK;
    verdict result = OK;
    for (uint32_t i = 0; i < object->shape_count && result == OK; i++)
        result = with_climb(s, collide_shape(s, object, i, passable));
    return result == OK ? OK : meet_obstacle(s, object, passable, result);
}

static verdict test_list(sweep *s, const cell *in, const listing *list, size_t count) {
    bool forwards = rules_of(s)->retail_shapes;
    ptrdiff_t next = forwards ? 1 : -1, end = forwards ? (ptrdiff_t)count : -1;
    // A landing from afar meets every object of the cell.
    float more = RARELY(s->is.landing) && lands_from_afar(s) ? INFINITY : 0;
    box_query reach = reach_in(s, in->id, more);
    for (ptrdiff_t i = forwards ? 0 : (ptrdiff_t)count - 1; i != end; i += next) {
        const listing *entry = &list[i];
        if (is_apart(reach, &entry->bounds) || !(entry->reach & reach_of(s)))
            continue;
        verdict result = test_obstacle(s, entry->obstacle);
        if (result != OK)
            return result;
        reach = reach_in(s, in->id, more); // A step up moves the body.
    }
    return OK;
}

// The layer's objects come after the world's in a cell's list, which ACE takes from its end.
static verdict test_objects(sweep *s, const cell *in) {
    const layer_cell *added = layer_cell_of(s->view->layer, in->id);
    verdict result = OK;
    if (added && !rules_of(s)->retail_shapes)
        result = test_list(s, in, added->listings.items, added->listings.count);
    if (result == OK && in->object_count > 0)
        result = test_list(s, in, in->objects, in->object_count);
    if (added && result == OK && rules_of(s)->retail_shapes)
        result = test_list(s, in, added->listings.items, added->listings.count);
    return result;
}

verdict test_cell(sweep *s, const cell *in) {
    verdict result = with_climb(s, collide_cell(s, in));
    for (uint32_t i = 0; result == OK && !id_is_room(in->id) && i < in->land.building_count; i++)
        result = with_climb(s, collide_building(s, building_felt(s, in, i)));
    if (result == OK && s->is.mode != MODE_PUSH_OUT)
        result = test_objects(s, in);
    if (RARELY(s->view->probe))
        probe_cell(s, in, result);
    if (result == SLID) // The ground that it had is that of another place.
        drop_contact(s);
    return result;
}

// ---- Passes

// A test can start a step up, whose nested passes move the trial and change the list. In the
// game this pass carries on regardless, and so ends in the cell that it chose before.
NEVER_INLINE INLINE_CALLS verdict pass_cells(sweep *s, int limit, bool *at_home) {
    // The trial's own cell may move it several times.
    const cell *home = s->trial.cell;
    verdict result = COLLIDED;
    *at_home = true;
    for (int i = 0; home && i < limit; i++) {
        quiet_watch(s, home);
        if (quiet_is_repeated(s)) {
            s->is.near_room = s->quiet.near_room;
            return OK;
        }
        result = test_cell(s, home);
        if (result == OK || result == COLLIDED)
            break;
    }
    if (result != OK)
        return result;
    // Every other cell that it then touches is asked once.
    *at_home = false;
    home = s->trial.cell;
    const cell *chosen = gather_and_choose(s);
    s->is.climbed = false;
    for (uint32_t i = 0; i < s->list.count; i++) {
        const cell *other = s->list.cells[i];
        result = other && other != home ? test_cell(s, other) : OK;
        if (result != OK)
            return result;
    }
    quiet_remember(s, chosen);
    return s->is.climbed ? OK : change_cell(s, chosen);
}

static verdict finish_landing(sweep *s, int attempts) {
    s->is.landing = false;
    bool holds = s->is.contact.valid && is_supported(s, LANDING_Z) && fits_here(s, attempts);
    s->floor.polygon = NULL;
    if (holds)
        return OK;
    probe_rule(s, "the landing does not hold");
    back_out(s);
    // A body that has only just lost its ground stops dead; any other bounces.
    if (s->is.last_known.valid) {
        s->is.last_known.valid = false;
        s->mover->velocity = v3(0, 0, 0);
    } else {
        set_normal(s, s->landing_normal);
    }
    return COLLIDED;
}

// Only an OK pass is a success: running out of attempts rejects the sub-step.
NEVER_INLINE verdict resolve(sweep *s, int attempts) {
    if (!s->trial.cell)
        return OK;
    verdict result = COLLIDED;
    bool is_final = false, is_noted = false;
    retry before;
    for (int i = 0; i < attempts && !is_final; i++) {
        // An attempt that has left all as it found it would be followed by just the same.
        if (is_noted && retry_is_repeated(s, &before))
            break;
        is_noted = i > 0 && i + 1 < attempts && !s->is.descending ? retry_note(s, &before) : false;
        bool at_home;
        result = pass_cells(s, attempts, &at_home);
        assert(result != WANTS_CLIMB);
        if (result != OK) {
            // The trial was moved, and is tried again, or else refused.
            is_final = result == COLLIDED;
            if (!(is_final && at_home))
                s->is.touch = TOUCH_NONE;
        } else if (s->is.landing) {
            return finish_landing(s, attempts);
        } else if (s->is.touch != TOUCH_NONE && !s->is.descending && !s->is.climbing) {
            // The back of a polygon counts only once no front has had a say.
            bool foot = s->is.touch == TOUCH_FOOT;
            s->is.touch = TOUCH_NONE;
            result = foot ? climb_or_slide(s, s->touch_normal) : slide(s, FOOT, s->touch_normal);
        } else {
            // Nothing is in the way, but a walker has yet to find its ground.
            if (s->is.contact.valid || !s->is.grounded || s->is.descending || !s->trial.cell)
                return OK;
            is_final = keep_to_ground(s, &result);
        }
    }
    return result;
}
