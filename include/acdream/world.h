// The world: the data files made ready for movement, and questions about it.
#ifndef ACDREAM_WORLD_H
#define ACDREAM_WORLD_H

#include <acdream/rules.h>

// Read-only and shared: any number of threads may use one world at once.
// Landblocks load when they are first needed and are dropped under a budget.
typedef struct acd_world acd_world;

// One thread's hold on the landblocks around a place. Calls that take a view move the hold when
// they must, which is the only time that they lock, allocate or wait.
typedef struct acd_view acd_view;

typedef struct {
    // Told once of each damaged record, which then counts as absent, and once of each fixed limit
    // that is passed. It may be called from the loading thread or one that steps, never from two at
    // once, and must not call the library.
    acd_line_fn *warn;
    void *warn_user;
    uint32_t budget_kb;      // For landblocks that no view holds. Default 32 MiB.
    bool background_loading; // Start a thread that loads ahead of players.
    uint8_t reserved[43];
} acd_world_options;

// `folder` holds client_portal.dat and client_cell_1.dat, and perhaps a places.json.
// `options` may be NULL.
ACD_API acd_status acd_world_open(const char *folder, const acd_world_options *options,
                                  acd_world **world, acd_error *error);
// First free all that was made from the world, down to routes and followers.
ACD_API void acd_world_close(acd_world *world);

typedef struct {
    uint64_t landblock_bytes; // In memory now.
    uint64_t model_bytes;     // Shapes and motion tables, which stay until the world closes.
    uint64_t loads;           // Landblocks loaded so far.
    uint64_t waits;           // Times a view had to load a landblock itself, or wait for one.
    uint64_t reserved[4];
} acd_world_usage;

// Of memory, at this moment.
ACD_API void acd_world_get_usage(acd_world *world, acd_world_usage *usage);

// The names of places.json, by index from 0; NULL past the last. They last as long as the world.
ACD_API const char *acd_world_place_name(const acd_world *world, size_t index);

// Whether the data has land or rooms in the landblock that holds this id. Loads nothing.
ACD_API bool acd_world_has_landblock(const acd_world *world, uint32_t landblock);

// A view holds nothing until it is used. Bodies far apart are quickest with a view each.
ACD_API acd_status acd_view_create(acd_world *world, acd_view **view, acd_error *error);
ACD_API void acd_view_free(acd_view *view);

enum {
    // Keep the cell id of a /loc, right or wrong, as a server would.
    ACD_LOCATION_AS_WRITTEN = 1,
};

// Reads a /loc line, map coordinates (which get the terrain's height) or the name of a place.
// A room id that does not hold the point is replaced by one of that landblock that does. Map
// coordinates or a land cell's id, with a point inside a building or a cave, give the room there.
// `flags` is 0 or ACD_LOCATION_AS_WRITTEN. Any other text, a misspelt name too, is a FORMAT error.
ACD_API acd_status acd_parse_location(acd_view *view, const char *text, uint32_t flags,
                                      acd_position *position, acd_error *error);

// The terrain above or below a position, ignoring water and buildings. Either output may be
// NULL. ACD_ERROR_NOT_FOUND where the data has no land.
ACD_API acd_status acd_find_terrain(acd_view *view, const acd_position *position, float *height,
                                    acd_plane *triangle, acd_error *error);

typedef enum {
    ACD_SURFACE_NONE = 0,
    ACD_SURFACE_TERRAIN = 1,
    ACD_SURFACE_ROOM = 2,
    ACD_SURFACE_BUILDING = 3,
    ACD_SURFACE_OBJECT = 4,
} acd_surface;

typedef struct {
    acd_position rest; // Where the bottom of the sphere comes to rest.
    acd_plane plane;   // In the coordinates of `rest`.
    acd_surface surface;
    uint32_t model;  // Of a building or an object, or a room's Environment.
    int32_t polygon; // Its id in the data; -1 for terrain, spheres and cylinders.
    uint32_t reserved[6];
} acd_floor;

// Lowers a sphere whose bottom is at `position` by up to `depth` (at most 1000), and says what
// walkable surface it meets, which may be one that it only just touches. ACD_ERROR_NOT_FOUND if
// there is none. For checking spawns and destinations: a step finds its own ground.
ACD_API acd_status acd_find_floor(acd_view *view, const acd_position *position, float radius,
                                  float depth, acd_floor *found, acd_error *error);

