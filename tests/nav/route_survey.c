// The long check of the planner. Without arguments: 1,000 pairs in the demo's town and dungeon.
#include "nav/tally.h"

#include "shared/setting.h"

#include <stdlib.h>

static const option OPTIONS[] = {{"pairs", "N", "in each landblock named"},
                                 {"seed", "N", "of the places"},
                                 {"no-lattice", NULL, "only plan and follow"},
                                 {NULL, NULL, NULL}};

static void print_tally(const tally *t, bool with_lattice) {
    int pairs = t->found + t->no_route + t->gave_up;
    printf("%d pairs: %d found (%d with jumps), %d no route, %d gave up; %d did not arrive\n",
           pairs, t->found, t->with_jumps, t->no_route, t->gave_up, t->strayed);
    printf("planning: mean %.1f ms, slowest route %.0f ms, slowest other answer %.0f ms\n",
           t->seconds / pairs * 1e3, t->slowest * 1e3, t->slowest_none * 1e3);
    if (with_lattice)
        printf(
            "lattice: %d wrongly no route, %d found only by the planner; %d routes without jumps "
            "are %.3f times its length in all, and %.2f at worst\n",
            t->wrongly_none, t->beyond_lattice, t->compared, t->length / t->lattice_length,
            t->worst_ratio);
}

int main(int count, char **words) {
    const option *const tables[MOST_OPTION_TABLES] = {OPTIONS};
    arguments args;
    acd_error error;
    setting s = {0};
    float pairs = 200, seed = 1;
    if (arguments_parse(count - 1, words + 1, tables, &args, &error) ||
        option_number(&args, "pairs", 1, 1e6f, &pairs, &error) ||
        option_number(&args, "seed", 0, 1e6f, &seed, &error) ||
        setting_open(&s, &args, false, &error))
        return complain(&error);
    trial_ground ground = {s.world, s.view, s.body, .random = (uint64_t)seed};
    bool with_lattice = !option_text(&args, "no-lattice");
    tally sum = {0};
    if (args.count == 0) {
        survey(&ground, 0xA9B40000, 850, with_lattice, &sum);
        survey(&ground, 0x01430000, 150, with_lattice, &sum);
    }
    for (int i = 0; i < args.count; i++) {
        uint32_t landblock;
        if (parse_landblock(args.words[i], &landblock, &error))
            return complain(&error);
        survey(&ground, landblock, (int)pairs, with_lattice, &sum);
    }
    print_tally(&sum, with_lattice);
    setting_close(&s);
    return sum.strayed + sum.wrongly_none > 0;
}
