// Panels side by side, one for each floor, and a legend under them.
#include "cli/map_page.h"

#include "cli/lettering.h"

#include <stdlib.h>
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
    BLACK = ACD_COLOR_INK,
    GREY = 0x666A72,
    WHITE = 0xFFFFFF,
};

#define SMALL_TEXT 11.0f
#define TEXT 13.0f
#define TITLE_TEXT 17.0f
#define MOST_PIXELS 6e7f

static const uint32_t PATH_COLORS[] = {ACD_COLOR_PATH, 0xE06A00, 0x008A74, 0xC2258C};
static const struct {
    uint32_t color;
    float width;
    const char *name;
} MARKS[] = {{0x555A64, 5, "named place"}, {0x8A4B12, 9, "door"},     {0x8A2BE2, 12, "portal"},
             {0x0A8F3C, 9, "arrival"},     {0xB8860B, 8, "creature"}, {0xD21F1F, 19, "fault"}};
static_assert(COUNT_OF(MARKS) == MARK_FAULT + 1, "a look for each kind of mark");

typedef struct {
    acd_map_viewport view;
    int left, top; // On the page.
} page_panel;

typedef struct {
    page_content *content;
    typeface *font;
    acd_picture *whole;
    const acd_map_viewport *view;     // Of the panel being drawn.
    acd_pixel_box taken[MOST_LABELS]; // By its marks and labels.
    int taken_count;
} map_page;

// ---- Labels

// Takes the space, if it is in the panel and free.
static bool claim(map_page *p, acd_pixel_box wanted) {
    const acd_picture *panel = &p->view->picture;
    if (p->taken_count == MOST_LABELS || wanted.left < 0 || wanted.top < 0 ||
        wanted.right > panel->width || wanted.bottom > panel->height)
        return false;
    for (const acd_pixel_box *r = p->taken; r < p->taken + p->taken_count; r++)
        if (wanted.right > r->left && r->right > wanted.left && wanted.bottom > r->top &&
            r->bottom > wanted.top)
            return false;
    p->taken[p->taken_count++] = wanted;
    return true;
}

static acd_pixel_box around(acd_pixel middle, float width, float height) {
    return (acd_pixel_box){(int)floorf(middle.x - width / 2), (int)floorf(middle.y - height / 2),
                           (int)(middle.x + width / 2) + 1, (int)(middle.y + height / 2) + 1};
}

static float text_width(const map_page *p, float size, const char *text) {
    return draw_text(p->font, NULL, (acd_pixel){0, 0}, size, 0, text);
}

static void centered(const map_page *p, const acd_picture *on, acd_pixel at, uint32_t color,
                     const char *text) {
    at.x -= text_width(p, SMALL_TEXT, text) / 2;
    draw_text(p->font, on, at, SMALL_TEXT, color, text);
}

// On the first side that is free; a label with none is left out.
static void label_mark(map_page *p, const page_mark *mark) {
    static const acd_pixel SIDES[] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}};
    acd_pixel at = acd_map_pixel(p->view, &mark->position);
    float width = text_width(p, SMALL_TEXT, mark->text) + 4, gap = MARKS[mark->kind].width / 2 + 3;
    for (size_t i = 0; *mark->text && i < COUNT_OF(SIDES); i++) {
        acd_pixel middle = {at.x + SIDES[i].x * (gap + width / 2), at.y + SIDES[i].y * (gap + 7)};
        if (claim(p, around(middle, width, 13))) {
            acd_draw_box(&p->view->picture, around(middle, width, 13), WHITE, 0.7f);
            centered(p, &p->view->picture, middle, MARKS[mark->kind].color, mark->text);
            return;
        }
    }
}

// Of a point in the coordinates of the panel's floor.
static acd_pixel pixel_of(const map_page *p, acd_vec3 at) {
    return acd_map_pixel(p->view, &(acd_position){p->view->corner.cell, .origin = at});
}

// In its middle or just below, if it fits.
static void label_room(map_page *p, const acd_map_room *room) {
    char text[8];
    snprintf(text, sizeof text, "%04X", room->id & 0xFFFF);
    acd_pixel a = pixel_of(p, room->min), b = pixel_of(p, room->max);
    float width = text_width(p, SMALL_TEXT, text);
    for (int row = 0; row < 2 && b.x - a.x > width && a.y - b.y > 14 + 26 * (float)row; row++) {
        acd_pixel middle = {(a.x + b.x) / 2, (a.y + b.y) / 2 + 14 * (float)row};
        if (claim(p, around(middle, width, 10))) {
            centered(p, &p->view->picture, middle, GREY, text);
            return;
        }
    }
}

