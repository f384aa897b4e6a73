// The page: panels side by side, each with its title, axes, paths and labels, and a legend.
#include "cli/chart.h"

#include <math.h>
#include <string.h>

enum {
    LEFT_MARGIN = 52,
    TOP_MARGIN = 40,
    BOTTOM_MARGIN = 28,
    GAP = 22,
    LEAST_PANEL_WIDTH = 420, // For its title.
    LEAST_PAGE_WIDTH = 900,
    ROW = 20,
    MOST_LISTED_FAULTS = 30,
    MOST_LABELS = 1024,
    MOST_SCALE = 30, // Pixels to a metre.
};

#define SMALL_TEXT 11.0f
#define TEXT 13.0f
#define TITLE_TEXT 17.0f
#define MOST_PIXELS 6e7f

static const color BLACK = INK, GREY = 0x666A72, WHITE = 0xFFFFFF;
static const color PATH_COLORS[] = {0x1258D6, 0xE06A00, 0x008A74, 0xC2258C};
static const struct {
    color ink;
    float width;
    const char *name;
} MARKS[] = {{0x555A64, 5, "named place"}, {0x8A4B12, 9, "door"},     {0x8A2BE2, 12, "portal"},
             {0x0A8F3C, 9, "arrival"},     {0xB8860B, 8, "creature"}, {0xD21F1F, 19, "fault"}};

typedef struct {
    const chart *chart;
    canvas *picture;
    viewport view;
    rectangle taken[MOST_LABELS]; // By the panel's marks and labels.
    int taken_count;
} page;

// ---- Labels

static bool claim(page *p, rectangle wanted) {
    const rectangle *area = &p->view.area;
    bool free = p->taken_count < MOST_LABELS && wanted.left >= area->left &&
                wanted.top >= area->top && wanted.right <= area->right &&
                wanted.bottom <= area->bottom;
    for (const rectangle *r = p->taken; free && r < p->taken + p->taken_count; r++)
        free = wanted.right <= r->left || r->right <= wanted.left || wanted.bottom <= r->top ||
               r->bottom <= wanted.top;
    if (free)
        p->taken[p->taken_count++] = wanted;
    return free;
}

static rectangle around(point middle, float width, float height) {
    return (rectangle){(int)(middle.x - width / 2), (int)(middle.y - height / 2),
                       (int)(middle.x + width / 2) + 1, (int)(middle.y + height / 2) + 1};
}

static float text_width(canvas *picture, float size, const char *text) {
    return canvas_text(picture, (point){0, 0}, size, NULL, text);
}

static void centered(canvas *picture, point at, float size, const color *ink, const char *text) {
    canvas_text(picture, (point){at.x - text_width(picture, size, text) / 2, at.y}, size, ink,
                text);
}

// On the first side that is free; a label with none is left out.
static void label_beside(page *p, point at, mark_kind kind, const char *text) {
    static const point SIDES[] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}};
    float width = text_width(p->picture, SMALL_TEXT, text) + 4, gap = MARKS[kind].width / 2 + 3;
    for (size_t i = 0; *text && i < LENGTH_OF(SIDES); i++) {
        point middle = {at.x + SIDES[i].x * (gap + width / 2), at.y + SIDES[i].y * (gap + 7)};
        if (claim(p, around(middle, width, 13))) {
            canvas_box(p->picture, around(middle, width, 13), WHITE, 0.7f);
            centered(p->picture, middle, SMALL_TEXT, &MARKS[kind].ink, text);
            return;
        }
    }
}

static void label_rooms(page *p) {
    const chart *c = p->chart;
    for (size_t i = 0; i < c->rooms.count; i++) {
        const chart_room *room = &c->rooms.items[i];
        if (room->panel != p->view.index)
            continue;
        char text[8];
        snprintf(text, sizeof text, "%04X", room->id & 0xFFFF);
        point a = to_pixel(&p->view, room->bounds.min), b = to_pixel(&p->view, room->bounds.max);
        float width = text_width(p->picture, SMALL_TEXT, text);
        for (int row = 0; row < 2 && b.x - a.x > width && a.y - b.y > 14 + 26 * (float)row; row++) {
            point middle = {(a.x + b.x) / 2, (a.y + b.y) / 2 + 14 * (float)row};
            if (claim(p, around(middle, width, 10))) {
                centered(p->picture, middle, SMALL_TEXT, &GREY, text);
                break;
            }
        }
    }
}

