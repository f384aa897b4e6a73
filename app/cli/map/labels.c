// Symbols and their labels. The weightiest are labelled first, and a label that would cover
// another, or a symbol, is left out.
#include "cli/map/page.h"

#include "math/vec.h"

#include <stdlib.h>
#include <string.h>

enum {
    LABEL_TEXT = 160,
    LONGEST_NAME = 36,
    RECENT_LABELS = 64,
    NUMBER_RINGS = 8,
};

#define RING_WIDTH 10.0f
#define LABEL_HEIGHT 13.0f
#define REPEAT_DISTANCE 150.0f // Nearer than this, one label does for all of one name and kind.

// What a pixel of the panel is used for.
enum {
    SPACE_FREE,
    SPACE_PATH,
    SPACE_TAKEN,
};

typedef struct {
    const map_page *page;
    const acd_map_viewport *view;
    uint8_t *space;                         // For each pixel of the panel.
    const page_mark *recent[RECENT_LABELS]; // That have a label.
    size_t label_count;
} labeller;

acd_pixel_box pixels_around(acd_pixel middle, float width, float height) {
    return (acd_pixel_box){(int)floorf(middle.x - width / 2), (int)floorf(middle.y - height / 2),
                           (int)(middle.x + width / 2) + 1, (int)(middle.y + height / 2) + 1};
}

float text_width(const map_page *p, float size, const char *text) {
    return draw_text(p->font, NULL, (acd_pixel){0, 0}, size, 0, text);
}

void draw_centered(const map_page *p, const acd_picture *on, acd_pixel at, uint32_t color,
                   const char *text) {
    at.x -= text_width(p, SMALL_TEXT, text) / 2;
    draw_text(p->font, on, at, SMALL_TEXT, color, text);
}

void draw_numbered(const map_page *p, const acd_picture *on, acd_pixel at,
                   const acd_map_mark *mark) {
    char text[16];
    snprintf(text, sizeof text, "%u", mark->number);
    acd_draw_symbol(on, at, mark, mark->number < 100 ? 1 : 1.3f);
    draw_centered(p, on, at, WHITE, text);
}

// ---- Space

static uint8_t *space_at(const labeller *l, int x, int y) {
    return &l->space[(size_t)y * (size_t)l->view->picture.width + (size_t)x];
}

// The paths have been drawn, and are known by their colours.
static void find_paths(labeller *l) {
    const acd_picture *panel = &l->view->picture;
    size_t colors = (size_t)min_int((int)l->page->content->path_count, PATH_COLOR_COUNT);
    for (size_t i = 0; i < colors; i++) {
        uint32_t color = path_color(i);
        uint8_t bytes[3] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
        for (int y = 0; y < panel->height; y++)
            for (int x = 0; x < panel->width; x++)
                if (memcmp(panel->pixels + (size_t)y * panel->stride + (size_t)x * 3, bytes, 3) ==
                    0)
                    *space_at(l, x, y) = SPACE_PATH;
    }
}

static void take(labeller *l, acd_pixel_box area) {
    const acd_picture *panel = &l->view->picture;
    for (int y = max_int(area.top, 0); y < min_int(area.bottom, panel->height); y++)
        for (int x = max_int(area.left, 0); x < min_int(area.right, panel->width); x++)
            *space_at(l, x, y) = SPACE_TAKEN;
}

// Takes the space, if it is in the panel and has no use beyond `allowed`.
static bool claim(labeller *l, acd_pixel_box wanted, int allowed) {
    const acd_picture *panel = &l->view->picture;
    if (wanted.left < 0 || wanted.top < 0 || wanted.right > panel->width ||
        wanted.bottom > panel->height)
        return false;
    for (int y = wanted.top; y < wanted.bottom; y++)
        for (int x = wanted.left; x < wanted.right; x++)
            if (*space_at(l, x, y) > allowed)
                return false;
    take(l, wanted);
    return true;
}

// Looks for space on each side of a symbol, and then at each corner.
static bool claim_beside(labeller *l, acd_pixel at, float gap, acd_pixel size, int allowed,
                         acd_pixel *middle) {
    static const acd_pixel SIDES[] = {{1, 0},  {-1, 0},  {0, -1}, {0, 1},
                                      {1, -1}, {-1, -1}, {1, 1},  {-1, 1}};
    float margin = size.x / 2 + 1;
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        *middle = (acd_pixel){at.x + SIDES[i].x * (gap + size.x / 2),
                              at.y + SIDES[i].y * (gap + size.y / 2)};
        if (SIDES[i].x == 0) // Above or below, it may slide in from the panel's edge.
            middle->x = fmaxf(fminf(middle->x, (float)l->view->picture.width - margin), margin);
        if (claim(l, pixels_around(*middle, size.x, size.y), allowed))
            return true;
    }
    return false;
}

