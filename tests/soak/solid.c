#include "soak/solid.h"

double face_side(const solid *face, dvec of) {
    return dot(face->normal, minus(of, face->center));
}

// Seen along the normal.
static bool face_covers(const solid *face, dvec at) {
    for (int i = 0, last = face->corner_count - 1; i < face->corner_count; last = i++) {
        dvec edge = minus(face->corners[i], face->corners[last]);
        if (dot(cross(face->normal, edge), minus(at, face->corners[last])) < -1e-9)
            return false;
    }
    return true;
}

static dvec corner_of(const solid *face, int index, bool flattened) {
    dvec corner = face->corners[index];
    return flattened ? minus(corner, times(face->normal, face_side(face, corner))) : corner;
}

static double rim_distance(const solid *face, dvec from, bool flattened) {
    double nearest = INFINITY;
    for (int i = 0, last = face->corner_count - 1; i < face->corner_count; last = i++) {
        dvec start = corner_of(face, last, flattened);
        dvec edge = minus(corner_of(face, i, flattened), start), way = minus(from, start);
        double share = fmin(fmax(dot(way, edge) / dot(edge, edge), 0), 1);
        nearest = fmin(nearest, length(minus(way, times(edge, share))));
    }
    return nearest;
}

// A bent polygon has two rims, its own and that in its plane, and a body must be inside both.
static double face_distance(const solid *face, dvec from) {
    if (face_covers(face, from))
        return fabs(face_side(face, from));
    return fmax(rim_distance(face, from, false), rim_distance(face, from, true));
}

double solid_distance(const solid *shape, dvec from) {
    if (shape->kind == SOLID_FACE)
        return face_distance(shape, from);
    dvec way = minus(from, shape->center);
    if (shape->kind == SOLID_SPHERE)
        return fmax(length(way) - shape->radius, 0);
    double aside = fmax(hypot(way.x, way.y) - shape->radius, 0);
    return hypot(aside, fmax(fmax(shape->bounds.low.z - from.z, from.z - shape->bounds.high.z), 0));
}

bool face_is_pierced(const solid *face, dvec from, dvec to) {
    double before = face_side(face, from), after = face_side(face, to);
    return before >= 0 && after < 0 &&
           face_covers(face, plus(from, times(minus(to, from), before / (before - after))));
}

double face_along(const solid *face, dvec from, dvec way) {
    double approach = dot(face->normal, way), distance = -face_side(face, from) / approach;
    return fabs(approach) > 1e-6 && face_covers(face, plus(from, times(way, distance))) ? distance
                                                                                        : NAN;
}

double face_height(const solid *face, dvec at) {
    return at.z + face_along(face, at, (dvec){0, 0, 1});
}
