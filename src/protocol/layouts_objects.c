// The full description of an object: its looks, its physics and its part in the game.
#include "protocol/layouts.h"

#include <assert.h>
#include <stddef.h>

enum {
    MODEL_VERSION = 0x11,
    MODEL_BASE = 0x01000000,
    PALETTE_BASE = 0x04000000,
    TEXTURE_BASE = 0x05000000,
    ICON_BASE = 0x06000000,
    PHYSICS_CHILDREN = 0x40,
};

static void palettes(wire *w, model_changes *model) {
    if (model->palettes.count > 0)
        wire_packed(w, "base_palette", PALETTE_BASE, &model->base_palette);
    WIRE_ITEMS(w, model->palettes);
    wire_array(w, "palettes");
    for (uint32_t i = 0; i < model->palettes.count; i++) {
        wire_array(w, NULL);
        wire_packed(w, NULL, PALETTE_BASE, &model->palettes.items[i].palette);
        wire_u8(w, NULL, &model->palettes.items[i].offset);
        wire_u8(w, NULL, &model->palettes.items[i].length);
        wire_end_array(w);
    }
    wire_end_array(w);
}

static void textures(wire *w, model_changes *model) {
    WIRE_ITEMS(w, model->textures);
    wire_array(w, "textures");
    for (uint32_t i = 0; i < model->textures.count; i++) {
        wire_array(w, NULL);
        wire_u8(w, NULL, &model->textures.items[i].part);
        wire_packed(w, NULL, TEXTURE_BASE, &model->textures.items[i].old_texture);
        wire_packed(w, NULL, TEXTURE_BASE, &model->textures.items[i].new_texture);
        wire_end_array(w);
    }
    wire_end_array(w);
}

static void parts(wire *w, model_changes *model) {
    WIRE_ITEMS(w, model->parts);
    wire_array(w, "parts");
    for (uint32_t i = 0; i < model->parts.count; i++) {
        wire_array(w, NULL);
        wire_u8(w, NULL, &model->parts.items[i].part);
        wire_packed(w, NULL, MODEL_BASE, &model->parts.items[i].model);
        wire_end_array(w);
    }
    wire_end_array(w);
}

static void looks(wire *w, model_changes *model) {
    wire_object(w, "model");
    wire_hidden(w, 1, MODEL_VERSION);
    model->palettes.count = wire_hidden(w, 1, model->palettes.count);
    model->textures.count = wire_hidden(w, 1, model->textures.count);
    model->parts.count = wire_hidden(w, 1, model->parts.count);
    palettes(w, model);
    textures(w, model);
    parts(w, model);
    wire_align(w);
    wire_end_object(w);
}

static void attached(wire *w, const char *key, attachment *a) {
    wire_array(w, key);
    wire_id(w, NULL, &a->guid);
    wire_u32(w, NULL, &a->location);
    wire_end_array(w);
}

static void sized_movement(wire *w, physics_description *physics) {
    // Its size comes first, so a writer tries it out to learn that.
    buffer body = {0};
    if (w->out && physics->has_movement)
        wire_movement(&(wire){.out = &body}, &physics->movement);
    size_t size = wire_hidden(w, 4, (uint32_t)body.size);
    buffer_free(&body);
    physics->has_movement = size > 0;
    if (size == 0)
        return;
    size_t start = w->in.at;
    wire_movement(w, &physics->movement);
    // What the layout does not know is skipped.
    if (!w->out)
        read_bytes(&w->in, size - (w->in.at - start));
    wire_u32(w, "autonomous", &physics->autonomous);
}

typedef enum {
    U8,
    U16,
    U32,
    ID,
    F32,
    F64,
    VEC3,
    TEXT,
    ICON,
    PARENT,
    CHILDREN,
    RESTRICTIONS,
} field_type;

// A field that is there if its bit is set.
typedef struct {
    uint64_t bit;
    const char *key;
    field_type type;
    size_t offset; // In the description, or 0 if it is not kept.
} optional_field;

