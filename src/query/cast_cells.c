// A cast through the world: which rooms and land cells lie on the line, and what is in them.
//
// Rooms are found as a body finds them, through the openings, so that a room which only overlaps
// the one that the line is in does not block it.
#include "query/cast.h"

#include "world/layer.h"

#define ROOM_MARGIN 0.05f // A room's polygons are only nearly on the planes that bound it.
#define BESIDE 0.01f      // How far from a surface to look for the room on that side.

enum {
    MOST_ROOMS = 128 // With more on the line, every room is tried.
};

// The part of the line that is in something.
typedef struct {
    float enter, leave;
} line_part;

typedef struct {
    cast line; // First, so that a filter leads back here.
    const acd_view *view;
    const acd_cast_options *options;
    acd_hit *hit;
    uint32_t reach;
    const cell *in;   // Whose buildings or objects are being tried.
    bool is_outdoors; // Somewhere, it is.
    bool has_overflowed;
    float within; // Up to this share it is in the rooms that have been found.
    uint32_t room_count, rooms_done;
    struct {
        const cell *room;
        line_part inside;
    } rooms[MOST_ROOMS];
} cell_walk;

static void name_hit(const cell_walk *walk, acd_surface surface, uint32_t model_id,
                     uint32_t object) {
    walk->hit->surface = surface;
    walk->hit->model = model_id;
    walk->hit->object = object;
}

// ---- Objects

// ACE feels a thing only from the cells that list it, though it may reach into others.
static bool is_unfelt(const cast *line, vec3 point, vec3 normal) {
    (void)normal;
    const cell_walk *walk = (const cell_walk *)line;
    if (walk->reach != REACH_ACE)
        return false;
    vec3 there = v3_add(point, block_offset(walk->in->id, line->block));
    if (id_is_room(walk->in->id))
        return !room_meets_sphere(walk->in, there, ROOM_MARGIN);
    return !terrain_triangle(&walk->in->land.ground, there.x, there.y);
}

static bool blocks(const acd_cast_options *options, const obstacle *object) {
    if (object->state & ACD_STATE_ETHEREAL)
        return false;
    if (object->id == 0)
        return true;
    bool is_passed = kind_is_creature(object->kind) && !(options->flags & ACD_CAST_CREATURES);
    return !is_passed && object->id != options->ignore;
}

static void cast_listed(cell_walk *walk, uint32_t cell_id, const listing *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const obstacle *object = list[i].obstacle;
        if (!(list[i].reach & walk->reach) || !blocks(walk->options, object) ||
            !cast_may_meet(&walk->line, cell_id, &list[i].bounds))
            continue;
        bool is_first = cast_obstacle(&walk->line, object);
        if (is_first)
            name_hit(walk, ACD_SURFACE_OBJECT, object->model, object->id);
    }
}

static void cast_objects(cell_walk *walk, const cell *in) {
    walk->in = in;
    walk->line.passes = is_unfelt;
    if (in->object_count > 0)
        cast_listed(walk, in->id, in->objects, in->object_count);
    const layer_cell *added = layer_cell_of(walk->view->layer, in->id);
    if (added)
        cast_listed(walk, in->id, added->listings.items, added->listings.count);
    walk->line.passes = NULL;
}

// ---- Rooms

static ALWAYS_INLINE lanes only(lane_flags which, lanes values) {
    return (lanes)(which & (lane_flags)values);
}

static ALWAYS_INLINE float least_lane(lanes v) {
    lanes halves = lanes_min(v, (lanes){v[2], v[3], v[0], v[1]});
    return min_float(halves[0], halves[1]);
}

