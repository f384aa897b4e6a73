// What the parts of the world builder share.
#pragma once

#include "base/idmap.h"
#include "worlds/encode.h"
#include "worlds/world_builder.h"

enum {
    NO_BUILDING = -1,
    SCENE_SLOTS = 32,
};

typedef struct {
    box rectangle;
    uint16_t other_cell, other_portal;
} wb_portal;

typedef struct {
    box volume;
    frame site; // Takes its coordinates to the landblock's.
    int building;
    wb_surfaces surfaces;
    wb_mesh solid;
    ARRAY(wb_portal) portals;
    ARRAY(dat_placed) objects;
    const uint16_t *visible; // NULL until it is given or worked out.
    uint32_t visible_count;
    uint32_t restriction;
} wb_cell;

typedef struct {
    box shell;
    frame site;
    wb_surfaces surfaces;
    wb_mesh solid;
} wb_building;

typedef struct {
    dat_landblock terrain;
    ARRAY(dat_placed) objects;
    ARRAY(wb_building) buildings;
    ARRAY(wb_cell) rooms;
    ARRAY(dat_pair) restrictions;
    id_list copies; // Landblocks that have the same contents.
} wb_block;

typedef struct {
    uint32_t id;
    dat_bytes bytes;
} wb_record;

struct world_builder {
    arena memory;
    dat_writer portal, cell;
    buffer record; // The one being encoded.
    uint32_t made[DAT_REGION];
    uint32_t scenes[SCENE_SLOTS];
    wb_block *blocks[1 << 16];
    wb_block *current;
    int building;
    wb_surfaces surfaces;
    ARRAY(wb_record) shapes; // Of rooms, each once. Their ids count from 0.
    idmap shape_by_hash;
    ARRAY(wb_record) own_portal_records, own_cell_records;
};

void *builder_alloc(world_builder *w, size_t count, size_t size);
void *builder_copy(world_builder *w, const void *items, size_t count, size_t size);
uint32_t builder_new_id(world_builder *w, dat_type type);
wb_block *builder_block(world_builder *w, uint32_t id);
void builder_add_human(world_builder *w);
// Writes the landblock's objects, buildings and rooms, and those of its copies.
void builder_write_contents(world_builder *w, wb_block *block);
void builder_write_environments(world_builder *w);
