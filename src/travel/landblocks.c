// Travel between whole landblocks: the fewest portals, and a place in one to stand for all of it.
#include "base/queue.h"
#include "physics/mover.h"
#include "scene/traveller.h"

#include <acdream/travel.h>

#include <stdlib.h>
#include <string.h>

// In portals. One that may be absent or unseen only loses a tie; one that refuses comes last, and
// then only to be named.
#define DOUBTFUL_COST 1.001f
#define REFUSED_COST 1000.0f

typedef struct block_visit {
    const struct block_visit *before;
    uint32_t portal;    // That led here, or 0.
    const char *recall; // Or NULL.
    float cost;
    bool is_settled;
} block_visit;

typedef struct {
    const acd_scene *scene;
    const acd_traveller *traveller;
    arena memory;
    idmap visits;
    queue open;
    bool failed;
} chain_search;

static void offer(chain_search *s, uint32_t cell_id, block_visit way) {
    block_visit *visit = idmap_get(&s->visits, block_of(cell_id));
    if (visit && visit->cost <= way.cost)
        return;
    if (!visit)
        visit = ARENA_NEW(&s->memory, block_visit, 1);
    s->failed |= !visit || !idmap_put(&s->visits, block_of(cell_id), visit) ||
                 !queue_push(&s->open, way.cost, block_of(cell_id));
    if (visit)
        *visit = way;
}

static float cost_of(const chain_search *s, const acd_scene_entry *portal) {
    if (!portal_admits(portal->traits, s->traveller))
        return REFUSED_COST + (float)portal->traits->least_level;
    return portal->spawned || portal->traits->flags & ACD_TRAIT_HIDDEN ? DOUBTFUL_COST : 1;
}

// Dijkstra's search. NULL if no portals lead there at all.
static const block_visit *search_chain(chain_search *s, uint32_t to) {
    while (s->open.count > 0 && !s->failed) {
        uint32_t landblock = queue_pop(&s->open).value;
        block_visit *visit = idmap_get(&s->visits, landblock);
        if (landblock == block_of(to))
            return visit;
        const uint32_t *ids;
        size_t count = visit->is_settled ? 0 : acd_scene_ids_in(s->scene, landblock, &ids);
        visit->is_settled = true;
        for (size_t i = 0; i < count; i++) {
            const acd_scene_entry *portal = scene_entry(s->scene, ids[i]);
            if (portal_works(portal) && !(portal->traits->flags & ACD_TRAIT_PRIVATE))
                offer(
                    s, portal->destination.cell,
                    (block_visit){visit, ids[i], visit->recall, visit->cost + cost_of(s, portal)});
        }
    }
    return NULL;
}

static void tell_refusals(const chain_search *s, const id_list *portals, buffer *reason) {
    for (size_t i = 0; i < portals->count; i++) {
        const acd_traits *traits = scene_entry(s->scene, portals->items[i])->traits;
        char name[120], cause[200];
        if (!portal_admits(traits, s->traveller))
            buffer_format(reason, "%s%s %s", reason->size > 0 ? "; " : "",
                          scene_describe(s->scene, portals->items[i], name, sizeof name),
                          portal_refusal(traits, s->traveller, cause, sizeof cause));
    }
}

static bool list_portals(const block_visit *end, id_list *portals) {
    for (const block_visit *visit = end; visit && visit->portal; visit = visit->before)
        portals->count++;
    size_t count = portals->count;
    if (!ARRAY_RESERVE(*portals, count + 1))
        return false;
    for (const block_visit *visit = end; count > 0; visit = visit->before)
        portals->items[--count] = visit->portal;
    return true;
}

// In one allocation. NULL when memory runs out.
static acd_portal_chain *make_chain(const chain_search *s, const block_visit *end) {
    id_list portals = {0};
    buffer reason = {0};
    buffer_text(&reason, end ? "" : "no known portals lead there");
    reason.failed |= !list_portals(end, &portals);
    if (!reason.failed)
        tell_refusals(s, &portals, &reason);
    bool is_found = reason.size == 0;
    const char *recall = is_found && end && end->recall ? end->recall : "";
    size_t count = is_found ? portals.count : 0, ids_size = count * sizeof(uint32_t);
    acd_portal_chain *chain =
        reason.failed ? NULL : malloc(sizeof *chain + ids_size + reason.size + strlen(recall) + 2);
    if (chain) {
        char *texts = (char *)(chain + 1) + ids_size;
        *chain = (acd_portal_chain){is_found ? ACD_ROUTE_FOUND : ACD_ROUTE_NO_ROUTE,
                                    (uint32_t)count, memcpy(chain + 1, portals.items, ids_size),
                                    memcpy(texts + reason.size + 1, recall, strlen(recall) + 1),
                                    memcpy(texts, reason.bytes, reason.size + 1)};
    }
    free(portals.items);
    buffer_free(&reason);
    return chain;
}

