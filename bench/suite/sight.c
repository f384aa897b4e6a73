// Rays: their cost beside Detour's, and their answers beside a test of every polygon.
#include "soup.h"

#include "query/plain_cast.h"

#define EYE_HEIGHT 1.5f

enum {
    TIMED_RAYS = 4000,
    COMPARED_RAYS = 1000000,
};

typedef struct {
    int count;
    test_line lines[TIMED_RAYS];
    detour_ray rays[TIMED_RAYS];
} ray_set;

// Between standing places. Detour is given its first polygon, as we are given the first cell.
static void draw_rays(line_source *source, recast_mesh *built, ray_set *set) {
    for (set->count = 0; set->count < TIMED_RAYS;) {
        test_line line;
        line.from = source->places[(int)(draw(&source->random) * LINE_ENDS) % LINE_ENDS];
        line.to = source->places[(int)(draw(&source->random) * LINE_ENDS) % LINE_ENDS];
        set->rays[set->count] = detour_aim(built, line.from.origin, line.to.origin);
        line.from.origin.z += EYE_HEIGHT;
        line.to.origin.z += EYE_HEIGHT;
        if (set->rays[set->count].start != 0)
            set->lines[set->count++] = line;
    }
}

static int cast_all(acd_view *view, const ray_set *set, float radius) {
    const acd_cast_options options = {radius};
    int clear = 0;
    for (int i = 0; i < set->count; i++) {
        acd_hit hit;
        check(acd_cast(view, &set->lines[i].from, &set->lines[i].to, &options, &hit, &failure));
        clear += hit.surface == ACD_SURFACE_NONE;
    }
    return clear;
}

static void time_rays(const suite *s, acd_view *view, recast_mesh *built, const ray_set *set) {
    double least[3] = {INFINITY, INFINITY, INFINITY};
    int clear[3] = {0};
    for (passes p = passes_begin(s); passes_more(&p);)
        for (int kind = 0; kind < 3; kind++) {
            double began = thread_cpu_seconds();
            clear[kind] = kind == 0 ? detour_cast_all(built, set->rays, set->count)
                                    : cast_all(view, set, kind == 1 ? 0 : 0.3f);
            least[kind] = fmin(least[kind], (thread_cpu_seconds() - began) / set->count * 1e9);
        }
    printf("  Detour %.0f ns, %d clear; a ray %.0f ns, %d clear, %.1f times Detour; a sphere of "
           "0.3 m %.0f ns\n",
           least[0], clear[0], least[1], clear[1], least[1] / least[0], least[2]);
}

static void compare_with_every_polygon(acd_view *view, line_source *source, int count) {
    int differing = 0;
    for (int i = 0; i < count; i++) {
        test_line line = line_source_draw(source);
        acd_hit hit;
        check(acd_cast(view, &line.from, &line.to, NULL, &hit, &failure));
        differing += hit.distance != cast_plainly(view, &line, 0);
    }
    printf("  %d of %d rays differ from a test of every polygon\n", differing, count);
    expect(differing == 0, "a ray went wrong");
}

static void measure(const suite *s, const char *name, const char *folder, uint32_t landblock,
                    int compared) {
    static line_source source;
    static ray_set set;
    acd_view *view = open_world(folder);
    const block *home = store_pin(&view->world->store, landblock);
    soup all = soup_of(home, home->sealed, v3(0, 0, 0));
    soup_add_prisms(&all);
    recast_mesh *built = recast_build(all.corners.items, all.corners.count / 3);
    expect(built, "%s: Recast built no mesh", name);
    line_source_fill(&source, view, landblock);
    draw_rays(&source, built, &set);
    printf("%s:\n", name);
    time_rays(s, view, built, &set);
    compare_with_every_polygon(view, &source, compared);
}

void bench_sight(const suite *s) {
    measure(s, "demo dungeon", DEMO_DIR, 0x01430000, COMPARED_RAYS);
    measure(s, "rough dungeon", ROUGH_DIR "/sound", 0x05930000, COMPARED_RAYS);
    measure(s, "demo town", DEMO_DIR, 0xA9B40000, COMPARED_RAYS / 20);
}
