#include "base/loc.h"

#include "base/grid.h"
#include "base/words.h"

#include <acdream/text.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char GAPS[] = " \t\r\n[]";

acd_vec3 acd_position_offset(const acd_position *from, const acd_position *to) {
    return position_offset(from, to);
}

static const char *after_cell_id(const char *text, uint32_t *id) {
    while (*text) {
        size_t length = strcspn(text, " \t\r\n[],:");
        char word[11] = {0};
        bool prefixed = text[0] == '0' && to_lower(text[1]) == 'x';
        if (length == (prefixed ? 10u : 8u) && parse_hex(memcpy(word, text, length), id))
            return text + length;
        text += length ? length : 1;
    }
    return NULL;
}

// A comma may follow a number, but one between digits could be a decimal comma.
static const char *skip_gap(const char *text) {
    text += *text == ',' && (!text[1] || strchr(GAPS, text[1]));
    text += strspn(text, GAPS);
    return *text == ',' && is_space(text[1]) ? skip_gap(text) : text;
}

static acd_status read_numbers(const char *text, float numbers[7], acd_error *error) {
    int count = 0;
    for (text = skip_gap(text); *text; count++) {
        if (count == 7)
            return error_set(error, ACD_ERROR_FORMAT, "\"%.40s\" follows the position", text);
        const char *end = scan_float(text, &numbers[count]);
        const char *next = end ? skip_gap(end) : NULL;
        if (!end || (*end && next == end)) {
            int length = (int)strcspn(text, GAPS);
            return error_set(error, ACD_ERROR_FORMAT, "\"%.*s\" is not a finite number%s",
                             length < 40 ? length : 40, text,
                             end && *end == ',' ? " (use a point for decimals, and spaces between "
                                                  "numbers)"
                                                : "");
        }
        text = next;
    }
    if (count == 3 || count == 7)
        return ACD_OK;
    return error_set(error, ACD_ERROR_FORMAT,
                     "a cell id is followed by x y z, or x y z and the rotation w x y z, but here "
                     "by %d number%s",
                     count, count == 1 ? "" : "s");
}

acd_status loc_parse(const char *text, bool as_written, acd_position *position, acd_error *error) {
    uint32_t id;
    const char *rest = after_cell_id(text, &id);
    if (!rest)
        return ACD_ERROR_NOT_FOUND;
    float n[7] = {0, 0, 0, 1, 0, 0, 0};
    acd_status status = read_numbers(rest, n, error);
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
    text += strspn(text, " \t,");
    if (*text == '-' || !(text = scan_double(text, &magnitude)))
        return NULL;
    text += strspn(text, " \t");
    if (!*text || !strchr(letters, to_lower(*text)))
        return NULL;
    *metres = ((to_lower(*text) == letters[0] ? magnitude : -magnitude) + MAP_ORIGIN) * MAP_UNIT;
    return text + 1;
}

acd_status loc_parse_coordinates(const char *text, acd_position *position, acd_error *error) {
    double north, east;
    const char *rest = scan_half(text, "ns", &north);
    if (!rest || !(rest = scan_half(rest, "ew", &east)) || rest[strspn(rest, GAPS)])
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
