// What doors, levers, plates and hotspots do over time, as ACE has them. It is plain data that
// knows no layer and no body, so that play and the planner's proof run the very same rules.
#pragma once

#include "scene/traveller.h"

#include <acdream/body.h>

enum {
    // With more than this astir at once, the one that would be at rest soonest is so at once.
    MOST_ASTIR = 96,
    PORTAL_PAUSE_TICKS = 105, // Between one portal and the next.
};

// An object that is not as it began. Times are values of `now`.
typedef struct {
    uint32_t id;
    uint32_t changed_at; // When a door or a lever last began to swing,
    uint32_t still_at;   // and when that is over.
    uint32_t rest_at;    // When it can be forgotten.
    bool is_flipped;     // A door is open that began shut, or the other way round.
    bool is_unlocked;
    bool is_due;     // A lever has yet to activate its parents.
    bool is_touched; // The body is in this hotspot.
} mechanism;

// {0} has everything at rest.
typedef struct {
    uint32_t now; // Ticks that the body has spent in the world.
    uint32_t portal_ready_at;
    float harm;
    uint32_t hurt_by; // The hotspot that did harm in the last tick, or 0.
    bool failed;      // Memory ran out.
    uint32_t count;
    mechanism astir[MOST_ASTIR];
} mechanisms;

// NULL if it is at rest.
const mechanism *mechanism_of(const mechanisms *all, uint32_t id);

// An id that the scene lacks is a server's door, of which nothing more is known.
const acd_traits *door_traits(const acd_scene *scene, uint32_t id);
// Only its links open it.
bool door_is_remote(const acd_scene *scene, uint32_t id);
// It stands open, or is opening.
bool door_is_open(const mechanisms *all, const acd_scene *scene, uint32_t id);
// It is open, or has not finished closing.
bool door_lets_through(const mechanisms *all, const acd_scene *scene, uint32_t id);
// Its last swing came of an activation, and its interval is still running.
bool door_was_toggled(const mechanisms *all, uint32_t id);

typedef enum {
    DOOR_YIELDS,
    DOOR_YIELDS_TO_KEY,
    DOOR_IS_LOCKED,
    DOOR_IS_UNUSABLE,
} door_answer;

// To a use by a traveller at `from`. `at` is where the door stands.
door_answer door_answer_to(const mechanisms *all, const acd_scene *scene, uint32_t id,
                           const acd_position *at, const acd_traveller *traveller,
                           const acd_position *from);
// Why a door gives one of the last two answers: "needs the key X". Returns `text`.
const char *door_refusal(const acd_scene *scene, uint32_t id, char *text, size_t size);

// A use that has been accepted, of a door, a lever, or a thing with links, by a body at `from`.
void mechanisms_use(mechanisms *all, const acd_scene *scene, uint32_t id, bool with_key,
                    const acd_position *from);
// Takes a door that a server shows open to have just been opened.
void mechanisms_see_open(mechanisms *all, const acd_scene *scene, uint32_t id);
// Until this object heeds a use again.
uint32_t mechanisms_ticks_to_wait(const mechanisms *all, const acd_scene *scene, uint32_t id);
// Until the last lever that has been pulled has acted.
uint32_t mechanisms_ticks_to_act(const mechanisms *all);

// Lets a tick pass, in which a body that is now at `at` made that step.
void mechanisms_tick(mechanisms *all, const acd_scene *scene, const acd_step_events *step,
                     bool is_touch_known, const acd_position *at);

static inline void mechanisms_take_portal(mechanisms *all) {
    all->portal_ready_at = all->now + PORTAL_PAUSE_TICKS;
}

static inline uint32_t mechanisms_portal_pause(const mechanisms *all) {
    return all->portal_ready_at > all->now ? all->portal_ready_at - all->now : 0;
}

// A body at rest, or one that slides along an object, tests nothing but has not left it.
static inline bool step_knows_touch(const acd_step_events *step, const acd_position *before,
                                    const acd_position *after) {
    return step->touched_count > 0 ||
           !(step->flags & ACD_STEP_OBSTRUCTED || same_place(before, after));
}

// The seconds are the marketplace's wait, which the other commands' animations are near to, and a
// spell's gestures and delay.
static inline uint32_t recall_ticks(const scene_recall *recall) {
    return (recall->spell ? 5 : 14) * 30;
}
