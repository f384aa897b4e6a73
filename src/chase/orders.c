// From a chaser's order to the point that it aims at.
#include "chase/chaser.h"
#include "walkmap/funnel.h"

#include <acdream/query.h>

#define JUMP_HEADROOM 8.0f // A target that is up to so high in the air is over its ground.
#define FLEE_RANGE 20.0f
#define WANDER_RANGE 10.0f
#define FLEE_SECONDS 1.5f    // After which it looks again where the threat is.
#define VANTAGE_SECONDS 1.0f // After which it picks again, though the goal has not moved.
#define LEAST_REST 1.0f
#define MOST_REST 5.0f

enum {
    BORDERS_AHEAD = 16
};

static float range_of(const chaser_turn *turn, float usual) {
    return turn->chaser->range > 0 ? turn->chaser->range : usual;
}

// Returns whether the aim is the goal itself.
static bool aim_along(chaser_turn *turn, const goal_field *field, vec3 goal) {
    const walk_graph *graph = turn->graph;
    uint32_t borders[BORDERS_AHEAD];
    size_t count = 0;
    const field_entry *entry = field_entry_of(field, turn->memory.region);
    for (; entry->border != NO_REGION && count < BORDERS_AHEAD; count++) {
        borders[count] = entry->border;
        entry = field_entry_of(field, graph->borders[entry->border].to);
    }
    bool sees_end = entry->border == NO_REGION;
    vec3 end = sees_end ? region_clamp(&graph->regions[field->goal], goal) : entry->point;
    vec3 from = region_clamp(&graph->regions[turn->memory.region], turn->point);
    way_corner corner = funnel_corner(graph, from, borders, count, end);
    // A corner that is underfoot gives no direction.
    for (size_t passed = corner.passed; passed <= count; passed += corner.passed) {
        if (flat_distance(corner.point, turn->point) > graph->spacing / 4 ||
            graph->borders[borders[passed - 1]].drop) {
            turn->memory.aim = corner.point;
            return false;
        }
        corner = funnel_corner(graph, corner.point, borders + passed, count - passed, end);
    }
    turn->memory.aim = sees_end ? goal : end;
    return sees_end;
}

static acd_chaser_state go_to(chaser_turn *turn, const acd_position *to, float range) {
    chaser_memory *memory = &turn->memory;
    field_cache *fields = &turn->chase->fields;
    vec3 goal = world_point(to->cell, to->origin);
    float distance = distance_between(turn->point, goal);
    memory->goal_region = walk_relocate(turn->graph, to, JUMP_HEADROOM, memory->goal_region);
    if (memory->goal_region == NO_REGION ||
        !query_reaches(turn->chase->query, turn->graph, memory->region, memory->goal_region))
        return ACD_CHASER_NO_WAY;
    goal_field *field = field_for(fields, turn->chaser->map, memory->goal_region, goal);
    if (!field || !field_spread(fields, field, memory->region, INFINITY) || fields->failed)
        return ACD_CHASER_SEARCHING;
    // Near is not enough, with a wall between.
    bool is_straight = aim_along(turn, field, goal);
    float by_aim = distance_between(turn->point, memory->aim) + distance_between(memory->aim, goal);
    const field_entry *entry = field_entry_of(field, memory->region);
    bool is_round_corner = by_aim <= 1.25f * range && entry->cost <= 2 * range;
    memory->has_aim = true;
    return distance <= range && (is_straight || is_round_corner) ? ACD_CHASER_ARRIVED
                                                                 : ACD_CHASER_MOVING;
}

// ---- Errands: goals that a chaser picks for itself

static void begin_errand(chaser_turn *turn, const acd_position *to, float seconds) {
    turn->memory.errand_cell = to->cell;
    turn->memory.errand_origin = to->origin;
    turn->memory.errand_left = seconds;
}

static acd_position errand_of(const chaser_memory *memory) {
    return (acd_position){memory->errand_cell, memory->errand_origin, QUAT_IDENTITY};
}

static acd_chaser_state run_errand(chaser_turn *turn) {
    chaser_memory *memory = &turn->memory;
    acd_position to = errand_of(memory);
    acd_chaser_state state = go_to(turn, &to, 2 * turn->graph->radius);
    if (state == ACD_CHASER_ARRIVED || state == ACD_CHASER_NO_WAY)
        memory->errand_left = 0;
    return state;
}

