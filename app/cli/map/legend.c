// Under the panels: what the colours and symbols mean, and a line for each numbered mark.
#include "cli/map/page.h"

#include <string.h>

enum {
    ROW = 20,
    SYMBOL_WIDTH = 26,
    RIGHT_MARGIN = 18,
    MOST_LISTED = 30, // Of each kind.
};

// Moves `at` past the text, and returns where its symbol goes.
static acd_pixel add_entry(const map_page *p, acd_pixel *at, const char *text) {
    float width = SYMBOL_WIDTH + text_width(p, TEXT, text) + RIGHT_MARGIN;
    if (at->x > LEFT_MARGIN && at->x + width > (float)p->whole->width)
        *at = (acd_pixel){LEFT_MARGIN, at->y + ROW};
    acd_pixel symbol = {at->x + 9, at->y};
    draw_text(p->font, p->whole, (acd_pixel){at->x + SYMBOL_WIDTH, at->y}, TEXT, BLACK, text);
    at->x += width;
    return symbol;
}

static void add_swatch(const map_page *p, acd_pixel *at, uint32_t color, const char *text) {
    acd_draw_box(p->whole, pixels_around(add_entry(p, at, text), 16, 12), color, 1);
}

static void add_line(const map_page *p, acd_pixel *at, acd_pen pen, const char *text) {
    acd_pixel middle = add_entry(p, at, text);
    acd_draw_line(p->whole, (acd_pixel){middle.x - 9, middle.y},
                  (acd_pixel){middle.x + 9, middle.y}, &pen);
}

// Broken between words at the page's edge. Returns the height of its last row.
static float add_paragraph(const map_page *p, acd_pixel start, uint32_t color, const char *text) {
    acd_pixel at = start;
    while (*text) {
        char word[256];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(text, " ") + 1, text);
        text += strlen(word);
        if (at.x > start.x &&
            at.x + text_width(p, TEXT, word) + RIGHT_MARGIN > (float)p->whole->width)
            at = (acd_pixel){start.x, at.y + ROW - 3};
        at.x += draw_text(p->font, p->whole, at, TEXT, color, word);
    }
    return at.y;
}

static void add_grounds(const map_page *p, acd_pixel *at) {
    const page_content *c = p->content;
    if (c->is_world) {
        if (acd_map_get_floor(c->map, 0)->landblock_count == 0)
            return;
        add_swatch(p, at, ACD_COLOR_LAND, "low land");
        add_swatch(p, at, ACD_COLOR_HIGHLAND, "high land");
        add_swatch(p, at, ACD_COLOR_WATER, "water");
        add_swatch(p, at, ACD_COLOR_SEA, "open sea");
        return;
    }
    bool has_land = false;
    for (size_t i = 0; i < c->floor_count; i++)
        has_land = has_land || acd_map_get_floor(c->map, i)->ground;
    if (has_land) {
        add_swatch(p, at, ACD_COLOR_LAND, "walkable land");
        add_swatch(p, at, ACD_COLOR_WATER, "water");
    }
    add_swatch(p, at, ACD_COLOR_FLOOR, "walkable floor");
    add_swatch(p, at, ACD_COLOR_OBJECT, "top of an object");
    add_swatch(p, at, ACD_COLOR_STEEP, "too steep");
    if (c->audited)
        add_swatch(p, at, ACD_COLOR_UNREACHABLE, "never entered");
}

// One for each kind on the page. The marks are sorted by kind.
static void add_symbols(const map_page *p, acd_pixel *at) {
    const page_content *c = p->content;
    bool has_hidden = false;
    for (size_t i = 0; i < c->marks.count; i++) {
        acd_mark_kind kind = c->marks.items[i].mark.kind;
        has_hidden |= c->marks.items[i].mark.hidden;
        if (i > 0 && c->marks.items[i - 1].mark.kind == kind)
            continue;
        acd_map_mark sample = {"", kind};
        bool is_small = is_listed(&sample) || (c->is_world && kind < ACD_MARK_TOWN);
        acd_draw_symbol(p->whole, add_entry(p, at, acd_mark_get_look(kind)->name), &sample,
                        is_small ? 0.6f : 1);
    }
    if (has_hidden && !c->is_world)
        acd_draw_symbol(p->whole, add_entry(p, at, "hollow: hidden from players"),
                        &(acd_map_mark){"", ACD_MARK_PORTAL, .hidden = true}, 1);
    if (c->links.count > 0)
        add_line(p, at, link_pen(), "link to what it works");
}

static const char *note_of(const page_content *c) {
    if (c->is_world && acd_map_get_floor(c->map, 0)->landblock_count == 0)
        return "North is up. The land is left out, since no data files are named.";
    if (c->is_world)
        return "North is up. Axes are map coordinates. A dungeon is drawn beside the way, not "
               "where it lies.";
    if (c->path_count > 0)
        return "North is up. Axes are metres, as in a /loc. Rooms show their cell. A path runs "
               "from a square to a ring, dotted in the air.";
    return "North is up. Axes are metres, as in a /loc. Rooms show their cell.";
}

// Below the row at `y`. Returns the last row's.
static float list_kind(const map_page *p, acd_mark_kind kind, float y) {
    const page_content *c = p->content;
    size_t count = 0;
    for (size_t i = 0; i < c->marks.count; i++) {
        const acd_map_mark *mark = &c->marks.items[i].mark;
        if (mark->kind != kind)
            continue;
        count++;
        if (count > MOST_LISTED)
            continue;
        y += ROW + 3;
        draw_numbered(p, p->whole, (acd_pixel){LEFT_MARGIN + 9, y}, mark);
        y = add_paragraph(p, (acd_pixel){LEFT_MARGIN + SYMBOL_WIDTH, y}, BLACK, mark->text);
    }
    char text[96] = "";
    if (count > MOST_LISTED)
        snprintf(text, sizeof text, "And %zu more of that kind%s.", count - MOST_LISTED,
                 kind == ACD_MARK_FAULT ? ", which acdream audit lists" : "");
    else if (count == 0 && kind == ACD_MARK_FAULT && c->audited)
        snprintf(text, sizeof text, "The audit found no fault.");
    return *text ? add_paragraph(p, (acd_pixel){LEFT_MARGIN, y + ROW + 3}, BLACK, text) : y;
}

int draw_legend(const map_page *p, int top) {
    const page_content *c = p->content;
    acd_pixel at = {LEFT_MARGIN, (float)top + ROW};
    add_grounds(p, &at);
    add_symbols(p, &at);
    for (size_t i = 0; i < c->path_count; i++) {
        const char *slash = strrchr(c->paths[i].name, '/');
        add_line(p, &at, (acd_pen){.color = path_color(i)}, slash ? slash + 1 : c->paths[i].name);
    }
    if (c->is_world && c->path_count > 0)
        add_line(p, &at, (acd_pen){ACD_COLOR_HOP, .width = 2.5f, .dash = 10},
                 "by portal or recall");
    float y = add_paragraph(p, (acd_pixel){LEFT_MARGIN, at.y + ROW + 2}, GREY, note_of(c));
    for (acd_mark_kind kind = ACD_MARK_STEP; kind <= ACD_MARK_FAULT; kind++)
        y = list_kind(p, kind, y);
    return (int)y + ROW;
}
