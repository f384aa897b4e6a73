// How the game's radar shows an object that a server has told of.
#include "remote/objects.h"
#include "scene/radar.h"

static uint32_t color_of(const known_object *o) {
    bool is_player = o->behavior & BEHAVIOR_PLAYER;
    if (o->radar_color != RADAR_DEFAULT)
        return o->radar_color;
    if (o->behavior & BEHAVIOR_PORTAL)
        return RADAR_PURPLE;
    if (o->behavior & BEHAVIOR_VENDOR)
        return RADAR_YELLOW;
    if (!is_player && o->item_type & ITEM_CREATURE && o->behavior & BEHAVIOR_ATTACKABLE)
        return RADAR_GOLD;
    if (is_player && o->behavior & BEHAVIOR_ADMINISTRATOR)
        return RADAR_CYAN;
    if (is_player && o->behavior & BEHAVIOR_PLAYER_KILLER)
        return RADAR_RED;
    return is_player && o->behavior & BEHAVIOR_PLAYER_KILLER_LITE ? RADAR_PINK : RADAR_WHITE;
}

static acd_blip_shape shape_of(const known_object *o, const known_object *self) {
    if (!self || !(o->behavior & BEHAVIOR_PLAYER))
        return ACD_BLIP_PLUS;
    if (o->monarch != 0 && o->monarch == self->monarch)
        return ACD_BLIP_SQUARE;
    uint32_t shared = o->behavior & self->behavior;
    return shared & (BEHAVIOR_PLAYER_KILLER | BEHAVIOR_PLAYER_KILLER_LITE) ? ACD_BLIP_CROSS
                                                                           : ACD_BLIP_PLUS;
}

void object_set_blip(const object_table *t, const known_object *o, acd_live_object *shown) {
    if (o->radar_behavior < RADAR_WHILE_MOVING || o->radar_behavior > RADAR_ALWAYS ||
        o->behavior & BEHAVIOR_HIDDEN || o->object.id == t->self)
        return;
    shown->blip_color = radar_rgb(color_of(o));
    shown->blip_shape = shape_of(o, objects_find(t, t->self));
}
