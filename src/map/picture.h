// Colours and single pixels.
#pragma once

#include <acdream/map.h>

enum {
    COLOR_WHITE = 0xFFFFFF
};

uint32_t color_mix(uint32_t a, uint32_t b, float share_of_b);
// The pixel must be in the picture.
void picture_blend(const acd_picture *picture, int x, int y, uint32_t color, float opacity);
// With the defaults filled in.
acd_pen pen_or_default(const acd_pen *pen, float default_width);
// The pixels of the picture within `margin` of the box that has these two corners.
acd_pixel_box picture_part(const acd_picture *picture, acd_pixel a, acd_pixel b, float margin);
