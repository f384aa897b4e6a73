// Textures and meshes, shared by everything that uses them and freed with their last user.
//
// One thread at a time loads. The drawing thread uploads and releases, and may do so meanwhile.
#pragma once

#include "base/buffer.h"
#include "base/idmap.h"
#include "load/picture.h"
#include "os/thread.h"

#include <acdream/live.h>

enum {
    MOST_MIPMAPS = 13
};

// Bits of a Surface's type.
enum {
    SURFACE_IMAGE = 0x2,
    SURFACE_CLIP_MAP = 0x4,
    SURFACE_TEXTURED = SURFACE_IMAGE | SURFACE_CLIP_MAP, // Either one.
    SURFACE_TRANSLUCENT = 0x10,
    SURFACE_ALPHA = 0x100,
    SURFACE_INVERSE_ALPHA = 0x200,
    SURFACE_ADDITIVE = 0x10000,
};

// What tells one asset from another: its kind, then the ids that it was made from.
typedef buffer asset_key;

#define KEY_ADD(key, ...)                                                                          \
    buffer_add(key, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

typedef enum {
    ASSET_IMAGE,
    ASSET_COLOR,
    ASSET_CHECK,
    ASSET_SWIRL,
    ASSET_OBJECT,
    ASSET_SHELL,
    ASSET_ROOM,
    ASSET_BOX,
    ASSET_DISC,
} asset_kind;

typedef struct asset {
    struct asset *next; // With the same hash.
    asset_key key;
    uint32_t users;
} asset;

typedef struct {
    asset asset;
    uint8_t least_alpha; // That passes the alpha test, or 0 if it is not for a material with one.
    int level_count;
    picture levels[MOST_MIPMAPS]; // Freed once uploaded.
    unsigned name;                // OpenGL's, or 0.
} texture;

typedef enum {
    BLEND_NONE,
    BLEND_ALPHA,
    BLEND_ALPHA_ADD,
    BLEND_INVERSE,
    BLEND_INVERSE_ADD,
    BLEND_ADD,
} blend_mode;

typedef struct {
    texture *texture;
    blend_mode blend;
    bool cut_out; // Tests alpha, and writes depth even when blended.
    bool fogged, textured;
    float alpha, luminosity;
} material;

typedef struct {
    vec3 position, normal;
    dat_uv uv;
} mesh_vertex;

typedef struct {
    material material;
    bool repeats;
    uint32_t first, count; // Of the indices.
} mesh_batch;

typedef struct {
    asset asset;
    ARRAY(mesh_vertex) vertices; // These two are freed once uploaded.
    ARRAY(uint32_t) indices;
    ARRAY(mesh_batch) batches;
    box bounds;
    vec3 sort_center;
    bool blended;               // Some batch is.
    unsigned array, buffers[2]; // OpenGL's, or 0.
    uint32_t pass, run;         // The drawing thread's notes.
} render_mesh;

// A server's changes to the surfaces of one part.
typedef struct {
    const acd_appearance *looks;
    uint32_t part;
} restyle;

typedef struct {
    const dat_set *files;
    pthread_mutex_t lock; // Of `known` and every count of users.
    idmap known;
    idmap reported;
    bool told_of_rooms; // Of something in too many at once. For the drawing thread.
} asset_cache;

void asset_cache_init(asset_cache *assets, const dat_set *files);
void asset_cache_free(asset_cache *assets);
// Frees the key and returns the asset with one more user, or returns NULL.
void *asset_cache_find(asset_cache *assets, asset_key *key);
// Takes over the key. The new asset has one user.
void asset_cache_add(asset_cache *assets, asset *added, asset_key key);
// Warns, once for each record.
void asset_cache_report(asset_cache *assets, uint32_t id, const char *problem);

// ---- Loading. Nothing fails: what is missing is reported, and gets a placeholder.

// The image of a SurfaceTexture.
picture load_picture(asset_cache *assets, uint32_t id);
// Adds to a key all that the changes can alter.
void key_add_restyle(asset_key *key, restyle style);
material load_material(asset_cache *assets, uint32_t surface, restyle style);
material placeholder_material(asset_cache *assets);
material swirl_material(asset_cache *assets);

// NULL if the GfxObj is missing. A shell leaves out the plain faces that span its openings.
render_mesh *load_object_mesh(asset_cache *assets, uint32_t id, bool shell, restyle style);
render_mesh *load_room_mesh(asset_cache *assets, const dat_env_cell *cell,
                            const dat_cell_struct *shape);
// A chequered metre cube standing on the origin.
render_mesh *placeholder_mesh(asset_cache *assets);
// A portal's whirl, of radius 1 in the xz plane.
render_mesh *swirl_mesh(asset_cache *assets);

// ---- On the drawing thread

// Makes and binds a vertex array, of vertices that begin as a mesh_vertex does.
void upload_vertices(unsigned *array, unsigned *name, const void *vertices, size_t count,
                     int stride);
// Uploads until `*budget` bytes are spent. True once the mesh and its textures can be drawn.
bool mesh_upload(render_mesh *loaded, long *budget);
void mesh_release(asset_cache *assets, render_mesh *used);
