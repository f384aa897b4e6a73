#include "soak/survey.h"

#include "base/array.h"
#include "soak/well_formed.h"
#include "world/world.h"

#include <stdlib.h>

#define COLUMN_SIZE 4.0

typedef ARRAY(const solid *) solid_array;

typedef struct {
    dvec origin, axes[3];
} pose;

typedef struct {
    uint32_t beyond; // A room, or 0 for outdoors.
    extent bounds;
} surveyed_opening;

typedef struct {
    pose at;
    uint32_t dungeon;
    const dat_tree *volume;
    uint32_t opening_count;
    surveyed_opening *openings;
} surveyed_room;

typedef struct {
    bool has_land, open_sea;
    dat_landblock land;
} surveyed_block;

struct survey {
    acd_world *world;
    arena memory;
    idmap blocks, rooms, columns, records;
    solid_array found;
    int ready_x, ready_y; // The landblock whose neighbours were last surveyed.
    size_t faces, well_formed_faces;
    solid next; // What the solids now being added have in common.
};

static void require(bool had_memory) {
    if (!had_memory)
        abort();
}

static void *make(survey *map, size_t count, size_t size) {
    void *made = arena_alloc(&map->memory, count, size);
    require(made);
    return made;
}

// ---- Poses

static dvec widen(vec3 v) {
    return (dvec){v.x, v.y, v.z};
}

static dvec turn_by(const pose *by, dvec v) {
    return plus(plus(times(by->axes[0], v.x), times(by->axes[1], v.y)), times(by->axes[2], v.z));
}

static dvec put(const pose *in, vec3 local) {
    return plus(in->origin, turn_by(in, widen(local)));
}

static pose pose_in(const pose *outer, frame inner, double scale) {
    static const dvec units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    dvec axis = {inner.rotation.x, inner.rotation.y, inner.rotation.z};
    pose made = {.origin = put(outer, inner.origin)};
    for (int i = 0; i < 3; i++) {
        dvec twice = times(cross(axis, units[i]), 2);
        dvec turned = plus(units[i], plus(times(twice, inner.rotation.w), cross(axis, twice)));
        made.axes[i] = times(turn_by(outer, turned), scale);
    }
    return made;
}

