#include "acedb/weenie.h"

#define USUAL_REACH 0.6f
#define USUAL_DOOR_RESET 30.0f
#define LARGEST_SCALE 1000.0f

enum {
    USUAL_STATE = 0x400C08,
    USABLE_FROM_AFAR = 0x20,
    NEEDS_EXPANSION = 1,
    UNPICKABLE = 9999,
    // The bits of a portal's mask that bar somebody. The rest are about summoning and recall.
    BARRING_BITS = 0x3CE,
};

uint32_t weenie_state(const db_weenie *weenie) {
    static const struct {
        weenie_property property;
        uint32_t bit;
    } BITS[] = {{PROPERTY_ETHEREAL, ACD_STATE_ETHEREAL},
                {PROPERTY_REPORTS_COLLISIONS, ACD_STATE_REPORT_COLLISIONS},
                {PROPERTY_IGNORES_COLLISIONS, ACD_STATE_IGNORE_COLLISIONS},
                {PROPERTY_GRAVITY, ACD_STATE_GRAVITY},
                {PROPERTY_AS_ENVIRONMENT, ACD_STATE_AS_ENVIRONMENT}};
    uint32_t state = weenie_whole(weenie, PROPERTY_STATE, USUAL_STATE);
    for (size_t i = 0; i < COUNT_OF(BITS); i++) {
        if (weenie_whole(weenie, BITS[i].property, state & BITS[i].bit))
            state |= BITS[i].bit;
        else
            state &= ~BITS[i].bit;
    }
    return state;
}

acd_scene_role weenie_role(const db_weenie *weenie) {
    switch (weenie->type) {
    case WEENIE_PORTAL:
    case WEENIE_HOUSE_PORTAL:
        return ACD_SCENE_PORTAL;
    case WEENIE_DOOR:
        return ACD_SCENE_DOOR;
    case WEENIE_CREATURE:
    case WEENIE_VENDOR:
    case WEENIE_COW:
        return ACD_SCENE_CREATURE;
    case WEENIE_SWITCH:
        return ACD_SCENE_SWITCH;
    case WEENIE_PLATE:
        return ACD_SCENE_PLATE;
    case WEENIE_HOTSPOT:
        return ACD_SCENE_HOTSPOT;
    case WEENIE_LIFESTONE:
        return ACD_SCENE_LIFESTONE;
    default:
        return ACD_SCENE_THING;
    }
}

static uint32_t flag_if(bool holds, uint32_t flag) {
    return holds ? flag : 0;
}

static uint32_t common_flags(const db_weenie *weenie) {
    uint32_t state = weenie_state(weenie);
    bool is_touchable = state & ACD_STATE_REPORT_COLLISIONS &&
                        !(state & (ACD_STATE_IGNORE_COLLISIONS | ACD_STATE_AS_ENVIRONMENT));
    return flag_if(!(state & ACD_STATE_ETHEREAL), ACD_TRAIT_SOLID) |
           flag_if(is_touchable, ACD_TRAIT_TOUCH) |
           flag_if(weenie_whole(weenie, PROPERTY_USABLE, 0) & USABLE_FROM_AFAR, ACD_TRAIT_USE) |
           flag_if(weenie_whole(weenie, PROPERTY_HIDDEN, 0), ACD_TRAIT_HIDDEN) |
           flag_if(weenie_whole(weenie, PROPERTY_ACTIVE, 1) == 0, ACD_TRAIT_INERT);
}

static uint32_t level_limit(const db_weenie *weenie, weenie_property which) {
    int32_t level = (int32_t)weenie_whole(weenie, which, 0);
    return level > 0 ? (uint32_t)level : 0;
}

static void add_portal_traits(const db_weenie *weenie, acd_traits *traits) {
    uint32_t mask = weenie_whole(weenie, PROPERTY_PORTAL_BITS, 1);
    bool needs_expansion = weenie_whole(weenie, PROPERTY_ACCOUNT, 0) == NEEDS_EXPANSION;
    traits->bars = (mask & BARRING_BITS) | flag_if(mask == 0, ACD_BARS_ALL) |
                   flag_if(needs_expansion, ACD_BARS_NO_EXPANSION);
    traits->least_level = level_limit(weenie, PROPERTY_LEAST_LEVEL);
    traits->most_level = level_limit(weenie, PROPERTY_MOST_LEVEL);
    traits->flag = weenie->quest;
    if (weenie->type == WEENIE_HOUSE_PORTAL)
        traits->flags = (traits->flags & ~(uint32_t)ACD_TRAIT_TOUCH) | ACD_TRAIT_PRIVATE;
}

