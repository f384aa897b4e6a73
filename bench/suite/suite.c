#include "suite.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEAST_PASSES = 3,
    WANDER_TICKS = 600,
};

void report(const suite *s, double value, const char *unit, const char *name, ...) {
    char text[200];
    va_list arguments;
    va_start(arguments, name);
    vsnprintf(text, sizeof text, name, arguments);
    va_end(arguments);
    int decimals = value >= 100 || value == floor(value) ? 0 : value >= 1 ? 2 : 3;
    printf("  %-56s %10.*f %s\n", text, decimals, value, unit);
    fflush(stdout);
    if (s->figures)
        fprintf(s->figures, "%s\t%s\t%.9g\t%s\n", s->part, text, value, unit);
}

void expect(bool holds, const char *otherwise, ...) {
    if (holds)
        return;
    va_list arguments;
    va_start(arguments, otherwise);
    fputs("bench: ", stderr);
    vfprintf(stderr, otherwise, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void must(acd_status status, const acd_error *error) {
    expect(status == ACD_OK, "%s", error->message);
}

double seconds_of(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double seconds_now(void) {
    return seconds_of(CLOCK_MONOTONIC);
}

passes passes_begin(const suite *s) {
    return (passes){seconds_now() + s->seconds, 0};
}

bool passes_more(passes *p) {
    return p->done++ < LEAST_PASSES || seconds_now() < p->end;
}

acd_view *open_world(const char *folder) {
    acd_world *world;
    acd_view *view;
    acd_error error;
    must(acd_world_open(folder, &(acd_world_options){.budget_kb = 1 << 20}, &world, &error),
         &error);
    must(acd_view_create(world, &view, &error), &error);
    return view;
}

void close_world(acd_view *view) {
    acd_world *world = view->world;
    acd_view_free(view);
    acd_world_close(world);
}

acd_position place_named(acd_view *view, const char *name) {
    acd_position at;
    acd_error error;
    must(acd_parse_location(view, name, 0, &at, &error), &error);
    return at;
}

herd herd_copy(const herd *original) {
    herd copy = herd_new(original->count);
    copy.count = original->count;
    copy.random = original->random;
    memcpy(copy.bodies, original->bodies, copy.count * acd_body_size());
    memcpy(copy.inputs, original->inputs, copy.count * sizeof *copy.inputs);
    return copy;
}

static double wander(acd_view *view, const herd *start, uint64_t *hash) {
    herd h = herd_copy(start);
    double spent = 0;
    size_t failures = 0;
    for (int tick = 0; tick < WANDER_TICKS; tick++) {
        herd_wander(&h);
        double began = seconds_now();
        for (size_t i = 0; i < h.count; i++)
            failures +=
                acd_body_step(view, herd_body(&h, i), &h.inputs[i], ACD_TICK, NULL) != ACD_OK;
        spent += seconds_now() - began;
    }
    expect(failures == 0, "a step failed");
    *hash = herd_hash(&h, 0);
    herd_free(&h);
    return spent;
}

double time_wandering(const suite *s, acd_view *view, const herd *start) {
    uint64_t plain, hash;
    double best = INFINITY;
    view->no_shortcuts = true;
    wander(view, start, &plain);
    view->no_shortcuts = false;
    for (passes p = passes_begin(s); passes_more(&p);) {
        best = fmin(best, wander(view, start, &hash));
        expect(hash == plain, "the shortcuts changed where a body went");
    }
    return best * 1e9 / WANDER_TICKS / (double)start->count;
}
