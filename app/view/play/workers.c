// The parts that have a thread: giving them their turn, waiting for them, and changing the scene
// that they share.
#include "play/game.h"

static route_walker walker_of(game *g) {
    return (route_walker){g->world,
                          {g->body, g->scene, .traveller = acd_player_traveller(g->player)}};
}

static bool scene_is_in_use(const game *g) {
    return g->is_scripted || job_is_working(&g->lookup.job) || job_is_working(&g->map.job) ||
           job_is_working(&g->editor.job) || job_is_working(&g->ahead.job);
}

// The player stays as it is, and a journey is planned again.
static acd_status change_scene(game *g, acd_error *error) {
    bool was_travelling = g->pilot.task == TASK_TRAVEL;
    acd_position goal = g->pilot.goal;
    autopilot_stop(&g->pilot, g->player);
    g->script_follower = NULL;
    map_view_forget(&g->map);
    nearby_free(&g->nearby);
    load_ahead_free(&g->ahead);
    place_search_forget(&g->places.search);
    route_editor_doubt(&g->editor);
    acd_status status = acd_player_set_scene(g->player, g->watch.fresh, error);
    if (status != ACD_OK)
        return status;
    g->scene = g->watch.fresh;
    scene_watch_accept(&g->watch);
    notices_add(&g->notices, "Loaded %s", g->watch.path.text);
    g->findings.is_wanted |= g->findings.has_report || g->findings.job.is_started;
    if (was_travelling)
        autopilot_travel(&g->pilot, g->player, &goal, g->pilot.journey.goal, &g->notices);
    return ACD_OK;
}

acd_status game_update_workers(game *g, acd_error *error) {
    if (g->watch.fresh && !scene_is_in_use(g) && change_scene(g, error) != ACD_OK)
        return ACD_ERROR_MEMORY;
    picture_saver_update(&g->saver, &g->notices);
    const place_query *place = place_lookup_update(&g->lookup, g->world, g->scene, &g->notices);
    if (place)
        game_go(g, place);
    if (!g->player)
        return ACD_OK;
    route_walker walker = walker_of(g);
    route_editor_update(&g->editor, &walker, &g->notices);
    const acd_position *here = &g->state.body.position;
    load_ahead_update(&g->ahead, g->world, g->live ? NULL : g->scene, &g->nearby, here);
    if (g->live)
        return ACD_OK;
    scene_watch_update(&g->watch, g->world, here, g->seconds, &g->notices);
    findings_update(&g->findings, g->world, &g->body, g->watch.path.text, game_own_position(g).cell,
                    &g->notices);
    return ACD_OK;
}

bool game_wait_for_workers(game *g) {
    thread_job *const all[] = {&g->lookup.job, &g->map.job,      &g->editor.job,
                               &g->watch.job,  &g->findings.job, &g->chooser.job,
                               &g->ahead.job,  &g->saver.job,    &g->editor.draft.job};
    bool had_work = false;
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        had_work |= all[i]->has_thread;
        job_wait(all[i]);
    }
    return had_work;
}

void game_stop(game *g) {
    if (!g->player)
        return;
    route_walker walker = walker_of(g);
    autopilot_stop(&g->pilot, g->player);
    route_editor_end(&g->editor, g->player, &walker, &g->notices);
}

void game_end_workers(game *g) {
    game_stop(g);
    findings_free(&g->findings);
    game_wait_for_workers(g);
    picture_saver_update(&g->saver, &g->notices);
    map_view_free(&g->map);
    nearby_free(&g->nearby);
    load_ahead_free(&g->ahead);
    file_chooser_free(&g->chooser);
    // The player outlasts the game, and so must not keep a scene that the game has read.
    if (g->watch.own)
        must_fit(acd_player_set_scene(g->player, NULL, NULL) == ACD_OK);
    scene_watch_free(&g->watch);
}
