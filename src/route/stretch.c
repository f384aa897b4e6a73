#include "route/stretch.h"

#include <stdlib.h>

enum {
    MOST_REPAIRS = 100
};

static void conclude(stretch *s, acd_route_outcome outcome, const char *reason) {
    s->outcome = outcome;
    s->reason = reason;
}

static void search_afresh(stretch *s) {
    search_free(&s->search);
    search_init(&s->search, s->proof.sim, &s->start, s->ends.items, s->ends.count);
    s->search.one_sided = s->is_one_sided;
    s->is_proving = false;
}

// A portal that a server has shown, and that the scene lacks, is one to walk into.
static approach approach_to(const move_sim *sim, uint32_t id) {
    const acd_scene_entry *entry = scene_entry(sim->scene, id);
    if (entry && entry->role == ACD_SCENE_PLATE)
        return BY_TREADING;
    bool is_entered =
        !entry || (entry->role == ACD_SCENE_PORTAL && entry->traits->flags & ACD_TRAIT_TOUCH);
    return is_entered ? BY_ENTERING : BY_USING;
}

// There is no keeping out of a hotspot that the body is in.
static void note_hotspots_at_start(stretch *s, move_sim *sim) {
    idmap_free(&sim->exceptions);
    sim->exceptions = (idmap){0};
    for (size_t i = 0; i < sim->hotspots.capacity; i++) {
        uint32_t id = sim->hotspots.slots[i].id;
        if (!sim->hotspots.slots[i].value ||
            !object_meets(sim->view, id, &s->proof.start.walker.body.mover))
            continue;
        sim->failed |= !idmap_put(sim->may_harm ? &s->proof.unavoidable : &sim->exceptions, id, s);
    }
}

void stretch_begin(stretch *s, move_sim *sim, const proof_progress *from,
                   const stretch_goal *goal) {
    const mover *m = &from->walker.body.mover;
    *s = (stretch){*goal, .start = footing_of(m, from->walker.inside), .reason = ""};
    sim->base = block_of(m->position.cell);
    sim->target = 0;
    proof_init(&s->proof, sim, from);
    note_hotspots_at_start(s, sim);
    if (goal->object) {
        s->how = approach_to(sim, goal->object);
        sim->target = s->how == BY_ENTERING ? goal->object : 0;
        stand_by_object(sim, goal->object, s->how, &s->start, &s->ends);
    } else {
        sim->failed |= !ARRAY_PUSH(s->ends, goal->place);
    }
    if (s->ends.count > 0)
        search_afresh(s);
    else
        conclude(s, ACD_ROUTE_NO_ROUTE, "the goal is in a portal with no ground beside it");
}

void stretch_free(stretch *s) {
    search_free(&s->search);
    proof_free(&s->proof);
    free(s->ends.items);
    *s = (stretch){0};
}

// Where harm is allowed, each hotspot that a way crosses is tried as an obstacle in turn, so that
// only those remain which no way avoids.
static void try_without_hotspot(stretch *s, uint32_t id) {
    move_sim *sim = s->proof.sim;
    s->on_trial = id;
    sim->failed |= !idmap_put(&sim->exceptions, id, s);
    search_afresh(s);
}

static void fail(stretch *s, acd_route_outcome outcome, const char *reason) {
    move_sim *sim = s->proof.sim;
    if (!s->on_trial) {
        conclude(s, outcome, reason);
        return;
    }
    idmap_remove(&sim->exceptions, s->on_trial);
    sim->failed |= !idmap_put(&s->proof.unavoidable, s->on_trial, s);
    s->on_trial = 0;
    s->is_one_sided = false;
    search_afresh(s);
}

// The goal's side finds its links backwards, and can be wrong where a way is open in one direction
// only. So when none of the ways could be walked, the start's side has the last word.
static void try_one_sided(stretch *s) {
    if (s->is_one_sided) {
        fail(s, ACD_ROUTE_GAVE_UP, "the body could walk none of the ways that were found");
        return;
    }
    s->is_one_sided = true;
    search_afresh(s);
}

static void begin_proof(stretch *s) {
    path *found = &s->search.found;
    waypoint last = found->items[found->count - 1];
    bool acts = s->goal.object && !s->goal.stays_out && s->how != BY_TREADING;
    last.arrival = (move){ACD_LEG_RUN};
    if (acts)
        last.arrival =
            (move){s->how == BY_ENTERING ? ACD_LEG_PORTAL : ACD_LEG_USE, .object = s->goal.object};
    if (acts || found->count == 1)
        s->proof.sim->failed |= !ARRAY_PUSH(*found, last);
    proof_begin(&s->proof, found);
    s->is_proving = true;
}

static void end_proof(stretch *s) {
    const proof_progress *end = &s->proof.now;
    if (s->how == BY_TREADING && !mechanism_of(&end->mechanisms, s->goal.object))
        fail(s, ACD_ROUTE_GAVE_UP, "the body could not tread on a plate");
    else if (s->proof.sim->may_harm && end->hotspot)
        try_without_hotspot(s, end->hotspot);
    else
        conclude(s, ACD_ROUTE_FOUND, "");
}

static void prove(stretch *s) {
    proof_state state = proof_step(&s->proof);
    s->is_proving = state == PROOF_GOING;
    if (state == PROOF_GOING)
        return;
    if (state == PROOF_DONE) {
        end_proof(s);
    } else if (s->proof.shut_door) {
        s->shut_door = s->proof.shut_door;
        conclude(s, ACD_ROUTE_NO_ROUTE, "a door does not open");
    } else if (s->search.bans.count < MOST_REPAIRS) {
        search_ban(&s->search, s->proof.reached + 1);
    } else {
        try_one_sided(s);
    }
}

void stretch_advance(stretch *s) {
    route_search *search = &s->search;
    if (s->is_proving)
        prove(s);
    else if (search->outcome == ACD_ROUTE_SEARCHING)
        search_step(search);
    else if (search->outcome == ACD_ROUTE_FOUND)
        begin_proof(s);
    else if (search->outcome == ACD_ROUTE_GAVE_UP || search->bans.count > 0)
        try_one_sided(s);
    else
        fail(s, ACD_ROUTE_NO_ROUTE, search->reason);
}
