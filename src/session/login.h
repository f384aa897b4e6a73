// From an open connection into the world, and out again.
#pragma once

#include "session/connection.h"

enum {
    LONGEST_CHARACTER = 32
};

typedef enum {
    LOGIN_CHECKING, // Waiting for the list of characters and the verdict on our data files.
    LOGIN_CREATING,
    LOGIN_ASKING,
    LOGIN_WAITING_TO_ASK, // The character is still logging off.
    LOGIN_ENTERING,
    LOGIN_IN_WORLD,
    LOGIN_LEAVING,
} login_step;

// Set the first seven fields of a zeroed one.
typedef struct {
    connection *link;
    char wanted[LONGEST_CHARACTER + 1]; // Empty for the one played last.
    bool may_create;
    int32_t portal_iteration, cell_iteration;
    acd_line_fn *tell;
    void *user;

    login_step step;
    double step_began;
    bool has_list, files_passed;
    uint32_t character; // 0 until it is known.
    char account[4 * LONGEST_ACCOUNT];
    int entry_attempts;
} login;

// False for a message that is about something else.
bool login_apply(login *l, const message *m);
void login_update(login *l);
// Asks the server to log the character off, and closes the connection once it has. Outside the
// world, or when asked again, it closes at once.
void login_leave(login *l);