// ---- What lies on a floor

static point pixel_of(const page *p, const acd_position *position) {
    return to_pixel(&p->view, chart_point(p->chart, p->view.panel->sheet, position));
}

static void draw_symbol(canvas *picture, point at, mark_kind kind, size_t number) {
    char text[24];
    snprintf(text, sizeof text, "%zu", number);
    canvas_line(picture, at, at, MARKS[kind].width + 3, WHITE);
    canvas_line(picture, at, at, MARKS[kind].width, MARKS[kind].ink);
    if (number > 0)
        centered(picture, at, SMALL_TEXT, &WHITE, text);
}

// Later marks are drawn over earlier ones, and are labelled first.
static void draw_marks(page *p) {
    const chart *c = p->chart;
    size_t faults = 0;
    for (size_t i = 0; i < c->marks.count; i++) {
        const chart_mark *mark = &c->marks.items[i];
        faults += mark->kind == MARK_FAULT;
        if (chart_panel_of(c, &mark->position) != p->view.index)
            continue;
        point at = pixel_of(p, &mark->position);
        draw_symbol(p->picture, at, mark->kind, mark->kind == MARK_FAULT ? faults : 0);
        claim(p, around(at, MARKS[mark->kind].width, MARKS[mark->kind].width));
    }
    label_rooms(p);
    for (size_t i = c->marks.count; i-- > 0;) {
        const chart_mark *mark = &c->marks.items[i];
        if (mark->kind != MARK_FAULT && chart_panel_of(c, &mark->position) == p->view.index)
            label_beside(p, pixel_of(p, &mark->position), mark->kind, mark->text);
    }
}

// A square where a path begins, a ring where it ends, and dots where it is in the air.
static void draw_paths(page *p) {
    const chart *c = p->chart;
    for (size_t i = 0; i < c->steps.count; i++) {
        const chart_step *step = &c->steps.items[i];
        if (chart_panel_of(c, &step->position) != p->view.index)
            continue;
        color ink = PATH_COLORS[(size_t)step->path % LENGTH_OF(PATH_COLORS)];
        point at = pixel_of(p, &step->position);
        bool last = i + 1 == c->steps.count || !step[1].joined;
        if (step->joined && !step->airborne)
            canvas_line(p->picture, pixel_of(p, &step[-1].position), at, 3, ink);
        if (!step->joined)
            canvas_box(p->picture, around(at, 14, 14), ink, 1);
        else if (last || (step->airborne && i % 4 == 0))
            canvas_line(p->picture, at, at, last ? 16 : 3.5f, ink);
        if (step->joined && last)
            canvas_line(p->picture, at, at, 9, WHITE);
    }
}

// ---- The frame

static void draw_axes(page *p) {
    const viewport *v = &p->view;
    const extent *bounds = &v->panel->bounds;
    int spacing = v->panel->has_ground ? 3 : 5; // Lines then fall on land cells, or on rooms.
    while ((float)spacing * v->scale < 56)
        spacing *= 2;
    for (int axis = 0; axis < 2; axis++) {
        float least = axis ? bounds->min.y : bounds->min.x,
              most = axis ? bounds->max.y : bounds->max.x;
        for (int at = (int)ceilf(least / (float)spacing) * spacing; (float)at <= most;
             at += spacing) {
            char text[16];
            snprintf(text, sizeof text, "%d", at);
            point pixel = to_pixel(v, (acd_vec3){(float)at, (float)at, 0});
            rectangle line = v->area;
            *(axis ? &line.top : &line.left) = (int)(axis ? pixel.y : pixel.x);
            *(axis ? &line.bottom : &line.right) = (int)(axis ? pixel.y : pixel.x) + 1;
            canvas_box(p->picture, line, INK, 0.1f);
            point left = {(float)line.left - 6 - text_width(p->picture, SMALL_TEXT, text) / 2,
                          pixel.y};
            centered(p->picture, axis ? left : (point){pixel.x, (float)line.bottom + 11},
                     SMALL_TEXT, &GREY, text);
        }
    }
}

