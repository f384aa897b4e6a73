// Saving a picture in the format of its name. Each program supplies stb's implementation.
#pragma once

#include "base/buffer.h"
#include "shared/arguments.h"

#include <acdream/text.h>

#include <stb_image_write.h>

static inline void picture_collect(void *out, void *bytes, int size) {
    buffer_add(out, bytes, (size_t)size);
}

// `rgb` has three bytes a pixel, and the top row first.
static inline acd_status picture_write(const char *path, const uint8_t *rgb, int width, int height,
                                       acd_error *error) {
    enum {
        JPEG_QUALITY = 92,
        LONGEST_SIDE = 65535, // Of a JPEG or a TGA.
    };
    acd_file_format format;
    acd_status status = acd_output_format(path, PICTURE_FORMATS, &format, error);
    if (status != ACD_OK)
        return status;
    if (format != ACD_FORMAT_PNG && (width > LONGEST_SIDE || height > LONGEST_SIDE))
        return error_set(error, ACD_ERROR_ARGUMENT, "%s: only a .png can have %d x %d pixels", path,
                         width, height);
    buffer out = {0};
    bool made;
    if (format == ACD_FORMAT_JPEG)
        made = stbi_write_jpg_to_func(picture_collect, &out, width, height, 3, rgb, JPEG_QUALITY);
    else if (format == ACD_FORMAT_BMP)
        made = stbi_write_bmp_to_func(picture_collect, &out, width, height, 3, rgb);
    else if (format == ACD_FORMAT_TGA)
        made = stbi_write_tga_to_func(picture_collect, &out, width, height, 3, rgb);
    else
        made = stbi_write_png_to_func(picture_collect, &out, width, height, 3, rgb, 0);
    status = made && !out.failed ? acd_write_file(path, out.bytes, out.size, error)
                                 : error_no_memory(error);
    buffer_free(&out);
    return status;
}
