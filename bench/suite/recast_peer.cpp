// A tiled navigation mesh for the human's size, step and steepest slope. Recast's y is up.
#include "recast_mesh.h"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <RecastAlloc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

namespace {

constexpr float VOXEL = 0.16f, VOXEL_HEIGHT = 0.1f, STEEPEST = 48.4f;
constexpr int RADIUS = 3, HEIGHT = 19, CLIMB = 6, TILE = 256, BORDER = RADIUS + 3; // In voxels.
constexpr int MOST_POLYGONS = 4096;

// Their allocator hooks carry no context.
size_t held_bytes, peak_bytes;

template <class Hint> void *counted_alloc(size_t size, Hint) {
    auto *block = static_cast<size_t *>(std::malloc(size + 2 * sizeof(size_t)));
    if (!block)
        return nullptr;
    *block = size;
    peak_bytes = std::max(peak_bytes, held_bytes += size);
    return block + 2;
}

void counted_free(void *memory) {
    size_t *block = static_cast<size_t *>(memory) - 2;
    held_bytes -= *block;
    std::free(block);
}

template <class T> std::unique_ptr<T, void (*)(T *)> owned(T *made, void (*release)(T *)) {
    return {made, release};
}

bool find_spans(rcContext *log, const std::vector<point> &corners, const point &low,
                const point &high, rcCompactHeightfield &spans) {
    const int count = static_cast<int>(corners.size() / 3), side = TILE + 2 * BORDER;
    std::vector<int> indices(corners.size());
    for (size_t i = 0; i < indices.size(); i++)
        indices[i] = static_cast<int>(i);
    std::vector<unsigned char> areas(corners.size() / 3);
    rcHeightfield solid;
    rcMarkWalkableTriangles(log, STEEPEST, corners[0].data(), count * 3, indices.data(), count,
                            areas.data());
    if (!rcCreateHeightfield(log, solid, side, side, low.data(), high.data(), VOXEL,
                             VOXEL_HEIGHT) ||
        !rcRasterizeTriangles(log, corners[0].data(), areas.data(), count, solid, CLIMB))
        return false;
    rcFilterLowHangingWalkableObstacles(log, CLIMB, solid);
    rcFilterLedgeSpans(log, HEIGHT, CLIMB, solid);
    rcFilterWalkableLowHeightSpans(log, HEIGHT, solid);
    return rcBuildCompactHeightfield(log, HEIGHT, CLIMB, solid, spans) &&
           rcErodeWalkableArea(log, RADIUS, spans) && rcBuildDistanceField(log, spans) &&
           rcBuildRegions(log, spans, BORDER, 8, 400);
}

bool add_tile(dtNavMesh &mesh, const std::vector<point> &corners, const point &low,
              const point &high, int x, int y) {
    rcContext log(false);
    auto spans = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!find_spans(&log, corners, low, high, *spans) ||
        !rcBuildContours(&log, *spans, 1.3f, 75, *contours) ||
        !rcBuildPolyMesh(&log, *contours, DT_VERTS_PER_POLYGON, *polygons) ||
        !rcBuildPolyMeshDetail(&log, *polygons, *spans, 6 * VOXEL, VOXEL_HEIGHT, *detail))
        return false;
    if (polygons->npolys == 0)
        return true;
    std::fill_n(polygons->flags, polygons->npolys, 1);
    dtNavMeshCreateParams tile{};
    tile.verts = polygons->verts;
    tile.vertCount = polygons->nverts;
    tile.polys = polygons->polys;
    tile.polyAreas = polygons->areas;
    tile.polyFlags = polygons->flags;
    tile.polyCount = polygons->npolys;
    tile.nvp = polygons->nvp;
    tile.detailMeshes = detail->meshes;
    tile.detailVerts = detail->verts;
    tile.detailVertsCount = detail->nverts;
    tile.detailTris = detail->tris;
    tile.detailTriCount = detail->ntris;
    tile.walkableHeight = HEIGHT * VOXEL_HEIGHT;
    tile.walkableRadius = RADIUS * VOXEL;
    tile.walkableClimb = CLIMB * VOXEL_HEIGHT;
    tile.tileX = x;
    tile.tileY = y;
    rcVcopy(tile.bmin, polygons->bmin);
    rcVcopy(tile.bmax, polygons->bmax);
    tile.cs = VOXEL;
    tile.ch = VOXEL_HEIGHT;
    tile.buildBvTree = true;
    unsigned char *bytes;
    int size;
    return dtCreateNavMeshData(&tile, &bytes, &size) &&
           dtStatusSucceed(mesh.addTile(bytes, size, DT_TILE_FREE_DATA, 0, nullptr));
}

