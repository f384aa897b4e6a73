#include "ui/widgets.h"

#include "ui/state.h"

#include <math.h>

namespace {

ImVec2 vec(ui_point p) {
    return ImVec2(p.x, p.y);
}

ImVec2 far_corner(ui_box box) {
    return ImVec2(box.left + box.width, box.top + box.height);
}

ImDrawList *sheet() {
    bool on_canvas = current_toolkit()->is_on_canvas;
    return on_canvas ? ImGui::GetWindowDrawList() : ImGui::GetBackgroundDrawList();
}

float height_of_rows(float rows) {
    return rows * ImGui::GetFrameHeightWithSpacing();
}

// One that fits what it holds must grow away from the edge that it is on.
bool is_movable(const ui_panel *panel) {
    return panel->kind == PANEL_WINDOW && panel->size.y > 0;
}

ImGuiWindowFlags flags_of(const ui_panel *panel) {
    ImGuiWindowFlags flags = ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoFocusOnAppearing;
    if (panel->size.y == 0)
        flags |= ImGuiWindowFlags_AlwaysAutoResize;
    if (panel->kind != PANEL_WINDOW)
        flags |= ImGuiWindowFlags_NoDecoration;
    if (!is_movable(panel))
        flags |= ImGuiWindowFlags_NoMove;
    if (panel->kind == PANEL_BARE)
        flags |= ImGuiWindowFlags_NoBackground;
    if (panel->kind == PANEL_GLASS)
        flags |= ImGuiWindowFlags_NoInputs;
    return flags;
}

bool is_pressed(ImGuiKey key) {
#if !QUEUES_INPUT
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
#else
    return ImGui::IsKeyPressed(key);
#endif
}

// The note is at the right, and the text is cut where it would run into that.
bool show_row(const ui_row &row, bool is_chosen) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    float right = at.x + ImGui::GetContentRegionAvail().x;
    bool is_clicked = ImGui::Selectable("##row", is_chosen);
    ImDrawList *list = ImGui::GetWindowDrawList();
    if (row.note && *row.note) {
        right -= ImGui::CalcTextSize(row.note).x;
        list->AddText(ImVec2(right, at.y), packed(GREY), row.note);
        right -= ui_line() / 2;
    }
    ImVec4 room(at.x, at.y, right, at.y + ui_line());
    list->AddText(nullptr, 0, at, packed(row.color), row.text, nullptr, 0, &room);
    if (ImGui::IsItemHovered() && at.x + ImGui::CalcTextSize(row.text).x > right)
        ui_tip(row.text);
    return is_clicked;
}

void scroll_to_choice(int chosen) {
    int *shown = ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("chosen"), -1);
    float row = ImGui::GetTextLineHeightWithSpacing(), top = float(chosen) * row;
    float lowest = top + 2 * row - ImGui::GetWindowHeight();
    if (chosen != *shown && chosen >= 0)
        ImGui::SetScrollY(fminf(fmaxf(ImGui::GetScrollY(), lowest), top));
    *shown = chosen;
}

} // namespace

float ui_line(void) {
    return current_toolkit()->text_size;
}

