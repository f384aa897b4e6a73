#include "guide/route_lines.h"

#define PIECE 3.0f // Metres.

enum {
    ARCH_PIECES = 12,
    MOST_PIECES = 128,
};

static const uint32_t ROUTE_COLOR = 0xE0FFD040, SEARCH_COLOR = 0xE0FFFFFF;

// The shares of the way between which a line is in range. False if it is nowhere.
static bool find_near_part(const camera *c, vec3 start, vec3 way, float *first, float *last) {
    float length = max_float(v3_length(way), 0.01f);
    float nearest = v3_dot(v3_sub(c->eye, start), way) / (length * length);
    float gap_sq = v3_length_sq(v3_sub(c->eye, v3_along(start, way, nearest)));
    if (!(gap_sq < LINE_RANGE * LINE_RANGE))
        return false;
    float half = sqrtf(LINE_RANGE * LINE_RANGE - gap_sq) / length;
    *first = max_float(nearest - half, 0);
    *last = min_float(nearest + half, 1);
    return *first < *last;
}

// A leg is straight on the map, but the ground under it is not.
void paint_leg(const line_painter *p, const acd_position *from, const acd_position *to, float arch,
               uint32_t color) {
    vec3 way = position_offset(from, to), before = {0};
    float first, last;
    if (!find_near_part(p->camera, camera_point(p->camera, from), way, &first, &last))
        return;
    bool outdoors = !id_is_room(from->cell) && !id_is_room(to->cell);
    float wanted = outdoors ? (last - first) * v3_length(way) / PIECE : 1;
    int pieces = (int)clamp_float(wanted, arch > 0 ? ARCH_PIECES : 1, MOST_PIECES);
    for (int i = 0; i <= pieces; i++) {
        float share = mix(first, last, (float)i / (float)pieces), ground = -INFINITY;
        acd_position at = *from;
        at.origin = v3_along(at.origin, way, share);
        if (outdoors && position_rebase(&at) && blocks_apart(at.cell, p->player_cell) <= 1)
            acd_find_terrain(p->view, &at, &ground, NULL, NULL);
        at.origin.z = max_float(at.origin.z, ground) + LINE_HEIGHT + 4 * arch * share * (1 - share);
        vec3 point = camera_point(p->camera, &at);
        if (i > 0)
            paint_line(p->marks, p->camera, before, point, (float)p->camera->height / 180, color);
        before = point;
    }
}

void paint_route(const line_painter *p, const acd_follower *follower, const acd_position *from,
                 const acd_position *goal, double seconds) {
    acd_follower_state state;
    acd_follower_get_state(follower, &state);
    acd_route_info route = {0};
    if (state.route)
        acd_route_get_info(state.route, &route);
    for (uint32_t i = state.leg; i < route.leg_count; i++) {
        const acd_leg *leg = &route.legs[i];
        if (leg->kind == ACD_LEG_PORTAL)
            paint_leg(p, from, &leg->to, 0, ROUTE_COLOR);
        else if (leg->kind == ACD_LEG_RUN || leg->kind == ACD_LEG_JUMP)
            paint_leg(p, from, &leg->end, leg->kind == ACD_LEG_JUMP ? 1 : 0, ROUTE_COLOR);
        from = &leg->end;
    }
    vec3 center = v3_add(camera_point(p->camera, goal ? goal : from), v3(0, 0, LINE_HEIGHT));
    for (int i = 0; i < 2; i++)
        paint_ring(p->marks, p->camera, center, v3(0, 0, 1),
                   0.5f * (float)fmod(seconds + i / 2.0, 1),
                   route.leg_count ? ROUTE_COLOR : SEARCH_COLOR);
}

void paint_post(const line_painter *p, const acd_position *at, float radius, float height,
                uint32_t color) {
    vec3 foot = camera_point(p->camera, at);
    if (v3_length(v3_sub(foot, p->camera->eye)) > LINE_RANGE / 2)
        return;
    int gaps = height > 0 ? 3 : 0;
    for (int i = 0; i <= gaps; i++)
        paint_ring(p->marks, p->camera, v3_add(foot, v3(0, 0, LINE_HEIGHT + height * (float)i / 3)),
                   v3(0, 0, 1), radius, color);
}
