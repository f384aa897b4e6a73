#include "session/character.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MODIFIES_ATTRIBUTE = 0x1,
    MODIFIES_VITAL = 0x2,
    MODIFIES_SKILL = 0x10,
    MODIFIES_ONE = 0x1000,
    MODIFIES_ALL = 0x2000,
    MULTIPLIES = 0x4000,
    ADDS = 0x8000,
    VITAE = 0x800000,
    BENEFICIAL = 0x2000000,
};

static void set_int(character *c, const stat_value *stat) {
    const struct {
        uint32_t key;
        int32_t *value;
    } kept[] = {{5, &c->weight},
                {INT_LEVEL, &c->level},
                {INT_COMBAT_MODE, &c->combat_mode},
                {188, &c->heritage},
                {230, &c->carrying_augmentations},
                {326, &c->jack_of_all_trades},
                {344, &c->specialised_bonus},
                {365, &c->all_skills_bonus},
                {379, &c->health_bonus},
                {390, &c->enlightenment}};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (kept[i].key == stat->key)
            *kept[i].value = stat->value;
}

static void set_skill(character *c, const stat_value *stat) {
    if (stat->key == SKILL_RUN)
        c->run = *stat;
    else if (stat->key == SKILL_JUMP)
        c->jump = *stat;
}

// No health is the only sign that every kind of death gives.
static void set_vital(character *c, const stat_value *stat, bool is_whole) {
    uint32_t index = (stat->key - 1) / 2;
    if (index >= VITAL_COUNT)
        return;
    bool was_alive = c->vitals[VITAL_HEALTH].current > 0;
    if (is_whole)
        c->vitals[index] = *stat;
    c->vitals[index].current = stat->current;
    if (index == VITAL_STAMINA)
        c->exhausted = stat->current == 0;
    if (was_alive && c->vitals[VITAL_HEALTH].current == 0) {
        c->is_dead = true;
        c->deaths++;
    }
}

static size_t index_of_spell(const character *c, uint32_t spell) {
    size_t i = 0;
    while (i < c->spells.count && c->spells.items[i] != spell)
        i++;
    return i;
}

bool character_knows_spell(const character *c, uint32_t spell) {
    return index_of_spell(c, spell) < c->spells.count;
}

// Spells have 16 bits, which bounds the list.
static void set_spell(character *c, uint32_t spell, bool is_known) {
    size_t index = index_of_spell(c, spell);
    if (is_known && index == c->spells.count)
        c->out_of_memory |= !ARRAY_PUSH(c->spells, spell);
    else if (!is_known && index < c->spells.count)
        c->spells.items[index] = c->spells.items[--c->spells.count];
}

typedef bool enchantment_test(const enchantment *e, const enchantment *other);

static bool is_same(const enchantment *e, const enchantment *other) {
    return e->spell == other->spell && e->layer == other->layer;
}

// The death penalty outlasts a purge, and so does what worn items give, which never runs out.
static bool is_purged(const enchantment *e, const enchantment *kept) {
    return !(e->mod_type & (VITAE | kept->mod_type)) && e->duration >= 0;
}

static void remove_where(character *c, enchantment_test *test, const enchantment *other) {
    size_t kept = 0;
    for (size_t i = 0; i < c->enchantments.count; i++)
        if (!test(&c->enchantments.items[i], other))
            c->enchantments.items[kept++] = c->enchantments.items[i];
    c->enchantments.count = kept;
}

static void remove_enchantments(character *c, const enchantment_list *list) {
    for (uint32_t i = 0; i < list->count; i++)
        remove_where(c, is_same, &list->items[i]);
}

