#include "author/route_editor.h"

static void begin_route(route_editor *e, acd_nav *route) {
    route_history_reset(&e->history, route);
    route_proof_free(&e->proof);
    e->revision_at_work = 0;
    e->saved = route_history_now(&e->history)->revision;
}

void route_editor_begin(route_editor *e) {
    begin_route(e, NULL);
    e->proved = e->saved;
    e->left_draft = find_left_draft("");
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
static bool leave_route(route_editor *e, notices *out) {
    acd_error error;
    if (route_editor_is_saved(e)) {
        route_draft_drop(&e->draft, e->store.origin.path.text);
    } else if (route_draft_keep(&e->draft, route_editor_route(e), &e->store.origin, &error)) {
        notices_add(out, "The unsaved route cannot be kept: %s", error.message);
        return false;
    } else {
        notices_add(out, "The unsaved route is kept as %s", e->draft.path.text);
        e->left_draft = e->draft.path;
    }
    e->draft.path = path_of("");
    route_store_close(&e->store);
    return true;
}

void route_editor_open(route_editor *e, const char *path, const char *which, notices *out) {
    if (route_editor_is_locked(e))
        return;
    file_path wanted = path_of(path);
    if (*path && path_exists(path)) {
        bool is_draft = e->left_draft.text[0] && acd_same_file(path, e->left_draft.text);
        e->next = (route_work){is_draft ? WORK_RECOVER : WORK_OPEN, .path = wanted};
        snprintf(e->next.which, sizeof e->next.which, "%s", which ? which : "");
    } else if (*path && strcmp(path, e->left_draft.text) == 0) {
        notices_add(out, "%s is gone", path);
        e->left_draft = find_left_draft(e->draft.path.text);
    } else if (leave_route(e, out)) {
        e->store.origin.path = wanted;
        begin_route(e, NULL);
    }
}

static void take_opened(route_editor *e, notices *out) {
    route_work *w = &e->work;
    if (!leave_route(e, out))
        return;
    begin_route(e, w->made);
    e->store = w->store;
    w->made = NULL;
    w->store = (route_store){0};
    notices_add(out, "Opened %s", w->path.text);
    if (w->kind != WORK_RECOVER)
        return;
    e->draft.path = w->path;
    e->saved = 0;
    if (acd_same_file(e->left_draft.text, w->path.text))
        e->left_draft = find_left_draft(w->path.text);
}

void route_editor_save(route_editor *e, const char *path, const char *data_folder, notices *out) {
    acd_error error;
    if (route_editor_is_locked(e)) {
        notices_add(out, "Not saved: the route is still being read, recorded or mended");
        return;
    }
    job_wait(&e->draft.job); // It may be writing that very file.
    if (route_store_save(&e->store, route_editor_route(e), path, data_folder, &error) != ACD_OK) {
        notices_add(out, "Not saved: %s", error.message);
        return;
    }
    e->saved = route_history_now(&e->history)->revision;
    notices_add(out, "Saved %s", e->store.origin.path.text);
}

// It has a thread of its own, since a proof may take long.
static void update_draft(route_editor *e, notices *out) {
    acd_error error;
    if (route_draft_take(&e->draft, &error) != ACD_OK)
        notices_add(out, "No draft of the route is kept: %s", error.message);
    if (e->draft.job.is_started)
        return;
    uint32_t revision = route_history_now(&e->history)->revision;
    if (route_editor_is_saved(e))
        route_draft_drop(&e->draft, e->store.origin.path.text);
    else if (revision != e->drafted)
        route_draft_start(&e->draft, route_editor_route(e), &e->store.origin);
    e->drafted = revision;
}

// ---- The thread's work

static void tell_of_failure(const route_work *w, notices *out) {
    static const char *const LEADS[] = {[WORK_OPEN] = "Not opened",
                                        [WORK_RECOVER] = "Not recovered",
                                        [WORK_RECORDING] = "Not recorded",
                                        [WORK_MEND] = "Not mended"};
    static_assert(COUNT_OF(LEADS) == WORK_MEND + 1, "a lead for each kind of work");
    notices_add(out, "%s: %s", LEADS[w->kind], w->error.message);
    if (w->kind == WORK_RECORDING && w->path.text[0])
        notices_add(out, "The walk is kept as %s", w->path.text);
}

// Unless it is of a route that has been left, or has been doubted.
static void take_proof(route_editor *e) {
    if (e->revision_at_work == 0)
        return;
    route_proof_free(&e->proof);
    e->proof = e->work.proof;
    e->proved = e->revision_at_work;
    e->work.proof = (route_proof){0};
}

static void take_work(route_editor *e, notices *out) {
    route_work *w = &e->work;
    if (w->status != ACD_OK)
        tell_of_failure(w, out);
    if (w->kind == WORK_PROVE) {
        take_proof(e);
    } else if (w->status == ACD_OK && (w->kind == WORK_OPEN || w->kind == WORK_RECOVER)) {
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
    if (w->kind == WORK_NONE)
        w->kind = WORK_PROVE;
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
    update_draft(e, out);
    if (e->job.is_started)
        return;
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
    if (!leave_route(e, out))
        acd_nav_write(route_editor_route(e), "-", NULL);
    route_store_close(&e->store);
    route_history_free(&e->history);
    route_proof_free(&e->proof);
}
