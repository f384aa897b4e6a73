#include "vtank/navfile_export.h"

#include "base/words.h"
#include "player/player.h"
#include "travel/route.h"

#define JUMP_FORWARD 0.00003 // The fifth decimal of a jump's time is its direction.

static int32_t class_of_role(acd_scene_role role) {
    if (role == ACD_SCENE_PORTAL)
        return CLASS_PORTAL;
    return role == ACD_SCENE_DOOR ? CLASS_DOOR : CLASS_OTHER;
}

// VTank casts a spell itself, and has the game's commands said.
static void set_recall(acd_nav_node *node, const scene_recall *recall) {
    static const char *const COMMANDS[][2] = {{"lifestone", "/ls"},
                                              {"marketplace", "/mp"},
                                              {"house", "/hr"},
                                              {"mansion", "/hom"},
                                              {"hometown", "/ah"}};
    node->type = recall->spell ? ACD_NODE_RECALL : ACD_NODE_CHAT;
    node->id = (int32_t)recall->spell;
    for (size_t i = 0; i < COUNT_OF(COMMANDS) && !recall->spell; i++)
        if (same_word(recall->name, COMMANDS[i][0]))
            node->text = COMMANDS[i][1];
}

// VTank cannot use such a portal, so a point inside it stands for that.
static bool is_only_touched(const acd_leg *leg, const acd_scene *scene) {
    const acd_scene_entry *entry = scene_entry(scene, leg->object);
    return leg->kind == ACD_LEG_PORTAL && entry && !can_be_used(entry);
}

static acd_nav_node node_of_leg(const acd_leg *leg, const acd_position *from,
                                const acd_traveller *traveller, const acd_scene *scene) {
    acd_nav_node node = {.at = acd_map_point_of(leg->kind == ACD_LEG_RUN ? &leg->to : from)};
    const acd_scene_item *item =
        leg->kind == ACD_LEG_RECALL ? NULL : acd_scene_get(scene, (size_t)leg->object - 1);
    if (is_only_touched(leg, scene))
        return (acd_nav_node){ACD_NODE_POINT, .at = acd_map_point_of(&leg->to)};
    switch (leg->kind) {
    case ACD_LEG_RUN:
        node.type = ACD_NODE_POINT;
        break;
    case ACD_LEG_JUMP:
        node.type = ACD_NODE_JUMP;
        node.heading = round((double)leg->heading * 10) / 10;
        node.flag = leg->walk;
        node.milliseconds = round((double)leg->extent * 1000) + JUMP_FORWARD;
        break;
    case ACD_LEG_RECALL:
        set_recall(&node, &traveller->recalls.items[leg->object]);
        break;
    case ACD_LEG_WAIT:
    case ACD_LEG_REST:
        node.type = ACD_NODE_PAUSE;
        node.milliseconds = floor(leg->ticks * 1000.0 / 30);
        break;
    case ACD_LEG_DOOR:
    case ACD_LEG_PORTAL:
    case ACD_LEG_USE:
        node.type = ACD_NODE_USE;
        node.text = item ? item->name : "";
        node.id = item ? class_of_role(item->role) : CLASS_DOOR;
        node.flag = true;
        node.object_at = acd_map_point_of(item ? &item->object.position : &leg->to);
        break;
    }
    return node;
}

bool nav_add_leg(owned_nav *nav, const acd_leg *leg, const acd_position *from,
                 const acd_traveller *traveller, const acd_scene *scene) {
    return nav_add_in_code_page(nav, node_of_leg(leg, from, traveller, scene));
}

bool nav_add_recall(owned_nav *nav, const scene_recall *recall, const acd_position *from) {
    acd_nav_node node = {.at = acd_map_point_of(from)};
    set_recall(&node, recall);
    return nav_add(nav, node);
}

// A jump and the end of the file come to rest unasked.
static bool is_implied(const acd_route_info *info, uint32_t index) {
    bool last = index + 1 == info->leg_count;
    return info->legs[index].kind == ACD_LEG_REST &&
           (last || info->legs[index + 1].kind == ACD_LEG_JUMP);
}

acd_status nav_of_legs(const acd_route *route, const acd_scene *scene, acd_map_point start,
                       acd_nav **nav, acd_error *error) {
    acd_route_info whole, *info = &whole;
    acd_route_get_info(route, info);
    const acd_position *at = &info->start;
    owned_nav *made = nav_create(ACD_NAV_ONCE);
    bool added = made && nav_add(made, (acd_nav_node){.at = start});
    for (uint32_t i = 0; added && i < info->leg_count; i++) {
        if (!is_implied(info, i))
            added = nav_add_leg(made, &info->legs[i], at, route_traveller(route), scene);
        at = &info->legs[i].end;
    }
    return nav_finish(made, added ? ACD_OK : error_no_memory(error), nav);
}

acd_status nav_plan(const acd_player *player, const acd_position *goal, float most_shift,
                    acd_nav **nav, acd_route_outcome *outcome, acd_error *error) {
    acd_route *route;
    acd_route_info info = {.outcome = ACD_ROUTE_NO_ROUTE};
    const acd_route_options options = {.no_walk_key = true};
    acd_status status = acd_route_create(player, goal, &options, &route, error);
    if (status == ACD_OK)
        status = acd_route_search(route, 0, error);
    if (status == ACD_OK)
        acd_route_get_info(route, &info);
    if (info.goal_shift > most_shift)
        info.outcome = ACD_ROUTE_NO_ROUTE;
    *nav = NULL;
    *outcome = info.outcome;
    if (info.outcome == ACD_ROUTE_FOUND)
        status = nav_of_legs(route, player->scene, acd_map_point_of(&info.start), nav, error);
    acd_route_free(route);
    return status;
}