#define PHYSICS(bit, name, type)                                                                   \
    { bit, #name, type, offsetof(physics_description, name) }
#define KEPT(bit, name, type)                                                                      \
    { bit, #name, type, offsetof(weenie_description, name) }
#define PASSED(bit, name, type)                                                                    \
    { bit, #name, type, 0 }
#define SECOND(bit) ((uint64_t)(bit) << 32)

static const optional_field physics_fields[] = {
    PHYSICS(PHYSICS_MOTION_TABLE, motion_table, ID),
    PHYSICS(0x800, sound_table, ID),
    PHYSICS(0x1000, effect_table, ID),
    PHYSICS(PHYSICS_SETUP, setup, ID),
    PHYSICS(PHYSICS_PARENT, parent, PARENT),
    PASSED(PHYSICS_CHILDREN, children, CHILDREN),
    PHYSICS(PHYSICS_SCALE, scale, F32),
    PASSED(0x100, friction, F32),
    PASSED(0x200, elasticity, F32),
    PHYSICS(0x40000, translucency, F32),
    PHYSICS(PHYSICS_VELOCITY, velocity, VEC3),
    PASSED(0x8, acceleration, VEC3),
    PASSED(0x10, omega, VEC3),
    PASSED(0x2000, default_script, U32),
    PASSED(0x4000, default_script_intensity, F32),
};

static const optional_field weenie_fields[] = {
    PASSED(0x1, plural_name, TEXT),
    PASSED(0x2, item_capacity, U8),
    PASSED(0x4, container_capacity, U8),
    PASSED(0x100, ammo_type, U16),
    PASSED(0x8, value, U32),
    KEPT(WEENIE_USABLE, usable, U32),
    KEPT(WEENIE_USE_RADIUS, use_radius, F32),
    KEPT(WEENIE_TARGET_TYPE, target_type, U32),
    PASSED(0x80, ui_effects, U32),
    PASSED(0x200, combat_use, U8),
    PASSED(0x400, structure, U16),
    PASSED(0x800, max_structure, U16),
    PASSED(0x1000, stack_size, U16),
    PASSED(0x2000, max_stack_size, U16),
    KEPT(WEENIE_CONTAINER, container, ID),
    KEPT(WEENIE_WIELDER, wielder, ID),
    PASSED(0x10000, valid_locations, U32),
    KEPT(WEENIE_WIELDED_LOCATION, wielded_location, U32),
    PASSED(0x40000, priority, U32),
    KEPT(WEENIE_RADAR_COLOR, radar_color, U8),
    KEPT(WEENIE_RADAR_BEHAVIOR, radar_behavior, U8),
    PASSED(0x8000000, script, U16),
    PASSED(0x1000000, workmanship, F32),
    PASSED(0x200000, burden, U16),
    PASSED(0x400000, spell, U16),
    KEPT(WEENIE_HOUSE_OWNER, house_owner, ID),
    KEPT(WEENIE_RESTRICTIONS, restrictions, RESTRICTIONS),
    PASSED(0x20000000, hook_item_types, U32),
    KEPT(WEENIE_MONARCH, monarch, ID),
    PASSED(0x10000000, hook_type, U16),
    PASSED(0x40000000, icon_overlay, ICON),
    PASSED(SECOND(0x1), icon_underlay, ICON),
    PASSED(0x80000000, material, U32),
    PASSED(SECOND(0x2), cooldown_id, U32),
    PASSED(SECOND(0x4), cooldown_duration, F64),
    PASSED(SECOND(0x8), pet_owner, ID),
};

static void children(wire *w, const char *key) {
    uint32_t count = reader_fits(&w->in, wire_hidden(w, 4, 0), 8);
    wire_array(w, key);
    for (uint32_t i = 0; i < count; i++)
        attached(w, NULL, &(attachment){0});
    wire_end_array(w);
}

static void restrictions(wire *w, const char *key, house_restrictions *house) {
    wire_object(w, key);
    wire_u32(w, "version", &house->version);
    wire_u32(w, "open", &house->open);
    wire_id(w, "monarch", &house->monarch);
    WIRE_TABLE(w, house->guests);
    wire_array(w, "guests");
    for (uint32_t i = 0; i < house->guests.count; i++)
        attached(w, NULL, &house->guests.items[i]);
    wire_end_array(w);
    wire_end_object(w);
}

static void field(wire *w, const optional_field *f, void *value) {
    switch (f->type) {
    case U8:
        wire_u8(w, f->key, value);
        break;
    case U16:
        wire_u16(w, f->key, value);
        break;
    case U32:
        wire_u32(w, f->key, value);
        break;
    case ID:
        wire_id(w, f->key, value);
        break;
    case F32:
        wire_f32(w, f->key, value);
        break;
    case F64:
        wire_f64(w, f->key, value);
        break;
    case VEC3:
        wire_vec3(w, f->key, value);
        break;
    case TEXT:
        wire_text(w, f->key, value);
        break;
    case ICON:
        wire_packed(w, f->key, ICON_BASE, value);
        break;
    case PARENT:
        attached(w, f->key, value);
        break;
    case CHILDREN:
        children(w, f->key);
        break;
    case RESTRICTIONS:
        restrictions(w, f->key, value);
        break;
    }
}

static void optional_fields(wire *w, const optional_field *fields, size_t count, uint64_t present,
                            void *description) {
    for (size_t i = 0; i < count; i++) {
        union {
            uint8_t zeros[16];
            double number;
        } unkept = {{0}};
        if (present & fields[i].bit)
            field(w, &fields[i],
                  fields[i].offset ? (uint8_t *)description + fields[i].offset : unkept.zeros);
    }
}

static void physics(wire *w, physics_description *p) {
    static const char *const counters[] = {"position",       "movement", "state",
                                           "vector",         "teleport", "server_control",
                                           "force_position", "visual",   "instance"};
    static_assert(COUNT_OF(counters) == COUNTER_COUNT, "a name for each counter");
    wire_object(w, "physics");
    wire_id(w, "flags", &p->flags);
    wire_id(w, "state", &p->state);
    if (p->flags & PHYSICS_MOVEMENT)
        sized_movement(w, p);
    else if (p->flags & PHYSICS_PLACEMENT)
        wire_u32(w, "placement", &p->placement);
    if (p->flags & PHYSICS_POSITION)
        wire_position(w, "position", &p->position);
    optional_fields(w, physics_fields, COUNT_OF(physics_fields), p->flags, p);
    wire_object(w, "counters");
    for (int i = 0; i < COUNTER_COUNT; i++)
        wire_u16(w, counters[i], &p->counters[i]);
    wire_end_object(w);
    wire_align(w);
    wire_end_object(w);
}

static void weenie(wire *w, weenie_description *d) {
    wire_object(w, "weenie");
    wire_id(w, "flags", &d->flags);
    wire_text(w, "name", &d->name);
    wire_packed(w, "class_id", 0, &d->class_id);
    wire_packed(w, "icon", ICON_BASE, &d->icon);
    wire_id(w, "item_type", &d->item_type);
    wire_id(w, "behavior", &d->behavior);
    wire_align(w);
    if (d->behavior & BEHAVIOR_MORE_FLAGS)
        wire_id(w, "flags2", &d->flags2);
    optional_fields(w, weenie_fields, COUNT_OF(weenie_fields), SECOND(d->flags2) | d->flags, d);
    wire_align(w);
    wire_end_object(w);
}

void layout_object(wire *w, message *m) {
    layout_guid(w, m);
    looks(w, &m->object.model);
    physics(w, &m->object.physics);
    weenie(w, &m->object.weenie);
}

void layout_appearance(wire *w, message *m) {
    layout_guid(w, m);
    looks(w, &m->change.model);
    wire_u16(w, "instance", &m->change.counters[COUNTER_INSTANCE]);
    wire_u16(w, "visual_seq", &m->change.counters[COUNTER_VISUAL]);
}

void layout_restrictions(wire *w, message *m) {
    wire_u8(w, "seq", &(uint32_t){0});
    layout_guid(w, m);
    restrictions(w, "restrictions", &m->restrictions);
}
