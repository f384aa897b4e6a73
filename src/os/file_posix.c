#include "os/file.h"

#ifndef _WIN32

#include "base/words.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *map_descriptor(int descriptor, mapped_file *file) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return "it is not a regular file";
    if (status.st_size == 0)
        return NULL;
    void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, descriptor, 0);
    if (bytes == MAP_FAILED) // NOLINT(performance-no-int-to-ptr): the system's constant
        return strerror(errno);
    *file = (mapped_file){bytes, (size_t)status.st_size};
    return NULL;
}

acd_status file_map(const char *path, mapped_file *file, acd_error *error) {
    *file = (mapped_file){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const char *cause = descriptor < 0 ? strerror(errno) : map_descriptor(descriptor, file);
    if (descriptor >= 0)
        close(descriptor);
    if (cause)
        return error_set(error, ACD_ERROR_IO, "%s: cannot be opened: %s", path, cause);
    return ACD_OK;
}

void file_unmap(mapped_file *file) {
    if (file->bytes)
        munmap((void *)file->bytes, file->size);
    *file = (mapped_file){0};
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

bool folder_list(const char *folder, buffer *names) {
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        buffer_add(names, entry->d_name, strlen(entry->d_name) + 1);
    closedir(listing);
    return true;
}

bool folder_make(const char *path) {
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

FILE *file_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool file_sync(FILE *stream) {
    return fsync(fileno(stream)) == 0 || errno == EINVAL;
}

void file_follow_link(const char *path, buffer *target) {
    enum {
        MOST_LINKS = 40
    };
    size_t start = target->size;
    buffer_text(target, path);
    char link[PATH_MAX];
    for (int i = 0; i < MOST_LINKS && !target->failed; i++) {
        const char *current = target->bytes + start, *slash = strrchr(current, '/');
        ssize_t length = readlink(current, link, sizeof link);
        if (length <= 0)
            return;
        // A relative link starts from its own folder.
        target->size = start + (slash && *link != '/' ? (size_t)(slash + 1 - current) : 0);
        buffer_add(target, link, (size_t)length);
    }
}

bool file_is_read_only(const char *path) {
    return access(path, F_OK) == 0 && access(path, W_OK) != 0;
}

bool file_replace(const char *from, const char *to) {
    struct stat status;
    if (stat(to, &status) == 0)
        chmod(from, status.st_mode & 0777); // Some file systems have no permissions to set.
    return rename(from, to) == 0;
}

void file_remove(const char *path) {
    unlink(path);
}

FILE *file_standard_stream(bool output) {
    return output ? stdout : stdin;
}

bool file_identify(const char *path, file_id *id) {
    struct stat status;
    int problem =
        file_is_standard_stream(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status);
    if (problem)
        return false;
    *id = (file_id){(uint64_t)status.st_dev, status.st_ino};
    return S_ISREG(status.st_mode) || S_ISDIR(status.st_mode);
}

uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
#ifdef __APPLE__
    uint64_t nanoseconds = (uint64_t)status.st_mtimensec;
#else
    uint64_t nanoseconds = (uint64_t)status.st_mtim.tv_nsec;
#endif
    uint64_t written = (uint64_t)status.st_mtime * 1000000000u + nanoseconds;
    return (written * 31 + (uint64_t)status.st_size) * 31 + status.st_ino;
}

bool file_names_match(const char *a, const char *b) {
#ifdef __APPLE__
    return same_word(a, b);
#else
    return strcmp(a, b) == 0;
#endif
}

bool file_delete_on_exit(FILE *stream, bool wanted) {
    (void)stream;
    (void)wanted;
    return false;
}

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

// A bit for each that was not blocked already.
held_signals file_hold_signals(void) {
    sigset_t ending, before;
    sigemptyset(&ending);
    for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++)
        sigaddset(&ending, ENDING_SIGNALS[i]);
    pthread_sigmask(SIG_BLOCK, &ending, &before);
    held_signals held = 0;
    for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++)
        if (!sigismember(&before, ENDING_SIGNALS[i]))
            held |= 1u << i;
    return held;
}

void file_release_signals(held_signals held) {
    sigset_t ending;
    sigemptyset(&ending);
    for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++)
        if (held >> i & 1)
            sigaddset(&ending, ENDING_SIGNALS[i]);
    pthread_sigmask(SIG_UNBLOCK, &ending, NULL);
}

#endif
