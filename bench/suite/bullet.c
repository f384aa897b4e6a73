// The demo world's routes that a walker can finish, run by acdream and by Bullet.
//
// Each is first steered from waypoint to waypoint by each engine. What was asked of it is kept,
// and is what the timed passes ask again, so steering costs nothing.
#include "soup.h"

#include "body/body.h"
#include "format/json.h"
#include "os/file.h"

#include <string.h>

#define RUN_SPEED 4.0f
#define ARRIVED_WITHIN 0.3f
#define ARRIVED_HEIGHT 1.0f

enum {
    OURS,
    BULLET,
    MOST_TICKS = 3000,
};

typedef struct {
    float heading; // For acdream.
    vec3 move;     // For Bullet.
} wish;

typedef struct {
    acd_position start;
    acd_body body; // As placed there.
    peer *peer;    // Shared by the routes of one landblock.
    struct {
        size_t ticks;
        wish wishes[MOST_TICKS];
        vec3 end;
    } runs[2];
} route;

typedef struct {
    acd_view *view;
    acd_body body;
    idmap peers;
    size_t offered, count;
    route *routes;
} course;

static acd_position waypoint(const json *points, size_t index) {
    acd_position at = {.rotation = QUAT_IDENTITY};
    expect(json_id(json_get(&points->items[index], "cell"), &at.cell) &&
               json_vec3(json_get(&points->items[index], "pos"), &at.origin),
           "places.json has a bad waypoint");
    return at;
}

static void begin(course *c, const route *r, int engine) {
    if (engine == BULLET)
        peer_place(r->peer, r->start.origin);
    else
        c->body = r->body;
}

// Returns where the feet are, in the coordinates of the start.
static vec3 step(course *c, const route *r, int engine, wish wanted) {
    if (engine == BULLET)
        return peer_step(r->peer, wanted.move, ACD_TICK);
    acd_input input = {.forward = 1, .run = true, .face = true, .heading = wanted.heading};
    acd_body_step(c->view, &c->body, &input, ACD_TICK, NULL);
    return v3_add(c->body.mover.position.origin,
                  block_offset(r->start.cell, c->body.mover.position.cell));
}

static bool steer(course *c, route *r, int engine, const json *points) {
    vec3 at = r->start.origin;
    size_t tick = 0;
    begin(c, r, engine);
    for (size_t next = 1; next < points->count && tick < MOST_TICKS;) {
        acd_position goal = waypoint(points, next);
        vec3 way = v3_sub(v3_add(goal.origin, block_offset(r->start.cell, goal.cell)), at);
        float distance = hypotf(way.x, way.y);
        if (distance < ARRIVED_WITHIN) {
            if (fabsf(way.z) > ARRIVED_HEIGHT)
                return false;
            next++;
            continue;
        }
        wish wanted = {acd_heading_of_direction(way),
                       v3_scale(v3(way.x, way.y, 0), RUN_SPEED * ACD_TICK / distance)};
        at = step(c, r, engine, r->runs[engine].wishes[tick++] = wanted);
    }
    r->runs[engine].ticks = tick;
    r->runs[engine].end = at;
    return tick < MOST_TICKS;
}

// Gives Bullet all that a body at `at` could collide with, in the coordinates of its landblock.
static peer *peer_around(acd_view *view, const acd_position *at, peer_walker walker) {
    peer *made = peer_create(walker);
    expect(view_cover(view, at), "out of memory");
    bool dungeon = id_is_room(at->cell) && view->near.home->sealed;
    for (int i = 0; i < (dungeon ? 1 : 9); i++) {
        const block *b = dungeon ? view->near.home : view->near.around[i / 3][i % 3];
        soup all = b ? soup_of(b, dungeon, block_offset(at->cell, b->id)) : (soup){0};
        for (size_t k = 0; k < all.rounds.count; k++) {
            round_shape shape = all.rounds.items[k];
            peer_add_round(made, v3_add(shape.point, all.offset), shape.radius, shape.height);
        }
        if (all.corners.count > 0)
            peer_add_triangles(made, all.corners.items, all.corners.count);
    }
    return made;
}

static void add_route(course *c, const json *points) {
    route *r = &c->routes[c->count];
    acd_body_state state;
    r->start = waypoint(points, 0);
    check(acd_body_init(c->view, &r->body,
                        &(acd_body_options){.skills = &(acd_skills){.run_rate = 1}}, &failure));
    check(acd_body_place(c->view, &r->body, &r->start, 0, &failure));
    acd_body_get_state(&r->body, &state);
    if (!(r->peer = idmap_get(&c->peers, block_of(r->start.cell)))) {
        r->peer = peer_around(c->view, &r->start,
                              (peer_walker){state.radius, state.height, state.step_up, FLOOR_Z});
        expect(idmap_put(&c->peers, block_of(r->start.cell), r->peer), "out of memory");
    }
    c->offered++;
    c->count += steer(c, r, OURS, points) && steer(c, r, BULLET, points);
}

static void read_routes(course *c) {
    buffer text = {0};
    arena memory = {0};
    json root;
    check(file_read(DEMO_DIR "/places.json", &text, &failure));
    check(json_parse(text.bytes, "places.json", &memory, &root, &failure));
    const json *routes = json_get(&root, "routes");
    c->routes = calloc(routes->count, sizeof *c->routes);
    expect(c->routes, "out of memory");
    for (size_t i = 0; i < routes->count; i++)
        if (strcmp(json_get(&routes->items[i], "outcome")->text, "arrives") == 0)
            add_route(c, json_get(&routes->items[i], "waypoints"));
}

// By processor time and each route's best, or Bullet's longer runs would suffer more on a busy
// machine.
static void run_pass(course *c, int engine, double *best) {
    for (size_t i = 0; i < c->count; i++) {
        const route *r = &c->routes[i];
        vec3 at = r->start.origin;
        begin(c, r, engine);
        double began = thread_cpu_seconds();
        for (size_t tick = 0; tick < r->runs[engine].ticks; tick++)
            at = step(c, r, engine, r->runs[engine].wishes[tick]);
        double spent = thread_cpu_seconds() - began;
        best[i] = best[i] == 0 ? spent : fmin(best[i], spent);
        expect(v3_length(v3_sub(at, r->runs[engine].end)) <= (engine == OURS ? 0 : ARRIVED_WITHIN),
               "%s ended a route elsewhere", engine == OURS ? "acdream" : "Bullet");
    }
}

void bench_bullet(const suite *s) {
    course c = {.view = open_world(DEMO_DIR)};
    read_routes(&c);
    double *best = calloc(2 * c.count + 1, sizeof *best), cost[2];
    expect(best && c.count > 0, "no route was finished by both");
    for (passes p = passes_begin(s); passes_more(&p);)
        for (int engine = OURS; engine <= BULLET; engine++)
            run_pass(&c, engine, best + engine * c.count);
    report(s, (double)c.offered, "routes", "offered");
    report(s, (double)c.count, "routes", "finished by both");
    for (int engine = OURS; engine <= BULLET; engine++) {
        double spent = 0, ticks = 0;
        for (size_t i = 0; i < c.count; i++) {
            spent += best[engine * c.count + i];
            ticks += (double)c.routes[i].runs[engine].ticks;
        }
        const char *name = engine == OURS ? "acdream" : "Bullet";
        report(s, ticks, "ticks", "%s: count", name);
        report(s, cost[engine] = spent * 1e9 / ticks, "ns a tick", "%s: cost", name);
    }
    report(s, cost[BULLET] / cost[OURS], "times", "against Bullet");
}
