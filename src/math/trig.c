// Sines, arc tangents and powers by their series.
#include "math/trig.h"

#include <math.h>
#include <stdint.h>

// Exact, like libm's, but not a call. `x` must be far below 2^51.
static double nearest_whole(double x) {
    const double shift = 6755399441055744.0;
    return (x + shift) - shift;
}

// Takes off the nearest multiple of pi/2. Its three parts keep the rest exact near a multiple.
static double reduce(double radians, unsigned *quadrant) {
    *quadrant = 0;
    if (fabs(radians) < 0.75)
        return radians;
    if (!(fabs(radians) < 1e6))
        radians = isfinite(radians) ? fmod(radians, 2 * PI) : 0;
    double k = nearest_whole(radians * (2 / PI));
    *quadrant = (unsigned)(int32_t)k & 3;
    return ((radians - k * 0x1.921fb544p0) - k * 0x1.0b4611a6p-34) - k * 0x1.3198a2e037073p-69;
}

static sin_cos in_quadrant(double s, double c, unsigned quadrant) {
    sin_cos odd_or_even = quadrant & 1 ? (sin_cos){c, -s} : (sin_cos){s, c};
    return quadrant & 2 ? (sin_cos){-odd_or_even.sin, -odd_or_even.cos} : odd_or_even;
}

// Taylor series in s = x * x, for |x| up to pi/4. Terms are paired to shorten the chain.
static double cosine_series(double s) {
    double s2 = s * s, s4 = s2 * s2;
    double low = (-1.0 / 2 + s * (1.0 / 24)) + s2 * (-1.0 / 720 + s * (1.0 / 40320));
    double high = (-1.0 / 3628800 + s * (1.0 / 479001600)) +
                  s2 * (-1.0 / 87178291200 + s * (1.0 / 20922789888000));
    return 1 + s * (low + s4 * high);
}

static double sine_head(double s) {
    return (-1.0 / 6 + s * (1.0 / 120)) + s * s * (-1.0 / 5040 + s * (1.0 / 362880));
}

sin_cos trig_sin_cos(double radians) {
    unsigned quadrant;
    double x = reduce(radians, &quadrant), s = x * x, s2 = s * s;
    double tail = (-1.0 / 39916800 + s * (1.0 / 6227020800)) +
                  s2 * (-1.0 / 1307674368000 + s * (1.0 / 355687428096000));
    return in_quadrant(x + x * s * (sine_head(s) + s2 * s2 * tail), cosine_series(s), quadrant);
}

sin_cos trig_short_sin_cos(double radians) {
    unsigned quadrant;
    double x = reduce(radians, &quadrant), s = x * x;
    return in_quadrant(x + x * s * sine_head(s), cosine_series(s), quadrant);
}

// x + sign x^3/3 + x^5/5 + sign x^7/7 ..., for |x| up to 0.2: atan for -1, atanh for 1.
static double odd_series(double x, double sign) {
    static const double inverse[] = {1.0 / 23, 1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13,
                                     1.0 / 11, 1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3};
    double s = sign * x * x, sum = 0;
    for (unsigned i = 0; i < sizeof inverse / sizeof *inverse; i++)
        sum = (sum + inverse[i]) * s;
    return x + x * sum;
}

// For t from 0 to 1, as the angle of the nearest quarter plus a small one.
static double atan_of_ratio(double t) {
    static const double of_quarters[] = {0, 0.24497866312686414, 0.4636476090008061,
                                         0.6435011087932844, PI / 4};
    double quarters = nearest_whole(t * 4), near = quarters / 4;
    return of_quarters[(int)quarters] + odd_series((t - near) / (1 + t * near), -1);
}

double trig_atan2(double y, double x) {
    double ax = fabs(x), ay = fabs(y);
    double ratio = ay > ax ? ax / ay : ay / ax;
    double angle = ratio <= 1 ? atan_of_ratio(ratio) : 0;
    if (ay > ax)
        angle = PI / 2 - angle;
    if (x < 0)
        angle = PI - angle;
    return signbit(y) ? -angle : angle;
}

double trig_asin(double x) {
    return trig_atan2(x, sqrt((1 - x) * (1 + x)));
}

static const double LN2 = 0.6931471805599453;

static double logarithm(double x) {
    int exponent;
    double m = frexp(x, &exponent);
    if (m < 0.7071067811865476) {
        m *= 2;
        exponent--;
    }
    return exponent * LN2 + 2 * odd_series((m - 1) / (m + 1), 1);
}

static double exponential(double x) {
    static const double inverse[] = {1.0 / 14, 1.0 / 13, 1.0 / 12, 1.0 / 11, 1.0 / 10,
                                     1.0 / 9,  1.0 / 8,  1.0 / 7,  1.0 / 6,  1.0 / 5,
                                     1.0 / 4,  1.0 / 3,  1.0 / 2,  1};
    if (!(fabs(x) < 700))
        return x < 0 ? 0 : (double)INFINITY;
    double k = nearest_whole(x / LN2), r = x - k * LN2, sum = 1;
    for (unsigned i = 0; i < sizeof inverse / sizeof *inverse; i++)
        sum = 1 + sum * (r * inverse[i]);
    return k == 0 ? sum : ldexp(sum, (int)k);
}

double trig_pow(double base, double exponent) {
    if (exponent == 0)
        return 1;
    if (!(base > 0) || isinf(base))
        return base < 0 ? (double)NAN : base;
    return exponential(exponent * logarithm(base));
}
