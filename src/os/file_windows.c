#include "os/file.h"

#ifdef _WIN32

#include "base/words.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>
#include <windows.h>

enum {
    LONGEST_PATH = 4096,
    PREFIX_ROOM = 8,
    LONGEST_PLAIN_PATH = MAX_PATH - 12,
};

typedef struct {
    wchar_t text[PREFIX_ROOM + LONGEST_PATH];
} wide_path;

// Devices start \\.\, and paths that are already free of MAX_PATH start \\?\.
static bool starts_with_mark(const wchar_t *path, wchar_t mark) {
    return path[0] == '\\' && path[1] == '\\' && path[2] == mark && path[3] == '\\';
}

// The whole path in UTF-16, in the form that passes MAX_PATH if it must. Or NULL, with errno set.
static const wchar_t *widen(const char *path, wide_path *room) {
    wchar_t given[LONGEST_PATH], *whole = room->text + PREFIX_ROOM;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, LONGEST_PATH)) {
        errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
        return NULL;
    }
    DWORD length = GetFullPathNameW(given, LONGEST_PATH, whole, NULL);
    if (length == 0 || length >= LONGEST_PATH) {
        errno = length ? ENAMETOOLONG : ENOENT;
        return NULL;
    }
    if (length < LONGEST_PLAIN_PATH || starts_with_mark(whole, '?') || starts_with_mark(whole, '.'))
        return whole;
    bool on_network = whole[0] == '\\';
    const wchar_t *prefix = on_network ? L"\\\\?\\UNC" : L"\\\\?\\";
    return wmemcpy(whole + on_network - wcslen(prefix), prefix, wcslen(prefix));
}

static int errno_of(DWORD problem) {
    switch (problem) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        return EACCES;
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_COMMITMENT_LIMIT:
        return ENOMEM;
    default:
        return EIO;
    }
}

// Others may read and write it meanwhile: the game keeps its data files open.
static int open_descriptor(const char *path, int flags) {
    wide_path room;
    const wchar_t *wide = widen(path, &room);
    int descriptor =
        wide ? _wopen(wide, flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE) : -1;
    if (descriptor < 0 && errno == EACCES && file_is_folder(path))
        errno = EISDIR;
    return descriptor;
}

static const char *map_handle(HANDLE handle, mapped_file *file) {
    LARGE_INTEGER size;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileSizeEx(handle, &size))
        return "it is not a regular file";
    if (size.QuadPart == 0)
        return NULL;
    HANDLE mapping = CreateFileMappingW(handle, NULL, PAGE_READONLY, 0, 0, NULL);
    void *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL;
    const char *cause = bytes ? NULL : strerror(errno_of(GetLastError()));
    if (mapping)
        CloseHandle(mapping);
    if (bytes)
        *file = (mapped_file){bytes, (size_t)size.QuadPart};
    return cause;
}

acd_status file_map(const char *path, mapped_file *file, acd_error *error) {
    *file = (mapped_file){0};
    int descriptor = open_descriptor(path, _O_RDONLY);
    const char *cause =
        descriptor < 0 ? strerror(errno) : map_handle((HANDLE)_get_osfhandle(descriptor), file);
    if (descriptor >= 0)
        _close(descriptor);
    if (cause)
        return error_set(error, ACD_ERROR_IO, "%s: cannot be opened: %s", path, cause);
    return ACD_OK;
}

void file_unmap(mapped_file *file) {
    if (file->bytes)
        UnmapViewOfFile(file->bytes);
    *file = (mapped_file){0};
}

static bool has_attribute(const char *path, DWORD wanted) {
    wide_path room;
    const wchar_t *wide = widen(path, &room);
    DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & wanted;
}

bool file_is_folder(const char *path) {
    return has_attribute(path, FILE_ATTRIBUTE_DIRECTORY);
}

bool file_is_special(const char *path) {
    wide_path room;
    const wchar_t *wide = widen(path, &room);
    return wide && (starts_with_mark(wide, '.') || file_is_folder(path));
}

static void join(buffer *path, const char *folder, const char *name) {
    bool is_ended = folder[0] && strchr(FILE_SEPARATORS, folder[strlen(folder) - 1]);
    path->size = 0;
    buffer_format(path, "%s%s%s", folder, is_ended ? "" : "\\", name);
}

