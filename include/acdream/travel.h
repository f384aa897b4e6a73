// Journeys across the world. acd_route_create plans and proves one; this tells it in steps, and
// answers what needs no data files.
#ifndef ACDREAM_TRAVEL_H
#define ACDREAM_TRAVEL_H

#include <acdream/route.h>

// The legs up to and including a door, a lever, a portal, a recall or the goal.
typedef struct {
    const char *text; // For people, such as "run 84 m to the portal ... and enter it".
    uint32_t first_leg, leg_count;
    float seconds;
    acd_position end;
    uint32_t reserved[7];
} acd_journey_step;

// What `step` points to lasts during the call.
typedef void acd_journey_step_fn(void *user, const acd_journey_step *step);

// Visits none unless the route was found.
ACD_API void acd_route_list_steps(const acd_route *route, acd_journey_step_fn *visit, void *user);

// Where a journey to or from a whole landblock ends: where a portal leads, or else on open ground
// near its middle, or in its first room. `scene` may be NULL.
ACD_API acd_status acd_place_in_landblock(const acd_scene *scene, acd_view *view,
                                          uint32_t landblock, acd_position *position,
                                          acd_error *error);

typedef struct {
    acd_route_outcome outcome; // FOUND or NO_ROUTE.
    uint32_t portal_count;
    const uint32_t *portals; // Their ids in the scene.
    const char *recall;      // That comes before them, or "".
    const char *reason;      // If there is no route; else "".
    uint64_t reserved[4];
} acd_portal_chain;

// The fewest portals from one landblock to another, as if each portal of a landblock could be
// reached and no landblock could be left on foot. `traveller` may be NULL. Free `*chain` with
// acd_free.
ACD_API acd_status acd_fewest_portals(const acd_scene *scene, const acd_traveller *traveller,
                                      uint32_t from, uint32_t to, acd_portal_chain **chain,
                                      acd_error *error);

#endif
