#include "soak/judge.h"

#define WALKABLE_Z 0.6642
#define LEVEL_Z 0.9999
#define CELL_SLACK 0.001
#define GROUND_SLACK 0.01
#define WALL_SLACK 0.05
#define RIM_SPACING 0.15
#define RIM_HEIGHT 0.2 // More than the steepest floor rises in that spacing.
#define TALLEST_SOLID 25.0
#define HANG_RANGE 1.0
#define FALLING_MOTION 0x40000015u

// In seconds.
#define LONGEST_HANG 3.0
#define LONGEST_FALL 30.0
#define LONGEST_REBOUND 0.21
#define LONGEST_LEAD_IN 1.01
#define LONGEST_STILL 0.07

enum {
    RIM_DIRECTIONS = 16,
};

// The body at the end of a tick, and what is around it.
typedef struct {
    judge *j;
    const acd_body_state *body;
    dvec centers[2], sole;
    bool outdoors, stands, stood;
    bool walking; // It has stood for so long that the ground is no longer what it last hit.
    double dt;
    double travel; // The farthest that this tick could move the body.
    double reach;  // Beyond the spheres.
    solid_list near;
} moment;

const char *violation_name(violation kind) {
    static const char *const names[] = {"not finite",          "leap",
                                        "through a wall",      "inside a wall",
                                        "under the ground",    "wrong cell",
                                        "stuck falling",       "trapped",
                                        "airborne on a floor", "phantom collision"};
    _Static_assert(sizeof names / sizeof *names == VIOLATION_COUNT, "a name for each violation");
    return names[kind];
}

static double size_of(acd_vec3 v) {
    return length((dvec){v.x, v.y, v.z});
}

static bool is_finite(const acd_body_state *b) {
    acd_quat q = b->position.rotation;
    return isfinite(size_of(b->position.origin) + q.w + q.x + q.y + q.z + size_of(b->velocity) +
                    size_of(b->achieved) + size_of(b->contact.normal) + b->contact.d +
                    size_of(b->sliding_normal) + b->frame);
}

static bool is_outdoors(const acd_body_state *body) {
    return (body->position.cell & 0xFFFF) < 0x100;
}

// A tick plays whole frames of the run, of 4/30 m each, and a sidestep may be added.
static double longest_stride(const judge *j, double dt) {
    double frames = dt * 30 - 1e-6;
    return (ceil(j->run_rate * frames) + 0.5 * ceil(frames)) * 4 / 30 * j->scale;
}

static moment look_around(judge *j, const acd_body_state *now, double dt) {
    moment m = {j,
                now,
                {survey_locate(&now->position, j->centers[0]),
                 survey_locate(&now->position, j->centers[1])},
                .outdoors = is_outdoors(now),
                .stands = now->ground == ACD_GROUND_STANDING,
                .stood = j->last.ground == ACD_GROUND_STANDING};
    m.walking = m.stands && j->standing_ticks >= 2;
    m.sole = minus(m.centers[0], (dvec){0, 0, j->radius});
    m.dt = dt;
    m.travel = longest_stride(j, dt) + fmax(size_of(j->last.velocity), size_of(now->velocity)) * dt;
    // A sub-step is refused whole, and then steers the next tick too.
    m.reach = m.travel + fmax(m.travel, j->last_travel);
    double span = length(minus(m.centers[1], m.centers[0])) / 2 + j->radius + m.reach;
    m.near = survey_near(j->map, survey_dungeon(j->map, now->position.cell),
                         times(plus(m.centers[0], m.centers[1]), 0.5), span);
    return m;
}

// ---- Where the body is

// A launch takes its speed from the keys, a slide can turn any speed level, and a trapped body may
// be moved by eight radii.
static bool has_leapt(const moment *m) {
    dvec way = minus(m->centers[0], m->j->last_centers[0]);
    return hypot(way.x, way.y) > 2 * m->travel + 8.1 * m->j->radius + 4 * m->j->run_rate * m->dt;
}

static bool must_stop(judge *j, const solid *s, uint32_t cell) {
    return s->well_formed && survey_is_felt(j->map, s, cell);
}

