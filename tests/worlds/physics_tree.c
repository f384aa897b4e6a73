// A solid-leaf BSP tree. Each polygon is listed in the leaves that lie right behind it.
#include "worlds/mesh.h"

#include <stdlib.h>

#define ON_PLANE 0.0001f

enum {
    TAG_BOTH = 0x42506E4E,
    TAG_LEAF = 0x4C454146,
    IN_FRONT = 1,
    BEHIND = 2,
    CANDIDATES = 8, // Planes that are tried at each node.
};

// A polygon, or the part of it that is in one node's space.
typedef struct {
    wb_polygon shape;
    const wb_polygon *whole;
    plane plane;
    uint16_t key;
    bool used; // Its plane has divided the space already.
} piece;

typedef ARRAY(piece) piece_list;

static int sides_of(const wb_polygon *shape, plane cut) {
    int sides = 0;
    for (uint32_t i = 0; i < shape->count; i++) {
        float distance = plane_distance(cut, shape->corners[i]);
        sides |= distance > ON_PLANE ? IN_FRONT : distance < -ON_PLANE ? BEHIND : 0;
    }
    return sides;
}

static piece clip(piece from, plane cut, float side) {
    piece kept = from;
    wb_polygon *shape = &kept.shape;
    shape->count = 0;
    for (uint32_t i = 0; i < from.shape.count; i++) {
        vec3 a = from.shape.corners[i], b = from.shape.corners[(i + 1) % from.shape.count];
        float da = side * plane_distance(cut, a), db = side * plane_distance(cut, b);
        require(shape->count + 2 <= WB_MOST_CORNERS, "a polygon is cut too often");
        if (da >= -ON_PLANE)
            shape->corners[shape->count++] = a;
        if (min_float(da, db) < -ON_PLANE && max_float(da, db) > ON_PLANE)
            shape->corners[shape->count++] = v3_add(a, v3_scale(v3_sub(b, a), da / (da - db)));
    }
    return kept;
}

static void divide(const piece_list *pieces, plane cut, piece_list *front, piece_list *back) {
    for (size_t i = 0; i < pieces->count; i++) {
        piece p = pieces->items[i];
        int sides = sides_of(&p.shape, cut);
        bool own_plane = v3_equal(p.plane.normal, cut.normal) && p.plane.d == cut.d;
        if (sides == 0 || own_plane) {
            p.used = true;
            sides = v3_dot(p.plane.normal, cut.normal) > 0 ? BEHIND : IN_FRONT;
        }
        if (sides & IN_FRONT)
            PUSH(*front, sides & BEHIND ? clip(p, cut, 1) : p);
        if (sides & BEHIND)
            PUSH(*back, sides & IN_FRONT ? clip(p, cut, -1) : p);
    }
}

// Portals come first, so that no wall's solid reaches into the next room. Otherwise the plane
// that cuts the fewest polygons wins.
static bool choose_plane(const piece_list *pieces, plane *cut) {
    size_t fewest = SIZE_MAX;
    int tried = 0;
    for (size_t i = 0; i < pieces->count && tried < CANDIDATES; i++) {
        const piece *candidate = &pieces->items[i];
        if (candidate->used)
            continue;
        size_t cuts = 0;
        for (size_t k = 0; k < pieces->count && !candidate->shape.portal; k++)
            cuts += sides_of(&pieces->items[k].shape, candidate->plane) == (IN_FRONT | BEHIND);
        if (cuts < fewest) {
            fewest = cuts;
            *cut = candidate->plane;
        }
        tried++;
    }
    return tried > 0;
}

// Where a portal shares its plane with a wall, an edge of the portal parts the two.
static bool choose_portal_edge(const piece_list *pieces, plane *cut) {
    for (size_t i = 0; i < pieces->count; i++) {
        const wb_polygon *portal = pieces->items[i].whole;
        for (uint32_t e = 0; portal->portal && e < portal->count; e++) {
            vec3 edge = v3_sub(portal->corners[(e + 1) % portal->count], portal->corners[e]);
            vec3 outward = v3_cross(edge, pieces->items[i].plane.normal);
            *cut = plane_through(v3_div(outward, v3_length(outward)), portal->corners[e]);
            for (size_t k = 0; k < pieces->count; k++)
                if (!pieces->items[k].shape.portal &&
                    sides_of(&pieces->items[k].shape, *cut) & IN_FRONT)
                    return true;
        }
    }
    return false;
}

static void put_bounds(buffer *out, const piece_list *pieces) {
    ARRAY(wb_polygon) solid = {0};
    for (size_t i = 0; i < pieces->count; i++)
        if (!pieces->items[i].shape.portal)
            PUSH(solid, *pieces->items[i].whole);
    put_sphere(out, bounds_of(solid.items, solid.count));
    free(solid.items);
}

static void put_leaf(buffer *out, const piece_list *pieces, uint32_t number) {
    uint32_t count = 0;
    for (size_t i = 0; i < pieces->count; i++)
        count += !pieces->items[i].shape.portal;
    put_u32(out, TAG_LEAF);
    put_u32(out, number);
    put_u32(out, count > 0);
    put_bounds(out, pieces);
    put_u32(out, count);
    for (size_t i = 0; i < pieces->count; i++)
        if (!pieces->items[i].shape.portal)
            put_u16(out, pieces->items[i].key);
}

// Frees `pieces`.
static void put_node(buffer *out, piece_list *pieces, uint32_t *leaves) {
    plane cut = {0};
    if (choose_plane(pieces, &cut) || choose_portal_edge(pieces, &cut)) {
        piece_list front = {0}, back = {0};
        divide(pieces, cut, &front, &back);
        put_u32(out, TAG_BOTH);
        put_plane(out, cut);
        put_node(out, &front, leaves);
        put_node(out, &back, leaves);
        put_bounds(out, pieces);
    } else {
        put_leaf(out, pieces, (*leaves)++);
    }
    free(pieces->items);
}

void encode_physics_tree(buffer *out, const wb_mesh *mesh, bool open_portals) {
    piece_list pieces = {0};
    uint16_t key = 0;
    for (size_t i = 0; i < mesh->polygons.count; i++) {
        const wb_polygon *polygon = &mesh->polygons.items[i];
        if (open_portals || !polygon->portal)
            PUSH(pieces, (piece){*polygon, polygon, polygon_plane(polygon), key, false});
        key += !polygon->portal;
    }
    put_node(out, &pieces, &(uint32_t){0});
}
