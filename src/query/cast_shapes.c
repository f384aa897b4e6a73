// A cast against one shape: a polygon, a mesh, a land cell's ground, a sphere or a cylinder.
#include "query/cast.h"

#define NO_TOUCH ((touch){.share = INFINITY})
#define SEAM 0.0002f // Polygons are taken as this much wider, so that none is passed at a seam.

// The line in a shape's own space.
typedef struct {
    lanes from, way;
    float radius, skin;
    bool fronts_only;
} local_line;

typedef struct {
    float share;
    vec3 normal; // Of any length.
} touch;

static touch earlier(touch a, touch b) {
    return b.share < a.share ? b : a;
}

static vec3 point_at(const local_line *line, float share) {
    return vec3_of(line->from + line->way * share);
}

static local_line line_in_block(const cast *line, uint32_t id) {
    return (local_line){cast_start_in(line, id), line->way, line->radius, CAST_SKIN,
                        line->fronts_only};
}

static bool is_sooner(const cast *line, float share) {
    return line->has_hit ? share < line->share : share <= line->share;
}

// `met` has its normal in the landblock's axes.
static ALWAYS_INLINE bool take(cast *line, touch met, int32_t key) {
    if (!is_sooner(line, met.share))
        return false;
    vec3 normal = v3_div(met.normal, v3_length(met.normal));
    vec3 center = vec3_of(line->from + line->way * met.share);
    if (line->passes && line->passes(line, v3_sub(center, v3_scale(normal, line->radius)), normal))
        return false;
    line->share = met.share;
    line->has_hit = true;
    line->normal = normal;
    line->polygon = key;
    return true;
}

// ---- Round things

// A point that starts at `offset` from a centre, against a sphere round that. From inside it is
// stopped at once if it would go deeper, and else let out.
static touch touch_ball(vec3 offset, vec3 way, float radius, float skin) {
    float speed_sq = v3_length_sq(way), closing = -v3_dot(offset, way);
    if (!(closing > 0 && speed_sq > 0))
        return NO_TOUCH;
    float nearest = closing / speed_sq;
    float least = v3_length(v3_add(offset, v3_scale(way, min_float(nearest, 1))));
    if (!(least < min_float(radius, v3_length(offset)) - skin))
        return NO_TOUCH;
    float miss_sq = v3_length_sq(v3_add(offset, v3_scale(way, nearest)));
    float share = max_float(nearest - sqrtf((radius * radius - miss_sq) / speed_sq), 0);
    return (touch){share, v3_add(offset, v3_scale(way, share))};
}

// The same against the side of a cylinder that runs from the centre along `axis`.
static touch touch_tube(vec3 offset, vec3 way, vec3 axis, float radius, float skin) {
    float length_sq = v3_length_sq(axis);
    float along = v3_dot(offset, axis) / length_sq, gained = v3_dot(way, axis) / length_sq;
    touch met = touch_ball(v3_sub(offset, v3_scale(axis, along)),
                           v3_sub(way, v3_scale(axis, gained)), radius, skin);
    float there = along + gained * met.share;
    return there >= 0 && there <= 1 ? met : NO_TOUCH;
}

// When a ball that starts `from` in front of a plane, and ends `to` in front, touches it.
static float share_to_plane(float from, float to, float radius, float skin) {
    bool goes_deeper = to < min_float(radius, from) - skin;
    return goes_deeper ? max_float((from - radius) / (from - to), 0) : INFINITY;
}

// `side` is 1 for the top, whose middle `offset` is measured from, and -1 for the bottom.
static touch touch_cap(const local_line *line, vec3 offset, float side, float radius) {
    float from = offset.z * side, to = from + line->way[2] * side;
    float share =
        from >= -line->skin ? share_to_plane(from, to, line->radius, line->skin) : INFINITY;
    vec3 there = v3_add(offset, v3_scale(vec3_of(line->way), share));
    return v3_flat_length_sq(there) <= radius * radius ? (touch){share, v3(0, 0, side)} : NO_TOUCH;
}

