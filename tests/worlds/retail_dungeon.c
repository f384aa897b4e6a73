// Dungeons that grow at random on a grid of 10 m squares, in levels that ramps join.
#include "worlds/retail_parts.h"

#include <stdlib.h>

#define SQUARE 10.0f
#define LEVEL_DEPTH 6.0f

enum {
    SIDE = 44,
    LEVELS = 6,
    NONE = -1,
    RAMP_PERCENT = 6,
    LOOP_PERCENT = 66,
    HOUSE_ID = 0x70000001,
};

typedef struct {
    int x, y, level;
} spot;

typedef struct {
    spot at;
    int descends;      // The direction in which a ramp goes down, or NONE in a level square.
    int neighbours[4]; // West, east, south and north.
} square;

typedef struct {
    ARRAY(square) squares;
    int taken[SIDE][SIDE][LEVELS]; // One more than the index of the square there.
} maze;

static spot beside(spot at, int direction) {
    *(direction < 2 ? &at.x : &at.y) += direction % 2 ? 1 : -1;
    return at;
}

static spot under(spot at) {
    return (spot){at.x, at.y, at.level + 1};
}

static bool in_bounds(spot at) {
    return at.x >= 0 && at.y >= 0 && at.x < SIDE && at.y < SIDE && at.level < LEVELS;
}

static int square_at(const maze *m, spot at) {
    return in_bounds(at) ? m->taken[at.x][at.y][at.level] - 1 : NONE;
}

static bool is_free(const maze *m, spot at) {
    return in_bounds(at) && square_at(m, at) == NONE;
}

static int add_square(maze *m, spot at, int descends) {
    PUSH(m->squares, (square){at, descends, {NONE, NONE, NONE, NONE}});
    int count = (int)m->squares.count;
    m->taken[at.x][at.y][at.level] = count;
    if (descends != NONE)
        m->taken[at.x][at.y][at.level + 1] = count;
    return count - 1;
}

static int link_squares(maze *m, int from, int direction, int to) {
    m->squares.items[from].neighbours[direction] = to;
    m->squares.items[to].neighbours[direction ^ 1] = from;
    return to;
}

// Mostly goes on from the newest squares, which makes long corridors.
static void grow(generator *g, maze *m, uint32_t cells) {
    uint32_t count = (uint32_t)m->squares.count;
    int from = (int)(count - 1 - random_below(g, chance(g, 95) && count > 3 ? 3 : count));
    int direction = (int)random_below(g, 4);
    spot next = beside(m->squares.items[from].at, direction);
    if (m->squares.items[from].descends != NONE || !is_free(m, next))
        return;
    spot landing = under(beside(next, direction));
    if (chance(g, RAMP_PERCENT) && count + 2 <= cells && is_free(m, under(next)) &&
        is_free(m, landing)) {
        from = link_squares(m, from, direction, add_square(m, next, direction));
        next = landing;
    }
    int added = link_squares(m, from, direction, add_square(m, next, NONE));
    for (direction = 0; direction < 4; direction++) {
        int other = square_at(m, beside(next, direction));
        if (other != NONE && m->squares.items[other].descends == NONE && chance(g, LOOP_PERCENT))
            link_squares(m, added, direction, other);
    }
}

// Like retail dungeons, it lies at negative y and z and reaches far beyond its landblock.
static vec3 middle_of(spot at) {
    return v3(SQUARE * (float)at.x, -SQUARE * (float)(SIDE - 1 - at.y),
              -LEVEL_DEPTH * (float)at.level);
}

static void add_slope(world_builder *w, uint32_t room, box volume, int descends) {
    static const int anticlockwise[] = {0, 1, 3, 2};
    vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = box_corner(&volume, anticlockwise[i]);
        if ((anticlockwise[i] >> descends / 2 & 1) != descends % 2)
            corners[i].z += LEVEL_DEPTH;
    }
    wb_mesh slope = {.surface = PLANKS};
    wb_add_polygon(&slope, corners, 4);
    wb_room_solid(w, room, &slope);
}

// Props stand in a corner, clear of the lines that join the middles of squares.
static void furnish(generator *g, uint32_t room, vec3 middle, float half_width, float height) {
    if (chance(g, 30))
        wb_room_object(g->w, room, HANGING_LAMP, v3_add(middle, v3(0, 0, height - 0.01f)), 0);
    if (chance(g, 55)) {
        float offset = half_width - PROP_RADIUS - 0.1f;
        middle.x += chance(g, 50) ? offset : -offset;
        middle.y += chance(g, 50) ? offset : -offset;
        uint32_t model = random_prop(g);
        wb_room_object(g->w, room, model, middle, random_heading(g));
    }
}

// A room reaches the edge of its square only where it has a neighbour, so walls have a thickness.
static uint32_t add_room(generator *g, const square *s) {
    bool level = s->descends == NONE;
    float half_width = level && chance(g, 30) ? 4 : 2, height = half_width > 2 ? 5 : 4;
    float reach[4];
    for (int direction = 0; direction < 4; direction++)
        reach[direction] = s->neighbours[direction] == NONE ? half_width : SQUARE / 2;
    vec3 middle = middle_of(s->at);
    box volume = {v3_sub(middle, v3(reach[0], reach[2], level ? 0 : LEVEL_DEPTH)),
                  v3_add(middle, v3(reach[1], reach[3], height))};
    uint32_t room = wb_room(g->w, volume.min, volume.max);
    if (level)
        furnish(g, room, middle, half_width, height);
    else
        add_slope(g->w, room, volume, s->descends);
    return room;
}

static int furthest_level_square(const maze *m) {
    id_list queue = {0};
    bool *seen = calloc(m->squares.count, sizeof *seen);
    require(seen, "out of memory");
    PUSH(queue, 0);
    seen[0] = true;
    int furthest = 0;
    for (size_t i = 0; i < queue.count; i++) {
        const square *s = &m->squares.items[queue.items[i]];
        if (s->descends == NONE)
            furthest = (int)queue.items[i];
        for (int direction = 0; direction < 4; direction++) {
            int other = s->neighbours[direction];
            if (other != NONE && !seen[other]) {
                seen[other] = true;
                PUSH(queue, (uint32_t)other);
            }
        }
    }
    free(seen);
    free(queue.items);
    return furthest;
}

void add_dungeon(generator *g, uint32_t cells, bool restricted, acd_position ends[2]) {
    maze *m = calloc(1, sizeof *m);
    require(m, "out of memory");
    add_square(m, (spot){2, SIDE - 3, 0}, NONE);
    while (m->squares.count < cells)
        grow(g, m, cells);

    wb_use_surfaces(g->w, (wb_surfaces){MASONRY, FLAGSTONES, ROCK, 0, 0});
    uint32_t first = 0;
    for (int i = 0; i < (int)cells; i++) {
        const square *s = &m->squares.items[i];
        uint32_t room = add_room(g, s);
        first = room - (uint32_t)i;
        for (int direction = 0; direction < 4; direction++)
            if (s->neighbours[direction] != NONE && s->neighbours[direction] < i)
                wb_join(g->w, first + (uint32_t)s->neighbours[direction], room);
        if (restricted)
            wb_restrict(g->w, room, HOUSE_ID);
    }
    int last = furthest_level_square(m);
    ends[0] = (acd_position){first, middle_of(m->squares.items[0].at), QUAT_IDENTITY};
    ends[1] =
        (acd_position){first + (uint32_t)last, middle_of(m->squares.items[last].at), QUAT_IDENTITY};
    free(m->squares.items);
    free(m);
}
