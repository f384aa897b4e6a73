// Lines of sight: a cast of any length, and ACE's arrow.
#include "query/cast.h"

#include "world/layer.h"

#define FARTHEST_CAST 10000.0f

enum {
    ARROW_SETUP = 0x02000124
};

// For data files that have no arrow.
static const sphere PLAIN_ARROW_SPHERE = {{0, 0, 0}, 0.05f};
static const model PLAIN_ARROW = {
    .sphere_count = 1, .spheres = &PLAIN_ARROW_SPHERE, .height = 0.1f};

// A view holds only so much, so a long line goes in legs. `view` must cover `from`.
static acd_status cast_in_legs(acd_view *view, const acd_position *from, vec3 way,
                               const acd_cast_options *options, acd_hit *hit, acd_error *error) {
    int legs = floor_to_int(v3_length(way) / LONGEST_CAST) + 1;
    vec3 leg = legs > 1 ? v3_div(way, (float)legs) : way;
    cast_through_cells(view, from, leg, options, hit);
    for (int i = 1; i < legs && hit->surface == ACD_SURFACE_NONE; i++) {
        float before = hit->distance;
        if (!view_cover(view, &hit->position))
            return error_no_memory(error);
        cast_through_cells(view, &hit->position, leg, options, hit);
        hit->distance += before;
    }
    return ACD_OK;
}

acd_status acd_cast(acd_view *view, const acd_position *from, const acd_position *to,
                    const acd_cast_options *options, acd_hit *hit, acd_error *error) {
    const acd_cast_options asked = options ? *options : (acd_cast_options){0};
    if (!(asked.radius >= 0 && asked.radius <= WIDEST_CAST))
        return error_set(error, ACD_ERROR_ARGUMENT, "a cast's radius must be from 0 to 10");
    acd_position start;
    acd_status status = cover_position(view, from, &start, error);
    if (status != ACD_OK)
        return status;
    vec3 way = position_offset(&start, to);
    if (!(v3_length_sq(way) <= FARTHEST_CAST * FARTHEST_CAST))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "the end of a cast is not finite, or over 10 km from its start");
    return cast_in_legs(view, &start, way, &asked, hit, error);
}

// NULL when memory runs out.
static const model *find_arrow(acd_view *view) {
    const uint32_t slot = ARROW_SETUP % VIEW_ASSET_SLOTS;
    if (view->assets[slot].asset && view->assets[slot].id == ARROW_SETUP)
        return view->assets[slot].asset;
    const model *arrow = NULL;
    acd_status status = model_get(&view->world->assets, ARROW_SETUP, &arrow, NULL);
    if (status == ACD_ERROR_MEMORY)
        return NULL;
    if (status != ACD_OK || arrow->sphere_count == 0 || !(arrow->spheres[0].radius <= WIDEST_CAST))
        arrow = &PLAIN_ARROW;
    view->assets[slot].id = ARROW_SETUP;
    view->assets[slot].asset = arrow;
    return arrow;
}

static float collision_radius(const obstacle *object) {
    return object->shape != SHAPE_MESHES && object->shape_count > 0 ? object->rounds[0].radius : 0;
}

// The centre of an arrow whose top is level with the object's.
static acd_position arrow_at(const layer_object *object, const model *arrow) {
    acd_position at = object->obstacle.position;
    float scale = object->asked.scale != 0 ? object->asked.scale : 1;
    at.origin.z += object->model->height * scale - arrow->height + arrow->spheres[0].center.z;
    return at;
}

static acd_status shoot(acd_view *view, const layer_object *viewer, const layer_object *target,
                        bool *visible, acd_error *error) {
    const model *arrow = find_arrow(view);
    if (!arrow)
        return error_no_memory(error);
    const float radius = arrow->spheres[0].radius;
    acd_position from = arrow_at(viewer, arrow), to = arrow_at(target, arrow);
    // It starts clear of the viewer, unless the target is nearer than that.
    vec3 way = position_offset(&from, &to);
    vec3 clear = v3_limit(way, collision_radius(&viewer->obstacle) + radius);
    from.origin = v3_add(from.origin, clear);
    way = v3_sub(way, clear);
    // How far it must fly to hit the target, and then whether anything comes first.
    cast line = {block_of(from.cell), lanes_of(from.origin), lanes_of(way), radius, .share = 1};
    bool is_on_target = cast_obstacle(&line, &target->obstacle);
    if (!is_on_target && !is_no_way(line.way))
        return ACD_OK;
    const acd_cast_options options = {radius, .ignore = target->obstacle.id};
    acd_position start;
    acd_hit hit;
    acd_status status = cover_position(view, &from, &start, error);
    if (status == ACD_OK)
        status = cast_in_legs(view, &start, v3_scale(way, line.share), &options, &hit, error);
    *visible = status == ACD_OK && hit.surface == ACD_SURFACE_NONE;
    return status;
}

acd_status acd_can_see(acd_view *view, uint32_t viewer, uint32_t target, bool *visible,
                       acd_error *error) {
    *visible = false;
    const layer_object *a = view->layer ? idmap_get(&view->layer->objects, viewer) : NULL;
    const layer_object *b = view->layer ? idmap_get(&view->layer->objects, target) : NULL;
    if (!a || !b)
        return error_set(error, ACD_ERROR_NOT_FOUND, "the view's layer has no object 0x%08X",
                         a ? target : viewer);
    if (blocks_apart(a->obstacle.position.cell, b->obstacle.position.cell) > 1)
        return ACD_OK;
    return shoot(view, a, b, visible, error);
}