// In rings that widen, and only then over a path, if that is allowed.
static bool claim_near(labeller *l, acd_pixel at, float gap, int rings, acd_pixel size, int allowed,
                       acd_pixel *middle) {
    const acd_picture *panel = &l->view->picture;
    if (!(at.x >= 0 && at.y >= 0 && at.x <= (float)panel->width && at.y <= (float)panel->height))
        return false;
    for (int use = SPACE_FREE; use <= allowed; use++)
        for (int ring = 0; ring < rings; ring++)
            if (claim_beside(l, at, gap + (float)ring * RING_WIDTH, size, use, middle))
                return true;
    return false;
}

static acd_pixel pixel_of(const labeller *l, const page_mark *m) {
    return acd_map_pixel(l->view, &m->mark.position);
}

// ---- Words

static void add_text(char text[LABEL_TEXT], const char *more) {
    size_t used = strlen(text);
    snprintf(text + used, LABEL_TEXT - used, "%s%s", used > 0 && *more ? " " : "", more);
}

static void add_needs(char text[LABEL_TEXT], acd_mark_kind kind, const acd_traits *traits) {
    char need[64] = "";
    if (kind == ACD_MARK_LOCKED_DOOR && *traits->key)
        snprintf(need, sizeof need, "(key %.30s)", traits->key);
    else if (kind == ACD_MARK_LIMITED_PORTAL && traits->most_level > 0)
        snprintf(need, sizeof need, "(level %d to %u)", max_int((int)traits->least_level, 1),
                 traits->most_level);
    else if (kind == ACD_MARK_LIMITED_PORTAL && traits->least_level > 1)
        snprintf(need, sizeof need, "(level %u+)", traits->least_level);
    add_text(text, need);
    if (kind == ACD_MARK_LIMITED_PORTAL && *traits->flag)
        add_text(text, "(quest)");
}

static void write_label(const page_content *c, const page_mark *m, char text[LABEL_TEXT]) {
    const acd_map_mark *mark = &m->mark;
    *text = 0;
    if (mark->kind == ACD_MARK_NODE) {
        snprintf(text, LABEL_TEXT, "%u", mark->number);
        return;
    }
    // A door that is called Door needs no label.
    bool is_plain = !m->link && same_word(mark->text, acd_mark_get_look(mark->kind)->name);
    size_t length = is_plain ? 0 : strlen(mark->text);
    size_t kept = 0;
    while (kept < length && kept < LONGEST_NAME)
        kept += (size_t)max_int((int)utf8_length(mark->text + kept), 1);
    snprintf(text, LABEL_TEXT, "%.*s%s", (int)kept, mark->text, kept < length ? "..." : "");
    if (mark->id)
        add_needs(text, mark->kind, acd_scene_get_entry(c->scene, mark->id - 1)->traits);
    if (m->link) {
        char link[24];
        snprintf(link, sizeof link, "[link %u]", m->link);
        add_text(text, link);
    }
}

// ---- Labels

static bool is_repeat(const labeller *l, const page_mark *m) {
    acd_pixel at = pixel_of(l, m);
    for (size_t i = 0; i < l->label_count && i < RECENT_LABELS; i++) {
        const page_mark *known = l->recent[i];
        acd_pixel there = pixel_of(l, known);
        if (known->mark.kind == m->mark.kind && known->mark.number == m->mark.number &&
            known->link == m->link && strcmp(known->mark.text, m->mark.text) == 0 &&
            hypotf(there.x - at.x, there.y - at.y) < REPEAT_DISTANCE)
            return true;
    }
    return false;
}

// The world has thousands of portals, which are dots under all else.
static bool is_backdrop(const labeller *l, const page_mark *m) {
    return l->page->content->is_world && m->mark.kind < ACD_MARK_TOWN;
}

