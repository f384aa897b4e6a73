// `place`: where a body ends up.
#include "cli/cli.h"

#include "format/lines.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    app_context *context;
    const arguments *args;
    acd_body *fresh, *body;
    uint32_t location_flags, place_flags;
    bool all_placed;
} placer;

static acd_floor floor_under(const placer *p, const acd_body_state *body) {
    acd_floor found = {.polygon = -1};
    // On a slope a body stands lower than its sphere would rest, so begin a little above it.
    acd_position above = body->position;
    above.origin.z += body->radius * 0.5f;
    if (body->ground == ACD_GROUND_STANDING)
        acd_find_floor(p->context->view, &above, body->radius, body->radius, &found, NULL);
    return found;
}

static void put_result(buffer *out, const acd_body_state *body, const acd_floor *on,
                       const char *refusal) {
    char flags[16];
    snprintf(flags, sizeof flags, "0x%02X", body->flags);
    acd_vec3 normal = body->contact.normal;
    const float contact[] = {normal.x, normal.y, normal.z, body->contact.d};
    json_begin_object(out, NULL);
    json_put_bool(out, "ok", !refusal);
    json_put_cell_and_pos(out, &body->position);
    json_put_bool(out, "grounded", body->ground == ACD_GROUND_STANDING);
    json_put_bool(out, "in_cell", body->ground != ACD_GROUND_NOWHERE);
    json_put_string(out, "flags", flags);
    json_begin_array(out, "plane");
    for (size_t i = 0; i < COUNT_OF(contact); i++)
        json_put_float(out, NULL, contact[i]);
    json_end_array(out);
    json_put_id(out, "plane_cell", body->contact_cell);
    json_put_string(out, "surface", surface_name(on->surface));
    if (on->model)
        json_put_id(out, "model", on->model);
    if (on->polygon >= 0)
        json_put_integer(out, "polygon", on->polygon);
    if (refusal)
        json_put_string(out, "reason", refusal);
}

static void print_text(const acd_body_state *body, const acd_floor *on, const char *refusal) {
    char text[ACD_POSITION_TEXT];
    if (refusal) {
        printf("not placed: %s\n", refusal);
        return;
    }
    printf("%s: %s", acd_format_loc(&body->position, text),
           body->ground == ACD_GROUND_NOWHERE ? "in no cell" : ground_name(body->ground));
    if (on->surface == ACD_SURFACE_TERRAIN)
        printf(" on terrain at %s", acd_format_coordinates(&body->position, text));
    else if (on->surface == ACD_SURFACE_ROOM)
        printf(" on the room's floor");
    else if (on->surface != ACD_SURFACE_NONE)
        printf(" on %s 0x%08X", surface_name(on->surface), on->model);
    if (on->polygon >= 0)
        printf(", polygon %d", on->polygon);
    putchar('\n');
}

static acd_status print_result(const placer *p, const char *refusal, acd_error *error) {
    acd_body_state body = {0};
    if (!refusal)
        acd_body_get_state(p->body, &body);
    acd_floor on = floor_under(p, &body);
    if (!p->context->json) {
        print_text(&body, &on, refusal);
        return ACD_OK;
    }
    buffer out = {0};
    put_result(&out, &body, &on, refusal);
    return print_json(&out, error);
}

// Fails, without printing, only for text that is no location.
static acd_status place_one(placer *p, const char *text, acd_error *error) {
    acd_position at;
    acd_status status =
        app_context_locate(p->context, p->args, text, p->location_flags, &at, error);
    memcpy(p->body, p->fresh, acd_body_size());
    if (status == ACD_OK)
        status = acd_body_place(p->context->view, p->body, &at, p->place_flags, error);
    if (status != ACD_OK && status != ACD_ERROR_NOT_FOUND && status != ACD_ERROR_BLOCKED)
        return status;
    p->all_placed &= status == ACD_OK;
    return print_result(p, status == ACD_OK ? NULL : error->message, error);
}

