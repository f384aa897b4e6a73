#include "driver.h"

#include "shared/play_options.h"

#define FRAME (1.0 / 60)
#define LONG_FRAME 0.25
#define PATIENCE                                                                                   \
    1200 // Seconds, on the window's clock, which stands still while a thread is waited for.

typedef struct {
    char text[NOTICE_TEXT];
    ui_box box;
} screen_text;

launch driven;
static ARRAY(screen_text) on_screen;
static arguments given;
static char *words[MOST_OPTIONS];
static test_path home;
static acd_error error;

// ---- Reading the screen

static void note(const char *text, ui_box where) {
    screen_text seen = {.box = where};
    snprintf(seen.text, sizeof seen.text, "%s", text);
    APPEND(on_screen, seen);
}

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's names
#define WRAP(result, name, ...)                                                                    \
    result __real_##name(__VA_ARGS__);                                                             \
    result __wrap_##name(__VA_ARGS__);                                                             \
    result __wrap_##name(__VA_ARGS__)

WRAP(void, toolkit_begin_frame, toolkit *t, int width, int height, float text_size, float dt) {
    on_screen.count = 0;
    __real_toolkit_begin_frame(t, width, height, text_size, dt);
}

WRAP(void, ui_label, uint32_t color, const char *text) {
    __real_ui_label(color, text);
    note(text, ui_last_box());
}

WRAP(void, ui_paragraph, uint32_t color, const char *text, float *height) {
    __real_ui_paragraph(color, text, height);
    note(text, ui_last_box());
}

WRAP(void, ui_bar, float share, uint32_t color, const char *text) {
    __real_ui_bar(share, color, text);
    note(text, ui_last_box());
}

WRAP(bool, ui_button, const char *label, bool is_lit) {
    bool is_pressed = __real_ui_button(label, is_lit);
    note(label, ui_last_box());
    return is_pressed;
}

WRAP(bool, ui_checkbox, const char *label, bool *value) {
    bool is_changed = __real_ui_checkbox(label, value);
    note(label, ui_last_box());
    return is_changed;
}

WRAP(bool, ui_number, const char *label, int *value, float lines) {
    bool is_changed = __real_ui_number(label, value, lines);
    note(label, ui_last_box());
    return is_changed;
}

WRAP(field_event, ui_field, const char *hint, char *text, size_t size, float lines,
     unsigned flags) {
    field_event event = __real_ui_field(hint, text, size, lines, flags);
    note(hint, ui_last_box());
    return event;
}

// Its rows are taken to be unscrolled, and 21 pixels apart for lines of 16.
WRAP(int, ui_list, ui_row_fn *row, void *user, size_t count, int chosen, float rows_below) {
    int clicked = __real_ui_list(row, user, count, chosen, rows_below);
    ui_box list = ui_last_box();
    for (size_t i = 0; i < count && i < 12; i++)
        note(row(user, i).text, (ui_box){list.left, list.top + (float)i * ui_line() * 21 / 16,
                                         list.width / 2, ui_line()});
    return clicked;
}

WRAP(ui_canvas, ui_begin_canvas, const char *label, float rows_below) {
    ui_canvas canvas = __real_ui_begin_canvas(label, rows_below);
    char name[64];
    snprintf(name, sizeof name, "%s's canvas", label);
    note(name, canvas.box);
    return canvas;
}

WRAP(void, ui_draw_text, ui_point at, ui_point anchor, uint32_t color, uint32_t ground,
     const char *text) {
    __real_ui_draw_text(at, anchor, color, ground, text);
    float width = ui_text_width(text);
    note(text, (ui_box){at.x - anchor.x * width, at.y - anchor.y * ui_line(), width, ui_line()});
}

WRAP(float, ui_draw_paragraph, ui_point at, float width, uint32_t color, const char *text) {
    note(text, (ui_box){at.x, at.y});
    return __real_ui_draw_paragraph(at, width, color, text);
}

// Mesa's driver that draws nothing never frees its buffers. Our own leaks still count.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:swrast_dri.so\nleak:libgallium\n";
}
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