static void label_mark(labeller *l, const page_mark *m) {
    const acd_mark_look *look = acd_mark_get_look(m->mark.kind);
    char text[LABEL_TEXT];
    write_label(l->page->content, m, text);
    if (!*text || is_backdrop(l, m) || is_repeat(l, m))
        return;
    float width = text_width(l->page, SMALL_TEXT, text) + 4;
    acd_pixel middle;
    bool matters = m->mark.kind >= ACD_MARK_DOOR;
    if (!claim_near(l, pixel_of(l, m), look->width / 2 + 3, matters ? 2 : 1,
                    (acd_pixel){width, LABEL_HEIGHT}, matters ? SPACE_PATH : SPACE_FREE, &middle))
        return;
    acd_draw_box(&l->view->picture, pixels_around(middle, width, LABEL_HEIGHT), WHITE, 0.75f);
    draw_centered(l->page, &l->view->picture, middle, look->color, text);
    l->recent[l->label_count++ % RECENT_LABELS] = m;
}

// A number is never left out: it moves aside, on a line to its place, or at worst lies there.
static acd_pixel place_number(labeller *l, const page_mark *m) {
    const acd_mark_look *look = acd_mark_get_look(m->mark.kind);
    acd_pixel at = pixel_of(l, m), middle;
    if (!claim_near(l, at, 11, NUMBER_RINGS, (acd_pixel){look->width + 2, look->width + 2},
                    SPACE_PATH, &middle))
        return at;
    acd_draw_line(&l->view->picture, at, middle, &(acd_pen){look->color, .width = 1.5f});
    acd_draw_line(&l->view->picture, at, at, &(acd_pen){look->color, .width = 5});
    return middle;
}

// In its middle or just below, if it fits.
static void label_room(labeller *l, const acd_map_room *room) {
    char text[8];
    snprintf(text, sizeof text, "%04X", room->id & 0xFFFF);
    acd_pixel a = acd_map_pixel(l->view,
                                &(acd_position){l->view->corner.cell, .origin = room->min}),
              b = acd_map_pixel(l->view,
                                &(acd_position){l->view->corner.cell, .origin = room->max});
    float width = text_width(l->page, SMALL_TEXT, text);
    for (int row = 0; row < 2 && b.x - a.x > width && a.y - b.y > 14 + 26 * (float)row; row++) {
        acd_pixel middle = {(a.x + b.x) / 2, (a.y + b.y) / 2 + 14 * (float)row};
        if (claim(l, pixels_around(middle, width, 10), SPACE_FREE)) {
            draw_centered(l->page, &l->view->picture, middle, GREY, text);
            return;
        }
    }
}

// ---- A panel. The marks are sorted by kind.

static void draw_symbols(labeller *l) {
    const page_content *c = l->page->content;
    for (size_t i = 0; i < c->marks.count; i++) {
        const page_mark *m = &c->marks.items[i];
        if (m->floor != l->view->floor || is_listed(&m->mark) || is_backdrop(l, m))
            continue;
        float width = acd_mark_get_look(m->mark.kind)->width;
        acd_draw_symbol(&l->view->picture, pixel_of(l, m), &m->mark, 1);
        take(l, pixels_around(pixel_of(l, m), width, width));
    }
}

static void draw_numbers(labeller *l) {
    const page_content *c = l->page->content;
    for (size_t i = 0; i < c->marks.count; i++) {
        const page_mark *m = &c->marks.items[i];
        if (m->floor == l->view->floor && is_listed(&m->mark))
            draw_numbered(l->page, &l->view->picture, place_number(l, m), &m->mark);
    }
}

// From the last kind down to the first.
static void label_kinds(labeller *l, acd_mark_kind first, acd_mark_kind last) {
    const page_content *c = l->page->content;
    for (int kind = (int)last; kind >= (int)first; kind--)
        for (size_t i = 0; i < c->marks.count; i++) {
            const page_mark *m = &c->marks.items[i];
            if ((int)m->mark.kind == kind && m->floor == l->view->floor)
                label_mark(l, m);
        }
}

bool draw_marks(const map_page *p, const acd_map_viewport *view) {
    const acd_map *map = p->content->map;
    labeller l = {p, view,
                  calloc((size_t)view->picture.width * (size_t)view->picture.height + 1, 1)};
    if (!l.space)
        return false;
    find_paths(&l);
    draw_symbols(&l);
    draw_numbers(&l);
    label_kinds(&l, ACD_MARK_DOOR, ACD_MARK_NODE);
    for (size_t i = 0; acd_map_get_room(map, i); i++)
        if (acd_map_get_room(map, i)->floor == view->floor)
            label_room(&l, acd_map_get_room(map, i));
    label_kinds(&l, ACD_MARK_THING, ACD_MARK_ARRIVAL);
    free(l.space);
    return true;
}
