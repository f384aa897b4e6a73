#include "load/land.h"

enum {
    SW,
    SE,
    NE,
    NW,
    ROAD_TYPE = 32,
    ALL_CORNERS = 15, // A code is a set of corners, with bit 0 for SW.
    SIDE = CELLS_PER_SIDE + 1,
};

static const int EAST_OF[4] = {0, 1, 1, 0}, NORTH_OF[4] = {0, 0, 1, 1};

static uint8_t index_of(const uint32_t *ids, uint32_t count, uint32_t id) {
    for (uint32_t i = 0; i < count; i++)
        if (ids[i] == id)
            return i;
    return 0;
}

// False if there is no room for it.
static bool add_once(uint32_t *ids, uint32_t *count, uint32_t id) {
    if (*count > 0 && ids[index_of(ids, *count, id)] == id)
        return true;
    if (*count == MOST_LAND_TEXTURES)
        return false;
    ids[(*count)++] = id;
    return true;
}

void land_textures_init(land_textures *textures, const dat_region *region) {
    *textures = (land_textures){.region = region, .mask_count = NO_MASK + 1};
    bool all_fit = true;
    for (uint32_t i = 0; i < region->terrain_texture_count; i++)
        all_fit &=
            add_once(textures->colors, &textures->color_count, region->terrain_textures[i].texture);
    const dat_mask *lists[] = {region->corner_masks, region->side_masks, region->road_masks};
    uint32_t counts[] = {region->corner_mask_count, region->side_mask_count,
                         region->road_mask_count};
    for (int i = 0; i < 3; i++)
        for (uint32_t j = 0; j < counts[i]; j++)
            all_fit &= add_once(textures->masks, &textures->mask_count, lists[i][j].texture);
    if (!all_fit)
        SAY_WARNING(
            "the region has over %d land textures or masks; the first is drawn for the rest",
            MOST_LAND_TEXTURES);
}

// ---- The layers of a cell

typedef struct {
    const land_textures *textures;
    uint32_t choice; // The cell's random number, which picks among masks.
    land_layer *next;
} layering;

static land_layer layer_of(const land_textures *textures, uint32_t type) {
    const dat_region *region = textures->region;
    if (region->terrain_texture_count == 0)
        return (land_layer){.tiling = 1};
    // A type that the region lacks gets the first texture.
    uint32_t i = 0;
    while (i < region->terrain_texture_count && region->terrain_textures[i].terrain_type != type)
        i++;
    const dat_terrain_texture *entry =
        &region->terrain_textures[i < region->terrain_texture_count ? i : 0];
    return (land_layer){.color = index_of(textures->colors, textures->color_count, entry->texture),
                        .tiling = (uint8_t)clamp_float((float)entry->tiling, 1, 255)};
}

// Tries `tries` masks from the chosen one on, and leaves the layer out if none can be turned to
// fit.
static void add_masked(layering *cell, uint32_t type, uint32_t code, const dat_mask *masks,
                       uint32_t count, uint32_t tries) {
    const land_textures *textures = cell->textures;
    uint32_t chosen = (uint64_t)cell->choice * count >> 32;
    for (uint32_t i = 0; i < tries && i < count; i++) {
        const dat_mask *mask = &masks[(chosen + i) % count];
        for (uint32_t turns = 0, c = mask->code; turns < 4; turns++, c = (c << 1 | c >> 3) & 15)
            if (c == code) {
                *cell->next = layer_of(textures, type);
                cell->next->mask = index_of(textures->masks, textures->mask_count, mask->texture);
                cell->next++->turns = turns;
                return;
            }
    }
}

static int base_corner(const uint32_t types[4]) {
    for (int i = 0; i < 3; i++)
        for (int j = i + 1; j < 4; j++)
            if (types[i] == types[j])
                return i;
    return SW;
}

static void add_ground(layering *cell, const uint32_t types[4]) {
    const dat_region *region = cell->textures->region;
    uint32_t base = types[base_corner(types)];
    *cell->next++ = layer_of(cell->textures, base);
    for (int i = 0; i < 4; i++) {
        if (types[i] == base)
            continue;
        // Two neighbours of one type share the mask of a side.
        if (i < NW && types[i + 1] == types[i]) {
            add_masked(cell, types[i], 3u << i, region->side_masks, region->side_mask_count, 1);
            return;
        }
        add_masked(cell, types[i], 1u << i, region->corner_masks, region->corner_mask_count, 1);
    }
}

static void add_roads(layering *cell, uint32_t code) {
    // A road through three corners is two straight pieces.
    static const uint8_t pieces[16][2] = {
        [14] = {6, 12}, [13] = {9, 12}, [11] = {9, 3}, [7] = {3, 6}};
    const dat_region *region = cell->textures->region;
    uint32_t codes[2] = {pieces[code][0] ? pieces[code][0] : code, pieces[code][1]};
    for (int i = 0; i < 2 && codes[i]; i++)
        add_masked(cell, ROAD_TYPE, codes[i], region->road_masks, region->road_mask_count,
                   region->road_mask_count);
}

