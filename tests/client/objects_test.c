// The world around a live player.
#include "client/client.h"
#include "client/rig.h"
#include "support/stage.h"

enum {
    HUMAN = 0x02000001,
    HUMAN_MOTIONS = 0x09000001,
    RUN_AND_FACE = 0x0001EE4F,
    HOUSE = 0x7A9B4F00,
    SWORD = 0x7A9B4F01,
};

static thing *add(rig *r, thing_type type, const char *loc) {
    const thing_options kinds[] = {
        [THING_CREATURE] = {type, "Guard", HUMAN, HUMAN_MOTIONS},
        [THING_DOOR] = {type, "Door", 0x02000004, 0x09000002},
        [THING_PORTAL] = {type, "Portal", 0x02000005, .destination = rig_place(r, "dungeon_hall")}};
    thing_options options = kinds[type];
    options.position = rig_place(r, loc);
    thing *added = thing_find(r->server, server_add(r->server, &options));
    rig_run(r, 0.5);
    return added;
}

static acd_position where(const rig_client *c) {
    return player_state(c).body.position;
}

static void use(rig *r, rig_client *c, uint32_t id) {
    assert_ok(acd_player_use(c->player, id, &c->error), &c->error);
    for (int frames = 0; live_state(c).is_using; frames++) {
        assert_true(frames < 600);
        rig_run(r, RIG_FRAME);
    }
}

static thing *stand_before_a_door(rig *r, rig_client *c) {
    rig_teleport(r, c, rig_place(r, "0xA9B4001D 81.6 99 94"));
    return add(r, THING_DOOR, "0xA9B40103 81.6 105.85 94.12");
}

static void a_door_blocks_until_it_is_used_from_afar(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    thing *door = stand_before_a_door(r, c);
    rig_hold(r, c, ACD_KEY_FORWARD, 2);
    assert_true(where(c).origin.y < 105.5f);
    rig_hold(r, c, ACD_KEY_BACK, 1.5);
    acd_live_object closed = rig_look(c, door->guid);
    use(r, c, 0);
    assert_true(door->state & ACD_STATE_ETHEREAL);
    assert_int_equal(door->motion.forward, MOTION_ON & 0xFFFF);
    rig_look(c, door->guid);
    rig_hold(r, c, ACD_KEY_FORWARD, 1);
    assert_true(where(c).origin.y > 107);
    acd_live_object open = rig_look(c, door->guid);
    assert_true(open.animation != closed.animation || open.frame != closed.frame);
    rig_finish(r);
}

static void a_door_does_not_turn_solid_around_the_player(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    thing *door = stand_before_a_door(r, c);
    use(r, c, door->guid);
    rig_teleport(r, c, door->is.position);
    thing_set_state(r->server, door, door->state & ~ACD_STATE_ETHEREAL);
    rig_hold(r, c, ACD_KEY_FORWARD, 0.3);
    assert_true(where(c).origin.y > 107);
    rig_run(r, 1);
    rig_hold(r, c, ACD_KEY_BACK, 2);
    assert_true(where(c).origin.y > 106);
    rig_finish(r);
}

static void a_locked_or_unreachable_door_says_so(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    thing *door = stand_before_a_door(r, c);
    door->is.locked = true;
    door->is.position.rotation = acd_rotation_of_heading(180); // A lock does not hold from behind.
    use(r, c, door->guid);
    assert_contains(c->text.bytes, "The door is locked!");
    rig_teleport(r, c, rig_place(r, "0xA9B4001D 81.6 118 94"));
    use(r, c, door->guid);
    assert_contains(c->text.bytes, "cannot get within reach of Door");
    rig_finish(r);
}

static void a_server_that_measures_reach_otherwise_leads_the_player_there(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    thing *door = stand_before_a_door(r, c);
    objects_find(&c->live->objects, door->guid)->use_radius = 50;
    use(r, c, door->guid);
    assert_true(door->state & ACD_STATE_ETHEREAL);
    rig_finish(r);
}

