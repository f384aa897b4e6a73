#include "format/loc.h"

#include "base/words.h"
#include "math/grid.h"

#include <acdream/text.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// With what a spreadsheet, a table or a pair of brackets leaves between numbers.
static const char GAPS[] = " \t\r\n[]();|\"";
static const char GAPS_AND_COMMA[] = " \t\r\n[]();|\",";

enum {
    // Above any real landblock's rooms, of which the largest has a few thousand.
    LIKELY_ROOMS_END = 0x2000,
};

acd_vec3 acd_position_offset(const acd_position *from, const acd_position *to) {
    return position_offset(from, to);
}

static bool is_likely_cell(uint32_t id) {
    return id_is_cell(id) && (id & 0xFFFF) < LIKELY_ROOMS_END;
}

acd_status loc_parse_cell(const char *text, uint32_t *id, acd_error *error) {
    size_t length = strlen(text);
    bool prefixed = text[0] == '0' && to_lower(text[1]) == 'x';
    bool is_hex = length == (prefixed ? 10u : 8u) && parse_hex(text, id);
    // The digit that is missing may be a leading zero, or any other.
    if (prefixed && length == 9 && parse_hex(text, id))
        return error_set(error, ACD_ERROR_FORMAT,
                         "the cell id %s has only 7 digits; write all 8, as in 0x%08X", text, *id);
    // Digits alone may be either, so the reading that gives a likely cell wins.
    uint32_t decimal;
    if (length >= 8 && strspn(text, "0123456789") == length && *text != '0' &&
        parse_whole(text, &decimal) && is_likely_cell(decimal)) {
        if (is_hex && is_likely_cell(*id))
            return error_set(error, ACD_ERROR_FORMAT,
                             "the cell id %s could be hex or decimal; write 0x%s or 0x%08X", text,
                             text, decimal);
        *id = decimal;
        return ACD_OK;
    }
    return is_hex ? ACD_OK : ACD_ERROR_NOT_FOUND;
}

// Leading text may hold a date or a guid, so a word with 0x goes before one without.
static acd_status take_cell_id(const char **rest, uint32_t *id, acd_error *error) {
    acd_status status = ACD_ERROR_NOT_FOUND;
    for (const char *text = *rest; *text;) {
        size_t length = strcspn(text, " \t\r\n[]();|\",:=");
        char word[11] = {0};
        uint32_t found = 0;
        bool prefixed = text[0] == '0' && to_lower(text[1]) == 'x';
        acd_status here = ACD_ERROR_NOT_FOUND;
        if (length < sizeof word && (prefixed || status == ACD_ERROR_NOT_FOUND))
            here = loc_parse_cell(memcpy(word, text, length), &found, error);
        text += length ? length : 1;
        if (here == ACD_ERROR_NOT_FOUND)
            continue;
        status = here;
        *id = found;
        *rest = text;
        if (prefixed && status == ACD_OK)
            break;
    }
    return status;
}

// Between numbers that have no point, "84,5 7,1 94" has decimal commas and "84,7,94" has none.
static bool has_decimal_comma(const char *word) {
    size_t commas = 0;
    for (; *word && !strchr(GAPS, *word) && commas < 2; word++)
        if (*word == ',' && word[1] && !strchr(GAPS_AND_COMMA, word[1]))
            commas++;
    return commas == 1;
}

// ACE's SQL files have each /loc in a comment.
static bool is_end(const char *text) {
    return !*text || (strncmp(text, "*/", 2) == 0 && !text[2 + strspn(text + 2, GAPS_AND_COMMA)]);
}

static acd_status read_numbers(const char *text, float numbers[7], acd_error *error) {
    bool has_point = strchr(text, '.');
    int count = 0;
    for (;; count++) {
        size_t gap = strspn(text, GAPS_AND_COMMA);
        bool begins_word = strspn(text, ",") < gap;
        text += gap;
        if (is_end(text))
            break;
        if (count == 7)
            return error_set(error, ACD_ERROR_FORMAT, "\"%.40s\" follows the position", text);
        int length = (int)fmin((double)strcspn(text, GAPS), 40);
        bool decimal_comma = begins_word && has_decimal_comma(text);
        if (decimal_comma && has_point)
            return error_set(error, ACD_ERROR_FORMAT,
                             "the comma in \"%.*s\" is unclear: use a point for all decimals, and "
                             "spaces between numbers",
                             length, text);
        const char *end = (decimal_comma ? scan_float_or_comma : scan_float)(text, &numbers[count]);
        if (!end || (*end && !strchr(GAPS_AND_COMMA, *end)))
            return error_set(error, ACD_ERROR_FORMAT, "\"%.*s\" is not a finite number", length,
                             text);
        text = end;
    }
    if (count == 3 || count == 7)
        return ACD_OK;
    return error_set(error, ACD_ERROR_FORMAT,
                     "a cell id is followed by x y z, or x y z and the rotation w x y z, but here "
                     "by %d number%s",
                     count, count == 1 ? "" : "s");
}