static void add_door_traits(const db_weenie *weenie, acd_traits *traits) {
    bool is_locked =
        weenie_whole(weenie, PROPERTY_LOCKED, 0) || weenie_whole(weenie, PROPERTY_STARTS_LOCKED, 0);
    bool is_pickable = weenie_whole(weenie, PROPERTY_LOCK_STRENGTH, UNPICKABLE) < UNPICKABLE;
    traits->flags |= ACD_TRAIT_SOLID | flag_if(is_locked, ACD_TRAIT_LOCKED) |
                     flag_if(is_locked && is_pickable, ACD_TRAIT_PICKABLE) |
                     flag_if(weenie_whole(weenie, PROPERTY_STARTS_OPEN, 0), ACD_TRAIT_OPEN);
    traits->key = is_locked ? weenie->lock_code : NULL;
    traits->reset_seconds = weenie_real(weenie, PROPERTY_RESET_SECONDS, USUAL_DOOR_RESET);
}

static void add_hotspot_traits(const db_weenie *weenie, acd_traits *traits) {
    traits->flags |= flag_if(weenie_whole(weenie, PROPERTY_HOT, 0), ACD_TRAIT_HOT);
    traits->damage = (float)(int32_t)weenie_whole(weenie, PROPERTY_DAMAGE, 0);
    traits->damage_type = weenie_whole(weenie, PROPERTY_DAMAGE_TYPE, 0);
    traits->cycle_seconds = max_float(weenie_real(weenie, PROPERTY_CYCLE_SECONDS, 1), 1);
}

scene_class weenie_class(const db_weenie *weenie) {
    scene_class class = {{weenie->id, common_flags(weenie),
                          .reach = weenie_real(weenie, PROPERTY_REACH, USUAL_REACH)},
                         weenie->name ? weenie->name : weenie->class_name,
                         {weenie_whole(weenie, PROPERTY_SETUP, 0),
                          weenie_whole(weenie, PROPERTY_MOTION_TABLE, 0),
                          weenie_real(weenie, PROPERTY_SCALE, 1)}};
    if (!(class.look.scale > 0 && class.look.scale <= LARGEST_SCALE))
        class.look.scale = 1;
    acd_scene_role role = weenie_role(weenie);
    if (role == ACD_SCENE_PORTAL)
        add_portal_traits(weenie, &class.traits);
    else if (role == ACD_SCENE_DOOR)
        add_door_traits(weenie, &class.traits);
    else if (role == ACD_SCENE_HOTSPOT)
        add_hotspot_traits(weenie, &class.traits);
    else if (role == ACD_SCENE_SWITCH || role == ACD_SCENE_PLATE)
        class.traits.reset_seconds = weenie_real(weenie, PROPERTY_RESET_SECONDS, 0);
    return class;
}

bool served_position(const acd_position *written, acd_position *position) {
    *position = *written;
    float length_sq = quat_dot(position->rotation, position->rotation);
    if (!(length_sq > 1e-12f && length_sq < 1e12f))
        position->rotation = QUAT_IDENTITY;
    if (written->cell == 0 || position_checked(position, &(acd_position){0}, NULL) != ACD_OK)
        return false;
    return id_is_room(written->cell) ? id_is_cell(written->cell) : position_rebase(position);
}

bool instance_appears(const db_instance *placed) {
    return placed->weenie && !placed->twin && (!placed->is_link_child || placed->has_parent);
}

bool portal_destination(const db_instance *portal, acd_position *written) {
    const db_weenie *weenie = portal->weenie;
    if (portal->marker) {
        *written = portal->marker->written;
    } else if (weenie->destination) {
        *written = *weenie->destination;
    } else if (weenie->relative_destination) {
        *written = portal->written;
        written->origin = v3_add(written->origin, weenie->relative_destination->origin);
        written->rotation = weenie->relative_destination->rotation;
    }
    return portal->marker || weenie->destination || weenie->relative_destination;
}
