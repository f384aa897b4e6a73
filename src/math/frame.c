// Rotations from angles and headings, and back.
#include "math/frame.h"

#include "math/trig.h"

quat quat_blend(quat from, quat to, float share) {
    if (quat_dot(from, to) < 0)
        to = (quat){-to.w, -to.x, -to.y, -to.z};
    float rest = 1 - share;
    return quat_normalize((quat){rest * from.w + share * to.w, rest * from.x + share * to.x,
                                 rest * from.y + share * to.y, rest * from.z + share * to.z});
}

typedef struct {
    float sin, cos;
} half_angle;

static half_angle half_of(float angle) {
    if (angle == 0)
        return (half_angle){0, 1};
    sin_cos both = trig_short_sin_cos((double)(angle * 0.5f));
    return (half_angle){(float)both.sin, (float)both.cos};
}

quat quat_of_angles(vec3 angles) {
    half_angle y = half_of(angles.x), x = half_of(angles.y), z = half_of(angles.z);
    return (quat){y.cos * x.cos * z.cos + y.sin * x.sin * z.sin,
                  y.cos * x.sin * z.cos + y.sin * x.cos * z.sin,
                  y.sin * x.cos * z.cos - y.cos * x.sin * z.sin,
                  y.cos * x.cos * z.sin - y.sin * x.sin * z.cos};
}

quat quat_about_z(float angle) {
    half_angle z = half_of(angle);
    return (quat){z.cos, 0, 0, z.sin};
}

static float radians(float angle) {
    return (float)((double)angle * (PI / 180));
}

float heading_of_unit(vec3 direction) {
    float angle = (float)trig_atan2((double)direction.y, (double)direction.x);
    return fmodf(450 - (float)((double)angle * (180 / PI)), 360);
}

quat quat_turned_to(float heading, float tilt) {
    sin_cos both = trig_sin_cos((double)radians(heading));
    vec3 forward = v3((float)both.sin, (float)both.cos, tilt);
    v3_normalize(&forward);
    float pitch = forward.z == 0 ? 0 : (float)trig_asin((double)forward.z);
    return quat_normalize(quat_of_angles(v3(pitch, 0, -radians(heading_of_unit(forward)))));
}

acd_quat acd_rotation_of_heading(float heading) {
    sin_cos half = trig_sin_cos((double)heading * PI / 360);
    return (quat){(float)half.cos, 0, 0, (float)-half.sin};
}

float acd_heading_of_direction(acd_vec3 direction) {
    if (!(sqrtf(v3_flat_length_sq(direction)) >= EPSILON))
        return 0;
    double degrees = trig_atan2((double)direction.x, (double)direction.y) * (180 / PI);
    float heading = (float)(degrees < 0 ? degrees + 360 : degrees);
    return heading < 360 ? heading : 0;
}

float acd_heading_of_rotation(acd_quat rotation) {
    return acd_heading_of_direction(quat_axes(rotation).y);
}
