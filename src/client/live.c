// The client's driver: it joins the parts, gives them time and datagrams, and passes on to them
// what the player does.
#include "client/client.h"

#include "scene/scene_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#define BODY_LIMIT 30.0 // Seconds from entering the world to being told of one's own body.

// ACE sends a destination's objects a second after the teleport, or two if it had to load them.
#define SURROUNDINGS_AFTER 2.2
// It moves a character that does not fit where it was saved, but only 5 s later.
#define RESCUE_WITHIN 10.0
#define PORTAL_CLEARANCE 1.2f // Metres: a body's radius, and more than a tick's run.

// The demo world is known by the record of its town's buildings.
#define DEMO_TOWN 0xA9B4FFFEu
#define DEMO_TOWN_CRC 0x95F0C204u

static void warn(void *user, const char *line) {
    live_tell(user, ACD_TEXT_WARNING, "", "%s", line);
}

static void arrive(acd_live *live, const acd_position *at) {
    connection_send(&live->link, &(message){.kind = MSG_LOGIN_COMPLETE});
    position_reporter_arrive(&live->reporter);
    server_hold_arrive(live);
    if (live->character.is_dead)
        own_traveller_attune(live, &live->player->trip.destination);
    live->character.is_dead = false;
    live->arrived_at = *at;
    live->arrival_tick = live->player->ticks;
}

// The server has the player somewhere else, so nothing true could be reported any more.
static void abandon_trip(acd_live *live) {
    const acd_error *failure = &live->player->trip.failure;
    if (failure->status == ACD_ERROR_TIMEOUT)
        connection_lose(&live->link, failure->status, "%s", failure->message);
    else
        connection_fail(&live->link, failure->status, "%s", failure->message);
}

static void take_failed_trip(acd_live *live) {
    const portal_trip *trip = &live->player->trip;
    if (trip->arrivals > 0 || trip->failures > 1) {
        abandon_trip(live);
        return;
    }
    warn(live, "the character does not fit where it was saved; waiting for the server to move it");
    live->rescue_due = live->link.now + RESCUE_WITHIN;
}

static void on_event(void *user, const acd_event *event) {
    acd_live *live = user;
    learned_scene_take_event(&live->learned, live->player, event);
    recall_action_take_event(live, event);
    if (event->kind == ACD_EVENT_TOUCHED) {
        const known_object *o = objects_find(&live->objects, event->id);
        if (o && object_role(&live->objects, o) == ACD_LIVE_PORTAL) {
            live->touched_portal = true;
            use_action_touch_portal(live, o);
        }
    } else if (event->kind == ACD_EVENT_TELEPORT_STARTED) {
        live->teleport_due = live->rescue_due = 0;
        use_action_end(live);
        live->surroundings_due = connection_await_answers(&live->link, SURROUNDINGS_AFTER);
    } else if (event->kind == ACD_EVENT_ARRIVED) {
        arrive(live, &event->position);
    } else if (event->kind == ACD_EVENT_TELEPORT_FAILED) {
        take_failed_trip(live);
    }
}

static void steer(void *user, acd_input *input, float *dt) {
    server_hold_steer(user, input, dt);
}

// The server notices a portal only along the straight line between two reports, so one is sent on
// touching a portal, and at each bend of a way round one.
static bool is_rounding_portal(const acd_live *live) {
    const acd_position *at = &live->player->body.mover.position;
    return position_reporter_has_curved(&live->reporter, at) &&
           objects_have_portal_by(&live->objects, &live->reporter.last_place, at, PORTAL_CLEARANCE);
}

static void on_tick(void *user, const acd_input *input, const acd_step_events *events) {
    acd_live *live = user;
    const acd_player *player = live->player;
    if (!input || !live_is_reporting(live))
        return;
    live->objects.here = player->body.mover.position;
    server_hold_tick(live, events);
    position_reporter_tick(&live->reporter, &player->body, &player->previous, events, input->jump);
    const mover *m = &player->body.mover;
    bool is_untold = live->touched_portal && !same_place(&live->reporter.position, &m->position);
    if (is_untold || (mover_stands(m) && is_rounding_portal(live)))
        position_reporter_send_position(&live->reporter, &player->body);
    live->touched_portal = false;
    use_action_tick(live);
}