// ---- Marks

// Only a fault shows its number.
static void draw_symbol(const map_page *p, const acd_picture *on, acd_pixel at, mark_kind kind,
                        size_t number) {
    char text[24];
    snprintf(text, sizeof text, "%zu", number);
    acd_draw_mark(on, at, &(acd_pen){MARKS[kind].color, .width = MARKS[kind].width});
    if (kind == MARK_FAULT)
        centered(p, on, at, WHITE, text);
}

static bool is_in_panel(const map_page *p, const page_mark *mark) {
    return acd_map_find_floor(p->content->map, &mark->position) == p->view->floor;
}

// Later marks are drawn over earlier ones, and are labelled first.
static void draw_marks(map_page *p) {
    const page_content *c = p->content;
    size_t faults = 0;
    p->taken_count = 0;
    for (size_t i = 0; i < c->marks.count; i++) {
        const page_mark *mark = &c->marks.items[i];
        if (mark->kind == MARK_FAULT)
            faults++;
        if (!is_in_panel(p, mark))
            continue;
        acd_pixel at = acd_map_pixel(p->view, &mark->position);
        draw_symbol(p, &p->view->picture, at, mark->kind, faults);
        claim(p, around(at, MARKS[mark->kind].width, MARKS[mark->kind].width));
    }
    for (size_t i = 0; acd_map_get_room(c->map, i); i++)
        if (acd_map_get_room(c->map, i)->floor == p->view->floor)
            label_room(p, acd_map_get_room(c->map, i));
    for (size_t i = c->marks.count; i > 0; i--) {
        const page_mark *mark = &c->marks.items[i - 1];
        if (mark->kind != MARK_FAULT && is_in_panel(p, mark))
            label_mark(p, mark);
    }
}

// ---- The frame

static void draw_axes(const map_page *p, const page_panel *panel, const acd_map_floor *floor) {
    float left = (float)panel->left, top = (float)panel->top;
    int right = panel->left + p->view->picture.width, bottom = panel->top + p->view->picture.height;
    int spacing = floor->ground ? 3 : 5; // Lines then fall on land cells, or on rooms.
    while ((float)spacing * p->view->scale < 56)
        spacing *= 2;
    char text[16];
    for (int east = (int)ceilf(floor->min.x / (float)spacing) * spacing;
         (float)east <= floor->max.x; east += spacing) {
        snprintf(text, sizeof text, "%d", east);
        float x = left + pixel_of(p, v3((float)east, 0, 0)).x;
        acd_draw_box(p->whole, (acd_pixel_box){(int)x, panel->top, (int)x + 1, bottom}, BLACK,
                     0.1f);
        centered(p, p->whole, (acd_pixel){x, (float)bottom + 11}, GREY, text);
    }
    for (int north = (int)ceilf(floor->min.y / (float)spacing) * spacing;
         (float)north <= floor->max.y; north += spacing) {
        snprintf(text, sizeof text, "%d", north);
        float y = top + pixel_of(p, v3(0, (float)north, 0)).y;
        acd_draw_box(p->whole, (acd_pixel_box){panel->left, (int)y, right, (int)y + 1}, BLACK,
                     0.1f);
        centered(p, p->whole, (acd_pixel){left - 6 - text_width(p, SMALL_TEXT, text) / 2, y}, GREY,
                 text);
    }
}

