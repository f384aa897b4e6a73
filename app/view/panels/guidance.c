#include "panels/guidance.h"

#include "base/words.h"
#include "hud/labels.h"

#include <acdream/text.h>

enum {
    MOST_STEPS_SHOWN = 6
};

// ---- Places

typedef struct {
    const place_list *found;
    char note[ACD_POSITION_TEXT + 16];
} place_rows;

static ui_row place_row(void *user, size_t index) {
    static const char *const KINDS[] = {"", "town, ", "by portal, ", "person, "};
    static_assert(COUNT_OF(KINDS) == ACD_NAMED_PERSON + 1, "a word for each acd_named_kind");
    place_rows *rows = user;
    const acd_named_place *place = &rows->found->items[index];
    char where[ACD_POSITION_TEXT];
    if (id_is_room(place->position.cell))
        snprintf(where, sizeof where, "in 0x%04X", place->position.cell >> 16);
    else
        acd_format_coordinates(&place->position, where);
    snprintf(rows->note, sizeof rows->note, "%s%s", KINDS[place->kind], where);
    return (ui_row){place->name, rows->note, WHITE};
}

static void show_traveller(places_panel *p, acd_traveller *traveller, notices *out,
                           panel_request *request) {
    ui_rule();
    if (ui_number("Level", &p->level, 2.6f)) {
        acd_traveller_set_level(traveller, (uint32_t)max_int(p->level, 1));
        request->kind = REQUEST_PROVE_AGAIN;
    }
    ui_beside();
    ui_field("A key or a flag", p->code, sizeof p->code, -9.5f, 0);
    ui_enable(p->code[0]);
    ui_beside();
    bool adds_key = ui_button("Add key", false);
    ui_beside();
    bool adds_flag = ui_button("Add flag", false);
    ui_enable(true);
    if (!adds_key && !adds_flag)
        return;
    acd_error error;
    const char *code = trim(p->code);
    acd_status status = adds_key ? acd_traveller_add_key(traveller, code, &error)
                                 : acd_traveller_add_flag(traveller, code, &error);
    if (status == ACD_OK)
        notices_add(out, "You have the %s %s", adds_key ? "key" : "flag", code);
    else
        notices_add(out, "%s", error.message);
    p->code[0] = 0;
    request->kind = REQUEST_PROVE_AGAIN;
}

void show_places(places_panel *p, const acd_scene *objects, acd_traveller *traveller, bool *is_open,
                 notices *out, panel_request *request) {
    place_search *search = &p->search;
    ui_begin(SIDE_PANEL("Places"), is_open);
    field_event event = ui_field("A name, a /loc or 42.1N, 33.6E", search->text,
                                 sizeof search->text, 0, p->wants_focus ? FIELD_FOCUS : 0);
    p->wants_focus = false;
    place_search_update(search, objects);
    if (event == FIELD_UP || event == FIELD_DOWN)
        place_search_step(search, event == FIELD_UP ? -1 : 1);
    int clicked = ui_list(place_row, &(place_rows){&search->found}, search->found.count,
                          search->chosen, traveller ? 2.3f : 1);
    search->chosen = clicked >= 0 ? clicked : search->chosen;

    bool has_place = search->found.count > 0 || search->text[0];
    ui_enable(has_place);
    if (ui_button("Travel", false) || (has_place && event == FIELD_ENTERED))
        *request = (panel_request){REQUEST_PLACE, place_search_query(search, PLACE_TO_TRAVEL_TO)};
    ui_beside();
    if (ui_button("Teleport", false))
        *request = (panel_request){REQUEST_PLACE, place_search_query(search, PLACE_TO_JUMP_TO)};
    ui_enable(true);
    ui_beside();
    write_line(GREY, "%zu place%s", search->found.count, search->found.count == 1 ? "" : "s");
    if (traveller)
        show_traveller(p, traveller, out, request);
    ui_end();
}

// ---- The journey

