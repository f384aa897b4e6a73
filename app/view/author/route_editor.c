#include "author/route_editor.h"

static void begin_route(route_editor *e, acd_nav *route) {
    route_history_reset(&e->history, route);
    route_proof_free(&e->proof);
    e->saved = route_history_now(&e->history)->revision;
}

void route_editor_begin(route_editor *e) {
    begin_route(e, NULL);
    e->proved = e->saved;
    e->left_draft = find_left_draft();
}

void route_editor_doubt(route_editor *e) {
    e->proved = e->revision_at_work = 0;
}

bool route_editor_is_locked(const route_editor *e) {
    return e->next.kind != WORK_NONE || (e->job.is_started && e->work.kind != WORK_PROVE);
}

// ---- Edits

static void splice(route_editor *e, int first, size_t count, const acd_nav_node *nodes,
                   size_t added) {
    acd_nav *route;
    if (acd_nav_splice(route_editor_route(e), (size_t)first, count, nodes, added, &route, NULL))
        return;
    int chosen = added > 0 ? first + (int)added - 1 : min_int(first, (int)route->count - 1);
    route_history_add(&e->history, route, chosen);
}

void route_editor_choose(route_editor *e, int node) {
    int last = (int)route_editor_route(e)->count - 1;
    route_history_now(&e->history)->chosen = min_int(max_int(node, 0), last);
}

void route_editor_add(route_editor *e, const acd_position *at) {
    acd_nav_node node = {ACD_NODE_POINT, .at = acd_map_point_of(at)};
    if (!route_editor_is_locked(e))
        splice(e, route_editor_chosen(e) + 1, 0, &node, 1);
}

bool route_editor_can_move(const route_editor *e) {
    if (route_editor_is_locked(e) || route_editor_chosen(e) < 0)
        return false;
    acd_node_type type = route_editor_route(e)->nodes[route_editor_chosen(e)].type;
    return type == ACD_NODE_POINT || type == ACD_NODE_CHECKPOINT;
}

void route_editor_move(route_editor *e, const acd_position *to) {
    if (!route_editor_can_move(e))
        return;
    acd_nav_node node = route_editor_route(e)->nodes[route_editor_chosen(e)];
    node.at = acd_map_point_of(to);
    splice(e, route_editor_chosen(e), 1, &node, 1);
}

void route_editor_delete(route_editor *e) {
    if (!route_editor_is_locked(e) && route_editor_chosen(e) >= 0)
        splice(e, route_editor_chosen(e), 1, NULL, 0);
}

void route_editor_set_kind(route_editor *e, acd_nav_kind kind) {
    acd_nav changed = *route_editor_route(e), *route;
    if (route_editor_is_locked(e) || changed.kind == kind)
        return;
    changed.kind = kind;
    if (acd_nav_slice(&changed, 0, changed.count, &route, NULL) == ACD_OK)
        route_history_add(&e->history, route, route_editor_chosen(e));
}

void route_editor_undo(route_editor *e, int way) {
    if (!route_editor_is_locked(e))
        route_history_step(&e->history, way);
}

void route_editor_mend(route_editor *e) {
    if (!route_editor_is_locked(e))
        e->next.kind = WORK_MEND;
}

void route_editor_record(route_editor *e, acd_player *player, notices *out) {
    if (route_editor_is_locked(e))
        return;
    acd_error error;
    e->is_recording = !e->is_recording;
    if (e->is_recording) {
        acd_player_begin_clip(player);
        notices_add(out, "Recording");
    } else if (acd_player_end_clip(player, &e->next.walk, &error) == ACD_OK) {
        e->next.kind = WORK_RECORDING;
        e->next.path = path_of_new_file(make_settings_folder().text, "walk", "csv");
    } else {
        notices_add(out, "Not recorded: %s", error.message);
    }
}

// ---- Files

// Before the route is left. False if its edits could not be kept.
static bool keep_edits(route_editor *e, notices *out) {
    job_wait(&e->job); // It may be writing the draft.
    if (route_editor_is_saved(e)) {
        route_store_drop_draft(&e->store);
        return true;
    }
    acd_error error;
    if (route_store_keep(&e->store, route_editor_route(e), &error) != ACD_OK) {
        notices_add(out, "The unsaved route cannot be kept: %s", error.message);
        return false;
    }
    notices_add(out, "The unsaved route is kept as %s", e->store.draft.text);
    e->left_draft = e->store.draft;
    return true;
}

void route_editor_open(route_editor *e, const char *path, const char *which, notices *out) {
    if (route_editor_is_locked(e))
        return;
    if (*path && path_exists(path)) {
        e->next = (route_work){WORK_OPEN, .path = path_of(path)};
        snprintf(e->next.which, sizeof e->next.which, "%s", which ? which : "");
    } else if (keep_edits(e, out)) {
        route_store_close(&e->store);
        e->store.path = path_of(path);
        begin_route(e, NULL);
    }
}

