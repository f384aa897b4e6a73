// Text on a picture.
#pragma once

#include <acdream/map.h>

typedef struct typeface typeface;

// NULL, which the rest take for the built-in face, if there is no font. Free it with free.
typeface *typeface_load(void);

// `at` is the middle of the text's left end. Returns the width. A NULL `picture` only measures.
float draw_text(const typeface *font, const acd_picture *picture, acd_pixel at, float size,
                uint32_t color, const char *utf8);
