// How near to the truth others are seen: a route follower by a second client, and the players and
// monsters of ACE's recordings. It prints the figures that docs/live.md gives.
#include "base/array.h"
#include "client/rig.h"
#include "protocol/recordings.h"
#include "transport/packet.h"

#include <stdlib.h>

typedef ARRAY(float) distances;

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static float at_share(const distances *sorted, float share) {
    return sorted->items[(size_t)(share * (float)(sorted->count - 1))];
}

static void sum_up(const char *name, distances *all) {
    size_t near = 0;
    qsort(all->items, all->count, sizeof *all->items, compare_floats);
    while (near < all->count && all->items[near] <= 1)
        near++;
    print_message("%s: %zu of %zu within 1 m; median %.2f m, 95 %% %.2f m, worst %.2f m\n", name,
                  near, all->count, (double)at_share(all, 0.5f), (double)at_share(all, 0.95f),
                  (double)at_share(all, 1));
}

// ---- A route follower

// Each tick of its way is compared with what the watcher shows one trip over the link later.
static distances watch_route(float delay) {
    rig *r = rig_start((server_options){.network.delay = delay});
    acd_scene *scene;
    acd_script *script;
    acd_script_runner *runner;
    assert_ok(acd_scene_read(r->world, NULL, &scene, NULL), NULL);
    server_add_scene(r->server, scene);
    rig_client *walker = rig_enter(r, "Walker"), *watcher = rig_enter(r, "Watcher");
    assert_ok(acd_script_parse(
                  r->view,
                  "go 0xA9B4012A [59.7 108.6 94.03]\ngo house_upstairs\ngo cellar_cellar\ngo "
                  "cottage_bedroom\ngo 0xA9B4001A [72.56 38.9 95.51]\ngo crossroads",
                  "the route", &script, NULL),
              NULL);
    assert_ok(acd_script_runner_create(script, NULL, &runner, NULL), NULL);
    acd_player_set_pilot(walker->player, acd_script_runner_steer, runner);
    ARRAY(acd_position) truth = {0};
    distances all = {0};
    size_t lag = (size_t)lroundf(2 * delay / ACD_TICK);
    acd_script_state state = {ACD_SCRIPT_RUNNING};
    while (state.outcome == ACD_SCRIPT_RUNNING) {
        rig_run(r, 2 * RIG_FRAME);
        acd_script_runner_get_state(runner, &state);
        acd_live_object seen;
        assert_true(acd_live_find_object(watcher->live, live_state(walker).id, &seen));
        assert_true(ARRAY_PUSH(truth, player_state(walker).pose));
        if (truth.count > lag)
            assert_true(ARRAY_PUSH(
                all, distance_between(truth.items[truth.count - 1 - lag], seen.object.position)));
    }
    assert_int_equal(state.outcome, ACD_SCRIPT_DONE);
    print_message("%.1f reports a second\n",
                  live_state(walker).reports / ((double)truth.count / 30));
    rig_finish(r);
    acd_script_runner_free(runner);
    acd_script_free(script);
    acd_scene_free(scene);
    free(truth.items);
    return all;
}

static void a_route_follower_is_seen_within_a_metre(void **state) {
    (void)state;
    for (int is_slow = 0; is_slow < 2; is_slow++) {
        distances all = watch_route(is_slow ? 0.1f : 0);
        sum_up(is_slow ? "100 ms each way" : "no delay", &all);
        assert_true(all.count > 1000 && at_share(&all, 0.95f) <= 1);
        free(all.items);
    }
}

// ---- Recordings

typedef struct {
    acd_live *live;
    double now;
    uint32_t watched, teleports;
    bool counts_teleports; // A monster's are only steps that ACE takes for it.
    acd_live_object seen;  // Before the datagram; its id is 0 if it is not shown.
    distances all;
} viewer;

