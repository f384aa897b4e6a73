// A player: a body with keys, a clock, portal space and the objects around it. A script, a window
// and a network client all drive the same one.
#ifndef ACDREAM_PLAYER_H
#define ACDREAM_PLAYER_H

#include <acdream/trace.h>
#include <acdream/traveller.h>

// It owns a view and a layer. Players of one world may each run on a thread of their own.
typedef struct acd_player acd_player;

// For `record_ticks`.
#define ACD_RECORD_ALL 0xFFFFFFFFu

typedef struct {
    acd_body_options body;
    const acd_scene *scene;         // Or NULL. It must outlive the player.
    uint32_t record_ticks;          // Keep at least this many of the latest ticks, for a trace.
    float portal_seconds;           // The least time that portal space takes, up to 60.
    const acd_traveller *traveller; // It is copied. Default: a new one.
    uint32_t reserved[10];
} acd_player_options;

// The player is nowhere until it is placed or teleported. `options` may be NULL.
ACD_API acd_status acd_player_create(acd_world *world, const acd_player_options *options,
                                     acd_player **player, acd_error *error);
ACD_API void acd_player_free(acd_player *player);

// The player's own view, for queries near it and for probes. Do not free it or set its layer.
ACD_API acd_view *acd_player_view(acd_player *player);

// At once, without portal space. `flags` are those of acd_body_place.
ACD_API acd_status acd_player_place(acd_player *player, const acd_position *position,
                                    uint32_t flags, acd_error *error);
ACD_API acd_status acd_player_set_skills(acd_player *player, const acd_skills *skills,
                                         acd_error *error);

// Offline: puts the objects of another scene, which may be NULL, in place of those that it has,
// all at rest. The body goes on as it was. First free the followers and routes that use the old
// one.
ACD_API acd_status acd_player_set_scene(acd_player *player, const acd_scene *scene,
                                        acd_error *error);

// The player's own traveller, to be changed in place. Do not free it.
ACD_API acd_traveller *acd_player_traveller(acd_player *player);
// Makes that a copy of another. On failure it is as it was.
ACD_API acd_status acd_player_set_traveller(acd_player *player, const acd_traveller *traveller,
                                            acd_error *error);

// ---- Controls. They take effect at the next tick.

typedef enum {
    ACD_KEY_FORWARD = 0, // Of two opposite keys, the one pressed last counts.
    ACD_KEY_BACK = 1,
    ACD_KEY_RIGHT = 2,
    ACD_KEY_LEFT = 3,
    ACD_KEY_TURN_RIGHT = 4,
    ACD_KEY_TURN_LEFT = 5,
    ACD_KEY_WALK = 6,    // The player runs unless this is held.
    ACD_KEY_JUMP = 7,    // Charges for up to a second, and jumps when it is let go.
    ACD_KEY_AUTORUN = 8, // A press starts or ends it. Forward and back end it too.
} acd_key;

// A key stays down until it is let go.
ACD_API void acd_player_key(acd_player *player, acd_key key, bool down);
// Lets every key go and ends autorun. A jump being charged is given up.
ACD_API void acd_player_stop(acd_player *player);
// In degrees clockwise from north. The turn takes no time.
ACD_API void acd_player_face(acd_player *player, float heading);
// Jumps with a charge of 0 to 1, without waiting for it.
ACD_API void acd_player_jump(acd_player *player, float extent);

// Opens or closes a door, with the traveller's key if it needs one; enters a portal; pulls a lever;
// or attunes to a lifestone. For an `id` of 0 it is the nearest. ACD_ERROR_BLOCKED, with the cause,
// if it is out of reach or refuses.
ACD_API acd_status acd_player_use(acd_player *player, uint32_t id, acd_error *error);

// Begins one of the traveller's recalls. It ends in a teleport some seconds later, unless the
// player has moved off by then.
ACD_API acd_status acd_player_recall(acd_player *player, const char *name, acd_error *error);

// ---- Time

// Lets `seconds` pass, and runs the ticks of ACD_TICK that fall due. More than 2 counts as 2.
ACD_API acd_status acd_player_update(acd_player *player, double seconds, acd_error *error);

// `pilot` is called before every tick, in portal space too, so that it steers alike at any frame
// rate. It may call anything but acd_player_update and acd_player_free. NULL takes it away,
// which must be done before what `user` points to is freed, if the player is to be updated again.
typedef void acd_pilot_fn(void *user, acd_player *player);
ACD_API void acd_player_set_pilot(acd_player *player, acd_pilot_fn *pilot, void *user);

// ---- Portal space

typedef enum {
    ACD_PHASE_NOWHERE = 0,
    ACD_PHASE_IN_WORLD = 1,
    ACD_PHASE_WAITING = 2,  // In portal space, for a destination.
    ACD_PHASE_LOADING = 3,  // In portal space, for the destination's landblocks.
    ACD_PHASE_ARRIVING = 4, // Placed, but still hidden.
} acd_phase;

