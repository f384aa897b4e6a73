// The game behind the window, on the test server.
#include "client/rig.h"

#include "draw/display.h"
#include "play/chat.h"
#include "play/game.h"

static display context;
static rig *r;
static rig_client *other;
static game g;
static acd_error error;

static void play(double seconds) {
    for (int i = 0; i < (int)(seconds * 4); i++) {
        rig_run(r, 0.25);
        assert_ok(game_advance(&g, 0, &error), &error);
        game_draw_settled(&g, 32, 18);
    }
}

static int enter(void **state) {
    (void)state;
    r = rig_start((server_options){0});
    rig_client *own = rig_enter(r, "Ann");
    other = rig_enter(r, "Bob");
    g = (game){.world = r->world, .player = own->player, .live = own->live, .rig.zoom = USUAL_ZOOM};
    assert_ok(display_open_headless(&context, &error), &error);
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS), 0);
    assert_ok(renderer_open(g.world, DEMO_DIR, false, &g.renderer, &error), &error);
    assert_ok(game_begin(&g, &error), &error);
    play(1);
    return 0;
}

static int leave(void **state) {
    (void)state;
    game_end(&g);
    renderer_close(g.renderer);
    display_close(&context);
    rig_finish(r);
    return 0;
}

static void press(SDL_Scancode key, SDL_Keycode code) {
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {key, code}}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYUP, .keysym = {key, code}}});
}

static void take_events(void) {
    for (int i = 0; i < 6; i++) {
        game_take_input(&g);
        game_draw(&g, 320, 180, 0.01f);
    }
}

static void type(action opener, const char *text) {
    game_act(&g, opener, true);
    game_act(&g, opener, false);
    take_events();
    SDL_Event typed = {SDL_TEXTINPUT};
    snprintf(typed.text.text, sizeof typed.text.text, "%s", text);
    SDL_PushEvent(&typed);
    press(SDL_SCANCODE_RETURN, SDLK_RETURN);
    take_events();
}

static void another_player_is_drawn_with_a_name_where_it_walks(void **state) {
    (void)state;
    rig_hold(r, other, ACD_KEY_FORWARD, 1);
    play(2);
    assert_int_equal(g.figures.actors.count, 2);
    const actor *drawn = &g.figures.actors.items[0];
    assert_contains(drawn->name, "Bob");
    assert_true(drawn->seen && drawn->pose);
    assert_int_equal(drawn->model->id, 0x02000001);
    assert_near(distance_between(drawn->position, player_state(other).body.position), 0, 0.05);
}

static void another_player_is_selected_and_followed(void **state) {
    (void)state;
    game_act(&g, ACTION_SELECT, true);
    game_act(&g, ACTION_SELECT, false);
    assert_contains(nearby_selected(&g.nearby)->name, "Bob");
    game_grant(&g, &(panel_request){REQUEST_FOLLOW});
    rig_hold(r, other, ACD_KEY_FORWARD, 2);
    rig_run(r, 3);
    play(0.25);
    assert_int_equal(g.pilot.task, TASK_FOLLOW);
    assert_true(distance_between(g.state.body.position, player_state(other).body.position) < 4);
    game_grant(&g, &(panel_request){REQUEST_STOP});
    rig_run(r, 1);
    play(0.25);
}

static void what_is_typed_is_heard_by_others(void **state) {
    (void)state;
    type(ACTION_CHAT, "Well met");
    play(0.5);
    assert_contains(other->text.bytes, "Well met");
}

static void what_others_say_cannot_command_the_terminal(void **state) {
    (void)state;
    chat_hear(&g.notices, ACD_TEXT_SPEECH, "Bob", "one\n\x1B[2J%s");
    assert_string_equal(notices_text(&g.notices, 1), "Bob says: one");
    assert_string_equal(notices_text(&g.notices, 0), "Bob says:  [2J%s");
}

static void only_the_server_moves_the_player(void **state) {
    (void)state;
    acd_position before = g.state.body.position;
    for (int i = 0; i < 2; i++) {
        game_act(&g, ACTION_FLY, true);
        game_act(&g, ACTION_FLY, false);
        play(0.25);
    }
    assert_near(distance_between(g.state.body.position, before), 0, 0.001);
    type(ACTION_GO_TO, "dungeon_hall");
    play(4);
    assert_int_equal(g.camera.cell >> 16, 0x0143);
    assert_near(g.curtain, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_player_is_drawn_with_a_name_where_it_walks),
        cmocka_unit_test(another_player_is_selected_and_followed),
        cmocka_unit_test(what_is_typed_is_heard_by_others),
        cmocka_unit_test(what_others_say_cannot_command_the_terminal),
        cmocka_unit_test(only_the_server_moves_the_player),
    };
    return cmocka_run_group_tests(tests, enter, leave);
}
