// The player's properties, attributes, skills and enchantments.
#include "protocol/layouts.h"

#include <assert.h>
#include <stdio.h>

typedef struct {
    char text[12];
} key_text;

static key_text key_of(const wire *w, uint32_t key) {
    key_text name = {""};
    if (w->json)
        snprintf(name.text, sizeof name.text, "%u", key);
    return name;
}

static void attribute(wire *w, stat_value *stat) {
    wire_u32(w, "ranks", &stat->ranks);
    wire_u32(w, "start", &stat->start);
    wire_u32(w, "xp", &stat->xp);
}

static void vital(wire *w, stat_value *stat) {
    attribute(w, stat);
    wire_u32(w, "current", &stat->current);
}

static void skill(wire *w, stat_value *stat) {
    wire_u16(w, "ranks", &stat->ranks);
    wire_hidden(w, 2, 1);
    wire_u32(w, "training", &stat->training);
    wire_u32(w, "xp", &stat->xp);
    wire_u32(w, "bonus", &stat->bonus);
    wire_u32(w, "resistance", &stat->resistance);
    wire_f64(w, "last_used", &stat->last_used);
}

static void spell_and_layer(wire *w, enchantment *e) {
    wire_u16(w, "spell", &e->spell);
    wire_u16(w, "layer", &e->layer);
}

static void whole_enchantment(wire *w, enchantment *e) {
    spell_and_layer(w, e);
    wire_u16(w, "category", &e->category);
    wire_u16(w, "has_set", &e->has_set);
    wire_u32(w, "power", &e->power);
    wire_f64(w, "start", &e->start);
    wire_f64(w, "duration", &e->duration);
    wire_id(w, "caster", &e->caster);
    wire_f32(w, "degrade_modifier", &e->degrade_modifier);
    wire_f32(w, "degrade_limit", &e->degrade_limit);
    wire_f64(w, "last_degraded", &e->last_degraded);
    wire_id(w, "mod_type", &e->mod_type);
    wire_u32(w, "mod_key", &e->mod_key);
    wire_f32(w, "mod_value", &e->mod_value);
    if (e->has_set)
        wire_u32(w, "set", &e->set);
}

static void counted_enchantments(wire *w, const char *key, enchantment_list *list,
                                 void (*item)(wire *, enchantment *)) {
    WIRE_COUNTED(w, *list);
    wire_array(w, key);
    for (uint32_t i = 0; i < list->count; i++) {
        wire_object(w, NULL);
        item(w, &list->items[i]);
        wire_end_object(w);
    }
    wire_end_array(w);
}

static bool list_of_one(wire *w, enchantment_list *list) {
    list->count = 1;
    return WIRE_ITEMS(w, *list) != NULL;
}

static void single_enchantment(wire *w, const char *key, enchantment_list *list) {
    wire_object(w, key);
    if (list_of_one(w, list))
        whole_enchantment(w, list->items);
    wire_end_object(w);
}

typedef enum {
    INTS = DESCRIBES_INTS,
    BOOLS = 0x2,
    FLOATS = 0x4,
    DATA_IDS = 0x8,
    STRINGS = 0x10,
    POSITIONS = 0x20,
    INSTANCE_IDS = 0x40,
    INT64S = 0x80,
    SPELLS,
    SKILLS,
} table_type;

static void table_value(wire *w, const char *key, table_type type, stat_value *stat) {
    if (type == INTS) {
        wire_i32(w, key, &stat->value);
    } else if (type == SKILLS) {
        wire_object(w, key);
        skill(w, stat);
        wire_end_object(w);
    } else if (type == INT64S) {
        wire_i64(w, key, &(int64_t){0});
    } else if (type == BOOLS) {
        wire_u32(w, key, &(uint32_t){0});
    } else if (type == FLOATS) {
        wire_f64(w, key, &(double){0});
    } else if (type == STRINGS) {
        wire_text(w, key, &(const char *){NULL});
    } else if (type == POSITIONS) {
        wire_position(w, key, &(acd_position){0});
    } else if (type == SPELLS) {
        wire_f32(w, key, &(float){0});
    } else {
        wire_id(w, key, &(uint32_t){0});
    }
}

static void table(wire *w, const char *key, table_type type, stat_list *list) {
    WIRE_TABLE(w, *list);
    wire_object(w, key);
    for (uint32_t i = 0; i < list->count; i++) {
        stat_value *stat = &list->items[i];
        stat->key = wire_hidden(w, 4, stat->key);
        table_value(w, key_of(w, stat->key).text, type, stat);
    }
    wire_end_object(w);
}

