// Meshes as GfxObjs and as the shapes of rooms.
#include "worlds/mesh.h"

#include <stdlib.h>

#define TEXTURE_METRES 2.0f

enum {
    TAG_POSITIVE_ONLY = 0x42506E6E,
    TAG_LAST_PLANE = 0x4250464C,
    TAG_BOTH = 0x4250494E,
    TAG_CHILDLESS = 0x42504F4C,
    TAG_LEAF = 0x4C454146,
    REPEAT_TEXTURE = 1,
    NO_UVS = 4,
};

// Textures are projected along the axis that a polygon most faces, so a vertex has up to 3 UVs.
typedef struct {
    vec3 position, normal;
    unsigned axes;
} vertex;

typedef struct {
    ARRAY(vertex) list;
    bool smooth;
} vertex_set;

static unsigned facing_axis(vec3 n) {
    float x = fabsf(n.x), y = fabsf(n.y), z = fabsf(n.z);
    return z >= x && z >= y ? 2 : y >= x;
}

static uint32_t count_axes(unsigned mask) {
    return (mask & 1) + (mask >> 1 & 1) + (mask >> 2 & 1);
}

// With a NULL `normal`, any vertex at that position will do.
static uint32_t vertex_at(vertex_set *set, vec3 position, const vec3 *normal) {
    for (uint32_t i = 0; i < set->list.count; i++) {
        const vertex *v = &set->list.items[i];
        if (v3_equal(v->position, position) &&
            (set->smooth || !normal || v3_equal(v->normal, *normal)))
            return i;
    }
    PUSH(set->list, (vertex){position, normal && !set->smooth ? *normal : v3(0, 0, 0), 0});
    return (uint32_t)set->list.count - 1;
}

static void gather_vertices(vertex_set *set, const wb_mesh *mesh, bool drawn) {
    for (size_t i = 0; i < mesh->polygons.count; i++) {
        const wb_polygon *polygon = &mesh->polygons.items[i];
        vec3 normal = polygon_plane(polygon).normal;
        for (uint32_t k = 0; k < polygon->count; k++) {
            uint32_t index = vertex_at(set, polygon->corners[k], drawn ? &normal : NULL);
            vertex *v = &set->list.items[index];
            v->axes |= (unsigned)drawn << facing_axis(normal);
            if (drawn && set->smooth)
                v->normal = v3_add(v->normal, normal);
        }
    }
}

static void put_vertices(buffer *out, const vertex_set *set) {
    put_u32(out, 1);
    put_u32(out, (uint32_t)set->list.count);
    for (uint32_t i = 0; i < set->list.count; i++) {
        vertex v = set->list.items[i];
        v3_normalize(&v.normal);
        put_u16(out, i);
        put_u16(out, count_axes(v.axes));
        put_vec3(out, v.position);
        put_vec3(out, v.normal);
        for (unsigned axis = 0; axis < 3; axis++) {
            if (!(v.axes >> axis & 1))
                continue;
            put_f32(out, (axis == 0 ? v.position.y : v.position.x) / TEXTURE_METRES);
            put_f32(out, -(axis == 2 ? v.position.y : v.position.z) / TEXTURE_METRES);
        }
    }
}

static uint32_t surface_index(id_list *surfaces, uint32_t id) {
    for (uint32_t i = 0; i < surfaces->count; i++)
        if (surfaces->items[i] == id)
            return i;
    PUSH(*surfaces, id);
    return (uint32_t)surfaces->count - 1;
}

static void put_polygon_head(buffer *out, uint32_t key, const wb_polygon *polygon,
                             uint32_t stippling, uint32_t surface) {
    put_u16(out, key);
    put_u8(out, polygon->count);
    put_u8(out, stippling);
    put_u32(out, 0);
    put_u16(out, surface);
    put_u16(out, DAT_NONE);
}

static void put_drawn_polygons(buffer *out, const wb_mesh *mesh, vertex_set *set,
                               id_list *surfaces) {
    for (uint32_t i = 0; i < mesh->polygons.count; i++) {
        const wb_polygon *polygon = &mesh->polygons.items[i];
        vec3 normal = polygon_plane(polygon).normal;
        put_polygon_head(out, i, polygon, REPEAT_TEXTURE,
                         surface_index(surfaces, polygon->surface));
        uint8_t uvs[WB_MOST_CORNERS];
        for (uint32_t k = 0; k < polygon->count; k++) {
            uint32_t index = vertex_at(set, polygon->corners[k], &normal);
            put_u16(out, index);
            uvs[k] = count_axes(set->list.items[index].axes & ((1u << facing_axis(normal)) - 1));
        }
        buffer_add(out, uvs, polygon->count);
    }
}

static void put_solid_polygons(buffer *out, const wb_mesh *mesh, vertex_set *set) {
    uint32_t key = 0;
    for (size_t i = 0; i < mesh->polygons.count; i++) {
        const wb_polygon *polygon = &mesh->polygons.items[i];
        if (polygon->portal)
            continue;
        put_polygon_head(out, key++, polygon, NO_UVS, DAT_NONE);
        for (uint32_t k = 0; k < polygon->count; k++)
            put_u16(out, vertex_at(set, polygon->corners[k], NULL));
    }
}

