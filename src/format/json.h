// Reading JSON into a tree whose values know their line.
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef enum {
    JSON_NULL,
    JSON_BOOL,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
} json_kind;

typedef struct json {
    json_kind kind;
    int line;
    const char *key;  // In an object; otherwise "".
    const char *text; // A string's value, or a number or word as written; otherwise "".
    size_t count;
    const struct json *items;
} json;

// `label` names the source in a message. A comma before a closing bracket is let pass.
acd_status json_parse(const char *text, const char *label, arena *memory, json *root,
                      acd_error *error);

// The member with this key in any letter case, or NULL. Accepts NULL and any kind of value.
const json *json_get(const json *object, const char *key);
// The same, but NULL for a null too. Sets `*line` to the member's, or else the object's.
const json *json_member(const json *object, const char *key, int *line);
// Other keys than the `known` are let pass, as notes, unless they look like a slip. A known key may
// be there only once. Sets `*line` to that of the key at fault.
acd_status json_check_keys(const json *object, const char *const *known, size_t count, int *line,
                           acd_error *error);
// Each is false for NULL and for another kind of value. A number may be in quotes.
bool json_float(const json *value, float *result);
bool json_vec3(const json *value, acd_vec3 *result);
// By the rule of parse_whole, in quotes or not.
bool json_id(const json *value, uint32_t *result);
