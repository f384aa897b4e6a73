#include "cli/audits.h"

#include "shared/outputs.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

typedef struct {
    const audit_batch *batch;
    const arguments *args;
    const char *trace_folder; // Or NULL.
    bool notes;               // They are listed, and not only counted.
    size_t faults, note_count, reachable, unreachable, windows, traces;
    uint64_t ticks;
    size_t listed;
    bool has_begun;
} finding_printer;

static const char *trace_path(const finding_printer *r, size_t block, size_t index,
                              char path[PATH_SIZE]) {
    const acd_finding *finding = &r->batch->results[block]->findings[index];
    if (!finding->trace || !r->trace_folder)
        return NULL;
    snprintf(path, PATH_SIZE, "%s/%04X-%s-%zu.csv", r->trace_folder,
             r->batch->landblocks[block] >> 16, finding_name(finding->kind), index + 1);
    return path;
}

static acd_status write_trace(const finding_printer *r, const acd_trace *trace, const char *path,
                              acd_error *error) {
    acd_status status = outputs_check_one(r->args, r->batch->context.folder, path, error);
    return status == ACD_OK ? acd_trace_write(trace, path, error) : status;
}

static acd_status count_and_write_traces(finding_printer *r, size_t block, acd_error *error) {
    const acd_audit *audit = r->batch->results[block];
    r->ticks += audit->ticks;
    r->reachable += audit->reachable_count;
    r->unreachable += audit->unreachable_count;
    for (size_t i = 0; i < audit->finding_count; i++) {
        const acd_finding *finding = &audit->findings[i];
        char path[PATH_SIZE];
        ++*(finding->fault ? &r->faults : &r->note_count);
        r->windows += finding->kind == ACD_FINDING_WINDOW;
        r->traces += finding->trace != NULL;
        if (trace_path(r, block, i, path) && write_trace(r, finding->trace, path, error))
            return error->status;
    }
    return ACD_OK;
}

static void print_finding(const acd_finding *finding, const char *trace) {
    char text[ACD_POSITION_TEXT];
    printf("%s %s: ", finding->fault ? "fault" : "note ", finding_name(finding->kind));
    if (finding->guid)
        printf("0x%08X on ", finding->guid);
    if (finding->line)
        printf("line %u: ", finding->line);
    print_plain(stdout, finding->message);
    printf("\n        at %s\n", acd_format_loc(&finding->position, text));
    if (finding->mended.cell)
        printf("       use %s\n", acd_format_loc(&finding->mended, text));
    if (trace) {
        fputs("     trace ", stdout);
        print_plain(stdout, trace);
        putchar('\n');
    }
}

static void print_json_finding(const acd_finding *finding, const char *trace) {
    char text[ACD_POSITION_TEXT];
    printf("{\"kind\": \"%s\", \"message\": ", finding_name(finding->kind));
    print_json_string(finding->message);
    fputs(", ", stdout);
    print_json_position(&finding->position);
    printf(", \"loc\": \"%s\"", acd_format_loc(&finding->position, text));
    if (finding->mended.cell)
        printf(", \"right_cell\": \"0x%08X\", \"right_loc\": \"%s\"", finding->mended.cell,
               acd_format_loc(&finding->mended, text));
    if (finding->line)
        printf(", \"line\": %u", finding->line);
    if (finding->guid)
        printf(", \"guid\": \"0x%08X\"", finding->guid);
    if (trace) {
        fputs(", \"trace\": ", stdout);
        print_json_string(trace);
    }
    putchar('}');
}

// `*listed` counts those in the JSON list so far.
static void print_findings(const finding_printer *r, size_t block, bool faults, size_t *listed) {
    const audit_batch *batch = r->batch;
    for (size_t i = 0; batch->results[block] && i < batch->results[block]->finding_count; i++) {
        const acd_finding *finding = &batch->results[block]->findings[i];
        char path[PATH_SIZE];
        // A guessed start changes what the rest means, so it is never left unsaid.
        if (finding->fault != faults || !(faults || r->notes || finding->kind == ACD_FINDING_START))
            continue;
        if (batch->context.json && *listed > 0)
            fputs(", ", stdout);
        ++*listed;
        (batch->context.json ? print_json_finding : print_finding)(finding,
                                                                   trace_path(r, block, i, path));
    }
}

// The faults come first in JSON, so that they too can be printed as they are found.
static void begin_json(finding_printer *r) {
    if (!r->has_begun)
        fputs("{\"findings\": [", stdout);
    r->has_begun = true;
}

static acd_status report_landblock(void *user, size_t block, acd_error *error) {
    finding_printer *r = user;
    acd_status status = count_and_write_traces(r, block, error);
    if (status != ACD_OK)
        return status;
    if (r->batch->context.json)
        begin_json(r);
    else
        print_findings(r, block, false, &r->listed);
    print_findings(r, block, true, &r->listed);
    if (fflush(stdout) == 0)
        return ACD_OK;
    return refuse(error, ACD_ERROR_IO, "standard output cannot be written: %s", strerror(errno));
}

