#include "move_check/trials.h"

#include "trace/trace.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>

#define CHEAT_RATE 1.3f

enum {
    SECOND = 30, // In ticks.
    DRAWS_PER_CHEAT = 200,
};

static void must(acd_status status) {
    if (status != ACD_OK)
        abort();
}

typedef struct {
    acd_view *view;
    const acd_body *body;
    acd_move_checker *checker;
    acd_move_verdict verdict;
    int refusals;
} watcher;

static watcher watch(acd_view *view, const acd_body *body, bool jumps_are_reported) {
    watcher w = {view, body};
    must(acd_move_checker_create(
        &(acd_move_check_options){.jumps_are_reported = jumps_are_reported}, &w.checker, NULL));
    return w;
}

static bool is_refused(watcher *w, acd_move_report report) {
    must(acd_check_move(w->checker, w->view, w->body, &report, &w->verdict, NULL));
    if (w->verdict.outcome != ACD_MOVE_POSSIBLE)
        w->refusals++;
    return w->verdict.outcome != ACD_MOVE_POSSIBLE;
}

// ---- Honest play

static acd_position recorded_position(const acd_trace *trace, size_t row) {
    const trace_value *v = trace->outputs.items[row].values;
    return (acd_position){v[OUTPUT_CELL].bits,
                          {v[1].number, v[2].number, v[3].number},
                          {v[4].number, 0, 0, v[5].number}};
}

static uint32_t recorded_flags(const acd_trace *trace, size_t row) {
    return trace->outputs.items[row].values[OUTPUT_FLAGS].bits;
}

static void report_row(watcher *w, const acd_trace *trace, size_t row, acd_move_report report,
                       move_tally *sum) {
    report.position = recorded_position(trace, row);
    if (row > 0)
        sum->tried++;
    if (!is_refused(w, report))
        return;
    printf("  %s, tick %zu: %s\n", trace->label, row, w->verdict.reason);
    sum->refused++;
    acd_move_checker_restart(w->checker);
    is_refused(w, report);
}

static void try_trace(acd_world *world, const acd_trace *trace, bool jumps_are_reported,
                      move_tally *sum) {
    // A replay has the body and the objects that the trace begins with.
    acd_replay *replay;
    acd_error error;
    acd_status status = acd_replay_start(world, trace, NULL, &replay, &error);
    if (status == ACD_ERROR_BLOCKED) // Some record a placement that fails.
        return;
    if (status != ACD_OK)
        puts(error.message);
    must(status);
    watcher w = watch(replay_view(replay), replay_body(replay), jumps_are_reported);
    const bool can_move = w.body->mover.in_cell && w.body->mover.shape.sphere_count > 0;
    double time = 0, due = 0;
    for (size_t row = 0; row < trace->inputs.count && can_move; row++) {
        time += (double)trace->inputs.items[row].dt;
        bool is_last = row + 1 == trace->inputs.count;
        bool jumps = jumps_are_reported && !is_last &&
                     trace->inputs.items[row + 1].input.jump > 0 &&
                     recorded_flags(trace, row) & MOVER_ON_WALKABLE;
        if (jumps || is_last || time >= due)
            report_row(&w, trace, row, (acd_move_report){time, .jump = jumps}, sum);
        due = time >= due ? time + 1 : due;
    }
    acd_move_checker_free(w.checker);
    acd_replay_free(replay);
}

void try_honest_traces(acd_world *world, const char *folder, bool jumps_are_reported,
                       move_tally *sum) {
    DIR *files = opendir(folder);
    if (!files)
        abort();
    for (const struct dirent *file = readdir(files); file; file = readdir(files)) {
        char path[1024];
        snprintf(path, sizeof path, "%s/%s", folder, file->d_name);
        if (!strstr(file->d_name, ".csv") || strcmp(file->d_name, "placement.csv") == 0)
            continue;
        acd_trace *trace;
        must(acd_trace_read(path, &trace, NULL));
        try_trace(world, trace, jumps_are_reported, sum);
        acd_trace_free(trace);
    }
    closedir(files);
}

static acd_input draw_keys(uint64_t *random) {
    acd_input keys = {.face = true, .heading = 360 * draw(random)};
    keys.forward = draw(random) < 0.85f ? 1 : -1;
    keys.run = draw(random) < 0.9f;
    if (draw(random) < 0.25f)
        keys.right = draw(random) < 0.5f ? 1 : -1;
    return keys;
}

