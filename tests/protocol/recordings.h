// The recordings of a real ACE server, and the JSON that says what they hold.
#pragma once

#include "base/array.h"
#include "format/json.h"
#include "transport/frames.h"

typedef struct {
    double time; // From the first.
    const uint8_t *frame;
    size_t frame_size;
    udp_datagram udp;
} recorded_frame;

typedef struct {
    buffer file;
    ARRAY(recorded_frame) frames;
} recording;

// Reads a classic little-endian pcap file of Ethernet frames.
recording recording_read(const char *path);
// "tour", "lossy" or "refused"; or "others", "monster", "death" or "refusals", which have no JSON.
recording recording_named(const char *name);
void recording_free(recording *r);

// A file with one value on each line, as an array.
json json_lines_read(const char *path, arena *memory);
json json_lines_parse(char *text, arena *memory);
// `suffix` is ".jsonl" or ".packets.jsonl".
json recording_lines(const char *name, const char *suffix, arena *memory);
// Fails the test unless the two are the same, but for the key `ignored`, which may be NULL.
void assert_same_json(const json *actual, const json *expected, const char *ignored);

size_t bytes_of_hex(const char *hex, uint8_t *bytes, size_t room);
