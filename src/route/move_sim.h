// The planner's only sense: a copy of the player's body, sent to try walks and jumps.
//
// Points of a plan are `vec3`s measured from the corner of the landblock where it starts. They only
// aim and estimate; a place where the body stood keeps its exact position.
#pragma once

#include "player/player.h"

#include <acdream/route.h>

// The hardest landing for which ACE deals no damage.
#define HARMLESS_LANDING 15.75f
#define GOLDEN_ANGLE 2.399963 // Turns of it spread points evenly over a disc.

// Where a body stands, with all that the mover needs to carry on from there.
typedef struct {
    uint32_t cell, contact_cell;
    vec3 origin;
    plane contact;
    uint32_t inside; // A portal that it arrived in, which is harmless until it has stepped out.
    bool hanging;    // Caught in the air, as by the head on an eave, which counts as standing.
} footing;

typedef struct {
    float heading, extent;
    bool walk;
} jump;

// A body under the real step, with what a player would keep beside it.
typedef struct {
    acd_body body;
    uint32_t inside;
    acd_step_events step; // The last one.
    bool is_touch_known;  // In it.
    uint32_t hazard;      // Touched in it, or 0.
    bool touches_door;
    bool hurt; // It has landed too hard.
} walker;

typedef struct {
    acd_view *view;
    acd_layer *layer; // The player's objects and its scene's, with every door ethereal.
    const acd_scene *scene;
    acd_traveller traveller;
    // Sets of object ids.
    idmap doors;    // That are ethereal here. The proof finds out whether they open.
    idmap portals;  // That would take this traveller at a touch.
    idmap hotspots; // That do harm.
    idmap shunned;  // Portals and doors that have refused the player.
    id_list barred; // Doors that are solid here.
    // A portal or a hotspot is a hazard, at which a move ends. So is the portal that is made for.
    uint32_t target;
    bool may_harm;    // Hotspots are no hazards,
    idmap exceptions; // but for these, of which the opposite holds.
    bool met_hotspot; // As a hazard, ever.
    idmap furnished;  // A set of the landblocks whose scene items are in the layer.
    uint32_t last_furnished;
    acd_route_options options;
    acd_body resting; // The player's body, at rest.
    uint32_t base;    // The landblock that points are measured from.
    float radius, height, gravity;
    float walk_speed, run_speed;     // Over the ground, in a jump.
    float least_launch, most_launch; // Upwards.
    bool live;                       // A server supplies the objects.
    uint64_t work;
    bool failed; // Memory ran out. Everything then fails harmlessly.
} move_sim;

// Call move_sim_free either way.
acd_status move_sim_init(move_sim *sim, const acd_player *player, const acd_route_options *options,
                         acd_error *error);
void move_sim_free(move_sim *sim);

static inline uint32_t move_sim_reach(const move_sim *sim) {
    return reach_wanted(&sim->resting.mover.rules);
}

static inline vec3 move_sim_point(const move_sim *sim, uint32_t cell_id, vec3 origin) {
    return v3_add(block_offset(sim->base, cell_id), origin);
}

static inline vec3 position_point(const move_sim *sim, const acd_position *at) {
    return move_sim_point(sim, at->cell, at->origin);
}

static inline vec3 footing_point(const move_sim *sim, const footing *f) {
    return move_sim_point(sim, f->cell, f->origin);
}

static inline float flat_distance(vec3 a, vec3 b) {
    return sqrtf(v3_flat_length_sq(v3_sub(a, b)));
}

static inline float distance_between(vec3 a, vec3 b) {
    return v3_length(v3_sub(a, b));
}

// Whether a jump has ended where it can hang from the same rim as at `rim_catch`.
static inline bool is_in_rim_catch(const move_sim *sim, const footing *end, vec3 rim_catch) {
    vec3 at = footing_point(sim, end);
    return flat_distance(at, rim_catch) < 2 * sim->radius &&
           fabsf(at.z - rim_catch.z) < sim->radius;
}

footing footing_of(const mover *m, uint32_t inside);
// Makes these doors solid, and all others ethereal again.
void move_sim_bar_doors(move_sim *sim, const id_list *doors);
// As it stands in the layer, to which its landblock's objects are added. False if there is none.
bool move_sim_object(move_sim *sim, uint32_t id, acd_object *object);

// The id of a portal that the body overlaps, or 0.
uint32_t move_sim_portal_around(move_sim *sim, const mover *m);

// ---- Walks, by the mover alone: no animation, and strides longer than a tick's.

typedef enum {
    GAIT_GROPE, // Short strides, sliding along whatever is in the way.
    GAIT_CLEAN, // Stops before the first obstacle.
    GAIT_WIDE,  // The same, with room to spare on either side except near the ends.
} gait;

typedef struct {
    footing end;
    bool reached; // On the map: the height may be another floor's.
    bool obstructed;
    uint32_t hazard; // That ended the walk, or 0.
} walked;

walked move_sim_walk(move_sim *sim, const footing *from, vec3 to, gait how);
// Whether a straight walk leads from the one to the other.
bool move_sim_connects(move_sim *sim, const footing *from, const footing *to, gait how);
// Whether the body fits exactly there, on ground that it can walk on.
bool move_sim_stand(move_sim *sim, uint32_t cell_id, vec3 point, footing *found);
// Whether it fits there in the air. It is then taken to hang there, which only a jump can confirm.
bool move_sim_hang(move_sim *sim, uint32_t cell_id, vec3 point, footing *found);

// ---- The real step

void walker_step(move_sim *sim, walker *w, const acd_input *input);
// As a teleport does, if every door is open that is not barred.
bool walker_place(move_sim *sim, walker *w, const acd_position *at);
// The same, but a door that is shut by `state` pushes the body aside.
bool walker_arrive(move_sim *sim, walker *w, const acd_position *at, const mechanisms *state);
// Lets the keys go. False unless it comes to rest unhurt, having touched no door or hazard.
bool walker_rest(move_sim *sim, walker *w);
// Jumps, and steps until the body stands again. Gives up if it is stopped dead short of `reach`.
bool walker_jump(move_sim *sim, walker *w, const footing *from, jump how, float reach);
// Whether a teleport there leaves the body standing, unhurt.
bool move_sim_can_arrive(move_sim *sim, const acd_position *destination);
