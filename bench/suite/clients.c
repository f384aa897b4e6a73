// What many live clients cost in one process. They run about in sight of each other, in real time
// and over loopback, while a child process is the server.
#include "suite.h"

#include "server/server.h"
#include "world/world.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROAMING 40.0f // Metres from the start, beyond which a bot turns back.

enum {
    CLIENTS = 100,
    SECONDS = 15,
};

typedef struct {
    acd_live *live;
    acd_socket *socket;
    uint32_t random;
} bot;

static volatile sig_atomic_t told_to_stop;

static void note_signal(int number) {
    told_to_stop = number;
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

// Always running. It changes a key about once a second, and jumps every ten. Returns its speed.
static float roam(bot *b, const acd_position *start) {
    acd_player *player = acd_live_player(b->live);
    acd_player_state state;
    acd_player_get_state(player, &state);
    acd_vec3 home = acd_position_offset(&state.body.position, start);
    acd_player_key(player, ACD_KEY_FORWARD, true);
    if (roll(b, 15) == 0)
        acd_player_key(player, roll(b, 2) ? ACD_KEY_TURN_LEFT : ACD_KEY_TURN_RIGHT, roll(b, 2));
    if (roll(b, 300) == 0)
        acd_player_jump(player, 1);
    if (hypotf(home.x, home.y) > ROAMING)
        acd_player_face(player, acd_heading_of_direction(home));
    return hypotf(state.body.achieved.x, state.body.achieved.y);
}

// Returns their mean speed.
static double run_for(bot *bots, const acd_position *start, int ticks) {
    double began = acd_clock(), speeds = 0;
    for (int tick = 1; tick <= ticks; tick++) {
        for (bot *b = bots; b < bots + CLIENTS; b++) {
            speeds += (double)roam(b, start);
            check(acd_player_update(acd_live_player(b->live), ACD_TICK, &failure));
            check(acd_socket_exchange(b->socket, b->live, acd_clock(), &failure));
        }
        sleep_until(began + tick * (double)ACD_TICK);
    }
    return speeds / ticks / CLIENTS;
}

static double peak_kilobytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    return (double)usage.ru_maxrss;
}

static void connect_bots(bot *bots, acd_world *world, uint16_t port) {
    for (int i = 0; i < CLIENTS; i++) {
        char name[16];
        snprintf(name, sizeof name, "Bot%d", i);
        bots[i].random = (uint32_t)i;
        acd_live_options options = {.account = name, .password = "bench"};
        check(acd_live_create(world, &options, &bots[i].live, &failure));
        check(acd_socket_open(&(acd_socket_options){.port = port}, &bots[i].socket, &failure));
    }
}

static void measure(const server_options *hosted, uint16_t port) {
    static bot bots[CLIENTS];
    double memory = peak_kilobytes();
    connect_bots(bots, hosted->world, port);
    run_for(bots, &hosted->start, 3 * 30);
    double began = acd_clock(), used = process_cpu_seconds();
    double speed = run_for(bots, &hosted->start, SECONDS * 30);
    double share = (process_cpu_seconds() - used) / (acd_clock() - began);
    for (int i = 0; i < CLIENTS; i++) {
        acd_live_state state;
        acd_live_get_state(bots[i].live, &state);
        expect(state.stage == ACD_LIVE_PLAYING && !state.unconfirmed, "Bot%d is not playing", i);
    }
    printf("  %d clients in the world for %d s, at %.1f m/s on average\n"
           "  processor: %.1f %% of a core in all, system calls included\n"
           "  memory:    %.0f kB each, by the growth of the peak resident size\n",
           CLIENTS, SECONDS, speed, share * 100, (peak_kilobytes() - memory) / CLIENTS);
}

void bench_clients(const suite *s) {
    (void)s;
    acd_view *view = open_world(DEMO_DIR);
    server_options hosted = {
        .world = view->world, .start = place_named(view, "crossroads"), .most_clients = CLIENTS};
    server *host;
    check(server_create(&hosted, &host, &failure));
    uint16_t port = server_port(host);
    pid_t parent = getpid(), child = fork();
    expect(child >= 0, "the server could not be started");
    if (child == 0)
        serve(host, parent);
    server_free(host);
    measure(&hosted, port);
    int verdict = 1;
    if (kill(child, SIGTERM) == 0)
        waitpid(child, &verdict, 0);
    expect(verdict == 0, "the server had a rejection, a correction or a fault");
    puts("  server:    no rejection, correction or fault");
}
