// Filling the object lists of a landblock's cells.
//
// The order of a list decides which of two obstacles is slid on, so it is fixed: as if ACE had
// loaded all landblocks and then all rooms by rising id. ACE loads a room when it is first used,
// its visible rooms first, so that is acted out here.
#include "world/block.h"

#include "base/array.h"
#include "world/reach.h"

#include <stdlib.h>

typedef struct {
    const cell *cell;
    listing listing;
} pending_listing;

typedef struct room_progress {
    const cell *room; // NULL until it is used.
    uint32_t known;
    struct room_progress *needed_by;
} room_progress;

typedef struct {
    block_builder *builder;
    neighbourhood near;
    load_order order;
    room_progress *progress; // For each room slot.
    int depth, deepest;
    reached_cells reached[DEEPEST_USE + 1]; // For each depth, since one search can begin another.
    box ground;                             // The landblock's, with all of its buildings.
    uint32_t source;                        // The landblock whose objects are being listed.
    ARRAY(pending_listing) pending;
    bool failed;
} lister;

static void list_in_cells(lister *l, const instance *object, const reached_cells *reached) {
    arena *memory = &l->builder->block->memory;
    obstacle *made = ARENA_NEW(memory, obstacle, 1);
    void *shapes = arena_alloc(memory, obstacle_shape_bytes(object), 1);
    if (!made || !shapes) {
        l->failed = true;
        return;
    }
    obstacle_build(made, object, shapes);
    made->state = ACD_STATE_STATIC;
    made->kind = ACD_KIND_THING;
    for (size_t i = 0; i < reached->cells.count; i++) {
        reached_cell in = reached->cells.items[i];
        pending_listing entry = {in.cell, obstacle_listing(made, in.cell->id, in.reach)};
        l->failed |= !ARRAY_PUSH(l->pending, entry);
    }
}

static void list_object(void *user, const instance *object, uint32_t reach) {
    lister *l = user;
    reached_cells *reached = &l->reached[l->depth];
    if (!reach_cells(&l->near, object, &l->order, reach, reached))
        l->failed = true;
    else if (reached->cells.count > 0 && model_collides(object->model))
        list_in_cells(l, object, reached);
}

static const model *usable_model(lister *l, uint32_t id) {
    const model *found;
    l->failed |= model_get(l->builder->store, id, &found, NULL) == ACD_ERROR_MEMORY;
    return found && found->complete ? found : NULL;
}

// An object without a shape is no obstacle, but listing it can be the first use of a room.
static bool matters_at_home(const lister *l, const model *shape) {
    return model_collides(shape) || l->builder->outdoors[MIDDLE_BLOCK].info.building_count > 0;
}

static void furnish(lister *l, const cell *room) {
    const furniture *stored = &l->builder->furniture[(room->id & 0xFFFF) - FIRST_ROOM];
    for (uint32_t i = 0; i < stored->count; i++) {
        const model *shape = usable_model(l, stored->objects[i].model);
        frame at = stored->objects[i].frame;
        if (shape && matters_at_home(l, shape))
            list_object(
                l, &(instance){shape, {room->id, at.origin, at.rotation}, 1, 1, shape->has_mesh},
                REACH_BOTH);
    }
}

static room_progress *progress_of(const lister *l, const cell *room) {
    return &l->progress[(room->id & 0xFFFF) - FIRST_ROOM];
}

static uint32_t rooms_known(void *user, const cell *room) {
    return progress_of(user, room)->known;
}

// Depth first through the visible lists, without recursion: a dungeon has thousands of rooms.
static void use_room(void *user, const cell *room) {
    lister *l = user;
    room_progress *top = progress_of(l, room);
    if (top->room || l->source != l->near.home->id)
        return;
    if (l->depth == DEEPEST_USE) { // The room is furnished later, in its turn by id.
        assets_report_limit(l->builder->store, LIMIT_USE_DEPTH,
                            "at room 0x%08X, furniture has led on through %d entrances, so objects "
                            "may be listed otherwise than in ACE",
                            room->id, DEEPEST_USE);
        return;
    }
    l->depth++;
    l->deepest = max_int(l->deepest, l->depth);
    top->room = room;
    while (top) {
        // A room is furnished once all that it sees have been used.
        if (top->known == top->room->room.visible_count) {
            furnish(l, top->room);
            top = top->needed_by;
            continue;
        }
        uint16_t low = top->room->room.visible[top->known];
        const cell *seen = id_is_room(low) ? block_cell(l->near.home, low) : NULL;
        if (!seen || progress_of(l, seen)->room) {
            top->known++;
            continue;
        }
        *progress_of(l, seen) = (room_progress){.room = seen, .needed_by = top};
        top = progress_of(l, seen);
    }
    l->depth--;
}

