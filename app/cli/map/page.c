// Panels side by side, one for each floor, and a legend under them.
#include "cli/map/page.h"

#include "format/loc.h"
#include "math/vec.h"

#include <stdlib.h>
#include <string.h>

enum {
    TOP_MARGIN = 40,
    BOTTOM_MARGIN = 28,
    GAP = 22,
    LEAST_PANEL_WIDTH = 420, // For its title.
    LEAST_PAGE_WIDTH = 900,
    LEAST_LINE_SPACING = 56,
};

#define TITLE_TEXT 17.0f
#define MOST_PIXELS 6e7f
#define CROWDED_SCALE 0.1f // With fewer pixels to a metre, the world's portals are mere dots.

typedef struct {
    acd_map_viewport view;
    int left, top; // On the page.
} page_panel;

// ---- The frame

// The lines of the grid lie at `origin` and whole `spacing`s from it, in the floor's metres.
typedef struct {
    float origin, spacing;
} page_grid;

static page_grid grid_of(const acd_map_floor *floor, float scale) {
    page_grid grid = {0, floor->ground ? 3 : 5}; // Lines then fall on land cells, or on rooms.
    if (floor->world)
        grid = (page_grid){(float)(MAP_ORIGIN * MAP_UNIT), (float)MAP_UNIT / 10};
    // The world's go by 1, 2 and 5.
    for (int i = 0; grid.spacing * scale < LEAST_LINE_SPACING; i++)
        grid.spacing *= floor->world && i % 3 == 1 ? 2.5f : 2;
    return grid;
}

// `sides` has the letters of map coordinates below zero and above it.
static void name_line(const acd_map_floor *floor, float metres, const char *sides, char text[16]) {
    if (!floor->world)
        snprintf(text, 16, "%ld", lroundf(metres));
    else if (metres == 0)
        snprintf(text, 16, "0");
    else
        snprintf(text, 16, "%.4g%c", fabs((double)metres) / MAP_UNIT, sides[metres > 0 ? 1 : 0]);
}

static void draw_axes(const map_page *p, const page_panel *panel, const acd_map_floor *floor) {
    const acd_map_viewport *view = &panel->view;
    int right = panel->left + view->picture.width, bottom = panel->top + view->picture.height;
    page_grid grid = grid_of(floor, view->scale);
    vec3 origin = {grid.origin, grid.origin, 0}, min = v3_sub(floor->min, origin),
         max = v3_sub(floor->max, origin);
    char text[16];
    for (int i = (int)ceilf(min.x / grid.spacing); (float)i * grid.spacing <= max.x; i++) {
        float east = (float)i * grid.spacing, x = (float)panel->left + (east - min.x) * view->scale;
        name_line(floor, east, "WE", text);
        acd_draw_box(p->whole, (acd_pixel_box){(int)x, panel->top, (int)x + 1, bottom}, BLACK,
                     0.1f);
        draw_centered(p, p->whole, (acd_pixel){x, (float)bottom + 11}, GREY, text);
    }
    for (int i = (int)ceilf(min.y / grid.spacing); (float)i * grid.spacing <= max.y; i++) {
        float north = (float)i * grid.spacing,
              y = (float)panel->top + (max.y - north) * view->scale;
        name_line(floor, north, "SN", text);
        acd_draw_box(p->whole, (acd_pixel_box){panel->left, (int)y, right, (int)y + 1}, BLACK,
                     0.1f);
        float x = (float)panel->left - 6 - text_width(p, SMALL_TEXT, text) / 2;
        draw_centered(p, p->whole, (acd_pixel){x, y}, GREY, text);
    }
}

static void draw_title(const map_page *p, const page_panel *panel, const acd_map_floor *floor) {
    char title[160], levels[64];
    // Adding 0 makes 0 of -0.
    double lowest = round((double)floor->lowest * 10) / 10 + 0.0,
           highest = round((double)floor->highest * 10) / 10 + 0.0;
    snprintf(levels, sizeof levels, lowest == highest ? "%g" : "%g to %g", lowest, highest);
    uint32_t id = floor->landblock >> 16;
    if (floor->world)
        snprintf(title, sizeof title, "The world");
    else if (floor->ground)
        snprintf(title, sizeof title, "0x%04X%s, ground level", id,
                 floor->landblock_count > 1 ? " and its neighbours" : "");
    else if (floor->dungeon)
        snprintf(title, sizeof title, "0x%04X, floor at z = %s", id, levels);
    else
        snprintf(title, sizeof title, "0x%04X, %s, at %s m", id,
                 lowest > 0 ? "upstairs" : "below ground", levels);
    draw_text(p->font, p->whole, (acd_pixel){(float)panel->left, (float)panel->top - 16},
              TITLE_TEXT, BLACK, title);
}

// ---- A panel