static void compare_position(void *user, uint32_t opcode, uint32_t type, const void *body,
                             size_t size) {
    (void)type;
    viewer *v = user;
    message m;
    if (opcode != MSG_UPDATE_POSITION || load_u32(body) != v->watched)
        return;
    assert_null(message_read((const uint8_t *)body - 4, size + 4, &(arena){0}, &m, NULL));
    bool teleported = m.change.counters[COUNTER_TELEPORT] != v->teleports;
    v->teleports = m.change.counters[COUNTER_TELEPORT];
    if (teleported && !v->counts_teleports)
        v->seen.object.id = 0;
    if (v->seen.object.id)
        assert_true(
            ARRAY_PUSH(v->all, distance_between(v->seen.object.position, m.change.position)));
}

// Our player does as the recorded one said that it did, since a monster goes by where it is.
static void act_as_recorded(acd_player *player, const udp_datagram *d) {
    arena memory = {0};
    packet p;
    assert_true(packet_read(d->bytes, d->size, &memory, &p, NULL));
    reader r = reader_of(p.fragments, p.fragments_size);
    for (fragment f; fragment_read(&r, &f);) {
        message m;
        const char *problem = message_read(f.data, f.size, &memory, &m, NULL);
        if (problem || (m.kind != MSG_MOVE_TO_STATE && m.kind != MSG_AUTONOMOUS_POSITION))
            continue;
        acd_player_place(player, &m.report.position, ACD_PLACE_KEEP_MOTION, NULL);
        if (m.kind == MSG_MOVE_TO_STATE)
            acd_player_key(player, ACD_KEY_FORWARD, m.report.flags & RAW_FORWARD);
    }
    arena_free(&memory);
}

static void run_until(viewer *v, double time) {
    while (v->now < time) {
        double seconds = fmin(RIG_FRAME, time - v->now);
        v->now = fmin(v->now + RIG_FRAME, time);
        assert_ok(acd_player_update(acd_live_player(v->live), seconds, NULL), NULL);
        acd_live_update(v->live, v->now, NULL);
        if (!acd_live_find_object(v->live, v->watched, &v->seen))
            v->seen.object.id = 0;
    }
}

static distances watch_recording(const char *name, viewer v) {
    recording r = recording_named(name);
    acd_world *world;
    acd_live_options options = {"any", "any", "Any", .create_character = true,
                                .allow_demo_world = true};
    assert_ok(acd_world_open(DEMO_DIR, NULL, &world, NULL), NULL);
    assert_ok(acd_live_create(world, &options, &v.live, NULL), NULL);
    acd_live_listen(v.live, compare_position, &v);
    v.now = -1;
    for (const recorded_frame *f = r.frames.items; f < r.frames.items + r.frames.count; f++) {
        run_until(&v, f->time);
        if (f->udp.from.port == r.frames.items[0].udp.from.port)
            act_as_recorded(acd_live_player(v.live), &f->udp);
        else
            acd_live_receive(v.live, v.now, f->udp.bytes, f->udp.size);
    }
    acd_live_free(v.live);
    acd_world_close(world);
    recording_free(&r);
    for (size_t i = 0; i < v.all.count; i++)
        print_message("%.2f%c", (double)v.all.items[i], i + 1 < v.all.count ? ' ' : '\n');
    sum_up(name, &v.all);
    return v.all;
}

// That player did not send its keys again after a jump, so it is shown standing while it runs.
static void the_recorded_player_is_near_most_of_its_later_positions(void **state) {
    (void)state;
    distances all = watch_recording("others", (viewer){.watched = 0x50000003});
    assert_true(all.count > 20 && at_share(&all, 0.5f) < 1);
    free(all.items);
}

static void the_recorded_monster_is_kept_by_its_victim(void **state) {
    (void)state;
    distances all =
        watch_recording("monster", (viewer){.watched = 0x8000000C, .counts_teleports = true});
    assert_true(all.count > 20 && at_share(&all, 0.5f) < 1);
    free(all.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_route_follower_is_seen_within_a_metre),
        cmocka_unit_test(the_recorded_player_is_near_most_of_its_later_positions),
        cmocka_unit_test(the_recorded_monster_is_kept_by_its_victim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
