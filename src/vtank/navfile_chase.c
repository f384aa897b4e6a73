// A route that follows another character.
#include "pilot/lookout.h"
#include "vtank/navfile_follow.h"

// By name first, since another server gives the same character another id.
static bool sees_target(const acd_nav_follower *f, const acd_player *player, acd_object *target) {
    bool found = player_find_named(player, f->name.bytes, NULL, target, NULL) == ACD_OK ||
                 acd_layer_get(player->layer, (uint32_t)f->nav->target_id, target);
    return found && distance_from_player(player, &target->position) <= LONGEST_BLIND;
}

bool nav_chase(acd_nav_follower *f, acd_player *player) {
    acd_object target;
    bool is_seen = sees_target(f, player, &target);
    f->waited = is_seen ? 0 : f->waited + 1;
    if (f->waited > LONGEST_WAIT_TICKS) {
        error_set(&f->reason, ACD_ERROR_NOT_FOUND, "\"%.60s\" has been out of sight for 30 s",
                  f->name.bytes);
        return nav_stop(f, ACD_ROUTE_NO_ROUTE);
    }
    if (chase_steer(&f->chase, player, is_seen ? &target.position : NULL, &f->reason) != ACD_OK)
        return nav_stop(f, ACD_ROUTE_GAVE_UP);
    return true;
}