static void print_cells(const audit_batch *batch, bool reachable) {
    size_t printed = 0;
    for (size_t block = 0; block < batch->count; block++) {
        const acd_audit *audit = batch->results[block];
        size_t count = !audit ? 0 : reachable ? audit->reachable_count : audit->unreachable_count;
        for (size_t i = 0; i < count; i++)
            printf("%s\"0x%08X\"", printed++ ? ", " : "",
                   (reachable ? audit->reachable : audit->unreachable)[i]);
    }
}

static void end_json(finding_printer *r, bool is_complete) {
    begin_json(r);
    fputs("], \"notes\": [", stdout);
    size_t listed = 0;
    for (size_t block = 0; block < r->batch->count; block++)
        print_findings(r, block, false, &listed);
    fputs("], \"reachable_cells\": [", stdout);
    print_cells(r->batch, true);
    fputs("], \"unreachable_cells\": [", stdout);
    print_cells(r->batch, false);
    printf("], \"landblocks\": %zu, \"ticks\": %" PRIu64 ", \"complete\": %s}\n", r->batch->done,
           r->ticks, json_bool(is_complete));
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static void print_totals(const finding_printer *r) {
    printf("%zu fault%s and %zu note%s in %zu landblock%s", r->faults, plural(r->faults),
           r->note_count, plural(r->note_count), r->batch->done, plural(r->batch->done));
    if (r->reachable + r->unreachable > 0)
        printf("; the body entered %zu of %zu rooms", r->reachable, r->reachable + r->unreachable);
    if (r->windows > 0)
        printf(", and %zu %s", r->windows,
               r->windows == 1 ? "is a window or a gap" : "are windows or gaps");
    puts(".");
    if (r->note_count > 0 && !r->notes)
        puts("Add --notes to list the notes.");
    if (r->traces > 0 && !r->trace_folder)
        puts("Add --traces FOLDER for the moves into traps and holes.");
}

static void report_interruption(void *user) {
    finding_printer *r = user;
    if (r->batch->context.json)
        end_json(r, false);
    else
        print_totals(r);
    fflush(stdout);
    fprintf(stderr, "acdream: interrupted after %zu of %zu landblocks\n", r->batch->done,
            r->batch->count);
}

static acd_status make_trace_folder(const char *path, acd_error *error) {
    if (path_is_file(path))
        return refuse(error, ACD_ERROR_ARGUMENT, "%s: is a file, and --traces takes a folder",
                      path);
    return make_folder(path) ? ACD_OK
                             : refuse(error, ACD_ERROR_IO, "%s: %s", path, strerror(errno));
}

static acd_status audit(audit_batch *batch, finding_printer *r, const arguments *args,
                        acd_error *error) {
    acd_status status = app_context_open(&batch->context, args, false, error);
    if (status == ACD_OK)
        status = batch_open(batch, args, error);
    if (status == ACD_OK && r->trace_folder)
        status = make_trace_folder(r->trace_folder, error);
    if (status != ACD_OK)
        return status;
    bool json = batch->context.json;
    r->notes = json || option_text(args, "notes");
    status =
        batch_run(batch, args, &(audit_listener){report_landblock, report_interruption, r}, error);
    if (json && (status == ACD_OK || r->has_begun))
        end_json(r, status == ACD_OK);
    else if (status == ACD_OK)
        print_totals(r);
    return status;
}

static int run(const arguments *args) {
    audit_batch batch = {0};
    finding_printer r = {&batch, args, .trace_folder = option_text(args, "traces")};
    acd_error error;
    int exit_status = audit(&batch, &r, args, &error) != ACD_OK  ? complain(&error)
                      : r.faults > 0 || batch.context.damage > 0 ? app_context_no(&batch.context)
                                                                 : EXIT_YES;
    batch_close(&batch);
    return exit_status;
}

static const option OPTIONS[] = {
    {"notes", NULL, "list windows and oddities too"},
    {"traces", "FOLDER", "write the move into each trap and hole, for replay"},
    {"part", "I/N", "take only the Ith of N shares of the landblocks"},
    {NULL, NULL, NULL}};

const command AUDIT_COMMAND = {
    .name = "audit",
    .usage = "LANDBLOCK... [--from LOC] [--spawns FILE]",
    .summary = "Find unreachable rooms, traps, holes and misplaced spawns",
    .details = "It explores each landblock with a real body, from the scene's portal destinations\n"
               "and the landblock's edges. A LANDBLOCK may be all, or - for a list of them.\n\n"
               "Examples:\n"
               "  acdream audit 0xA9B4 --notes --dat demo\n"
               "  acdream audit 0x0143 --from dungeon_entrance --jump-skill 10 --traces found\n"
               "  acdream audit all --dat ~/ac --spawns landblock_instance.csv --only-spawns",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    .word_role = ROLE_LANDBLOCK,
    .options = {AUDIT_OPTIONS, OPTIONS},
    .run = run};
