// What the parts of the benchmark suite share. docs/performance.md gives the method.
#pragma once

#include "base/error.h"
#include "worlds/herd.h"

#include <acdream/acdream.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *large_world; // The folder of the retail-size world.
    const char *part;        // The one that is running.
    FILE *figures;           // Part, name, value and unit, between tabs.
    double seconds;          // How long to keep repeating one measurement.
    bool background;         // Whether landblocks load on a thread, where a part has the choice.
} suite;

// A part runs in a process of its own, which frees what it leaves.
typedef void part_fn(const suite *s);
part_fn bench_traces, bench_bullet, bench_crowds, bench_loading, bench_large_world;
part_fn bench_heavy_shapes, bench_routes, bench_recast, bench_listing, bench_clients, bench_bots;
part_fn bench_import, bench_whole_world, bench_journeys, bench_csharp;
part_fn bench_opening, bench_teleport, bench_crossing, bench_real_time;
part_fn bench_frames, bench_panels, bench_window_memory, bench_software, bench_chase, bench_sight,
    bench_moves;

// Prints a figure of the running part, and writes it to the file.
void report(const suite *s, double value, const char *unit, const char *name, ...) PRINTF_LIKE(4);
// These two end the part: a wrong result has no speed.
void expect(bool holds, const char *otherwise, ...) PRINTF_LIKE(2);
// For a call that was given `&failure`.
void check(acd_status status);
extern _Thread_local acd_error failure;

// acd_clock is the wall clock.
double thread_cpu_seconds(void);
double process_cpu_seconds(void);
void sleep_until(double time);
// What malloc has handed out, or else taken from the system. Not a number where it cannot say.
double heap_bytes(bool only_in_use);

// For the best of several passes: `for (passes p = passes_begin(s); passes_more(&p);)`.
typedef struct {
    double end;
    int done;
} passes;

passes passes_begin(const suite *s);
bool passes_more(passes *p);

// With a budget under which nothing is dropped, and a view of it. Close both with close_world.
acd_view *open_world(const char *folder);
void close_world(acd_view *view);
acd_position place_named(acd_view *view, const char *name);
// A scene with as many portals as the game has. `*reading` gets the seconds that reading it took.
acd_scene *scatter_portals(acd_world *world, double *reading);
herd herd_copy(const herd *original);

// Nanoseconds a tick for bodies that wander from `at` for some seconds, one step at a time. Every
// pass must end as a run does that takes none of the step's shortcuts.
double time_wandering(const suite *s, acd_view *view, const acd_position *at);
