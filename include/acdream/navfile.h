// VTank's routes, in .nav, .met and .af files: read and written without loss, edited, followed,
// checked, mended and recorded.
#ifndef ACDREAM_NAVFILE_H
#define ACDREAM_NAVFILE_H

#include <acdream/route.h>
#include <acdream/text.h>

// The values of these two are the file's own.
typedef enum {
    ACD_NAV_CIRCULAR = 1, // Goes on from the last node to the first.
    ACD_NAV_LINEAR = 2,   // Turns back at each end.
    ACD_NAV_FOLLOW = 3,   // Has a target in place of nodes.
    ACD_NAV_ONCE = 4,
} acd_nav_kind;

typedef enum {
    ACD_NODE_POINT = 0,
    ACD_NODE_OLD_PORTAL = 1, // With the object's `id`.
    ACD_NODE_RECALL = 2,     // With the spell's `id`.
    ACD_NODE_PAUSE = 3,      // With `milliseconds`.
    ACD_NODE_CHAT = 4,       // With `text`.
    ACD_NODE_VENDOR = 5,     // With the object's `id`, and its name as `text`.
    ACD_NODE_USE = 6,        // With a name as `text`, a class as `id`, `flag` and `object_at`.
    ACD_NODE_TALK = 7,       // The same.
    ACD_NODE_CHECKPOINT = 8,
    // With `heading`, `flag` for the walk key, and the charge as `milliseconds`, whose fifth
    // decimal is 4 for a jump to the left and 5 for one to the right.
    ACD_NODE_JUMP = 9,
} acd_node_type;

// In map units of 240 m. It names no cell.
typedef struct {
    double east, north, height;
} acd_map_point;

typedef struct {
    acd_node_type type;
    int32_t id;
    acd_map_point at; // Only points and checkpoints are walked to.
    acd_map_point object_at;
    double heading, milliseconds;
    const char *text; // One line, in the file's own bytes, which need not be UTF-8. NULL is "".
    bool flag;
    uint8_t reserved_bytes[3];
    uint32_t line; // Where it begins in the file that it was read from, or 0.
    uint8_t reserved[16];
} acd_nav_node;

// Fill one in to write it.
typedef struct {
    acd_nav_kind kind;
    int32_t target_id; // These two are for ACD_NAV_FOLLOW.
    const char *target;
    size_t count;
    const acd_nav_node *nodes;
    uint64_t reserved[4];
} acd_nav;

enum {
    ACD_FORMATS_OF_ROUTES = ACD_FORMAT_NAV | ACD_FORMAT_AF | ACD_FORMAT_MET,
};

// Reads a file of any of the three formats that holds one route, whole or not at all. "-" is
// standard input or output.
ACD_API acd_status acd_nav_read(const char *path, acd_nav **nav, acd_error *error);
// The same for one route of several. `which` is as for acd_nav_file_find.
ACD_API acd_status acd_nav_read_route(const char *path, const char *which, acd_nav **nav,
                                      acd_error *error);
// In the format that the extension names, or else as .nav. A .met gets one rule, which loads the
// route. A failure leaves an existing file as it was.
ACD_API acd_status acd_nav_write(const acd_nav *nav, const char *path, acd_error *error);
// Only for one that the library made, and that no acd_nav_file owns.
ACD_API void acd_nav_free(acd_nav *nav);

enum {
    ACD_NODE_TEXT = 256
};

// What a node is, for people and in UTF-8: "point", or "typing "/ls"". Returns `text`.
ACD_API const char *acd_nav_describe_node(const acd_nav_node *node, char text[ACD_NODE_TEXT]);

// ---- Whole files

// A .nav, .met or .af file with all its bytes.
typedef struct acd_nav_file acd_nav_file;

typedef struct {
    const acd_nav *nav;
    const char *name;  // In UTF-8: its name in a .met, its tag in an .af; else "".
    const char *state; // Of its rule in a .met; else "".
    uint32_t line;     // Where it begins.
    uint32_t reserved[9];
} acd_nav_entry;

ACD_API acd_status acd_nav_file_read(const char *path, acd_nav_file **file, acd_error *error);
// In its own format. Every byte outside the routes that were replaced is as it was read.
ACD_API acd_status acd_nav_file_write(const acd_nav_file *file, const char *path, acd_error *error);
// One of its routes alone, by index from 0, as acd_nav_write. A .met keeps the route's name, and an
// .af as much of it as a tag can hold.
ACD_API acd_status acd_nav_file_write_route(const acd_nav_file *file, size_t index,
                                            const char *path, acd_error *error);
ACD_API void acd_nav_file_free(acd_nav_file *file);

