// Given the keys of a recording of the retail client, the client sends the same kinds of message in
// the same order. The recording is not shipped.
#include "base/words.h"
#include "client/client.h"
#include "client/rig.h"
#include "os/file.h"
#include "protocol/recordings.h"
#include "support/real_human.h"

#include <stdlib.h>

#define STEPS_DIR PUBLIC_DIR "/client-steps"

typedef struct {
    double time;
    message m;
} timed_message;

typedef struct {
    ARRAY(timed_message) all;
    arena memory;
} recorded_stretch;

static void read_stretch(const char *name, recorded_stretch *s) {
    json lines = json_lines_read(STEPS_DIR "/messages.jsonl", &s->memory);
    for (const json *line = lines.items; line < lines.items + lines.count; line++) {
        uint8_t bytes[256];
        timed_message next;
        size_t size = bytes_of_hex(json_get(line, "hex")->text, bytes, sizeof bytes);
        assert_non_null(scan_double(json_get(line, "time")->text, &next.time));
        assert_null(message_read(bytes, size, &s->memory, &next.m, NULL));
        if (strcmp(json_get(line, "stretch")->text, name) == 0)
            assert_true(ARRAY_PUSH(s->all, next));
    }
    assert_true(s->all.count > 0);
}

// P is a position, K the keys and J a jump.
static void add_letter(void *letters, const message *m) {
    if (m->kind == MSG_AUTONOMOUS_POSITION)
        buffer_text(letters, "P");
    else if (m->kind == MSG_MOVE_TO_STATE)
        buffer_text(letters, "K");
    else if (m->kind == MSG_JUMP)
        buffer_text(letters, "J");
}

static void hold_keys(acd_player *player, const movement_report *keys) {
    acd_player_key(player, ACD_KEY_FORWARD, keys->forward.command == MOTION_WALK_FORWARD);
    acd_player_key(player, ACD_KEY_BACK, keys->forward.command == MOTION_WALK_BACKWARDS);
    acd_player_key(player, ACD_KEY_TURN_RIGHT, keys->turn.command == MOTION_TURN_RIGHT);
    acd_player_key(player, ACD_KEY_TURN_LEFT, keys->turn.command == MOTION_TURN_LEFT);
    acd_player_key(player, ACD_KEY_JUMP, keys->contact & CONTACT_STANDING_JUMP);
}

// An order's object is not in the recording, so the player goes to its place.
static void act_out(rig *r, rig_client *c, const message *m) {
    if (m->kind == MSG_MOVE_TO_STATE)
        hold_keys(c->player, &m->report);
    else if (m->kind == MSG_JUMP)
        acd_player_key(c->player, ACD_KEY_JUMP, false);
    else if (m->kind == MSG_UPDATE_MOTION && !m->change.autonomous)
        thing_move(r->server, rig_session(r, c)->player, m->change.movement, false);
}

// What the retail client sent for a cause that keys and ticks cannot repeat, by its time.
static bool has_other_cause(const char *stretch, double time) {
    // The last 18 ms of a turn, which are less than a tick.
    if (strcmp(stretch, "run_turning") == 0 && fabs(time - 78.781) < 0.001)
        return true;
    static const double times[] = {
        101.847, 563.611, // The same keys again: the window lost the focus, or a spell was begun.
        558.656, 559.654, // The real animation of a change of stance moves the body.
    };
    for (size_t i = 0; i < COUNT_OF(times); i++)
        if (fabs(time - times[i]) < 0.001)
            return true;
    return false;
}

static void compare_stretch(const char *name, uint32_t run_skill) {
    if (!file_exists(STEPS_DIR "/messages.jsonl"))
        skip();
    recorded_stretch s = {0};
    read_stretch(name, &s);
    acd_world *world;
    assert_ok(acd_world_open(with_real_human(STEPS_DIR, "live_retail").text, NULL, &world, NULL),
              NULL);
    const timed_message *first = s.all.items;
    acd_position start = first->m.report.position;
    // The small world lacks the dungeon, so level ground stands in for it.
    if (id_is_room(start.cell))
        start = (acd_position){0xA9B4002A, {132.8f, 27.2f, 94.005f}, start.rotation};
    rig *r = rig_start((server_options){.world = world, .start = start});
    rig_client *c = rig_enter(r, "Walker");
    session_send(rig_session(r, c), (message){.kind = MSG_UPDATE_ATTRIBUTE,
                                              .stat.value = {ATTRIBUTE_QUICKNESS, .start = 10}});
    session_send(rig_session(r, c), (message){.kind = MSG_UPDATE_SKILL,
                                              .stat.value = {SKILL_RUN, .ranks = run_skill - 10}});
    // A stretch that begins with a position was under way, with a key down if the next lets it go.
    bool is_under_way = first->m.kind == MSG_AUTONOMOUS_POSITION;
    const message *second = &first[1].m;
    acd_player_key(c->player, ACD_KEY_TURN_LEFT, is_under_way && second->kind == MSG_MOVE_TO_STATE);
    rig_run(r, 0.1);
    if (is_under_way)
        position_reporter_send_position(&c->live->reporter, &c->player->body);
    buffer recorded = {0}, sent = {0};
    r->server->on_report = add_letter;
    r->server->report_user = &sent;
    double offset = r->now - first->time;
    for (const timed_message *t = first; t < first + s.all.count; t++) {
        rig_run(r, t->time + offset - r->now);
        // That key was not recorded, so what it has done is undone.
        if (is_under_way && &t->m == second && second->kind == MSG_MOVE_TO_STATE)
            assert_ok(
                acd_player_place(c->player, &second->report.position, ACD_PLACE_KEEP_MOTION, NULL),
                NULL);
        act_out(r, c, &t->m);
        if (!has_other_cause(name, t->time))
            add_letter(&recorded, &t->m);
    }
    rig_run(r, 0.3);
    assert_string_equal(sent.bytes, recorded.bytes);
    rig_finish(r);
    acd_world_close(world);
    buffer_free(&recorded);
    buffer_free(&sent);
    free(s.all.items);
    arena_free(&s.memory);
}

static void each_stretch_gives_the_same_messages(void **state) {
    (void)state;
    compare_stretch("back_and_run", 40);
    compare_stretch("run_turning", 40);
    compare_stretch("slope_and_order", 40);
    compare_stretch("flat_runs", 110);
    compare_stretch("standing_jumps", 110);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stretch_gives_the_same_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
