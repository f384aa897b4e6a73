// The table of shared assets, and their life on the graphics card.
#include "load/assets.h"

#include <epoxy/gl.h>

void asset_cache_init(asset_cache *assets, const dat_set *files) {
    *assets = (asset_cache){.files = files};
    pthread_mutex_init(&assets->lock, NULL);
}

void asset_cache_free(asset_cache *assets) {
    idmap_free(&assets->known);
    idmap_free(&assets->reported);
    pthread_mutex_destroy(&assets->lock);
}

static uint32_t hash_of(const asset_key *key) {
    must_fit(!key->failed);
    return hash_words(key->bytes, key->size);
}

static bool same_key(const asset_key *a, const asset_key *b) {
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

void *asset_cache_find(asset_cache *assets, asset_key *key) {
    pthread_mutex_lock(&assets->lock);
    asset *found = idmap_get(&assets->known, hash_of(key));
    while (found && !same_key(&found->key, key))
        found = found->next;
    if (found) {
        found->users++;
        buffer_free(key);
    }
    pthread_mutex_unlock(&assets->lock);
    return found;
}

void asset_cache_add(asset_cache *assets, asset *added, asset_key key) {
    pthread_mutex_lock(&assets->lock);
    *added = (asset){idmap_get(&assets->known, hash_of(&key)), key, 1};
    must_fit(idmap_put(&assets->known, hash_of(&key), added));
    pthread_mutex_unlock(&assets->lock);
}

static void forget(asset_cache *assets, asset *gone) {
    uint32_t hash = hash_of(&gone->key);
    asset *first = idmap_get(&assets->known, hash), **link = &first;
    while (*link != gone)
        link = &(*link)->next;
    *link = gone->next;
    if (!first)
        idmap_remove(&assets->known, hash);
    else
        must_fit(idmap_put(&assets->known, hash, first));
    buffer_free(&gone->key);
}

// True if that was the last user, who must then free the asset.
static bool asset_cache_release(asset_cache *assets, asset *used) {
    pthread_mutex_lock(&assets->lock);
    assert(used->users > 0);
    used->users--;
    bool last = used->users == 0;
    if (last)
        forget(assets, used);
    pthread_mutex_unlock(&assets->lock);
    return last;
}

void asset_cache_report(asset_cache *assets, uint32_t id, const char *problem) {
    if (idmap_get(&assets->reported, id))
        return;
    must_fit(idmap_put(&assets->reported, id, assets));
    SAY_WARNING("cannot draw 0x%08X: %s", id, problem);
}

static void free_levels(texture *image) {
    while (image->level_count > 0)
        free(image->levels[--image->level_count].pixels);
}

static void texture_upload(texture *image, long *budget) {
    glGenTextures(1, &image->name);
    glBindTexture(GL_TEXTURE_2D, image->name);
    for (int i = 0; i < image->level_count; i++) {
        const picture *level = &image->levels[i];
        glTexImage2D(GL_TEXTURE_2D, i, GL_RGBA8, level->width, level->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, level->pixels);
        *budget -= (long)(level->width * level->height * sizeof(pixel));
    }
    free_levels(image);
}

static void free_geometry(render_mesh *shape) {
    free(shape->vertices.items);
    free(shape->indices.items);
    shape->vertices.items = NULL;
    shape->indices.items = NULL;
}

void upload_vertices(unsigned *array, unsigned *name, const void *vertices, size_t count,
                     int stride) {
    glGenVertexArrays(1, array);
    glBindVertexArray(*array);
    glGenBuffers(1, name);
    glBindBuffer(GL_ARRAY_BUFFER, *name);
    glBufferData(GL_ARRAY_BUFFER, count * stride, vertices, GL_STATIC_DRAW);
    for (int i = 0; i < 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, i < 2 ? 3 : 2, GL_FLOAT, false, stride,
                              buffer_offset(i * sizeof(vec3)));
    }
}

static void geometry_upload(render_mesh *shape, long *budget) {
    const long cost_of_a_mesh = 16 << 10; // Making its objects takes as long as copying this.
    upload_vertices(&shape->array, &shape->buffers[0], shape->vertices.items, shape->vertices.count,
                    sizeof(mesh_vertex));
    glGenBuffers(1, &shape->buffers[1]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, shape->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, shape->indices.count * sizeof(uint32_t),
                 shape->indices.items, GL_STATIC_DRAW);
    *budget -= (long)(shape->vertices.count * sizeof(mesh_vertex)) + cost_of_a_mesh;
    free_geometry(shape);
}

bool mesh_upload(render_mesh *loaded, long *budget) {
    if (loaded->array)
        return true;
    for (size_t i = 0; *budget > 0 && i < loaded->batches.count; i++)
        if (!loaded->batches.items[i].material.texture->name)
            texture_upload(loaded->batches.items[i].material.texture, budget);
    if (*budget > 0)
        geometry_upload(loaded, budget);
    return loaded->array != 0;
}

void mesh_release(asset_cache *assets, render_mesh *used) {
    if (!asset_cache_release(assets, &used->asset))
        return;
    for (size_t i = 0; i < used->batches.count; i++) {
        texture *image = used->batches.items[i].material.texture;
        if (asset_cache_release(assets, &image->asset)) {
            glDeleteTextures(1, &image->name);
            free_levels(image);
            free(image);
        }
    }
    glDeleteVertexArrays(1, &used->array);
    glDeleteBuffers(2, used->buffers);
    free_geometry(used);
    free(used->batches.items);
    free(used);
}
