// The records of the data files, as stored, and one loader for each type.
//
// A loader reads and decodes one record into `memory`; the result lives as long as that and the
// file. ACD_ERROR_NOT_FOUND means absent, or an id of another type. ACD_ERROR_FORMAT means
// damaged, and the message names the file, the record, the offset and the cause.
//
// A struct marked "Flat" is read straight from the file, so its fields keep their order and size.
#pragma once

#include "dat/dat.h"
#include "math/frame.h"

// The top byte of an id in the portal file.
typedef enum {
    DAT_GFXOBJ = 0x01,
    DAT_SETUP = 0x02,
    DAT_ANIMATION = 0x03,
    DAT_PALETTE = 0x04,
    DAT_SURFACE_TEXTURE = 0x05,
    DAT_RENDER_SURFACE = 0x06, // And 0x07.
    DAT_SURFACE = 0x08,
    DAT_MOTION_TABLE = 0x09,
    DAT_ENVIRONMENT = 0x0D,
    DAT_DEGRADE_INFO = 0x11,
    DAT_SCENE = 0x12,
    DAT_REGION = 0x13,
} dat_type;

enum {
    DAT_REGION_ID = 0x13000000,
    DAT_LANDBLOCK_LOW = 0xFFFF, // Low words in the cell file.
    DAT_LANDBLOCK_INFO_LOW = 0xFFFE,
    DAT_NONE = 0xFFFF, // In a portal: outdoors, or no partner.
    DAT_VERTICES = 81,
    DAT_TAG_PORTAL = 0x504F5254, // A drawing node that has portal references.
};

// Where a file has a key, a record has an index, or this if the key names nothing.
#define DAT_NO_INDEX UINT32_MAX

static inline dat_type dat_type_of(uint32_t id) {
    return (dat_type)(id >> 24);
}

// ---- Geometry

typedef struct { // Flat.
    float u, v;
} dat_uv;

typedef struct {
    vec3 position, normal;
    uint16_t key, uv_count;
    const dat_uv *uvs;
} dat_vertex;

typedef struct {
    uint16_t key;
    uint8_t corner_count, stippling;
    uint32_t sides; // 0 front only, 1 both alike, 2 a separate back.
    int16_t front_surface, back_surface;
    const uint32_t *corners;           // Vertex indices.
    const uint8_t *front_uv, *back_uv; // For each corner an unchecked index into its uvs, or NULL.
    // False with fewer than 3 corners, a missing vertex or no area: skip the polygon.
    bool usable;
    plane plane;
} dat_polygon;

typedef struct {
    uint32_t polygon; // Index of a drawing polygon.
    uint16_t portal;  // Unchecked index into the building's portals.
} dat_portal_ref;

typedef struct {
    uint32_t tag;
    bool leaf, solid;
    plane plane;                 // Not in a leaf.
    sphere bounds;               // Not in cell trees or drawing leaves.
    uint32_t positive, negative; // Node indices, or DAT_NO_INDEX.
    uint32_t polygon_count;      // Missing polygons are left out.
    const uint32_t *polygons;    // Indices.
    uint32_t portal_count;
    const dat_portal_ref *portals;
} dat_node;

// Nodes are in file order: the root first, each node before its children. Empty if absent.
typedef struct {
    uint32_t node_count;
    const dat_node *nodes;
    uint32_t levels;
} dat_tree;

typedef struct {
    uint32_t count;
    const dat_polygon *polygons;
    dat_tree tree;
} dat_faces;

typedef struct {
    uint32_t vertex_count;
    const dat_vertex *vertices;
    dat_faces drawing, physics;
} dat_mesh;

// The plane of a polygon as the game computes it. False if it has no area or is not finite.
bool dat_polygon_plane(const vec3 *corners, uint32_t count, plane *result);
// The index of the polygon with this key, or DAT_NO_INDEX.
uint32_t dat_find_polygon(const dat_faces *faces, uint16_t key);

// ---- The cell file

typedef struct {
    uint32_t id;
    bool has_info;
    uint16_t terrain[DAT_VERTICES]; // Index x * 9 + y.
    uint8_t height[DAT_VERTICES];   // Indices into the region's heights.
} dat_landblock;

typedef struct {    // Flat.
    uint32_t model; // A GfxObj or a Setup.
    frame frame;
} dat_placed;

