#include "shared/team.h"

#include <stdbool.h>

#ifdef _WIN32
#include <process.h>
#include <windows.h>
typedef HANDLE member;
typedef SRWLOCK team_mutex;
#define UNLOCKED SRWLOCK_INIT
#else
#include <pthread.h>
#include <unistd.h>
typedef pthread_t member;
typedef pthread_mutex_t team_mutex;
#define UNLOCKED PTHREAD_MUTEX_INITIALIZER
#endif

struct team {
    team_mutex lock;
    team_work_fn *work;
    void *user;
};

#ifdef _WIN32
size_t core_count(void) {
    SYSTEM_INFO machine;
    GetSystemInfo(&machine);
    return machine.dwNumberOfProcessors;
}

static unsigned __stdcall run_member(void *argument) {
    team *members = argument;
    members->work(members, members->user);
    return 0;
}

static bool start(member *added, team *members) {
    *added = (HANDLE)_beginthreadex(NULL, 0, run_member, members, 0, NULL);
    return *added;
}

static void await(member running) {
    WaitForSingleObject(running, INFINITE);
    CloseHandle(running);
}

void team_lock(team *members) {
    AcquireSRWLockExclusive(&members->lock);
}

void team_unlock(team *members) {
    ReleaseSRWLockExclusive(&members->lock);
}
#else
size_t core_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

static void *run_member(void *argument) {
    team *members = argument;
    members->work(members, members->user);
    return NULL;
}

static bool start(member *added, team *members) {
    return pthread_create(added, NULL, run_member, members) == 0;
}

static void await(member running) {
    pthread_join(running, NULL);
}

void team_lock(team *members) {
    pthread_mutex_lock(&members->lock);
}

void team_unlock(team *members) {
    pthread_mutex_unlock(&members->lock);
}
#endif

void team_run(size_t size, team_work_fn *work, void *user) {
    team members = {UNLOCKED, work, user};
    member others[LARGEST_TEAM - 1];
    size_t started = 0;
    while (started + 1 < size && started + 1 < LARGEST_TEAM && start(&others[started], &members))
        started++;
    work(&members, user);
    while (started > 0)
        await(others[--started]);
}
