#include "shared/app_context.h"

#include "shared/online.h"
#include "shared/outputs.h"

#include <string.h>

static acd_status read_options(app_context *s, const arguments *args, acd_error *error) {
    const char *rules = option_text(args, "rules");
    memset(s, 0, sizeof *s);
    s->json = option_text(args, "json");
    s->rules_given = rules;
    s->demo.is_guarded = args->may_be_live && online_is_wanted(args);
    s->skills = (acd_skills){.run_skill = 100, .jump_skill = 100};
    s->body = (acd_body_options){.rules = &s->rules, .skills = &s->skills};
    if (acd_parse_rules(rules ? rules : "retail", &s->rules, error) ||
        option_number(args, "run-skill", 0, 100000, &s->skills.run_skill, error) ||
        option_number(args, "jump-skill", 0, 100000, &s->skills.jump_skill, error) ||
        option_number(args, "burden", 0, 100, &s->skills.burden, error) ||
        option_id(args, "setup", &s->body.setup, error) ||
        option_id(args, "motion-table", &s->body.motion_table, error))
        return ACD_ERROR_ARGUMENT;
    return app_context_find_folder(s, args, error);
}

acd_status app_context_read(app_context *s, const arguments *args, acd_error *error) {
    acd_status status = read_options(s, args, error);
    return status == ACD_OK ? app_context_confirm_world(s, error) : status;
}

void app_context_warn(void *user, const char *line) {
    app_context *s = user;
    // What is said while the files are being opened is an oddity, not damage.
    if (s->world)
        s->damage++;
    fprintf(stderr, "acdream: warning: %s\n", line);
}

acd_status app_context_open_with(app_context *s, const arguments *args, acd_world_options options,
                                 acd_error *error) {
    options.warn = app_context_warn;
    options.warn_user = s;
    acd_status status = read_options(s, args, error);
    if (status == ACD_OK)
        status = acd_world_open(s->folder, &options, &s->world, error);
    if (status == ACD_OK)
        status = acd_view_create(s->world, &s->view, error);
    if (status == ACD_OK)
        status = outputs_check(args, s->folder, error);
    return status == ACD_OK ? app_context_check_arguments(s, args, error) : status;
}

acd_status app_context_open(app_context *s, const arguments *args, bool background_loading,
                            acd_error *error) {
    acd_world_options options = {.background_loading = background_loading};
    return app_context_open_with(s, args, options, error);
}

void app_context_close(app_context *s) {
    acd_view_free(s->view);
    acd_world_close(s->world);
    s->view = NULL;
    s->world = NULL;
}

int app_context_no(const app_context *s) {
    return s->damage > 0 ? EXIT_BAD : EXIT_NO;
}
