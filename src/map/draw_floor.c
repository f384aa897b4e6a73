// One floor from above: the highest surface at each pixel, then ledges and walls as lines.
#include "map/floors.h"
#include "map/picture.h"

#include <stdlib.h>

#define HEAD_ROOM 2.4f // What is higher than this above a room's floor would only hide it.
#define WAIST 1.0f     // Walls are drawn as if cut at this height, so doorways stay open.
#define LEDGE 0.6f     // As high as a human steps.
#define UPRIGHT 0.05f  // The most that the normal of an upright wall rises.
#define SEAM 0.02f // Pixels by which faces overlap, so that rounding leaves no gap between them.

// A higher layer hides a lower one, whatever their heights: a room shows through its roof.
typedef enum {
    LAYER_NONE,
    LAYER_OUTDOORS,
    LAYER_ROOM,
} paint_layer;

// What has been painted at a pixel.
typedef struct {
    float height;
    paint_layer layer;
    bool is_floor; // Of a room, and not what stands on it.
} pixel_depth;

typedef struct {
    const acd_map *map;
    const acd_picture *picture;
    int floor;
    vec3 corner; // At the top left, in the floor's coordinates.
    float scale;
    int width, height;
    pixel_depth *depths;
} floor_painter;

static acd_pixel to_pixel(const floor_painter *p, vec3 at) {
    return (acd_pixel){(at.x - p->corner.x) * p->scale, (p->corner.y - at.y) * p->scale};
}

static pixel_depth *depth_at(const floor_painter *p, int x, int y) {
    return &p->depths[(size_t)y * (size_t)p->width + (size_t)x];
}

static const map_room *room_of(const acd_map *map, const map_face *f) {
    return f->room < 0 ? NULL : &map->rooms.items[f->room];
}

static uint32_t plain_color(const acd_face *face, const map_room *room) {
    if (face->water)
        return face->walkable ? ACD_COLOR_WATER : color_mix(ACD_COLOR_WATER, ACD_COLOR_INK, 0.35f);
    if (!face->walkable)
        return ACD_COLOR_STEEP;
    if (room && room->unreachable)
        return ACD_COLOR_UNREACHABLE;
    if (face->surface == ACD_SURFACE_TERRAIN)
        return ACD_COLOR_LAND;
    return face->surface == ACD_SURFACE_ROOM ? ACD_COLOR_FLOOR : ACD_COLOR_OBJECT;
}

// Lit from the north-west, so that slopes show.
static uint32_t color_of(const acd_face *face, const map_room *room) {
    float light = (face->normal.y - face->normal.x) * 0.3f - (1 - face->normal.z) * 0.2f;
    return color_mix(plain_color(face, room), light > 0 ? COLOR_WHITE : ACD_COLOR_INK,
                     fminf(fabsf(light), 0.5f));
}

// Where a row of pixels crosses a convex polygon.
static void find_span(const floor_painter *p, const vec3 *corners, uint32_t count, float y,
                      float *left, float *right) {
    *left = INFINITY;
    *right = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        acd_pixel a = to_pixel(p, corners[i]), b = to_pixel(p, corners[(i + 1) % count]);
        if ((a.y <= y) == (b.y <= y))
            continue;
        float x = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
        *left = fminf(*left, x - SEAM);
        *right = fmaxf(*right, x + SEAM);
    }
}