static void a_portal_works_by_touch_in_mid_jump_and_by_use(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    acd_position start = where(c);
    thing *portal_object = add(r, THING_PORTAL, "0xA9B40025 97.5 99.5 94");
    acd_player_key(c->player, ACD_KEY_FORWARD, true);
    rig_run(r, 0.2);
    acd_player_jump(c->player, 1);
    rig_run(r, 0.5);
    assert_int_equal(r->server->totals.teleports, 1);
    acd_player_stop(c->player);
    rig_teleport(r, c, start);
    acd_player_face(c->player, 180);
    use(r, c, portal_object->guid);
    rig_run(r, 1);
    assert_int_equal(where(c).cell, portal_object->is.destination.cell);
    assert_false(player_state(c).autorun);
    rig_finish(r);
}

static void a_portal_that_is_entered_too_soon_takes_the_player_when_it_can(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    thing *portal_object = add(r, THING_PORTAL, "0xA9B40025 97.5 98 94");
    play_teleport(rig_session(r, c), where(c));
    rig_run(r, 0.2);
    rig_hold(r, c, ACD_KEY_FORWARD, 0.4);
    assert_contains(c->text.bytes, "teleported too recently");
    rig_run(r, 4);
    assert_int_equal(where(c).cell, portal_object->is.destination.cell);

    rig_teleport(r, c, portal_object->is.position);
    play_teleport(rig_session(r, c), portal_object->is.position);
    rig_run(r, 0.2);
    rig_hold(r, c, ACD_KEY_FORWARD, 0.05);
    rig_run(r, 10);
    assert_int_equal(where(c).cell, portal_object->is.position.cell);
    rig_finish(r);
}

static float run_north(rig *r, rig_client *c) {
    rig_teleport(r, c, rig_place(r, "0xA9B40024 97.5 94.5 94"));
    rig_hold(r, c, ACD_KEY_FORWARD, 1);
    return where(c).origin.y;
}

static void a_creature_is_an_obstacle_until_it_goes(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    thing *guard = add(r, THING_CREATURE, "0xA9B40025 97.5 98 94");
    assert_near(run_north(r, c), 98 - 2 * 0.48, 0.3);
    things_broadcast(r->server, guard, thing_message(guard, MSG_PICKUP_EVENT, COUNTER_POSITION));
    assert_true(run_north(r, c) > 101);
    things_broadcast(r->server, guard, thing_position(guard));
    assert_true(run_north(r, c) < 98);
    things_broadcast(r->server, guard, thing_message(guard, MSG_DELETE_OBJECT, COUNTER_VISUAL));
    assert_true(run_north(r, c) > 101);
    assert_int_equal(rig_look(c, guard->guid).object.id, 0);
    rig_finish(r);
}

static void stale_messages_about_an_object_are_dropped(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    thing *portal_object = add(r, THING_PORTAL, "town_portal");
    message stale = thing_position(portal_object);
    portal_object->is.position.origin.x -= 1;
    message fresh = thing_position(portal_object), reborn = stale;
    reborn.change.counters[COUNTER_INSTANCE]++;
    reborn.change.counters[COUNTER_POSITION] += 9;
    things_broadcast(r->server, portal_object, fresh);
    things_broadcast(r->server, portal_object, stale);
    things_broadcast(r->server, portal_object, reborn);
    rig_run(r, 0.1);
    assert_near(rig_look(c, portal_object->guid).object.position.origin.x,
                portal_object->is.position.origin.x, 0);
    rig_finish(r);
}

static void objects_outlast_a_short_trip_and_return_after_a_long_one(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    acd_position start = where(c);
    thing *guard = add(r, THING_CREATURE, "0xA9B40025 97.5 98 94");
    for (int away = 15; away < 60; away += 30) {
        rig_teleport(r, c, rig_place(r, "dungeon_hall"));
        assert_int_equal(rig_look(c, guard->guid).object.id, 0);
        rig_run(r, away);
        assert_int_equal(objects_find(&c->live->objects, guard->guid) != NULL, away == 15);
        rig_teleport(r, c, start);
        assert_string_equal(rig_look(c, guard->guid).name, "Guard");
    }
    rig_finish(r);
}

