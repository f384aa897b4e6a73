// Perches: places where the survey's body has stood, from which it sees a monster that can neither
// walk there nor come near enough to strike.
#include "audit/audit.h"

#include "acedb/weenie.h"
#include "walkmap/walk_query.h"

#include <acdream/query.h>

#include <stdlib.h>

#define SIGHT_RANGE 40.0f
#define STRIKE_GAP 1.0f    // Between the two bodies.
#define SAME_PERCH 12.0f   // Places so near to a finding, on the map,
#define SAME_LEVEL 1.5f    // and in height, are part of it.
#define PLANNER_SLACK 0.5f // It may move a goal to where the body can stand.
#define LIFT 0.15f         // Heights over a perch are tried this far apart.

enum {
    PLANNER_BUDGET_KB = 4 * 1024,
    MOST_LIFTS = 4,
};

typedef struct {
    const spot_node *spot;
    float distance;
    size_t order;
    float lift; // A body that is put so far over it stands on it. Infinite if none does.
} candidate;

static bool can_be_placed_on(const candidate *place) {
    return place->lift < INFINITY;
}

typedef struct {
    auditor *auditor;
    acd_view *view; // Without the survey's doors, which a monster can open or be led through.
    acd_walk_query *query;
    ARRAY(acd_walkmap *) maps; // One for each size of monster.
    ARRAY(candidate) candidates;
    ARRAY(vec3) settled; // Perches that have been reported.
    ARRAY(vec3) cleared; // Places that the planner has taken this monster to after all.
    // The monster whose turn it is.
    const acd_walkmap *map;
    acd_body_options who;
    acd_body monster;
} perch_search;

static float body_height(const acd_body *body) {
    const sphere *head = &body->mover.shape.spheres[HEAD];
    return head->center.z + head->radius;
}

static bool note_status(perch_search *s, acd_status status) {
    s->auditor->out_of_memory |= status == ACD_ERROR_MEMORY;
    return status == ACD_OK;
}

// ---- The monster

static const acd_walkmap *map_for(perch_search *s) {
    for (size_t i = 0; i < s->maps.count; i++) {
        const acd_body *mapped = &s->maps.items[i]->unplaced;
        if (mapped->setup == s->monster.setup && mapped->scale == s->monster.scale)
            return s->maps.items[i];
    }
    acd_walkmap *map = NULL;
    acd_walkmap_options options = {.body = s->who};
    acd_status status = acd_walkmap_create(s->view->world, &options, &map, NULL);
    if (status == ACD_OK)
        status = acd_walkmap_set_landblocks(map, &s->auditor->landblock, 1, NULL);
    if (status == ACD_OK && !ARRAY_PUSH(s->maps, map))
        status = ACD_ERROR_MEMORY;
    if (note_status(s, status))
        return map;
    acd_walkmap_free(map);
    return NULL;
}

// Puts it at its spawn, and marks the ground that it can reach. False if it has none.
static bool begin_monster(perch_search *s, const audit_row *row) {
    const db_weenie *weenie = row->placed ? row->placed->weenie : NULL;
    s->who = (acd_body_options){s->auditor->options.body.rules, .kind = ACD_KIND_CREATURE};
    if (weenie) {
        s->who.setup = weenie_whole(weenie, PROPERTY_SETUP, 0);
        s->who.scale = weenie_real(weenie, PROPERTY_SCALE, 1);
    }
    // Data files that lack its Setup get a human of its scale.
    bool is_made = note_status(s, acd_body_init(s->view, &s->monster, &s->who, NULL));
    if (!is_made) {
        s->who.setup = 0;
        is_made = note_status(s, acd_body_init(s->view, &s->monster, &s->who, NULL));
    }
    acd_position at = row->written;
    s->auditor->out_of_memory |= !locate_indoors(s->view->world, &at);
    if (!is_made || !note_status(s, acd_body_place(s->view, &s->monster, &at, 0, NULL)))
        return false;
    s->map = map_for(s);
    if (!s->map)
        return false;
    uint32_t region = walk_locate(&s->map->graph, &s->monster.mover.position, SAME_LEVEL);
    s->auditor->out_of_memory |= !query_fit(s->query, &s->map->graph);
    if (region == NO_REGION || s->auditor->out_of_memory)
        return false;
    query_reaches(s->query, &s->map->graph, region, NO_REGION);
    return true;
}

// ---- One place

static bool is_on_its_ground(const perch_search *s, const acd_position *at) {
    uint32_t region = walk_locate(&s->map->graph, at, 0);
    return region != NO_REGION && query_has_group(s->query, s->map->graph.regions[region].group);
}

// From the top of the one to the top of the other, as ACE's arrow goes.
static bool sees_monster(perch_search *s, acd_position eye) {
    acd_position top = s->monster.mover.position;
    eye.origin.z += body_height(&s->auditor->unplaced);
    top.origin.z += body_height(&s->monster);
    acd_hit hit;
    return note_status(s, acd_cast(s->view, &eye, &top, NULL, &hit, NULL)) &&
           hit.surface == ACD_SURFACE_NONE;
}

// The two are taken for upright cylinders.
static bool can_be_struck(const perch_search *s, vec3 point) {
    const walk_graph *graph = &s->map->graph;
    const acd_body *player = &s->auditor->unplaced;
    for (uint32_t i = 0; i < graph->region_count; i++) {
        const walk_region *region = &graph->regions[i];
        if (!query_has_group(s->query, region->group))
            continue;
        vec3 near = region_clamp(region, point);
        float rise = point.z - region_height(region, near.x, near.y);
        float aside = flat_distance(near, point) - graph->radius - body_radius(player);
        float apart = max_float(rise - body_height(&s->monster), -rise - body_height(player));
        if (v3_length(v3(max_float(aside, 0), max_float(apart, 0), 0)) <= STRIKE_GAP)
            return true;
    }
    return false;
}

