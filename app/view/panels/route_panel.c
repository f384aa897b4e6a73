#include "panels/route_panel.h"

#include "hud/labels.h"

#include <acdream/text.h>

#define NUMBER_RANGE 60.0f
#define OTHER_FLOOR 5.0f // Metres above or below the camera.

enum {
    MOST_NUMBERS = 150
};

typedef struct {
    const route_editor *editor;
    char text[ACD_NODE_TEXT + 24], note[ACD_POSITION_TEXT];
} node_rows;

// NULL until it has been proved.
static const proved_node *proof_of_node(const route_editor *e, int index) {
    size_t count = e->proof.nodes.count;
    bool is_known = index >= 0 && (size_t)index < count && count == route_editor_route(e)->count;
    return is_known ? &e->proof.nodes.items[index] : NULL;
}

static ui_row node_row(void *user, size_t index) {
    node_rows *rows = user;
    const proved_node *proved = proof_of_node(rows->editor, (int)index);
    char what[ACD_NODE_TEXT];
    snprintf(rows->text, sizeof rows->text, "%zu   %s", index + 1,
             acd_nav_describe_node(&route_editor_route(rows->editor)->nodes[index], what));
    ui_row row = {rows->text, NULL, WHITE};
    if (proved && proved->problem) {
        row.color = color_of_verdict(proved->verdict);
        row.note = proved->verdict == ACD_MARK_UNCHECKED_LEG ? "unchecked" : "fails";
    } else if (proved && proved->at.cell) {
        const vec3 at = proved->at.origin;
        snprintf(rows->note, sizeof rows->note, "0x%04X [%.0f %.0f %.0f]", proved->at.cell >> 16,
                 at.x, at.y, at.z);
        row.note = rows->note;
    }
    return row;
}

static void show_file(route_editor *e, notices *out, panel_request *request) {
    const route_store *store = &e->store;
    if (ui_button("New", false))
        route_editor_open(e, "", NULL, out);
    ui_beside();
    if (ui_button("Open", false))
        request->kind = REQUEST_OPEN_ROUTE;
    ui_beside();
    if (ui_button("Save", !route_editor_is_saved(e)))
        request->kind = REQUEST_SAVE_ROUTE;
    ui_beside();
    if (ui_button("Save as", false))
        request->kind = REQUEST_SAVE_ROUTE_AS;
    if (e->left_draft.text[0]) {
        ui_beside();
        if (ui_button("Recover", true))
            route_editor_open(e, e->left_draft.text, NULL, out);
        ui_tip("Opens the route that was last left unsaved");
    }
    write_line(WHITE, "%s%s",
               store->origin.path.text[0] ? path_last_name(store->origin.path.text) : "A new route",
               route_editor_is_saved(e) ? "" : ", not saved");
    if (!store->file || !acd_nav_file_get(store->file, 1))
        return;
    if (ui_button("Next route", false)) {
        char next[24];
        snprintf(next, sizeof next, "%zu", route_store_next(store) + 1);
        route_editor_open(e, store->origin.path.text, next, out);
    }
    ui_beside();
    write_line(GREY, "%zu: %s", store->origin.index + 1,
               acd_nav_file_get(store->file, store->origin.index)->name);
}

static void show_kind(route_editor *e, acd_player *player, notices *out, panel_request *request) {
    static const struct {
        const char *label;
        acd_nav_kind kind;
    } KINDS[] = {
        {"Once", ACD_NAV_ONCE}, {"Circular", ACD_NAV_CIRCULAR}, {"Linear", ACD_NAV_LINEAR}};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (ui_button(KINDS[i].label, route_editor_route(e)->kind == KINDS[i].kind))
            route_editor_set_kind(e, KINDS[i].kind);
        ui_beside();
    }
    ui_beside_at(14.5f);
    if (ui_button(e->is_recording ? "Finish" : "Record", e->is_recording))
        route_editor_record(e, player, out);
    ui_beside();
    if (ui_button("Run", false))
        request->kind = REQUEST_RUN_ROUTE;
}

static void show_verdict(const route_editor *e) {
    const route_proof *proof = &e->proof;
    const proved_node *chosen = proof_of_node(e, route_editor_chosen(e));
    if (e->is_recording)
        write_line(GOLD, "Recording. Walk the route, and then finish.");
    else if (route_editor_is_locked(e) || !route_editor_is_proved(e))
        write_line(GREY, "Proving");
    else if (proof->nodes.count == 0)
        write_line(GREY,
                   "Record a walk, add a node where you stand, or Ctrl-click the ground or the "
                   "map. Drag a node's number to move it.");
    else if (proof->error.status != ACD_OK)
        write_line(RED, "%s", proof->error.message);
    else if (chosen && chosen->problem)
        write_line(color_of_verdict(chosen->verdict), "%s", chosen->problem);
    else if (proof->failed > 0)
        write_line(RED, "%zu leg%s", proof->failed, proof->failed == 1 ? " fails" : "s fail");
    else if (proof->unchecked > 0)
        write_line(GREEN, "No leg fails, but %zu may rely on a teleport", proof->unchecked);
    else
        write_line(GREEN, "Every leg walks");
}