static void add_enchantments(character *c, const enchantment_list *list) {
    remove_enchantments(c, list);
    for (uint32_t i = 0; i < list->count; i++) {
        if (!(list->items[i].mod_type &
              (MODIFIES_ATTRIBUTE | MODIFIES_VITAL | MODIFIES_SKILL | VITAE)))
            continue;
        if (c->enchantments.count < MOST_ENCHANTMENTS)
            c->out_of_memory |= !ARRAY_PUSH(c->enchantments, list->items[i]);
        else
            assets_report_limit(c->store, LIMIT_ENCHANTMENTS,
                                "the character has over %d enchantments; further ones do not count "
                                "towards its run and jump",
                                MOST_ENCHANTMENTS);
    }
}

// Not by qsort: equals must keep their order, and that differs between C libraries.
static void sort_by_start(enchantment *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        enchantment moved = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].start > moved.start; at--)
            items[at] = items[at - 1];
        items[at] = moved;
    }
}

static void describe(character *c, const player_description *d) {
    assets *store = c->store;
    character_free(c);
    c->store = store;
    for (uint32_t i = 0; i < d->ints.count; i++)
        set_int(c, &d->ints.items[i]);
    for (uint32_t i = 0; i < d->skills.count; i++)
        set_skill(c, &d->skills.items[i]);
    for (uint32_t i = 0; i < d->spells.count; i++)
        c->out_of_memory |= !ARRAY_PUSH(c->spells, d->spells.items[i].key);
    memcpy(c->attributes, d->attributes, sizeof c->attributes);
    memcpy(c->vitals, d->vitals, sizeof c->vitals);
    c->exhausted = (d->attribute_mask >> (ATTRIBUTE_COUNT + VITAL_STAMINA) & 1) &&
                   d->vitals[VITAL_STAMINA].current == 0;
    for (int group = 0; group < ENCHANTMENT_GROUPS; group++)
        add_enchantments(c, &d->enchantments[group]);
    sort_by_start(c->enchantments.items, c->enchantments.count);
}

static bool take(character *c, const message *m) {
    const stat_value *stat = &m->stat.value;
    switch (m->kind) {
    case MSG_PLAYER_DESCRIPTION:
        describe(c, &m->description);
        return true;
    case MSG_UPDATE_INT:
        set_int(c, stat);
        return true;
    case MSG_UPDATE_SKILL:
        set_skill(c, stat);
        return true;
    case MSG_UPDATE_ATTRIBUTE:
        if (stat->key >= 1 && stat->key <= ATTRIBUTE_COUNT)
            c->attributes[stat->key - 1] = *stat;
        return true;
    case MSG_UPDATE_VITAL:
    case MSG_UPDATE_VITAL_LEVEL:
        set_vital(c, stat, m->kind == MSG_UPDATE_VITAL);
        return true;
    case MSG_SPELL_LEARNT:
    case MSG_SPELL_REMOVED:
        set_spell(c, m->magic.spell, m->kind == MSG_SPELL_LEARNT);
        return true;
    case MSG_UPDATE_ENCHANTMENT:
    case MSG_UPDATE_ENCHANTMENTS:
        add_enchantments(c, &m->enchantments);
        return true;
    case MSG_REMOVE_ENCHANTMENT:
    case MSG_DISPEL_ENCHANTMENT:
    case MSG_REMOVE_ENCHANTMENTS:
    case MSG_DISPEL_ENCHANTMENTS:
        remove_enchantments(c, &m->enchantments);
        return true;
    case MSG_PURGE_ENCHANTMENTS:
        remove_where(c, is_purged, &(enchantment){0});
        return true;
    case MSG_PURGE_BAD_ENCHANTMENTS:
        remove_where(c, is_purged, &(enchantment){.mod_type = BENEFICIAL});
        return true;
    default:
        return false;
    }
}

static bool applies(const enchantment *e, uint32_t target, uint32_t key) {
    return (e->mod_type & target) && !(e->mod_type & VITAE) &&
           (((e->mod_type & MODIFIES_ONE) && e->mod_key == key) ||
            ((e->mod_type & MODIFIES_ALL) && e->mod_key == 0));
}

