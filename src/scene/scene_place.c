// Putting a scene's entries into the world, each when it is first needed: its cell, its model and
// its pose.
#include "scene/scene.h"

#include "motion/animator.h"
#include "physics/mover.h"
#include "query/cast.h"

#include <acdream/body.h>

#include <assert.h>
#include <stdlib.h>

#define PLAIN_RADIUS 0.8f
#define FARTHEST_WALL 6.0f
#define FEELER_RADIUS 0.2f
#define NARROW_GAP 0.6f

enum {
    PLAIN_SWING_TICKS = 30, // Of a door or a lever from a database, whose animation is not at hand.
    LONGEST_SWING_TICKS = 30 * 30,
};

// An object whose model the data files lack is a cylinder of radius 0.8 and height 2.5 times this.
static const float PLAIN_SCALES[] = {
    [ACD_SCENE_PORTAL] = 1,  [ACD_SCENE_DOOR] = 1,      [ACD_SCENE_CREATURE] = 0.6f,
    [ACD_SCENE_HOUSE] = 1,   [ACD_SCENE_SWITCH] = 0.3f, [ACD_SCENE_PLATE] = 1,
    [ACD_SCENE_HOTSPOT] = 1, [ACD_SCENE_LIFESTONE] = 1, [ACD_SCENE_THING] = 0.4f,
};
static_assert(COUNT_OF(PLAIN_SCALES) == SCENE_ROLES, "one for each role");

// A door is given shut, whatever it starts as.
static uint32_t state_of(const acd_scene_entry *entry) {
    uint32_t flags = entry->traits->flags;
    if (entry->role == ACD_SCENE_DOOR)
        return ACD_STATE_REPORT_COLLISIONS;
    if (flags & ACD_TRAIT_SOLID)
        return entry->role == ACD_SCENE_CREATURE ? ACD_STATE_WALKER : ACD_STATE_REPORT_COLLISIONS;
    return ACD_STATE_ETHEREAL |
           (flags & ACD_TRAIT_TOUCH ? ACD_STATE_REPORT_COLLISIONS : ACD_STATE_IGNORE_COLLISIONS);
}

static uint32_t ticks_of_swing(animator playing, const motion_table *table) {
    uint32_t ticks = 0;
    animator_start(&playing, table, (played){MOTION_ON, 1}, 0);
    for (; playing.sequence.count > 1 && ticks < LONGEST_SWING_TICKS; ticks++)
        animator_play_in_place(&playing, table, ACD_TICK);
    return ticks;
}

// A door collides as it is drawn when shut, and anything else as its motion table begins.
static acd_status pose(acd_view *view, placed_item *placed, acd_error *error) {
    acd_scene_item *item = &placed->item;
    bool is_door = item->role == ACD_SCENE_DOOR;
    bool swings = is_door || item->role == ACD_SCENE_SWITCH;
    if (!item->motion_table || (!swings && !(item->object.state & ACD_STATE_HAS_MESH)))
        return ACD_OK;
    const motion_table *table;
    acd_status status = motion_table_get(view, item->motion_table, &table, error);
    if (status != ACD_OK) // Only a door is missed without its table.
        return is_door || status == ACD_ERROR_MEMORY ? status : ACD_OK;
    animator at_rest;
    animator_init_doing(&at_rest, table, swings ? MOTION_OFF : 0);
    animator_pose_object(&at_rest, &item->object);
    if (swings)
        placed->swing_ticks = ticks_of_swing(at_rest, table);
    return ACD_OK;
}

acd_status scene_dress(acd_view *view, scene_look look, placed_item *placed, acd_error *error) {
    acd_object *object = &placed->item.object;
    const model *shape;
    acd_status status = model_get(&view->world->assets, look.setup, &shape, error);
    if (status != ACD_OK)
        return status;
    if (!shape->complete)
        return error_set(error, ACD_ERROR_NOT_FOUND, "a part of Setup 0x%08X is absent or damaged",
                         look.setup);
    object->setup = look.setup;
    object->scale = look.scale;
    if (shape->has_mesh)
        object->state |= ACD_STATE_HAS_MESH;
    placed->item.motion_table = look.motion_table ? look.motion_table : shape->default_motion_table;
    return pose(view, placed, error);
}

// Without a world, or where the data files lack the place, a position stays as it is written.
static acd_status settle(acd_view *view, written_location written, location_use use,
                         acd_position *position, acd_error *error) {
    acd_status status =
        view ? location_settle(view, written, use, position, error) : ACD_ERROR_NOT_FOUND;
    if (status != ACD_OK)
        *position = written.position;
    return status == ACD_ERROR_MEMORY ? status : ACD_OK;
}

// A plain door must shut its doorway, however wide, so it grows until no body fits beside it.
static acd_status widen_plain_door(acd_view *view, acd_object *door, acd_error *error) {
    acd_position middle = door->position;
    middle.origin.z += 1;
    if (!view_cover(view, &middle))
        return error_no_memory(error);
    float nearest_wall = FARTHEST_WALL;
    for (int side = -1; side <= 1; side += 2) {
        vec3 way = quat_rotate(middle.rotation, v3((float)side * FARTHEST_WALL, 0, 0));
        acd_hit wall;
        cast_through_cells(view, &middle, way, &(acd_cast_options){FEELER_RADIUS}, &wall);
        nearest_wall = min_float(nearest_wall, wall.distance + FEELER_RADIUS);
    }
    if (nearest_wall < FARTHEST_WALL)
        door->scale = max_float(door->scale, (nearest_wall - NARROW_GAP) / PLAIN_RADIUS);
    return ACD_OK;
}

