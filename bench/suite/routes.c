// CPU time to plan and prove routes.
#include "suite.h"

#include "route/pairs.h"
#include "world/world.h"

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
static void measure(const journey *j, const char *folder) {
    double cold = INFINITY, warm = INFINITY;
    acd_route_info info;
    acd_world_usage usage;
    for (int i = 0; i < REPEATS; i++) {
        double began = process_cpu_seconds();
        acd_view *view = open_world(folder);
        acd_position from = place_named(view, j->from), to = place_named(view, j->to);
        acd_player *player = player_at(&(trial_ground){view->world, view}, &from);
        double first = process_cpu_seconds() - began, second = 0;
        plan_timed(player, &to, &first);
        info = plan_timed(player, &to, &second);
        expect(info.outcome == j->expected, "%s: not the expected outcome", j->name);
        cold = fmin(cold, first);
        warm = fmin(warm, second);
        acd_world_get_usage(view->world, &usage);
        acd_player_free(player);
        close_world(view);
    }
    printf("%-24s %6.1f ms cold, %6.1f ms warm; search %4.1f MB, world %4.1f MB; %.0f m\n", j->name,
           cold * 1e3, warm * 1e3, (double)info.peak_bytes / 1e6,
           (double)(usage.landblock_bytes + usage.model_bytes) / 1e6, (double)info.length);
}

void bench_routes(const suite *s) {
    for (size_t i = 0; i < COUNT_OF(JOURNEYS); i++)
        measure(&JOURNEYS[i], JOURNEYS[i].large_world ? s->large_world : DEMO_DIR);
}
