// Routes that the player's own body has walked before they are returned, and following them.
#ifndef ACDREAM_ROUTE_H
#define ACDREAM_ROUTE_H

#include <acdream/player.h>

typedef enum {
    ACD_ROUTE_SEARCHING = 0,
    ACD_ROUTE_FOUND = 1,    // Of a follower: it is on its way.
    ACD_ROUTE_NO_ROUTE = 2, // Every way was tried.
    ACD_ROUTE_GAVE_UP = 3,  // The budget ran out first. There may be a route.
    ACD_ROUTE_ARRIVED = 4,  // This and the rest are a follower's.
    ACD_ROUTE_BLOCKED = 5,  // Planning again did not get it any farther.
    ACD_ROUTE_CANCELLED = 6,
} acd_route_outcome;

typedef struct {
    uint32_t budget_kb;    // For one search. Default 64 MiB.
    uint32_t slice;        // The `work` that a follower searches each tick. Default: all at once.
    float hardest_landing; // In m/s, downwards. Default 15.75, above which ACE deals damage.
    bool no_jumps, no_portals;
    bool no_walk_key; // Except for a jump. A .nav file has no way to ask for it.
    // A follower loads its goal and searches on a thread of its own, while the player stands. The
    // route is the same, but not the tick at which it sets out. `slice` limits what it tries on the
    // run.
    bool background;
    uint32_t reserved[12];
} acd_route_options;

// ---- Planning

// A search, and then its result.
typedef struct acd_route acd_route;

// Begins a search for the quickest way, over any distance, from where the player is, with its body,
// skills, traveller, objects and scene as they are now. The player is not used again, so the search
// may run on another thread; its world and scene must outlive the route. `options` may be NULL.
ACD_API acd_status acd_route_create(const acd_player *player, const acd_position *goal,
                                    const acd_route_options *options, acd_route **route,
                                    acd_error *error);
// Also cancels a search.
ACD_API void acd_route_free(acd_route *route);

// Searches on for about `work` steps of a body, or for 0 until there is an outcome. The route is
// the same however the work is sliced. Fails only for lack of memory.
ACD_API acd_status acd_route_search(acd_route *route, uint32_t work, acd_error *error);

typedef enum {
    ACD_LEG_RUN = 0,    // Aim at `to` on every tick, until within 0.3 m on the map and 1 in height.
    ACD_LEG_JUMP = 1,   // Face `heading`, hold forward for the tick of the jump, and come to rest.
    ACD_LEG_DOOR = 2,   // Open the door `object`, unless it is open.
    ACD_LEG_PORTAL = 3, // Aim at `to` until the portal `object` takes the player.
    ACD_LEG_REST = 4,   // Let the keys go and come to rest.
    ACD_LEG_USE = 5,    // Use `object`: a lever, or a portal that ignores a touch.
    ACD_LEG_WAIT = 6,   // Stand for `ticks`, until a door has opened or a portal will work.
    ACD_LEG_RECALL = 7, // Begin the recall that acd_route_recall_name gives, and wait for it.
} acd_leg_kind;

typedef struct {
    acd_leg_kind kind;
    bool walk; // With the walk key held.
    bool stop; // Of a run: let go early, so that the animation's coast ends at `to`.
    uint8_t reserved_bytes[2];
    acd_position to;       // What is aimed at, or else the same as `end`.
    acd_position end;      // Where the body was after this leg of the proof.
    float heading, extent; // Of a jump; the extent is its charge, from 0 to 1.
    uint32_t object;       // The id of a door, a portal or a lever: in the scene, if it is there.
    uint32_t ticks;        // That it took, without portal space.
    float length;          // In metres, along the way that the body went.
    uint32_t reserved[5];
} acd_leg;

typedef struct {
    acd_route_outcome outcome;
    uint32_t leg_count; // 0 unless the route was found.
    const acd_leg *legs;
    const char *reason;        // For people, if there is no route or the search gave up; else "".
    uint64_t work, peak_bytes; // Of the search so far.
    acd_position start;
    float length, seconds; // As the body went, without portal space.
    uint32_t jumps, doors, portals;
    float goal_shift; // From the goal as it was given to where a body can stand.
    float harm;       // The most health that hotspots take on the way, if no way avoids them.
    uint32_t levers, recalls;
    uint32_t reserved[5];
} acd_route_info;

// What `info` points to lasts until the route is searched again or freed.
ACD_API void acd_route_get_info(const acd_route *route, acd_route_info *info);

// Of a leg of kind ACD_LEG_RECALL, as acd_player_recall takes it. It lasts as long as the route.
ACD_API const char *acd_route_recall_name(const acd_route *route, const acd_leg *leg);

// ---- Following

// Takes a player to a goal by its keys: plans, opens doors, pulls levers, recalls, and plans again
// when it is held up or moved. It has let every key go, and the body has come to rest, before it
// reports an end.
typedef struct acd_follower acd_follower;

// It is for one player, whose world and scene must outlive it. One that is running does not stop
// first, if the route is found within one `slice`. `options` may be NULL.
ACD_API acd_status acd_follower_create(const acd_position *goal, const acd_route_options *options,
                                       acd_follower **follower, acd_error *error);
ACD_API void acd_follower_free(acd_follower *follower);

// An acd_pilot_fn for an acd_follower: give it to acd_player_set_pilot, or call it from a pilot.
// Once the follower has ended it leaves the player alone.
ACD_API void acd_follower_steer(void *follower, acd_player *player);

// Changes the goal without stopping, as often as wanted; a follower that has ended sets out again.
// A jump, a use or a search that is under way is finished first. With `within` above 0, up to 100,
// it stops once it is that near with no long way round left, and the goal need not be free.
ACD_API acd_status acd_follower_set_goal(acd_follower *follower, const acd_position *goal,
                                         float within, acd_error *error);

// It ends as ACD_ROUTE_CANCELLED once it has brought the player to rest.
ACD_API void acd_follower_cancel(acd_follower *follower);

typedef struct {
    acd_route_outcome outcome; // Any but SEARCHING and FOUND is the end.
    uint32_t leg;              // The index of the one being followed.
    const char *reason;        // For people, unless it arrived or is under way; else "".
    const acd_route *route;    // The latest, or NULL.
    uint32_t plans;            // Searches begun.
    uint32_t reserved[9];
} acd_follower_state;

// What `state` points to lasts until the follower next steers or is freed.
ACD_API void acd_follower_get_state(const acd_follower *follower, acd_follower_state *state);

#endif
