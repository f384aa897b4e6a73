// The file system, behind one face for POSIX and Windows. Paths are UTF-8.
#pragma once

#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#define FILE_SEPARATORS "/\\:"
#else
#define FILE_SEPARATORS "/"
#endif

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

static inline bool file_is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

// `cause` is an errno.
acd_status file_cannot_write(const char *path, int cause, acd_error *error);
// By opening a draft of it, which is discarded.
acd_status file_check_writable(const char *path, acd_error *error);

// A file that is being written. It has a name of its own until it is kept, unless it is a device
// or a pipe.
typedef struct {
    FILE *stream;
    buffer target, name;
    bool is_deleted_on_exit;
} file_draft;

typedef enum {
    DRAFT_PLAIN,     // NAME.tmp
    DRAFT_RECORDING, // NAME.part, which is worth having even if it is never finished.
    DRAFT_DAT,       // The only kind that may replace a DAT file.
} draft_kind;

// Call draft_discard either way, or on success draft_keep.
acd_status draft_open(file_draft *draft, const char *path, draft_kind kind, acd_error *error);
// Returns an errno, or 0.
int draft_keep(file_draft *draft);
void draft_discard(file_draft *draft);

bool file_is_folder(const char *path);
// Close it unless it is standard input.
acd_status file_open_input(const char *path, FILE **stream, acd_error *error);

// ---- folder.c

// In any letter case. `extension` has its point.
bool path_has_extension(const char *path, const char *extension);
static inline bool path_names_vtank_file(const char *path) {
    return path_has_extension(path, ".nav") || path_has_extension(path, ".met") ||
           path_has_extension(path, ".af");
}
// Looks in `folder` for `name` in any letter case, and writes the whole path to `path`.
bool file_find(const char *folder, const char *name, buffer *path);
// Visits the files in a folder and all below it that have one of the `extensions`, which end with
// NULL, in the order of their names. Names that begin with a point are passed over. It stops at the
// first failure.
typedef acd_status file_visitor(void *user, const char *path, acd_error *error);
acd_status folder_visit(const char *folder, const char *const *extensions, file_visitor *visit,
                        void *user, acd_error *error);

// What file_posix.c and file_windows.c supply for the rest. Failures set errno.
FILE *file_open(const char *path, const char *mode);
// Adds each name in a folder, with its terminator.
bool folder_list(const char *folder, buffer *names);
// Succeeds too if something of that name is there.
bool folder_make(const char *path);
bool file_sync(FILE *stream);
// Adds the path that a symbolic link leads to, whether or not a file is there, or else `path`.
void file_follow_link(const char *path, buffer *target);
bool file_is_read_only(const char *path);
// `to` keeps its permissions.
bool file_replace(const char *from, const char *to);
void file_remove(const char *path);
// A device or a pipe, which must be written to and not replaced.
bool file_is_special(const char *path);
FILE *file_standard_stream(bool output);

typedef struct {
    uint64_t device, number;
} file_id;

// Of a file or a folder, or for "-" the file that standard input reads. False for anything else.
bool file_identify(const char *path, file_id *id);
// A number that changes whenever the file is written or replaced, or 0 if it is not there.
uint64_t file_stamp(const char *path);
// Whether they are one name in a folder.
bool file_names_match(const char *a, const char *b);

// An interruption must leave no draft. Windows can delete a new file when its program ends, and
// returns whether it took the order.
bool file_delete_on_exit(FILE *stream, bool wanted);
// POSIX can make Ctrl-C, SIGTERM and a closed terminal wait between these two.
typedef unsigned held_signals;
held_signals file_hold_signals(void);
void file_release_signals(held_signals held);
