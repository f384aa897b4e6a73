// Where a body of one size can walk, and quick questions about that. A walk map knows no jumps,
// doors or portals, and its routes are not proved: route.h has those that are.
#ifndef ACDREAM_WALKMAP_H
#define ACDREAM_WALKMAP_H

#include <acdream/body.h>

// It is made by walking the body, so it has the body's steps, slopes and one-way drops.
// Any number of threads may read one, as long as nobody sets its landblocks meanwhile.
typedef struct acd_walkmap acd_walkmap;

typedef struct {
    acd_body_options body;
    // Objects that are in the way for good, as they stand when a landblock is mapped. It must
    // outlive the map. Default: none.
    const acd_layer *layer;
    uint32_t reserved[14];
} acd_walkmap_options;

// It starts with no landblocks. `options` may be NULL.
ACD_API acd_status acd_walkmap_create(acd_world *world, const acd_walkmap_options *options,
                                      acd_walkmap **map, acd_error *error);
ACD_API void acd_walkmap_free(acd_walkmap *map);

// `landblocks` holds any id in each of up to 1024 landblocks, in any order. Those that the map has
// are kept, new ones are mapped now, and the rest are dropped. On failure it stays as it was.
ACD_API acd_status acd_walkmap_set_landblocks(acd_walkmap *map, const uint32_t *landblocks,
                                              size_t count, acd_error *error);

// One thread's scratch space for questions to any map of a world. Once it has grown to fit the
// map, and holds the landblock, a question allocates nothing.
typedef struct acd_walk_query acd_walk_query;

ACD_API acd_status acd_walk_query_create(acd_world *world, acd_walk_query **query,
                                         acd_error *error);
ACD_API void acd_walk_query_free(acd_walk_query *query);

// The next three give ACD_ERROR_NOT_FOUND if the map has no ground at `from`.

// Whether the body can walk from the one place to the other, without leaving the map.
ACD_API acd_status acd_walk_reaches(acd_walk_query *query, const acd_walkmap *map,
                                    const acd_position *from, const acd_position *to, bool *reaches,
                                    acd_error *error);

// A place where the body stands, to which it can walk without going farther than `radius` from
// `from`; 0 is any distance. All such ground is about equally likely. `*seed` is any number, and
// is moved on.
ACD_API acd_status acd_walk_random_place(acd_walk_query *query, const acd_walkmap *map,
                                         const acd_position *from, float radius, uint64_t *seed,
                                         acd_position *place, acd_error *error);

typedef struct {
    const acd_position *corners; // To run at in turn; the last is the goal.
    uint32_t corner_count;       // 0 if the map has no way.
    float length;
    bool proved; // Always false: no body has walked it, and one may be held up on it.
    uint8_t reserved[31];
} acd_quick_route;

// `route->corners` lasts until `query` is next used.
ACD_API acd_status acd_walk_quick_route(acd_walk_query *query, const acd_walkmap *map,
                                        const acd_position *from, const acd_position *to,
                                        acd_quick_route *route, acd_error *error);

#endif
