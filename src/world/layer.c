#include "world/layer.h"

#include "world/reach.h"

#include <stdlib.h>

static const dat_cylinder PLAIN_CYLINDER = {{0, 0, 0}, 0.8f, 2.5f};
static const model PLAIN_MODEL = {.complete = true,
                                  .cylinder_count = 1,
                                  .cylinders = &PLAIN_CYLINDER,
                                  .radius = 0.8f,
                                  .height = 2.5f};

acd_status acd_layer_create(acd_world *world, acd_layer **layer, acd_error *error) {
    *layer = calloc(1, sizeof **layer);
    if (*layer && acd_view_create(world, &(*layer)->view, error) == ACD_OK)
        return ACD_OK;
    free(*layer);
    *layer = NULL;
    return error_no_memory(error);
}

static void free_object(layer_object *object) {
    if (!object)
        return;
    free(object->shapes);
    free(object->cells);
    free(object);
}

static void free_cell(layer_cell *list) {
    if (list)
        free(list->listings.items);
    free(list);
}

void acd_layer_free(acd_layer *layer) {
    if (!layer)
        return;
    for (size_t i = 0; i < layer->objects.capacity; i++)
        free_object(layer->objects.slots[i].value);
    for (size_t i = 0; i < layer->cells.capacity; i++)
        free_cell(layer->cells.slots[i].value);
    idmap_free(&layer->objects);
    idmap_free(&layer->cells);
    idmap_free(&layer->open_houses);
    idmap_free(&layer->closed_houses);
    acd_view_free(layer->view);
    free(layer);
}

static void unlist(acd_layer *layer, const layer_object *object) {
    for (uint32_t i = 0; i < object->cell_count; i++) {
        layer_cell *list = idmap_get(&layer->cells, object->cells[i]);
        size_t kept = 0;
        for (size_t k = 0; k < list->listings.count; k++)
            if (list->listings.items[k].obstacle != &object->obstacle)
                list->listings.items[kept++] = list->listings.items[k];
        list->listings.count = kept;
        if (kept == 0) {
            idmap_remove(&layer->cells, object->cells[i]);
            free_cell(list);
        }
    }
}

static bool list_in(acd_layer *layer, layer_object *object, uint32_t cell_id, uint32_t reach) {
    layer_cell *list = idmap_get(&layer->cells, cell_id);
    if (!list) {
        list = calloc(1, sizeof *list);
        if (!list || !idmap_put(&layer->cells, cell_id, list)) {
            free(list);
            return false;
        }
    }
    object->cells[object->cell_count++] = cell_id;
    return ARRAY_PUSH(list->listings, obstacle_listing(&object->obstacle, cell_id, reach));
}

static bool build_and_list(acd_layer *layer, layer_object *object) {
    const acd_object *asked = &object->asked;
    instance source = {object->model, asked->position, asked->scale, asked->scale,
                       asked->state & ACD_STATE_HAS_MESH};
    reached_cells reached;
    if (!view_cover(layer->view, &asked->position))
        return false;
    reach_cells(&layer->view->near, &source, NULL, &reached);
    object->shapes = malloc(obstacle_shape_bytes(&source) + 1);
    object->cells = calloc(reached.count + 1, sizeof *object->cells);
    if (!object->shapes || !object->cells)
        return false;
    obstacle_build(&object->obstacle, &source, object->shapes);
    object->obstacle.id = asked->id;
    object->obstacle.state = asked->state;
    object->obstacle.kind = asked->kind;
    object->serial = layer->next_serial++;
    for (uint32_t i = 0; i < reached.count; i++)
        if (!list_in(layer, object, reached.cells[i]->id, reached.reach[i]))
            return false;
    return true;
}

static bool same_shape_and_place(const acd_object *a, const acd_object *b) {
    return a->setup == b->setup && a->scale == b->scale &&
           !((a->state ^ b->state) & ACD_STATE_HAS_MESH) && a->position.cell == b->position.cell &&
           v3_equal(a->position.origin, b->position.origin) &&
           quat_equal(a->position.rotation, b->position.rotation);
}

static acd_status check_object(acd_layer *layer, const acd_object *given, layer_object *checked,
                               acd_error *error) {
    *checked = (layer_object){.asked = *given, .model = &PLAIN_MODEL};
    if (given->scale == 0)
        checked->asked.scale = 1;
    if (given->id == 0 || !(given->scale >= 0 && given->scale <= 1000))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "an object needs an id other than 0 and a scale up to 1000");
    if ((unsigned)given->kind > ACD_KIND_SOLID_PLAYER)
        return error_set(error, ACD_ERROR_ARGUMENT, "that is not a kind of object");
    acd_status status = position_checked(&given->position, &checked->asked.position, error);
    if (status == ACD_OK && given->setup)
        status = model_get(&layer->view->world->assets, given->setup, &checked->model, error);
    if (status == ACD_OK && !checked->model->complete)
        return error_set(error, ACD_ERROR_NOT_FOUND, "a part of Setup 0x%08X is absent or damaged",
                         given->setup);
    return status;
}

acd_status acd_layer_put(acd_layer *layer, const acd_object *object, acd_error *error) {
    layer_object checked;
    acd_status status = check_object(layer, object, &checked, error);
    if (status != ACD_OK)
        return status;
    layer_object *old = idmap_get(&layer->objects, object->id);
    if (old && same_shape_and_place(&old->asked, &checked.asked)) {
        old->asked = checked.asked;
        old->obstacle.state = object->state;
        old->obstacle.kind = object->kind;
        return ACD_OK;
    }
    layer_object *made = malloc(sizeof *made);
    if (!made)
        return error_no_memory(error);
    *made = checked;
    bool done = build_and_list(layer, made) && idmap_put(&layer->objects, object->id, made);
    layer_object *unwanted = done ? old : made;
    if (unwanted)
        unlist(layer, unwanted);
    free_object(unwanted);
    return done ? ACD_OK : error_no_memory(error);
}

void acd_layer_remove(acd_layer *layer, uint32_t id) {
    layer_object *object = idmap_get(&layer->objects, id);
    if (!object)
        return;
    unlist(layer, object);
    idmap_remove(&layer->objects, id);
    free_object(object);
}

bool acd_layer_get(const acd_layer *layer, uint32_t id, acd_object *object) {
    const layer_object *found = idmap_get(&layer->objects, id);
    if (found)
        *object = found->asked;
    return found != NULL;
}

acd_status acd_layer_set_house(acd_layer *layer, uint32_t house, acd_house_access access,
                               acd_error *error) {
    if ((unsigned)access > ACD_HOUSE_CLOSED)
        return error_set(error, ACD_ERROR_ARGUMENT, "that is not a house's access");
    idmap *set = access == ACD_HOUSE_OPEN ? &layer->open_houses : &layer->closed_houses;
    if (access != ACD_HOUSE_UNKNOWN && !idmap_put(set, house, layer))
        return error_no_memory(error);
    if (access != ACD_HOUSE_OPEN)
        idmap_remove(&layer->open_houses, house);
    if (access != ACD_HOUSE_CLOSED)
        idmap_remove(&layer->closed_houses, house);
    return ACD_OK;
}

acd_house_access layer_house_access(const acd_layer *layer, uint32_t house) {
    if (layer && idmap_get(&layer->open_houses, house))
        return ACD_HOUSE_OPEN;
    return layer && idmap_get(&layer->closed_houses, house) ? ACD_HOUSE_CLOSED : ACD_HOUSE_UNKNOWN;
}
