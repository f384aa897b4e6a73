// Scenes: the portals, doors, levers and creatures that a server would supply, for play without
// one.
#ifndef ACDREAM_SCENE_H
#define ACDREAM_SCENE_H

#include <acdream/layer.h>

// Players on any threads may share one. Its world must stay open while it is in use.
typedef struct acd_scene acd_scene;

typedef enum {
    ACD_SCENE_PORTAL = 0,
    ACD_SCENE_DOOR = 1,
    ACD_SCENE_CREATURE = 2,
    ACD_SCENE_HOUSE = 3, // Only `object.id` counts: the house, whose cells are closed.
    ACD_SCENE_SWITCH = 4,
    ACD_SCENE_PLATE = 5,
    ACD_SCENE_HOTSPOT = 6,
    ACD_SCENE_LIFESTONE = 7,
    ACD_SCENE_THING = 8, // A chest, a statue or a well.
} acd_scene_role;

typedef struct {
    const char *name; // "" if it has none.
    acd_scene_role role;
    uint32_t motion_table;    // Or 0.
    acd_object object;        // Ready for a layer; a door is closed. Ids count from 1.
    acd_position destination; // Of a portal.
    uint32_t reserved[8];
} acd_scene_item;

// Reads a scene whole or not at all: a scene file, or a file or a folder of ACE's SQL. For a NULL
// `path` it is the scene.json beside the data files, or an empty scene if there is none.
ACD_API acd_status acd_scene_read(acd_world *world, const char *path, acd_scene **scene,
                                  acd_error *error);
ACD_API void acd_scene_free(acd_scene *scene);

// The same from several files, folders and dumps of SQL, in order, so that later ones replace what
// earlier ones define. A table made by docs/scene.sql can stand alone in their place. What is left
// out is told to `warn`, which may be NULL. With a NULL `world` the scene can be listed, written
// and travelled by its portals, but not played in.
ACD_API acd_status acd_scene_read_files(acd_world *world, const char *const *paths, size_t count,
                                        acd_line_fn *warn, void *user, acd_scene **scene,
                                        acd_error *error);
// As a scene file. Free `*text` with acd_free.
ACD_API acd_status acd_scene_text(const acd_scene *scene, char **text, acd_error *error);
// Those two in one, for one path. Free `*scene_text` with acd_free.
ACD_API acd_status acd_scene_import(acd_world *world, const char *path, acd_line_fn *warn,
                                    void *user, char **scene_text, acd_error *error);

// Adds the text of a scene, as from acd_live_export_scene, to a file, which need not be there yet.
// All that the file has is kept, but that a portal takes its new destination. A file that is no
// scene of this world is left alone, and is an error. A NULL `scene_text` only checks for that.
ACD_API acd_status acd_scene_merge(acd_world *world, const char *path, const char *scene_text,
                                   acd_error *error);

// ---- What is in it

// By index from 0; NULL past the last, and when memory runs out. The scene owns it. The first call
// for an item loads the landblocks at both its ends, so go through a large scene by its entries.
ACD_API const acd_scene_item *acd_scene_get(const acd_scene *scene, size_t index);

enum {
    ACD_TRAIT_SOLID = 0x1,
    ACD_TRAIT_TOUCH = 0x2,   // It acts when it is touched,
    ACD_TRAIT_USE = 0x4,     // and when it is used. A portal with neither is scenery.
    ACD_TRAIT_HIDDEN = 0x8,  // It acts, but no client is shown it.
    ACD_TRAIT_INERT = 0x10,  // It ignores use and activation.
    ACD_TRAIT_LOCKED = 0x20, // A door that opens only from behind, by its key, or by a link.
    ACD_TRAIT_PICKABLE = 0x40,
    ACD_TRAIT_OPEN = 0x80,     // A door that starts so.
    ACD_TRAIT_PRIVATE = 0x100, // A house's portal, which no route takes.
    ACD_TRAIT_HOT = 0x200,     // A hotspot that deals its damage.
};

// Whom a portal refuses, as bits.
enum {
    ACD_BARS_ALL = 0x1,
    ACD_BARS_KILLERS = 0x2,
    ACD_BARS_LITE_KILLERS = 0x4,
    ACD_BARS_NON_KILLERS = 0x8,
    ACD_BARS_NON_OLTHOI = 0x40,
    ACD_BARS_OLTHOI = 0x80,
    ACD_BARS_DEATH_PENALTY = 0x100,
    ACD_BARS_NEW_ACCOUNTS = 0x200,
    ACD_BARS_NO_EXPANSION = 0x400,
};

