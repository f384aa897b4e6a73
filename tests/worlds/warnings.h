// A stage that keeps what its world warns of.
#pragma once

#include "support/stage.h"

#include <stdio.h>

typedef struct {
    int count;
    char last[512];
} warnings;

static inline void keep_warning(void *user, const char *line) {
    warnings *kept = user;
    kept->count++;
    snprintf(kept->last, sizeof kept->last, "%s", line);
}

static inline stage stage_build_warning(world_builder *w, const char *name, warnings *kept) {
    test_path folder = scratch_folder(name);
    wb_save(w, folder.text);
    *kept = (warnings){0};
    return stage_open_with(folder.text,
                           &(acd_world_options){.warn = keep_warning, .warn_user = kept});
}

#define assert_warned_once(kept, part)                                                             \
    do {                                                                                           \
        assert_contains((kept)->last, part);                                                       \
        assert_int_equal((kept)->count, 1);                                                        \
    } while (0)