static acd_status check_options(const acd_live_options *o, acd_error *error) {
    const acd_rules *rules = o->rules;
    if (rules && (rules->over_ledges || rules->jump_speed != 0 || rules->air_steering != 0 ||
                  (rules->gravity != 0 && rules->gravity != 9.8f)))
        return error_set(
            error, ACD_ERROR_ARGUMENT,
            "the arcade rules, and any that change jumps or falls, are not for a server");
    acd_status status = check_text_for_server("account name", o->account, LONGEST_ACCOUNT, error);
    if (status == ACD_OK)
        status = check_text_for_server("password", o->password, LONGEST_PASSWORD, error);
    if (status == ACD_OK && (o->character || o->create_character))
        status = check_text_for_server("character's name", o->character, LONGEST_CHARACTER, error);
    return status;
}

static bool is_demo_world(const acd_world *world) {
    arena memory = {0};
    dat_bytes town;
    bool is_demo = dat_read(world->files.cell, DEMO_TOWN, &memory, &town, NULL) == ACD_OK &&
                   crc32(0, town.bytes, (uInt)town.size) == DEMO_TOWN_CRC;
    arena_free(&memory);
    return is_demo;
}

static void join_parts(acd_live *live, const acd_world *world, const acd_live_options *o) {
    connection *link = &live->link;
    snprintf(link->account, sizeof link->account, "%s", o->account);
    snprintf(link->password, sizeof link->password, "%s", o->password);
    link->test_server_only = !o->allow_demo_world && is_demo_world(world);
    link->user = live;
    link->on_message = inbox_take;
    live->login = (login){.link = link,
                          .may_create = o->create_character,
                          .portal_iteration = dat_iteration(world->files.portal),
                          .cell_iteration = dat_iteration(world->files.cell),
                          .tell = warn,
                          .user = live};
    snprintf(live->login.wanted, sizeof live->login.wanted, "%s", o->character ? o->character : "");
    live->reporter = (position_reporter){.link = link, .airborne_heartbeat = o->airborne_heartbeat};
    live->on_text = o->on_text;
    live->user = o->user;
    live->character.store = &live->player->view->world->assets;
    live->player->server =
        (player_server){.steer = steer, .event = on_event, .ticked = on_tick, .user = live};
    serve_player(live);
}

acd_status acd_live_create(acd_world *world, const acd_live_options *options, acd_live **live,
                           acd_error *error) {
    acd_live_options asked = options ? *options : (acd_live_options){0};
    *live = NULL;
    acd_status status = check_options(&asked, error);
    if (status != ACD_OK)
        return status;
    acd_live *made = calloc(1, sizeof *made);
    if (!made)
        return error_no_memory(error);
    acd_player_options player = {.body.rules = asked.rules,
                                 .record_ticks = asked.record_ticks,
                                 .portal_seconds = asked.portal_seconds};
    status = acd_player_create(world, &player, &made->player, error);
    if (status == ACD_OK)
        status = objects_init(&made->objects, made->player, error);
    if (status != ACD_OK) {
        acd_live_free(made);
        return status;
    }
    join_parts(made, world, &asked);
    *live = made;
    return ACD_OK;
}

void acd_live_free(acd_live *live) {
    if (!live)
        return;
    objects_free(&live->objects);
    learned_scene_free(&live->learned);
    character_free(&live->character);
    connection_free(&live->link);
    acd_player_free(live->player);
    free(live);
}

acd_player *acd_live_player(acd_live *live) {
    return live->player;
}

static void note_place_and_time(acd_live *live) {
    const acd_player *player = live->player;
    live->objects.now = live->link.now - live->link.began;
    live->objects.here =
        player->phase == ACD_PHASE_LOADING ? player->trip.destination : player->body.mover.position;
}

void acd_live_receive(acd_live *live, double now, const void *bytes, size_t size) {
    note_place_and_time(live);
    connection_receive(&live->link, now, bytes, size);
}

static void watch_echoes(acd_live *live) {
    bool ignored = position_reporter_is_ignored(&live->reporter);
    if (ignored && !live->warned_of_silence)
        warn(live, "the server is ignoring the player's positions; it has the player somewhere "
                   "else (say @myloc), and a teleport would mend that");
    else if (!ignored && live->warned_of_silence)
        warn(live, "the server accepts the player's positions again");
    live->warned_of_silence = ignored;
}

static void publish_loaded_objects(acd_live *live) {
    object_table *objects = &live->objects;
    for (known_object *o = shape_loading_take(objects); o; o = shape_loading_take(objects)) {
        objects_publish(objects, o);
        remote_bodies_consider(objects, o);
        learned_scene_see(&live->learned, objects, o);
    }
}

