#include "chase/field.h"

#include <stdlib.h>

enum {
    PAGE_ENTRIES = 64,
    KEPT_TICKS = 30,
};

static void field_free(goal_field *field) {
    idmap_free_with_values(&field->pages);
    free(field->open.items);
    free(field);
}

static void unchain(field_cache *cache, const goal_field *field) {
    goal_field *before = idmap_get(&cache->by_goal, field->goal);
    if (before == field && !field->next) {
        idmap_remove(&cache->by_goal, field->goal);
    } else if (before == field) {
        // With the old one taken out first, the table need not grow.
        idmap_remove(&cache->by_goal, field->goal);
        idmap_put(&cache->by_goal, field->goal, field->next);
    } else {
        while (before->next != field)
            before = before->next;
        before->next = field->next;
    }
}

void fields_begin_tick(field_cache *cache, uint32_t budget) {
    cache->tick++;
    cache->budget = budget;
    size_t kept = 0;
    for (size_t i = 0; i < cache->all.count; i++) {
        goal_field *field = cache->all.items[i];
        // One that ran out of memory has lost some of its ways.
        if (!cache->failed && cache->tick - field->used <= KEPT_TICKS) {
            cache->all.items[kept++] = field;
            continue;
        }
        unchain(cache, field);
        field_free(field);
    }
    cache->all.count = kept;
    cache->failed = false;
}

void fields_free(field_cache *cache) {
    for (size_t i = 0; i < cache->all.count; i++)
        field_free(cache->all.items[i]);
    free((void *)cache->all.items);
    idmap_free(&cache->by_goal);
}

void fields_spend(field_cache *cache, size_t regions) {
    cache->budget -= (int64_t)regions;
    cache->usage.regions += regions;
}

// NULL when memory runs out.
static field_entry *entry_to_change(goal_field *field, uint32_t region) {
    field_entry *page = idmap_get(&field->pages, region / PAGE_ENTRIES);
    if (page)
        return &page[region % PAGE_ENTRIES];
    page = calloc(PAGE_ENTRIES, sizeof *page);
    if (page && idmap_put(&field->pages, region / PAGE_ENTRIES, page))
        return &page[region % PAGE_ENTRIES];
    free(page);
    return NULL;
}

const field_entry *field_entry_of(const goal_field *field, uint32_t region) {
    const field_entry *page = idmap_get(&field->pages, region / PAGE_ENTRIES);
    return page && page[region % PAGE_ENTRIES].settled ? &page[region % PAGE_ENTRIES] : NULL;
}

static void offer(field_cache *cache, goal_field *field, uint32_t region, field_entry offered) {
    field_entry *entry = entry_to_change(field, region);
    cache->failed |= !entry;
    if (!entry || entry->settled)
        return;
    // Two ways may leave a region far apart, so they are compared from its middle.
    const walk_region *own = &field->map->graph.regions[region];
    vec3 middle = world_point(own->cell, own->origin);
    float rank = offered.cost + distance_between(middle, offered.point);
    if (entry->seen && entry->cost + distance_between(middle, entry->point) <= rank)
        return;
    *entry = offered;
    entry->seen = true;
    cache->failed |= !queue_push(&field->open, offered.cost, region);
}

goal_field *field_for(field_cache *cache, const acd_walkmap *map, uint32_t goal, vec3 point) {
    goal_field *first = idmap_get(&cache->by_goal, goal);
    for (goal_field *known = first; known; known = known->next)
        if (known->map == map && known->version == map->version) {
            known->used = cache->tick;
            return known;
        }
    if (cache->budget <= 0)
        return NULL;
    goal_field *made = malloc(sizeof *made);
    if (!made || !ARRAY_RESERVE(cache->all, cache->all.count + 1) ||
        !idmap_put(&cache->by_goal, goal, made)) {
        free(made);
        cache->failed = true;
        return NULL;
    }
    *made = (goal_field){map, map->version, goal, cache->tick, .next = first};
    cache->all.items[cache->all.count++] = made;
    cache->usage.searches++;
    offer(cache, made, goal, (field_entry){point, .border = NO_REGION});
    return made;
}

static void settle(field_cache *cache, goal_field *field, uint32_t index) {
    field_entry *entry = entry_to_change(field, index);
    assert(entry); // It was made when it was queued.
    if (entry->settled)
        return;
    entry->settled = true;
    fields_spend(cache, 1);
    const walk_graph *graph = &field->map->graph;
    const walk_region *region = &graph->regions[index];
    for (uint32_t i = region->first_in; i < region[1].first_in; i++) {
        const walk_border *border = &graph->borders[graph->incoming[i]];
        vec3 point = border_nearest(border, entry->point);
        float cost = entry->cost + distance_between(point, entry->point) + border->penalty;
        offer(cache, field, border->from, (field_entry){point, cost, .border = graph->incoming[i]});
    }
}

bool field_spread(field_cache *cache, goal_field *field, uint32_t region, float cost) {
    if (field_entry_of(field, region))
        return true;
    while (field->open.count > 0 && field->open.items[0].rank <= cost) {
        if (cache->budget <= 0)
            return false;
        uint32_t next = queue_pop(&field->open).value;
        settle(cache, field, next);
        if (next == region)
            break;
    }
    return true;
}
