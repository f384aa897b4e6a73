// The table of shared assets, and their life on the graphics card.
#include "load/assets.h"

#include <epoxy/gl.h>

void shelf_init(asset_shelf *shelf, const dat_set *files) {
    *shelf = (asset_shelf){.files = files};
    mutex_init(&shelf->lock);
}

void shelf_free(asset_shelf *shelf) {
    idmap_free(&shelf->known);
    idmap_free(&shelf->reported);
    mutex_destroy(&shelf->lock);
}

static uint32_t hash_of(const asset_key *key) {
    return hash_words(key->items, key->count);
}

static bool same_key(const asset_key *a, const asset_key *b) {
    return a->count == b->count && memcmp(a->items, b->items, a->count * sizeof *a->items) == 0;
}

void *shelf_find(asset_shelf *shelf, asset_key *key) {
    mutex_lock(&shelf->lock);
    asset *found = idmap_get(&shelf->known, hash_of(key));
    while (found && !same_key(&found->key, key))
        found = found->next;
    if (found) {
        found->users++;
        free(key->items);
    }
    mutex_unlock(&shelf->lock);
    return found;
}

void shelf_add(asset_shelf *shelf, asset *added, asset_key key) {
    mutex_lock(&shelf->lock);
    *added = (asset){idmap_get(&shelf->known, hash_of(&key)), key, 1};
    must_fit(idmap_put(&shelf->known, hash_of(&key), added));
    mutex_unlock(&shelf->lock);
}

static void forget(asset_shelf *shelf, asset *gone) {
    uint32_t hash = hash_of(&gone->key);
    asset *first = idmap_get(&shelf->known, hash), **link = &first;
    while (*link != gone)
        link = &(*link)->next;
    *link = gone->next;
    if (!first)
        idmap_remove(&shelf->known, hash);
    else
        must_fit(idmap_put(&shelf->known, hash, first));
    free(gone->key.items);
}

bool shelf_release(asset_shelf *shelf, asset *used) {
    mutex_lock(&shelf->lock);
    bool last = --used->users == 0;
    if (last)
        forget(shelf, used);
    mutex_unlock(&shelf->lock);
    return last;
}

void shelf_report(asset_shelf *shelf, uint32_t id, const char *problem) {
    if (idmap_get(&shelf->reported, id))
        return;
    must_fit(idmap_put(&shelf->reported, id, shelf));
    say_warning("cannot draw 0x%08X: %s", id, problem);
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

static void free_geometry(mesh *shape) {
    free(shape->vertices.items);
    free(shape->indices.items);
    shape->vertices.items = NULL;
    shape->indices.items = NULL;
}

static void geometry_upload(mesh *shape, long *budget) {
    enum {
        COST_OF_A_MESH = 16 << 10 // Making its objects takes as long as copying this.
    };
    static const int sizes[] = {3, 3, 2};
    size_t bytes = shape->vertices.count * sizeof(mesh_vertex);
    glGenVertexArrays(1, &shape->array);
    glBindVertexArray(shape->array);
    glGenBuffers(2, shape->buffers);
    glBindBuffer(GL_ARRAY_BUFFER, shape->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, bytes, shape->vertices.items, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, shape->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, shape->indices.count * sizeof(uint32_t),
                 shape->indices.items, GL_STATIC_DRAW);
    for (int i = 0; i < 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, sizes[i], GL_FLOAT, false, sizeof(mesh_vertex),
                              buffer_offset(i * sizeof(vec3)));
    }
    *budget -= (long)bytes + COST_OF_A_MESH;
    free_geometry(shape);
}

bool mesh_upload(mesh *loaded, long *budget) {
    if (loaded->array)
        return true;
    for (size_t i = 0; *budget > 0 && i < loaded->batches.count; i++)
        if (!loaded->batches.items[i].material.texture->name)
            texture_upload(loaded->batches.items[i].material.texture, budget);
    if (*budget > 0)
        geometry_upload(loaded, budget);
    return loaded->array != 0;
}

void mesh_release(asset_shelf *shelf, mesh *used) {
    if (!shelf_release(shelf, &used->asset))
        return;
    for (size_t i = 0; i < used->batches.count; i++) {
        texture *image = used->batches.items[i].material.texture;
        if (shelf_release(shelf, &image->asset)) {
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
