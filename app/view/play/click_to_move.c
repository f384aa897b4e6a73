// Click to go there: picking the spot, following a route to it, and drawing that route.
#include "play/game.h"

#include <acdream/camera.h>

#define FARTHEST_CLICK 149.0f
#define DEEPEST_FLOOR 30.0f
#define WALL_GAP 0.4f // With the camera's radius, room for a body to stand by a wall.
#define LINE_HEIGHT 0.08f

enum {
    SEARCH_SLICE = 3000, // Steps of a body in each tick: a few milliseconds.
    MOST_LINE_PIECES = 64,
};

static const uint32_t ROUTE_COLOR = 0xE0FFD040, SEARCH_COLOR = 0xE0FFFFFF;

static bool floor_under(acd_view *view, acd_position center, acd_floor *found) {
    center.origin.z -= ACD_CAMERA_RADIUS;
    return acd_find_floor(view, &center, ACD_CAMERA_RADIUS, DEEPEST_FLOOR, found, NULL) == ACD_OK;
}

// The camera's sphere is sent along the ray, which finds the cell as well as the point.
static bool pick_floor(game *g, vec3 ray, acd_position *spot) {
    acd_view *view = acd_player_view(g->player);
    acd_position hit = camera_swept(view, g->rig.eye, v3_scale(ray, FARTHEST_CLICK), 0);
    acd_floor found;
    if (v3_length(position_offset(&g->rig.eye, &hit)) > FARTHEST_CLICK - 0.1f)
        return false;
    if (floor_under(view, hit, &found) &&
        hit.origin.z - found.rest.origin.z < ACD_CAMERA_RADIUS + 0.2f &&
        v3_dot(ray, found.plane.normal) < -0.01f) {
        // The sphere meets a floor before the ray does, and rolls on to where that points.
        vec3 normal = found.plane.normal;
        vec3 rest_of_ray = v3_scale(ray, ACD_CAMERA_RADIUS / -v3_dot(ray, normal));
        hit = camera_swept(view, hit, v3_along(rest_of_ray, normal, ACD_CAMERA_RADIUS + 0.02f), 0);
    } else {
        hit = camera_swept(view, hit, v3_scale(ray, -WALL_GAP), 0);
    }
    if (!floor_under(view, hit, &found))
        return false;
    *spot = found.rest;
    return true;
}

void journey_end(game *g) {
    if (!g->follower)
        return;
    acd_player_set_pilot(g->player, NULL, NULL);
    acd_player_stop(g->player);
    acd_follower_free(g->follower);
    g->follower = NULL;
}

void journey_begin(game *g, float x, float y) {
    if (!g->player || g->is_scripted || g->curtain > 0)
        return;
    vec3 ray = camera_ray(&g->camera, x * (float)g->camera.width, y * (float)g->camera.height);
    if (!pick_floor(g, ray, &g->goal)) {
        game_notice(g, "There is no ground there within %.0f m", FARTHEST_CLICK + 1);
        return;
    }
    journey_end(g);
    acd_route_options options = {.slice = SEARCH_SLICE, .no_portals = true};
    acd_error error;
    if (acd_follower_create(&g->goal, &options, &g->follower, &error) != ACD_OK) {
        game_notice(g, "%s", error.message);
        return;
    }
    acd_player_stop(g->player);
    acd_player_set_pilot(g->player, acd_follower_steer, g->follower);
}

void journey_check(game *g) {
    acd_follower_state state;
    if (!g->follower)
        return;
    acd_follower_get_state(g->follower, &state);
    if (state.outcome == ACD_ROUTE_SEARCHING || state.outcome == ACD_ROUTE_FOUND)
        return;
    if (state.outcome == ACD_ROUTE_ARRIVED)
        game_notice(g, "Arrived");
    else
        game_notice(g, "Cannot get there: %s", state.reason);
    journey_end(g);
}

// A leg is straight on the map, but the ground under it is not.
static void paint_leg(game *g, const acd_position *from, const acd_position *to, float arch) {
    vec3 way = position_offset(from, to), last = {0};
    bool outdoors = !id_is_room(from->cell) && !id_is_room(to->cell);
    int pieces = (int)clamp_float(v3_length(way), arch > 0 ? 12 : 1, MOST_LINE_PIECES);
    for (int i = 0; i <= pieces; i++) {
        float share = (float)i / (float)pieces, ground = -INFINITY;
        acd_position at = *from;
        at.origin = v3_along(at.origin, way, share);
        if (outdoors)
            acd_find_terrain(g->view, &at, &ground, NULL, NULL);
        at.origin.z = max_float(at.origin.z, ground) + LINE_HEIGHT + 4 * arch * share * (1 - share);
        vec3 point = camera_point(&g->camera, &at);
        if (i > 0)
            paint_line(&g->marks, &g->camera, last, point, 4, ROUTE_COLOR);
        last = point;
    }
}

void journey_paint(game *g) {
    acd_follower_state state;
    acd_route_info route = {0};
    const acd_follower *follower = g->follower ? g->follower : g->script_follower;
    if (!follower)
        return;
    acd_follower_get_state(follower, &state);
    if (state.route)
        acd_route_get_info(state.route, &route);
    const acd_position *from = &g->state.pose;
    for (uint32_t i = state.leg; i < route.leg_count; from = &route.legs[i++].end)
        paint_leg(g, from,
                  route.legs[i].kind == ACD_LEG_PORTAL ? &route.legs[i].to : &route.legs[i].end,
                  route.legs[i].kind == ACD_LEG_JUMP);
    vec3 goal =
        v3_add(camera_point(&g->camera, g->follower ? &g->goal : from), v3(0, 0, LINE_HEIGHT));
    for (int i = 0; i < 2; i++)
        paint_ring(&g->marks, &g->camera, goal, v3(0, 0, 1),
                   0.5f * (float)fmod(g->seconds + i / 2.0, 1),
                   route.leg_count ? ROUTE_COLOR : SEARCH_COLOR);
}
