// Numbers as text, whatever the locale. libc does the rounding, but never sees a decimal point.
#include "base/words.h"

#include "base/error.h"

#include <acdream/text.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEPT_DIGITS = 60,
    PLAIN_SIZE = KEPT_DIGITS + 24,
    LARGEST_EXPONENT = 100000,
};

static const char DIGITS[] = "0123456789";

// Web pages and some locales' spreadsheets have a minus sign of their own.
static const char *after_sign(const char *text, bool *negative) {
    bool typeset = strncmp(text, "\xE2\x88\x92", 3) == 0;
    *negative = typeset || *text == '-';
    if (typeset)
        return text + 3;
    return *text == '-' || *text == '+' ? text + 1 : text;
}

static const char *scan_exponent(const char *text, long *exponent) {
    if (to_lower(*text) != 'e')
        return text;
    bool negative;
    const char *at = after_sign(text + 1, &negative);
    if (!is_digit(*at))
        return text;
    long magnitude = 0;
    for (; is_digit(*at); at++)
        if (magnitude < LARGEST_EXPONENT)
            magnitude = magnitude * 10 + (*at - '0');
    *exponent += negative ? -magnitude : magnitude;
    return at;
}

static bool is_point(const char *text, bool or_comma) {
    return *text == '.' || (or_comma && *text == ',' && is_digit(text[1]));
}

// Rewrites "-12.5e3" as "-125e2".
static const char *without_point(const char *text, bool or_comma, char plain[PLAIN_SIZE]) {
    bool negative;
    text = after_sign(text, &negative);
    plain[0] = negative ? '-' : '+';
    int kept = 0;
    long exponent = 0;
    bool any_digit = false, past_point = false;
    for (; is_digit(*text) || (is_point(text, or_comma) && !past_point); text++) {
        if (!is_digit(*text)) {
            past_point = true;
            continue;
        }
        any_digit = true;
        if (past_point)
            exponent--;
        // Digits too far down to matter only count as a power of ten, and leading zeros go.
        if (kept == KEPT_DIGITS)
            exponent++;
        else if (kept > 0 || *text != '0')
            plain[++kept] = *text;
    }
    if (!any_digit)
        return NULL;
    if (kept == 0)
        plain[++kept] = '0';
    text = scan_exponent(text, &exponent);
    snprintf(plain + kept + 1, (size_t)(PLAIN_SIZE - kept - 1), "e%ld", exponent);
    return text;
}

// The usual case without libc, which takes ten times as long; NULL for any other. Up to 15 digits
// and their power of ten are exact in a double, so the quotient is rounded rightly.
static const char *scan_short_decimal(const char *text, bool or_comma, double *value) {
    enum {
        MOST_DIGITS = 15
    };
    const char *at = *text == '-' ? text + 1 : text;
    int64_t digits = 0, scale = 1;
    int count = 0;
    for (; is_digit(*at) && count <= MOST_DIGITS; at++, count++)
        digits = digits * 10 + (*at - '0');
    if (*at == '.')
        for (at++; is_digit(*at) && count <= MOST_DIGITS; at++, count++, scale *= 10)
            digits = digits * 10 + (*at - '0');
    *value = (*text == '-' ? -(double)digits : (double)digits) / (double)scale;
    bool goes_on = to_lower(*at) == 'e' || (or_comma && *at == ',');
    return count == 0 || count > MOST_DIGITS || goes_on ? NULL : at;
}

// Rounding such a double again, to a float, can go wrong only there.
static bool is_between_floats(double value) {
    enum {
        BITS_DROPPED = 52 - 23
    };
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits & ((1u << BITS_DROPPED) - 1)) == 1u << (BITS_DROPPED - 1);
}

