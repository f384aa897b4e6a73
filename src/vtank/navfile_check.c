// Checking a .nav file by walking it, and mending it with planned routes.
#include "vtank/navfile_check.h"

#include "base/words.h"
#include "player/objects.h"
#include "route/move_sim.h"
#include "vtank/navfile_export.h"
#include "vtank/navfile_follow.h"
#include "vtank/navfile_points.h"

#include <stdlib.h>

#define SAME_START 0.05f

// What the mended file does before a node, or for the one past the last, at its end.
typedef struct {
    acd_nav *way_round; // Or NULL.
    size_t count;       // Of its nodes after the first, those that are used.
    bool backwards;     // It was found on the way back.
    bool drop_node;
} patch;

typedef struct {
    const acd_nav *nav;
    acd_player *player;
    acd_nav_follower *follower;
    acd_nav_problem_fn *visit;
    void *user;
    nav_mending mending;
    const id_list *hotspots; // As the walker's.
    patch *patches;
    float hardest_landing; // Since the last node.
    uint32_t unchecked;    // Of the follower's, those that have been reported.
    size_t retried;        // One more than the last step that was begun again at its object.
    size_t begun;          // One more than the step at whose start `at_start` was taken.
    mechanisms at_start;
    bool has_skipped_use; // In this lap: one that may have opened a door.
    nav_tally tally;
} checker;

void nav_add_toll(nav_toll *sum, nav_toll part) {
    sum->faults += part.faults;
    sum->unchecked += part.unchecked;
    sum->falls += part.falls;
    sum->hurting_falls += part.hurting_falls;
    sum->hardest_landing = max_float(sum->hardest_landing, part.hardest_landing);
    sum->harm += part.harm;
}

// Coming to rest at the end counts for the last step.
static void charge(checker *c, size_t step, nav_toll toll) {
    size_t last = c->follower->step_count - 1;
    nav_add_toll(&c->tally.toll, toll);
    if (c->tally.steps)
        nav_add_toll(&c->tally.steps[step < last ? step : last], toll);
}

static void report(checker *c, size_t step, acd_nav_problem problem) {
    problem.line = c->nav->nodes[problem.to].line;
    if (problem.verdict == ACD_NAV_UNCHECKED)
        charge(c, step, (nav_toll){.unchecked = 1});
    else if (problem.verdict != ACD_NAV_SKIPPED)
        charge(c, step, (nav_toll){.faults = 1});
    if (c->visit)
        c->visit(c->user, &problem);
}

static acd_status note_gate(checker *c, uint32_t id, acd_error *error) {
    id_list *gates = c->tally.gates;
    if (!gates || id == 0 || id_list_has(gates, id) || ARRAY_PUSH(*gates, id))
        return ACD_OK;
    return error_no_memory(error);
}

static acd_position position_of(const acd_player *player) {
    return player->phase == ACD_PHASE_NOWHERE ? (acd_position){0} : player->body.mover.position;
}

static bool skip_node(void *user, const acd_nav_node *node) {
    checker *c = user;
    uint32_t index = (uint32_t)(node - c->nav->nodes);
    bool may_move = nav_displacement_by(node) != MOVED_NOT;
    bool acts = may_move || node->type != ACD_NODE_CHAT;
    c->has_skipped_use |= nav_displacement_by(node) == MOVED_PERHAPS;
    if (c->follower->step < c->nav->count)
        report(c, c->follower->step,
               (acd_nav_problem){ACD_NAV_SKIPPED, index, index, .position = position_of(c->player),
                                 .acts = acts, .reason = c->follower->doing});
    return true;
}

static bool is_only_points(const acd_nav *nav) {
    for (size_t i = 0; i < nav->count; i++)
        if (!node_is_point(&nav->nodes[i]) && nav->nodes[i].id != CLASS_DOOR)
            return false;
    return true;
}

// At rest, so that a way round need not begin with a pause. But a body that is put on a rim or in
// the air does not stay as the walker was.
static bool go_back(const checker *c) {
    const acd_body *start = &c->follower->leg_start;
    const mover *m = &c->player->body.mover;
    if (c->player->phase == ACD_PHASE_NOWHERE ||
        acd_player_place(c->player, &start->mover.position, 0, NULL) != ACD_OK)
        return false;
    bool is_alike = mover_stands(m) &&
                    v3_length(position_offset(&m->position, &start->mover.position)) < SAME_START;
    if (!is_alike || c->mending == MEND_EXACTLY)
        c->player->body = *start;
    // A door that a lever has opened gets back the time that the failure took.
    if (c->begun == c->follower->step + 1)
        c->player->mechanisms = c->at_start;
    return true;
}