typedef struct { // Flat.
    uint32_t key, value;
} dat_pair;

typedef struct {
    uint16_t flags, cell, cell_portal, visible_count;
    const uint16_t *visible;
} dat_building_portal;

typedef struct {
    uint32_t model;
    frame frame;
    uint32_t portal_count;
    const dat_building_portal *portals;
} dat_building;

typedef struct {
    uint32_t id;
    uint32_t cell_count; // Too low in some retail landblocks: scan the directory instead.
    uint32_t object_count, building_count, restriction_count;
    const dat_placed *objects;
    const dat_building *buildings;
    const dat_pair *restrictions; // Cell id, and the house that guards it.
} dat_landblock_info;

enum {
    DAT_PORTAL_OWNER_IN_FRONT = 2, // The owner is on the positive side of the polygon.
    DAT_CELL_SEEN_OUTSIDE = 1,
    DAT_CELL_HAS_RESTRICTION = 8,
};

typedef struct {
    uint16_t flags;
    uint16_t polygon; // The key of a drawing polygon.
    uint16_t other_cell, other_portal;
} dat_cell_portal;

typedef struct {
    uint32_t id, flags;
    uint32_t environment; // A full id.
    uint16_t struct_key;
    frame frame;
    uint32_t surface_count, portal_count, visible_count, object_count;
    const uint32_t *surfaces; // Full ids.
    const dat_cell_portal *portals;
    const uint16_t *visible;
    const dat_placed *objects;
    uint32_t restriction; // The house that guards it, or 0.
} dat_env_cell;

// ---- Models

typedef struct {
    uint32_t key;
    dat_mesh mesh;
    uint32_t portal_count;
    const uint32_t *portal_polygons; // Indices of drawing polygons, or DAT_NO_INDEX.
    dat_tree cell_tree;
} dat_cell_struct;

typedef struct {
    uint32_t id, struct_count;
    const dat_cell_struct *structs;
} dat_environment;

typedef struct {
    uint32_t id, flags, surface_count;
    const uint32_t *surfaces;
    dat_mesh mesh;
    vec3 sort_center;
    uint32_t degrade_info; // Or 0.
} dat_gfxobj;

typedef struct { // Flat.
    uint32_t gfxobj, mode;
    float min_distance, ideal_distance, max_distance;
} dat_degrade_level;

typedef struct {
    uint32_t id, level_count;
    const dat_degrade_level *levels;
} dat_degrade_info;

enum {
    DAT_HOOK_ANIMATION_DONE = 4,
    DAT_HOOK_ETHEREAL = 6,
    DAT_SETUP_FREE_HEADING = 4,
};

typedef struct {
    uint32_t type;
    int32_t direction; // 1 when playing forward, -1 backward, 0 both.
    uint32_t payload_size;
    const uint8_t *payload;
} dat_hook;

// Parts' frames stay as stored, since most users of an animation never look at them.
typedef struct {
    const uint8_t *frames;
    uint32_t hook_count;
    const dat_hook *hooks;
} dat_pose;

// `part` must be below the record's part count.
frame dat_pose_frame(const dat_pose *pose, uint32_t part);

typedef struct {
    uint32_t key;
    dat_pose pose;
} dat_placement;

typedef struct { // Flat.
    uint32_t key;
    int32_t part;
    frame frame;
} dat_attachment;

typedef struct { // Flat.
    vec3 base;
    float radius, height;
} dat_cylinder;

typedef struct { // Flat.
    uint32_t key;
    frame frame;
    uint32_t color;
    float intensity, falloff;
    float cone_angle; // It holds filler.
} dat_light;

typedef struct {
    uint32_t id, flags, part_count;
    const uint32_t *parts;
    const uint32_t *parents; // Or NULL.
    const vec3 *scales;      // Or NULL.
    uint32_t holding_count, connection_count, placement_count;
    uint32_t cylinder_count, sphere_count, light_count;
    const dat_attachment *holdings, *connections;
    const dat_placement *placements;
    const dat_cylinder *cylinders;
    const sphere *spheres;
    const dat_light *lights;
    float height, radius, step_up, step_down;
    sphere sorting_sphere, selection_sphere;
    uint32_t default_animation, default_script, default_motion_table;
    uint32_t default_sound_table, default_script_table;
} dat_setup;