// The whole trip, offline. It ends in ACD_EVENT_ARRIVED or ACD_EVENT_TELEPORT_FAILED.
ACD_API void acd_player_teleport(acd_player *player, const acd_position *destination);

// The same trip as a server drives it, in any order and with any repeats. `sequence` is the
// player's teleport counter, and wraps. Waiting for the next of these fails after 20 s.
ACD_API void acd_player_begin_teleport(acd_player *player, uint16_t sequence);
ACD_API void acd_player_set_destination(acd_player *player, uint16_t sequence,
                                        const acd_position *destination);
ACD_API void acd_player_reveal(acd_player *player);

// ---- Objects from a server. As the acd_layer calls of these names, but they are recorded.

ACD_API acd_status acd_player_put_object(acd_player *player, const acd_object *object,
                                         acd_error *error);
ACD_API void acd_player_remove_object(acd_player *player, uint32_t id);
ACD_API acd_status acd_player_set_house(acd_player *player, uint32_t house, acd_house_access access,
                                        acd_error *error);

// ---- What happened

typedef enum {
    ACD_EVENT_CHANGED_CELL = 1, // `flags` has the ACD_STEP bits that say how; `id` is the old cell.
    ACD_EVENT_JUMPED = 2,       // With `extent`, and `velocity` in the body's axes.
    ACD_EVENT_JUMP_REFUSED = 3,
    ACD_EVENT_LEFT_GROUND = 4,
    ACD_EVENT_LANDED = 5,           // With `speed`, in m/s downwards.
    ACD_EVENT_TOUCHED = 6,          // Began to touch the object `id`.
    ACD_EVENT_TELEPORT_STARTED = 7, // `id` is the sequence number, here and in the next two.
    ACD_EVENT_ARRIVED = 8,          // Once for each trip, or for trips that overtook each other.
    ACD_EVENT_TELEPORT_FAILED = 9,  // With `message`. The player is where it last was.
    ACD_EVENT_DOOR_OPENED = 10,     // `id` is the door's.
    ACD_EVENT_DOOR_CLOSED = 11,     // It is solid again.
    ACD_EVENT_HURT = 12,            // By the hotspot `id`, for at most `extent` points of health.
} acd_event_kind;

typedef struct {
    acd_event_kind kind;
    uint32_t id, flags;
    acd_position position; // The player's.
    float extent, speed;
    acd_vec3 velocity;
    const char *message; // Never NULL; it lasts until the next update.
    uint32_t reserved[6];
} acd_event;

// Takes the oldest event, if there is one. The latest 256 are kept.
ACD_API bool acd_player_poll(acd_player *player, acd_event *event);

typedef struct {
    acd_body_state body;
    acd_position pose; // For drawing: between the last two ticks.
    acd_phase phase;
    float charge; // Of the jump, from 0 to 1; negative if none is being charged.
    bool autorun;
    uint8_t reserved_bytes[3];
    uint64_t ticks, airborne_ticks;      // In the world.
    uint32_t arrivals, failed_teleports; // So far.
    const char *last_failure; // Why a teleport last failed, or "". Until the next update.
    float harm;               // The most that a scene's hotspots have taken of its health so far.
    uint32_t reserved[13];
} acd_player_state;

ACD_API void acd_player_get_state(const acd_player *player, acd_player_state *state);

typedef struct {
    bool open; // Of a door: it lets the player through.
    uint8_t reserved_bytes[3];
    uint32_t animation; // The record to draw, or 0, and the frame of it.
    float frame;
    uint32_t reserved[5];
} acd_item_state;

// How the scene's item with this index stands for this player. False past the last.
ACD_API bool acd_player_get_item(const acd_player *player, size_t index, acd_item_state *state);

// What its arguments point to lasts during the call.
typedef void acd_item_fn(void *user, const acd_scene_entry *entry, const acd_object *object,
                         const acd_item_state *state);
// Visits the scene's objects that the player has come near, as they stand now. It loads nothing.
ACD_API void acd_player_list_items(const acd_player *player, acd_item_fn *visit, void *user);

// The id in the player's scene of one of its objects, which a server numbers otherwise; or 0.
ACD_API uint32_t acd_player_scene_id(const acd_player *player, uint32_t object);

// What `record_ticks` has kept, as a trace for the caller to free.
ACD_API acd_status acd_player_trace(const acd_player *player, acd_trace **trace, acd_error *error);
// A clip is a trace of its own, of all that happens between these two, whatever `record_ticks` is.
// ACD_ERROR_NOT_FOUND if none was begun.
ACD_API void acd_player_begin_clip(acd_player *player);
ACD_API acd_status acd_player_end_clip(acd_player *player, acd_trace **trace, acd_error *error);

#endif