static void draw_title(const map_page *p, const page_panel *panel, const acd_map_floor *floor) {
    char title[160], levels[64];
    // Adding 0 makes 0 of -0.
    double lowest = round((double)floor->lowest * 10) / 10 + 0.0,
           highest = round((double)floor->highest * 10) / 10 + 0.0;
    snprintf(levels, sizeof levels, lowest == highest ? "%g" : "%g to %g", lowest, highest);
    uint32_t id = floor->landblock >> 16;
    if (floor->ground)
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

static acd_status draw_panel(map_page *p, page_panel *panel, acd_error *error) {
    page_content *c = p->content;
    acd_picture *part = &panel->view.picture;
    assert(panel->left + part->width <= p->whole->width &&
           panel->top + part->height <= p->whole->height);
    part->stride = (uint32_t)p->whole->width * 3;
    part->pixels = p->whole->pixels + (size_t)panel->top * part->stride + (size_t)panel->left * 3;
    p->view = &panel->view;
    acd_status status = acd_map_draw(c->map, p->view, error);
    if (status != ACD_OK)
        return status;
    const acd_map_floor *floor = acd_map_get_floor(c->map, (size_t)p->view->floor);
    draw_axes(p, panel, floor);
    draw_title(p, panel, floor);
    for (size_t i = 0; i < c->path_count; i++) {
        acd_pen pen = {.color = PATH_COLORS[i % COUNT_OF(PATH_COLORS)]};
        c->paths[i].is_shown |= acd_map_draw_path(c->map, p->view, c->paths[i].path, &pen);
    }
    draw_marks(p);
    return ACD_OK;
}

// ---- The legend. On a page without height it draws nothing, and so measures itself.

// Moves `at` past the text, and returns where its symbol goes.
static acd_pixel legend_entry(const map_page *p, acd_pixel *at, const char *text) {
    float width = 24 + text_width(p, TEXT, text) + 18;
    if (at->x > LEFT_MARGIN && at->x + width > (float)p->whole->width)
        *at = (acd_pixel){LEFT_MARGIN, at->y + ROW};
    acd_pixel symbol = {at->x + 9, at->y};
    draw_text(p->font, p->whole, (acd_pixel){at->x + 24, at->y}, TEXT, BLACK, text);
    at->x += width;
    return symbol;
}

static void legend_swatch(const map_page *p, acd_pixel *at, uint32_t color, float height,
                          const char *text) {
    acd_draw_box(p->whole, around(legend_entry(p, at, text), 16, height), color, 1);
}

static size_t count_marks(const page_content *c, mark_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < c->marks.count; i++)
        if (c->marks.items[i].kind == kind)
            count++;
    return count;
}

// Below the row at `y`. Returns the last row's.
static float list_faults(const map_page *p, float y) {
    const page_content *c = p->content;
    size_t listed = 0, faults = count_marks(c, MARK_FAULT);
    for (size_t i = 0; i < c->marks.count && listed < MOST_LISTED_FAULTS; i++) {
        if (c->marks.items[i].kind != MARK_FAULT)
            continue;
        y += ROW + 3;
        listed++;
        acd_pixel symbol = legend_entry(p, &(acd_pixel){LEFT_MARGIN, y}, c->marks.items[i].text);
        draw_symbol(p, p->whole, symbol, MARK_FAULT, listed);
    }
    if (!c->audited || (faults > 0 && faults == listed))
        return y;
    char text[96] = "The audit found no fault.";
    if (faults > listed)
        snprintf(text, sizeof text, "And %zu more, which acdream audit lists.", faults - listed);
    y += ROW + 3;
    draw_text(p->font, p->whole, (acd_pixel){LEFT_MARGIN, y}, TEXT, BLACK, text);
    return y;
}

// Returns where the page ends.
static int draw_legend(const map_page *p, int top) {
    const page_content *c = p->content;
    acd_pixel at = {LEFT_MARGIN, (float)top + ROW};
    bool has_land = false;
    for (size_t i = 0; i < c->floor_count; i++)
        has_land = has_land || acd_map_get_floor(c->map, i)->ground;
    if (has_land) {
        legend_swatch(p, &at, ACD_COLOR_LAND, 12, "walkable land");
        legend_swatch(p, &at, ACD_COLOR_WATER, 12, "water");
    }
    legend_swatch(p, &at, ACD_COLOR_FLOOR, 12, "walkable floor");
    legend_swatch(p, &at, ACD_COLOR_OBJECT, 12, "top of an object");
    legend_swatch(p, &at, ACD_COLOR_STEEP, 12, "too steep");
    if (c->audited)
        legend_swatch(p, &at, ACD_COLOR_UNREACHABLE, 12, "never entered");
    for (mark_kind kind = MARK_PLACE; kind < MARK_FAULT; kind++)
        if (count_marks(c, kind) > 0)
            draw_symbol(p, p->whole, legend_entry(p, &at, MARKS[kind].name), kind, 0);
    for (size_t i = 0; i < c->path_count; i++) {
        const char *slash = strrchr(c->paths[i].file, '/');
        legend_swatch(p, &at, PATH_COLORS[i % COUNT_OF(PATH_COLORS)], 3,
                      slash ? slash + 1 : c->paths[i].file);
    }
    at = (acd_pixel){LEFT_MARGIN, at.y + ROW + 2};
    at.x += draw_text(p->font, p->whole, at, TEXT, GREY,
                      "North is up. Axes are metres, as in a /loc. Rooms show their cell.");
    if (c->path_count > 0)
        draw_text(p->font, p->whole, at, TEXT, GREY,
                  " A path runs from a square to a ring, dotted in the air.");
    return (int)list_faults(p, at.y) + ROW;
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
