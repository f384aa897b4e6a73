#include "play/saving.h"

#include "shared/picture_file.h"

acd_status save_picture(const render_target *target, const char *path, acd_error *error) {
    picture drawn = render_target_read(target);
    size_t count = (size_t)drawn.width * drawn.height;
    uint8_t *rgb = NEW(uint8_t, 3 * count);
    for (size_t i = 0; i < count; i++)
        memcpy(&rgb[3 * i], &drawn.pixels[i], 3);
    acd_status status = picture_write(path, rgb, (int)drawn.width, (int)drawn.height, error);
    free(rgb);
    free(drawn.pixels);
    return status;
}