static acd_chaser_state wander(chaser_turn *turn) {
    chaser_memory *memory = &turn->memory;
    acd_chase *chase = turn->chase;
    const acd_position *home = &turn->chaser->home;
    if (memory->errand_left <= 0) {
        walk_area area = {walk_locate(turn->graph, home, JUMP_HEADROOM),
                          world_point(home->cell, home->origin), range_of(turn, WANDER_RANGE),
                          .may_drop = false};
        if (area.region == NO_REGION)
            return ACD_CHASER_NO_WAY;
        if (chase->fields.budget <= 0)
            return ACD_CHASER_SEARCHING;
        query_spread(chase->query, turn->graph, &area);
        fields_spend(&chase->fields, chase->query->found.count);
        acd_position place = *home;
        chase->fields.failed |=
            !query_draw_place(chase->query, turn->chaser->map, &area, &memory->seed, &place);
        // It gives up after a while, since another may be standing there.
        float way = area.radius + distance_between(turn->point, area.point);
        begin_errand(turn, &place, MOST_REST + 3 * way / body_pace(turn->body, false));
    }
    acd_chaser_state state = run_errand(turn);
    if (state == ACD_CHASER_ARRIVED)
        memory->rest_left = LEAST_REST + draw_share(&memory->seed) * (MOST_REST - LEAST_REST);
    return state;
}

typedef struct {
    const goal_field *field; // Of the ways to the threat.
    vec3 threat;
    float far; // To be farther is no better.
    acd_position best;
    float best_score;
} refuge_search;

static void weigh_refuges(const chaser_turn *turn, refuge_search *search, uint32_t index) {
    const walk_region *region = &turn->graph->regions[index];
    const region_visit *visit = &turn->chase->query->visits.items[index];
    const field_entry *entry = field_entry_of(search->field, index);
    field_entry danger = entry ? *entry : (field_entry){visit->point, .cost = search->far};
    // The threat may have moved within its region since the field was begun.
    if (index == search->field->goal)
        danger.point = search->threat;
    // A region may be much wider than the range, so its middle does not stand for all of it.
    vec3 away = v3(visit->point.x - search->threat.x, visit->point.y - search->threat.y, 0);
    v3_normalize(&away);
    vec3 beyond = v3_add(search->threat, v3_scale(away, search->far));
    const acd_position places[] = {region_position(region),
                                   region_place_near(turn->graph, region, beyond)};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        vec3 point = world_point(places[i].cell, places[i].origin);
        float theirs = danger.cost + distance_between(danger.point, point);
        float own = visit->cost + distance_between(visit->point, point);
        float score = min_float(theirs, search->far) - own / 2;
        if (score > search->best_score) {
            search->best = places[i];
            search->best_score = score;
        }
    }
}

// The place nearby that is farthest from the threat, for the least running.
static acd_position find_refuge(const chaser_turn *turn, const goal_field *field, vec3 threat,
                                float far) {
    const id_list *nearby = &turn->chase->query->found;
    refuge_search search = {field, threat, far, turn->body->mover.position, -INFINITY};
    for (size_t i = 0; i < nearby->count; i++)
        weigh_refuges(turn, &search, nearby->items[i]);
    return search.best;
}

static acd_chaser_state flee(chaser_turn *turn) {
    chaser_memory *memory = &turn->memory;
    field_cache *fields = &turn->chase->fields;
    const acd_position *target = &turn->chaser->target;
    vec3 threat = world_point(target->cell, target->origin);
    float range = range_of(turn, FLEE_RANGE), far = 2 * range;
    if (distance_between(turn->point, threat) >= range) {
        memory->errand_left = 0;
        return ACD_CHASER_ARRIVED;
    }
    if (memory->errand_left > 0)
        return run_errand(turn);
    // A threat that is off the map, as on a roof, is fled from as if it were here.
    uint32_t origin = walk_locate(turn->graph, target, JUMP_HEADROOM);
    if (origin == NO_REGION ||
        !query_reaches(turn->chase->query, turn->graph, memory->region, origin))
        origin = memory->region;
    goal_field *field = field_for(fields, turn->chaser->map, origin, threat);
    if (!field || !field_spread(fields, field, NO_REGION, far) || fields->budget <= 0)
        return ACD_CHASER_SEARCHING;
    walk_area area = {memory->region, turn->point, far, .may_drop = false};
    query_spread(turn->chase->query, turn->graph, &area);
    fields_spend(fields, turn->chase->query->found.count);
    acd_position refuge = find_refuge(turn, field, threat, far);
    begin_errand(turn, &refuge, FLEE_SECONDS);
    acd_chaser_state state = run_errand(turn);
    if (state != ACD_CHASER_ARRIVED)
        return state;
    memory->rest_left = FLEE_SECONDS / 4;
    return ACD_CHASER_NO_WAY; // It is cornered.
}

