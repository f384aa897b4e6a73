#include "os/file.h"

#include <acdream/text.h>

#include <errno.h>
#include <string.h>

enum {
    TEMPORARY_NAMES = 1000,
    DAT_MAGIC_AT = 0x140,
    OLD_DAT_MAGIC_AT = 0x12C,
    MAGIC_SIZE = 4,
};

const char *file_label(const char *path) {
    return file_is_standard_stream(path) ? "standard input" : path;
}

// Four zero bytes in a row are in no text, not even UTF-16.
static bool is_binary(const char *bytes, size_t size) {
    size_t zeros = 0;
    for (size_t i = 0; i < size && zeros < 4; i++)
        zeros = bytes[i] ? 0 : zeros + 1;
    return zeros == 4;
}

static acd_status read_stream(FILE *stream, unsigned most_mib, bool text, buffer *bytes,
                              acd_error *error) {
    char piece[16384];
    for (bool more = true, first = true; more; first = false) {
        size_t size = fread(piece, 1, sizeof piece, stream);
        if (ferror(stream))
            return error_set(error, ACD_ERROR_IO, "cannot be read: %s", strerror(errno));
        if (bytes->size + size > (size_t)most_mib << 20)
            return error_set(error, ACD_ERROR_FORMAT, "is larger than the limit of %u MiB",
                             most_mib);
        buffer_add(bytes, piece, size);
        if (bytes->failed)
            return error_no_memory(error);
        more = size == sizeof piece && !(text && first && is_binary(piece, size));
    }
    return ACD_OK;
}

acd_status file_open_input(const char *path, FILE **stream, acd_error *error) {
    *stream = NULL;
    bool standard = file_is_standard_stream(path);
    if (!standard && file_is_folder(path))
        return error_set(error, ACD_ERROR_IO, "%s: is a folder, not a file", path);
    *stream = standard ? file_standard_stream(false) : file_open(path, "rb");
    if (!*stream)
        return error_set(error, errno == ENOENT ? ACD_ERROR_NOT_FOUND : ACD_ERROR_IO,
                         "%s: cannot be opened: %s", path, strerror(errno));
    return ACD_OK;
}

static acd_status read_file(const char *path, unsigned most_mib, bool text, buffer *bytes,
                            acd_error *error) {
    FILE *stream;
    acd_status status = file_open_input(path, &stream, error);
    if (status != ACD_OK)
        return status;
    status = read_stream(stream, most_mib, text, bytes, error);
    if (!file_is_standard_stream(path))
        fclose(stream);
    if (status == ACD_OK)
        return status;
    buffer_free(bytes);
    return error_prefix(error, status, "%s", file_label(path));
}

acd_status file_read(const char *path, buffer *bytes, acd_error *error) {
    return read_file(path, LARGEST_TRACE_MIB, false, bytes, error);
}

acd_status file_read_as_text(const char *path, unsigned most_mib, buffer *bytes, acd_error *error) {
    return read_file(path, most_mib, true, bytes, error);
}

acd_status file_cannot_write(const char *path, int cause, acd_error *error) {
    if (cause == ENOMEM)
        return error_no_memory(error);
    return error_set(error, ACD_ERROR_IO, "%s: cannot be written: %s",
                     file_is_standard_stream(path) ? "standard output" : path, strerror(cause));
}

static bool is_dat(const char *bytes, size_t size) {
    static const char MAGIC[MAGIC_SIZE] = {'B', 'T', 0, 0};
    return size >= DAT_MAGIC_AT + MAGIC_SIZE &&
           (memcmp(bytes + DAT_MAGIC_AT, MAGIC, MAGIC_SIZE) == 0 ||
            memcmp(bytes + OLD_DAT_MAGIC_AT, MAGIC, MAGIC_SIZE) == 0);
}

// By its bytes, so that no name or link hides it, and no list of the open worlds is needed.
static bool is_dat_file(const char *path) {
    char head[DAT_MAGIC_AT + MAGIC_SIZE];
    FILE *stream = file_open(path, "rb");
    if (!stream)
        return false;
    size_t size = fread(head, 1, sizeof head, stream);
    fclose(stream);
    return is_dat(head, size);
}

