#include "cli/cli.h"

#include "format/lines.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    app_context context;
    acd_body *fresh, *body;
    uint32_t location_flags, place_flags;
    bool all_placed;
} placer;

static const char *const SURFACES[] = {"none", "terrain", "room", "building", "object"};

static acd_floor floor_under(const placer *p, const acd_body_state *body) {
    acd_floor found = {.polygon = -1};
    // On a slope a body stands lower than its sphere would rest, so begin a little above it.
    acd_position above = body->position;
    above.origin.z += body->radius * 0.5f;
    if (body->ground == ACD_GROUND_STANDING)
        acd_find_floor(p->context.view, &above, body->radius, body->radius, &found, NULL);
    return found;
}

static void print_json(const acd_body_state *body, const acd_floor *on, const char *refusal) {
    char n[4][ACD_NUMBER_TEXT];
    printf("{\"ok\": %s, ", json_bool(!refusal));
    print_json_position(&body->position);
    printf(
        ", \"grounded\": %s, \"in_cell\": %s, \"flags\": \"0x%02X\", \"plane\": [%s, %s, %s, %s], "
        "\"plane_cell\": \"0x%08X\", \"surface\": \"%s\"",
        json_bool(body->ground == ACD_GROUND_STANDING),
        json_bool(body->ground != ACD_GROUND_NOWHERE), body->flags,
        acd_format_number(body->contact.normal.x, n[0]),
        acd_format_number(body->contact.normal.y, n[1]),
        acd_format_number(body->contact.normal.z, n[2]), acd_format_number(body->contact.d, n[3]),
        body->contact_cell, SURFACES[on->surface]);
    if (on->model)
        printf(", \"model\": \"0x%08X\"", on->model);
    if (on->polygon >= 0)
        printf(", \"polygon\": %d", on->polygon);
    if (refusal) {
        fputs(", \"reason\": ", stdout);
        print_json_string(refusal);
    }
    puts("}");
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
        printf(" on %s 0x%08X", SURFACES[on->surface], on->model);
    if (on->polygon >= 0)
        printf(", polygon %d", on->polygon);
    putchar('\n');
}

static void print_result(const placer *p, const char *refusal) {
    acd_body_state body = {0};
    if (!refusal)
        acd_body_get_state(p->body, &body);
    acd_floor on = floor_under(p, &body);
    (p->context.json ? print_json : print_text)(&body, &on, refusal);
}

// Fails, without printing, only for text that is no location.
static acd_status place_one(placer *p, const char *text, acd_error *error) {
    acd_position at;
    acd_status status = acd_parse_location(p->context.view, text, p->location_flags, &at, error);
    memcpy(p->body, p->fresh, acd_body_size());
    if (status == ACD_OK)
        status = acd_body_place(p->context.view, p->body, &at, p->place_flags, error);
    if (status != ACD_OK && status != ACD_ERROR_NOT_FOUND && status != ACD_ERROR_BLOCKED)
        return status;
    p->all_placed &= status == ACD_OK;
    print_result(p, status == ACD_OK ? NULL : error->message);
    return ACD_OK;
}

static acd_status confirm_world(app_context *s, const char *list, acd_error *error) {
    if (!s->demo.is_assumed)
        return ACD_OK;
    size_t size = strlen(list) + 1;
    char *copy = malloc(size);
    if (!copy)
        return refuse(error, ACD_ERROR_MEMORY, "out of memory");
    list_reader r = lines_of(memcpy(copy, list, size));
    for (char *line; (line = lines_next(&r));)
        app_context_note_location(s, line);
    free(copy);
    return app_context_confirm_world(s, error);
}

// A bad line still gets its result, so that the lines of the input and the output pair up.
static int place_lines(placer *p) {
    acd_error error;
    char *text;
    if (acd_read_text("-", &text, &error) != ACD_OK)
        return complain(&error);
    if (confirm_world(&p->context, text, &error) != ACD_OK) {
        acd_free(text);
        return complain(&error);
    }
    int exit_status = EXIT_YES;
    list_reader r = lines_of(text);
    for (char *line; !ferror(stdout) && (line = lines_next(&r));) {
        if (place_one(p, line, &error) == ACD_OK)
            continue;
        refuse(&error, error.status, "standard input:%d: %s%s", r.number, error.message,
               lines_advice(&r));
        print_result(p, error.message);
        exit_status = complain(&error);
    }
    acd_free(text);
    return exit_status;
}

static acd_status prepare(placer *p, const arguments *args, acd_error *error) {
    app_context *s = &p->context;
    acd_status status = app_context_open(s, args, false, error);
    if (status == ACD_OK)
        status = option_number(args, "scale", 0.01f, 100, &s->body.scale, error);
    if (status != ACD_OK)
        return status;
    const char *rules = option_text(args, "rules");
    bool as_server = rules && same_text(rules, "ace");
    p->location_flags = as_server ? ACD_LOCATION_AS_WRITTEN : 0;
    p->place_flags = (as_server ? ACD_PLACE_AS_SERVER : 0) |
                     (option_text(args, "no-slide") ? ACD_PLACE_NO_SLIDE : 0);
    p->fresh = malloc(acd_body_size());
    p->body = malloc(acd_body_size());
    if (!p->fresh || !p->body)
        return refuse(error, ACD_ERROR_MEMORY, "out of memory");
    return acd_body_init(s->view, p->fresh, &s->body, error);
}

static int run(const arguments *args) {
    placer p = {.all_placed = true};
    acd_error error;
    bool lines = strcmp(args->words[0], "-") == 0;
    int exit_status = EXIT_YES;
    if (prepare(&p, args, &error) != ACD_OK ||
        (!lines && place_one(&p, args->words[0], &error) != ACD_OK))
        exit_status = complain(&error);
    else if (lines)
        exit_status = place_lines(&p);
    if (exit_status == EXIT_YES && !p.all_placed)
        exit_status = app_context_no(&p.context);
    free(p.fresh);
    free(p.body);
    app_context_close(&p.context);
    return exit_status;
}

static const option OPTIONS[] = {{"scale", "S", "the body's scale (default 1)"},
                                 {"no-slide", NULL, "fail rather than move aside into free space"},
                                 {NULL, NULL, NULL}};

const command PLACE_COMMAND = {
    .name = "place",
    .usage = "LOC [--scale S] [--no-slide]",
    .summary = "Say where a body put at a place ends up, and on what",
    .details =
        "With - for LOC, it reads one a line and prints one result a line.\n"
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
