// The window's cost on the retail-size world: `bench_window FOLDER`.
//
// Processor time and draw calls are measured with Mesa's no-op driver under OpenGL, so that no
// pixel is counted. Memory and the frame rate are measured with its software driver.
#include "draw/display.h"
#include "play/game.h"

#include <acdream/socket.h>

#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define FRAME (1.0f / 60)
#define RUN_RATE 8.0f // 32 m/s: a landblock every six seconds.
#define MOST_MILLISECONDS 2.0
#define MOST_GROWTH 1.15

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    LEGS = 6,
    LEG_SECONDS = 240,
    ROAD_FRAMES = 12000,
    TURN_FRAMES = 360,
    SOFTWARE_FRAMES = 24,
    MOST_DRAW_CALLS = 500,
};

typedef struct {
    ARRAY(float) times;
    int most_calls;
    size_t hidden; // Frames in portal space.
} tally;

static acd_error error;

static void check(acd_status status) {
    if (status != ACD_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(2);
    }
}

static acd_position place(game *g, const char *name) {
    acd_position found;
    check(acd_parse_location(acd_player_view(g->player), name, 0, &found, &error));
    return found;
}

static void begin(game *g, const char *folder) {
    static display context;
    *g = (game){.setup = 0x02000001, .rig = {.zoom = USUAL_ZOOM, .pitch = -5}};
    check(display_open_headless(&context, &error));
    check(acd_world_open(folder, &GAME_WORLD_OPTIONS, &g->world, &error));
    check(renderer_open(g->world, folder, false, &g->renderer, &error));
    acd_player_options options = {.body.skills = &(acd_skills){.run_rate = RUN_RATE},
                                  .record_ticks = 1800,
                                  .portal_seconds = 1};
    check(acd_player_create(g->world, &options, &g->player, &error));
    acd_position start = place(g, "town");
    check(acd_player_place(g->player, &start, 0, &error));
    g->clock = clock_of_clear_day(&g->renderer->region, 0.5f);
    check(game_begin(g, &error));
    game_draw_settled(g, WIDTH, HEIGHT);
}

// The camera circles the player, so that every direction is drawn.
static void play_frame(game *g, tally *t) {
    double began = thread_seconds();
    g->rig.orbit += 360.0f / TURN_FRAMES;
    check(game_advance(g, FRAME, &error));
    game_draw(g, WIDTH, HEIGHT, FRAME);
    glFlush();
    APPEND(t->times, (float)(1e3 * (thread_seconds() - began)));
    t->hidden += g->curtain == 1;
    if (g->renderer->counts.draw_calls > t->most_calls)
        t->most_calls = g->renderer->counts.draw_calls;
}

static int rising(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// Empties the tally. Returns whether it is within the limits.
static bool report(const char *name, tally *t) {
    float *times = t->times.items;
    size_t count = t->times.count;
    qsort(times, count, sizeof *times, rising);
    printf(
        "%-22s %6zu frames: median %.2f ms, 99%% %.2f ms, worst %.2f ms; at most %d draw calls\n",
        name, count, times[count / 2], times[count * 99 / 100], times[count - 1], t->most_calls);
    bool good = times[count / 2] < MOST_MILLISECONDS && t->most_calls < MOST_DRAW_CALLS;
    free(times);
    *t = (tally){0};
    return good;
}

// Without the mapped data files, which the system drops at will.
static double private_megabytes(void) {
    long pages = 0, shared = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    if (file) {
        if (fscanf(file, "%*d %ld %ld", &pages, &shared) != 2)
            pages = shared = 0;
        fclose(file);
    }
    return (double)(pages - shared) * (double)sysconf(_SC_PAGESIZE) / 1e6;
}

static void travel(game *g, const char *name, tally *t) {
    acd_position destination = place(g, name);
    acd_player_teleport(g->player, &destination);
    do
        play_frame(g, t);
    while (g->curtain > 0 || g->state.phase != ACD_PHASE_IN_WORLD);
}

static bool measure_cost(game *g) {
    tally t = {0}, trips = {0};
    for (int i = 0; i < TURN_FRAMES; i++)
        play_frame(g, &t);
    bool good = report("in a town", &t);
    travel(g, "dungeon_start", &trips);
    for (int i = 0; i < TURN_FRAMES; i++)
        play_frame(g, &t);
    good &= report("in the largest dungeon", &t);
    travel(g, "road_west", &trips);
    good &= report("in portal space", &trips);

    acd_player_key(g->player, ACD_KEY_FORWARD, true);
    for (int i = 0; i < ROAD_FRAMES; i++)
        play_frame(g, &t);
    printf("frames on the road that waited for loading: %zu\n", t.hidden);
    return report("running along a road", &t) && good;
}

// A second passes between frames, and they are tiny, so that the whole world is soon crossed.
static bool measure_memory(game *g) {
    acd_position start = place(g, "road_west");
    check(acd_player_place(g->player, &start, 0, &error));
    acd_player_key(g->player, ACD_KEY_FORWARD, true);
    double memory[LEGS];
    printf("memory in MB:");
    for (int leg = 0; leg < LEGS; leg++) {
        for (int i = 0; i < LEG_SECONDS; i++) {
            check(game_advance(g, 1, &error));
            game_draw_settled(g, 32, 18);
            glFinish();
        }
        printf(" %.0f", memory[leg] = private_megabytes());
    }
    printf(", over %.0f km\n", v3_length(position_offset(&start, &g->state.body.position)) / 1e3);
    return memory[LEGS - 1] <= MOST_GROWTH * memory[LEGS / 2 - 1];
}

static bool measure_software(game *g) {
    glFinish();
    double began = acd_clock();
    clock_t used = clock();
    for (int i = 0; i < SOFTWARE_FRAMES; i++) {
        g->rig.orbit += 360.0f / SOFTWARE_FRAMES;
        game_draw_settled(g, WIDTH, HEIGHT);
        glFinish();
    }
    printf("%s, in a town at %d x %d: %.1f frames a second, %.0f ms of processor time each\n",
           glGetString(GL_RENDERER), WIDTH, HEIGHT, SOFTWARE_FRAMES / (acd_clock() - began),
           1e3 * (double)(clock() - used) / CLOCKS_PER_SEC / SOFTWARE_FRAMES);
    return glGetError() == GL_NO_ERROR;
}

// Mesa picks its driver once in a process.
static bool run_apart(const char *folder, const char *no_op, bool (*measure)(game *)) {
    if (fork() == 0) {
        static game g;
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
        setenv("GALLIUM_NOOP", no_op, true);
        setenv("GALLIUM_THREAD", "0", true);
        begin(&g, folder);
        bool good = measure(&g);
        fflush(stdout);
        _exit(!good);
    }
    int status = 1;
    wait(&status);
    return status == 0;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: bench_window FOLDER, as made by make_world\n", stderr);
        return 2;
    }
    bool good = run_apart(arguments[1], "true", measure_cost);
    good &= run_apart(arguments[1], "false", measure_memory);
    good &= run_apart(arguments[1], "false", measure_software);
    return !good;
}
