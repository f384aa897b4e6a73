// Usage: replay DATA-FOLDER TRACE. It succeeds if the trace replays to the same bits.
#include <acdream/acdream.h>

#include <stdio.h>

int main(int argc, char **argv) {
    acd_world *world = NULL;
    acd_trace *trace = NULL;
    acd_replay *replay = NULL;
    acd_replay_state state = {0};
    acd_error error = {.message = "the trace was not replayed to the same bits"};
    if (argc == 3 && !acd_world_open(argv[1], NULL, &world, &error) &&
        !acd_trace_read(argv[2], &trace, &error) &&
        !acd_replay_start(world, trace, NULL, &replay, &error) &&
        !acd_replay_run(replay, UINT64_MAX, &error))
        acd_replay_get_state(replay, &state);
    bool same = state.compared && !state.differs && state.tick == state.ticks && state.ticks > 0;
    if (!same)
        fprintf(stderr, "%s\n", error.message);
    acd_replay_free(replay);
    acd_trace_free(trace);
    acd_world_close(world);
    return !same;
}
