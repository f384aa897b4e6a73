// SDL's events: to the panels if they want them, and otherwise to the game's actions.
#include "play/game.h"

#include "guide/pointing.h"
#include "panels/route_panel.h"

#define DEGREES_PER_PIXEL 0.16f

// Returns whether the key is one of the route editor's.
static bool take_shortcut(game *g, const SDL_Keysym *key) {
    if (g->side != SIDE_ROUTE || !(key->mod & (KMOD_CTRL | KMOD_GUI)))
        return false;
    if (key->sym == SDLK_z)
        route_editor_undo(&g->editor, key->mod & KMOD_SHIFT ? 1 : -1);
    else if (key->sym == SDLK_y)
        route_editor_undo(&g->editor, 1);
    else if (key->sym == SDLK_s)
        game_save_route(g);
    return key->sym == SDLK_z || key->sym == SDLK_y || key->sym == SDLK_s;
}

static void escape(game *g) {
    g->mouse.captured = g->mouse.holds_node = g->shows_help = false;
    g->chooser.purpose = CHOOSE_NOTHING;
    g->pilot.journey.is_shown &= g->pilot.task == TASK_TRAVEL;
    autopilot_stop(&g->pilot, g->player);
    game_select(g, 0);
    game_let_go(g);
}

static void take_key(game *g, const SDL_KeyboardEvent *event) {
    bool down = event->state == SDL_PRESSED;
    action what = g->keys.actions[event->keysym.scancode];
    // SDL lifts the keys itself as the focus goes, which must not spring a charged jump.
    if (!down && !SDL_GetKeyboardFocus())
        game_let_go(g);
    if (down && !event->repeat && take_shortcut(g, &event->keysym))
        return;
    if (down && event->keysym.sym == SDLK_ESCAPE) {
        escape(g);
    } else if (down && event->keysym.mod & KMOD_LALT && what == ACTION_FLY) {
        return; // That is the desktop's key for changing windows.
    } else if (event->repeat && what == ACTION_STEP) {
        game_act(g, what, false);
        game_act(g, what, true);
    } else if (!event->repeat) {
        game_act(g, what, down);
    }
}

static bool ground_at(game *g, ui_point point, acd_position *spot) {
    vec3 ray = camera_ray(&g->camera, point.x, point.y);
    if (pick_floor(acd_player_view(g->player), &g->rig.eye, ray, spot))
        return true;
    notices_add(&g->notices, "There is no ground there within %.0f m", FARTHEST_CLICK + 1);
    return false;
}

void game_click(game *g, ui_point point) {
    if (!g->player || g->curtain > 0)
        return;
    acd_position spot;
    if (g->side == SIDE_ROUTE && g->mouse.with_ctrl) {
        if (ground_at(g, point, &spot))
            route_editor_add(&g->editor, &spot);
        return;
    }
    uint32_t object = nearby_pick(&g->nearby, g->figures.actors.items, acd_player_view(g->player),
                                  &g->rig.eye, camera_ray(&g->camera, point.x, point.y));
    if (object)
        game_select(g, object);
    else if (!g->is_scripted && ground_at(g, point, &spot))
        autopilot_walk(&g->pilot, g->player, &spot, &g->notices);
}

// Returns whether the button takes hold of a route's node, or lets go of one.
static bool drag_node(game *g, const SDL_MouseButtonEvent *event) {
    ui_point point = {(float)event->x, (float)event->y};
    if (event->button != SDL_BUTTON_LEFT || g->side != SIDE_ROUTE || mouse_is_looking(&g->mouse))
        return false;
    if (event->state == SDL_PRESSED) {
        int node = node_at_point(&g->editor, &g->camera, point);
        if (node >= 0)
            route_editor_choose(&g->editor, node);
        g->mouse.holds_node = node >= 0;
        g->mouse.pointer = g->mouse.held_at = point;
        return node >= 0;
    }
    bool was_held = g->mouse.holds_node;
    g->mouse.holds_node = false;
    float moved = hypotf(point.x - g->mouse.held_at.x, point.y - g->mouse.held_at.y);
    acd_position spot;
    if (was_held && moved > ui_line() / 4 && ground_at(g, point, &spot))
        route_editor_move(&g->editor, &spot);
    return was_held;
}

static void take_button(game *g, const SDL_MouseButtonEvent *event) {
    if (drag_node(g, event) || !mouse_take_button(&g->mouse, event))
        return;
    // A mouse that is captured has no pointer to aim with.
    ui_point middle = {(float)g->camera.width / 2, (float)g->camera.height / 2};
    game_click(g, g->mouse.captured ? middle : (ui_point){(float)event->x, (float)event->y});
}

static void take_motion(game *g, const SDL_MouseMotionEvent *event) {
    mouse_take_motion(&g->mouse, event);
    if (SDL_GetRelativeMouseMode())
        game_look(g, (float)event->xrel * DEGREES_PER_PIXEL,
                  (float)-event->yrel * DEGREES_PER_PIXEL, g->mouse.buttons == SDL_BUTTON_LMASK);
}

static void take_drop(game *g, char *path) {
    if (path_has_extension(path, ".dat"))
        game_take_file(g, CHOOSE_DATA, path_above(path).text);
    else if (folder_has_data_files(path))
        game_take_file(g, CHOOSE_DATA, path);
    else
        game_take_file(g, path_names_vtank_file(path) ? CHOOSE_ROUTE : CHOOSE_SCENE, path);
    SDL_free(path);
}

static void take_event(game *g, const SDL_Event *event) {
    bool is_key = event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
    if (is_key)
        g->mouse.with_ctrl = event->key.keysym.mod & (KMOD_CTRL | KMOD_GUI);
    if (toolkit_take_event(g->toolkit, event))
        return;
    if (is_key) {
        take_key(g, &event->key);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        take_button(g, &event->button);
    } else if (event->type == SDL_MOUSEMOTION) {
        take_motion(g, &event->motion);
    } else if (event->type == SDL_MOUSEWHEEL) {
        rig_zoom(&g->rig, (float)event->wheel.y);
    } else if (event->type == SDL_DROPFILE) {
        take_drop(g, event->drop.file);
    } else if (event->type == SDL_WINDOWEVENT &&
               event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        g->mouse = (mouse_state){0};
        game_let_go(g);
    }
}

// SDL counts a dense screen's pixels as the desktop does.
static void to_drawn_pixels(SDL_Event *event, float density) {
    if (event->type == SDL_MOUSEMOTION) {
        event->motion.x = (int)((float)event->motion.x * density);
        event->motion.y = (int)((float)event->motion.y * density);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        event->button.x = (int)((float)event->button.x * density);
        event->button.y = (int)((float)event->button.y * density);
    }
}

// What comes after a key that opens a field is for that field, which the next frame makes.
static bool awaits_field(const game *g) {
    return g->prompt.wants_focus || g->notices.chat.wants_focus || g->places.wants_focus ||
           g->chooser.wants_focus;
}

bool game_take_input(game *g) {
    bool quit = false;
    SDL_Event event;
    while (!toolkit_is_full(g->toolkit) && !awaits_field(g) && SDL_PollEvent(&event)) {
        quit |= event.type == SDL_QUIT;
        to_drawn_pixels(&event, max_float(g->density, 1));
        take_event(g, &event);
        SDL_SetRelativeMouseMode(mouse_is_looking(&g->mouse));
    }
    bool typing = toolkit_is_typing(g->toolkit) || awaits_field(g);
    if (typing && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    else if (!typing && SDL_IsTextInputActive())
        SDL_StopTextInput();
    return !quit;
}
