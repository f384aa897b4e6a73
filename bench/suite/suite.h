// What the parts of the benchmark suite share. docs/performance.md gives the method.
#pragma once

#include "world/world.h"
#include "worlds/herd.h"

#include <stdio.h>
#include <time.h>

typedef struct {
    const char *large_world; // The folder of the retail-size world.
    const char *part;        // The one that is running.
    FILE *figures;           // Or NULL.
    double seconds;          // How long to keep repeating one measurement.
} suite;

void bench_traces(const suite *s);
void bench_crowds(const suite *s);
void bench_loading(const suite *s);
void bench_large_world(const suite *s);
void bench_heavy_shapes(const suite *s);
void bench_bullet(const suite *s);

// Prints a figure of the running part, and writes it to the file.
void report(const suite *s, double value, const char *unit, const char *name, ...) PRINTF_LIKE(4);
// These two end the program: a wrong result has no speed.
void expect(bool holds, const char *otherwise, ...) PRINTF_LIKE(2);
void must(acd_status status, const acd_error *error);

double seconds_of(clockid_t clock);
double seconds_now(void);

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
herd herd_copy(const herd *original);

// Nanoseconds a tick for bodies that wander for some seconds, one step at a time. Every pass must
// end as a run does that takes none of the step's shortcuts.
double time_wandering(const suite *s, acd_view *view, const herd *start);