static void changes_of_appearance_are_listed(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    thing *guard = add(r, THING_CREATURE, "0xA9B40025 97.5 98 94");
    uint32_t revision = rig_look(c, guard->guid).appearance.revision;
    message m = thing_message(guard, MSG_OBJ_DESC_EVENT, COUNTER_VISUAL);
    m.change.model = (model_changes){0x0400007E,
                                     {&(acd_palette_change){0x040002B6, 24, 8}, 1},
                                     {&(acd_texture_change){16, 0x05000098, 0x05012345}, 1},
                                     {&(acd_part_change){3, 0x01000103}, 1}};
    things_broadcast(r->server, guard, m);
    rig_run(r, 0.1);
    acd_appearance seen = rig_look(c, guard->guid).appearance;
    assert_int_not_equal(seen.revision, revision);
    assert_int_equal(seen.palettes[0].length, 8);
    assert_int_equal(seen.textures[0].new_texture, 0x05012345);
    assert_int_equal(seen.parts[0].model, 0x01000103);
    rig_finish(r);
}

static void a_house_admits_by_its_restrictions(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    thing *house = add(r, THING_PORTAL, "town_portal");
    uint32_t self = live_state(c).id;
    assert_int_equal(layer_house_access(c->player->layer, 0), ACD_HOUSE_CLOSED);
    const struct {
        uint32_t owner, open, guest;
        acd_house_access access;
    } cases[] = {{7, 0, 8, ACD_HOUSE_CLOSED},
                 {7, 1, 8, ACD_HOUSE_OPEN},
                 {7, 0, self, ACD_HOUSE_OPEN},
                 {self, 0, 8, ACD_HOUSE_OPEN},
                 {0, 0, 8, ACD_HOUSE_OPEN}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        message m = thing_description(house);
        m.object.weenie.flags |= WEENIE_HOUSE_OWNER | WEENIE_RESTRICTIONS;
        m.object.weenie.house_owner = cases[i].owner;
        m.object.weenie.restrictions = (house_restrictions){
            .open = cases[i].open, .guests = {&(attachment){cases[i].guest, 0}, 1}};
        things_broadcast(r->server, house, m);
        rig_run(r, 0.1);
        assert_int_equal(layer_house_access(c->player->layer, house->guid), cases[i].access);
    }
    rig_finish(r);
}

// Its doorway is from y = 99.5 to 100, at x = 100.
static stage build_a_house(uint32_t *room) {
    world_builder *w = wb_new_plain();
    *room = wb_house(w, v3(100, 104, WB_GROUND), 0);
    wb_restrict(w, *room, HOUSE);
    wb_restrict(w, *room + 1, HOUSE);
    return stage_build(w, "live_house");
}

static message private_house_at(acd_position at) {
    message house = {.kind = MSG_CREATE_OBJECT, .guid = HOUSE};
    house.object.physics = (physics_description){PHYSICS_POSITION, .position = at};
    house.object.weenie =
        (weenie_description){WEENIE_HOUSE_OWNER | WEENIE_RESTRICTIONS, .house_owner = 7};
    return house;
}

static bool gets_indoors(rig *r, rig_client *c) {
    rig_teleport(r, c, outdoors_at(100, 97, WB_GROUND, 0));
    rig_hold(r, c, ACD_KEY_FORWARD, 1.5);
    return id_is_room(where(c).cell);
}

static void a_house_stops_the_player_at_its_doorway_until_it_opens(void **state) {
    (void)state;
    uint32_t room;
    stage s = build_a_house(&room);
    rig *r =
        rig_start((server_options){.world = s.world, .start = outdoors_at(90, 90, WB_GROUND, 0)});
    rig_client *c = rig_enter(r, "Walker");
    assert_false(gets_indoors(r, c));
    const thing *self = thing_find(r->server, live_state(c).id);
    message house = private_house_at(where(c));
    for (uint32_t open = 0; open < 2; open++) {
        house.object.weenie.restrictions.open = open;
        session_send(self->owner, house);
        assert_int_equal(gets_indoors(r, c), open);
    }
    rig_finish(r);
    stage_close(&s);
}

static void a_player_can_log_in_between_the_rooms_of_an_undescribed_house(void **state) {
    (void)state;
    uint32_t room;
    stage s = build_a_house(&room);
    acd_position threshold = indoors_at(room, 100, 100.1f, WB_GROUND + 0.05f, 0);
    rig *r = rig_start((server_options){.world = s.world, .start = threshold});
    assert_near(distance_between(where(rig_enter(r, "Walker")), threshold), 0, 0.1);
    rig_finish(r);
    stage_close(&s);
}

