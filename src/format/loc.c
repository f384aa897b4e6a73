#include "format/loc.h"

#include "base/words.h"
#include "math/grid.h"

#include <acdream/text.h>

#include <stdio.h>
#include <string.h>

// With what a spreadsheet, a table or a pair of brackets leaves between numbers.
static const char GAPS[] = " \t\r\n[]();|\"`";
static const char GAPS_AND_COMMA[] = " \t\r\n[]();|\"`,";
static const char AROUND_ID[] = " \t\r\n[]();|\"`,:=";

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

static int numbers_ahead(const char *text, int most) {
    int count = 0;
    for (float number; count < most; count++) {
        text = scan_float(text + strspn(text, GAPS_AND_COMMA), &number);
        if (!text || (*text && !strchr(GAPS_AND_COMMA, *text)))
            break;
    }
    return count;
}

// Leading text may hold a date or a guid. So a word with 0x goes before one without, and of those
// the first that has three numbers after it.
static acd_status take_cell_id(const char **rest, uint32_t *id, acd_error *error) {
    acd_status status = ACD_ERROR_NOT_FOUND;
    bool has_prefixed = false;
    for (const char *text = *rest; *text;) {
        size_t length = strcspn(text, AROUND_ID);
        char word[11] = {0};
        uint32_t found = 0;
        bool prefixed = text[0] == '0' && to_lower(text[1]) == 'x';
        bool has_numbers = prefixed && numbers_ahead(text + length, 3) == 3;
        bool is_better = has_numbers || (prefixed ? !has_prefixed : status == ACD_ERROR_NOT_FOUND);
        acd_status here = ACD_ERROR_NOT_FOUND;
        if (length < sizeof word && is_better)
            here = loc_parse_cell(memcpy(word, text, length), &found, error);
        text += length ? length : 1;
        if (here == ACD_ERROR_NOT_FOUND)
            continue;
        status = here;
        *id = found;
        *rest = text;
        has_prefixed |= prefixed && status == ACD_OK;
        if (has_numbers && status == ACD_OK)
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

// What follows a whole position, unless it looks like more of one or like a second.
static bool is_remark(const char *text, int numbers_before) {
    const char *next = text + strcspn(text, GAPS_AND_COMMA), *rest = text;
    bool is_whole = numbers_before == 7 || (numbers_before == 3 && numbers_ahead(next, 3) < 3);
    if (!is_whole || numbers_ahead(text, 1) > 0)
        return false;
    uint32_t id;
    return take_cell_id(&rest, &id, NULL) != ACD_OK || numbers_ahead(rest, 3) < 3;
}

// Where the last number ends a sentence, a comment or a quotation.
static bool ends_number(const char *text) {
    return !*text || strchr(GAPS_AND_COMMA, *text) || strchr("*'", *text) ||
           (strchr(".!?", *text) && !is_digit(text[1]));
}

// A point in a remark is none of the position's.
static bool has_decimal_point(const char *text) {
    for (text = strchr(text, '.'); text; text = strchr(text + 1, '.'))
        if (is_digit(text[1]))
            return true;
    return false;
}

static acd_status read_numbers(const char *text, float numbers[7], int *read, acd_error *error) {
    bool has_point = has_decimal_point(text);
    int count = 0;
    for (;; count++) {
        size_t gap = strspn(text, GAPS_AND_COMMA);
        bool begins_word = strspn(text, ",") < gap;
        text += gap;
        if (!*text || is_remark(text, count))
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
        if (!end || !ends_number(end))
            return error_set(error, ACD_ERROR_FORMAT, "\"%.*s\" is not a finite number", length,
                             text);
        text = end;
    }
    *read = count;
    if (count == 3 || count == 7)
        return ACD_OK;
    return error_set(error, ACD_ERROR_FORMAT,
                     "a cell id is followed by x y z, or x y z and the rotation w x y z, but here "
                     "by %d number%s",
                     count, count == 1 ? "" : "s");
}

acd_status loc_put_outdoors(acd_position *position, acd_error *error) {
    position->cell = block_of(position->cell) | 1;
    return position_rebase(position)
               ? ACD_OK
               : error_set(error, ACD_ERROR_FORMAT, "that position is off the map");
}

// What follows `word`, which is in lower case, or NULL.
static const char *after_word(const char *text, const char *word) {
    for (; *text; text++) {
        size_t same = 0;
        while (word[same] && to_lower(text[same]) == word[same])
            same++;
        if (!word[same])
            return text + same;
    }
    return NULL;
}

// ACE's own commands give a rotation as x y z w.
static void put_w_first(float rotation[4]) {
    float w = rotation[3];
    memmove(rotation + 1, rotation, 3 * sizeof *rotation);
    rotation[0] = w;
}

static acd_status read_telexyz(const char *text, uint32_t *id, float numbers[7], acd_error *error) {
    char word[16] = {0};
    text += strspn(text, GAPS_AND_COMMA);
    size_t length = strcspn(text, GAPS_AND_COMMA);
    int count = 0;
    if (length >= sizeof word || !parse_whole(memcpy(word, text, length), id) ||
        read_numbers(text + length, numbers, &count, NULL) != ACD_OK || count != 7)
        return error_set(
            error, ACD_ERROR_FORMAT,
            "@telexyz is followed by a decimal cell id, x y z, and the rotation x y z w");
    put_w_first(numbers + 3);
    return ACD_OK;
}

static bool scan_list(const char *text, float *numbers, int count) {
    if (numbers_ahead(text, count + 1) != count)
        return false;
    for (int i = 0; i < count; i++)
        text = scan_float(text + strspn(text, GAPS_AND_COMMA), &numbers[i]);
    return true;
}

// "[Cell: 0xA9B4 | Offset: 84, 7.1, 94 | Facing: 0, 0, 0, 1]"
static acd_status read_gps(const char *cell, uint32_t *id, float numbers[7], acd_error *error) {
    char word[16] = {0};
    cell += strspn(cell, GAPS);
    size_t length = strcspn(cell, GAPS_AND_COMMA);
    const char *facing = after_word(cell, "facing:");
    if (length >= sizeof word || parse_landblock(memcpy(word, cell, length), id, NULL) != ACD_OK ||
        !scan_list(after_word(cell, "offset:"), numbers, 3) ||
        (facing && !scan_list(facing, numbers + 3, 4)))
        return error_set(
            error, ACD_ERROR_FORMAT,
            "@gps gives a position as [Cell: 0xA9B4 | Offset: 84, 7.1, 94 | Facing: 0, 0, 0, 1], "
            "with points for decimals");
    if (facing)
        put_w_first(numbers + 3);
    return ACD_OK;
}

static const char *const BEFORE_NUMBER[7] = {" [", " ", " ", "] ", " ", " ", " "};

// Just as loc_write_exact has it, which a scene of the whole world does 70,000 times.
static bool read_own_form(const char *text, uint32_t *id, float numbers[7]) {
    char cell[11] = {0};
    float read[7];
    if (strnlen(text, sizeof cell) < sizeof cell || text[1] != 'x' ||
        !parse_hex(memcpy(cell, text, 10), id))
        return false;
    text += 10;
    for (int i = 0; i < 7; i++) {
        for (const char *gap = BEFORE_NUMBER[i]; *gap; gap++, text++)
            if (*text != *gap)
                return false;
        text = scan_float(text, &read[i]);
        if (!text)
            return false;
    }
    if (*text)
        return false;
    memcpy(numbers, read, sizeof read);
    return true;
}

static acd_status read_any_form(const char *text, bool as_written, uint32_t *id, float numbers[7],
                                acd_error *error) {
    if (read_own_form(text, id, numbers))
        return ACD_OK;
    const char *telexyz = after_word(text, "telexyz "), *cell = after_word(text, "cell:");
    if (telexyz)
        return read_telexyz(telexyz, id, numbers, error);
    if (cell && after_word(cell, "offset:")) {
        acd_status status = read_gps(cell, id, numbers, error);
        *id |= as_written ? 0 : LOC_ANY_CELL;
        return status;
    }
    int count;
    acd_status status = take_cell_id(&text, id, error);
    return status == ACD_OK ? read_numbers(text, numbers, &count, error) : status;
}

acd_status loc_parse(const char *text, bool as_written, acd_position *position, acd_error *error) {
    uint32_t id = 0;
    float n[7] = {0, 0, 0, 1, 0, 0, 0};
    acd_status status = read_any_form(text, as_written, &id, n, error);
    if (status != ACD_OK)
        return status;
    // ACE's SQL leaves the land cell for the server to work out.
    bool lacks_cell = id != 0 && id == block_of(id) && id_is_cell(id | 1);
    if (!as_written && !lacks_cell && !id_is_cell(id))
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
    return lacks_cell ? loc_put_outdoors(position, error) : ACD_OK;
}

static void position_numbers(const acd_position *p, float numbers[7]) {
    const float all[7] = {p->origin.x,   p->origin.y,   p->origin.z,  p->rotation.w,
                          p->rotation.x, p->rotation.y, p->rotation.z};
    memcpy(numbers, all, sizeof all);
}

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
