// The rooms of a tile: their openings, furniture and lamps.
#include "load/record_cache.h"
#include "load/tile.h"

// How far past a room's walls someone may reach and still be lit by its lamps.
#define LAMP_MARGIN 2.0f

typedef struct {
    room *room;
    dat_env_cell stored;
} loaded_room;

typedef struct {
    tile *tile;
    arena scratch;
    record_cache environments;
    ARRAY(loaded_room) loaded;
} room_loader;

static room_opening place_opening(arena *memory, const dat_cell_portal *stored,
                                  const dat_mesh *shape, frame at) {
    room_opening opening = {.bounds = box_empty(),
                            .other_cell = stored->other_cell,
                            .other_opening = stored->other_portal};
    uint32_t index = dat_find_polygon(&shape->drawing, stored->polygon);
    if (index == DAT_NO_INDEX || !shape->drawing.polygons[index].usable)
        return opening;
    const dat_polygon *polygon = &shape->drawing.polygons[index];
    opening.corner_count = polygon->corner_count;
    opening.corners = NEW_IN(memory, vec3, opening.corner_count);
    for (uint32_t i = 0; i < opening.corner_count; i++) {
        opening.corners[i] = frame_out(at, shape->vertices[polygon->corners[i]].position);
        opening.bounds = box_with(opening.bounds, opening.corners[i]);
    }
    vec3 normal = quat_rotate(at.rotation, polygon->plane.normal);
    if (!(stored->flags & DAT_PORTAL_OWNER_IN_FRONT))
        normal = v3_neg(normal);
    opening.plane = plane_through(normal, opening.corners[0]);
    return opening;
}

// A room is convex: its tree is a chain of planes, each with the next in front of it.
static void copy_walls(room *r, const dat_tree *tree, arena *memory) {
    r->walls = NEW_IN(memory, plane, tree->node_count);
    uint32_t index = tree->node_count > 0 ? 0 : DAT_NO_INDEX;
    for (; index != DAT_NO_INDEX && !tree->nodes[index].leaf; index = tree->nodes[index].positive) {
        assert(r->wall_count < tree->node_count);
        r->walls[r->wall_count++] = tree->nodes[index].plane;
    }
}

bool room_holds_point(const room *r, vec3 point, float margin) {
    vec3 local = quat_unrotate(r->frame.rotation, v3_sub(point, r->frame.origin));
    for (uint32_t i = 0; i < r->wall_count; i++)
        if (plane_distance(r->walls[i], local) < -margin)
            return false;
    return box_distance(&r->bounds, point) <= margin;
}

static void load_room(room_loader *loader, uint32_t low) {
    tile *t = loader->tile;
    arena *memory = &t->models.memory;
    if (low < FIRST_ROOM || low > LAST_ROOM || tile_room(t, low))
        return;
    dat_env_cell cell;
    asset_cache *assets = t->models.assets;
    acd_error error = {0};
    acd_status status =
        dat_load_env_cell(assets->files->cell, t->block | low, &loader->scratch, &cell, &error);
    if (status == ACD_ERROR_FORMAT)
        asset_cache_report(assets, t->block | low, error.message);
    if (status != ACD_OK)
        return;
    const dat_cell_struct *shape =
        record_cache_room(&loader->environments, cell.environment, cell.struct_key, &error);
    if (!shape && error.message[0])
        asset_cache_report(assets, cell.environment, error.message);
    if (!shape)
        return;

    room *r = NEW_IN(memory, room, 1);
    *r = (room){.id = t->block | low,
                .environment = cell.environment,
                .struct_key = cell.struct_key,
                .seen_outside = cell.flags & DAT_CELL_SEEN_OUTSIDE,
                .frame = cell.frame,
                .mesh = model_set_hold(&t->models, load_room_mesh(assets, &cell, shape)),
                .bounds = box_empty(),
                .opening_count = cell.portal_count,
                .openings = NEW_IN(memory, room_opening, cell.portal_count),
                .visible = {cell.visible_count,
                            must(arena_copy(memory, cell.visible, cell.visible_count, 2))}};
    for (uint32_t i = 0; i < shape->mesh.vertex_count; i++)
        r->bounds = box_with(r->bounds, frame_out(cell.frame, shape->mesh.vertices[i].position));
    copy_walls(r, &shape->cell_tree, memory);
    for (uint32_t i = 0; i < cell.portal_count; i++) {
        r->openings[i] = place_opening(memory, &cell.portals[i], &shape->mesh, cell.frame);
        t->has_exits |= r->openings[i].other_cell == DAT_NONE;
    }
    must_fit(idmap_put(&t->rooms, low, r));
    APPEND(loader->loaded, (loaded_room){r, cell});
}

