// What the keys and the mouse do.
#include "play/game.h"

#include "play/saving.h"
#include "shared/outputs.h"

#include <acdream/text.h>

#define DEGREES_PER_PIXEL 0.16f

// A trace or a picture, under a new name.
static void save(game *g, action what) {
    bool is_trace = what == ACTION_SAVE_TRACE;
    file_name name = new_file_name(is_trace ? "csv" : "png");
    acd_error error;
    acd_status status = is_trace ? write_player_trace(g->player, name.text, &error)
                                 : save_picture(&g->renderer->gpu.target, name.text, &error);
    if (status == ACD_OK)
        notices_add(&g->notices, "Saved %s", name.text);
    else
        notices_add(&g->notices, "Not saved: %s", error.message);
}

static void copy_loc(game *g) {
    char loc[ACD_POSITION_TEXT];
    acd_position here = game_own_position(g);
    bool copied = SDL_SetClipboardText(acd_format_loc(&here, loc)) == 0;
    notices_add(&g->notices, "%s %s", copied ? "Copied" : "There is no clipboard for", loc);
}

void game_let_go(game *g) {
    memset(g->held, 0, sizeof g->held);
    if (g->player && !g->is_scripted && !g->move.follower)
        acd_player_stop(g->player);
}

static void toggle_flying(game *g) {
    // Landing takes the player along, unless a script or a server says where it is.
    if (g->rig.is_flying && g->player && !g->is_scripted && !g->live) {
        acd_error error;
        acd_position feet = rig_drop_point(&g->rig, g->view, g->state.body.height);
        if (acd_player_place(g->player, &feet, 0, &error) != ACD_OK) {
            notices_add(&g->notices, "The player cannot be dropped here: %s", error.message);
            return;
        }
        click_to_move_end(&g->move, g->player);
        g->rig.orbit = g->rig.distance = 0;
        g->rig.has_aim = false;
    }
    game_let_go(g);
    g->rig.is_flying = !g->rig.is_flying && g->rig.eye.cell;
    notices_add(&g->notices, g->rig.is_flying ? "Flying" : "On foot");
}

static void use(game *g) {
    if (acd_player_use(g->player, 0, NULL) != ACD_OK)
        notices_add(&g->notices, "There is no door or portal within reach");
}

static void step(game *g) {
    acd_error error;
    g->is_paused = true;
    if (game_run(g, ACD_TICK, &error) != ACD_OK)
        notices_add(&g->notices, "%s", error.message);
}

static void open_prompt(game *g, text_prompt *prompt) {
    game_let_go(g);
    prompt_open(prompt);
}

static void press(game *g, action what) {
    bool moves_clock = what == ACTION_EARLIER || what == ACTION_LATER;
    if (g->live && (moves_clock || what == ACTION_PAUSE || what == ACTION_STEP))
        notices_add(&g->notices, "The server keeps the time");
    else if (moves_clock)
        g->clock += g->renderer->region.day_length / (what == ACTION_LATER ? 24 : -24);
    else if (what == ACTION_PAUSE)
        g->is_paused = !g->is_paused;
    else if (what == ACTION_STEP)
        step(g);
    else if (what == ACTION_FLY)
        toggle_flying(g);
    else if (what == ACTION_USE && game_is_steered(g))
        use(g);
    else if (what == ACTION_MOUSE)
        g->mouse.captured = !g->mouse.captured;
    else if (what == ACTION_HELP)
        g->shows_help = !g->shows_help;
    else if (what == ACTION_DEV_TOOLS)
        g->dev_tools = !g->dev_tools;
    else if (what == ACTION_SHAPES)
        g->shows_shapes = !g->shows_shapes;
    else if (what == ACTION_COPY_LOC)
        copy_loc(g);
    else if (what == ACTION_GO_TO)
        open_prompt(g, &g->prompt);
    else if (what == ACTION_CHAT && g->live)
        open_prompt(g, &g->notices.chat);
    else if (what == ACTION_LOG)
        g->notices.shows_log = !g->notices.shows_log;
    else if (what == ACTION_SCREENSHOT || (what == ACTION_SAVE_TRACE && g->player))
        save(g, what);
}

