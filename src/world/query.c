// The public questions about terrain, openings and scenery.
#include "world/rooms.h"

acd_status acd_find_terrain(acd_view *view, const acd_position *position, float *height,
                            acd_plane *triangle, acd_error *error) {
    acd_position at = *position;
    // A landblock has its own copy of its far edges, so it needs no neighbour there.
    bool own = at.origin.x >= 0 && at.origin.y >= 0 && at.origin.x <= BLOCK_SIZE &&
               at.origin.y <= BLOCK_SIZE;
    if (own) {
        vec3 inside = v3_min(at.origin, v3(BLOCK_SIZE - 1, BLOCK_SIZE - 1, 0));
        at.cell = block_of(at.cell) | (grid_id(grid_under(0, inside)) & 0xFFFF);
    } else if (!position_rebase(&at)) {
        return error_set(error, ACD_ERROR_NOT_FOUND, "that position is off the map");
    }
    if (!view_cover(view, &at))
        return error_no_memory(error);
    const cell *land = find_cell(&view->near, at.cell);
    if (!land)
        return error_no_landblock(view->world, at.cell, error);
    const plane *found = terrain_triangle(&land->land.ground, at.origin.x, at.origin.y);
    if (!found) // Rounding can put a point on the diagonal in neither triangle.
        found = &land->land.ground.triangles[0];
    if (triangle) {
        *triangle = *found;
        triangle->d -= v3_dot(found->normal, block_offset(position->cell, at.cell));
    }
    if (height)
        *height = terrain_height(found, at.origin.x, at.origin.y);
    return ACD_OK;
}

acd_status acd_list_cell_portals(acd_view *view, uint32_t room, acd_cell_portal_fn *visit,
                                 void *user, acd_error *error) {
    block_store *store = &view->world->store;
    const block *home = store_pin(store, block_of(room));
    if (!home)
        return error_no_memory(error);
    const cell *found = id_is_room(room) ? block_cell(home, room) : NULL;
    for (uint32_t i = 0; found && i < found->room.opening_count; i++) {
        const opening *doorway = &found->room.openings[i];
        frame at = found->room.walls.frame;
        vec3 normal = doorway->plane.normal;
        acd_cell_portal listed = {.owner = room,
                                  .target =
                                      doorway->outdoors ? 0 : block_of(room) | doorway->target,
                                  .owner_side = doorway->owner_in_front};
        if (doorway->has_plane)
            listed.plane = plane_through(quat_rotate(at.rotation, normal),
                                         frame_out(at, v3_scale(normal, -doorway->plane.d)));
        visit(user, &listed);
    }
    store_unpin(store, home);
    if (found)
        return ACD_OK;
    return error_set(error, ACD_ERROR_NOT_FOUND, "%s has no room 0x%08X",
                     dat_path(view->world->files.cell), room);
}

typedef struct {
    acd_scenery_fn *visit;
    void *user;
    uint32_t reach;
} scenery_caller;

static void pass_scenery(void *user, const instance *object, uint32_t reach) {
    const scenery_caller *caller = user;
    acd_scenery listed = {
        .model = object->model->id, .position = object->position, .scale = object->scale};
    if (reach & caller->reach)
        caller->visit(caller->user, &listed);
}

acd_status acd_list_scenery(acd_world *world, uint32_t landblock, acd_scenery_fn *visit, void *user,
                            acd_error *error) {
    return acd_list_scenery_under(world, NULL, landblock, visit, user, error);
}

acd_status acd_list_scenery_under(acd_world *world, const acd_rules *rules, uint32_t landblock,
                                  acd_scenery_fn *visit, void *user, acd_error *error) {
    arena memory = {0};
    outdoor_records records;
    scenery_caller caller = {visit, user, rules ? reach_wanted(rules) : REACH_FULL};
    scenery_visitor visitor = {.visit = pass_scenery, .user = &caller};
    acd_status status =
        outdoor_records_load(&world->assets, block_of(landblock), &memory, &records);
    if (status == ACD_OK)
        status = scenery_generate(&world->assets, &world->region, &records, &visitor);
    arena_free(&memory);
    if (status != ACD_OK)
        return error_no_memory(error);
    return records.has_land ? ACD_OK : error_no_landblock(world, landblock, error);
}
