// The public questions to a walk map: reach, a random place and a quick route.
#include "walkmap/funnel.h"
#include "walkmap/walk_query.h"

#include <acdream/text.h>

#include <stdlib.h>

acd_status acd_walk_query_create(acd_world *world, acd_walk_query **query, acd_error *error) {
    *query = calloc(1, sizeof **query);
    if (*query && acd_view_create(world, &(*query)->view, error) == ACD_OK)
        return ACD_OK;
    free(*query);
    *query = NULL;
    return error_no_memory(error);
}

void acd_walk_query_free(acd_walk_query *query) {
    if (!query)
        return;
    acd_view_free(query->view);
    free(query->visits.items);
    free(query->group_marks.items);
    free(query->open.items);
    free(query->found.items);
    free(query->corners.items);
    free(query);
}

static acd_status begin_question(acd_walk_query *query, const acd_walkmap *map,
                                 const acd_position *from, uint32_t *region, acd_error *error) {
    *region = NO_REGION;
    if (query->view->world != map->world)
        return error_set(error, ACD_ERROR_ARGUMENT, "the map belongs to another world");
    acd_position checked;
    acd_status status = position_checked(from, &checked, error);
    if (status != ACD_OK)
        return status;
    if (!query_fit(query, &map->graph))
        return error_no_memory(error);
    *region = walk_locate(&map->graph, from, 0);
    if (*region != NO_REGION)
        return ACD_OK;
    if (!walk_graph_tile(&map->graph, from->cell))
        return error_set(error, ACD_ERROR_NOT_FOUND, "landblock 0x%04X is not in the walk map",
                         from->cell >> 16);
    char text[ACD_POSITION_TEXT];
    return error_set(error, ACD_ERROR_NOT_FOUND, "the walk map has no ground at %s",
                     acd_format_loc(from, text));
}

// `regions[1]` is NO_REGION if it cannot be reached.
static acd_status find_ends(acd_walk_query *query, const acd_walkmap *map, const acd_position *from,
                            const acd_position *to, uint32_t regions[2], acd_error *error) {
    regions[1] = NO_REGION;
    acd_position checked;
    acd_status status = begin_question(query, map, from, &regions[0], error);
    if (status == ACD_OK)
        status = position_checked(to, &checked, error);
    if (status != ACD_OK)
        return status;
    uint32_t goal = walk_locate(&map->graph, to, 0);
    if (goal != NO_REGION && query_reaches(query, &map->graph, regions[0], goal))
        regions[1] = goal;
    return ACD_OK;
}

acd_status acd_walk_reaches(acd_walk_query *query, const acd_walkmap *map, const acd_position *from,
                            const acd_position *to, bool *reaches, acd_error *error) {
    uint32_t regions[2];
    acd_status status = find_ends(query, map, from, to, regions, error);
    *reaches = regions[1] != NO_REGION;
    return status;
}

acd_status acd_walk_random_place(acd_walk_query *query, const acd_walkmap *map,
                                 const acd_position *from, float radius, uint64_t *seed,
                                 acd_position *place, acd_error *error) {
    if (!(radius >= 0))
        return error_set(error, ACD_ERROR_ARGUMENT, "the radius must be 0 or more");
    walk_area area = {NO_REGION, world_point(from->cell, from->origin),
                      radius > 0 ? radius : INFINITY, true};
    acd_status status = begin_question(query, map, from, &area.region, error);
    if (status != ACD_OK)
        return status;
    query_spread(query, &map->graph, &area);
    *place = *from;
    return query_draw_place(query, map, &area, seed, place) ? ACD_OK : error_no_memory(error);
}

static void reverse(id_list *list) {
    for (size_t i = 0; i < list->count / 2; i++) {
        uint32_t kept = list->items[i];
        list->items[i] = list->items[list->count - 1 - i];
        list->items[list->count - 1 - i] = kept;
    }
}

static acd_position position_of_corner(const way_corner *corner) {
    acd_position at = {corner->cell, v3_sub(corner->point, block_offset(0, corner->cell)),
                       QUAT_IDENTITY};
    if (!id_is_room(at.cell))
        position_rebase(&at);
    return at;
}

acd_status acd_walk_quick_route(acd_walk_query *query, const acd_walkmap *map,
                                const acd_position *from, const acd_position *to,
                                acd_quick_route *route, acd_error *error) {
    *route = (acd_quick_route){0};
    uint32_t regions[2];
    acd_status status = find_ends(query, map, from, to, regions, error);
    if (regions[1] == NO_REGION)
        return status;
    const walk_graph *graph = &map->graph;
    vec3 at = region_clamp(&graph->regions[regions[0]], world_point(from->cell, from->origin));
    vec3 goal = region_clamp(&graph->regions[regions[1]], world_point(to->cell, to->origin));
    query_find_way(query, graph, regions[0], at, regions[1], goal);
    reverse(&query->found);
    const id_list *way = &query->found;
    for (size_t passed = 0; passed <= way->count;) {
        way_corner corner =
            funnel_corner(graph, at, way->items + passed, way->count - passed, goal);
        assert(corner.passed > 0);
        passed += corner.passed;
        route->length += distance_between(at, corner.point);
        at = corner.point;
        query->corners.items[route->corner_count++] =
            passed > way->count ? *to : position_of_corner(&corner);
        // After a fall it goes on from the ground below.
        const walk_border *last =
            passed <= way->count ? &graph->borders[way->items[passed - 1]] : NULL;
        if (last && last->drop)
            at = region_clamp(&graph->regions[last->to], at);
    }
    route->corners = query->corners.items;
    return ACD_OK;
}
