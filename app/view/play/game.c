// Time passing: the player or the trace, and what comes of it.
#include "play/game.h"

#include <acdream/text.h>

#include <stdarg.h>
#include <stdio.h>

#define NOTICE_SECONDS 10
#define FLYING_SPEED 24.0f
#define SLOW_FLYING_SPEED 4.0f
#define FLYING_TURN_RATE 110.0f

void game_notice(game *g, const char *format, ...) {
    memmove(g->notices, g->notices + 1, (NOTICE_COUNT - 1) * sizeof(hud_line));
    hud_line *added = &g->notices[NOTICE_COUNT - 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(added->text, sizeof added->text, format, arguments);
    va_end(arguments);
    // What others say must not command the terminal.
    for (uint8_t *c = (uint8_t *)added->text; *c; c++)
        if (*c < ' ' || *c == 0x7F)
            *c = ' ';
        else if (*c == 0xC2 && c[1] >= 0x80 && c[1] < 0xA0)
            c[1] = 0xA0;
    added->until = g->seconds + NOTICE_SECONDS;
    fprintf(stderr, "%s\n", added->text);
}

static void read_state(game *g) {
    uint64_t ticks = g->state.ticks;
    if (g->player) {
        acd_player_get_state(g->player, &g->state);
    } else {
        acd_replay_state watched;
        acd_replay_get_state(g->replay, &watched);
        g->state = (acd_player_state){
            .body = watched.body, .phase = ACD_PHASE_IN_WORLD, .charge = -1, .ticks = watched.tick};
        if (watched.differs && watched.tick == watched.first_difference && watched.tick != ticks) {
            game_notice(g, "The trace differs here: %s", watched.explanation);
            g->is_paused = true;
        } else if (watched.tick == watched.ticks && watched.tick != ticks) {
            game_notice(g, "The trace ends here");
        }
    }
    const acd_body_state *body = &g->state.body;
    if (g->state.ticks != ticks)
        g->before = g->now;
    g->now = (figure_pose){body->position, body->animation, body->frame};
    if (!g->player || game_tick_share(g) == 1)
        g->state.pose = position_between(&g->before.position, &g->now.position, game_tick_share(g));
}

acd_status game_begin(game *g, acd_error *error) {
    g->figures =
        (figure_list){.portal_file = g->renderer->files.portal, .tiles = g->renderer->tiles};
    g->curtain = 1;
    read_state(g);
    return acd_view_create(g->world, &g->view, error);
}

void game_end(game *g) {
    go_to_end(g);
    journey_end(g);
    figure_list_free(&g->figures);
    shape_cache_free(&g->shapes);
    overlay_free(&g->overlay);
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
            game_notice(g, "The portal fails: %s", event.message);
        if (event.kind == ACD_EVENT_TELEPORT_STARTED)
            g->has_aim = false; // It would outlast the trip, in which no ticks are counted.
        if (g->dev_tools)
            log_event(&event);
    }
}

static float axis(const game *g, action plus, action minus) {
    return (float)(!!g->held[plus] - !!g->held[minus]);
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
        journey_check(g);
    }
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
    go_to_check(g);
    if (g->is_flying && g->rig.eye.cell)
        fly(g, (float)dt);
    // Nobody has to walk blind while a destination loads.
    bool blind = !g->live && g->curtain == 1 && g->state.phase == ACD_PHASE_IN_WORLD;
    acd_status status = game_run(g, g->is_paused || blind ? 0 : dt, error);
    g->own_time += thread_seconds() - began;
    return status;
}