static uint32_t count_portals(const wb_mesh *mesh) {
    uint32_t count = 0;
    for (size_t i = 0; i < mesh->polygons.count; i++)
        count += mesh->polygons.items[i].portal;
    return count;
}

// Nothing sorts by a drawing tree, so this one has true bounds but simply halves the list.
static void put_drawing_node(buffer *out, const wb_mesh *mesh, uint32_t first, uint32_t count) {
    const wb_polygon *polygons = mesh->polygons.items + first;
    uint32_t own = count <= 2 ? count : 1, half = (count - own) / 2;
    put_u32(out, own < count ? TAG_BOTH : TAG_CHILDLESS);
    put_plane(out, polygon_plane(polygons));
    if (own < count) {
        put_drawing_node(out, mesh, first + own, half);
        put_drawing_node(out, mesh, first + own + half, count - own - half);
    }
    put_sphere(out, bounds_of(polygons, count));
    put_u32(out, own);
    for (uint32_t i = 0; i < own; i++)
        put_u16(out, first + i);
}

// The n-th portal polygon of a shell is the building's n-th portal.
static void put_shell_drawing_tree(buffer *out, const wb_mesh *mesh) {
    uint32_t count = (uint32_t)mesh->polygons.count, portal = 0;
    put_u32(out, DAT_TAG_PORTAL);
    put_plane(out, polygon_plane(mesh->polygons.items));
    put_drawing_node(out, mesh, 0, count);
    put_u32(out, TAG_LEAF);
    put_u32(out, 0);
    put_sphere(out, bounds_of(mesh->polygons.items, count));
    put_u32(out, 0);
    put_u32(out, count_portals(mesh));
    for (uint32_t i = 0; i < count; i++) {
        if (mesh->polygons.items[i].portal) {
            put_u16(out, i);
            put_u16(out, portal++);
        }
    }
}

void encode_gfxobj(buffer *out, uint32_t id, const wb_mesh *drawing, const wb_mesh *physics) {
    uint32_t count = (uint32_t)drawing->polygons.count;
    require(count > 0, "a model has no polygons");
    vertex_set set = {.smooth = drawing->smooth};
    gather_vertices(&set, drawing, true);
    if (physics)
        gather_vertices(&set, physics, false);
    id_list surfaces = {0};
    for (uint32_t i = 0; i < count; i++)
        surface_index(&surfaces, drawing->polygons.items[i].surface);

    put_u32(out, id);
    put_u32(out, physics ? 3 : 2);
    put_varint(out, (uint32_t)surfaces.count);
    for (size_t i = 0; i < surfaces.count; i++)
        put_u32(out, surfaces.items[i]);
    put_vertices(out, &set);
    if (physics) {
        put_varint(out, (uint32_t)physics->polygons.count - count_portals(physics));
        put_solid_polygons(out, physics, &set);
        encode_physics_tree(out, physics, false);
    }
    put_vec3(out, bounds_of(drawing->polygons.items, count).center);
    put_varint(out, count);
    put_drawn_polygons(out, drawing, &set, &surfaces);
    if (count_portals(drawing) > 0)
        put_shell_drawing_tree(out, drawing);
    else
        put_drawing_node(out, drawing, 0, count);
    free(set.list.items);
    free(surfaces.items);
}

static void put_cell_tree(buffer *out, box volume) {
    const plane planes[] = {{{1, 0, 0}, -volume.min.x}, {{-1, 0, 0}, volume.max.x},
                            {{0, 1, 0}, -volume.min.y}, {{0, -1, 0}, volume.max.y},
                            {{0, 0, 1}, -volume.min.z}, {{0, 0, -1}, volume.max.z}};
    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        put_u32(out, i + 1 < COUNT_OF(planes) ? TAG_POSITIVE_ONLY : TAG_LAST_PLANE);
        put_plane(out, planes[i]);
    }
}

void encode_cell_struct(buffer *out, const wb_mesh *mesh, box volume, id_list *surfaces) {
    uint32_t count = (uint32_t)mesh->polygons.count, portals = count_portals(mesh);
    vertex_set set = {0};
    gather_vertices(&set, mesh, true);
    put_u32(out, count);
    put_u32(out, count - portals);
    put_u32(out, portals);
    put_vertices(out, &set);
    put_drawn_polygons(out, mesh, &set, surfaces);
    for (uint32_t i = 0; i < portals; i++)
        put_u16(out, i);
    put_align(out);
    put_cell_tree(out, volume);
    put_solid_polygons(out, mesh, &set);
    encode_physics_tree(out, mesh, true);
    put_u32(out, 1);
    put_drawing_node(out, mesh, 0, count);
    put_align(out);
    free(set.list.items);
}
