// Detour's ray, which runs over the surface of its mesh.
#include "recast_mesh.h"

#include <algorithm>

detour_ray detour_aim(recast_mesh *mesh, acd_vec3 from, acd_vec3 to) {
    const dtQueryFilter any;
    const point reach{0.75f, 1, 0.75f}, end = y_up(to);
    detour_ray ray{};
    dtPolyRef start = 0;
    mesh->query.findNearestPoly(y_up(from).data(), reach.data(), &any, &start, ray.from);
    std::copy(end.begin(), end.end(), ray.to);
    ray.start = start;
    return ray;
}

int detour_cast_all(recast_mesh *mesh, const detour_ray *rays, int count) {
    const dtQueryFilter any;
    int clear = 0;
    for (const detour_ray *ray = rays; ray != rays + count; ray++) {
        dtRaycastHit hit{};
        mesh->query.raycast(static_cast<dtPolyRef>(ray->start), ray->from, ray->to, &any, 0, &hit);
        clear += hit.t > 1;
    }
    return clear;
}
