// `audit`: the findings, as text, JSON and traces.
#include "cli/audit_sql.h"

#include "os/file.h"
#include "shared/outputs.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

typedef struct {
    const audit_batch *batch;
    const arguments *args;
    const char *trace_folder; // Or NULL.
    bool notes;               // They are listed, and not only counted.
    size_t faults, note_count, reachable, unreachable, windows, traces, absent_weenies, mended;
    uint64_t ticks;
    buffer json;
    size_t json_printed; // Bytes of it.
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
    if (!path)
        return ACD_OK;
    acd_status status = outputs_check_one(r->args, r->batch->context->folder, path, error);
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
        if (finding->fault)
            r->faults++;
        else
            r->note_count++;
        if (finding->kind == ACD_FINDING_WINDOW)
            r->windows++;
        if (finding->kind == ACD_FINDING_ABSENT_WEENIE)
            r->absent_weenies++;
        if (finding->trace)
            r->traces++;
        acd_status status = write_trace(r, finding->trace, trace_path(r, block, i, path), error);
        if (status != ACD_OK)
            return status;
    }
    return ACD_OK;
}

static void print_finding(const acd_finding *finding, const char *trace) {
    char text[ACD_POSITION_TEXT];
    printf("%s %s: ", finding->fault ? "fault" : "note ", finding_name(finding->kind));
    if (finding->file) {
        print_plain(stdout, finding->file);
        printf(":%u: ", finding->line);
    }
    snprintf(text, sizeof text, "0x%08X", finding->guid);
    if (finding->guid && !strstr(finding->message, text))
        printf("%s: ", text);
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

static void put_finding(buffer *out, const acd_finding *finding, const char *trace) {
    char text[ACD_POSITION_TEXT];
    json_begin_object(out, NULL);
    json_put_string(out, "kind", finding_name(finding->kind));
    json_put_string(out, "message", finding->message);
    json_put_cell_and_pos(out, &finding->position);
    json_put_string(out, "loc", acd_format_loc(&finding->position, text));
    if (finding->mended.cell) {
        json_put_id(out, "right_cell", finding->mended.cell);
        json_put_string(out, "right_loc", acd_format_loc(&finding->mended, text));
    }
    if (finding->file)
        json_put_string(out, "file", finding->file);
    if (finding->line)
        json_put_integer(out, "line", finding->line);
    if (finding->guid)
        json_put_id(out, "guid", finding->guid);
    if (trace)
        json_put_string(out, "trace", trace);
    json_end_object(out);
}

// A landblock's faults, or else its notes.
static void list_findings(finding_printer *r, size_t block, bool faults) {
    const acd_audit *audit = r->batch->results[block];
    for (size_t i = 0; audit && i < audit->finding_count; i++) {
        const acd_finding *finding = &audit->findings[i];
        char path[PATH_SIZE];
        // These change what the rest means, so they are never left unsaid.
        bool is_caveat = finding->kind == ACD_FINDING_START ||
                         finding->kind == ACD_FINDING_HARD_FALL ||
                         finding->kind == ACD_FINDING_SHUT_DOOR;
        if (finding->fault != faults || !(faults || r->notes || is_caveat))
            continue;
        if (r->batch->context->json)
            put_finding(&r->json, finding, trace_path(r, block, i, path));
        else
            print_finding(finding, trace_path(r, block, i, path));
    }
}

// An audit may take hours, so its JSON is printed as it grows.
static acd_status print_new_json(finding_printer *r, acd_error *error) {
    if (r->json.failed)
        return error_no_memory(error);
    fputs(r->json.bytes + r->json_printed, stdout);
    r->json_printed = r->json.size;
    return ACD_OK;
}

static acd_status report_landblock(void *user, size_t block, acd_error *error) {
    finding_printer *r = user;
    acd_status status = count_and_write_traces(r, block, error);
    if (status != ACD_OK)
        return status;
    // In JSON the notes wait for the end, after all the faults.
    if (!r->batch->context->json)
        list_findings(r, block, false);
    list_findings(r, block, true);
    if (r->batch->context->json)
        status = print_new_json(r, error);
    if (fflush(stdout) == 0)
        return status;
    return error_set(error, ACD_ERROR_IO, "standard output cannot be written: %s", strerror(errno));
}

static void put_cells(buffer *out, const audit_batch *batch, bool reachable) {
    json_begin_array(out, reachable ? "reachable_cells" : "unreachable_cells");
    for (size_t block = 0; block < batch->count; block++) {
        const acd_audit *audit = batch->results[block];
        if (!audit)
            continue;
        const uint32_t *cells = reachable ? audit->reachable : audit->unreachable;
        size_t count = reachable ? audit->reachable_count : audit->unreachable_count;
        for (size_t i = 0; i < count; i++)
            json_put_id(out, NULL, cells[i]);
    }
    json_end_array(out);
}

static acd_status end_json(finding_printer *r, bool is_complete, acd_error *error) {
    buffer *out = &r->json;
    json_end_array(out);
    json_begin_array(out, "notes");
    for (size_t block = 0; block < r->batch->count; block++)
        list_findings(r, block, false);
    json_end_array(out);
    put_cells(out, r->batch, true);
    put_cells(out, r->batch, false);
    json_put_integer(out, "landblocks", (int64_t)r->batch->done);
    json_put_integer(out, "ticks", (int64_t)r->ticks);
    if (option_text(r->args, "out"))
        json_put_integer(out, "mended", (int64_t)r->mended);
    json_put_bool(out, "geometry", r->batch->context->world != NULL);
    json_put_bool(out, "complete", is_complete);
    json_end_object(out);
    buffer_text(out, "\n");
    return print_new_json(r, error);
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
    if (!r->batch->context->world)
        puts("Only the rows were checked. Add --dat DIR for walls, doors and ways out.");
    if (r->absent_weenies > 0 && !option_text(r->args, "base"))
        puts("Add --base PATH for the weenies of the world that this SQL builds on.");
    if (r->note_count > 0 && !r->notes)
        puts("Add --notes to list the notes.");
    if (r->traces > 0 && !r->trace_folder)
        puts("Add --traces FOLDER for the moves into traps and holes.");
}

static void report_interruption(void *user) {
    finding_printer *r = user;
    if (r->batch->context->json)
        end_json(r, false, NULL);
    else
        print_totals(r);
    fflush(stdout);
    fprintf(stderr, "acdream: interrupted after %zu of %zu landblocks\n", r->batch->done,
            r->batch->count);
}

static acd_status make_trace_folder(const char *path, acd_error *error) {
    if (path_is_file(path))
        return error_set(error, ACD_ERROR_ARGUMENT, "%s: is a file, and --traces takes a folder",
                         path);
    return folder_make(path) ? ACD_OK
                             : error_set(error, ACD_ERROR_IO, "%s: %s", path, strerror(errno));
}

static acd_status audit(audit_batch *batch, finding_printer *r, const arguments *args,
                        acd_error *error) {
    acd_status status = open_content(batch, args, error);
    if (status == ACD_OK)
        status = batch_open(batch, args, error);
    if (status == ACD_OK && r->trace_folder)
        status = make_trace_folder(r->trace_folder, error);
    if (status != ACD_OK)
        return status;
    bool json = batch->context->json;
    r->notes = json || option_text(args, "notes");
    json_begin_object(&r->json, NULL);
    json_begin_array(&r->json, "findings");
    status =
        batch_run(batch, args, &(audit_listener){report_landblock, report_interruption, r}, error);
    const char *out = option_text(args, "out");
    if (status == ACD_OK && out)
        status = write_mended(batch, out, &r->mended, error);
    if (status == ACD_OK && json)
        return end_json(r, true, error);
    if (status == ACD_OK && out)
        printf("The cell or height of %zu row%s is corrected in the output.\n", r->mended,
               plural(r->mended));
    if (status == ACD_OK)
        print_totals(r);
    else if (r->json_printed > 0) // What was begun must still parse.
        end_json(r, false, NULL);
    return status;
}

static int run(app_context *context, const arguments *given) {
    arguments args = *given;
    audit_batch batch = {.context = context};
    finding_printer r = {&batch, &args, .trace_folder = option_text(&args, "traces")};
    acd_error error;
    acd_status status = take_sql_words(&args, &error);
    if (status == ACD_OK)
        status = audit(&batch, &r, &args, &error);
    bool is_sound = r.faults == 0 && batch.context->damage == 0;
    int exit_status = app_context_answer(context, status, &error, is_sound);
    buffer_free(&r.json);
    batch_close(&batch);
    return exit_status;
}

static const option OPTIONS[] = {
    {"out", "FILE", "write the SQL with cells and heights corrected; for several, a new folder",
     ROLE_OUTPUT, ACD_FORMAT_SQL},
    {"level", "N", "the character's level, for portals (default: any)"},
    {"flag", "NAME", "a quest flag that it has (default: all); may be repeated", .repeats = true},
    {"key", "CODE", "the code of a key that it has (default: all); may be repeated",
     .repeats = true},
    {"notes", NULL, "list windows and oddities too"},
    {"traces", "FOLDER", "write the move into each trap and hole, for replay"},
    {"part", "I/N", "take only the Ith of N shares of the landblocks"},
    {NULL, NULL, NULL}};

const command AUDIT_COMMAND = {
    .name = "audit",
    .usage = "LANDBLOCK|SQL... [--from LOC] [--spawns FILE] [--out FILE]",
    .summary = "Check that a dungeon can be entered, finished and left",
    .details = "It explores each landblock with a real body, from the scene's portal destinations\n"
               "and the landblock's edges, for unreachable rooms, traps, holes, doors that stay\n"
               "shut and misplaced spawns. A LANDBLOCK may be all, or - for a list of them.\n"
               "A .sql file or a folder stands for all its landblocks, and its rows are checked\n"
               "too, even without data files.\n\n"
               "Examples:\n"
               "  acdream audit 0xA9B4 --notes --dat demo\n"
               "  acdream audit mine.sql --base ACE-World-16PY --dat ~/ac --out mended.sql\n"
               "  acdream audit 0x0143 --from dungeon_entrance --jump-skill 10 --traces found\n"
               "  acdream audit all --dat ~/ac --spawns landblock_instance.csv --only-spawns",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    .word_role = ROLE_LANDBLOCK,
    .without_world = true,
    .options = {AUDIT_OPTIONS, OPTIONS},
    .run = run};