ui_point ui_screen(void) {
    return {ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
}

// ---- Panels

void ui_begin(const ui_panel *panel, bool *is_open) {
    toolkit *t = current_toolkit();
    ui_point screen = ui_screen();
    float line = ui_line();
    // A window stays as the user left it, until the screen changes.
    bool is_free = is_movable(panel) && !t->is_resized;
    ImVec2 at(screen.x * panel->anchor.x + panel->offset.x * line,
              screen.y * panel->anchor.y + panel->offset.y * line);
    ImGui::SetNextWindowPos(at, is_free ? ImGuiCond_Appearing : ImGuiCond_Always,
                            vec(panel->anchor));
    ImVec2 most(screen.x - fabsf(panel->offset.x) * line, screen.y - fabsf(panel->offset.y) * line);
    most = ImVec2(fmaxf(most.x, line), fmaxf(most.y, line));
    ImGui::SetNextWindowSizeConstraints(ImVec2(0, 0), most);
    ImGui::SetNextWindowSize(ImVec2(panel->size.x * line, panel->size.y * line),
                             is_free ? ImGuiCond_Appearing : ImGuiCond_Always);
    ImGui::Begin(panel->title, is_open, flags_of(panel));
    ImVec2 corner = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
    // A window is resized from just outside its edge too.
    float rim = is_movable(panel) ? 4 : 0;
    if (panel->kind != PANEL_GLASS)
        t->panels.push_back(ImVec4(corner.x - rim, corner.y - rim, corner.x + size.x + rim,
                                   corner.y + size.y + rim));
}

void ui_end(void) {
    ImGui::End();
}

// ---- Widgets

void ui_beside(void) {
    ImGui::SameLine();
}

void ui_beside_at(float lines) {
    ImGui::SameLine(lines * ui_line());
}

void ui_rule(void) {
    ImGui::Separator();
}

void ui_enable(bool is_enabled) {
    toolkit *t = current_toolkit();
    if (t->is_disabled && is_enabled)
        ImGui::EndDisabled();
    else if (!t->is_disabled && !is_enabled)
        ImGui::BeginDisabled();
    t->is_disabled = !is_enabled;
}

ui_box ui_last_box(void) {
    ImVec2 corner = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
    return {corner.x, corner.y, size.x, size.y};
}

void ui_tip(const char *text) {
    if (!ImGui::IsItemHovered())
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(24 * ui_line());
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void ui_label(uint32_t color, const char *text) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
}

void ui_paragraph(uint32_t color, const char *text, float *height) {
    if (height && *height > 0 && !ImGui::IsRectVisible(ImVec2(1, *height))) {
        ImGui::Dummy(ImVec2(1, *height));
        return;
    }
    ImGui::PushTextWrapPos(0);
    ui_label(color, text);
    ImGui::PopTextWrapPos();
    if (height)
        *height = ImGui::GetItemRectSize().y;
}

void ui_bar(float share, uint32_t color, const char *text) {
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, packed(color));
    ImGui::ProgressBar(share, ImVec2(-FLT_MIN, 1.2f * ui_line()), "");
    ImGui::PopStyleColor();
    ui_box box = ui_last_box();
    ImVec2 size = ImGui::CalcTextSize(text);
    ImVec2 at(box.left + (box.width - size.x) / 2, box.top + (box.height - size.y) / 2);
    ImGui::GetWindowDrawList()->AddText(at, packed(WHITE), text);
}

bool ui_button(const char *label, bool is_lit) {
    ImU32 color = is_lit ? packed(0xFF8A6A24) : ImGui::GetColorU32(ImGuiCol_Button);
    ImGui::PushStyleColor(ImGuiCol_Button, color);
    bool is_pressed = ImGui::Button(label);
    ImGui::PopStyleColor();
    return is_pressed;
}

bool ui_checkbox(const char *label, bool *value) {
    return ImGui::Checkbox(label, value);
}

bool ui_number(const char *label, int *value, float lines) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    ImGui::SameLine();
    ImGui::PushID(label);
    ImGui::SetNextItemWidth(lines * ui_line());
    bool is_changed = ImGui::InputInt("##number", value, 0);
    ImGui::PopID();
    current_toolkit()->is_editing |= ImGui::IsItemActive();
    return is_changed;
}

field_event ui_field(const char *hint, char *text, size_t size, float lines, unsigned flags) {
    toolkit *t = current_toolkit();
    if (flags & FIELD_FOCUS) {
        ImGui::SetKeyboardFocusHere();
        t->frames_to_focus = 2;
    }
    ImGui::PushID(hint);
    ImGui::SetNextItemWidth(lines > 0 ? lines * ui_line() : lines * ui_line() - FLT_MIN);
    ImGuiInputTextFlags secrecy = flags & FIELD_SECRET ? ImGuiInputTextFlags_Password : 0;
    bool is_entered = ImGui::InputTextWithHint("##field", hint, text, size,
                                               ImGuiInputTextFlags_EnterReturnsTrue | secrecy);
    ImGui::PopID();
    bool is_active = ImGui::IsItemActive();
    t->is_editing |= is_active;
    if (is_entered)
        return FIELD_ENTERED;
    if (ImGui::IsItemDeactivated() && t->frames_to_focus == 0)
        return FIELD_LEFT;
    if (ImGui::IsItemEdited())
        return FIELD_CHANGED;
    if (is_active && is_pressed(ImGuiKey_UpArrow))
        return FIELD_UP;
    return is_active && is_pressed(ImGuiKey_DownArrow) ? FIELD_DOWN : FIELD_IDLE;
}

void ui_begin_scroll(float rows_below, bool follows_end) {
    ImGui::BeginChild("scroll", ImVec2(0, -height_of_rows(rows_below)));
    current_toolkit()->follows_end = follows_end;
}

