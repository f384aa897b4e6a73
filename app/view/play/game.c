// Time passing: the player or the trace, and what comes of it.
#include "play/game.h"

#include "shared/system.h"

#include <acdream/text.h>

#define FLYING_SPEED 24.0f
#define SLOW_FLYING_SPEED 4.0f
#define FLYING_TURN_RATE 110.0f

// A trace has only a body, which stands in for a player's state.
static void read_replay(game *g) {
    acd_replay_state watched;
    acd_replay_get_state(g->replay, &watched);
    bool is_new = watched.tick != g->state.ticks;
    g->state = (acd_player_state){
        .body = watched.body, .phase = ACD_PHASE_IN_WORLD, .charge = -1, .ticks = watched.tick};
    if (is_new && watched.differs && watched.tick == watched.first_difference) {
        notices_add(&g->notices, "The trace differs here: %s", watched.explanation);
        g->is_paused = true;
    } else if (is_new && watched.tick == watched.ticks) {
        notices_add(&g->notices, "The trace ends here");
    }
}

static void read_state(game *g) {
    uint64_t ticks = g->state.ticks;
    if (g->player)
        acd_player_get_state(g->player, &g->state);
    else
        read_replay(g);
    const acd_body_state *body = &g->state.body;
    if (g->state.ticks != ticks)
        g->before = g->now;
    g->now = (figure_pose){body->position, body->animation, body->frame};
    // A running player works out for itself where it is drawn.
    if (!g->player || game_tick_share(g) == 1)
        g->state.pose = position_between(&g->before.position, &g->now.position, game_tick_share(g));
}

acd_status game_begin(game *g, acd_error *error) {
    assert(!g->player != !g->replay);
    const record_cache records = {.file = g->renderer->files.portal};
    g->figures = (figure_list){.tiles = g->renderer->tiles};
    g->shapes = (shape_painter){records, g->renderer, &g->camera, &g->marks};
    g->curtain = 1;
    if (g->player)
        route_editor_begin(&g->editor);
    read_state(g);
    char font[PATH_SIZE];
    g->toolkit = toolkit_open(path_of_font(font) ? font : NULL);
    if (!g->toolkit)
        return error_set(error, ACD_ERROR_IO, "the panels cannot find OpenGL (the package libgl1)");
    return acd_view_create(g->world, &g->view, error);
}

void game_end(game *g) {
    game_end_workers(g);
    place_search_forget(&g->places.search);
    start_panel_free(&g->start);
    free(g->pilot.journey.steps.items);
    figure_list_free(&g->figures);
    record_cache_trim(&g->shapes.records, 0);
    toolkit_close(g->toolkit);
    free(g->marks.items);
    acd_view_free(g->view);
}

static void log_event(const acd_event *event) {
    static const char *const names[] = {[ACD_EVENT_CHANGED_CELL] = "entered a cell",
                                        [ACD_EVENT_JUMPED] = "jumped",
                                        [ACD_EVENT_JUMP_REFUSED] = "could not jump",
                                        [ACD_EVENT_LEFT_GROUND] = "left the ground",
                                        [ACD_EVENT_LANDED] = "landed",
                                        [ACD_EVENT_TOUCHED] = "touched an object",
                                        [ACD_EVENT_TELEPORT_STARTED] = "entered portal space",
                                        [ACD_EVENT_ARRIVED] = "arrived",
                                        [ACD_EVENT_DOOR_OPENED] = "a door opened",
                                        [ACD_EVENT_DOOR_CLOSED] = "a door closed"};
    char loc[ACD_POSITION_TEXT];
    if (event->kind < COUNT_OF(names) && names[event->kind])
        fprintf(stderr, "%s at %s\n", names[event->kind], acd_format_loc(&event->position, loc));
}

static void take_events(game *g) {
    acd_event event;
    while (acd_player_poll(g->player, &event)) {
        if (event.kind == ACD_EVENT_TELEPORT_FAILED)
            notices_add(&g->notices, "The portal fails: %s", event.message);
        if (event.kind == ACD_EVENT_TELEPORT_STARTED)
            g->rig.has_aim = false; // It would outlast the trip, in which no ticks are counted.
        if (g->dev_tools)
            log_event(&event);
    }
}

static float axis(const game *g, action plus, action minus) {
    return (g->held[plus] ? 1.0f : 0) - (g->held[minus] ? 1.0f : 0);
}

static void fly(game *g, float dt) {
    g->rig.heading += axis(g, ACTION_TURN_RIGHT, ACTION_TURN_LEFT) * FLYING_TURN_RATE * dt;
    vec3 wish = v3(axis(g, ACTION_RIGHT, ACTION_LEFT), axis(g, ACTION_FORWARD, ACTION_BACK),
                   axis(g, ACTION_JUMP, ACTION_DOWN));
    float speed = g->held[ACTION_WALK] ? SLOW_FLYING_SPEED : FLYING_SPEED;
    if (v3_normalize(&wish))
        rig_fly(&g->rig, g->view, v3_scale(wish, speed * dt));
}

acd_status game_run(game *g, double dt, acd_error *error) {
    acd_status status = ACD_OK;
    g->clock += dt;
    g->into_tick += dt;
    if (g->player) {
        g->into_tick = fmod(g->into_tick, ACD_TICK);
        status = acd_player_update(g->player, dt, error);
        take_events(g);
        autopilot_update(&g->pilot, g->player, &g->notices);
    }
    // A trace goes tick by tick, so that it can stop at the one that differs.
    for (; status == ACD_OK && g->into_tick >= ACD_TICK; g->into_tick -= ACD_TICK) {
        bool was_paused = g->is_paused;
        g->before = g->now;
        status = acd_replay_run(g->replay, 1, error);
        read_state(g);
        if (g->is_paused && !was_paused)
            g->into_tick = ACD_TICK;
    }
    read_state(g);
    return status;
}

acd_status game_advance(game *g, double dt, acd_error *error) {
    double began = thread_seconds();
    g->seconds += dt;
    g->notices.seconds = g->seconds;
    acd_status status = game_update_workers(g, error);
    if (g->rig.is_flying && g->rig.eye.cell)
        fly(g, (float)dt);
    // Nobody has to walk blind while a destination loads.
    bool blind = !g->live && g->curtain == 1 && g->state.phase == ACD_PHASE_IN_WORLD;
    if (status == ACD_OK)
        status = game_run(g, g->is_paused || blind ? 0 : dt, error);
    g->times.own_so_far += thread_seconds() - began;
    return status;
}