// A face counts if it is felt at both ends of the way.
static bool pierces_wall(judge *j, solid_list near, const uint32_t cells[2], const dvec from[2],
                         const dvec to[2]) {
    for (size_t i = 0; i < near.count; i++) {
        const solid *s = near.items[i];
        if (s->kind != SOLID_FACE ||
            !(face_is_pierced(s, from[0], to[0]) || face_is_pierced(s, from[1], to[1])))
            continue;
        if (must_stop(j, s, cells[0]) && must_stop(j, s, cells[1])) {
            j->wall = s;
            j->depth = 0;
            return true;
        }
    }
    return false;
}

static bool went_through_wall(const moment *m) {
    const uint32_t cells[2] = {m->j->last.position.cell, m->body->position.cell};
    return pierces_wall(m->j, m->near, cells, m->j->last_centers, m->centers);
}

bool judge_way(judge *j, const acd_position *centers, size_t count) {
    dvec from[2] = {j->centers_before[0], j->centers_before[1]};
    dvec to_head = minus(j->last_centers[1], j->last_centers[0]);
    for (size_t i = 0; i < count; i++) {
        dvec foot = survey_locate(&centers[i], (acd_vec3){0, 0, 0});
        const dvec to[2] = {foot, plus(foot, to_head)};
        const uint32_t cells[2] = {i ? centers[i - 1].cell : j->cell_before, centers[i].cell};
        solid_list near = survey_near(j->map, survey_dungeon(j->map, centers[i].cell), foot,
                                      length(to_head) + length(minus(foot, from[0])));
        if (pierces_wall(j, near, cells, from, to))
            return true;
        from[0] = to[0];
        from[1] = to[1];
    }
    return false;
}

static bool is_within(const solid *s, dvec center, double reach) {
    const extent around = extent_around(center, reach);
    return extents_meet(&s->bounds, &around) && solid_distance(s, center) < reach;
}

static bool body_is_within(const moment *m, const solid *s, double margin) {
    return is_within(s, m->centers[0], m->j->radius + margin) ||
           is_within(s, m->centers[1], m->j->radius + margin);
}

static bool is_inside_wall(const moment *m) {
    for (size_t i = 0; i < m->near.count; i++) {
        const solid *s = m->near.items[i];
        if (body_is_within(m, s, -WALL_SLACK) && must_stop(m->j, s, m->body->position.cell)) {
            m->j->wall = s;
            m->j->depth = m->j->radius -
                          fmin(solid_distance(s, m->centers[0]), solid_distance(s, m->centers[1]));
            return true;
        }
    }
    return false;
}

// The nearest face of the body's cell in that direction, if it is seen from behind.
static const solid *back_seen(const moment *m, solid_list around, dvec way) {
    const solid *seen = NULL;
    double nearest = INFINITY;
    for (size_t i = 0; i < around.count; i++) {
        const solid *s = around.items[i];
        if (s->kind != SOLID_FACE || s->room != (m->outdoors ? 0 : m->body->position.cell))
            continue;
        // Of two faces in one plane, the one that is seen from the front is met first.
        bool is_back = dot(s->normal, way) > 0;
        double distance = face_along(s, m->centers[0], way) + (is_back ? CELL_SLACK : 0);
        if (distance > 0 && distance < nearest) {
            nearest = distance;
            seen = is_back && s->well_formed ? s : NULL;
        }
    }
    return seen;
}

// From inside a solid every face is seen from behind. Under a ramp or a tent, some way is open.
static bool is_walled_in(const moment *m) {
    static const dvec ways[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}};
    uint32_t dungeon = survey_dungeon(m->j->map, m->body->position.cell);
    solid_list around = survey_near(m->j->map, dungeon, m->centers[0], TALLEST_SOLID);
    const solid *seen = back_seen(m, around, ways[0]);
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        const solid *next = back_seen(m, around, ways[i]);
        if (!seen || !next || next->whole != seen->whole)
            return false;
    }
    m->j->wall = seen;
    m->j->depth = m->j->radius;
    return true;
}

