#include "detour_crowd.h"
#include "recast_mesh.h"

#include <DetourCrowd.h>

#include <algorithm>

struct detour_crowd {
    dtCrowd crowd;
    dtCrowdAgentParams agent;
    recast_mesh *mesh;
};

namespace {

constexpr int MOST_POLYGONS = 1024;

dtPolyRef nearest(recast_mesh *mesh, acd_vec3 at, point &found) {
    const dtQueryFilter any;
    const point reach{0.75f, 1, 0.75f};
    dtPolyRef polygon = 0;
    mesh->query.findNearestPoly(y_up(at).data(), reach.data(), &any, &polygon, found.data());
    return polygon;
}

acd_vec3 z_up(const float *p) {
    return {p[0], -p[2], p[1]};
}

} // namespace

detour_crowd *detour_crowd_create(recast_mesh *mesh, int capacity, float radius, float speed) {
    auto *made = new detour_crowd{};
    made->mesh = mesh;
    made->agent.radius = radius;
    made->agent.height = 1.83f;
    made->agent.maxSpeed = speed;
    made->agent.maxAcceleration = 10 * speed; // Our bodies have none to speak of either.
    made->agent.collisionQueryRange = 12 * radius;
    made->agent.pathOptimizationRange = 30 * radius;
    made->agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                              DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    if (made->crowd.init(capacity, radius, &mesh->mesh))
        return made;
    delete made;
    return nullptr;
}

void detour_crowd_free(detour_crowd *crowd) {
    delete crowd;
}

void detour_crowd_add(detour_crowd *crowd, acd_vec3 at) {
    crowd->crowd.addAgent(y_up(at).data(), &crowd->agent);
}

void detour_crowd_send(detour_crowd *crowd, int agent, acd_vec3 to) {
    point goal;
    const dtPolyRef polygon = nearest(crowd->mesh, to, goal);
    if (polygon)
        crowd->crowd.requestMoveTarget(agent, polygon, goal.data());
}

void detour_crowd_step(detour_crowd *crowd, float dt) {
    crowd->crowd.update(dt, nullptr);
}

acd_vec3 detour_crowd_position(detour_crowd *crowd, int agent) {
    return z_up(crowd->crowd.getAgent(agent)->npos);
}

int detour_warm_path(recast_mesh *mesh, acd_vec3 from, acd_vec3 to, acd_vec3 *corners, int most) {
    const dtQueryFilter any;
    point first, last;
    const dtPolyRef start = nearest(mesh, from, first), end = nearest(mesh, to, last);
    dtPolyRef corridor[MOST_POLYGONS];
    float straight[3 * MOST_POLYGONS];
    int count = 0;
    if (start && end)
        mesh->query.findPath(start, end, first.data(), last.data(), &any, corridor, &count,
                             MOST_POLYGONS);
    if (count == 0 || corridor[count - 1] != end)
        return 0;
    mesh->query.findStraightPath(first.data(), last.data(), corridor, count, straight, nullptr,
                                 nullptr, &count, std::min(most, MOST_POLYGONS));
    for (int i = 0; i < count; i++)
        corners[i] = z_up(&straight[3 * i]);
    return count;
}
