// Surfaces, textures and palettes.
#include "dat/decoder.h"

enum {
    SURFACE_HAS_TEXTURE = 6,
    FORMAT_P8 = 41,
    FORMAT_INDEX16 = 101,
};

// The one record that does not start with its id.
void decode_surface(decoder *d, void *record) {
    dat_surface *surface = record;
    surface->type = read_u32(&d->in);
    if (surface->type & SURFACE_HAS_TEXTURE) {
        surface->texture = read_u32(&d->in);
        surface->palette = read_u32(&d->in);
    } else {
        surface->color = read_u32(&d->in);
    }
    surface->translucency = read_f32(&d->in);
    surface->luminosity = read_f32(&d->in);
    surface->diffuse = read_f32(&d->in);
}

void decode_surface_texture(decoder *d, void *record) {
    dat_surface_texture *texture = record;
    texture->id = decode_id(d);
    read_bytes(&d->in, 5); // Category and kind.
    texture->images = DECODE_FLAT_LIST(d, uint32_t, &texture->image_count, 4);
}

void decode_render_surface(decoder *d, void *record) {
    dat_render_surface *image = record;
    image->id = decode_id(d);
    read_u32(&d->in); // Category.
    image->width = read_u32(&d->in);
    image->height = read_u32(&d->in);
    image->format = read_u32(&d->in);
    image->data_size = read_u32(&d->in);
    image->data = read_bytes(&d->in, image->data_size);
    if (image->format == FORMAT_P8 || image->format == FORMAT_INDEX16)
        image->palette = read_u32(&d->in);
}

void decode_palette(decoder *d, void *record) {
    dat_palette *palette = record;
    palette->id = decode_id(d);
    palette->colors = DECODE_FLAT_LIST(d, uint32_t, &palette->color_count, 4);
}
