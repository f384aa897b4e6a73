#include "client/rig.h"

#include "math/grid.h"

#include <stdlib.h>

static void log_line(void *user, const char *line) {
    buffer_format(user, "%s\n", line);
}

static void keep_text(void *user, acd_text_kind kind, const char *speaker, const char *text) {
    buffer_format(user, "%s%s: %s\n", kind == ACD_TEXT_WARNING ? "warning" : "", speaker, text);
}

acd_position rig_place(rig *r, const char *loc) {
    acd_position position;
    acd_error error;
    assert_ok(acd_parse_location(r->view, loc, 0, &position, &error), &error);
    return position;
}

rig *rig_start(server_options options) {
    rig *r = calloc(1, sizeof *r);
    acd_error error;
    r->now = 1000;
    buffer_text(&r->log, "\n");
    // One for the whole program: loading landblocks takes longer than most tests.
    static acd_world *demo;
    if (!demo)
        assert_ok(acd_world_open(DEMO_DIR, NULL, &demo, &error), &error);
    r->world = options.world = options.world ? options.world : demo;
    assert_ok(acd_view_create(r->world, &r->view, &error), &error);
    if (!options.start.cell)
        options.start = rig_place(r, "crossroads");
    options.log = log_line;
    options.user = &r->log;
    assert_ok(server_create(&options, &r->server, &error), &error);
    return r;
}

void rig_free(rig *r) {
    for (rig_client *c = r->clients; c < r->clients + r->client_count; c++) {
        assert_ok(acd_socket_close(c->socket, &c->error), &c->error);
        acd_live_free(c->live);
        buffer_free(&c->text);
    }
    assert_null(strstr(r->log.bytes, RIG_PASSWORD));
    server_free(r->server);
    acd_view_free(r->view);

    buffer_free(&r->log);
    free(r);
}

void rig_finish(rig *r) {
    server_totals totals = server_get_totals(r->server);
    if (totals.rejections + totals.corrections + totals.faults > 0 || strstr(r->log.bytes, "ERROR"))
        fail_msg("the server says:%s", r->log.bytes);
    rig_free(r);
}

rig_client *rig_connect(rig *r, acd_live_options options) {
    rig_client *c = &r->clients[r->client_count++];
    options.account = options.account ? options.account : "Walker";
    options.password = options.password ? options.password : RIG_PASSWORD;
    options.on_text = keep_text;
    options.user = &c->text;
    buffer_text(&c->text, "\n");
    assert_ok(acd_live_create(r->world, &options, &c->live, &c->error), &c->error);
    acd_socket_options where = {.port = server_port(r->server), .record = r->record};
    assert_ok(acd_socket_open(&where, &c->socket, &c->error), &c->error);
    c->player = acd_live_player(c->live);
    return c;
}

rig_client *rig_enter(rig *r, const char *name) {
    rig_client *c = rig_connect(r, (acd_live_options){.account = name});
    rig_await(r, c, ACD_LIVE_PLAYING);
    rig_run(r, 0.5);
    return c;
}

session *rig_session(rig *r, const rig_client *c) {
    return thing_find(r->server, live_state(c).id)->owner;
}

void rig_run(rig *r, double seconds) {
    for (long frames = lround(seconds / RIG_FRAME); frames > 0; frames--) {
        r->now += RIG_FRAME;
        for (rig_client *c = r->clients; c < r->clients + r->client_count; c++) {
            if (!c->live)
                continue;
            assert_ok(acd_player_update(c->player, RIG_FRAME, &c->error), &c->error);
            c->status = acd_socket_exchange(c->socket, c->live, r->now, &c->error);
        }
        if (!r->server_is_stopped)
            server_update(r->server, r->now);
    }
}

void rig_await(rig *r, const rig_client *c, acd_live_stage stage) {
    for (double limit = r->now + 90; live_state(c).stage < stage && r->now < limit;)
        rig_run(r, RIG_FRAME);
    if (live_state(c).stage != stage)
        fail_msg("the stage is %d: %s%s", live_state(c).stage, c->status ? c->error.message : "",
                 r->log.bytes);
}

void rig_teleport(rig *r, rig_client *c, acd_position to) {
    uint32_t arrivals = player_state(c).arrivals;
    play_teleport(rig_session(r, c), to);
    rig_run(r, 4);
    assert_int_equal(player_state(c).arrivals, arrivals + 1);
}

void rig_hold(rig *r, rig_client *c, acd_key key, double seconds) {
    acd_player_key(c->player, key, true);
    rig_run(r, seconds);
    acd_player_key(c->player, key, false);
    rig_run(r, 0.2);
}

acd_live_state live_state(const rig_client *c) {
    acd_live_state state;
    acd_live_get_state(c->live, &state);
    return state;
}

acd_player_state player_state(const rig_client *c) {
    acd_player_state state;
    acd_player_get_state(c->player, &state);
    return state;
}

float distance_between(acd_position a, acd_position b) {
    return v3_length(position_offset(&a, &b));
}

static void keep_if_wanted(void *user, const acd_live_object *listed) {
    acd_live_object *wanted = user;
    if (listed->object.id == wanted->object.id)
        *wanted = *listed;
}

acd_live_object rig_look(rig_client *c, uint32_t id) {
    acd_live_object wanted = {.object.id = id};
    acd_live_list_objects(c->live, keep_if_wanted, &wanted);
    return wanted.name ? wanted : (acd_live_object){0};
}

void rig_run_script(rig *r, rig_client *c, acd_script *script, acd_script_outcome expected) {
    acd_script_runner *runner;
    acd_script_state state = {ACD_SCRIPT_RUNNING};
    assert_ok(acd_script_runner_create(script, NULL, &runner, NULL), NULL);
    acd_player_set_pilot(c->player, acd_script_runner_steer, runner);
    for (double limit = r->now + 900; !state.outcome && !c->status && r->now < limit;) {
        rig_run(r, RIG_FRAME);
        acd_script_runner_get_state(runner, &state);
    }
    acd_player_set_pilot(c->player, NULL, NULL);
    if (state.outcome != expected)
        fail_msg("outcome %d: %s%s%s", state.outcome, c->status ? c->error.message : state.reason,
                 c->text.bytes, r->log.bytes);
    if (!c->status)
        error_set(&c->error, ACD_OK, "%s", state.reason);
    acd_script_runner_free(runner);
    acd_script_free(script);
}

void rig_run_lines(rig *r, rig_client *c, const char *text, acd_script_outcome expected) {
    acd_script *script;
    acd_error error;
    assert_ok(acd_script_parse(r->view, text, "the script", &script, &error), &error);
    rig_run_script(r, c, script, expected);
}
