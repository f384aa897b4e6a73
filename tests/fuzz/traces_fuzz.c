// The input is a trace. It is replayed, and what that writes must replay to the same results.
#include "fuzz/text.h"

enum {
    WRITE_AGAIN = 1,
    MOST_TICKS = 40,
};

void prepare_target(void) {
    for (int i = 0; i < 2; i++) {
        uint8_t options = i ? WRITE_AGAIN : 0;
        add_file_seeds(options, "", FORMAT_1_DIR "/events.csv", 26, 1);
        add_file_seeds(options, "", FORMAT_1_DIR "/latest-ticks.csv", 20, 1);
        add_file_seeds(options, "", REFERENCE_DIR "/traces/all_three_in_link.links.csv", 14, 1);
        add_file_seeds(options, "", REFERENCE_DIR "/traces/border_level.jump_across.csv", 14, 1);
    }
    add_text_seed(WRITE_AGAIN, "# format=1\n# setup=0x02000001\n# motion_table=0x09000001\n"
                               "# scale=1\n# state=0x00400C08\n# run_rate=1\n# jump_skill=100\n"
                               "# rules=arcade\n# start=0x0143010B [20 -10 0.005] 1 0 0 0\n"
                               "tick,dt,heading,forward,right,turn,run,jump\n"
                               "0,0,,0,0,0,0,0\n1,0.5,90,1,0,0,1,0\n# charge=1\n"
                               "2,0.1,,1,1,0,1,0\n3,0.1,,1,1,0,1,0.5\n# remove=0x00000003\n"
                               "# correction=0x0143010B [19 -10 0.005] 1 0 0 0\n4,2,,0,0,1,0,0\n");
}

// False if it is refused. With `record`, the result becomes the text that is served.
static bool replay_text(bool record, acd_replay_state *state) {
    acd_trace *trace;
    acd_replay *replay = NULL;
    acd_error error;
    if (!accepted(acd_trace_read("trace.csv", &trace, &error), &error))
        return false;
    acd_replay_options options = {.record = record};
    bool ran = accepted(acd_replay_start(demo_world(), trace, &options, &replay, &error), &error) &&
               accepted(acd_replay_run(replay, MOST_TICKS, &error), &error);
    if (ran) {
        acd_replay_get_state(replay, state);
        expect_finite(&state->body.position);
    }
    if (ran && record)
        EXPECT(acd_trace_write(acd_replay_result(replay), "trace.csv", NULL) == ACD_OK);
    acd_replay_free(replay);
    acd_trace_free(trace);
    return ran;
}

void run_input(const uint8_t *bytes, size_t size) {
    bool again = serve_text(bytes, size) & WRITE_AGAIN;
    acd_replay_state state;
    if (replay_text(again, &state) && again)
        EXPECT(replay_text(false, &state) && !state.differs);
}
