#include "author/route_work.h"

static void note_mark(void *user, const acd_map_mark *mark) {
    route_proof *proof = user;
    if (mark->number == 0 || mark->number > proof->nodes.count)
        return;
    proved_node *node = &proof->nodes.items[mark->number - 1];
    if (mark->kind == ACD_MARK_NODE) {
        node->at = mark->position;
        return;
    }
    if (mark->kind == ACD_MARK_UNCHECKED_LEG)
        proof->unchecked++;
    else
        proof->failed++;
    if (mark->kind == ACD_MARK_MENDED_LEG)
        proof->mendable++;
    // Of a leg that is walked both ways, the worse verdict shows.
    if (mark->kind > node->verdict)
        *node = (proved_node){node->at, mark->kind, mark->text, mark->position};
}

static void note_leg(void *user, const acd_position *from, const acd_position *to,
                     acd_mark_kind verdict) {
    route_proof *proof = user;
    APPEND(proof->legs, (proved_leg){*from, *to, verdict});
}

static void prove(route_work *w) {
    route_proof *proof = &w->proof;
    for (size_t i = 0; i < w->route->count; i++)
        APPEND(proof->nodes, (proved_node){.verdict = ACD_MARK_NODE});
    if (w->route->count == 0)
        return;
    must_fit(acd_map_path_create(&proof->path, NULL) == ACD_OK);
    acd_error error;
    if (acd_map_path_add_nav(proof->path, w->world, w->route, &w->player, &error) != ACD_OK)
        proof->error = error;
    acd_map_path_list_marks(proof->path, NULL, note_mark, proof);
    acd_map_path_list_legs(proof->path, note_leg, proof);
}

static acd_status read_route(route_work *w) {
    acd_status status = route_store_open(&w->store, w->path.text, w->which, &w->error);
    if (status != ACD_OK)
        return status;
    const acd_nav *route = acd_nav_file_get(w->store.file, w->store.origin.index)->nav;
    return acd_nav_slice(route, 0, route->count, &w->made, &w->error);
}

static acd_status recover(route_work *w) {
    route_origin origin = origin_of_draft(w->path.text);
    route_store_reopen(&w->store, &origin);
    return acd_nav_read(w->path.text, &w->made, &w->error);
}

// A walk that no route can repeat is kept as a trace.
static acd_status take_down(route_work *w) {
    acd_status status =
        acd_nav_of_trace(w->world, w->walk, w->player.scene, w->traveller, 0, &w->made, &w->error);
    if (status == ACD_OK || acd_trace_write(w->walk, w->path.text, NULL) != ACD_OK)
        w->path = path_of("");
    return status;
}

static void pass_over(void *user, const acd_nav_problem *problem) {
    (void)user;
    (void)problem;
}

void route_work_do(void *work) {
    route_work *w = work;
    if (w->kind == WORK_PROVE)
        prove(w);
    else if (w->kind == WORK_OPEN)
        w->status = read_route(w);
    else if (w->kind == WORK_RECOVER)
        w->status = recover(w);
    else if (w->kind == WORK_RECORDING)
        w->status = take_down(w);
    else
        w->status =
            acd_nav_check(w->world, w->route, &w->player, pass_over, NULL, &w->made, &w->error);
}

void route_proof_free(route_proof *proof) {
    free(proof->nodes.items);
    free(proof->legs.items);
    acd_map_path_free(proof->path);
    *proof = (route_proof){0};
}

void route_work_free(route_work *work) {
    acd_traveller_free(work->traveller);
    acd_nav_free(work->route);
    acd_trace_free(work->walk);
    acd_nav_free(work->made);
    route_store_close(&work->store);
    route_proof_free(&work->proof);
    *work = (route_work){0};
}

uint32_t color_of_verdict(acd_mark_kind verdict) {
    switch (verdict) {
    case ACD_MARK_FAILED_LEG:
        return 0xFFFF4538;
    case ACD_MARK_MENDED_LEG:
        return 0xFFFF9A1E;
    case ACD_MARK_UNCHECKED_LEG:
        return 0xFFA0A4AC;
    default:
        return 0xFF38A8FF;
    }
}
