// Objects whose shapes are read by the world's loading thread, while the client is being drawn.
#include "client/client.h"
#include "client/rig.h"

#include <sched.h>

enum {
    DOOR = 0x02000004,
    DOOR_MOTIONS = 0x09000002,
};

static acd_world *world;
static rig *r;
static rig_client *c;

// The client has a world of its own, in which nothing else reads a door.
static int enter(void **state) {
    (void)state;
    acd_error error;
    r = rig_start((server_options){0});
    acd_world_options options = {.background_loading = true};
    assert_ok(acd_world_open(DEMO_DIR, &options, &world, &error), &error);
    r->world = world;
    // The rig's clock would not wait for the landblocks.
    acd_position start = rig_place(r, "0xA9B4001D 81.6 99 94");
    while (!world_load_ahead(world, &start, 0))
        sched_yield();
    c = rig_enter(r, "Walker");
    rig_teleport(r, c, start);
    rig_run(r, 3);
    return 0;
}

static int leave(void **state) {
    (void)state;
    rig_finish(r);
    acd_world_close(world);
    return 0;
}

static uint32_t add_door(void) {
    thing_options door = {THING_DOOR, "Door", DOOR, DOOR_MOTIONS};
    door.position = rig_place(r, "0xA9B40103 81.6 105.85 94.12");
    uint32_t id = server_add(r->server, &door);
    rig_run(r, 0.5);
    return id;
}

static void await_loader(void) {
    while (store_jobs_done(&world->store) < world->store.jobs_given)
        sched_yield();
}

static void no_frame_waits_for_a_door_which_then_blocks(void **state) {
    (void)state;
    rig_look(c, 0);
    // While this is held nothing can be read, so a frame that tried would never end.
    pthread_mutex_lock(&world->assets.lock);
    uint32_t id = add_door();
    assert_int_equal(rig_look(c, id).object.id, id);
    assert_false(live_state(c).knows_surroundings);
    pthread_mutex_unlock(&world->assets.lock);
    await_loader();

    pthread_mutex_lock(&world->assets.lock);
    rig_hold(r, c, ACD_KEY_FORWARD, 1.5);
    pthread_mutex_unlock(&world->assets.lock);
    assert_true(live_state(c).knows_surroundings);
    assert_near(player_state(c).body.position.origin.y, 105, 0.5);
    assert_int_not_equal(rig_look(c, id).animation, 0);
    assert_int_equal(c->live->learned.items.count, 1);
}

static void a_door_may_go_before_it_is_read(void **state) {
    (void)state;
    rig_look(c, 0);
    pthread_mutex_lock(&world->assets.lock);
    objects_forget(&c->live->objects, objects_find(&c->live->objects, add_door()));
    pthread_mutex_unlock(&world->assets.lock);
    await_loader();
    rig_hold(r, c, ACD_KEY_FORWARD, 0.2);
    assert_true(live_state(c).knows_surroundings);
    assert_int_equal(c->live->learned.items.count, 0);
}

static void a_client_that_is_not_drawn_reads_a_door_at_once(void **state) {
    (void)state;
    assert_true(objects_find(&c->live->objects, add_door())->is_obstacle);
    assert_int_equal(world->store.jobs_given, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(no_frame_waits_for_a_door_which_then_blocks, enter, leave),
        cmocka_unit_test_setup_teardown(a_door_may_go_before_it_is_read, enter, leave),
        cmocka_unit_test_setup_teardown(a_client_that_is_not_drawn_reads_a_door_at_once, enter,
                                        leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