static void fill_face(floor_painter *p, const map_face *f) {
    const vec3 *corners = &p->map->corners.items[f->first_corner], n = f->face.normal;
    const map_room *room = room_of(p->map, f);
    uint32_t ink = color_of(&f->face, room);
    acd_pixel first = to_pixel(p, corners[0]);
    float top = (float)p->height, bottom = 0, lowest = INFINITY, left, right;
    for (uint32_t i = 0; i < f->face.corner_count; i++) {
        top = fminf(top, to_pixel(p, corners[i]).y);
        bottom = fmaxf(bottom, to_pixel(p, corners[i]).y);
        lowest = fminf(lowest, corners[i].z);
    }
    if (room && !f->face.walkable && lowest > room->shown.min.z + HEAD_ROOM)
        return;
    for (int y = (int)fmaxf(top, 0); y < p->height && (float)y < bottom; y++) {
        find_span(p, corners, f->face.corner_count, (float)y + 0.5f, &left, &right);
        left = fminf(fmaxf(left + 0.5f, 0), (float)p->width);
        for (int x = (int)left; x < p->width && (float)x + 0.5f <= right; x++) {
            float east = ((float)x + 0.5f - first.x) / p->scale,
                  north = (first.y - (float)y - 0.5f) / p->scale;
            pixel_depth here = {corners[0].z - (n.x * east + n.y * north) / n.z,
                                room ? LAYER_ROOM : LAYER_OUTDOORS,
                                f->face.surface == ACD_SURFACE_ROOM && f->face.walkable};
            pixel_depth *known = depth_at(p, x, y);
            if (here.layer > known->layer ||
                (here.layer == known->layer && here.height > known->height)) {
                *known = here;
                picture_blend(p->picture, x, y, ink, 1);
            }
        }
    }
}

static void draw_ledges(const floor_painter *p) {
    // A slope that can be walked rises by up to 1.13 m a metre.
    float ledge = LEDGE + 1.2f / p->scale;
    for (int y = 0; y + 1 < p->height; y++)
        for (int x = 0; x + 1 < p->width; x++) {
            const pixel_depth *here = depth_at(p, x, y), *beside[] = {here + 1, here + p->width};
            float opacity = 0;
            for (int i = 0; i < 2; i++) {
                float rise = fabsf(here->height - beside[i]->height);
                bool is_edge = (here->layer == LAYER_NONE) != (beside[i]->layer == LAYER_NONE);
                if (is_edge || (here->layer && rise > ledge))
                    opacity = 0.65f;
                else if (here->layer && rise > ledge - LEDGE + 0.1f)
                    opacity = fmaxf(opacity, 0.2f);
            }
            picture_blend(p->picture, x, y, ACD_COLOR_INK, opacity);
        }
}

// How far a face reaches along an axis.
static void find_range(const floor_painter *p, const map_face *f, vec3 axis, float *low,
                       float *high) {
    *low = INFINITY;
    *high = -INFINITY;
    for (uint32_t i = 0; i < f->face.corner_count; i++) {
        float along = v3_dot(p->map->corners.items[f->first_corner + i], axis);
        *low = fminf(*low, along);
        *high = fmaxf(*high, along);
    }
}

// The line in which a face meets the plane that lies `along` an axis.
static bool cut_face(const floor_painter *p, const map_face *f, vec3 axis, float along,
                     vec3 ends[2]) {
    const vec3 *corners = &p->map->corners.items[f->first_corner];
    int found = 0;
    for (uint32_t i = 0; i < f->face.corner_count && found < 2; i++) {
        vec3 a = corners[i], b = corners[(i + 1) % f->face.corner_count];
        float from = v3_dot(a, axis), to = v3_dot(b, axis);
        if ((from <= along) != (to <= along))
            ends[found++] = v3_add(a, v3_scale(v3_sub(b, a), (along - from) / (to - from)));
    }
    return found == 2;
}

static void draw_line(const floor_painter *p, vec3 from, vec3 to) {
    acd_pen pen = {ACD_COLOR_INK, .width = clamp_float(p->scale * 0.2f, 1, 3)};
    acd_draw_line(p->picture, to_pixel(p, from), to_pixel(p, to), &pen);
}

// Whether an upright cut through a wall passes the waist of one who stands before it, unless
// that is at the height where the wall has been drawn already.
static bool is_at_waist(const floor_painter *p, const map_face *f, const vec3 ends[2],
                        float drawn_at) {
    acd_pixel at = to_pixel(p, ends[0]);
    float x = at.x + 2 * f->face.normal.x, y = at.y - 2 * f->face.normal.y;
    if (!(x >= 0 && y >= 0 && x < (float)p->width && y < (float)p->height))
        return false;
    const pixel_depth *under = depth_at(p, (int)x, (int)y);
    float waist = under->height + WAIST;
    return under->is_floor && fabsf(waist - drawn_at) > 0.01f &&
           (ends[0].z <= waist) != (ends[1].z <= waist);
}

