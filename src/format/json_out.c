#include "format/json_out.h"

#include "base/words.h"

#include <inttypes.h>
#include <string.h>

static void add_quoted(buffer *out, const char *text) {
    buffer_text(out, "\"");
    for (size_t length; *text; text += length ? length : 1) {
        length = utf8_length(text);
        if (length == 0)
            buffer_text(out, "\\ufffd");
        else if (*text == '"' || *text == '\\')
            buffer_format(out, "\\%c", *text);
        else if ((unsigned char)*text < ' ' || *text == 0x7F)
            buffer_format(out, "\\u%04x", (unsigned)*text);
        else if ((unsigned char)*text == 0xC2 && (unsigned char)text[1] < 0xA0) // A control too.
            buffer_format(out, "\\u%04x", (unsigned char)text[1]);
        else
            buffer_add(out, text, length);
    }
    buffer_text(out, "\"");
}

void json_put_key(buffer *out, const char *key) {
    // The text so far says whether a comma is due, so the writer needs no state.
    if (out->size > 0 && !strchr("{[\n", out->bytes[out->size - 1]))
        buffer_text(out, ", ");
    if (key) {
        add_quoted(out, key);
        buffer_text(out, ": ");
    }
}

void json_begin_object(buffer *out, const char *key) {
    json_put_key(out, key);
    buffer_text(out, "{");
}

void json_end_object(buffer *out) {
    buffer_text(out, "}");
}

void json_begin_array(buffer *out, const char *key) {
    json_put_key(out, key);
    buffer_text(out, "[");
}

void json_end_array(buffer *out) {
    buffer_text(out, "]");
}

void json_put_string(buffer *out, const char *key, const char *utf8) {
    json_put_key(out, key);
    add_quoted(out, utf8);
}

void json_put_null(buffer *out, const char *key) {
    json_put_key(out, key);
    buffer_text(out, "null");
}

void json_put_bool(buffer *out, const char *key, bool value) {
    json_put_key(out, key);
    buffer_text(out, value ? "true" : "false");
}

void json_put_integer(buffer *out, const char *key, int64_t value) {
    json_put_key(out, key);
    buffer_format(out, "%" PRId64, value);
}

void json_put_float(buffer *out, const char *key, float value) {
    json_put_key(out, key);
    if (isfinite(value))
        buffer_number(out, value);
    else
        buffer_text(out, "null");
}

void json_put_double(buffer *out, const char *key, double value) {
    char text[40];
    json_put_key(out, key);
    if (value == 0 && signbit(value))
        buffer_text(out, "-0.0");
    else
        buffer_text(out, isfinite(value) ? format_double(value, text, sizeof text) : "null");
}

void json_put_hex(buffer *out, const char *key, uint64_t value, int digits) {
    json_put_key(out, key);
    buffer_format(out, "\"0x%0*" PRIX64 "\"", digits, value);
}

void json_put_id(buffer *out, const char *key, uint32_t id) {
    json_put_hex(out, key, id, 8);
}

static void put_floats(buffer *out, const char *key, const float *values, int count) {
    json_begin_array(out, key);
    for (int i = 0; i < count; i++)
        json_put_float(out, NULL, values[i]);
    json_end_array(out);
}

void json_put_vec3(buffer *out, const char *key, vec3 value) {
    put_floats(out, key, (const float[]){value.x, value.y, value.z}, 3);
}

void json_put_quat(buffer *out, const char *key, quat value) {
    put_floats(out, key, (const float[]){value.w, value.x, value.y, value.z}, 4);
}