// ---- Motion

typedef struct {
    uint32_t id, flags, part_count, frame_count;
    const frame *root_frames; // Or NULL.
    const dat_pose *poses;
} dat_animation;

typedef struct { // Flat.
    uint32_t animation;
    int32_t low_frame, high_frame;
    float rate;
} dat_clip;

typedef struct {
    uint32_t key;
    uint8_t clip_count, bits;
    const dat_clip *clips;
    vec3 velocity, omega; // Zero if absent.
} dat_motion;

typedef struct {
    uint32_t key, target_count;
    const dat_motion *targets;
} dat_link;

typedef struct {
    uint32_t id, default_style;
    uint32_t style_count, cycle_count, modifier_count, link_count;
    const dat_pair *style_defaults;
    const dat_motion *cycles, *modifiers;
    const dat_link *links;
} dat_motion_table;

// ---- Surfaces. Colours are 0xAARRGGBB.

typedef struct {
    uint32_t type;
    uint32_t texture, palette; // If type & 6.
    uint32_t color;            // Otherwise.
    float translucency, luminosity, diffuse;
} dat_surface;

typedef struct {
    uint32_t id, image_count;
    const uint32_t *images;
} dat_surface_texture;

typedef struct {
    uint32_t id, width, height, format, data_size;
    const uint8_t *data;
    uint32_t palette; // Or 0.
} dat_render_surface;

typedef struct {
    uint32_t id, color_count;
    const uint32_t *colors;
} dat_palette;

// ---- Scenery and the region. Names are UTF-8.

typedef struct { // Flat.
    uint32_t model;
    frame base;
    float frequency, displace_x, displace_y, min_scale, max_scale, max_rotation;
    float min_slope, max_slope;
    uint32_t align, orient, weenie;
} dat_scene_object;

typedef struct {
    uint32_t id, object_count;
    const dat_scene_object *objects;
} dat_scene;

typedef struct {
    float begin_time, end_time, begin_angle, end_angle, scroll_u, scroll_v;
    uint32_t model, script, properties;
} dat_sky_object;

typedef struct { // Flat.
    uint32_t object_index, model;
    float heading, transparency, luminosity, max_brightness;
} dat_sky_override;

typedef struct { // Flat as far as `fog_on`.
    float begin, sun_brightness, sun_heading, sun_pitch;
    uint32_t sun_color;
    float ambient_brightness;
    uint32_t ambient_color;
    float fog_start, fog_end;
    uint32_t fog_color, fog_on, override_count;
    const dat_sky_override *overrides;
} dat_sky_key;

typedef struct {
    const char *name;
    uint32_t object_count, key_count;
    const dat_sky_object *objects;
    const dat_sky_key *keys;
} dat_day_group;

typedef struct {
    float begin;
    bool is_night;
    const char *name;
} dat_time_of_day;

typedef struct {
    uint32_t scene_count;
    const uint32_t *scenes;
} dat_scene_type;

typedef struct {
    const char *name;
    uint32_t map_color, scene_type_count;
    const uint32_t *scene_types;
} dat_terrain_type;

typedef struct { // Flat.
    uint32_t code, texture;
} dat_mask;

typedef struct {
    uint32_t terrain_type, texture, tiling, detail_tiling, detail_texture;
} dat_terrain_texture;

typedef struct {
    uint32_t id;
    const char *name;
    float heights[256];
    double time_offset;
    uint32_t first_year, days_per_year;
    float day_length;
    uint32_t time_of_day_count, day_group_count, scene_type_count, terrain_type_count;
    const dat_time_of_day *times_of_day;
    const dat_day_group *day_groups;
    const dat_scene_type *scene_types;
    const dat_terrain_type *terrain_types;
    uint32_t base_texture_size;
    uint32_t corner_mask_count, side_mask_count, road_mask_count, terrain_texture_count;
    const dat_mask *corner_masks, *side_masks, *road_masks;
    const dat_terrain_texture *terrain_textures;
} dat_region;

// ---- Any record, for tools that go through a whole file.