// As in the game, a ball meets a cylinder as if the rims were square.
static touch touch_cylinder(const local_line *line, const round_shape *shape) {
    float radius = shape->radius + line->radius;
    vec3 over_base = v3_sub(vec3_of(line->from), shape->point);
    touch side = touch_tube(v3_add(over_base, v3(0, 0, line->radius)), vec3_of(line->way),
                            v3(0, 0, shape->height + 2 * line->radius), radius, line->skin);
    // A ball that rests on the top is not in the side.
    bool rests = over_base.z > shape->height + line->radius - 2 * line->skin;
    if (rests && side.share == 0)
        side = NO_TOUCH;
    touch top = touch_cap(line, v3_sub(over_base, v3(0, 0, shape->height)), 1, radius);
    return earlier(side, earlier(top, touch_cap(line, over_base, -1, radius)));
}

// ---- Polygons

static ALWAYS_INLINE bool is_on_polygon(const polygon *face, lanes point) {
    four_points at = four_of(point);
    const four_edges *e = face->edges;
    for (uint32_t i = 0; i < face->edge_count; i += 4, e++) {
        lanes sides = four_dots(four_sub(at, e->start), e->inward);
        if (lane_bits((sides < 0) &
                      (sides * sides > SEAM * SEAM * four_dots(e->inward, e->inward))))
            return false;
    }
    return true;
}

// `from` and `to` are the heights of the line's ends over the polygon's plane.
static ALWAYS_INLINE touch pierce(const local_line *line, const polygon *face, float from,
                                  float to) {
    bool from_behind = from < -line->skin;
    if (from_behind == (to < -line->skin))
        return NO_TOUCH;
    float share = clamp_float(from / (from - to), 0, 1);
    if (!is_on_polygon(face, line->from + line->way * share))
        return NO_TOUCH;
    return (touch){share, from_behind ? v3_neg(face->plane.normal) : face->plane.normal};
}

// With the corner at its start.
static ALWAYS_INLINE touch touch_edge(const local_line *line, vec3 start, vec3 end) {
    vec3 way = vec3_of(line->way), offset = v3_sub(vec3_of(line->from), start);
    return earlier(touch_ball(offset, way, line->radius, line->skin),
                   touch_tube(offset, way, v3_sub(end, start), line->radius, line->skin));
}

static touch touch_rim(const local_line *line, const polygon *face) {
    touch first = NO_TOUCH;
    const vec3 normal = face->plane.normal;
    vec3 start = polygon_corner(face, face->edge_count - 1);
    float start_off = plane_distance(face->plane, start);
    for (uint32_t i = 0; i < face->edge_count; i++) {
        vec3 end = polygon_corner(face, i);
        float end_off = plane_distance(face->plane, end);
        first = earlier(first, touch_edge(line, start, end));
        // A warped polygon's face ends beside its edge, and a ball could slip in between the two.
        if (max_float(fabsf(start_off), fabsf(end_off)) > line->skin)
            first = earlier(first, touch_edge(line, v3_sub(start, v3_scale(normal, start_off)),
                                              v3_sub(end, v3_scale(normal, end_off))));
        start = end;
        start_off = end_off;
    }
    return first;
}

static NEVER_INLINE touch roll_into(const local_line *line, const polygon *face, float from,
                                    float to) {
    float side = from < -line->skin ? -1 : 1;
    if (!(min_float(from * side, to * side) < line->radius - line->skin))
        return NO_TOUCH;
    float share = share_to_plane(from * side, to * side, line->radius, line->skin);
    if (share <= 1 && is_on_polygon(face, lanes_of(point_at(line, share))))
        return (touch){share, v3_scale(face->plane.normal, side)};
    return touch_rim(line, face);
}

static ALWAYS_INLINE touch touch_polygon(const local_line *line, const polygon *face) {
    float from = plane_distance(face->plane, vec3_of(line->from));
    if (line->fronts_only && from < -line->skin)
        return NO_TOUCH;
    float to = plane_distance(face->plane, point_at(line, 1));
    return line->radius > 0 ? roll_into(line, face, from, to) : pierce(line, face, from, to);
}

