// `places`: the names that a LOC can be.
#include "cli/cli.h"

#include "math/grid.h"

typedef struct {
    bool json;
    buffer out;
    size_t count;
} place_printer;

static const char *kind_name(acd_named_kind kind) {
    switch (kind) {
    case ACD_NAMED_PLACE:
        return "place";
    case ACD_NAMED_TOWN:
        return "town";
    case ACD_NAMED_DESTINATION:
        return "destination";
    case ACD_NAMED_PERSON:
        return "person";
    }
    return "";
}

static void print_place(void *user, const acd_named_place *place) {
    place_printer *p = user;
    const acd_position *at = &place->position;
    p->count++;
    if (p->json) {
        json_begin_object(&p->out, NULL);
        json_put_string(&p->out, "name", place->name);
        json_put_string(&p->out, "kind", kind_name(place->kind));
        json_put_cell_and_pos(&p->out, at);
        json_end_object(&p->out);
        return;
    }
    char loc[ACD_POSITION_TEXT], coordinates[ACD_POSITION_TEXT] = "indoors";
    snprintf(loc, sizeof loc, "0x%08X [%.2f %.2f %.2f]", at->cell, (double)at->origin.x,
             (double)at->origin.y, (double)at->origin.z);
    if (!id_is_room(at->cell))
        acd_format_coordinates(at, coordinates);
    printf("%-36s %-14s %-11s ", loc, coordinates, kind_name(place->kind));
    print_plain(stdout, place->name);
    putchar('\n');
}

static int run(app_context *context, const arguments *args) {
    acd_error error;
    acd_status status = app_context_open_lightly(context, args, option_text(args, "scene"), &error);
    if (status == ACD_OK)
        status = app_context_read_scene(context, args, &error);
    if (status != ACD_OK)
        return complain(&error);
    place_printer p = {context->json};
    const char *text = args->count > 0 ? args->words[0] : "";
    if (p.json) {
        json_begin_object(&p.out, NULL);
        json_begin_array(&p.out, "places");
    }
    acd_scene_list_places(context->scene, text, print_place, &p);
    if (p.json) {
        json_end_array(&p.out);
        status = print_json(&p.out, &error);
    } else if (p.count == 0) {
        puts(*text ? "no place has that in its name" : "no place has a name");
    }
    return app_context_answer(context, status, &error, p.count > 0);
}

static const option OPTIONS[] = {SCENE_OPTION, {NULL, NULL, NULL}};

const command PLACES_COMMAND = {
    .name = "places",
    .usage = "[TEXT] [--scene PATH]",
    .summary = "List or search the names that a LOC can be",
    .details = "They come from the places.json beside the data files, and from a scene of ACE's "
               "database:\n"
               "its towns and points of interest, its portals' destinations, and its people.\n\n"
               "Examples:\n"
               "  acdream places cellar\n"
               "  acdream places holtburg --scene world.json",
    .most_words = 1,
    .without_world = true,
    .options = {OPTIONS},
    .run = run};