// The map ends with the landblock and may miss a crooked passage, so the planner has the last word.
static bool planner_finds_way(perch_search *s, const acd_position *goal) {
    const acd_route_options options = {PLANNER_BUDGET_KB, .no_jumps = true, .no_portals = true};
    acd_player *pursuer;
    acd_route *route = NULL;
    acd_route_info info = {0};
    acd_status status =
        acd_player_create(s->view->world, &(acd_player_options){.body = s->who}, &pursuer, NULL);
    if (status == ACD_OK)
        status = acd_player_place(pursuer, &s->monster.mover.position, 0, NULL);
    if (status == ACD_OK)
        status = acd_route_create(pursuer, goal, &options, &route, NULL);
    if (status == ACD_OK)
        status = acd_route_search(route, 0, NULL);
    if (note_status(s, status))
        acd_route_get_info(route, &info);
    acd_route_free(route);
    acd_player_free(pursuer);
    return info.outcome == ACD_ROUTE_FOUND && info.goal_shift <= PLANNER_SLACK;
}

static bool is_near_any(const vec3 *known, size_t count, vec3 point, float within) {
    for (size_t i = 0; i < count; i++) {
        // A roof slopes.
        float aside = flat_distance(known[i], point);
        if (aside < within && fabsf(known[i].z - point.z) < SAME_LEVEL + aside)
            return true;
    }
    return false;
}

static void try_place(perch_search *s, const audit_row *row, const candidate *place) {
    auditor *a = s->auditor;
    acd_position at = spot_position(place->spot);
    vec3 point = world_point(at.cell, at.origin);
    if (is_near_any(s->settled.items, s->settled.count, point, SAME_PERCH) ||
        is_near_any(s->cleared.items, s->cleared.count, point, SAME_PERCH / 4) ||
        !sees_monster(s, at) || can_be_struck(s, point))
        return;
    if (planner_finds_way(s, &at)) {
        a->out_of_memory |= !ARRAY_PUSH(s->cleared, point);
        return;
    }
    a->out_of_memory |= !ARRAY_PUSH(s->settled, point);
    acd_finding finding = finding_of_row(ACD_FINDING_PERCH, row);
    vec3 way = position_offset(&at, &s->monster.mover.position);
    finding.position = at;
    if (can_be_placed_on(place))
        finding.position.origin.z += place->lift;
    finding.position.rotation = acd_rotation_of_heading(acd_heading_of_direction(way));
    audit_report(a, finding, "from here a player sees a monster %d m ahead that cannot reach it",
                 (int)(place->distance + 0.5f));
}

// ---- The landblock

// The survey's body may have walked out on a rim, which catches a placed one only from higher up.
static float lift_for(perch_search *s, const acd_position *spot) {
    for (int i = 0; i <= MOST_LIFTS; i++) {
        const float lift = (float)i * LIFT;
        acd_body body = s->auditor->unplaced;
        acd_position at = *spot;
        at.origin.z += lift;
        if (note_status(s, acd_body_place(s->auditor->view, &body, &at, 0, NULL)) &&
            mover_stands(&body.mover) &&
            v3_length(position_offset(spot, &body.mover.position)) < LIFT)
            return lift;
    }
    return INFINITY;
}

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (can_be_placed_on(a) != can_be_placed_on(b))
        return can_be_placed_on(a) ? -1 : 1;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

// The nearest that a builder can teleport to comes first, so that it stands for those round it.
static void search_round_monster(perch_search *s, const audit_row *row) {
    auditor *a = s->auditor;
    s->candidates.count = s->cleared.count = 0;
    for (size_t i = 0; i < a->survey.spots.count; i++) {
        const spot_node *spot = a->survey.spots.items[i];
        acd_position at = spot_position(spot);
        float distance = v3_length(position_offset(&s->monster.mover.position, &at));
        if (distance > SIGHT_RANGE || !audit_is_here(a, &at) || is_on_its_ground(s, &at))
            continue;
        const candidate place = {spot, distance, i, lift_for(s, &at)};
        a->out_of_memory |= !ARRAY_PUSH(s->candidates, place);
    }
    if (s->candidates.count > 1)
        qsort(s->candidates.items, s->candidates.count, sizeof(candidate), compare_candidates);
    for (size_t i = 0; i < s->candidates.count && !a->out_of_memory; i++)
        try_place(s, row, &s->candidates.items[i]);
}

// People are there to be used, and monsters are not.
static bool is_monster(const audit_row *row) {
    const db_weenie *weenie = row->placed ? row->placed->weenie : NULL;
    if (!row->stands || !row->is_judged)
        return false;
    return !weenie || (weenie->type == WEENIE_CREATURE &&
                       !(weenie_class(weenie).traits.flags & ACD_TRAIT_USE));
}

void report_perches(auditor *a) {
    perch_search s = {.auditor = a};
    if (note_status(&s, acd_view_create(a->view->world, &s.view, NULL)))
        note_status(&s, acd_walk_query_create(a->view->world, &s.query, NULL));
    for (size_t i = 0; i < a->rows.count && !a->out_of_memory; i++)
        if (is_monster(&a->rows.items[i]) && begin_monster(&s, &a->rows.items[i]))
            search_round_monster(&s, &a->rows.items[i]);
    for (size_t i = 0; i < s.maps.count; i++)
        acd_walkmap_free(s.maps.items[i]);
    free((void *)s.maps.items);
    free(s.candidates.items);
    free(s.settled.items);
    free(s.cleared.items);
    acd_walk_query_free(s.query);
    acd_view_free(s.view);
}
