// An audit on a thread, and its findings made ready to be shown. {0} has made none.
#pragma once

#include "base/arena.h"
#include "common/job.h"
#include "common/paths.h"
#include "hud/notices.h"

#include <acdream/audit.h>

enum {
    MOST_AUDITED = 8 // Landblocks. Of SQL that has more, only the one at hand is audited.
};

typedef struct {
    const char *message, *source; // The second is such as "vault.sql:12", or "".
    bool is_fault;
    acd_position position, mended; // Either may be in cell 0.
    acd_position eye;              // From where it can be seen, facing it; or in cell 0.
    float pitch;                   // Of that.
    acd_position entrance;         // Of its landblock, or in cell 0.
    size_t first_step, step_count; // Its trace, in `steps`.
} shown_finding;

typedef struct {
    ARRAY(shown_finding) findings; // The faults first.
    size_t faults;
    ARRAY(acd_position) steps;
    uint32_t landblocks[MOST_AUDITED];
    size_t landblock_count;
    acd_status status;
    acd_error error;
    arena texts;
} audit_report;

// It points into itself, so it stays where it is.
typedef struct {
    bool is_wanted, has_report;
    audit_report report;
    int chosen; // Or -1.

    thread_job job; // The rest is its own.
    atomic_bool is_cancelled;
    acd_world *world;
    acd_body_options body;
    file_path path;
    uint32_t landblock;
    audit_report coming;
} finding_list;

// Begins an audit if one `is_wanted`, and takes one that is done. `path` is the scene's, or "" for
// the one beside the data files.
void findings_update(finding_list *list, acd_world *world, const acd_body_options *body,
                     const char *path, uint32_t landblock, notices *out);
// NULL if none is.
const shown_finding *findings_chosen(const finding_list *list);
// On or back, and round at the ends.
void findings_step(finding_list *list, int rows);
void findings_free(finding_list *list);
