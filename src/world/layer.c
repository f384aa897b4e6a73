#include "world/layer.h"

#include "world/reach.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const dat_cylinder PLAIN_CYLINDER = {{0, 0, 0}, 0.8f, 2.5f};
const model PLAIN_MODEL = {.complete = true,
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

void acd_layer_free(acd_layer *layer) {
    if (!layer)
        return;
    idmap_free_with_values(&layer->objects);
    idmap_free_with_values(&layer->cells);
    idmap_free(&layer->open_houses);
    idmap_free(&layer->closed_houses);
    idmap_free_with_values(&layer->turned_solid);
    acd_view_free(layer->view);
    free(layer);
}

static void take_out(layer_cell *list, const layer_object *object) {
    assert(list);
    size_t kept = 0;
    for (size_t i = 0; i < list->listings.count; i++)
        if (list->listings.items[i].obstacle != &object->obstacle)
            list->listings.items[kept++] = list->listings.items[i];
    list->listings.count = kept;
}

static void unlist(acd_layer *layer, const layer_object *object) {
    for (uint32_t i = 0; i < object->cell_count; i++) {
        layer_cell *list = idmap_get(&layer->cells, object->cells[i]);
        take_out(list, object);
        if (list->listings.count == 0) {
            idmap_remove(&layer->cells, object->cells[i]);
            free(list);
        }
    }
}

// Most lists hold one or two, so they grow by small steps. NULL when memory runs out.
static layer_cell *list_with_room(acd_layer *layer, uint32_t cell_id) {
    layer_cell *old = idmap_get(&layer->cells, cell_id);
    size_t count = old ? old->listings.count : 0, capacity = count + count / 4 + 1;
    if (old && count < old->listings.capacity)
        return old;
    layer_cell *made = malloc(sizeof *made + capacity * sizeof(listing));
    if (!made || !idmap_put(&layer->cells, cell_id, made)) {
        free(made);
        return NULL;
    }
    *made = (layer_cell){.listings = {made->room, count, capacity}};
    if (old)
        memcpy(made->room, old->room, count * sizeof(listing));
    free(old);
    return made;
}

static bool list_in(acd_layer *layer, layer_object *object, uint32_t cell_id, uint32_t reach) {
    layer_cell *list = list_with_room(layer, cell_id);
    if (!list)
        return false;
    object->cells[object->cell_count++] = cell_id;
    list->room[list->listings.count++] = obstacle_listing(&object->obstacle, cell_id, reach);
    return true;
}

static instance instance_of(const model *shape, const layer_request *asked) {
    return (instance){shape, asked->position, asked->scale, asked->scale,
                      asked->state & ACD_STATE_HAS_MESH};
}

static uint8_t *reaches_of(const layer_object *object) {
    return (uint8_t *)(object->cells + object->cell_count);
}

void layer_shift(layer_object *object) {
    instance source = instance_of(object->model, &object->asked);
    obstacle_build(&object->obstacle, &source, object->shapes);
    object->obstacle.id = object->asked.id;
    object->obstacle.state = object->asked.state;
    object->obstacle.kind = object->asked.kind;
}

// NULL when memory runs out, with nothing changed.
static layer_object *make_listed(acd_layer *layer, const model *shape, const layer_request *asked,
                                 const reached_cells *reached) {
    instance source = instance_of(shape, asked);
    size_t head = offsetof(layer_object, shapes) + obstacle_shape_bytes(&source);
    const reached_cell *found = reached->cells.items;
    size_t count = reached->cells.count;
    layer_object *made = malloc(head + count * (sizeof(uint32_t) + 1));
    if (!made)
        return NULL;
    *made = (layer_object){.serial = layer->serial,
                           .asked = *asked,
                           .model = shape,
                           .cells = (uint32_t *)((char *)made + head)};
    layer_shift(made);
    bool done = true;
    for (size_t i = 0; i < count && done; i++)
        done = list_in(layer, made, found[i].cell->id, found[i].reach);
    if (done && idmap_put(&layer->objects, asked->id, made)) {
        for (size_t i = 0; i < count; i++)
            reaches_of(made)[i] = found[i].reach;
        return made;
    }
    unlist(layer, made);
    free(made);
    return NULL;
}

static bool same_cells(const layer_object *object, const reached_cells *reached) {
    const reached_cell *found = reached->cells.items;
    if (object->cell_count != reached->cells.count)
        return false;
    for (uint32_t i = 0; i < object->cell_count; i++)
        if (object->cells[i] != found[i].cell->id || reaches_of(object)[i] != found[i].reach)
            return false;
    return true;
}

// The result is the view's, until its next search. NULL when memory runs out.
static const reached_cells *find_reach(acd_view *view, const model *shape,
                                       const layer_request *asked) {
    instance source = instance_of(shape, asked);
    if (!view_cover(view, &asked->position))
        return NULL;
    bool found = reach_cells(&view->near, &source, NULL, REACH_BOTH, &view->reached);
    return found ? &view->reached : NULL;
}

static void move_to_ends_of_lists(acd_layer *layer, const layer_object *object) {
    for (uint32_t i = 0; i < object->cell_count; i++) {
        layer_cell *list = idmap_get(&layer->cells, object->cells[i]);
        take_out(list, object);
        list->listings.items[list->listings.count++] =
            obstacle_listing(&object->obstacle, object->cells[i], reaches_of(object)[i]);
    }
}

static bool same_shape(const layer_object *old, uint32_t setup, const layer_request *asked) {
    return old->obstacle.model == setup && old->asked.scale == asked->scale &&
           old->asked.animation == asked->animation && old->asked.frame == asked->frame &&
           !((old->asked.state ^ asked->state) & ACD_STATE_HAS_MESH);
}

static bool same_position(const acd_position *a, const acd_position *b) {
    return a->cell == b->cell && v3_equal(a->origin, b->origin) &&
           quat_equal(a->rotation, b->rotation);
}

static acd_status check_object(const acd_object *given, layer_request *checked, acd_error *error) {
    *checked = (layer_request){given->id, given->state, given->kind, given->scale, given->position};
    if (given->state & ACD_STATE_HAS_MESH && given->animation) {
        checked->animation = given->animation;
        checked->frame = given->frame;
    }
    if (given->scale == 0)
        checked->scale = 1;
    if (given->kind == ACD_KIND_DEFAULT)
        checked->kind = ACD_KIND_THING;
    if (given->id == 0 || !(given->scale >= 0 && given->scale <= 1000))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "an object needs an id other than 0 and a scale up to 1000");
    if ((unsigned)given->kind > ACD_KIND_SOLID_PLAYER)
        return error_set(error, ACD_ERROR_ARGUMENT, "that is not a kind of object");
    return position_checked(&given->position, &checked->position, error);
}

