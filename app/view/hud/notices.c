#include "hud/notices.h"

#include "shared/printing.h"

#include <stdarg.h>

#define NOTICE_SECONDS 10

void notices_add(notices *out, const char *format, ...) {
    memmove(out->lines, out->lines + 1, (NOTICE_COUNT - 1) * sizeof(notice_line));
    notice_line *added = &out->lines[NOTICE_COUNT - 1];
    va_list values;
    va_start(values, format);
    vsnprintf(added->text, sizeof added->text, format, values);
    va_end(values);
    make_plain(added->text); // What others say must not command the terminal.
    added->seconds_left = NOTICE_SECONDS;
    fprintf(stderr, "%s\n", added->text);
}

void notices_age(notices *all, double dt) {
    for (int i = 0; i < NOTICE_COUNT; i++)
        all->lines[i].seconds_left -= dt;
}

void notices_draw(const notices *all, overlay *o, float bottom, bool with_old_ones) {
    for (int i = NOTICE_COUNT - 1; i >= 0; i--) {
        // Each fades during its last second.
        float opacity = with_old_ones ? 1 : clamp_float((float)all->lines[i].seconds_left, 0, 1);
        uint32_t alpha = (uint32_t)(255 * opacity);
        if (alpha > 0)
            bottom = overlay_wrapped(o, bottom, alpha << 24 | 0xFFFFFF, all->lines[i].text);
    }
}
