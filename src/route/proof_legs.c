// Playing single legs for a proof, with the doors, levers and portals doing what they do in play.
#include "route/proof.h"

#include "player/objects.h"
#include "route/leg.h"

#define DOOR_CLEARANCE 0.4f
#define AIM_GRID 64.0f // Aims are in 64ths of a metre, which a /loc's six decimals hold exactly.

enum {
    MOST_DOORS_IN_LEG = 24,
    LONGEST_LEG_TICKS = 600 * 30,
    SERVER_SLACK_TICKS = 15, // Its clock is not ours.
};

static acd_position aim_at(uint32_t cell_id, vec3 origin) {
    vec3 fine = v3_scale(origin, AIM_GRID);
    return (acd_position){cell_id,
                          v3_div(v3(roundf(fine.x), roundf(fine.y), roundf(fine.z)), AIM_GRID),
                          QUAT_IDENTITY};
}

acd_position proof_aim(const proof *p, uint32_t cell_id, vec3 origin, float beyond) {
    vec3 way = v3_sub(move_sim_point(p->sim, cell_id, origin), body_point(p));
    way.z = 0;
    return aim_at(cell_id, v3_normalize(&way) ? v3_add(origin, v3_scale(way, beyond)) : origin);
}

// ---- Ticks

// Double doors are touched together, and one may be open already. One that is closing counts as
// shut, which leaves a server the length of its swing to differ by.
static uint32_t shut_door_touched(const move_sim *sim, const proof_progress *trial) {
    const acd_step_events *step = &trial->walker.step;
    for (uint32_t i = 0; i < step->touched_count; i++)
        if (idmap_get(&sim->doors, step->touched[i]) &&
            !door_is_open(&trial->mechanisms, sim->scene, step->touched[i]))
            return step->touched[i];
    return 0;
}

// Returns a shut door that the step ran into, or 0.
static uint32_t play_tick(proof *p, proof_progress *trial, const acd_input *input) {
    move_sim *sim = p->sim;
    const acd_position *at = &trial->walker.body.mover.position, before = *at;
    walker_step(sim, &trial->walker, input);
    uint32_t shut = shut_door_touched(sim, trial);
    mechanisms_tick(&trial->mechanisms, sim->scene, &trial->walker.step,
                    trial->walker.is_touch_known, at);
    sim->failed |= trial->mechanisms.failed;
    uint32_t hotspot = trial->mechanisms.hurt_by;
    if (!trial->hotspot && !idmap_get(&p->unavoidable, hotspot))
        trial->hotspot = hotspot;
    trial->length += v3_length(position_offset(&before, at));
    trial->ticks++;
    return shut;
}

static bool pass_portal(proof *p, proof_progress *trial, uint32_t id) {
    move_sim *sim = p->sim;
    uint32_t pause = mechanisms_portal_pause(&trial->mechanisms);
    if (pause > 0 && (sim->live || scene_entry(sim->scene, id)->traits->weenie != 0)) {
        p->too_soon = sim->live ? pause + SERVER_SLACK_TICKS : pause;
        return false;
    }
    acd_position destination;
    sim->failed |= scene_destination(sim->scene, id, &destination, NULL) != ACD_OK;
    mechanisms_take_portal(&trial->mechanisms);
    return !sim->failed && walker_arrive(sim, &trial->walker, &destination, &trial->mechanisms);
}

// The leg stands, in place of any that were taken back.
static bool keep_leg(proof *p, proof_progress *trial, acd_leg leg) {
    leg.end = trial->walker.body.mover.position;
    leg.length = trial->length - p->now.length;
    if (leg.kind != ACD_LEG_RUN && leg.kind != ACD_LEG_PORTAL)
        leg.to = leg.end;
    p->legs.count = trial->leg_count;
    if (leg.ticks > 0 || leg.kind == ACD_LEG_USE)
        p->sim->failed |= !ARRAY_PUSH(p->legs, leg);
    trial->leg_count = p->legs.count;
    p->now = *trial;
    return !p->sim->failed;
}

// On failure `met` has a shut door that was in the way.
static bool play(proof *p, acd_leg leg, acd_leg *met) {
    move_sim *sim = p->sim;
    proof_progress trial = p->now;
    const mover *m = &trial.walker.body.mover;
    leg_progress progress = {0};
    acd_input input;
    leg_state state = leg_steer(sim->view, &leg, &progress, &trial.walker.body, &input);
    while (state == LEG_GOING) {
        acd_position before = m->position;
        uint32_t shut = play_tick(p, &trial, &input);
        if (shut)
            *met = (acd_leg){ACD_LEG_DOOR, .to = before, .object = shut};
        if (shut || trial.walker.hurt || sim->failed || progress.ticks > LONGEST_LEG_TICKS)
            return false;
        if (trial.walker.hazard) {
            bool is_meant = leg.kind == ACD_LEG_PORTAL && trial.walker.hazard == leg.object;
            if (!is_meant || !pass_portal(p, &trial, leg.object))
                return false;
            break;
        }
        state = leg_steer(sim->view, &leg, &progress, &trial.walker.body, &input);
    }
    if (state == LEG_STUCK || (leg.kind == ACD_LEG_RUN && !mover_stands(m)))
        return false;
    leg.ticks = progress.ticks;
    return keep_leg(p, &trial, leg);
}

bool proof_play(proof *p, acd_leg leg) {
    acd_leg met;
    return play(p, leg, &met);
}

bool proof_rest(proof *p) {
    return proof_play(p, (acd_leg){.kind = ACD_LEG_REST});
}

static bool stand_for(proof *p, uint32_t ticks) {
    return proof_play(p, (acd_leg){ACD_LEG_WAIT, .ticks = ticks});
}