// Leaves the player at the start of the leg.
static acd_status plan_way_round(checker *c, acd_nav **way, acd_route_outcome *outcome,
                                 acd_error *error) {
    const acd_nav_follower *f = c->follower;
    *outcome = ACD_ROUTE_NO_ROUTE;
    if (f->is_refused || !go_back(c) || !f->leg.to.cell || c->mending == MEND_NOTHING)
        return ACD_OK;
    float most_shift = node_is_point(nav_node(f)) ? NEAR_ENOUGH : INFINITY;
    return nav_plan(c->player, &f->leg.to, most_shift, way, outcome, error);
}

// A way to a portal, or to a point inside one, ends by using it.
static bool is_the_goal(const acd_nav_node *last, const acd_position *goal) {
    return node_is_point(last) ||
           (last->type == ACD_NODE_USE && nav_metres_to(last->object_at, goal) <= PORTAL_DEPTH);
}

// Takes over `way`. A way back is turned round, which a jump or a portal would not survive.
static uint32_t add_patch(checker *c, acd_nav *way) {
    const acd_nav_follower *f = c->follower;
    size_t to = nav_node_at(f, f->step);
    bool backwards = f->step >= c->nav->count && c->nav->kind == ACD_NAV_LINEAR;
    size_t before = f->step == c->nav->count ? f->step : to;
    patch *p = &c->patches[backwards ? to + 1 : before];
    size_t count = way->count - 1;
    bool keeps_end = c->mending == MEND_EXACTLY && node_is_point(&way->nodes[count]);
    if (count > 0 && !keeps_end && is_the_goal(&way->nodes[count], &f->leg.to))
        count--;
    if (p->way_round || count == 0 || (c->nav->kind == ACD_NAV_LINEAR && !is_only_points(way))) {
        acd_nav_free(way);
        return 0;
    }
    *p = (patch){way, count, backwards, p->drop_node};
    return (uint32_t)count;
}

// The check goes on as if the door or the portal had let the player through.
static acd_status overrule_refusal(checker *c, acd_error *error) {
    acd_player *player = c->player;
    uint32_t id = c->follower->hindrance;
    nav_next_step(c->follower);
    if (player_role_of(player, id) != ACD_SCENE_PORTAL) {
        mechanisms_use(&player->mechanisms, player->scene, id, true, &player->body.mover.position);
        return ACD_OK;
    }
    acd_position destination;
    acd_status status = scene_destination(player->scene, id, &destination, error);
    if (status == ACD_OK)
        acd_player_teleport(player, &destination);
    return status;
}

// What a skipped node does is not known, and a server's scripts open doors too.
static bool may_rely_on_server(const checker *c) {
    const acd_scene_entry *entry = scene_entry(c->player->scene, c->follower->hindrance);
    bool is_keyless_door = entry && entry->role == ACD_SCENE_DOOR && !*entry->traits->key;
    return c->follower->moved || (is_keyless_door && c->has_skipped_use);
}

// The check goes on as if the node had been reached, and so an object is still used.
static void go_on_from_node(checker *c) {
    acd_nav_follower *f = c->follower;
    f->hindrance = f->hindered_legs = f->door = 0;
    bool placed = f->leg.to.cell && acd_player_place(c->player, &f->leg.to, 0, NULL) == ACD_OK;
    if (node_is_point(nav_node(f))) {
        nav_next_step(f);
    } else if (placed && c->retried != f->step + 1) {
        c->retried = f->step + 1;
        f->moved = MOVED_NOT;
        nav_enter(f, NODE_BEGIN);
    } else {
        f->moved = MOVED_SURELY;
        nav_next_step(f);
    }
}

