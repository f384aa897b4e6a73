// CPU time to list every route of the players' VTank files that the tests unpack, on one thread.
#include "suite.h"

#include "os/file.h"

#include <math.h>

typedef struct {
    size_t files, routes, nodes;
} listing;

static acd_status list_file(void *user, const char *path, acd_error *error) {
    listing *sum = user;
    acd_nav_file *file;
    acd_status status = acd_nav_file_read(path, &file, error);
    for (size_t i = 0; status == ACD_OK && acd_nav_file_get(file, i); i++) {
        sum->routes++;
        sum->nodes += acd_nav_file_get(file, i)->nav->count;
    }
    sum->files++;
    acd_nav_file_free(file);
    return status;
}

void bench_listing(const suite *s) {
    static const char *const EXTENSIONS[] = {".nav", ".met", ".af", NULL};
    if (!file_is_folder(PLAYERS_FILES_DIR)) {
        puts("skipped: those files are not shipped");
        return;
    }
    double best = INFINITY;
    for (passes p = passes_begin(s); passes_more(&p);) {
        listing sum = {0};
        double began = process_cpu_seconds();
        check(folder_visit(PLAYERS_FILES_DIR, EXTENSIONS, list_file, &sum, &failure));
        best = fmin(best, process_cpu_seconds() - began);
        expect(sum.files == 936 && sum.routes == 3643 && sum.nodes == 101724,
               "the counts are wrong");
    }
    report(s, best * 1e3, "ms", "936 files with 3,643 routes");
}
