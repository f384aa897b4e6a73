// The searches that chasers share. A field spreads backwards from a goal, only as far as someone
// has needed, and tells each region that it has settled which border to leave by.
#pragma once

#include "walkmap/walk_query.h"

#include <acdream/chase.h>

typedef struct {
    vec3 point;      // On that border, or the goal.
    float cost;      // From there on.
    uint32_t border; // NO_REGION in the goal's region.
    bool seen, settled;
} field_entry;

typedef struct goal_field goal_field;

struct goal_field {
    const acd_walkmap *map;
    uint32_t version, goal;
    uint64_t used;    // The last tick that did.
    goal_field *next; // For the same region of another map.
    idmap pages;      // Of entries, so that a short search on a large map stays small.
    queue open;
};

// {0} is an empty one.
typedef struct {
    idmap by_goal;
    ARRAY(goal_field *) all;
    uint64_t tick;
    int64_t budget; // What is left of this tick's.
    acd_chase_usage usage;
    bool failed; // Memory ran out.
} field_cache;

// Drops the fields that have not been used for a while.
void fields_begin_tick(field_cache *cache, uint32_t budget);
void fields_free(field_cache *cache);
void fields_spend(field_cache *cache, size_t regions);
// `point` counts only if the field is new. NULL if it would be and the budget is spent, or when
// memory runs out.
goal_field *field_for(field_cache *cache, const acd_walkmap *map, uint32_t goal, vec3 point);

// NULL unless the region is settled.
const field_entry *field_entry_of(const goal_field *field, uint32_t region);
// Spreads until `region` is settled, or all up to `cost` are. False if the budget ends first.
bool field_spread(field_cache *cache, goal_field *field, uint32_t region, float cost);
