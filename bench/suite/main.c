// Runs the parts of the suite that are asked for.
#include "suite.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *name, *title;
    part_fn *run;
    bool has_figures; // For `make figures`. These parts are also called "suite".
    bool background;
} part;

static const part PARTS[] = {
    {"traces", "The reference traces, against ACE", bench_traces, true},
#ifdef HAVE_BULLET
    {"bullet", "The demo world's routes, against Bullet's controller", bench_bullet, true},
#endif
    {"crowds", "Crowds of 100 to 100,000 bodies", bench_crowds, true},
    {"loading", "Landblocks from mapped file to ready", bench_loading, true},
    {"world", "Wandering in the retail-size world", bench_large_world, true},
    {"heavy", "Rooms and meshes as heavy as retail's heaviest", bench_heavy_shapes, true},
    {"routes", "Planning and proving routes", bench_routes},
#ifdef HAVE_RECAST
    {"recast", "The planner beside Recast and Detour", bench_recast},
    {"chase", "Quick routes and chasing beside Detour", bench_chase},
    {"sight", "Rays beside Detour, and against every polygon", bench_sight},
#endif
    {"moves", "The check of moves, on honest play and planted cheats", bench_moves},
    {"travel", "Importing ACE's world database", bench_import},
    {"travel", "The whole world as a scene", bench_whole_world},
    {"travel", "Journeys among 4,500 portals in the retail-size world", bench_journeys},
    {"listing", "Listing players' VTank files", bench_listing},
    {"streaming", "Opening the retail-size world", bench_opening},
    {"streaming", "Into the largest dungeon, loading on demand", bench_teleport},
    {"streaming", "The same, loading on a thread", bench_teleport, .background = true},
    {"streaming", "Across the map, loading on demand", bench_crossing},
    {"streaming", "The same, loading ahead", bench_crossing, .background = true},
    {"streaming", "Into a town in real time", bench_real_time, .background = true},
    {"clients", "Many live clients in one process", bench_clients},
    {"bots", "Fifty bots for half an hour", bench_bots},
    {"csharp", "A crowd stepped from C and from C#", bench_csharp},
#ifdef HAVE_WINDOW
    {"window", "A frame, over a driver that draws nothing", bench_frames},
    {"panels", "A frame of the window with its panels open", bench_panels},
    {"window", "The window's memory on a long run", bench_window_memory},
    {"window", "Software OpenGL", bench_software},
#endif
};

static bool is_called(const part *p, const char *name) {
    return strcmp(name, p->name) == 0 || (p->has_figures && strcmp(name, "suite") == 0);
}

// In a process of its own, it starts with an empty heap, need free nothing, and fails alone.
static bool run_apart(suite s, const part *p) {
    printf("\n%s\n", p->title);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        s.part = p->name;
        s.background = p->background;
        p->run(&s);
        expect(fflush(NULL) == 0, "the figures could not be written");
        _exit(0);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int count, char **words) {
    expect(count >= 4, "usage: bench_suite WORLD FIGURES SECONDS [PART...]; make bench runs it");
    suite s = {.large_world = words[1], .seconds = strtod(words[3], NULL)};
    expect(s.seconds > 0 && s.seconds <= 3600, "the seconds must be above 0, and at most 3600");
    bool chosen[COUNT_OF(PARTS)] = {false}, good = true;
    for (int word = 4; word < count; word++) {
        bool known = false;
        for (size_t i = 0; i < COUNT_OF(PARTS); i++)
            if (is_called(&PARTS[i], words[word]))
                chosen[i] = known = true;
        expect(known, "this build has no part \"%s\"; see docs/performance.md", words[word]);
    }
    s.figures = fopen(words[2], "w");
    expect(s.figures, "%s: %s", words[2], strerror(errno));
    fprintf(s.figures, "machine\tcompiler\t0\t%s\n", COMPILER);
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        if (chosen[i] || count == 4)
            good &= run_apart(s, &PARTS[i]);
    return !good;
}