void land_cell_layers(const land_textures *textures, const uint16_t words[4],
                      land_layer layers[MOST_LAND_LAYERS]) {
    uint32_t types[4], roads = 0, cell_code = 1u << 28;
    for (int i = 0; i < 4; i++) {
        uint32_t road = words[i] & 3;
        types[i] = words[i] >> 2 & 31;
        if (road)
            roads |= 1u << i;
        cell_code |= road << (26 - 2 * i) | types[i] << (15 - 5 * i);
    }
    memset(layers, 0, MOST_LAND_LAYERS * sizeof *layers);
    if (roads == ALL_CORNERS) {
        layers[0] = layer_of(textures, ROAD_TYPE);
        return;
    }
    layering cell = {textures, 1379576222u * cell_code - 1372186442u, layers};
    add_ground(&cell, types);
    add_roads(&cell, roads);
    assert(cell.next <= layers + MOST_LAND_LAYERS);
}

// ---- Triangles

// The corners of a cell's two triangles, split as the physics splits it.
static const uint8_t *triangles_of(uint32_t block, int x, int y) {
    static const uint8_t corners[2][6] = {{SW, SE, NW, NE, NW, SE}, {SW, SE, NE, SW, NE, NW}};
    uint32_t gx = block_x(block) * CELLS_PER_SIDE + x, gy = block_y(block) * CELLS_PER_SIDE + y;
    return corners[(gy * (214614067u * gx + 1813693831u) - 1109124029u * gx - 1369149221u) >> 31];
}

static vec3 corner_point(const dat_region *region, const dat_landblock *land, int x, int y) {
    return v3(x * CELL_SIZE, y * CELL_SIZE, region->heights[land->height[x * SIDE + y]]);
}

// Adds the normals of a landblock's triangles to the vertices that it shares with the one
// `east` and `north` blocks before it. Counting neighbours leaves no seam in the light.
static void add_normals(const dat_region *region, const dat_landblock *land, int east, int north,
                        vec3 normals[SIDE][SIDE]) {
    for (int i = 0; i < 2 * LAND_CELLS; i++) {
        int x = i / 2 / CELLS_PER_SIDE, y = i / 2 % CELLS_PER_SIDE;
        const uint8_t *corners = triangles_of(land->id, x, y) + i % 2 * 3;
        vec3 p[3];
        for (int j = 0; j < 3; j++)
            p[j] = corner_point(region, land, x + EAST_OF[corners[j]], y + NORTH_OF[corners[j]]);
        vec3 normal = v3_cross(v3_sub(p[1], p[0]), v3_sub(p[2], p[0]));
        v3_normalize(&normal);
        for (int j = 0; j < 3; j++) {
            int vx = east * CELLS_PER_SIDE + x + EAST_OF[corners[j]];
            int vy = north * CELLS_PER_SIDE + y + NORTH_OF[corners[j]];
            if (vx >= 0 && vx < SIDE && vy >= 0 && vy < SIDE)
                normals[vx][vy] = v3_add(normals[vx][vy], normal);
        }
    }
}

static bool read_land(const dat_file *cells, int x, int y, dat_landblock *land) {
    arena scratch = {0};
    bool found = block_on_map(x, y) &&
                 dat_load_landblock(cells, block_at(x, y), &scratch, land, NULL) == ACD_OK;
    arena_free(&scratch);
    return found;
}

land_vertex *land_build(const dat_file *cells, const land_textures *textures, uint32_t block) {
    dat_landblock land, near;
    if (!read_land(cells, block_x(block), block_y(block), &land))
        return NULL;
    vec3 normals[SIDE][SIDE] = {0};
    for (int east = -1; east <= 1; east++)
        for (int north = -1; north <= 1; north++)
            if (read_land(cells, block_x(block) + east, block_y(block) + north, &near))
                add_normals(textures->region, &near, east, north, normals);

    // Cells share no vertices, since each carries its own layers.
    land_vertex *vertices = NEW(land_vertex, LAND_VERTICES);
    for (int cell = 0; cell < LAND_CELLS; cell++) {
        int x = cell / CELLS_PER_SIDE, y = cell % CELLS_PER_SIDE;
        uint16_t words[4];
        for (int i = 0; i < 4; i++)
            words[i] = land.terrain[(x + EAST_OF[i]) * SIDE + y + NORTH_OF[i]];
        land_vertex vertex;
        land_cell_layers(textures, words, vertex.layers);
        const uint8_t *corners = triangles_of(block, x, y);
        for (int i = 0; i < 6; i++) {
            int east = EAST_OF[corners[i]], north = NORTH_OF[corners[i]];
            vertex.position = corner_point(textures->region, &land, x + east, y + north);
            vertex.normal = normals[x + east][y + north];
            vertex.uv = (dat_uv){east, 1 - north};
            vertices[cell * 6 + i] = vertex;
        }
    }
    return vertices;
}