static void take_opened(route_editor *e, notices *out) {
    route_work *w = &e->work;
    bool is_draft = e->left_draft.text[0] && acd_same_file(w->path.text, e->left_draft.text);
    if (is_draft)
        e->left_draft = path_of("");
    if (!keep_edits(e, out))
        return;
    route_store_close(&e->store);
    begin_route(e, w->made);
    w->made = NULL;
    notices_add(out, "Opened %s", w->path.text);
    if (is_draft) {
        e->store.draft = w->path;
        e->saved = 0;
        return;
    }
    e->store = (route_store){w->path, w->file, w->index, w->stamp};
    w->file = NULL;
}

void route_editor_save(route_editor *e, const char *path, const char *data_folder, notices *out) {
    acd_error error;
    if (route_editor_is_locked(e))
        return;
    if (route_store_save(&e->store, route_editor_route(e), path, data_folder, &error) != ACD_OK) {
        notices_add(out, "Not saved: %s", error.message);
        return;
    }
    e->saved = route_history_now(&e->history)->revision;
    notices_add(out, "Saved %s", e->store.path.text);
}

// ---- The thread's work

static void tell_of_failure(const route_work *w, notices *out) {
    static const char *const LEADS[] = {[WORK_PROVE] = "No draft of the route is kept",
                                        [WORK_OPEN] = "Not opened",
                                        [WORK_RECORDING] = "Not recorded",
                                        [WORK_MEND] = "Not mended"};
    static_assert(COUNT_OF(LEADS) == WORK_MEND + 1, "a lead for each kind of work");
    notices_add(out, "%s: %s", LEADS[w->kind], w->error.message);
    if (w->kind == WORK_RECORDING && w->path.text[0])
        notices_add(out, "The walk is kept as %s", w->path.text);
}

static void take_work(route_editor *e, notices *out) {
    route_work *w = &e->work;
    if (w->status != ACD_OK)
        tell_of_failure(w, out);
    if (w->kind == WORK_PROVE) {
        route_proof_free(&e->proof);
        e->proof = w->proof;
        e->proved = e->revision_at_work;
        w->proof = (route_proof){0};
    } else if (w->status == ACD_OK && w->kind == WORK_OPEN) {
        take_opened(e, out);
    } else if (w->status == ACD_OK && w->kind == WORK_RECORDING) {
        splice(e, route_editor_chosen(e) + 1, 0, w->made->nodes, w->made->count);
        notices_add(out, "Recorded %zu nodes", w->made->count);
    } else if (w->status == ACD_OK) {
        route_history_add(&e->history, w->made, (int)w->made->count - 1);
        w->made = NULL;
    }
    route_work_free(w);
}

static void start_work(route_editor *e, const route_walker *walker) {
    route_work *w = &e->work;
    const acd_nav *route = route_editor_route(e);
    *w = e->next;
    e->next = (route_work){0};
    if (w->kind == WORK_NONE) {
        w->kind = WORK_PROVE;
        w->path = path_of(route_editor_is_saved(e) ? "" : route_store_draft(&e->store));
    }
    must_fit(acd_nav_slice(route, 0, route->count, &w->route, NULL) == ACD_OK);
    must_fit(acd_traveller_copy(walker->player.traveller, &w->traveller, NULL) == ACD_OK);
    w->world = walker->world;
    w->player = walker->player;
    w->player.traveller = w->traveller;
    e->revision_at_work = route_history_now(&e->history)->revision;
    job_start(&e->job, route_work_do, w);
}

void route_editor_update(route_editor *e, const route_walker *walker, notices *out) {
    if (job_take(&e->job))
        take_work(e, out);
    if (e->job.is_started)
        return;
    if (route_editor_is_saved(e))
        route_store_drop_draft(&e->store);
    if (e->next.kind != WORK_NONE || !route_editor_is_proved(e))
        start_work(e, walker);
}

static void finish_edits(route_editor *e, const route_walker *walker, notices *out) {
    while (route_editor_is_locked(e) || e->job.is_started) {
        job_wait(&e->job);
        if (job_take(&e->job))
            take_work(e, out);
        if (e->next.kind != WORK_NONE)
            start_work(e, walker);
    }
}

void route_editor_end(route_editor *e, acd_player *player, const route_walker *walker,
                      notices *out) {
    if (e->history.versions.count == 0)
        return;
    finish_edits(e, walker, out);
    if (e->is_recording)
        route_editor_record(e, player, out);
    finish_edits(e, walker, out);
    // With no file to be had, it can still be copied from the terminal.
    if (!keep_edits(e, out))
        acd_nav_write(route_editor_route(e), "-", NULL);
    route_store_close(&e->store);
    route_history_free(&e->history);
    route_proof_free(&e->proof);
}
