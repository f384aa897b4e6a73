#include "load/picture.h"

enum {
    FORMAT_R8G8B8 = 20,
    FORMAT_A8R8G8B8 = 21,
    FORMAT_X8R8G8B8 = 22,
    FORMAT_R5G6B5 = 23,
    FORMAT_A4R4G4B4 = 26,
    FORMAT_A8 = 28,
    FORMAT_P8 = 41,
    FORMAT_INDEX16 = 101,
    FORMAT_LAND_RGB = 243,
    FORMAT_LAND_ALPHA = 244,
    FORMAT_DXT1 = 0x31545844,
    FORMAT_DXT3 = 0x33545844,
    FORMAT_DXT5 = 0x35545844,
    CLIP_INDICES = 8, // In a clip map, the indices below this are holes.
};

static const pixel MAGENTA = {255, 0, 255, 255};

picture picture_new(uint32_t width, uint32_t height) {
    return (picture){width, height, NEW(pixel, (size_t)width * height)};
}

picture picture_placeholder(void) {
    picture check = picture_new(16, 16);
    for (uint32_t i = 0; i < 16 * 16; i++)
        check.pixels[i] = (i / 4 + i / 64) % 2 ? MAGENTA : (pixel){64, 0, 64, 255};
    return check;
}

void palette_widen(const dat_palette *stored, palette *full) {
    uint32_t repeats = stored->color_count == 256 ? PALETTE_SIZE / 256 : 1;
    uint32_t count = stored->color_count * repeats;
    full->count = count < PALETTE_SIZE ? count : PALETTE_SIZE;
    for (uint32_t i = 0; i < full->count; i++)
        full->colors[i] = stored->colors[i / repeats];
}

static uint64_t little_endian(const uint8_t *bytes, int count) {
    uint64_t value = 0;
    for (int i = count - 1; i >= 0; i--)
        value = value << 8 | bytes[i];
    return value;
}

static pixel widen_565(uint32_t value) {
    uint32_t r = value >> 11, g = value >> 5 & 63, b = value & 31;
    return (pixel){r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2, 255};
}

