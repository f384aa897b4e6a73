#include "play/saving.h"

#include "shared/picture_file.h"

// Frees the pixels.
static acd_status write_drawn(picture drawn, const char *path, acd_error *error) {
    size_t count = (size_t)drawn.width * drawn.height;
    uint8_t *rgb = NEW(uint8_t, 3 * count);
    for (size_t i = 0; i < count; i++)
        memcpy(&rgb[3 * i], &drawn.pixels[i], 3);
    acd_status status = picture_write(path, rgb, (int)drawn.width, (int)drawn.height, error);
    free(rgb);
    free(drawn.pixels);
    return status;
}

acd_status save_picture(const render_target *target, const char *path, acd_error *error) {
    return write_drawn(render_target_read(target), path, error);
}

static void write_on_thread(void *user) {
    picture_saver *s = user;
    s->status = write_drawn(s->drawn, s->path.text, &s->error);
}

void picture_saver_start(picture_saver *s, const render_target *target, notices *out) {
    job_wait(&s->job); // Its name is not taken until it is written.
    picture_saver_update(s, out);
    s->path = path_of_new_file("", "acdream", "png");
    s->drawn = render_target_read(target);
    job_start(&s->job, write_on_thread, s);
}

void picture_saver_update(picture_saver *s, notices *out) {
    if (!job_take(&s->job))
        return;
    if (s->status == ACD_OK)
        notices_add(out, "Saved %s", s->path.text);
    else
        notices_add(out, "Not saved: %s", s->error.message);
}