static acd_status find_model(acd_layer *layer, uint32_t setup, const layer_request *asked,
                             const model **found, acd_error *error) {
    assets *store = &layer->view->world->assets;
    *found = &PLAIN_MODEL;
    acd_status status = setup ? model_get(store, setup, found, error) : ACD_OK;
    if (status != ACD_OK)
        return status;
    if (!(*found)->complete)
        return error_set(error, ACD_ERROR_NOT_FOUND, "a part of Setup 0x%08X is absent or damaged",
                         setup);
    return asked->animation ? model_pose(store, asked->animation, asked->frame, found, error)
                            : ACD_OK;
}

static bool note_turning_solid(acd_layer *layer, uint32_t id) {
    uint64_t *when = idmap_get(&layer->turned_solid, id);
    if (!when) {
        when = malloc(sizeof *when);
        if (!when || !idmap_put(&layer->turned_solid, id, when)) {
            free(when);
            return false;
        }
    }
    *when = layer->serial;
    return true;
}

bool layer_turned_solid_after(const acd_layer *layer, uint32_t id, uint64_t serial) {
    const uint64_t *when = layer ? idmap_get(&layer->turned_solid, id) : NULL;
    return when && *when > serial;
}

// With the layer's latest serial.
static acd_status put(acd_layer *layer, const acd_object *object, acd_error *error) {
    layer_request asked;
    acd_status status = check_object(object, &asked, error);
    if (status != ACD_OK)
        return status;
    layer_object *old = idmap_get(&layer->objects, asked.id);
    bool turns_solid = old && old->asked.state & ~asked.state & ACD_STATE_ETHEREAL;
    if (turns_solid && !note_turning_solid(layer, asked.id))
        return error_no_memory(error);
    bool alike = old && same_shape(old, object->setup, &asked);
    // It stays where it is, and so keeps its place in the lists.
    if (alike && same_position(&old->asked.position, &asked.position)) {
        old->asked = asked;
        old->obstacle.state = asked.state;
        old->obstacle.kind = asked.kind;
        return ACD_OK;
    }
    const model *shape = alike ? old->model : NULL;
    if (!shape)
        status = find_model(layer, object->setup, &asked, &shape, error);
    if (status != ACD_OK)
        return status;
    const reached_cells *reached = find_reach(layer->view, shape, &asked);
    if (!reached)
        return error_no_memory(error);
    // It moves within the cells that list it, which needs no memory.
    if (alike && same_cells(old, reached)) {
        old->asked = asked;
        old->serial = layer->serial;
        layer_shift(old);
        move_to_ends_of_lists(layer, old);
        return ACD_OK;
    }
    // The new one is listed before the old one goes, so that a failure changes nothing.
    if (!make_listed(layer, shape, &asked, reached))
        return error_no_memory(error);
    if (old)
        unlist(layer, old);
    free(old);
    return ACD_OK;
}

