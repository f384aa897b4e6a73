#include "shared/setting.h"

#include <string.h>

// cmd.exe keeps the quotes of set NAME="...", and makes a quote of the backslash in "C:\folder\".
static void drop_stray_quotes(char *folder) {
    if (path_exists(folder))
        return;
    size_t first = *folder == '"', length = strlen(folder + first);
    length -= length > 0 && folder[first + length - 1] == '"';
    memmove(folder, folder + first, length);
    folder[length] = 0;
}

static acd_status find_folder(setting *s, const arguments *args, acd_error *error) {
    const char *named = option_text(args, "dat");
    named = named ? named : environment_text("ACDREAM_DAT_DIR");
    s->is_demo = !named;
    if (named) {
        snprintf(s->folder, sizeof s->folder, "%s", named);
        drop_stray_quotes(s->folder);
    } else if (!path_of_resource("demo", s->folder)) {
        return refuse(error, ACD_ERROR_NOT_FOUND,
                      "the demo world is not at %s; name the data files with --dat DIR", s->folder);
    }
    return ACD_OK;
}

acd_status setting_read(setting *s, const arguments *args, acd_error *error) {
    const char *rules = option_text(args, "rules");
    memset(s, 0, sizeof *s);
    s->json = option_text(args, "json");
    s->rules_given = rules;
    s->skills = (acd_skills){.run_skill = 100, .jump_skill = 100};
    s->body = (acd_body_options){.rules = &s->rules, .skills = &s->skills};
    if (acd_parse_rules(rules ? rules : "retail", &s->rules, error) ||
        option_number(args, "run-skill", 0, 100000, &s->skills.run_skill, error) ||
        option_number(args, "jump-skill", 0, 100000, &s->skills.jump_skill, error) ||
        option_number(args, "burden", 0, 100, &s->skills.burden, error) ||
        option_id(args, "setup", &s->body.setup, error) ||
        option_id(args, "motion-table", &s->body.motion_table, error))
        return ACD_ERROR_ARGUMENT;
    return find_folder(s, args, error);
}

void setting_warn(void *user, const char *line) {
    setting *s = user;
    // What is said while the files are being opened is an oddity, not damage.
    if (s->world)
        s->damage++;
    fprintf(stderr, "acdream: warning: %s\n", line);
}

acd_status setting_open(setting *s, const arguments *args, bool background_loading,
                        acd_error *error) {
    acd_world_options options = {setting_warn, s, .background_loading = background_loading};
    acd_status status = setting_read(s, args, error);
    if (status == ACD_OK)
        status = acd_world_open(s->folder, &options, &s->world, error);
    return status == ACD_OK ? acd_view_create(s->world, &s->view, error) : status;
}

void setting_close(setting *s) {
    acd_view_free(s->view);
    acd_world_close(s->world);
    s->view = NULL;
    s->world = NULL;
}

int setting_no(const setting *s) {
    return s->damage > 0 ? EXIT_BAD : EXIT_NO;
}
