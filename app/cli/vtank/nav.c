// `nav`: listing, checking and mending VTank routes, in files and whole folders.
#include "cli/vtank/nav_report.h"

#include "base/arena.h"
#include "base/array.h"
#include "os/pool.h"
#include "shared/progress.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_JOBS = 256
};

typedef struct {
    const char *path;
    nav_report report;
    bool is_done;
} nav_job;

typedef struct {
    nav_request request;
    arena paths;
    ARRAY(nav_job) jobs;
    pthread_mutex_t lock; // It guards the rest.
    size_t taken, done, printed;
    progress progress;
    size_t files_with[FILE_VERDICTS];
    bool has_fault;
} nav_batch;

// ---- Which files

static acd_status add_file(void *user, const char *path, acd_error *error) {
    nav_batch *batch = user;
    nav_job job = {arena_text(&batch->paths, path, strlen(path))};
    return job.path && ARRAY_PUSH(batch->jobs, job) ? ACD_OK : error_no_memory(error);
}

static acd_status add_folder(nav_batch *batch, const char *folder, acd_error *error) {
    static const char *const EXTENSIONS[] = {".nav", ".met", ".af", NULL};
    size_t before = batch->jobs.count;
    batch->request.as_table = !batch->request.lists && !batch->request.context->json;
    acd_status status = folder_visit(folder, EXTENSIONS, add_file, batch, error);
    if (status == ACD_OK && batch->jobs.count == before)
        return error_set(error, ACD_ERROR_NOT_FOUND, "%s: holds no .nav, .met or .af file", folder);
    return status;
}

// ---- Printing, in the order of the files

static void print_row(const nav_job *job, bool with_needs) {
    const nav_counts *n = &job->report.counts;
    printf("%-10s %6zu %6zu %8zu %11zu %9zu  ", FILE_VERDICT_NAMES[n->verdict], n->routes, n->nodes,
           n->faults, n->faults_left, n->unchecked);
    if (with_needs)
        print_file_needs(&job->report.needs);
    print_plain(stdout, job->path);
    putchar('\n');
}

static void print_totals(const nav_batch *batch) {
    const char *joint = ":";
    printf("%zu file%s", batch->jobs.count, plural(batch->jobs.count));
    for (int verdict = 0; verdict < FILE_VERDICTS; verdict++) {
        if (batch->files_with[verdict] == 0)
            continue;
        printf("%s %zu %s", joint, batch->files_with[verdict], FILE_VERDICT_NAMES[verdict]);
        joint = ",";
    }
    puts(batch->has_fault ? "; nav FILE names the legs that fail" : "");
}

static void print_finished(nav_batch *batch) {
    for (; batch->printed < batch->taken && batch->jobs.items[batch->printed].is_done;
         batch->printed++) {
        nav_job *job = &batch->jobs.items[batch->printed];
        nav_report *report = &job->report;
        progress_hide(&batch->progress);
        if (batch->request.as_table)
            print_row(job, batch->request.finds_skills);
        else if (report->text.size > 0 && !report->text.failed)
            fwrite(report->text.bytes, 1, report->text.size, stdout);
        fflush(stdout);
        if (report->error.status != ACD_OK)
            complain(&report->error);
        batch->files_with[report->counts.verdict]++;
        batch->has_fault |= report->counts.faults > 0;
        buffer_free(&report->text);
    }
}

// ---- Running

static void work(void *user, uint32_t index) {
    nav_batch *batch = user;
    (void)index;
    pthread_mutex_lock(&batch->lock);
    while (batch->taken < batch->jobs.count && !ferror(stdout)) {
        nav_job *job = &batch->jobs.items[batch->taken++];
        pthread_mutex_unlock(&batch->lock);
        nav_report_file(&batch->request, job->path, &job->report);
        pthread_mutex_lock(&batch->lock);
        job->is_done = true;
        batch->done++;
        print_finished(batch);
        progress_show(&batch->progress, batch->done);
    }
    pthread_mutex_unlock(&batch->lock);
}