// The depth changes by steps within a cell, so a line that is not upright gets the greatest.
static float depth_under(const local_line *line, const terrain_cell *ground) {
    bool is_upright = line->way[0] == 0 && line->way[1] == 0;
    return is_upright || !ground->wet ? terrain_water_depth(ground, line->from[0], line->from[1])
                                      : DEEPEST_WADE;
}

bool cast_terrain(cast *line, const cell *land) {
    const terrain_cell *ground = &land->land.ground;
    const local_line local = line_in_block(line, land->id);
    bool has_hit = false;
    const float depth = line->wades ? depth_under(&local, ground) : 0;
    for (int half = 0; half < 2; half++) {
        plane surface = ground->triangles[half];
        surface.d += depth;
        float lowest = min_float(plane_distance(surface, vec3_of(local.from)),
                                 plane_distance(surface, point_at(&local, line->share)));
        if (lowest > local.radius + CAST_SKIN)
            continue;
        vec3 corners[3];
        four_edges edges;
        terrain_corners(ground, half, corners);
        for (int i = 0; i < 3; i++)
            corners[i].z -= depth / surface.normal.z;
        polygon triangle = polygon_of_triangle(surface, corners, &edges);
        has_hit |= take(line, touch_polygon(&local, &triangle), -1);
    }
    return has_hit;
}

// ---- Meshes

static ALWAYS_INLINE local_line line_in_mesh(const cast *line, const placed_mesh *placed) {
    four_points way = four_of(line->way), a = placed->axes;
    float shrink = placed->inverse_scale;
    return (local_line){placed_in_lanes(placed, cast_start_in(line, placed->block)) * shrink,
                        ((way.x * a.x + way.y * a.y) + way.z * a.z) * shrink,
                        line->radius * fabsf(shrink), CAST_SKIN * fabsf(shrink), line->fronts_only};
}

static ALWAYS_INLINE bool cast_polygon(cast *line, const local_line *local,
                                       const placed_mesh *placed, const polygon *face) {
    touch met = touch_polygon(local, face);
    if (!is_sooner(line, met.share))
        return false;
    four_points a = placed->axes;
    vec3 own = v3_scale(met.normal, placed->scale);
    met.normal =
        v3(v3_dot(vec3_of(a.x), own), v3_dot(vec3_of(a.y), own), v3_dot(vec3_of(a.z), own));
    return take(line, met, face->key);
}

bool cast_mesh_plainly(cast *line, const placed_mesh *placed) {
    const mesh *shape = placed->mesh;
    const local_line local = line_in_mesh(line, placed);
    bool has_hit = false;
    for (uint32_t i = 0; shape->root && i < shape->polygon_count; i++)
        if (shape->polygons[i].edge_count > 0)
            has_hit |= cast_polygon(line, &local, placed, &shape->polygons[i]);
    return has_hit;
}

// One over each part of the way, but never infinite.
static ALWAYS_INLINE lanes slowness(lanes way) {
    lanes least = (lanes)((lane_flags)each(1e-12f) & (lanes_abs(way) < 1e-12f));
    return 1 / (way + 2 * least);
}

// The line, set against four boxes or planes at a time.
typedef struct {
    four_points from, to, slowness;
    four_points front, back; // Where the ball's leading and trailing sides start.
    bool descends[3];        // Along each axis, it meets the high side of a box first.
    float radius;
} four_lines;

static ALWAYS_INLINE four_lines four_lines_of(const local_line *line) {
    const lanes slow = slowness(line->way);
    const lanes ahead = (lanes)((lane_flags)each(line->radius) | ((lane_flags)slow & INT32_MIN));
    return (four_lines){four_of(line->from),
                        four_of(line->from + line->way),
                        four_of(slow),
                        four_of(line->from + ahead),
                        four_of(line->from - ahead),
                        {slow[0] < 0, slow[1] < 0, slow[2] < 0},
                        line->radius};
}

