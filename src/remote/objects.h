// The objects that the server has told this client of.
#pragma once

#include "base/array.h"
#include "base/idmap.h"
#include "player/player.h"
#include "remote/remote_body.h"

typedef struct {
    acd_object object; // Where it is now, as far as we can tell.
    char *name;
    acd_appearance appearance;
    void *appearance_memory;
    uint32_t motion_table, behavior, item_type, usable, monarch, house_owner;
    uint32_t class_id, target_type, radar_color, radar_behavior;
    uint32_t holder;           // Who wields it or what contains it, or 0.
    uint32_t wielded_location; // Or 0.
    float use_radius;
    uint32_t counters[COUNTER_COUNT];
    bool in_world;      // Not carried, and not in a container.
    bool is_obstacle;   // The player has been given it.
    bool awaits_room;   // It is to turn solid once the player is out of it.
    bool cannot_wake;   // No remote body could be made for it where it is.
    bool refuses_us;    // It is a house that does not admit the player.
    bool was_published; // In the world, at some time.
    uint64_t
        shape_job;   // The loading thread's, that it waits for before it can block or move; or 0.
    movement motion; // Without its actions.
    remote_body *awake; // NULL while nothing depends on its moving smoothly.
    double last_in_view, watched_until;
} known_object;

typedef struct {
    acd_player *player;
    acd_view *view;   // For the remote bodies.
    acd_layer *doors; // All that stops them besides the world, for the server has the last word.
    idmap known;
    ARRAY(known_object *) awake;
    ARRAY(known_object *) loading; // Those with a shape_job, the oldest first.
    uint32_t self;
    acd_position here; // The owner keeps these two up to date.
    double now;
    double ticked_until, watched_until, next_review;
    uint32_t revisions;
    bool houses_yield, out_of_memory;
} object_table;

acd_status objects_init(object_table *t, acd_player *player, acd_error *error);
void objects_free(object_table *t);

static inline known_object *objects_find(const object_table *t, uint32_t id) {
    return idmap_get(&t->known, id);
}

// With only its name set. NULL past the limit, or when memory runs out.
known_object *objects_add(object_table *t, uint32_t id, const char *name);
// Ends its remote body, if it has one.
void objects_put_to_sleep(object_table *t, known_object *o);
void objects_leave_world(object_table *t, known_object *o);
void objects_forget(object_table *t, known_object *o);
// Brings the player's layer into line with it.
void objects_publish(object_table *t, known_object *o);
void objects_try_solid(object_table *t, known_object *o);
void objects_note_house(object_table *t, known_object *o, bool admits_us);
// Closes the houses that refuse the player or have not been described, except while `placing` it:
// where the server puts the player is not for them to refuse. Nor is an administrator.
void objects_guard_houses(object_table *t, bool placing);
acd_live_role object_role(const object_table *t, const known_object *o);
bool object_can_block(const object_table *t, const known_object *o);
// The size of the upright cylinder by which a server measures reach.
round_shape object_cylinder(const object_table *t, const known_object *o);

// The object that a movement is about, put in `found`; or NULL if that is not around.
const order_target *objects_target_of(const object_table *t, const movement *doing,
                                      order_target *found);
// Whether a body of that radius would come near a portal on the straight way between two places.
bool objects_have_portal_by(const object_table *t, const acd_position *from, const acd_position *to,
                            float radius);

// Its parts are obstacles, so playing an animation moves what the player can run into.
static inline bool object_collides_as_it_plays(const known_object *o) {
    return o->object.state & ACD_STATE_HAS_MESH && !(o->behavior & BEHAVIOR_DOOR);
}

// ---- shape_loading.c

// Has its Setup and its motion table read in the background, if reading them would hold up a frame.
void shape_loading_begin(object_table *t, known_object *o);
void shape_loading_cancel(object_table *t, known_object *o);
// An object that need wait no longer, and is now to be published; or NULL.
known_object *shape_loading_take(object_table *t);

// ---- remote_bodies.c

// Gives it a remote body, if it needs one.
void remote_bodies_consider(object_table *t, known_object *o);
// Runs the remote bodies up to `t->now`, and forgets what has long been out of sight.
void remote_bodies_update(object_table *t);
// Whether a player would see it.
bool object_is_shown(const object_table *t, const known_object *o);
void remote_bodies_list(object_table *t, acd_live_object_fn *visit, void *user);
bool remote_bodies_find(object_table *t, uint32_t id, acd_live_object *found);

// ---- inventory.c

// What is 0 or NULL does not matter.
typedef struct {
    uint32_t type, location; // Any of these bits.
    const char *name;
    uint32_t after; // An id.
} item_filter;

bool object_is_carried(const object_table *t, const known_object *o);
// Of the items that the player carries, the one with the lowest id; or NULL.
const known_object *inventory_find(const object_table *t, item_filter wanted);
// The same of the keys that might fit a door, from the id after `after` on.
const known_object *inventory_next_key(const object_table *t, uint32_t after);
// False for a message that is about something else.
bool inventory_apply(object_table *t, const message *m);

// ---- blips.c

// Fills in how it shows on the radar.
void object_set_blip(const object_table *t, const known_object *o, acd_live_object *shown);

// ---- object_messages.c

// Returns the object that it was about, or NULL if it was stale, unknown or about none. Of the
// player's own UpdatePosition nothing is taken.
known_object *objects_apply(object_table *t, const message *m);
