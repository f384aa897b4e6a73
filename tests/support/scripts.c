#include "support/scripts.h"

#include "base/buffer.h"

static acd_status run_and_free(play *p, acd_script *script, acd_error *error) {
    acd_status status = acd_script_run(script, p->player, NULL, error);
    acd_script_free(script);
    play_look(p);
    return status;
}

acd_status play_script(play *p, const char *text, acd_error *error) {
    acd_script *script;
    assert_ok(acd_script_parse(p->stage.view, text, "test", &script, error), error);
    return run_and_free(p, script, error);
}

acd_status play_file(play *p, const char *path, acd_error *error) {
    acd_script *script;
    assert_ok(acd_script_read(p->stage.view, path, NULL, &script, error), error);
    return run_and_free(p, script, error);
}

void collect_note(void *user, const char *line) {
    buffer_format(user, "%s\n", line);
}
