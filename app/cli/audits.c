// Choosing the landblocks of an audit, and sharing them among threads.
#include "cli/audits.h"

#include "format/lines.h"
#include "os/file.h"
#include "os/pool.h"
#include "shared/interrupt.h"
#include "shared/progress.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALL_LANDBLOCKS = 1 << 16,
    MOST_JOBS = 256,
};

const option AUDIT_OPTIONS[] = {
    {"from", "LOC", "start here, and not at portals' destinations; may be repeated", ROLE_LOCATION,
     .repeats = true},
    SCENE_OPTION,
    {"base", "PATH", "SQL that is built on, and not judged; may be repeated", ROLE_INPUT,
     .repeats = true},
    {"spawns", "FILE", "check these too: /locs, or an export of landblock_instance",
     ROLE_POSITIONS},
    {"only-spawns", NULL, "check only spawns and rows of SQL, which is much quicker"},
    {"perches", NULL, "find where a player sees a monster that cannot reach it"},
    {"jobs", "N", "threads (default: one for each core)"},
    {NULL, NULL, NULL}};

const char *finding_name(acd_finding_kind kind) {
    switch (kind) {
    case ACD_FINDING_UNREACHABLE:
        return "unreachable";
    case ACD_FINDING_TRAP:
        return "trap";
    case ACD_FINDING_HOLE:
        return "hole";
    case ACD_FINDING_UNPAIRED_PORTAL:
        return "unpaired_portal";
    case ACD_FINDING_SPAWN_IN_WALL:
        return "spawn_in_wall";
    case ACD_FINDING_SPAWN_IN_AIR:
        return "spawn_in_air";
    case ACD_FINDING_SPAWN_WRONG_CELL:
        return "spawn_wrong_cell";
    case ACD_FINDING_WINDOW:
        return "window";
    case ACD_FINDING_STRAY_ROOM:
        return "stray_room";
    case ACD_FINDING_START:
        return "start";
    case ACD_FINDING_ODDITY:
        return "oddity";
    case ACD_FINDING_NO_ENTRANCE:
        return "no_entrance";
    case ACD_FINDING_NO_EXIT:
        return "no_exit";
    case ACD_FINDING_SHUT_DOOR:
        return "shut_door";
    case ACD_FINDING_QUICK_DOOR:
        return "quick_door";
    case ACD_FINDING_HARD_FALL:
        return "hard_fall";
    case ACD_FINDING_ARRIVAL_ON_SPAWN:
        return "arrival_on_spawn";
    case ACD_FINDING_ARRIVAL_ON_PORTAL:
        return "arrival_on_portal";
    case ACD_FINDING_DUPLICATE_GUID:
        return "duplicate_guid";
    case ACD_FINDING_FOREIGN_GUID:
        return "foreign_guid";
    case ACD_FINDING_BROKEN_LINK:
        return "broken_link";
    case ACD_FINDING_ABSENT_WEENIE:
        return "absent_weenie";
    case ACD_FINDING_STACKED_SPAWNS:
        return "stacked_spawns";
    case ACD_FINDING_BAD_ROTATION:
        return "bad_rotation";
    case ACD_FINDING_PERCH:
        return "perch";
    }
    return "other";
}

// ---- Which landblocks

static acd_status want_one(audit_batch *batch, const char *word, bool *wanted, acd_error *error) {
    uint32_t id;
    acd_status status = parse_landblock(word, &id, error);
    const acd_world *world = batch->context->world;
    if (status == ACD_OK && !world && !acd_content_has_landblock(batch->content, id))
        return error_set(error, ACD_ERROR_NOT_FOUND,
                         "the SQL has no row in landblock 0x%04X, and no data files are named",
                         id >> 16);
    if (status == ACD_OK && world && !acd_world_has_landblock(world, id))
        return error_set(error, ACD_ERROR_NOT_FOUND,
                         "the data files in %s have no landblock 0x%04X", batch->context->folder,
                         id >> 16);
    if (status == ACD_OK)
        wanted[id >> 16] = true;
    return status;
}

static acd_status want_line(audit_batch *batch, char *line, bool *wanted, acd_error *error) {
    acd_status status = ACD_OK;
    for (char *word = line, *next; status == ACD_OK && *word; word = next) {
        next = word + strcspn(word, " \t,;\"");
        if (*next)
            *next++ = 0;
        if (*word)
            status = want_one(batch, word, wanted, error);
    }
    return status;
}

static acd_status want_listed(audit_batch *batch, bool *wanted, acd_error *error) {
    char *text;
    acd_status status = acd_read_text("-", &text, error);
    if (status != ACD_OK)
        return status;
    list_reader r = lines_of(text);
    for (char *line = lines_next(&r); line; line = lines_next(&r)) {
        status = want_line(batch, line, wanted, error);
        if (status != ACD_OK) {
            add_advice(error, lines_advice(&r));
            error_prefix(error, status, "standard input:%d", r.number);
            break;
        }
    }
    acd_free(text);
    return status;
}

static void want_content(const audit_batch *batch, bool *wanted) {
    for (uint32_t i = 0; i < ALL_LANDBLOCKS; i++)
        wanted[i] |= acd_content_has_landblock(batch->content, i << 16);
}