static void report_walker(watcher *w, uint64_t seed, int tick, bool jump, move_tally *sum) {
    const acd_move_report report = {tick / (double)SECOND, w->body->mover.position, jump};
    sum->tried++;
    if (!is_refused(w, report))
        return;
    printf("  landblock 0x%04X, seed %d, tick %d: %s\n", report.position.cell >> 16, (int)seed,
           tick, w->verdict.reason);
    sum->refused++;
    acd_move_checker_restart(w->checker);
    is_refused(w, report);
}

void try_honest_walk(acd_view *view, uint32_t landblock, uint64_t seed, int ticks_apart,
                     move_tally *sum) {
    trial_ground g = {view->world, view, .random = seed * 0x9E3779B97F4A7C15u};
    acd_skills skills = {.run_rate = 1 + 2.5f * draw(&g.random)};
    skills.jump_skill = 50 + 500 * draw(&g.random);
    g.body.skills = &skills;
    const acd_position start = draw_place(&g, landblock, seed % 2);
    acd_body body;
    must(acd_body_init(view, &body, &g.body, NULL));
    must(acd_body_place(view, &body, &start, 0, NULL));
    watcher told = watch(view, &body, true), untold = watch(view, &body, false);
    const float jumpiness = seed % 4 < 2 ? 0.03f : 0.005f;
    acd_input input = {0};
    for (int tick = 0; tick < 30 * SECOND; tick++) {
        if (draw(&g.random) < 0.04f)
            input = draw_keys(&g.random);
        const bool jumps = draw(&g.random) < jumpiness && mover_stands(&body.mover);
        input.jump = jumps ? min_float(0.1f + 1.5f * draw(&g.random), 1) : 0;
        if (jumps || tick % ticks_apart == 0)
            report_walker(&told, seed, tick, jumps, sum);
        if (tick % ticks_apart == 0)
            report_walker(&untold, seed, tick, false, sum);
        must(acd_body_step(view, &body, &input, ACD_TICK, NULL));
    }
    acd_move_checker_free(told.checker);
    acd_move_checker_free(untold.checker);
}

// ---- Cheats. Each returns false where there is no room for it.

typedef struct {
    trial_ground *ground;
    uint32_t landblock;
    acd_body honest, cheat;
    watcher watcher;
    int tick, phase; // Reports come at this tick of each second.
} planting;

static void report_cheat(planting *p, bool jump) {
    is_refused(&p->watcher,
               (acd_move_report){p->tick / (double)SECOND, p->cheat.mover.position, jump});
}

static uint32_t step_cheat(planting *p, acd_input input) {
    acd_step_events events;
    must(acd_body_step(p->ground->view, &p->cheat, &input, ACD_TICK, &events));
    p->tick++;
    if (p->tick % SECOND == p->phase)
        report_cheat(p, false);
    return events.flags;
}

static acd_input run_anywhere(const planting *p) {
    // Half go along an axis, as corridors do.
    float turns = draw(&p->ground->random);
    float heading = turns < 0.5f ? floorf(turns * 8) * 90 : turns * 720;
    return (acd_input){.forward = 1, .run = true, .face = true, .heading = heading};
}

static bool plant_speed(planting *p) {
    const acd_input input = run_anywhere(p);
    acd_skills skills = {.run_rate = p->honest.interpreter.able.run_rate * CHEAT_RATE};
    must(acd_body_set_skills(p->ground->view, &p->cheat, &skills, NULL));
    const acd_position start = p->cheat.mover.position;
    uint32_t flags = 0;
    for (int i = 0; i < 5 * SECOND && !(flags & ACD_STEP_OBSTRUCTED); i++)
        flags |= step_cheat(p, input);
    report_cheat(p, false);
    // A slope slows a runner, and so hides the cheat from anyone.
    float gone = sqrtf(v3_flat_length_sq(position_offset(&start, &p->cheat.mover.position)));
    return !(flags & ACD_STEP_OBSTRUCTED) && gone > 0.95f * 5 * 4 * skills.run_rate;
}