// An opening of a room: a doorway, a window or a stairwell.
typedef struct {
    acd_plane plane;     // In the landblock's coordinates. Zero if its polygon is unusable.
    uint32_t owner;      // The room.
    uint32_t target;     // The room beyond, or 0 for outdoors.
    uint32_t owner_side; // 1 if the owner lies where the plane's distance is positive, else 0.
    uint32_t reserved[5];
} acd_cell_portal;

// Calls `visit` for each opening of a room, in stored order.
typedef void acd_cell_portal_fn(void *user, const acd_cell_portal *portal);
ACD_API acd_status acd_list_cell_portals(acd_view *view, uint32_t room, acd_cell_portal_fn *visit,
                                         void *user, acd_error *error);

typedef struct {
    uint32_t model; // A Setup or GfxObj.
    acd_position position;
    float scale;
    uint32_t reserved[4];
} acd_scenery;

// Calls `visit` for each tree, bush and stone of the landblock that holds the id `landblock`, in
// the order generated. ACD_ERROR_NOT_FOUND if the data lacks that landblock.
typedef void acd_scenery_fn(void *user, const acd_scenery *scenery);
ACD_API acd_status acd_list_scenery(acd_world *world, uint32_t landblock, acd_scenery_fn *visit,
                                    void *user, acd_error *error);
// The same under other rules than retail, since ACE tilts some objects differently.
ACD_API acd_status acd_list_scenery_under(acd_world *world, const acd_rules *rules,
                                          uint32_t landblock, acd_scenery_fn *visit, void *user,
                                          acd_error *error);

// A convex polygon that bodies collide with, in the coordinates of `cell`'s landblock.
typedef struct {
    acd_surface surface;
    uint32_t cell;
    acd_vec3 normal;
    uint32_t corner_count;
    const acd_vec3 *corners; // Valid during the call.
    bool walkable;           // Level enough to stand on.
    bool water;
    uint8_t reserved[22];
} acd_face;

// Calls `visit` for each face of a landblock, cell by cell, as for a map. An object comes with
// every cell that it reaches into. A cylinder or a sphere is one level face, at its top.
typedef void acd_face_fn(void *user, const acd_face *face);
ACD_API acd_status acd_list_faces(acd_world *world, uint32_t landblock, acd_face_fn *visit,
                                  void *user, acd_error *error);

typedef enum {
    ACD_PROBE_TRIAL = 1,        // A sub-step begins; `point` is where it aims.
    ACD_PROBE_CELL = 2,         // `cell` was tested, with `verdict`.
    ACD_PROBE_HIT = 3,          // A surface stood in the way, with the normal of `plane`.
    ACD_PROBE_FLOOR_SEARCH = 4, // A room was searched for a floor, `depth` down from `point`.
    ACD_PROBE_CONTACT = 5,      // `plane` became the contact plane.
    ACD_PROBE_RULE = 6,         // The rule that `note` names was applied.
    ACD_PROBE_SETTLED = 7,      // The sub-step was accepted, or rejected with `verdict`.
} acd_probe_kind;

typedef enum {
    ACD_VERDICT_OK = 0,
    ACD_VERDICT_COLLIDED = 1,
    ACD_VERDICT_ADJUSTED = 2, // Something was moved or changed; it is tested again.
    ACD_VERDICT_SLID = 3,     // Moved along an obstacle; it is tested again.
} acd_verdict;

// One reason why a step went as it did. Coordinates are those of `cell`'s landblock.
typedef struct {
    acd_probe_kind kind;
    acd_verdict verdict;
    uint32_t cell;
    acd_vec3 point;      // The centre of the lower sphere.
    acd_surface surface; // ACD_SURFACE_NONE after a search that found nothing.
    uint32_t model;      // These two are as in acd_floor.
    int32_t polygon;
    acd_plane plane;
    float depth;
    const char *note; // Never NULL. For people: its wording may change.
    uint32_t reserved[8];
} acd_probe;

// `probe` is called during every step, placement and floor query made with this view, and must
// not call the library. NULL turns it off.
typedef void acd_probe_fn(void *user, const acd_probe *probe);
ACD_API void acd_view_set_probe(acd_view *view, acd_probe_fn *probe, void *user);

#endif
