#include "walkmap/walk_tile.h"

#include <stdlib.h>

#define OFF_PLANE 1.25f     // In radii: how far a region's ground may be from its plane.
#define LEVEL 0.9f          // The z of a normal.
#define DOUBT_PENALTY 16.0f // In squares, as are the next three.
#define HIGH_STEP 0.8f
#define PAST_THE_RIM 2.0f

static const float TIGHT_PENALTIES[] = {4, 1, 0};
static_assert(COUNT_OF(TIGHT_PENALTIES) == ELBOWS_FREE + 1, "one for each elbow_room");

enum {
    LONGEST_SIDE = 32, // In squares. Costs across a larger region would be too rough.
    MOST_TRIMMED = 2,  // From each end of a border.
};

// ---- Rectangles

typedef struct {
    // Corner i is at the right end of side i, seen from inside, so side i runs from it to i + 1.
    grid_node *corners[GRID_WAYS];
    int sizes[2]; // In squares: from west to east, and from south to north.
    const grid_node *seed;
    float rise_east, rise_north;
} node_rectangle;

static float off_plane(const node_rectangle *r, const grid_node *node) {
    vec3 apart = v3_sub(node->at.origin, r->seed->at.origin);
    return apart.z - r->rise_east * apart.x - r->rise_north * apart.y;
}

static bool may_join(const walk_grid *grid, const node_rectangle *r, const grid_node *node) {
    return node && node->region == 0 && id_is_room(node->at.cell) == id_is_room(r->seed->at.cell) &&
           fabsf(off_plane(r, node)) <= OFF_PLANE * body_radius(grid->unplaced);
}

// Adds a row on one side, if every walk into it and along it has been made both ways.
static bool extend(const walk_grid *grid, node_rectangle *r, int way) {
    int left = way_turned(way, 1), length = r->sizes[left % 2];
    if (r->sizes[way % 2] == LONGEST_SIDE)
        return false;
    grid_node *inner = r->corners[way], *first = node_beside(inner, way), *outer = first;
    if (!may_join(grid, r, first))
        return false;
    for (int i = 1; i < length; i++) {
        inner = inner->links[left];
        outer = node_beside(outer, left);
        if (!may_join(grid, r, outer) || node_beside(inner, way) != outer)
            return false;
    }
    r->corners[way] = first;
    r->corners[left] = outer;
    r->sizes[way % 2]++;
    return true;
}

static node_rectangle grow(const walk_grid *grid, grid_node *seed, vec3 normal) {
    node_rectangle r = {
        {seed, seed, seed, seed}, {1, 1}, seed, -normal.x / normal.z, -normal.y / normal.z};
    unsigned growing = (1u << GRID_WAYS) - 1;
    for (int way = 0; growing; way = way_turned(way, 1))
        if (growing >> way & 1 && !extend(grid, &r, way))
            growing &= ~(1u << way);
    return r;
}

// Along the slope under the seed, or level where that is only a bump.
static node_rectangle grow_larger(const walk_grid *grid, grid_node *seed) {
    node_rectangle level = grow(grid, seed, v3(0, 0, 1));
    vec3 normal = seed->at.contact.normal;
    if (!(normal.z >= FLOOR_Z && normal.z < 1))
        return level;
    node_rectangle sloped = grow(grid, seed, normal);
    return sloped.sizes[0] * sloped.sizes[1] > level.sizes[0] * level.sizes[1] ? sloped : level;
}

// Row by row from the south-west. Returns their number.
static int list_nodes(const node_rectangle *r, grid_node *nodes[LONGEST_SIDE * LONGEST_SIDE]) {
    int count = 0;
    grid_node *first = r->corners[3];
    for (int row = 0; row < r->sizes[1]; row++) {
        first = row > 0 ? first->links[1] : first;
        nodes[count++] = first;
        for (int column = 1; column < r->sizes[0]; column++, count++)
            nodes[count] = nodes[count - 1]->links[0];
    }
    return count;
}

// For the region that is about to be added. A body is found on it from a little way off.
static bool add_to_patches(walk_tile *tile, const walk_grid *grid, const walk_region *region) {
    const float size = grid->spacing, reach = body_radius(grid->unplaced) + 2 * size;
    const int east = patch_along(region->east + reach, size);
    const int north = patch_along(region->north + reach, size);
    for (int x = patch_along(region->west - reach, size); x <= east; x++)
        for (int y = patch_along(region->south - reach, size); y <= north; y++)
            if (!ARRAY_PUSH(tile->by_patch,
                            (keyed_region){patch_key(x, y), (uint32_t)tile->regions.count}))
                return false;
    return true;
}

