// Numbers as text, whatever the locale. libc does the rounding, but never sees a decimal point.
#include "base/words.h"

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

static const char *scan_exponent(const char *text, long *exponent) {
    if (to_lower(*text) != 'e')
        return text;
    const char *at = text + 1 + (text[1] == '+' || text[1] == '-');
    if (!is_digit(*at))
        return text;
    long magnitude = 0;
    for (; is_digit(*at); at++)
        if (magnitude < LARGEST_EXPONENT)
            magnitude = magnitude * 10 + (*at - '0');
    *exponent += text[1] == '-' ? -magnitude : magnitude;
    return at;
}

// Rewrites "-12.5e3" as "-125e2".
static const char *without_point(const char *text, char plain[PLAIN_SIZE]) {
    plain[0] = *text == '-' ? '-' : '+';
    text += *text == '-' || *text == '+';
    int kept = 0;
    long exponent = 0;
    bool any_digit = false, past_point = false;
    for (; is_digit(*text) || (*text == '.' && !past_point); text++) {
        if (*text == '.') {
            past_point = true;
            continue;
        }
        any_digit = true;
        exponent -= past_point;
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

const char *scan_float(const char *text, float *value) {
    char plain[PLAIN_SIZE];
    const char *end = without_point(text, plain);
    *value = end ? strtof(plain, NULL) : 0;
    return isfinite(*value) ? end : NULL;
}

const char *scan_double(const char *text, double *value) {
    char plain[PLAIN_SIZE];
    const char *end = without_point(text, plain);
    *value = end ? strtod(plain, NULL) : 0;
    return isfinite(*value) ? end : NULL;
}

bool acd_parse_number(const char *text, float *value) {
    const char *end = scan_float(text, value);
    return end && !*end;
}

// Replaces whatever printf put between the first run of digits and the second by a point.
static void use_point(char *text) {
    char *point = text + (*text == '-');
    while (is_digit(*point))
        point++;
    if (!*point || *point == 'e' || point == text + (*text == '-'))
        return;
    const char *decimals = point + strcspn(point, "0123456789");
    *point = '.';
    memmove(point + 1, decimals, strlen(decimals) + 1);
}

const char *format_fixed(double value, int decimals, char *text, size_t size) {
    snprintf(text, size, "%.*f", decimals, value);
    use_point(text);
    if (*text == '-' && strspn(text, "-0.") == strlen(text))
        memmove(text, text + 1, strlen(text));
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
        snprintf(text, ACD_NUMBER_TEXT, "%s", isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
        return text;
    }
    if (fabsf(value) < 1e7f && value == floorf(value)) {
        snprintf(text, ACD_NUMBER_TEXT, "%d", (int)value);
        return text;
    }
    if (format_few_decimals(value, text))
        return text;
    int too_few = 0, enough = 9;
    while (enough - too_few > 1) {
        int digits = (too_few + enough + 1) / 2;
        *(reads_back(value, digits, text) ? &enough : &too_few) = digits;
    }
    reads_back(value, enough, text);
    int exponent = atoi(strchr(text, 'e') + 1);
    if (exponent > -5 && exponent < 7)
        format_fixed((double)value, enough - 1 - exponent, text, ACD_NUMBER_TEXT);
    return text;
}
