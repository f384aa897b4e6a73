// Searches of a walk map that start from one place, in scratch space that is kept.
#pragma once

#include "base/queue.h"
#include "walkmap/walk_graph.h"

typedef struct {
    vec3 point; // Where the way enters the region.
    float cost;
    uint32_t border; // That it enters by.
    uint32_t search; // The rest counts only if this is the current one.
    bool settled;
} region_visit;

struct acd_walk_query {
    acd_view *view;
    ARRAY(region_visit) visits; // For each region.
    id_list group_marks;        // For each group, the last search that came to it.
    uint32_t search;
    queue open;
    id_list found; // Groups, regions or borders, as each search says.
    ARRAY(acd_position) corners;
};

// Before the rest are used with a graph. False when memory runs out.
bool query_fit(acd_walk_query *query, const walk_graph *graph);

// Marks the groups that can be reached from a region, or enough of them to find `to`'s.
// `to` may be NO_REGION. Returns whether that is among them.
bool query_reaches(acd_walk_query *query, const walk_graph *graph, uint32_t from, uint32_t to);

static inline bool query_has_group(const acd_walk_query *query, uint32_t group) {
    return query->group_marks.items[group] == query->search;
}

typedef struct {
    uint32_t region;
    vec3 point;
    float radius;  // Borders that are farther from the point are not crossed.
    bool may_drop; // Also into regions from which there is no way back.
} walk_area;

// Lists the regions of an area in `found`, nearest first, with their visits.
void query_spread(acd_walk_query *query, const walk_graph *graph, const walk_area *area);
// Lists in `found` the borders of a short way, from the goal's back. There must be one.
void query_find_way(acd_walk_query *query, const walk_graph *graph, uint32_t from, vec3 start,
                    uint32_t to, vec3 goal);
// After query_spread. `*place` stays as it was if no room is found. False when memory runs out.
bool query_draw_place(acd_walk_query *query, const acd_walkmap *map, const walk_area *area,
                      uint64_t *seed, acd_position *place);

// From 0 up to 1, by SplitMix64.
static inline float draw_share(uint64_t *seed) {
    uint64_t mixed = *seed += 0x9E3779B97F4A7C15u;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9u;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBu;
    return (float)(mixed >> 40) / (float)(1 << 24);
}
