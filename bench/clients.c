// What many live clients cost in one process. They run about in sight of each other, in real time
// and over loopback, while a child process is the server.
//
// usage: bench_clients [CLIENTS [SECONDS]]
#include "server/server.h"

#include <acdream/acdream.h>

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define ROAMING 40.0f // Metres from the start, beyond which a bot turns back.

enum {
    MOST_CLIENTS = 250
};

typedef struct {
    acd_live *live;
    acd_socket *socket;
    uint32_t random;
    double distance;
} bot;

static volatile sig_atomic_t told_to_stop;

static void note_signal(int number) {
    told_to_stop = number;
}

static void check(acd_status status, const acd_error *error) {
    if (status == ACD_OK)
        return;
    fprintf(stderr, "bench_clients: %s\n", error->message);
    exit(2);
}

static void sleep_until(double time) {
    double left = time - acd_clock();
    if (left > 0)
        nanosleep(&(struct timespec){(time_t)left, (long)(fmod(left, 1) * 1e9)}, NULL);
}

// At ACE's 60 ticks a second. The exit status says whether every position was in order.
static void serve(server *s, pid_t parent) {
    signal(SIGTERM, note_signal);
    while (!told_to_stop && getppid() == parent) {
        double now = acd_clock();
        server_update(s, now);
        sleep_until(now + 1.0 / 60);
    }
    server_totals t = server_get_totals(s);
    _exit(t.rejections + t.corrections + t.faults > 0);
}

static uint32_t roll(bot *b, uint32_t sides) {
    b->random = b->random * 1664525 + 1013904223;
    return (b->random >> 8) % sides;
}

// Always running. It changes a key about once a second, and jumps every ten.
static void roam(bot *b, const acd_position *start) {
    acd_player *player = acd_live_player(b->live);
    acd_player_state state;
    acd_player_get_state(player, &state);
    float speed = hypotf(state.body.achieved.x, state.body.achieved.y);
    acd_vec3 home = acd_position_offset(&state.body.position, start);
    b->distance += (double)(speed * ACD_TICK);
    acd_player_key(player, ACD_KEY_FORWARD, true);
    if (roll(b, 15) == 0)
        acd_player_key(player, roll(b, 2) ? ACD_KEY_TURN_LEFT : ACD_KEY_TURN_RIGHT, roll(b, 2));
    if (roll(b, 300) == 0)
        acd_player_jump(player, 1);
    if (hypotf(home.x, home.y) > ROAMING)
        acd_player_face(player, acd_heading_of_direction(home));
}

// Returns how many are in the world.
static int run_for(bot *bots, int count, const acd_position *start, int ticks) {
    int playing = 0;
    double began = acd_clock();
    for (int tick = 1; tick <= ticks; tick++) {
        playing = 0;
        for (bot *b = bots; b < bots + count; b++) {
            acd_error error;
            acd_live_state state;
            roam(b, start);
            check(acd_player_update(acd_live_player(b->live), ACD_TICK, &error), &error);
            check(acd_socket_exchange(b->socket, b->live, acd_clock(), &error), &error);
            acd_live_get_state(b->live, &state);
            playing += state.stage == ACD_LIVE_PLAYING && !state.unconfirmed;
        }
        sleep_until(began + tick * (double)ACD_TICK);
    }
    return playing;
}

static double peak_kilobytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    return (double)usage.ru_maxrss;
}

static void connect_bots(bot *bots, int count, acd_world *world, uint16_t port) {
    for (int i = 0; i < count; i++) {
        char name[16];
        acd_error error;
        snprintf(name, sizeof name, "Bot%d", i);
        bots[i].random = (uint32_t)i;
        acd_live_options options = {.account = name, .password = "bench"};
        check(acd_live_create(world, &options, &bots[i].live, &error), &error);
        check(acd_socket_open(&(acd_socket_options){.port = port}, &bots[i].socket, &error),
              &error);
    }
}

static bool measure(int count, int seconds, const server_options *hosted, uint16_t port) {
    static bot bots[MOST_CLIENTS];
    double memory = peak_kilobytes(), distance = 0;
    connect_bots(bots, count, hosted->world, port);
    run_for(bots, count, &hosted->start, 3 * 30);
    for (int i = 0; i < count; i++)
        bots[i].distance = 0;
    double began = acd_clock();
    clock_t used = clock();
    int playing = run_for(bots, count, &hosted->start, seconds * 30);
    double share = (double)(clock() - used) / CLOCKS_PER_SEC / (acd_clock() - began);
    for (int i = 0; i < count; i++) {
        distance += bots[i].distance;
        acd_socket_close(bots[i].socket, NULL);
        acd_live_free(bots[i].live);
    }
    printf("%d of %d clients in the world for %d s, at %.1f m/s on average\n"
           "processor: %.1f %% of a core in all, system calls included\n"
           "memory:    %.0f kB each, by the growth of the peak resident size\n",
           playing, count, seconds, distance / count / seconds, share * 100,
           (peak_kilobytes() - memory) / count);
    return playing == count;
}

int main(int argc, char **argv) {
    int count = argc > 1 ? atoi(argv[1]) : 100, seconds = argc > 2 ? atoi(argv[2]) : 15;
    if (count < 1 || count > MOST_CLIENTS || seconds < 1 || seconds > 86400) {
        fputs("usage: bench_clients [CLIENTS, up to 250 [SECONDS]]\n", stderr);
        return 2;
    }
    server_options hosted = {.most_clients = MOST_CLIENTS};
    acd_view *view;
    server *s;
    acd_error error;
    check(acd_world_open(DEMO_DIR, NULL, &hosted.world, &error), &error);
    check(acd_view_create(hosted.world, &view, &error), &error);
    check(acd_parse_location(view, "crossroads", 0, &hosted.start, &error), &error);
    check(server_create(&hosted, &s, &error), &error);
    uint16_t port = server_port(s);
    pid_t parent = getpid(), child = fork();
    if (child == 0)
        serve(s, parent);
    server_free(s);
    bool all_played = child > 0 && measure(count, seconds, &hosted, port);
    int verdict = 1;
    if (child > 0 && kill(child, SIGTERM) == 0)
        waitpid(child, &verdict, 0);
    printf("server:    %s\n", verdict == 0 ? "no rejection, correction or fault" : "FOUND FAULTS");
    acd_view_free(view);
    acd_world_close(hosted.world);
    return !all_played || verdict != 0;
}
