// The trace of an honest attempt at a reported move, which shows what stops it.
#include "move_check/move_check.h"

#include "trace/trace.h"
#include "world/layer.h"

#include <stdlib.h>

#define LONGEST_ATTEMPT 60.0

// In the order in which they were put, which decides the order of the cells' lists.
static bool add_objects(acd_trace *trace, const acd_layer *layer, uint32_t near) {
    ARRAY(const layer_object *) found = {0};
    bool is_done = true;
    for (size_t i = 0; layer && is_done && i < layer->objects.capacity; i++) {
        const layer_object *object = layer->objects.slots[i].value;
        if (object && blocks_apart(object->asked.position.cell, near) <= 1)
            is_done = ARRAY_PUSH(found, object);
    }
    if (found.count > 1)
        qsort((void *)found.items, found.count, sizeof *found.items, layer_compare_order);
    for (size_t i = 0; is_done && i < found.count; i++)
        is_done = trace_add_event(
            trace, (trace_event){EVENT_PUT, .object = layer_object_asked(found.items[i])});
    free((void *)found.items);
    return is_done;
}

static bool add_row(acd_trace *trace, trace_input input, const acd_body *body) {
    trace_output output = trace_output_of(body);
    return trace_add_row(trace, &input, &output);
}

static bool run_at(acd_view *view, acd_body *body, const acd_position *goal, int ticks, bool jumps,
                   acd_trace *trace) {
    bool is_done = add_row(trace, (trace_input){0}, body);
    for (int i = 0; is_done && i < ticks; i++) {
        vec3 left = position_offset(&body->mover.position, goal);
        float near = body->mover.shape.spheres[FOOT].radius;
        bool is_there = v3_flat_length_sq(left) < near * near;
        trace_input row = {ACD_TICK,
                           {.forward = is_there ? 0 : 1,
                            .run = true,
                            .face = !is_there,
                            .heading = is_there ? 0 : acd_heading_of_direction(left),
                            .jump = jumps && i == 0 ? 1 : 0}};
        is_done = acd_body_step(view, body, &row.input, row.dt, NULL) == ACD_OK &&
                  add_row(trace, row, body);
    }
    return is_done;
}

acd_status acd_trace_move(const acd_move_checker *checker, acd_view *view, const acd_body *body,
                          const acd_move_report *report, acd_trace **trace, acd_error *error) {
    *trace = NULL;
    const acd_move_report *last = &checker->last.report;
    const vec3 way = position_offset(&last->position, &report->position);
    if (!checker->has_begun || !v3_is_finite(way) || !isfinite(report->time))
        return error_set(error, ACD_ERROR_ARGUMENT, "a move needs two reports that are finite");
    acd_body runner = *body;
    acd_status status = acd_body_place(view, &runner, &last->position, 0, error);
    if (status != ACD_OK)
        return status;
    trace_header header = trace_header_of(&runner);
    header.start = last->position;
    acd_trace *made =
        trace_create("an honest attempt", "an honest attempt at a reported move", &header);
    int ticks =
        (int)ceil(fmin(fmax(report->time - last->time, 0), LONGEST_ATTEMPT) / (double)ACD_TICK);
    bool jumps = last->jump || way.z > body->mover.shape.step_up;
    bool is_done = made && add_objects(made, view->layer, last->position.cell) &&
                   run_at(view, &runner, &report->position, ticks, jumps, made);
    if (!is_done) {
        acd_trace_free(made);
        return error_no_memory(error);
    }
    *trace = made;
    return ACD_OK;
}
