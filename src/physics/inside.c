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
        if (!is_solid || object->shape != SHAPE_MESHES ||
            (object->id && object->id == s->mover->id))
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

static bool is_pierced(const sweep *s, const placed_mesh *placed) {
    for (int i = 0; i < (int)s->shape->sphere_count; i++)
        if (bsp_is_pierced(placed->mesh->root, vec3_of(center_in_mesh(placed, &s->accepted, i)),
                           vec3_of(center_in_mesh(placed, &s->trial, i))))
            return true;
    return false;
}

bool has_passed_through(const sweep *s) {
    for (uint32_t i = 0; i < s->list.count; i++) {
        const cell *in = s->list.cells[i];
        if (!in)
            continue;
        if (id_is_room(in->id) && is_pierced(s, &in->room.walls))
            return true;
        if (any_shell(s, in, is_pierced) || any_object(s, in, is_pierced))
            return true;
    }
    return false;
}

// A sphere is tested only where a sub-step ends, so a lift can carry it clean through a shelf.
bool has_cut_through(const sweep *s) {
    return rules_of(s)->unstick && s->is.under_way &&
           RARELY(may_skip_a_face(moved(s, FOOT), s->radius)) && has_passed_through(s);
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
        float distance;
        if (polygon_meets_ray(&shape->polygons[i], point, way, &distance) && distance < nearest) {
            nearest = distance;
            seen = v3_dot(shape->polygons[i].plane.normal, way) > 0 ? SEES_BACK : SEES_FRONT;
        }
    }
    return seen;
}

// A tree's bounds hold only its polygons, so the game's test of the fit misses a centre that is
// far inside a solid, such as a staircase or a rock.
static bool is_in_solid_leaf(const sweep *s, const placed_mesh *placed) {
    vec3 center = vec3_of(center_in_mesh(placed, &s->trial, FOOT));
    const bsp_node *node = placed->mesh->root;
    while (node && node->polygon_count == 0)
        node = plane_distance(node->plane, center) >= 0 ? node->positive : node->negative;
    return node && node->solid;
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
    const four_points *axes_in_mesh = &placed->axes;
    if (is_wholly_outside(s, placed) || look(placed->mesh, center, up_in_mesh(placed)) != SEES_BACK)
        return false;
    if (is_in_solid_leaf(s, placed))
        return true;
    const vec3 east = vec3_of(axes_in_mesh->x), north = vec3_of(axes_in_mesh->y);
    const vec3 ways[] = {east, north, v3_neg(east), v3_neg(north)};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        sight seen = look(placed->mesh, center, ways[i]);
        openings -= seen == SEES_NOTHING;
        if (seen == SEES_FRONT || openings < 0)
            return false;
    }
    return true;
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
    return is_in_solid_leaf(s, walls) || (look(walls->mesh, center, up) == SEES_BACK &&
                                          look(walls->mesh, center, v3_neg(up)) != SEES_FRONT);
}

bool is_inside_a_solid(const sweep *s) {
    const cell *in = s->trial.cell;
    if (id_is_room(in->id) && is_in_the_masonry(s, &in->room.walls))
        return true;
    return any_shell(s, in, is_inside_shell) || any_object(s, in, is_inside_object);
}