static void draw_title(page *p) {
    const chart_panel *panel = p->view.panel;
    const chart_sheet *sheet = &p->chart->sheets.items[panel->sheet];
    char title[160], levels[64];
    // Adding 0 makes 0 of -0.
    double lowest = round((double)panel->lowest * 10) / 10 + 0.0,
           highest = round((double)panel->highest * 10) / 10 + 0.0;
    snprintf(levels, sizeof levels, lowest == highest ? "%g" : "%g to %g", lowest, highest);
    int used = snprintf(title, sizeof title, "0x%04X%s, ", sheet->base >> 16,
                        sheet->landblocks > 1 && panel->has_ground ? " and its neighbours" : "");
    snprintf(title + used, sizeof title - (size_t)used,
             panel->has_ground  ? "ground level"
             : !sheet->outdoors ? "floor at z = %s"
             : lowest > 0       ? "upstairs, at %s m"
                                : "below ground, at %s m",
             levels);
    canvas_text(p->picture, (point){(float)p->view.area.left, (float)p->view.area.top - 16},
                TITLE_TEXT, &BLACK, title);
}

static bool draw_panel(page *p) {
    rectangle whole = p->picture->clip;
    p->taken_count = 0;
    p->picture->clip = p->view.area;
    bool drawn = draw_floor(p->chart, &p->view, p->picture);
    p->picture->clip = whole;
    if (!drawn)
        return false;
    draw_axes(p);
    draw_title(p);
    p->picture->clip = p->view.area;
    draw_paths(p);
    draw_marks(p);
    p->picture->clip = whole;
    return true;
}

// ---- The legend. Without a picture's height it draws nothing, and so measures itself.

static point legend_entry(canvas *picture, point *at, const char *text) {
    float width = 24 + text_width(picture, TEXT, text) + 18;
    if (at->x > LEFT_MARGIN && at->x + width > (float)picture->width)
        *at = (point){LEFT_MARGIN, at->y + ROW};
    point symbol = {at->x + 9, at->y};
    canvas_text(picture, (point){at->x + 24, at->y}, TEXT, &BLACK, text);
    at->x += width;
    return symbol;
}

static size_t count_marks(const chart *c, mark_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < c->marks.count; i++)
        count += c->marks.items[i].kind == kind;
    return count;
}

static float list_faults(const chart *c, canvas *picture, float y) {
    size_t listed = 0, faults = count_marks(c, MARK_FAULT);
    for (size_t i = 0; i < c->marks.count && listed < MOST_LISTED_FAULTS; i++)
        if (c->marks.items[i].kind == MARK_FAULT) {
            point at = {LEFT_MARGIN, y += ROW + 3};
            draw_symbol(picture, legend_entry(picture, &at, c->marks.items[i].text), MARK_FAULT,
                        ++listed);
        }
    char text[96] = "The audit found no fault.";
    if (faults > listed)
        snprintf(text, sizeof text, "And %zu more, which acdream audit lists.", faults - listed);
    if (c->audited && (faults == 0 || faults > listed))
        canvas_text(picture, (point){LEFT_MARGIN, y += ROW + 3}, TEXT, &BLACK, text);
    return y;
}