// In a category only the strongest counts, and of equals the latest.
static bool is_overridden(const character *c, size_t index, uint32_t target, uint32_t key) {
    const enchantment *e = &c->enchantments.items[index];
    for (size_t i = 0; i < c->enchantments.count; i++) {
        const enchantment *rival = &c->enchantments.items[i];
        if (rival->category == e->category && applies(rival, target, key) &&
            (rival->power > e->power || (rival->power == e->power && i > index)))
            return true;
    }
    return false;
}

static double enchanted(const character *c, uint32_t target, uint32_t key, double base) {
    // Factors apply before anything is added. The death penalty is a factor of skills and vitals.
    double added = 0;
    for (size_t i = 0; i < c->enchantments.count; i++) {
        const enchantment *e = &c->enchantments.items[i];
        bool counts = applies(e, target, key) && !is_overridden(c, i, target, key);
        if ((counts && (e->mod_type & MULTIPLIES)) ||
            (target != MODIFIES_ATTRIBUTE && (e->mod_type & VITAE)))
            base *= (double)e->mod_value;
        if (counts && (e->mod_type & ADDS))
            added += (double)e->mod_value;
    }
    return base + added;
}

// Also turns nonsense from a server into something that a body accepts.
static double rounded(double value, double least) {
    return value >= least ? round(fmin(value, 1e6)) : least;
}

static double attribute(const character *c, uint32_t key) {
    assert(key >= 1 && key <= ATTRIBUTE_COUNT);
    const stat_value *stat = &c->attributes[key - 1];
    return rounded(enchanted(c, MODIFIES_ATTRIBUTE, key, (double)stat->start + stat->ranks), 10);
}

static float skill(const character *c, uint32_t key, const stat_value *stat, double base) {
    base += (double)stat->bonus + stat->ranks + c->all_skills_bonus;
    if (stat->training >= TRAINED)
        base += c->enlightenment;
    double extra = 5.0 * c->jack_of_all_trades;
    if (stat->training == SPECIALISED)
        extra += 2.0 * c->specialised_bonus;
    return (float)rounded(enchanted(c, MODIFIES_SKILL, key, base) + extra, 0);
}

// The server sends no maximum.
static acd_vital vital(const character *c, uint32_t index) {
    const stat_value *stat = &c->vitals[index];
    double base = attribute(c, index == VITAL_MANA ? ATTRIBUTE_SELF : ATTRIBUTE_ENDURANCE);
    if (index == VITAL_HEALTH)
        base = round(base / 2) + c->health_bonus + 2.0 * c->enlightenment;
    base += (double)stat->start + stat->ranks;
    double maximum = rounded(enchanted(c, MODIFIES_VITAL, 2 * index + 1, base), 1);
    return (acd_vital){stat->current, (uint32_t)maximum};
}

bool character_apply(character *c, const message *m) {
    if (!take(c, m))
        return false;
    for (uint32_t i = 0; i < VITAL_COUNT; i++)
        c->shown[i] = vital(c, i);
    return true;
}

acd_skills character_skills(const character *c) {
    double strength = attribute(c, ATTRIBUTE_STRENGTH);
    double capacity = strength * (150 + fmax(0, fmin(30.0 * c->carrying_augmentations, 150)));
    return (acd_skills){
        .run_skill = skill(c, SKILL_RUN, &c->run, attribute(c, ATTRIBUTE_QUICKNESS)),
        .jump_skill = skill(c, SKILL_JUMP, &c->jump,
                            round((strength + attribute(c, ATTRIBUTE_COORDINATION)) / 2)),
        .burden = (float)(fmax(c->weight, 0) / capacity),
        .exhausted = c->exhausted,
    };
}

bool character_has_death_penalty(const character *c) {
    for (size_t i = 0; i < c->enchantments.count; i++)
        if (c->enchantments.items[i].mod_type & VITAE && c->enchantments.items[i].mod_value < 1)
            return true;
    return false;
}

void character_free(character *c) {
    free(c->spells.items);
    free(c->enchantments.items);
    *c = (character){0};
}
