#include "dat/decoder.h"

#include "format/encoding.h"

#include <assert.h>

void decoder_no_memory(decoder *d) {
    d->out_of_memory = true;
    reader_fail(&d->in, "out of memory");
}

void *decode_items(decoder *d, uint32_t *count, size_t stored, size_t size) {
    *count = reader_fits(&d->in, *count, stored);
    void *items = arena_alloc(d->memory, *count, size);
    if (!items) {
        *count = 0;
        decoder_no_memory(d);
    }
    return items;
}

void *decode_list(decoder *d, uint32_t *count, size_t stored, size_t size) {
    *count = read_u32(&d->in);
    return decode_items(d, count, stored, size);
}

void *decode_flat(decoder *d, uint32_t *count, size_t stored, size_t size) {
    assert(size == stored && size % 4 == 0);
    void *items = decode_items(d, count, stored, size);
    read_words(&d->in, items, *count * size / 4);
    return items;
}

void *decode_flat_list(decoder *d, uint32_t *count, size_t stored, size_t size) {
    *count = read_u32(&d->in);
    return decode_flat(d, count, stored, size);
}

uint32_t decode_id(decoder *d) {
    read_u32(&d->in);
    return d->id;
}

// The top two bits say whether it has one, two or four bytes.
uint32_t decode_varint(decoder *d) {
    uint32_t first = read_u8(&d->in);
    if (first < 0x80)
        return first;
    uint32_t high = (first & 0x3F) << 8 | read_u8(&d->in);
    return first < 0xC0 ? high : high << 16 | read_u16(&d->in);
}

const char *decode_string(decoder *d) {
    uint32_t length = read_u16(&d->in);
    if (length == 0xFFFF)
        length = read_u32(&d->in);
    const uint8_t *bytes = read_bytes(&d->in, length);
    read_align(&d->in);
    if (!bytes)
        return "";
    const char *text = encoding_copy_windows_1252(d->memory, bytes, length);
    if (!text)
        decoder_no_memory(d);
    return text;
}
