// `plan` and `record`: making a VTank route from places, or from a trace.
#include "cli/vtank/nav_options.h"

#include <stdlib.h>

// For a route that `status` and `error` tell of. Frees it.
static int answer(const app_context *context, const arguments *args, acd_nav *nav,
                  acd_status status, acd_error *error) {
    const char *out = option_text(args, "out");
    FILE *text = out && file_is_standard_stream(out) ? stderr : stdout;
    bool is_no = status == ACD_ERROR_BLOCKED;
    if (status == ACD_OK)
        status = acd_nav_write(nav, out, error);
    if (context->json && (status == ACD_OK || is_no)) {
        buffer json = {0};
        json_begin_object(&json, NULL);
        json_put_string(&json, "outcome", is_no ? "no_route" : "found");
        if (is_no)
            json_put_string(&json, "reason", error->message);
        else
            json_put_integer(&json, "nodes", (int64_t)nav->count);
        status = print_json(&json, error);
    } else if (is_no) {
        fputs("no route: ", text);
        print_plain(text, error->message);
        fputc('\n', text);
        status = ACD_OK;
    } else if (status == ACD_OK) {
        fprintf(text, "%s, %zu node%s: no leg fails\n", nav_kind_name(nav->kind), nav->count,
                plural(nav->count));
    }
    acd_nav_free(nav);
    return app_context_answer(context, status, error, !is_no);
}

static acd_status prepare(app_context *context, const arguments *args, acd_error *error) {
    if (!option_text(args, "out"))
        return error_set(error, ACD_ERROR_ARGUMENT, "name the route to write with --out FILE");
    return app_context_read_scene(context, args, error);
}

#define OUT_OPTION                                                                                 \
    { "out", "FILE", "the route to write: .nav, .af or .met", ROLE_OUTPUT, ACD_FORMATS_OF_ROUTES }

// ---- plan

static int run_plan(app_context *context, const arguments *args) {
    acd_error error;
    acd_nav *nav = NULL;
    acd_nav_kind kind = ACD_NAV_ONCE;
    acd_position *stops = calloc((size_t)args->count, sizeof *stops);
    acd_status status = stops ? prepare(context, args, &error) : error_no_memory(&error);
    if (status == ACD_OK && option_text(args, "kind"))
        status = parse_nav_kind(option_text(args, "kind"), &kind, &error);
    for (int i = 0; status == ACD_OK && i < args->count; i++)
        status = app_context_locate(context, args, args->words[i], 0, &stops[i], &error);
    acd_player_options player = app_context_player(context);
    if (status == ACD_OK)
        status =
            acd_nav_plan(context->world, stops, (size_t)args->count, kind, &player, &nav, &error);
    free(stops);
    return answer(context, args, nav, status, &error);
}

static const option PLAN_OPTIONS[] = {
    OUT_OPTION,
    {"kind", "KIND", "once (default), linear to walk it back too, or circular"},
    SCENE_OPTION,
    TRAVELLER_OPTIONS,
    {NULL, NULL, NULL}};

const command PLAN_COMMAND = {
    .name = "plan",
    .usage = "LOC LOC... --out FILE [--kind KIND]",
    .summary = "Plan a VTank route through several places",
    .details =
        "The route is walked as nav walks it before it is written.\n\n"
        "Example:\n"
        "  acdream plan crossroads cellar_cellar house_balcony --kind circular --out lap.nav",
    .least_words = 2,
    .most_words = ANY_NUMBER,
    .word_role = ROLE_LOCATION,
    .options = {PLAN_OPTIONS},
    .run = run_plan};

// ---- record

static int run_record(app_context *context, const arguments *args) {
    acd_error error;
    acd_trace *trace = NULL;
    acd_nav *nav = NULL;
    float tolerance = 0;
    acd_status status = option_tolerance(args, &tolerance, &error);
    if (status == ACD_OK)
        status = prepare(context, args, &error);
    if (status == ACD_OK)
        status = acd_trace_read(args->words[0], &trace, &error);
    if (status == ACD_OK)
        status = acd_nav_of_trace(context->world, trace, context->scene,
                                  app_context_player(context).traveller, tolerance, &nav, &error);
    acd_trace_free(trace);
    return answer(context, args, nav, status, &error);
}

static const option RECORD_OPTIONS[] = {
    OUT_OPTION, TOLERANCE_OPTION, SCENE_OPTION, TRAVELLER_OPTIONS, {NULL, NULL, NULL}};

const command RECORD_COMMAND = {
    .name = "record",
    .usage = "TRACE --out FILE",
    .summary = "Turn a trace into a short VTank route",
    .details = "The route keeps the walk's shape, jumps, doors, levers, portals and recalls. It is "
               "proved\n"
               "with the trace's own body and skills. walk --record-route needs no trace.\n\n"
               "Example:\n"
               "  acdream play --trace walk.csv\n"
               "  acdream record walk.csv --dat demo --out walk.nav",
    .least_words = 1,
    .most_words = 1,
    .word_role = ROLE_POSITIONS,
    .options = {RECORD_OPTIONS},
    .run = run_record};