static bool plant_air_jump(planting *p, bool is_reported) {
    acd_input input = run_anywhere(p);
    input.forward = draw(&p->ground->random) < 0.5f ? 1 : 0;
    input.jump = 1;
    report_cheat(p, true);
    uint32_t flags = step_cheat(p, input);
    input.jump = 0;
    // A jump is over half its height for the middle seven tenths of its time.
    const float speed = jump_speed_of(&p->cheat.interpreter.able, &p->cheat.mover.rules, 1);
    const float second =
        2 * speed / gravity_of(&p->cheat.mover.rules) * (0.15f + 0.7f * draw(&p->ground->random));
    while ((float)p->tick * ACD_TICK < second)
        flags |= step_cheat(p, input);
    if (flags & (ACD_STEP_LANDED | ACD_STEP_OBSTRUCTED))
        return false;
    if (is_reported)
        report_cheat(p, true);
    p->cheat.mover.velocity.z = speed;
    while (p->cheat.mover.velocity.z > 0 && !(flags & ACD_STEP_OBSTRUCTED))
        flags |= step_cheat(p, input);
    for (int i = 0; i < 3 * SECOND; i++)
        step_cheat(p, (acd_input){0});
    return !(flags & ACD_STEP_OBSTRUCTED);
}

static bool takes_long(const planting *p, const acd_position *to) {
    acd_player *player = player_at(p->ground, &p->cheat.mover.position);
    double seconds = 0;
    acd_route_info route = plan_timed(player, to, &seconds);
    acd_player_free(player);
    return route.outcome == ACD_ROUTE_FOUND &&
           route.length > 3 * 4 * p->honest.interpreter.able.run_rate;
}

static bool plant_wall(planting *p) {
    acd_view *view = p->ground->view;
    const float reach = 4 * p->honest.interpreter.able.run_rate;
    acd_position from = p->cheat.mover.position, to = from;
    quat heading = acd_rotation_of_heading(360 * draw(&p->ground->random));
    to.origin =
        frame_out((frame){to.origin, heading}, v3(0, (reach - 1) * draw(&p->ground->random), 0));
    if (acd_find_standing_place(view, &p->honest, &to, 1, &to, NULL) != ACD_OK)
        return false;
    acd_position eyes[2] = {from, to};
    eyes[0].origin.z += 1.5f;
    eyes[1].origin.z += 1.5f;
    acd_hit hit;
    must(acd_cast(view, &eyes[0], &eyes[1], NULL, &hit, NULL));
    if (hit.surface == ACD_SURFACE_NONE || !takes_long(p, &to))
        return false;
    is_refused(&p->watcher, (acd_move_report){1, to});
    return true;
}

static bool plant(planting *p, cheat_kind kind) {
    if (kind == CHEAT_SPEED)
        return plant_speed(p);
    return kind == CHEAT_WALL ? plant_wall(p) : plant_air_jump(p, kind == CHEAT_AIR_JUMP);
}

void try_cheats(trial_ground *g, uint32_t landblock, cheat_kind kind, int count, move_tally *sum) {
    const int wanted = sum->tried + count;
    for (int i = 0; i < count * DRAWS_PER_CHEAT && sum->tried < wanted; i++) {
        planting p = {g, landblock, .phase = (int)(draw(&g->random) * SECOND)};
        const acd_skills skills = {.run_rate = 1 + draw(&g->random),
                                   .jump_skill = 100 + 300 * draw(&g->random)};
        g->body.skills = &skills;
        const acd_position start = draw_place(g, landblock, i % 2);
        must(acd_body_init(g->view, &p.honest, &g->body, NULL));
        p.cheat = p.honest;
        must(acd_body_place(g->view, &p.cheat, &start, 0, NULL));
        // It has stood there for a while, and so has all the slack that there is.
        p.watcher = watch(g->view, &p.honest, true);
        is_refused(&p.watcher, (acd_move_report){-10, start});
        is_refused(&p.watcher, (acd_move_report){-5, start});
        report_cheat(&p, false);
        bool is_planted = p.watcher.refusals == 0 && plant(&p, kind);
        if (is_planted)
            sum->tried++;
        if (is_planted && p.watcher.refusals > 0)
            sum->refused++;
        acd_move_checker_free(p.watcher.checker);
        g->body.skills = NULL;
    }
}
