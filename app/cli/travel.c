// `travel`: a journey across the world, proved on foot or only counted in portals.
#include "cli/cli.h"

// A name goes first, since "Dead" is also a number.
static acd_status read_landblock(app_context *context, const char *text, uint32_t *landblock,
                                 acd_error *error) {
    acd_position at = {0};
    acd_status status = acd_scene_parse_location(context->scene, NULL, text, 0, &at, error);
    *landblock = at.cell;
    return status == ACD_ERROR_FORMAT && parse_landblock(text, landblock, NULL) == ACD_OK ? ACD_OK
                                                                                          : status;
}

static acd_status print_chain_as_json(const acd_scene *scene, const acd_portal_chain *chain,
                                      acd_error *error) {
    buffer out = {0};
    json_begin_object(&out, NULL);
    json_put_string(&out, "outcome", route_outcome_name(chain->outcome));
    json_put_integer(&out, "portals", chain->portal_count);
    if (chain->outcome != ACD_ROUTE_FOUND)
        json_put_string(&out, "reason", chain->reason);
    json_begin_array(&out, "legs");
    if (*chain->recall) {
        json_begin_object(&out, NULL);
        json_put_string(&out, "kind", "recall");
        json_put_string(&out, "name", chain->recall);
        json_end_object(&out);
    }
    for (uint32_t i = 0; i < chain->portal_count; i++) {
        const acd_scene_entry *portal = acd_scene_get_entry(scene, chain->portals[i] - 1);
        json_begin_object(&out, NULL);
        json_put_string(&out, "kind", "portal");
        json_put_cell_and_pos(&out, &portal->destination);
        json_put_string(&out, "name", portal->name);
        if (portal->guid)
            json_put_id(&out, "guid", portal->guid);
        json_end_object(&out);
    }
    json_end_array(&out);
    return print_json(&out, error);
}

static void print_line(const char *start, const char *text) {
    fputs(start, stdout);
    print_plain(stdout, text);
    putchar('\n');
}

static void print_chain(const acd_scene *scene, const acd_portal_chain *chain) {
    if (chain->outcome != ACD_ROUTE_FOUND) {
        print_line("no_route: ", chain->reason);
        return;
    }
    if (*chain->recall)
        print_line("recall ", chain->recall);
    for (uint32_t i = 0; i < chain->portal_count; i++) {
        const acd_scene_entry *portal = acd_scene_get_entry(scene, chain->portals[i] - 1);
        printf("0x%04X to 0x%04X by ", portal->position.cell >> 16, portal->destination.cell >> 16);
        if (portal->guid)
            printf("0x%08X ", portal->guid);
        print_line("", portal->name);
    }
    printf("found: %u portal%s\n", chain->portal_count, plural(chain->portal_count));
}

static int count_portals(app_context *context, const arguments *args) {
    acd_error error;
    acd_portal_chain *chain = NULL;
    uint32_t ends[2];
    acd_status status = app_context_open_lightly(context, args, option_text(args, "scene"), &error);
    if (status == ACD_OK && (option_text(args, "out") || option_text(args, "trace")))
        status = error_set(&error, ACD_ERROR_ARGUMENT,
                           "--portals-only walks nothing, so it writes no script or trace");
    if (status == ACD_OK)
        status = app_context_read_scene(context, args, &error);
    for (int i = 0; i < 2 && status == ACD_OK; i++)
        status = read_landblock(context, args->words[i], &ends[i], &error);
    if (status == ACD_OK)
        status = acd_fewest_portals(context->scene, context->traveller, ends[0], ends[1], &chain,
                                    &error);
    if (status == ACD_OK && context->json)
        status = print_chain_as_json(context->scene, chain, &error);
    else if (status == ACD_OK)
        print_chain(context->scene, chain);
    bool is_found = status == ACD_OK && chain->outcome == ACD_ROUTE_FOUND;
    acd_free(chain);
    return app_context_answer(context, status, &error, is_found);
}

static int run(app_context *context, const arguments *args) {
    acd_error error;
    if (option_text(args, "portals-only"))
        return count_portals(context, args);
    if (app_context_open(context, args, false, &error) != ACD_OK)
        return complain(&error);
    return run_route(context, args, true);
}

static const option OPTIONS[] = {
    {"portals-only", NULL, "the fewest portals between two landblocks; it needs no data files"},
    {NULL, NULL, NULL}};

const command TRAVEL_COMMAND = {
    .name = "travel",
    .usage = "FROM TO [--portals-only] [--out FILE]",
    .summary = "Find the quickest journey by foot, portals and recalls",
    .details =
        "FROM and TO are each a LOC, a landblock, or a name that `acdream places` lists.\n"
        "Every step is walked before it is told. With no way, it names what is in the way.\n\n"
        "Examples:\n"
        "  acdream travel crossroads dungeon_hall\n"
        "  acdream travel Holtburg Shoushi --scene world.json --dat ~/ac --level 20 --out "
        "trip.txt\n"
        "  acdream travel A9B4 01E3 --portals-only --scene world.json",
    .least_words = 2,
    .most_words = 2,
    .word_role = ROLE_LOCATION,
    .without_world = true,
    .options = {OPTIONS, ROUTE_OPTIONS},
    .run = run};
