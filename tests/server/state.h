// What the parts of the test server share. Tests that play the server's hand use it too.
#pragma once

#include "transport/udp.h"
#include "transport/channel.h"
#include "protocol/message.h"
#include "server/server.h"

enum {
    MOST_THINGS = 512,
    MOST_SESSIONS = 256,
    NAME_SIZE = 64,
    STATE_IN_WORLD = 0x00400408,
    STATE_IN_PORTAL_SPACE = 0x00404410,
    ERROR_ACCOUNT_IN_USE = 1,
    FIRST_PLAYER = 0x50000001,
    CHARACTER_SKILL = 100, // In running and in jumping, as offline.
};

typedef struct session session;

typedef struct {
    uint32_t guid; // 0 in a free slot.
    thing_options is;
    char name[NAME_SIZE];
    uint32_t state, counters[COUNTER_COUNT];
    movement motion;
    bool grounded;
    double closes_at, solid_at; // Of a door.
    session *owner;             // Of a player.
} thing;

typedef struct {
    char name[NAME_SIZE], password[LONGEST_PASSWORD + 1], character[NAME_SIZE];
    uint32_t logins;
    acd_position position;
} account;

// The player's counters as they stood once a packet had been sent.
typedef struct {
    uint32_t seq;
    stamps stamps;
} sent_stamps;

struct session {
    server *server;
    endpoint address;
    size_t account;
    uint64_t cookie;
    bool connected;
    channel channel;
    uint32_t events_sent, actions_received;
    double last_heard, next_ack, next_sync, next_request, closes_at;
    float first_echo, echo_drift;
    double first_echo_at;
    int clock_errors;

    thing *player;               // NULL outside the world.
    double seen_at[MOST_THINGS]; // 0 for a thing that the client has not been told of.
    double next_look, logs_off_at;
    bool in_portal_space;
    uint32_t arrivals_owed;
    double portal_space_since, portals_refuse_until, destination_at;
    acd_position last_ground;
    double jumped_at, lands_at;
    thing *approached; // To be used once it is in reach.
    double approach_ends;
    uint32_t client_has; // Every packet up to this one had reached it when it last spoke.
    ARRAY(sent_stamps) stamps_sent;
};

typedef struct {
    double due;
    bool inbound;
    int port_offset;
    endpoint peer;
    size_t size;
    uint8_t bytes[PACKET_LARGEST_RECEIVED + 1];
} held_datagram;

struct server {
    server_options options;
    teleport_style teleport_style;
    server_totals totals;
    double now;
    uint64_t random;
    udp_socket sockets[2];
    ARRAY(held_datagram) held;
    acd_view *view;
    arena memory;
    buffer scratch;
    ARRAY(account) accounts;
    session *sessions[MOST_SESSIONS];
    thing things[MOST_THINGS];
    size_t thing_slots; // Those beyond are all free.
};

// network.c
acd_status network_open(server *s, acd_error *error);
void network_send(server *s, int port_offset, endpoint to, const void *bytes, size_t size);
void network_exchange(server *s);
uint32_t server_random(server *s);

// server.c
void server_log(server *s, const char *level, const char *format, ...) PRINTF_LIKE(3);
void server_receive(server *s, int port_offset, endpoint from, const uint8_t *bytes, size_t size);
void session_send(session *client, message m);
void session_say(session *client, const char *text);
// Sends a last message, and goes silent 2 s later.
void session_dismiss(session *client, message last);
void session_fault(session *client, const char *format, ...) PRINTF_LIKE(2);

// accounts.c
void accounts_check(session *client, const login_request *request);
void accounts_greet(session *client);
void accounts_take(session *client, const message *m);
void accounts_list(session *client);

// things.c
void things_enter(session *client);
void things_leave(session *client);
void things_look(session *client);
void things_broadcast(server *s, const thing *about, message m);
// A message about it, with its counters after adding one to `counter`.
message thing_message(thing *t, message_kind kind, int counter);
message thing_position(thing *t);
message thing_description(const thing *t);
void thing_set_state(server *s, thing *t, uint32_t state);
void thing_move(server *s, thing *t, movement motion, bool autonomous);
float thing_use_radius(const thing *t);
thing *thing_find(server *s, uint32_t guid);

// play.c
void play_take(session *client, const message *m);
void play_update(session *client);
void play_teleport(session *client, acd_position to);
void door_update(server *s, thing *door);

// judge.c
// False for a report that is a fault, or that crossed a teleport.
bool judge_report(session *client, const message *m);
// Whether ACE would take the position. If not, it has been logged.
bool judge_move(session *client, const acd_position *to);
void judge_clock(session *client, float echo);
void judge_note_stamps(session *client);
