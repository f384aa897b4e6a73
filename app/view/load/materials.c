// From a Surface to its texture and its way of blending.
#include "load/assets.h"

// The alphas that the game's alpha test keeps, and that of a texel that is half a hole.
enum {
    NO_ALPHA_TEST = 0,
    LEAST_INDEXED_ALPHA = 100,
    LEAST_OTHER_ALPHA = 200,
    HALF_COVERED = 127,
};

static void key_add_palettes(asset_key *key, const acd_appearance *looks) {
    KEY_ADD(key, looks->palette_count);
    for (uint32_t i = 0; i < looks->palette_count; i++)
        KEY_ADD(key, looks->palettes[i].palette, looks->palettes[i].offset,
                looks->palettes[i].length);
}

void key_add_restyle(asset_key *key, restyle style) {
    const acd_appearance *looks = style.looks;
    KEY_ADD(key, (uint32_t)(255 * clamp_float(looks->translucency, 0, 1)), looks->base_palette);
    key_add_palettes(key, looks);
    for (uint32_t i = 0; i < looks->texture_count; i++)
        if (looks->textures[i].part == style.part)
            KEY_ADD(key, looks->textures[i].old_texture, looks->textures[i].new_texture);
}

// Averaging takes the alpha of thin leaves below the test's, and far trees would go bare.
// This keeps whatever is at least half covered.
static void keep_coverage(picture *level, unsigned least_alpha) {
    for (size_t i = 0; i < (size_t)level->width * level->height; i++) {
        unsigned alpha = level->pixels[i].a * least_alpha / HALF_COVERED;
        level->pixels[i].a = alpha < 255 ? alpha : 255;
    }
}

static texture *add_texture(asset_cache *assets, asset_key key, picture image,
                            uint8_t least_alpha) {
    bool cut_out = least_alpha != NO_ALPHA_TEST;
    texture *added = NEW(texture, 1);
    added->least_alpha = least_alpha;
    added->levels[added->level_count++] = image;
    while (image.width > 1 || image.height > 1) {
        assert(added->level_count < MOST_MIPMAPS);
        image = picture_halved(&image, cut_out);
        added->levels[added->level_count++] = image;
    }
    for (int i = 0; cut_out && i < added->level_count; i++)
        picture_color_holes(&added->levels[i]);
    for (int i = 1; least_alpha > HALF_COVERED && i < added->level_count; i++)
        keep_coverage(&added->levels[i], least_alpha);
    asset_cache_add(assets, &added->asset, key);
    return added;
}

// The first of a SurfaceTexture's images that exists.
static bool find_image(asset_cache *assets, uint32_t id, arena *scratch,
                       dat_render_surface *image) {
    const dat_file *files[] = {assets->files->highres, assets->files->portal};
    dat_surface_texture choices;
    acd_error error = {.message = "it names no image"};
    if (dat_load_surface_texture(assets->files->portal, id, scratch, &choices, &error) != ACD_OK)
        choices.image_count = 0;
    for (uint32_t i = 0; i < choices.image_count; i++)
        for (size_t j = 0; j < COUNT_OF(files); j++)
            if (files[j] && dat_load_render_surface(files[j], choices.images[i], scratch, image,
                                                    &error) == ACD_OK)
                return true;
    asset_cache_report(assets, id, error.message);
    return false;
}

static void load_palette(asset_cache *assets, uint32_t id, arena *scratch, palette *full) {
    dat_palette stored;
    acd_error error;
    full->count = 0;
    if (dat_load_palette(assets->files->portal, id, scratch, &stored, &error) != ACD_OK) {
        asset_cache_report(assets, id, error.message);
        return;
    }
    if (stored.color_count > PALETTE_SIZE)
        asset_cache_report(assets, id, "the palette has colours beyond the 2048th");
    palette_widen(&stored, full);
}

static void change_palette(asset_cache *assets, acd_palette_change change, arena *scratch,
                           palette *colors) {
    palette source;
    load_palette(assets, change.palette, scratch, &source);
    uint32_t end = 8 * (change.offset + (change.length ? change.length : 256));
    for (uint32_t i = 8 * change.offset; i < end && i < source.count; i++)
        colors->colors[i] = source.colors[i];
}

static picture decode(asset_cache *assets, const dat_render_surface *image, bool clip_map,
                      const acd_appearance *dyes, arena *scratch) {
    palette colors = {0};
    if (image->palette)
        load_palette(assets, image->palette, scratch, &colors);
    for (uint32_t i = 0; i < dyes->palette_count; i++)
        change_palette(assets, dyes->palettes[i], scratch, &colors);
    picture decoded;
    const char *problem = picture_decode(image, &colors, clip_map, &decoded);
    if (problem)
        asset_cache_report(assets, image->id, problem);
    return problem ? picture_placeholder() : decoded;
}

picture load_picture(asset_cache *assets, uint32_t id) {
    arena scratch = {0};
    dat_render_surface image;
    bool found = find_image(assets, id, &scratch, &image);
    picture loaded = found ? decode(assets, &image, false, &(acd_appearance){0}, &scratch)
                           : picture_placeholder();
    arena_free(&scratch);
    return loaded;
}

static texture *drawn_texture(asset_cache *assets, asset_kind kind, picture (*draw)(void)) {
    asset_key key = {0};
    KEY_ADD(&key, kind);
    texture *found = asset_cache_find(assets, &key);
    return found ? found : add_texture(assets, key, draw(), NO_ALPHA_TEST);
}

