// A player on an ACE server.
//
// The client is a state machine that is fed datagrams and time and opens no socket, so one event
// loop can host many. socket.h carries its datagrams, for those who have no loop of their own.
#ifndef ACDREAM_LIVE_H
#define ACDREAM_LIVE_H

#include <acdream/navfile.h>
#include <acdream/player.h>

// It and its player count as one handle, for one thread at a time.
typedef struct acd_live acd_live;

typedef enum {
    ACD_TEXT_SERVER = 0,  // Said by the server: a notice, or the answer to a command.
    ACD_TEXT_SPEECH = 1,  // Said aloud by `speaker`.
    ACD_TEXT_TELL = 2,    // Said by `speaker` to us alone.
    ACD_TEXT_WARNING = 3, // Noticed by the client, such as positions that were not accepted.
    ACD_TEXT_EMOTE = 4,   // Done by `speaker`, whose name begins the sentence.
} acd_text_kind;

// Both texts last for the call, and hold no control character but line feeds. `speaker` may be
// empty. It must not call the library.
typedef void acd_text_fn(void *user, acd_text_kind kind, const char *speaker, const char *text);

// Texts are copied, and must be ASCII, which is all that ACE reads reliably.
typedef struct {
    const char *account, *password;
    const char *character;  // Default: the one played last.
    const acd_rules *rules; // Default: retail. Rules that change jumps or gravity are refused.
    acd_text_fn *on_text;   // May be NULL.
    void *user;
    uint32_t record_ticks; // These two are as in acd_player_options.
    float portal_seconds;
    bool create_character;   // Make `character` if the account has none.
    bool airborne_heartbeat; // Also report the position once a second while in the air.
    bool allow_demo_world;   // With any server, and not only acdream's test server.
    uint8_t reserved[37];
} acd_live_options;

// It begins to log in at its first update.
ACD_API acd_status acd_live_create(acd_world *world, const acd_live_options *options,
                                   acd_live **live, acd_error *error);
// Says no goodbye: see acd_live_log_off.
ACD_API void acd_live_free(acd_live *live);

// The client owns and frees it. Steer it as offline, and give acd_player_update the real time that
// has passed; what it does is reported to the server. The server sets its body, skills, objects and
// teleports.
//
// acd_player_use takes the id of any listed object, runs straight at it until it is in reach, and
// then asks the server. Forward, back and acd_player_stop give that run up. A locked door is tried
// with each key that the character carries. An id of 0 is the nearest door or portal within 10 m.
// acd_player_recall takes any recall, whether or not the traveller has it. A teleport that fails
// ends the connection.
//
// The traveller's level, standing, keys and recalls by spell are kept as the character's.
ACD_API acd_player *acd_live_player(acd_live *live);

// ---- Datagrams and time. `now` is real seconds from any moment, and never goes back.

// Takes a datagram from either of the server's two ports. One that is not genuine is dropped.
ACD_API void acd_live_receive(acd_live *live, double now, const void *bytes, size_t size);

// Runs the timers, moves the other objects and makes what is to be sent. Call it on every frame.
// Once the connection has failed, it keeps returning why.
ACD_API acd_status acd_live_update(acd_live *live, double now, acd_error *error);

typedef struct {
    const void *bytes; // Until the client is next called.
    size_t size;
    uint32_t port_offset; // Send it to the server's port plus this.
    uint32_t attempt;     // When this changes, send and receive by a new socket.
    uint32_t reserved[4];
} acd_datagram;

// The next datagram to send, or false. Take them all after each update, even one that failed.
ACD_API bool acd_live_take(acd_live *live, acd_datagram *datagram);

// ---- Being there

typedef enum {
    ACD_LIVE_CONNECTING = 0,
    ACD_LIVE_LOGGING_IN = 1, // Until the player has come out of portal space for the first time.
    ACD_LIVE_PLAYING = 2,
    ACD_LIVE_LOGGING_OFF = 3,
    ACD_LIVE_CLOSED = 4, // As asked, or with the failure that acd_live_update returns.
} acd_live_stage;

typedef struct {
    uint32_t current, maximum;
} acd_vital;

typedef struct {
    acd_live_stage stage;
    uint32_t id;             // The player's object, or 0.
    double server_time;      // Seconds on the clock that drives the game's time of day.
    float round_trip;        // Seconds, or 0 until it has been measured.
    uint32_t reports;        // Positions sent.
    uint32_t echoes;         // Positions that the server has confirmed.
    uint32_t corrections;    // Times that the server has put the player elsewhere.
    uint32_t dropped;        // Datagrams and messages that were malformed, foreign or repeated.
    bool unconfirmed;        // The server is ignoring the player's positions.
    bool is_using;           // A use, a recall or the touch of a portal is under way.
    bool knows_surroundings; // The objects at the last destination have had time to come.
    bool is_dead;            // From a death until the player has come out at its lifestone.
    uint32_t deaths;         // Since the client was made.
    uint32_t level;          // This and the vitals are 0 until the character is described.
    acd_vital health, stamina, mana;
    // It has failed for a reason that may pass, so a new client may get in later: the link broke,
    // or the server is silent, stopping or full, or still holds the last session. A wrong password,
    // a ban, being thrown off and the like leave it false.
    bool may_retry;
    uint8_t reserved[7];
} acd_live_state;