static bool button_if(bool is_possible, const char *label) {
    ui_enable(is_possible);
    bool is_pressed = ui_button(label, false);
    ui_enable(true);
    return is_pressed;
}

static void show_edits(route_editor *e, const acd_position *here, panel_request *request) {
    if (button_if(here->cell, "Add here"))
        route_editor_add(e, here);
    ui_beside();
    if (button_if(here->cell && route_editor_can_move(e), "Move here"))
        route_editor_move(e, here);
    ui_beside();
    if (button_if(route_editor_chosen(e) >= 0, "Delete"))
        route_editor_delete(e);
    ui_beside();
    const proved_node *chosen = proof_of_node(e, route_editor_chosen(e));
    if (button_if(chosen && chosen->at.cell, "Teleport") && chosen)
        *request = (panel_request){REQUEST_PLACE, {PLACE_TO_JUMP_TO, .at = chosen->at}};

    if (button_if(route_history_can_step(&e->history, -1), "Undo"))
        route_editor_undo(e, -1);
    ui_beside();
    if (button_if(route_history_can_step(&e->history, 1), "Redo"))
        route_editor_undo(e, 1);
    ui_beside();
    if (button_if(route_editor_is_proved(e) && e->proof.failed > 0, "Mend"))
        route_editor_mend(e);
    ui_tip("Adds a way round to each leg that is blocked, and drops nodes where nobody can stand");
}

void show_route_editor(route_editor *e, acd_player *player, const acd_position *here, bool *is_open,
                       notices *out, panel_request *request) {
    ui_begin(SIDE_PANEL("Route"), is_open);
    show_file(e, out, request);
    show_kind(e, player, out, request);
    int clicked = ui_list(node_row, &(node_rows){e}, route_editor_route(e)->count,
                          route_editor_chosen(e), 4.6f);
    if (clicked >= 0)
        route_editor_choose(e, clicked);
    show_edits(e, here, request);
    show_verdict(e);
    ui_end();
}

// ---- In the world

void paint_edited_route(const line_painter *p, const route_editor *e) {
    for (size_t i = 0; i < e->proof.legs.count; i++) {
        const proved_leg *leg = &e->proof.legs.items[i];
        paint_leg(p, &leg->from, &leg->to, 0, color_of_verdict(leg->verdict));
    }
    const proved_node *chosen = proof_of_node(e, route_editor_chosen(e));
    if (chosen && chosen->problem && chosen->stop.cell)
        paint_post(p, &chosen->stop, 0.4f, 1.6f, color_of_verdict(chosen->verdict));
}

// Numbers show through walls, but not those of other floors.
static bool find_number(const proved_node *node, const camera *c, ui_point *at) {
    float rise = fabsf(node->at.origin.z - c->eye.z);
    if (!node->at.cell || (id_is_room(c->cell) && rise > OTHER_FLOOR))
        return false;
    return screen_point(c, &node->at, NUMBER_RANGE, at) && at->x >= 0 && at->x < (float)c->width;
}

void draw_node_numbers(const route_editor *e, const camera *c, const ui_point *dragged_to) {
    int drawn = 0;
    for (size_t i = 0; i < e->proof.nodes.count && drawn < MOST_NUMBERS; i++) {
        const proved_node *node = &e->proof.nodes.items[i];
        bool is_chosen = (int)i == route_editor_chosen(e);
        ui_point at;
        if (!find_number(node, c, &at))
            continue;
        if (is_chosen && dragged_to) {
            ui_draw_line(at, *dragged_to, ui_line() / 8, GOLD);
            at = *dragged_to;
        }
        char number[24];
        snprintf(number, sizeof number, "%zu", i + 1);
        ui_draw_text(at, (ui_point){0.5f, 0.5f}, 0xFF101018,
                     is_chosen ? GOLD : color_of_verdict(node->verdict), number);
        drawn++;
    }
}

int node_at_point(const route_editor *e, const camera *c, ui_point point) {
    int found = -1;
    float least = 0.8f * ui_line();
    for (size_t i = 0; proof_of_node(e, 0) && i < e->proof.nodes.count; i++) {
        ui_point at;
        if (!find_number(&e->proof.nodes.items[i], c, &at))
            continue;
        float gap = hypotf(at.x - point.x, at.y - point.y);
        if (gap < least) {
            least = gap;
            found = (int)i;
        }
    }
    return found;
}