static void properties(wire *w, player_description *d) {
    static const struct {
        table_type bit;
        const char *key;
    } tables[] = {{INTS, "ints"},
                  {INT64S, "int64s"},
                  {BOOLS, "bools"},
                  {FLOATS, "floats"},
                  {STRINGS, "strings"},
                  {DATA_IDS, "data_ids"},
                  {INSTANCE_IDS, "instance_ids"},
                  {POSITIONS, "positions"}};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        if (d->property_flags & tables[i].bit)
            table(w, tables[i].key, tables[i].bit,
                  tables[i].bit == INTS ? &d->ints : &(stat_list){0});
}

static void attributes(wire *w, player_description *d) {
    static const char *const vitals[] = {"health", "stamina", "mana"};
    static_assert(COUNT_OF(vitals) == VITAL_COUNT, "a name for each vital");
    d->attribute_mask = wire_hidden(w, 4, d->attribute_mask);
    wire_object(w, "attributes");
    for (uint32_t i = 0; i < ATTRIBUTE_COUNT; i++) {
        if (!(d->attribute_mask & 1u << i))
            continue;
        wire_object(w, key_of(w, i + 1).text);
        attribute(w, &d->attributes[i]);
        wire_end_object(w);
    }
    wire_end_object(w);
    wire_object(w, "vitals");
    for (uint32_t i = 0; i < VITAL_COUNT; i++) {
        if (!(d->attribute_mask & 1u << (ATTRIBUTE_COUNT + i)))
            continue;
        wire_object(w, vitals[i]);
        vital(w, &d->vitals[i]);
        wire_end_object(w);
    }
    wire_end_object(w);
}

static void enchantment_groups(wire *w, player_description *d) {
    d->enchantment_mask = wire_hidden(w, 4, d->enchantment_mask);
    uint32_t mask = d->enchantment_mask;
    wire_object(w, "enchantments");
    if (mask & 1)
        counted_enchantments(w, "multiplying", &d->enchantments[0], whole_enchantment);
    if (mask & 2)
        counted_enchantments(w, "adding", &d->enchantments[1], whole_enchantment);
    if (mask & 8)
        counted_enchantments(w, "cooldowns", &d->enchantments[2], whole_enchantment);
    if (mask & 4)
        single_enchantment(w, "vitae", &d->enchantments[3]);
    wire_end_object(w);
}

void layout_player_description(wire *w, message *m) {
    player_description *d = &m->description;
    wire_id(w, "property_flags", &d->property_flags);
    wire_u32(w, "weenie_type", &d->weenie_type);
    properties(w, d);
    wire_id(w, "vector_flags", &d->vector_flags);
    wire_u32(w, "has_health", &d->has_health);
    if (d->vector_flags & DESCRIBES_ATTRIBUTES)
        attributes(w, d);
    if (d->vector_flags & DESCRIBES_SKILLS)
        table(w, "skills", SKILLS, &d->skills);
    if (d->vector_flags & DESCRIBES_SPELLS)
        table(w, "spells", SPELLS, &d->spells);
    if (d->vector_flags & DESCRIBES_ENCHANTMENTS)
        enchantment_groups(w, d);
}

static stat_value *updated(wire *w, message *m) {
    wire_u8(w, "seq", &m->stat.seq);
    wire_u32(w, "key", &m->stat.value.key);
    return &m->stat.value;
}

void layout_update_int(wire *w, message *m) {
    wire_i32(w, "value", &updated(w, m)->value);
}

void layout_update_skill(wire *w, message *m) {
    skill(w, updated(w, m));
}

void layout_update_attribute(wire *w, message *m) {
    attribute(w, updated(w, m));
}

void layout_update_vital(wire *w, message *m) {
    vital(w, updated(w, m));
}

void layout_update_vital_level(wire *w, message *m) {
    wire_u32(w, "current", &updated(w, m)->current);
}

void layout_enchantment(wire *w, message *m) {
    single_enchantment(w, "enchantment", &m->enchantments);
}

void layout_enchantments(wire *w, message *m) {
    counted_enchantments(w, "enchantments", &m->enchantments, whole_enchantment);
}

void layout_remove_enchantment(wire *w, message *m) {
    if (list_of_one(w, &m->enchantments))
        spell_and_layer(w, m->enchantments.items);
}

void layout_remove_enchantments(wire *w, message *m) {
    counted_enchantments(w, "enchantments", &m->enchantments, spell_and_layer);
}
