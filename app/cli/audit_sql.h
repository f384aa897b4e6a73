// A builder's SQL on the command line of `audit` and `map`.
#pragma once

#include "cli/audits.h"

// SQL among the words becomes a --scene, so that every check of inputs sees it. Reorders the words.
acd_status take_sql_words(arguments *args, acd_error *error);
// Reads the scene that is named, over its base, and keeps its rows if it is SQL.
acd_status read_content(audit_batch *batch, const arguments *args, acd_error *error);
// Opens the world, unless there is SQL and no data files are named, and reads the scene and the
// traveller. It refuses an --out that could not be written.
acd_status open_content(audit_batch *batch, const arguments *args, acd_error *error);
// For --out, once the audits are done.
acd_status write_mended(const audit_batch *batch, const char *path, size_t *rows, acd_error *error);
