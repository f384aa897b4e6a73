// The long check of the planner. Without arguments: 1,000 pairs in the demo's town and dungeon.
#include "route/tally.h"

#include "shared/app_context.h"
#include "support/stage.h"

#include <stdlib.h>

static const option OPTIONS[] = {
    {"pairs", "N", "in each landblock named, or each room"},
    {"seed", "N", "of the places"},
    {"rooms", "N", "in place of landblocks: so many made-up rooms, full of things to climb"},
    {"no-lattice", NULL, "only plan and follow"},
    {"written", NULL, "also write each route as a script and a .nav file, and run those"},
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

static uint32_t draw_obstacle(world_builder *w, uint64_t *random) {
    float kind = draw(random);
    float east = 0.6f + 1.6f * draw(random);
    float north = 0.6f + 1.6f * draw(random);
    float height = 0.8f + 4.2f * draw(random);
    if (kind < 0.55f)
        return wb_box_model(w, v3(-east, -north, 0), v3(east, north, height));
    if (kind < 0.8f) // A shelf in the air.
        return wb_box_model(w, v3(-east, -north, height),
                            v3(east, north, height + 0.05f + 0.5f * draw(random)));
    return kind < 0.92f ? wb_cylinder_model(w, 0.6f * east, height)
                        : wb_sphere_model(w, 0.7f * east, 0.8f * east);
}

// Each depends only on its seed, and is left in the scratch folder to be looked at.
static void survey_room(uint32_t seed, acd_body_options body, int pairs, bool with_lattice,
                        tally *sum) {
    uint64_t random = 7919 * (uint64_t)seed;
    draw(&random);
    world_builder *w = wb_new();
    wb_landblock(w, WB_BLOCK, 0);
    uint32_t room = wb_lone_room(w, v3(0, 0, 0), v3(20, 20, 9));
    for (int i = 0; i < 9; i++) {
        uint32_t model = draw_obstacle(w, &random);
        float x = 2 + 16 * draw(&random);
        float y = 2 + 16 * draw(&random);
        wb_room_object(w, room, model, v3(x, y, 0), 360 * draw(&random));
    }
    char name[32];
    snprintf(name, sizeof name, "room_%u", seed);
    stage s = stage_build(w, name);
    int wrong = sum->wrongly_none + sum->strayed + sum->gave_up;
    survey(&(trial_ground){s.world, s.view, body, .random = seed}, WB_BLOCK, pairs, with_lattice,
           sum);
    if (sum->wrongly_none + sum->strayed + sum->gave_up > wrong)
        printf("that was in %s\n", scratch_folder(name).text);
    stage_close(&s);
}

int main(int count, char **words) {
    const option *const tables[MOST_OPTION_TABLES] = {OPTIONS};
    arguments args;
    acd_error error;
    app_context s = {0};
    float pairs = 200, seed = 1, rooms = 0;
    if (arguments_parse(count - 1, words + 1, tables, &args, &error) ||
        option_number(&args, "pairs", 1, 1e6f, &pairs, &error) ||
        option_number(&args, "seed", 0, 1e6f, &seed, &error) ||
        option_number(&args, "rooms", 1, 1e6f, &rooms, &error) ||
        app_context_open(&s, &args, false, &error))
        return complain(&error);
    trial_ground ground = {s.world, s.view, s.body, .random = (uint64_t)seed,
                           .write_routes = option_text(&args, "written")};
    bool with_lattice = !option_text(&args, "no-lattice");
    tally sum = {0};
    for (uint32_t i = 0; i < (uint32_t)rooms; i++)
        survey_room((uint32_t)seed + i, s.body, (int)pairs, with_lattice, &sum);
    if (args.count == 0 && rooms == 0) {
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
    if (ground.write_routes)
        printf("%d of the written routes failed\n", sum.unwritten);
    app_context_close(&s);
    return sum.strayed + sum.unwritten + sum.wrongly_none > 0;
}
