// Following another character: straight at it, round what is in the way, and through its portal.
#include "player/objects.h"
#include "vtank/navfile_follow.h"

#define KEPT_DISTANCE 2.5f
#define PORTAL_NEAR 8.0f // News of where the target is comes only once a second.
#define STALE_GOAL 10.0f // A way round is given up once the target is this far from its end.

enum {
    AIM_TICKS = 30, // Longer than a leg takes to find itself stuck.
    TICKS_BETWEEN_PLANS = 2 * 30,
};

static float distance_to(const acd_player *player, const acd_position *place) {
    return v3_length(position_offset(&player->body.mover.position, place));
}

// By name first, since another server gives the same character another id.
static bool sees_target(const acd_nav_follower *f, const acd_player *player, acd_object *target) {
    bool found = player_find_named(player, f->name.bytes, NULL, target, NULL) == ACD_OK ||
                 acd_layer_get(player->layer, (uint32_t)f->nav->target_id, target);
    return found && distance_to(player, &target->position) <= LONGEST_BLIND;
}

// For NULL, at nothing.
static void aim_at(acd_nav_follower *f, const acd_position *place) {
    acd_follower_free(f->detour);
    f->detour = NULL;
    f->leg = (acd_leg){ACD_LEG_RUN, .to = place ? *place : (acd_position){0}};
    f->progress = (leg_progress){0};
}

// One who vanishes beside a portal has gone through it.
static void aim_where_last_seen(acd_nav_follower *f, const acd_player *player) {
    const acd_position *goal = &f->last_seen;
    const idmap *objects = &player->layer->objects;
    float nearest = PORTAL_NEAR;
    for (size_t i = 0; i < objects->capacity; i++) {
        const layer_object *object = objects->slots[i].value;
        if (!object || player_role_of(player, object->asked.id) != ACD_SCENE_PORTAL)
            continue;
        float distance = v3_length(position_offset(&f->last_seen, &object->asked.position));
        if (distance < nearest) {
            nearest = distance;
            goal = &object->asked.position;
        }
    }
    aim_at(f, goal);
}

static void keep_aim(acd_nav_follower *f, const acd_player *player, const acd_position *target) {
    f->last_seen = *target;
    bool is_stale = f->detour ? v3_length(position_offset(&f->leg.to, target)) > STALE_GOAL
                              : f->progress.ticks >= AIM_TICKS;
    if (distance_to(player, target) <= KEPT_DISTANCE)
        aim_at(f, NULL);
    else if (!f->leg.to.cell || is_stale)
        aim_at(f, target);
}

static void go_round(acd_nav_follower *f, acd_player *player) {
    acd_follower_state state;
    acd_follower_steer(f->detour, player);
    acd_follower_get_state(f->detour, &state);
    if (state.outcome == ACD_ROUTE_SEARCHING || state.outcome == ACD_ROUTE_FOUND)
        return;
    aim_at(f, NULL);
    f->next_plan = player->ticks + TICKS_BETWEEN_PLANS;
}

static bool go_straight(acd_nav_follower *f, acd_player *player) {
    acd_input input;
    leg_state state = leg_steer(player->view, &f->leg, &f->progress, &player->body, &input);
    if (state == LEG_GOING) {
        leg_press(player, &input);
        return true;
    }
    acd_player_stop(player);
    if (state == LEG_DONE || f->options.no_detours || player->ticks < f->next_plan) {
        aim_at(f, NULL);
        return true;
    }
    f->detours++;
    if (acd_follower_create(&f->leg.to, &f->options.detours, &f->detour, &f->reason) != ACD_OK)
        return nav_stop(f, ACD_ROUTE_GAVE_UP);
    return true;
}

bool nav_chase(acd_nav_follower *f, acd_player *player) {
    if (f->arrivals != player->trip.arrivals) {
        f->arrivals = player->trip.arrivals;
        f->last_seen.cell = 0;
        aim_at(f, NULL);
    }
    acd_object target;
    bool is_seen = sees_target(f, player, &target);
    f->waited = is_seen ? 0 : f->waited + 1;
    if (f->waited > LONGEST_WAIT_TICKS) {
        error_set(&f->reason, ACD_ERROR_NOT_FOUND, "\"%.60s\" has been out of sight for 30 s",
                  f->name.bytes);
        return nav_stop(f, ACD_ROUTE_NO_ROUTE);
    }
    if (is_seen)
        keep_aim(f, player, &target.position);
    else if (f->last_seen.cell && (f->waited == 1 || !f->leg.to.cell))
        aim_where_last_seen(f, player);

    if (f->detour)
        go_round(f, player);
    else if (f->leg.to.cell)
        return go_straight(f, player);
    else
        acd_player_stop(player);
    return true;
}