acd_status loc_parse(const char *text, bool as_written, acd_position *position, acd_error *error) {
    uint32_t id = 0;
    float n[7] = {0, 0, 0, 1, 0, 0, 0};
    acd_status status = take_cell_id(&text, &id, error);
    if (status == ACD_OK)
        status = read_numbers(text, n, error);
    if (status != ACD_OK)
        return status;
    if (!as_written && !id_is_cell(id))
        return error_set(error, ACD_ERROR_FORMAT,
                         "0x%08X is not a cell id: it must end in 0001 to 0040 outdoors or 0100 to "
                         "FFFD indoors, in a landblock up to FEFE",
                         id);
    quat rotation = {n[3], n[4], n[5], n[6]};
    float length_sq = quat_dot(rotation, rotation);
    if (!(length_sq > 1e-12f && length_sq < 1e12f))
        return error_set(error, ACD_ERROR_FORMAT, "the rotation is zero, or far too large");
    *position =
        (acd_position){id, {n[0], n[1], n[2]}, as_written ? rotation : quat_normalize(rotation)};
    return ACD_OK;
}

// One half of a coordinate pair, such as "42.1N". `letters` is the positive, then the negative.
static const char *scan_half(const char *text, const char *letters, double *metres) {
    double magnitude;
    text = scan_double_or_comma(text + strspn(text, GAPS_AND_COMMA), &magnitude);
    if (!text || signbit(magnitude))
        return NULL;
    text += strspn(text, " \t");
    if (!*text || !strchr(letters, to_lower(*text)))
        return NULL;
    *metres = ((to_lower(*text) == letters[0] ? magnitude : -magnitude) + MAP_ORIGIN) * MAP_UNIT;
    return text + 1;
}

static bool scan_pair(const char *text, const char *first_letters, double *first,
                      const char *second_letters, double *second) {
    text = scan_half(text, first_letters, first);
    if (text)
        text = scan_half(text, second_letters, second);
    return text && !text[strspn(text, GAPS_AND_COMMA)];
}

acd_status loc_parse_coordinates(const char *text, acd_position *position, acd_error *error) {
    double north, east;
    if (!scan_pair(text, "ns", &north, "ew", &east) && !scan_pair(text, "ew", &east, "ns", &north))
        return ACD_ERROR_NOT_FOUND;
    double x = floor(east / 192), y = floor(north / 192);
    if (x >= 0 && y >= 0 && x < BLOCKS_PER_SIDE && y < BLOCKS_PER_SIDE) {
        *position = (acd_position){block_at((int)x, (int)y) | 1,
                                   {(float)(east - 192 * x), (float)(north - 192 * y), 0},
                                   QUAT_IDENTITY};
        if (position_rebase(position))
            return ACD_OK;
    }
    return error_set(error, ACD_ERROR_FORMAT,
                     "%.60s is off the map, which runs from 101.9S to 102.0N and 101.9W to 102.0E",
                     text);
}

static void position_numbers(const acd_position *p, float numbers[7]) {
    const float all[7] = {p->origin.x,   p->origin.y,   p->origin.z,  p->rotation.w,
                          p->rotation.x, p->rotation.y, p->rotation.z};
    memcpy(numbers, all, sizeof all);
}

static const char *const BEFORE_NUMBER[7] = {" [", " ", " ", "] ", " ", " ", " "};

void loc_write_exact(buffer *out, const acd_position *position) {
    float numbers[7];
    position_numbers(position, numbers);
    buffer_format(out, "0x%08X", position->cell);
    for (int i = 0; i < 7; i++) {
        buffer_text(out, BEFORE_NUMBER[i]);
        buffer_number(out, numbers[i]);
    }
}

const char *acd_format_loc(const acd_position *position, char text[ACD_POSITION_TEXT]) {
    float numbers[7];
    position_numbers(position, numbers);
    size_t used = (size_t)snprintf(text, ACD_POSITION_TEXT, "0x%08X", position->cell);
    for (int i = 0; i < 7; i++) {
        char number[50];
        used += (size_t)snprintf(text + used, ACD_POSITION_TEXT - used, "%s%s", BEFORE_NUMBER[i],
                                 format_fixed((double)numbers[i], 6, number, sizeof number));
    }
    return text;
}

const char *acd_format_coordinates(const acd_position *position, char text[ACD_POSITION_TEXT]) {
    grid_cell at = grid_under(position->cell, position->origin);
    int north = at.y - 1019, east = at.x - 1019;
    snprintf(text, ACD_POSITION_TEXT, "%d.%d%c, %d.%d%c", abs(north) / 10, abs(north) % 10,
             north < 0 ? 'S' : 'N', abs(east) / 10, abs(east) % 10, east < 0 ? 'W' : 'E');
    return text;
}