void ui_end_scroll(void) {
    if (current_toolkit()->follows_end && ImGui::GetScrollY() >= ImGui::GetScrollMaxY())
        ImGui::SetScrollHereY(1);
    ImGui::EndChild();
}

int ui_list(ui_row_fn *row, void *user, size_t count, int chosen, float rows_below) {
    int clicked = -1;
    ui_begin_scroll(rows_below, false);
    scroll_to_choice(chosen);
    ImGuiListClipper clipper;
    clipper.Begin(int(count), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            ImGui::PushID(i);
            if (show_row(row(user, size_t(i)), i == chosen))
                clicked = i;
            ImGui::PopID();
        }
    }
    ui_end_scroll();
    return clicked;
}

// ---- Drawing

ui_canvas ui_begin_canvas(const char *label, float rows_below) {
    const ImGuiIO &io = ImGui::GetIO();
    ImVec2 room = ImGui::GetContentRegionAvail();
    ImVec2 size(fmaxf(room.x, 1), fmaxf(room.y - height_of_rows(rows_below), 1));
    bool is_released = ImGui::InvisibleButton(label, size);
    ui_canvas canvas = {ui_last_box()};
    float slack = io.MouseDragThreshold;
    bool has_moved = io.MouseDragMaxDistanceSqr[0] >= slack * slack;
    canvas.is_hovered = ImGui::IsItemHovered();
    canvas.is_clicked = is_released && !has_moved;
    canvas.with_ctrl = io.KeyCtrl;
    canvas.pointer = {io.MousePos.x, io.MousePos.y};
    if (ImGui::IsItemActive() && has_moved)
        canvas.dragged = {io.MouseDelta.x, io.MouseDelta.y};
    canvas.wheel = canvas.is_hovered ? io.MouseWheel : 0;
    current_toolkit()->is_on_canvas = true;
    sheet()->PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
    return canvas;
}

void ui_end_canvas(void) {
    sheet()->PopClipRect();
    current_toolkit()->is_on_canvas = false;
}

void ui_draw_line(ui_point from, ui_point to, float width, uint32_t color) {
    sheet()->AddLine(vec(from), vec(to), packed(color), width);
}

void ui_draw_box(ui_box box, uint32_t color) {
    sheet()->AddRectFilled(ImVec2(box.left, box.top), far_corner(box), packed(color));
}

void ui_draw_circle(ui_point center, float radius, float width, uint32_t color) {
    if (width > 0)
        sheet()->AddCircle(vec(center), radius, packed(color), 0, width);
    else
        sheet()->AddCircleFilled(vec(center), radius, packed(color));
}

void ui_draw_triangle(ui_point a, ui_point b, ui_point c, uint32_t color) {
    sheet()->AddTriangleFilled(vec(a), vec(b), vec(c), packed(color));
}

void ui_draw_picture(unsigned texture, ui_box box) {
    sheet()->AddImage(ImTextureID(intptr_t(texture)), ImVec2(box.left, box.top), far_corner(box));
}

void ui_draw_text(ui_point at, ui_point anchor, uint32_t color, uint32_t ground, const char *text) {
    ImVec2 size = ImGui::CalcTextSize(text);
    ImVec2 corner(roundf(at.x - anchor.x * size.x), roundf(at.y - anchor.y * size.y));
    float margin = roundf(ui_line() / 5), shadow = ceilf(ui_line() / 20);
    if (ground)
        sheet()->AddRectFilled(ImVec2(corner.x - margin, corner.y),
                               ImVec2(corner.x + size.x + margin, corner.y + size.y),
                               packed(ground));
    else
        sheet()->AddText(ImVec2(corner.x + shadow, corner.y + shadow), packed(color & 0xFF000000),
                         text);
    sheet()->AddText(corner, packed(color), text);
}

float ui_draw_paragraph(ui_point at, float width, uint32_t color, const char *text) {
    float top = at.y - ImGui::CalcTextSize(text, nullptr, false, width).y;
    float shadow = ceilf(ui_line() / 20);
    sheet()->AddText(nullptr, 0, ImVec2(at.x + shadow, top + shadow), packed(color & 0xFF000000),
                     text, nullptr, width);
    sheet()->AddText(nullptr, 0, ImVec2(at.x, top), packed(color), text, nullptr, width);
    return top;
}

float ui_text_width(const char *text) {
    return ImGui::CalcTextSize(text).x;
}
