#include "vtank/navfile_export.h"

#include "player/player.h"

#define JUMP_FORWARD 0.00003 // The fifth decimal of a jump's time is its direction.

static acd_nav_node node_of_leg(const acd_leg *leg, const acd_position *from,
                                const acd_scene *scene) {
    acd_nav_node node = {.at = acd_map_point_of(leg->kind == ACD_LEG_RUN ? &leg->to : from)};
    const acd_scene_item *item = acd_scene_get(scene, (size_t)leg->object - 1);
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
    case ACD_LEG_REST:
        node.type = ACD_NODE_PAUSE;
        node.milliseconds = floor(leg->ticks * 1000.0 / 30);
        break;
    case ACD_LEG_DOOR:
    case ACD_LEG_PORTAL:
        node.type = ACD_NODE_USE;
        node.text = item ? item->name : "";
        node.id = leg->kind == ACD_LEG_PORTAL ? CLASS_PORTAL : CLASS_DOOR;
        node.flag = true;
        node.object_at = acd_map_point_of(item ? &item->object.position : &leg->to);
        break;
    }
    return node;
}

bool nav_add_leg(owned_nav *nav, const acd_leg *leg, const acd_position *from,
                 const acd_scene *scene) {
    return nav_add_in_code_page(nav, node_of_leg(leg, from, scene));
}

// A jump and the end of the file come to rest unasked.
static bool is_implied(const acd_route_info *info, uint32_t index) {
    bool last = index + 1 == info->leg_count;
    return info->legs[index].kind == ACD_LEG_REST &&
           (last || info->legs[index + 1].kind == ACD_LEG_JUMP);
}

acd_status nav_of_legs(const acd_route_info *info, const acd_scene *scene, acd_map_point start,
                       acd_nav **nav, acd_error *error) {
    const acd_position *at = &info->start;
    owned_nav *made = nav_create(ACD_NAV_ONCE);
    bool added = made && nav_add(made, (acd_nav_node){.at = start});
    for (uint32_t i = 0; added && i < info->leg_count; i++) {
        if (!is_implied(info, i))
            added = nav_add_leg(made, &info->legs[i], at, scene);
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
        status = nav_of_legs(&info, player->scene, acd_map_point_of(&info.start), nav, error);
    acd_route_free(route);
    return status;
}