// Empty if `enter` is beyond `leave`.
static line_part part_in_room(const cast *line, const cell *room) {
    const room_shape *shape = room->room.shape;
    lanes start = cast_start_in(line, room->id);
    four_points from = four_of(placed_in_lanes(&room->room.walls, start));
    four_points to = four_of(placed_in_lanes(&room->room.walls, start + line->way));
    // How much each wall cuts off the start and off the end, as negative shares.
    lanes head = each(0), tail = each(0);
    for (uint32_t i = 0; i < shape->wall_count; i += 4) {
        lanes a = four_distances(&shape->wall_groups[i / 4], from) + (line->radius + ROOM_MARGIN);
        lanes b = four_distances(&shape->wall_groups[i / 4], to) + (line->radius + ROOM_MARGIN);
        if (lane_bits((a < 0) & (b < 0)))
            return (line_part){1, 0};
        lanes behind = lanes_min(a, b) / lanes_abs(a - b);
        head = lanes_min(head, only(a < 0, behind));
        tail = lanes_min(tail, only(b < 0, behind));
    }
    return (line_part){-least_lane(head), 1 + least_lane(tail)};
}

static bool is_listed(const cell_walk *walk, const cell *room) {
    for (uint32_t i = walk->room_count; i > 0; i--)
        if (walk->rooms[i - 1].room == room)
            return true;
    return false;
}

static bool is_on_line(const cast *line, line_part inside) {
    return inside.enter <= min_float(inside.leave, line->share);
}

static void list_room(cell_walk *walk, const cell *room) {
    if (is_listed(walk, room))
        return;
    line_part inside = part_in_room(&walk->line, room);
    if (!is_on_line(&walk->line, inside))
        return;
    walk->within = max_float(walk->within, inside.leave);
    walk->has_overflowed |= walk->room_count == MOST_ROOMS;
    if (walk->has_overflowed)
        return;
    walk->rooms[walk->room_count].room = room;
    walk->rooms[walk->room_count++].inside = inside;
}

static bool leaves_by(const cast *line, const cell *room, const opening *doorway) {
    if (!doorway->outdoors || !doorway->has_plane)
        return false;
    lanes start = cast_start_in(line, room->id);
    cast local = {.from = placed_in_lanes(&room->room.walls, start),
                  .radius = line->radius + ROOM_MARGIN,
                  .share = line->share};
    local.way = placed_in_lanes(&room->room.walls, start + line->way) - local.from;
    return cast_may_meet(&local, local.block, doorway->bounds);
}

static void follow_openings(cell_walk *walk, const cell *room) {
    const cast *line = &walk->line;
    lanes start = cast_start_in(line, room->id);
    four_points from = four_of(start), to = four_of(start + line->way * line->share);
    for (uint32_t first = 0; first < room->room.opening_count; first += 4) {
        const four_planes *planes = &room->room.opening_planes[first / 4];
        lanes nearest = lanes_min(four_distances(planes, from), four_distances(planes, to));
        unsigned reached = lane_bits(nearest < line->radius + ROOM_MARGIN);
        for (; reached; reached &= reached - 1) {
            const opening *doorway = &room->room.openings[first + first_bit(reached)];
            if (doorway->neighbour)
                list_room(walk, doorway->neighbour);
            else
                walk->is_outdoors |= leaves_by(line, room, doorway);
        }
    }
}

static void cast_room(cell_walk *walk, const cell *room) {
    bool is_first = cast_mesh(&walk->line, &room->room.walls);
    if (is_first)
        name_hit(walk, ACD_SURFACE_ROOM, room->room.walls.model, 0);
    cast_objects(walk, room);
}

// The list is its own queue.
static NEVER_INLINE INLINE_CALLS void cast_listed_rooms(cell_walk *walk) {
    for (; walk->rooms_done < walk->room_count; walk->rooms_done++) {
        if (walk->rooms[walk->rooms_done].inside.enter > walk->line.share)
            continue;
        cast_room(walk, walk->rooms[walk->rooms_done].room);
        follow_openings(walk, walk->rooms[walk->rooms_done].room);
    }
}

static void cast_rooms_of(cell_walk *walk, const block *b) {
    for (uint32_t i = 0; i < b->room_slots; i++)
        if (b->rooms[i] && is_on_line(&walk->line, part_in_room(&walk->line, b->rooms[i])))
            cast_room(walk, b->rooms[i]);
}