static const char *scan_single(const char *text, bool or_comma, float *value) {
    double wide;
    const char *quick = scan_short_decimal(text, or_comma, &wide);
    *value = (float)wide;
    if (quick && !is_between_floats(wide))
        return quick;
    char plain[PLAIN_SIZE];
    const char *end = without_point(text, or_comma, plain);
    *value = end ? strtof(plain, NULL) : 0;
    return isfinite(*value) ? end : NULL;
}

static const char *scan_wide(const char *text, bool or_comma, double *value) {
    const char *quick = scan_short_decimal(text, or_comma, value);
    if (quick)
        return quick;
    char plain[PLAIN_SIZE];
    const char *end = without_point(text, or_comma, plain);
    *value = end ? strtod(plain, NULL) : 0;
    return isfinite(*value) ? end : NULL;
}

const char *scan_float(const char *text, float *value) {
    return scan_single(text, false, value);
}

const char *scan_double(const char *text, double *value) {
    return scan_wide(text, false, value);
}

const char *scan_float_or_comma(const char *text, float *value) {
    return scan_single(text, true, value);
}

const char *scan_double_or_comma(const char *text, double *value) {
    return scan_wide(text, true, value);
}

bool may_mark_thousands(const char *text, char mark) {
    bool negative;
    text = after_sign(text, &negative);
    size_t before = strspn(text, DIGITS);
    return before >= 1 && before <= 3 && *text != '0' && text[before] == mark &&
           strspn(text + before + 1, DIGITS) == 3 && !text[before + 4];
}

bool parse_decimal(const char *text, float *value) {
    const char *end = scan_float_or_comma(text, value);
    return end && !*end;
}

bool acd_parse_number(const char *text, float *value) {
    return parse_decimal(text, value) && !may_mark_thousands(text, ',');
}

// Takes the marks out of 2,057,023,488. With one mark alone, it could be for decimals.
static const char *without_thousands(const char *text, char plain[PLAIN_SIZE]) {
    size_t sign = *text == '-' ? 1 : 0, used = sign + strspn(text + sign, DIGITS);
    const char *at = text + used;
    char mark = *at;
    if (used == 0 || used > 4 || !mark || !strchr(",.' ", mark) || strlen(text) >= PLAIN_SIZE)
        return text;
    memcpy(plain, text, used);
    int groups = 0;
    for (; *at == mark && strspn(at + 1, DIGITS) == 3; at += 4, used += 3, groups++)
        memcpy(plain + used, at + 1, 3);
    memcpy(plain + used, at, strlen(at) + 1);
    return groups >= 2 ? plain : text;
}

bool parse_whole(const char *text, uint32_t *value) {
    if (text[0] == '0' && text[1] == 'x')
        return parse_hex(text, value);
    // Too few digits to be hex, or to overflow.
    size_t length = strspn(text, DIGITS);
    if (length > 0 && length < 8 && !text[length]) {
        *value = (uint32_t)strtoul(text, NULL, 10);
        return true;
    }
    // Hex only where it cannot be a decimal number that somebody meant.
    bool has_letter = text[strspn(text, DIGITS)] != 0;
    if ((has_letter || (*text == '0' && strlen(text) == 8)) && parse_hex(text, value))
        return true;
    // A database may have written it as a signed number, and a spreadsheet with marks.
    char plain[PLAIN_SIZE], digits[PLAIN_SIZE];
    double number;
    text = without_thousands(text, plain);
    const char *end = scan_double_or_comma(text, &number);
    if (!end || *end || number != floor(number) || number < INT32_MIN || number > UINT32_MAX)
        return false;
    // The digits of 2.85E+09 stop short of the units.
    without_point(text, true, digits);
    if (strtol(strchr(digits, 'e') + 1, NULL, 10) > 0)
        return false;
    *value = (uint32_t)(int64_t)number;
    return true;
}

// Replaces whatever printf put between the first run of digits and the second by a point.
static void use_point(char *text) {
    char *digits = *text == '-' ? text + 1 : text, *point = digits + strspn(digits, DIGITS);
    if (!*point || *point == 'e' || point == digits)
        return;
    const char *decimals = point + strcspn(point, DIGITS);
    *point = '.';
    memmove(point + 1, decimals, strlen(decimals) + 1);
}

