// Functions that libm rounds differently from one platform to the next. Ours use only
// arithmetic, so they give the same bits everywhere. Each is good to a few units of a double's
// last place, and callers round the result to float once.
#pragma once

#define PI 3.14159265358979323846

typedef struct {
    double sin, cos;
} sin_cos;

sin_cos trig_sin_cos(double radians);
// With the sine's series cut after x^9, which is what the rotations of ACE's runtime contain.
sin_cos trig_short_sin_cos(double radians);
double trig_atan2(double y, double x);
double trig_asin(double x);
// NaN for a negative base.
double trig_pow(double base, double exponent);