// For a line that has slipped out through a crack, or that the list of rooms cannot hold.
static void cast_every_room(cell_walk *walk, bool is_in_dungeon) {
    const neighbourhood *near = &walk->view->near;
    cast_rooms_of(walk, near->home);
    for (int i = 0; i < 9 && !is_in_dungeon; i++) {
        const block *b = near->around[i / 3][i % 3];
        if (b && b != near->home && !b->sealed)
            cast_rooms_of(walk, b);
    }
}

static const cell *listed_room_at(const cell_walk *walk, vec3 point) {
    for (uint32_t i = walk->room_count; i > 0; i--) {
        const cell *room = walk->rooms[i - 1].room;
        if (room_contains(room, v3_add(point, block_offset(room->id, walk->line.block))))
            return room;
    }
    return NULL;
}

// ---- Land

// Terrain has no holes, but is not there over a cellar or the mouth of a cave.
static bool has_room_below(const cast *line, vec3 point, vec3 normal) {
    vec3 down = v3_scale(normal, normal.z > 0 ? -BESIDE : BESIDE);
    return listed_room_at((const cell_walk *)line, v3_add(point, down));
}

// Nor is a shell there between two rooms.
static bool is_no_wall(const cast *line, vec3 point, vec3 normal) {
    if (is_unfelt(line, point, normal))
        return true;
    const cell_walk *walk = (const cell_walk *)line;
    vec3 aside = v3_scale(normal, BESIDE);
    return listed_room_at(walk, v3_add(point, aside)) && listed_room_at(walk, v3_sub(point, aside));
}

static void cast_building(cell_walk *walk, const cell *land, const building *house) {
    // A ball meets a room a little way round a corner.
    cast wider = walk->line;
    wider.radius = 2 * (wider.radius + ROOM_MARGIN);
    for (uint32_t i = 0; i < house->entrance_count; i++)
        if (cast_may_meet(&wider, house->home, &house->entrances[i].bounds))
            list_room(walk, house->entrances[i].room);
    cast_listed_rooms(walk);
    if (!cast_may_meet(&walk->line, house->home, &house->shell.extent))
        return;
    walk->in = land;
    walk->line.passes = is_no_wall;
    bool is_first = cast_mesh(&walk->line, &house->shell);
    walk->line.passes = NULL;
    if (is_first)
        name_hit(walk, ACD_SURFACE_BUILDING, house->shell.model, 0);
}

static void cast_land(cell_walk *walk, grid_cell at) {
    const neighbourhood *near = &walk->view->near;
    const cell *land = grid_on_map(at) ? find_cell(near, grid_id(at)) : NULL;
    if (!land)
        return;
    for (uint32_t i = 0; i < land->land.building_count; i++) {
        const building *house = listed_building(near, &land->land.buildings[i], walk->reach);
        if (house)
            cast_building(walk, land, house);
    }
    walk->line.passes = has_room_below;
    bool is_first = cast_terrain(&walk->line, land);
    walk->line.passes = NULL;
    if (is_first)
        name_hit(walk, ACD_SURFACE_TERRAIN, 0, 0);
    cast_objects(walk, land);
}

// The columns or rows of land cells that a part of the line passes over, in its own order.
typedef struct {
    int first, count, step;
} cell_run;

static cell_run cells_along(const cast *line, int axis, line_part part) {
    float ahead = copysignf(line->radius + ROOM_MARGIN, line->way[axis]);
    int first = floor_to_int((line->from[axis] + line->way[axis] * part.enter - ahead) / CELL_SIZE);
    int last = floor_to_int((line->from[axis] + line->way[axis] * part.leave + ahead) / CELL_SIZE);
    return (cell_run){first, max_int(last - first, first - last) + 1, last < first ? -1 : 1};
}

static line_part part_in_column(const cast *line, int column) {
    if (fabsf(line->way[0]) < EPSILON)
        return (line_part){0, line->share};
    float reach = line->radius + ROOM_MARGIN, west = (float)column * CELL_SIZE - line->from[0];
    float a = (west - reach) / line->way[0], b = (west + CELL_SIZE + reach) / line->way[0];
    return (line_part){max_float(min_float(a, b), 0), min_float(max_float(a, b), line->share)};
}

