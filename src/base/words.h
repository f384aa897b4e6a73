// Cutting text into lines, fields and words. The cutting writes zeros into the text.
#pragma once

#include <acdream/base.h>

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

// As strcmp, but blind to the case of ASCII letters.
int compare_words(const char *a, const char *b);
// Equal but for the case of ASCII letters.
bool same_word(const char *a, const char *b);
// The same, and but for spaces at either end, which a line cannot show.
bool same_name(const char *a, const char *b);
// Where `text` first holds `word`, blind to case; or NULL.
const char *find_word(const char *text, const char *word);
// Equal but for case and one letter that is added, dropped, changed or swapped with the next.
bool is_slip_of(const char *word, const char *name);
// The bytes of the character at `text`, or 0 if it is not UTF-8.
size_t utf8_length(const char *text);
// Turns control characters into spaces, so that others' text cannot command a terminal.
void text_disarm(char *text, bool keep_line_feeds);
char *trim(char *text);
// The text up to the next `separator`, or NULL after the last piece. Advances `*rest`.
char *next_piece(char **rest, char separator);
// The next run of characters that are not spaces, or NULL.
char *next_word(char **rest);

// Reads a number at the start of `text`, and returns where it ends or NULL. Floats are rounded
// once, from the decimal digits.
const char *scan_float(const char *text, float *value);
const char *scan_double(const char *text, double *value);
// The same, but a comma before a digit is a decimal point too.
const char *scan_float_or_comma(const char *text, float *value);
const char *scan_double_or_comma(const char *text, double *value);
// The whole of `text` is like 1,500 or 12.345, where `mark` could stand for decimals or thousands.
bool may_mark_thousands(const char *text, char mark);
// The whole of `text`, with a point or any comma for decimals.
bool parse_decimal(const char *text, float *value);
// An id in a file: hex if it has 0x, a letter, or eight digits of which the first is 0. Otherwise
// decimal, with or without a sign, marks for thousands and zeros for decimals. One that was rounded
// is refused.
bool parse_whole(const char *text, uint32_t *value);
// The whole of `text` as up to 8 hex digits, with or without 0x.
bool parse_hex(const char *text, uint32_t *value);
// 0xA9B4, or any id in it. The result has a low word of 0.
acd_status parse_landblock(const char *text, uint32_t *id, acd_error *error);
// What to add to the refusal of a number, or "".
const char *number_advice(const char *text);
// Fixed decimals, with a point. Returns `text`.
const char *format_fixed(double value, int decimals, char *text, size_t size);

// A finite double with just enough digits to read back the same. Returns `text`.
const char *format_double(double value, char *text, size_t size);
