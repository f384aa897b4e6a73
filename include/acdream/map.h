// Maps: landblocks and dungeons floor by floor, or the whole world, as pixels without text.
#ifndef ACDREAM_MAP_H
#define ACDREAM_MAP_H

#include <acdream/audit.h>
#include <acdream/navfile.h>
#include <acdream/route.h>
#include <acdream/script.h>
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
    float dash;     // The pixels from one dash of a line to the next. Default: it is solid.
    uint32_t reserved[5];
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
    ACD_COLOR_SEA = 0x84B2D9, // This and the next two are the world's.
    ACD_COLOR_HIGHLAND = 0xC9A97C,
    ACD_COLOR_HOP = 0x6A1B9A,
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
// The whole world as one floor, from the land's records alone. With a NULL `world` it is a plain
// ground, and `scene`, which may be NULL too, says where the dungeons are. The radius of `options`
// may be up to 50000, and its default is 2400.
ACD_API acd_status acd_map_create_world(acd_world *world, const acd_scene *scene,
                                        const acd_map_options *options, acd_map **map,
                                        acd_error *error);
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
    bool world;  // It is the whole world's, which leaves dungeons out.
    uint8_t reserved[21];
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

// The other way: the place to stand that a pixel shows, which is never a roof. On the world's map
// its height is 0. False if there is none.
ACD_API bool acd_map_locate(const acd_map *map, const acd_map_viewport *viewport, acd_pixel pixel,
                            acd_position *position);

// ---- Marks

// Of two that meet, the later kind is the one to draw on top and to label.
typedef enum {
    ACD_MARK_THING = 0,
    ACD_MARK_PLACE = 1, // From places.json.
    ACD_MARK_CREATURE = 2,
    ACD_MARK_HARMLESS_HOTSPOT = 3, // It takes no health.
    ACD_MARK_ARRIVAL = 4,          // Where a portal leads.
    ACD_MARK_DOOR = 5,
    ACD_MARK_DEAD_PORTAL = 6, // It leads nowhere, or takes nobody.
    ACD_MARK_PRIVATE_PORTAL = 7,
    ACD_MARK_PERSON = 8,
    ACD_MARK_HOTSPOT = 9,
    ACD_MARK_SEALED_DOOR = 10,
    ACD_MARK_LOCKED_DOOR = 11,
    ACD_MARK_REMOTE_DOOR = 12, // Only a link opens it.
    ACD_MARK_PLATE = 13,
    ACD_MARK_LEVER = 14,
    ACD_MARK_LIFESTONE = 15,
    ACD_MARK_PORTAL = 16,
    ACD_MARK_USED_PORTAL = 17,    // It ignores a touch.
    ACD_MARK_LIMITED_PORTAL = 18, // It asks for a level or a quest flag.
    ACD_MARK_TOWN = 19,
    ACD_MARK_DUNGEON = 20, // This and the rest are a path's, but the last.
    ACD_MARK_NODE = 21,    // Of a VTank route, or the end of a script's line.
    ACD_MARK_STEP = 22,
    ACD_MARK_UNCHECKED_LEG = 23,
    ACD_MARK_MENDED_LEG = 24,
    ACD_MARK_FAILED_LEG = 25,
    ACD_MARK_FAULT = 26, // Of an audit.
} acd_mark_kind;

typedef struct {
    const char *text; // A name, or what a step does, or why a leg fails. Never NULL.
    acd_mark_kind kind;
    uint32_t id;     // Of its object in the scene, or 0.
    uint32_t number; // Of a step, a node or a line, from 1; else 0.
    acd_position position;
    acd_vec3 min, max; // What a hotspot or a plate covers, measured from `position`; else zero.
    bool round;        // What it covers is the disc in that box.
    bool hidden;       // No client is shown it.
    uint8_t reserved_bytes[2];
    uint32_t reserved[6];
} acd_map_mark;

// `mark` lasts during the call, and its text as long as the scene or the path.
typedef void acd_map_mark_fn(void *user, const acd_map_mark *mark);

// Visits the scene's objects, arrivals, towns and places that are on the map. Of the world's, only
// the towns and the portals that work, and nothing is loaded.
ACD_API acd_status acd_map_list_marks(const acd_map *map, const acd_scene *scene,
                                      acd_map_mark_fn *visit, void *user, acd_error *error);

typedef struct {
    const char *name; // For a legend.
    uint32_t color;
    float width; // In pixels.
    uint32_t reserved[4];
} acd_mark_look;

// NULL past the last kind.
ACD_API const acd_mark_look *acd_mark_get_look(acd_mark_kind kind);
// The symbol of a mark, hollow if it is hidden. `zoom` is 1 for the width of its look.
ACD_API void acd_draw_symbol(const acd_picture *picture, acd_pixel at, const acd_map_mark *mark,
                             float zoom);
// Tints what a mark covers.
ACD_API void acd_map_draw_cover(const acd_map_viewport *viewport, const acd_map_mark *mark);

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
// Adds the legs of a route that was found, as straight lines, and a mark for each of its steps.
ACD_API acd_status acd_map_path_add_route(acd_map_path *path, const acd_route *route,
                                          acd_error *error);

// Runs a script offline to its end, and adds every tick, a node for each line that moves the body,
// and a failed leg where it fails.
ACD_API acd_status acd_map_path_add_script(acd_map_path *path, acd_script_runner *runner,
                                           acd_player *player, acd_error *error);
// Adds the nodes of a VTank route and the legs between them, with what acd_nav_check says of each.
ACD_API acd_status acd_map_path_add_nav(acd_map_path *path, acd_world *world, const acd_nav *nav,
                                        const acd_player_options *player, acd_error *error);
// For a path of ticks that teleports: adds a step for each teleport and for its end. `scene`, which
// may be NULL, names the portals.
ACD_API acd_status acd_map_path_add_steps(acd_map_path *path, const acd_scene *scene,
                                          acd_error *error);

// Visits the landblocks that it passes, in order; one that it comes back to, again.
typedef void acd_landblock_fn(void *user, uint32_t landblock);
ACD_API void acd_map_path_list_landblocks(const acd_map_path *path, acd_landblock_fn *visit,
                                          void *user);
// Visits all its marks. On the world's map each dungeon is a stop between the places before and
// after it, the marks inside it lie there, and nodes are left out. `map` may be NULL.
ACD_API void acd_map_path_list_marks(const acd_map_path *path, const acd_map *map,
                                     acd_map_mark_fn *visit, void *user);

// Visits the straight legs of the VTank routes that were added. `verdict` is ACD_MARK_NODE, and a
// leg with a problem comes again with the kind of its mark.
typedef void acd_map_leg_fn(void *user, const acd_position *from, const acd_position *to,
                            acd_mark_kind verdict);
ACD_API void acd_map_path_list_legs(const acd_map_path *path, acd_map_leg_fn *visit, void *user);

// Keeps the floors that these paths pass, in the order that they do, and of open country the part
// near them. A map that none passes stays as it is.
ACD_API acd_status acd_map_crop(acd_map *map, const acd_map_path *const *paths, size_t count,
                                acd_error *error);

// Draws it from a square to a ring, dotted in the air, and on the world's map with its hops dashed.
// Returns whether any of it is on that floor.
ACD_API bool acd_map_draw_path(const acd_map *map, const acd_map_viewport *viewport,
                               const acd_map_path *path, const acd_pen *pen);

#endif
