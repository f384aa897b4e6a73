// The player's traveller, kept in line with its character. A server does not tell of quest flags,
// or of where a recall of the character's own leads: those stay the user's to give.
#include "client/client.h"

#include <stdio.h>

enum {
    OLTHOI = 12,
    OLTHOI_SPITTER = 13,
    // What the server does not say.
    USERS_BARS = ACD_BARS_NEW_ACCOUNTS | ACD_BARS_NO_EXPANSION,
};

#define LIFESTONE_SENDING "1636"

static uint32_t standing_of(const character *c, const known_object *self) {
    uint32_t bars = ACD_BARS_NON_KILLERS;
    if (self->behavior & BEHAVIOR_PLAYER_KILLER)
        bars = ACD_BARS_KILLERS;
    else if (self->behavior & BEHAVIOR_PLAYER_KILLER_LITE)
        bars = ACD_BARS_LITE_KILLERS;
    bool is_olthoi = c->heritage == OLTHOI || c->heritage == OLTHOI_SPITTER;
    bars |= is_olthoi ? ACD_BARS_OLTHOI : ACD_BARS_NON_OLTHOI;
    return character_has_death_penalty(c) ? bars | ACD_BARS_DEATH_PENALTY : bars;
}

// One that is unknown, or that leads nobody knows where, is left out.
void own_traveller_learn(acd_live *live, const char *recall, const acd_position *to) {
    acd_player *player = live->player;
    acd_status status =
        acd_traveller_add_recall(&player->traveller, player_scene(player), recall, to, NULL);
    live->character.out_of_memory |= status == ACD_ERROR_MEMORY;
}

void own_traveller_attune(acd_live *live, const acd_position *at) {
    own_traveller_learn(live, "lifestone", at);
    if (traveller_recall(&live->player->traveller, NULL, LIFESTONE_SENDING))
        own_traveller_learn(live, LIFESTONE_SENDING, at);
}

static void add_spells(acd_live *live) {
    const acd_player *player = live->player;
    for (size_t i = 0; i < live->character.spells.count; i++) {
        char number[16];
        snprintf(number, sizeof number, "%u", live->character.spells.items[i]);
        if (!traveller_recall(&player->traveller, player_scene(player), number))
            own_traveller_learn(live, number, NULL);
    }
}

// A key's code is not sent, but the scene may have it for the key's class.
static void list_keys(acd_live *live) {
    const object_table *t = &live->objects;
    const acd_scene *scene = player_scene(live->player);
    acd_traveller *traveller = &live->player->traveller;
    traveller->keys.count = 0;
    traveller->has_unknown_keys = false;
    for (const known_object *key = inventory_next_key(t, 0); key;
         key = inventory_next_key(t, key->object.id)) {
        const scene_class *class =
            scene ? idmap_get(&scene->classes_by_weenie, key->class_id) : NULL;
        if (class && *class->traits.key)
            live->character.out_of_memory |= !ARRAY_PUSH(traveller->keys, class->traits.key);
        else
            traveller->has_unknown_keys = true;
    }
}

void own_traveller_update(acd_live *live) {
    const object_table *t = &live->objects;
    const known_object *self = objects_find(t, t->self);
    if (!self || !live->traveller_is_stale)
        return;
    live->traveller_is_stale = false;
    acd_traveller *traveller = &live->player->traveller;
    if (live->character.level > 0)
        traveller->level = (uint32_t)live->character.level;
    traveller->standing = (traveller->standing & USERS_BARS) | standing_of(&live->character, self);
    list_keys(live);
    if (inventory_find(t, (item_filter){ITEM_CASTER}))
        add_spells(live);
}
