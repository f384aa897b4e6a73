#include "shared/online.h"

#include <string.h>

#ifdef _WIN32
#include "shared/system.h"

#include <conio.h>
#include <signal.h>
#include <windows.h>

bool prompt_for_password(const char *prompt, char *text, size_t size) {
    enum {
        CTRL_C = 3,
        LONGEST = 256
    };
    if (!is_terminal(stderr))
        return false;
    fputs(prompt, stderr);
    wchar_t typed[LONGEST];
    size_t length = 0;
    wint_t key;
    while ((key = _getwch()) != '\r' && key != CTRL_C && key != WEOF) {
        if (key == '\b')
            length -= length > 0;
        else if (length + 1 < LONGEST)
            typed[length++] = key;
    }
    typed[key == '\r' ? length : 0] = 0;
    if (!WideCharToMultiByte(CP_UTF8, 0, typed, -1, text, (int)size, NULL, NULL))
        text[size - 1] = 0;
    SecureZeroMemory(typed, sizeof typed);
    fputc('\n', stderr);
    if (key == CTRL_C)
        raise(SIGINT);
    return key != WEOF;
}
#else
#include <fcntl.h>
#include <signal.h>
#include <termios.h>
#include <unistd.h>

static void end_the_read(int number) {
    (void)number;
}

// Standard input may be the script, so this goes to the terminal itself.
bool prompt_for_password(const char *prompt, char *text, size_t size) {
    struct termios usual;
    int terminal = open("/dev/tty", O_RDWR);
    if (terminal < 0)
        return false;
    if (tcgetattr(terminal, &usual) != 0) {
        close(terminal);
        return false;
    }
    struct termios quiet = usual;
    quiet.c_lflag = (quiet.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
    // Ctrl-C must not leave the terminal without its echo.
    struct sigaction before;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = end_the_read}, &before);
    tcsetattr(terminal, TCSAFLUSH, &quiet);
    ssize_t length =
        write(terminal, prompt, strlen(prompt)) < 0 ? 0 : read(terminal, text, size - 1);
    tcsetattr(terminal, TCSAFLUSH, &usual);
    sigaction(SIGINT, &before, NULL);
    close(terminal);
    if (length < 0)
        raise(SIGINT);
    text[length > 0 ? length : 0] = 0;
    text[strcspn(text, "\r\n")] = 0;
    return true;
}
#endif
