// A stand-in for an ACE server on loopback. It judges movement by ACE's rules and logs in ACE's
// words. Where ACE lets a client's mistake pass, it counts a fault and throws the client off.
#pragma once

#include <acdream/traveller.h>

typedef struct server server;

// Ways to get a teleport wrong.
typedef enum {
    TELEPORT_PROPERLY,
    TELEPORT_LATE,        // The destination follows seconds after the announcement.
    TELEPORT_TWICE,       // Every message is repeated.
    TELEPORT_SWAPPED,     // The destination comes first.
    TELEPORT_UNANNOUNCED, // Only the destination comes.
    TELEPORT_NOWHERE,     // Only the announcement comes.
    TELEPORT_UNRELEASED,  // LoginComplete gets no answer.
} teleport_style;

// What happens to datagrams, each way.
typedef struct {
    float loss, duplicates; // Shares, from 0 to 1.
    float delay, jitter;    // Seconds. Jitter reorders.
    uint32_t seed;
} network_faults;

typedef struct {
    acd_world *world;
    acd_position start;      // Of new characters, and of the dead.
    uint16_t port;           // It also takes the next one. 0 finds a free pair.
    uint32_t second_address; // One more of loopback's to listen on. It answers from the first.
    // What every character is and has: its level, flags and recalls, a key for each code, and a
    // wand if it has a spell. It must outlive the server. Default: a new traveller.
    const acd_traveller *traveller;
    acd_line_fn *log;
    void *user;
    network_faults network;
    float password_seconds;   // How long the check takes. ConnectResponse is ignored meanwhile.
    uint32_t most_clients;    // Default 128.
    int32_t portal_iteration; // Default: that of the world.
    bool empty_accounts;      // A new account has no character, as on ACE.
    bool slow_look_up;        // The first login is refused as ACE does after a slow look-up.
    bool in_training;         // New characters cannot recall until they have returned a gift.
    bool unprivileged;        // Nobody may use @teleloc.
    bool disguised;           // Does not own up to being the test server.
    bool lax;                 // Counts faults, but lets the client stay.
} server_options;

typedef struct {
    uint32_t reports, rejections, corrections, faults;
    uint32_t teleports, arrivals, jumps, log_offs, disconnects;
} server_totals;

typedef enum {
    THING_PLAYER,
    THING_CREATURE,
    THING_DOOR,
    THING_PORTAL,
    THING_LIFESTONE,
    THING_OTHER, // A lever, a plate, a hotspot or a chest.
} thing_type;

typedef struct {
    thing_type type;
    const char *name;
    uint32_t setup, motion_table;
    acd_position position, destination;
    bool locked;
    const char *key;  // The code that unlocks it, or NULL.
    const char *gift; // That a creature hands over when used, and takes back for a teleport.
} thing_options;

acd_status server_create(const server_options *options, server **made, acd_error *error);
void server_free(server *s);
uint16_t server_port(const server *s);
server_totals server_get_totals(const server *s);

// Returns its id, or 0 if the world is full.
uint32_t server_add(server *s, const thing_options *options);
// A scene from a database must outlive the server: its objects come as players near them.
void server_add_scene(server *s, const acd_scene *scene);

// Does all that is due at `now`, in seconds. It never waits.
void server_update(server *s, double now);
// Until a datagram comes.
void server_wait(const server *s, double seconds);