// Beside stairs and ramps the cut rises with the floor, so it is followed a pixel at a time.
static void draw_wall_by_slope(const floor_painter *p, const map_face *f, float drawn_at) {
    const vec3 way = {-f->face.normal.y, f->face.normal.x, 0};
    float first, last;
    find_range(p, f, way, &first, &last);
    int steps = (int)fminf((last - first) * p->scale + 1, (float)(p->width + p->height));
    vec3 run[2] = {0}, ends[2];
    bool running = false;
    for (int i = 0; i <= steps; i++) {
        float along = first + (last - first) * ((float)i + 0.5f) / (float)steps;
        bool is_wall =
            i < steps && cut_face(p, f, way, along, ends) && is_at_waist(p, f, ends, drawn_at);
        if (is_wall && !running)
            run[0] = ends[0];
        if (is_wall)
            run[1] = ends[0];
        else if (running)
            draw_line(p, run[0], run[1]);
        running = is_wall;
    }
}

static void draw_wall(const floor_painter *p, const map_face *f) {
    const vec3 up = {0, 0, 1};
    float low, high, waist = room_of(p->map, f)->shown.min.z + WAIST;
    find_range(p, f, up, &low, &high);
    vec3 ends[2];
    // A lower face may be the riser of a stair, which only the floor before it can tell.
    bool is_cut = high - low >= LEDGE && cut_face(p, f, up, waist, ends);
    if (is_cut)
        draw_line(p, ends[0], ends[1]);
    if (fabsf(f->face.normal.z) < UPRIGHT)
        draw_wall_by_slope(p, f, is_cut ? waist : INFINITY);
}

acd_status acd_map_draw(const acd_map *map, const acd_map_viewport *viewport, acd_error *error) {
    const acd_map_floor *floor = acd_map_get_floor(map, (size_t)viewport->floor);
    const acd_picture *picture = &viewport->picture;
    if (!floor)
        return error_set(error, ACD_ERROR_ARGUMENT, "the map has no floor %d", viewport->floor);
    if (!picture->pixels || picture->width <= 0 || picture->height <= 0)
        return error_set(error, ACD_ERROR_ARGUMENT, "the viewport's picture has no pixels");
    if (!(viewport->scale > 0 && viewport->scale < 1e6f) || !v3_is_finite(viewport->corner.origin))
        return error_set(error, ACD_ERROR_ARGUMENT,
                         "the viewport's scale or corner is out of range");
    if (map->world) {
        map_draw_world(map, viewport);
        return ACD_OK;
    }
    floor_painter p = {map,
                       picture,
                       viewport->floor,
                       point_from(floor->landblock, &viewport->corner),
                       viewport->scale,
                       picture->width,
                       picture->height,
                       NULL};
    p.depths = calloc((size_t)p.width * (size_t)p.height, sizeof *p.depths);
    if (!p.depths)
        return error_no_memory(error);
    acd_draw_box(picture, (acd_pixel_box){0, 0, p.width, p.height}, ACD_COLOR_PAPER, 1);
    for (size_t i = 0; i < map->faces.count; i++) {
        const map_face *f = &map->faces.items[i];
        if (f->face.normal.z > UPRIGHT && map_shows_face(map, p.floor, f))
            fill_face(&p, f);
    }
    // Ledges and walls are found from the heights that were painted, so they come after.
    draw_ledges(&p);
    for (size_t i = 0; i < map->faces.count; i++) {
        const map_face *f = &map->faces.items[i];
        if (f->face.surface == ACD_SURFACE_ROOM && !f->face.walkable &&
            map_shows_face(map, p.floor, f))
            draw_wall(&p, f);
    }
    free(p.depths);
    return ACD_OK;
}
