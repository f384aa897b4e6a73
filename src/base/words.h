// Cutting text into lines, fields and words. The cutting writes zeros into the text.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static inline char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c + ('a' - 'A')) : c;
}

// Equal but for the case of ASCII letters.
bool same_word(const char *a, const char *b);
char *trim(char *text);
// The text up to the next `separator`, or NULL after the last piece. Advances `*rest`.
char *next_piece(char **rest, char separator);
// The next run of characters that are not spaces, or NULL.
char *next_word(char **rest);

// Reads a number at the start of `text`, and returns where it ends or NULL. Floats are rounded
// once, from the decimal digits.
const char *scan_float(const char *text, float *value);
const char *scan_double(const char *text, double *value);
// The whole of `text` as up to 8 hex digits, with or without 0x.
bool parse_hex(const char *text, uint32_t *value);
// Fixed decimals, with a point. Returns `text`.
const char *format_fixed(double value, int decimals, char *text, size_t size);
