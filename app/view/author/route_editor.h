// Editing a VTank route. Every version is proved by a thread, and kept as a draft until it is
// saved.
#pragma once

#include "author/route_history.h"
#include "author/route_store.h"
#include "author/route_work.h"
#include "common/job.h"

// Who walks the route.
typedef struct {
    acd_world *world;
    acd_player_options player;
} route_walker;

// It points into itself, so it stays where it was begun.
typedef struct {
    route_history history;
    route_store store;
    route_draft draft;
    uint32_t saved, drafted, proved; // Revisions.
    route_proof proof;               // It lags behind an edit, and may have another count of nodes.
    bool is_recording;
    file_path left_draft; // Of an earlier sitting, or "".

    route_work next; // Waits for the thread.
    thread_job job;
    route_work work;
    uint32_t revision_at_work;
} route_editor;

void route_editor_begin(route_editor *e);
void route_editor_update(route_editor *e, const route_walker *walker, notices *out);
// Has it proved again, since the scene or the traveller has changed.
void route_editor_doubt(route_editor *e);
// Ends a recording, and keeps what is unsaved. A second call does nothing.
void route_editor_end(route_editor *e, acd_player *player, const route_walker *walker,
                      notices *out);

static inline const acd_nav *route_editor_route(const route_editor *e) {
    return route_history_now(&e->history)->route;
}

// The index of a node, or -1.
static inline int route_editor_chosen(const route_editor *e) {
    return route_history_now(&e->history)->chosen;
}

static inline bool route_editor_is_saved(const route_editor *e) {
    return route_history_now(&e->history)->revision == e->saved;
}

static inline bool route_editor_is_proved(const route_editor *e) {
    return route_history_now(&e->history)->revision == e->proved;
}

// While the route is being read, mended or added to, none of the following does anything.
bool route_editor_is_locked(const route_editor *e);

// `which` may be NULL. A file that is not there begins a route of that name, and "" one of none.
// Edits that are not saved stay in their draft. `left_draft` opens as the edit that it was.
void route_editor_open(route_editor *e, const char *path, const char *which, notices *out);
void route_editor_save(route_editor *e, const char *path, const char *data_folder, notices *out);

void route_editor_choose(route_editor *e, int node);
// After the chosen node.
void route_editor_add(route_editor *e, const acd_position *at);
bool route_editor_can_move(const route_editor *e);
void route_editor_move(route_editor *e, const acd_position *to);
void route_editor_delete(route_editor *e);
void route_editor_set_kind(route_editor *e, acd_nav_kind kind);
// Back for -1, and on for 1.
void route_editor_undo(route_editor *e, int way);
void route_editor_mend(route_editor *e);
// Begins a recording, or ends it and adds its nodes after the chosen one.
void route_editor_record(route_editor *e, acd_player *player, notices *out);