static bool add_region(walk_tile *tile, const walk_grid *grid, const node_rectangle *r,
                       grid_node *const *nodes, int count) {
    vec3 corner = v3((float)nodes[0]->x * grid->spacing, (float)nodes[0]->y * grid->spacing, 0);
    vec3 from_seed = v3_sub(corner, r->seed->at.origin);
    corner = world_point(grid->landblock, corner);
    const grid_node *middle = nodes[r->sizes[1] / 2 * r->sizes[0] + r->sizes[0] / 2];
    walk_region made = {corner.x,
                        corner.y,
                        corner.x + (float)r->sizes[0] * grid->spacing,
                        corner.y + (float)r->sizes[1] * grid->spacing,
                        r->seed->at.origin.z + r->rise_east * from_seed.x +
                            r->rise_north * from_seed.y,
                        r->rise_east,
                        r->rise_north,
                        .cell = middle->at.cell,
                        .origin = middle->at.origin};
    uint32_t index = (uint32_t)tile->regions.count;
    for (int i = 0; i < count; i++) {
        nodes[i]->region = index + 1;
        made.below = min_float(made.below, off_plane(r, nodes[i]));
        made.above = max_float(made.above, off_plane(r, nodes[i]));
        bool is_listed = i > 0 && nodes[i]->at.cell == nodes[i - 1]->at.cell;
        if (!is_listed && !ARRAY_PUSH(tile->by_cell, (keyed_region){nodes[i]->at.cell, index}))
            return false;
    }
    return add_to_patches(tile, grid, &made) && ARRAY_PUSH(tile->regions, made);
}

// The wide ones come first, so that slivers along the walls do not cut them up.
static bool add_regions(walk_tile *tile, const walk_grid *grid) {
    static const uint8_t LEAST_WIDTHS[] = {24, 12, 8, 5, 3, 2, 1};
    grid_node *nodes[LONGEST_SIDE * LONGEST_SIDE];
    for (size_t round = 0; round < COUNT_OF(LEAST_WIDTHS); round++)
        for (size_t i = 0; i < grid->nodes.count; i++) {
            grid_node *seed = grid->nodes.items[i];
            uint8_t least = LEAST_WIDTHS[round];
            if (seed->region || seed->tried == least || block_of(seed->at.cell) != grid->landblock)
                continue;
            node_rectangle r = grow_larger(grid, seed);
            int count = list_nodes(&r, nodes);
            for (int k = 0; k < count; k++)
                nodes[k]->tried = least;
            if (min_int(r.sizes[0], r.sizes[1]) >= least &&
                !add_region(tile, grid, &r, nodes, count))
                return false;
        }
    return true;
}

static int compare_numbers(int64_t a, int64_t b) {
    if (a == b)
        return 0;
    return a < b ? -1 : 1;
}

static int compare_keyed(const void *first, const void *second) {
    const keyed_region *a = first, *b = second;
    return a->key != b->key ? compare_numbers(a->key, b->key)
                            : compare_numbers(a->region, b->region);
}

static void sort_index(region_index *index) {
    keyed_region *items = index->items;
    if (index->count == 0)
        return;
    qsort(items, index->count, sizeof *items, compare_keyed);
    size_t kept = 1;
    for (size_t i = 1; i < index->count; i++)
        if (compare_keyed(&items[i], &items[kept - 1]) != 0)
            items[kept++] = items[i];
    index->count = kept;
}

// ---- Borders

static elbow_room room_round(const walk_grid *grid, const grid_node *node) {
    if (!node->centred)
        return ELBOWS_TOUCH;
    // A node of another landblock has no links to tell by.
    for (int way = 0; way < GRID_WAYS && block_of(node->at.cell) == grid->landblock; way++)
        if (!node->links[way] || !node->links[way]->centred || node->drops >> way & 1)
            return ELBOWS_NEAR;
    return ELBOWS_FREE;
}

// Where the walk leaves the node's square.
static vec3 crossing_point(const walk_grid *grid, const grid_node *node, int way) {
    const footing *end = &node->links[way]->at;
    vec3 ahead = way_vector(way), from = node->at.origin;
    if (node->drops >> way & 1)
        return v3_add(from, v3_scale(ahead, PAST_THE_RIM * grid->spacing));
    vec3 walk = v3_sub(v3_add(block_offset(grid->landblock, end->cell), end->origin), from);
    vec3 middle = v3_scale(v3((float)node->x + 0.5f, (float)node->y + 0.5f, 0), grid->spacing);
    float to_side = v3_dot(v3_sub(middle, from), ahead) + grid->spacing / 2;
    float share = clamp_float(to_side / max_float(v3_dot(walk, ahead), EPSILON), 0, 1);
    return v3_add(from, v3_scale(walk, share));
}

