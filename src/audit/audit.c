// An audit from start to end: it runs the stages, and owns the result.
#include "audit/audit.h"

#include "geometry/scenery.h"

#include <stdlib.h>

#define SMALL_SCALE 0.25f

static acd_status prepare(auditor *a, acd_world *world, acd_error *error) {
    outdoor_records records;
    bool *entered = ARENA_NEW(&a->scratch, bool, a->home->room_slots);
    if (!entered ||
        outdoor_records_load(&world->assets, a->home->id, &a->scratch, &records) != ACD_OK)
        return error_no_memory(error);
    a->info = records.info;
    acd_status status = acd_view_create(world, &a->view, error);
    a->survey.walker = (survey_walker){.view = a->view, .home = a->home, .entered = entered};
    acd_body_options small = a->options.body;
    small.scale = SMALL_SCALE;
    if (status == ACD_OK)
        status = acd_body_init(a->view, &a->unplaced, &a->options.body, error);
    return status == ACD_OK ? acd_body_init(a->view, &a->small, &small, error) : status;
}

// A row in a landblock that the data lacks is a fault, and no error.
static acd_status pin_home(auditor *a, acd_world *world, acd_error *error) {
    acd_status status = pin_known_block(world, a->landblock, &a->home, error);
    bool has_rows = a->rows.count > 0 || content_block_of(a->options.content, a->landblock);
    if (status != ACD_ERROR_NOT_FOUND || !has_rows)
        return status;
    a->home = store_pin(&world->store, a->landblock);
    return a->home ? ACD_OK : error_no_memory(error);
}

static const uint32_t *list_rooms(auditor *a, bool entered, size_t *count) {
    const bool *was_in = a->entered_unforced ? a->entered_unforced : a->survey.walker.entered;
    uint32_t *ids = ARENA_NEW(&a->result->memory, uint32_t, a->home->room_slots);
    a->out_of_memory |= !ids;
    for (uint32_t i = 0; ids && i < a->home->room_slots; i++)
        if (a->home->rooms[i] && was_in[i] == entered)
            ids[(*count)++] = a->home->rooms[i]->id;
    return ids;
}

static acd_status run_stages(auditor *a, acd_error *error) {
    bool whole = a->view && !a->options.only_spawns;
    acd_status status = whole ? audit_walk(a, error) : ACD_OK;
    if (status != ACD_OK)
        return status;
    if (a->view)
        audit_spawns(a);
    audit_rows(a);
    audit_arrivals(a);
    acd_audit *shown = &a->result->shown;
    if (whole) {
        report_rooms(a);
        audit_records(a);
        if (a->options.perches)
            report_perches(a);
        shown->reachable = list_rooms(a, true, &shown->reachable_count);
        shown->unreachable = list_rooms(a, false, &shown->unreachable_count);
    }
    shown->findings = a->result->findings.items;
    shown->finding_count = a->result->findings.count;
    shown->ticks = a->survey.walker.ticks;
    return a->out_of_memory || a->survey.walker.out_of_memory ? error_no_memory(error) : ACD_OK;
}

acd_status acd_audit_landblock(acd_world *world, uint32_t landblock,
                               const acd_audit_options *options, acd_audit **audit,
                               acd_error *error) {
    auditor a = {.landblock = block_of(landblock)};
    if (options)
        a.options = *options;
    list_rows(&a);
    a.result = calloc(1, sizeof *a.result);
    acd_status status = a.result && !a.out_of_memory ? ACD_OK : error_no_memory(error);
    if (status == ACD_OK && world)
        status = pin_home(&a, world, error);
    if (status == ACD_OK && world)
        status = prepare(&a, world, error);
    if (status == ACD_OK)
        status = run_stages(&a, error);
    free(a.rows.items);
    free(a.arrivals.items);
    survey_free(&a.survey);
    arena_free(&a.scratch);
    acd_view_free(a.view);
    if (world)
        store_unpin(&world->store, a.home);
    if (status != ACD_OK)
        acd_audit_free((acd_audit *)a.result);
    *audit = status == ACD_OK ? (acd_audit *)a.result : NULL;
    return status;
}

void acd_audit_free(acd_audit *audit) {
    owned_audit *owned = (owned_audit *)audit;
    if (!owned)
        return;
    for (size_t i = 0; i < owned->findings.count; i++)
        acd_trace_free((acd_trace *)owned->findings.items[i].trace);
    free(owned->findings.items);
    arena_free(&owned->memory);
    free(owned);
}
