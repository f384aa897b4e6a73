#include "shared/system.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum {
    LONGEST_COMMAND = 32767,
    EXIT_NO_MEMORY = 2,
};

int main(int count, char **words);
int wmain(int count, wchar_t **wide_words, wchar_t **wide_environment);

// Has the C runtime expand *.csv, which neither of Windows' shells does.
int _dowildcard = -1;

// Set once, before main.
static char **environment;
static UINT usual_code_page;

static bool widen(const char *text, wchar_t *wide, int size) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, size))
        return true;
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

// A list that ends in NULL. It lasts as long as the program.
static char **narrow_all(wchar_t **wide) {
    size_t count = 0;
    while (wide[count])
        count++;
    char **all = calloc(count + 1, sizeof *all);
    for (size_t i = 0; all && i < count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        all[i] = malloc((size_t)size);
        if (!all[i])
            return NULL;
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, all[i], size, NULL, NULL);
    }
    return all;
}

// The console belongs to the shell, and outlives this program.
static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(usual_code_page);
}

static BOOL WINAPI restore_console_on_break(DWORD event) {
    (void)event;
    SetConsoleOutputCP(usual_code_page);
    return FALSE;
}

// The program starts here, so that main gets UTF-8 and writes the same bytes as elsewhere.
int wmain(int count, wchar_t **wide_words, wchar_t **wide_environment) {
    char **words = narrow_all(wide_words);
    environment = narrow_all(wide_environment);
    if (!words || !environment) {
        fputs("acdream: out of memory\n", stderr);
        return EXIT_NO_MEMORY;
    }
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    usual_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCtrlHandler(restore_console_on_break, TRUE);
    atexit(restore_console);
    return main(count, words);
}

const char *environment_text(const char *name) {
    size_t length = strlen(name);
    for (char **entry = environment; *entry; entry++)
        if (_strnicmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return (*entry)[length + 1] ? *entry + length + 1 : NULL;
    return NULL;
}

bool path_of_program(char path[PATH_SIZE]) {
    wchar_t wide[PATH_SIZE];
    DWORD length = GetModuleFileNameW(NULL, wide, PATH_SIZE);
    return length > 0 && length < PATH_SIZE &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, PATH_SIZE, NULL, NULL);
}

bool path_made_absolute(const char *path, char absolute[PATH_SIZE]) {
    wchar_t wide[PATH_SIZE], whole[PATH_SIZE];
    return widen(path, wide, PATH_SIZE) && _wfullpath(whole, wide, PATH_SIZE) &&
           WideCharToMultiByte(CP_UTF8, 0, whole, -1, absolute, PATH_SIZE, NULL, NULL);
}

size_t core_count(void) {
    SYSTEM_INFO machine;
    GetSystemInfo(&machine);
    return machine.dwNumberOfProcessors;
}

// Not _isatty, for which NUL is a terminal.
bool is_terminal(FILE *stream) {
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &(DWORD){0});
}

// As the C runtime takes it apart again: backslashes are doubled only before a quote.
static char *add_quoted(char *at, const char *word) {
    *at++ = '"';
    for (size_t backslashes = 0;; word++) {
        if (*word == '"' || !*word) {
            size_t added = backslashes + (*word == '"');
            at = (char *)memset(at, '\\', added) + added;
        }
        if (!*word)
            break;
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        *at++ = *word;
    }
    *at++ = '"';
    *at++ = ' ';
    return at;
}

static bool join_words(char *const *words, wchar_t wide[LONGEST_COMMAND]) {
    char line[LONGEST_COMMAND], *end = line;
    for (; *words; words++) {
        if ((size_t)(end - line) + 2 * strlen(*words) + 4 > sizeof line) {
            errno = E2BIG;
            return false;
        }
        end = add_quoted(end, *words);
    }
    *end = 0;
    return widen(line, wide, LONGEST_COMMAND);
}

// Windows cannot replace a program, so this one waits for the other and leaves Ctrl-C to it.
void become_program(char *const *words) {
    wchar_t line[LONGEST_COMMAND];
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    if (!join_words(words, line))
        return;
    if (!CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) {
        errno = GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : ENOEXEC;
        return;
    }
    SetConsoleCtrlHandler(NULL, TRUE);
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    exit((int)status);
}

#endif
