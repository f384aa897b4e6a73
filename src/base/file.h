// The file system, behind one face for POSIX and Windows. Paths are UTF-8.
#pragma once

#include "base/buffer.h"

#include <stdio.h>

// docs/commands.md lists these with the other limits.
enum {
    LARGEST_TRACE_MIB = 1024,
    LARGEST_TEXT_MIB = 256,
    LARGEST_JSON_MIB = 64,
};

typedef struct {
    const uint8_t *bytes;
    size_t size;
} mapped_file;

// Read-only, and shared with other programs. An empty file maps to a size of 0.
acd_status file_map(const char *path, mapped_file *file, acd_error *error);
void file_unmap(mapped_file *file);

// The whole file, or standard input for "-".
acd_status file_read(const char *path, buffer *bytes, acd_error *error);
// The same, but of a file that is plainly no text it reads only enough to show that.
acd_status file_read_as_text(const char *path, unsigned most_mib, buffer *bytes, acd_error *error);
// What to call a path in a message.
const char *file_label(const char *path);

bool file_is_folder(const char *path);
// Looks in `folder` for `name` in any letter case, and writes the whole path to `path`.
bool file_find(const char *folder, const char *name, buffer *path);

// What file_posix.c and file_windows.c supply for the rest. Failures set errno.
FILE *file_open(const char *path, const char *mode);
bool file_sync(FILE *stream);
// Adds the path of the file itself, if `path` is a symbolic link to one, and otherwise `path`.
void file_follow_link(const char *path, buffer *target);
// `to` keeps its permissions, and is not replaced if it is read-only.
bool file_replace(const char *from, const char *to);
void file_remove(const char *path);
// A device or a pipe, which must be written to and not replaced.
bool file_is_special(const char *path);
FILE *file_standard_stream(bool output);