static bool load_listed_room(void *loader, const dat_entry *entry) {
    load_room(loader, entry->id & 0xFFFF);
    return true;
}

static void add_entrance(room_loader *loader, const dat_building_portal *stored) {
    tile *t = loader->tile;
    load_room(loader, stored->cell);
    for (uint32_t i = 0; i < stored->visible_count; i++)
        load_room(loader, stored->visible[i]);
    room *behind = tile_room(t, stored->cell);
    if (!behind || stored->cell_portal >= behind->opening_count)
        return;
    const room_opening *opening = &behind->openings[stored->cell_portal];
    for (size_t i = 0; i < t->entrances.count; i++)
        if (t->entrances.items[i].opening == opening)
            return;
    if (opening->corner_count > 0)
        APPEND(t->entrances,
               (building_entrance){behind, opening, {stored->visible_count, stored->visible}});
}

static void furnish(tile *t, room *r, const dat_env_cell *cell) {
    for (uint32_t i = 0; i < cell->object_count; i++) {
        const dat_placed *object = &cell->objects[i];
        const render_model *shown = model_set_load(&t->models, object->model);
        tile_spread_prop(t, tile_add_prop(t, shown, object->frame, 1, r), r);
        for (uint32_t j = 0; shown && j < shown->light_count; j++) {
            const dat_light *light = &shown->lights[j];
            APPEND(r->lamps, (lamp){frame_out(object->frame, light->frame.origin),
                                    rgb_of(light->color), light->intensity, light->falloff});
        }
    }
    r->own_lamps = r->lamps.count;
}

// Lamps shine into every room that can see theirs, even through walls.
static void borrow_lamps(const tile *t, room *r) {
    for (uint32_t i = 0; i < r->visible.count; i++) {
        const room *other = tile_room(t, r->visible.cells[i]);
        for (size_t j = 0; other && other != r && j < other->own_lamps; j++) {
            lamp light = other->lamps.items[j];
            if (box_distance(&r->bounds, light.position) < LAMP_REACH * light.falloff + LAMP_MARGIN)
                APPEND(r->lamps, light);
        }
    }
}

void tile_load_rooms(tile *t, const dat_landblock_info *info) {
    room_loader loader = {.tile = t, .environments.file = t->models.assets->files->portal};
    // The rooms that show from outside come first, since a far tile wants no others.
    for (uint32_t i = 0; i < info->building_count; i++)
        for (uint32_t j = 0; j < info->buildings[i].portal_count; j++)
            add_entrance(&loader, &info->buildings[i].portals[j]);
    if (t->detail == TILE_ALL)
        dat_scan(t->models.assets->files->cell, t->block | FIRST_ROOM, t->block | LAST_ROOM,
                 load_listed_room, &loader, NULL);
    // Furniture reaches into other rooms, and lamps shine into them, so each waits for them all.
    for (size_t i = 0; i < loader.loaded.count; i++)
        furnish(t, loader.loaded.items[i].room, &loader.loaded.items[i].stored);
    for (size_t i = 0; i < loader.loaded.count; i++)
        borrow_lamps(t, loader.loaded.items[i].room);
    free(loader.loaded.items);
    record_cache_trim(&loader.environments, 0);
    arena_free(&loader.scratch);
}
