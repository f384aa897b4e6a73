// The protocol's field types. A layout is one function that names its fields in order; the wire
// it is given decides whether they are read, read and shown as JSON, or written.
//
// A key of NULL is an item of a JSON array. Integers of up to 32 bits are all held in a uint32_t.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "format/reader.h"

typedef struct {
    reader in;
    arena *memory; // For the text and lists that are read.
    buffer *json;  // If set, gets the fields that are read.
    buffer *out;   // If set, fields are written to it instead.
    size_t start;  // Of the message in `out`, for alignment.
} wire;

void wire_u8(wire *w, const char *key, uint32_t *value);
void wire_u16(wire *w, const char *key, uint32_t *value);
void wire_u32(wire *w, const char *key, uint32_t *value);
void wire_i32(wire *w, const char *key, int32_t *value);
void wire_i64(wire *w, const char *key, int64_t *value);
// Shown in hex: ids and sets of bits.
void wire_id(wire *w, const char *key, uint32_t *value);
void wire_id64(wire *w, const char *key, uint64_t *value);
void wire_f32(wire *w, const char *key, float *value);
void wire_f64(wire *w, const char *key, double *value);
void wire_vec3(wire *w, const char *key, vec3 *value);
void wire_position(wire *w, const char *key, acd_position *value);
// Read as Windows-1252 into UTF-8, and never NULL. Written as it is; NULL is empty.
void wire_text(wire *w, const char *key, const char **text);
// Two or four bytes. With a `base`, an id of the data files from which that was taken away.
void wire_packed(wire *w, const char *key, uint32_t base, uint32_t *value);

// A field of `size` bytes that is not shown. Writes `value`, and returns what was read or written.
uint32_t wire_hidden(wire *w, size_t size, uint32_t value);
void wire_align(wire *w);
// For a last field that may be left off: whether it is there, or is to be.
bool wire_has_more(const wire *w, bool when_writing);

// Structure that only the JSON has.
void wire_object(wire *w, const char *key);
void wire_end_object(wire *w);
void wire_array(wire *w, const char *key);
void wire_end_array(wire *w);

// When reading, returns room for `*count` items, or sets it to 0 if they cannot all be there.
// When writing, returns `items`.
void *wire_items(wire *w, void *items, uint32_t *count, size_t item_size);

#define WIRE_LIST(type)                                                                            \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be bracketed */          \
        uint32_t count;                                                                            \
    }

// The items of a list whose count is known.
#define WIRE_ITEMS(w, list)                                                                        \
    ((list).items = wire_items((w), (list).items, &(list).count, sizeof *(list).items))
// A count of 32 bits, then the items.
#define WIRE_COUNTED(w, list)                                                                      \
    ((list).count = wire_hidden((w), 4, (list).count), WIRE_ITEMS(w, list))
// The head of a hash table: a count of 16 bits and a number of buckets that nobody needs.
#define WIRE_TABLE(w, list)                                                                        \
    ((list).count = wire_hidden((w), 2, (list).count), wire_hidden((w), 2, 32), WIRE_ITEMS(w, list))

typedef WIRE_LIST(uint32_t) number_list;
void wire_numbers(wire *w, const char *key, number_list *list);