// A spawn in a landblock that is not there is a fault too.
static void want_all(audit_batch *batch, bool *wanted) {
    batch->all = true;
    for (uint32_t i = 0; i < ALL_LANDBLOCKS && batch->context->world; i++)
        wanted[i] = acd_world_has_landblock(batch->context->world, i << 16);
    want_content(batch, wanted);
    for (size_t i = 0; i < batch->spawn_count; i++)
        wanted[batch->spawns[i].position.cell >> 16] = true;
}

static void warn_of_unused(const audit_batch *batch, const bool *wanted) {
    size_t elsewhere = 0;
    for (size_t i = 0; i < batch->spawn_count; i++)
        if (!wanted[batch->spawns[i].position.cell >> 16])
            elsewhere++;
    if (elsewhere > 0)
        print_warning("%zu of the %zu spawns are in other landblocks", elsewhere,
                      batch->spawn_count);
    for (size_t i = 0; i < batch->start_count; i++)
        if (!wanted[batch->starts[i].cell >> 16])
            print_warning("the start in landblock 0x%04X is not used", batch->starts[i].cell >> 16);
}

// Neighbours go to different parts, which evens out the work.
static acd_status keep_part(audit_batch *batch, const char *text, const bool *wanted,
                            acd_error *error) {
    char *end = "";
    unsigned long part = text ? strtoul(text, &end, 10) : 1;
    unsigned long parts = text ? 0 : 1;
    if (*end == '/')
        parts = strtoul(end + 1, &end, 10);
    if (*end || part < 1 || part > parts)
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "--part needs a form such as 2/5, not \"%.40s\"", text);
    size_t seen = 0;
    for (uint32_t i = 0; i < ALL_LANDBLOCKS; i++) {
        if (!wanted[i])
            continue;
        if (seen % parts == part - 1)
            batch->landblocks[batch->count++] = i << 16;
        seen++;
    }
    if (seen > 0)
        return ACD_OK;
    return error_set(error, ACD_ERROR_ARGUMENT, "no landblock is named%s",
                     batch->content ? ", and the SQL places nothing in any" : "");
}

static acd_status read_landblocks(audit_batch *batch, const arguments *args, acd_error *error) {
    bool wanted[ALL_LANDBLOCKS] = {0};
    batch->landblocks = calloc(ALL_LANDBLOCKS, sizeof *batch->landblocks);
    batch->results = calloc(ALL_LANDBLOCKS, sizeof *batch->results);
    if (!batch->landblocks || !batch->results)
        return error_no_memory(error);
    if (args->count == 0)
        want_content(batch, wanted);
    for (int i = 0; i < args->count; i++) {
        const char *word = args->words[i];
        acd_status status = ACD_OK;
        if (same_word(word, "all"))
            want_all(batch, wanted);
        else if (file_is_standard_stream(word))
            status = want_listed(batch, wanted, error);
        else
            status = want_one(batch, word, wanted, error);
        if (status != ACD_OK)
            return status;
    }
    warn_of_unused(batch, wanted);
    return keep_part(batch, option_text(args, "part"), wanted, error);
}

acd_status batch_open(audit_batch *batch, const arguments *args, acd_error *error) {
    app_context *context = batch->context;
    const char *spawns = option_text(args, "spawns");
    if (!spawns && !batch->content && option_text(args, "only-spawns"))
        return error_set(error, ACD_ERROR_ARGUMENT, "--only-spawns needs --spawns FILE, or SQL");
    if (!spawns && !batch->content && option_text(args, "perches"))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "--perches needs monsters: --spawns FILE, or for audit SQL");
    if (option_text(args, "only-spawns") && option_text(args, "perches"))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "--perches needs the walk that --only-spawns leaves out");
    acd_status status = app_context_read_scene(context, args, error);
    for (int i = 0; i < args->option_count && status == ACD_OK; i++)
        if (strcmp(args->options[i].name, "from") == 0)
            status = acd_scene_parse_location(context->scene, context->view, args->options[i].value,
                                              0, &batch->starts[batch->start_count++], error);
    if (status == ACD_OK && spawns)
        status = acd_read_spawns(spawns, &batch->spawns, &batch->spawn_count, error);
    return status == ACD_OK ? read_landblocks(batch, args, error) : status;
}

void batch_close(audit_batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        acd_audit_free(batch->results[i]);
    free(batch->results);
    free(batch->landblocks);
    acd_free(batch->spawns);
    acd_content_free(batch->content);
}

// ---- Running

typedef struct {
    audit_batch *batch;
    acd_audit_options options;
    progress progress;
    const audit_listener *listener;
    size_t workers;
    pthread_mutex_t lock; // It guards the rest.
    size_t busy, taken, told, spawns_taken;
    bool *is_done; // For each landblock.
    acd_error error;
} crew;