acd_status acd_layer_put(acd_layer *layer, const acd_object *object, acd_error *error) {
    layer->serial++;
    return put(layer, object, error);
}

void acd_layer_remove(acd_layer *layer, uint32_t id) {
    layer_object *object = idmap_get(&layer->objects, id);
    if (!object)
        return;
    unlist(layer, object);
    idmap_remove(&layer->objects, id);
    free(object);
    free(idmap_get(&layer->turned_solid, id));
    idmap_remove(&layer->turned_solid, id);
}

acd_object layer_object_asked(const layer_object *object) {
    const layer_request *asked = &object->asked;
    return (acd_object){asked->id,        object->obstacle.model, asked->state,
                        asked->kind,      asked->scale,           asked->position,
                        asked->animation, .frame = asked->frame};
}

static bool listed_before(const layer_object *a, const layer_object *b) {
    return a->serial != b->serial ? a->serial < b->serial : a->obstacle.id < b->obstacle.id;
}

int layer_compare_order(const void *first, const void *second) {
    const layer_object *a = *(const layer_object *const *)first;
    const layer_object *b = *(const layer_object *const *)second;
    return listed_before(b, a) - listed_before(a, b);
}

bool acd_layer_get(const acd_layer *layer, uint32_t id, acd_object *object) {
    const layer_object *found = idmap_get(&layer->objects, id);
    if (found)
        *object = layer_object_asked(found);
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

// ---- Batches. All that move share one serial, so their ids order them.

void layer_begin_batch(acd_layer *layer) {
    layer->serial++;
    layer->batch = layer->batch % UINT32_MAX + 1;
}

// True for only the first caller in this batch.
static bool claim(const acd_layer *layer, _Atomic uint32_t *mark) {
    return atomic_load_explicit(mark, memory_order_relaxed) != layer->batch &&
           atomic_exchange_explicit(mark, layer->batch, memory_order_relaxed) != layer->batch;
}

layer_move layer_plan(const acd_layer *layer, acd_view *view, const acd_object *wanted,
                      layer_object **found) {
    layer_object *old = *found = idmap_get(&layer->objects, wanted->id);
    if (old && !claim(layer, &old->planned))
        return PLAN_REPEATED;
    layer_request asked;
    if (!old || check_object(wanted, &asked, NULL) != ACD_OK ||
        !same_shape(old, wanted->setup, &asked) || old->asked.state != asked.state ||
        old->asked.kind != asked.kind)
        return PLAN_PUT;
    if (same_position(&old->asked.position, &asked.position))
        return PLAN_STAY;
    const reached_cells *reached = find_reach(view, old->model, &asked);
    if (!reached || !same_cells(old, reached))
        return PLAN_PUT;
    // A step reads neither of these.
    old->asked.position = asked.position;
    old->serial = layer->serial;
    return PLAN_SHIFT;
}

acd_status layer_batch_put(acd_layer *layer, const acd_object *wanted, layer_object **found,
                           acd_error *error) {
    acd_status status = put(layer, wanted, error);
    *found = idmap_get(&layer->objects, wanted->id);
    return status;
}

// An insertion sort, since the order seldom changes from one batch to the next.
static void refresh_list(layer_cell *list, uint32_t cell_id) {
    listing *items = list->listings.items;
    for (size_t i = 0; i < list->listings.count; i++) {
        listing fresh = obstacle_listing(items[i].obstacle, cell_id, items[i].reach);
        size_t at = i;
        for (; at > 0 && listed_before((const layer_object *)fresh.obstacle,
                                       (const layer_object *)items[at - 1].obstacle);
             at--)
            items[at] = items[at - 1];
        items[at] = fresh;
    }
}

void layer_refresh(const acd_layer *layer, const layer_object *object) {
    for (uint32_t i = 0; i < object->cell_count; i++) {
        layer_cell *list = idmap_get(&layer->cells, object->cells[i]);
        if (claim(layer, &list->refreshed))
            refresh_list(list, object->cells[i]);
    }
}
