#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

void check_near(double value, double expected, double tolerance, const char *what, const char *file,
                int line) {
    if (fabs(value - expected) <= tolerance)
        return;
    print_error("%s is %.9g, not within %g of %.9g\n", what, value, tolerance, expected);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("\"%s\" does not contain \"%s\"\n", text, part);
    _fail(file, line);
}

void check_ok(acd_status status, const acd_error *error, const char *file, int line) {
    if (status == ACD_OK)
        return;
    print_error("status %d: %s\n", (int)status, error ? error->message : "");
    _fail(file, line);
}

test_path path_in(const char *folder, const char *name) {
    test_path path;
    int length = snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    assert_in_range(length, 0, sizeof path.text - 1);
    return path;
}

test_path scratch_folder(const char *name) {
    test_path path = path_in(SCRATCH_DIR, name);
    mkdir(path.text, 0777);
    return path;
}

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}