// The spawns are in the order of the landblocks, so each takes the next run of them.
static void take_spawns(crew *c, uint32_t landblock, acd_audit_options *options) {
    const audit_batch *batch = c->batch;
    for (; c->spawns_taken < batch->spawn_count; c->spawns_taken++) {
        const acd_spawn *next = &batch->spawns[c->spawns_taken];
        if (next->position.cell >> 16 > landblock >> 16)
            break;
        if (next->position.cell >> 16 < landblock >> 16)
            continue;
        if (options->spawn_count == 0)
            options->spawns = next;
        options->spawn_count++;
    }
}

static acd_status audit_one(const audit_batch *batch, size_t index,
                            const acd_audit_options *options, acd_audit **result,
                            acd_error *error) {
    *result = NULL;
    if (options->only_spawns && options->spawn_count == 0 &&
        !acd_content_has_landblock(batch->content, batch->landblocks[index]))
        return ACD_OK;
    acd_audit *audit;
    acd_status status = acd_audit_landblock(batch->context->world, batch->landblocks[index],
                                            options, &audit, error);
    if (status == ACD_OK && (audit->finding_count > 0 || audit->ticks > 0))
        *result = audit;
    else
        acd_audit_free(audit);
    return status;
}

// In order, so that the threads do not show. A run that is ending goes on past the gaps.
static void tell_listener(crew *c, bool is_ending) {
    const audit_listener *listener = c->listener;
    for (; listener && c->told < c->taken && c->error.status == ACD_OK; c->told++) {
        if (!c->is_done[c->told] && !is_ending)
            return;
        if (!c->batch->results[c->told])
            continue;
        progress_hide(&c->progress);
        acd_error error;
        if (listener->on_landblock(listener->user, c->told, &error) != ACD_OK)
            c->error = error;
    }
}

static bool has_work_left(const crew *c) {
    return c->taken < c->batch->count && c->error.status == ACD_OK;
}

static void audit_landblocks(crew *c) {
    while (has_work_left(c)) {
        size_t index = c->taken++;
        acd_audit_options options = c->options;
        take_spawns(c, c->batch->landblocks[index], &options);
        c->busy++;
        pthread_mutex_unlock(&c->lock);
        acd_error error;
        acd_audit *result;
        acd_status status = audit_one(c->batch, index, &options, &result, &error);
        pthread_mutex_lock(&c->lock);
        c->busy--;
        if (status != ACD_OK && c->error.status == ACD_OK)
            c->error = error;
        c->batch->results[index] = result;
        c->is_done[index] = true;
        if (status == ACD_OK)
            c->batch->done++;
        tell_listener(c, false);
        progress_show(&c->progress, c->batch->done);
    }
}

// A landblock can take many seconds, which Ctrl-C does not wait for.
static void watch_for_interruption(crew *c) {
    while (has_work_left(c) || c->busy > 0) {
        pthread_mutex_unlock(&c->lock);
        bool is_interrupted = interrupt_await();
        pthread_mutex_lock(&c->lock);
        if (!is_interrupted)
            continue;
        tell_listener(c, true);
        progress_hide(&c->progress);
        c->listener->on_interrupt(c->listener->user);
        interrupt_obey();
    }
}

static void work(void *user, uint32_t index) {
    crew *c = user;
    pthread_mutex_lock(&c->lock);
    if (index < c->workers)
        audit_landblocks(c);
    else
        watch_for_interruption(c);
    pthread_mutex_unlock(&c->lock);
}

// Where threads are scarce it makes do with fewer, down to this one alone, with none to watch.
static acd_status run_crew(crew *c, acd_error *error) {
    size_t watchers = c->listener ? 1 : 0;
    pool *threads = pool_create((uint32_t)(c->workers + watchers));
    while (!threads && c->workers > 1) {
        c->workers /= 2;
        threads = pool_create((uint32_t)(c->workers + watchers));
    }
    pthread_mutex_init(&c->lock, NULL);
    if (threads && c->listener)
        interrupt_catch();
    if (threads)
        pool_run(threads, work, c);
    else
        work(c, 0);
    pool_free(threads);
    pthread_mutex_destroy(&c->lock);
    progress_hide(&c->progress);
    *error = c->error;
    return error->status;
}

acd_status batch_run(audit_batch *batch, const arguments *args, const audit_listener *listener,
                     acd_error *error) {
    float jobs = fminf((float)core_count(), MOST_JOBS);
    acd_status status = option_number(args, "jobs", 1, MOST_JOBS, &jobs, error);
    if (status != ACD_OK)
        return status;
    bool is_done[ALL_LANDBLOCKS] = {0};
    size_t workers = (size_t)fmaxf(fminf(jobs, (float)batch->count), 1);
    const char *spawns = option_text(args, "spawns");
    crew c = {batch,
              {.body = batch->context->body,
               .scene = batch->context->scene,
               .starts = batch->starts,
               .start_count = batch->start_count,
               .skip_bare_land = batch->all,
               .only_spawns = option_text(args, "only-spawns"),
               .perches = option_text(args, "perches"),
               .content = batch->content,
               .traveller = batch->traveller,
               .spawn_file = spawns ? file_label(spawns) : NULL,
               .others = batch->landblocks,
               .other_count = batch->count},
              progress_begin(batch->count, "landblocks"),
              listener,
              workers,
              .is_done = is_done};
    return run_crew(&c, error);
}
