// Carrying a search on without a link that the proof could not walk.
#include "route/search.h"

#include <assert.h>

enum {
    BANS_OF_BAD_PLACE = 3
};

// What a ban has taken from the search.
typedef struct {
    uint32_t first[2]; // The oldest node that each side has lost, or else the count of nodes.
    box around;        // Holds every place from which a walk could end where one was.
} loss;

static bool must_jump_again(const loss *lost, const search_node *node) {
    return node->tried_until > lost->first[node->side];
}

// The node whose work joined the sides left that work unfinished.
static bool must_walk_again(const route_search *search, const loss *lost, const search_node *node) {
    vec3 at = footing_point(search->sim, &node->at);
    return must_jump_again(lost, node) &&
           (node->tried_until > search->nodes.count || !boxes_apart(&lost->around, &(box){at, at}));
}

static void filter_queue(const route_search *search, const loss *lost, queue *waiting,
                         bool of_walks) {
    size_t count = waiting->count;
    waiting->count = 0;
    for (size_t i = 0; i < count; i++) { // In place, so nothing is allocated.
        const queued item = waiting->items[i];
        const search_node *node = &search->nodes.items[item.value];
        bool redone = of_walks ? must_walk_again(search, lost, node) : must_jump_again(lost, node);
        if (!node->dropped && !redone)
            queue_push(waiting, item.rank, item.value);
    }
}

// A parent is older than its children, so one pass finds them all.
static loss drop_descendants(route_search *search) {
    uint32_t count = (uint32_t)search->nodes.count;
    loss lost = {{count, count}, box_empty()};
    for (uint32_t i = 0; i < count; i++) {
        search_node *node = &search->nodes.items[i];
        if (node->parent == NO_NODE ||
            !(node->dropped || search->nodes.items[node->parent].dropped))
            continue;
        node->dropped = true;
        node->parent = NO_NODE; // So it is not counted again.
        if (i < lost.first[node->side])
            lost.first[node->side] = i;
        lost.around = box_union(lost.around, box_around(footing_point(search->sim, &node->at),
                                                        2 * SQUEEZE * search->spacing));
    }
    return lost;
}

// Work that may have passed a place over, because a dropped node had it, is done again.
static void resume_without_dropped(route_search *search) {
    const loss lost = drop_descendants(search);
    search->found.count = 0;
    search->outcome = ACD_ROUTE_SEARCHING;
    search->round++;
    search->era++;
    for (search_side *side = search->sides; side < search->sides + 2; side++) {
        queue *all[] = {&side->walks, &side->jumps, &side->rim_catches, &side->short_cuts};
        for (size_t i = 0; i < COUNT_OF(all); i++)
            filter_queue(search, &lost, all[i], all[i] == &side->walks);
        side->idle = side->jump_work = 0;
        side->nearest = INFINITY;
    }
    for (uint32_t i = 0; i < search->nodes.count; i++) {
        search_node *node = &search->nodes.items[i];
        search_side *side = &search->sides[node->side];
        if (node->dropped)
            continue;
        if (must_walk_again(search, &lost, node)) {
            node->tried_until = node->blocked = 0;
            node->rushed = node->may_jump = false;
            search_queue_walks(search, i, 0);
        } else if (must_jump_again(&lost, node) && node->may_jump) {
            search_queue_jumps(search, i);
        }
        if (node->rushed)
            side->nearest = min_float(side->nearest, node->left);
    }
    search->sim->failed |= !search_rehash(search, search->slot_count);
}

// The mover's long strides can end where the real step's never do. Every link of such a place
// fails.
static void drop_if_bad_place(route_search *search, uint32_t index) {
    search_node *node = &search->nodes.items[index];
    vec3 at = footing_point(search->sim, &node->at);
    int count = 0;
    for (size_t i = 0; i < search->bans.count; i++) {
        const ban *b = &search->bans.items[i];
        float nearest = min_float(distance_between(b->from, at), distance_between(b->to, at));
        if (b->kind == ACD_LEG_RUN && nearest < search->spacing * SAME_PLACE)
            count++;
    }
    bool is_end = node->parent == NO_NODE;
    if (is_end || count < BANS_OF_BAD_PLACE)
        return;
    node->dropped = true;
    search->sim->failed |= !ARRAY_PUSH(search->bad_places, at);
}

void search_ban(route_search *search, size_t index) {
    assert(index > 0);
    const waypoint *to = &search->found.items[index], *from = to - 1;
    ban made = {footing_point(search->sim, &from->at), footing_point(search->sim, &to->at),
                to->arrival.kind};
    search->sim->failed |= !ARRAY_PUSH(search->bans, made);
    search_node *nodes = search->nodes.items;
    // Whichever is the child goes. Neither does if this link joined the sides.
    nodes[to->node].dropped = nodes[to->node].parent == from->node;
    nodes[from->node].dropped = nodes[from->node].parent == to->node;
    // A use or a portal is a link from a node to itself, and that is no place to end.
    if (to->node == from->node && nodes[to->node].side == FROM_GOAL)
        nodes[to->node].dropped = true;
    drop_if_bad_place(search, from->node);
    drop_if_bad_place(search, to->node);
    resume_without_dropped(search);
}