static int run_batch(nav_batch *batch, float jobs) {
    if (batch->request.as_table)
        printf("verdict    routes  nodes failures once mended unchecked  %sfile\n",
               batch->request.finds_skills ? "seconds falls level  run jump  " : "");
    batch->progress = progress_begin(batch->jobs.count, "files");
    pthread_mutex_init(&batch->lock, NULL);
    pool *threads = pool_create((uint32_t)fminf(jobs, (float)batch->jobs.count));
    if (threads)
        pool_run(threads, work, batch);
    else
        work(batch, 0);
    pool_free(threads);
    pthread_mutex_destroy(&batch->lock);
    progress_hide(&batch->progress);
    if (batch->request.as_table)
        print_totals(batch);
    if (batch->files_with[FILE_UNREADABLE] > 0)
        return EXIT_BAD;
    return batch->has_fault ? app_context_no(batch->request.context) : EXIT_YES;
}

static const char *clash_of_options(const nav_request *request, const arguments *args) {
    const char *out = request->out;
    if (request->lists && out)
        return "--list writes no file; convert takes a route out of one";
    if (out && (args->count > 1 || file_is_standard_stream(out) || file_is_folder(args->words[0])))
        return "--out names one file, for the routes of one file";
    if (request->lists && request->finds_skills)
        return "--list walks no route, so it cannot go with --needs";
    if (request->thins && !out)
        return "--thin needs --out FILE";
    if (option_text(args, "tolerance") && !request->thins)
        return "--tolerance goes with --thin";
    return NULL;
}

static acd_status prepare(nav_batch *batch, app_context *context, const arguments *args,
                          acd_error *error) {
    nav_request *request = &batch->request;
    *request = (nav_request){context,
                             option_text(args, "route"),
                             option_text(args, "out"),
                             option_text(args, "list"),
                             option_text(args, "thin"),
                             .finds_skills = option_text(args, "needs")};
    if (clash_of_options(request, args))
        return error_set(error, ACD_ERROR_ARGUMENT, "%s", clash_of_options(request, args));
    context->json = option_text(args, "json");
    acd_status status = option_tolerance(args, &request->tolerance, error);
    if (status == ACD_OK && !request->lists)
        status = app_context_open(context, args, false, error);
    if (status == ACD_OK && !request->lists)
        status = app_context_read_scene(context, args, error);
    for (int i = 0; status == ACD_OK && i < args->count; i++)
        status = file_is_folder(args->words[i]) ? add_folder(batch, args->words[i], error)
                                                : add_file(batch, args->words[i], error);
    return status;
}

static int run(app_context *context, const arguments *args) {
    nav_batch batch = {0};
    acd_error error;
    float jobs = fminf((float)core_count(), MOST_JOBS);
    acd_status status = option_number(args, "jobs", 1, MOST_JOBS, &jobs, &error);
    if (status == ACD_OK)
        status = prepare(&batch, context, args, &error);
    int exit_status = status == ACD_OK ? run_batch(&batch, jobs) : complain(&error);
    free(batch.jobs.items);
    arena_free(&batch.paths);
    return exit_status;
}

static const option OPTIONS[] = {
    {"list", NULL, "only list the routes, which needs no data files"},
    ROUTE_OPTION,
    {"out", "FILE", "write the route, or the whole .met or .af, mended where it fails", ROLE_OUTPUT,
     ACD_FORMATS_OF_ROUTES},
    {"needs", NULL,
     "also find the lowest run and jump skills that pass; in a table, show all needs"},
    {"thin", NULL, "with --out: leave out the points that are not needed"},
    TOLERANCE_OPTION,
    SCENE_OPTION,
    TRAVELLER_OPTIONS,
    {"jobs", "N", "threads (default: one for each core)"},
    {NULL, NULL, NULL}};

const command NAV_COMMAND = {
    .name = "nav",
    .usage = "FILE|FOLDER... [--list] [--needs] [--route N] [--out FILE]",
    .summary = "List VTank routes, check them by walking, and mend them",
    .details =
        "It reads .nav, .met and .af files. It runs straight from point to point, as VTank does,\n"
        "and names each leg that fails. For a folder it prints a table, with a row for each file.\n"
        "walk follows a route, convert edits one, and plan and record make one.\n\n"
        "Examples:\n"
        "  acdream nav quest.met --list\n"
        "  acdream nav metas --dat ~/ac --run-skill 300 --jump-skill 200\n"
        "  acdream nav hunt.nav --dat ~/ac --run-skill 300 --out hunt-mended.nav",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    .word_role = ROLE_POSITIONS,
    .without_world = true,
    .options = {OPTIONS},
    .run = run};
