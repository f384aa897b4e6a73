// Steering a crowd: bodies that pursue, flee, wander and go home, and keep out of each other's way.
// It only chooses their inputs. acd_crowd_step then moves them, so none enters a wall.
#ifndef ACDREAM_CHASE_H
#define ACDREAM_CHASE_H

#include <acdream/walkmap.h>

// The searches that a crowd shares. All who have one map and one goal use the same search.
typedef struct acd_chase acd_chase;

typedef struct {
    // The regions of a map that are searched in one call, in all. Default 2000.
    // A choice of where to wander or flee, once begun, is finished.
    uint32_t budget;
    uint32_t reserved[15];
} acd_chase_options;

typedef enum {
    ACD_CHASE_NONE = 0, // The caller steers it. The others still avoid it.
    ACD_CHASE_PURSUE =
        1,              // Runs until `target` is within `range`. Default: 1 m more than its width.
    ACD_CHASE_FLEE = 2, // Runs until `target` is `range` away. Default 20.
    ACD_CHASE_WANDER = 3, // Walks and rests within `range` of `home`. Default 10.
    ACD_CHASE_HOME = 4,   // Runs until `home` is within `range`. Default: its width.
} acd_chase_order;

typedef enum {
    ACD_CHASER_IDLE = 0,
    ACD_CHASER_MOVING = 1,
    ACD_CHASER_ARRIVED = 2,   // Or has fled far enough, or rests between two walks.
    ACD_CHASER_SEARCHING = 3, // The budget ran out. It keeps to its last aim meanwhile.
    ACD_CHASER_QUEUING = 4,   // Other bodies are in its way.
    ACD_CHASER_NO_WAY = 5,    // It stands, since its map has no way into range, or no ground here.
} acd_chaser_state;

// Plain data, which the caller keeps beside each body. Any field may be changed between calls.
typedef struct {
    const acd_walkmap *map; // For a body of its size, or a little larger.
    acd_chase_order order;
    float range; // Up to 1000.
    acd_position target, home;
    acd_chaser_state state; // Set by each call.
    uint32_t reserved[7];
    uint64_t memory[16]; // The library's. Start it as zero.
} acd_chaser;

// `options` may be NULL. Free it before the maps that it has been used with.
ACD_API acd_status acd_chase_create(acd_world *world, const acd_chase_options *options,
                                    acd_chase **chase, acd_error *error);
ACD_API void acd_chase_free(acd_chase *chase);

// Sets the input of each body that has an order, for a step of `dt` seconds, above 0 and up to 1.
// `bodies` is as for acd_crowd_step, and `chasers` and `inputs` have an element for each.
// A goal that cannot be walked to must be in sight, for which it reads the layer of the map.
// The same calls give the same inputs on every platform.
ACD_API acd_status acd_chase_steer(acd_chase *chase, const acd_body *bodies, size_t count,
                                   acd_chaser *chasers, float dt, acd_input *inputs,
                                   acd_error *error);

typedef struct {
    uint64_t searches; // Begun so far.
    uint64_t regions;  // Searched so far.
    uint64_t reserved[6];
} acd_chase_usage;

ACD_API void acd_chase_get_usage(const acd_chase *chase, acd_chase_usage *usage);

#endif
