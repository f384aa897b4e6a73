#include "pilot/lookout.h"

#define CREATURE_NEAR 3.0f // Between the two bodies.
#define PORTAL_NEAR 8.0f   // News of where somebody is may be a second old.

float lookout_run_left(const acd_player *player, const acd_route_info *plan, uint32_t leg) {
    const acd_position *from = &player->body.mover.position;
    float length = 0;
    for (const acd_leg *next = plan->legs + leg; next < plan->legs + plan->leg_count; next++) {
        if (next->kind != ACD_LEG_RUN && next->kind != ACD_LEG_REST)
            return INFINITY;
        length += v3_length(position_offset(from, &next->end));
        from = &next->end;
    }
    return length;
}

// A scene's own creatures stand still for ever.
static bool may_move_off(const acd_player *player, const acd_object *object) {
    bool blocks = object->kind != ACD_KIND_THING && object->kind != ACD_KIND_PLAYER;
    return blocks && !scene_entry(player->scene, object->id);
}

bool lookout_creature(const acd_player *player, acd_object *found) {
    const idmap *objects = &player->layer->objects;
    float nearest = CREATURE_NEAR;
    for (size_t i = 0; i < objects->capacity; i++) {
        acd_object object;
        if (!objects->slots[i].value ||
            !acd_layer_get(player->layer, objects->slots[i].id, &object) ||
            !may_move_off(player, &object))
            continue;
        float gap = player_gap_to(player, object.id);
        if (gap < nearest) {
            nearest = gap;
            *found = object;
        }
    }
    return nearest < CREATURE_NEAR;
}

uint32_t lookout_portal(const acd_player *player, const acd_position *place) {
    const idmap *objects = &player->layer->objects;
    uint32_t found = 0;
    float nearest = PORTAL_NEAR;
    for (size_t i = 0; i < objects->capacity; i++) {
        const layer_object *object = objects->slots[i].value;
        if (!object || player_role_of(player, object->asked.id) != ACD_SCENE_PORTAL)
            continue;
        float distance = v3_length(position_offset(place, &object->asked.position));
        if (distance < nearest) {
            nearest = distance;
            found = object->asked.id;
        }
    }
    return found;
}
