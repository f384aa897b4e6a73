#include "bot/fleet.h"

#include "server/state.h"

#include <acdream/text.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NEAR_LEADER 5.0f

static const char *const PATROLS[][5] = {
    {"crossroads", "cottage_bedroom", "house_upstairs", "cellar_cellar"},
    {"crossroads", "dungeon_hall", "0xA9B4012A [58.5 108 94.03]"}, // Behind the door.
    {"four_corners", "lake_shore", "step_030"},
    {"slope_walkable_foot", "cliff_top", "slope_over_limit_foot"},
};

static void must(acd_status status, const acd_error *error) {
    if (status == ACD_OK)
        return;
    fprintf(stderr, "%s\n", error->message);
    exit(1);
}

acd_position fleet_place(fleet *f, const char *name) {
    acd_position position;
    acd_error error;
    must(acd_parse_location(f->view, name, 0, &position, &error), &error);
    return position;
}

static void log_trouble(void *user, const char *line) {
    (void)user;
    if (strncmp(line, "INFO", 4) != 0)
        fprintf(stderr, "server: %s\n", line);
}

static void start_server(fleet *f) {
    acd_error error;
    if (f->server)
        f->objections = fleet_objections(f);
    server_free(f->server);
    f->hosted.network.seed++;
    must(server_create(&f->hosted, &f->server, &error), &error);
    server_add_scene(f->server, f->scene);
    f->hosted.port = server_port(f->server);
}

fleet *fleet_start(network_faults network) {
    fleet *f = calloc(1, sizeof *f);
    acd_error error;
    must(f ? ACD_OK : error_no_memory(&error), &error);
    must(acd_world_open(DEMO_DIR, NULL, &f->world, &error), &error);
    must(acd_view_create(f->world, &f->view, &error), &error);
    must(acd_scene_read(f->world, NULL, &f->scene, &error), &error);
    f->hosted = (server_options){f->world, fleet_place(f, "crossroads"), .log = log_trouble,
                                 .network = network};
    f->now = 1000;
    start_server(f);
    return f;
}

void fleet_free(fleet *f) {
    for (size_t i = 0; i < f->count; i++)
        acd_bot_close(f->members[i].bot, NULL);
    server_free(f->server);
    acd_scene_free(f->scene);
    acd_view_free(f->view);
    acd_world_close(f->world);
    free(f);
}

fleet_member *fleet_add(fleet *f, const char *name, const char *password) {
    fleet_member *m = &f->members[f->count++];
    snprintf(m->name, sizeof m->name, "%s", name);
    acd_bot_options options = {f->scene, .login = &(acd_live_options){m->name, password},
                               .server = &(acd_socket_options){.port = f->hosted.port}};
    must(acd_bot_create(f->world, &options, &m->bot, &m->error), &m->error);
    return m;
}

acd_bot_state state_of(const fleet_member *m) {
    acd_bot_state state;
    acd_bot_get_state(m->bot, &state);
    return state;
}

acd_player_state player_of(const fleet_member *m) {
    acd_player_state state;
    acd_player_get_state(acd_bot_player(m->bot), &state);
    return state;
}

static void begin_patrol(fleet *f, fleet_member *m) {
    acd_position points[COUNT_OF(PATROLS[0])];
    size_t count = 0;
    for (; m->patrol[count]; count++)
        points[count] = fleet_place(f, m->patrol[count]);
    must(acd_bot_patrol(m->bot, points, count, &m->error), &m->error);
}

static void react(fleet *f, fleet_member *m, const acd_bot_event *event) {
    acd_news kind = event->kind;
    m->news[kind]++;
    if (*event->text)
        snprintf(m->last_text, sizeof m->last_text, "%s", event->text);
    if (kind == ACD_NEWS_SKIPPED)
        fprintf(stderr, "%s skips %s: %s\n", m->name, m->patrol[event->point], event->text);
    if (kind == ACD_NEWS_ARRIVED) {
        m->last_point = event->point;
        m->progress_at = f->now;
    }
    if (kind == ACD_NEWS_APPEARED && m->leader && strcmp(event->object.name, m->leader) == 0)
        must(acd_bot_follow(m->bot, event->object.id, 1.5f, &m->error), &m->error);
    else if (m->patrol && (kind == ACD_NEWS_LOGGED_IN || kind == ACD_NEWS_FAILED))
        begin_patrol(f, m);
}

static void note_stall(const fleet *f, fleet_member *m) {
    acd_bot_object leader;
    acd_bot_filter near = {m->leader, .within = NEAR_LEADER};
    if (state_of(m).stage != ACD_BOT_PLAYING || (m->leader && acd_bot_find(m->bot, &near, &leader)))
        m->progress_at = f->now;
    m->longest_stall = fmax(m->longest_stall, f->now - m->progress_at);
}

session *fleet_session(fleet *f, const fleet_member *m) {
    for (size_t i = 0; i < f->server->thing_slots; i++)
        if (f->server->things[i].owner && strcmp(f->server->things[i].name + 1, m->name) == 0)
            return f->server->things[i].owner;
    return NULL;
}

void fleet_kill(fleet *f, const fleet_member *m) {
    session *client = fleet_session(f, m);
    if (client && !client->in_portal_space)
        play_kill(client);
}

void fleet_run(fleet *f, double seconds) {
    for (long ticks = lround(seconds / (double)ACD_TICK); ticks > 0; ticks--) {
        f->now += (double)ACD_TICK;
        for (fleet_member *m = f->members; m < f->members + f->count; m++) {
            m->status = acd_bot_update(m->bot, f->now, &m->error);
            for (acd_bot_event event; acd_bot_poll(m->bot, &event);)
                react(f, m, &event);
            note_stall(f, m);
        }
        if (!f->is_down)
            server_update(f->server, f->now);
    }
}

// It keeps its ports meanwhile, lest another process take them.
void fleet_restart(fleet *f, double seconds) {
    f->is_down = true;
    fleet_run(f, seconds);
    f->is_down = false;
    start_server(f);
}

uint32_t fleet_objections(const fleet *f) {
    server_totals totals = server_get_totals(f->server);
    return f->objections + totals.rejections + totals.corrections + totals.faults;
}

void fleet_add_crowd(fleet *f, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char name[16];
        snprintf(name, sizeof name, "Bot%u", (unsigned)i);
        fleet_member *m = fleet_add(f, name, "any");
        m->patrol = PATROLS[i % COUNT_OF(PATROLS)];
        m->leader = i % 5 == 4 ? m[-1].name : NULL;
    }
}

void fleet_run_with_deaths(fleet *f, double seconds, double between_deaths) {
    for (long deaths = lround(seconds / between_deaths); deaths > 0; deaths--) {
        // Each in turn, in an order that the patrols do not share.
        size_t turn = (size_t)(f->now / between_deaths) * 7 % f->count;
        fleet_kill(f, &f->members[turn]);
        fleet_run(f, between_deaths);
    }
}