// `harmed` if the body did get along the leg, but came to harm.
static acd_status take_failure(checker *c, bool harmed, acd_error *error) {
    acd_nav_follower *f = c->follower;
    if (f->reason.status == ACD_ERROR_MEMORY)
        return error_no_memory(error);
    size_t to = nav_node_at(f, f->step), step = f->step;
    // The leg began at the last node that is kept.
    while (step > 0 && c->patches[nav_node_at(f, step - 1)].drop_node)
        step--;
    bool started = step > 0 && c->player->phase != ACD_PHASE_NOWHERE;
    acd_nav_problem problem = {ACD_NAV_UNCHECKED,
                               (uint32_t)(started ? nav_node_at(f, step - 1) : to), (uint32_t)to,
                               .position = position_of(c->player), .reason = f->reason.message};
    acd_nav *way = NULL;
    acd_route_outcome outcome = ACD_ROUTE_FOUND;
    bool seen = c->patches[to].drop_node || (c->retried == f->step + 1 && !f->is_refused);
    acd_status status = note_gate(c, f->hindrance, error);
    if (status == ACD_OK)
        status = plan_way_round(c, &way, &outcome, error);
    if (status != ACD_OK)
        return status;
    if (way) {
        problem.added = add_patch(c, way);
        problem.verdict = problem.added ? ACD_NAV_MENDED : ACD_NAV_UNMENDED;
    } else if (outcome != ACD_ROUTE_FOUND) {
        // A good place that merely cannot be reached from here may be where the rest goes on.
        acd_position standing;
        bool has_place = f->leg.to.cell && nav_can_stand(f, c->player, &standing);
        c->patches[to].drop_node = !has_place && node_is_point(&c->nav->nodes[to]);
        problem.verdict = c->patches[to].drop_node ? ACD_NAV_DROPPED : ACD_NAV_UNMENDED;
        if (may_rely_on_server(c) && !harmed && !c->patches[to].drop_node)
            problem.verdict = ACD_NAV_UNCHECKED;
    }
    if (!seen)
        report(c, f->step, problem);
    if (f->is_refused)
        return overrule_refusal(c, error);
    if (problem.verdict != ACD_NAV_DROPPED) {
        go_on_from_node(c);
        return ACD_OK;
    }
    // The mended file has the next leg begin where this one did.
    displacement moved = f->moved;
    nav_next_step(f);
    f->moved = moved;
    return ACD_OK;
}

static void report_leg(checker *c, size_t step, acd_nav_verdict verdict, const char *reason) {
    uint32_t to = (uint32_t)nav_node_at(c->follower, step);
    uint32_t from = (uint32_t)nav_node_at(c->follower, step > 0 ? step - 1 : 0);
    report(
        c, step,
        (acd_nav_problem){verdict, from, to, .position = position_of(c->player), .reason = reason});
}

static void watch_landing(void *user, const acd_input *input, const acd_step_events *events) {
    checker *c = user;
    (void)input;
    c->hardest_landing = max_float(c->hardest_landing, events->impact_speed);
    charge(c, c->follower->step,
           (nav_toll){.falls = fall_of_landing(events->impact_speed) > LEAST_FALL,
                      .hurting_falls = events->impact_speed > HARMLESS_LANDING,
                      .hardest_landing = events->impact_speed});
}

// Whether the last tick did harm that makes a leg fail. If so, the follower's `reason` says what.
static bool is_harmed(checker *c) {
    acd_error *reason = &c->follower->reason;
    uint32_t hotspot = c->player->mechanisms.hurt_by;
    char name[120], speed[48], harmless[48];
    if (c->hardest_landing > HARMLESS_LANDING)
        error_set(reason, ACD_ERROR_BLOCKED, "the body lands at %s m/s, and damage starts at %s",
                  format_fixed((double)c->hardest_landing, 1, speed, sizeof speed),
                  format_fixed((double)HARMLESS_LANDING, 2, harmless, sizeof harmless));
    else if (hotspot && c->hotspots && !id_list_has(c->hotspots, hotspot))
        error_set(reason, ACD_ERROR_BLOCKED, "%s hurts the body",
                  scene_describe(c->player->scene, hotspot, name, sizeof name));
    else
        return false;
    c->hardest_landing = 0;
    return true;
}

