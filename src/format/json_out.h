// Writing JSON on one line. Pass a NULL key for the root and for the items of an array.
#pragma once

#include "base/buffer.h"
#include "math/frame.h"

void json_begin_object(buffer *out, const char *key);
void json_end_object(buffer *out);
void json_begin_array(buffer *out, const char *key);
void json_end_array(buffer *out);

void json_put_string(buffer *out, const char *key, const char *utf8);
void json_put_null(buffer *out, const char *key);
void json_put_bool(buffer *out, const char *key, bool value);
void json_put_integer(buffer *out, const char *key, int64_t value);
// null if it is not finite.
void json_put_float(buffer *out, const char *key, float value);
// The same, and a negative zero keeps its sign.
void json_put_double(buffer *out, const char *key, double value);
// A string such as "0xF748", with at least so many digits.
void json_put_hex(buffer *out, const char *key, uint64_t value, int digits);
// A string such as "0xA9B40107".
void json_put_id(buffer *out, const char *key, uint32_t id);
void json_put_vec3(buffer *out, const char *key, vec3 value);
// w comes first.
void json_put_quat(buffer *out, const char *key, quat value);
// Starts a value whose text the caller adds.
void json_put_key(buffer *out, const char *key);
