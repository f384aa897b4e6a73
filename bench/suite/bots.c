// Many bots for a long time: on a lossy link, with deaths and restarts, on a made-up clock.
#include "suite.h"

#include "bot/fleet.h"

#include <math.h>

// Seconds. A long leg of a patrol may be begun again after a death.
#define STUCK_AFTER 120.0
#define ROUND 600.0
#define DOWNTIME 30.0
#define BETWEEN_DEATHS 5.0

#define MOST_GROWTH 1.1

enum {
    BOTS = 50,
    ROUNDS = 3,
};

// The heap is measured at the same point of each, long after the restart.
static double run_round(fleet *f) {
    fleet_run_with_deaths(f, ROUND / 4, BETWEEN_DEATHS);
    fleet_restart(f, DOWNTIME);
    fleet_run_with_deaths(f, ROUND * 3 / 4 - DOWNTIME, BETWEEN_DEATHS);
    return heap_bytes(true);
}

static uint32_t count_news(const fleet *f, acd_news kind) {
    uint32_t count = 0;
    for (size_t i = 0; i < f->count; i++)
        count += f->members[i].news[kind];
    return count;
}

void bench_bots(const suite *s) {
    (void)s;
    fleet *f = fleet_start(
        (network_faults){.loss = 0.05f, .duplicates = 0.02f, .delay = 0.04f, .jitter = 0.04f});
    fleet_add_crowd(f, BOTS);
    double heap[ROUNDS], began = process_cpu_seconds(), longest_stall = 0;
    for (int i = 0; i < ROUNDS; i++) {
        heap[i] = run_round(f);
        printf("  after %.0f minutes the heap has %.2f MB, with the server and the world\n",
               (i + 1) * ROUND / 60, heap[i] / 1e6);
        fflush(stdout);
    }
    for (size_t i = 0; i < f->count; i++)
        longest_stall = fmax(longest_stall, f->members[i].longest_stall);
    printf("  %d bots: %u logins, %u deaths, %u points passed and %u skipped\n"
           "  the longest without a point or a leader: %.0f s\n"
           "  processor: %.0f s, with the server\n",
           BOTS, count_news(f, ACD_NEWS_LOGGED_IN), count_news(f, ACD_NEWS_DIED),
           count_news(f, ACD_NEWS_ARRIVED), count_news(f, ACD_NEWS_SKIPPED), longest_stall,
           process_cpu_seconds() - began);
    for (const fleet_member *m = f->members; m < f->members + f->count; m++) {
        acd_bot_state end = state_of(m);
        expect(m->status == ACD_OK, "%s gave up: %s", m->name, m->error.message);
        expect(end.logins > ROUNDS, "%s did not come back after each restart", m->name);
        expect(end.corrections == 0, "%s was corrected", m->name);
        expect(m->longest_stall < STUCK_AFTER, "%s was stuck", m->name);
    }
    expect(fleet_objections(f) == 0, "the server had a rejection, a correction or a fault");
    expect(!(heap[ROUNDS - 1] > MOST_GROWTH * heap[0]), "the heap grows");
    puts("  server: no rejection, correction or fault");
}
