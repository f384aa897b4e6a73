// What `nav` has to say of one file. Threads may each make one at once.
#pragma once

#include "cli/vtank/nav_options.h"

typedef struct {
    const app_context *context;
    const char *which, *out; // Either may be NULL.
    bool lists, thins;
    float tolerance;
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
} nav_counts;

typedef struct {
    nav_counts counts;
    buffer text; // For people, or a line of JSON. The caller frees it.
    acd_error error;
} nav_report;

void nav_report_file(const nav_request *request, const char *path, nav_report *report);
