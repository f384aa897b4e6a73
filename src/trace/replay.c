// Running a trace's inputs again, and comparing what comes of them.
#include "trace/trace.h"

#include <stdlib.h>

struct acd_replay {
    acd_body body;
    const acd_trace *trace;
    acd_view *view;
    acd_layer *layer; // Made when an event first needs it.
    acd_rules rules;
    size_t row, event; // The next of each.
    bool compare_last, differs;
    size_t first_difference;
    buffer explanation;
    acd_trace *result;
};

static acd_skills skills_of(abilities able) {
    return (acd_skills){
        .run_rate = able.run_rate, .jump_skill = able.jump_skill, .burden = able.burden};
}

static acd_status change_objects(acd_replay *r, const trace_event *event, acd_error *error) {
    if (!r->layer) {
        acd_status status = acd_layer_create(r->view->world, &r->layer, error);
        if (status != ACD_OK)
            return status;
        acd_view_set_layer(r->view, r->layer);
    }
    if (event->kind == EVENT_PUT)
        return acd_layer_put(r->layer, &event->object, error);
    if (event->kind == EVENT_HOUSE)
        return acd_layer_set_house(r->layer, event->object.id, (acd_house_access)event->flags,
                                   error);
    acd_layer_remove(r->layer, event->object.id);
    return ACD_OK;
}

static acd_status apply_event(acd_replay *r, const trace_event *event, acd_error *error) {
    if (event->kind == EVENT_SNAPSHOT)
        return snapshot_read(r->view, event->snapshot, &r->rules, &r->body, error);
    if (event->kind == EVENT_SKILLS) {
        acd_skills skills = skills_of(event->able);
        return acd_body_set_skills(r->view, &r->body, &skills, error);
    }
    if (event->kind != EVENT_TELEPORT && event->kind != EVENT_CORRECTION)
        return change_objects(r, event, error);
    return acd_body_place(r->view, &r->body, &event->object.position,
                          event->kind == EVENT_CORRECTION ? ACD_PLACE_KEEP_MOTION : 0, error);
}

static bool event_is_due(const acd_replay *r) {
    return r->event < r->trace->events.count && r->trace->events.items[r->event].row == r->row;
}

static acd_status apply_events(acd_replay *r, acd_error *error) {
    for (; event_is_due(r); r->event++) {
        const trace_event *event = &r->trace->events.items[r->event];
        acd_status status = apply_event(r, event, error);
        if (status == ACD_OK && r->result && !trace_add_event(r->result, *event))
            status = error_no_memory(error);
        if (status != ACD_OK)
            return error_prefix(error, status, "%s:%u", r->trace->label, event->line);
    }
    return ACD_OK;
}

static void compare(acd_replay *r, const trace_output *got) {
    const trace_output *expected = &r->trace->outputs.items[r->row];
    for (int i = 0; i < OUTPUTS; i++) {
        if (!(r->trace->output_columns >> i & 1) ||
            same_output(i, got->values[i], expected->values[i]))
            continue;
        buffer_format(&r->explanation, "%s%s is ", r->differs ? "; " : "",
                      COLUMN_NAMES[FIRST_OUTPUT + i]);
        trace_write_value(&r->explanation, i, got->values[i]);
        buffer_text(&r->explanation, ", not ");
        trace_write_value(&r->explanation, i, expected->values[i]);
        r->differs = true;
        r->first_difference = r->row;
    }
    if (r->differs)
        trace_blame(&r->explanation, r->trace, &r->rules, r->row, got);
}

static acd_status finish_row(acd_replay *r, bool compared, acd_error *error) {
    trace_output got = trace_output_of(&r->body);
    if (compared && !r->differs)
        compare(r, &got);
    if (r->result && !trace_add_row(r->result, &r->trace->inputs.items[r->row], &got))
        return error_no_memory(error);
    r->row++;
    return ACD_OK;
}

static acd_status begin(acd_replay *r, acd_error *error) {
    const trace_header *h = &r->trace->header;
    acd_skills skills = skills_of(h->able);
    acd_body_options options = {&r->rules, &skills,         h->setup,   h->motion_table,
                                h->scale,  .kind = h->kind, .id = h->id};
    acd_status status = acd_body_init(r->view, &r->body, &options, error);
    if (status != ACD_OK)
        return error_prefix(error, status, "%s", r->trace->label);
    r->body.mover.state = h->state;
    status = apply_events(r, error);
    if (status != ACD_OK)
        return status;
    // A snapshot among those events has placed the body already.
    if (!r->body.mover.in_cell)
        status = acd_body_place(r->view, &r->body, &h->start, h->start_flags, error);
    if (status != ACD_OK)
        return error_prefix(error, status, "%s: the start", r->trace->label);
    return finish_row(r, true, error);
}

acd_status acd_replay_start(acd_world *world, const acd_trace *trace,
                            const acd_replay_options *options, acd_replay **replay,
                            acd_error *error) {
    acd_replay_options asked = options ? *options : (acd_replay_options){0};
    acd_replay *r = calloc(1, sizeof *r);
    *replay = NULL;
    if (!r)
        return error_no_memory(error);
    trace_header header = trace->header;
    r->trace = trace;
    r->rules = header.rules = asked.rules ? *asked.rules : header.rules;
    r->compare_last = asked.compare_last;
    r->result = asked.record ? trace_create(trace->label, trace->note, &header) : NULL;
    acd_status status = asked.record && !r->result ? error_no_memory(error)
                                                   : acd_view_create(world, &r->view, error);
    if (status == ACD_OK) {
        acd_view_set_probe(r->view, asked.probe, asked.probe_user);
        status = begin(r, error);
    }
    if (status == ACD_OK)
        *replay = r;
    else
        acd_replay_free(r);
    return status;
}

void acd_replay_free(acd_replay *replay) {
    if (!replay)
        return;
    acd_view_free(replay->view);
    acd_layer_free(replay->layer);
    acd_trace_free(replay->result);
    buffer_free(&replay->explanation);
    free(replay);
}

acd_status acd_replay_run(acd_replay *replay, uint64_t ticks, acd_error *error) {
    size_t left = replay->trace->inputs.count - replay->row;
    acd_status status = ACD_OK;
    for (left = ticks < left ? (size_t)ticks : left; left > 0 && status == ACD_OK; left--) {
        const trace_input *row = &replay->trace->inputs.items[replay->row];
        if (RARELY(event_is_due(replay)))
            status = apply_events(replay, error);
        if (status != ACD_OK)
            break;
        if (acd_body_step(replay->view, &replay->body, &row->input, row->dt, NULL) != ACD_OK)
            return error_no_memory(error);
        bool compared = left == 1 || !replay->compare_last;
        if (RARELY(compared || replay->result))
            status = finish_row(replay, compared, error);
        else
            replay->row++;
    }
    return status;
}

void acd_replay_get_state(const acd_replay *replay, acd_replay_state *state) {
    *state = (acd_replay_state){.tick = replay->row - 1,
                                .ticks = replay->trace->inputs.count - 1,
                                .compared = replay->trace->output_columns != 0,
                                .differs = replay->differs,
                                .first_difference = replay->first_difference,
                                .explanation =
                                    replay->explanation.bytes ? replay->explanation.bytes : ""};
    acd_body_get_state(&replay->body, &state->body);
}

const acd_body *replay_body(const acd_replay *replay) {
    return &replay->body;
}

const acd_trace *acd_replay_result(const acd_replay *replay) {
    return replay->result;
}

acd_view *replay_view(const acd_replay *replay) {
    return replay->view;
}
