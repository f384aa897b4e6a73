#include "audit/survey.h"

#include <stdlib.h>

// Less than a body's width, so that no wall can stand between two places that count as one.
#define SAME_SPOT 0.75f
#define SAME_FLOOR 0.6f
#define NEXT_FLOOR 1.2f // Spots a square apart and within this height are taken to adjoin.
#define WIDEST_UNWALKED 1.2f
#define SAME_HOLE 6.0f
#define LONGEST_RUN_BACK 3.0f
#define HOP 0.01f // The least charge, which is enough to get over a rim.

// North, east, south and west, then the diagonals.
static const int WAYS[8][2] = {{0, 1}, {1, 0},  {0, -1},  {-1, 0},
                               {1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
static const survey_move JUMPS[] = {{.charge = 1},
                                    {.charge = 1, .pace = PACE_RUN},
                                    {.charge = 0.5f, .pace = PACE_RUN},
                                    {.charge = HOP, .pace = PACE_RUN},
                                    {.charge = HOP, .pace = PACE_SIDESTEP}};

spot_node *spot_root(spot_node *spot) {
    while (spot->group != spot) {
        spot->group = spot->group->group; // Halves the path, for the next time.
        spot = spot->group;
    }
    return spot;
}

void spots_join(spot_node *a, spot_node *b) {
    a = spot_root(a);
    b = spot_root(b);
    a->safe |= b->safe;
    b->group = a;
}

static vec3 point_of(const survey *s, const foothold *at) {
    return v3_add(at->origin, block_offset(s->walker.home->id, at->cell));
}

vec3 spot_point(const survey *s, const spot_node *spot) {
    return point_of(s, &spot->at);
}

static uint32_t square_of(float x, float y) {
    return (uint32_t)floor_to_int(x) << 16 | ((uint32_t)floor_to_int(y) & 0xFFFF);
}

static spot_node *spots_at(const survey *s, vec3 point) {
    return idmap_get(&s->squares, square_of(point.x, point.y));
}

static bool same_room(uint32_t a, uint32_t b) {
    return a == b || (!id_is_room(a) && !id_is_room(b));
}

static bool has_left(const survey *s, const spot_node *spot) {
    vec3 point = spot_point(s, spot);
    bool own_room = id_is_room(spot->at.cell) && block_of(spot->at.cell) == s->walker.home->id;
    return !own_room && boxes_apart(&s->bounds, &(box){point, point});
}

spot_node *survey_find_spot(const survey *s) {
    foothold at = foothold_of(&s->walker.body);
    vec3 point = point_of(s, &at);
    for (spot_node *known = spots_at(s, point); known; known = known->next) {
        vec3 apart = v3_sub(spot_point(s, known), point);
        if (same_room(known->at.cell, at.cell) && fabsf(apart.z) < SAME_FLOOR &&
            v3_flat_length_sq(apart) < SAME_SPOT * SAME_SPOT)
            return known;
    }
    return NULL;
}

// The spot where the body stands now. NULL when memory runs out.
static spot_node *spot_here(survey *s) {
    spot_node *known = survey_find_spot(s);
    if (known)
        return known;
    foothold at = foothold_of(&s->walker.body);
    vec3 point = point_of(s, &at);
    spot_node *made = ARENA_NEW(&s->memory, spot_node, 1);
    if (made)
        *made = (spot_node){at, .next = spots_at(s, point), .group = made};
    if (!made || !ARRAY_PUSH(s->spots, made) ||
        !idmap_put(&s->squares, square_of(point.x, point.y), made)) {
        s->walker.out_of_memory = true;
        return NULL;
    }
    made->safe = has_left(s, made);
    return made;
}

spot_node *survey_start_here(survey *s) {
    spot_node *start = spot_here(s);
    survey_walker_note_cell(&s->walker);
    if (start)
        spot_root(start)->safe = true;
    return start;
}

static void note_hole(survey *s, spot_node *from, const survey_move *move) {
    survey_hole hole = {{from, NULL, *move}, s->walker.body.mover.position};
    for (size_t i = 0; i < s->holes.count; i++) {
        const acd_position *known = &s->holes.items[i].at;
        if (known->cell == hole.at.cell ||
            v3_length_sq(position_offset(known, &hole.at)) < SAME_HOLE * SAME_HOLE)
            return;
    }
    s->walker.out_of_memory |= !ARRAY_PUSH(s->holes, hole);
}

static bool can_run_back(survey *s, const spot_node *from, const spot_node *to) {
    vec3 way = v3_sub(spot_point(s, to), spot_point(s, from));
    if (v3_flat_length_sq(way) > LONGEST_RUN_BACK * LONGEST_RUN_BACK)
        return false;
    survey_move run = {.east = way.x, .north = way.y};
    if (!ends_standing(survey_walker_move(&s->walker, &from->at, &run)))
        return false;
    foothold end = foothold_of(&s->walker.body);
    vec3 off = v3_sub(point_of(s, &end), spot_point(s, to));
    // An opening may let the body through one way only, and stop it just short.
    return same_room(end.cell, to->at.cell) && v3_flat_length_sq(off) < 0.4f * 0.4f &&
           fabsf(off.z) < SAME_FLOOR;
}

static survey_move_end try_move(survey *s, spot_node *from, survey_move move) {
    survey_move_end end = survey_walker_move(&s->walker, &from->at, &move);
    const float impact = s->walker.impact;
    for (uint32_t i = 0; i < s->walker.touched_count; i++)
        s->walker.out_of_memory |=
            !ARRAY_PUSH(s->touches, (survey_touch){s->walker.touched[i], from});
    if (end == MOVE_HOLE)
        note_hole(s, from, &move);
    spot_node *to = ends_standing(end) ? spot_here(s) : NULL;
    if (!to || spot_root(to) == spot_root(from))
        return end;
    // A move that can be undone makes one group of the two. Any other is a one-way link.
    if (can_run_back(s, to, from)) {
        spots_join(from, to);
        return end;
    }
    spot_root(from)->safe |= spot_is_safe(to);
    s->walker.out_of_memory |= !ARRAY_PUSH(s->links, (survey_link){from, to, move, impact});
    return end;
}

// Going there would then show nothing new. Every border between rooms is crossed all the same.
static bool is_joined_to(const survey *s, spot_node *from, vec3 point, float within) {
    for (spot_node *known = spots_at(s, point); known; known = known->next)
        if (same_room(known->at.cell, from->at.cell) &&
            fabsf(known->at.origin.z - point.z) < within && spot_root(known) == spot_root(from))
            return true;
    return false;
}

// Spots of neighbouring squares may still have a shaft between them.
static bool is_far_from_next(const survey *s, vec3 point, int way) {
    vec3 ahead = v3((float)WAYS[way][0], (float)WAYS[way][1], 0);
    for (spot_node *known = spots_at(s, v3_add(point, ahead)); known; known = known->next)
        if (v3_dot(v3_sub(spot_point(s, known), point), ahead) < WIDEST_UNWALKED)
            return false;
    return true;
}

static survey_move run_to_next_square(vec3 point, int way) {
    return (survey_move){.east = floorf(point.x) + 0.5f + (float)WAYS[way][0] - point.x,
                         .north = floorf(point.y) + 0.5f + (float)WAYS[way][1] - point.y};
}

static void run_from(survey *s, spot_node *from) {
    vec3 point = spot_point(s, from);
    for (int way = 0; way < 8; way++) {
        survey_move move = run_to_next_square(point, way);
        bool straight = way < 4;
        if (is_joined_to(s, from, v3_add(point, v3(move.east, move.north, 0)), NEXT_FLOOR) &&
            !(straight && is_far_from_next(s, point, way)))
            continue;
        if (try_move(s, from, move) == MOVE_BLOCKED && straight)
            from->blocked |= (uint8_t)(1 << way);
    }
}

// Whether there is a floor just beyond an obstacle's face, low enough to jump onto, and new.
static bool is_below_ledge(survey *s, spot_node *from, vec3 ahead) {
    const acd_body *body = &s->walker.at_rest;
    const acd_rules *rules = &body->mover.rules;
    float speed = jump_speed_of(&body->interpreter.able, rules, 1);
    float rise = speed * speed / (2 * (rules->gravity > 0 ? rules->gravity : 9.8f));
    acd_position above = s->walker.body.mover.position;
    float feet = above.origin.z;
    above.origin = v3_add(above.origin, v3_scale(ahead, 0.7f));
    // A high jumper may have a ceiling below the top of its jump.
    for (int metres = 1; (float)metres < rise + 1.3f; metres++) {
        above.origin.z = feet + min_float((float)metres, rise + 0.3f);
        acd_floor top;
        if (acd_find_floor(s->walker.view, &above, 0.3f, 1, &top, NULL) == ACD_OK) {
            vec3 point = v3_add(top.rest.origin, block_offset(s->walker.home->id, top.rest.cell));
            return point.z > feet + 0.2f && !is_joined_to(s, from, point, SAME_FLOOR);
        }
    }
    return false;
}

// A walker is held at a rim, and loses its speed against a ledge, so it jumps those from afar.
static void jump_past(survey *s, spot_node *from, int way) {
    vec3 ahead = v3((float)WAYS[way][0], (float)WAYS[way][1], 0);
    survey_move hop = run_to_next_square(spot_point(s, from), way);
    hop.heading = 90 * (float)way;
    hop.charge = HOP;
    hop.timid = true;
    if (try_move(s, from, hop) != MOVE_LOST) {
        hop.timid = false;
        for (size_t i = 0; i < COUNT_OF(JUMPS); i++) {
            hop.charge = JUMPS[i].charge;
            hop.pace = JUMPS[i].pace;
            try_move(s, from, hop);
        }
    } else if (is_below_ledge(s, from, ahead)) {
        for (int half_metres = 1; half_metres <= 4; half_metres++) {
            vec3 back = v3_scale(ahead, -0.5f * (float)half_metres);
            try_move(s, from, (survey_move){back.x, back.y, hop.heading, .charge = 1});
        }
    }
}

static void jump_from(survey *s, spot_node *from) {
    for (int way = 0; way < 4; way++)
        if (from->blocked >> way & 1)
            jump_past(s, from, way);
}

void survey_spread(survey *s) {
    while (s->jumped_from < s->spots.count && !s->walker.out_of_memory) {
        // Runs come first, so that no jump is tried to a place that has an easier way.
        if (s->run_from < s->spots.count) {
            spot_node *spot = s->spots.items[s->run_from++];
            if (!has_left(s, spot))
                run_from(s, spot);
            continue;
        }
        jump_from(s, s->spots.items[s->jumped_from++]);
    }
}

static void try_every_way(survey *s, spot_node *from, bool until_safe) {
    from->tried_hard = true;
    for (int i = 0; i < 16 && !(until_safe && spot_is_safe(from)); i++) {
        float heading = 22.5f * (float)i;
        vec3 ahead = quat_rotate(acd_rotation_of_heading(heading), v3(0, 2.5f, 0));
        try_move(s, from, (survey_move){.east = ahead.x, .north = ahead.y, .dogged = true});
        for (size_t k = 0; k < COUNT_OF(JUMPS); k++) {
            survey_move move = JUMPS[k];
            move.heading = heading;
            try_move(s, from, move);
        }
    }
}

typedef struct {
    box area;
    int x, y;
    spot_node *spot;
} area_cursor;

static area_cursor cursor_over(box area) {
    return (area_cursor){area, floor_to_int(area.min.x) - 1, floor_to_int(area.min.y), NULL};
}

// Square by square, row by row. NULL at the end.
static spot_node *next_spot(const survey *s, area_cursor *c) {
    do {
        c->spot = c->spot ? c->spot->next : NULL;
        while (!c->spot) {
            c->x++;
            if ((float)c->x > c->area.max.x) {
                c->x = floor_to_int(c->area.min.x);
                c->y++;
            }
            if (!((float)c->y <= c->area.max.y))
                return NULL;
            c->spot = spots_at(s, v3((float)c->x, (float)c->y, 0));
        }
    } while (c->spot->at.origin.z < c->area.min.z || c->spot->at.origin.z > c->area.max.z);
    return c->spot;
}

void survey_retry(survey *s, box area) {
    area_cursor c = cursor_over(area);
    for (spot_node *spot = next_spot(s, &c); spot && !s->walker.out_of_memory;
         spot = next_spot(s, &c)) {
        if (has_left(s, spot))
            continue;
        spot->tried_hard = false;
        spot->blocked = 0;
        run_from(s, spot);
        jump_from(s, spot);
    }
}

bool survey_try_hard(survey *s, box area, bool only_unsafe) {
    bool tried = false;
    area_cursor c = cursor_over(area);
    for (spot_node *spot = next_spot(s, &c); spot && !s->walker.out_of_memory;
         spot = next_spot(s, &c)) {
        if (spot->tried_hard || has_left(s, spot) || (only_unsafe && spot_is_safe(spot)))
            continue;
        try_every_way(s, spot, only_unsafe);
        tried = true;
    }
    return tried;
}

void survey_add_exit(survey *s, box area) {
    area_cursor c = cursor_over(area);
    for (spot_node *spot = next_spot(s, &c); spot; spot = next_spot(s, &c))
        spot_root(spot)->safe = true;
}

void survey_settle(survey *s) {
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = s->links.count; i-- > 0;) {
            const survey_link *link = &s->links.items[i];
            if (spot_is_safe(link->to) && !spot_is_safe(link->from)) {
                spot_root(link->from)->safe = true;
                changed = true;
            }
        }
    }
}

void survey_clear_marks(survey *s) {
    for (size_t i = 0; i < s->spots.count; i++)
        s->spots.items[i]->marked = false;
}

void survey_pass_marks(survey *s, bool forwards, float hardest_landing) {
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < s->links.count; i++) {
            // Links were found going forwards, so this order needs the fewest passes.
            const survey_link *link = &s->links.items[forwards ? i : s->links.count - 1 - i];
            const spot_node *giver = spot_root(forwards ? link->from : link->to);
            spot_node *taker = spot_root(forwards ? link->to : link->from);
            if (giver->marked && !taker->marked && link->impact <= hardest_landing) {
                taker->marked = true;
                changed = true;
            }
        }
    }
}

void survey_free(survey *s) {
    arena_free(&s->memory);
    idmap_free(&s->squares);
    free(s->spots.items);
    free(s->links.items);
    free(s->holes.items);
    free(s->touches.items);
}
