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
    dvec low, high;
} extent;

static inline extent extent_with(extent e, dvec p) {
    return (extent){{fmin(e.low.x, p.x), fmin(e.low.y, p.y), fmin(e.low.z, p.z)},
                    {fmax(e.high.x, p.x), fmax(e.high.y, p.y), fmax(e.high.z, p.z)}};
}

static inline extent extent_around(dvec center, double reach) {
    dvec each_way = {reach, reach, reach};
    return (extent){minus(center, each_way), plus(center, each_way)};
}

static inline bool extents_meet(const extent *a, const extent *b) {
    return a->low.x <= b->high.x && a->high.x >= b->low.x && a->low.y <= b->high.y &&
           a->high.y >= b->low.y && a->low.z <= b->high.z && a->high.z >= b->low.z;
}

#define NO_EXTENT ((extent){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

typedef enum {
    PART_OF_OBJECT,
    PART_OF_SHELL,
    PART_OF_ROOM,
} solid_owner;

typedef struct {
    extent bounds;
    const extent *whole; // Of the mesh that it is a face of, or its own.
    solid_kind kind;
    solid_owner owner;
    bool well_formed;        // It is convex, and its mesh's tree leads to all of it.
    uint32_t dungeon;        // The landblock, if this is in a dungeon.
    uint32_t room;           // That it is in or a face of; 0 outdoors.
    uint32_t model, polygon; // For reports.
    dvec normal;
    int corner_count;
    const dvec *corners;
    dvec center; // Of a face, a sphere, or a cylinder's base.
    double radius;
} solid;

// 0 inside a cylinder or a sphere.
double solid_distance(const solid *shape, dvec from);
// Positive in front of the face's plane.
double face_side(const solid *face, dvec of);
// Whether a straight line goes in through the front of a face.
bool face_is_pierced(const solid *face, dvec from, dvec to);
// How far along a line a face is, ahead or behind; NAN if it is not on that line.
double face_along(const solid *face, dvec from, dvec way);
// The height of a face above or below a point; NAN if it is not there.
double face_height(const solid *face, dvec at);
