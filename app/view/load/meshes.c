// From stored polygons to triangles, in one batch for each surface.
#include "load/assets.h"

enum {
    SIDES_BOTH_ALIKE = 1,
    SIDES_SEPARATE_BACK = 2,
};

typedef struct {
    const dat_mesh *stored;
    const uint32_t *surfaces;
    uint32_t surface_count;
    bool has_openings;
    restyle style;
} mesh_source;

static render_mesh *add_mesh(asset_cache *assets, asset_key key) {
    render_mesh *added = NEW(render_mesh, 1);
    added->bounds = box_empty();
    asset_cache_add(assets, &added->asset, key);
    return added;
}

// Makes a fan of the vertices from `first` on.
static void close_face(render_mesh *shape, uint32_t first) {
    for (uint32_t i = first; i < shape->vertices.count; i++) {
        shape->bounds = box_with(shape->bounds, shape->vertices.items[i].position);
        if (i >= first + 2) {
            APPEND(shape->indices, first);
            APPEND(shape->indices, i - 1);
            APPEND(shape->indices, i);
        }
    }
}

// Makes a batch of the triangles that are in none yet.
static void close_batch(render_mesh *shape, material surface, bool repeats) {
    const mesh_batch *last =
        shape->batches.count ? &shape->batches.items[shape->batches.count - 1] : NULL;
    uint32_t first = last ? last->first + last->count : 0;
    APPEND(shape->batches, (mesh_batch){surface, repeats, first, shape->indices.count - first});
    shape->blended |= surface.blend != BLEND_NONE;
}

static void add_face(render_mesh *shape, const dat_mesh *stored, const dat_polygon *polygon,
                     const uint8_t *uv_indices, bool back) {
    uint32_t first = shape->vertices.count;
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        uint32_t corner = back ? polygon->corner_count - 1 - i : i;
        const dat_vertex *vertex = &stored->vertices[polygon->corners[corner]];
        uint32_t uv = uv_indices ? uv_indices[corner] : 0;
        APPEND(shape->vertices,
               (mesh_vertex){vertex->position, back ? v3_neg(vertex->normal) : vertex->normal,
                             uv < vertex->uv_count ? vertex->uvs[uv] : (dat_uv){0}});
    }
    close_face(shape, first);
}

// Returns whether the surface's texture repeats.
static bool add_faces(render_mesh *shape, const dat_mesh *stored, int surface) {
    bool repeats = false;
    for (uint32_t i = 0; i < stored->drawing.count; i++) {
        const dat_polygon *polygon = &stored->drawing.polygons[i];
        bool front = polygon->usable && polygon->front_surface == surface;
        bool back = polygon->usable && polygon->sides == SIDES_SEPARATE_BACK &&
                    polygon->back_surface == surface;
        if (front)
            add_face(shape, stored, polygon, polygon->front_uv, false);
        if (front && polygon->sides == SIDES_BOTH_ALIKE)
            add_face(shape, stored, polygon, polygon->front_uv, true);
        if (back)
            add_face(shape, stored, polygon, polygon->back_uv, true);
        repeats |= (front || back) && polygon->stippling != 0;
    }
    return repeats;
}

// One that is missing counts as textured, since it gets the placeholder.
static dat_surface read_surface(const asset_cache *assets, uint32_t id) {
    arena scratch = {0};
    dat_surface stored;
    if (dat_load_surface(assets->files->portal, id, &scratch, &stored, NULL) != ACD_OK)
        stored = (dat_surface){.type = SURFACE_TEXTURED};
    arena_free(&scratch);
    return stored;
}

// In rooms and shells the game hides faces of plain colour, which span the openings. A mock-up
// with no textures would vanish; it is known by having a clear surface for its openings.
static bool hides_plain_faces(const asset_cache *assets, const mesh_source *source) {
    bool has_clear = false;
    for (uint32_t i = 0; source->has_openings && i < source->surface_count; i++) {
        dat_surface surface = read_surface(assets, source->surfaces[i]);
        if (surface.type & SURFACE_TEXTURED)
            return true;
        has_clear |= surface.translucency >= 1;
    }
    return source->has_openings && !has_clear;
}

static bool same_vertex(const mesh_vertex *a, const mesh_vertex *b) {
    return v3_equal(a->position, b->position) && v3_equal(a->normal, b->normal) &&
           a->uv.u == b->uv.u && a->uv.v == b->uv.v;
}

// Faces share the corners that are alike, so that each is lit only once.
static void weld(render_mesh *shape) {
    mesh_vertex *vertices = shape->vertices.items;
    uint32_t *moved_to = NEW(uint32_t, shape->vertices.count), kept = 0;
    idmap seen = {0};
    for (size_t i = 0; i < shape->vertices.count; i++) {
        uint32_t hash = hash_words(&vertices[i], sizeof *vertices);
        mesh_vertex *twin = idmap_get(&seen, hash);
        if (!twin || !same_vertex(twin, &vertices[i])) {
            twin = &vertices[kept++];
            *twin = vertices[i];
            must_fit(idmap_put(&seen, hash, twin));
        }
        moved_to[i] = (uint32_t)(twin - vertices);
    }
    for (size_t i = 0; i < shape->indices.count; i++)
        shape->indices.items[i] = moved_to[shape->indices.items[i]];
    shape->vertices.count = kept;
    idmap_free(&seen);
    free(moved_to);
}

