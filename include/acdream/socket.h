// A UDP socket that carries one live client's datagrams, and can record them.
#ifndef ACDREAM_SOCKET_H
#define ACDREAM_SOCKET_H

#include <acdream/live.h>

typedef struct acd_socket acd_socket;

typedef struct {
    const char *host;   // A name or an IPv4 address, perhaps with ":PORT". Default 127.0.0.1.
    const char *record; // A pcap file to write, with asterisks in place of the password.
    uint32_t port;      // Default 9000. The server also uses the next one.
    uint32_t reserved[7];
} acd_socket_options;

// Looks the host up, which may wait. `options` may be NULL.
ACD_API acd_status acd_socket_open(const acd_socket_options *options, acd_socket **opened,
                                   acd_error *error);
// Frees it, and fails only if the recording could not be finished. Until then the recording has
// ".part" after its name. It replaces an older file only if the player has entered the world.
ACD_API acd_status acd_socket_close(acd_socket *socket, acd_error *error);

// Gives the client what has come from the server, updates it, and sends what it has to send. It
// never waits; call it on every frame, datagram or none. Returns what acd_live_update does, with
// the server's address in the message.
ACD_API acd_status acd_socket_exchange(acd_socket *socket, acd_live *live, double now,
                                       acd_error *error);

// Sleeps until a datagram or a signal comes, for `seconds` at most.
ACD_API void acd_socket_wait(acd_socket *socket, double seconds);

// For a poll loop of the caller's own: a file descriptor, or a SOCKET on Windows. Only wait for it
// to be readable. A new attempt to log in replaces it, so ask again after each exchange.
ACD_API intptr_t acd_socket_descriptor(const acd_socket *socket);

// Seconds from some moment, on a clock that never goes back: a `now` for a live client.
ACD_API double acd_clock(void);

#endif
