// Shapes on a picture.
#include "map/picture.h"

#include "math/vec.h"

#include <assert.h>

uint32_t color_mix(uint32_t a, uint32_t b, float share_of_b) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float from = (float)(a >> shift & 0xFF), to = (float)(b >> shift & 0xFF);
        mixed |= (uint32_t)lroundf(from + (to - from) * share_of_b) << shift;
    }
    return mixed;
}

void picture_blend(const acd_picture *picture, int x, int y, uint32_t color, float opacity) {
    assert(x >= 0 && y >= 0 && x < picture->width && y < picture->height);
    if (!(opacity > 0))
        return;
    size_t stride = picture->stride ? picture->stride : (size_t)picture->width * 3;
    uint8_t *pixel = picture->pixels + (size_t)y * stride + (size_t)x * 3;
    if (opacity < 1)
        color = color_mix((uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]), color, opacity);
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)(color >> (16 - 8 * i));
}

acd_pen pen_or_default(const acd_pen *pen, float default_width) {
    return (acd_pen){pen && pen->color ? pen->color : ACD_COLOR_PATH,
                     .width = pen && pen->width > 0 ? pen->width : default_width,
                     .dash = pen ? pen->dash : 0};
}

void acd_draw_box(const acd_picture *picture, acd_pixel_box area, uint32_t color, float opacity) {
    for (int y = max_int(area.top, 0); y < min_int(area.bottom, picture->height); y++)
        for (int x = max_int(area.left, 0); x < min_int(area.right, picture->width); x++)
            picture_blend(picture, x, y, color, opacity);
}

// Not a number counts as 0.
static int clip(float value, int most) {
    return min_int((int)fminf(fmaxf(value, 0), 1e9f), most);
}

acd_pixel_box picture_part(const acd_picture *picture, acd_pixel a, acd_pixel b, float margin) {
    return (acd_pixel_box){clip(fminf(a.x, b.x) - margin, picture->width),
                           clip(fminf(a.y, b.y) - margin, picture->height),
                           clip(fmaxf(a.x, b.x) + margin + 1, picture->width),
                           clip(fmaxf(a.y, b.y) + margin + 1, picture->height)};
}

void acd_draw_line(const acd_picture *picture, acd_pixel from, acd_pixel to, const acd_pen *pen) {
    acd_pen used = pen_or_default(pen, 3);
    float reach = used.width / 2 + 1, dx = to.x - from.x, dy = to.y - from.y;
    float length_sq = fmaxf(dx * dx + dy * dy, 1e-6f);
    acd_pixel_box area = picture_part(picture, from, to, reach);
    // Each pixel is covered by how far it is from the nearest point of the line.
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++) {
            float px = (float)x + 0.5f - from.x, py = (float)y + 0.5f - from.y;
            float along = fminf(fmaxf((px * dx + py * dy) / length_sq, 0), 1);
            px -= along * dx;
            py -= along * dy;
            float cover = used.width / 2 + 0.5f - sqrtf(px * px + py * py);
            if (cover > 0 && used.dash > 0 &&
                fmodf(along * sqrtf(length_sq), used.dash) > 0.6f * used.dash)
                continue;
            picture_blend(picture, x, y, used.color, cover);
        }
}

void acd_draw_mark(const acd_picture *picture, acd_pixel at, const acd_pen *pen) {
    acd_pen used = pen_or_default(pen, 9);
    acd_draw_line(picture, at, at, &(acd_pen){COLOR_WHITE, .width = used.width + 3});
    acd_draw_line(picture, at, at, &used);
}
