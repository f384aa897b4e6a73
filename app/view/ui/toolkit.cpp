// ImGui's own back end for SDL is not used: it needs a window, which a screenshot lacks, and
// in 1.86 it loses a key that goes down and up within one frame.
#include "ui/state.h"

#include <SDL_clipboard.h>
#include <backends/imgui_impl_opengl3.h>

namespace {

// Those that edit text. The letters do so only with Ctrl.
const struct {
    SDL_Keycode code;
    ImGuiKey key;
} EDITING_KEYS[] = {{SDLK_TAB, ImGuiKey_Tab},
                    {SDLK_LEFT, ImGuiKey_LeftArrow},
                    {SDLK_RIGHT, ImGuiKey_RightArrow},
                    {SDLK_UP, ImGuiKey_UpArrow},
                    {SDLK_DOWN, ImGuiKey_DownArrow},
                    {SDLK_HOME, ImGuiKey_Home},
                    {SDLK_END, ImGuiKey_End},
                    {SDLK_DELETE, ImGuiKey_Delete},
                    {SDLK_BACKSPACE, ImGuiKey_Backspace},
                    {SDLK_RETURN, ImGuiKey_Enter},
                    {SDLK_KP_ENTER, ImGuiKey_Enter},
                    {SDLK_ESCAPE, ImGuiKey_Escape},
                    {SDLK_a, ImGuiKey_A},
                    {SDLK_c, ImGuiKey_C},
                    {SDLK_v, ImGuiKey_V},
                    {SDLK_x, ImGuiKey_X},
                    {SDLK_y, ImGuiKey_Y},
                    {SDLK_z, ImGuiKey_Z}};

// Latin, Greek and Cyrillic, with their punctuation and currencies.
const ImWchar LETTERS[] = {0x20,   0x24F,  0x370,  0x4FF,  0x1E00, 0x1EFF,
                           0x2010, 0x20BF, 0xFFFD, 0xFFFD, 0};

const char *read_clipboard(void *) {
    toolkit *t = current_toolkit();
    SDL_free(t->clipboard);
    t->clipboard = SDL_GetClipboardText();
    return t->clipboard;
}

void write_clipboard(void *, const char *text) {
    SDL_SetClipboardText(text);
}

void set_style(float text_size) {
    static const struct {
        ImGuiCol what;
        unsigned color;
    } COLORS[] = {{ImGuiCol_WindowBg, 0xE8141820},      {ImGuiCol_PopupBg, 0xF4141820},
                  {ImGuiCol_TitleBg, 0xF0242C3C},       {ImGuiCol_TitleBgActive, 0xF0303C54},
                  {ImGuiCol_FrameBg, 0xFF2A3242},       {ImGuiCol_Button, 0xFF34435E},
                  {ImGuiCol_ButtonHovered, 0xFF496089}, {ImGuiCol_Header, 0xFF3A5078},
                  {ImGuiCol_ChildBg, 0x40000000},       {ImGuiCol_TextDisabled, 0xFF98A0AE}};
    ImGuiStyle &style = ImGui::GetStyle();
    style = ImGuiStyle();
    for (const auto &entry : COLORS)
        style.Colors[entry.what] = ImGui::ColorConvertU32ToFloat4(packed(entry.color));
    style.WindowRounding = 5;
    style.FrameRounding = style.ChildRounding = 3;
    style.WindowBorderSize = 0;
    style.WindowMinSize = ImVec2(16, 16);
    style.FramePadding = ImVec2(6, 3);
    style.ItemSpacing = ImVec2(6, 5);
    style.ScaleAllSizes(text_size / 16);
}

void set_text_size(toolkit *t, float text_size) {
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    config.SizePixels = text_size;
    fonts->Clear();
    if (t->font_file)
        fonts->AddFontFromMemoryTTF(t->font_file, int(t->font_bytes), text_size, &config, LETTERS);
    if (!t->font_file || !fonts->Build()) {
        fonts->Clear();
        fonts->AddFontDefault(&config);
    }
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    set_style(text_size);
    t->text_size = text_size;
}

// ---- Input, which ImGui takes in one way before 1.89 and in another since

void put_key(ImGuiKey key, bool down) {
#if QUEUES_INPUT
    ImGui::GetIO().AddKeyEvent(key, down);
#else
    ImGui::GetIO().KeyMap[key] = key;
    ImGui::GetIO().KeysDown[key] = down;
#endif
}

void put_modifiers(unsigned held) {
    ImGuiIO &io = ImGui::GetIO();
#if QUEUES_INPUT
    io.AddKeyEvent(ImGuiMod_Ctrl, held & KMOD_CTRL);
    io.AddKeyEvent(ImGuiMod_Shift, held & KMOD_SHIFT);
    io.AddKeyEvent(ImGuiMod_Alt, held & KMOD_ALT);
    io.AddKeyEvent(ImGuiMod_Super, held & KMOD_GUI);
#else
    io.KeyCtrl = held & KMOD_CTRL;
    io.KeyShift = held & KMOD_SHIFT;
    io.KeyAlt = held & KMOD_ALT;
    io.KeySuper = held & KMOD_GUI;
#endif
}

void put_pointer(toolkit *t, ImVec2 at) {
    t->pointer = at;
#if QUEUES_INPUT
    ImGui::GetIO().AddMousePosEvent(at.x, at.y);
#else
    ImGui::GetIO().MousePos = at;
#endif
}

void put_left_button(bool down) {
#if QUEUES_INPUT
    ImGui::GetIO().AddMouseButtonEvent(0, down);
#else
    ImGui::GetIO().MouseDown[0] = down;
#endif
}

void put_wheel(float notches) {
#if QUEUES_INPUT
    ImGui::GetIO().AddMouseWheelEvent(0, notches);
#else
    ImGui::GetIO().MouseWheel += notches;
#endif
}

bool points_at_panel(const toolkit *t) {
    ImVec2 at = t->pointer;
    for (const ImVec4 &box : t->panels)
        if (at.x >= box.x && at.y >= box.y && at.x < box.z && at.y < box.w)
            return true;
    return false;
}

bool take_key(toolkit *t, const SDL_KeyboardEvent &event) {
    bool down = event.state == SDL_PRESSED, is_typing = toolkit_is_typing(t);
    SDL_Keycode code = event.keysym.sym;
    bool is_text = code >= SDLK_a && code <= SDLK_z && !(event.keysym.mod & (KMOD_CTRL | KMOD_GUI));
    put_modifiers(event.keysym.mod);
    for (const auto &entry : EDITING_KEYS) {
        if (entry.code != code || event.repeat || (down && (is_text || !is_typing)))
            continue;
        put_key(entry.key, down);
        t->is_full |= is_typing && !is_text;
    }
    // Function keys open and close panels at any time.
    return down && is_typing && !(code >= SDLK_F1 && code <= SDLK_F12);
}

// A button belongs to whatever it went down on.
bool take_button(toolkit *t, const SDL_MouseButtonEvent &event) {
    bool down = event.state == SDL_PRESSED;
    unsigned mask = SDL_BUTTON(event.button);
    if (!SDL_GetRelativeMouseMode())
        put_pointer(t, ImVec2(float(event.x), float(event.y)));
    if (event.button == SDL_BUTTON_LEFT) {
        put_left_button(down);
        t->is_full = true;
    }
    if (down && points_at_panel(t))
        t->buttons_in_panels |= mask;
    bool is_taken = t->buttons_in_panels & mask;
    if (!down)
        t->buttons_in_panels &= ~mask;
    return is_taken;
}

} // namespace

