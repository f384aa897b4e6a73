#include "walkmap/walk_graph.h"

#include <stdlib.h>

#define SLIVER_SQUARES 6.0f // A group of up to so many is passed over for ground beside it.

// ---- Finding a position

const joined_tile *walk_graph_tile(const walk_graph *graph, uint32_t id) {
    size_t low = 0, high = graph->tiles.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const joined_tile *joined = &graph->tiles.items[middle];
        if (joined->tile->landblock == block_of(id))
            return joined;
        if (joined->tile->landblock < block_of(id))
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static size_t first_with_key(const region_index *index, uint32_t key) {
    size_t low = 0, high = index->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (index->items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

typedef struct {
    const walk_graph *graph;
    vec3 point;
    float headroom;
    uint32_t region;
    float misfit; // 0 cannot be bettered.
} region_choice;

static bool is_sliver(const walk_graph *graph, const walk_region *region) {
    return graph->groups &&
           graph->groups[region->group].area <= SLIVER_SQUARES * graph->spacing * graph->spacing;
}

static void consider(region_choice *choice, uint32_t index) {
    const walk_graph *graph = choice->graph;
    const walk_region *region = &graph->regions[index];
    vec3 point = choice->point;
    float x = clamp_float(point.x, region->west, region->east);
    float y = clamp_float(point.y, region->south, region->north);
    // A smaller body stands nearer to a wall than the map goes.
    float aside = fabsf(point.x - x) + fabsf(point.y - y);
    if (aside > graph->radius + graph->spacing || aside >= choice->misfit)
        return;
    // Nodes are a square apart, so between them the ground may be a little higher or lower.
    float over = point.z - region_height(region, x, y), slack = graph->spacing / 2;
    float above = max_float(over - region->above - slack, 0);
    float below = max_float(region->below - slack - over, 0);
    if (above > graph->spacing + choice->headroom || below > graph->spacing)
        return;
    float misfit = aside + above + 2 * below;
    if (is_sliver(graph, region))
        misfit += graph->spacing;
    if (misfit < choice->misfit) {
        choice->region = index;
        choice->misfit = misfit;
    }
}

static void consider_all(region_choice *choice, const joined_tile *joined,
                         const region_index *index, uint32_t key) {
    for (size_t i = first_with_key(index, key);
         i < index->count && index->items[i].key == key && choice->misfit > 0; i++)
        consider(choice, joined->first_region + index->items[i].region);
}

uint32_t walk_locate(const walk_graph *graph, const acd_position *at, float headroom) {
    acd_position own = *at;
    if (!v3_is_finite(own.origin) || (!id_is_room(own.cell) && !position_rebase(&own)))
        return NO_REGION;
    const joined_tile *joined = walk_graph_tile(graph, own.cell);
    if (!joined)
        return NO_REGION;
    const walk_tile *tile = joined->tile;
    region_choice choice = {graph, world_point(own.cell, own.origin), headroom, NO_REGION,
                            INFINITY};
    consider_all(&choice, joined, &tile->by_cell, own.cell);
    if (choice.misfit < graph->spacing)
        return choice.region;
    // A cell may be too thin to hold a node, as a doorway is.
    const uint32_t patch = patch_key(patch_along(choice.point.x, graph->spacing),
                                     patch_along(choice.point.y, graph->spacing));
    consider_all(&choice, joined, &tile->by_patch, patch);
    return choice.region;
}

uint32_t walk_relocate(const walk_graph *graph, const acd_position *at, float headroom,
                       uint32_t last) {
    if (last >= graph->region_count || block_of(graph->regions[last].cell) != block_of(at->cell))
        return walk_locate(graph, at, headroom);
    region_choice choice = {graph, world_point(at->cell, at->origin), 0, NO_REGION, EPSILON};
    consider(&choice, last);
    const walk_region *region = &graph->regions[last];
    for (uint32_t i = region->first_out; i < region[1].first_out && choice.region == NO_REGION; i++)
        consider(&choice, graph->borders[i].to);
    return choice.region != NO_REGION ? choice.region : walk_locate(graph, at, headroom);
}

bool walk_has_ground(const walk_graph *graph, uint32_t region, vec3 point) {
    const walk_region *own = &graph->regions[region];
    if (region_covers(own, point))
        return true;
    for (uint32_t i = own->first_out; i < own[1].first_out; i++) {
        const walk_border *border = &graph->borders[i];
        if (!border->drop && region_covers(&graph->regions[border->to], point) &&
            flat_distance(border_nearest(border, point), point) < 2 * graph->spacing)
            return true;
    }
    return false;
}

void walk_visit_near(const walk_graph *graph, vec3 point, float radius, region_visitor *visit,
                     void *user) {
    const int west = patch_along(point.x - radius, graph->spacing);
    const int east = patch_along(point.x + radius, graph->spacing);
    for (size_t t = 0; t < graph->tiles.count; t++) {
        const joined_tile *joined = &graph->tiles.items[t];
        const region_index *index = &joined->tile->by_patch;
        for (int x = west; x <= east; x++) {
            for (size_t i = first_with_key(index, patch_key(x, 0));
                 i < index->count && index->items[i].key <= patch_key(x, -1); i++) {
                const uint32_t region = joined->first_region + index->items[i].region;
                if (flat_distance(region_clamp(&graph->regions[region], point), point) <= radius)
                    visit(user, region);
            }
        }
    }
}

// ---- Joining

static bool copy_regions(walk_graph *graph) {
    for (size_t i = 0; i < graph->tiles.count; i++) {
        graph->tiles.items[i].first_region = graph->region_count;
        graph->region_count += (uint32_t)graph->tiles.items[i].tile->regions.count;
    }
    graph->regions = calloc(graph->region_count + 1, sizeof *graph->regions);
    for (size_t i = 0; graph->regions && i < graph->tiles.count; i++) {
        const joined_tile *joined = &graph->tiles.items[i];
        for (size_t k = 0; k < joined->tile->regions.count; k++)
            graph->regions[joined->first_region + k] = joined->tile->regions.items[k];
    }
    return graph->regions != NULL;
}

static bool gather_borders(const walk_graph *graph, const joined_tile *joined, border_list *all) {
    const walk_tile *tile = joined->tile;
    bool done = true;
    for (size_t i = 0; i < tile->borders.count && done; i++) {
        walk_border border = tile->borders.items[i];
        border.from += joined->first_region;
        border.to += joined->first_region;
        done = ARRAY_PUSH(*all, border);
    }
    crossing_list exits = {0};
    for (size_t i = 0; i < tile->exits.count && done; i++) {
        walk_crossing crossing = tile->exits.items[i];
        crossing.from += joined->first_region;
        crossing.to = walk_locate(graph, &crossing.end, 0);
        if (crossing.to != NO_REGION)
            done = ARRAY_PUSH(exits, crossing);
    }
    done = done && borders_add(all, &exits, graph->spacing);
    free(exits.items);
    return done;
}

// Two counting sorts. Each range is filled from its end, which leaves its start behind.
static bool index_borders(walk_graph *graph, const border_list *all) {
    graph->border_count = (uint32_t)all->count;
    graph->borders = calloc(all->count + 1, sizeof *graph->borders);
    graph->incoming = calloc(all->count + 1, sizeof *graph->incoming);
    if (!graph->borders || !graph->incoming)
        return false;
    walk_region *regions = graph->regions;
    for (size_t i = 0; i < all->count; i++) {
        regions[all->items[i].from].first_out++;
        regions[all->items[i].to].first_in++;
    }
    for (uint32_t i = 1; i <= graph->region_count; i++) {
        regions[i].first_out += regions[i - 1].first_out;
        regions[i].first_in += regions[i - 1].first_in;
    }
    for (size_t i = all->count; i-- > 0;) {
        uint32_t at = --regions[all->items[i].from].first_out;
        graph->borders[at] = all->items[i];
        graph->incoming[--regions[all->items[i].to].first_in] = at;
    }
    return true;
}

static bool has_way_back(const walk_graph *graph, const walk_border *border) {
    const walk_region *beyond = &graph->regions[border->to];
    for (uint32_t i = beyond->first_out; i < beyond[1].first_out; i++)
        if (graph->borders[i].to == border->from)
            return true;
    return false;
}

// `stack` has room for every region.
static void label_groups(walk_graph *graph, uint32_t *stack) {
    walk_region *regions = graph->regions;
    for (uint32_t i = 0; i < graph->region_count; i++)
        regions[i].group = NO_REGION;
    for (uint32_t first = 0; first < graph->region_count; first++) {
        if (regions[first].group != NO_REGION)
            continue;
        regions[first].group = graph->group_count++;
        stack[0] = first;
        for (size_t count = 1; count > 0;) {
            const walk_region *region = &regions[stack[--count]];
            for (uint32_t i = region->first_out; i < region[1].first_out; i++) {
                const walk_border *border = &graph->borders[i];
                if (regions[border->to].group != NO_REGION || !has_way_back(graph, border))
                    continue;
                regions[border->to].group = region->group;
                stack[count++] = border->to;
            }
        }
    }
}

static bool add_groups(walk_graph *graph) {
    uint32_t *stack = calloc(graph->region_count + 1, sizeof *stack);
    if (!stack)
        return false;
    label_groups(graph, stack);
    free(stack);
    walk_group *groups = graph->groups = calloc(graph->group_count + 1, sizeof *groups);
    if (!groups)
        return false;
    const walk_region *regions = graph->regions;
    const walk_border *end = graph->borders + graph->border_count;
    for (uint32_t i = 0; i < graph->region_count; i++)
        groups[regions[i].group].area += region_area(&regions[i]);
    for (const walk_border *b = graph->borders; b < end; b++)
        if (regions[b->from].group != regions[b->to].group)
            groups[regions[b->from].group].first_bridge++;
    for (uint32_t i = 1; i <= graph->group_count; i++)
        groups[i].first_bridge += groups[i - 1].first_bridge;
    graph->bridges = calloc(groups[graph->group_count].first_bridge + 1, sizeof *graph->bridges);
    for (const walk_border *b = graph->borders; graph->bridges && b < end; b++)
        if (regions[b->from].group != regions[b->to].group)
            graph->bridges[--groups[regions[b->from].group].first_bridge] = regions[b->to].group;
    return graph->bridges != NULL;
}

bool walk_graph_join(walk_graph *graph) {
    border_list all = {0};
    bool done = copy_regions(graph);
    for (size_t i = 0; i < graph->tiles.count && done; i++)
        done = gather_borders(graph, &graph->tiles.items[i], &all);
    done = done && index_borders(graph, &all);
    free(all.items);
    return done && add_groups(graph);
}

void walk_graph_free(walk_graph *graph) {
    free(graph->tiles.items);
    free(graph->regions);
    free(graph->borders);
    free(graph->incoming);
    free(graph->groups);
    free(graph->bridges);
}
