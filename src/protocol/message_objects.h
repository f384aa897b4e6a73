// What the server says about objects. Fields that have no bearing on moving or drawing are passed
// over, and written as zeros.
#pragma once

#include "transport/wire.h"

#include <acdream/live.h>

enum {
    COUNTER_POSITION,
    COUNTER_MOVEMENT,
    COUNTER_STATE,
    COUNTER_VECTOR,
    COUNTER_TELEPORT,
    COUNTER_SERVER_CONTROL,
    COUNTER_FORCE_POSITION,
    COUNTER_VISUAL,
    COUNTER_INSTANCE,
    COUNTER_COUNT,
};

// Counters have 16 bits, and wrap.
static inline bool counter_is_newer(uint32_t value, uint32_t than) {
    return (uint16_t)(value - than - 1) < 0x7FFF;
}

typedef struct {
    uint32_t base_palette;
    WIRE_LIST(acd_palette_change) palettes;
    WIRE_LIST(acd_texture_change) textures;
    WIRE_LIST(acd_part_change) parts;
} model_changes;

typedef struct {
    uint32_t command, stamp;
    float speed;
} motion_action;

typedef WIRE_LIST(motion_action) action_list;

enum {
    MOVEMENT_STATE = 0,
    MOVEMENT_TO_OBJECT = 6,
    MOVEMENT_TO_POSITION = 7,
    MOVEMENT_TURN_TO_OBJECT = 8,
    MOVEMENT_TURN_TO_HEADING = 9,
};

enum {
    MOVEMENT_STICKY = 1,
    MOVEMENT_STANDING_JUMP = 2,
};

enum {
    HAS_STYLE = 0x01,
    HAS_FORWARD = 0x02,
    HAS_FORWARD_SPEED = 0x04,
    HAS_SIDESTEP = 0x08,
    HAS_SIDESTEP_SPEED = 0x10,
    HAS_TURN = 0x20,
    HAS_TURN_SPEED = 0x40,
};

// Commands are the low 16 bits of the real ones.
typedef struct {
    uint32_t type, motion_flags, style;
    uint32_t state_flags, current_style, forward, sidestep, turn;
    float forward_speed, sidestep_speed, turn_speed;
    action_list actions;
    uint32_t target, cell, param_flags;
    vec3 origin;
    float target_heading, distance_to_object, min_distance, fail_distance, speed,
        walk_run_threshold, heading, run_rate;
} movement;

enum {
    PHYSICS_SETUP = 0x1,
    PHYSICS_MOTION_TABLE = 0x2,
    PHYSICS_VELOCITY = 0x4,
    PHYSICS_PARENT = 0x20,
    PHYSICS_SCALE = 0x80,
    PHYSICS_POSITION = 0x8000,
    PHYSICS_MOVEMENT = 0x10000,
    PHYSICS_PLACEMENT = 0x20000,
};

typedef struct {
    uint32_t guid, location;
} attachment;

typedef struct {
    uint32_t flags, state;
    bool has_movement;
    movement movement;
    uint32_t autonomous, placement;
    acd_position position;
    uint32_t motion_table, sound_table, effect_table, setup;
    attachment parent;
    float scale, translucency;
    vec3 velocity;
    uint32_t counters[COUNTER_COUNT];
} physics_description;

enum {
    ITEM_CREATURE = 0x10,
    ITEM_MISCELLANEOUS = 0x80, // Doors and switches, among others.
    ITEM_KEY = 0x4000,
    ITEM_CASTER = 0x8000,
    ITEM_PORTAL = 0x10000,
    BEHAVIOR_FIXED = 0x4,
    BEHAVIOR_PLAYER = 0x8,
    BEHAVIOR_ATTACKABLE = 0x10,
    BEHAVIOR_PLAYER_KILLER = 0x20,
    BEHAVIOR_HIDDEN = 0x80,
    BEHAVIOR_VENDOR = 0x200,
    BEHAVIOR_DOOR = 0x1000,
    BEHAVIOR_CORPSE = 0x2000,
    BEHAVIOR_LIFESTONE = 0x4000,
    BEHAVIOR_PORTAL = 0x40000,
    BEHAVIOR_ADMINISTRATOR = 0x100000,
    BEHAVIOR_PASSES_HOUSES = 0x500000, // Both bits.
    BEHAVIOR_SOLID_PLAYER = 0x200000,
    BEHAVIOR_PLAYER_KILLER_LITE = 0x2000000,
    BEHAVIOR_MORE_FLAGS = 0x4000000,
    WEENIE_USABLE = 0x10,
    WEENIE_USE_RADIUS = 0x20,
    WEENIE_MONARCH = 0x40,
    WEENIE_CONTAINER = 0x4000,
    WEENIE_WIELDER = 0x8000,
    WEENIE_WIELDED_LOCATION = 0x20000,
    WEENIE_TARGET_TYPE = 0x80000,
    WEENIE_RADAR_COLOR = 0x100000,
    WEENIE_RADAR_BEHAVIOR = 0x800000,
    WEENIE_HOUSE_OWNER = 0x2000000,
    WEENIE_RESTRICTIONS = 0x4000000,
    USABLE_NO = 0x1,
    USABLE_IN_WORLD = 0x20,
    RADAR_WHILE_MOVING = 2, // The game shows this and the next two at all times.
    RADAR_ALWAYS = 4,
    LOCATION_CASTER = 0x1000000,
    LOCATION_HANDS = 0x3700000, // Weapons of every kind, a shield and a caster.
};

typedef struct {
    uint32_t version, open, monarch;
    WIRE_LIST(attachment) guests; // With a permission in place of the location.
} house_restrictions;

typedef struct {
    uint32_t flags, flags2;
    const char *name;
    uint32_t class_id, icon, item_type, behavior;
    float use_radius;
    uint32_t usable, target_type, container, wielder, wielded_location;
    uint32_t radar_color, radar_behavior;
    uint32_t house_owner, monarch;
    house_restrictions restrictions;
} weenie_description;

typedef struct {
    model_changes model;
    physics_description physics;
    weenie_description weenie;
} object_description;

enum {
    POSITION_HAS_VELOCITY = 0x1,
    POSITION_HAS_PLACEMENT = 0x2,
    POSITION_GROUNDED = 0x4,
    POSITION_NO_W = 0x8, // Then x, y and z.
};

// Every other message about an object. Each has some of the counters and some of the rest.
typedef struct {
    uint32_t counters[COUNTER_COUNT];
    uint32_t flags, state, placement, autonomous;
    acd_position position;
    vec3 velocity, omega;
    attachment parent;
    uint32_t effect;
    float strength;
    model_changes model;
    movement movement;
} object_change;
