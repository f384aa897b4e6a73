#include "walkmap/walk_query.h"

// An estimate that is a little too high spares most of a search, and the way is pulled tight after.
#define HASTE 1.2f

enum {
    PLACE_TRIES = 16
};

bool query_fit(acd_walk_query *query, const walk_graph *graph) {
    // A border is queued at most once, so no search needs more than this.
    size_t regions = graph->region_count;
    if (!ARRAY_RESERVE(query->visits, regions) || !ARRAY_RESERVE(query->group_marks, regions) ||
        !ARRAY_RESERVE(query->found, regions) || !ARRAY_RESERVE(query->corners, regions + 1) ||
        !ARRAY_RESERVE(query->open, (size_t)graph->border_count + 1))
        return false;
    if (query->search > UINT32_MAX - 16) {
        query->search = 0;
        query->visits.count = 0;
    }
    for (; query->visits.count < regions; query->visits.count++) {
        query->visits.items[query->visits.count].search = 0;
        query->group_marks.items[query->visits.count] = 0;
    }
    return true;
}

bool query_reaches(acd_walk_query *query, const walk_graph *graph, uint32_t from, uint32_t to) {
    uint32_t first = graph->regions[from].group;
    uint32_t wanted = to == NO_REGION ? NO_REGION : graph->regions[to].group;
    uint32_t *marks = query->group_marks.items, *groups = query->found.items;
    marks[first] = ++query->search;
    groups[0] = first;
    for (size_t done = 0, count = 1; done < count; done++) {
        if (groups[done] == wanted)
            return true;
        const walk_group *group = &graph->groups[groups[done]];
        for (uint32_t i = group->first_bridge; i < group[1].first_bridge; i++) {
            if (marks[graph->bridges[i]] == query->search)
                continue;
            marks[graph->bridges[i]] = query->search;
            groups[count++] = graph->bridges[i];
        }
    }
    return false;
}

// ---- Searches over regions

static void begin_search(acd_walk_query *query, uint32_t region, vec3 point) {
    query->search++;
    query->visits.items[region] = (region_visit){point, 0, NO_REGION, .search = query->search};
    query->open.count = query->found.count = 0;
    queue_push(&query->open, 0, region);
}

// NO_REGION when there is none left.
static uint32_t settle_next(acd_walk_query *query) {
    while (query->open.count > 0) {
        uint32_t region = queue_pop(&query->open).value;
        if (!query->visits.items[region].settled) {
            query->visits.items[region].settled = true;
            return region;
        }
    }
    return NO_REGION;
}

static bool is_settled(const acd_walk_query *query, uint32_t region) {
    const region_visit *visit = &query->visits.items[region];
    return visit->search == query->search && visit->settled;
}

void query_spread(acd_walk_query *query, const walk_graph *graph, const walk_area *area) {
    begin_search(query, area->region, area->point);
    for (uint32_t at = settle_next(query); at != NO_REGION; at = settle_next(query)) {
        query->found.items[query->found.count++] = at;
        const walk_region *region = &graph->regions[at];
        const region_visit *here = &query->visits.items[at];
        for (uint32_t i = region->first_out; i < region[1].first_out; i++) {
            const walk_border *border = &graph->borders[i];
            bool is_one_way = graph->regions[border->to].group != region->group;
            if (is_settled(query, border->to) || (is_one_way && !area->may_drop) ||
                distance_between(border_nearest(border, area->point), area->point) > area->radius)
                continue;
            vec3 point = border_nearest(border, here->point);
            float cost = here->cost + distance_between(here->point, point) + border->penalty;
            region_visit *there = &query->visits.items[border->to];
            if (there->search == query->search && there->cost <= cost)
                continue;
            *there = (region_visit){point, cost, i, .search = query->search};
            queue_push(&query->open, cost, border->to);
        }
    }
}