static bool outdoor_object_matters(void *user, const model *shape, vec3 at, float largest_scale) {
    const lister *l = user;
    if (l->source == l->near.home->id)
        return matters_at_home(l, shape);
    // A neighbour's object of several parts is listed up to a land cell's width beyond them.
    vec3 here = v3_add(at, block_offset(l->near.home->id, l->source));
    float reach =
        shape->extent * largest_scale * 1.01f + 0.1f + (shape->part_count > 1 ? CELL_SIZE : 0);
    const box *ground = &l->ground;
    return model_collides(shape) && here.x > ground->min.x - reach &&
           here.y > ground->min.y - reach && here.x < ground->max.x + reach &&
           here.y < ground->max.y + reach;
}

static void find_overhangs(lister *l) {
    const block *built = l->builder->block;
    l->ground = (box){v3(0, 0, 0), v3(BLOCK_SIZE, BLOCK_SIZE, 0)};
    for (int i = 0; built->land && i < LAND_CELLS; i++) {
        const building *house = building_at_home(&built->land[i], REACH_FULL);
        if (!house)
            continue;
        const box *bounds = &house->footprint;
        if (min_float(bounds->min.x, bounds->min.y) >= 0 &&
            max_float(bounds->max.x, bounds->max.y) <= BLOCK_SIZE)
            continue;
        l->ground = box_union(l->ground, *bounds);
        l->failed |= !ARRAY_PUSH(l->order.overhanging, house);
    }
}

static void list_outdoors(lister *l, const outdoor_records *records) {
    l->source = records->id;
    for (uint32_t i = 0; i < records->info.object_count; i++) {
        const model *shape = usable_model(l, records->info.objects[i].model);
        acd_position at;
        if (shape && outdoor_position(records->id, records->info.objects[i].frame, &at) &&
            outdoor_object_matters(l, shape, at.origin, 1))
            list_object(l, &(instance){shape, at, 1, 1, shape->has_mesh}, REACH_BOTH);
    }
    scenery_visitor visitor = {outdoor_object_matters, list_object, l};
    l->failed |=
        scenery_generate(l->builder->store, l->builder->region, records, &visitor) != ACD_OK;
}

// The cells are still the builder's own, so their const may be cast away.
static bool publish_lists(lister *l) {
    listing *next = ARENA_NEW(&l->builder->block->memory, listing, l->pending.count);
    if (!next)
        return false;
    // Count first, so that each cell gets one run of the array, in the order of listing.
    for (size_t i = 0; i < l->pending.count; i++)
        ((cell *)l->pending.items[i].cell)->object_count++;
    for (size_t i = 0; i < l->pending.count; i++) {
        cell *in = (cell *)l->pending.items[i].cell;
        if (!in->objects) {
            in->objects = next;
            next += in->object_count;
            in->object_count = 0;
        }
        ((listing *)in->objects)[in->object_count++] = l->pending.items[i].listing;
    }
    return true;
}

acd_status block_list_objects(block_builder *b) {
    const block *built = b->block;
    lister l = {.builder = b, .near = {.home = built}};
    l.order = (load_order){use_room, rooms_known, &l};
    l.progress = ARENA_NEW(&b->scratch, room_progress, built->room_slots);
    if (!l.progress)
        return ACD_ERROR_MEMORY;
    find_overhangs(&l);
    for (int i = 0; i < NINE_BLOCKS; i++)
        if (b->outdoors[i].has_land)
            list_outdoors(&l, &b->outdoors[i]);
    l.source = built->id;
    for (uint32_t i = 0; i < built->room_slots; i++)
        if (built->rooms[i])
            use_room(&l, built->rooms[i]);
    bool done = !l.failed && publish_lists(&l);
    free(l.pending.items);
    free((void *)l.order.overhanging.items);
    for (int i = 0; i <= l.deepest; i++)
        reached_cells_free(&l.reached[i]);
    return done ? ACD_OK : ACD_ERROR_MEMORY;
}
