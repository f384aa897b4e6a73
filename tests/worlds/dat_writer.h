// Writing a data file, and the primitives that its records are made of.
// Like everything in this folder, it ends the program with a message if it cannot go on.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "dat/records.h"

void require(bool condition, const char *what);

#define PUSH(array, ...) require(ARRAY_PUSH(array, __VA_ARGS__), "out of memory")

void put_u8(buffer *out, uint32_t value);
void put_u16(buffer *out, uint32_t value);
void put_u32(buffer *out, uint32_t value);
void put_f32(buffer *out, float value);
void put_vec3(buffer *out, vec3 value);
void put_frame(buffer *out, frame value);
void put_plane(buffer *out, plane value);
void put_sphere(buffer *out, sphere value);
void put_varint(buffer *out, uint32_t value);
void put_string(buffer *out, const char *windows_1252);
void put_zeros(buffer *out, size_t count);
void put_align(buffer *out);

// Start one with PORTAL_WRITER or CELL_WRITER, and change any option before the first record.
typedef struct {
    uint32_t type, subset, block_size;
    uint32_t node_entries; // The most in a directory node, from 3 to 61.
    uint32_t leaf_mark;    // The first child of a leaf.
    bool backwards;        // Chains run towards the start of the file.
    bool compress;         // May change between records.
    buffer image;
    ARRAY(dat_entry) entries;
} dat_writer;

#define PORTAL_WRITER ((dat_writer){.type = 1, .block_size = 1024, .node_entries = 61})
#define CELL_WRITER ((dat_writer){.type = 2, .subset = 1, .block_size = 256, .node_entries = 61})

// A later record replaces an earlier one of the same id.
void writer_add(dat_writer *writer, uint32_t id, const void *bytes, size_t size);
// The same, and empties `record` for the next.
void writer_take(dat_writer *writer, uint32_t id, buffer *record);
// Adds the directory and the header. Until the writer is saved, `image` may then be damaged.
void writer_finish(dat_writer *writer);
// Finishes if need be, and frees the writer.
void writer_save(dat_writer *writer, const char *folder, const char *name);
