// Vertices and polygons, with their keys turned into indices.
#include "dat/decoder.h"

#include <stdlib.h>

enum {
    NO_FRONT_UVS = 4,
    NO_BACK_UVS = 8,
    SEPARATE_BACK = 2,
};

static int compare_u64(const void *a, const void *b) {
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static uint16_t key_at(const void *items, size_t stride, size_t key_offset, uint32_t i) {
    uint16_t key;
    memcpy(&key, (const char *)items + i * stride + key_offset, sizeof key);
    return key;
}

static key_map map_keys(decoder *d, const void *items, uint32_t count, size_t stride,
                        size_t key_offset) {
    // Keys are nearly always their own positions, which needs no table.
    uint32_t in_place = 0;
    while (in_place < count && key_at(items, stride, key_offset, in_place) == in_place)
        in_place++;
    if (in_place == count)
        return (key_map){count, NULL};
    uint64_t *sorted = DECODE_ITEMS(d, uint64_t, &count, 0);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = (uint64_t)key_at(items, stride, key_offset, i) << 32 | i;
    if (sorted)
        qsort(sorted, count, sizeof *sorted, compare_u64);
    return (key_map){count, sorted};
}

uint32_t key_map_find(const key_map *keys, uint16_t key) {
    if (!keys->sorted)
        return key < keys->count ? key : DAT_NO_INDEX;
    uint32_t low = 0, high = keys->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (keys->sorted[middle] >> 32 < key)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < keys->count && keys->sorted[low] >> 32 == key;
    return found ? (uint32_t)keys->sorted[low] : DAT_NO_INDEX;
}

uint32_t dat_find_polygon(const dat_faces *faces, uint16_t key) {
    if (key < faces->count && faces->polygons[key].key == key)
        return key;
    for (uint32_t i = 0; i < faces->count; i++)
        if (faces->polygons[i].key == key)
            return i;
    return DAT_NO_INDEX;
}

bool dat_polygon_plane(const vec3 *corners, uint32_t count, plane *result) {
    *result = (plane){{0, 0, 0}, 0};
    // The normal is the sum of those of a fan of triangles, weighted by their areas.
    vec3 sum = v3(0, 0, 0);
    for (uint32_t i = 1; i + 1 < count; i++)
        sum = v3_add(sum,
                     v3_cross(v3_sub(corners[i], corners[0]), v3_sub(corners[i + 1], corners[0])));
    float length = v3_length(sum);
    if (!(length > 0) || !isfinite(length))
        return false;
    vec3 normal = v3_div(sum, length);
    // The corners need not lie in one plane, so it goes through their mean.
    float distances = 0;
    for (uint32_t i = 0; i < count; i++)
        distances += v3_dot(normal, corners[i]);
    if (!isfinite(distances))
        return false;
    *result = (plane){normal, -(distances / (float)count)};
    return true;
}

static void decode_vertex(decoder *d, dat_vertex *vertex) {
    vertex->key = read_u16(&d->in);
    uint32_t uv_count = read_u16(&d->in);
    vertex->position = read_vec3(&d->in);
    if (d->solid_only) {
        read_bytes(&d->in, sizeof(vec3) + uv_count * sizeof(dat_uv));
        return;
    }
    vertex->normal = read_vec3(&d->in);
    vertex->uvs = DECODE_FLAT(d, dat_uv, &uv_count, 8);
    vertex->uv_count = (uint16_t)uv_count;
}

key_map decode_vertices(decoder *d, dat_mesh *mesh) {
    if (read_u32(&d->in) != 1)
        reader_fail(&d->in, "its vertices are of an unknown kind");
    dat_vertex *vertices = DECODE_LIST(d, dat_vertex, &mesh->vertex_count, 28);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        decode_vertex(d, &vertices[i]);
    mesh->vertices = vertices;
    return map_keys(d, vertices, mesh->vertex_count, sizeof *vertices, offsetof(dat_vertex, key));
}

static void decode_polygon(decoder *d, const dat_mesh *mesh, const key_map *vertex_keys,
                           dat_polygon *polygon) {
    polygon->key = read_u16(&d->in);
    uint32_t count = read_u8(&d->in);
    polygon->stippling = read_u8(&d->in);
    polygon->sides = read_u32(&d->in);
    polygon->front_surface = (int16_t)read_u16(&d->in);
    polygon->back_surface = (int16_t)read_u16(&d->in);

    uint32_t *corners = DECODE_ITEMS(d, uint32_t, &count, 2);
    vec3 points[UINT8_MAX];
    bool complete = true;
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = key_map_find(vertex_keys, read_u16(&d->in));
        if (corners[i] == DAT_NO_INDEX)
            complete = false;
        else
            points[i] = mesh->vertices[corners[i]].position;
    }
    polygon->corner_count = (uint8_t)count;
    polygon->corners = corners;
    polygon->usable = complete && count >= 3 && dat_polygon_plane(points, count, &polygon->plane);

    if (!(polygon->stippling & NO_FRONT_UVS))
        polygon->front_uv = read_bytes(&d->in, count);
    if (polygon->sides == SEPARATE_BACK && !(polygon->stippling & NO_BACK_UVS))
        polygon->back_uv = read_bytes(&d->in, count);
}

key_map decode_polygons(decoder *d, const dat_mesh *mesh, const key_map *vertex_keys,
                        dat_faces *faces) {
    dat_polygon *polygons = DECODE_ITEMS(d, dat_polygon, &faces->count, 12);
    for (uint32_t i = 0; i < faces->count; i++)
        decode_polygon(d, mesh, vertex_keys, &polygons[i]);
    faces->polygons = polygons;
    return map_keys(d, polygons, faces->count, sizeof *polygons, offsetof(dat_polygon, key));
}
