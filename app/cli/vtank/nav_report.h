// What `nav` has to say of one file. Threads may each make one at once.
#pragma once

#include "cli/vtank/nav_needs.h"
#include "cli/vtank/nav_options.h"

typedef struct {
    const app_context *context;
    const char *which, *out; // Either may be NULL.
    bool lists, thins;
    float tolerance;
    bool finds_skills;
    bool as_table; // A row for each file, in place of its problems.
} nav_request;

// From the best to the worst.
typedef enum {
    FILE_EMPTY,
    FILE_PASSES,
    FILE_UNCHECKED,
    FILE_NO_DATA,
    FILE_MENDABLE,
    FILE_FAILS,
    FILE_UNREADABLE,
    FILE_VERDICTS,
} file_verdict;

extern const char *const FILE_VERDICT_NAMES[FILE_VERDICTS];

typedef struct {
    file_verdict verdict;
    size_t routes, nodes, faults, faults_left, unchecked;
    size_t skipped; // Nodes that do more than speak.
} nav_counts;

typedef struct {
    nav_counts counts;
    file_needs needs;
    buffer text; // For people, or a line of JSON. The caller frees it.
    acd_error error;
} nav_report;

void nav_report_file(const nav_request *request, const char *path, nav_report *report);
