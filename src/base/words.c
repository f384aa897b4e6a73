#include "base/words.h"

#include <acdream/text.h>

#include <assert.h>
#include <string.h>

// How many letters the two begin with alike, whatever their case.
static size_t shared_length(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && to_lower(a[length]) == to_lower(b[length]))
        length++;
    return length;
}

int compare_words(const char *a, const char *b) {
    size_t at = shared_length(a, b);
    return (uint8_t)to_lower(a[at]) - (uint8_t)to_lower(b[at]);
}

bool same_word(const char *a, const char *b) {
    return compare_words(a, b) == 0;
}

const char *find_word(const char *text, const char *word) {
    for (;; text++) {
        size_t same = 0;
        while (word[same] && to_lower(text[same]) == to_lower(word[same]))
            same++;
        if (!word[same])
            return text;
        if (!text[same])
            return NULL;
    }
}

bool same_name(const char *a, const char *b) {
    a += strspn(a, " ");
    b += strspn(b, " ");
    size_t at = shared_length(a, b);
    return !a[at + strspn(a + at, " ")] && !b[at + strspn(b + at, " ")];
}

size_t utf8_length(const char *text) {
    const uint8_t *b = (const uint8_t *)text;
    if (b[0] < 0x80)
        return 1;
    // These second bytes would make a longer form than needed, a surrogate or too high a code.
    if (b[0] < 0xC2 || b[0] > 0xF4 || (b[0] == 0xE0 && b[1] < 0xA0) ||
        (b[0] == 0xED && b[1] > 0x9F) || (b[0] == 0xF0 && b[1] < 0x90) ||
        (b[0] == 0xF4 && b[1] > 0x8F))
        return 0;
    size_t length = b[0] < 0xE0 ? 2 : 3;
    if (b[0] >= 0xF0)
        length = 4;
    for (size_t i = 1; i < length; i++)
        if (b[i] >> 6 != 2)
            return 0;
    return length;
}

void text_disarm(char *text, bool keep_line_feeds) {
    for (unsigned char *c = (unsigned char *)text; *c; c++) {
        if (c[0] == 0xC2 && c[1] >= 0x80 && c[1] < 0xA0) // U+0080 to U+009F.

            c[0] = c[1] = ' ';
        else if ((*c < ' ' || *c == 0x7F) && !(*c == '\n' && keep_line_feeds))
            *c = ' ';
    }
}

char *trim(char *text) {
    while (is_space(*text))
        text++;
    size_t length = strlen(text);
    while (length > 0 && is_space(text[length - 1]))
        text[--length] = 0;
    return text;
}

char *next_piece(char **rest, char separator) {
    char *piece = *rest;
    if (!piece)
        return NULL;
    *rest = strchr(piece, separator);
    if (*rest)
        *(*rest)++ = 0;
    return piece;
}

char *next_word(char **rest) {
    char *word = *rest;
    while (is_space(*word))
        word++;
    char *end = word;
    while (*end && !is_space(*end))
        end++;
    *rest = *end ? end + 1 : end;
    *end = 0;
    return *word ? word : NULL;
}

bool parse_hex(const char *text, uint32_t *value) {
    if (text[0] == '0' && to_lower(text[1]) == 'x')
        text += 2;
    uint32_t sum = 0;
    size_t length = 0;
    for (; text[length]; length++) {
        char digit = to_lower(text[length]);
        if (length == 8 || !(is_digit(digit) || (digit >= 'a' && digit <= 'f')))
            return false;
        sum = sum << 4 | (uint32_t)(is_digit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    if (length == 0)
        return false;
    *value = sum;
    return true;
}

enum {
    LONGEST_NAME = 63
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// Letters added, dropped, changed, or swapped with a neighbour.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    assert(b_length <= LONGEST_NAME);
    // The distances between all beginnings of the two, of which a swap looks two rows back.
    size_t rows[3][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            size_t changed = above[j - 1] + (to_lower(a[i - 1]) != to_lower(b[j - 1]));
            row[j] = least(changed, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && to_lower(a[i - 1]) == to_lower(b[j - 2]) &&
                to_lower(a[i - 2]) == to_lower(b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

bool is_slip_of(const char *word, const char *name) {
    size_t length = strlen(word), name_length = strlen(name);
    return length <= LONGEST_NAME && name_length <= LONGEST_NAME &&
           edit_distance(word, length, name, name_length) == 1;
}

// As "balcony" is of house_balcony. A longer word may have one slip.
static bool is_part_of(const char *word, size_t length, const char *name) {
    if (length < 4 || !strpbrk(name, "_ "))
        return false;
    size_t slips = length > 4 ? 1 : 0;
    while (*name) {
        size_t part = strcspn(name, "_ ");
        if (edit_distance(word, length, name, part) <= slips)
            return true;
        name += part + strspn(name + part, "_ ");
    }
    return false;
}

const char *acd_nearest_name(const char *word, const char *const *names, size_t count) {
    size_t length = strlen(word), best = length / 3 + 2;
    const char *nearest = NULL;
    for (size_t i = 0; i < count && length <= LONGEST_NAME; i++) {
        size_t name_length = strlen(names[i]);
        if (name_length > LONGEST_NAME)
            continue;
        size_t distance = edit_distance(word, length, names[i], name_length);
        // A name that was cut short is near, however much of it is missing.
        bool is_start = length >= 3 && shared_length(word, names[i]) == length;
        if (is_start || is_part_of(word, length, names[i]))
            distance = least(distance, 2);
        if (distance < best && distance < length) {
            best = distance;
            nearest = names[i];
        }
    }
    return nearest;
}
