// An input that is a byte of options and then a series of datagrams or messages. Linking pieces.c
// makes libFuzzer change, repeat, drop and move whole pieces.
#pragma once

#include "fuzz/fuzz.h"

#include <acdream/live.h>

typedef struct {
    uint8_t options;
    const uint8_t *bytes;
    size_t size;
} piece;

// False at the end.
bool piece_read(reader *r, piece *next);
void piece_write(buffer *out, piece added);
// On the heap, where the sanitizer knows its end.
uint8_t *piece_copy(piece original);

// A client for the account of the recordings.
acd_live *client_create(void);
// Lets a moment pass, and takes all that the client has to say and show.
void client_update(acd_live *live, double now);
