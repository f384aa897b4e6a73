// Going to a typed place. Looking it up can load a whole dungeon, so a thread does that.
#include "play/game.h"

#include <acdream/text.h>

#include <stdatomic.h>
#include <stdio.h>

#define EYE_HEIGHT 1.5f

struct place_lookup {
    acd_world *world;
    char text[PROMPT_TEXT];
    pthread_t worker;
    atomic_bool is_done; // Until then the rest is the worker's.
    acd_status status;
    acd_error error;
    acd_position place;
};

static void *look_up(void *argument) {
    place_lookup *l = argument;
    acd_view *view = NULL;
    l->status = acd_view_create(l->world, &view, &l->error);
    if (l->status == ACD_OK)
        l->status = acd_parse_location(view, l->text, 0, &l->place, &l->error);
    acd_view_free(view);
    atomic_store(&l->is_done, true);
    return NULL;
}

void go_to_begin(game *g, const char *text) {
    go_to_end(g);
    place_lookup *l = NEW(place_lookup, 1);
    l->world = g->world;
    snprintf(l->text, sizeof l->text, "%s", text);
    atomic_init(&l->is_done, false);
    if (thread_start(&l->worker, look_up, l)) {
        g->lookup = l;
    } else {
        game_notice(g, "Cannot start a thread to look that up");
        free(l);
    }
}

void go_to_end(game *g) {
    if (g->lookup)
        pthread_join(g->lookup->worker, NULL);
    free(g->lookup);
    g->lookup = NULL;
}

static void send_player(game *g, const acd_position *place) {
    journey_end(g);
    if (g->live) {
        char command[ACD_POSITION_TEXT + 16] = "@teleloc ";
        acd_format_loc(place, command + strlen(command));
        live_say(g, command);
    } else {
        acd_player_teleport(g->player, place);
    }
}

static void send_camera(game *g, const acd_position *place) {
    g->is_flying = true;
    g->rig.eye = *place;
    g->rig.heading = acd_heading_of_rotation(place->rotation);
    rig_fly(&g->rig, g->view, v3(0, 0, EYE_HEIGHT));
}

void go_to_check(game *g) {
    place_lookup *l = g->lookup;
    if (!l || !atomic_load(&l->is_done))
        return;
    if (l->status != ACD_OK)
        game_notice(g, "%s", l->error.message);
    else if (game_is_steered(g))
        send_player(g, &l->place);
    else
        send_camera(g, &l->place);
    go_to_end(g);
}
