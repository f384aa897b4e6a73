// What the stages of an audit share: its list of findings, and its body.
#include "audit/audit.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_SETTLING_TICKS = 20 * 30,
};

void audit_report(auditor *a, acd_finding finding, const char *format, ...) {
    assert(!finding.fault || may_be_fault(finding.kind));
    char text[320];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    finding.message = arena_text(&a->result->memory, text, strlen(text));
    if (finding.message && ARRAY_PUSH(a->result->findings, finding))
        return;
    acd_trace_free((acd_trace *)finding.trace);
    a->out_of_memory = true;
}

acd_status audit_drop_body(auditor *a, const acd_position *place, acd_error *error) {
    acd_body *body = &a->survey.walker.body;
    *body = a->unplaced;
    acd_status status = acd_body_place(a->view, body, place, 0, error);
    // The first tick also ends the animation of a landing.
    for (int i = 0; status == ACD_OK && (i == 0 || !mover_stands(&body->mover)); i++) {
        if (i == MOST_SETTLING_TICKS)
            return error_set(error, ACD_ERROR_BLOCKED, "a body put there finds no ground");
        status = acd_body_step(a->view, body, &(acd_input){0}, ACD_TICK, NULL);
    }
    a->out_of_memory |= status == ACD_ERROR_MEMORY;
    return status;
}
