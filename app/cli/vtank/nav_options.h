// The options that the commands for VTank routes share.
#pragma once

#include "cli/cli.h"

#define TOLERANCE_OPTION                                                                           \
    {                                                                                              \
        "tolerance", "METRES",                                                                     \
            "how far a leg may pass from the points that it replaces (default 1.5)"                \
    }

// Leaves `*tolerance` alone if it is not given.
acd_status option_tolerance(const arguments *args, float *tolerance, acd_error *error);
const char *nav_kind_name(acd_nav_kind kind);
// Any but "follow".
acd_status parse_nav_kind(const char *name, acd_nav_kind *kind, acd_error *error);
// acd_nav_file_find, for the value of the option that is called `flag`.
acd_status choose_route(const acd_nav_file *file, const char *which, const char *flag,
                        size_t *index, acd_error *error);
