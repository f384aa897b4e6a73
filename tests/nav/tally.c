#include "nav/tally.h"

#include "nav/lattice.h"

#include <math.h>
#include <stdio.h>

static void report(const char *what, const acd_position ends[2]) {
    printf("%s:", what);
    for (int i = 0; i < 2; i++)
        printf(" '0x%08X [%.9g %.9g %.9g]'", ends[i].cell, (double)ends[i].origin.x,
               (double)ends[i].origin.y, (double)ends[i].origin.z);
    putchar('\n');
}

static acd_route_info plan(acd_player *player, const acd_position ends[2], tally *sum) {
    double seconds = 0;
    acd_route_info info = plan_timed(player, &ends[1], &seconds);
    double *slowest = info.outcome == ACD_ROUTE_FOUND ? &sum->slowest : &sum->slowest_none;
    if (seconds > *slowest && seconds > 0.1)
        report("slow", ends);
    *slowest = fmax(*slowest, seconds);
    sum->seconds += seconds;
    return info;
}

static void compare(lattice *l, const acd_position ends[2], const acd_route_info *info,
                    tally *sum) {
    lattice_flood(l, &ends[0]);
    lattice_flood(l, &ends[1]);
    bool walked = info->outcome == ACD_ROUTE_FOUND && info->jumps == 0;
    double best = walked ? (double)lattice_distance(l, &ends[0], &ends[1], false) : -1;
    bool joined = best >= 0 || lattice_distance(l, &ends[0], &ends[1], true) >= 0;
    if (joined && info->outcome == ACD_ROUTE_NO_ROUTE) {
        sum->wrongly_none++;
        report("wrongly no route", ends);
    }
    sum->beyond_lattice += !joined && info->outcome == ACD_ROUTE_FOUND;
    if (best < 2)
        return;
    sum->compared++;
    sum->length += (double)info->length;
    sum->lattice_length += best;
    if ((double)info->length / best > fmax(sum->worst_ratio, 1.3))
        report("long", ends);
    sum->worst_ratio = fmax(sum->worst_ratio, (double)info->length / best);
}

static void try_pair(trial_ground *g, lattice *l, const acd_position ends[2], tally *sum) {
    acd_player *player = player_at(g, &ends[0]);
    acd_route_info info = plan(player, ends, sum);
    sum->found += info.outcome == ACD_ROUTE_FOUND;
    sum->with_jumps += info.jumps > 0;
    sum->no_route += info.outcome == ACD_ROUTE_NO_ROUTE;
    if (info.outcome == ACD_ROUTE_GAVE_UP) {
        sum->gave_up++;
        report("gave up", ends);
    }
    if (info.outcome == ACD_ROUTE_FOUND) {
        uint64_t frames = g->random;
        trip t = follow_unevenly(player, &ends[1], NULL, &frames);
        if (!went_well(&t, &ends[1])) {
            sum->strayed++;
            report("strayed", ends);
        }
    }
    acd_player_free(player);
    if (l)
        compare(l, ends, &info, sum);
}

void survey(trial_ground *g, uint32_t landblock, int pairs, bool with_lattice, tally *sum) {
    lattice *l = with_lattice ? lattice_create(g->view, &g->body) : NULL;
    for (int i = 0; i < pairs; i++) {
        acd_position ends[2];
        draw_pair(g, landblock, i, ends);
        try_pair(g, l, ends, sum);
    }
    if (l)
        lattice_free(l);
}
