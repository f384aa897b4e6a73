// What the stages of an audit share: its list of findings, its body and its traveller.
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
    char text[480];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    finding.message = arena_text(&a->result->memory, text, strlen(text));
    if (finding.file)
        finding.file = arena_text(&a->result->memory, finding.file, strlen(finding.file));
    if (!a->result->memory.failed && ARRAY_PUSH(a->result->findings, finding))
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

acd_status audit_start_at(auditor *a, const acd_position *place, uint32_t portal,
                          acd_error *error) {
    survey_walker *surveyor = &a->survey.walker;
    acd_status status = audit_drop_body(a, place, error);
    if (status != ACD_OK)
        return status;
    if (!surveyor->at_rest.mover.in_cell) {
        surveyor->at_rest = surveyor->body;
        surveyor->at_rest.mover.velocity = v3(0, 0, 0);
    }
    spot_node *spot = survey_start_here(&a->survey);
    if (spot && ARRAY_PUSH(a->arrivals, (audit_arrival){spot, portal}))
        return ACD_OK;
    a->out_of_memory = true;
    return error_no_memory(error);
}

acd_finding finding_of_row(acd_finding_kind kind, const audit_row *row) {
    return (acd_finding){kind,
                         row->is_judged,
                         .position = row->written,
                         .line = row->line,
                         .guid = row->guid,
                         .file = row->file};
}

acd_finding finding_of_object(const auditor *a, acd_finding_kind kind, uint32_t id) {
    const acd_scene *scene = a->options.scene;
    const acd_content *content = a->options.content;
    const scene_row *row = &scene->rows.items[id - 1];
    acd_finding finding = {kind,
                           true,
                           .position = row->entry.position,
                           .line = row->line,
                           .guid = row->entry.guid,
                           .file = row->line ? scene->label : NULL};
    const db_instance *placed = content ? database_instance(&content->db, finding.guid) : NULL;
    if (!placed || !placed->weenie)
        return finding;
    // A builder may have changed only the weenie of something that the base places.
    db_source source = placed->source;
    if (!content_judges(content, source) && content_judges(content, placed->weenie->source))
        source = placed->weenie->source;
    finding.fault = content_judges(content, source);
    finding.file = content_file(content, source);
    finding.line = source.line;
    return finding;
}

bool audit_admits(const auditor *a, const acd_scene_entry *portal, char why[NAME_TEXT]) {
    const acd_traveller *given = a->options.traveller;
    acd_traits limits = *portal->traits;
    limits.bars &= ACD_BARS_ALL;
    if (!given || given->level == 0)
        limits.least_level = limits.most_level = 0;
    if (!given || given->flags.count == 0)
        limits.flag = "";
    const acd_traveller anybody = traveller_new();
    portal_refusal(&limits, given ? given : &anybody, why, NAME_TEXT);
    return portal_admits(&limits, given ? given : &anybody);
}
