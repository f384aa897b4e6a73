// Decoding every record, and reporting what was found.
#include "base/array.h"
#include "dat/container.h"
#include "inspect/census.h"

#include <acdream/data.h>

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LISTED = 10000, // Of faults, and of records with bytes left over.
    // Records share no bytes, so they add up to less than their file. This allows for some damaged
    // sizes, and still keeps the time in proportion to the file.
    MOST_TIMES_READ = 4,
};

typedef struct {
    const dat_file *file;
    bool in_record; // Not in the directory.
    uint32_t id;
    const char *message; // Of a fault.
    size_t left_over;
} finding;

typedef struct {
    ARRAY(finding) listed;
    size_t count;
} findings;

typedef struct {
    const dat_file *file;
    arena scratch, messages;
    bool out_of_memory;
    struct {
        uint64_t records, bytes, bytes_read;
    } files[DAT_FILE_COUNT];
    census counted;
    findings faults, left_over;
} check_run;

static bool note(check_run *s, findings *list, finding found) {
    list->count++;
    if (list->count > MOST_LISTED)
        return true;
    if (found.message)
        found.message = arena_text(&s->messages, found.message, strlen(found.message));
    s->out_of_memory = s->messages.failed || !ARRAY_PUSH(list->listed, found);
    return !s->out_of_memory;
}

static bool note_damage(void *user, const acd_error *error) {
    check_run *s = user;
    return note(s, &s->faults, (finding){.file = s->file, .message = error->message});
}

static bool overlaps_too_much(check_run *s, const dat_entry *entry) {
    uint64_t *total = &s->files[s->file->role].bytes_read;
    if (entry->size <= s->file->map.size && entry->size <= LARGEST_RECORD)
        *total += entry->size;
    if (*total <= (uint64_t)MOST_TIMES_READ * s->file->map.size)
        return false;
    acd_error error;
    error_set(&error, ACD_ERROR_FORMAT,
              "%s: the records up to 0x%08X claim over %d times the file's size, so the directory "
              "is damaged; the rest were not checked",
              s->file->path, entry->id, MOST_TIMES_READ);
    note_damage(s, &error);
    return true;
}

static bool check_entry(void *user, const dat_entry *entry) {
    check_run *s = user;
    s->files[s->file->role].records++;
    s->files[s->file->role].bytes += entry->size;
    if (overlaps_too_much(s, entry))
        return false;
    arena_reset(&s->scratch);
    dat_record record;
    acd_error error;
    acd_status status = dat_load_entry(s->file, entry, &s->scratch, &record, &error);
    if (status == ACD_ERROR_MEMORY) {
        s->out_of_memory = true;
        return false;
    }
    if (status == ACD_ERROR_NOT_FOUND)
        return true;
    if (status != ACD_OK)
        return note(s, &s->faults, (finding){s->file, true, entry->id, error.message, 0});
    census_add_record(&s->counted, s->file, entry->id, &record);
    return record.left_over == 0 ||
           note(s, &s->left_over, (finding){s->file, true, entry->id, NULL, record.left_over});
}

static void report_files(reporter *r, const dat_set *set, const check_run *s) {
    uint64_t records = 0;
    report_open(r, REPORT_SECTION, "files");
    for (dat_role role = 0; role < DAT_FILE_COUNT; role++) {
        const dat_file *file = set_file(set, role);
        if (!file)
            continue;
        report_open(r, REPORT_ROW, role_name(role));
        report_integer(r, "records", (int64_t)s->files[role].records);
        report_integer(r, "record_bytes", (int64_t)s->files[role].bytes);
        report_integer(r, "iteration", file->iteration);
        report_close(r);
        records += s->files[role].records;
    }
    report_close(r);
    report_integer(r, "records", (int64_t)records);
}

static void report_findings(reporter *r, const char *key, const char *count_key,
                            const findings *list) {
    report_open(r, REPORT_LIST, key);
    for (size_t i = 0; i < list->listed.count; i++) {
        const finding *found = &list->listed.items[i];
        if (found->message && !r->json) {
            report_string(r, NULL, found->message);
            continue;
        }
        report_open(r, REPORT_ROW, NULL);
        report_string(r, "file", role_name(found->file->role));
        if (found->in_record)
            report_id(r, "id", found->id);
        if (found->message)
            report_string(r, "message", found->message);
        else
            report_integer(r, "bytes", (int64_t)found->left_over);
        report_close(r);
    }
    report_close(r);
    if (r->json || list->count > 0)
        report_integer(r, count_key, (int64_t)list->count);
}

static acd_status report_survey(const dat_set *set, const check_run *s, bool json, char **text,
                                acd_error *error) {
    reporter r = {.json = json};
    report_open(&r, REPORT_SECTION, NULL);
    report_string(&r, "folder", set->folder);
    report_files(&r, set, s);
    census_report(&s->counted, &r);
    report_findings(&r, "left_over", "left_over_count", &s->left_over);
    report_findings(&r, "faults", "fault_count", &s->faults);
    return report_finish(&r, text, error);
}

acd_status acd_check_data(const char *path, const acd_data_options *options, char **report,
                          size_t *fault_count, acd_error *error) {
    *report = NULL;
    acd_data_options chosen = options ? *options : (acd_data_options){0};
    dat_set set;
    acd_status status = dat_set_open(&set, path, chosen.warn, chosen.user, error);
    if (status != ACD_OK)
        return status;
    check_run s = {0};
    for (dat_role role = 0; role < DAT_FILE_COUNT && !s.out_of_memory; role++) {
        s.file = set_file(&set, role);
        if (!s.file)
            continue;
        census_add_directory(&s.counted, s.file);
        dat_scan_past_damage(s.file, check_entry, note_damage, &s);
    }
    status = s.out_of_memory ? error_no_memory(error)
                             : report_survey(&set, &s, chosen.json, report, error);
    if (fault_count)
        *fault_count = s.faults.count;
    free(s.faults.listed.items);
    free(s.left_over.listed.items);
    arena_free(&s.scratch);
    arena_free(&s.messages);
    dat_set_close(&set);
    return status;
}