static void a_closed_house_refuses_no_teleport_and_no_correction(void **state) {
    (void)state;
    uint32_t room;
    stage s = build_a_house(&room);
    rig *r =
        rig_start((server_options){.world = s.world, .start = outdoors_at(90, 90, WB_GROUND, 0)});
    rig_client *c = rig_enter(r, "Walker");
    thing *self = thing_find(r->server, live_state(c).id);
    session_send(self->owner, private_house_at(where(c)));
    acd_position threshold = indoors_at(room, 100, 100.1f, WB_GROUND + 0.05f, 0);
    rig_teleport(r, c, threshold);
    assert_near(distance_between(where(c), threshold), 0, 0.1);
    assert_false(gets_indoors(r, c));

    self->is.position = threshold;
    self->counters[COUNTER_FORCE_POSITION]++;
    session_send(self->owner, thing_position(self));
    rig_run(r, 0.5);
    assert_near(distance_between(where(c), threshold), 0, 0.1);
    assert_false(gets_indoors(r, c));
    rig_finish(r);
    stage_close(&s);
}

static void a_held_item_is_forgotten_after_its_holder(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    thing *guard = add(r, THING_CREATURE, "0xA9B40025 97.5 98 94");
    message sword = {.kind = MSG_CREATE_OBJECT, .guid = SWORD};
    sword.object.physics = (physics_description){PHYSICS_PARENT, .parent = {guard->guid, 1}};
    things_broadcast(r->server, guard, sword);
    rig_run(r, 45);
    assert_non_null(objects_find(&c->live->objects, SWORD));
    rig_teleport(r, c, rig_place(r, "dungeon_hall"));
    rig_run(r, 85);
    assert_null(objects_find(&c->live->objects, SWORD));
    rig_finish(r);
}

typedef struct {
    float longest_step, worst_lag, highest;
} watching;

// Runs for a while, with `watcher` looking at an object on every frame.
static watching watch(rig *r, rig_client *watcher, uint32_t id, const rig_client *truth,
                      double seconds) {
    watching w = {0};
    acd_position last = rig_look(watcher, id).object.position;
    for (int frames = 0; frames < seconds / RIG_FRAME; frames++) {
        rig_run(r, RIG_FRAME);
        acd_position seen = rig_look(watcher, id).object.position;
        w.longest_step = max_float(w.longest_step, distance_between(last, seen));
        w.worst_lag = max_float(w.worst_lag, truth ? distance_between(where(truth), seen) : 0);
        w.highest = max_float(w.highest, seen.origin.z);
        last = seen;
    }
    return w;
}

static void two_clients_see_each_other_move_and_speak(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *pair[] = {rig_enter(r, "Ada"), rig_enter(r, "Bob")};
    for (int i = 0; i < 2; i++) {
        rig_client *runner = pair[i], *watcher = pair[!i];
        uint32_t id = live_state(runner).id;
        acd_player_key(runner->player, ACD_KEY_FORWARD, true);
        acd_player_key(runner->player, ACD_KEY_TURN_LEFT, true);
        watching w = watch(r, watcher, id, runner, 4);
        assert_true(w.worst_lag < 0.8f);    // A tenth of a second at a run.
        assert_true(w.longest_step < 0.3f); // A frame at a run is 0.13 m, and a tick twice that.
        acd_player_stop(runner->player);
        watch(r, watcher, id, runner, 1);
        acd_player_jump(runner->player, 1);
        assert_near(watch(r, watcher, id, runner, 3).highest, 94 + 1.636, 0.1);
        acd_live_object seen = rig_look(watcher, id);
        assert_near(distance_between(seen.object.position, where(runner)), 0, 0.02);
        assert_int_equal(seen.role, ACD_LIVE_PLAYER);
        assert_int_equal(seen.animation, player_state(runner).body.animation);
    }
    assert_int_equal(acd_live_say(pair[0]->live, "Well met", NULL), ACD_OK);
    rig_run(r, 0.1);
    assert_contains(pair[1]->text.bytes, "+Ada: Well met");
    acd_live_log_off(pair[0]->live);
    rig_await(r, pair[0], ACD_LIVE_CLOSED);
    assert_int_equal(rig_look(pair[1], live_state(pair[0]).id).object.id, 0);
    rig_finish(r);
}

