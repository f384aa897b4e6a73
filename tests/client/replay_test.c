// The client is fed what a real ACE server said to another client.
#include "client/rig.h"
#include "protocol/recordings.h"

#include <stdio.h>

typedef struct {
    size_t arrival_count;
    acd_position arrivals[8], corrected_to;
    acd_live_state state;
    acd_status status;
    acd_error error;
    char warnings[512], heard[4096];
    int login_completes;
    bool door_opened;
} outcome;

typedef struct {
    acd_live *live;
    double now;
    outcome seen;
    assembler said;
} listener;

static void keep_text(void *user, acd_text_kind kind, const char *speaker, const char *text) {
    (void)speaker;
    char *heard = ((outcome *)user)->heard;
    snprintf(heard + strlen(heard), sizeof((outcome *)user)->heard - strlen(heard), "%s\n", text);
    if (kind == ACD_TEXT_WARNING)
        snprintf(((outcome *)user)->warnings, sizeof((outcome *)user)->warnings, "%s", text);
}

static void count_login_complete(void *user, const assembled *whole) {
    ((outcome *)user)->login_completes += whole->size == 12 && load_u32(whole->bytes + 8) == 0xA1;
}

static void note_open_door(void *user, const acd_live_object *o) {
    if (o->role == ACD_LIVE_DOOR && (o->object.state & ACD_STATE_ETHEREAL))
        ((outcome *)user)->door_opened = true;
}

static void take_datagrams(listener *l) {
    arena memory = {0};
    packet p;
    for (acd_datagram d; acd_live_take(l->live, &d);) {
        assert_true(packet_read(d.bytes, d.size, &memory, &p, NULL));
        reader r = reader_of(p.fragments, p.fragments_size);
        for (fragment f; fragment_read(&r, &f);)
            assembler_add(&l->said, &f, count_login_complete, &l->seen);
    }
    arena_free(&memory);
}

static void run_frame(listener *l, double seconds) {
    acd_player *player = acd_live_player(l->live);
    acd_player_state now;
    uint32_t corrections = l->seen.state.corrections;
    acd_live_get_state(l->live, &l->seen.state);
    acd_player_get_state(player, &now);
    if (l->seen.state.corrections > corrections)
        l->seen.corrected_to = now.body.position;
    l->now += seconds;
    assert_int_equal(acd_player_update(player, seconds, NULL), ACD_OK);
    l->seen.status = acd_live_update(l->live, l->now, &l->seen.error);
    take_datagrams(l);
    acd_live_list_objects(l->live, note_open_door, &l->seen);
    for (acd_event e; acd_player_poll(player, &e);)
        if (e.kind == ACD_EVENT_ARRIVED)
            l->seen.arrivals[l->seen.arrival_count++] = e.position;
}

static uint16_t port_of_connection(const recording *r, int connection) {
    for (size_t i = 0; i < r->frames.count; i++)
        if ((load_u32(r->frames.items[i].udp.bytes + 4) & PACKET_LOGIN_REQUEST) &&
            --connection == 0)
            return r->frames.items[i].udp.from.port;
    return 0;
}

// With `garbled`, each datagram is also heard cut short and twice, and neighbours swap places.
static outcome listen_to(const char *name, int connection, bool garbled) {
    recording r = recording_named(name);
    uint16_t port = port_of_connection(&r, connection);
    acd_world *world;
    listener l = {.said.next = 1, .now = -1};
    acd_live_options options = {"testaccount",           "any",           "Tester",
                                .on_text = keep_text,    .user = &l.seen, .create_character = true,
                                .allow_demo_world = true};
    assert_int_equal(acd_world_open(DEMO_DIR, NULL, &world, NULL), ACD_OK);
    assert_int_equal(acd_live_create(world, &options, &l.live, NULL), ACD_OK);
    for (size_t i = 0; i < r.frames.count; i++) {
        size_t heard = garbled && i > 3 && (i ^ 1) < r.frames.count ? i ^ 1 : i;
        const udp_datagram *d = &r.frames.items[heard].udp;
        while (l.now < r.frames.items[i].time)
            run_frame(&l, RIG_FRAME);
        for (int copy = garbled ? 0 : 2; d->to.port == port && copy < 3; copy++)
            acd_live_receive(l.live, l.now, d->bytes, copy == 0 ? d->size - 1 : d->size);
        run_frame(&l, 0);
    }
    acd_live_free(l.live);
    acd_world_close(world);
    assembler_free(&l.said);
    recording_free(&r);
    return l.seen;
}

