// `route`: planning a route, and writing it.
#include "cli/cli.h"

#include <string.h>

#define ROUTE_FORMATS (ACD_FORMAT_SCRIPT | ACD_FORMATS_OF_ROUTES)

#define NOTABLE_SHIFT 0.3f // Arrival is no more exact than this.

typedef struct {
    app_context *context;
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

static const char *outcome_name(acd_route_outcome outcome) {
    if (outcome == ACD_ROUTE_FOUND)
        return "found";
    return outcome == ACD_ROUTE_NO_ROUTE ? "no_route" : "gave_up";
}

static const char *leg_name(const acd_leg *leg) {
    static const char *const NAMES[] = {"run", "jump", "door", "portal", "rest"};
    static_assert(COUNT_OF(NAMES) == ACD_LEG_REST + 1, "a name for each kind of leg");
    return leg->kind == ACD_LEG_RUN && leg->walk ? "walk" : NAMES[leg->kind];
}

static void put_hundredths(buffer *out, const char *key, float value) {
    char text[64];
    json_put_key(out, key);
    buffer_text(out, format_fixed((double)value, 2, text, sizeof text));
}

static acd_status print_info(const acd_route_info *info, acd_error *error) {
    buffer out = {0};
    json_begin_object(&out, NULL);
    json_put_string(&out, "outcome", outcome_name(info->outcome));
    put_hundredths(&out, "length", info->length);
    put_hundredths(&out, "seconds", info->seconds);
    json_put_integer(&out, "jumps", info->jumps);
    json_put_integer(&out, "doors", info->doors);
    json_put_integer(&out, "portals", info->portals);
    if (info->outcome != ACD_ROUTE_FOUND)
        json_put_string(&out, "reason", info->reason);
    put_hundredths(&out, "goal_shift", info->goal_shift);
    json_begin_array(&out, "legs");
    for (uint32_t i = 0; i < info->leg_count; i++) {
        json_begin_object(&out, NULL);
        json_put_string(&out, "kind", leg_name(&info->legs[i]));
        json_put_cell_and_pos(&out, &info->legs[i].end);
        json_end_object(&out);
    }
    json_end_array(&out);
    return print_json(&out, error);
}

static void print_count(FILE *out, uint32_t count, const char *what) {
    if (count > 0)
        fprintf(out, ", %u %s%s", count, what, plural(count));
}

static void print_text(FILE *out, const acd_route_info *info) {
    if (info->outcome != ACD_ROUTE_FOUND) {
        fprintf(out, "%s: %s\n", outcome_name(info->outcome), info->reason);
        return;
    }
    for (const acd_leg *leg = info->legs; leg < info->legs + info->leg_count; leg++)
        if (leg->kind != ACD_LEG_REST)
            fprintf(out, "%-6s %s 0x%08X [%.2f %.2f %.2f]\n", leg_name(leg),
                    leg->kind == ACD_LEG_DOOR ? "at" : "to", leg->end.cell,
                    (double)leg->end.origin.x, (double)leg->end.origin.y,
                    (double)leg->end.origin.z);
    if (info->goal_shift > NOTABLE_SHIFT)
        fprintf(out, "the goal is moved by %.1f m, to where a body can stand\n",
                (double)info->goal_shift);
    fprintf(out, "found: %.1f m in %.1f s", (double)info->length, (double)info->seconds);
    print_count(out, info->jumps, "jump");
    print_count(out, info->doors, "door");
    print_count(out, info->portals, "portal");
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

static acd_status plan(planner *p, const arguments *args, acd_error *error) {
    app_context *context = p->context;
    acd_status status = read_options(p, args, error);
    if (status == ACD_OK)
        status = acd_parse_location(context->view, args->words[0], 0, &p->from, error);
    if (status == ACD_OK)
        status = acd_parse_location(context->view, args->words[1], 0, &p->to, error);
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
        status = print_info(&p->info, error);
    else if (status == ACD_OK)
        print_text(is_output(out) || is_output(trace) ? stderr : stdout, &p->info);
    return status;
}

static int run(app_context *context, const arguments *args) {
    planner p = {.context = context};
    acd_error error;
    acd_status status = route(&p, args, &error);
    int exit_status =
        app_context_answer(context, status, &error, p.info.outcome == ACD_ROUTE_FOUND);
    acd_route_free(p.route);
    acd_player_free(p.player);
    return exit_status;
}

static const option OPTIONS[] = {
    {"out", "FILE", "write the route as a script, or for VTank as .nav, .af or .met", ROLE_OUTPUT,
     ROUTE_FORMATS},
    {"trace", "FILE", "write every tick of following it, for replay or map", ROLE_OUTPUT,
     ACD_FORMAT_TRACE},
    SCENE_OPTION,
    {"no-jumps", NULL, "keep to the ground"},
    {"no-portals", NULL, "go round portals, not through them"},
    {"hardest-landing", "M/S", "allow harder or only softer falls (default 15.75: no damage)"},
    {"budget", "MB", "memory for the search, which also limits its time (default 64)"},
    {NULL, NULL, NULL}};

const command ROUTE_COMMAND = {
    .name = "route",
    .usage = "FROM TO [--out FILE] [--trace FILE]",
    .summary = "Plan a route, and prove it by walking it",
    .details = "The route uses stairs, drops, jumps, doors and portals, and no fall that hurts.\n"
               "It holds for the body, skills and rules that it was planned with.\n\n"
               "Example:\n"
               "  acdream route cellar_cellar house_balcony --out way.txt\n"
               "  acdream walk way.txt",
    .least_words = 2,
    .most_words = 2,
    .word_role = ROLE_LOCATION,
    .options = {OPTIONS},
    .run = run};
