// `route`: planning a route, and writing it.
#include "cli/cli.h"

#include <string.h>

#define ROUTE_FORMATS (ACD_FORMAT_SCRIPT | ACD_FORMATS_OF_ROUTES)

#define NOTABLE_SHIFT 0.3f // Arrival is no more exact than this.

typedef struct {
    app_context *context;
    bool is_journey;
    acd_player *player;
    acd_position from, to;
    acd_route_options options;
    acd_route *route;
    acd_route_info info;
} planner;

// ---- As a script

static acd_status write_script(const planner *p, const char *path, acd_error *error) {
    char *text;
    acd_status status = acd_script_text_of_route(p->route, p->context->scene, &text, error);
    if (status == ACD_OK)
        status = acd_write_file(path, text, strlen(text), error);
    acd_free(text);
    return status;
}

// ---- As a .nav file

static acd_status write_nav(const planner *p, const char *path, acd_error *error) {
    acd_nav *nav;
    acd_status status = acd_nav_of_route(p->route, p->context->scene, &nav, error);
    if (status == ACD_OK)
        status = acd_nav_write(nav, path, error);
    acd_nav_free(nav);
    return status;
}

static acd_status write_route(const planner *p, const char *path, acd_error *error) {
    acd_file_format format;
    acd_status status = acd_output_format(path, ROUTE_FORMATS, &format, error);
    if (status != ACD_OK)
        return status;
    return format != ACD_FORMAT_SCRIPT ? write_nav(p, path, error) : write_script(p, path, error);
}

// ---- As a trace

static acd_status write_trace(const planner *p, const char *path, acd_error *error) {
    acd_follower *follower;
    acd_status status = acd_follower_create(&p->to, &p->options, &follower, error);
    while (status == ACD_OK) {
        acd_follower_state state;
        acd_follower_steer(follower, p->player);
        acd_follower_get_state(follower, &state);
        if (state.outcome != ACD_ROUTE_SEARCHING && state.outcome != ACD_ROUTE_FOUND)
            break;
        status = acd_player_update(p->player, ACD_TICK, error);
    }
    acd_follower_free(follower);
    return status == ACD_OK ? write_player_trace(p->player, path, error) : status;
}

// ---- The answer

const char *route_outcome_name(acd_route_outcome outcome) {
    if (outcome == ACD_ROUTE_FOUND)
        return "found";
    return outcome == ACD_ROUTE_NO_ROUTE ? "no_route" : "gave_up";
}

static const char *leg_name(const acd_leg *leg) {
    switch (leg->kind) {
    case ACD_LEG_RUN:
        return leg->walk ? "walk" : "run";
    case ACD_LEG_JUMP:
        return "jump";
    case ACD_LEG_DOOR:
        return "door";
    case ACD_LEG_PORTAL:
        return "portal";
    case ACD_LEG_REST:
        return "rest";
    case ACD_LEG_USE:
        return "use";
    case ACD_LEG_WAIT:
        return "wait";
    case ACD_LEG_RECALL:
        return "recall";
    }
    return "";
}

static void put_hundredths(buffer *out, const char *key, float value) {
    char text[64];
    json_put_key(out, key);
    buffer_text(out, format_fixed((double)value, 2, text, sizeof text));
}

static void put_leg(buffer *out, const planner *p, const acd_leg *leg) {
    bool has_object =
        leg->kind == ACD_LEG_DOOR || leg->kind == ACD_LEG_PORTAL || leg->kind == ACD_LEG_USE;
    const acd_scene_entry *object =
        has_object ? acd_scene_get_entry(p->context->scene, leg->object - 1) : NULL;
    json_begin_object(out, NULL);
    json_put_string(out, "kind", leg_name(leg));
    json_put_cell_and_pos(out, &leg->end);
    if (object)
        json_put_string(out, "name", object->name);
    if (object && object->guid)
        json_put_id(out, "guid", object->guid);
    if (leg->kind == ACD_LEG_RECALL)
        json_put_string(out, "name", acd_route_recall_name(p->route, leg));
    json_end_object(out);
}

static void put_step(void *out, const acd_journey_step *step) {
    json_put_string(out, NULL, step->text);
}

