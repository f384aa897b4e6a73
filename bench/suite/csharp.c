// One crowd stepped from C and from C#, turn about. In a pass the bodies run from one place, and
// their inputs are set anew on every tick.
#include "suite.h"

#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WARM_TICKS = 30,
    TIMED_TICKS = 300,
    MOST_PAIRS = 1000,
    NO_SDK = 77, // The status of tools/dotnet.
};

typedef struct {
    double seconds;
    uint64_t sum; // Of the bits of where the bodies end.
} language_pass;

typedef struct {
    pid_t id;
    FILE *questions, *answers;
} csharp_program;

static language_pass pass_in_c(acd_view *view, acd_world *world, size_t count) {
    acd_position start = place_named(view, "crossroads");
    herd h = herd_new(count);
    while (h.count < count)
        expect(herd_add(&h, view, NULL, &start), "a body could not be placed");
    acd_crowd *crowd;
    check(acd_crowd_create(world, NULL, &crowd, &failure));
    double began = 0;
    for (int tick = 0; tick < WARM_TICKS + TIMED_TICKS; tick++) {
        if (tick == WARM_TICKS)
            began = thread_cpu_seconds();
        for (int i = 0; i < (int)count; i++) {
            float heading = (float)((i * 7 + tick / 30 * 50) % 360);
            h.inputs[i] = (acd_input){.forward = 1, .run = true, .face = true, .heading = heading};
        }
        check(acd_crowd_step(crowd, h.bodies, count, h.inputs, ACD_TICK, NULL, &failure));
    }
    language_pass pass = {thread_cpu_seconds() - began};
    for (size_t i = 0; i < count; i++) {
        acd_body_state state;
        acd_body_get_state(herd_body(&h, i), &state);
        uint32_t bits[2];
        memcpy(bits, &state.position.origin, sizeof bits);
        pass.sum += (uint64_t)bits[0] + bits[1];
    }
    acd_crowd_free(crowd);
    herd_free(&h);
    return pass;
}

static csharp_program start_csharp(void) {
    int in[2] = {0}, out[2] = {0};
    expect(pipe(in) == 0 && pipe(out) == 0, "out of pipes");
    pid_t id = fork();
    expect(id >= 0, "out of processes");
    if (id == 0) {
        dup2(in[0], STDIN_FILENO);
        dup2(out[1], STDOUT_FILENO);
        close(in[1]);
        execl(CSHARP_BENCH, CSHARP_BENCH, BUILD_DIR, (char *)NULL);
        _exit(1);
    }
    close(in[0]);
    close(out[1]);
    signal(SIGPIPE, SIG_IGN);
    return (csharp_program){id, fdopen(in[1], "w"), fdopen(out[0], "r")};
}

// False if the program has ended.
static bool pass_in_csharp(const csharp_program *program, size_t count, language_pass *pass) {
    char line[100], *rest;
    fprintf(program->questions, "%zu\n", count);
    fflush(program->questions);
    if (!fgets(line, sizeof line, program->answers))
        return false;
    pass->seconds = strtod(line, &rest);
    pass->sum = strtoull(rest, NULL, 10);
    return true;
}

static int end_csharp(const csharp_program *program) {
    int status = 0;
    fclose(program->questions);
    fclose(program->answers);
    waitpid(program->id, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

static int by_size(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    if (first == second)
        return 0;
    return first < second ? -1 : 1;
}

// A machine's speed drifts by more than the languages differ, so each pass is set against its twin.
static void compare(const suite *s, acd_world *world, acd_view *view, const csharp_program *program,
                    size_t count) {
    double ratios[MOST_PAIRS] = {0}, best = INFINITY;
    size_t pairs = 0;
    for (passes p = passes_begin(s); passes_more(&p) && pairs < MOST_PAIRS;) {
        language_pass ours = pass_in_c(view, world, count), theirs = {0};
        expect(pass_in_csharp(program, count, &theirs), "the C# program failed");
        expect(ours.sum == theirs.sum, "a crowd of %zu came out differently in C#", count);
        best = fmin(best, ours.seconds);
        ratios[pairs++] = theirs.seconds / ours.seconds;
    }
    qsort(ratios, pairs, sizeof *ratios, by_size);
    report(s, best * 1e9 / TIMED_TICKS / (double)count, "ns a tick", "%zu bodies: C", count);
    report(s, ratios[pairs / 2], "times", "%zu bodies: C# over C, the median", count);
}

void bench_csharp(const suite *s) {
    acd_world *world;
    acd_view *view;
    check(acd_world_open(DEMO_DIR, NULL, &world, &failure));
    check(acd_view_create(world, &view, &failure));
    csharp_program program = start_csharp();
    language_pass theirs = {0};
    if (!pass_in_csharp(&program, 1, &theirs)) {
        expect(end_csharp(&program) == NO_SDK, "the C# program failed");
        return;
    }
    for (size_t count = 10; count <= 1000; count *= 10)
        compare(s, world, view, &program, count);
    expect(end_csharp(&program) == 0, "the C# program failed");
}