// ---- A goal that it cannot walk to, but may come within range of

// From its head to just over the goal's ground, past what its map was made with.
static bool has_in_sight(const chaser_turn *turn, acd_position from, acd_position goal) {
    acd_view *view = turn->chase->query->view;
    from.origin.z += turn->body->mover.shape.spheres[HEAD].center.z;
    goal.origin.z += FOOT_CENTER;
    acd_hit hit;
    acd_view_set_layer(view, turn->chaser->map->layer);
    acd_status status = acd_cast(view, &from, &goal, NULL, &hit, NULL);
    acd_view_set_layer(view, NULL);
    turn->chase->fields.failed |= status == ACD_ERROR_MEMORY;
    return status == ACD_OK && hit.surface == ACD_SURFACE_NONE;
}

typedef struct {
    const chaser_turn *turn;
    const acd_position *goal;
    float nearest;
    acd_position found; // Its cell is 0 while there is none.
} vantage_search;

static void try_vantage(void *user, uint32_t index) {
    vantage_search *search = user;
    const chaser_turn *turn = search->turn;
    const walk_region *region = &turn->graph->regions[index];
    if (!query_has_group(turn->chase->query, region->group))
        return;
    fields_spend(&turn->chase->fields, 1);
    vec3 goal = world_point(search->goal->cell, search->goal->origin);
    acd_position place = region_place_near(turn->graph, region, goal);
    float distance = distance_between(world_point(place.cell, place.origin), goal);
    if (distance >= search->nearest || !has_in_sight(turn, place, *search->goal))
        return;
    search->nearest = distance;
    search->found = place;
}

// Of the ground that it can walk to, the nearest to the goal that has it in range and in sight.
static acd_position find_vantage(const chaser_turn *turn, const acd_position *goal, float range) {
    // A body does not stop exactly where it aims.
    vantage_search search = {turn, goal, .nearest = range - turn->graph->spacing / 4};
    query_reaches(turn->chase->query, turn->graph, turn->memory.region, NO_REGION);
    walk_visit_near(turn->graph, world_point(goal->cell, goal->origin), range, try_vantage,
                    &search);
    return search.found;
}

static acd_chaser_state approach(chaser_turn *turn, const acd_position *to, float range) {
    chaser_memory *memory = &turn->memory;
    acd_chaser_state state = go_to(turn, to, range);
    if (state != ACD_CHASER_NO_WAY)
        return state;
    vec3 goal = world_point(to->cell, to->origin);
    if (distance_between(turn->point, goal) <= range &&
        has_in_sight(turn, turn->body->mover.position, *to))
        return ACD_CHASER_ARRIVED;
    bool has_moved = distance_between(memory->sought, goal) > turn->graph->spacing / 4;
    if (has_moved || memory->errand_left <= 0) {
        if (turn->chase->fields.budget <= 0)
            return ACD_CHASER_SEARCHING;
        acd_position vantage = find_vantage(turn, to, range);
        begin_errand(turn, &vantage, VANTAGE_SECONDS);
        memory->sought = goal;
    }
    if (memory->errand_cell == 0)
        return ACD_CHASER_NO_WAY;
    // Only the goal's range says that it has arrived.
    acd_position vantage = errand_of(memory);
    state = go_to(turn, &vantage, 0);
    return state == ACD_CHASER_ARRIVED ? ACD_CHASER_MOVING : state;
}

acd_chaser_state follow_order(chaser_turn *turn) {
    const acd_chaser *chaser = turn->chaser;
    float width = 2 * body_radius(turn->body);
    switch (chaser->order) {
    case ACD_CHASE_PURSUE:
        return approach(turn, &chaser->target, range_of(turn, width + 1));
    case ACD_CHASE_FLEE:
        return flee(turn);
    case ACD_CHASE_WANDER:
        return wander(turn);
    case ACD_CHASE_HOME:
        return approach(turn, &chaser->home, range_of(turn, width));
    case ACD_CHASE_NONE:
        break;
    }
    return ACD_CHASER_IDLE;
}
