// Where a report puts the body, and whether anything there could hold it up.
#include "move_check/move_check.h"

// Balls that feel for the ground, in radii of the foot.
#define SURE_FOOTING 0.9f
#define ANY_FOOTING 1.1f
#define OVER_ROUND 0.75f // A climb on to a round thing can end so far above it.
#define RIM_FOOTING 2.5f // A body that lands beside a rim can be held there, well clear of it.

// In radii. A step up can leave a body listed in the room that it has left.
#define FARTHEST_OUT 2.0f

// The normal of what a ball of so many radii meets just under the foot, or zero.
static vec3 feel_ground(const hearing *h, float radii) {
    const acd_cast_options ball = {min_float(h->limits.radius * radii, WIDEST_CAST),
                                   ACD_CAST_CREATURES | ACD_CAST_UNDER_WATER, h->limits.ray.ignore};
    acd_hit hit;
    cast_through_cells(h->view, &h->now.foot, v3(0, 0, -h->limits.radius / 2), &ball, &hit);
    return hit.normal;
}

// By the world, since a client could claim anything.
static void find_footing(hearing *h) {
    const vec3 up = feel_ground(h, SURE_FOOTING);
    if (up.z >= FLOOR_Z) {
        h->now.ground = ACD_GROUND_STANDING;
        h->now.slope = sqrtf(v3_flat_length_sq(up)) / up.z;
    } else {
        h->now.ground =
            v3_is_zero(feel_ground(h, ANY_FOOTING)) ? ACD_GROUND_AIRBORNE : ACD_GROUND_STEEP;
    }
}

acd_status locate_report(hearing *h, acd_error *error) {
    acd_position at;
    acd_status status = cover_position(h->view, &h->now.report.position, &at, error);
    if (status != ACD_OK)
        return status;
    h->now.report.position = at;
    at.origin = frame_out(position_frame(&at), h->body->mover.shape.spheres[FOOT].center);
    if (!id_is_room(at.cell))
        position_rebase(&at);
    const cell *in = find_cell(&h->view->near, at.cell);
    // Casts begin in the named room, and from a false one they would meet no wall.
    if (id_is_room(at.cell) && !room_meets_sphere(in, at.origin, FARTHEST_OUT * h->limits.radius))
        return error_set(error, ACD_ERROR_NOT_FOUND, "the room 0x%08X does not hold that point",
                         at.cell);
    h->now.dungeon = id_is_room(at.cell) && h->view->near.home->sealed ? block_of(at.cell) | 1 : 0;
    h->now.foot = at;
    find_footing(h);
    return ACD_OK;
}

bool is_near_ground(const hearing *h) {
    return !v3_is_zero(feel_ground(h, RIM_FOOTING));
}

bool is_under_the_land(const hearing *h) {
    acd_hit hit; // For its true cell: a land cell's id may come with a point in a cellar.
    cast_through_cells(h->view, &h->now.foot, v3(0, 0, EPSILON), &h->limits.ray, &hit);
    const acd_position *at = &hit.position;
    const cell *land = id_is_room(at->cell) ? NULL : find_cell(&h->view->near, at->cell);
    if (!land)
        return false;
    const terrain_cell *ground = &land->land.ground;
    const float x = at->origin.x, y = at->origin.y;
    const plane *triangle = terrain_triangle(ground, x, y);
    // Water lowers the ground along its normal, which on a steep bank is far more than its depth.
    return triangle && plane_distance(*triangle, at->origin) < -terrain_water_depth(ground, x, y);
}

// Not while it may still be on its way through the last jump.
static bool may_hang_on_rim(const hearing *h) {
    const checked_report *takeoff = &h->checker->takeoff;
    const float z = h->now.foot.origin.z, flight = 2 * h->limits.jump_speed / h->limits.gravity;
    const bool is_in_flight = h->now.report.time - takeoff->report.time < (double)flight &&
                              z > takeoff->foot.origin.z + h->limits.radius;
    return !is_in_flight && is_near_ground(h);
}

// A move through the air from where it is reported. False if the game would drop the move.
static bool try_move(const hearing *h, const acd_view *view, vec3 way, acd_position *end) {
    mover m = h->body->mover;
    m.position = h->now.report.position;
    m.in_cell = true;
    m.flags = MOVER_ACTIVE;
    m.velocity = v3(0, 0, -1);
    const frame goal = {v3_add(m.position.origin, way), m.position.rotation};
    move_report report;
    const bool moved = mover_move(view, &m, goal, &report);
    *end = m.position;
    return moved;
}

// A body whose fall gets nowhere is soon taken to be standing.
static bool is_wedged(const hearing *h, const acd_view *view) {
    const float fall = h->limits.radius / 4;
    acd_position end;
    return try_move(h, view, v3(0, 0, -fall), &end) &&
           h->now.report.position.origin.z - end.origin.z < fall / 2;
}

// A step that ends in no cell is dropped, and the body keeps the footing that it had.
static bool is_beside_no_cell(const hearing *h, const acd_view *view) {
    static const float WAYS[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        acd_position end;
        if (!try_move(h, view, v3_scale(v3(WAYS[i][0], WAYS[i][1], 0), h->limits.radius), &end))
            return true;
    }
    return false;
}

// Whether a body that is put there, and feels so far down for ground, stays there.
static bool stays_put(const hearing *h, const acd_view *view, float depth, bool is_low) {
    const acd_position *at = &h->now.report.position;
    mover m = h->body->mover;
    m.shape.step_down = depth;
    move_report report;
    const placement outcome = mover_place(view, &m, at, (place_options){0}, &report);
    if (outcome != PLACED)
        return outcome == PLACE_NO_ROOM && is_low;
    return m.flags & MOVER_CONTACT &&
           at->origin.z - m.position.origin.z < OVER_ROUND * h->limits.radius;
}

// Beside a polygon a body rests on its plane, where no cast meets anything. Only the mover tells.
static bool may_stand_on_air(const hearing *h) {
    const acd_view quiet = without_probe(h->view);
    // A squeeze counts only near ground, or any wall could be climbed from just inside it.
    const bool is_low = is_near_ground(h);
    return stays_put(h, &quiet, h->limits.step_down, is_low) ||
           stays_put(h, &quiet, h->limits.step_up, is_low) || (is_low && is_wedged(h, &quiet)) ||
           is_beside_no_cell(h, &quiet);
}

bool may_jump_from_the_air(const hearing *h) {
    return may_hang_on_rim(h) || may_stand_on_air(h);
}
