// The builder's rooms and buildings, as they are described.
#include "worlds/builder_state.h"

static wb_cell *room_of(world_builder *w, uint32_t id) {
    wb_block *block = builder_block(w, id);
    uint32_t index = (id & 0xFFFF) - FIRST_ROOM;
    require(index < block->rooms.count, "there is no such room");
    return &block->rooms.items[index];
}

void wb_use_surfaces(world_builder *w, wb_surfaces surfaces) {
    w->surfaces = surfaces;
}

uint32_t wb_room(world_builder *w, vec3 min, vec3 max) {
    wb_block *block = w->current;
    bool inside = w->building != NO_BUILDING;
    PUSH(block->rooms,
         (wb_cell){.volume = {min, max},
                   .site = inside ? block->buildings.items[w->building].site : FRAME_IDENTITY,
                   .building = w->building,
                   .surfaces = w->surfaces});
    return block_of(block->terrain.id) + FIRST_ROOM + (uint32_t)block->rooms.count - 1;
}

void wb_opening(world_builder *w, uint32_t a, uint32_t b, vec3 min, vec3 max) {
    wb_cell *from = room_of(w, a);
    wb_portal portal = {{min, max}, DAT_NONE, DAT_NONE};
    if (b != WB_OUTSIDE) {
        wb_cell *to = room_of(w, b);
        portal.other_cell = (uint16_t)b;
        portal.other_portal = (uint16_t)to->portals.count;
        PUSH(to->portals, (wb_portal){{min, max}, (uint16_t)a, (uint16_t)from->portals.count});
    }
    PUSH(from->portals, portal);
}

void wb_join(world_builder *w, uint32_t a, uint32_t b) {
    box shared;
    require(shared_rectangle(room_of(w, a)->volume, room_of(w, b)->volume, &shared),
            "two rooms that are joined do not touch");
    wb_opening(w, a, b, shared.min, shared.max);
}

uint32_t wb_doorway(world_builder *w, uint32_t a, uint32_t b, vec3 min, vec3 max) {
    uint32_t doorway = wb_room(w, min, max);
    wb_join(w, a, doorway);
    if (b != WB_OUTSIDE) {
        wb_join(w, doorway, b);
        return doorway;
    }
    for (int face = 0; face < 6; face++) {
        box shared, far = box_face((box){min, max}, face ^ 1);
        if (shared_rectangle(box_face((box){min, max}, face), room_of(w, a)->volume, &shared))
            wb_opening(w, doorway, WB_OUTSIDE, far.min, far.max);
    }
    return doorway;
}

void wb_room_solid(world_builder *w, uint32_t room, wb_mesh *mesh) {
    mesh_append(&room_of(w, room)->solid, mesh);
    wb_mesh_free(mesh);
}

void wb_room_object(world_builder *w, uint32_t room, uint32_t model, vec3 at, float heading) {
    wb_cell *cell = room_of(w, room);
    frame placed = frame_compose(cell->site, (frame){at, acd_rotation_of_heading(heading)});
    PUSH(cell->objects, (dat_placed){model, placed});
}

void wb_visible(world_builder *w, uint32_t room, const uint32_t *rooms, uint32_t count) {
    uint16_t *visible = builder_alloc(w, count, sizeof *visible);
    for (uint32_t i = 0; i < count; i++)
        visible[i] = (uint16_t)rooms[i];
    room_of(w, room)->visible = visible;
    room_of(w, room)->visible_count = count;
}

void wb_restrict(world_builder *w, uint32_t cell, uint32_t house) {
    wb_block *block = builder_block(w, cell);
    if (id_is_room(cell))
        room_of(w, cell)->restriction = house;
    else
        PUSH(block->restrictions, (dat_pair){cell, house});
}

void wb_begin_building(world_builder *w, vec3 at, float heading, vec3 min, vec3 max) {
    w->building = (int)w->current->buildings.count;
    PUSH(w->current->buildings, (wb_building){.shell = {min, max},
                                              .site = {at, acd_rotation_of_heading(heading)},
                                              .surfaces = w->surfaces});
}

void wb_building_solid(world_builder *w, wb_mesh *mesh) {
    mesh_append(&w->current->buildings.items[w->building].solid, mesh);
    wb_mesh_free(mesh);
}

void wb_end_building(world_builder *w) {
    w->building = NO_BUILDING;
}

uint32_t wb_house(world_builder *w, vec3 at, float heading) {
    wb_begin_building(w, at, heading, v3(-4.5f, -4.5f, 0), v3(4.5f, 4.5f, 3.5f));
    uint32_t room = wb_room(w, v3(-4, -4, 0), v3(4, 4, 3));
    wb_doorway(w, room, WB_OUTSIDE, v3(-1, -4.5f, 0), v3(1, -4, 2.5f));
    wb_end_building(w);
    return room;
}

uint32_t wb_lone_room(world_builder *w, vec3 min, vec3 max) {
    uint32_t room = wb_room(w, min, max);
    vec3 corner = v3(max.x - 0.1f, max.y - 0.1f, max.z);
    wb_join(w, room, wb_room(w, corner, v3(max.x, max.y, max.z + 0.1f)));
    return room;
}
