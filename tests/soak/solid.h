// Shapes in double precision, measured from the corner of the whole map.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double x, y, z;
} dvec;

static inline dvec plus(dvec a, dvec b) {
    return (dvec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dvec minus(dvec a, dvec b) {
    return (dvec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dvec times(dvec a, double factor) {
    return (dvec){a.x * factor, a.y * factor, a.z * factor};
}

static inline double dot(dvec a, dvec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec cross(dvec a, dvec b) {
    return (dvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length(dvec a) {
    return sqrt(dot(a, a));
}

typedef enum {
    SOLID_FACE,
    SOLID_CYLINDER,
    SOLID_SPHERE,
} solid_kind;

typedef struct {
    dvec low, high; // Its bounds.
    solid_kind kind;
    bool shell;       // Of a building, which is felt only from outdoors.
    uint32_t dungeon; // The landblock, if this is in a dungeon.
    uint32_t room;    // The room that this is a face of, or 0.
    dvec normal;
    int corner_count;
    const dvec *corners;
    dvec center; // Of a sphere, or of a cylinder's base.
    double radius;
} solid;

// 0 inside a cylinder or a sphere.
double solid_distance(const solid *shape, dvec from);
// Positive in front of the face's plane.
double face_side(const solid *face, dvec of);
// Whether a straight line goes in through the front of a face.
bool face_is_pierced(const solid *face, dvec from, dvec to);
// The height of a face above or below a point; NAN if it is not there.
double face_height(const solid *face, dvec at);
