#include "play/saving.h"

#include "shared/picture_file.h"
#include "shared/system.h"

#include <time.h>

file_name new_file_name(const char *extension) {
    char stamp[24];
    struct tm local;
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &local));
    file_name name;
    snprintf(name.text, sizeof name.text, "acdream-%s.%s", stamp, extension);
    for (int copy = 2; path_exists(name.text); copy++)
        snprintf(name.text, sizeof name.text, "acdream-%s-%d.%s", stamp, copy, extension);
    return name;
}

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