std::vector<point> triangles_over(const std::vector<point> &all, const point &low,
                                  const point &high) {
    std::vector<point> kept;
    for (auto t = all.begin(); t != all.end(); t += 3) {
        bool apart = false;
        for (size_t axis : {0u, 2u}) {
            auto range = std::minmax({t[0][axis], t[1][axis], t[2][axis]});
            apart |= range.second < low[axis] || range.first > high[axis];
        }
        if (!apart)
            kept.insert(kept.end(), t, t + 3);
    }
    return kept;
}

} // namespace

recast_mesh *recast_build(const acd_vec3 *corners, size_t triangle_count) {
    rcAllocSetCustom(counted_alloc<rcAllocHint>, counted_free);
    dtAllocSetCustom(counted_alloc<dtAllocHint>, counted_free);
    peak_bytes = held_bytes = 0; // An earlier mesh is never freed.
    std::vector<point> all(triangle_count * 3);
    std::transform(corners, corners + all.size(), all.begin(), y_up);
    point low, high;
    rcCalcBounds(all[0].data(), static_cast<int>(all.size()), low.data(), high.data());
    const float side = TILE * VOXEL, border = BORDER * VOXEL;
    const int columns = static_cast<int>((high[0] - low[0]) / side) + 1;
    const int rows = static_cast<int>((high[2] - low[2]) / side) + 1;
    const dtNavMeshParams layout{
        {low[0], low[1], low[2]}, side, side, columns * rows, MOST_POLYGONS};
    auto made = std::make_unique<recast_mesh>();
    bool built = dtStatusSucceed(made->mesh.init(&layout));
    for (int i = 0; built && i < columns * rows; i++) {
        const int x = i % columns, y = i / columns;
        const point from{low[0] + static_cast<float>(x) * side - border, low[1] - 1,
                         low[2] + static_cast<float>(y) * side - border};
        const point to{from[0] + side + 2 * border, high[1] + 3, from[2] + side + 2 * border};
        const std::vector<point> own = triangles_over(all, from, to);
        built = own.empty() || add_tile(made->mesh, own, from, to, x, y);
    }
    return built && dtStatusSucceed(made->query.init(&made->mesh, 65535)) ? made.release()
                                                                          : nullptr;
}

size_t recast_peak_bytes(void) {
    return peak_bytes;
}

int recast_path(recast_mesh *mesh, acd_vec3 from, acd_vec3 to, acd_vec3 *corners, int most) {
    const dtQueryFilter any;
    const point reach{0.75f, 1, 0.75f};
    point first, last;
    dtPolyRef start = 0, end = 0;
    mesh->query.findNearestPoly(y_up(from).data(), reach.data(), &any, &start, first.data());
    mesh->query.findNearestPoly(y_up(to).data(), reach.data(), &any, &end, last.data());
    std::vector<dtPolyRef> corridor(MOST_POLYGONS);
    int count = 0;
    if (start && end)
        mesh->query.findPath(start, end, first.data(), last.data(), &any, corridor.data(), &count,
                             MOST_POLYGONS);
    if (count == 0 || corridor[static_cast<size_t>(count) - 1] != end)
        return 0;
    std::vector<point> straight(static_cast<size_t>(most));
    mesh->query.findStraightPath(first.data(), last.data(), corridor.data(), count,
                                 straight[0].data(), nullptr, nullptr, &count, most);
    std::transform(straight.begin(), straight.begin() + count, corners, [](const point &p) {
        return acd_vec3{p[0], -p[2], p[1]};
    });
    return count;
}