// Where the straight line to the goal crosses a border, or comes nearest to that.
static vec3 point_towards(const walk_border *border, vec3 from, vec3 goal) {
    vec3 side = v3_sub(border->ends[1], border->ends[0]);
    float before = fabsf(v3_cross(side, v3_sub(from, border->ends[0])).z);
    float after = fabsf(v3_cross(side, v3_sub(goal, border->ends[0])).z);
    float share = before / (before + after + EPSILON);
    return border_nearest(border, v3_add(from, v3_scale(v3_sub(goal, from), share)));
}

void query_find_way(acd_walk_query *query, const walk_graph *graph, uint32_t from, vec3 start,
                    uint32_t to, vec3 goal) {
    begin_search(query, from, start);
    for (uint32_t at = settle_next(query); at != to; at = settle_next(query)) {
        assert(at != NO_REGION);
        const walk_region *region = &graph->regions[at];
        const region_visit *here = &query->visits.items[at];
        for (uint32_t i = region->first_out; i < region[1].first_out; i++) {
            const walk_border *border = &graph->borders[i];
            if (is_settled(query, border->to))
                continue;
            vec3 point = point_towards(border, here->point, goal);
            float cost = here->cost + distance_between(here->point, point) + border->penalty;
            float left = distance_between(point, goal);
            // Two ways may enter a region far apart, so they are compared by the whole journey.
            region_visit *there = &query->visits.items[border->to];
            if (there->search == query->search &&
                there->cost + distance_between(there->point, goal) <= cost + left)
                continue;
            *there = (region_visit){point, cost, i, .search = query->search};
            queue_push(&query->open, cost + HASTE * left, border->to);
        }
    }
    for (uint32_t at = to; at != from; at = graph->borders[query->visits.items[at].border].from)
        query->found.items[query->found.count++] = query->visits.items[at].border;
}

// ---- A random place

// The part of a region within the square round an area.
static walk_region clipped(const walk_region *region, const walk_area *area) {
    vec3 reach = v3(area->radius, area->radius, 0);
    vec3 low = region_clamp(region, v3_sub(area->point, reach));
    vec3 high = region_clamp(region, v3_add(area->point, reach));
    return (walk_region){low.x, low.y, high.x, .north = high.y};
}

static uint32_t draw_region(const acd_walk_query *query, const walk_graph *graph,
                            const walk_area *area, uint64_t *seed) {
    // Each takes the place of the choice so far, by its share of the area so far.
    uint32_t chosen = area->region;
    float total = 0;
    for (size_t i = 0; i < query->found.count; i++) {
        walk_region part = clipped(&graph->regions[query->found.items[i]], area);
        total += region_area(&part);
        if (draw_share(seed) * total < region_area(&part))
            chosen = query->found.items[i];
    }
    return chosen;
}

bool query_draw_place(acd_walk_query *query, const acd_walkmap *map, const walk_area *area,
                      uint64_t *seed, acd_position *place) {
    const walk_graph *graph = &map->graph;
    bool failed = false;
    for (int i = 0; i < PLACE_TRIES && !failed; i++) {
        const walk_region *region = &graph->regions[draw_region(query, graph, area, seed)];
        walk_region part = clipped(region, area);
        vec3 point;
        point.x = part.west + draw_share(seed) * (part.east - part.west);
        point.y = part.south + draw_share(seed) * (part.north - part.south);
        point.z = region_height(region, point.x, point.y) + (region->below + region->above) / 2;
        acd_position at = {region->cell, v3_sub(point, block_offset(0, region->cell)),
                           QUAT_IDENTITY};
        at.origin.z += graph->radius / 4;
        mover m = map->unplaced.mover;
        if (!stand_exactly(query->view, &m, at, &failed))
            continue;
        // It may have come to rest on something that stands there.
        uint32_t under = walk_locate(graph, &m.position, 0);
        point = world_point(m.position.cell, m.position.origin);
        if (under != NO_REGION && is_settled(query, under) &&
            distance_between(point, area->point) <= area->radius) {
            *place = m.position;
            break;
        }
    }
    return !failed;
}