// Those round the one that is under way.
static void show_steps(const journey_report *journey) {
    int count = (int)journey->steps.count, now = (int)journey->step;
    int first = max_int(min_int(now - 1, count - MOST_STEPS_SHOWN), 0);
    int end = min_int(first + MOST_STEPS_SHOWN, count);
    for (int i = first; i < end; i++) {
        uint32_t color = i < now ? GREY : WHITE;
        char number[16];
        snprintf(number, sizeof number, "%d", i + 1);
        ui_label(GREY, number);
        ui_beside_at(2.2f);
        ui_paragraph(i == now ? GOLD : color, journey->steps.items[i].text, NULL);
    }
    if (end < count)
        write_line(GREY, "and %d more", count - end);
}

static void show_progress(const journey_report *journey) {
    char text[64];
    int left = (int)ceilf(journey->seconds - journey->seconds_done);
    snprintf(text, sizeof text, "%d:%02d to go", left / 60, left % 60);
    if (journey->outcome == ACD_ROUTE_SEARCHING)
        ui_bar(0, 0, "Finding a way");
    else if (journey->outcome == ACD_ROUTE_FOUND)
        ui_bar(journey->seconds_done / max_float(journey->seconds, ACD_TICK), 0xFF2F7A44, text);
    else if (journey->outcome == ACD_ROUTE_ARRIVED)
        ui_bar(1, 0xFF2F7A44, "Arrived");
    else if (journey->outcome == ACD_ROUTE_CANCELLED)
        write_line(GOLD, "Stopped");
    else
        write_line(RED, "Cannot get there: %s", journey->reason);
}

void show_journey(journey_report *journey, panel_request *request) {
    bool is_under_way = route_is_under_way(journey->outcome);
    ui_begin(&(ui_panel){"Journey", PANEL_WINDOW, {0.5f, 1}, {0, -0.5f}, {29, 0}},
             is_under_way ? NULL : &journey->is_shown);
    if (is_under_way && ui_button("Stop", false))
        request->kind = REQUEST_STOP;
    if (is_under_way)
        ui_beside();
    write_line(WHITE, "To %s", journey->goal);
    show_progress(journey);
    show_steps(journey);
    ui_end();
}

// ---- The selected object

static const char *words_for(const nearby_list *nearby, const nearby_object *object) {
    static const char *const ROLES[] = {
        "A thing.",    "A door.",   "A portal. A server does not say where it leads.",
        "A creature.", "A player.", "You."};
    static_assert(COUNT_OF(ROLES) == ACD_LIVE_SELF + 1, "words for each acd_live_role");
    return nearby->about ? nearby->about : ROLES[object->role];
}

// Over its name.
static void draw_pointer(const camera *c, const actor *drawn) {
    acd_position top = drawn->position;
    top.origin.z = actor_box(drawn).max.z + 0.1f;
    ui_point at;
    if (!screen_point(c, &top, FAR_DISTANCE, &at))
        return;
    float size = 0.45f * ui_line();
    at.y -= drawn->name ? 1.2f * ui_line() : 0;
    ui_draw_triangle((ui_point){at.x - size, at.y - 1.5f * size},
                     (ui_point){at.x + size, at.y - 1.5f * size}, at, GOLD);
}

void show_selection(const nearby_list *nearby, const scene *shown, const acd_position *here,
                    bool is_live, panel_request *request) {
    const nearby_object *object = nearby_selected(nearby);
    if (!object)
        return;
    draw_pointer(&shown->camera, &shown->actors[object->actor]);
    bool is_open = true;
    ui_begin(&(ui_panel){"Selected", PANEL_WINDOW, {0.5f, 0}, {0, 0.5f}, {29, 0}}, &is_open);
    write_line(GOLD, "%s, %.0f m away", object->name[0] ? object->name : "It has no name",
               v3_length(position_offset(here, &object->position)));
    ui_paragraph(WHITE, words_for(nearby, object), NULL);
    if (ui_button("Use", false))
        request->kind = REQUEST_USE;
    ui_beside();
    // Offline nothing else moves.
    bool can_move =
        is_live && (object->role == ACD_LIVE_PLAYER || object->role == ACD_LIVE_CREATURE);
    if (can_move && ui_button("Follow", false))
        request->kind = REQUEST_FOLLOW;
    if (!can_move && ui_button("Go to it", false)) {
        *request = (panel_request){REQUEST_PLACE, place_query_of(PLACE_TO_TRAVEL_TO, object->name)};
        request->place.at = object->position;
    }
    ui_end();
    if (!is_open)
        *request = (panel_request){REQUEST_SELECT};
}