// Never a file that is there, which may be all that is left of an earlier run.
static FILE *open_unused(const char *path, const char *ending, buffer *name) {
    for (int i = 0; i < TEMPORARY_NAMES; i++) {
        name->size = 0;
        if (i == 0)
            buffer_format(name, "%s.%s", path, ending);
        else
            buffer_format(name, "%s.%d.%s", path, i, ending);
        if (name->failed) {
            errno = ENOMEM;
            return NULL;
        }
        FILE *stream = file_open(name->bytes, "wbx");
        if (stream || errno != EEXIST)
            return stream;
    }
    return NULL;
}

acd_status draft_open(file_draft *draft, const char *path, draft_kind kind, acd_error *error) {
    *draft = (file_draft){0};
    if (file_is_special(path)) {
        draft->stream = file_open(path, "wb");
        return draft->stream ? ACD_OK : file_cannot_write(path, errno, error);
    }
    // A rename would pass over the old file's protections, so they are looked at here.
    if (kind != DRAFT_DAT && is_dat_file(path))
        return error_set(error, ACD_ERROR_ARGUMENT, "%s: is a DAT file, which no output replaces",
                         path);
    if (file_is_read_only(path))
        return file_cannot_write(path, EACCES, error);
    // Beside the file that a link leads to, so that the link survives.
    file_follow_link(path, &draft->target);
    if (draft->target.failed)
        return error_no_memory(error);
    const char *ending = kind == DRAFT_RECORDING ? "part" : "tmp";
    draft->stream = open_unused(draft->target.bytes, ending, &draft->name);
    if (!draft->stream)
        return file_cannot_write(path, errno, error);
    if (kind != DRAFT_RECORDING)
        draft->is_deleted_on_exit = file_delete_on_exit(draft->stream, true);
    return ACD_OK;
}

static void draft_free(file_draft *draft) {
    buffer_free(&draft->target);
    buffer_free(&draft->name);
    draft->stream = NULL;
}

int draft_keep(file_draft *draft) {
    bool has_own_name = draft->name.size > 0;
    int cause = 0;
    // On the disk before it takes the name, or a power cut could leave that name empty.
    if (fflush(draft->stream) != 0 || (has_own_name && !file_sync(draft->stream)))
        cause = errno;
    if (draft->is_deleted_on_exit)
        file_delete_on_exit(draft->stream, false);
    if (fclose(draft->stream) != 0 && !cause)
        cause = errno;
    if (!cause && has_own_name && !file_replace(draft->name.bytes, draft->target.bytes))
        cause = errno;
    if (cause && has_own_name)
        file_remove(draft->name.bytes);
    draft_free(draft);
    return cause;
}

void draft_discard(file_draft *draft) {
    if (draft->stream)
        fclose(draft->stream);
    if (draft->stream && draft->name.size > 0)
        file_remove(draft->name.bytes);
    draft_free(draft);
}

// Returns an errno, or 0.
static int write_all(FILE *stream, const void *bytes, size_t size) {
    bool written = (size == 0 || fwrite(bytes, 1, size, stream) == size) && fflush(stream) == 0;
    return written ? 0 : errno;
}

static acd_status write_draft(const char *path, const void *bytes, size_t size, acd_error *error) {
    file_draft draft;
    acd_status status =
        draft_open(&draft, path, is_dat(bytes, size) ? DRAFT_DAT : DRAFT_PLAIN, error);
    int cause = status == ACD_OK ? write_all(draft.stream, bytes, size) : 0;
    if (status == ACD_OK && !cause)
        cause = draft_keep(&draft);
    else
        draft_discard(&draft);
    return cause ? file_cannot_write(path, cause, error) : status;
}

acd_status acd_write_file(const char *path, const void *bytes, size_t size, acd_error *error) {
    if (file_is_standard_stream(path)) {
        int cause = write_all(file_standard_stream(true), bytes, size);
        return cause ? file_cannot_write(path, cause, error) : ACD_OK;
    }
    if (file_is_special(path)) // A pipe may wait for ever, so Ctrl-C must get through.
        return write_draft(path, bytes, size, error);
    held_signals held = file_hold_signals();
    acd_status status = write_draft(path, bytes, size, error);
    file_release_signals(held);
    return status;
}