// How the objects of one class behave.
typedef struct {
    uint32_t weenie;                  // The class's number in ACE's database; 0 outside one.
    uint32_t flags;                   // ACD_TRAIT bits.
    const char *key;                  // The code of a door's key, or "".
    const char *flag;                 // The quest flag that a portal asks for, or "".
    float reach;                      // For a use: the most between the two bodies.
    float reset_seconds;              // Until a door is as it was, or a switch works again.
    uint32_t least_level, most_level; // Of a portal; 0 is no limit.
    uint32_t bars;                    // ACD_BARS bits.
    float damage, cycle_seconds;      // Of a hotspot: the most that it deals, and how often.
    uint32_t damage_type;             // The game's bits: 0x100 takes stamina, and 0x200 mana.
    uint32_t reserved[8];
} acd_traits;

// An object as the scene lists it. Its id, in a layer and in links, is its index plus 1.
typedef struct {
    const char *name;
    const acd_traits *traits; // Never NULL.
    const uint32_t *activates, *activators;
    uint32_t activates_count, activator_count;
    acd_scene_role role;
    uint32_t guid;                      // On the server, or 0. Of a house, its id.
    acd_position position, destination; // As written; a destination in cell 0 is none.
    bool spawned;                       // A generator makes it, so it may be absent.
    uint8_t reserved_bytes[3];
    uint32_t reserved[3];
} acd_scene_entry;

// By index from 0; NULL past the last. It loads nothing.
ACD_API const acd_scene_entry *acd_scene_get_entry(const acd_scene *scene, size_t index);
// The ids of those in the landblock that holds the id `landblock`, rising. Returns how many.
ACD_API size_t acd_scene_ids_in(const acd_scene *scene, uint32_t landblock, const uint32_t **ids);
// Puts those that are within a landblock of a cell into a layer, with the doors closed. One whose
// id the layer already has is left as it is.
ACD_API acd_status acd_scene_fill_layer(const acd_scene *scene, uint32_t cell_id, acd_layer *layer,
                                        acd_error *error);

// What an object is and does, in sentences: where a portal leads and whom it admits, or what opens
// a door. It loads nothing. Free `*text` with acd_free.
ACD_API acd_status acd_scene_explain(const acd_scene *scene, uint32_t id, char **text,
                                     acd_error *error);
// Its colour on the game's radar, as 0xRRGGBB; or 0 for a kind that does not show there.
ACD_API uint32_t acd_scene_blip_color(const acd_scene_entry *entry);

// What the scene's files hold. SQL also holds what no scene needs, such as hooks and spawn points.
typedef struct {
    uint32_t instances, landblocks, weenies, links;
    uint32_t portals, doors, switches, plates, hotspots, lifestones;
    uint32_t reserved[10];
} acd_scene_counts;

ACD_API void acd_scene_get_counts(const acd_scene *scene, acd_scene_counts *counts);

// ---- Names. Of several kinds with one name, the first in this list is meant.

typedef enum {
    ACD_NAMED_PLACE = 0,       // From places.json.
    ACD_NAMED_TOWN = 1,        // Or another point of interest.
    ACD_NAMED_DESTINATION = 2, // Where a portal of that name leads.
    ACD_NAMED_PERSON = 3,
} acd_named_kind;

typedef struct {
    const char *name;
    acd_named_kind kind;
    acd_position position; // As written.
    uint32_t reserved[5];
} acd_named_place;

typedef void acd_named_place_fn(void *user, const acd_named_place *place);

// Visits the places of the scene and of its world whose names hold `text`, in any letter case.
ACD_API void acd_scene_list_places(const acd_scene *scene, const char *text,
                                   acd_named_place_fn *visit, void *user);

// acd_parse_location, which also knows the scene's names. A name that several places share is a
// FORMAT error. `scene` may be NULL; or `view`, and then a position stays as it is written.
ACD_API acd_status acd_scene_parse_location(const acd_scene *scene, acd_view *view,
                                            const char *text, uint32_t flags,
                                            acd_position *position, acd_error *error);

#endif
