// The player's attributes, skills and enchantments, and what they come to for movement.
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
        specialised_bonus;
    stat_value attributes[ATTRIBUTE_COUNT], run, jump;
    bool exhausted;
    ARRAY(enchantment) enchantments; // The latest last.
    assets *store;                   // To warn of limits, or NULL.
    bool out_of_memory;
} character;

// False for a message that is about something else.
bool character_apply(character *c, const message *m);
acd_skills character_skills(const character *c);
void character_free(character *c);
