// Where a body went, and drawing that.
#include "map/floors.h"
#include "map/picture.h"

#include <stdlib.h>

#define LONGEST_STRIDE 4.0f // Any more in one tick is a teleport.
#define ROUTE_STRIDE 0.2f   // About a tick of running, so that a route looks like a trace.

typedef struct {
    acd_position position;
    bool airborne;
    bool joined; // To the step before.
} path_step;

struct acd_map_path {
    ARRAY(path_step) steps;
};

acd_status acd_map_path_create(acd_map_path **path, acd_error *error) {
    *path = calloc(1, sizeof **path);
    return *path ? ACD_OK : error_no_memory(error);
}

void acd_map_path_free(acd_map_path *path) {
    if (path)
        free(path->steps.items);
    free(path);
}

static acd_status add_step(acd_map_path *path, const acd_position *at, bool airborne,
                           acd_error *error) {
    path_step step = {*at, .airborne = airborne};
    if (path->steps.count > 0) {
        vec3 way = position_offset(&path->steps.items[path->steps.count - 1].position, at);
        if (v3_is_zero(way))
            return ACD_OK;
        step.joined = hypotf(way.x, way.y) < LONGEST_STRIDE;
    }
    return ARRAY_PUSH(path->steps, step) ? ACD_OK : error_no_memory(error);
}

acd_status acd_map_path_add(acd_map_path *path, const acd_body_state *body, acd_error *error) {
    if (body->ground == ACD_GROUND_NOWHERE)
        return ACD_OK;
    return add_step(path, &body->position, body->ground != ACD_GROUND_STANDING, error);
}

acd_status acd_map_path_add_trace(acd_map_path *path, acd_world *world, const acd_trace *trace,
                                  acd_error *error) {
    acd_replay *replay;
    acd_status status = acd_replay_start(world, trace, NULL, &replay, error);
    while (status == ACD_OK) {
        acd_replay_state state;
        acd_replay_get_state(replay, &state);
        status = acd_map_path_add(path, &state.body, error);
        if (status != ACD_OK || state.tick >= state.ticks)
            break;
        status = acd_replay_run(replay, 1, error);
    }
    acd_replay_free(replay);
    return status;
}

// Each half keeps the cell of its own end, so a leg up a stair shows on both floors.
static acd_status add_straight(acd_map_path *path, const acd_position *from, const acd_position *to,
                               bool airborne, acd_error *error) {
    vec3 way = position_offset(from, to);
    int steps = (int)(v3_length(way) / ROUTE_STRIDE) + 1;
    acd_status status = ACD_OK;
    for (int i = 1; i <= steps && status == ACD_OK; i++) {
        float share = (float)i / (float)steps;
        acd_position at = share < 0.5f ? *from : *to;
        at.origin = v3_add(at.origin, v3_scale(way, share < 0.5f ? share : share - 1));
        status = add_step(path, &at, airborne, error);
    }
    return status;
}

acd_status acd_map_path_add_route(acd_map_path *path, const acd_route *route, acd_error *error) {
    acd_route_info info;
    acd_route_get_info(route, &info);
    if (info.outcome != ACD_ROUTE_FOUND)
        return error_set(error, ACD_ERROR_ARGUMENT, "only a route that was found can be drawn");
    const acd_position *from = &info.start;
    acd_status status = add_step(path, from, false, error);
    for (uint32_t i = 0; i < info.leg_count && status == ACD_OK; i++) {
        const acd_leg *leg = &info.legs[i];
        // A portal's leg is walked as far as the portal, and ends on its other side.
        const acd_position *to = leg->kind == ACD_LEG_PORTAL ? &leg->to : &leg->end;
        status = add_straight(path, from, to, leg->kind == ACD_LEG_JUMP, error);
        if (status == ACD_OK)
            status = add_step(path, &leg->end, false, error);
        from = &leg->end;
    }
    return status;
}

static void draw_disc(const acd_picture *picture, acd_pixel at, uint32_t color, float width) {
    acd_draw_line(picture, at, at, &(acd_pen){color, .width = width});
}

static void draw_square(const acd_picture *picture, acd_pixel at, uint32_t color) {
    if (!(fabsf(at.x) + fabsf(at.y) < 1e9f)) // It would not fit an int.
        return;
    int x = (int)floorf(at.x), y = (int)floorf(at.y);
    acd_draw_box(picture, (acd_pixel_box){x - 7, y - 7, x + 8, y + 8}, color, 1);
}

bool acd_map_draw_path(const acd_map *map, const acd_map_viewport *viewport,
                       const acd_map_path *path, const acd_pen *pen) {
    const acd_picture *picture = &viewport->picture;
    acd_pen used = pen_or_default(pen, 3);
    bool is_shown = false;
    for (size_t i = 0; i < path->steps.count; i++) {
        const path_step *step = &path->steps.items[i];
        if (acd_map_find_floor(map, &step->position) != viewport->floor)
            continue;
        is_shown = true;
        acd_pixel at = acd_map_pixel(viewport, &step->position);
        if (!step->joined) {
            draw_square(picture, at, used.color);
            continue;
        }
        if (!step->airborne)
            acd_draw_line(picture, acd_map_pixel(viewport, &step[-1].position), at, &used);
        else if (i % 4 == 0)
            draw_disc(picture, at, used.color, used.width + 0.5f);
        if (i + 1 == path->steps.count || !step[1].joined) {
            draw_disc(picture, at, used.color, 16);
            draw_disc(picture, at, COLOR_WHITE, 9);
        }
    }
    return is_shown;
}
