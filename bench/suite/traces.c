// The reference traces, whole and by kind of tick, and rough ones indoors, against ACE's speed
// scaled to this machine.
#include "suite.h"

#include "trace/trace.h"
#include "world/world.h"

#include <glob.h>
#include <string.h>
#include <sys/resource.h>

// ACE's best, and the yardstick in the same minute on the same core.
#define ACE_TICKS_A_SECOND 315000.0
// In caves and on spiral stairs ACE ran 80,200 ticks a second where it ran 252,000 of the others.
#define ACE_SHARE_INDOORS (80200.0 / 252000.0)
#define YARDSTICK "seq 1 3000000 | gzip -6 > /dev/null"
#define YARDSTICK_SECONDS 0.84
#define YARDSTICK_CPU_SECONDS 0.90

enum {
    TERRAIN,
    BUILDINGS,
    DUNGEON,
    AIR,
    RESTING,
    KINDS,
    ROUNDS = 11, // The yardstick and the traces take turns, so that both meet the same spells.
};

static const char *const KIND_TITLES[KINDS] = {"terrain", "buildings", "dungeon", "air", "resting"};

// Ticks in a row that are of one kind.
typedef struct {
    int kind;
    uint64_t ticks;
} stretch;

typedef struct {
    acd_trace *trace;
    ARRAY(stretch) stretches;
} sorted_trace;

typedef struct {
    acd_view *view;
    ARRAY(sorted_trace) traces;
    double ticks[KINDS], all_ticks;
} corpus;

