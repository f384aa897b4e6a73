// A search from both ends over places where the body has stood, one to each square of a lattice
// and each floor. Every link is a walk or a jump that the mover made. When either side has nowhere
// left to go there is no route, so a goal on a roof costs no more than the roof.
#pragma once

#include "route/coarse_search.h"
#include "route/ground_sample.h"

#define NO_NODE UINT32_MAX
#define SQUEEZE 3.0f    // In squares: how far a blocked walk pushes on.
#define SAME_PLACE 0.3f // In squares.

typedef struct {
    acd_leg_kind kind; // RUN or JUMP; last of all PORTAL or USE. The proof adds the other kinds.
    jump jump;
    uint32_t object;
} move;

typedef struct {
    footing at;
    move arrival;
    bool tight; // Something is in the way close by.
    uint32_t node;
} waypoint;

typedef ARRAY(waypoint) path;

enum {
    FROM_START,
    FROM_GOAL,
};

typedef struct {
    footing at;
    float cost, left; // From its own end, and the guess of what remains.
    uint32_t parent;
    uint32_t move;        // From the parent, or to it on the goal's side. Index 0 is a walk.
    uint32_t tried_until; // The count of nodes after the last work on it.
    uint8_t side;
    bool rushed;
    bool may_jump;   // It has been put in the queues of jumps.
    bool dropped;    // A link on the way to it was banned.
    uint8_t blocked; // A bit for each neighbouring square that it could not walk to.
} search_node;

typedef struct {
    coarse_search coarse;
    bool has_bearings;
    queue walks;        // Nodes whose neighbours have not been tried.
    queue jumps;        // Nodes whose jumps have not all been tried.
    queue rim_catches;  // The same, for jumps by way of a rim catch.
    queue short_cuts;   // The same, for only those jumps that get nearer than ever.
    float nearest;      // The least `left` so far.
    uint64_t idle;      // Work since that fell,
    uint64_t jump_work; // and the part of it spent on short cuts.
} search_side;

// A link that the proof could not walk.
typedef struct {
    vec3 from, to;
    acd_leg_kind kind;
} ban;

typedef struct {
    ground_sample *sample;
    float rank;
    jump jump; // Without the heading. An extent of 0 is a step.
    uint8_t style;
} jump_choice;

typedef struct {
    move_sim *sim;
    footing ends[2];
    float spacing;
    ARRAY(search_node) nodes;
    ARRAY(move) moves;
    uint32_t *slots; // A hash table of nodes by square.
    size_t slot_count;
    search_side sides[2];
    ARRAY(ban) bans;
    ARRAY(vec3) bad_places; // Where ban after ban began or ended.
    sample_map samples, rim_catches;
    ARRAY(jump_choice) choices;
    uint32_t round, era; // Rise with each ban, and also with each jump that is found.
    bool one_sided;      // Only the start's side works, whose every link was made forwards.
    path found;
    acd_route_outcome outcome;
    const char *reason;
    // If there is no route: the side that is shut in, and a box round a point of each of its cells.
    int closed_side;
    box closed_area;
} route_search;

// ---- search.c

// Any of the goals will do. The first is the one that is made for.
void search_init(route_search *search, move_sim *sim, const footing *start, const footing *goals,
                 size_t goal_count);
void search_free(route_search *search);
size_t search_bytes(const route_search *search);

// Does a small piece of work, and perhaps sets the outcome.
void search_step(route_search *search);

// ---- search_repair.c

// Drops the link that leads to this waypoint of what was found, and all that was reached by it,
// and carries on without it.
void search_ban(route_search *search, size_t index);

// ---- search_graph.c

typedef struct {
    int x, y;
} square;

static inline square square_of(const route_search *search, vec3 point) {
    return (square){floor_to_int(point.x / search->spacing),
                    floor_to_int(point.y / search->spacing)};
}

// The node in a point's square and at its height, or NO_NODE.
uint32_t search_find(const route_search *search, uint32_t cell_id, vec3 point);
// False for NO_NODE.
bool search_side_has(const route_search *search, int side, uint32_t index);
// Lists the nodes that are not dropped in a table of `count` slots, a power of two.
bool search_rehash(route_search *search, size_t count);
void search_add_node(route_search *search, search_node made);
// Its turn comes as if it were `delay` metres farther off.
void search_queue_walks(route_search *search, uint32_t index, float delay);
void search_queue_jumps(route_search *search, uint32_t index);
// Ends the search with the path through a link between the sides; or, for NO_NODE, up to a node.
void search_join(route_search *search, uint32_t from_start, move how, uint32_t to_goal);
// Adds a place to the side of `parent`, or joins the sides. False if that gains nothing.
bool search_reach(route_search *search, uint32_t parent, const footing *at, move how);
// Ends the search at a node of the start's side, from which a walk has entered the target.
void search_enter_target(route_search *search, uint32_t index);
float search_guess(bearing way, vec3 point);

// ---- walk_search.c

// Tries walks from a node that has come out of its side's queue.
void walk_search(route_search *search, search_side *side, queued next);

// ---- jump_search.c

typedef enum {
    JUMPS_ANY,
    JUMPS_NEARER,  // Only those that get nearer than the side has been.
    JUMPS_TO_RIMS, // Only those into a rim catch, or on the goal's side out of one.
} jump_filter;

// Tries jumps from a node of the start's side, or to one of the goal's, until one gains ground.
bool jump_search(route_search *search, uint32_t index, jump_filter kind);
// Whether there is ground close to a node, at about its height, that its side has not reached.
bool jump_search_sees_new_ground(route_search *search, uint32_t index, float range);
