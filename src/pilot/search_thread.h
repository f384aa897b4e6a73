// A follower's search on a thread of its own, so that no tick waits for it.
#pragma once

#include "os/thread.h"

#include <acdream/route.h>

#include <stdatomic.h>

// Starts as {0}, and stays where it is.
typedef struct {
    pthread_t worker;
    bool is_running;
    atomic_bool is_done, is_cancelled;
    acd_route *route; // That is being searched, or NULL while the goal is loaded.
    const acd_scene *scene;
    acd_position goal;
    acd_view *view; // It holds the goal's landblocks.
} search_thread;

// Each of these two is called on every tick until it is true. Without a thread it does the work
// itself.

// Loads what acd_route_create would otherwise wait for.
bool search_thread_prepare(search_thread *t, const acd_player *player, const acd_position *goal);
// Searches until there is an outcome. Meanwhile the route is the thread's alone.
bool search_thread_search(search_thread *t, acd_route *route);

// Gives up whatever is under way, and waits until the thread has let go of it.
void search_thread_stop(search_thread *t);
void search_thread_free(search_thread *t);
