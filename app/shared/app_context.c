#include "shared/app_context.h"

#include "shared/online.h"
#include "shared/outputs.h"

#include <string.h>

static acd_status read_options(app_context *context, const arguments *args, acd_error *error) {
    const char *rules = option_text(args, "rules");
    memset(context, 0, sizeof *context);
    context->json = option_text(args, "json");
    context->rules_given = rules;
    context->demo.is_guarded = args->may_be_live && online_is_wanted(args);
    context->skills = (acd_skills){.run_skill = 100, .jump_skill = 100};
    context->body = (acd_body_options){.rules = &context->rules, .skills = &context->skills};
    acd_status status = acd_parse_rules(rules ? rules : "retail", &context->rules, error);
    if (status == ACD_OK)
        status = option_number(args, "run-skill", 0, 100000, &context->skills.run_skill, error);
    if (status == ACD_OK)
        status = option_number(args, "jump-skill", 0, 100000, &context->skills.jump_skill, error);
    if (status == ACD_OK)
        status = option_number(args, "burden", 0, 100, &context->skills.burden, error);
    if (status == ACD_OK)
        status = option_id(args, "setup", &context->body.setup, error);
    if (status == ACD_OK)
        status = option_id(args, "motion-table", &context->body.motion_table, error);
    return status == ACD_OK ? app_context_find_folder(context, args, error) : status;
}

acd_status app_context_read(app_context *context, const arguments *args, acd_error *error) {
    acd_status status = read_options(context, args, error);
    return status == ACD_OK ? app_context_check_arguments(context, args, error) : status;
}

void app_context_warn(void *user, const char *line) {
    app_context *context = user;
    // What is said while the files are being opened is an oddity, not damage.
    if (context->world)
        context->damage++;
    print_warning("%s", line);
}

acd_status app_context_open_with(app_context *context, const arguments *args,
                                 acd_world_options options, acd_error *error) {
    options.warn = app_context_warn;
    options.warn_user = context;
    acd_status status = read_options(context, args, error);
    if (status == ACD_OK)
        status = acd_world_open(context->folder, &options, &context->world, error);
    if (status == ACD_OK)
        status = acd_view_create(context->world, &context->view, error);
    if (status == ACD_OK)
        status = outputs_check(args, context->folder, error);
    return status == ACD_OK ? app_context_check_arguments(context, args, error) : status;
}

acd_status app_context_open(app_context *context, const arguments *args, bool background_loading,
                            acd_error *error) {
    acd_world_options options = {.background_loading = background_loading};
    return app_context_open_with(context, args, options, error);
}

acd_status app_context_open_lightly(app_context *context, const arguments *args, bool has_files,
                                    acd_error *error) {
    acd_status status = read_options(context, args, error);
    // It needs no world, so it also works where the demo world is not installed.
    if (status == ACD_ERROR_NOT_FOUND && context->demo.is_assumed && has_files)
        return outputs_check(args, NULL, error);
    if (status != ACD_OK)
        return status;
    const char *scene = option_text(args, "scene");
    if (!context->demo.is_assumed || !has_files || (scene && is_demo_scene(scene)))
        return app_context_open(context, args, false, error);
    return outputs_check(args, context->folder, error);
}

void app_context_close(app_context *context) {
    acd_traveller_free(context->traveller);
    context->traveller = NULL;
    acd_scene_free(context->scene);
    acd_view_free(context->view);
    acd_world_close(context->world);
    context->scene = NULL;
    context->view = NULL;
    context->world = NULL;
}

int app_context_no(const app_context *context) {
    return context->damage > 0 ? EXIT_BAD : EXIT_NO;
}

int app_context_answer(const app_context *context, acd_status status, const acd_error *error,
                       bool is_yes) {
    if (status != ACD_OK)
        return complain(error);
    return is_yes ? EXIT_YES : app_context_no(context);
}
