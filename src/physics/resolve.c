// Asking the cells about a trial position until they agree [transitional_insert].
#include "physics/nearby.h"
#include "physics/sweep.h"

static verdict change_cell(sweep *s, const cell *chosen) {
    spot *trial = &s->trial;
    trial->cell = chosen;
    if (chosen) {
        // ACE keeps the coordinates on entering another landblock's room, which is a leap of 192 m.
        bool rebases = !id_is_room(chosen->id) || rules_of(s)->full_reach;
        if (rebases && block_of(chosen->id ^ trial->id))
            shift(s, block_offset(chosen->id, trial->id));
        trial->id = chosen->id;
        return OK;
    }
    if (s->is.descending || (!id_is_room(trial->id) && !rebase_spot(trial)))
        return COLLIDED;
    recompute_centers(s);
    return OK;
}

static ALWAYS_INLINE void watch_pass(sweep *s) {
    s->is.watching = s->is.mode == MODE_MOVE && s->is.grounded && !s->is.descending &&
                     !s->is.probing && s->shortcuts && !s->view->probe;
    if (s->is.watching) {
        s->is.was_quiet = false;
        s->quiet.mesh_count = 0;
    }
}

static ALWAYS_INLINE void remember_if_quiet(sweep *s, const cell *chosen) {
    if (!s->is.watching || chosen != s->trial.cell || s->list.hole_count > 0)
        return;
    s->is.was_quiet = true;
    s->is.watching = false;
    s->quiet.origin = s->trial.origin.all;
    s->quiet.foot = s->center[FOOT].all;
    s->quiet.head = s->center[HEAD].all;
    s->quiet.cell = chosen;
    s->quiet.near_room = s->is.near_room;
    s->quiet.list_count = s->list.count;
}

// Only a check of the fit asks something new: whether a centre is inside a wall.
static NEVER_INLINE bool may_be_buried(const sweep *s) {
    for (uint32_t i = 0; i < s->quiet.mesh_count; i++) {
        const placed_mesh *placed = s->quiet.meshes[i].placed;
        if (s->quiet.meshes[i].is_shell && s->quiet.near_room && s->is.near_room)
            continue;
        for (uint32_t k = 0; k < s->shape->sphere_count; k++)
            if (bsp_may_bury(placed->mesh, center_in_mesh(placed, &s->trial, (int)k)))
                return true;
    }
    return false;
}

static ALWAYS_INLINE bool repeats_quiet_pass(sweep *s) {
    const quiet_pass *quiet = &s->quiet;
    if (!s->is.was_quiet || s->is.climbing || s->is.probing || s->is.landing)
        return false;
    lane_flags differs = (s->trial.origin.all != quiet->origin) |
                         (s->center[FOOT].all != quiet->foot) |
                         (s->center[HEAD].all != quiet->head);
    if (lane_bits(differs) & 7 || s->trial.cell != quiet->cell || s->list.hole_count > 0 ||
        s->list.count != quiet->list_count || (s->is.mode == MODE_FIT && may_be_buried(s)))
        return false;
    s->is.near_room = quiet->near_room;
    return true;
}

// A test can start a step up, whose nested passes move the trial and change the list. In the
// game this pass carries on regardless, and so ends in the cell that it chose before.
NEVER_INLINE INLINE_CALLS verdict pass_cells(sweep *s, int limit, bool *at_home) {
    const cell *home = s->trial.cell;
    verdict result = COLLIDED;
    *at_home = true;
    watch_pass(s);
    for (int i = 0; home && i < limit; i++) {
        if (repeats_quiet_pass(s))
            return OK;
        result = collide_cell(s, home);
        if (result == OK || result == COLLIDED)
            break;
        if (result == SLID)
            drop_contact(s);
    }
    if (result != OK)
        return result;
    *at_home = false;
    home = s->trial.cell;
    const cell *chosen = gather_and_choose(s);
    s->is.climbed = false;
    for (uint32_t i = 0; i < s->list.count; i++) {
        const cell *other = s->list.cells[i];
        if (!other || other == home)
            continue;
        result = collide_cell(s, other);
        if (result == SLID)
            drop_contact(s);
        if (result != OK)
            return result;
    }
    remember_if_quiet(s, chosen);
    return s->is.climbed ? OK : change_cell(s, chosen);
}

// An airborne foot does not slide. On the retries, obstacles back it up along its way until it
// rests on them, if they are flat enough.
verdict begin_landing(sweep *s, vec3 normal) {
    probe_hit(s, normal, "a landing begins");
    s->is.landing = true;
    s->saved = s->trial;
    s->landing_normal = normal;
    s->is.share = 1;
    s->is.allowance = LANDING_Z;
    return ADJUSTED;
}

static verdict finish_landing(sweep *s, int attempts) {
    s->is.landing = false;
    bool holds = s->is.contact.valid && is_supported(s, LANDING_Z);
    if (holds) {
        sweep_mode mode = s->is.mode;
        s->is.mode = MODE_FIT;
        holds = resolve(s, attempts) == OK;
        s->is.mode = mode;
    }
    s->floor.polygon = NULL;
    if (holds)
        return OK;
    probe_rule(s, "the landing does not hold");
    load_trial(s, &s->saved);
    drop_contact(s);
    if (s->is.last_known.valid) {
        s->is.last_known.valid = false;
        s->mover->velocity = v3(0, 0, 0);
    } else {
        set_normal(s, s->landing_normal);
    }
    return COLLIDED;
}

// Only an OK pass is a success: running out of attempts rejects the sub-step.
verdict resolve(sweep *s, int attempts) {
    if (!s->trial.cell)
        return OK;
    verdict result = COLLIDED;
    for (int i = 0; i < attempts; i++) {
        bool at_home;
        result = pass_cells(s, attempts, &at_home);
        if (result == COLLIDED && at_home)
            return result;
        if (result != OK) {
            s->is.touch = TOUCH_NONE;
            if (result == COLLIDED)
                return result;
        } else if (s->is.landing) {
            return finish_landing(s, attempts);
        } else if (s->is.touch != TOUCH_NONE && !s->is.descending && !s->is.climbing) {
            bool foot = s->is.touch == TOUCH_FOOT;
            s->is.touch = TOUCH_NONE;
            result = foot ? climb_or_slide(s, s->touch_normal) : slide(s, FOOT, s->touch_normal);
        } else if (s->is.contact.valid || !s->is.grounded || s->is.descending || !s->trial.cell ||
                   keep_to_ground(s, &result)) {
            return result;
        }
    }
    return result;
}
