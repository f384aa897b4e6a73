// Nonsense from a server ends in an error at worst.
#include "client/client.h"
#include "client/rig.h"
#include "protocol/recordings.h"

static void check_object(void *user, const acd_live_object *o) {
    (void)user;
    assert_true(v3_is_finite(o->object.position.origin));
    assert_true(isfinite(quat_dot(o->object.position.rotation, o->object.position.rotation)));
}

static void spoil(server *dice, uint8_t *bytes, size_t size) {
    static const uint32_t words[] = {0,          0xFFFFFFFF, 0x7FC00000, 0x7F800000,
                                     0x7F7FFFFF, 0xFF7FFFFF, 0x80000000, 0x00000001};
    for (uint32_t changes = 1 + server_random(dice) % 3; changes > 0 && size >= 12; changes--) {
        size_t at = 8 + server_random(dice) % (size - 11);
        if (server_random(dice) % 2)
            bytes[at] = (uint8_t)server_random(dice);
        else
            memcpy(bytes + at / 4 * 4, &words[server_random(dice) % COUNT_OF(words)], 4);
    }
}

// Gives each object's counters to the message, so that it is not simply dropped as stale.
static void make_fresh(const acd_live *live, message *m) {
    const known_object *o = objects_find(&live->objects, m->guid);
    if (o && (m->kind == MSG_UPDATE_POSITION || m->kind == MSG_UPDATE_MOTION ||
              m->kind == MSG_SET_STATE || m->kind == MSG_VECTOR_UPDATE))
        for (int i = 0; i < COUNTER_COUNT; i++)
            m->change.counters[i] = o->counters[i] + (i <= COUNTER_VECTOR);
}

static void hear_spoiled(rig *r, rig_client *c, const json *line) {
    uint8_t bytes[1024];
    size_t size = bytes_of_hex(json_get(line, "hex")->text, bytes, sizeof bytes);
    spoil(r->server, bytes, size);
    arena memory = {0};
    buffer shown = {0};
    message m;
    buffer_text(&shown, "{");
    bool sound = !message_read(bytes, size, &memory, &m, &shown);
    buffer_text(&shown, "}");
    assert_int_equal(json_lines_parse(shown.bytes, &memory).count, 1);
    // What the recording says of its player is said of a townsperson instead, every other time.
    if (m.guid == FIRST_PLAYER && m.kind != MSG_CREATE_OBJECT && server_random(r->server) % 2)
        m.guid = 0x7A9B4004;
    if (m.kind == MSG_UPDATE_MOTION && server_random(r->server) % 4 == 0)
        m.change.movement.type = MOVEMENT_TO_OBJECT + server_random(r->server) % 4;
    make_fresh(c->live, &m);
    if (sound && m.kind != MSG_LOG_OFF && m.kind != MSG_PLAYER_TELEPORT)
        inbox_take(c->live, &m);
    buffer_free(&shown);
    arena_free(&memory);
}

static void spoiled_messages_leave_every_position_finite(void **state) {
    (void)state;
    arena memory = {0};
    json lines = recording_lines("tour", ".jsonl", &memory);
    for (uint32_t seed = 0; seed < 20; seed++) {
        rig *r = rig_start((server_options){.network.seed = seed, .lax = true});
        rig_client *c = rig_enter(r, "Walker");
        for (size_t i = 0; i < lines.count && c->status == ACD_OK; i++) {
            hear_spoiled(r, c, &lines.items[i]);
            rig_run(r, 2 * RIG_FRAME);
            acd_live_list_objects(c->live, check_object, NULL);
        }
        assert_null(strstr(r->log.bytes, "impossible numbers"));
        rig_free(r);
    }
    arena_free(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spoiled_messages_leave_every_position_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