// What lies under the paths: the ground that hotspots cover, links, and the world's portals.
static void draw_backdrop(const page_content *c, const acd_map_viewport *view) {
    for (size_t i = 0; i < c->marks.count; i++) {
        const page_mark *m = &c->marks.items[i];
        if (m->floor != view->floor)
            continue;
        acd_map_draw_cover(view, &m->mark);
        if (c->is_world && m->mark.kind < ACD_MARK_TOWN)
            acd_draw_symbol(&view->picture, acd_map_pixel(view, &m->mark.position), &m->mark,
                            view->scale < CROWDED_SCALE ? 0.28f : 0.6f);
    }
    acd_pen pen = link_pen();
    for (size_t i = 0; i < c->links.count; i++) {
        const page_mark *from = &c->marks.items[c->links.items[i].from],
                        *to = &c->marks.items[c->links.items[i].to];
        if (from->floor == view->floor)
            acd_draw_line(&view->picture, acd_map_pixel(view, &from->mark.position),
                          acd_map_pixel(view, &to->mark.position), &pen);
    }
}

static acd_status draw_panel(const map_page *p, page_panel *panel, acd_error *error) {
    page_content *c = p->content;
    const acd_map_viewport *view = &panel->view;
    acd_picture *part = &panel->view.picture;
    assert(panel->left + part->width <= p->whole->width &&
           panel->top + part->height <= p->whole->height);
    part->stride = (uint32_t)p->whole->width * 3;
    part->pixels = p->whole->pixels + (size_t)panel->top * part->stride + (size_t)panel->left * 3;
    acd_status status = acd_map_draw(c->map, view, error);
    if (status != ACD_OK)
        return status;
    const acd_map_floor *floor = acd_map_get_floor(c->map, (size_t)view->floor);
    draw_axes(p, panel, floor);
    draw_title(p, panel, floor);
    draw_backdrop(c, view);
    for (size_t i = 0; i < c->path_count; i++) {
        acd_pen pen = {.color = path_color(i)};
        c->paths[i].is_shown |= acd_map_draw_path(c->map, view, c->paths[i].path, &pen);
    }
    return draw_marks(p, view) ? ACD_OK : error_no_memory(error);
}

// ---- Layout

// Rows from left to right, with small panels stacked. Returns how much of the page they take.
static acd_pixel_box lay_out(const page_content *c, uint32_t size, page_panel *panels) {
    int widest = ((int)size + LEFT_MARGIN + GAP + 1) * (c->floor_count > 4 ? 3 : 2);
    acd_pixel_box used = {.right = LEAST_PAGE_WIDTH}, column = {0};
    for (size_t i = 0; i < c->floor_count; i++) {
        page_panel *panel = &panels[i];
        acd_map_fit(c->map, (int32_t)i, size, &panel->view, NULL); // The option's range fits.
        int breadth = LEFT_MARGIN + max_int(panel->view.picture.width, LEAST_PANEL_WIDTH) + GAP;
        int tall = TOP_MARGIN + panel->view.picture.height + BOTTOM_MARGIN;
        if (column.bottom + tall > used.bottom) {
            bool new_row = column.right > 0 && column.right + breadth > widest;
            int x = new_row ? 0 : column.right, y = new_row ? used.bottom : column.top;
            column = (acd_pixel_box){x, y, x, y};
        }
        panel->left = column.left + LEFT_MARGIN;
        panel->top = column.bottom + TOP_MARGIN;
        column.right = max_int(column.right, column.left + breadth);
        column.bottom += tall;
        used.right = max_int(used.right, column.right);
        used.bottom = max_int(used.bottom, column.bottom);
    }
    return used;
}

static acd_status draw_page(map_page *p, uint32_t size, page_panel *panels, acd_error *error) {
    acd_pixel_box used = lay_out(p->content, size, panels);
    while ((float)used.right * (float)used.bottom > MOST_PIXELS && size > 1) {
        size = size * 3 / 4;
        used = lay_out(p->content, size, panels);
    }
    *p->whole = (acd_picture){.width = used.right};
    p->whole->height = draw_legend(p, used.bottom);
    size_t bytes = (size_t)p->whole->width * (size_t)p->whole->height * 3;
    p->whole->pixels = malloc(bytes);
    if (!p->whole->pixels)
        return error_no_memory(error);
    memset(p->whole->pixels, 0xFF, bytes);
    draw_legend(p, used.bottom);
    acd_status status = ACD_OK;
    for (size_t i = 0; i < p->content->floor_count && status == ACD_OK; i++)
        status = draw_panel(p, &panels[i], error);
    return status;
}

acd_status page_draw(page_content *content, uint32_t size, acd_picture *picture, acd_error *error) {
    map_page p = {content, typeface_load(), .whole = picture};
    page_panel *panels = calloc(content->floor_count + 1, sizeof *panels);
    acd_status status = panels ? draw_page(&p, size, panels, error) : error_no_memory(error);
    free(panels);
    free(p.font);
    return status;
}
