// One pass of python_crowd.py, in C. Usage: python_crowd DATA-FOLDER BODIES TICKS
// It prints the processor time of the steps, and a sum of where the bodies end.
#include <acdream/acdream.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static acd_error error;

static void check(acd_status status) {
    if (status == ACD_OK)
        return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

int main(int count, char **words) {
    if (count != 4)
        return 2;
    size_t size = strtoul(words[2], NULL, 10), ticks = strtoul(words[3], NULL, 10);
    acd_world *world;
    acd_view *view;
    acd_crowd *crowd;
    acd_position start;
    check(acd_world_open(words[1], NULL, &world, &error));
    check(acd_view_create(world, &view, &error));
    check(acd_parse_location(view, "crossroads", 0, &start, &error));
    check(acd_crowd_create(world, NULL, &crowd, &error));
    void *bodies = calloc(size, acd_body_size());
    acd_input *inputs = calloc(size, sizeof *inputs);
    acd_step_events *events = calloc(size, sizeof *events);
    acd_body_state *states = calloc(size, sizeof *states);
    if (!bodies || !inputs || !events || !states)
        exit(1);
    for (size_t i = 0; i < size; i++) {
        acd_body *body = (void *)((char *)bodies + i * acd_body_size());
        check(acd_body_init(view, body, NULL, &error));
        check(acd_body_place(view, body, &start, 0, &error));
        inputs[i] = (acd_input){.forward = 1, .run = true, .face = true, .heading = (float)i};
    }

    clock_t began = clock();
    for (size_t tick = 0; tick < ticks; tick++)
        check(acd_crowd_step(crowd, bodies, size, inputs, ACD_TICK, events, &error));
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC, sum = 0;

    acd_crowd_get_states(bodies, size, states);
    for (size_t i = 0; i < size; i++)
        sum += (double)states[i].position.origin.x;
    printf("%.9f %.17g\n", seconds, sum);
    free(states);
    free(events);
    free(inputs);
    free(bodies);
    acd_crowd_free(crowd);
    acd_view_free(view);
    acd_world_close(world);
    return 0;
}