static double children_cpu_seconds(void) {
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

// A busy machine stretches the wall time, which would flatter us, so the lesser reading counts.
static double time_yardstick(void) {
    double wall = acd_clock(), cpu = children_cpu_seconds();
    expect(system(YARDSTICK) == 0, "the yardstick needs seq and gzip");
    return fmin(acd_clock() - wall,
                (children_cpu_seconds() - cpu) * YARDSTICK_SECONDS / YARDSTICK_CPU_SECONDS);
}

static int kind_of_tick(acd_view *view, const acd_input *input, const acd_body_state *before,
                        const acd_body_state *after) {
    const acd_position *at = &after->position;
    if (before->ground != ACD_GROUND_STANDING || after->ground != ACD_GROUND_STANDING)
        return AIR;
    if (!input->forward && !input->right && same_place(&before->position, at))
        return RESTING;
    expect(view_cover(view, at), "out of memory");
    if (id_is_room(at->cell))
        return view->near.home->sealed ? DUNGEON : BUILDINGS;
    return building_at_home(find_cell(&view->near, at->cell), REACH_ACE) ? BUILDINGS : TERRAIN;
}

static void end_replay(acd_replay *replay, const acd_trace *trace) {
    acd_replay_state state;
    acd_replay_get_state(replay, &state);
    expect(state.compared && !state.differs && state.tick == state.ticks, "%s differs: %s",
           trace->label, state.explanation);
    acd_replay_free(replay);
}

// Also compares every tick, and loads the landblocks.
static void sort_ticks(corpus *c, sorted_trace *sorted) {
    acd_replay *replay;
    acd_replay_state before, after;
    check(acd_replay_start(c->view->world, sorted->trace, NULL, &replay, &failure));
    for (acd_replay_get_state(replay, &before); before.tick < before.ticks; before = after) {
        check(acd_replay_run(replay, 1, &failure));
        acd_replay_get_state(replay, &after);
        const acd_input *input = &sorted->trace->inputs.items[after.tick].input;
        int kind = kind_of_tick(c->view, input, &before.body, &after.body);
        size_t count = sorted->stretches.count;
        if (count > 0 && sorted->stretches.items[count - 1].kind == kind)
            sorted->stretches.items[count - 1].ticks++;
        else
            expect(ARRAY_PUSH(sorted->stretches, (stretch){kind, 1}), "out of memory");
        c->ticks[kind]++;
        c->all_ticks++;
    }
    end_replay(replay, sorted->trace);
}

static corpus read_corpus(const char *world, const char *pattern) {
    corpus c = {.view = open_world(world)};
    glob_t found;
    expect(glob(pattern, 0, NULL, &found) == 0, "there is no %s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        if (strcmp(strrchr(found.gl_pathv[i], '/'), "/placement.csv") == 0)
            continue;
        sorted_trace sorted = {0};
        check(acd_trace_read(found.gl_pathv[i], &sorted.trace, &failure));
        sort_ticks(&c, &sorted);
        expect(ARRAY_PUSH(c.traces, sorted), "out of memory");
    }
    globfree(&found);
    return c;
}

static double time_ticks(acd_replay *replay, uint64_t ticks) {
    double began = acd_clock();
    acd_status status = acd_replay_run(replay, ticks, &failure);
    double spent = acd_clock() - began;
    check(status);
    return spent;
}

// Lowers `best`, which has an element for each kind if `by_kind`, and else one. Returns the first.
static double run_pass(const corpus *c, bool by_kind, double *best) {
    double spent[KINDS] = {0};
    for (size_t i = 0; i < c->traces.count; i++) {
        const sorted_trace *sorted = &c->traces.items[i];
        acd_replay *replay;
        check(acd_replay_start(c->view->world, sorted->trace,
                               &(acd_replay_options){.compare_last = true}, &replay, &failure));
        if (!by_kind)
            spent[0] += time_ticks(replay, UINT64_MAX);
        for (size_t k = 0; by_kind && k < sorted->stretches.count; k++)
            spent[sorted->stretches.items[k].kind] +=
                time_ticks(replay, sorted->stretches.items[k].ticks);
        end_replay(replay, sorted->trace);
    }
    for (int kind = 0; kind < (by_kind ? KINDS : 1); kind++)
        best[kind] = fmin(best[kind], spent[kind]);
    return spent[0];
}

// Seconds for the yardstick, and for the mean pass after it. The best pass is so short that it can
// catch a fast spell which the yardstick cannot, and that would flatter us.
typedef struct {
    double yardstick, pass;
} turn;

static int compare_turns(const void *left, const void *right) {
    const turn *a = left, *b = right;
    double difference = a->pass / a->yardstick - b->pass / b->yardstick;
    return (difference > 0) - (difference < 0);
}

static turn middle_turn(turn turns[ROUNDS]) {
    qsort(turns, ROUNDS, sizeof *turns, compare_turns);
    return turns[ROUNDS / 2];
}

static double ace_speed_in(turn when) {
    return ACE_TICKS_A_SECOND * YARDSTICK_SECONDS / when.yardstick;
}

void bench_traces(const suite *s) {
    corpus c = read_corpus(DEMO_DIR, REFERENCE_DIR "/traces/*.csv");
    corpus rough = read_corpus(ROUGH_DIR "/sound", WORK_DIR "/indoors/*.csv");
    double whole = INFINITY, indoors = INFINITY, by_kind[KINDS];
    for (int kind = 0; kind < KINDS; kind++)
        by_kind[kind] = INFINITY;
    turn turns[ROUNDS], rough_turns[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double yardstick = time_yardstick(), sum = 0, rough_sum = 0, count = 0;
        for (passes p = passes_begin(s); passes_more(&p);) {
            sum += run_pass(&c, false, &whole);
            run_pass(&c, true, by_kind);
            rough_sum += run_pass(&rough, false, &indoors);
            count++;
        }
        turns[round] = (turn){yardstick, sum / count};
        rough_turns[round] = (turn){yardstick, rough_sum / count};
    }
    const turn usual = middle_turn(turns), in_caves = middle_turn(rough_turns);
    double ace = ace_speed_in(usual), ours = c.all_ticks / usual.pass;
    report(s, (double)c.traces.count, "", "traces");
    report(s, usual.yardstick, "s", "yardstick");
    report(s, ace, "ticks a second", "ACE, scaled by the yardstick");
    report(s, ours, "ticks a second", "acdream");
    report(s, ours / ace, "times", "against ACE");
    for (int kind = 0; kind < KINDS; kind++) {
        report(s, c.ticks[kind], "ticks", "%s: count", KIND_TITLES[kind]);
        report(s, by_kind[kind] * 1e9 / c.ticks[kind], "ns a tick", "%s: cost", KIND_TITLES[kind]);
    }
    report(s, c.all_ticks, "ticks", "all: count");
    report(s, whole * 1e9 / c.all_ticks, "ns a tick", "all: cost");
    report(s, rough.all_ticks, "ticks", "caves and stairs, apart: count");
    report(s, indoors * 1e9 / rough.all_ticks, "ns a tick", "caves and stairs, apart: cost");
    report(s, rough.all_ticks / in_caves.pass / (ace_speed_in(in_caves) * ACE_SHARE_INDOORS),
           "times", "indoors, against ACE");
}