static render_mesh *build(asset_cache *assets, asset_key key, const mesh_source *source) {
    render_mesh *shape = add_mesh(assets, key);
    bool hides_plain = hides_plain_faces(assets, source);
    for (uint32_t i = 0; i < source->surface_count; i++) {
        dat_surface surface = read_surface(assets, source->surfaces[i]);
        if (!(surface.type & SURFACE_TEXTURED) && (hides_plain || surface.translucency >= 1))
            continue;
        size_t before = shape->indices.count;
        bool repeats = add_faces(shape, source->stored, (int)i);
        if (shape->indices.count > before)
            close_batch(shape, load_material(assets, source->surfaces[i], source->style), repeats);
    }
    weld(shape);
    return shape;
}

render_mesh *load_object_mesh(asset_cache *assets, uint32_t id, bool shell, restyle style) {
    asset_key key = {0};
    KEY_ADD(&key, shell ? ASSET_SHELL : ASSET_OBJECT, id);
    key_add_restyle(&key, style);
    render_mesh *shape = asset_cache_find(assets, &key);
    if (shape)
        return shape;
    arena scratch = {0};
    dat_gfxobj stored;
    acd_error error;
    if (dat_load_gfxobj(assets->files->portal, id, &scratch, &stored, &error) == ACD_OK) {
        mesh_source source = {&stored.mesh, stored.surfaces, stored.surface_count, shell, style};
        shape = build(assets, key, &source);
        shape->sort_center = stored.sort_center;
    } else {
        asset_cache_report(assets, id, error.message);
        buffer_free(&key);
    }
    arena_free(&scratch);
    return shape;
}

render_mesh *load_room_mesh(asset_cache *assets, const dat_env_cell *cell,
                            const dat_cell_struct *shape) {
    asset_key key = {0};
    KEY_ADD(&key, ASSET_ROOM, cell->environment, cell->struct_key);
    for (uint32_t i = 0; i < cell->surface_count; i++)
        KEY_ADD(&key, cell->surfaces[i]);
    render_mesh *found = asset_cache_find(assets, &key);
    uint32_t drawn = shape->mesh.drawing.tree.node_count ? cell->surface_count : 0;
    mesh_source source = {&shape->mesh, cell->surfaces, drawn, true, {&(acd_appearance){0}, 0}};
    return found ? found : build(assets, key, &source);
}

static void add_square(render_mesh *shape, vec3 center, vec3 across, vec3 up) {
    static const dat_uv corners[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    uint32_t first = shape->vertices.count;
    for (int i = 0; i < 4; i++) {
        dat_uv uv = corners[i];
        vec3 position = v3_along(v3_along(center, across, 2 * uv.u - 1), up, 1 - 2 * uv.v);
        APPEND(shape->vertices, (mesh_vertex){position, v3_cross(across, up), uv});
    }
    close_face(shape, first);
}

static void draw_box(asset_cache *assets, render_mesh *shape) {
    static const vec3 half[] = {{0.5f, 0, 0}, {0, 0.5f, 0}, {0, 0, 0.5f}};
    for (int i = 0; i < 3; i++) {
        vec3 a = half[(i + 1) % 3], b = half[(i + 2) % 3];
        add_square(shape, v3_add(half[2], half[i]), a, b);
        add_square(shape, v3_sub(half[2], half[i]), b, a);
    }
    close_batch(shape, placeholder_material(assets), false);
}

static void draw_disc(asset_cache *assets, render_mesh *shape) {
    add_square(shape, v3(0, 0, 0), v3(1, 0, 0), v3(0, 0, 1));
    add_square(shape, v3(0, 0, 0), v3(-1, 0, 0), v3(0, 0, 1));
    close_batch(shape, swirl_material(assets), false);
}

static render_mesh *drawn_mesh(asset_cache *assets, asset_kind kind,
                               void (*draw)(asset_cache *, render_mesh *)) {
    asset_key key = {0};
    KEY_ADD(&key, kind);
    render_mesh *shape = asset_cache_find(assets, &key);
    if (shape)
        return shape;
    shape = add_mesh(assets, key);
    draw(assets, shape);
    return shape;
}

render_mesh *placeholder_mesh(asset_cache *assets) {
    return drawn_mesh(assets, ASSET_BOX, draw_box);
}

render_mesh *swirl_mesh(asset_cache *assets) {
    return drawn_mesh(assets, ASSET_DISC, draw_disc);
}