bool is_on_screen(const char *text) {
    for (size_t i = 0; i < on_screen.count; i++)
        if (strstr(on_screen.items[i].text, text))
            return true;
    return false;
}

static void give_up(const char *text) {
    for (size_t i = 0; i < on_screen.count; i++)
        fprintf(stderr, "  on the screen: %s\n", on_screen.items[i].text);
    fail_msg("\"%s\" is not on the screen", text);
}

// The last that was made lies on top.
ui_box box_on_screen(const char *label) {
    for (size_t i = on_screen.count; i > 0; i--)
        if (strcmp(on_screen.items[i - 1].text, label) == 0)
            return on_screen.items[i - 1].box;
    give_up(label);
    return (ui_box){0};
}

// ---- The window

static acd_status remove_file(void *user, const char *path, acd_error *unused) {
    (void)user;
    (void)unused;
    file_remove(path);
    return ACD_OK;
}

void driver_begin(const char *name, bool draws) {
    home = scratch_folder(name);
    folder_visit(home.text,
                 (const char *[]){".nav", ".met", ".af", ".json", ".sql", ".csv", ".dat", NULL},
                 remove_file, NULL, NULL);
    setenv("HOME", home.text, true);
    setenv("XDG_CONFIG_HOME", home.text, true);
    setenv("GALLIUM_NOOP", draws ? "false" : "true", true);
    setenv("GALLIUM_THREAD", "0", true); // With it, Mesa's driver that draws nothing crashes.
    unsetenv("WINEPREFIX");
    unsetenv("ACDREAM_DAT_DIR");
    assert_ok(display_open_headless(&driven.display, &error), &error);
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS), 0);
}

void driver_end(void) {
    launch_close(&driven);
    free(on_screen.items);
}

const char *driver_home(void) {
    return home.text;
}

// As the program's own loop does.
static void run_frame(double dt) {
    bool is_open = true;
    acd_status status = launch_run_frame(&driven, dt, &is_open, &error);
    if (status != ACD_OK && driven.game.live)
        status = launch_offline(&driven, &given, &error);
    else if (driven.game.start.is_decided)
        status = launch_chosen(&driven, &given, &error);
    assert_ok(status, &error);
}

void drive_open(const char *first, ...) {
    static const option *const tables[MOST_OPTION_TABLES] = {PLAY_OPTIONS, ONLINE_OPTIONS};
    drive_close();
    int count = 0;
    va_list rest;
    va_start(rest, first);
    for (const char *word = first; word; word = va_arg(rest, const char *))
        words[count++] = must(strdup(word));
    va_end(rest);
    static char *reordered[MOST_OPTIONS];
    memcpy((void *)reordered, (void *)words, sizeof words);
    assert_ok(arguments_parse(count, reordered, tables, &given, &error), &error);
    given.may_be_live = true;
    assert_ok(launch_first(&driven, &given, &error), &error);
    if (!driven.game.live)
        game_draw_settled(&driven.game, driven.width, driven.height);
    drive_frames(3);
}

void drive_close(void) {
    launch_leave(&driven);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        free(words[i]);
        words[i] = NULL;
    }
}

void drive_frames(int count) {
    for (int i = 0; i < count; i++)
        run_frame(FRAME);
}

// The loader and a follower have threads that cannot be waited for, and a server has its own clock.
static void run_long_frame(void) {
    const game *g = &driven.game;
    run_frame(g->live ? FRAME : LONG_FRAME);
    game_wait_for_workers(&driven.game);
    acd_follower_state now = {ACD_ROUTE_FOUND};
    if (g->pilot.follower)
        acd_follower_get_state(g->pilot.follower, &now);
    if (g->live || g->curtain == 1 || now.outcome == ACD_ROUTE_SEARCHING)
        SDL_Delay(16);
}

void drive_seconds(double seconds) {
    for (double end = driven.game.seconds + seconds; driven.game.seconds < end;)
        run_long_frame();
}

void drive_until(const char *text) {
    double end = driven.game.seconds + (driven.game.live ? PATIENCE / 20 : PATIENCE);
    bool was_live = driven.game.live;
    while (!is_on_screen(text)) {
        if (driven.game.seconds > end || (was_live && !driven.game.live))
            give_up(text);
        run_long_frame();
    }
}

