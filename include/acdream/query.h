// Questions for servers: what is in the way, who sees whom, and where a body can stand.
//
// Each only reads the world and the view's layer, so threads may ask at once, each with its own
// view. None allocates or locks, except as a view does when its hold moves.
#ifndef ACDREAM_QUERY_H
#define ACDREAM_QUERY_H

#include <acdream/body.h>

enum {
    ACD_CAST_CREATURES = 1, // Creatures and players stop it too.
    ACD_CAST_FRONTS = 2,    // Terrain and polygons stop it only from the front.
    ACD_CAST_AS_ACE = 4,    // It passes what ACE's bodies do, such as a wall over a cell's border.
    ACD_CAST_UNDER_WATER = 8, // It goes into water as far as feet do.
};

typedef struct {
    float radius;    // Of a sphere, up to 10. Default: a ray.
    uint32_t flags;  // ACD_CAST bits.
    uint32_t ignore; // An object of the layer that it passes, such as whoever is looking.
    uint32_t reserved[5];
} acd_cast_options;

typedef struct {
    acd_surface surface;   // ACD_SURFACE_NONE if the way is clear.
    acd_position position; // Where the ray, or the sphere's centre, stops; in the cell there.
    float distance;        // From the start.
    acd_vec3 normal;       // Of unit length, on the side that it came from. Zero if clear.
    uint32_t model;        // These two are as in acd_floor.
    int32_t polygon;
    uint32_t object; // Its id in the layer, or 0 for part of the world.
    uint32_t reserved[7];
} acd_hit;

// Sends a ray or a sphere straight from one point to another, up to 10 km away, and finds the first
// terrain, water, wall or object that it meets from either side. It passes what is ethereal, and
// may slide along or leave what it touches at the start. Of `to` only the point counts, not the
// room. `options` may be NULL. ACD_ERROR_NOT_FOUND if the data lacks the cell of `from`.
ACD_API acd_status acd_cast(acd_view *view, const acd_position *from, const acd_position *to,
                            const acd_cast_options *options, acd_hit *hit, acd_error *error);

// ACE's test of sight between two objects of the view's layer: whether an arrow, sent from the top
// of one to the top of the other, hits it. Other creatures do not block it.
// ACD_ERROR_NOT_FOUND if the layer lacks either.
ACD_API acd_status acd_can_see(acd_view *view, uint32_t viewer, uint32_t target, bool *visible,
                               acd_error *error);

// The nearest place within `reach` metres (up to 20) of `position` at which this body fits, and
// stands on walkable ground when acd_body_place puts it there. Places are tried about a radius of
// the body apart. The way there is not checked. The body need not be placed.
// ACD_ERROR_NOT_FOUND if there is none.
ACD_API acd_status acd_find_standing_place(acd_view *view, const acd_body *body,
                                           const acd_position *position, float reach,
                                           acd_position *found, acd_error *error);

#endif
