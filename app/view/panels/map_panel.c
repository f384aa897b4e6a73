#include "panels/map_panel.h"

#include "draw/camera.h"

#include <acdream/text.h>

#define OPAQUE_COLOR(rgb) (0xFF000000u | (rgb))
#define INK OPAQUE_COLOR(ACD_COLOR_INK)
#define LABEL_GROUND 0xC8FFFFFFu

enum {
    MOST_LABELS = 48,
    MOST_TRIED = 100,
};

typedef struct {
    const acd_map *map;
    acd_map_viewport viewport; // Of the canvas.
    ui_box box;
    ui_box labels[MOST_LABELS];
    size_t label_count, tried;
} map_canvas;

static ui_point point_of(const map_canvas *c, const acd_position *position) {
    acd_pixel at = acd_map_pixel(&c->viewport, position);
    return (ui_point){c->box.left + at.x, c->box.top + at.y};
}

static bool boxes_meet(ui_box a, ui_box b) {
    return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height &&
           b.top < a.top + a.height;
}

static bool is_on_floor(const map_canvas *c, const acd_position *position) {
    return position->cell && acd_map_find_floor(c->map, position) == c->viewport.floor;
}

static bool find_point(const map_canvas *c, const acd_position *position, ui_point *at) {
    *at = point_of(c, position);
    return boxes_meet(c->box, (ui_box){at->x, at->y}) && is_on_floor(c, position);
}

static bool is_free(const map_canvas *c, ui_box space) {
    if (space.left < c->box.left || space.left + space.width > c->box.left + c->box.width)
        return false;
    for (size_t i = 0; i < c->label_count; i++)
        if (boxes_meet(space, c->labels[i]))
            return false;
    return true;
}

// On either side of its point, unless it would cover another.
static void add_label(map_canvas *c, ui_point at, const char *text) {
    if (!*text || c->label_count == MOST_LABELS || c->tried == MOST_TRIED)
        return;
    c->tried++;
    float line = ui_line(), width = ui_text_width(text) + line / 2;
    ui_box space = {at.x + line / 2, at.y - line / 2, width, line};
    if (!is_free(c, space))
        space.left = at.x - line / 2 - width;
    if (!is_free(c, space))
        return;
    c->labels[c->label_count++] = space;
    ui_draw_text((ui_point){space.left + width / 2, at.y}, (ui_point){0.5f, 0.5f}, INK,
                 LABEL_GROUND, text);
}

