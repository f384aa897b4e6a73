// One floor from above: the highest surface at each pixel, then ledges and walls as lines.
#include "cli/chart.h"

#include <math.h>

#define HEAD_ROOM 2.4f // What is higher than this above a room's floor would only hide it.
#define WAIST 1.0f     // Walls are drawn as if cut at this height, so doorways stay open.
#define LEDGE 0.6f     // As high as a human steps.

// A higher layer hides a lower one, whatever their heights: a room shows through its roof.
typedef enum {
    LAYER_NONE,
    LAYER_OUTDOORS,
    LAYER_ROOM,
} layer;

typedef struct {
    float height;
    layer layer;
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
        *left = fminf(*left, x);
        *right = fmaxf(*right, x);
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
                          room ? LAYER_ROOM : LAYER_OUTDOORS};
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

static void draw_wall(const painter *p, const chart_face *f, float waist) {
    const acd_vec3 *corners = &p->chart->corners.items[f->first_corner];
    point ends[2];
    int found = 0;
    float low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < f->face.corner_count; i++) {
        low = fminf(low, corners[i].z);
        high = fmaxf(high, corners[i].z);
    }
    if (high - low < LEDGE) // The riser of a stair.
        return;
    for (uint32_t i = 0; i < f->face.corner_count && found < 2; i++) {
        acd_vec3 a = corners[i], b = corners[(i + 1) % f->face.corner_count];
        if ((a.z <= waist) == (b.z <= waist))
            continue;
        float share = (waist - a.z) / (b.z - a.z);
        ends[found++] =
            to_pixel(p->view, (acd_vec3){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, 0});
    }
    if (found == 2)
        canvas_line(p->picture, ends[0], ends[1], fminf(fmaxf(p->view->scale * 0.2f, 1), 3), INK);
}

bool draw_floor(const chart *c, const viewport *v, canvas *picture) {
    painter p = {c, v, picture, v->area.right - v->area.left, v->area.bottom - v->area.top, NULL};
    p.depths = calloc((size_t)p.width * (size_t)p.height, sizeof *p.depths);
    if (!p.depths)
        return false;
    canvas_box(picture, v->area, PAPER, 1);
    const chart_face *end = c->faces.items + c->faces.count;
    for (const chart_face *f = c->faces.items; f < end; f++)
        if (f->face.normal.z > 0.05f && is_shown(&p, f))
            fill_face(&p, f);
    draw_ledges(&p);
    for (const chart_face *f = c->faces.items; f < end; f++)
        if (f->face.surface == ACD_SURFACE_ROOM && !f->face.walkable && is_shown(&p, f))
            draw_wall(&p, f, room_of(c, f)->bounds.min.z + WAIST);
    free(p.depths);
    return true;
}