toolkit *toolkit_open(const char *font_path) {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
        ImGui::DestroyContext();
        return nullptr;
    }
    toolkit *t = IM_NEW(toolkit)();
    t->font_file = font_path ? SDL_LoadFile(font_path, &t->font_bytes) : nullptr;
    ImGuiIO &io = ImGui::GetIO();
    io.UserData = t;
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigWindowsMoveFromTitleBarOnly = true;
    io.GetClipboardTextFn = read_clipboard;
    io.SetClipboardTextFn = write_clipboard;
    put_pointer(t, ImVec2(-FLT_MAX, -FLT_MAX));
    return t;
}

void toolkit_close(toolkit *t) {
    if (!t)
        return;
    ImGui_ImplOpenGL3_Shutdown();
    SDL_free(t->font_file);
    SDL_free(t->clipboard);
    IM_DELETE(t);
    ImGui::DestroyContext();
}

void toolkit_begin_frame(toolkit *t, int width, int height, float text_size, float dt) {
    ImGuiIO &io = ImGui::GetIO();
    ImVec2 size = ImVec2(float(width), float(height));
    t->is_resized =
        text_size != t->text_size || size.x != io.DisplaySize.x || size.y != io.DisplaySize.y;
    if (text_size != t->text_size)
        set_text_size(t, text_size);
    io.DisplaySize = size;
    io.DeltaTime = SDL_clamp(dt, 1e-4f, 1.0f);
    t->panels.resize(0);
    t->is_full = t->is_editing = false;
    t->frames_to_focus = SDL_max(t->frames_to_focus - 1, 0);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void toolkit_end_frame(toolkit *) {
    ImGui::Render();
}

void toolkit_draw(toolkit *) {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool toolkit_take_event(toolkit *t, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return take_key(t, event->key);
    case SDL_TEXTINPUT:
        ImGui::GetIO().AddInputCharactersUTF8(event->text.text);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return take_button(t, event->button);
    case SDL_MOUSEMOTION:
        // While the mouse turns the view, it points at nothing.
        put_pointer(t, SDL_GetRelativeMouseMode()
                           ? ImVec2(-FLT_MAX, -FLT_MAX)
                           : ImVec2(float(event->motion.x), float(event->motion.y)));
        return false;
    case SDL_MOUSEWHEEL:
        put_wheel(float(event->wheel.y));
        return points_at_panel(t);
    default:
        return false;
    }
}

bool toolkit_is_full(const toolkit *t) {
    return t->is_full || t->frames_to_focus > 0;
}

bool toolkit_is_typing(const toolkit *t) {
    return t->frames_to_focus > 0 || t->is_editing;
}
