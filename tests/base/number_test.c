// Numbers as text, and the functions that stand in for libm.
#include "base/error.h"
#include "base/words.h"
#include "math/trig.h"
#include "support/test.h"

#include <stdlib.h>

#include <stdio.h>

#include <acdream/text.h>

#include <float.h>
#include <math.h>
#include <string.h>

static void numbers_are_written_in_their_shortest_form(void **state) {
    (void)state;
    static const struct {
        float value;
        const char *text;
    } cases[] = {{0, "0"},
                 {-3, "-3"},
                 {0.1f, "0.1"},
                 {94.005f, "94.005"},
                 {0.0002f, "0.0002"},
                 {1.0f / 3, "0.33333334"},
                 {9999999, "9999999"},
                 {1e7f, "1e+07"},
                 {-1.5e-9f, "-1.5e-09"},
                 {FLT_MAX, "3.4028235e+38"},
                 {1e-45f, "1e-45"},
                 {-INFINITY, "-inf"},
                 {NAN, "nan"}};
    char text[ACD_NUMBER_TEXT];
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(acd_format_number(cases[i].value, text), cases[i].text);
}

static void every_float_reads_back_as_itself(void **state) {
    (void)state;
    for (uint64_t wide = 1; wide <= UINT32_MAX; wide += 104729) {
        uint32_t bits = (uint32_t)wide;
        float value, read;
        memcpy(&value, &bits, sizeof value);
        char text[ACD_NUMBER_TEXT];
        assert_int_equal(acd_parse_number(acd_format_number(value, text), &read),
                         isfinite(value) != 0);
        assert_true(!isfinite(value) || read == value);
    }
}

static void only_a_whole_finite_number_is_read(void **state) {
    (void)state;
    static const struct {
        const char *text;
        float value;
    } good[] = {{"0.", 0},
                {".5", 0.5f},
                {"1,5", 1.5f},
                {"0,125", 0.125f},
                {"\xE2\x88\x92"
                 "2",
                 -2},
                {"+007.50", 7.5f},
                {"2.08333134651184E-05", 2.08333134651184E-05f},
                {"1e-999999999999", 0},
                {"1.00000005960464477539062501", 1.0000001f}}; // Wrong if rounded to double first.
    float value;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(acd_parse_number(good[i].text, &value));
        assert_near(value, good[i].value, 0);
    }
    const char *bad[] = {"",   "-",  ".",    "1,500", "1,2,3", "1.2.3",
                         "1e", "1 ", "0x10", "nan",   "inf",   "1e39"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(acd_parse_number(bad[i], &value));
}

static void fixed_decimals_never_show_a_negative_zero(void **state) {
    (void)state;
    char text[32];
    assert_string_equal(format_fixed(-0.0004, 3, text, sizeof text), "0.000");
    assert_string_equal(format_fixed(-0.0006, 3, text, sizeof text), "-0.001");
    assert_string_equal(format_fixed(12.6, 0, text, sizeof text), "13");
}

static void ids_are_read_as_tables_hold_them(void **state) {
    (void)state;
    const char *good[] = {"0xA9B40107",      "a9b40107",      "2847146247",
                          "-1447821049",     "2847146247.00", "2,847,146,247",
                          "2.847.146.247,0", "2 847 146 247", "2.847146247E+09"};
    uint32_t id;
    for (size_t i = 0; i < COUNT_OF(good); i++)
        assert_true(parse_whole(good[i], &id) && id == 0xA9B40107);
    assert_true(parse_whole("01430100", &id) && id == 0x01430100);
    assert_true(parse_whole("21168384", &id) && id == 0x01430100);
    const char *bad[] = {"", "2.85E+09", "2,84715E+09", "1.5", "1,500", "4294967296", "12,34,56"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(parse_whole(bad[i], &id));
}

static void sine_and_cosine_agree_with_libm(void **state) {
    (void)state;
    for (int i = -20000; i <= 20000; i++) {
        double x = i * 0.00317;
        assert_near(trig_sin_cos(x).sin, sin(x), 1e-15);
        assert_near(trig_sin_cos(x).cos, cos(x), 1e-15);
    }
    assert_near(trig_sin_cos(1e-20).sin, 1e-20, 0);
}

static void inverse_functions_agree_with_libm(void **state) {
    (void)state;
    for (int y = -50; y <= 50; y++)
        for (int x = -50; x <= 50; x++)
            assert_near(trig_atan2(y * 0.37, x * 1.1), atan2(y * 0.37, x * 1.1), 1e-15);
    for (int i = -1000; i <= 1000; i++)
        assert_near(trig_asin(i / 1000.0), asin(i / 1000.0), 1e-15);
}

static void powers_agree_with_libm(void **state) {
    (void)state;
    for (int base = 1; base <= 200; base++)
        for (int exponent = 0; exponent <= 50; exponent++)
            assert_near(trig_pow(base * 0.05, exponent * 0.02) / pow(base * 0.05, exponent * 0.02),
                        1, 2e-15);
    assert_near(trig_pow(0, 0.5), 0, 0);
    assert_true(isnan(trig_pow(-1, 0.5)));
}

// Among them the decimals that lie just beside the middle between two floats.
static void short_decimals_round_as_the_c_library_does(void **state) {
    (void)state;
    uint32_t dice = 1;
    for (int i = 0; i < 200000; i++) {
        char text[64];
        dice = dice * 1664525u + 1013904223u;
        float near = (float)(dice >> 8) / (float)(1 << (i % 24));
        double middle = ((double)near + (double)nextafterf(near, INFINITY)) / 2;
        snprintf(text, sizeof text, "%.*f", i % 15, i % 2 ? middle : -(double)near);
        float single;
        double wide;
        assert_true(*scan_float(text, &single) == 0 && single == strtof(text, NULL));
        assert_true(*scan_double(text, &wide) == 0 && wide == strtod(text, NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_decimals_round_as_the_c_library_does),
        cmocka_unit_test(numbers_are_written_in_their_shortest_form),
        cmocka_unit_test(every_float_reads_back_as_itself),
        cmocka_unit_test(only_a_whole_finite_number_is_read),
        cmocka_unit_test(fixed_decimals_never_show_a_negative_zero),
        cmocka_unit_test(ids_are_read_as_tables_hold_them),
        cmocka_unit_test(sine_and_cosine_agree_with_libm),
        cmocka_unit_test(inverse_functions_agree_with_libm),
        cmocka_unit_test(powers_agree_with_libm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