static int draw_legend(const chart *c, canvas *picture, int top) {
    static const struct {
        color ink;
        const char *name;
    } SURFACES[] = {{COLOR_GRASS, "walkable land"},  {COLOR_WATER, "water"},
                    {COLOR_FLOOR, "walkable floor"}, {COLOR_TOP, "top of an object"},
                    {COLOR_STEEP, "too steep"},      {COLOR_UNREACHABLE, "never entered"}};
    point at = {LEFT_MARGIN, (float)top + ROW};
    bool has_land = false;
    for (size_t i = 0; i < c->panels.count; i++)
        has_land |= c->panels.items[i].has_ground;
    for (size_t i = has_land ? 0 : 2; i < LENGTH_OF(SURFACES) - !c->audited; i++)
        canvas_box(picture, around(legend_entry(picture, &at, SURFACES[i].name), 16, 12),
                   SURFACES[i].ink, 1);
    for (mark_kind kind = MARK_PLACE; kind < MARK_FAULT; kind++)
        if (count_marks(c, kind) > 0)
            draw_symbol(picture, legend_entry(picture, &at, MARKS[kind].name), kind, 0);
    for (size_t i = 0; i < c->path_names.count; i++)
        canvas_box(picture, around(legend_entry(picture, &at, c->path_names.items[i]), 16, 3),
                   PATH_COLORS[i % LENGTH_OF(PATH_COLORS)], 1);
    at = (point){LEFT_MARGIN, at.y + ROW + 2};
    float x = canvas_text(picture, at, TEXT, &GREY,
                          "North is up. Axes are metres, as in a /loc. Rooms show their cell.");
    if (c->path_names.count > 0)
        canvas_text(picture, (point){at.x + x, at.y}, TEXT, &GREY,
                    " A path runs from a square to a ring, dotted in the air.");
    return (int)list_faults(c, picture, at.y) + ROW;
}

// ---- Layout

static int larger(int a, int b) {
    return a > b ? a : b;
}

// Rows from left to right, with small panels stacked. Returns how much of the page they take.
static rectangle lay_out(const chart *c, float size, viewport *views) {
    float widest = (size + LEFT_MARGIN + GAP + 1) * (c->panels.count > 4 ? 3.0f : 2.0f);
    rectangle used = {.right = LEAST_PAGE_WIDTH}, column = {0};
    for (size_t i = 0; i < c->panels.count; i++) {
        const chart_panel *panel = &c->panels.items[i];
        float east = panel->bounds.max.x - panel->bounds.min.x,
              north = panel->bounds.max.y - panel->bounds.min.y;
        float scale = fminf(size / fmaxf(east, north), MOST_SCALE * size / 1200);
        int width = (int)ceilf(east * scale), height = (int)ceilf(north * scale);
        int wide = LEFT_MARGIN + larger(width, LEAST_PANEL_WIDTH) + GAP;
        int tall = TOP_MARGIN + height + BOTTOM_MARGIN;
        if (column.bottom + tall > used.bottom) {
            bool new_row = column.right > 0 && (float)(column.right + wide) > widest;
            int x = new_row ? 0 : column.right, y = new_row ? used.bottom : column.top;
            column = (rectangle){x, y, x, y};
        }
        int left = column.left + LEFT_MARGIN, top = column.bottom + TOP_MARGIN;
        views[i] = (viewport){(int)i, panel, {left, top, left + width, top + height}, scale};
        column.right = larger(column.right, column.left + wide);
        column.bottom += tall;
        used =
            (rectangle){0, 0, larger(used.right, column.right), larger(used.bottom, column.bottom)};
    }
    return used;
}

static bool draw_page(page *p, int size, viewport *views) {
    const chart *c = p->chart;
    rectangle used;
    while (used = lay_out(c, (float)size, views),
           (float)used.right * (float)used.bottom > MOST_PIXELS && size > 1)
        size = size * 3 / 4;
    if (!canvas_create(p->picture, used.right, 1))
        return false;
    int height = draw_legend(c, p->picture, used.bottom);
    canvas_free(p->picture);
    if (!canvas_create(p->picture, used.right, height))
        return false;
    draw_legend(c, p->picture, used.bottom);
    for (size_t i = 0; i < c->panels.count; i++) {
        p->view = views[i];
        if (!draw_panel(p))
            return false;
    }
    return true;
}

bool chart_draw(const chart *c, int size, canvas *picture) {
    page p = {c, .picture = picture};
    viewport *views = calloc(c->panels.count + 1, sizeof *views);
    bool drawn = views && draw_page(&p, size, views);
    free(views);
    return drawn;
}
