// Whether an object of the layer and a body are in each other.
#include "physics/sweep.h"
#include "world/layer.h"

static const layer_object *find_object(const acd_view *view, uint32_t id) {
    return view->layer ? idmap_get(&view->layer->objects, id) : NULL;
}

bool object_meets(const acd_view *view, uint32_t id, const mover *visitor) {
    const layer_object *object = find_object(view, id);
    if (!object || visitor->shape.sphere_count == 0 || !visitor->in_cell)
        return false;
    obstacle solid = object->obstacle;
    solid.state &= ~(uint32_t)ACD_STATE_ETHEREAL;
    mover m = *visitor;
    sweep s;
    sweep_begin_fit(&s, view, &m, NULL);
    return test_obstacle(&s, &solid) != OK;
}

bool object_is_clear(const acd_view *view, uint32_t id, const mover *visitor) {
    const layer_object *object = find_object(view, id);
    for (uint32_t i = 0; object && i < object->cell_count; i++) {
        const layer_cell *list = layer_cell_of(view->layer, object->cells[i]);
        for (size_t k = 0; k < list->listings.count; k++) {
            const layer_object *other = find_object(view, list->listings.items[k].obstacle->id);
            mover at_rest = {.position = other->asked.position,
                             .state = other->asked.state,
                             .in_cell = true,
                             .shape = mover_shape_of(other->model, other->asked.scale),
                             .id = other->asked.id,
                             .kind = other->asked.kind};
            if (!(at_rest.state & ACD_STATE_STATIC) && object_meets(view, id, &at_rest))
                return false;
        }
    }
    return !visitor || !object_meets(view, id, visitor);
}
