// Objects that are not in the data files: doors, portals, creatures and other players.
#ifndef ACDREAM_LAYER_H
#define ACDREAM_LAYER_H

#include <acdream/world.h>

// The objects that one client knows, laid over a world. Steps only read a layer, so views on many
// threads may share it as long as nobody changes it meanwhile.
typedef struct acd_layer acd_layer;

// The game's physics state bits that matter to movement.
enum {
    ACD_STATE_STATIC = 0x1,
    ACD_STATE_ETHEREAL = 0x4, // Touched, but no obstacle.
    ACD_STATE_REPORT_COLLISIONS = 0x8,
    ACD_STATE_IGNORE_COLLISIONS = 0x10, // With ETHEREAL: not even touched.
    ACD_STATE_GRAVITY = 0x400,
    ACD_STATE_HIDDEN = 0x4000,
    ACD_STATE_HAS_MESH = 0x10000, // Collides by its parts, not its cylinders or spheres.
    ACD_STATE_INELASTIC = 0x20000,
    ACD_STATE_AS_ENVIRONMENT = 0x200000, // Touching it counts as hitting the world.
    ACD_STATE_EDGE_SLIDE = 0x400000,     // Does not walk off drops.
    ACD_STATE_SLEDDING = 0x800000,       // Slides down slopes, under the rule `retail_ticks`.
    ACD_STATE_FROZEN = 0x1000000,
    ACD_STATE_WALKER = 0x400C08, // What a new body has.
};

// Players pass through each other, unless both are killers of one kind or either is solid.
typedef enum {
    ACD_KIND_DEFAULT = 0, // A body is a player, and an object a thing. Never given back.
    ACD_KIND_PLAYER = 1,
    ACD_KIND_CREATURE = 2,
    ACD_KIND_THING = 3,
    ACD_KIND_PLAYER_KILLER = 4,
    ACD_KIND_PLAYER_KILLER_LITE = 5,
    ACD_KIND_SOLID_PLAYER = 6,
} acd_kind;

typedef struct {
    uint32_t id;    // Any number but 0. A body with the same id does not collide with it.
    uint32_t setup; // A Setup or GfxObj. 0 is an upright cylinder of radius 0.8 and height 2.5.
    uint32_t state; // ACD_STATE bits. With none it is a solid obstacle.
    acd_kind kind;  // Default: a thing.
    float scale;    // Default 1.
    acd_position position;
    // With HAS_MESH its parts collide as in this frame of this Animation. Default: as its Setup has
    // them, which for the game's doors is ajar.
    uint32_t animation, frame;
    uint32_t reserved[5];
} acd_object;

typedef enum {
    ACD_HOUSE_UNKNOWN = 0, // As house 0 is set, which at first is open.
    ACD_HOUSE_OPEN = 1,
    ACD_HOUSE_CLOSED = 2,
} acd_house_access;

// It starts empty, and takes effect through acd_view_set_layer.
ACD_API acd_status acd_layer_create(acd_world *world, acd_layer **layer, acd_error *error);
ACD_API void acd_layer_free(acd_layer *layer);

// Adds an object, or moves and changes the one with that id. It stands exactly where it is put.
// On failure an object that was there stays as it was.
ACD_API acd_status acd_layer_put(acd_layer *layer, const acd_object *object, acd_error *error);
// Does nothing if there is no such object.
ACD_API void acd_layer_remove(acd_layer *layer, uint32_t id);
// False if there is no such object.
ACD_API bool acd_layer_get(const acd_layer *layer, uint32_t id, acd_object *object);

// Says whether players may enter the cells that the data files give to `house`.
ACD_API acd_status acd_layer_set_house(acd_layer *layer, uint32_t house, acd_house_access access,
                                       acd_error *error);

// Steps made with `view` meet these objects from now on. NULL means none. The layer must
// be of the same world, and stay until the view is freed or given another.
ACD_API void acd_view_set_layer(acd_view *view, const acd_layer *layer);

#endif
