#include "soak/solid.h"

double face_side(const solid *face, dvec of) {
    return dot(face->normal, minus(of, face->corners[0]));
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

static double face_distance(const solid *face, dvec from) {
    if (face_covers(face, from))
        return fabs(face_side(face, from));
    double nearest = INFINITY;
    for (int i = 0, last = face->corner_count - 1; i < face->corner_count; last = i++) {
        dvec edge = minus(face->corners[i], face->corners[last]);
        dvec way = minus(from, face->corners[last]);
        double share = fmin(fmax(dot(way, edge) / dot(edge, edge), 0), 1);
        nearest = fmin(nearest, length(minus(way, times(edge, share))));
    }
    return nearest;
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
