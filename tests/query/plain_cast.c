#include "query/plain_cast.h"

#define BESIDE 0.01f

void line_source_fill(line_source *source, acd_view *view, uint32_t landblock) {
    trial_ground g = {view->world, view, .random = 1};
    for (int i = 0; i < LINE_ENDS; i++)
        source->places[i] = draw_place(&g, landblock, i % 2);
    source->random = g.random;
}

static acd_position draw_end(line_source *source) {
    acd_position end = source->places[(int)(draw(&source->random) * LINE_ENDS) % LINE_ENDS];
    end.origin.x += 0.6f * (draw(&source->random) - 0.5f);
    end.origin.y += 0.6f * (draw(&source->random) - 0.5f);
    end.origin.z += 0.3f + 1.3f * draw(&source->random);
    return end;
}

static float length_of(const test_line *line) {
    return v3_length(position_offset(&line->from, &line->to));
}

test_line line_source_draw(line_source *source) {
    test_line line;
    line.from = draw_end(source);
    line.to = draw_end(source);
    int more = draw(&source->random) < 0.5f ? 8 : 0;
    for (int i = 0; i < more || length_of(&line) >= LONGEST_CAST; i++) {
        test_line other = {line.from, draw_end(source)};
        if (length_of(&other) < length_of(&line))
            line = other;
    }
    return line;
}

typedef struct {
    cast line; // First, so that a filter leads back here.
    const block *home;
} plain_line;

static bool is_in_a_room(const cast *line, vec3 point) {
    const block *home = ((const plain_line *)line)->home;
    for (uint32_t i = 0; i < home->room_slots; i++)
        if (home->rooms[i] && room_contains(home->rooms[i], point))
            return true;
    return false;
}

static bool is_over_a_room(const cast *line, vec3 point, vec3 normal) {
    return is_in_a_room(line, v3_add(point, v3_scale(normal, normal.z > 0 ? -BESIDE : BESIDE)));
}

static bool is_between_rooms(const cast *line, vec3 point, vec3 normal) {
    vec3 aside = v3_scale(normal, BESIDE);
    return is_in_a_room(line, v3_add(point, aside)) && is_in_a_room(line, v3_sub(point, aside));
}

static void cast_objects_plainly(cast *line, const cell *in) {
    for (uint32_t i = 0; i < in->object_count; i++) {
        const obstacle *object = in->objects[i].obstacle;
        if (!(in->objects[i].reach & REACH_FULL) || object->state & ACD_STATE_ETHEREAL)
            continue;
        if (object->shape != SHAPE_MESHES)
            cast_obstacle(line, object);
        for (uint32_t k = 0; object->shape == SHAPE_MESHES && k < object->shape_count; k++)
            cast_mesh_plainly(line, &object->meshes[k]);
    }
}

static void cast_land_plainly(cast *line, const neighbourhood *near, const cell *land) {
    line->passes = is_over_a_room;
    cast_terrain(line, land);
    line->passes = is_between_rooms;
    for (uint32_t i = 0; i < land->land.building_count; i++) {
        const building *house = listed_building(near, &land->land.buildings[i], REACH_FULL);
        if (house)
            cast_mesh_plainly(line, &house->shell);
    }
    line->passes = NULL;
}

float cast_plainly(acd_view *view, const test_line *line, float radius) {
    if (!view_cover(view, &line->from))
        return NAN;
    const block *home = view->near.home;
    vec3 way = position_offset(&line->from, &line->to);
    plain_line plain = {{home->id, lanes_of(line->from.origin), lanes_of(way), radius, .share = 1},
                        home};
    bool is_dungeon = home->sealed && home->room_slots > 0;
    for (uint32_t low = is_dungeon ? FIRST_ROOM : 1; low < FIRST_ROOM + home->room_slots; low++) {
        const cell *in = block_cell(home, low);
        if (!in)
            continue;
        if (id_is_room(low))
            cast_mesh_plainly(&plain.line, &in->room.walls);
        else
            cast_land_plainly(&plain.line, &view->near, in);
        cast_objects_plainly(&plain.line, in);
    }
    return v3_length(way) * plain.line.share;
}
