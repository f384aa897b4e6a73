// Many bodies stepped in one call, on any number of threads, always with the same result.
#ifndef ACDREAM_CROWD_H
#define ACDREAM_CROWD_H

#include <acdream/body.h>

// What stepping many bodies needs: threads, their views, and a hold on the landblocks where the
// bodies are, whatever the world's budget. The bodies themselves stay the caller's.
typedef struct acd_crowd acd_crowd;

// Lends the caller's own threads. It must call `work(job, i)` once for each i below `count`, on
// any threads, in any order or one after another, and return when all have returned.
typedef void acd_work_fn(void *job, uint32_t index);
typedef void acd_parallel_fn(void *user, acd_work_fn *work, void *job, uint32_t count);

typedef struct {
    acd_layer *layer;          // What the bodies meet, or NULL. It must outlive the crowd.
    acd_parallel_fn *parallel; // Default: the crowd starts threads of its own.
    void *parallel_user;
    uint32_t threads; // Up to 256, with the caller's. Default 1.
    // Bodies stand in each other's way, as their kinds say. Each step ends as if by acd_layer_put
    // for every body whose id is not 0, by rising id, and acd_layer_remove for one that is nowhere.
    // So a body meets the others where they stood before the step; a step of 0 seconds lists new
    // ones. Remove from the layer a body that leaves the crowd.
    bool blocking;
    uint8_t reserved[35];
} acd_crowd_options;

// `options` may be NULL.
ACD_API acd_status acd_crowd_create(acd_world *world, const acd_crowd_options *options,
                                    acd_crowd **crowd, acd_error *error);
ACD_API void acd_crowd_free(acd_crowd *crowd);

// Runs acd_body_step for `count` bodies that lie one after another, acd_body_size() bytes apart.
// `inputs` has an element for each, and so has `events` unless it is NULL. Between calls, bodies
// may be changed, added and taken out; it is quickest if most keep their index.
// A body whose step fails stays as it was, the others still move, and the error names the first.
// With `blocking`, two bodies with one id are an error, and either may be the one that is listed.
ACD_API acd_status acd_crowd_step(acd_crowd *crowd, acd_body *bodies, size_t count,
                                  const acd_input *inputs, float dt, acd_step_events *events,
                                  acd_error *error);

// acd_body_get_state for each of those bodies, for languages in which a call costs more than a
// step.
ACD_API void acd_crowd_get_states(const acd_body *bodies, size_t count, acd_body_state *states);

#endif
