#include "hud/labels.h"

#include <acdream/camera.h>

#include <stdarg.h>

#define NAME_DISTANCE 40.0f
#define OWN_SIZE 1.3f // An object that is solid stops the look this far from its middle.
#define LILAC 0xFFE2C4FFu

enum {
    LONGEST_LINE = 1024
};

void write_line(uint32_t color, const char *format, ...) {
    char text[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    ui_paragraph(color, text, NULL);
}

void write_row(const char *label, float indent, const char *format, ...) {
    char text[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    ui_label(GOLD, label);
    ui_beside_at(max_float(indent, ui_text_width(label) / ui_line() + 1));
    ui_label(WHITE, text);
}

bool screen_point(const camera *c, const acd_position *position, float farthest, ui_point *point) {
    vec3 p = camera_project(c, camera_point(c, position));
    if (!(p.z > NEAR_DISTANCE && p.z < farthest))
        return false;
    *point =
        (ui_point){(1 + p.x / p.z) / 2 * (float)c->width, (1 - p.y / p.z) / 2 * (float)c->height};
    return true;
}

// Whether the way from the eye to the head of someone standing there is clear.
static bool can_see(acd_view *view, const acd_position *eye, const acd_position *feet) {
    acd_position reached, head = *feet;
    head.origin.z += 1.5f;
    acd_status status = acd_sweep_camera(view, eye, position_offset(eye, &head), 0, &reached, NULL);
    return status == ACD_OK && v3_length(position_offset(&reached, &head)) < OWN_SIZE;
}

void draw_names(const scene *shown, acd_view *view, const acd_position *eye) {
    for (size_t i = 0; i < shown->actor_count; i++) {
        const actor *named = &shown->actors[i];
        if (!named->name || !named->seen)
            continue;
        acd_position top = named->position;
        top.origin.z = actor_box(named).max.z + 0.1f;
        ui_point at;
        if (screen_point(&shown->camera, &top, NAME_DISTANCE, &at) &&
            can_see(view, eye, &named->position))
            ui_draw_text(at, (ui_point){0.5f, 1}, named->is_portal ? LILAC : WHITE, 0, named->name);
    }
}

void draw_jump_bar(float charge) {
    float line = ui_line(), width = 14 * line, height = roundf(0.8f * line);
    float x = roundf((ui_screen().x - width) / 2), y = roundf(0.72f * ui_screen().y);
    ui_draw_box((ui_box){x - 2, y - 2, width + 4, height + 4}, SHADE);
    ui_draw_box((ui_box){x, y, width * charge, height}, charge < 1 ? 0xFFF0A830 : 0xFFFFE9A0);
}