static acd_position position_in(const json *fields) {
    acd_position p = {.rotation = QUAT_IDENTITY};
    assert_true(json_id(json_get(fields, "cell"), &p.cell));
    assert_true(json_vec3(json_get(fields, "origin"), &p.origin));
    return p;
}

// Where the recorded client said that it stood, each time that it had sent LoginComplete.
static void assert_same_arrivals(const char *name, const outcome *seen, size_t count) {
    arena memory = {0};
    json lines = recording_lines(name, ".jsonl", &memory);
    size_t found = 0;
    bool has_arrived = false;
    for (const json *line = lines.items; line < lines.items + lines.count; line++) {
        const char *kind = json_get(line, "name")->text;
        has_arrived |= strcmp(kind, "LoginComplete") == 0;
        if (!has_arrived || strcmp(kind, "AutonomousPosition") != 0)
            continue;
        acd_position recorded = position_in(json_get(json_get(line, "fields"), "position"));
        assert_int_equal(seen->arrivals[found].cell, recorded.cell);
        // That client stood exactly where it was put. Ours settles on the ground.
        assert_near(distance_between(seen->arrivals[found++], recorded), 0, 0.2);
        has_arrived = false;
    }
    assert_int_equal(found, count);
    assert_int_equal(seen->arrival_count, count);
    assert_int_equal(seen->login_completes, count);
    arena_free(&memory);
}

static void the_tour_gives_four_teleports_and_one_correction(void **state) {
    (void)state;
    for (int garbled = 0; garbled < 2; garbled++) {
        outcome seen = listen_to("tour", 1, garbled);
        assert_same_arrivals("tour", &seen, 1 + 4);
        assert_int_equal(seen.state.corrections, 1);
        acd_position last_ground = {0xA9B4001D, {81.6f, 102.5f, 94.005f}, QUAT_IDENTITY};
        assert_near(distance_between(seen.corrected_to, last_ground), 0, 0.01);
        assert_true(seen.door_opened);
        assert_contains(seen.error.message, "logged the character off");
    }
}

static void the_lossy_run_gives_one_teleport(void **state) {
    (void)state;
    outcome seen = listen_to("lossy", 1, false);
    assert_same_arrivals("lossy", &seen, 1 + 1);
    assert_int_equal(seen.state.corrections, 0);
}

static void each_refused_connection_gives_its_reason(void **state) {
    (void)state;
    outcome seen[4];
    for (int i = 0; i < 4; i++)
        seen[i] = listen_to("refused", i + 1, false);
    assert_contains(seen[0].error.message, "password entered for this account was not correct");
    assert_contains(seen[1].error.message, "logged in to from elsewhere");
    assert_contains(seen[2].warnings, "the account is in use");
    assert_contains(seen[3].error.message, "DAT files are incomplete");
}

static void deaths_and_refusals_are_counted_and_told_in_words(void **state) {
    (void)state;
    outcome dying = listen_to("death", 1, false), refused = listen_to("refusals", 1, false);
    assert_int_equal(dying.state.deaths, 2);
    assert_int_equal(dying.state.level, 1);
    assert_contains(dying.heard, "You have killed yourself.");
    assert_contains(refused.heard, "Your level is too low for that portal.");
    assert_contains(refused.heard, "You have not done the quest for that portal.");
    assert_null(strstr(dying.heard, "error 0x"));
    assert_null(strstr(refused.heard, "error 0x"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tour_gives_four_teleports_and_one_correction),
        cmocka_unit_test(the_lossy_run_gives_one_teleport),
        cmocka_unit_test(each_refused_connection_gives_its_reason),
        cmocka_unit_test(deaths_and_refusals_are_counted_and_told_in_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
