// Map coordinates, such as "42.1N, 33.6E", read and written.
#include "format/loc.h"

#include "base/words.h"
#include "math/grid.h"

#include <acdream/text.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char BETWEEN_PARTS[] = " \t\r\n[]();|\",/";
static const char TYPESET_MINUS[] = "\xE2\x88\x92";

// In metres from the map's corner.
typedef struct {
    double north, east, height;
} map_place;

static bool is_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

// A number and one of `letters`, which it sets `*letter` to. There is no exponent: E is east.
static const char *scan_part(const char *text, const char *letters, double *value, char *letter) {
    char digits[40] = {0};
    size_t length = strspn(text, "0123456789.,");
    if (length >= sizeof digits)
        return NULL;
    const char *end = scan_double_or_comma(memcpy(digits, text, length), value);
    if (!end || *end)
        return NULL;
    text += length + strspn(text + length, " \t");
    *letter = to_lower(*text);
    return *text && strchr(letters, *letter) && !is_letter(text[1]) ? text + 1 : NULL;
}

// `letters` is the positive, then the negative.
static const char *scan_half(const char *text, const char *letters, double *metres) {
    double magnitude = 0;
    char letter = 0;
    text = scan_part(text, letters, &magnitude, &letter);
    *metres = ((letter == letters[0] ? magnitude : -magnitude) + MAP_ORIGIN) * MAP_UNIT;
    return text;
}

static const char *scan_pair(const char *text, const char *first_letters, double *first,
                             const char *second_letters, double *second) {
    text = scan_half(text, first_letters, first);
    return text ? scan_half(text + strspn(text, BETWEEN_PARTS), second_letters, second) : NULL;
}

// Returns where it ends, or NULL.
static const char *scan_place(const char *text, map_place *place) {
    const char *end = scan_pair(text, "ns", &place->north, "ew", &place->east);
    if (!end)
        end = scan_pair(text, "ew", &place->east, "ns", &place->north);
    if (!end)
        return NULL;
    const char *height = end + strspn(end, BETWEEN_PARTS);
    size_t minus = strncmp(height, TYPESET_MINUS, 3) == 0 ? 3 : strspn(height, "-");
    double units;
    char letter;
    height = scan_part(height + minus, "z", &units, &letter);
    // A height of 0 would read as none.
    place->height = height ? fmax(units * MAP_UNIT, 1e-4) * (minus ? -1 : 1) : 0;
    return height ? height : end;
}

// Not in the middle of a word or a number, and with no sign.
static bool may_begin_at(const char *text, const char *at) {
    if (!is_digit(*at) && *at != '.')
        return false;
    if (at == text)
        return true;
    bool is_decimals = at[-1] == ',' && at - text >= 2 && is_digit(at[-2]);
    bool has_sign = at[-1] == '-' || (at - text >= 3 && strncmp(at - 3, TYPESET_MINUS, 3) == 0);
    return !is_decimals && !has_sign && !is_digit(at[-1]) && !is_letter(at[-1]) && at[-1] != '.';
}

// From `at` on.
static const char *find_place(const char *text, const char *at, map_place *place) {
    for (; *at; at++) {
        const char *end = may_begin_at(text, at) ? scan_place(at, place) : NULL;
        if (end)
            return end;
    }
    return NULL;
}

acd_status loc_parse_coordinates(const char *text, acd_position *position, acd_error *error) {
    map_place p, other;
    const char *end = find_place(text, text, &p);
    if (!end)
        return ACD_ERROR_NOT_FOUND;
    if (find_place(text, end, &other))
        return error_set(error, ACD_ERROR_FORMAT,
                         "\"%.80s\" has two pairs of coordinates; give one", text);
    double x = floor(p.east / 192), y = floor(p.north / 192);
    if (x >= 0 && y >= 0 && x < BLOCKS_PER_SIDE && y < BLOCKS_PER_SIDE && fabs(p.height) < 1e5) {
        *position =
            (acd_position){block_at((int)x, (int)y) | 1,
                           {(float)(p.east - 192 * x), (float)(p.north - 192 * y), (float)p.height},
                           QUAT_IDENTITY};
        if (position_rebase(position))
            return ACD_OK;
    }
    return error_set(error, ACD_ERROR_FORMAT,
                     "%.60s is off the map, which runs from 101.9S to 102.0N and 101.9W to 102.0E",
                     text);
}

const char *acd_format_coordinates(const acd_position *position, char text[ACD_POSITION_TEXT]) {
    grid_cell at = grid_under(position->cell, position->origin);
    int north = at.y - 1019, east = at.x - 1019;
    snprintf(text, ACD_POSITION_TEXT, "%d.%d%c, %d.%d%c", abs(north) / 10, abs(north) % 10,
             north < 0 ? 'S' : 'N', abs(east) / 10, abs(east) % 10, east < 0 ? 'W' : 'E');
    return text;
}
