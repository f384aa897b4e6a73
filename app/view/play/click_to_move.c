#include "play/click_to_move.h"

#include "play/rig.h"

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
static bool pick_floor(acd_view *view, const acd_position *eye, vec3 ray, acd_position *spot) {
    acd_position hit = camera_swept(view, *eye, v3_scale(ray, FARTHEST_CLICK), 0);
    if (v3_length(position_offset(eye, &hit)) > FARTHEST_CLICK - 0.1f)
        return false;
    acd_floor found;
    bool has_floor = floor_under(view, hit, &found);
    if (has_floor && hit.origin.z - found.rest.origin.z < ACD_CAMERA_RADIUS + 0.2f &&
        v3_dot(ray, found.plane.normal) < -0.01f) {
        // The sphere meets a floor before the ray does, and rolls on to where that points.
        vec3 normal = found.plane.normal;
        vec3 rest_of_ray = v3_scale(ray, ACD_CAMERA_RADIUS / -v3_dot(ray, normal));
        hit = camera_swept(view, hit, v3_along(rest_of_ray, normal, ACD_CAMERA_RADIUS + 0.02f), 0);
    } else {
        // It met a wall, and backs off to where a body can stand.
        hit = camera_swept(view, hit, v3_scale(ray, -WALL_GAP), 0);
    }
    if (!floor_under(view, hit, &found))
        return false;
    *spot = found.rest;
    return true;
}

void click_to_move_end(click_to_move *move, acd_player *player) {
    if (!move->follower)
        return;
    acd_player_set_pilot(player, NULL, NULL);
    acd_player_stop(player);
    acd_follower_free(move->follower);
    move->follower = NULL;
}

void click_to_move_begin(click_to_move *move, acd_player *player, const acd_position *eye, vec3 ray,
                         notices *out) {
    if (!pick_floor(acd_player_view(player), eye, ray, &move->goal)) {
        notices_add(out, "There is no ground there within %.0f m", FARTHEST_CLICK + 1);
        return;
    }
    click_to_move_end(move, player);
    acd_route_options options = {.slice = SEARCH_SLICE, .no_portals = true};
    acd_error error;
    if (acd_follower_create(&move->goal, &options, &move->follower, &error) != ACD_OK) {
        notices_add(out, "%s", error.message);
        return;
    }
    acd_player_stop(player);
    acd_player_set_pilot(player, acd_follower_steer, move->follower);
}

void click_to_move_update(click_to_move *move, acd_player *player, notices *out) {
    if (!move->follower)
        return;
    acd_follower_state state;
    acd_follower_get_state(move->follower, &state);
    if (state.outcome == ACD_ROUTE_SEARCHING || state.outcome == ACD_ROUTE_FOUND)
        return;
    if (state.outcome == ACD_ROUTE_ARRIVED)
        notices_add(out, "Arrived");
    else
        notices_add(out, "Cannot get there: %s", state.reason);
    click_to_move_end(move, player);
}

// A leg is straight on the map, but the ground under it is not.
static void paint_leg(paint_list *marks, const camera *c, acd_view *view, const acd_position *from,
                      const acd_leg *leg) {
    const acd_position *to = leg->kind == ACD_LEG_PORTAL ? &leg->to : &leg->end;
    float arch = leg->kind == ACD_LEG_JUMP ? 1 : 0;
    vec3 way = position_offset(from, to), last = {0};
    bool outdoors = !id_is_room(from->cell) && !id_is_room(to->cell);
    int pieces = (int)clamp_float(v3_length(way), arch > 0 ? 12 : 1, MOST_LINE_PIECES);
    for (int i = 0; i <= pieces; i++) {
        float share = (float)i / (float)pieces, ground = -INFINITY;
        acd_position at = *from;
        at.origin = v3_along(at.origin, way, share);
        if (outdoors)
            acd_find_terrain(view, &at, &ground, NULL, NULL);
        at.origin.z = max_float(at.origin.z, ground) + LINE_HEIGHT + 4 * arch * share * (1 - share);
        vec3 point = camera_point(c, &at);
        if (i > 0)
            paint_line(marks, c, last, point, 4, ROUTE_COLOR);
        last = point;
    }
}

void paint_route(paint_list *marks, const camera *c, acd_view *view, const acd_follower *follower,
                 const acd_position *from, const acd_position *goal, double seconds) {
    acd_follower_state state;
    acd_follower_get_state(follower, &state);
    acd_route_info route = {0};
    if (state.route)
        acd_route_get_info(state.route, &route);
    for (uint32_t i = state.leg; i < route.leg_count; i++) {
        paint_leg(marks, c, view, from, &route.legs[i]);
        from = &route.legs[i].end;
    }
    vec3 center = v3_add(camera_point(c, goal ? goal : from), v3(0, 0, LINE_HEIGHT));
    for (int i = 0; i < 2; i++)
        paint_ring(marks, c, center, v3(0, 0, 1), 0.5f * (float)fmod(seconds + i / 2.0, 1),
                   route.leg_count ? ROUTE_COLOR : SEARCH_COLOR);
}
