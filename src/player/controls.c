// Keys, gathered into the input of the next tick.
#include "player/player.h"

#include <assert.h>

enum {
    FULL_CHARGE_TICKS = 30
};

// The body takes a charge of 0 as no jump; this one gives the lowest there is.
#define LEAST_EXTENT 0.001f

static_assert(ACD_KEY_FORWARD == 2 * AXIS_FORWARD && ACD_KEY_RIGHT == 2 * AXIS_SIDESTEP &&
                  ACD_KEY_TURN_RIGHT == 2 * AXIS_TURN,
              "two keys for each axis, in its order");

static bool is_down(const controls *keys, unsigned key) {
    return keys->down >> key & 1;
}

float controls_charge(const controls *keys) {
    return keys->charge_ticks < 0 ? -1 : (float)keys->charge_ticks / FULL_CHARGE_TICKS;
}

void acd_player_face(acd_player *player, float heading) {
    if (!isfinite(heading) || player->phase != ACD_PHASE_IN_WORLD)
        return;
    player->controls.once.face = true;
    player->controls.once.heading = heading;
}

void acd_player_jump(acd_player *player, float extent) {
    if (player->phase == ACD_PHASE_IN_WORLD)
        player->controls.once.jump = clamp_float(extent, LEAST_EXTENT, 1);
    player->controls.charge_ticks = -1;
}

static void change_jump_key(acd_player *player, bool down) {
    controls *keys = &player->controls;
    if (!down && keys->charge_ticks >= 0) {
        acd_player_jump(player, controls_charge(keys));
    } else if (down && player->body.mover.rules.jump_speed != 0) {
        acd_player_jump(player, 1);
    } else if (down && player->phase == ACD_PHASE_IN_WORLD) {
        keys->once.charge = 1;
        keys->charge_ticks = 0;
    }
}

void acd_player_key(acd_player *player, acd_key key, bool down) {
    controls *keys = &player->controls;
    if ((unsigned)key > ACD_KEY_AUTORUN)
        return;
    // A keyboard repeats a held key.
    if (key != ACD_KEY_AUTORUN && is_down(keys, key) == down)
        return;
    set_flag(&keys->down, 1u << key, down);
    if (key == ACD_KEY_JUMP)
        change_jump_key(player, down);
    // Keys come in pairs, one pair an axis. Of two that are down, the later wins.
    if (down && key < 2 * AXES)
        keys->latest[key / 2] = key % 2 ? -1 : 1;
    if (down && (key == ACD_KEY_AUTORUN || key == ACD_KEY_FORWARD || key == ACD_KEY_BACK))
        keys->autorun = key == ACD_KEY_AUTORUN && !keys->autorun;
}

void acd_player_stop(acd_player *player) {
    controls *keys = &player->controls;
    keys->down = 0;
    keys->autorun = false;
    if (keys->charge_ticks >= 0)
        keys->once.charge = -1;
    keys->charge_ticks = -1;
}

void controls_forget_actions(controls *keys) {
    keys->once = (acd_input){0};
    keys->charge_ticks = -1;
    keys->autorun = false;
}

static int8_t axis_value(const controls *keys, unsigned axis) {
    bool positive = is_down(keys, 2 * axis), negative = is_down(keys, 2 * axis + 1);
    return (int8_t)(positive && negative ? keys->latest[axis] : positive - negative);
}

acd_input controls_take_input(controls *keys) {
    acd_input input = keys->once;
    keys->once = (acd_input){0};
    input.forward = (int8_t)(keys->autorun ? 1 : axis_value(keys, AXIS_FORWARD));
    input.right = axis_value(keys, AXIS_SIDESTEP);
    input.turn = axis_value(keys, AXIS_TURN);
    input.run = !is_down(keys, ACD_KEY_WALK);
    if (keys->charge_ticks >= 0 && keys->charge_ticks < FULL_CHARGE_TICKS)
        keys->charge_ticks++;
    return input;
}
