#include "transport/wire.h"

#include "format/encoding.h"
#include "format/json_out.h"

#include <assert.h>

enum {
    PACKED_LONG = 0x8000,
};

uint32_t wire_hidden(wire *w, size_t size, uint32_t value) {
    assert(size == 1 || size == 2 || size == 4);
    if (!w->out && size == 4)
        return read_u32(&w->in);
    if (!w->out)
        return size == 2 ? read_u16(&w->in) : read_u8(&w->in);
    const uint8_t bytes[4] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                              (uint8_t)(value >> 24)};
    buffer_add(w->out, bytes, size);
    return value;
}

static uint64_t hidden_64(wire *w, uint64_t value) {
    uint64_t low = wire_hidden(w, 4, (uint32_t)value);
    return low | (uint64_t)wire_hidden(w, 4, (uint32_t)(value >> 32)) << 32;
}

static void unsigned_field(wire *w, const char *key, size_t size, uint32_t *value) {
    *value = wire_hidden(w, size, *value);
    if (w->json)
        json_put_integer(w->json, key, *value);
}

void wire_u8(wire *w, const char *key, uint32_t *value) {
    unsigned_field(w, key, 1, value);
}

void wire_u16(wire *w, const char *key, uint32_t *value) {
    unsigned_field(w, key, 2, value);
}

void wire_u32(wire *w, const char *key, uint32_t *value) {
    unsigned_field(w, key, 4, value);
}

void wire_i32(wire *w, const char *key, int32_t *value) {
    *value = (int32_t)wire_hidden(w, 4, (uint32_t)*value);
    if (w->json)
        json_put_integer(w->json, key, *value);
}

void wire_i64(wire *w, const char *key, int64_t *value) {
    *value = (int64_t)hidden_64(w, (uint64_t)*value);
    if (w->json)
        json_put_integer(w->json, key, *value);
}

void wire_id(wire *w, const char *key, uint32_t *value) {
    *value = wire_hidden(w, 4, *value);
    if (w->json)
        json_put_id(w->json, key, *value);
}

void wire_id64(wire *w, const char *key, uint64_t *value) {
    *value = hidden_64(w, *value);
    if (w->json)
        json_put_hex(w->json, key, *value, 16);
}

void wire_f32(wire *w, const char *key, float *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    bits = wire_hidden(w, 4, bits);
    memcpy(value, &bits, sizeof bits);
    if (!w->json)
        return;
    // The sign of a zero is kept, so that the same bytes can be made again from the JSON.
    if (*value == 0 && signbit(*value))
        json_put_double(w->json, key, -0.0);
    else
        json_put_float(w->json, key, *value);
}

void wire_f64(wire *w, const char *key, double *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    bits = hidden_64(w, bits);
    memcpy(value, &bits, sizeof bits);
    if (w->json)
        json_put_double(w->json, key, *value);
}

void wire_vec3(wire *w, const char *key, vec3 *value) {
    wire_array(w, key);
    wire_f32(w, NULL, &value->x);
    wire_f32(w, NULL, &value->y);
    wire_f32(w, NULL, &value->z);
    wire_end_array(w);
}

void wire_position(wire *w, const char *key, acd_position *value) {
    wire_object(w, key);
    wire_id(w, "cell", &value->cell);
    wire_vec3(w, "origin", &value->origin);
    wire_array(w, "rot");
    wire_f32(w, NULL, &value->rotation.w);
    wire_f32(w, NULL, &value->rotation.x);
    wire_f32(w, NULL, &value->rotation.y);
    wire_f32(w, NULL, &value->rotation.z);
    wire_end_array(w);
    wire_end_object(w);
}

static const char *read_text(wire *w, size_t length) {
    const uint8_t *bytes = read_bytes(&w->in, length);
    if (!bytes || length == 0)
        return "";
    const char *text = encoding_copy_windows_1252(w->memory, bytes, length);
    if (text)
        return text;
    reader_fail(&w->in, "there is no memory for it");
    return "";
}

static void padding(wire *w, size_t used) {
    for (; used % 4 != 0; used++)
        wire_hidden(w, 1, 0);
}

void wire_text(wire *w, const char *key, const char **text) {
    size_t length = wire_hidden(w, 2, w->out && *text ? (uint16_t)strlen(*text) : 0);
    if (!w->out)
        *text = read_text(w, length);
    else if (length > 0)
        buffer_add(w->out, *text, length);
    padding(w, 2 + length);
    if (w->json)
        json_put_string(w->json, key, *text);
}

void wire_packed(wire *w, const char *key, uint32_t base, uint32_t *value) {
    uint32_t rest = *value ? *value - base : 0;
    uint32_t first = wire_hidden(w, 2, rest < PACKED_LONG ? rest : PACKED_LONG | rest >> 16);
    if (first < PACKED_LONG)
        rest = first;
    else // The top bit says that a second half follows.
        rest = (first - PACKED_LONG) << 16 | wire_hidden(w, 2, rest & 0xFFFF);
    *value = rest ? base + rest : 0;
    if (w->json && base)
        json_put_id(w->json, key, *value);
    else if (w->json)
        json_put_integer(w->json, key, *value);
}

void wire_align(wire *w) {
    padding(w, w->out ? w->out->size - w->start : w->in.at);
}

bool wire_has_more(const wire *w, bool when_writing) {
    return w->out ? when_writing : reader_left(&w->in) > 0;
}

void wire_object(wire *w, const char *key) {
    if (w->json)
        json_begin_object(w->json, key);
}

void wire_end_object(wire *w) {
    if (w->json)
        json_end_object(w->json);
}

void wire_array(wire *w, const char *key) {
    if (w->json)
        json_begin_array(w->json, key);
}

void wire_end_array(wire *w) {
    if (w->json)
        json_end_array(w->json);
}

void *wire_items(wire *w, void *items, uint32_t *count, size_t item_size) {
    enum {
        SMALLEST_ITEM = 3
    };
    if (w->out)
        return items;
    *count = reader_fits(&w->in, *count, SMALLEST_ITEM);
    items = *count ? arena_alloc(w->memory, *count, item_size) : NULL;
    if (*count && !items) {
        reader_fail(&w->in, "there is no memory for it");
        *count = 0;
    }
    return items;
}

void wire_numbers(wire *w, const char *key, number_list *list) {
    WIRE_COUNTED(w, *list);
    wire_array(w, key);
    for (uint32_t i = 0; i < list->count; i++)
        wire_u32(w, NULL, &list->items[i]);
    wire_end_array(w);
}