static void a_creature_runs_to_a_place_turns_and_chases(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    thing *guard = add(r, THING_CREATURE, "0xA9B40025 97.5 98 94");
    acd_position goal = rig_place(r, "0xA9B40025 97.5 115 94");
    movement order = {MOVEMENT_TO_POSITION,
                      .cell = goal.cell,
                      .origin = goal.origin,
                      .param_flags = RUN_AND_FACE,
                      .speed = 1,
                      .run_rate = 1.5f,
                      .heading = 90,
                      .fail_distance = 100,
                      .distance_to_object = 0.6f};
    thing_move(r->server, guard, order, false);
    assert_true(watch(r, c, guard->guid, NULL, 5).longest_step < 0.25f);
    acd_position seen = rig_look(c, guard->guid).object.position;
    assert_near(distance_between(seen, goal), 0.6 + 0.679, 0.25); // From the edge of its body.
    assert_near(acd_heading_of_rotation(seen.rotation), 90, 0.1);

    thing_move(r->server, guard, (movement){MOVEMENT_TURN_TO_OBJECT, .target = live_state(c).id},
               false);
    watch(r, c, guard->guid, NULL, 1.5);
    assert_near(acd_heading_of_rotation(rig_look(c, guard->guid).object.position.rotation), 180, 1);

    // Unwatched too, since it is an obstacle.
    order.type = MOVEMENT_TO_OBJECT;
    order.target = live_state(c).id;
    order.distance_to_object = 1;
    thing_move(r->server, guard, order, false);
    rig_run(r, 8);
    acd_object obstacle_now;
    assert_true(acd_layer_get(c->player->layer, guard->guid, &obstacle_now));
    assert_near(distance_between(obstacle_now.position, where(c)), 2.2, 0.5);
    rig_finish(r);
}

static void nobody_is_shown_in_a_wall(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    thing *guard = add(r, THING_CREATURE, "0xA9B4001D 85 100 94");
    thing_move(r->server, guard, (movement){.state_flags = HAS_FORWARD, .forward = 7}, true);
    watch(r, c, guard->guid, NULL, 4);
    acd_position at_wall = rig_look(c, guard->guid).object.position;
    assert_true(at_wall.origin.y > 104 && at_wall.origin.y < 105.5f);

    // The server's word is that it stands a little way into the wall.
    thing_move(r->server, guard, (movement){0}, true);
    guard->is.position = at_wall;
    guard->is.position.origin.y += 0.3f;
    things_broadcast(r->server, guard, thing_position(guard));
    watch(r, c, guard->guid, NULL, 3);
    assert_true(rig_look(c, guard->guid).object.position.origin.y < 105.5f);

    // And now that it is beyond the wall.
    guard->is.position = rig_place(r, "cottage_bedroom");
    things_broadcast(r->server, guard, thing_position(guard));
    watch(r, c, guard->guid, NULL, 3);
    assert_near(distance_between(rig_look(c, guard->guid).object.position, guard->is.position), 0,
                0.05);
    rig_finish(r);
}

static void a_guest_who_is_added_may_enter_at_once_and_an_administrator_always(void **state) {
    (void)state;
    uint32_t room;
    stage s = build_a_house(&room);
    rig *r =
        rig_start((server_options){.world = s.world, .start = outdoors_at(90, 90, WB_GROUND, 0)});
    rig_client *c = rig_enter(r, "Walker");
    session *own = rig_session(r, c);
    session_send(own, private_house_at(where(c)));
    for (uint32_t guests = 2; guests-- > 0;) {
        session_send(own,
                     (message){.kind = MSG_UPDATE_RESTRICTIONS,
                               .guid = HOUSE,
                               .restrictions.guests = {&(attachment){live_state(c).id}, guests}});
        assert_int_equal(gets_indoors(r, c), guests);
    }
    message self = thing_description(own->player);
    self.object.weenie.behavior |= BEHAVIOR_PASSES_HOUSES;
    session_send(own, self);
    assert_true(gets_indoors(r, c));
    rig_finish(r);
    stage_close(&s);
}

