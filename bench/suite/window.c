// The window's cost on the retail-size world.
//
// Processor time and draw calls are measured with Mesa's no-op driver under OpenGL, so that no
// pixel is counted. Memory and the frame rate are measured with its software driver.
#include "suite.h"

#include "draw/display.h"
#include "play/game.h"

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

static acd_position place(game *g, const char *name) {
    return place_named(acd_player_view(g->player), name);
}

// Mesa picks its driver once in a process.
static game *begin(const char *folder, bool draws) {
    static display context;
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv("GALLIUM_NOOP", draws ? "false" : "true", true);
    setenv("GALLIUM_THREAD", "0", true);
    game *g = NEW(game, 1);
    *g = (game){.setup = 0x02000001, .rig = {.zoom = USUAL_ZOOM, .pitch = -5}};
    check(display_open_headless(&context, &failure));
    check(acd_world_open(folder, &GAME_WORLD_OPTIONS, &g->world, &failure));
    check(renderer_open(g->world, folder, false, &g->renderer, &failure));
    acd_player_options options = {.body.skills = &(acd_skills){.run_rate = RUN_RATE},
                                  .record_ticks = 1800,
                                  .portal_seconds = 1};
    check(acd_player_create(g->world, &options, &g->player, &failure));
    acd_position start = place(g, "town");
    check(acd_player_place(g->player, &start, 0, &failure));
    g->clock = clock_of_clear_day(&g->renderer->region, 0.5f);
    check(game_begin(g, &failure));
    game_draw_settled(g, WIDTH, HEIGHT);
    return g;
}

// The camera circles the player, so that every direction is drawn.
static void play_frame(game *g, tally *t) {
    double began = thread_seconds();
    g->rig.orbit += 360.0f / TURN_FRAMES;
    check(game_advance(g, FRAME, &failure));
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
static bool sum_up(const char *name, tally *t) {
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
    if (!file)
        return 0;
    expect(fscanf(file, "%*d %ld %ld", &pages, &shared) == 2, "/proc/self/statm cannot be read");
    fclose(file);
    return (double)(pages - shared) * (double)sysconf(_SC_PAGESIZE) / 1e6;
}

static void travel(game *g, const char *name, tally *t) {
    acd_position destination = place(g, name);
    acd_player_teleport(g->player, &destination);
    do
        play_frame(g, t);
    while (g->curtain > 0 || g->state.phase != ACD_PHASE_IN_WORLD);
}

void bench_frames(const suite *s) {
    game *g = begin(s->large_world, false);
    tally t = {0}, trips = {0};
    for (int i = 0; i < TURN_FRAMES; i++)
        play_frame(g, &t);
    bool good = sum_up("in a town", &t);
    travel(g, "dungeon_start", &trips);
    for (int i = 0; i < TURN_FRAMES; i++)
        play_frame(g, &t);
    good &= sum_up("in the largest dungeon", &t);
    travel(g, "road_west", &trips);
    good &= sum_up("in portal space", &trips);

    acd_player_key(g->player, ACD_KEY_FORWARD, true);
    for (int i = 0; i < ROAD_FRAMES; i++)
        play_frame(g, &t);
    printf("frames on the road that waited for loading: %zu\n", t.hidden);
    good &= sum_up("running along a road", &t);
    expect(good, "a frame takes too long, or has too many draw calls");
}

// A second passes between frames, and they are tiny, so that the whole world is soon crossed.
void bench_window_memory(const suite *s) {
    game *g = begin(s->large_world, true);
    acd_position start = place(g, "road_west");
    check(acd_player_place(g->player, &start, 0, &failure));
    acd_player_key(g->player, ACD_KEY_FORWARD, true);
    double memory[LEGS];
    printf("memory in MB:");
    for (int leg = 0; leg < LEGS; leg++) {
        for (int i = 0; i < LEG_SECONDS; i++) {
            check(game_advance(g, 1, &failure));
            game_draw_settled(g, 32, 18);
            glFinish();
        }
        printf(" %.0f", memory[leg] = private_megabytes());
    }
    printf(", over %.0f km\n", v3_length(position_offset(&start, &g->state.body.position)) / 1e3);
    expect(memory[LEGS - 1] <= MOST_GROWTH * memory[LEGS / 2 - 1], "the memory keeps growing");
}

void bench_software(const suite *s) {
    game *g = begin(s->large_world, true);
    glFinish();
    double began = acd_clock(), used = process_cpu_seconds();
    for (int i = 0; i < SOFTWARE_FRAMES; i++) {
        g->rig.orbit += 360.0f / SOFTWARE_FRAMES;
        game_draw_settled(g, WIDTH, HEIGHT);
        glFinish();
    }
    printf("%s, in a town at %d x %d: %.1f frames a second, %.0f ms of processor time each\n",
           glGetString(GL_RENDERER), WIDTH, HEIGHT, SOFTWARE_FRAMES / (acd_clock() - began),
           1e3 * (process_cpu_seconds() - used) / SOFTWARE_FRAMES);
    expect(glGetError() == GL_NO_ERROR, "OpenGL reports an error");
}
