#include "support/play.h"

#include "scene/scene_file.h"

play play_open(stage s, const char *rules, const char *scene, acd_player_options options) {
    play p = {.stage = s};
    acd_error error;
    acd_rules parsed;
    assert_ok(acd_parse_rules(rules, &parsed, &error), &error);
    assert_ok(scene ? scene_parse(s.world, scene, "scene", &p.scene, &error)
                    : acd_scene_read(s.world, NULL, &p.scene, &error),
              &error);
    options.scene = p.scene;
    options.body.rules = &parsed;
    assert_ok(acd_player_create(s.world, &options, &p.player, &error), &error);
    play_look(&p);
    return p;
}

play play_at(const char *location) {
    const acd_player_options options = {.body.skills =
                                            &(acd_skills){.run_rate = 1, .jump_skill = 100}};
    play p = play_open(stage_open(DEMO_DIR), "retail", NULL, options);
    play_place(&p, location);
    return p;
}

void play_close(play *p) {
    acd_player_free(p->player);
    acd_scene_free(p->scene);
    stage_close(&p->stage);
}

void play_place(play *p, const char *location) {
    acd_error error;
    acd_position at = stage_location(&p->stage, location);
    assert_ok(acd_player_place(p->player, &at, 0, &error), &error);
    play_look(p);
}

void play_look(play *p) {
    acd_player_get_state(p->player, &p->now);
    for (acd_event event; acd_player_poll(p->player, &event);) {
        p->events[event.kind]++;
        p->last[event.kind] = event;
    }
}

void play_ticks(play *p, int ticks) {
    for (int i = 0; i < ticks; i++) {
        acd_error error;
        assert_ok(acd_player_update(p->player, ACD_TICK, &error), &error);
        play_look(p);
    }
}

int play_until(play *p, acd_event_kind kind) {
    int ticks = 0;
    for (int before = p->events[kind]; p->events[kind] == before; ticks++) {
        assert_in_range(ticks, 0, 100000);
        play_ticks(p, 1);
    }
    return ticks;
}

void play_press(play *p, acd_key key) {
    acd_player_key(p->player, key, true);
}

void play_release(play *p, acd_key key) {
    acd_player_key(p->player, key, false);
}

float play_distance(const play *p, const char *location) {
    acd_position to = stage_location(&p->stage, location);
    return v3_length(acd_position_offset(&p->now.body.position, &to));
}
