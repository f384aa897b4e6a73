// A character's description, its health and what it carries.
#include "server/state.h"

enum {
    FIRST_ITEM = 0x60000000,
    ATTRIBUTE = 60,
    MOST_SPELLS = 64,
    ITEM_WEAPON = 0x1,
    LOCATION_WEAPON = 0x100000,
};

static carried_item *keep(account *owner, uint32_t index, carried_item item) {
    if (owner->item_count == MOST_ITEMS)
        return NULL;
    item.guid = FIRST_ITEM + index * MOST_ITEMS + owner->item_count;
    owner->items[owner->item_count] = item;
    return &owner->items[owner->item_count++];
}

// The wand is in the pack and the hands are full, as they may be on a real server.
void character_equip(server *s, account *created) {
    const acd_traveller *traveller = s->options.traveller;
    uint32_t index = (uint32_t)s->accounts.count;
    bool has_spell = false;
    for (size_t i = 0; i < traveller->keys.count; i++)
        keep(created, index, (carried_item){0, "Key", traveller->keys.items[i], ITEM_KEY});
    for (size_t i = 0; i < traveller->recalls.count; i++)
        has_spell |= traveller->recalls.items[i].spell != 0;
    if (has_spell) {
        keep(created, index, (carried_item){0, "Sword", NULL, ITEM_WEAPON, LOCATION_WEAPON});
        keep(created, index, (carried_item){0, "Wand", NULL, ITEM_CASTER});
    }
    const scene_recall *lifestone = traveller_recall(traveller, NULL, "lifestone");
    if (lifestone)
        created->lifestone = lifestone->to;
}

void character_describe(session *client) {
    const acd_traveller *traveller = client->server->options.traveller;
    stat_value skills[] = {
        {.key = SKILL_JUMP, .ranks = CHARACTER_SKILL - ATTRIBUTE, .training = TRAINED},
        {.key = SKILL_RUN, .ranks = CHARACTER_SKILL - ATTRIBUTE, .training = TRAINED}};
    stat_value level = {INT_LEVEL, (int32_t)traveller->level}, spells[MOST_SPELLS];
    message m = {
        .kind = MSG_PLAYER_DESCRIPTION,
        .description = {
            .property_flags = DESCRIBES_INTS,
            .vector_flags = DESCRIBES_ATTRIBUTES | DESCRIBES_SKILLS | DESCRIBES_SPELLS,
            .attribute_mask = 0x1FF,
            .ints = {&level, 1},
            .skills = {skills, COUNT_OF(skills)},
            .spells = {spells},
            .vitals = {{.current = FULL_HEALTH}, {.current = ATTRIBUTE}, {.current = ATTRIBUTE}}}};
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        m.description.attributes[i].start = ATTRIBUTE;
    for (size_t i = 0; i < traveller->recalls.count && i < MOST_SPELLS; i++)
        if (traveller->recalls.items[i].spell)
            spells[m.description.spells.count++] = (stat_value){traveller->recalls.items[i].spell};
    session_send(client, m);
}

void character_set_health(session *client, uint32_t health) {
    session_send(client, (message){.kind = MSG_UPDATE_VITAL_LEVEL,
                                   .stat.value = {.key = 2 * VITAL_HEALTH + 2, .current = health}});
}

static void describe_item(session *client, const carried_item *item) {
    message m = {.kind = MSG_CREATE_OBJECT, .guid = item->guid};
    m.object.weenie = (weenie_description){
        .flags = WEENIE_TARGET_TYPE |
                 (item->location ? WEENIE_WIELDER | WEENIE_WIELDED_LOCATION : WEENIE_CONTAINER),
        .class_id = item->class_id,
        .target_type = item->target_type,
        .name = item->name,
        .item_type = item->item_type,
        .container = client->player->guid,
        .wielder = client->player->guid,
        .wielded_location = item->location};
    session_send(client, m);
}

void character_describe_items(session *client) {
    const account *owner = account_of(client);
    for (uint32_t i = 0; i < owner->item_count; i++)
        if (owner->items[i].guid)
            describe_item(client, &owner->items[i]);
}

carried_item *character_item(session *client, uint32_t guid) {
    account *owner = account_of(client);
    for (uint32_t i = 0; i < owner->item_count; i++)
        if (guid && owner->items[i].guid == guid)
            return &owner->items[i];
    return NULL;
}

static void say_contained(session *client, uint32_t guid) {
    session_send(
        client,
        (message){.kind = MSG_CONTAINED, .guid = guid, .item.target = client->player->guid});
}

// It is said to be in the pack before it is described.
void character_add_item(session *client, carried_item item) {
    const carried_item *kept = keep(account_of(client), (uint32_t)client->account, item);
    if (!kept)
        return;
    say_contained(client, kept->guid);
    describe_item(client, kept);
}

static bool has_free_hands(const account *owner) {
    for (uint32_t i = 0; i < owner->item_count; i++)
        if (owner->items[i].location & LOCATION_HANDS)
            return false;
    return true;
}

void character_take_item_move(session *client, const message *m) {
    carried_item *item = character_item(client, m->guid);
    if (!item || (m->kind == MSG_WIELD && !has_free_hands(account_of(client)))) {
        session_send(client, (message){.kind = MSG_INVENTORY_FAILED, .guid = m->guid});
        return;
    }
    item->location = m->item.location;
    if (m->kind == MSG_WIELD)
        session_send(client, (message){.kind = MSG_WIELDED, .guid = m->guid, .item = m->item});
    else
        say_contained(client, m->guid);
}
