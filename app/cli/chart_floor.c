// One floor from above: the highest surface at each pixel, then ledges and walls as lines.
#include "cli/chart.h"

#include <math.h>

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
} layer;

typedef struct {
    float height;
    layer layer;
    bool is_floor; // Of a room, and not what stands on it.
} depth;

typedef struct {
    const chart *chart;
    const viewport *view;
    canvas *picture;
    int width, height;
    depth *depths;
} painter;

static const chart_room *room_of(const chart *c, const chart_face *f) {
    return f->room == SIZE_MAX ? NULL : &c->rooms.items[f->room];
}

static bool is_shown(const painter *p, const chart_face *f) {
    const chart_room *room = room_of(p->chart, f);
    return room ? room->panel == p->view->index
                : f->sheet == p->view->panel->sheet && p->view->panel->has_ground;
}

static color color_of(const acd_face *face, const chart_room *room) {
    color plain = face->water                            ? COLOR_WATER
                  : !face->walkable                      ? COLOR_STEEP
                  : room && room->unreachable            ? COLOR_UNREACHABLE
                  : face->surface == ACD_SURFACE_TERRAIN ? COLOR_GRASS
                  : face->surface == ACD_SURFACE_ROOM    ? COLOR_FLOOR
                                                         : COLOR_TOP;
    if (face->water && !face->walkable)
        plain = mix(plain, INK, 0.35f);
    // Lit from the north-west, so that slopes show.
    float light = (face->normal.y - face->normal.x) * 0.3f - (1 - face->normal.z) * 0.2f;
    return mix(plain, light > 0 ? 0xFFFFFF : INK, fminf(fabsf(light), 0.5f));
}

// Where a row of pixels crosses a convex polygon.
static void find_span(const viewport *v, const acd_vec3 *corners, uint32_t count, float y,
                      float *left, float *right) {
    *left = INFINITY;
    *right = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        point a = to_pixel(v, corners[i]), b = to_pixel(v, corners[(i + 1) % count]);
        if ((a.y <= y) == (b.y <= y))
            continue;
        float x = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
        *left = fminf(*left, x - SEAM);
        *right = fmaxf(*right, x + SEAM);
    }
}

static void fill_face(painter *p, const chart_face *f) {
    const viewport *v = p->view;
    const rectangle *area = &v->area;
    const acd_vec3 *corners = &p->chart->corners.items[f->first_corner], n = f->face.normal;
    const chart_room *room = room_of(p->chart, f);
    color ink = color_of(&f->face, room);
    point first = to_pixel(v, corners[0]);
    float top = (float)area->bottom, bottom = (float)area->top, lowest = INFINITY, left, right;
    for (uint32_t i = 0; i < f->face.corner_count; i++) {
        top = fminf(top, to_pixel(v, corners[i]).y);
        bottom = fmaxf(bottom, to_pixel(v, corners[i]).y);
        lowest = fminf(lowest, corners[i].z);
    }
    if (room && !f->face.walkable && lowest > room->bounds.min.z + HEAD_ROOM)
        return;
    for (int y = (int)fmaxf(top, (float)area->top); y < area->bottom && (float)y < bottom; y++) {
        find_span(v, corners, f->face.corner_count, (float)y + 0.5f, &left, &right);
        left = fminf(fmaxf(left + 0.5f, (float)area->left), (float)area->right);
        for (int x = (int)left; x < area->right && (float)x + 0.5f <= right; x++) {
            float east = ((float)x + 0.5f - first.x) / v->scale,
                  north = (first.y - (float)y - 0.5f) / v->scale;
            depth here = {corners[0].z - (n.x * east + n.y * north) / n.z,
                          room ? LAYER_ROOM : LAYER_OUTDOORS,
                          f->face.surface == ACD_SURFACE_ROOM && f->face.walkable};
            depth *known = &p->depths[(y - area->top) * p->width + x - area->left];
            if (here.layer > known->layer ||
                (here.layer == known->layer && here.height > known->height)) {
                *known = here;
                canvas_blend(p->picture, x, y, ink, 1);
            }
        }
    }
}

static void draw_ledges(const painter *p) {
    // A slope that can be walked rises by up to 1.13 m a metre.
    float ledge = LEDGE + 1.2f / p->view->scale;
    for (int y = 0; y + 1 < p->height; y++)
        for (int x = 0; x + 1 < p->width; x++) {
            const depth *here = &p->depths[y * p->width + x],
                        *beside[] = {here + 1, here + p->width};
            float opacity = 0;
            for (int i = 0; i < 2; i++) {
                float rise = fabsf(here->height - beside[i]->height);
                if (!here->layer != !beside[i]->layer || (here->layer && rise > ledge))
                    opacity = 0.65f;
                else if (here->layer && rise > ledge - LEDGE + 0.1f)
                    opacity = fmaxf(opacity, 0.2f);
            }
            canvas_blend(p->picture, p->view->area.left + x, p->view->area.top + y, INK, opacity);
        }
}