ACD_API void acd_live_get_state(const acd_live *live, acd_live_state *state);

// Speaks, or with a leading / or @ gives a command, such as "/tell Ada, hello" or "/lifestone". The
// server gets those that the client does not know. Up to 1000 characters of ASCII.
ACD_API acd_status acd_live_say(acd_live *live, const char *text, acd_error *error);

// Asks the server to log the character off, which takes it some 6 s: go on updating until the stage
// is CLOSED. Asking a second time disconnects at once, which also logs the character off.
ACD_API void acd_live_log_off(acd_live *live);

// ---- The rest of the game, such as combat and trade, as raw messages

// Sends a game action of that `type`, whose envelope is added. ACD_ERROR_ARGUMENT for one that
// would harm a server, and for the reports of movement, which are the client's.
ACD_API acd_status acd_live_send(acd_live *live, uint32_t type, const void *body, size_t size,
                                 acd_error *error);

// For a game event `opcode` is 0xF7B0 and `body` follows its `type`. Otherwise `type` is 0 and
// `body` follows the opcode. It lasts for the call, which must not call the library.
typedef void acd_message_fn(void *user, uint32_t opcode, uint32_t type, const void *body,
                            size_t size);
// `listener` gets every message from the server, before the client acts on it. NULL takes it away.
ACD_API void acd_live_listen(acd_live *live, acd_message_fn *listener, void *user);

// ---- The objects around

typedef struct {
    uint32_t palette;        // The record that the colours come from.
    uint32_t offset, length; // In eights of colours; a length of 0 is all of them.
} acd_palette_change;

typedef struct {
    uint32_t part;                     // An index into the Setup's parts, here and below.
    uint32_t old_texture, new_texture; // SurfaceTextures.
} acd_texture_change;

typedef struct {
    uint32_t part;
    uint32_t model; // The GfxObj to draw in its place.
} acd_part_change;

// A server's changes to a Setup, to be applied in order.
typedef struct {
    const acd_palette_change *palettes;
    const acd_texture_change *textures;
    const acd_part_change *parts;
    uint32_t palette_count, texture_count, part_count;
    uint32_t base_palette;
    uint32_t placement; // Which of the Setup's poses to draw when there is no animation.
    float translucency; // From 0, opaque, to 1.
    uint32_t revision;  // Another number whenever anything here changes, or the Setup does.
    uint32_t reserved[5];
} acd_appearance;

typedef enum {
    ACD_LIVE_THING = 0,
    ACD_LIVE_DOOR = 1,
    ACD_LIVE_PORTAL = 2,
    ACD_LIVE_CREATURE = 3,
    ACD_LIVE_PLAYER = 4,
    ACD_LIVE_SELF = 5, // Listed for its name and appearance: its pose is the acd_player's.
    // Only a bot tells these apart. Here the first two are creatures, and the rest things.
    ACD_LIVE_MONSTER = 6,
    ACD_LIVE_VENDOR = 7,
    ACD_LIVE_CORPSE = 8,
    ACD_LIVE_LIFESTONE = 9,
    ACD_LIVE_SWITCH = 10, // Or another fixed thing that can be used: a server marks no switch.
} acd_live_role;

typedef enum {
    ACD_BLIP_PLUS = 0,
    ACD_BLIP_SQUARE = 1, // Of the player's own allegiance.
    ACD_BLIP_CROSS = 2,  // A player killer of its own kind.
} acd_blip_shape;

typedef struct {
    const char *name;
    acd_appearance appearance;
    acd_object object; // With its position smoothed for drawing now.
    acd_live_role role;
    uint32_t animation; // The record to draw, or 0, and the frame of it.
    float frame;
    uint32_t blip_color; // On the game's radar, as 0xRRGGBB; or 0 if it does not show there.
    acd_blip_shape blip_shape;
    uint32_t reserved[5];
} acd_live_object;

// Calls `visit` for each object that is to be seen, in no order. What it is given lasts until the
// next update, and it must not call the client. Objects that cannot be in the player's way are
// simulated between the server's updates only for as long as this keeps being called.
// Meanwhile a world with background_loading reads the shapes of new ones on its own thread.
typedef void acd_live_object_fn(void *user, const acd_live_object *object);
ACD_API void acd_live_list_objects(acd_live *live, acd_live_object_fn *visit, void *user);
// One of those, or false. It too is simulated for as long as this keeps being called.
ACD_API bool acd_live_find_object(acd_live *live, uint32_t id, acd_live_object *object);

// ---- Scenes. A server does not say where a portal leads.

// Lets routes use the scene's portals, each of which stands for the server's portal at its place.
// Nothing is put into the world. The scene must outlive the client, and may be NULL.
ACD_API void acd_live_set_scene(acd_live *live, const acd_scene *scene);

// Makes the text of a scene file: that scene, with every door seen and every portal taken since the
// client was made. Of a scene from ACE's database it has only those. Free `*scene_text` with
// acd_free.
ACD_API acd_status acd_live_export_scene(acd_live *live, char **scene_text, acd_error *error);

// acd_nav_of_trace for what `record_ticks` has kept, with the doors and portals of that same scene.
// A scene from a database is tried first, since it also has the levers.
ACD_API acd_status acd_live_record_route(acd_live *live, float tolerance, acd_nav **nav,
                                         acd_error *error);

#endif
