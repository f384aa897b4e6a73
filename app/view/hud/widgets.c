#include "hud/widgets.h"

#include <acdream/camera.h>

#include <stdarg.h>

#define NAME_DISTANCE 40.0f
#define LILAC 0xFFE2C4FFu

void panel_add(panel *p, const char *label, const char *format, ...) {
    assert(p->count < MOST_PANEL_ROWS);
    snprintf(p->labels[p->count], sizeof p->labels[0], "%s", label);
    va_list values;
    va_start(values, format);
    vsnprintf(p->values[p->count], sizeof p->values[0], format, values);
    va_end(values);
    p->count++;
}

void panel_draw(const panel *p, overlay *o, bool on_right) {
    float label_width = 0, value_width = 0, gap = o->line / 2;
    for (int i = 0; i < p->count; i++) {
        label_width = max_float(label_width, overlay_text_width(o, p->labels[i]));
        value_width = max_float(value_width, overlay_text_width(o, p->values[i]));
    }
    float width = label_width + value_width + 4 * gap;
    float left = on_right ? (float)o->width - gap - width : gap;
    overlay_box(o, left, gap, width, (float)p->count * o->line + 2 * gap, SHADE);
    for (int i = 0; i < p->count; i++) {
        float y = 2 * gap + (float)i * o->line;
        overlay_text(o, left + gap, y, GOLD, p->labels[i]);
        overlay_text(o, left + 3 * gap + label_width, y, WHITE, p->values[i]);
    }
}

// Whether the way from the eye to the head of someone standing there is clear.
static bool can_see(acd_view *view, const acd_position *eye, const acd_position *feet) {
    acd_position reached, head = *feet;
    head.origin.z += 1.5f;
    acd_status status = acd_sweep_camera(view, eye, position_offset(eye, &head), 0, &reached, NULL);
    return status == ACD_OK && v3_length(position_offset(&reached, &head)) < 1;
}

void draw_names(overlay *o, const scene *shown, acd_view *view, const acd_position *eye) {
    for (size_t i = 0; i < shown->actor_count; i++) {
        const actor *named = &shown->actors[i];
        if (!named->name || !named->seen)
            continue;
        acd_position top = named->position;
        top.origin.z = actor_box(named).max.z + 0.1f;
        vec3 p = camera_project(&shown->camera, camera_point(&shown->camera, &top));
        if (p.z > 1 && p.z < NAME_DISTANCE && can_see(view, eye, &named->position))
            overlay_centered(o, (1 + p.x / p.z) / 2 * (float)o->width,
                             (1 - p.y / p.z) / 2 * (float)o->height - o->line,
                             named->is_portal ? LILAC : WHITE, named->name);
    }
}

void draw_jump_bar(overlay *o, float charge) {
    float width = 12 * o->line, height = roundf(0.7f * o->line);
    float x = roundf(((float)o->width - width) / 2), y = (float)o->height - 3 * o->line;
    overlay_box(o, x - 2, y - 2, width + 4, height + 4, SHADE);
    overlay_box(o, x, y, width * charge, height, charge < 1 ? 0xFFF0A830 : 0xFFFFE9A0);
}