// ---- Events. Several come within one frame, as they do when frames are slow.

static void take_all(void) {
    while (SDL_HasEvents(SDL_KEYDOWN, SDL_DROPFILE))
        drive_frames(1);
    drive_frames(3);
}

static void push_key(SDL_Scancode key, uint16_t modifiers, bool down) {
    SDL_Keycode code = SDL_SCANCODE_TO_KEYCODE(key);
    if (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_Z)
        code = SDLK_a + (SDL_Keycode)(key - SDL_SCANCODE_A);
    else if (key >= SDL_SCANCODE_RETURN && key <= SDL_SCANCODE_TAB)
        code = (SDL_Keycode[]){SDLK_RETURN, SDLK_ESCAPE, SDLK_BACKSPACE,
                               SDLK_TAB}[key - SDL_SCANCODE_RETURN];
    SDL_PushEvent(&(SDL_Event){
        .key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = down, .keysym = {key, code, modifiers}}});
}

void drive_key(SDL_Scancode key, uint16_t modifiers, bool down) {
    push_key(key, modifiers, down);
    take_all();
}

void drive_tap(SDL_Scancode key, uint16_t modifiers) {
    push_key(key, modifiers, true);
    drive_key(key, modifiers, false);
}

// A letter's key goes down too, as on a keyboard. A line feed is Return.
void drive_type(const char *text) {
    while (*text) {
        size_t length = utf8_length(text);
        char letter = to_lower(*text);
        SDL_Scancode key = letter == '\n' ? SDL_SCANCODE_RETURN : SDL_SCANCODE_SPACE;
        if (letter >= 'a' && letter <= 'z')
            key = (SDL_Scancode)(SDL_SCANCODE_A + letter - 'a');
        SDL_Event typed = {SDL_TEXTINPUT};
        memcpy(typed.text.text, text, length);
        push_key(key, 0, true);
        if (letter != '\n')
            SDL_PushEvent(&typed);
        push_key(key, 0, false);
        text += length;
    }
    take_all();
}

static void push_motion(ui_point at) {
    SDL_PushEvent(&(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = (int)at.x, .y = (int)at.y}});
}

static void push_button(ui_point at, bool down) {
    push_motion(at);
    SDL_PushEvent(&(SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                          .button = SDL_BUTTON_LEFT, .state = down, .x = (int)at.x,
                                          .y = (int)at.y}});
}

void drive_drag(ui_point from, ui_point to) {
    push_button(from, true);
    take_all();
    push_motion(to);
    take_all();
    push_button(to, false);
    take_all();
}

void drive_click_at(ui_point point) {
    push_button(point, true);
    push_button(point, false);
    take_all();
}

void drive_click(const char *label) {
    ui_box at = box_on_screen(label);
    drive_click_at((ui_point){at.left + at.width / 2, at.top + at.height / 2});
}

void drive_wheel(ui_point point, int notches) {
    push_motion(point);
    SDL_PushEvent(&(SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = notches}});
    take_all();
}

void drive_drop(const char *path) {
    SDL_PushEvent(&(SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup(path)}});
    take_all();
}

// ---- Places

acd_position place_named(const char *loc) {
    acd_position at;
    assert_ok(acd_scene_parse_location(driven.game.scene, driven.context.view, loc, 0, &at, &error),
              &error);
    return at;
}

ui_point point_in_world(acd_position position) {
    ui_point at = {0};
    assert_true(screen_point(&driven.game.camera, &position, FAR_DISTANCE, &at));
    return at;
}

ui_point point_on_map(acd_position position) {
    ui_box canvas = box_on_screen("Map's canvas");
    acd_map_viewport shown = map_view_fit(&driven.game.map, &driven.game.state.pose,
                                          (int)canvas.width, (int)canvas.height);
    acd_pixel at = acd_map_pixel(&shown, &position);
    assert_true(at.x > 0 && at.x < canvas.width && at.y > 0 && at.y < canvas.height);
    return (ui_point){canvas.left + at.x, canvas.top + at.y};
}
