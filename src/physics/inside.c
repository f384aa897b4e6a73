// What the game never asks, since it tests only where the spheres are: whether a centre has gone
// through a face, or is far inside a solid.
#include "physics/bsp.h"
#include "physics/sweep.h"
#include "world/layer.h"

typedef bool mesh_test(const sweep *s, const placed_mesh *placed);

static bool any_listed(const sweep *s, const listing *list, size_t count, mesh_test *test) {
    for (size_t i = 0; i < count; i++) {
        const obstacle *object = list[i].obstacle;
        bool is_solid = list[i].reach & reach_of(s) && !(object->state & ACD_STATE_ETHEREAL);
        if (!is_solid || object->shape != SHAPE_MESHES || is_own_object(s->mover, object))
            continue;
        for (uint32_t k = 0; k < object->shape_count; k++)
            if (test(s, &object->meshes[k]))
                return true;
    }
    return false;
}

static bool any_shell(const sweep *s, const cell *in, mesh_test *test) {
    for (uint32_t i = 0; !id_is_room(in->id) && i < in->land.building_count; i++) {
        const building *house = building_felt(s, in, i);
        if (house && test(s, &house->shell))
            return true;
    }
    return false;
}

static bool any_object(const sweep *s, const cell *in, mesh_test *test) {
    const layer_cell *added = layer_cell_of(s->view->layer, in->id);
    return any_listed(s, in->objects, in->object_count, test) ||
           (added && any_listed(s, added->listings.items, added->listings.count, test));
}

// ---- Through a face

static bool is_pierced_from(const sweep *s, const placed_mesh *placed, bool by_front) {
    for (int i = 0; i < (int)s->shape->sphere_count; i++)
        if (bsp_is_pierced(placed->mesh->root, vec3_of(center_in_mesh(placed, &s->accepted, i)),
                           vec3_of(center_in_mesh(placed, &s->trial, i)), by_front))
            return true;
    return false;
}

static bool is_pierced(const sweep *s, const placed_mesh *placed) {
    return is_pierced_from(s, placed, false);
}

static bool is_entered(const sweep *s, const placed_mesh *placed) {
    return is_pierced_from(s, placed, true);
}

NEVER_INLINE bool has_passed_through(const sweep *s, bool by_front) {
    mesh_test *test = by_front ? is_entered : is_pierced;
    for (uint32_t i = 0; i < s->list.count; i++) {
        const cell *in = s->list.cells[i];
        if (in && id_is_room(in->id) && test(s, &in->room.walls))
            return true;
        if (in && (any_shell(s, in, test) || any_object(s, in, test)))
            return true;
    }
    return false;
}

// A sphere is tested only where a sub-step ends, so a lift can carry it clean through a shelf.
bool has_cut_through(const sweep *s) {
    if (!rules_of(s)->unstick || !s->is.under_way)
        return false;
    // A face across a way of under 1.9 radii would touch the sphere at one end of it.
    bool is_long = v3_length_sq(moved(s, FOOT)) > 3.6f * s->radius * s->radius;
    return RARELY(is_long) && has_passed_through(s, false);
}

// ---- Inside a solid

typedef enum {
    SEES_NOTHING,
    SEES_FRONT,
    SEES_BACK, // As from inside a solid.
} sight;

static sight look(const mesh *shape, vec3 point, vec3 way) {
    float nearest = INFINITY;
    sight seen = SEES_NOTHING;
    for (uint32_t i = 0; i < shape->polygon_count; i++) {
        float distance = polygon_along_ray(&shape->polygons[i], point, way);
        if (distance < nearest) {
            nearest = distance;
            seen = v3_dot(shape->polygons[i].plane.normal, way) > 0 ? SEES_BACK : SEES_FRONT;
        }
    }
    return seen;
}

// This decides something, so it may not use the sweep's own bounds, which are a shortcut.
static bool is_wholly_outside(const sweep *s, const placed_mesh *placed) {
    for (int i = FOOT; i <= HEAD; i++) {
        lanes center = seen_in(placed->block, s->trial.id, s->center[i].all);
        float radius = s->shape->spheres[i].radius;
        if (!is_apart(box_query_of(center - radius, center + radius), &placed->extent))
            return false;
    }
    return true;
}

// Trees call open space solid behind a mesh with a gap, and may call no space solid at all. So the
// face above must be a back, and either the tree or the faces all round must agree. Of those
// four ways, `openings` may lead out past every face.
static bool is_deep_inside(const sweep *s, const placed_mesh *placed, int openings) {
    vec3 center = vec3_of(center_in_mesh(placed, &s->trial, FOOT));
    if (is_wholly_outside(s, placed) || look(placed->mesh, center, up_in_mesh(placed)) != SEES_BACK)
        return false;
    // A tree's bounds hold only its polygons, so the game's test of the fit misses such a centre.
    if (bsp_calls_solid(placed->mesh->root, center))
        return true;
    const vec3 east = vec3_of(placed->axes.x), north = vec3_of(placed->axes.y);
    const vec3 ways[] = {east, north, v3_neg(east), v3_neg(north)};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        sight seen = look(placed->mesh, center, ways[i]);
        if (seen == SEES_FRONT)
            return false;
        if (seen == SEES_NOTHING)
            openings--;
    }
    return openings >= 0;
}

static bool is_inside_object(const sweep *s, const placed_mesh *placed) {
    return is_deep_inside(s, placed, 0);
}

// A shell has no faces across its doors and windows.
static bool is_inside_shell(const sweep *s, const placed_mesh *placed) {
    return is_deep_inside(s, placed, 2);
}

// A room's space may go on under its floor.
static bool is_in_the_masonry(const sweep *s, const placed_mesh *walls) {
    vec3 center = vec3_of(center_in_mesh(walls, &s->trial, FOOT)), up = up_in_mesh(walls);
    if (bsp_calls_solid(walls->mesh->root, center))
        return true;
    return look(walls->mesh, center, up) == SEES_BACK &&
           look(walls->mesh, center, v3_neg(up)) != SEES_FRONT;
}

bool is_inside_a_solid(const sweep *s) {
    const cell *in = s->trial.cell;
    if (id_is_room(in->id) && is_in_the_masonry(s, &in->room.walls))
        return true;
    return any_shell(s, in, is_inside_shell) || any_object(s, in, is_inside_object);
}