// Keeps what an attempt did only if it succeeded.
static bool keep_if(proof *p, const proof_progress *before, bool succeeded) {
    if (!succeeded)
        p->now = *before;
    return succeeded;
}

// ---- Doors and levers

static bool is_in_reach(const proof *p, uint32_t id) {
    const acd_traits *traits = door_traits(p->sim->scene, id);
    return body_gap_to(p->sim->view, &p->now.walker.body, id) <= traits->reach;
}

static door_answer ask_door(proof *p, uint32_t id) {
    move_sim *sim = p->sim;
    if (idmap_get(&sim->shunned, id))
        return DOOR_IS_LOCKED;
    acd_object door = {0};
    move_sim_object(sim, id, &door);
    return door_answer_to(&p->now.mechanisms, sim->scene, id, &door.position, &sim->traveller,
                          &p->now.walker.body.mover.position);
}

// Waits until the object heeds a use, and uses it.
static bool work(proof *p, acd_leg_kind kind, uint32_t id) {
    const acd_scene *scene = p->sim->scene;
    if (!stand_for(p, mechanisms_ticks_to_wait(&p->now.mechanisms, scene, id)) ||
        !is_in_reach(p, id))
        return false;
    bool is_door = !scene_entry(scene, id) || scene_entry(scene, id)->role == ACD_SCENE_DOOR;
    door_answer answer = is_door ? ask_door(p, id) : DOOR_YIELDS;
    if (answer != DOOR_YIELDS && answer != DOOR_YIELDS_TO_KEY)
        return false;
    mechanisms_use(&p->now.mechanisms, scene, id, answer == DOOR_YIELDS_TO_KEY,
                   &p->now.walker.body.mover.position);
    return proof_play(p, (acd_leg){kind, .object = id});
}

static bool stop_before_door(proof *p, acd_leg door, bool walk) {
    // A coast ends only roughly at its aim, which is the last place clear of the door.
    acd_position at = proof_aim(p, door.to.cell, door.to.origin, p->coasts ? -DOOR_CLEARANCE : 0);
    bool is_there =
        flat_distance(body_point(p), position_point(p->sim, &door.to)) < 2 * DOOR_CLEARANCE;
    bool is_halted = body_coast(p->sim->view, &p->now.walker.body) == 0;
    if (is_there && is_halted && is_in_reach(p, door.object))
        return true;
    return proof_play(p, (acd_leg){ACD_LEG_RUN, walk, true, .to = at});
}

static bool open_door(proof *p, acd_leg door, bool walk) {
    const acd_scene *scene = p->sim->scene;
    if (!stop_before_door(p, door, walk))
        return false;
    // A lever that has been pulled may be about to open it.
    while (mechanisms_ticks_to_act(&p->now.mechanisms) > 0 &&
           p->now.ticks - p->start.ticks < LONGEST_LEG_TICKS)
        if (door_is_open(&p->now.mechanisms, scene, door.object) ||
            !stand_for(p, mechanisms_ticks_to_act(&p->now.mechanisms)))
            break;
    if (door_is_open(&p->now.mechanisms, scene, door.object) || work(p, ACD_LEG_DOOR, door.object))
        return true;
    door_answer answer = ask_door(p, door.object);
    if (answer == DOOR_IS_LOCKED || answer == DOOR_IS_UNUSABLE) {
        p->shut_door = door.object;
        p->was_toggled = door_was_toggled(&p->now.mechanisms, door.object);
    }
    return false;
}

bool proof_play_through_doors(proof *p, acd_leg leg) {
    const proof_progress before = p->now;
    for (int doors = 0; doors < MOST_DOORS_IN_LEG; doors++) {
        acd_leg door = {0};
        if (play(p, leg, &door))
            return true;
        if (!door.object || !open_door(p, door, leg.walk))
            break;
    }
    return keep_if(p, &before, false);
}

// ---- Portals and recalls

// It takes no tick in the world.
static bool use_portal(proof *p, uint32_t id) {
    proof_progress trial = p->now;
    return is_in_reach(p, id) && pass_portal(p, &trial, id) &&
           keep_leg(p, &trial, (acd_leg){ACD_LEG_USE, .object = id}) && proof_rest(p);
}

bool proof_use(proof *p, uint32_t id) {
    const proof_progress before = p->now;
    bool is_portal = scene_entry(p->sim->scene, id)->role == ACD_SCENE_PORTAL;
    return keep_if(p, &before, is_portal ? use_portal(p, id) : work(p, ACD_LEG_USE, id));
}

bool proof_enter_portal(proof *p, uint32_t id) {
    const proof_progress before = p->now;
    acd_object portal = {0};
    move_sim_object(p->sim, id, &portal);
    acd_leg leg = {ACD_LEG_PORTAL, .object = id,
                   .to = aim_at(portal.position.cell, portal.position.origin)};
    return keep_if(p, &before, proof_play_through_doors(p, leg) && proof_rest(p));
}

bool proof_recall(proof *p, uint32_t index) {
    move_sim *sim = p->sim;
    const proof_progress before = p->now;
    const scene_recall *recall = &sim->traveller.recalls.items[index];
    acd_position to = recall->to;
    sim->failed |= !locate_as_server(sim->view->world, &to);
    if (!proof_play(p, (acd_leg){ACD_LEG_RECALL, .object = index, .ticks = recall_ticks(recall)}) ||
        !walker_arrive(sim, &p->now.walker, &to, &p->now.mechanisms))
        return keep_if(p, &before, false);
    acd_leg *leg = &p->legs.items[p->legs.count - 1];
    leg->to = leg->end = p->now.walker.body.mover.position;
    return keep_if(p, &before, proof_rest(p));
}
