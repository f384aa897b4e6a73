// What every test includes: cmocka, and a few assertions of our own.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <acdream/base.h>

// The exit status of a test program whose data is absent.
enum {
    TEST_SKIPPED = 77
};

#define assert_near(value, expected, tolerance)                                                    \
    check_near((value), (expected), (tolerance), #value, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)
#define assert_ok(status, error) check_ok((status), (error), __FILE__, __LINE__)

void check_near(double value, double expected, double tolerance, const char *what, const char *file,
                int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_ok(acd_status status, const acd_error *error, const char *file, int line);

typedef struct {
    char text[1024];
} test_path;

// A folder of this name under the build tree, made if need be. Each test uses its own name.
test_path scratch_folder(const char *name);
test_path path_in(const char *folder, const char *name);
bool file_exists(const char *path);
