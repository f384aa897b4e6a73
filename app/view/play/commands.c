// What the user can ask for, by a key or in a panel, that takes more than one part.
#include "play/game.h"

#include "play/chat.h"

#include <acdream/text.h>

#define EYE_HEIGHT 1.5f

void game_let_go(game *g) {
    memset(g->held, 0, sizeof g->held);
    if (g->player && !g->is_scripted && g->pilot.task == TASK_NONE)
        acd_player_stop(g->player);
}

void game_return_camera(game *g) {
    if (!g->rig.is_flying)
        return;
    game_let_go(g);
    g->rig.is_flying = g->rig.has_aim = false;
    g->rig.orbit = g->rig.distance = 0;
    g->rig.pitch = USUAL_PITCH;
    g->rig.heading = acd_heading_of_rotation(g->state.pose.rotation);
}

static void fly_to(game *g, const acd_position *eye) {
    game_let_go(g);
    g->rig.is_flying = true;
    g->rig.eye = *eye;
    g->rig.heading = acd_heading_of_rotation(eye->rotation);
}

// ---- Going places

static void teleport(game *g, const acd_position *place) {
    autopilot_stop(&g->pilot, g->player);
    if (g->live) {
        char command[ACD_POSITION_TEXT + 16] = "@teleloc ";
        acd_format_loc(place, command + strlen(command));
        chat_say(g->live, command, &g->notices);
    } else {
        acd_player_teleport(g->player, place);
    }
}

// The camera comes back to watch.
static bool hand_over(game *g) {
    if (!g->player || g->is_scripted) {
        notices_add(&g->notices, "%s has the controls", g->player ? "The script" : "The trace");
        return false;
    }
    game_return_camera(g);
    return true;
}

void game_go(game *g, const place_query *place) {
    if (place->purpose == PLACE_FOR_NODE) {
        route_editor_add(&g->editor, &place->at);
    } else if (place->purpose == PLACE_TO_TRAVEL_TO) {
        if (hand_over(g))
            autopilot_travel(&g->pilot, g->player, &place->at, place->text, &g->notices);
    } else if (game_is_steered(g)) {
        teleport(g, &place->at);
    } else {
        fly_to(g, &place->at);
        rig_fly(&g->rig, g->view, v3(0, 0, EYE_HEIGHT));
    }
}

// ---- Objects

void game_select(game *g, uint32_t id) {
    nearby_select(&g->nearby, id, g->player, g->scene);
}

void game_use_selected(game *g) {
    const nearby_object *object = nearby_selected(&g->nearby);
    if (!object || !hand_over(g))
        return;
    autopilot_stop(&g->pilot, g->player);
    acd_error error;
    if (acd_player_use(g->player, object->id, &error) == ACD_OK)
        return;
    // A server's client runs into reach by itself.
    if (g->live)
        notices_add(&g->notices, "Cannot use it: %s", error.message);
    else
        autopilot_use(&g->pilot, g->player, object->id, &object->position,
                      acd_scene_get_entry(g->scene, object->id - 1)->traits->reach, &g->notices);
}

static void follow_selected(game *g) {
    const nearby_object *object = nearby_selected(&g->nearby);
    if (object && hand_over(g))
        autopilot_follow(&g->pilot, g->player, object->id, object->name, &g->notices);
}

// ---- Panels and files

void game_show_side(game *g, side_panel side) {
    if (side != SIDE_NONE && !game_has_side(g, side)) {
        notices_add(&g->notices, "%s",
                    g->live ? "The server has the objects" : "A trace is playing");
        return;
    }
    g->side = side;
    g->places.wants_focus = side == SIDE_PLACES && !g->is_still;
    if (side == SIDE_PLACES)
        game_let_go(g);
}

void game_save_route(game *g) {
    const route_store *store = &g->editor.store;
    if (store->origin.path.text[0] && !route_store_would_replace(store, store->origin.path.text)) {
        route_editor_save(&g->editor, store->origin.path.text, g->folder, &g->notices);
        return;
    }
    if (store->origin.path.text[0])
        notices_add(&g->notices, "Something else has written %s meanwhile",
                    store->origin.path.text);
    file_chooser_open(&g->chooser, CHOOSE_ROUTE_TO_SAVE, store->origin.path.text);
}

void game_take_file(game *g, chooser_purpose purpose, const char *path) {
    side_panel side = purpose == CHOOSE_SCENE ? SIDE_BUILDER : SIDE_ROUTE;
    if (purpose == CHOOSE_DATA) {
        start_panel_add_folder(&g->start, path);
        return;
    }
    game_show_side(g, side);
    if (g->side != side)
        return;
    if (purpose == CHOOSE_SCENE)
        scene_watch_open(&g->watch, path);
    else if (purpose == CHOOSE_ROUTE)
        route_editor_open(&g->editor, path, NULL, &g->notices);
    else
        route_editor_save(&g->editor, path, g->folder, &g->notices);
}

// The player comes to the landblock too, since objects are shown only near it.
void game_show_finding(game *g) {
    const shown_finding *f = findings_chosen(&g->findings);
    if (!f || !f->eye.cell)
        return;
    if (f->entrance.cell && !g->is_scripted &&
        block_of(f->entrance.cell) != block_of(g->state.body.position.cell))
        teleport(g, &f->entrance);
    fly_to(g, &f->eye);
    g->rig.pitch = 0;
    rig_tilt(&g->rig, f->pitch);
}

void game_grant(game *g, const panel_request *request) {
    const char *route_path = g->editor.store.origin.path.text;
    switch (request->kind) {
    case REQUEST_NONE:
        break;
    case REQUEST_PLACE:
        place_lookup_ask(&g->lookup, &request->place);
        break;
    case REQUEST_STOP:
        autopilot_stop(&g->pilot, g->player);
        break;
    case REQUEST_SELECT:
        game_select(g, request->object);
        break;
    case REQUEST_USE:
        game_use_selected(g);
        break;
    case REQUEST_FOLLOW:
        follow_selected(g);
        break;
    case REQUEST_PROVE_AGAIN:
        route_editor_doubt(&g->editor);
        break;
    case REQUEST_OPEN_ROUTE:
        file_chooser_open(&g->chooser, CHOOSE_ROUTE, route_path);
        break;
    case REQUEST_SAVE_ROUTE:
        game_save_route(g);
        break;
    case REQUEST_SAVE_ROUTE_AS:
        file_chooser_open(&g->chooser, CHOOSE_ROUTE_TO_SAVE, route_path);
        break;
    case REQUEST_RUN_ROUTE:
        if (hand_over(g))
            autopilot_run(&g->pilot, g->player, route_editor_route(&g->editor), g->live,
                          &g->notices);
        break;
    case REQUEST_OPEN_SCENE:
        file_chooser_open(&g->chooser, CHOOSE_SCENE, g->watch.path.text);
        break;
    case REQUEST_SHOW_FINDING:
        game_show_finding(g);
        break;
    case REQUEST_LEAVE_FINDING:
        game_return_camera(g);
        break;
    case REQUEST_CHOOSE_DATA:
        file_chooser_open(&g->chooser, CHOOSE_DATA, "");
        break;
    }
}
