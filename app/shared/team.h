// Threads that all run one function, and the lock that they share.
#pragma once

#include <stddef.h>

enum {
    LARGEST_TEAM = 256
};

typedef struct team team;
typedef void team_work_fn(team *members, void *user);

size_t core_count(void);

// Runs `work` on this thread and on as many more as can be started, up to `size` in all, and waits.
void team_run(size_t size, team_work_fn *work, void *user);
void team_lock(team *members);
void team_unlock(team *members);