static acd_status confirm_world(app_context *context, const char *list, acd_error *error) {
    if (!context->demo.is_assumed)
        return ACD_OK;
    size_t size = strlen(list) + 1;
    char *copy = malloc(size);
    if (!copy)
        return error_no_memory(error);
    list_reader r = lines_of(memcpy(copy, list, size));
    for (char *line = lines_next(&r); line; line = lines_next(&r))
        app_context_note_location(context, line);
    free(copy);
    return app_context_confirm_world(context, error);
}

// A bad line still gets its result, so that the lines of the input and the output pair up.
static int place_lines(placer *p) {
    acd_error error;
    char *text;
    if (acd_read_text("-", &text, &error) != ACD_OK)
        return complain(&error);
    if (confirm_world(p->context, text, &error) != ACD_OK) {
        acd_free(text);
        return complain(&error);
    }
    int exit_status = EXIT_YES;
    list_reader r = lines_of(text);
    for (char *line = lines_next(&r); line && !ferror(stdout); line = lines_next(&r)) {
        if (place_one(p, line, &error) == ACD_OK)
            continue;
        add_advice(&error, lines_advice(&r));
        error_prefix(&error, error.status, "standard input:%d", r.number);
        print_result(p, error.message, &error);
        exit_status = complain(&error);
    }
    acd_free(text);
    return exit_status;
}

static acd_status prepare(placer *p, const arguments *args, acd_error *error) {
    app_context *context = p->context;
    acd_status status = option_number(args, "scale", 0.01f, 100, &context->body.scale, error);
    if (status == ACD_OK && option_text(args, "scene"))
        status = app_context_read_scene(context, args, error);
    if (status != ACD_OK)
        return status;
    const char *rules = option_text(args, "rules");
    bool as_server = rules && same_word(rules, "ace");
    p->location_flags = as_server ? ACD_LOCATION_AS_WRITTEN : 0;
    p->place_flags = (as_server ? ACD_PLACE_AS_SERVER : 0) |
                     (option_text(args, "no-slide") ? ACD_PLACE_NO_SLIDE : 0);
    p->fresh = malloc(acd_body_size());
    p->body = malloc(acd_body_size());
    if (!p->fresh || !p->body)
        return error_no_memory(error);
    return acd_body_init(context->view, p->fresh, &context->body, error);
}

static int run(app_context *context, const arguments *args) {
    placer p = {context, args, .all_placed = true};
    acd_error error;
    bool is_list = file_is_standard_stream(args->words[0]);
    acd_status status = prepare(&p, args, &error);
    if (status == ACD_OK && !is_list)
        status = place_one(&p, args->words[0], &error);
    int exit_status = status == ACD_OK && is_list ? place_lines(&p) : EXIT_YES;
    if (exit_status == EXIT_YES)
        exit_status = app_context_answer(context, status, &error, p.all_placed);
    free(p.fresh);
    free(p.body);
    return exit_status;
}

static const option OPTIONS[] = {{"scale", "S", "the body's scale (default 1)"},
                                 {"no-slide", NULL, "fail rather than move aside into free space"},
                                 SCENE_OPTION,
                                 {NULL, NULL, NULL}};

const command PLACE_COMMAND = {
    .name = "place",
    .usage = "LOC [--scale S] [--no-slide]",
    .summary = "Say where a body put at a place ends up, and on what",
    .details =
        "With - for LOC, it reads one a line and prints one result a line.\n"
        "A scene only supplies names: its objects are not in the body's way.\n"
        "With --rules ace it does as that server does: a wrong cell id is used as written.\n\n"
        "Examples:\n"
        "  acdream place cellar_cellar\n"
        "  acdream place \"0xA9B40024 [97.5 94.5 95]\" --dat demo --json\n"
        "  acdream place - --no-slide --dat ~/ac < spawns.txt",
    .least_words = 1,
    .most_words = 1,
    .word_role = ROLE_LOCATIONS,
    .options = {OPTIONS},
    .run = run};