ACD_API acd_file_format acd_nav_file_format(const acd_nav_file *file);
// By index from 0; NULL past the last. Its `nav` lasts until it is replaced.
ACD_API const acd_nav_entry *acd_nav_file_get(const acd_nav_file *file, size_t index);
// `which` is a route's number from 1, or its name, or NULL for the only one. ACD_ERROR_ARGUMENT if
// that fits none, or several that differ.
ACD_API acd_status acd_nav_file_find(const acd_nav_file *file, const char *which, size_t *index,
                                     acd_error *error);
// Keeps a copy of `nav`.
ACD_API acd_status acd_nav_file_replace(acd_nav_file *file, size_t index, const acd_nav *nav,
                                        acd_error *error);

// ---- Editing. Each makes a new route, of the kind of the first one given.

ACD_API acd_status acd_nav_slice(const acd_nav *nav, size_t first, size_t count, acd_nav **slice,
                                 acd_error *error);
ACD_API acd_status acd_nav_join(const acd_nav *first, const acd_nav *second, acd_nav **joined,
                                acd_error *error);
// With `added` nodes in place of the `count` from `first` on. Either number may be 0.
ACD_API acd_status acd_nav_splice(const acd_nav *nav, size_t first, size_t count,
                                  const acd_nav_node *nodes, size_t added, acd_nav **spliced,
                                  acd_error *error);
// A pause or a line of chat stays after its point, and reversing twice gives the route back.
// ACD_ERROR_ARGUMENT for a route with a jump, a portal or a recall.
ACD_API acd_status acd_nav_reverse(const acd_nav *nav, acd_nav **reversed, acd_error *error);

// ---- In a world

// Indoors too.
ACD_API acd_map_point acd_map_point_of(const acd_position *position);

// Finds the cell of a point. A dungeon's rooms may lie far outside their landblock, so the rooms
// of `walker_cell`'s landblock come first; 0 if there is no walker yet. ACD_ERROR_NOT_FOUND if no
// room holds the point and the data has no land there.
ACD_API acd_status acd_locate_map_point(acd_view *view, const acd_map_point *point,
                                        uint32_t walker_cell, acd_position *position,
                                        acd_error *error);

// A route that was found, as a file of the kind ACD_NAV_ONCE that passes acd_nav_check. `scene` is
// that of its player. ACD_ERROR_BLOCKED if no way does without the walk key.
ACD_API acd_status acd_nav_of_route(const acd_route *route, const acd_scene *scene, acd_nav **nav,
                                    acd_error *error);

// ---- Following

// Runs straight from point to point as VTank does, opens the doors that it meets, and plans a way
// round where it is blocked. It makes one lap of a route that repeats.
typedef struct acd_nav_follower acd_nav_follower;

// Asked to do each node that needs a server: chat, and the recalls, vendors and uses of which the
// scene and the traveller do not tell. Returning false cancels the run.
typedef bool acd_nav_act_fn(void *user, const acd_nav_node *node);

typedef struct {
    acd_route_options detours;
    acd_nav_act_fn *act; // May be NULL.
    void *user;
    // No server will move the player, so the follower places it: at the start, and after a node
    // that would have teleported it. It makes the recalls whose destinations are known.
    bool offline;
    bool no_detours; // Following a character plans all the same.
    // On a server, the follower itself says chat, uses objects and recalls. `act` gets only what is
    // left: commands for other plugins, and vendors that are not in sight.
    bool ask_server;
    uint8_t reserved[37];
} acd_nav_options;

// `nav` must outlive the follower, and have a point. One of the kind ACD_NAV_FOLLOW needs a server,
// and is under way until its target has been gone for 30 s. `options` may be NULL.
ACD_API acd_status acd_nav_follower_create(const acd_nav *nav, const acd_nav_options *options,
                                           acd_nav_follower **follower, acd_error *error);
ACD_API void acd_nav_follower_free(acd_nav_follower *follower);

// An acd_pilot_fn for an acd_nav_follower. The player's world and scene must outlive the follower.
ACD_API void acd_nav_follower_steer(void *follower, acd_player *player);

typedef struct {
    acd_route_outcome outcome; // ACD_ROUTE_FOUND while it is under way. It ends at rest.
    uint32_t node;             // The index of the one that it is at, or failed at.
    const char *reason;        // For people, if it failed; else "".
    uint32_t detours;          // Taken so far.
    uint32_t unchecked; // Offline: legs that were not walked, since they may rely on a teleport.
    uint32_t reserved[6];
} acd_nav_state;

