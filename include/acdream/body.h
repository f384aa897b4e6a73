// Movement as one pure step: (world, body, input, dt) gives (body, events).
#ifndef ACDREAM_BODY_H
#define ACDREAM_BODY_H

#include <acdream/layer.h>
#include <acdream/rules.h>

// Plain data of acd_body_size() bytes, aligned as malloc aligns, which the caller owns. It holds
// no pointers: memcpy saves and restores it. To keep one across releases, write a trace.
typedef struct acd_body acd_body;

// The length of a player's tick: the float nearest to 1/30 s. It never changes, so bindings copy
// it.
#define ACD_TICK 0.033333335f

// Here a skill of 0 is 0, not the default.
typedef struct {
    float run_skill, jump_skill;
    float burden;   // Carried weight over capacity. It starts to count at 1.
    float run_rate; // If not 0, takes the place of the run skill: 1 is 4 m/s.
    bool exhausted; // No stamina left.
    uint8_t reserved[15];
} acd_skills;

typedef struct {
    const acd_rules *rules;   // Default: the retail preset.
    const acd_skills *skills; // Default: 100 in both, and no burden.
    uint32_t setup;           // Default 0x02000001, the human.
    uint32_t motion_table;    // Default 0x09000001, the human's.
    float scale;              // Default 1.
    uint32_t state;           // Default ACD_STATE_WALKER.
    acd_kind kind;            // Default: a player.
    uint32_t id;              // Its own id in a layer, if it is in one.
    uint32_t reserved[8];
} acd_body_options;

// What is held during a step. The body notices what changed since the step before.
typedef struct {
    int8_t forward, right, turn; // 1, -1 for the opposite way, or 0. `turn` 1 is clockwise.
    bool run;                    // Otherwise it walks.
    bool face;                   // Turn to `heading` first, in the air too.
    int8_t charge; // 1 begins charging a jump: from a standstill, keys then aim it. -1 gives up.
    uint8_t reserved_bytes[2];
    float heading;
    float jump; // Above 0: jump now, with this charge of up to 1.
    uint32_t reserved[4];
} acd_input;

enum {
    ACD_STEP_CHANGED_CELL = 1 << 0, // With any of the next four that apply.
    ACD_STEP_WENT_INDOORS = 1 << 1,
    ACD_STEP_WENT_OUTDOORS = 1 << 2,
    ACD_STEP_CHANGED_ROOM = 1 << 3,
    ACD_STEP_CHANGED_LANDBLOCK = 1 << 4,
    ACD_STEP_LEFT_GROUND = 1 << 5,
    ACD_STEP_LANDED = 1 << 6,
    ACD_STEP_JUMPED = 1 << 7,
    ACD_STEP_JUMP_REFUSED = 1 << 8,
    ACD_STEP_HIT_WORLD = 1 << 9,   // The report from which a server works out falling damage.
    ACD_STEP_OBSTRUCTED = 1 << 10, // Something stopped the move or turned it aside.
};

enum {
    ACD_TOUCHED_CAPACITY = 8, // A step reports only the first so many, but collides with all.
};

typedef struct {
    uint32_t flags;           // ACD_STEP bits.
    uint32_t from_cell;       // The cell before the step.
    float impact_speed;       // In m/s, downwards, with LANDED or HIT_WORLD.
    acd_vec3 launch_velocity; // With JUMPED, in the body's axes: x right, y forward.
    uint32_t touched_count;
    uint32_t touched[ACD_TOUCHED_CAPACITY]; // Ids of the layer's objects.
    uint32_t reserved[5];
} acd_step_events;

typedef enum {
    ACD_GROUND_NOWHERE = 0, // Not placed, or in no cell.
    ACD_GROUND_AIRBORNE = 1,
    ACD_GROUND_STEEP = 2, // Against a surface too steep to stand on.
    ACD_GROUND_STANDING = 3,
} acd_ground;

typedef struct {
    acd_position position;
    acd_ground ground;
    uint32_t flags;          // The game's transient flags, as in a trace. Prefer `ground`.
    acd_vec3 velocity;       // In m/s, from jumps and falls only: the animation does the walking.
    acd_vec3 achieved;       // The last step's displacement over its time.
    acd_plane contact;       // Zero unless STEEP or STANDING.
    uint32_t contact_cell;   // Whose landblock `contact` is measured in.
    acd_vec3 sliding_normal; // Zero unless an obstacle is turning the body aside.
    uint32_t motion;         // The game's command that is playing, such as 0x44000007, RunForward.
    uint32_t animation;      // The record to draw, or 0, and the frame of it.
    float frame;
    float radius, height;     // Of the lower sphere, and to the top of the upper.
    float step_up, step_down; // The highest rise and drop that it takes in its stride.
    uint32_t reserved[10];
} acd_body_state;

// It may differ between releases, so ask at run time.
ACD_API size_t acd_body_size(void);

// Makes a body that is nowhere yet, for use with any view of that world. It needs no freeing.
// `options` may be NULL.
ACD_API acd_status acd_body_init(acd_view *view, acd_body *body, const acd_body_options *options,
                                 acd_error *error);

enum {
    // Fail rather than look for free space within 4 m.
    ACD_PLACE_NO_SLIDE = 1,
    // A correction: the body stops falling, but keys and animation go on.
    ACD_PLACE_KEEP_MOTION = 2,
    // As ACE enters the world: a position in no cell succeeds and leaves the body nowhere, and
    // ending in another landblock fails.
    ACD_PLACE_AS_SERVER = 4,
};

// Puts a body at or near a position, on the ground if that is within its step-down height, with
// nothing left over from before. ACD_ERROR_NOT_FOUND if no cell holds the position, and
// ACD_ERROR_BLOCKED if there is no room; the body then stays as it was. `flags` are ACD_PLACE bits.
ACD_API acd_status acd_body_place(acd_view *view, acd_body *body, const acd_position *position,
                                  uint32_t flags, acd_error *error);

// Takes effect at once, in the middle of a run too.
ACD_API acd_status acd_body_set_skills(acd_view *view, acd_body *body, const acd_skills *skills,
                                       acd_error *error);

// Runs one tick of `dt` seconds, from 0 to 60. `events` may be NULL. The same inputs give the same
// bits on every platform. It has no message to give: ACD_ERROR_ARGUMENT is a `dt` out of range or a
// heading that is not finite, and ACD_ERROR_MEMORY a landblock that could not be loaded.
ACD_API acd_status acd_body_step(acd_view *view, acd_body *body, const acd_input *input, float dt,
                                 acd_step_events *events);

// For servers: applies the input, then catches up with the clock `now` (seconds) in the game's
// quanta of 1/30 to 1/5 s, or to 1/10 s without the rule `retail_ticks`. The first call after
// placing starts the clock; a gap of over 2 s is skipped. `events` has all that happened in them,
// and the rest is as for acd_body_step.
ACD_API acd_status acd_body_catch_up(acd_view *view, acd_body *body, const acd_input *input,
                                     double now, acd_step_events *events);

ACD_API void acd_body_get_state(const acd_body *body, acd_body_state *state);

#endif
