// What the decoders share. They read on after a failure, when every count comes back as 0.
#pragma once

#include "dat/records.h"
#include "format/reader.h"

typedef struct {
    reader in;
    arena *memory;
    uint32_t id;
    bool out_of_memory;
    bool solid_only; // What serves only for drawing may be left out.
} decoder;

enum {
    STORED_FRAME = 28,
};

// Fills a zeroed record of the decoder's own type.
typedef void decode_fn(decoder *d, void *record);
decode_fn decode_landblock, decode_landblock_info, decode_env_cell;
decode_fn decode_environment, decode_gfxobj, decode_degrade_info, decode_setup;
decode_fn decode_animation, decode_motion_table;
decode_fn decode_surface, decode_surface_texture, decode_render_surface, decode_palette;
decode_fn decode_scene, decode_region;

void decoder_no_memory(decoder *d);

// Room for `*count` items that each take at least `stored` bytes of the record. The count
// becomes 0 if they cannot be there.
void *decode_items(decoder *d, uint32_t *count, size_t stored, size_t size);
// The same for a list, whose count is read first.
void *decode_list(decoder *d, uint32_t *count, size_t stored, size_t size);

#define DECODE_ITEMS(d, type, count, stored) ((type *)decode_items(d, count, stored, sizeof(type)))
#define DECODE_LIST(d, type, count, stored) ((type *)decode_list(d, count, stored, sizeof(type)))

// Reads items that are stored just as their struct is declared: 32-bit fields, in that order.
// `stored` is the format's size for one, against which the struct is checked.
void *decode_flat(decoder *d, uint32_t *count, size_t stored, size_t size);
void *decode_flat_list(decoder *d, uint32_t *count, size_t stored, size_t size);
#define DECODE_FLAT(d, type, count, stored) ((type *)decode_flat(d, count, stored, sizeof(type)))
#define DECODE_FLAT_LIST(d, type, count, stored)                                                   \
    ((type *)decode_flat_list(d, count, stored, sizeof(type)))

// The id that starts a record. A copied record may keep its old one, so the directory's is used.
uint32_t decode_id(decoder *d);
uint32_t decode_varint(decoder *d);

const char *decode_string(decoder *d);

void decode_pose(decoder *d, uint32_t part_count, dat_pose *pose);

// From the keys of a list to positions in it.
typedef struct {
    uint32_t count;
    const uint64_t *sorted; // key << 32 | position. NULL when every key is its position.
} key_map;

uint32_t key_map_find(const key_map *keys, uint16_t key);

typedef enum {
    TREE_CELL,
    TREE_PHYSICS,
    TREE_DRAWING,
} tree_kind;

key_map decode_vertices(decoder *d, dat_mesh *mesh);
// Reads `faces->count` polygons.
key_map decode_polygons(decoder *d, const dat_mesh *mesh, const key_map *vertex_keys,
                        dat_faces *faces);
dat_tree decode_tree(decoder *d, tree_kind kind, const key_map *polygon_keys);
