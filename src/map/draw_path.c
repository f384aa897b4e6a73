// Drawing a path: its walk, its legs, and on the world's map its hops.
#include "map/path.h"
#include "map/picture.h"

static void draw_disc(const acd_picture *picture, acd_pixel at, uint32_t color, float width) {
    acd_draw_line(picture, at, at, &(acd_pen){color, .width = width});
}

static void draw_square(const acd_picture *picture, acd_pixel at, uint32_t color, int half) {
    if (!(fabsf(at.x) + fabsf(at.y) < 1e9f)) // It would not fit an int.
        return;
    int x = (int)floorf(at.x), y = (int)floorf(at.y);
    acd_draw_box(picture, (acd_pixel_box){x - half, y - half, x + half + 1, y + half + 1}, color,
                 1);
}

static bool draw_walk(const acd_map *map, const acd_map_viewport *viewport,
                      const acd_map_path *path, acd_pen pen) {
    const acd_picture *picture = &viewport->picture;
    int end_size = map->world ? 10 : 16; // Of the square and the ring, in pixels.
    bool is_shown = false;
    for (size_t i = 0; i < path->steps.count; i++) {
        const path_step *step = &path->steps.items[i];
        if (acd_map_find_floor(map, &step->position) != viewport->floor)
            continue;
        is_shown = true;
        acd_pixel at = acd_map_pixel(viewport, &step->position);
        if (!step->joined) {
            draw_square(picture, at, pen.color, end_size / 2 - 1);
            continue;
        }
        if (!step->airborne)
            acd_draw_line(picture, acd_map_pixel(viewport, &step[-1].position), at, &pen);
        else if (i % 4 == 0)
            draw_disc(picture, at, pen.color, pen.width + 0.5f);
        if (i + 1 == path->steps.count || !step[1].joined) {
            draw_disc(picture, at, pen.color, (float)end_size);
            draw_disc(picture, at, COLOR_WHITE, (float)end_size * 9 / 16);
        }
    }
    return is_shown;
}

// Those that walk are thin, since the body's own way is drawn too.
static bool draw_legs(const acd_map *map, const acd_map_viewport *viewport,
                      const acd_map_path *path, uint32_t color) {
    bool is_shown = false;
    for (size_t i = 0; i < path->legs.count; i++) {
        const path_leg *leg = &path->legs.items[i];
        if (acd_map_find_floor(map, &leg->from) != viewport->floor &&
            acd_map_find_floor(map, &leg->to) != viewport->floor)
            continue;
        is_shown = true;
        acd_pen pen = {color, .width = 1.2f};
        if (leg->verdict != ACD_MARK_NODE)
            pen = (acd_pen){acd_mark_get_look(leg->verdict)->color, .width = 4, .dash = 12};
        acd_draw_line(&viewport->picture, acd_map_pixel(viewport, &leg->from),
                      acd_map_pixel(viewport, &leg->to), &pen);
    }
    return is_shown;
}

static bool draw_hops(const acd_map *map, const acd_map_viewport *viewport,
                      const acd_map_path *path) {
    const acd_pen pen = {ACD_COLOR_HOP, .width = 2.5f, .dash = 10};
    acd_position left = {0};
    bool has_stop = false;
    for (size_t i = 0; i < path->visits.count; i++) {
        const path_visit *visit = &path->visits.items[i];
        acd_position came = path->steps.items[visit->first].position;
        bool is_stop = path_find_stop(path, map, i, &came);
        has_stop |= is_stop;
        if (i > 0)
            acd_draw_line(&viewport->picture, acd_map_pixel(viewport, &left),
                          acd_map_pixel(viewport, &came), &pen);
        left = is_stop ? came : path->steps.items[visit->last].position;
    }
    return has_stop;
}

bool acd_map_draw_path(const acd_map *map, const acd_map_viewport *viewport,
                       const acd_map_path *path, const acd_pen *pen) {
    acd_pen used = pen_or_default(pen, 3);
    bool is_shown = map->world && draw_hops(map, viewport, path);
    is_shown |= draw_walk(map, viewport, path, used);
    is_shown |= draw_legs(map, viewport, path, used.color);
    return is_shown;
}
