// What the files that call Recast and Detour share. C++ only. Recast's y is up.
#pragma once

#include "peers.h"

#include <DetourNavMeshQuery.h>

#include <array>

struct recast_mesh {
    dtNavMesh mesh;
    dtNavMeshQuery query;
};

using point = std::array<float, 3>;

inline point y_up(acd_vec3 v) {
    return {v.x, v.z, -v.y};
}
