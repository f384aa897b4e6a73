#include "worlds/dat_writer.h"

#include "format/reader.h"

#include <acdream/text.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <zlib.h>

enum {
    HEADER_AT = 0x140,
    FIRST_BLOCK = 0x400,
    CHILD_SLOTS = 62,
    NODE_SIZE = 1716,
};

void require(bool condition, const char *what) {
    if (condition)
        return;
    fprintf(stderr, "cannot build the world: %s\n", what);
    exit(2);
}

void put_u8(buffer *out, uint32_t value) {
    buffer_add(out, &(uint8_t){(uint8_t)value}, 1);
}

void put_u16(buffer *out, uint32_t value) {
    buffer_add(out, (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

void put_u32(buffer *out, uint32_t value) {
    put_u16(out, value);
    put_u16(out, value >> 16);
}

void put_f32(buffer *out, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_u32(out, bits);
}

void put_vec3(buffer *out, vec3 value) {
    put_f32(out, value.x);
    put_f32(out, value.y);
    put_f32(out, value.z);
}

void put_frame(buffer *out, frame value) {
    put_vec3(out, value.origin);
    put_f32(out, value.rotation.w);
    put_vec3(out, v3(value.rotation.x, value.rotation.y, value.rotation.z));
}

void put_plane(buffer *out, plane value) {
    put_vec3(out, value.normal);
    put_f32(out, value.d);
}

void put_sphere(buffer *out, sphere value) {
    put_vec3(out, value.center);
    put_f32(out, value.radius);
}

void put_varint(buffer *out, uint32_t value) {
    if (value >= 0x4000) {
        put_u8(out, 0xC0 | value >> 24);
        put_u8(out, value >> 16);
        put_u16(out, value);
        return;
    }
    if (value >= 0x80)
        put_u8(out, 0x80 | value >> 8);
    put_u8(out, value);
}

void put_string(buffer *out, const char *windows_1252) {
    put_u16(out, (uint32_t)strlen(windows_1252));
    buffer_text(out, windows_1252);
    put_align(out);
}

void put_zeros(buffer *out, size_t count) {
    static const char zeros[1024];
    for (; count > sizeof zeros; count -= sizeof zeros)
        buffer_add(out, zeros, sizeof zeros);
    buffer_add(out, zeros, count);
}

void put_align(buffer *out) {
    put_zeros(out, (4 - out->size % 4) % 4);
}

// Returns the offset of the chain's first block.
static uint32_t add_chain(dat_writer *writer, const char *bytes, size_t size) {
    require(writer->block_size > 4 && writer->node_entries >= 3, "a writer has not been started");
    buffer *image = &writer->image;
    if (image->size == 0)
        put_zeros(image, FIRST_BLOCK);
    size_t payload = writer->block_size - 4;
    size_t count = (size + payload - 1) / payload;
    size_t first = image->size;
    for (size_t i = 0; i < count; i++) {
        size_t piece = writer->backwards ? count - 1 - i : i;
        size_t here = image->size;
        size_t next = writer->backwards ? here - writer->block_size : here + writer->block_size;
        bool last = piece == count - 1;
        size_t used = last ? size - piece * payload : payload;
        if (piece == 0)
            first = here;
        put_u32(image, last ? 0 : (uint32_t)next);
        buffer_add(image, bytes + piece * payload, used);
        put_zeros(image, payload - used);
    }
    return (uint32_t)first;
}

void writer_add(dat_writer *writer, uint32_t id, const void *bytes, size_t size) {
    buffer packed = {0};
    if (writer->compress) {
        uLongf packed_size = compressBound(size);
        put_u32(&packed, (uint32_t)size);
        put_zeros(&packed, packed_size);
        require(!packed.failed &&
                    compress((Bytef *)packed.bytes + 4, &packed_size, bytes, size) == Z_OK,
                "out of memory");
        bytes = packed.bytes;
        size = 4 + packed_size;
    }
    uint32_t offset = add_chain(writer, bytes, size);
    PUSH(writer->entries, (dat_entry){id, offset, (uint32_t)size, writer->compress});
    buffer_free(&packed);
}

void writer_take(dat_writer *writer, uint32_t id, buffer *record) {
    require(!record->failed, "out of memory");
    writer_add(writer, id, record->bytes, record->size);
    record->size = 0;
}

// Of entries with one id, the one written last comes last.
static int compare_entries(const void *a, const void *b) {
    const dat_entry *x = a, *y = b;
    uint64_t p = (uint64_t)x->id << 32 | x->offset, q = (uint64_t)y->id << 32 | y->offset;
    return (p > q) - (p < q);
}

static void sort_entries(dat_writer *writer) {
    dat_entry *entries = writer->entries.items;
    size_t count = writer->entries.count, kept = 0;
    if (count > 0)
        qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t i = 0; i < count; i++)
        if (i + 1 == count || entries[i + 1].id != entries[i].id)
            entries[kept++] = entries[i];
    writer->entries.count = kept;
}

// `span` is one more than the most entries that fit under one child; 1 in a leaf.
static uint32_t add_node(dat_writer *writer, size_t first, size_t count, size_t span) {
    size_t children = (count + span) / span;
    buffer node = {0}, own = {0};
    for (size_t i = 0; i < children; i++) {
        size_t start = (count + 1) * i / children, end = (count + 1) * (i + 1) / children - 1;
        put_u32(&node, span == 1 ? writer->leaf_mark
                                 : add_node(writer, first + start, end - start,
                                            span / (writer->node_entries + 1)));
        if (end == count)
            break;
        const dat_entry *entry = &writer->entries.items[first + end];
        put_u16(&own, entry->compressed);
        put_u16(&own, 2);
        put_u32(&own, entry->id);
        put_u32(&own, entry->offset);
        put_u32(&own, entry->size);
        put_zeros(&own, 8);
    }
    for (size_t i = children; i < CHILD_SLOTS; i++)
        put_u32(&node, 0xCDCDCDCD);
    put_u32(&node, (uint32_t)children - 1);
    buffer_add(&node, own.bytes, own.size);
    put_zeros(&node, NODE_SIZE - node.size);
    require(!node.failed && !own.failed, "out of memory");
    uint32_t offset = add_chain(writer, node.bytes, node.size);
    buffer_free(&node);
    buffer_free(&own);
    return offset;
}

void writer_finish(dat_writer *writer) {
    sort_entries(writer);
    size_t span = 1;
    while (span * (writer->node_entries + 1) <= writer->entries.count)
        span *= writer->node_entries + 1;
    uint32_t root = add_node(writer, 0, writer->entries.count, span);

    buffer header = {0};
    put_u32(&header, 0x5442);
    put_u32(&header, writer->block_size);
    put_u32(&header, (uint32_t)writer->image.size);
    put_u32(&header, writer->type);
    put_u32(&header, writer->subset);
    put_zeros(&header, 12);
    put_u32(&header, root);
    require(!header.failed && !writer->image.failed, "out of memory");
    memcpy(writer->image.bytes + HEADER_AT, header.bytes, header.size);
    buffer_free(&header);
}

static bool is_finished(const dat_writer *writer) {
    return writer->image.size > 0 &&
           load_u32((const uint8_t *)writer->image.bytes + HEADER_AT + 8) != 0;
}

void writer_save(dat_writer *writer, const char *folder, const char *name) {
    if (!is_finished(writer))
        writer_finish(writer);
    mkdir(folder, 0777);
    buffer path = {0};
    buffer_format(&path, "%s/%s", folder, name);
    require(!path.failed, "out of memory");
    acd_error error;
    require(acd_write_file(path.bytes, writer->image.bytes, writer->image.size, &error) == ACD_OK,
            error.message);
    buffer_free(&path);
    buffer_free(&writer->image);
    free(writer->entries.items);
    *writer = (dat_writer){0};
}
