#include "shared/explain.h"

#include "shared/system.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

static const char *const VERDICTS[] = {"ok", "collided", "adjusted", "slid"};
static const char *const SURFACES[] = {"nothing", "terrain", "room", "building", "object"};
static_assert(COUNT_OF(VERDICTS) == ACD_VERDICT_SLID + 1, "a name for each verdict");
static_assert(COUNT_OF(SURFACES) == ACD_SURFACE_OBJECT + 1, "a name for each surface");

// So that nothing prints as -0.000.
static double tidy(float value) {
    return fabsf(value) < 0.0005f ? 0 : (double)value;
}

static void print_triple(FILE *out, const char *name, acd_vec3 v) {
    fprintf(out, "%s(%.3f,%.3f,%.3f)", name, tidy(v.x), tidy(v.y), tidy(v.z));
}

static void print_floor_search(FILE *out, const acd_probe *probe) {
    fprintf(out, "[indoor-walkable] cell=0x%08X", probe->cell);
    print_triple(out, " wpos=", probe->point);
    fprintf(out, " probe=%.2f result=", (double)probe->depth);
    if (probe->surface == ACD_SURFACE_NONE) {
        fputs("MISS\n", out);
        return;
    }
    acd_vec3 n = probe->plane.normal, at = probe->point;
    float floor = -(n.x * at.x + n.y * at.y + probe->plane.d) / n.z;
    fprintf(out, "HIT poly=0x%04X", (unsigned)probe->polygon);
    print_triple(out, " wn=", n);
    fprintf(out, " wD=%.3f dz=%+.2f\n", tidy(probe->plane.d), tidy(at.z - floor));
}

static void print_surface(FILE *out, const acd_probe *probe) {
    fputs(SURFACES[probe->surface], out);
    if (probe->model)
        fprintf(out, " 0x%08X", probe->model);
    if (probe->polygon >= 0)
        fprintf(out, " polygon %d", probe->polygon);
    print_triple(out, ", normal ", probe->plane.normal);
}

static void print_probe(FILE *out, const acd_probe *probe) {
    switch (probe->kind) {
    case ACD_PROBE_TRIAL:
        print_triple(out, "  trying the foot at ", probe->point);
        break;
    case ACD_PROBE_CELL:
        fprintf(out, "    cell 0x%08X, %s: %s", probe->cell, probe->note, VERDICTS[probe->verdict]);
        break;
    case ACD_PROBE_HIT:
        fputs("      hit ", out);
        print_surface(out, probe);
        fprintf(out, ": %s", probe->note);
        break;
    case ACD_PROBE_CONTACT:
        fputs("      contact plane from ", out);
        print_surface(out, probe);
        fprintf(out, ", d %.3f", tidy(probe->plane.d));
        break;
    case ACD_PROBE_SETTLED:
        fprintf(out, "  %s in 0x%08X", probe->verdict == ACD_VERDICT_OK ? "accepted" : "rejected",
                probe->cell);
        print_triple(out, " at ", probe->point);
        break;
    default:
        fprintf(out, "      %s", probe->note);
    }
    fputc('\n', out);
}

static void explain(void *user, const acd_probe *probe) {
    explainer *e = user;
    if (probe->kind == ACD_PROBE_FLOOR_SEARCH) {
        if (e->floor_lines)
            print_floor_search(stderr, probe);
        return;
    }
    if (!e->out || e->is_paused)
        return;
    if (e->headed != e->tick + 1)
        fprintf(e->out, "tick %" PRIu64 "\n", e->tick);
    e->headed = e->tick + 1;
    print_probe(e->out, probe);
}

explainer explainer_make(FILE *out) {
    return (explainer){.out = out, .floor_lines = environment_switch("ACDREAM_PROBE_INDOOR_BSP")};
}

acd_probe_fn *explainer_probe(const explainer *e) {
    return e->out || e->floor_lines ? explain : NULL;
}
