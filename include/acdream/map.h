// Maps: landblocks and dungeons from above, floor by floor, as pixels without text.
#ifndef ACDREAM_MAP_H
#define ACDREAM_MAP_H

#include <acdream/audit.h>
#include <acdream/route.h>
#include <acdream/trace.h>

// ---- Pictures

// Memory of the caller's. With `stride`, it may be a part of a larger picture.
typedef struct {
    uint8_t *pixels; // Red, green and blue bytes, from the top left.
    int32_t width, height;
    uint32_t stride; // Bytes from one row to the next. Default: 3 * width.
    uint32_t reserved[3];
} acd_picture;

// x runs right and y down. The middle of the first pixel is (0.5, 0.5).
typedef struct {
    float x, y;
} acd_pixel;

// `right` and `bottom` are just outside it.
typedef struct {
    int32_t left, top, right, bottom;
} acd_pixel_box;

// A NULL pen is all defaults.
typedef struct {
    uint32_t color; // 0xRRGGBB. Default: ACD_COLOR_PATH, so for black give ACD_COLOR_INK.
    float width;    // In pixels. Default: 3 for a line or a path, and 9 for a mark.
    uint32_t reserved[6];
} acd_pen;

// The colours of a map, for its legend.
enum {
    ACD_COLOR_INK = 0x20242C,   // Walls and ledges.
    ACD_COLOR_PAPER = 0xF4F2EC, // Where there is nothing.
    ACD_COLOR_LAND = 0xBCD9A0,
    ACD_COLOR_WATER = 0x9CC7E8,
    ACD_COLOR_FLOOR = 0xF2E2B6,
    ACD_COLOR_OBJECT = 0xC4C0B8,
    ACD_COLOR_STEEP = 0x7A6656,
    ACD_COLOR_UNREACHABLE = 0xEE8C84,
    ACD_COLOR_PATH = 0x1258D6,
};

// Each of these leaves out what falls outside the picture. `opacity` is from 0 to 1.
ACD_API void acd_draw_box(const acd_picture *picture, acd_pixel_box box, uint32_t color,
                          float opacity);
// With round ends, so that it also makes a disc.
ACD_API void acd_draw_line(const acd_picture *picture, acd_pixel from, acd_pixel to,
                           const acd_pen *pen);
// A disc with a white rim.
ACD_API void acd_draw_mark(const acd_picture *picture, acd_pixel at, const acd_pen *pen);

// ---- Floors

// What bodies collide with in some landblocks, sorted into floors. Threads may share one to draw.
typedef struct acd_map acd_map;

typedef struct {
    const acd_position *around; // Keep only what is near this. Default: everything.
    float radius;               // How near, up to 2000. Default 20.
    uint32_t reserved[13];
} acd_map_options;

// `landblocks` holds any id in each of up to 256 landblocks, in any order. The map does not need
// the world afterwards. `options` may be NULL.
ACD_API acd_status acd_map_create(acd_world *world, const uint32_t *landblocks, size_t count,
                                  const acd_map_options *options, acd_map **map, acd_error *error);
ACD_API void acd_map_free(acd_map *map);

// From now on, the rooms that the audit's body should have entered and did not are tinted.
ACD_API void acd_map_add_audit(acd_map *map, const acd_audit *audit);

typedef struct {
    uint32_t landblock;       // Its coordinates are measured from this one.
    uint32_t landblock_count; // Open country that lies together shares its floors.
    acd_vec3 min, max;
    float lowest, highest; // Its rooms' floors: z in a dungeon, else metres above the terrain.
    bool dungeon;
    bool ground; // It shows the terrain, and the rooms at that level.
    uint8_t reserved[22];
} acd_map_floor;

typedef struct {
    uint32_t id;
    int32_t floor;     // -1 if `around` left it out.
    acd_vec3 min, max; // In that floor's coordinates.
    uint32_t reserved[4];
} acd_map_room;

// By index from 0; NULL past the last. They last as long as the map. Of one place the ground comes
// first, and then the floors from the top down.
ACD_API const acd_map_floor *acd_map_get_floor(const acd_map *map, size_t index);
ACD_API const acd_map_room *acd_map_get_room(const acd_map *map, size_t index);

// The index of the floor that shows a position, or -1.
ACD_API int32_t acd_map_find_floor(const acd_map *map, const acd_position *position);

// ---- Drawing a floor

// Which part of which floor a picture shows. North is up. Change it to pan and zoom.
typedef struct {
    acd_picture picture;
    acd_position corner; // What lies at the top left.
    float scale;         // Pixels to a metre.
    int32_t floor;
    uint32_t reserved[6];
} acd_map_viewport;

// Makes a viewport of a whole floor, all but its `picture.pixels`. `size` is the longer side in
// pixels, up to 16384, or 0 for 1200. A floor under 40 m across gets a smaller picture.
ACD_API acd_status acd_map_fit(const acd_map *map, int32_t floor, uint32_t size,
                               acd_map_viewport *viewport, acd_error *error);

// Paints the whole picture: surfaces, ledges and walls.
ACD_API acd_status acd_map_draw(const acd_map *map, const acd_map_viewport *viewport,
                                acd_error *error);

// Where a position falls, whatever its floor. That may be outside the picture.
ACD_API acd_pixel acd_map_pixel(const acd_map_viewport *viewport, const acd_position *position);

// ---- Paths

// Where a body went, for drawing on any map.
typedef struct acd_map_path acd_map_path;

ACD_API acd_status acd_map_path_create(acd_map_path **path, acd_error *error);
ACD_API void acd_map_path_free(acd_map_path *path);

// Adds one tick. A step of 4 m or more is taken for a teleport, and leaves a gap.
ACD_API acd_status acd_map_path_add(acd_map_path *path, const acd_body_state *body,
                                    acd_error *error);
// Replays a trace, and adds every tick.
ACD_API acd_status acd_map_path_add_trace(acd_map_path *path, acd_world *world,
                                          const acd_trace *trace, acd_error *error);
// Adds the legs of a route that was found, as straight lines.
ACD_API acd_status acd_map_path_add_route(acd_map_path *path, const acd_route *route,
                                          acd_error *error);

// Draws it from a square to a ring, dotted in the air. Returns whether any of it is on that floor.
ACD_API bool acd_map_draw_path(const acd_map *map, const acd_map_viewport *viewport,
                               const acd_map_path *path, const acd_pen *pen);

#endif