// The share at which it has entered all three slabs is kept negated, since lanes_min is the
// quicker.
static ALWAYS_INLINE unsigned boxes_crossed(const four_boxes *b, const four_lines *l, float share) {
    const four_points *low = &b->low, *high = &b->high;
    const four_points near = {(l->descends[0] ? high : low)->x, (l->descends[1] ? high : low)->y,
                              (l->descends[2] ? high : low)->z};
    const four_points far = {(l->descends[0] ? low : high)->x, (l->descends[1] ? low : high)->y,
                             (l->descends[2] ? low : high)->z};
    const four_points in = four_sub(l->front, near), out = four_sub(far, l->back),
                      slow = l->slowness;
    lanes before =
        lanes_min(lanes_min(in.x * slow.x, in.y * slow.y), lanes_min(in.z * slow.z, each(0)));
    lanes leave = lanes_min(lanes_min(out.x * slow.x, out.y * slow.y),
                            lanes_min(out.z * slow.z, each(share)));
    return lane_bits(before + leave >= 0);
}

// The polygons of a group that the line may touch before `share`.
static ALWAYS_INLINE unsigned faces_crossed(const face_group *group, const four_lines *l,
                                            float skin, float share) {
    if (l->radius > 0)
        return boxes_crossed(&group->bounds, l, share);
    lanes from = four_distances(&group->planes, l->from),
          to = four_distances(&group->planes, l->to);
    unsigned crossed = lane_bits((from < -skin) ^ (to < -skin));
    return crossed ? crossed & boxes_crossed(&group->bounds, l, share) : 0;
}

bool cast_mesh(cast *line, const placed_mesh *placed) {
    const mesh *shape = placed->mesh;
    if (RARELY(!shape->groups))
        return cast_mesh_plainly(line, placed);
    const local_line local = line_in_mesh(line, placed);
    const four_lines four = four_lines_of(&local);
    bool has_hit = false;
    for (uint32_t first = 0; first < shape->group_count; first += 4) {
        unsigned groups = shape->clusters
                              ? boxes_crossed(&shape->clusters[first / 4], &four, line->share)
                              : (1u << shape->group_count) - 1;
        for (; groups; groups &= groups - 1) {
            const face_group *group = &shape->groups[first + first_bit(groups)];
            unsigned faces = faces_crossed(group, &four, local.skin, line->share);
            for (; faces; faces &= faces - 1)
                has_hit |= cast_polygon(line, &local, placed, group->polygons[first_bit(faces)]);
        }
    }
    return has_hit;
}

// ---- Objects

bool cast_may_meet(const cast *line, uint32_t id, const box *bounds) {
    const lanes from = cast_start_in(line, id), slow = slowness(line->way);
    const float reach = line->radius + CAST_SKIN;
    lanes a = (lanes_of(bounds->min) - reach - from) * slow,
          b = (lanes_of(bounds->max) + reach - from) * slow;
    lanes enter = lanes_min(a, b), leave = lanes_max(a, b);
    return max_float(max_float(enter[0], enter[1]), max_float(enter[2], 0)) <=
           min_float(min_float(leave[0], leave[1]), min_float(leave[2], line->share));
}

static bool cast_round(cast *line, const obstacle *object, const round_shape *shape) {
    const local_line local = line_in_block(line, object->position.cell);
    if (object->shape == SHAPE_CYLINDERS)
        return take(line, touch_cylinder(&local, shape), -1);
    vec3 offset = v3_sub(vec3_of(local.from), shape->point);
    return take(
        line, touch_ball(offset, vec3_of(local.way), shape->radius + local.radius, CAST_SKIN), -1);
}

bool cast_obstacle(cast *line, const obstacle *object) {
    bool has_hit = false;
    for (uint32_t i = 0; i < object->shape_count; i++) {
        if (object->shape != SHAPE_MESHES)
            has_hit |= cast_round(line, object, &object->rounds[i]);
        else if (cast_may_meet(line, object->meshes[i].block, &object->meshes[i].extent))
            has_hit |= cast_mesh(line, &object->meshes[i]);
    }
    return has_hit;
}