static texture *color_texture(asset_cache *assets, uint32_t color) {
    asset_key key = {0};
    KEY_ADD(&key, ASSET_COLOR, color);
    texture *found = asset_cache_find(assets, &key);
    if (found)
        return found;
    picture dot = picture_new(1, 1);
    dot.pixels[0] = pixel_of(color);
    return add_texture(assets, key, dot, NO_ALPHA_TEST);
}

static texture *image_texture(asset_cache *assets, const dat_surface *surface, bool cut_out,
                              restyle style, arena *scratch) {
    // A server may swap the texture, and dye it if it has the palette that the dyes are for.
    uint32_t id = surface->texture;
    const acd_appearance *looks = style.looks, undyed = {0};
    for (uint32_t i = 0; i < looks->texture_count; i++)
        if (looks->textures[i].part == style.part &&
            looks->textures[i].old_texture == surface->texture)
            id = looks->textures[i].new_texture;
    dat_render_surface image;
    if (!find_image(assets, id, scratch, &image))
        return drawn_texture(assets, ASSET_CHECK, picture_placeholder);

    const acd_appearance *dyes =
        image.palette && image.palette == looks->base_palette ? looks : &undyed;
    bool clip_map = surface->type & SURFACE_CLIP_MAP;
    asset_key key = {0};
    KEY_ADD(&key, ASSET_IMAGE, image.id, clip_map, cut_out);
    key_add_palettes(&key, dyes);
    texture *found = asset_cache_find(assets, &key);
    if (found)
        return found;
    uint8_t least_alpha = picture_is_indexed(&image) ? LEAST_INDEXED_ALPHA : LEAST_OTHER_ALPHA;
    return add_texture(assets, key, decode(assets, &image, clip_map, dyes, scratch),
                       cut_out ? least_alpha : NO_ALPHA_TEST);
}

// A plain clip map is drawn as opaque with holes, so that foliage needs no sorting.
static material blending_of(const dat_surface *surface) {
    uint32_t type = surface->type;
    bool translucent = type & SURFACE_TRANSLUCENT || surface->translucency > EPSILON;
    bool additive = type & SURFACE_ADDITIVE;
    material result = {.cut_out = type & SURFACE_CLIP_MAP,
                       .fogged = !additive,
                       .textured = type & SURFACE_TEXTURED,
                       .alpha = translucent ? clamp_float(1 - surface->translucency, 0, 1) : 1,
                       .luminosity = surface->luminosity};
    bool blends_anyway = additive || type & (SURFACE_ALPHA | SURFACE_INVERSE_ALPHA);
    if (translucent && (result.cut_out || !blends_anyway)) {
        result.blend = BLEND_ALPHA;
        result.cut_out = false;
    } else if (type & SURFACE_ALPHA) {
        result.blend = additive ? BLEND_ALPHA_ADD : BLEND_ALPHA;
    } else if (type & SURFACE_INVERSE_ALPHA) {
        result.blend = additive ? BLEND_INVERSE_ADD : BLEND_INVERSE;
    } else if (additive) {
        result.blend = BLEND_ADD;
    }
    return result;
}

static void make_ghostly(material *surface, float translucency) {
    surface->alpha *= max_float(0, 1 - translucency);
    surface->cut_out = false;
    if (surface->blend == BLEND_NONE)
        surface->blend = BLEND_ALPHA;
}

material load_material(asset_cache *assets, uint32_t surface, restyle style) {
    arena scratch = {0};
    dat_surface stored;
    acd_error error;
    material result;
    if (dat_load_surface(assets->files->portal, surface, &scratch, &stored, &error) == ACD_OK) {
        result = blending_of(&stored);
        result.texture = result.textured
                             ? image_texture(assets, &stored, result.cut_out, style, &scratch)
                             : color_texture(assets, 0xFF000000u | stored.color);
        if (style.looks->translucency > EPSILON)
            make_ghostly(&result, style.looks->translucency);
    } else {
        asset_cache_report(assets, surface, error.message);
        result = placeholder_material(assets);
    }
    arena_free(&scratch);
    return result;
}

material placeholder_material(asset_cache *assets) {
    return (material){.texture = drawn_texture(assets, ASSET_CHECK, picture_placeholder),
                      .fogged = true,
                      .textured = true,
                      .alpha = 1};
}

// Violet arms that wind into a white heart.
static picture draw_swirl(void) {
    enum {
        SIDE = 128
    };
    picture swirl = picture_new(SIDE, SIDE);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            float x = (column + 0.5f) * 2 / SIDE - 1, y = (row + 0.5f) * 2 / SIDE - 1;
            float radius = hypotf(x, y), rim = clamp_float(2.5f * (1 - radius), 0, 1);
            float arm = 0.5f + 0.5f * sinf(4 * atan2f(y, x) + 13 * radius);
            float glow = min_float(1, 0.55f * arm * arm + expf(-9 * radius * radius));
            vec3 color = v3_mix(v3(105, 30, 215), v3(250, 225, 255), glow);
            swirl.pixels[row * SIDE + column] =
                (pixel){color.x, color.y, color.z, 255 * rim * mix(arm, 0.8f, 0.7f * rim)};
        }
    return swirl;
}

material swirl_material(asset_cache *assets) {
    return (material){.texture = drawn_texture(assets, ASSET_SWIRL, draw_swirl),
                      .blend = BLEND_ALPHA,
                      .fogged = true,
                      .textured = true,
                      .alpha = 1,
                      .luminosity = 1};
}