static pose pose_in_block(uint32_t id, frame inner) {
    pose corner = {{192.0 * block_x(id), 192.0 * block_y(id), 0},
                   {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    return pose_in(&corner, inner, 1);
}

dvec survey_locate(const acd_position *position, acd_vec3 local) {
    pose at = pose_in_block(position->cell, position_frame(position));
    return put(&at, local);
}

// ---- Solids

static int column_of(double coordinate) {
    return (int)floor(coordinate / COLUMN_SIZE);
}

static uint32_t column_key(int x, int y) {
    return (uint32_t)x << 16 | ((uint32_t)y & 0xFFFF);
}

static void add_solid(survey *map, solid shape) {
    solid *kept = make(map, 1, sizeof shape);
    *kept = shape;
    kept->whole = shape.whole ? shape.whole : &kept->bounds;
    for (int x = column_of(shape.bounds.low.x); x <= column_of(shape.bounds.high.x); x++)
        for (int y = column_of(shape.bounds.low.y); y <= column_of(shape.bounds.high.y); y++) {
            solid_array *column = idmap_get(&map->columns, column_key(x, y));
            if (!column)
                column = make(map, 1, sizeof *column);
            require(idmap_put(&map->columns, column_key(x, y), column) &&
                    ARRAY_PUSH(*column, kept));
        }
}

// Within its edges a bent polygon counts as lying in its mean plane, as in the game.
static solid face_of(survey *map, const pose *at, const dat_mesh *from, const dat_polygon *stored) {
    int count = stored->corner_count;
    dvec *corners = make(map, (size_t)count, sizeof *corners), area = {0}, middle = {0};
    for (int i = 0; i < count; i++) {
        corners[i] = put(at, from->vertices[stored->corners[i]].position);
        middle = plus(middle, times(corners[i], 1.0 / count));
        if (i > 1)
            area =
                plus(area, cross(minus(corners[i - 1], corners[0]), minus(corners[i], corners[0])));
    }
    solid face = map->next;
    face.polygon = stored->key;
    face.corners = corners;
    face.corner_count = count;
    face.normal = times(area, 1 / length(area));
    face.center = middle;
    face.bounds = NO_EXTENT;
    for (int i = 0; i < count; i++) {
        dvec off_plane = times(face.normal, face_side(&face, corners[i]));
        face.bounds =
            extent_with(extent_with(face.bounds, corners[i]), minus(corners[i], off_plane));
    }
    return face;
}

static bool add_mesh(survey *map, const pose *at, const dat_mesh *stored) {
    extent *whole = make(map, 1, sizeof *whole);
    *whole = NO_EXTENT;
    for (uint32_t i = 0; i < stored->physics.count; i++) {
        if (!stored->physics.polygons[i].usable)
            continue;
        solid face = face_of(map, at, stored, &stored->physics.polygons[i]);
        *whole = extent_with(extent_with(*whole, face.bounds.low), face.bounds.high);
        face.whole = whole;
        face.well_formed = is_well_formed(stored, i);
        map->faces++;
        map->well_formed_faces += face.well_formed;
        add_solid(map, face);
    }
    return stored->physics.count > 0;
}

static void add_round(survey *map, solid_kind kind, dvec center, double radius, double height) {
    solid shape = map->next;
    shape.kind = kind;
    shape.well_formed = true;
    shape.center = center;
    shape.radius = radius;
    shape.bounds.low = minus(center, (dvec){radius, radius, kind == SOLID_SPHERE ? radius : 0});
    shape.bounds.high = plus(center, (dvec){radius, radius, height});
    add_solid(map, shape);
}

// ---- Models

static bool keep_entry(void *user, const dat_entry *entry) {
    *(dat_entry *)user = *entry;
    return false;
}

// Of the portal file. One that is absent or damaged is all zero.
static const dat_record *record_of(survey *map, uint32_t id) {
    dat_record *record = idmap_get(&map->records, id);
    if (record)
        return record;
    const dat_file *file = map->world->files.portal;
    dat_entry entry = {0};
    record = make(map, 1, sizeof *record);
    dat_scan(file, id, id, keep_entry, &entry, NULL);
    if (entry.size > 0 && dat_load_entry(file, &entry, &map->memory, record, NULL) != ACD_OK)
        *record = (dat_record){0};
    require(idmap_put(&map->records, id, record));
    return record;
}

static frame resting_frame(survey *map, const dat_setup *setup, uint32_t part) {
    const dat_animation *moving = &record_of(map, setup->default_animation)->as.animation;
    if (moving->frame_count > 0 && part < moving->part_count)
        return dat_pose_frame(moving->poses, part);
    const dat_placement *best = NULL;
    for (uint32_t i = 0; i < setup->placement_count; i++)
        if (setup->placements[i].key == 101 || (setup->placements[i].key == 0 && !best))
            best = &setup->placements[i];
    return best ? dat_pose_frame(&best->pose, part) : FRAME_IDENTITY;
}

// Scenery's scale makes its shapes grow, but does not move its parts apart.
static void add_model(survey *map, uint32_t id, const pose *at, double scale) {
    const dat_record *record = record_of(map, id);
    pose grown = pose_in(at, FRAME_IDENTITY, scale);
    if (dat_type_of(id) != DAT_SETUP) {
        add_mesh(map, &grown, &record->as.gfxobj.mesh);
        return;
    }
    const dat_setup *setup = &record->as.setup;
    bool meshed = false;
    for (uint32_t i = 0; i < setup->part_count && !(map->next.owner == PART_OF_SHELL && i > 0);
         i++) {
        pose part = pose_in(at, resting_frame(map, setup, i),
                            scale * (setup->scales ? setup->scales[i].z : 1));
        meshed |= add_mesh(map, &part, &record_of(map, setup->parts[i])->as.gfxobj.mesh);
    }
    for (uint32_t i = 0; !meshed && i < setup->cylinder_count; i++)
        add_round(map, SOLID_CYLINDER, put(&grown, setup->cylinders[i].base),
                  setup->cylinders[i].radius * scale, setup->cylinders[i].height * scale);
    for (uint32_t i = 0; !meshed && !setup->cylinder_count && i < setup->sphere_count; i++)
        add_round(map, SOLID_SPHERE, put(&grown, setup->spheres[i].center),
                  setup->spheres[i].radius * scale, setup->spheres[i].radius * scale);
}

static void add_placed(survey *map, uint32_t block_id, uint32_t model_id, frame at, double scale) {
    pose placed = pose_in_block(block_id, at);
    map->next.model = model_id;
    add_model(map, model_id, &placed, scale);
}

// ---- Landblocks

static void add_scenery(void *user, const acd_scenery *plant) {
    add_placed(user, plant->position.cell, plant->model, position_frame(&plant->position),
               plant->scale);
}

static void add_openings(survey *map, surveyed_room *room, const dat_env_cell *stored,
                         const dat_mesh *shape) {
    room->openings = make(map, stored->portal_count, sizeof *room->openings);
    for (uint32_t i = 0; i < stored->portal_count; i++)
        for (uint32_t k = 0; k < shape->drawing.count; k++) {
            const dat_polygon *face = &shape->drawing.polygons[k];
            uint16_t other = stored->portals[i].other_cell;
            if (face->usable && face->key == stored->portals[i].polygon)
                room->openings[room->opening_count++] =
                    (surveyed_opening){other == DAT_NONE ? 0 : block_of(stored->id) | other,
                                       face_of(map, &room->at, shape, face).bounds};
        }
}

static bool add_room(void *user, const dat_entry *entry) {
    survey *map = user;
    dat_env_cell stored;
    if (dat_load_env_cell(map->world->files.cell, entry->id, &map->memory, &stored, NULL) != ACD_OK)
        return true;
    map->next.room = map->next.model = entry->id;
    map->next.owner = PART_OF_ROOM;
    const dat_environment *shapes = &record_of(map, stored.environment)->as.environment;
    for (uint32_t i = 0; i < shapes->struct_count; i++) {
        if (shapes->structs[i].key != stored.struct_key)
            continue;
        surveyed_room *room = make(map, 1, sizeof *room);
        *room = (surveyed_room){pose_in_block(entry->id, stored.frame), map->next.dungeon,
                                &shapes->structs[i].cell_tree};
        require(idmap_put(&map->rooms, entry->id, room));
        add_openings(map, room, &stored, &shapes->structs[i].mesh);
        add_mesh(map, &room->at, &shapes->structs[i].mesh);
    }
    map->next.owner = PART_OF_OBJECT;
    for (uint32_t i = 0; i < stored.object_count; i++)
        add_placed(map, entry->id, stored.objects[i].model, stored.objects[i].frame, 1);
    return true;
}

static void add_contents(survey *map, uint32_t id) {
    const dat_file *file = map->world->files.cell;
    dat_landblock_info info;
    if (dat_load_landblock_info(file, id, &map->memory, &info, NULL) != ACD_OK)
        info = (dat_landblock_info){0};
    map->next = (solid){.owner = PART_OF_SHELL};
    for (uint32_t i = 0; i < info.building_count; i++)
        add_placed(map, id, info.buildings[i].model, info.buildings[i].frame, 1);
    map->next.owner = PART_OF_OBJECT;
    for (uint32_t i = 0; i < info.object_count; i++)
        add_placed(map, id, info.objects[i].model, info.objects[i].frame, 1);
    acd_list_scenery(map->world, id, add_scenery, map, NULL);
    map->next.dungeon = info.building_count > 0 ? 0 : id | 0xFFFF;
    dat_scan(file, id | FIRST_ROOM, id | LAST_ROOM, add_room, map, NULL);
}

static bool is_wet(uint16_t terrain) {
    return (terrain >> 2 & 31) >= 16 && (terrain >> 2 & 31) <= 20;
}

static const surveyed_block *block_surveyed(survey *map, int x, int y) {
    static const surveyed_block off_the_map;
    if (!block_on_map(x, y))
        return &off_the_map;
    uint32_t id = block_at(x, y);
    surveyed_block *found = idmap_get(&map->blocks, id);
    if (found)
        return found;
    found = make(map, 1, sizeof *found);
    require(idmap_put(&map->blocks, id, found));
    found->has_land = found->open_sea =
        dat_load_landblock(map->world->files.cell, id, &map->memory, &found->land, NULL) == ACD_OK;
    for (int i = 0; i < DAT_VERTICES; i++)
        found->open_sea &= is_wet(found->land.terrain[i]);
    add_contents(map, id);
    return found;
}

// ---- Questions

terrain_sample survey_terrain(survey *map, dvec at) {
    int x = (int)floor(at.x / 24), y = (int)floor(at.y / 24), wet = 0;
    const surveyed_block *under = block_surveyed(map, x >> 3, y >> 3);
    if (!under->has_land)
        return (terrain_sample){0};
    double z[2][2], east = at.x / 24 - x, north = at.y / 24 - y;
    for (int i = 0; i < 4; i++) {
        int vertex = (x % 8 + i / 2) * 9 + y % 8 + i % 2;
        z[i / 2][i % 2] = map->world->region.heights[under->land.height[vertex]];
        wet += is_wet(under->land.terrain[vertex]);
    }
    // The square is cut along one diagonal or the other; `i` and `j` name the right angle of the
    // triangle that the point is in.
    uint32_t ux = (uint32_t)x, uy = (uint32_t)y;
    bool rising = (uy * (214614067u * ux + 1813693831u) - 1109124029u * ux - 1369149221u) >> 31;
    int i = rising ? east > north : east + north > 1, j = rising ? !i : i;
    double rise_x = z[1][j] - z[0][j], rise_y = z[i][1] - z[i][0];
    int nearest = (x % 8 + (east >= 0.5)) * 9 + y % 8 + (north >= 0.5);
    double sink = wet == 4 ? 0.9 : is_wet(under->land.terrain[nearest]) ? 0.45 : 0.1 * (wet > 0);
    double normal_z = 24 / length((dvec){rise_x, rise_y, 24});
    double surface = z[i][j] + rise_x * (east - i) + rise_y * (north - j);
    return (terrain_sample){true, under->open_sea, surface - sink / normal_z, normal_z};
}

static const surveyed_room *room_surveyed(survey *map, uint32_t id) {
    block_surveyed(map, block_x(id), block_y(id));
    return idmap_get(&map->rooms, id);
}

double survey_outside_cell(survey *map, uint32_t cell_id, dvec at) {
    if (!id_is_room(cell_id)) {
        int index = (int)(cell_id & 0xFFFF) - 1;
        int x = block_x(cell_id) * 8 + index / 8, y = block_y(cell_id) * 8 + index % 8;
        if (index < 0 || index >= 64 || !block_surveyed(map, x / 8, y / 8)->has_land)
            return INFINITY;
        return fmax(fabs(at.x - (24 * x + 12)), fabs(at.y - (24 * y + 12))) - 12;
    }
    const surveyed_room *room = room_surveyed(map, cell_id);
    if (!room)
        return INFINITY;
    double outside = -INFINITY;
    const dat_node *nodes = room->volume->nodes;
    for (uint32_t i = 0; i < room->volume->node_count && !nodes[i].leaf; i = nodes[i].positive) {
        dvec inward = turn_by(&room->at, widen(nodes[i].plane.normal));
        outside = fmax(outside, -(dot(inward, minus(at, room->at.origin)) + nodes[i].plane.d));
    }
    return outside;
}

uint32_t survey_dungeon(survey *map, uint32_t cell_id) {
    const surveyed_room *room = id_is_room(cell_id) ? room_surveyed(map, cell_id) : NULL;
    return room ? room->dungeon : 0;
}

// Whether a room has an opening to `beyond` that `through` reaches, if it is not NULL.
static bool opens_to(survey *map, uint32_t id, uint32_t beyond, const extent *through) {
    const surveyed_room *room = room_surveyed(map, id);
    for (uint32_t i = 0; room && i < room->opening_count; i++)
        if (room->openings[i].beyond == beyond &&
            (!through || extents_meet(through, &room->openings[i].bounds)))
            return true;
    return false;
}

bool survey_is_felt(survey *map, const solid *shape, uint32_t cell_id) {
    uint32_t room = id_is_room(cell_id) ? cell_id : 0;
    if (shape->room == room)
        return true;
    if (shape->owner == PART_OF_SHELL)
        return false;
    const extent *through = shape->owner == PART_OF_OBJECT ? shape->whole : NULL;
    return (!room || opens_to(map, room, shape->room, through)) &&
           (!shape->room || opens_to(map, shape->room, room, through));
}

static void survey_around(survey *map, dvec at) {
    int x = (int)floor(at.x / 192), y = (int)floor(at.y / 192);
    for (int i = 0; i < 9 && (x != map->ready_x || y != map->ready_y); i++)
        block_surveyed(map, x - 1 + i / 3, y - 1 + i % 3);
    map->ready_x = x;
    map->ready_y = y;
}

solid_list survey_near(survey *map, uint32_t dungeon, dvec at, double reach) {
    const extent near = extent_around(at, reach);
    if (!dungeon)
        survey_around(map, at);
    map->found.count = 0;
    for (int x = column_of(near.low.x); x <= column_of(near.high.x); x++)
        for (int y = column_of(near.low.y); y <= column_of(near.high.y); y++) {
            const solid_array *column = idmap_get(&map->columns, column_key(x, y));
            for (size_t i = 0; column && i < column->count; i++) {
                const solid *s = column->items[i];
                if (extents_meet(&s->bounds, &near) && s->dungeon == dungeon)
                    require(ARRAY_PUSH(map->found, s));
            }
        }
    return (solid_list){map->found.count, map->found.items};
}

survey *survey_new(acd_world *world) {
    survey *map = calloc(1, sizeof *map);
    require(map);
    map->world = world;
    map->ready_x = -BLOCKS_PER_SIDE;
    return map;
}

void survey_free(survey *map) {
    for (size_t i = 0; i < map->columns.capacity; i++)
        if (map->columns.slots[i].value)
            free(((solid_array *)map->columns.slots[i].value)->items);
    idmap *tables[] = {&map->blocks, &map->rooms, &map->columns, &map->records};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        idmap_free(tables[i]);
    free(map->found.items);
    arena_free(&map->memory);
    free(map);
}

double survey_well_formed_share(const survey *map) {
    return map->faces ? (double)map->well_formed_faces / (double)map->faces : 1;
}
