#include "shared/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    MOMENT_MILLISECONDS = 10
};

// Signal numbers, or 0. A closed terminal is apart, since a shell passes that one on a second time.
static atomic_int request, closing;
static atomic_bool acknowledged;

#ifdef _WIN32
#include <windows.h>

static BOOL WINAPI note_event(DWORD event) {
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) {
        request = SIGINT;
        return TRUE;
    }
    // The program is ended as soon as this returns, and after five seconds in any case.
    closing = SIGTERM;
    Sleep(INFINITE);
    return TRUE;
}

void interrupt_catch(void) {
    static bool is_set; // A second call would wait for a handler that is running.
    if (!is_set)
        is_set = SetConsoleCtrlHandler(note_event, TRUE);
}

bool interrupt_is_urgent(void) {
    return closing;
}

bool interrupt_await(void) {
    Sleep(MOMENT_MILLISECONDS);
    return interrupt_is_pending();
}

void interrupt_obey(void) {
    exit((int)STATUS_CONTROL_C_EXIT);
}
#else
#include <time.h>
#include <unistd.h>

// Then the program ends anyhow, for nobody may be reading its pipe.
#define LAST_WORDS_SECONDS 10

static void note_signal(int number) {
    if (number == SIGHUP)
        closing = number;
    else
        request = number;
}

void interrupt_catch(void) {
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction before;
        sigaction(numbers[i], NULL, &before);
        if (numbers[i] != SIGHUP || before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
    }
}

bool interrupt_is_urgent(void) {
    return false;
}

bool interrupt_await(void) {
    nanosleep(&(struct timespec){.tv_nsec = MOMENT_MILLISECONDS * 1000000L}, NULL);
    if (!interrupt_is_pending())
        return false;
    alarm(LAST_WORDS_SECONDS);
    return true;
}

void interrupt_obey(void) {
    int number = request ? request : closing;
    signal(number, SIG_DFL);
    raise(number);
    _Exit(128 + number);
}
#endif

bool interrupt_is_pending(void) {
    return request || (closing && !acknowledged);
}

void interrupt_acknowledge(void) {
    acknowledged = true;
    request = 0;
}