static bool is_under_ground(const moment *m) {
    if (!m->outdoors)
        return false;
    // On a border, the cell on either side may hold the body.
    for (int i = 0; i < 4; i++) {
        dvec aside = {i & 1 ? CELL_SLACK : -CELL_SLACK, i & 2 ? CELL_SLACK : -CELL_SLACK, 0};
        terrain_sample ground = survey_terrain(m->j->map, plus(m->sole, aside));
        if (ground.exists && m->sole.z >= ground.height - GROUND_SLACK)
            return false;
    }
    return true;
}

static unsigned judge_place(const moment *m) {
    double outside = survey_outside_cell(m->j->map, m->body->position.cell, m->centers[0]);
    return (unsigned)is_inside_wall(m) << VIOLATION_INSIDE_WALL |
           (unsigned)is_under_ground(m) << VIOLATION_UNDER_GROUND |
           (unsigned)(outside > CELL_SLACK || m->body->ground == ACD_GROUND_NOWHERE)
               << VIOLATION_WRONG_CELL;
}

// ---- Falling

static bool is_stuck_falling(const moment *m) {
    judge *j = m->j;
    if (m->stands || length(minus(m->sole, j->hang_spot)) > HANG_RANGE) {
        j->hang_spot = m->sole;
        j->hanging_for = 0;
    }
    j->hanging_for += m->dt;
    j->falling_for = m->stands ? 0 : j->falling_for + m->dt;
    return j->hanging_for > LONGEST_HANG || j->falling_for > LONGEST_FALL;
}

// The height of the highest ground at least as flat as `least_z` within `range` above or below a
// point, or NAN.
static double floor_near(const moment *m, dvec at, double least_z, double range) {
    double highest = NAN;
    terrain_sample ground = m->outdoors ? survey_terrain(m->j->map, at) : (terrain_sample){0};
    if (ground.exists && ground.normal_z >= least_z && fabs(ground.height - at.z) <= range)
        highest = ground.height;
    for (size_t i = 0; i < m->near.count; i++) {
        const solid *s = m->near.items[i];
        if (s->kind != SOLID_FACE || s->normal.z < least_z ||
            !survey_is_felt(m->j->map, s, m->body->position.cell))
            continue;
        double height = face_height(s, at);
        if (fabs(height - at.z) <= range)
            highest = fmax(highest, height);
    }
    return highest;
}

static bool is_airborne_on_floor(const moment *m, uint32_t step_flags) {
    judge *j = m->j;
    bool on_floor = !m->stands && !isnan(floor_near(m, m->sole, LEVEL_Z, GROUND_SLACK));
    j->hovering_for = on_floor ? j->hovering_for + fmin(m->dt, ACD_TICK) : 0;
    if (m->stands)
        return m->body->motion == FALLING_MOTION;
    bool walked_off = m->stood && !(step_flags & ACD_STEP_JUMPED) &&
                      size_of(j->last.velocity) == 0 &&
                      fabs(m->centers[0].z - j->last_centers[0].z) <= GROUND_SLACK;
    return (on_floor && walked_off) || j->hovering_for > LONGEST_REBOUND;
}

// ---- Being stopped

// A walker is not stopped by the floor, or by anything below its sole.
static bool could_stop(const moment *m, const solid *s) {
    if (s->kind != SOLID_FACE || !m->walking)
        return true;
    if (s->normal.z >= WALKABLE_Z)
        return face_side(s, m->centers[0]) < m->j->radius / 2;
    return s->bounds.high.z > m->sole.z + GROUND_SLACK;
}

static bool terrain_could_stop(const moment *m, dvec at) {
    terrain_sample ground = survey_terrain(m->j->map, at);
    if (!ground.exists || ground.open_sea)
        return true;
    return (!m->walking || ground.normal_z < WALKABLE_Z) && ground.height > m->sole.z - m->reach;
}