// A leg that harms may have a way round. A jump is the author's own, and is left as it is.
static acd_status take_tick(checker *c, acd_error *error) {
    acd_nav_follower *f = c->follower;
    float harm = c->player->mechanisms.harm;
    acd_status status = acd_player_update(c->player, (double)ACD_TICK, error);
    charge(c, f->step, (nav_toll){.harm = c->player->mechanisms.harm - harm});
    if (status != ACD_OK || !is_harmed(c))
        return status;
    if (f->stage == NODE_RUN)
        return take_failure(c, true, error);
    report_leg(c, f->step, ACD_NAV_UNMENDED, f->reason.message);
    return ACD_OK;
}

static acd_status walk_lap(checker *c, acd_error *error) {
    c->player->server = (player_server){.ticked = watch_landing, .user = c};
    acd_status status = ACD_OK;
    for (acd_nav_follower *f = c->follower; status == ACD_OK;) {
        acd_nav_follower_steer(f, c->player);
        if (f->stage != NODE_BEGIN && c->begun != f->step + 1) {
            c->begun = f->step + 1;
            c->at_start = c->player->mechanisms;
        }
        if (f->unchecked != c->unchecked)
            report_leg(c, f->unchecked_step, ACD_NAV_UNCHECKED, "it may rely on a teleport");
        c->unchecked = f->unchecked;
        if (f->stage == NODE_ENDED && f->ending == ACD_ROUTE_ARRIVED)
            break;
        status = f->stage == NODE_ENDED ? take_failure(c, false, error) : take_tick(c, error);
        if (status == ACD_OK)
            status = note_gate(c, c->player->play.last_passed, error);
        if (c->tally.stops_at_fault && c->tally.toll.faults > 0)
            break;
    }
    c->tally.ticks = c->player->ticks;
    return status;
}

static acd_status apply_patches(const checker *c, acd_nav **mended, acd_error *error) {
    owned_nav *made = nav_create(c->nav->kind);
    bool added = made;
    for (size_t i = 0; added && i <= c->nav->count; i++) {
        const patch *p = &c->patches[i];
        for (size_t k = 0; added && k < p->count; k++)
            added = nav_add(made, p->way_round->nodes[p->backwards ? p->count - k : k + 1]);
        if (added && i < c->nav->count && !p->drop_node)
            added = nav_add(made, c->nav->nodes[i]);
    }
    return nav_finish(made, added ? ACD_OK : error_no_memory(error), mended);
}

static acd_status run_checker(checker *c, nav_walker who, acd_nav **mended, acd_error *error) {
    const acd_nav *nav = c->nav;
    acd_nav_options options = {.act = skip_node, .user = c, .offline = true, .no_detours = true};
    if (mended)
        *mended = NULL;
    c->hotspots = who.hotspots;
    acd_status status = acd_nav_follower_create(nav, &options, &c->follower, error);
    c->patches = status == ACD_OK ? calloc(nav->count + 1, sizeof *c->patches) : NULL;
    if (status == ACD_OK && !c->patches)
        status = error_no_memory(error);
    if (status == ACD_OK)
        status = acd_player_create(who.world, who.player, &c->player, error);
    if (status == ACD_OK)
        status = walk_lap(c, error);
    if (status == ACD_OK && mended)
        status = apply_patches(c, mended, error);
    for (size_t i = 0; c->patches && i <= nav->count; i++)
        acd_nav_free(c->patches[i].way_round);
    free(c->patches);
    acd_nav_follower_free(c->follower);
    acd_player_free(c->player);
    return status;
}

acd_status nav_check(nav_walker who, const acd_nav *nav, nav_mending mending,
                     acd_nav_problem_fn *visit, void *user, acd_nav **mended, acd_error *error) {
    checker c = {nav, .visit = visit, .user = user, .mending = mending};
    return run_checker(&c, who, mended, error);
}

acd_status nav_measure(nav_walker who, const acd_nav *nav, nav_tally *tally, acd_error *error) {
    checker c = {nav, .mending = tally->mending, .tally = *tally};
    acd_status status = run_checker(&c, who, NULL, error);
    *tally = c.tally;
    return status;
}

acd_status acd_nav_check(acd_world *world, const acd_nav *nav, const acd_player_options *player,
                         acd_nav_problem_fn *visit, void *user, acd_nav **mended,
                         acd_error *error) {
    return nav_check((nav_walker){world, player}, nav, MEND_BRIEFLY, visit, user, mended, error);
}