// `reason` lasts until the follower next steers or is freed.
ACD_API void acd_nav_follower_get_state(const acd_nav_follower *follower, acd_nav_state *state);

// ---- Checking

typedef enum {
    ACD_NAV_SKIPPED = 0,   // The node needs a server. This and the next are no fault.
    ACD_NAV_UNCHECKED = 1, // The leg cannot be walked, but follows a node that may teleport.
    ACD_NAV_MENDED = 2,    // The leg is blocked, and the mended file has a way round.
    ACD_NAV_DROPPED = 3,   // No way leads to the node, so the mended file leaves it out.
    ACD_NAV_UNMENDED = 4,
} acd_nav_verdict;

typedef struct {
    acd_nav_verdict verdict;
    uint32_t from, to;     // Indices of nodes. Alike for one that is skipped, or is the start.
    uint32_t line;         // Where `to` begins in its file.
    uint32_t added;        // Nodes, in the mended file.
    acd_position position; // Where the body got to; its cell is 0 if it was nowhere.
    bool acts;             // Of a skipped node: it is more than speech or a setting.
    uint8_t reserved_bytes[3];
    const char *reason; // Or what a skipped node does. Valid during the call.
    uint32_t reserved[6];
} acd_nav_problem;

// Walks one lap offline without detours, and calls `visit` for each problem, in order. `player`
// gives the body and the scene, and may be NULL. If `mended` is not NULL it gets a mended copy,
// which a way round on one leg may have changed for the next: check that too.
typedef void acd_nav_problem_fn(void *user, const acd_nav_problem *problem);
ACD_API acd_status acd_nav_check(acd_world *world, const acd_nav *nav,
                                 const acd_player_options *player, acd_nav_problem_fn *visit,
                                 void *user, acd_nav **mended, acd_error *error);

// ---- What a route needs

typedef struct {
    const char *const *flags, *const *keys; // The quest flags of its portals; its locks' codes.
    uint32_t flag_count, key_count;
    uint32_t least_level, most_level; // Of its portals; 0 is no limit.
    // A pair that passes, and in which neither could be lowered. Both are -1 if they were not asked
    // for, or if none was found.
    int32_t run_skill, jump_skill;
    // The rest is of a lap with the player's own skills.
    float seconds;                 // Without portal space.
    uint32_t falls, hurting_falls; // Landings as from over 2 m, and those that do damage.
    float deepest_fall;            // In metres.
    float harm;                    // The most health that hotspots take.
    uint32_t unwalked;             // Legs that fail or are unchecked, and may hide further needs.
    uint32_t reserved[8];
} acd_nav_needs;

enum {
    ACD_NEEDS_SKILLS = 0x1 // Search for the lowest skills too, which takes some 20 laps.
};

// Walks the route as acd_nav_check does, but with whatever level, flags and keys it asks for.
// `flags` are ACD_NEEDS bits.
ACD_API acd_status acd_nav_find_needs(acd_world *world, const acd_nav *nav,
                                      const acd_player_options *player, uint32_t flags,
                                      acd_nav_needs **needs, acd_error *error);
ACD_API void acd_nav_needs_free(acd_nav_needs *needs);

// ---- Making routes that pass acd_nav_check. `player` is as there.

// Leaves out points that lie within `tolerance` metres of the leg that replaces them (for 0, 1.5),
// where that leg walks, and adds no harm from hotspots and no fall to the lap. A leg that already
// fails is left as it is.
ACD_API acd_status acd_nav_thin(acd_world *world, const acd_nav *nav,
                                const acd_player_options *player, float tolerance,
                                acd_nav **thinned, acd_error *error);

// Plans through two or more places in order, and for a circular route back to the first.
// ACD_ERROR_BLOCKED, naming the leg, if there is no way that such a route can hold.
ACD_API acd_status acd_nav_plan(acd_world *world, const acd_position *stops, size_t count,
                                acd_nav_kind kind, const acd_player_options *player, acd_nav **nav,
                                acd_error *error);

// Turns a walk into a short route of the kind ACD_NAV_ONCE, with its jumps, the doors, levers and
// portals of `scene`, and the recalls that are the same for everybody or that `traveller` has.
// Either may be NULL. It is proved with the trace's own body, and what would not repeat is planned
// anew. For a player, offline or on a server, give it acd_player_trace. ACD_ERROR_BLOCKED if no
// route can repeat the walk, as after a teleport by no known portal or recall, or none without
// more harm from hotspots.
ACD_API acd_status acd_nav_of_trace(acd_world *world, const acd_trace *trace,
                                    const acd_scene *scene, const acd_traveller *traveller,
                                    float tolerance, acd_nav **nav, acd_error *error);

#endif