const char *format_fixed(double value, int decimals, char *text, size_t size) {
    snprintf(text, size, "%.*f", decimals, value);
    use_point(text);
    // What rounds to zero has no sign.
    if (*text == '-' && strspn(text, "-0.") == strlen(text))
        memmove(text, text + 1, strlen(text));
    return text;
}

const char *format_double(double value, char *text, size_t size) {
    double read = (double)NAN;
    for (int digits = 15; digits <= 17 && read != value; digits++) {
        snprintf(text, size, "%.*g", digits, value);
        use_point(text);
        scan_double(text, &read);
    }
    return text;
}

static bool reads_back(float value, int digits, char text[ACD_NUMBER_TEXT]) {
    float read;
    snprintf(text, ACD_NUMBER_TEXT, "%.*e", digits - 1, (double)value);
    use_point(text);
    return acd_parse_number(text, &read) && read == value;
}

// The usual case, without a search through printf. Up to 12 decimals the product is exact, and
// the quotient cannot be rounded wrongly by way of a double.
static bool format_few_decimals(float value, char text[ACD_NUMBER_TEXT]) {
    float size = fabsf(value);
    long long scale = 10;
    for (int decimals = 1; decimals <= 12 && size >= 1e-3f && size < 1e7f; decimals++) {
        double digits = rint((double)size * (double)scale);
        if ((float)(digits / (double)scale) == size) {
            snprintf(text, ACD_NUMBER_TEXT, "%s%d.%0*lld", value < 0 ? "-" : "",
                     (int)((long long)digits / scale), decimals, (long long)digits % scale);
            return true;
        }
        scale *= 10;
    }
    return false;
}

const char *acd_format_number(float value, char text[ACD_NUMBER_TEXT]) {
    if (!isfinite(value)) {
        snprintf(text, ACD_NUMBER_TEXT, "%s%s", value < 0 ? "-" : "", isnan(value) ? "nan" : "inf");
        return text;
    }
    if (fabsf(value) < 1e7f && value == floorf(value)) {
        snprintf(text, ACD_NUMBER_TEXT, "%d", (int)value);
        return text;
    }
    if (format_few_decimals(value, text))
        return text;
    // Nine digits tell any two floats apart. Halve the way to the fewest that do for this one.
    int too_few = 0, enough = 9;
    while (enough - too_few > 1) {
        int digits = (too_few + enough + 1) / 2;
        if (reads_back(value, digits, text))
            enough = digits;
        else
            too_few = digits;
    }
    reads_back(value, enough, text);
    // An exponent is kept only where it saves many zeros.
    int exponent = atoi(strchr(text, 'e') + 1);
    if (exponent > -5 && exponent < 7)
        format_fixed((double)value, enough - 1 - exponent, text, ACD_NUMBER_TEXT);
    return text;
}

acd_status parse_landblock(const char *text, uint32_t *id, acd_error *error) {
    if (!parse_hex(text, id))
        return error_set(error, ACD_ERROR_ARGUMENT, "\"%.40s\" is not a landblock such as 0xA9B4",
                         text);
    bool only_digits = !text[strspn(text, DIGITS)];
    if (only_digits && strlen(text) > 4 && *text != '0')
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "the landblock %s could be hex or decimal; write it in hex, with 0x",
                         text);
    size_t digits = strlen(text) - (to_lower(text[1]) == 'x' ? 2 : 0);
    *id = digits <= 4 ? *id << 16 : *id & 0xFFFF0000u;
    return ACD_OK;
}

const char *number_advice(const char *text) {
    float number;
    bool has_stray_comma = strchr(text, ',') && !acd_parse_number(text, &number);
    return has_stray_comma ? " (use a point for decimals, and nothing for thousands)" : "";
}
