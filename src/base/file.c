#include "base/file.h"

#include <acdream/text.h>

#include <errno.h>
#include <string.h>

enum {
    TEMPORARY_NAMES = 1000,
};

static bool is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *file_label(const char *path) {
    return is_standard_stream(path) ? "standard input" : path;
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

static acd_status read_file(const char *path, unsigned most_mib, bool text, buffer *bytes,
                            acd_error *error) {
    bool standard = is_standard_stream(path);
    if (!standard && file_is_folder(path))
        return error_set(error, ACD_ERROR_IO, "%s: is a folder, not a file", path);
    FILE *stream = standard ? file_standard_stream(false) : file_open(path, "rb");
    if (!stream)
        return error_set(error, errno == ENOENT ? ACD_ERROR_NOT_FOUND : ACD_ERROR_IO,
                         "%s: cannot be opened: %s", path, strerror(errno));
    acd_status status = read_stream(stream, most_mib, text, bytes, error);
    if (!standard)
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

static bool write_all(FILE *stream, const void *bytes, size_t size) {
    return (size == 0 || fwrite(bytes, 1, size, stream) == size) && fflush(stream) == 0;
}

static bool write_and_close(FILE *stream, const void *bytes, size_t size, bool sync) {
    bool written = write_all(stream, bytes, size) && (!sync || file_sync(stream));
    int cause = errno;
    bool closed = fclose(stream) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

static FILE *open_temporary(const char *path, buffer *name) {
    for (int i = 0; i < TEMPORARY_NAMES; i++) {
        name->size = 0;
        buffer_format(name, "%s.%d.tmp", path, i);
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

static bool write_by_renaming(const char *path, const void *bytes, size_t size) {
    buffer target = {0}, name = {0};
    file_follow_link(path, &target);
    errno = ENOMEM;
    FILE *stream = target.failed ? NULL : open_temporary(target.bytes, &name);
    bool done = stream && write_and_close(stream, bytes, size, true) &&
                file_replace(name.bytes, target.bytes);
    int cause = errno;
    if (stream && !done)
        file_remove(name.bytes);
    buffer_free(&target);
    buffer_free(&name);
    errno = cause;
    return done;
}

acd_status acd_write_file(const char *path, const void *bytes, size_t size, acd_error *error) {
    bool done;
    if (is_standard_stream(path)) {
        done = write_all(file_standard_stream(true), bytes, size);
    } else if (file_is_special(path)) {
        FILE *stream = file_open(path, "wb");
        done = stream && write_and_close(stream, bytes, size, false);
    } else {
        done = write_by_renaming(path, bytes, size);
    }
    if (done)
        return ACD_OK;
    if (errno == ENOMEM)
        return error_no_memory(error);
    return error_set(error, ACD_ERROR_IO, "%s: cannot be written: %s",
                     is_standard_stream(path) ? "standard output" : path, strerror(errno));
}
