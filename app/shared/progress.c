#include "shared/progress.h"

#include "shared/system.h"

#include <acdream/socket.h>

enum {
    BAR_WIDTH = 30,
    PROGRESS_WIDTH = 72, // The bar and its words.
};

progress progress_begin(size_t count, const char *units) {
    return (progress){units, count, is_terminal(stderr), acd_clock()};
}

void progress_show(progress *p, size_t done) {
    double now = acd_clock(), since = now - (p->last_shown > 0 ? p->last_shown : p->began);
    if (done == p->count || since < (p->on_terminal ? 0.2 : 10))
        return;
    p->last_shown = now;
    char bar[BAR_WIDTH + 1] = "";
    for (size_t i = 0; i < BAR_WIDTH; i++)
        bar[i] = i * p->count < done * BAR_WIDTH ? '#' : '.';
    fprintf(stderr, "[%s] %zu of %zu %s in %.0f s%c", bar, done, p->count, p->units, now - p->began,
            p->on_terminal ? '\r' : '\n');
}

void progress_hide(const progress *p) {
    if (p->on_terminal && p->last_shown > 0)
        fprintf(stderr, "%*s\r", PROGRESS_WIDTH, "");
}
