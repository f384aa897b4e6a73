#include "pilot/search_thread.h"

#include "player/player.h"
#include "travel/portal_map.h"

#include <stdlib.h>

enum {
    SLICE = 1000 // Steps of a body between two looks at `is_cancelled`.
};

// A failure here is met again, and reported, by the search itself.
static void load_goal(search_thread *t) {
    portal_map_of(t->scene);
    if (!view_cover(t->view, &t->goal) || !t->scene)
        return;
    id_list near = {0};
    const placed_item *placed;
    scene_list_near(t->scene, t->goal.cell, &near);
    for (size_t i = 0; i < near.count; i++)
        scene_place_item(t->scene, near.items[i], &placed, NULL);
    free(near.items);
}

static void search_to_end(search_thread *t) {
    acd_route_info info = {ACD_ROUTE_SEARCHING};
    while (info.outcome == ACD_ROUTE_SEARCHING && !atomic_load(&t->is_cancelled)) {
        if (acd_route_search(t->route, SLICE, NULL) != ACD_OK)
            return;
        acd_route_get_info(t->route, &info);
    }
}

static void *work(void *argument) {
    search_thread *t = argument;
    if (t->route)
        search_to_end(t);
    else
        load_goal(t);
    atomic_store(&t->is_done, true);
    return NULL;
}

// Returns whether it is over already.
static bool start(search_thread *t) {
    atomic_store(&t->is_done, false);
    atomic_store(&t->is_cancelled, false);
    t->is_running = thread_start(&t->worker, work, t);
    if (t->is_running)
        return false;
    work(t);
    t->route = NULL;
    return true;
}

static bool has_finished(search_thread *t) {
    if (!atomic_load(&t->is_done))
        return false;
    search_thread_stop(t);
    return true;
}

bool search_thread_prepare(search_thread *t, const acd_player *player, const acd_position *goal) {
    if (t->is_running && !has_finished(t))
        return false;
    if (t->view && block_of(t->goal.cell) == block_of(goal->cell))
        return true;
    if (!t->view && acd_view_create(player->view->world, &t->view, NULL) != ACD_OK)
        return true;
    t->route = NULL;
    t->scene = player_scene(player);
    t->goal = *goal;
    return start(t);
}

bool search_thread_search(search_thread *t, acd_route *route) {
    if (t->is_running && t->route)
        return has_finished(t);
    search_thread_stop(t);
    t->route = route;
    return start(t);
}

void search_thread_stop(search_thread *t) {
    atomic_store(&t->is_cancelled, true);
    if (t->is_running)
        pthread_join(t->worker, NULL);
    t->is_running = false;
    t->route = NULL;
}

void search_thread_free(search_thread *t) {
    search_thread_stop(t);
    acd_view_free(t->view);
}
