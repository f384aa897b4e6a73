#include "walkmap/funnel.h"

// Positive if `b` is to the left of `a`, seen from `from`.
static float leftness(vec3 from, vec3 a, vec3 b) {
    return (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
}

way_corner funnel_corner(const walk_graph *graph, vec3 from, const uint32_t *borders, size_t count,
                         vec3 goal) {
    const walk_border last = {.ends = {goal, goal}};
    way_corner right = {.point = from}, left = {.point = from};
    for (size_t i = 0; i <= count; i++) {
        const walk_border *border = i < count ? &graph->borders[borders[i]] : &last;
        // Each side of the funnel only narrows. Where it would cross the other, that is a corner.
        if (leftness(from, right.point, border->ends[0]) >= 0) {
            if (leftness(from, left.point, border->ends[0]) > 0)
                return left;
            right = (way_corner){border->ends[0], border->cells[0], i + 1};
        }
        if (leftness(from, left.point, border->ends[1]) <= 0) {
            if (right.passed <= i && leftness(from, right.point, border->ends[1]) < 0)
                return right;
            left = (way_corner){border->ends[1], border->cells[1], i + 1};
        }
        // Where a fall ends has no bearing on the way to its rim.
        if (border->drop)
            return (way_corner){border->ends[0], border->cells[0], i + 1};
    }
    return (way_corner){goal, 0, count + 1};
}
