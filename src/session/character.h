// The player's level, attributes, skills, vitals (health, stamina and mana), deaths, spells
// and enchantments, and what they come to for movement.
#pragma once

#include "base/array.h"
#include "geometry/assets.h"
#include "protocol/message.h"

#include <acdream/body.h>

enum {
    MOST_ENCHANTMENTS = 1024
};

typedef struct {
    int32_t weight, carrying_augmentations, all_skills_bonus, jack_of_all_trades, enlightenment,
        specialised_bonus, health_bonus, level, heritage, combat_mode;
    stat_value attributes[ATTRIBUTE_COUNT], vitals[VITAL_COUNT], run, jump;
    acd_vital shown[VITAL_COUNT]; // What the vitals come to.
    bool exhausted;
    bool is_dead; // Its owner clears this.
    uint32_t deaths;
    ARRAY(enchantment) enchantments; // The latest last.
    ARRAY(uint32_t) spells;
    assets *store; // To warn of limits, or NULL.
    bool out_of_memory;
} character;

// False for a message that is about something else.
bool character_apply(character *c, const message *m);
acd_skills character_skills(const character *c);
bool character_knows_spell(const character *c, uint32_t spell);
bool character_has_death_penalty(const character *c);
void character_free(character *c);