static acd_status print_info(const planner *p, acd_error *error) {
    const acd_route_info *info = &p->info;
    buffer out = {0};
    json_begin_object(&out, NULL);
    json_put_string(&out, "outcome", route_outcome_name(info->outcome));
    put_hundredths(&out, "length", info->length);
    put_hundredths(&out, "seconds", info->seconds);
    json_put_integer(&out, "jumps", info->jumps);
    json_put_integer(&out, "doors", info->doors);
    json_put_integer(&out, "portals", info->portals);
    json_put_integer(&out, "levers", info->levers);
    json_put_integer(&out, "recalls", info->recalls);
    put_hundredths(&out, "harm", info->harm);
    if (info->outcome != ACD_ROUTE_FOUND)
        json_put_string(&out, "reason", info->reason);
    put_hundredths(&out, "goal_shift", info->goal_shift);
    json_begin_array(&out, "legs");
    for (uint32_t i = 0; i < info->leg_count; i++)
        put_leg(&out, p, &info->legs[i]);
    json_end_array(&out);
    if (p->is_journey) {
        json_begin_array(&out, "steps");
        if (p->route)
            acd_route_list_steps(p->route, put_step, &out);
        json_end_array(&out);
    }
    return print_json(&out, error);
}

static void print_count(FILE *out, uint32_t count, const char *what) {
    if (count > 0)
        fprintf(out, ", %u %s%s", count, what, plural(count));
}

static void print_step(void *out, const acd_journey_step *step) {
    fprintf(out, "%6.1f s  %s\n", (double)step->seconds, step->text);
}

static void print_leg(FILE *out, const acd_leg *leg) {
    bool stays = leg->kind == ACD_LEG_DOOR || leg->kind == ACD_LEG_WAIT ||
                 (leg->kind == ACD_LEG_USE && leg->ticks > 0);
    if (leg->kind != ACD_LEG_REST)
        fprintf(out, "%-6s %s 0x%08X [%.2f %.2f %.2f]\n", leg_name(leg), stays ? "at" : "to",
                leg->end.cell, (double)leg->end.origin.x, (double)leg->end.origin.y,
                (double)leg->end.origin.z);
}

static void print_text(FILE *out, const planner *p) {
    const acd_route_info *info = &p->info;
    if (info->outcome != ACD_ROUTE_FOUND) {
        fprintf(out, "%s: ", route_outcome_name(info->outcome));
        print_plain(out, info->reason);
        fputc('\n', out);
        return;
    }
    if (p->is_journey)
        acd_route_list_steps(p->route, print_step, out);
    for (uint32_t i = 0; i < info->leg_count && !p->is_journey; i++)
        print_leg(out, &info->legs[i]);
    if (info->harm > 0)
        fprintf(out, "no way avoids harm: hotspots take up to %.0f points of health\n",
                (double)info->harm);
    if (info->goal_shift > NOTABLE_SHIFT)
        fprintf(out, "the goal is moved by %.1f m, to where a body can stand\n",
                (double)info->goal_shift);
    fprintf(out, "found: %.1f m in %.1f s", (double)info->length, (double)info->seconds);
    print_count(out, info->jumps, "jump");
    print_count(out, info->doors, "door");
    print_count(out, info->levers, "lever");
    print_count(out, info->portals, "portal");
    print_count(out, info->recalls, "recall");
    fputc('\n', out);
}

static acd_status read_options(planner *p, const arguments *args, acd_error *error) {
    float budget = 0;
    acd_status status = option_number(args, "budget", 0.001f, 1e6f, &budget, error);
    p->options = (acd_route_options){.budget_kb = (uint32_t)(budget * 1024),
                                     .no_jumps = option_text(args, "no-jumps"),
                                     .no_portals = option_text(args, "no-portals")};
    if (status == ACD_OK)
        status = option_number(args, "hardest-landing", 1, 100, &p->options.hardest_landing, error);
    return status;
}

// A name goes first, since "Dead" is also a number.
acd_status read_route_end(app_context *context, const arguments *args, const char *text,
                          bool is_journey, acd_position *end, acd_error *error) {
    uint32_t landblock;
    acd_status status = app_context_locate(context, args, text, 0, end, error);
    if (status != ACD_ERROR_FORMAT || !is_journey ||
        parse_landblock(text, &landblock, NULL) != ACD_OK)
        return status;
    return acd_place_in_landblock(context->scene, context->view, landblock, end, error);
}

