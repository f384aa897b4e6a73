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
#define MOST_OWN_MILLISECONDS 1.0
#define MOST_GROWTH 1.15

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    LEGS = 6,
    LEG_SECONDS = 240,
    ROAD_FRAMES = 12000,
    TURN_FRAMES = 360,
    ROUTE_NODES = 200,
    JOURNEY_FRAMES = 2400,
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

// ---- With the panels open

typedef struct {
    tally whole, own; // The second is without the calls to OpenGL.
    size_t waits;     // Frames that loaded a landblock, or waited for another thread to.
    bool is_paced;    // In real time, so that the other threads have as long as they do in play.
} panel_tally;

// The linker sends both ways of waiting for a landblock through these two.
static _Thread_local size_t waits;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
typedef acd_status block_build_fn(void *store, const void *region, uint32_t id, void *built);
typedef int cond_wait_fn(pthread_cond_t *condition, pthread_mutex_t *lock);
block_build_fn __real_block_build, __wrap_block_build;
cond_wait_fn __real_pthread_cond_wait, __wrap_pthread_cond_wait;

acd_status __wrap_block_build(void *store, const void *region, uint32_t id, void *built) {
    waits++;
    return __real_block_build(store, region, id, built);
}

int __wrap_pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *lock) {
    waits++;
    return __real_pthread_cond_wait(condition, lock);
}
// NOLINTEND(bugprone-reserved-identifier)

static void play_panel_frame(game *g, panel_tally *t) {
    double began = acd_clock();
    size_t before = waits;
    play_frame(g, &t->whole);
    if (waits != before)
        t->waits++;
    APPEND(t->own.times, 1e3f * g->times.own[(g->times.count - 1) % TIMED_FRAMES]);
    if (t->is_paced)
        sleep_until(began + FRAME);
}

static bool sum_up_panels(const char *name, panel_tally *t) {
    float *own = t->own.times.items;
    size_t count = t->own.times.count;
    sum_up(name, &t->whole);
    qsort(own, count, sizeof *own, rising);
    printf("  outside the driver: median %.2f ms, 99%% %.2f ms, worst %.2f ms; %zu frames waited "
           "for a landblock\n",
           own[count / 2], own[count * 99 / 100], own[count - 1], t->waits);
    bool good = own[count / 2] < MOST_OWN_MILLISECONDS;
    free(own);
    *t = (panel_tally){.is_paced = t->is_paced};
    return good;
}

// A full log, and a route that winds outwards from the player.
static void open_panels(game *g) {
    g->shows_radar = g->map.is_open = g->notices.shows_log = g->shows_hidden = true;
    for (; g->notices.count < NOTICE_COUNT; g->notices.count++)
        g->notices.lines[g->notices.count] = (notice_line){
            "Somebody says: a line that is long enough to be wrapped once in the log's panel",
            WHITE};
    for (int i = 0; i < ROUTE_NODES; i++) {
        acd_position at = g->state.body.position;
        at.origin = v3_along(at.origin, direction_of(20.0f * (float)i, 0), 5 + 0.2f * (float)i);
        route_editor_add(&g->editor, &at);
    }
    g->editor.saved = route_history_now(&g->editor.history)->revision; // So that it keeps no draft.
}

static bool play_with_panels(game *g, bool is_paced) {
    puts(is_paced ? "At 60 frames a second:" : "One frame after another:");
    panel_tally t = {.is_paced = is_paced};
    g->side = SIDE_ROUTE;
    route_editor_doubt(&g->editor);
    for (int i = 0; i < TURN_FRAMES || !route_editor_is_proved(&g->editor); i++)
        play_panel_frame(g, &t);
    bool good = sum_up_panels("editing a route", &t);

    g->side = SIDE_PLACES;
    g->map.shows_world = true;
    place_query goal = place_query_of(PLACE_TO_TRAVEL_TO, "road_west");
    place_lookup_ask(&g->lookup, &goal);
    while (place_lookup_is_busy(&g->lookup) || g->pilot.journey.outcome == ACD_ROUTE_SEARCHING)
        play_panel_frame(g, &t);
    for (int i = 0; i < JOURNEY_FRAMES; i++)
        play_panel_frame(g, &t);
    expect(g->pilot.journey.steps.count > 0, "no journey was found");
    good &= sum_up_panels("on a journey", &t);

    autopilot_stop(&g->pilot, g->player);
    travel(g, "dungeon_start", &(tally){0});
    g->side = SIDE_BUILDER;
    g->map.shows_world = false;
    g->findings.is_wanted = true;
    while (g->findings.is_wanted || g->findings.job.is_started)
        play_panel_frame(g, &t);
    good &= sum_up_panels("auditing the dungeon", &t);
    travel(g, "town", &(tally){0});
    return good;
}

void bench_panels(const suite *s) {
    game *g = begin(s->large_world, false);
    g->scene = scatter_portals(g->world, &(double){0});
    check(acd_player_set_scene(g->player, g->scene, &failure));
    open_panels(g);
    // Between paced frames the caches grow as cold as the rest of the machine makes them.
    play_with_panels(g, true);
    expect(play_with_panels(g, false), "a frame with the panels open takes too long");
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
