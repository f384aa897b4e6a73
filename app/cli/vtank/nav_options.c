#include "cli/vtank/nav_options.h"

static const char *const KINDS[] = {"", "circular", "linear", "follow", "once"};
static_assert(COUNT_OF(KINDS) == ACD_NAV_ONCE + 1, "a name for each kind of route");

acd_status option_tolerance(const arguments *args, float *tolerance, acd_error *error) {
    return option_number(args, "tolerance", 0.1f, 1000, tolerance, error);
}

const char *nav_kind_name(acd_nav_kind kind) {
    return KINDS[kind];
}

acd_status parse_nav_kind(const char *name, acd_nav_kind *kind, acd_error *error) {
    for (*kind = ACD_NAV_CIRCULAR; *kind <= ACD_NAV_ONCE; ++*kind)
        if (*kind != ACD_NAV_FOLLOW && same_word(name, KINDS[*kind]))
            return ACD_OK;
    return error_set(error, ACD_ERROR_ARGUMENT, "--kind is once, linear or circular, not \"%.40s\"",
                     name);
}

acd_status choose_route(const acd_nav_file *file, const char *which, const char *flag,
                        size_t *index, acd_error *error) {
    acd_status status = acd_nav_file_find(file, which, index, error);
    if (status == ACD_OK || which || !acd_nav_file_get(file, 0))
        return status;
    char advice[32];
    snprintf(advice, sizeof advice, " (%s N)", flag);
    return add_advice(error, advice);
}
