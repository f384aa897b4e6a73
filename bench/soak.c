// The long soak: random play, with the count of each violation.
#include "soak/soak.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char USAGE[] =
    "usage: soak [--dat DIR] [--rules NAME] [--bodies human] [--seed N] [--ticks N]\n"
    "       soak [--dat DIR] [--rules NAME] [--bodies human] [--seed N] --round N [--trace FILE]\n"
    "Plays at random (default: the demo world, retail, seed 1, a million ticks) and counts\n"
    "violations. --round plays one round again, and --trace keeps it for acdream replay.\n"
    "--bodies human plays the human alone, at a player's tick, and judges it more finely.\n";

typedef struct {
    const char *dat, *rules, *trace, *bodies;
    uint64_t seed, ticks, round;
} request;

static bool read_count(const char *text, uint64_t *count) {
    char *end;
    *count = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end;
}

static bool read_option(request *asked, const char *name, const char *value) {
    if (strcmp(name, "--dat") == 0)
        asked->dat = value;
    else if (strcmp(name, "--rules") == 0)
        asked->rules = value;
    else if (strcmp(name, "--trace") == 0)
        asked->trace = value;
    else if (strcmp(name, "--bodies") == 0)
        asked->bodies = value;
    else if (strcmp(name, "--seed") == 0)
        return read_count(value, &asked->seed);
    else if (strcmp(name, "--ticks") == 0)
        return read_count(value, &asked->ticks);
    else if (strcmp(name, "--round") == 0)
        asked->ticks = 1;
    else
        return false;
    return strcmp(name, "--round") != 0 || read_count(value, &asked->round);
}

static void print_line(void *user, const char *line) {
    fprintf(user, "%s\n", line);
}

static void print_totals(const soak *run) {
    const soak_totals *t = &run->totals;
    printf("%" PRIu64 " ticks in %.0f s of CPU: %" PRIu64 " airborne, %" PRIu64 " indoors, %" PRIu64
           " obstructed; %" PRIu64 " jumps, %" PRIu64 " teleports\n",
           t->ticks, (double)clock() / CLOCKS_PER_SEC, t->airborne_ticks, t->indoor_ticks,
           t->obstructed_ticks, t->jumps, t->teleports);
    printf("%.1f%% of the polygons are well formed\n", 100 * survey_well_formed_share(run->map));
    violation judged = run->only_human ? VIOLATION_COUNT : VIOLATION_AIRBORNE_ON_FLOOR;
    for (violation kind = 0; kind < judged; kind++)
        printf("%-20s %" PRIu64 "\n", violation_name(kind), t->violations[kind]);
}

int main(int argc, char **argv) {
    request asked = {DEMO_DIR, "retail", .seed = 1, .ticks = 1000000};
    for (int i = 1; i < argc; i += 2)
        if (i + 1 == argc || !read_option(&asked, argv[i], argv[i + 1])) {
            fputs(USAGE, stderr);
            return 2;
        }
    soak run = {.seed = asked.seed, print_line, stderr, asked.trace};
    run.only_human = asked.bodies && strcmp(asked.bodies, "human") == 0;
    acd_error error;
    acd_status status = acd_parse_rules(asked.rules, &run.rules, &error);
    if (status == ACD_OK)
        status = acd_world_open(asked.dat, NULL, &run.world, &error);
    run.map = survey_new(run.world);
    for (uint64_t round = asked.round; status == ACD_OK && run.totals.ticks < asked.ticks; round++)
        status = soak_play_round(&run, round, &error);
    if (status == ACD_OK)
        print_totals(&run);
    survey_free(run.map);
    acd_world_close(run.world);
    if (status != ACD_OK) {
        fprintf(stderr, "soak: %s\n", error.message);
        return 2;
    }
    return soak_violations(&run.totals) > 0;
}