// Follows the floor outwards, looking for a rim, a step or terrain that cannot be walked on.
static bool ground_could_stop(const moment *m, double angle) {
    int samples = (int)ceil(m->reach / RIM_SPACING);
    dvec at = m->sole, pace = times((dvec){sin(angle), cos(angle), 0}, m->reach / samples);
    // On a slope, a sphere rests above the floor.
    at.z = m->walking ? floor_near(m, at, WALKABLE_Z, m->j->radius * 0.51) : at.z;
    for (int i = 0; i < samples && !isnan(at.z); i++) {
        at = plus(at, pace);
        if (m->outdoors && terrain_could_stop(m, at))
            return true;
        at.z = m->walking ? floor_near(m, at, WALKABLE_Z, RIM_HEIGHT) : at.z;
    }
    return isnan(at.z);
}

static bool has_something_in_reach(const moment *m) {
    for (size_t i = 0; i < m->near.count; i++)
        if (could_stop(m, m->near.items[i]) && body_is_within(m, m->near.items[i], m->reach))
            return true;
    for (int i = 0; i < RIM_DIRECTIONS; i++)
        if (ground_could_stop(m, 6.283185307179586 * i / RIM_DIRECTIONS))
            return true;
    return false;
}

// Keys that have been held past any lead-in animation must move the body.
static bool pushes_in_vain(const moment *m, const acd_input *input) {
    judge *j = m->j;
    j->charging = input->charge > 0 || (j->charging && input->charge == 0 && input->jump == 0);
    bool steady = input->forward == j->held.forward && input->right == j->held.right &&
                  input->turn == j->held.turn && input->run == j->held.run;
    bool pushing = steady && (input->forward || input->right) && m->stands && !j->charging;
    j->held = *input;
    j->pushing_for = pushing ? j->pushing_for + m->dt : 0;
    bool still = length(minus(m->centers[0], j->last_centers[0])) < 0.001;
    j->still_for = still && j->pushing_for > LONGEST_LEAD_IN ? j->still_for + m->dt : 0;
    return j->still_for > LONGEST_STILL;
}

static bool met_phantom(const moment *m, const acd_input *input, uint32_t step_flags) {
    bool stopped = pushes_in_vain(m, input) || step_flags & ACD_STEP_OBSTRUCTED;
    return stopped && !has_something_in_reach(m);
}

// ---- The verdicts

static void remember(const moment *m) {
    m->j->standing_ticks = m->stands ? m->j->standing_ticks + 1 : 0;
    m->j->cell_before = m->j->last.position.cell;
    m->j->centers_before[0] = m->j->last_centers[0];
    m->j->centers_before[1] = m->j->last_centers[1];
    m->j->last_travel = m->travel;
    m->j->last = *m->body;
    m->j->last_centers[0] = m->centers[0];
    m->j->last_centers[1] = m->centers[1];
}

unsigned judge_arrival(judge *j, const acd_body_state *now) {
    if (!is_finite(now))
        return 1u << VIOLATION_NOT_FINITE;
    j->hanging_for = j->falling_for = j->hovering_for = j->pushing_for = 0;
    moment m = look_around(j, now, ACD_TICK);
    remember(&m);
    unsigned found = judge_place(&m);
    return found | (unsigned)is_walled_in(&m) << VIOLATION_INSIDE_WALL;
}

unsigned judge_tick(judge *j, const acd_input *input, double dt, uint32_t step_flags,
                    const acd_body_state *now) {
    if (!is_finite(now))
        return 1u << VIOLATION_NOT_FINITE;
    j->standing_ticks = step_flags & ACD_STEP_JUMPED ? 0 : j->standing_ticks;
    moment m = look_around(j, now, dt);
    unsigned found = judge_place(&m) | (unsigned)has_leapt(&m) << VIOLATION_LEAP |
                     (unsigned)went_through_wall(&m) << VIOLATION_THROUGH_WALL |
                     (unsigned)is_stuck_falling(&m) << VIOLATION_STUCK_FALLING |
                     (unsigned)is_airborne_on_floor(&m, step_flags) << VIOLATION_AIRBORNE_ON_FLOOR |
                     (unsigned)met_phantom(&m, input, step_flags) << VIOLATION_PHANTOM;
    remember(&m);
    return found;
}