static walk_crossing crossing_of(const walk_grid *grid, const grid_node *node, int way) {
    const grid_node *end = node->links[way];
    vec3 left = way_vector(way_turned(way, 1));
    bool drop = node->drops >> way & 1;
    bool is_plain = end->region ? node_beside(node, way) != NULL : !(node->doubts >> way & 1);
    // A high step is taken at some speeds and angles, and not at others.
    bool is_high = fabsf(end->at.origin.z - node->at.origin.z) > HIGH_STEP * grid->spacing &&
                   min_float(end->at.contact.normal.z, node->at.contact.normal.z) > LEVEL;
    return (walk_crossing){
        node->region - 1,
        end->region - 1,
        way,
        node->x * (int)left.x + node->y * (int)left.y,
        world_point(grid->landblock, crossing_point(grid, node, way)),
        node->at.cell,
        (elbow_room)min_int((int)room_round(grid, node), (int)room_round(grid, end)),
        is_plain && !is_high,
        drop,
        .end = {end->at.cell, end->at.origin, QUAT_IDENTITY}};
}

static int compare_crossings(const void *first, const void *second) {
    const walk_crossing *a = first, *b = second;
    if (a->from != b->from)
        return compare_numbers(a->from, b->from);
    if (a->to != b->to)
        return compare_numbers(a->to, b->to);
    if (a->way != b->way)
        return compare_numbers(a->way, b->way);
    if (a->along != b->along)
        return compare_numbers(a->along, b->along);
    // Falls from several nodes of a column may end alike, and qsort must have no choice.
    if (a->point.x != b->point.x)
        return a->point.x < b->point.x ? -1 : 1;
    return compare_numbers(a->point.y > b->point.y, a->point.y < b->point.y);
}

static bool continues_row(const walk_crossing *last, const walk_crossing *next) {
    return next->from == last->from && next->to == last->to && next->way == last->way &&
           next->along == last->along + 1 && next->drop == last->drop && next->sure == last->sure;
}

static walk_border border_of(const walk_crossing *right, const walk_crossing *left, float spacing) {
    // It keeps off the walls where there is room to.
    if (right->drop)
        right = left = right + (left - right) / 2;
    for (int i = 0; i < MOST_TRIMMED; i++) {
        if (right < left && right->room != ELBOWS_FREE && right->room <= right[1].room)
            right++;
        if (right < left && left->room != ELBOWS_FREE && left->room <= left[-1].room)
            left--;
    }
    walk_border made = {right->from,
                        right->to,
                        {right->point, left->point},
                        {right->cell, left->cell},
                        .drop = right->drop};
    // A free end reaches to the corner of its square, so that routes run straight past it.
    vec3 half = v3_scale(way_vector(way_turned(right->way, 1)), 0.49f * spacing);
    if (right->room == ELBOWS_FREE)
        made.ends[0] = v3_sub(made.ends[0], half);
    if (left->room == ELBOWS_FREE)
        made.ends[1] = v3_add(made.ends[1], half);
    elbow_room most = (elbow_room)max_int((int)right->room, (int)left->room);
    made.penalty = spacing * (right->sure ? TIGHT_PENALTIES[most] : DOUBT_PENALTY);
    return made;
}

bool borders_add(border_list *borders, crossing_list *crossings, float spacing) {
    walk_crossing *items = crossings->items;
    if (crossings->count > 0)
        qsort(items, crossings->count, sizeof *items, compare_crossings);
    size_t first = 0;
    for (size_t i = 0; i < crossings->count; i++) {
        if (i + 1 < crossings->count && continues_row(&items[i], &items[i + 1]))
            continue;
        if (!ARRAY_PUSH(*borders, border_of(&items[first], &items[i], spacing)))
            return false;
        first = i + 1;
    }
    return true;
}

static bool add_crossings(walk_tile *tile, const walk_grid *grid) {
    crossing_list inner = {0};
    bool done = true;
    for (size_t i = 0; i < grid->nodes.count && done; i++) {
        const grid_node *node = grid->nodes.items[i];
        for (int way = 0; way < GRID_WAYS && done; way++) {
            const grid_node *end = node->links[way];
            if (!end || end->region == node->region)
                continue;
            crossing_list *list = end->region ? &inner : &tile->exits;
            done = ARRAY_PUSH(*list, crossing_of(grid, node, way));
        }
    }
    done = done && borders_add(&tile->borders, &inner, grid->spacing);
    free(inner.items);
    return done;
}

walk_tile *walk_tile_of(walk_grid *grid) {
    walk_tile *tile = calloc(1, sizeof *tile);
    if (!tile || !add_regions(tile, grid) || !add_crossings(tile, grid)) {
        walk_tile_free(tile);
        return NULL;
    }
    tile->landblock = grid->landblock;
    sort_index(&tile->by_cell);
    sort_index(&tile->by_patch);
    return tile;
}

void walk_tile_free(walk_tile *tile) {
    if (!tile)
        return;
    free(tile->regions.items);
    free(tile->borders.items);
    free(tile->exits.items);
    free(tile->by_cell.items);
    free(tile->by_patch.items);
    free(tile);
}
