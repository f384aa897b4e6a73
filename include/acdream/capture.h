// Reading captured traffic between a client and a server.
#ifndef ACDREAM_CAPTURE_H
#define ACDREAM_CAPTURE_H

#include <acdream/move_check.h>

// Follows every connection of one capture. The caller reads the file, with libpcap for one.
typedef struct acd_capture acd_capture;

typedef struct {
    acd_line_fn *line; // Gets one JSON object for each message, in order of delivery.
    void *user;
    uint32_t link_type; // As in pcap: Ethernet, BSD loopback, Linux cooked (1 and 2) or raw IP.
    bool packets;       // One line for each datagram instead. No line ever holds a password.
    uint8_t reserved[27];
} acd_capture_options;

typedef struct {
    uint64_t packets, messages;
    uint64_t foreign_frames;       // Not the game's traffic.
    uint64_t damaged_packets;      // Cut short, malformed or with a wrong checksum.
    uint64_t unverified_packets;   // Decoded on trust, because the capture lacks their handshake.
    uint64_t lost_messages;        // Missing or incomplete.
    uint64_t malformed_messages;   // Their lines have an "error".
    uint64_t moves, refused_moves; // Under acd_capture_check_moves.
    uint64_t reserved[3];
} acd_capture_totals;

// ACD_ERROR_FORMAT for a link type that is not listed above.
ACD_API acd_status acd_capture_create(const acd_capture_options *options, acd_capture **capture,
                                      acd_error *error);
ACD_API void acd_capture_free(acd_capture *capture);

// A client's report that was not possible. What it points to lasts during the call.
typedef struct {
    uint64_t packet;     // As in the lines.
    uint32_t connection; // From 1.
    uint32_t reserved_word;
    acd_position from; // The last report that was possible.
    acd_move_report report;
    acd_move_verdict verdict;
    const acd_trace *trace; // As acd_trace_move gives it, or NULL if there is none.
    uint32_t reserved[8];
} acd_refused_move;

typedef void acd_refused_move_fn(void *user, const acd_refused_move *move);

// From now on each position that a client reports is judged, as by acd_check_move, with the skills
// that the server has sent it, or else those of `body`. Teleports and corrections are allowed for.
// The view must outlive the capture. `body` and `options` may be NULL.
ACD_API acd_status acd_capture_check_moves(acd_capture *capture, acd_view *view,
                                           const acd_body_options *body,
                                           const acd_move_check_options *options,
                                           acd_refused_move_fn *refused, void *user,
                                           acd_error *error);

// Takes the next frame, with its time in seconds. Fails only for lack of memory.
ACD_API acd_status acd_capture_add(acd_capture *capture, double time, const void *bytes,
                                   size_t size, acd_error *error);
// Delivers the messages that still wait behind a lost one. `totals` may be NULL.
ACD_API acd_status acd_capture_finish(acd_capture *capture, acd_capture_totals *totals,
                                      acd_error *error);

#endif