acd_status acd_live_update(acd_live *live, double now, acd_error *error) {
    if (!isfinite(now))
        return error_set(error, ACD_ERROR_ARGUMENT, "the time is not a number");
    connection *link = &live->link;
    // The timers of the link and of the login, either of which may end the session.
    connection_update(link, now);
    login_update(&live->login);
    if (live->login.step == LOGIN_IN_WORLD && live->player->phase == ACD_PHASE_NOWHERE &&
        link->now - live->login.step_began > BODY_LIMIT)
        connection_lose(link, ACD_ERROR_TIMEOUT, "the server did not say where the character is");
    if (live->rescue_due != 0 && link->now > live->rescue_due)
        abandon_trip(live);
    // What the player has asked for.
    serve_player_update(live);
    recall_action_update(live);
    own_traveller_update(live);
    // The world around the player.
    note_place_and_time(live);
    publish_loaded_objects(live);
    remote_bodies_update(&live->objects);
    if (live->objects.out_of_memory || live->character.out_of_memory)
        connection_fail(link, ACD_ERROR_MEMORY, "out of memory");
    live->has_played |= live_is_reporting(live);
    watch_echoes(live);
    connection_flush(link);
    if (error && link->failure.status != ACD_OK)
        *error = link->failure;
    return link->failure.status;
}

bool acd_live_take(acd_live *live, acd_datagram *datagram) {
    return connection_take(&live->link, datagram);
}

void acd_live_log_off(acd_live *live) {
    // The server saves the character where it last heard of it.
    if (live_is_reporting(live) &&
        !same_place(&live->reporter.position, &live->player->body.mover.position))
        position_reporter_send_position(&live->reporter, &live->player->body);
    use_action_end(live);
    acd_player_stop(live->player);
    login_leave(&live->login);
}

void acd_live_list_objects(acd_live *live, acd_live_object_fn *visit, void *user) {
    note_place_and_time(live);
    remote_bodies_list(&live->objects, visit, user);
}

bool acd_live_find_object(acd_live *live, uint32_t id, acd_live_object *object) {
    note_place_and_time(live);
    return remote_bodies_find(&live->objects, id, object);
}

void acd_live_set_scene(acd_live *live, const acd_scene *scene) {
    live->player->server.known = scene;
    live->traveller_is_stale = true;
}

acd_status acd_live_export_scene(acd_live *live, char **scene_text, acd_error *error) {
    size_t left_out;
    *scene_text = NULL;
    acd_status status = learned_scene_text(&live->learned, live->player->server.known, scene_text,
                                           &left_out, error);
    if (left_out > 0)
        live_tell(live, ACD_TEXT_WARNING, "",
                  "the scene leaves out %zu portal%s that the player saw but did not take",
                  left_out, left_out == 1 ? "" : "s");
    return status;
}

// The doors and portals that were seen, and those of `known`, which may be NULL.
static acd_status make_scene_of_sights(acd_live *live, const acd_scene *known, acd_scene **scene,
                                       acd_error *error) {
    char *text = NULL;
    size_t left_out;
    acd_status status = learned_scene_text(&live->learned, known, &text, &left_out, error);
    if (status == ACD_OK)
        status = scene_parse(live->player->view->world, text, "the server's scene", scene, error);
    free(text);
    return status;
}

acd_status acd_live_record_route(acd_live *live, float tolerance, acd_nav **nav, acd_error *error) {
    acd_player *player = live->player;
    acd_world *world = player->view->world;
    const acd_scene *known = player->server.known;
    acd_scene *seen = NULL;
    acd_trace *trace = NULL;
    *nav = NULL;
    acd_status status = acd_player_trace(player, &trace, error);
    if (status != ACD_OK)
        return status;
    // Only a database knows the levers. But the server may have portals that it lacks.
    bool is_database = known && known->classes.count > 0;
    if (is_database)
        status = acd_nav_of_trace(world, trace, known, &player->traveller, tolerance, nav, error);
    if (!is_database || status == ACD_ERROR_BLOCKED) {
        status = make_scene_of_sights(live, is_database ? NULL : known, &seen, error);
        if (status == ACD_OK)
            status =
                acd_nav_of_trace(world, trace, seen, &player->traveller, tolerance, nav, error);
    }
    acd_trace_free(trace);
    acd_scene_free(seen);
    return status;
}