static void a_creature_in_a_room_out_of_sight_is_forgotten_and_then_sent_again(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    acd_position far_room = rig_place(r, "0x0143010A [100 -20 -5.995]");
    rig_teleport(r, c, far_room);
    thing *guard = add(r, THING_CREATURE, "0x0143010A [102 -20 -5.995]");
    rig_teleport(r, c, rig_place(r, "dungeon_entrance"));
    rig_run(r, 26);
    assert_non_null(objects_find(&c->live->objects, guard->guid));
    rig_run(r, 7);
    assert_null(objects_find(&c->live->objects, guard->guid));
    rig_teleport(r, c, far_room);
    assert_non_null(objects_find(&c->live->objects, guard->guid));
    rig_finish(r);
}

static void a_way_round_a_portal_is_reported_at_its_bends(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker");
    add(r, THING_PORTAL, "0xA9B40025 97.5 99.5 94");
    rig_teleport(r, c, rig_place(r, "0xA9B40025 95.6 96.5 94"));
    // A bend of 90 degrees, between two reports of the keys.
    acd_player_key(c->player, ACD_KEY_FORWARD, true);
    rig_run(r, 0.65);
    c->player->body.mover.position.rotation = acd_rotation_of_heading(90);
    rig_run(r, 0.4);
    assert_true(where(c).origin.x > 98.3f);
    assert_int_equal(r->server->totals.teleports, 1);
    rig_finish(r);
}

static void the_radar_shows_what_the_server_marks_for_it(void **state) {
    (void)state;
    rig *r = rig_start((server_options){0});
    rig_client *c = rig_enter(r, "Walker"), *other = rig_enter(r, "Other");
    uint32_t portal = add(r, THING_PORTAL, "0xA9B4001D 90 99 94")->guid;
    uint32_t guard = add(r, THING_CREATURE, "0xA9B4001D 86 99 94")->guid;
    uint32_t door = stand_before_a_door(r, c)->guid;
    rig_run(r, 1);
    assert_int_equal(rig_look(c, portal).blip_color, 0xBF63FF);
    assert_int_equal(rig_look(c, guard).blip_color, 0xFFFF80);
    assert_int_equal(rig_look(c, door).blip_color, 0);
    assert_int_equal(rig_look(c, live_state(other).id).blip_color, 0xFFFFFF);
    assert_int_equal(rig_look(c, live_state(c).id).blip_color, 0);
    rig_finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_blocks_until_it_is_used_from_afar),
        cmocka_unit_test(a_door_does_not_turn_solid_around_the_player),
        cmocka_unit_test(a_locked_or_unreachable_door_says_so),
        cmocka_unit_test(a_server_that_measures_reach_otherwise_leads_the_player_there),
        cmocka_unit_test(a_portal_works_by_touch_in_mid_jump_and_by_use),
        cmocka_unit_test(a_portal_that_is_entered_too_soon_takes_the_player_when_it_can),
        cmocka_unit_test(a_creature_is_an_obstacle_until_it_goes),
        cmocka_unit_test(stale_messages_about_an_object_are_dropped),
        cmocka_unit_test(objects_outlast_a_short_trip_and_return_after_a_long_one),
        cmocka_unit_test(changes_of_appearance_are_listed),
        cmocka_unit_test(a_house_admits_by_its_restrictions),
        cmocka_unit_test(a_house_stops_the_player_at_its_doorway_until_it_opens),
        cmocka_unit_test(a_player_can_log_in_between_the_rooms_of_an_undescribed_house),
        cmocka_unit_test(a_closed_house_refuses_no_teleport_and_no_correction),
        cmocka_unit_test(a_held_item_is_forgotten_after_its_holder),
        cmocka_unit_test(two_clients_see_each_other_move_and_speak),
        cmocka_unit_test(a_creature_runs_to_a_place_turns_and_chases),
        cmocka_unit_test(nobody_is_shown_in_a_wall),
        cmocka_unit_test(a_guest_who_is_added_may_enter_at_once_and_an_administrator_always),
        cmocka_unit_test(a_creature_in_a_room_out_of_sight_is_forgotten_and_then_sent_again),
        cmocka_unit_test(a_way_round_a_portal_is_reported_at_its_bends),
        cmocka_unit_test(the_radar_shows_what_the_server_marks_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