static void draw_leg(const map_canvas *c, const acd_position *from, const acd_position *to,
                     uint32_t color) {
    ui_point a = point_of(c, from), b = point_of(c, to);
    ui_box bounds = {min_float(a.x, b.x), min_float(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
    if (boxes_meet(c->box, bounds) && (is_on_floor(c, from) || is_on_floor(c, to)))
        ui_draw_line(a, b, ui_line() / 6, color);
}

static void draw_journey(const map_canvas *c, const acd_follower *follower,
                         const acd_position *from) {
    acd_follower_state state;
    acd_follower_get_state(follower, &state);
    acd_route_info route = {0};
    if (state.route)
        acd_route_get_info(state.route, &route);
    for (uint32_t i = state.leg; i < route.leg_count; i++) {
        const acd_leg *leg = &route.legs[i];
        if (leg->kind == ACD_LEG_RUN || leg->kind == ACD_LEG_JUMP || leg->kind == ACD_LEG_PORTAL)
            draw_leg(c, from, leg->kind == ACD_LEG_PORTAL ? &leg->to : &leg->end, 0xFFD07A00);
        from = &leg->end;
    }
}

static void draw_number(map_canvas *c, const acd_position *position, size_t number, uint32_t color,
                        bool is_chosen) {
    ui_point at;
    char text[24];
    if (!find_point(c, position, &at))
        return;
    if (is_chosen)
        ui_draw_circle(at, 0.4f * ui_line(), 0, INK);
    // There may be hundreds, and a square is far cheaper than a disc.
    float half = roundf(0.2f * ui_line());
    ui_draw_box((ui_box){roundf(at.x) - half, roundf(at.y) - half, 2 * half, 2 * half}, color);
    // No label may cover the chosen one.
    if (is_chosen && c->label_count < MOST_LABELS)
        c->labels[c->label_count++] = (ui_box){at.x - ui_line() / 3, at.y, 2 * ui_line() / 3, 1};
    if (c->label_count == MOST_LABELS || c->tried == MOST_TRIED)
        return;
    snprintf(text, sizeof text, "%zu", number);
    add_label(c, at, text);
}

static void draw_route(map_canvas *c, const route_proof *route, int chosen) {
    for (size_t i = 0; i < route->legs.count; i++) {
        const proved_leg *leg = &route->legs.items[i];
        draw_leg(c, &leg->from, &leg->to, color_of_verdict(leg->verdict));
    }
    for (size_t i = 0; i < route->nodes.count; i++) {
        const proved_node *node = &route->nodes.items[i];
        draw_number(c, &node->at, i + 1, color_of_verdict(node->verdict), (int)i == chosen);
    }
}

static void draw_faults(map_canvas *c, const finding_list *list) {
    for (size_t i = 0; i < list->report.faults; i++)
        draw_number(c, &list->report.findings.items[i].position, i + 1,
                    color_of_verdict(ACD_MARK_FAILED_LEG), (int)i == list->chosen);
}

// Their symbols are in the picture. Returns the one that the pointer is on, or NULL.
static const acd_map_mark *label_marks(map_canvas *c, const mark_array *marks, ui_point pointer) {
    const acd_map_mark *pointed = NULL;
    float least = ui_line() / 2;
    for (size_t i = marks->count; i > 0; i--) {
        const acd_map_mark *mark = &marks->items[i - 1];
        ui_point at = point_of(c, &mark->position);
        if (!boxes_meet(c->box, (ui_box){at.x, at.y}))
            continue;
        if (mark->kind >= ACD_MARK_PERSON)
            add_label(c, at, mark->text);
        float gap = hypotf(at.x - pointer.x, at.y - pointer.y);
        if (gap < least) {
            least = gap;
            pointed = mark;
        }
    }
    return pointed;
}

static void draw_player(const map_canvas *c, const acd_position *here) {
    ui_point at;
    if (!find_point(c, here, &at))
        return;
    float heading = acd_heading_of_rotation(here->rotation);
    for (int is_inner = 0; is_inner < 2; is_inner++) {
        ui_point corners[3];
        for (int i = 0; i < 3; i++) {
            vec3 way = direction_of(heading + (const float[]){0, 140, 220}[i], 0);
            way = v3_scale(way, (is_inner ? 0.5f : 0.75f) * ui_line());
            corners[i] = (ui_point){at.x + way.x, at.y - way.y};
        }
        ui_draw_triangle(corners[0], corners[1], corners[2], is_inner ? 0xFF50F070 : INK);
    }
}

// The picture may have been drawn for another place or scale, until the next is done.
static void draw_picture(const map_canvas *c, const map_view *view) {
    const acd_map_viewport *drawn = &view->shown.viewport;
    ui_point corner = point_of(c, &drawn->corner);
    float stretch = c->viewport.scale / drawn->scale;
    ui_draw_picture(view->texture,
                    (ui_box){corner.x, corner.y, (float)drawn->picture.width * stretch,
                             (float)drawn->picture.height * stretch});
}

static const acd_map_mark *draw_contents(map_canvas *c, const map_view *view,
                                         const map_contents *contents, ui_point pointer) {
    draw_picture(c, view);
    if (contents->follower)
        draw_journey(c, contents->follower, &contents->here);
    if (contents->route)
        draw_route(c, contents->route, contents->chosen_node);
    if (contents->findings)
        draw_faults(c, contents->findings);
    const acd_map_mark *pointed = label_marks(c, &view->shown.marks, pointer);
    draw_player(c, &contents->here);
    return pointed;
}

static void take_click(const map_canvas *c, acd_pixel at, const acd_map_mark *mark,
                       place_purpose purpose, panel_request *request) {
    place_query place = place_query_of(purpose, mark ? mark->text : "");
    if (mark)
        place.at = mark->position;
    else if (!acd_map_locate(c->map, &c->viewport, at, &place.at))
        return;
    bool is_outdoors = !id_is_room(place.at.cell);
    place.lacks_height =
        acd_map_get_floor(c->map, 0)->world && is_outdoors && place.at.origin.z == 0;
    char coordinates[ACD_POSITION_TEXT] = "a spot on the map";
    if (is_outdoors)
        acd_format_coordinates(&place.at, coordinates);
    if (!place.text[0])
        snprintf(place.text, sizeof place.text, "%.40s", coordinates);
    *request = (panel_request){REQUEST_PLACE, place};
}

static void show_buttons(map_view *view) {
    bool shows_world = view->shows_world;
    if (ui_button("Here", !shows_world))
        view->shows_world = false;
    ui_beside();
    if (ui_button("World", shows_world))
        view->shows_world = true;
    ui_beside();
    ui_enable(view->is_panned);
    if (ui_button("Centre", false) || view->shows_world != shows_world)
        map_view_recenter(view);
    ui_enable(true);
    ui_beside();
    ui_label(GREY, "Click to go there");
}

void show_map(map_view *view, const map_contents *contents, panel_request *request) {
    ui_begin(&(ui_panel){"Map", PANEL_WINDOW, {1, 0}, {-0.5f, 13.25f}, {24, 27}}, &view->is_open);
    show_buttons(view);
    ui_canvas canvas = ui_begin_canvas("Map", 0);
    map_canvas c = {.box = canvas.box};
    c.viewport = map_view_fit(view, &contents->here, (int)c.box.width, (int)c.box.height);
    map_view_update(view, contents->world, contents->scene, &c.viewport,
                    (map_order){.shows_hidden = contents->shows_hidden,
                                .here = contents->here,
                                .symbol_zoom = ui_line() / 16});
    c.map = map_view_shown(view);
    c.viewport.floor = view->shown.viewport.floor;
    ui_draw_box(c.box, OPAQUE_COLOR(ACD_COLOR_PAPER));
    const acd_map_mark *pointed = c.map ? draw_contents(&c, view, contents, canvas.pointer) : NULL;
    if (!c.map)
        ui_draw_text((ui_point){c.box.left + c.box.width / 2, c.box.top + c.box.height / 2},
                     (ui_point){0.5f, 0.5f}, INK, LABEL_GROUND,
                     view->job.is_started ? "Drawing the map" : view->shown.error.message);
    ui_end_canvas();
    if (pointed)
        ui_tip(*pointed->text ? pointed->text : acd_mark_get_look(pointed->kind)->name);
    ui_end();

    acd_pixel at = {canvas.pointer.x - c.box.left, canvas.pointer.y - c.box.top};
    if (canvas.dragged.x != 0 || canvas.dragged.y != 0)
        map_view_pan(view, &c.viewport, (acd_pixel){canvas.dragged.x, canvas.dragged.y});
    if (canvas.wheel != 0)
        map_view_zoom(view, &c.viewport, at, canvas.wheel);
    if (canvas.is_clicked && c.map)
        take_click(&c, at, pointed,
                   canvas.with_ctrl && contents->route ? PLACE_FOR_NODE : PLACE_TO_TRAVEL_TO,
                   request);
}
