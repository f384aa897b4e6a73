// What the two C++ files share.
#pragma once

#include "ui/toolkit.h"

#include <imgui.h>

#define QUEUES_INPUT (IMGUI_VERSION_NUM >= 18900)

struct toolkit {
    void *font_file; // Or NULL.
    size_t font_bytes;
    float text_size;
    bool is_resized; // Since the frame before.
    bool is_full;
    bool is_editing;            // A field had the keyboard in the last frame.
    int frames_to_focus;        // Until a field that asked for the keyboard has it.
    unsigned buttons_in_panels; // SDL's mask of those that went down on one.
    ImVec2 pointer;
    ImVector<ImVec4> panels; // The corners of those that take the mouse.
    char *clipboard;
    bool is_on_canvas, is_disabled, follows_end; // Of the widgets that are being made.
};

inline toolkit *current_toolkit() {
    return static_cast<toolkit *>(ImGui::GetIO().UserData);
}

// From 0xAARRGGBB.
inline ImU32 packed(unsigned color) {
    return IM_COL32(color >> 16 & 0xFF, color >> 8 & 0xFF, color & 0xFF, color >> 24);
}