static acd_vec3 between(acd_vec3 a, acd_vec3 b, float share) {
    return (acd_vec3){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share,
                      a.z + (b.z - a.z) * share};
}

static float dot(acd_vec3 a, acd_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// How far a face reaches along an axis.
static void find_range(const painter *p, const chart_face *f, acd_vec3 axis, float *low,
                       float *high) {
    *low = INFINITY;
    *high = -INFINITY;
    for (uint32_t i = 0; i < f->face.corner_count; i++) {
        float along = dot(p->chart->corners.items[f->first_corner + i], axis);
        *low = fminf(*low, along);
        *high = fmaxf(*high, along);
    }
}

// The line in which a face meets the plane that lies `along` an axis.
static bool cut_face(const painter *p, const chart_face *f, acd_vec3 axis, float along,
                     acd_vec3 ends[2]) {
    const acd_vec3 *corners = &p->chart->corners.items[f->first_corner];
    int found = 0;
    for (uint32_t i = 0; i < f->face.corner_count && found < 2; i++) {
        acd_vec3 a = corners[i], b = corners[(i + 1) % f->face.corner_count];
        float from = dot(a, axis), to = dot(b, axis);
        if ((from <= along) != (to <= along))
            ends[found++] = between(a, b, (along - from) / (to - from));
    }
    return found == 2;
}

static void draw_line(const painter *p, acd_vec3 from, acd_vec3 to) {
    canvas_line(p->picture, to_pixel(p->view, from), to_pixel(p->view, to),
                fminf(fmaxf(p->view->scale * 0.2f, 1), 3), INK);
}

// Whether an upright cut through a wall passes the waist of one who stands before it, unless
// that is at the height where the wall has been drawn already.
static bool is_at_waist(const painter *p, const chart_face *f, const acd_vec3 ends[2],
                        float drawn_at) {
    point at = to_pixel(p->view, ends[0]);
    float x = at.x + 2 * f->face.normal.x - (float)p->view->area.left,
          y = at.y - 2 * f->face.normal.y - (float)p->view->area.top;
    if (!(x >= 0 && y >= 0 && x < (float)p->width && y < (float)p->height))
        return false;
    const depth *under = &p->depths[(int)y * p->width + (int)x];
    float waist = under->height + WAIST;
    return under->is_floor && fabsf(waist - drawn_at) > 0.01f &&
           (ends[0].z <= waist) != (ends[1].z <= waist);
}

// Beside stairs and ramps the cut rises with the floor, so it is followed a pixel at a time.
static void draw_wall_by_slope(const painter *p, const chart_face *f, float drawn_at) {
    const acd_vec3 way = {-f->face.normal.y, f->face.normal.x, 0};
    float first, last;
    find_range(p, f, way, &first, &last);
    int steps = (int)fminf((last - first) * p->view->scale + 1, (float)(p->width + p->height));
    acd_vec3 run[2] = {0}, ends[2];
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

static void draw_wall(const painter *p, const chart_face *f) {
    const acd_vec3 up = {0, 0, 1};
    float low, high, waist = room_of(p->chart, f)->bounds.min.z + WAIST;
    find_range(p, f, up, &low, &high);
    acd_vec3 ends[2];
    // A lower face may be the riser of a stair, which only the floor before it can tell.
    bool is_cut = high - low >= LEDGE && cut_face(p, f, up, waist, ends);
    if (is_cut)
        draw_line(p, ends[0], ends[1]);
    if (fabsf(f->face.normal.z) < UPRIGHT)
        draw_wall_by_slope(p, f, is_cut ? waist : INFINITY);
}

bool draw_floor(const chart *c, const viewport *v, canvas *picture) {
    painter p = {c, v, picture, v->area.right - v->area.left, v->area.bottom - v->area.top, NULL};
    p.depths = calloc((size_t)p.width * (size_t)p.height, sizeof *p.depths);
    if (!p.depths)
        return false;
    canvas_box(picture, v->area, PAPER, 1);
    const chart_face *end = c->faces.items + c->faces.count;
    for (const chart_face *f = c->faces.items; f < end; f++)
        if (f->face.normal.z > UPRIGHT && is_shown(&p, f))
            fill_face(&p, f);
    draw_ledges(&p);
    for (const chart_face *f = c->faces.items; f < end; f++)
        if (f->face.surface == ACD_SURFACE_ROOM && !f->face.walkable && is_shown(&p, f))
            draw_wall(&p, f);
    free(p.depths);
    return true;
}