static void cast_over_land(cell_walk *walk) {
    const cast *line = &walk->line;
    const grid_cell corner = grid_under(line->block, v3(0, 0, 0));
    const cell_run columns = cells_along(line, 0, (line_part){0, line->share});
    for (int i = 0, x = columns.first; i < columns.count; i++, x += columns.step) {
        line_part part = part_in_column(line, x);
        if (part.enter > part.leave)
            continue;
        const cell_run rows = cells_along(line, 1, part);
        for (int k = 0, y = rows.first; k < rows.count; k++, y += rows.step)
            cast_land(walk, (grid_cell){corner.x + x, corner.y + y});
    }
}

// ---- The whole

static const cell *last_room_before(const cell_walk *walk, float share) {
    for (uint32_t i = walk->room_count; i > 0; i--)
        if (walk->rooms[i - 1].inside.enter <= share)
            return walk->rooms[i - 1].room;
    return NULL;
}

static acd_position find_end(const cell_walk *walk, acd_position end, bool is_lost) {
    const cast *line = &walk->line;
    end.origin = vec3_of(line->from + line->way * line->share);
    // A point on a wall is in the room before it.
    acd_position before = end;
    before.origin = v3_add(end.origin, v3_scale(line->normal, BESIDE));
    const cell *holder = listed_room_at(walk, before.origin);
    if (!holder && is_lost)
        holder = cell_holding(&walk->view->near, &before);
    if (!holder && !walk->is_outdoors)
        holder = last_room_before(walk, line->share);
    if (holder && id_is_room(holder->id))
        return position_in(holder, end);
    if (holder || walk->is_outdoors)
        position_rebase(&end);
    return end;
}

float cast_through_cells(const acd_view *view, const acd_position *from, vec3 way,
                         const acd_cast_options *options, acd_hit *hit) {
    const acd_position start = *from; // It may be part of `hit`.
    *hit = (acd_hit){0};
    cell_walk walk; // Its list is long, so it is not cleared.
    walk.line = (cast){block_of(start.cell), lanes_of(start.origin), lanes_of(way), options->radius,
                       .share = 1,           .polygon = -1};
    walk.line.fronts_only = options->flags & ACD_CAST_FRONTS;
    walk.line.wades = options->flags & ACD_CAST_UNDER_WATER;
    walk.reach = options->flags & ACD_CAST_AS_ACE ? REACH_ACE : REACH_FULL;
    walk.view = view;
    walk.options = options;
    walk.hit = hit;
    walk.has_overflowed = false;
    walk.within = 0;
    walk.room_count = walk.rooms_done = 0;
    // Through the rooms, and if it ever comes outdoors over the land, which leads into more rooms.
    // In ACE a body that has come through a wall is still outdoors.
    bool stays_outdoors = walk.reach == REACH_ACE && !id_is_room(start.cell);
    const cell *first = stays_outdoors ? NULL : cell_holding(&view->near, &start);
    walk.is_outdoors = first ? !id_is_room(first->id) : !id_is_room(start.cell);
    if (first && !walk.is_outdoors)
        list_room(&walk, first);
    cast_listed_rooms(&walk);
    if (walk.is_outdoors)
        cast_over_land(&walk);
    bool has_left = !walk.is_outdoors && walk.within < walk.line.share;
    if (RARELY(has_left || walk.has_overflowed))
        cast_every_room(&walk, id_is_room(start.cell) && view->near.home->sealed);
    hit->position = find_end(&walk, start, has_left || walk.has_overflowed);
    hit->distance = v3_length(way) * walk.line.share;
    hit->normal = walk.line.normal;
    hit->polygon = walk.line.polygon;
    if (!has_left || walk.within >= walk.line.share)
        return 1;
    // The rooms were taken as wider by the ball and the margin.
    return max_float(walk.within - 2 * (options->radius + ROOM_MARGIN) / v3_length(way), 0);
}
