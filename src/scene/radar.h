// The colours of the game's radar.
#pragma once

#include <stdint.h>

// As a server numbers them.
typedef enum {
    RADAR_DEFAULT,
    RADAR_BLUE,
    RADAR_GOLD,
    RADAR_WHITE,
    RADAR_PURPLE,
    RADAR_RED,
    RADAR_PINK,
    RADAR_GREEN,
    RADAR_YELLOW,
    RADAR_CYAN,
    RADAR_BRIGHT_GREEN,
} radar_color;

// 0xRRGGBB. A number that is unknown gives white.
static inline uint32_t radar_rgb(uint32_t color) {
    static const uint32_t RGB[] = {0xFFFFFF, 0x40A8FF, 0xFFAB00, 0xFFFFFF, 0xBF63FF, 0xFF4063,
                                   0xFFA8BF, 0x008040, 0xFFFF80, 0x00FFFF, 0x00FF00};
    _Static_assert(sizeof RGB / sizeof *RGB == RADAR_BRIGHT_GREEN + 1, "each radar_color");
    return RGB[color <= RADAR_BRIGHT_GREEN ? color : RADAR_WHITE];
}
