// The paths that the options ask for: traces, scripts, VTank's routes and a planned journey.
#include "cli/map/gather.h"

#include <string.h>

static acd_status add_trace(const page_path *added, app_context *context, acd_error *error) {
    acd_trace *trace;
    acd_status status = acd_trace_read(added->name, &trace, error);
    if (status == ACD_OK)
        status = acd_map_path_add_trace(added->path, context->world, trace, error);
    acd_trace_free(trace);
    return status == ACD_OK ? acd_map_path_add_steps(added->path, context->scene, error) : status;
}

static acd_status add_nodes(const page_path *added, app_context *context, const arguments *args,
                            acd_error *error) {
    acd_nav *nav = NULL;
    acd_player_options player = app_context_player(context);
    acd_status status = acd_nav_read_route(added->name, option_text(args, "which"), &nav, error);
    if (status == ACD_OK)
        status = acd_map_path_add_nav(added->path, context->world, nav, &player, error);
    acd_nav_free(nav);
    return status;
}

// The body's own way is drawn as far as it gets. A VTank route's nodes are all shown even so.
static acd_status add_route(const page_path *added, app_context *context, script_run *run,
                            const arguments *args, acd_error *error) {
    acd_player *player = NULL;
    acd_status status = acd_script_check_offline(run->script, false, error);
    if (status == ACD_OK)
        status = script_run_start(run, args, NULL, NULL, error);
    if (status == ACD_OK)
        status = app_context_create_player(context, args, false, &player, error);
    if (status == ACD_OK)
        status = acd_map_path_add_script(added->path, run->runner, player, error);
    acd_player_free(player);
    if (status != ACD_OK)
        return status;
    acd_script_runner_get_state(run->runner, &run->state);
    if (run->state.outcome != ACD_SCRIPT_DONE)
        print_warning("%s", run->state.reason);
    if (path_names_vtank_file(added->name))
        return add_nodes(added, context, args, error);
    return acd_map_path_add_steps(added->path, context->scene, error);
}

static acd_status plan(app_context *context, const arguments *args, acd_route **route,
                       acd_error *error) {
    acd_position from, to;
    acd_player *player = NULL;
    acd_status status =
        read_route_end(context, args, option_text(args, "from"), true, &from, error);
    if (status == ACD_OK)
        status = read_route_end(context, args, option_text(args, "to"), true, &to, error);
    if (status == ACD_OK)
        status = app_context_create_player(context, args, false, &player, error);
    if (status == ACD_OK)
        status = acd_player_place(player, &from, 0, error);
    if (status == ACD_OK)
        status = acd_route_create(player, &to, NULL, route, error);
    acd_player_free(player);
    return status == ACD_OK ? acd_route_search(*route, 0, error) : status;
}

static acd_status add_journey(acd_map_path *path, app_context *context, const arguments *args,
                              acd_error *error) {
    acd_route *route = NULL;
    acd_status status = plan(context, args, &route, error);
    if (status == ACD_OK) {
        acd_route_info info;
        acd_route_get_info(route, &info);
        status = info.outcome == ACD_ROUTE_FOUND
                     ? acd_map_path_add_route(path, route, error)
                     : error_set(error, ACD_ERROR_BLOCKED, "%s: %s",
                                 route_outcome_name(info.outcome), info.reason);
    }
    acd_route_free(route);
    return status;
}

static acd_status begin_path(page_content *page, const char *name, acd_error *error) {
    assert(page->path_count < MOST_OPTIONS);
    page_path *added = &page->paths[page->path_count++];
    added->name = name;
    return acd_map_path_create(&added->path, error);
}

acd_status gather_paths(page_content *page, app_context *context, const arguments *args,
                        script_run *scripts, acd_error *error) {
    acd_status status = ACD_OK;
    if (option_text(args, "to")) {
        status = begin_path(page, "the journey", error);
        if (status == ACD_OK)
            status = add_journey(page->paths[0].path, context, args, error);
    }
    for (int i = 0; i < args->option_count && status == ACD_OK; i++) {
        bool is_trace = strcmp(args->options[i].name, "trace") == 0;
        if (!is_trace && strcmp(args->options[i].name, "route") != 0)
            continue;
        const page_path *added = &page->paths[page->path_count];
        status = begin_path(page, args->options[i].value, error);
        if (status == ACD_OK && is_trace)
            status = add_trace(added, context, error);
        else if (status == ACD_OK)
            status = add_route(added, context, scripts++, args, error);
    }
    return status;
}
