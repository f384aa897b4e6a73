// Streaming on the retail-size world that make_world writes: `bench_streaming FOLDER`.
#include <acdream/acdream.h>

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define FASTEST_RUN_RATE 4.5f // 18 m/s, the most that a skill gives.
#define PACED_SECONDS 35
#define MOST_OPEN_MS 50
#define MOST_HEAP_MB 64
#define MOST_TELEPORT_MS 100

typedef struct {
    acd_world *world;
    acd_player *player;
    acd_player_state state;
} trip;

static acd_error error;

static void check(acd_status status) {
    if (status != ACD_OK) {
        fprintf(stderr, "bench_streaming: %s\n", error.message);
        exit(2);
    }
}

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void sleep_until(double ms) {
    double left = ms - now_ms();
    if (left > 0)
        nanosleep(&(struct timespec){0, (long)(left * 1e6)}, NULL);
}

// All that malloc has taken from the system, in use or not.
static double heap_mb(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.arena + heap.hblkhd) / 1e6;
}

// With a world of its own, since reading a place loads the landblocks around it.
static acd_position place_in(const char *folder, const char *name) {
    acd_world *world;
    acd_view *view;
    acd_position place;
    check(acd_world_open(folder, NULL, &world, &error));
    check(acd_view_create(world, &view, &error));
    check(acd_parse_location(view, name, 0, &place, &error));
    acd_view_free(view);
    acd_world_close(world);
    return place;
}

static trip begin(const char *folder, const acd_position *start, bool background) {
    trip t = {0};
    acd_player_options options = {.body.skills = &(acd_skills){.run_rate = FASTEST_RUN_RATE}};
    check(acd_world_open(folder, &(acd_world_options){.background_loading = background}, &t.world,
                         &error));
    check(acd_player_create(t.world, &options, &t.player, &error));
    check(acd_player_place(t.player, start, 0, &error));
    acd_player_get_state(t.player, &t.state);
    return t;
}

static void tick(trip *t) {
    check(acd_player_update(t->player, ACD_TICK, &error));
    acd_player_get_state(t->player, &t->state);
}

static acd_world_usage usage_of(const trip *t) {
    acd_world_usage usage;
    acd_world_get_usage(t->world, &usage);
    return usage;
}

static void end(trip *t) {
    acd_player_free(t->player);
    acd_world_close(t->world);
}

static bool open_quickly(const char *folder, bool background) {
    acd_world *world;
    double began = now_ms();
    check(acd_world_open(folder, NULL, &world, &error));
    double opening = now_ms() - began;
    acd_world_close(world);
    acd_position town = place_in(folder, "town");
    began = now_ms();
    trip t = begin(folder, &town, background);
    printf("open: %.2f ms; %.1f ms until a player stands in a town\n", opening, now_ms() - began);
    end(&t);
    return opening < MOST_OPEN_MS;
}

static bool cross_the_map(const char *folder, bool background) {
    acd_position west = place_in(folder, "road_west"), east = place_in(folder, "road_east");
    trip t = begin(folder, &west, background);
    float whole = acd_position_offset(&west, &east).x, left = whole;
    double peak = 0;
    acd_player_key(t.player, ACD_KEY_FORWARD, true);
    // The limit allows for half of the speed.
    while (left > 0 && (float)t.state.ticks * ACD_TICK * 2 * FASTEST_RUN_RATE < whole) {
        tick(&t);
        left = acd_position_offset(&t.state.body.position, &east).x;
        if (t.state.ticks % 30 == 0)
            peak = fmax(peak, heap_mb());
    }
    printf("across the map, %s: %.1f of %.1f km, %llu loads, heap at most %.1f MB\n",
           background ? "loading ahead" : "one thread", (whole - left) / 1000, whole / 1000,
           (unsigned long long)usage_of(&t).loads, peak);
    end(&t);
    return left <= 0 && peak < MOST_HEAP_MB;
}

// Each tick sleeps until its time on the wall clock. The stretch runs into a town.
static bool run_without_waiting(const char *folder, bool background) {
    acd_position start = place_in(folder, "road_west");
    start.cell =
        ((place_in(folder, "town").cell & 0xFFFF0000) - (3u << 24)) | (start.cell & 0xFFFF);
    start.origin.z = 0; // Placement lifts it to the ground.
    trip t = begin(folder, &start, background);
    acd_world_usage before = usage_of(&t);
    acd_player_key(t.player, ACD_KEY_FORWARD, true);
    double began = now_ms(), longest = 0;
    for (int i = 0; i < PACED_SECONDS * 30; i++) {
        sleep_until(began + i * 1000.0 / 30);
        double tick_began = now_ms();
        tick(&t);
        longest = fmax(longest, now_ms() - tick_began);
    }
    acd_world_usage after = usage_of(&t);
    float metres = acd_position_offset(&start, &t.state.body.position).x;
    printf("real time, %d s: %.0f m, %llu loads, %llu waits, longest tick %.2f ms\n", PACED_SECONDS,
           metres, (unsigned long long)(after.loads - before.loads),
           (unsigned long long)(after.waits - before.waits), longest);
    end(&t);
    return after.waits == before.waits && metres > 3 * 192;
}

// With a loading thread, ticks keep real time, as they would in a game.
static bool teleport_quickly(const char *folder, bool background) {
    acd_position town = place_in(folder, "town"), dungeon = place_in(folder, "dungeon_start");
    trip t = begin(folder, &town, background);
    double began = now_ms();
    clock_t clock_began = clock();
    acd_player_teleport(t.player, &dungeon);
    for (int i = 0; t.state.arrivals + t.state.failed_teleports == 0; i++) {
        sleep_until(background ? began + i * 1000.0 / 30 : 0);
        tick(&t);
    }
    double taken = now_ms() - began;
    printf("teleport into the dungeon, %s: %.1f ms (%.1f ms of CPU)\n",
           background ? "loading ahead" : "one thread", taken,
           (double)(clock() - clock_began) * 1e3 / CLOCKS_PER_SEC);
    end(&t);
    return t.state.arrivals == 1 && taken < MOST_TELEPORT_MS;
}

// In a process of its own, so that it starts with an empty heap.
static bool measure(bool (*target)(const char *, bool), const char *folder, bool background) {
    int status;
    pid_t child = fork();
    if (child == 0)
        exit(!target(folder, background));
    if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status) ||
        WEXITSTATUS(status) > 1)
        exit(2);
    return WEXITSTATUS(status) == 0;
}

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') {
        fputs("usage: bench_streaming FOLDER\nFOLDER is a world that make_world wrote.\n", stderr);
        return 2;
    }
    bool met = measure(open_quickly, argv[1], false);
    for (int background = 0; background < 2; background++) {
        met &= measure(teleport_quickly, argv[1], background);
        met &= measure(cross_the_map, argv[1], background);
    }
    met &= measure(run_without_waiting, argv[1], true);
    puts(met ? "Every target is met." : "A target is missed.");
    return !met;
}