void game_act(game *g, action what, bool down) {
    static const struct {
        action what;
        acd_key key;
    } movements[] = {{ACTION_FORWARD, ACD_KEY_FORWARD},     {ACTION_BACK, ACD_KEY_BACK},
                     {ACTION_LEFT, ACD_KEY_LEFT},           {ACTION_RIGHT, ACD_KEY_RIGHT},
                     {ACTION_TURN_LEFT, ACD_KEY_TURN_LEFT}, {ACTION_TURN_RIGHT, ACD_KEY_TURN_RIGHT},
                     {ACTION_JUMP, ACD_KEY_JUMP},           {ACTION_WALK, ACD_KEY_WALK},
                     {ACTION_AUTORUN, ACD_KEY_AUTORUN}};
    assert(what < ACTION_COUNT);
    if (!down && g->held[what] == 0)
        return; // A key that was let go for the user still comes up.
    // Two keys may mean one action: only the first down and the last up count.
    g->held[what] += down ? 1 : -1;
    if (g->held[what] != (down ? 1 : 0))
        return;
    for (size_t i = 0; i < COUNT_OF(movements) && game_is_steered(g); i++)
        if (movements[i].what == what) {
            if (down)
                click_to_move_end(&g->move, g->player);
            acd_player_key(g->player, movements[i].key, down);
        }
    if (down)
        press(g, what);
}

void game_look(game *g, float right, float up, bool orbit) {
    rig_tilt(&g->rig, up);
    if (!g->rig.is_flying && g->state.phase != ACD_PHASE_IN_WORLD)
        return; // A destination brings its own heading.
    g->rig.heading += right;
    if (g->rig.is_flying)
        return;
    g->rig.orbit += right;
    bool may_turn = game_is_steered(g) && !g->move.follower && !g->is_paused;
    if (may_turn && !orbit && g->rig.orbit != 0)
        rig_steer(&g->rig, g->player, &g->state);
}

void game_click(game *g, float x, float y) {
    if (!g->player || g->is_scripted || g->curtain > 0)
        return;
    vec3 ray = camera_ray(&g->camera, x * (float)g->camera.width, y * (float)g->camera.height);
    click_to_move_begin(&g->move, g->player, &g->rig.eye, ray, &g->notices);
}

// ---- SDL's events

static void take_key(game *g, const SDL_KeyboardEvent *event) {
    bool down = event->state == SDL_PRESSED;
    action what = g->keys.actions[event->keysym.scancode];
    // SDL lifts the keys itself as the focus goes, which must not spring a charged jump.
    if (!down && !SDL_GetKeyboardFocus())
        game_let_go(g);
    if (down && event->keysym.sym == SDLK_ESCAPE) {
        g->mouse.captured = g->shows_help = false;
        click_to_move_end(&g->move, g->player);
        game_let_go(g);
    } else if (down && event->keysym.mod & KMOD_LALT && what == ACTION_FLY) {
        return; // That is the desktop's key for changing windows.
    } else if (event->repeat && what == ACTION_STEP) {
        game_act(g, what, false);
        game_act(g, what, true);
    } else if (!event->repeat) {
        game_act(g, what, down);
    }
}

static void take_button(game *g, const SDL_MouseButtonEvent *event) {
    bool clicked = mouse_take_button(&g->mouse, event);
    if (clicked && g->mouse.captured)
        game_click(g, 0.5f, 0.5f); // There is no pointer to aim with.
    else if (clicked)
        game_click(g, (float)event->x / (float)g->camera.width,
                   (float)event->y / (float)g->camera.height);
}

static void take_motion(game *g, const SDL_MouseMotionEvent *event) {
    mouse_take_motion(&g->mouse, event);
    if (SDL_GetRelativeMouseMode())
        game_look(g, (float)event->xrel * DEGREES_PER_PIXEL,
                  (float)-event->yrel * DEGREES_PER_PIXEL, g->mouse.buttons == SDL_BUTTON_LMASK);
}

static void take_event(game *g, const SDL_Event *event) {
    if (toolkit_take_event(g->toolkit, event))
        return;
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        take_key(g, &event->key);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        take_button(g, &event->button);
    } else if (event->type == SDL_MOUSEMOTION) {
        take_motion(g, &event->motion);
    } else if (event->type == SDL_MOUSEWHEEL) {
        rig_zoom(&g->rig, (float)event->wheel.y);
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
static bool awaits_frame(const game *g) {
    return toolkit_is_full(g->toolkit) || g->prompt.wants_focus || g->notices.chat.wants_focus;
}

bool game_take_input(game *g) {
    bool quit = false;
    SDL_Event event;
    while (!awaits_frame(g) && SDL_PollEvent(&event)) {
        quit |= event.type == SDL_QUIT;
        to_drawn_pixels(&event, max_float(g->density, 1));
        take_event(g, &event);
        SDL_SetRelativeMouseMode(mouse_is_looking(&g->mouse));
    }
    bool typing = toolkit_is_typing(g->toolkit) || g->prompt.is_open || g->notices.chat.is_open;
    if (typing && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    else if (!typing && SDL_IsTextInputActive())
        SDL_StopTextInput();
    return !quit;
}
