// Gathering what a page shows.
#pragma once

#include "cli/audits.h"
#include "cli/map/page.h"

// The paths of --trace, --route, and --from with --to. `scripts` are those of --route.
// ACD_ERROR_BLOCKED if the journey has no route.
acd_status gather_paths(page_content *page, app_context *context, const arguments *args,
                        script_run *scripts, acd_error *error);
// Once the page has its map: the marks of the scene, the paths and the audits, sorted by kind, and
// the links between them.
acd_status gather_marks(page_content *page, const audit_batch *batch, acd_error *error);