typedef enum {
    DAT_KIND_LANDBLOCK,
    DAT_KIND_LANDBLOCK_INFO,
    DAT_KIND_ENV_CELL,
    DAT_KIND_ENVIRONMENT,
    DAT_KIND_GFXOBJ,
    DAT_KIND_SETUP,
    DAT_KIND_ANIMATION,
    DAT_KIND_MOTION_TABLE,
    DAT_KIND_DEGRADE_INFO,
    DAT_KIND_SCENE,
    DAT_KIND_REGION,
    DAT_KIND_SURFACE,
    DAT_KIND_SURFACE_TEXTURE,
    DAT_KIND_RENDER_SURFACE,
    DAT_KIND_PALETTE,
    DAT_KIND_OTHER, // Read but not decoded.
    DAT_KIND_COUNT,
} dat_kind;

typedef struct {
    dat_kind kind;
    dat_bytes bytes;
    size_t left_over; // Bytes after the last field.
    union {
        dat_landblock landblock;
        dat_landblock_info landblock_info;
        dat_env_cell env_cell;
        dat_environment environment;
        dat_gfxobj gfxobj;
        dat_setup setup;
        dat_animation animation;
        dat_motion_table motion_table;
        dat_degrade_info degrade_info;
        dat_scene scene;
        dat_region region;
        dat_surface surface;
        dat_surface_texture surface_texture;
        dat_render_surface render_surface;
        dat_palette palette;
    } as;
} dat_record;

dat_kind dat_kind_of(const dat_file *file, uint32_t id);
// Such as "GfxObj".
const char *dat_kind_name(dat_kind kind);
acd_status dat_load_entry(const dat_file *file, const dat_entry *entry, arena *memory,
                          dat_record *record, acd_error *error);

// ---- The loaders

// `record` is the struct of that kind. The two records of a landblock go by any id in it.
// `solid_only` is quicker, for movement: it leaves out normals, uvs and the lists of drawing trees,
// and all that follows a GfxObj's collision polygons if it has any.
acd_status dat_load(const dat_file *file, dat_kind kind, uint32_t id, bool solid_only,
                    arena *memory, void *record, acd_error *error);

// These differ only in the type that they fill, which the compiler checks for callers.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be bracketed
#define DAT_LOADER(name, type, kind, solid_only)                                                   \
    static inline acd_status name(const dat_file *file, uint32_t id, arena *memory, type *record,  \
                                  acd_error *error) {                                              \
        return dat_load(file, kind, id, solid_only, memory, record, error);                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

DAT_LOADER(dat_load_landblock, dat_landblock, DAT_KIND_LANDBLOCK, false)
DAT_LOADER(dat_load_landblock_info, dat_landblock_info, DAT_KIND_LANDBLOCK_INFO, false)
DAT_LOADER(dat_load_env_cell, dat_env_cell, DAT_KIND_ENV_CELL, false)
DAT_LOADER(dat_load_environment, dat_environment, DAT_KIND_ENVIRONMENT, false)
DAT_LOADER(dat_load_gfxobj, dat_gfxobj, DAT_KIND_GFXOBJ, false)
DAT_LOADER(dat_load_setup, dat_setup, DAT_KIND_SETUP, false)
DAT_LOADER(dat_load_animation, dat_animation, DAT_KIND_ANIMATION, false)
DAT_LOADER(dat_load_motion_table, dat_motion_table, DAT_KIND_MOTION_TABLE, false)
DAT_LOADER(dat_load_degrade_info, dat_degrade_info, DAT_KIND_DEGRADE_INFO, false)
DAT_LOADER(dat_load_scene, dat_scene, DAT_KIND_SCENE, false)
DAT_LOADER(dat_load_region, dat_region, DAT_KIND_REGION, false)
DAT_LOADER(dat_load_surface, dat_surface, DAT_KIND_SURFACE, false)
DAT_LOADER(dat_load_surface_texture, dat_surface_texture, DAT_KIND_SURFACE_TEXTURE, false)
DAT_LOADER(dat_load_render_surface, dat_render_surface, DAT_KIND_RENDER_SURFACE, false)
DAT_LOADER(dat_load_palette, dat_palette, DAT_KIND_PALETTE, false)
DAT_LOADER(dat_load_solid_environment, dat_environment, DAT_KIND_ENVIRONMENT, true)
DAT_LOADER(dat_load_solid_gfxobj, dat_gfxobj, DAT_KIND_GFXOBJ, true)
