#include "travel/guess.h"

#include "base/queue.h"

#include <stdlib.h>

static bool area_holds(const map_area *area, map_spot at) {
    return at.x >= area->west && at.x <= area->east && at.y >= area->south && at.y <= area->north;
}

static bool fact_forbids(const fact *known, uint32_t source, map_spot from, uint32_t target,
                         map_spot to) {
    switch (known->kind) {
    case FACT_BARRED:
        break;
    case FACT_NO_WAY:
        return known->source == source && known->target == target;
    case FACT_SOURCE_SHUT_IN:
        return known->source == source && !area_holds(&known->area, to);
    case FACT_TARGET_SHUT_IN:
        return known->target == target && !area_holds(&known->area, from);
    }
    return false;
}

bool facts_allow(const fact *facts, uint32_t source, map_spot from, uint32_t target, map_spot to) {
    for (; facts; facts = facts->older)
        if (fact_forbids(facts, source, from, target, to))
            return false;
    return true;
}

typedef struct {
    const guess_question *question;
    float *seconds;
    bool *is_settled; // For each exit.
    queue open;       // Of exits.
    bool failed;
} guess_search;

// Offers each exit of its space the walk to a target, from which it takes `beyond` more.
static void walk_back_from(guess_search *g, uint32_t target, map_spot to, float beyond) {
    const guess_question *q = g->question;
    index_range range = exits_in_space(q->map, to.space);
    for (uint32_t i = range.first; i < range.end; i++) {
        // Outdoors this is millions of pairs, so nearly all are dismissed without a square root.
        map_spot from = q->map->exits[i].at;
        float longest = (g->seconds[i] - beyond) * q->speed;
        float east = from.x - to.x, north = from.y - to.y;
        if (longest <= 0 || east * east + north * north >= longest * longest)
            continue;
        float seconds = beyond + spot_distance(from, to) / q->speed;
        if (!(seconds < g->seconds[i]) || !facts_allow(q->facts, i, from, target, to))
            continue;
        g->seconds[i] = seconds;
        g->failed |= !queue_push(&g->open, seconds, i);
    }
}

bool guess_from_exits(const guess_question *q, float *seconds) {
    const portal_map *map = q->map;
    guess_search g = {q, seconds, calloc(map->exit_count + 1, sizeof(bool))};
    if (!g.is_settled)
        return false;
    for (uint32_t i = 0; i < map->exit_count; i++)
        seconds[i] = INFINITY;
    walk_back_from(&g, q->target, q->target_at, 0);
    while (g.open.count > 0 && !g.failed) {
        uint32_t nearest = queue_pop(&g.open).value;
        if (g.is_settled[nearest])
            continue;
        g.is_settled[nearest] = true;
        const map_exit *exit = &map->exits[nearest];
        for (uint32_t i = exit->first_portal; i < exit->first_portal + exit->portal_count; i++)
            if (q->prices[i] < INFINITY)
                walk_back_from(&g, map->portals[i].id, map->portals[i].at,
                               seconds[nearest] + q->prices[i]);
    }
    free(g.is_settled);
    free(g.open.items);
    return !g.failed;
}

float guess_from(const guess_question *q, const float *seconds, map_spot from) {
    float least = spot_distance(from, q->target_at) / q->speed;
    index_range range = portals_in_space(q->map, from.space);
    for (uint32_t i = range.first; i < range.end; i++) {
        uint32_t index = q->map->by_space[i];
        const map_portal *portal = &q->map->portals[index];
        least = min_float(least, spot_distance(from, portal->at) / q->speed + q->prices[index] +
                                     seconds[portal->exit]);
    }
    return least;
}
