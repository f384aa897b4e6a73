// What the server says about the player's own character.
#pragma once

#include "transport/wire.h"

enum {
    ATTRIBUTE_STRENGTH = 1,
    ATTRIBUTE_ENDURANCE = 2,
    ATTRIBUTE_QUICKNESS = 3,
    ATTRIBUTE_COORDINATION = 4,
    ATTRIBUTE_SELF = 6,
    ATTRIBUTE_COUNT = 6,
    SKILL_ARCANE_LORE = 14,
    SKILL_MAGIC_DEFENSE = 15,
    SKILL_JUMP = 22,
    SKILL_RUN = 24,
    SKILL_LOYALTY = 36,
    SKILL_SALVAGING = 40,
    SKILL_COUNT = 55,
    INT_LEVEL = 25,
    INT_COMBAT_MODE = 40,
    TRAINED = 2,
    SPECIALISED = 3,
};

// On the wire, the key of a vital's maximum is twice this and 1, and of its level twice this and 2.
enum {
    VITAL_HEALTH,
    VITAL_STAMINA,
    VITAL_MANA,
    VITAL_COUNT,
};

// One integer property, attribute, vital or skill. Each has some of the fields.
typedef struct {
    uint32_t key;
    int32_t value;
    uint32_t ranks, start, xp, current, training, bonus, resistance;
    double last_used;
} stat_value;

typedef struct {
    uint32_t seq;
    stat_value value;
} stat_update;

typedef struct {
    uint32_t spell, layer, category, has_set, power;
    double start, duration;
    uint32_t caster;
    float degrade_modifier, degrade_limit;
    double last_degraded;
    uint32_t mod_type, mod_key;
    float mod_value;
    uint32_t set;
} enchantment;

typedef WIRE_LIST(enchantment) enchantment_list;
typedef WIRE_LIST(stat_value) stat_list;

enum {
    DESCRIBES_INTS = 0x1,
    DESCRIBES_ATTRIBUTES = 0x1,
    DESCRIBES_SKILLS = 0x2,
    DESCRIBES_SPELLS = 0x100,
    DESCRIBES_ENCHANTMENTS = 0x200,
    ENCHANTMENT_GROUPS = 4,
};

// Tables that have no bearing on movement are passed over, and written empty.
typedef struct {
    uint32_t property_flags, weenie_type, vector_flags, has_health;
    stat_list ints, skills, spells;
    uint32_t attribute_mask, enchantment_mask;
    stat_value attributes[ATTRIBUTE_COUNT], vitals[VITAL_COUNT];
    enchantment_list enchantments[ENCHANTMENT_GROUPS];
} player_description;
