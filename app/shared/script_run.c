#include "shared/script_run.h"

static uint32_t given_in_options(const arguments *args) {
    static const struct {
        const char *option;
        uint32_t kept;
    } GIVEN[] = {{"run-skill", ACD_WITH_RUN},
                 {"jump-skill", ACD_WITH_JUMP},
                 {"burden", ACD_WITH_BURDEN | ACD_WITH_RUN}, // It slows the run too.
                 {"level", ACD_WITH_LEVEL},
                 {"rules", ACD_WITH_RULES},
                 {"setup", ACD_WITH_SETUP},
                 {"motion-table", ACD_WITH_MOTION_TABLE}};
    uint32_t kept = 0;
    for (size_t i = 0; i < COUNT_OF(GIVEN); i++)
        if (option_text(args, GIVEN[i].option))
            kept |= GIVEN[i].kept;
    return kept;
}

acd_status script_run_start(script_run *run, const arguments *args, acd_line_fn *note, void *user,
                            acd_error *error) {
    acd_script_options options = {note, user, .kept = given_in_options(args)};
    return acd_script_runner_create(run->script, &options, &run->runner, error);
}

bool script_run_steer(script_run *run, acd_player *player) {
    acd_script_runner_steer(run->runner, player);
    acd_script_runner_get_state(run->runner, &run->state);
    return run->state.outcome == ACD_SCRIPT_RUNNING;
}

void script_run_free(script_run *run) {
    acd_script_runner_free(run->runner);
    acd_script_free(run->script);
    *run = (script_run){0};
}

const char *script_outcome_name(acd_script_outcome outcome) {
    static const char *const NAMES[] = {[ACD_SCRIPT_RUNNING] = "running",
                                        [ACD_SCRIPT_DONE] = "done",
                                        [ACD_SCRIPT_BLOCKED] = "blocked",
                                        [ACD_SCRIPT_NO_ROUTE] = "no_route",
                                        [ACD_SCRIPT_FAILED] = "failed"};
    _Static_assert(COUNT_OF(NAMES) == ACD_SCRIPT_FAILED + 1, "a name for each outcome");
    return NAMES[outcome];
}
