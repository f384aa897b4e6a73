// `sight`: whether anything is between two points.
#include "cli/cli.h"

#include "math/grid.h"

typedef struct {
    acd_position ends[2];
    acd_cast_options options;
    acd_hit hit;
} sight_line;

static acd_status read_line(app_context *context, const arguments *args, sight_line *line,
                            acd_error *error) {
    float height = 0;
    acd_status status = option_number(args, "radius", 0, 10, &line->options.radius, error);
    if (status == ACD_OK)
        status = option_number(args, "height", -100, 100, &height, error);
    if (status == ACD_OK)
        status = app_context_read_scene(context, args, error);
    for (int i = 0; i < 2 && status == ACD_OK; i++) {
        status = app_context_locate(context, args, args->words[i], 0, &line->ends[i], error);
        line->ends[i].origin.z += height;
    }
    return status;
}

static acd_status cast_line(app_context *context, sight_line *line, acd_error *error) {
    return acd_cast(context->view, &line->ends[0], &line->ends[1], &line->options, &line->hit,
                    error);
}

// A scene may cover the world, so only what is beside the line is brought in.
static acd_status fill_layer(const acd_scene *scene, const sight_line *line, acd_layer *layer,
                             acd_error *error) {
    acd_status status = acd_scene_fill_layer(scene, line->hit.position.cell, layer, error);
    vec3 way = position_offset(&line->ends[0], &line->hit.position);
    int stops = floor_to_int(line->hit.distance / BLOCK_SIZE) + 1;
    for (int i = 0; i < stops && status == ACD_OK; i++) {
        acd_position at = line->ends[0];
        at.origin = v3_add(at.origin, v3_scale(way, (float)i / (float)stops));
        if (i > 0)
            position_rebase(&at);
        status = acd_scene_fill_layer(scene, at.cell, layer, error);
    }
    return status;
}

static acd_status cast_with_scene(app_context *context, sight_line *line, acd_error *error) {
    acd_layer *layer = NULL;
    acd_status status = cast_line(context, line, error);
    if (status == ACD_OK)
        status = acd_layer_create(context->world, &layer, error);
    if (status == ACD_OK)
        status = fill_layer(context->scene, line, layer, error);
    acd_view_set_layer(context->view, layer);
    if (status == ACD_OK)
        status = cast_line(context, line, error);
    acd_view_set_layer(context->view, NULL);
    acd_layer_free(layer);
    return status;
}

static acd_status print_as_json(const acd_hit *hit, const char *name, acd_error *error) {
    buffer out = {0};
    json_begin_object(&out, NULL);
    json_put_bool(&out, "clear", hit->surface == ACD_SURFACE_NONE);
    json_put_float(&out, "distance", hit->distance);
    if (hit->surface != ACD_SURFACE_NONE) {
        json_put_cell_and_pos(&out, &hit->position);
        json_put_vec3(&out, "normal", hit->normal);
        json_put_string(&out, "surface", surface_name(hit->surface));
    }
    if (hit->model)
        json_put_id(&out, "model", hit->model);
    if (hit->polygon >= 0)
        json_put_integer(&out, "polygon", hit->polygon);
    if (name)
        json_put_string(&out, "name", name);
    return print_json(&out, error);
}

static void print_as_text(const acd_hit *hit, const char *name) {
    if (hit->surface == ACD_SURFACE_NONE) {
        printf("clear for all %.2f m\n", (double)hit->distance);
        return;
    }
    char text[ACD_POSITION_TEXT];
    printf("blocked after %.2f m by %s", (double)hit->distance, surface_name(hit->surface));
    if (name)
        printf(" \"%s\"", name);
    else if (hit->model)
        printf(" 0x%08X", hit->model);
    printf(", at %s\n", acd_format_loc(&hit->position, text));
}

static int run(app_context *context, const arguments *args) {
    sight_line line = {0};
    acd_error error;
    acd_status status = read_line(context, args, &line, &error);
    if (status == ACD_OK)
        status = cast_with_scene(context, &line, &error);
    if (status != ACD_OK)
        return complain(&error);
    const acd_hit *hit = &line.hit;
    const char *name =
        hit->object ? acd_scene_get_entry(context->scene, hit->object - 1)->name : NULL;
    if (context->json)
        status = print_as_json(hit, name, &error);
    else
        print_as_text(hit, name);
    return app_context_answer(context, status, &error, hit->surface == ACD_SURFACE_NONE);
}

static const option OPTIONS[] = {{"height", "M", "raise both points by this (default 0)"},
                                 {"radius", "M", "send a sphere, not a ray"},
                                 SCENE_OPTION,
                                 {NULL, NULL, NULL}};

const command SIGHT_COMMAND = {
    .name = "sight",
    .usage = "FROM TO [--height M] [--radius M]",
    .summary = "Say whether anything is between two points",
    .details =
        "The ray joins exactly those points. A /loc is at the feet, and --height 1.7 makes\n"
        "it the eyes. Terrain, water, walls, objects and the scene's doors block it.\n"
        "It exits with 1 if it is blocked.\n\n"
        "Examples:\n"
        "  acdream sight cottage_outside cottage_inside --height 1.7\n"
        "  acdream sight \"0xA9B40024 [97.5 94.5 95]\" \"0xA9B40024 [99 90 96]\" --dat demo --json",
    .least_words = 2,
    .most_words = 2,
    .word_role = ROLE_LOCATION,
    .options = {OPTIONS},
    .run = run};