bool folder_list(const char *folder, buffer *names) {
    wide_path room;
    WIN32_FIND_DATAW entry;
    buffer all = {0};
    join(&all, folder, "*");
    const wchar_t *pattern = all.failed ? NULL : widen(all.bytes, &room);
    HANDLE listing = pattern ? FindFirstFileW(pattern, &entry) : INVALID_HANDLE_VALUE;
    names->failed |= all.failed;
    buffer_free(&all);
    if (listing == INVALID_HANDLE_VALUE) {
        errno = EACCES;
        return false;
    }
    do {
        char name[3 * MAX_PATH];
        if (WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL))
            buffer_add(names, name, strlen(name) + 1);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return true;
}

bool folder_make(const char *path) {
    wide_path room;
    const wchar_t *wide = widen(path, &room);
    return wide && (_wmkdir(wide) == 0 || errno == EEXIST);
}

// With the right to delete it, which file_delete_on_exit needs.
static int create_descriptor(const char *path) {
    wide_path room;
    const wchar_t *wide = widen(path, &room);
    if (!wide)
        return -1;
    HANDLE handle = CreateFileW(wide, GENERIC_WRITE | DELETE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        errno = errno_of(GetLastError());
        return -1;
    }
    int descriptor = _open_osfhandle((intptr_t)handle, _O_WRONLY | _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0)
        CloseHandle(handle);
    return descriptor;
}

// Through a descriptor, because msvcrt's fopen does not know the mode "x".
FILE *file_open(const char *path, const char *mode) {
    bool reads = mode[0] == 'r';
    int flags = reads ? _O_RDONLY : _O_WRONLY | _O_CREAT | _O_TRUNC;
    int descriptor = strchr(mode, 'x') ? create_descriptor(path) : open_descriptor(path, flags);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, reads ? "rb" : "wb");
    if (descriptor >= 0 && !stream)
        _close(descriptor);
    return stream;
}

bool file_sync(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

// Making a link takes a privilege here, so they are rare, and one is replaced like a file.
void file_follow_link(const char *path, buffer *target) {
    buffer_text(target, path);
}

bool file_is_read_only(const char *path) {
    return has_attribute(path, FILE_ATTRIBUTE_READONLY);
}

bool file_replace(const char *from, const char *to) {
    wide_path rooms[2];
    const wchar_t *wide_from = widen(from, &rooms[0]), *wide_to = widen(to, &rooms[1]);
    if (!wide_from || !wide_to)
        return false;
    if (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING))
        return true;
    errno = errno_of(GetLastError());
    return false;
}

void file_remove(const char *path) {
    wide_path room;
    const wchar_t *wide = widen(path, &room);
    if (wide)
        DeleteFileW(wide);
}

FILE *file_standard_stream(bool output) {
    FILE *stream = output ? stdout : stdin;
    if (output)
        fflush(stream);
    _setmode(_fileno(stream), _O_BINARY);
    return stream;
}

static bool identify_handle(HANDLE handle, file_id *id) {
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &about))
        return false;
    *id = (file_id){about.dwVolumeSerialNumber,
                    (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow};
    return true;
}

bool file_identify(const char *path, file_id *id) {
    if (file_is_standard_stream(path))
        return identify_handle(GetStdHandle(STD_INPUT_HANDLE), id);
    wide_path room;
    const wchar_t *wide = widen(path, &room);
    if (!wide || starts_with_mark(wide, '.')) // To open a pipe would use it up.
        return false;
    HANDLE handle = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    bool known = identify_handle(handle, id);
    CloseHandle(handle);
    return known;
}

uint64_t file_stamp(const char *path) {
    wide_path room;
    const wchar_t *wide = widen(path, &room);
    WIN32_FILE_ATTRIBUTE_DATA data;
    if (!wide || !GetFileAttributesExW(wide, GetFileExInfoStandard, &data))
        return 0;
    FILETIME written = data.ftLastWriteTime;
    return ((uint64_t)written.dwHighDateTime << 32 | written.dwLowDateTime) * 31 +
           data.nFileSizeLow;
}

bool file_names_match(const char *a, const char *b) {
    return same_word(a, b);
}

// Not by a console handler: adding one waits for any that is running, as on a closed console.
held_signals file_hold_signals(void) {
    return 0;
}

void file_release_signals(held_signals held) {
    (void)held;
}

bool file_delete_on_exit(FILE *stream, bool wanted) {
    FILE_DISPOSITION_INFO disposition = {wanted};
    return SetFileInformationByHandle((HANDLE)_get_osfhandle(_fileno(stream)), FileDispositionInfo,
                                      &disposition, sizeof disposition);
}

#endif