static acd_status plan(planner *p, const arguments *args, acd_error *error) {
    app_context *context = p->context;
    acd_status status = read_options(p, args, error);
    if (status == ACD_OK)
        status = app_context_read_scene(context, args, error);
    if (status == ACD_OK)
        status = read_route_end(context, args, args->words[0], p->is_journey, &p->from, error);
    if (status == ACD_OK)
        status = read_route_end(context, args, args->words[1], p->is_journey, &p->to, error);
    if (status == ACD_OK)
        status =
            app_context_create_player(context, args, option_text(args, "trace"), &p->player, error);
    if (status != ACD_OK)
        return status;
    status = acd_player_place(p->player, &p->from, 0, error);
    if (status == ACD_ERROR_BLOCKED || status == ACD_ERROR_NOT_FOUND) {
        p->info = (acd_route_info){ACD_ROUTE_NO_ROUTE, .reason = error->message};
        return ACD_OK;
    }
    if (status == ACD_OK)
        status = acd_route_create(p->player, &p->to, &p->options, &p->route, error);
    if (status == ACD_OK)
        status = acd_route_search(p->route, 0, error);
    if (status == ACD_OK)
        acd_route_get_info(p->route, &p->info);
    return status;
}

static bool is_output(const char *path) {
    return path && file_is_standard_stream(path);
}

static acd_status route(planner *p, const arguments *args, acd_error *error) {
    const char *out = option_text(args, "out"), *trace = option_text(args, "trace");
    bool json = option_text(args, "json");
    acd_status status = plan(p, args, error);
    if (status == ACD_OK && out && p->info.outcome == ACD_ROUTE_FOUND)
        status = write_route(p, out, error);
    if (status == ACD_OK && trace && p->info.outcome == ACD_ROUTE_FOUND)
        status = write_trace(p, trace, error);
    if (status == ACD_OK && json)
        status = print_info(p, error);
    else if (status == ACD_OK)
        print_text(is_output(out) || is_output(trace) ? stderr : stdout, p);
    return status;
}

int run_route(app_context *context, const arguments *args, bool is_journey) {
    planner p = {context, is_journey};
    acd_error error;
    acd_status status = route(&p, args, &error);
    int exit_status =
        app_context_answer(context, status, &error, p.info.outcome == ACD_ROUTE_FOUND);
    acd_route_free(p.route);
    acd_player_free(p.player);
    return exit_status;
}

static int run(app_context *context, const arguments *args) {
    return run_route(context, args, false);
}

const option ROUTE_OPTIONS[] = {
    {"out", "FILE", "write the route as a script, or for VTank as .nav, .af or .met", ROLE_OUTPUT,
     ROUTE_FORMATS},
    {"trace", "FILE", "write every tick of following it, for replay or map", ROLE_OUTPUT,
     ACD_FORMAT_TRACE},
    SCENE_OPTION,
    TRAVELLER_OPTIONS,
    {"no-jumps", NULL, "keep to the ground"},
    {"no-portals", NULL, "go round portals, not through them, and do not recall"},
    {"hardest-landing", "M/S", "allow harder or only softer falls (default 15.75: no damage)"},
    {"budget", "MB", "memory for the search, which also limits its time (default 64)"},
    {NULL, NULL, NULL}};

const command ROUTE_COMMAND = {
    .name = "route",
    .usage = "FROM TO [--out FILE] [--trace FILE]",
    .summary = "Plan a route, and prove it by walking it",
    .details = "The route uses stairs, drops, jumps, doors, levers, portals and recalls, and no "
               "fall that hurts.\n"
               "It holds for the body, skills, rules and traveller that it was planned with.\n\n"
               "Example:\n"
               "  acdream route cellar_cellar house_balcony --out way.txt\n"
               "  acdream walk way.txt",
    .least_words = 2,
    .most_words = 2,
    .word_role = ROLE_LOCATION,
    .options = {ROUTE_OPTIONS},
    .run = run};