// Of a pixel, or of a DXT block. 0 for an unknown format.
static int bytes_of(uint32_t format) {
    static const uint32_t sizes[][2] = {
        {FORMAT_A8, 1},       {FORMAT_P8, 1},       {FORMAT_LAND_ALPHA, 1}, {FORMAT_R5G6B5, 2},
        {FORMAT_A4R4G4B4, 2}, {FORMAT_INDEX16, 2},  {FORMAT_R8G8B8, 3},     {FORMAT_LAND_RGB, 3},
        {FORMAT_A8R8G8B8, 4}, {FORMAT_X8R8G8B8, 4}, {FORMAT_DXT1, 8},       {FORMAT_DXT3, 16},
        {FORMAT_DXT5, 16}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (sizes[i][0] == format)
            return (int)sizes[i][1];
    return 0;
}

static pixel plain_pixel(uint32_t format, uint32_t v, const palette *colors, bool clip_map) {
    switch (format) {
    case FORMAT_A8R8G8B8:
        return pixel_of(v);
    case FORMAT_R5G6B5:
        return widen_565(v);
    case FORMAT_A4R4G4B4:
        return (pixel){(v >> 8 & 15) * 17, (v >> 4 & 15) * 17, (v & 15) * 17, (v >> 12) * 17};
    case FORMAT_A8:
    case FORMAT_LAND_ALPHA:
        return (pixel){255, 255, 255, v};
    case FORMAT_P8:
    case FORMAT_INDEX16:
        if (clip_map && v < CLIP_INDICES)
            return (pixel){0};
        return v < colors->count ? pixel_of(colors->colors[v]) : MAGENTA;
    case FORMAT_LAND_RGB:
        return (pixel){v & 0xFF, v >> 8 & 0xFF, v >> 16, 255};
    default:
        return pixel_of(v | 0xFF000000u);
    }
}

static pixel weighted(pixel a, int a_parts, pixel b, int b_parts) {
    int parts = a_parts + b_parts;
    return (pixel){(a.r * a_parts + b.r * b_parts) / parts, (a.g * a_parts + b.g * b_parts) / parts,
                   (a.b * a_parts + b.b * b_parts) / parts, 255};
}

static uint8_t dxt5_alpha(const uint8_t *block, int k) {
    int a0 = block[0], a1 = block[1], j = (int)(little_endian(block + 2, 6) >> 3 * k & 7);
    if (j < 2)
        return block[j];
    if (a0 > a1)
        return ((8 - j) * a0 + (j - 1) * a1) / 7;
    return j < 6 ? ((6 - j) * a0 + (j - 1) * a1) / 5 : (j - 6) * 255;
}

static void decode_block(uint32_t format, const uint8_t *block, pixel out[16]) {
    const uint8_t *color_part = format == FORMAT_DXT1 ? block : block + 8;
    uint32_t c0 = little_endian(color_part, 2), c1 = little_endian(color_part + 2, 2);
    // Two colours are stored, and the others lie between them. DXT1 may keep the last for holes.
    pixel colors[4] = {widen_565(c0), widen_565(c1)};
    if (format == FORMAT_DXT1 && c0 <= c1) {
        colors[2] = weighted(colors[0], 1, colors[1], 1);
    } else {
        colors[2] = weighted(colors[0], 2, colors[1], 1);
        colors[3] = weighted(colors[0], 1, colors[1], 2);
    }
    // Each pixel picks a colour with two bits.
    for (int k = 0; k < 16; k++) {
        out[k] = colors[color_part[4 + k / 4] >> 2 * (k % 4) & 3];
        if (format == FORMAT_DXT3)
            out[k].a = 17 * (block[k / 2] >> 4 * (k % 2) & 15);
        else if (format == FORMAT_DXT5)
            out[k].a = dxt5_alpha(block, k);
    }
}

static void decode_blocks(const dat_render_surface *image, picture *out) {
    const uint8_t *block = image->data;
    int size = bytes_of(image->format);
    for (uint32_t y = 0; y < out->height; y += 4)
        for (uint32_t x = 0; x < out->width; x += 4, block += size) {
            pixel square[16];
            decode_block(image->format, block, square);
            for (uint32_t k = 0; k < 16; k++)
                if (x + k % 4 < out->width && y + k / 4 < out->height)
                    out->pixels[(y + k / 4) * out->width + x + k % 4] = square[k];
        }
}

bool picture_is_indexed(const dat_render_surface *image) {
    return image->format == FORMAT_P8 || image->format == FORMAT_INDEX16;
}

const char *picture_decode(const dat_render_surface *image, const palette *colors, bool clip_map,
                           picture *decoded) {
    uint32_t width = image->width, height = image->height;
    int size = bytes_of(image->format);
    if (size == 0)
        return "its pixel format is not one that the world uses";
    if (width == 0 || height == 0 || width > LARGEST_IMAGE_SIDE || height > LARGEST_IMAGE_SIDE)
        return "its size is out of range";
    bool in_blocks = size >= 8;
    size_t count = in_blocks ? (width + 3) / 4 * ((height + 3) / 4) : width * height;
    if (image->data_size < count * size)
        return "its pixels are cut short";
    *decoded = picture_new(width, height);
    if (in_blocks)
        decode_blocks(image, decoded);
    else
        for (size_t i = 0; i < count; i++)
            decoded->pixels[i] = plain_pixel(
                image->format, little_endian(image->data + i * size, size), colors, clip_map);
    return NULL;
}

picture picture_halved(const picture *source, bool clip_map) {
    uint32_t right = source->width > 1, down = source->height > 1;
    picture half = picture_new(source->width >> right, source->height >> down);
    for (uint32_t y = 0; y < half.height; y++)
        for (uint32_t x = 0; x < half.width; x++) {
            const pixel *corner = &source->pixels[(y << down) * source->width + (x << right)];
            uint32_t r = 0, g = 0, b = 0, a = 0, total = 0;
            for (uint32_t i = 0; i < 4; i++) {
                pixel p = corner[(i & right) + (i >> 1 & down) * source->width];
                uint32_t weight = clip_map ? p.a + 1 : 1;
                r += p.r * weight, g += p.g * weight, b += p.b * weight;
                a += p.a;
                total += weight;
            }
            half.pixels[y * half.width + x] =
                (pixel){(r + total / 2) / total, (g + total / 2) / total, (b + total / 2) / total,
                        (a + 2) / 4};
        }
    return half;
}

// Beyond the edge is the edge again.
static pixel pixel_at(const picture *image, int x, int y) {
    size_t column = min_int(max_int(x, 0), (int)image->width - 1);
    size_t row = min_int(max_int(y, 0), (int)image->height - 1);
    return image->pixels[row * image->width + column];
}

static void color_hole(picture *image, int x, int y) {
    uint32_t r = 0, g = 0, b = 0, total = 0;
    for (int i = 0; i < 9; i++) {
        pixel p = pixel_at(image, x + i % 3 - 1, y + i / 3 - 1);
        r += p.r * p.a, g += p.g * p.a, b += p.b * p.a;
        total += p.a;
    }
    if (total > 0)
        image->pixels[y * image->width + x] = (pixel){r / total, g / total, b / total, 0};
}

void picture_color_holes(picture *image) {
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++)
            if (image->pixels[y * image->width + x].a == 0)
                color_hole(image, (int)x, (int)y);
}

static pixel pixel_mix(pixel from, pixel to, float share) {
    return (pixel){lroundf(mix(from.r, to.r, share)), lroundf(mix(from.g, to.g, share)),
                   lroundf(mix(from.b, to.b, share)), lroundf(mix(from.a, to.a, share))};
}

// Whole numbers are the centres of pixels.
static pixel pixel_between(const picture *image, float x, float y) {
    int left = (int)floorf(x), top = (int)floorf(y);
    pixel rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = pixel_mix(pixel_at(image, left, top + i), pixel_at(image, left + 1, top + i),
                            x - (float)left);
    return pixel_mix(rows[0], rows[1], y - (float)top);
}

picture picture_resized(const picture *source, uint32_t width, uint32_t height) {
    // Filtering reads two pixels each way, and would skip some of a much larger picture.
    if (source->width > 2 * width && source->height > 2 * height) {
        picture half = picture_halved(source, false);
        picture resized = picture_resized(&half, width, height);
        free(half.pixels);
        return resized;
    }
    picture resized = picture_new(width, height);
    float across = (float)source->width / (float)width,
          down = (float)source->height / (float)height;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            resized.pixels[y * width + x] =
                pixel_between(source, (x + 0.5f) * across - 0.5f, (y + 0.5f) * down - 0.5f);
    return resized;
}