static acd_status make_item(acd_view *view, const scene_row *row, uint32_t id, placed_item *made,
                            acd_error *error) {
    const acd_scene_entry *entry = &row->entry;
    *made = (placed_item){{entry->name, entry->role},
                          entry->destination.cell == 0,
                          row->class ? PLAIN_SWING_TICKS : 0};
    acd_object *object = &made->item.object;
    if (entry->role == ACD_SCENE_HOUSE) {
        object->id = entry->guid;
        return ACD_OK;
    }
    *object =
        (acd_object){.id = id,
                     .state = state_of(entry),
                     .kind = entry->role == ACD_SCENE_CREATURE ? ACD_KIND_CREATURE : ACD_KIND_THING,
                     .scale = row->look.scale * PLAIN_SCALES[entry->role]};
    acd_status status = settle(view, (written_location){entry->position, row->at_form}, FOR_OBJECT,
                               &object->position, error);
    if (status == ACD_OK && position_checked(&object->position, &object->position, NULL) != ACD_OK)
        object->position = entry->position;
    if (status == ACD_OK && view && row->look.setup)
        status = scene_dress(view, row->look, made, error);
    if (status != ACD_OK)
        made->item.motion_table = 0;
    if (status != ACD_ERROR_MEMORY && view && entry->role == ACD_SCENE_DOOR && !object->setup)
        status = widen_plain_door(view, object, error);
    return status == ACD_ERROR_MEMORY ? status : ACD_OK;
}

static acd_status complete_row(acd_scene *scene, acd_view *view, uint32_t id, bool with_destination,
                               acd_error *error) {
    scene_row *row = &scene->rows.items[id - 1];
    if (!row->placed) {
        placed_item made;
        if (make_item(view, row, id, &made, error) != ACD_OK)
            return ACD_ERROR_MEMORY;
        row->placed = arena_copy(&scene->placed_memory, &made, 1, sizeof made);
    }
    if (!row->placed)
        return error_no_memory(error);
    if (!with_destination || row->placed->has_destination)
        return ACD_OK;
    acd_status status = settle(view, (written_location){row->entry.destination, row->to_form},
                               FOR_BODY, &row->placed->item.destination, error);
    row->placed->has_destination = status == ACD_OK;
    return status;
}

// To its users a scene never changes; this only fills in what it would have held from the start.
static acd_status place(const acd_scene *shared, uint32_t id, bool with_destination,
                        const placed_item **placed, acd_error *error) {
    acd_scene *scene = (acd_scene *)shared;
    assert(id >= 1 && id <= scene->rows.count);
    const scene_row *row = &scene->rows.items[id - 1];
    // Whoever holds the lock may be loading a landblock, which a frame must not wait for.
    *placed = row->placed;
    if (*placed && !with_destination)
        return ACD_OK;
    acd_status status = ACD_OK;
    pthread_mutex_lock(&scene->lock);
    if (!row->placed || (with_destination && !row->placed->has_destination)) {
        acd_view *view = NULL;
        if (scene->world)
            status = acd_view_create(scene->world, &view, error);
        if (status == ACD_OK)
            status = complete_row(scene, view, id, with_destination, error);
        acd_view_free(view);
    }
    *placed = status == ACD_OK ? row->placed : NULL;
    pthread_mutex_unlock(&scene->lock);
    return status;
}

acd_status scene_place_item(const acd_scene *scene, uint32_t id, const placed_item **placed,
                            acd_error *error) {
    return place(scene, id, false, placed, error);
}

acd_status scene_destination(const acd_scene *scene, uint32_t id, acd_position *destination,
                             acd_error *error) {
    const placed_item *placed;
    acd_status status = place(scene, id, true, &placed, error);
    if (status == ACD_OK)
        *destination = placed->item.destination;
    return status;
}

const acd_scene_item *acd_scene_get(const acd_scene *scene, size_t index) {
    const placed_item *placed = NULL;
    if (acd_scene_get_entry(scene, index))
        place(scene, (uint32_t)index + 1, true, &placed, NULL);
    return placed ? &placed->item : NULL;
}

acd_status acd_scene_fill_layer(const acd_scene *scene, uint32_t cell_id, acd_layer *layer,
                                acd_error *error) {
    id_list near = {0};
    acd_status status = scene_list_near(scene, cell_id, &near) ? ACD_OK : error_no_memory(error);
    for (size_t i = 0; i < near.count && status == ACD_OK; i++) {
        acd_object present;
        const placed_item *placed;
        if (acd_layer_get(layer, near.items[i], &present))
            continue;
        status = scene_place_item(scene, near.items[i], &placed, error);
        if (status == ACD_OK)
            status = acd_layer_put(layer, &placed->item.object, error);
    }
    free(near.items);
    return status;
}