acd_status acd_fewest_portals(const acd_scene *scene, const acd_traveller *traveller, uint32_t from,
                              uint32_t to, acd_portal_chain **chain, acd_error *error) {
    const acd_traveller usual = traveller_new();
    chain_search s = {scene, traveller ? traveller : &usual};
    offer(&s, from, (block_visit){0});
    for (size_t i = 0; i < s.traveller->recalls.count; i++) {
        const scene_recall *recall = &s.traveller->recalls.items[i];
        offer(&s, recall->to.cell, (block_visit){.recall = recall->name, .cost = 0.5f});
    }
    const block_visit *end = search_chain(&s, to);
    *chain = s.failed ? NULL : make_chain(&s, end);
    arena_free(&s.memory);
    idmap_free(&s.visits);
    free(s.open.items);
    return *chain ? ACD_OK : error_no_memory(error);
}

// ---- A place in a landblock

// One that anybody may take is the likeliest way in.
static uint32_t portal_into(const acd_scene *scene, uint32_t landblock) {
    const acd_traveller usual = traveller_new();
    uint32_t best = 0;
    int best_merit = -1;
    for (uint32_t id = 1;
         scene_entry(scene, id) && scene_entry(scene, id)->role == ACD_SCENE_PORTAL; id++) {
        const acd_scene_entry *portal = scene_entry(scene, id);
        if (!portal_works(portal) || block_of(portal->destination.cell) != landblock ||
            portal->traits->flags & ACD_TRAIT_PRIVATE)
            continue;
        int merit = block_of(portal->position.cell) != landblock ? 2 : 0;
        if (portal_admits(portal->traits, &usual) && !(portal->traits->flags & ACD_TRAIT_HIDDEN))
            merit++;
        if (merit > best_merit) {
            best_merit = merit;
            best = id;
        }
    }
    return best;
}

// The middles of the land cells, from the landblock's own outwards.
static bool find_open_ground(acd_view *view, uint32_t landblock, acd_position *position) {
    float nearest = INFINITY;
    for (uint32_t i = 0; i < LAND_CELLS; i++) {
        uint32_t column = i / CELLS_PER_SIDE, row = i % CELLS_PER_SIDE;
        // Off the diagonal, where two triangles meet.
        acd_position at = {landblock | (i + 1),
                           {CELL_SIZE * (float)column + 12, CELL_SIZE * (float)row + 10, 0},
                           QUAT_IDENTITY};
        acd_plane ground;
        if (acd_find_terrain(view, &at, &at.origin.z, &ground, NULL) != ACD_OK)
            return false;
        const cell *land = find_cell(&view->near, at.cell);
        float distance =
            v3_flat_length_sq(v3_sub(at.origin, v3(BLOCK_SIZE / 2, BLOCK_SIZE / 2, 0)));
        if (land && land->land.building_count == 0 && ground.normal.z >= FLOOR_Z &&
            distance < nearest) {
            nearest = distance;
            *position = at;
        }
    }
    return nearest < INFINITY;
}

acd_status acd_place_in_landblock(const acd_scene *scene, acd_view *view, uint32_t landblock,
                                  acd_position *position, acd_error *error) {
    landblock = block_of(landblock);
    uint32_t portal = portal_into(scene, landblock);
    if (portal)
        return scene_destination(scene, portal, position, error);
    bool failed = false;
    if (!block_is_dungeon(view->world, landblock, &failed) && !failed &&
        find_open_ground(view, landblock, position))
        return ACD_OK;
    *position = (acd_position){landblock | FIRST_ROOM, .rotation = QUAT_IDENTITY};
    if (failed || !view_cover(view, position))
        return error_no_memory(error);
    const cell *room = block_cell(view->near.home, position->cell);
    if (!room)
        return error_set(error, ACD_ERROR_NOT_FOUND,
                         "the data files have no place to stand in landblock 0x%04X",
                         landblock >> 16);
    position->origin = room->room.walls.frame.origin;
    return ACD_OK;
}
