// CPU time to plan and prove routes.
// usage: bench_routes [FOLDER], a world from make_world
#include "route/pairs.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum {
    REPEATS = 5
};

typedef struct {
    const char *name, *from, *to;
    bool large_world;
    acd_route_outcome expected;
} journey;

static const journey JOURNEYS[] = {
    {"cellar to balcony", "cellar_cellar", "house_balcony", false, ACD_ROUTE_FOUND},
    {"by an eave onto a roof", "crossroads", "0xA9B40024 [110.35 80.54 99.3]", false,
     ACD_ROUTE_FOUND},
    {"no route: onto a roof", "crossroads", "0xA9B40025 [109.58 110.95 104.04]", false,
     ACD_ROUTE_NO_ROUTE},
    {"no route: to an island", "crossroads", "highland", false, ACD_ROUTE_NO_ROUTE},
    {"4,213-cell dungeon", "dungeon_start", "dungeon_end", true, ACD_ROUTE_FOUND},
    {"no route: out of it", "dungeon_start", "town", true, ACD_ROUTE_NO_ROUTE},
    {"10 km across country", "trip_start", "trip_end", true, ACD_ROUTE_FOUND},
};

// Cold is from before the data files are opened; warm is a second search in the same world.
static bool run_once(const journey *j, const char *folder, double seconds[2], acd_route_info *info,
                     acd_world_usage *usage) {
    trial_ground g = {0};
    acd_position from, to;
    acd_error error;
    clock_t began = clock();
    if (acd_world_open(folder, NULL, &g.world, &error) ||
        acd_view_create(g.world, &g.view, &error) ||
        acd_parse_location(g.view, j->from, 0, &from, &error) ||
        acd_parse_location(g.view, j->to, 0, &to, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    acd_player *player = player_at(&g, &from);
    seconds[0] = (double)(clock() - began) / CLOCKS_PER_SEC;
    for (int i = 0; i < 2; i++)
        *info = plan_timed(player, &to, &seconds[i]);
    acd_world_get_usage(g.world, usage);
    acd_player_free(player);
    acd_view_free(g.view);
    acd_world_close(g.world);
    return info->outcome == j->expected;
}

static bool measure(const journey *j, const char *folder) {
    double best[2] = {INFINITY, INFINITY};
    acd_route_info info;
    acd_world_usage usage;
    for (int i = 0; i < REPEATS; i++) {
        double seconds[2] = {0};
        if (!run_once(j, folder, seconds, &info, &usage))
            return false;
        best[0] = fmin(best[0], seconds[0]);
        best[1] = fmin(best[1], seconds[1]);
    }
    printf("%-24s %6.1f ms cold, %6.1f ms warm; search %4.1f MB, world %4.1f MB; %.0f m\n", j->name,
           best[0] * 1e3, best[1] * 1e3, (double)info.peak_bytes / 1e6,
           (double)(usage.landblock_bytes + usage.model_bytes) / 1e6, (double)info.length);
    return true;
}

int main(int count, char **words) {
    for (const journey *j = JOURNEYS; j < JOURNEYS + sizeof JOURNEYS / sizeof *JOURNEYS; j++)
        if ((!j->large_world || count > 1) && !measure(j, j->large_world ? words[1] : DEMO_DIR)) {
            fprintf(stderr, "%s: not the expected outcome\n", j->name);
            return 1;
        }
    return 0;
}
