#include "suite.h"

#include "world/world.h"

#include <stdarg.h>
#include <string.h>
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    LEAST_PASSES = 3,
    WANDER_TICKS = 600,
    WANDERERS = 50,
};

_Thread_local acd_error failure;

void report(const suite *s, double value, const char *unit, const char *name, ...) {
    char text[200];
    va_list arguments;
    va_start(arguments, name);
    vsnprintf(text, sizeof text, name, arguments);
    va_end(arguments);
    int decimals = value >= 100 || value == floor(value) ? 0 : value >= 1 ? 2 : 3;
    printf("  %-56s %10.*f %s\n", text, decimals, value, unit);
    fflush(stdout);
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

void check(acd_status status) {
    expect(status == ACD_OK, "%s", failure.message);
}

double thread_cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double process_cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

void sleep_until(double time) {
    double left = time - acd_clock();
    if (left > 0)
        nanosleep(&(struct timespec){(time_t)left, (long)(fmod(left, 1) * 1e9)}, NULL);
}

double heap_bytes(bool only_in_use) {
#ifdef __GLIBC__
    struct mallinfo2 heap = mallinfo2();
    return (double)((only_in_use ? heap.uordblks : heap.arena) + heap.hblkhd);
#else
    (void)only_in_use;
    return (double)NAN;
#endif
}

passes passes_begin(const suite *s) {
    return (passes){acd_clock() + s->seconds, 0};
}

bool passes_more(passes *p) {
    return p->done++ < LEAST_PASSES || acd_clock() < p->end;
}

acd_view *open_world(const char *folder) {
    acd_world *world;
    acd_view *view;
    check(acd_world_open(folder, &(acd_world_options){.budget_kb = 1 << 20}, &world, &failure));
    check(acd_view_create(world, &view, &failure));
    return view;
}

void close_world(acd_view *view) {
    acd_world *world = view->world;
    acd_view_free(view);
    acd_world_close(world);
}

acd_position place_named(acd_view *view, const char *name) {
    acd_position at;
    check(acd_parse_location(view, name, 0, &at, &failure));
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
        double began = acd_clock();
        for (size_t i = 0; i < h.count; i++)
            failures +=
                acd_body_step(view, herd_body(&h, i), &h.inputs[i], ACD_TICK, NULL) != ACD_OK;
        spent += acd_clock() - began;
    }
    expect(failures == 0, "a step failed");
    *hash = herd_hash(&h, 0);
    herd_free(&h);
    return spent;
}

double time_wandering(const suite *s, acd_view *view, const acd_position *at) {
    herd start = herd_new(WANDERERS);
    while (start.count < WANDERERS)
        expect(herd_add(&start, view, NULL, at), "no room in 0x%08X", at->cell);
    uint64_t plain, hash;
    double best = INFINITY;
    view->no_shortcuts = true;
    wander(view, &start, &plain);
    view->no_shortcuts = false;
    for (passes p = passes_begin(s); passes_more(&p);) {
        best = fmin(best, wander(view, &start, &hash));
        expect(hash == plain, "the shortcuts changed where a body went");
    }
    return best * 1e9 / WANDER_TICKS / WANDERERS;
}
