// Planning a journey: an A* search whose links are stretches on foot and recalls. A link is guessed
// from the portal map, and walked only when it has become the most promising. What a failure shows
// goes back into the guesses.
//
// A door that will not open turns into a wall, and for each lever that works it a task is set:
// reach the lever, and then take up the old task again with the door no longer a wall.
#pragma once

#include "base/queue.h"
#include "route/stretch.h"
#include "travel/guess.h"
#include "travel/route.h"

enum {
    MOST_OPENED = 32, // Doors opened by levers in one journey.
    MOST_DOORS_TOLD = 3,
};

// A place that the body has got to, and is at rest in.
typedef struct journey_stop {
    const struct journey_stop *before;
    proof_progress state;
    const acd_leg *legs; // `state.leg_count` of them, from the stop before.
    float seconds;       // So far, with the prices of its portals and its harm.
    uint32_t source;     // As facts name it.
    map_spot at;
    uint32_t portal; // That led here, or 0.
    uint32_t plate;  // That the body came here to tread on, or 0.
} journey_stop;

// Getting to the goal, or to a lever.
typedef struct journey_task {
    stretch_goal goal;
    map_spot goal_at;
    const fact *facts;
    // For a lever: the door that it is to open, the task to go on with as that stood before it met
    // the door, and the guess of that.
    uint32_t door;
    const struct journey_task *then;
    float then_seconds;
    uint32_t opened[MOST_OPENED], opened_count; // By the levers pulled before it, in order.
    float *guesses;                             // For each exit.
    bool *has_reached;                          // The same.
    uint32_t failures, next_guess;              // The count at which to guess anew.
} journey_task;

typedef enum {
    LINK_TO_GOAL, // The task's.
    LINK_BY_PORTAL,
    LINK_BY_RECALL,
    LINK_ARRIVED, // The journey is whole, and wins unless a guess beats it.
} link_kind;

typedef struct {
    link_kind kind;
    uint32_t index; // Of a portal in the map, or of a recall.
    const journey_stop *from;
    journey_task *task;
    bool is_hard; // It has used up a first allowance of work, and now waits its turn for more.
} journey_link;

// Each is tried only if the one before finds no way.
typedef enum {
    PASS_HARMLESS,
    PASS_HARMFUL,   // Hotspots may be crossed.
    PASS_UNLIMITED, // Every portal admits the traveller. It only serves to say what would help.
} journey_pass;

// How far the journey got with a door, at best.
typedef enum {
    DOOR_IN_WAY,
    DOOR_LEVER_SOUGHT,
    DOOR_LEVER_PULLED,
    DOOR_SHUT_ON_WAY, // It was opened, but a link shut it again.
    DOOR_TOO_QUICK,   // It was opened, but had closed again.
    DOOR_PASSED,
} door_fate;

typedef struct {
    uint32_t id;
    door_fate fate;
    const journey_stop *from;
    bool is_past_limit; // It was first met with the portals' limits lifted.
} door_note;

typedef struct {
    move_sim sim;
    route_ends ends;
    const portal_map *map;
    bool may_recall;
    arena memory;
    const journey_stop *start;
    uint32_t stop_count;
    stretch_goal goal;
    map_spot goal_at;
    journey_pass pass;
    journey_task *first_task; // Of this pass; NULL before the first.
    float *prices;
    ARRAY(journey_link) links;
    queue open;
    idmap pulled; // A set of hashes of a lever, what was opened before it, and what it is for.
    journey_link walking;
    stretch stretch;
    bool is_walking;
    uint64_t link_ends_at, pass_ends_at; // In work.
    uint64_t peak_bytes;
    const journey_stop *best; // The quickest whole journey so far.
    ARRAY(door_note) doors;
    uint32_t blind_portal; // It leads into the goal's dungeon, where no body can arrive; or 0.
    const char *first_failure, *gave_up; // Reasons, or NULL.
    acd_route_outcome outcome;
} journey;

static inline map_spot journey_spot(journey *j, const acd_position *position) {
    return spot_of(j->sim.view->world, position, &j->sim.failed);
}

// ---- journey.c

// The sim has been made. Returns why there can be no route, or NULL.
const char *journey_begin(journey *j, const acd_player *player, const acd_position *goal,
                          float *goal_shift);
// Does a small piece of work, and perhaps sets the outcome.
void journey_advance(journey *j);
// Frees all but the sim.
void journey_end(journey *j);

// ---- journey_links.c

// NULL when memory runs out, as for the next.
journey_stop *journey_add_stop(journey *j, const journey_stop *before, const proof *proved);
// A copy, with guesses of its own.
journey_task *journey_add_task(journey *j, const journey_task *pattern);
// Queues every link from a stop. Only where a task begins is there any point in a recall.
void journey_branch(journey *j, const journey_stop *from, journey_task *task, bool with_recalls);
void journey_queue(journey *j, journey_link link);
// Takes the most promising link that may still work. False if none is left.
bool journey_next_link(journey *j, journey_link *link);
// The id of what a link walks to.
uint32_t link_target(const journey *j, const journey_link *link);
void journey_learn(journey *j, journey_task *task, fact known);
// Counts a failure, by which the guesses have got too hopeful.
void journey_note_failure(journey *j, journey_task *task);
float journey_guess(const journey *j, const journey_task *task, map_spot from);

// ---- journey_doors.c

// The proof of a link has ended at a door that would not open.
void journey_meet_door(journey *j, const journey_link *link, const proof *failed);
// Notes that the doors which a task's levers opened are not what is in the way.
void journey_pass_doors(journey *j, const journey_task *task);
// A task's lever has been pulled.
void journey_go_on(journey *j, const journey_stop *from, const journey_task *task);

// ---- reasons.c

// Why there is no route, for people. The text is constant, or else in `out`.
const char *journey_explain(const journey *j, buffer *out);
