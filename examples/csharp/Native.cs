// The C interface, under its C names. include/acdream/base.h gives its conventions.
// Written by tools/bindings/generate from the headers. Do not edit.
//
// A bool or a char is a byte. Each function takes strings and `in` and `out` references; its
// overloads take pointers instead, for NULL and for arrays.
using System;
using System.Runtime.InteropServices;

namespace Acdream;

public enum acd_status
{
    ACD_OK = 0,
    /// <summary>The call was wrong, or a value is out of range.</summary>
    ACD_ERROR_ARGUMENT = 1,
    /// <summary>A file could not be read or written.</summary>
    ACD_ERROR_IO = 2,
    /// <summary>Input is damaged, or not what it should be.</summary>
    ACD_ERROR_FORMAT = 3,
    /// <summary>No such record, cell or object.</summary>
    ACD_ERROR_NOT_FOUND = 4,
    ACD_ERROR_MEMORY = 5,
    /// <summary>There is no room, or it is out of reach.</summary>
    ACD_ERROR_BLOCKED = 6,
    /// <summary>A server said no, or ended the connection.</summary>
    ACD_ERROR_REFUSED = 7,
    /// <summary>A server did not answer.</summary>
    ACD_ERROR_TIMEOUT = 8,
}

/// <summary>Filled in when a call fails, and meaningless otherwise. Wherever one is asked for, NULL
/// is allowed.</summary>
public unsafe struct acd_error
{
    public acd_status status;
    /// <summary>One line for people: the file, the place in it and the cause.</summary>
    public fixed byte message[1020];
}

public unsafe struct acd_vec3
{
    public float x;
    public float y;
    public float z;
}

/// <summary>A rotation. Placing a body or an object normalises it, and takes all zero as facing
/// north.</summary>
public unsafe struct acd_quat
{
    public float w;
    public float x;
    public float y;
    public float z;
}

/// <summary>The signed distance of a point p is dot(normal, p) + d.</summary>
public unsafe struct acd_plane
{
    public acd_vec3 normal;
    public float d;
}

/// <summary>`cell` is 0xXXYYCCCC: landblock XXYY, then a land cell (1 to 0x40) or a room (from
/// 0x100). `origin` is between the feet, measured from the south-west corner of that landblock,
/// whose side is 192 m. Outdoors, placing a body finds the right cell, so a position is moved by
/// its `origin`.</summary>
public unsafe struct acd_position
{
    public uint cell;
    public acd_vec3 origin;
    public acd_quat rotation;
}

/// <summary>All zero is the `ace` preset: ACE's engine to the bit. A NULL `rules` in options is
/// `retail` instead. Take a preset from acd_parse_rules; each field can then be set
/// alone.</summary>
public unsafe struct acd_rules
{
    /// <summary>The retail client's side of the known differences. The client's rims and slides: it
    /// glides where ACE loses the step.</summary>
    public byte glide;
    /// <summary>Test only the cells that the body touches now.</summary>
    public byte fresh_cells;
    /// <summary>Objects in listed order; no slips in the cylinder rules.</summary>
    public byte retail_shapes;
    /// <summary>The world is built as the client does, and solid wherever it reaches.</summary>
    public byte full_reach;
    /// <summary>Placement pushes a buried body out of a wall, not deeper in.</summary>
    public byte free_buried;
    /// <summary>Burden and stamina limit running and jumping; retail's bars to a jump.</summary>
    public byte retail_limits;
    /// <summary>Our own. Nobody hangs for ever on a steep face or in a trough.</summary>
    public byte unstick;
    /// <summary>A walker goes over a drop instead of being held at its rim.</summary>
    public byte over_ledges;
    /// <summary>For a Setup whose step-up height is 0.</summary>
    public float default_step_up;
    /// <summary>In m/s/s. Default 9.8.</summary>
    public float gravity;
    /// <summary>If not 0, every jump leaves at once at this many m/s.</summary>
    public float jump_speed;
    /// <summary>The share of ground speed that keys add in the air.</summary>
    public float air_steering;
    /// <summary>The client's side again: its quanta, its least move, and sledding.</summary>
    public byte retail_ticks;
    public fixed byte reserved[23];
}

/// <summary>Read-only and shared: any number of threads may use one world at once. Landblocks load
/// when they are first needed and are dropped under a budget.</summary>
public struct acd_world { }

/// <summary>One thread's hold on the landblocks around a place. Calls that take a view move the
/// hold when they must, which is the only time that they lock, allocate or wait.</summary>
public struct acd_view { }

public unsafe struct acd_world_options
{
    /// <summary>Told once of each damaged record, which then counts as absent, and once of each
    /// fixed limit that is passed. It may be called from the loading thread or one that steps,
    /// never from two at once, and must not call the library.</summary>
    public delegate* unmanaged[Cdecl]<void*, byte*, void> warn;
    public void* warn_user;
    /// <summary>For landblocks that no view holds. Default 32 MiB.</summary>
    public uint budget_kb;
    /// <summary>Start a thread that loads ahead of players.</summary>
    public byte background_loading;
    public fixed byte reserved[43];
}

public unsafe struct acd_world_usage
{
    /// <summary>In memory now.</summary>
    public ulong landblock_bytes;
    /// <summary>Shapes and motion tables, which stay until the world closes.</summary>
    public ulong model_bytes;
    /// <summary>Landblocks loaded so far.</summary>
    public ulong loads;
    /// <summary>Times a view had to load a landblock itself, or wait for one.</summary>
    public ulong waits;
    public fixed ulong reserved[4];
}

public enum acd_surface
{
    ACD_SURFACE_NONE = 0,
    ACD_SURFACE_TERRAIN = 1,
    ACD_SURFACE_ROOM = 2,
    ACD_SURFACE_BUILDING = 3,
    ACD_SURFACE_OBJECT = 4,
}

public unsafe struct acd_floor
{
    /// <summary>Where the bottom of the sphere comes to rest.</summary>
    public acd_position rest;
    /// <summary>In the coordinates of `rest`.</summary>
    public acd_plane plane;
    public acd_surface surface;
    /// <summary>Of a building or an object, or a room's Environment.</summary>
    public uint model;
    /// <summary>Its id in the data; -1 for terrain, spheres and cylinders.</summary>
    public int polygon;
    public fixed uint reserved[6];
}

/// <summary>An opening of a room: a doorway, a window or a stairwell.</summary>
public unsafe struct acd_cell_portal
{
    /// <summary>In the landblock's coordinates. Zero if its polygon is unusable.</summary>
    public acd_plane plane;
    /// <summary>The room.</summary>
    public uint owner;
    /// <summary>The room beyond, or 0 for outdoors.</summary>
    public uint target;
    /// <summary>1 if the owner lies where the plane's distance is positive, else 0.</summary>
    public uint owner_side;
    public fixed uint reserved[5];
}

public unsafe struct acd_scenery
{
    /// <summary>A Setup or GfxObj.</summary>
    public uint model;
    public acd_position position;
    public float scale;
    public fixed uint reserved[4];
}

/// <summary>A convex polygon that bodies collide with, in the coordinates of `cell`'s
/// landblock.</summary>
public unsafe struct acd_face
{
    public acd_surface surface;
    public uint cell;
    public acd_vec3 normal;
    public uint corner_count;
    /// <summary>Valid during the call.</summary>
    public acd_vec3* corners;
    /// <summary>Level enough to stand on.</summary>
    public byte walkable;
    public byte water;
    public fixed byte reserved[22];
}

public enum acd_probe_kind
{
    /// <summary>A sub-step begins; `point` is where it aims.</summary>
    ACD_PROBE_TRIAL = 1,
    /// <summary>`cell` was tested, with `verdict`.</summary>
    ACD_PROBE_CELL = 2,
    /// <summary>A surface stood in the way, with the normal of `plane`.</summary>
    ACD_PROBE_HIT = 3,
    /// <summary>A room was searched for a floor, `depth` down from `point`.</summary>
    ACD_PROBE_FLOOR_SEARCH = 4,
    /// <summary>`plane` became the contact plane.</summary>
    ACD_PROBE_CONTACT = 5,
    /// <summary>The rule that `note` names was applied.</summary>
    ACD_PROBE_RULE = 6,
    /// <summary>The sub-step was accepted, or rejected with `verdict`.</summary>
    ACD_PROBE_SETTLED = 7,
}

public enum acd_verdict
{
    ACD_VERDICT_OK = 0,
    ACD_VERDICT_COLLIDED = 1,
    /// <summary>Something was moved or changed; it is tested again.</summary>
    ACD_VERDICT_ADJUSTED = 2,
    /// <summary>Moved along an obstacle; it is tested again.</summary>
    ACD_VERDICT_SLID = 3,
}

/// <summary>One reason why a step went as it did. Coordinates are those of `cell`'s
/// landblock.</summary>
public unsafe struct acd_probe
{
    public acd_probe_kind kind;
    public acd_verdict verdict;
    public uint cell;
    /// <summary>The centre of the lower sphere.</summary>
    public acd_vec3 point;
    /// <summary>ACD_SURFACE_NONE after a search that found nothing.</summary>
    public acd_surface surface;
    /// <summary>These two are as in acd_floor.</summary>
    public uint model;
    public int polygon;
    public acd_plane plane;
    public float depth;
    /// <summary>Never NULL. For people: its wording may change.</summary>
    public byte* note;
    public fixed uint reserved[8];
}

/// <summary>The objects that one client knows, laid over a world. Steps only read a layer, so views
/// on many threads may share it as long as nobody changes it meanwhile.</summary>
public struct acd_layer { }

/// <summary>Players pass through each other, unless both are killers of one kind or either is
/// solid.</summary>
public enum acd_kind
{
    /// <summary>A body is a player, and an object a thing. Never given back.</summary>
    ACD_KIND_DEFAULT = 0,
    ACD_KIND_PLAYER = 1,
    ACD_KIND_CREATURE = 2,
    ACD_KIND_THING = 3,
    ACD_KIND_PLAYER_KILLER = 4,
    ACD_KIND_PLAYER_KILLER_LITE = 5,
    ACD_KIND_SOLID_PLAYER = 6,
}

public unsafe struct acd_object
{
    /// <summary>Any number but 0. A body with the same id does not collide with it.</summary>
    public uint id;
    /// <summary>A Setup or GfxObj. 0 is an upright cylinder of radius 0.8 and height 2.5.</summary>
    public uint setup;
    /// <summary>ACD_STATE bits. With none it is a solid obstacle.</summary>
    public uint state;
    /// <summary>Default: a thing.</summary>
    public acd_kind kind;
    /// <summary>Default 1.</summary>
    public float scale;
    public acd_position position;
    /// <summary>With HAS_MESH its parts collide as in this frame of this Animation. Default: as its
    /// Setup has them, which for the game's doors is ajar.</summary>
    public uint animation;
    /// <summary>With HAS_MESH its parts collide as in this frame of this Animation. Default: as its
    /// Setup has them, which for the game's doors is ajar.</summary>
    public uint frame;
    public fixed uint reserved[5];
}

public enum acd_house_access
{
    /// <summary>As house 0 is set, which at first is open.</summary>
    ACD_HOUSE_UNKNOWN = 0,
    ACD_HOUSE_OPEN = 1,
    ACD_HOUSE_CLOSED = 2,
}

/// <summary>Players on any threads may share one. Its world must stay open while it is in
/// use.</summary>
public struct acd_scene { }

public enum acd_scene_role
{
    ACD_SCENE_PORTAL = 0,
    ACD_SCENE_DOOR = 1,
    ACD_SCENE_CREATURE = 2,
    /// <summary>Only `object.id` counts: the house, whose cells are closed.</summary>
    ACD_SCENE_HOUSE = 3,
    ACD_SCENE_SWITCH = 4,
    ACD_SCENE_PLATE = 5,
    ACD_SCENE_HOTSPOT = 6,
    ACD_SCENE_LIFESTONE = 7,
    /// <summary>A chest, a statue or a well.</summary>
    ACD_SCENE_THING = 8,
}

public unsafe struct acd_scene_item
{
    /// <summary>"" if it has none.</summary>
    public byte* name;
    public acd_scene_role role;
    /// <summary>Or 0.</summary>
    public uint motion_table;
    /// <summary>Ready for a layer; a door is closed. Ids count from 1.</summary>
    public acd_object @object;
    /// <summary>Of a portal.</summary>
    public acd_position destination;
    public fixed uint reserved[8];
}

/// <summary>How the objects of one class behave.</summary>
public unsafe struct acd_traits
{
    /// <summary>The class's number in ACE's database; 0 outside one.</summary>
    public uint weenie;
    /// <summary>ACD_TRAIT bits.</summary>
    public uint flags;
    /// <summary>The code of a door's key, or "".</summary>
    public byte* key;
    /// <summary>The quest flag that a portal asks for, or "".</summary>
    public byte* flag;
    /// <summary>For a use: the most between the two bodies.</summary>
    public float reach;
    /// <summary>Until a door is as it was, or a switch works again.</summary>
    public float reset_seconds;
    /// <summary>Of a portal; 0 is no limit.</summary>
    public uint least_level;
    /// <summary>Of a portal; 0 is no limit.</summary>
    public uint most_level;
    /// <summary>ACD_BARS bits.</summary>
    public uint bars;
    /// <summary>Of a hotspot: the most that it deals, and how often.</summary>
    public float damage;
    /// <summary>Of a hotspot: the most that it deals, and how often.</summary>
    public float cycle_seconds;
    /// <summary>The game's bits: 0x100 takes stamina, and 0x200 mana.</summary>
    public uint damage_type;
    public fixed uint reserved[8];
}

/// <summary>An object as the scene lists it. Its id, in a layer and in links, is its index plus
/// 1.</summary>
public unsafe struct acd_scene_entry
{
    public byte* name;
    /// <summary>Never NULL.</summary>
    public acd_traits* traits;
    public uint* activates;
    public uint* activators;
    public uint activates_count;
    public uint activator_count;
    public acd_scene_role role;
    /// <summary>On the server, or 0. Of a house, its id.</summary>
    public uint guid;
    /// <summary>As written; a destination in cell 0 is none.</summary>
    public acd_position position;
    /// <summary>As written; a destination in cell 0 is none.</summary>
    public acd_position destination;
    /// <summary>A generator makes it, so it may be absent.</summary>
    public byte spawned;
    public fixed byte reserved_bytes[3];
    public fixed uint reserved[3];
}

/// <summary>What the scene's files hold. SQL also holds what no scene needs, such as hooks and
/// spawn points.</summary>
public unsafe struct acd_scene_counts
{
    public uint instances;
    public uint landblocks;
    public uint weenies;
    public uint links;
    public uint portals;
    public uint doors;
    public uint switches;
    public uint plates;
    public uint hotspots;
    public uint lifestones;
    public fixed uint reserved[10];
}

public enum acd_named_kind
{
    /// <summary>From places.json.</summary>
    ACD_NAMED_PLACE = 0,
    /// <summary>Or another point of interest.</summary>
    ACD_NAMED_TOWN = 1,
    /// <summary>Where a portal of that name leads.</summary>
    ACD_NAMED_DESTINATION = 2,
    ACD_NAMED_PERSON = 3,
}

public unsafe struct acd_named_place
{
    public byte* name;
    public acd_named_kind kind;
    /// <summary>As written.</summary>
    public acd_position position;
    public fixed uint reserved[5];
}

/// <summary>Plain data of acd_body_size() bytes, aligned as malloc aligns, which the caller owns.
/// It holds no pointers: memcpy saves and restores it. To keep one across releases, write a
/// trace.</summary>
public struct acd_body { }

/// <summary>Here a skill of 0 is 0, not the default.</summary>
public unsafe struct acd_skills
{
    public float run_skill;
    public float jump_skill;
    /// <summary>Carried weight over capacity. It starts to count at 1.</summary>
    public float burden;
    /// <summary>If not 0, takes the place of the run skill: 1 is 4 m/s.</summary>
    public float run_rate;
    /// <summary>No stamina left.</summary>
    public byte exhausted;
    public fixed byte reserved[15];
}

public unsafe struct acd_body_options
{
    /// <summary>Default: the retail preset.</summary>
    public acd_rules* rules;
    /// <summary>Default: 100 in both, and no burden.</summary>
    public acd_skills* skills;
    /// <summary>Default 0x02000001, the human.</summary>
    public uint setup;
    /// <summary>Default 0x09000001, the human's.</summary>
    public uint motion_table;
    /// <summary>Default 1.</summary>
    public float scale;
    /// <summary>Default ACD_STATE_WALKER.</summary>
    public uint state;
    /// <summary>Default: a player.</summary>
    public acd_kind kind;
    /// <summary>Its own id in a layer, if it is in one.</summary>
    public uint id;
    public fixed uint reserved[8];
}

/// <summary>What is held during a step. The body notices what changed since the step
/// before.</summary>
public unsafe struct acd_input
{
    /// <summary>1, -1 for the opposite way, or 0. `turn` 1 is clockwise.</summary>
    public sbyte forward;
    /// <summary>1, -1 for the opposite way, or 0. `turn` 1 is clockwise.</summary>
    public sbyte right;
    /// <summary>1, -1 for the opposite way, or 0. `turn` 1 is clockwise.</summary>
    public sbyte turn;
    /// <summary>Otherwise it walks.</summary>
    public byte run;
    /// <summary>Turn to `heading` first, in the air too.</summary>
    public byte face;
    /// <summary>1 begins charging a jump: from a standstill, keys then aim it. -1 gives
    /// up.</summary>
    public sbyte charge;
    public fixed byte reserved_bytes[2];
    public float heading;
    /// <summary>Above 0: jump now, with this charge of up to 1.</summary>
    public float jump;
    public fixed uint reserved[4];
}

public unsafe struct acd_step_events
{
    /// <summary>ACD_STEP bits.</summary>
    public uint flags;
    /// <summary>The cell before the step.</summary>
    public uint from_cell;
    /// <summary>In m/s, downwards, with LANDED or HIT_WORLD.</summary>
    public float impact_speed;
    /// <summary>With JUMPED, in the body's axes: x right, y forward.</summary>
    public acd_vec3 launch_velocity;
    public uint touched_count;
    /// <summary>Ids of the layer's objects.</summary>
    public fixed uint touched[8];
    public fixed uint reserved[5];
}

public enum acd_ground
{
    /// <summary>Not placed, or in no cell.</summary>
    ACD_GROUND_NOWHERE = 0,
    ACD_GROUND_AIRBORNE = 1,
    /// <summary>Against a surface too steep to stand on.</summary>
    ACD_GROUND_STEEP = 2,
    ACD_GROUND_STANDING = 3,
}

public unsafe struct acd_body_state
{
    public acd_position position;
    public acd_ground ground;
    /// <summary>The game's transient flags, as in a trace. Prefer `ground`.</summary>
    public uint flags;
    /// <summary>In m/s, from jumps and falls only: the animation does the walking.</summary>
    public acd_vec3 velocity;
    /// <summary>The last step's displacement over its time.</summary>
    public acd_vec3 achieved;
    /// <summary>Zero unless STEEP or STANDING.</summary>
    public acd_plane contact;
    /// <summary>Whose landblock `contact` is measured in.</summary>
    public uint contact_cell;
    /// <summary>Zero unless an obstacle is turning the body aside.</summary>
    public acd_vec3 sliding_normal;
    /// <summary>The game's command that is playing, such as 0x44000007, RunForward.</summary>
    public uint motion;
    /// <summary>The record to draw, or 0, and the frame of it.</summary>
    public uint animation;
    public float frame;
    /// <summary>Of the lower sphere, and to the top of the upper.</summary>
    public float radius;
    /// <summary>Of the lower sphere, and to the top of the upper.</summary>
    public float height;
    /// <summary>The highest rise and drop that it takes in its stride.</summary>
    public float step_up;
    /// <summary>The highest rise and drop that it takes in its stride.</summary>
    public float step_down;
    public fixed uint reserved[10];
}

/// <summary>Read-only once made, so threads may share one.</summary>
public struct acd_trace { }

/// <summary>A trace's inputs being run again.</summary>
public struct acd_replay { }

public unsafe struct acd_replay_options
{
    /// <summary>Default: the trace's own.</summary>
    public acd_rules* rules;
    public delegate* unmanaged[Cdecl]<void*, acd_probe*, void> probe;
    public void* probe_user;
    /// <summary>Keep the results, for acd_replay_result.</summary>
    public byte record;
    /// <summary>Compare only the last tick of each acd_replay_run, as when timing.</summary>
    public byte compare_last;
    public fixed byte reserved[38];
}

public unsafe struct acd_replay_state
{
    /// <summary>Run so far, and in the trace.</summary>
    public ulong tick;
    /// <summary>Run so far, and in the trace.</summary>
    public ulong ticks;
    /// <summary>The trace has outputs to compare with.</summary>
    public byte compared;
    public byte differs;
    public fixed byte reserved_bytes[6];
    /// <summary>The tick, if it differs.</summary>
    public ulong first_difference;
    /// <summary>Which values differ there, or "". It lasts as long as the replay.</summary>
    public byte* explanation;
    public acd_body_state body;
    public fixed uint reserved[9];
}

/// <summary>A new one is a human of level 1 who is no player killer, and has no flag, key or
/// recall.</summary>
public struct acd_traveller { }

/// <summary>Where a server is to create something.</summary>
public unsafe struct acd_spawn
{
    /// <summary>As written, right or wrong.</summary>
    public acd_position position;
    /// <summary>In its file.</summary>
    public uint line;
    /// <summary>Or 0.</summary>
    public uint guid;
    /// <summary>Its rotation was all zeros, and `position` faces north instead.</summary>
    public byte zero_rotation;
    public fixed byte reserved_bytes[3];
    public fixed uint reserved[3];
}

/// <summary>A builder's SQL, with the file and the line of every row. Threads may share
/// one.</summary>
public struct acd_content { }

public enum acd_finding_kind
{
    /// <summary>Joined rooms that the body never entered, or a portal.</summary>
    ACD_FINDING_UNREACHABLE = 1,
    /// <summary>A place that can be entered but not left.</summary>
    ACD_FINDING_TRAP = 2,
    /// <summary>A gap through which the body leaves every cell.</summary>
    ACD_FINDING_HOLE = 3,
    ACD_FINDING_UNPAIRED_PORTAL = 4,
    ACD_FINDING_SPAWN_IN_WALL = 5,
    ACD_FINDING_SPAWN_IN_AIR = 6,
    ACD_FINDING_SPAWN_WRONG_CELL = 7,
    /// <summary>A room thinner than the body, or with no place for it to stand.</summary>
    ACD_FINDING_WINDOW = 8,
    /// <summary>One that its landblock does not count.</summary>
    ACD_FINDING_STRAY_ROOM = 9,
    /// <summary>A portal leads into a wall or nowhere, or the start was guessed.</summary>
    ACD_FINDING_START = 10,
    /// <summary>Something that the game's own files have too.</summary>
    ACD_FINDING_ODDITY = 11,
    ACD_FINDING_NO_ENTRANCE = 12,
    ACD_FINDING_NO_EXIT = 13,
    /// <summary>It bars the way, and nothing within reach opens it.</summary>
    ACD_FINDING_SHUT_DOOR = 14,
    /// <summary>It closes before the body gets there from its lever.</summary>
    ACD_FINDING_QUICK_DOOR = 15,
    /// <summary>A floor indoors is reached only by a fall that hurts.</summary>
    ACD_FINDING_HARD_FALL = 16,
    ACD_FINDING_ARRIVAL_ON_SPAWN = 17,
    ACD_FINDING_ARRIVAL_ON_PORTAL = 18,
    ACD_FINDING_DUPLICATE_GUID = 19,
    /// <summary>One from outside its landblock's range.</summary>
    ACD_FINDING_FOREIGN_GUID = 20,
    ACD_FINDING_BROKEN_LINK = 21,
    ACD_FINDING_ABSENT_WEENIE = 22,
    ACD_FINDING_STACKED_SPAWNS = 23,
    ACD_FINDING_BAD_ROTATION = 24,
    /// <summary>From here a player sees a monster that cannot reach it.</summary>
    ACD_FINDING_PERCH = 25,
}

public unsafe struct acd_finding
{
    public acd_finding_kind kind;
    /// <summary>Otherwise it is a note.</summary>
    public byte fault;
    public fixed byte reserved_bytes[3];
    /// <summary>A body that is put at a trap's ends up in it. Where none can be put in, the message
    /// says "from here", and this faces the way in.</summary>
    public acd_position position;
    /// <summary>Where a spawn belongs; its cell is 0 if that is not known.</summary>
    public acd_position mended;
    public byte* message;
    /// <summary>The move into a trap or a hole, or NULL.</summary>
    public acd_trace* trace;
    /// <summary>Of the row or the object that it is about, or 0.</summary>
    public uint line;
    /// <summary>Of the row or the object that it is about, or 0.</summary>
    public uint guid;
    /// <summary>That holds the line, or NULL.</summary>
    public byte* file;
    public fixed ulong reserved[3];
}

public unsafe struct acd_audit_options
{
    public acd_body_options body;
    /// <summary>Its portals are ways in and out. Its doors must be opened.</summary>
    public acd_scene* scene;
    /// <summary>These two lists are searched for what lies in the landblock. Starts that do take
    /// the place of the scene's portal destinations and the landblock's edges.</summary>
    public acd_position* starts;
    public nuint start_count;
    public acd_spawn* spawns;
    public nuint spawn_count;
    /// <summary>Do not walk a landblock that has neither rooms nor a start.</summary>
    public byte skip_bare_land;
    /// <summary>Check only rows and spawns; the lists of rooms stay empty.</summary>
    public byte only_spawns;
    /// <summary>Look for them too. The monsters are those of `content` and `spawns`.</summary>
    public byte perches;
    public fixed byte reserved_bytes[5];
    /// <summary>The rows that `scene` was read from.</summary>
    public acd_content* content;
    /// <summary>With level 0 it has any level, with no flag every flag, and with no key every key,
    /// as NULL has.</summary>
    public acd_traveller* traveller;
    /// <summary>What findings call the file of `spawns`.</summary>
    public byte* spawn_file;
    /// <summary>Landblocks that are audited too, by rising id. A portal's arrival there is left to
    /// them.</summary>
    public uint* others;
    public nuint other_count;
    public fixed byte reserved[16];
}

/// <summary>It owns all that it points to.</summary>
public unsafe struct acd_audit
{
    /// <summary>Rooms, by rising id.</summary>
    public uint* reachable;
    /// <summary>Rooms, by rising id.</summary>
    public uint* unreachable;
    public nuint reachable_count;
    public nuint unreachable_count;
    public acd_finding* findings;
    public nuint finding_count;
    /// <summary>That the body was stepped.</summary>
    public ulong ticks;
    public fixed ulong reserved[4];
}

/// <summary>It owns a view and a layer. Players of one world may each run on a thread of their
/// own.</summary>
public struct acd_player { }

public unsafe struct acd_player_options
{
    public acd_body_options body;
    /// <summary>Or NULL. It must outlive the player.</summary>
    public acd_scene* scene;
    /// <summary>Keep at least this many of the latest ticks, for a trace.</summary>
    public uint record_ticks;
    /// <summary>The least time that portal space takes, up to 60.</summary>
    public float portal_seconds;
    /// <summary>It is copied. Default: a new one.</summary>
    public acd_traveller* traveller;
    public fixed uint reserved[10];
}

public enum acd_key
{
    /// <summary>Of two opposite keys, the one pressed last counts.</summary>
    ACD_KEY_FORWARD = 0,
    ACD_KEY_BACK = 1,
    ACD_KEY_RIGHT = 2,
    ACD_KEY_LEFT = 3,
    ACD_KEY_TURN_RIGHT = 4,
    ACD_KEY_TURN_LEFT = 5,
    /// <summary>The player runs unless this is held.</summary>
    ACD_KEY_WALK = 6,
    /// <summary>Charges for up to a second, and jumps when it is let go.</summary>
    ACD_KEY_JUMP = 7,
    /// <summary>A press starts or ends it. Forward and back end it too.</summary>
    ACD_KEY_AUTORUN = 8,
}

public enum acd_phase
{
    ACD_PHASE_NOWHERE = 0,
    ACD_PHASE_IN_WORLD = 1,
    /// <summary>In portal space, for a destination.</summary>
    ACD_PHASE_WAITING = 2,
    /// <summary>In portal space, for the destination's landblocks.</summary>
    ACD_PHASE_LOADING = 3,
    /// <summary>Placed, but still hidden.</summary>
    ACD_PHASE_ARRIVING = 4,
}

public enum acd_event_kind
{
    /// <summary>`flags` has the ACD_STEP bits that say how; `id` is the old cell.</summary>
    ACD_EVENT_CHANGED_CELL = 1,
    /// <summary>With `extent`, and `velocity` in the body's axes.</summary>
    ACD_EVENT_JUMPED = 2,
    ACD_EVENT_JUMP_REFUSED = 3,
    ACD_EVENT_LEFT_GROUND = 4,
    /// <summary>With `speed`, in m/s downwards.</summary>
    ACD_EVENT_LANDED = 5,
    /// <summary>Began to touch the object `id`.</summary>
    ACD_EVENT_TOUCHED = 6,
    /// <summary>`id` is the sequence number, here and in the next two.</summary>
    ACD_EVENT_TELEPORT_STARTED = 7,
    /// <summary>Once for each trip, or for trips that overtook each other.</summary>
    ACD_EVENT_ARRIVED = 8,
    /// <summary>With `message`. The player is where it last was.</summary>
    ACD_EVENT_TELEPORT_FAILED = 9,
    /// <summary>`id` is the door's.</summary>
    ACD_EVENT_DOOR_OPENED = 10,
    /// <summary>It is solid again.</summary>
    ACD_EVENT_DOOR_CLOSED = 11,
    /// <summary>By the hotspot `id`, for at most `extent` points of health.</summary>
    ACD_EVENT_HURT = 12,
}

public unsafe struct acd_event
{
    public acd_event_kind kind;
    public uint id;
    public uint flags;
    /// <summary>The player's.</summary>
    public acd_position position;
    public float extent;
    public float speed;
    public acd_vec3 velocity;
    /// <summary>Never NULL; it lasts until the next update.</summary>
    public byte* message;
    public fixed uint reserved[6];
}

public unsafe struct acd_player_state
{
    public acd_body_state body;
    /// <summary>For drawing: between the last two ticks.</summary>
    public acd_position pose;
    public acd_phase phase;
    /// <summary>Of the jump, from 0 to 1; negative if none is being charged.</summary>
    public float charge;
    public byte autorun;
    public fixed byte reserved_bytes[3];
    /// <summary>In the world.</summary>
    public ulong ticks;
    /// <summary>In the world.</summary>
    public ulong airborne_ticks;
    /// <summary>So far.</summary>
    public uint arrivals;
    /// <summary>So far.</summary>
    public uint failed_teleports;
    /// <summary>Why a teleport last failed, or "". Until the next update.</summary>
    public byte* last_failure;
    /// <summary>The most that a scene's hotspots have taken of its health so far.</summary>
    public float harm;
    public fixed uint reserved[13];
}

public unsafe struct acd_item_state
{
    /// <summary>Of a door: it lets the player through.</summary>
    public byte open;
    public fixed byte reserved_bytes[3];
    /// <summary>The record to draw, or 0, and the frame of it.</summary>
    public uint animation;
    public float frame;
    public fixed uint reserved[5];
}

public enum acd_route_outcome
{
    ACD_ROUTE_SEARCHING = 0,
    /// <summary>Of a follower: it is on its way.</summary>
    ACD_ROUTE_FOUND = 1,
    /// <summary>Every way was tried.</summary>
    ACD_ROUTE_NO_ROUTE = 2,
    /// <summary>The budget ran out first. There may be a route.</summary>
    ACD_ROUTE_GAVE_UP = 3,
    /// <summary>This and the rest are a follower's.</summary>
    ACD_ROUTE_ARRIVED = 4,
    /// <summary>Planning again did not get it any farther.</summary>
    ACD_ROUTE_BLOCKED = 5,
    ACD_ROUTE_CANCELLED = 6,
}

public unsafe struct acd_route_options
{
    /// <summary>For one search. Default 64 MiB.</summary>
    public uint budget_kb;
    /// <summary>The `work` that a follower searches each tick. Default: all at once.</summary>
    public uint slice;
    /// <summary>In m/s, downwards. Default 15.75, above which ACE deals damage.</summary>
    public float hardest_landing;
    public byte no_jumps;
    public byte no_portals;
    /// <summary>Except for a jump. A .nav file has no way to ask for it.</summary>
    public byte no_walk_key;
    /// <summary>A follower loads its goal and searches on a thread of its own, while the player
    /// stands. The route is the same, but not the tick at which it sets out. `slice` limits what it
    /// tries on the run.</summary>
    public byte background;
    public fixed uint reserved[12];
}

/// <summary>A search, and then its result.</summary>
public struct acd_route { }

public enum acd_leg_kind
{
    /// <summary>Aim at `to` on every tick, until within 0.3 m on the map and 1 in height.</summary>
    ACD_LEG_RUN = 0,
    /// <summary>Face `heading`, hold forward for the tick of the jump, and come to rest.</summary>
    ACD_LEG_JUMP = 1,
    /// <summary>Open the door `object`, unless it is open.</summary>
    ACD_LEG_DOOR = 2,
    /// <summary>Aim at `to` until the portal `object` takes the player.</summary>
    ACD_LEG_PORTAL = 3,
    /// <summary>Let the keys go and come to rest.</summary>
    ACD_LEG_REST = 4,
    /// <summary>Use `object`: a lever, or a portal that ignores a touch.</summary>
    ACD_LEG_USE = 5,
    /// <summary>Stand for `ticks`, until a door has opened or a portal will work.</summary>
    ACD_LEG_WAIT = 6,
    /// <summary>Begin the recall that acd_route_recall_name gives, and wait for it.</summary>
    ACD_LEG_RECALL = 7,
}

public unsafe struct acd_leg
{
    public acd_leg_kind kind;
    /// <summary>With the walk key held.</summary>
    public byte walk;
    /// <summary>Of a run: let go early, so that the animation's coast ends at `to`.</summary>
    public byte stop;
    public fixed byte reserved_bytes[2];
    /// <summary>What is aimed at, or else the same as `end`.</summary>
    public acd_position to;
    /// <summary>Where the body was after this leg of the proof.</summary>
    public acd_position end;
    /// <summary>Of a jump; the extent is its charge, from 0 to 1.</summary>
    public float heading;
    /// <summary>Of a jump; the extent is its charge, from 0 to 1.</summary>
    public float extent;
    /// <summary>The id of a door, a portal or a lever: in the scene, if it is there.</summary>
    public uint @object;
    /// <summary>That it took, without portal space.</summary>
    public uint ticks;
    public fixed uint reserved[6];
}

public unsafe struct acd_route_info
{
    public acd_route_outcome outcome;
    /// <summary>0 unless the route was found.</summary>
    public uint leg_count;
    public acd_leg* legs;
    /// <summary>For people, if there is no route or the search gave up; else "".</summary>
    public byte* reason;
    /// <summary>Of the search so far.</summary>
    public ulong work;
    /// <summary>Of the search so far.</summary>
    public ulong peak_bytes;
    public acd_position start;
    /// <summary>As the body went, without portal space.</summary>
    public float length;
    /// <summary>As the body went, without portal space.</summary>
    public float seconds;
    public uint jumps;
    public uint doors;
    public uint portals;
    /// <summary>From the goal as it was given to where a body can stand.</summary>
    public float goal_shift;
    /// <summary>The most health that hotspots take on the way, if no way avoids them.</summary>
    public float harm;
    public uint levers;
    public uint recalls;
    public fixed uint reserved[5];
}

/// <summary>Takes a player to a goal by its keys: plans, opens doors, pulls levers, recalls, and
/// plans again when it is held up or moved. It has let every key go, and the body has come to rest,
/// before it reports an end.</summary>
public struct acd_follower { }

public unsafe struct acd_follower_state
{
    /// <summary>Any but SEARCHING and FOUND is the end.</summary>
    public acd_route_outcome outcome;
    /// <summary>The index of the one being followed.</summary>
    public uint leg;
    /// <summary>For people, unless it arrived or is under way; else "".</summary>
    public byte* reason;
    /// <summary>The latest, or NULL.</summary>
    public acd_route* route;
    /// <summary>Searches begun.</summary>
    public uint plans;
    public fixed uint reserved[9];
}

/// <summary>What can be written, as bits.</summary>
public enum acd_file_format
{
    /// <summary>.txt</summary>
    ACD_FORMAT_SCRIPT = 1,
    /// <summary>.csv, or .txt</summary>
    ACD_FORMAT_TRACE = 2,
    /// <summary>.nav</summary>
    ACD_FORMAT_NAV = 4,
    /// <summary>.json, or .txt</summary>
    ACD_FORMAT_SCENE = 8,
    /// <summary>.pcap or .cap</summary>
    ACD_FORMAT_CAPTURE = 16,
    ACD_FORMAT_PNG = 32,
    /// <summary>.jpg or .jpeg</summary>
    ACD_FORMAT_JPEG = 64,
    ACD_FORMAT_BMP = 128,
    ACD_FORMAT_TGA = 256,
    ACD_FORMAT_AF = 512,
    ACD_FORMAT_MET = 1024,
    ACD_FORMAT_SQL = 2048,
}

/// <summary>The values of these two are the file's own.</summary>
public enum acd_nav_kind
{
    /// <summary>Goes on from the last node to the first.</summary>
    ACD_NAV_CIRCULAR = 1,
    /// <summary>Turns back at each end.</summary>
    ACD_NAV_LINEAR = 2,
    /// <summary>Has a target in place of nodes.</summary>
    ACD_NAV_FOLLOW = 3,
    ACD_NAV_ONCE = 4,
}

public enum acd_node_type
{
    ACD_NODE_POINT = 0,
    /// <summary>With the object's `id`.</summary>
    ACD_NODE_OLD_PORTAL = 1,
    /// <summary>With the spell's `id`.</summary>
    ACD_NODE_RECALL = 2,
    /// <summary>With `milliseconds`.</summary>
    ACD_NODE_PAUSE = 3,
    /// <summary>With `text`.</summary>
    ACD_NODE_CHAT = 4,
    /// <summary>With the object's `id`, and its name as `text`.</summary>
    ACD_NODE_VENDOR = 5,
    /// <summary>With a name as `text`, a class as `id`, `flag` and `object_at`.</summary>
    ACD_NODE_USE = 6,
    /// <summary>The same.</summary>
    ACD_NODE_TALK = 7,
    ACD_NODE_CHECKPOINT = 8,
    /// <summary>With `heading`, `flag` for the walk key, and the charge as `milliseconds`, whose
    /// fifth decimal is 4 for a jump to the left and 5 for one to the right.</summary>
    ACD_NODE_JUMP = 9,
}

/// <summary>In map units of 240 m. It names no cell.</summary>
public unsafe struct acd_map_point
{
    public double east;
    public double north;
    public double height;
}

public unsafe struct acd_nav_node
{
    public acd_node_type type;
    public int id;
    /// <summary>Only points and checkpoints are walked to.</summary>
    public acd_map_point at;
    public acd_map_point object_at;
    public double heading;
    public double milliseconds;
    /// <summary>One line, in the file's own bytes, which need not be UTF-8. NULL is "".</summary>
    public byte* text;
    public byte flag;
    public fixed byte reserved_bytes[3];
    /// <summary>Where it begins in the file that it was read from, or 0.</summary>
    public uint line;
    public fixed byte reserved[16];
}

/// <summary>Fill one in to write it.</summary>
public unsafe struct acd_nav
{
    public acd_nav_kind kind;
    /// <summary>These two are for ACD_NAV_FOLLOW.</summary>
    public int target_id;
    public byte* target;
    public nuint count;
    public acd_nav_node* nodes;
    public fixed ulong reserved[4];
}

/// <summary>A .nav, .met or .af file with all its bytes.</summary>
public struct acd_nav_file { }

public unsafe struct acd_nav_entry
{
    public acd_nav* nav;
    /// <summary>In UTF-8: its name in a .met, its tag in an .af; else "".</summary>
    public byte* name;
    /// <summary>Of its rule in a .met; else "".</summary>
    public byte* state;
    /// <summary>Where it begins.</summary>
    public uint line;
    public fixed uint reserved[9];
}

/// <summary>Runs straight from point to point as VTank does, opens the doors that it meets, and
/// plans a way round where it is blocked. It makes one lap of a route that repeats.</summary>
public struct acd_nav_follower { }

public unsafe struct acd_nav_options
{
    public acd_route_options detours;
    /// <summary>May be NULL.</summary>
    public delegate* unmanaged[Cdecl]<void*, acd_nav_node*, byte> act;
    public void* user;
    /// <summary>No server will move the player, so the follower places it: at the start, and after
    /// a node that would have teleported it. It makes the recalls whose destinations are
    /// known.</summary>
    public byte offline;
    /// <summary>Following a character plans all the same.</summary>
    public byte no_detours;
    /// <summary>On a server, the follower itself says chat, uses objects and recalls. `act` gets
    /// only what is left: commands for other plugins, and vendors that are not in sight.</summary>
    public byte ask_server;
    public fixed byte reserved[37];
}

public unsafe struct acd_nav_state
{
    /// <summary>ACD_ROUTE_FOUND while it is under way. It ends at rest.</summary>
    public acd_route_outcome outcome;
    /// <summary>The index of the one that it is at, or failed at.</summary>
    public uint node;
    /// <summary>For people, if it failed; else "".</summary>
    public byte* reason;
    /// <summary>Taken so far.</summary>
    public uint detours;
    /// <summary>Offline: legs that were not walked, since they may rely on a teleport.</summary>
    public uint @unchecked;
    public fixed uint reserved[6];
}

public enum acd_nav_verdict
{
    /// <summary>The node needs a server. This and the next are no fault.</summary>
    ACD_NAV_SKIPPED = 0,
    /// <summary>The leg cannot be walked, but follows a node that may teleport.</summary>
    ACD_NAV_UNCHECKED = 1,
    /// <summary>The leg is blocked, and the mended file has a way round.</summary>
    ACD_NAV_MENDED = 2,
    /// <summary>No way leads to the node, so the mended file leaves it out.</summary>
    ACD_NAV_DROPPED = 3,
    ACD_NAV_UNMENDED = 4,
}

public unsafe struct acd_nav_problem
{
    public acd_nav_verdict verdict;
    /// <summary>Indices of nodes. Alike for one that is skipped, or is the start.</summary>
    public uint from;
    /// <summary>Indices of nodes. Alike for one that is skipped, or is the start.</summary>
    public uint to;
    /// <summary>Where `to` begins in its file.</summary>
    public uint line;
    /// <summary>Nodes, in the mended file.</summary>
    public uint added;
    /// <summary>Where the body got to; its cell is 0 if it was nowhere.</summary>
    public acd_position position;
    /// <summary>Of a skipped node: it is more than speech or a setting.</summary>
    public byte acts;
    public fixed byte reserved_bytes[3];
    /// <summary>Or what a skipped node does. Valid during the call.</summary>
    public byte* reason;
    public fixed uint reserved[6];
}

public unsafe struct acd_nav_needs
{
    /// <summary>The quest flags of its portals; its locks' codes.</summary>
    public byte** flags;
    /// <summary>The quest flags of its portals; its locks' codes.</summary>
    public byte** keys;
    public uint flag_count;
    public uint key_count;
    /// <summary>Of its portals; 0 is no limit.</summary>
    public uint least_level;
    /// <summary>Of its portals; 0 is no limit.</summary>
    public uint most_level;
    /// <summary>A pair that passes, and in which neither could be lowered. Both are -1 if they were
    /// not asked for, or if none was found.</summary>
    public int run_skill;
    /// <summary>A pair that passes, and in which neither could be lowered. Both are -1 if they were
    /// not asked for, or if none was found.</summary>
    public int jump_skill;
    /// <summary>The rest is of a lap with the player's own skills. Without portal space.</summary>
    public float seconds;
    /// <summary>Landings as from over 2 m, and those that do damage.</summary>
    public uint falls;
    /// <summary>Landings as from over 2 m, and those that do damage.</summary>
    public uint hurting_falls;
    /// <summary>In metres.</summary>
    public float deepest_fall;
    /// <summary>The most health that hotspots take.</summary>
    public float harm;
    /// <summary>Legs that fail or are unchecked, and may hide further needs.</summary>
    public uint unwalked;
    public fixed uint reserved[8];
}

/// <summary>It and its player count as one handle, for one thread at a time.</summary>
public struct acd_live { }

public enum acd_text_kind
{
    /// <summary>Said by the server: a notice, or the answer to a command.</summary>
    ACD_TEXT_SERVER = 0,
    /// <summary>Said aloud by `speaker`.</summary>
    ACD_TEXT_SPEECH = 1,
    /// <summary>Said by `speaker` to us alone.</summary>
    ACD_TEXT_TELL = 2,
    /// <summary>Noticed by the client, such as positions that were not accepted.</summary>
    ACD_TEXT_WARNING = 3,
    /// <summary>Done by `speaker`, whose name begins the sentence.</summary>
    ACD_TEXT_EMOTE = 4,
}

/// <summary>Texts are copied, and must be ASCII, which is all that ACE reads reliably.</summary>
public unsafe struct acd_live_options
{
    public byte* account;
    public byte* password;
    /// <summary>Default: the one played last.</summary>
    public byte* character;
    /// <summary>Default: retail. Rules that change jumps or gravity are refused.</summary>
    public acd_rules* rules;
    /// <summary>May be NULL.</summary>
    public delegate* unmanaged[Cdecl]<void*, acd_text_kind, byte*, byte*, void> on_text;
    public void* user;
    /// <summary>These two are as in acd_player_options.</summary>
    public uint record_ticks;
    public float portal_seconds;
    /// <summary>Make `character` if the account has none.</summary>
    public byte create_character;
    /// <summary>Also report the position once a second while in the air.</summary>
    public byte airborne_heartbeat;
    /// <summary>With any server, and not only acdream's test server.</summary>
    public byte allow_demo_world;
    public fixed byte reserved[37];
}

public unsafe struct acd_datagram
{
    /// <summary>Until the client is next called.</summary>
    public void* bytes;
    public nuint size;
    /// <summary>Send it to the server's port plus this.</summary>
    public uint port_offset;
    /// <summary>When this changes, send and receive by a new socket.</summary>
    public uint attempt;
    public fixed uint reserved[4];
}

public enum acd_live_stage
{
    ACD_LIVE_CONNECTING = 0,
    /// <summary>Until the player has come out of portal space for the first time.</summary>
    ACD_LIVE_LOGGING_IN = 1,
    ACD_LIVE_PLAYING = 2,
    ACD_LIVE_LOGGING_OFF = 3,
    /// <summary>As asked, or with the failure that acd_live_update returns.</summary>
    ACD_LIVE_CLOSED = 4,
}

public unsafe struct acd_vital
{
    public uint current;
    public uint maximum;
}

public unsafe struct acd_live_state
{
    public acd_live_stage stage;
    /// <summary>The player's object, or 0.</summary>
    public uint id;
    /// <summary>Seconds on the clock that drives the game's time of day.</summary>
    public double server_time;
    /// <summary>Seconds, or 0 until it has been measured.</summary>
    public float round_trip;
    /// <summary>Positions sent.</summary>
    public uint reports;
    /// <summary>Positions that the server has confirmed.</summary>
    public uint echoes;
    /// <summary>Times that the server has put the player elsewhere.</summary>
    public uint corrections;
    /// <summary>Datagrams and messages that were malformed, foreign or repeated.</summary>
    public uint dropped;
    /// <summary>The server is ignoring the player's positions.</summary>
    public byte unconfirmed;
    /// <summary>A use, a recall or the touch of a portal is under way.</summary>
    public byte is_using;
    /// <summary>The objects at the last destination have had time to come.</summary>
    public byte knows_surroundings;
    /// <summary>From a death until the player has come out at its lifestone.</summary>
    public byte is_dead;
    /// <summary>Since the client was made.</summary>
    public uint deaths;
    /// <summary>This and the vitals are 0 until the character is described.</summary>
    public uint level;
    public acd_vital health;
    public acd_vital stamina;
    public acd_vital mana;
    /// <summary>It has failed for a reason that may pass, so a new client may get in later: the
    /// link broke, or the server is silent, stopping or full, or still holds the last session. A
    /// wrong password, a ban, being thrown off and the like leave it false.</summary>
    public byte may_retry;
    public fixed byte reserved[7];
}

public unsafe struct acd_palette_change
{
    /// <summary>The record that the colours come from.</summary>
    public uint palette;
    /// <summary>In eights of colours; a length of 0 is all of them.</summary>
    public uint offset;
    /// <summary>In eights of colours; a length of 0 is all of them.</summary>
    public uint length;
}

public unsafe struct acd_texture_change
{
    /// <summary>An index into the Setup's parts, here and below.</summary>
    public uint part;
    /// <summary>SurfaceTextures.</summary>
    public uint old_texture;
    /// <summary>SurfaceTextures.</summary>
    public uint new_texture;
}

public unsafe struct acd_part_change
{
    public uint part;
    /// <summary>The GfxObj to draw in its place.</summary>
    public uint model;
}

/// <summary>A server's changes to a Setup, to be applied in order.</summary>
public unsafe struct acd_appearance
{
    public acd_palette_change* palettes;
    public acd_texture_change* textures;
    public acd_part_change* parts;
    public uint palette_count;
    public uint texture_count;
    public uint part_count;
    public uint base_palette;
    /// <summary>Which of the Setup's poses to draw when there is no animation.</summary>
    public uint placement;
    /// <summary>From 0, opaque, to 1.</summary>
    public float translucency;
    /// <summary>Another number whenever anything here changes, or the Setup does.</summary>
    public uint revision;
    public fixed uint reserved[5];
}

public enum acd_live_role
{
    ACD_LIVE_THING = 0,
    ACD_LIVE_DOOR = 1,
    ACD_LIVE_PORTAL = 2,
    ACD_LIVE_CREATURE = 3,
    ACD_LIVE_PLAYER = 4,
    /// <summary>Listed for its name and appearance: its pose is the acd_player's.</summary>
    ACD_LIVE_SELF = 5,
    /// <summary>Only a bot tells these apart. Here the first two are creatures, and the rest
    /// things.</summary>
    ACD_LIVE_MONSTER = 6,
    ACD_LIVE_VENDOR = 7,
    ACD_LIVE_CORPSE = 8,
    ACD_LIVE_LIFESTONE = 9,
    /// <summary>Or another fixed thing that can be used: a server marks no switch.</summary>
    ACD_LIVE_SWITCH = 10,
}

public enum acd_blip_shape
{
    ACD_BLIP_PLUS = 0,
    /// <summary>Of the player's own allegiance.</summary>
    ACD_BLIP_SQUARE = 1,
    /// <summary>A player killer of its own kind.</summary>
    ACD_BLIP_CROSS = 2,
}

public unsafe struct acd_live_object
{
    public byte* name;
    public acd_appearance appearance;
    /// <summary>With its position smoothed for drawing now.</summary>
    public acd_object @object;
    public acd_live_role role;
    /// <summary>The record to draw, or 0, and the frame of it.</summary>
    public uint animation;
    public float frame;
    /// <summary>On the game's radar, as 0xRRGGBB; or 0 if it does not show there.</summary>
    public uint blip_color;
    public acd_blip_shape blip_shape;
    public fixed uint reserved[5];
}

public struct acd_socket { }

public unsafe struct acd_socket_options
{
    /// <summary>A name or an IPv4 address, perhaps with ":PORT". Default 127.0.0.1.</summary>
    public byte* host;
    /// <summary>A pcap file to write, with asterisks in place of the password.</summary>
    public byte* record;
    /// <summary>Default 9000. The server also uses the next one.</summary>
    public uint port;
    public fixed uint reserved[7];
}

/// <summary>It, its player, its client and its companions count as one handle.</summary>
public struct acd_bot { }

/// <summary>Give `login` for a server, or else `start`. All is copied but the scene.</summary>
public unsafe struct acd_bot_options
{
    /// <summary>Or NULL. It must outlive the bot.</summary>
    public acd_scene* scene;
    /// <summary>Default: a new one.</summary>
    public acd_traveller* traveller;
    /// <summary>Live, the default `slice` is 20,000.</summary>
    public acd_route_options* routes;
    /// <summary>Text comes as events, and not to `on_text`.</summary>
    public acd_live_options* login;
    /// <summary>May be NULL.</summary>
    public acd_socket_options* server;
    /// <summary>Also where the dead return, without a lifestone.</summary>
    public acd_position* start;
    /// <summary>Offline. May be NULL.</summary>
    public acd_body_options* body;
    public fixed ulong reserved[8];
}

public unsafe struct acd_bot_object
{
    /// <summary>Without the + that ACE puts before an administrator's.</summary>
    public byte* name;
    public uint id;
    public acd_live_role role;
    /// <summary>May be a second old, unless the object is near or followed.</summary>
    public acd_position position;
    /// <summary>From the bot.</summary>
    public float distance;
    public fixed uint reserved[5];
}

/// <summary>Zero admits all.</summary>
public unsafe struct acd_bot_filter
{
    /// <summary>In any letter case.</summary>
    public byte* name;
    /// <summary>A bit for each: 1u &lt;&lt; ACD_LIVE_PLAYER.</summary>
    public uint roles;
    public float within;
    public fixed uint reserved[4];
}

public enum acd_news
{
    ACD_NEWS_NONE = 0,
    /// <summary>Each time, and once offline.</summary>
    ACD_NEWS_LOGGED_IN = 1,
    /// <summary>`text` says why. It will try again.</summary>
    ACD_NEWS_DISCONNECTED = 2,
    /// <summary>`object` has come into sight,</summary>
    ACD_NEWS_APPEARED = 3,
    /// <summary>or gone from where it was last seen.</summary>
    ACD_NEWS_VANISHED = 4,
    /// <summary>`text`, of `text_kind`, from `object.name`. Never its own speech.</summary>
    ACD_NEWS_HEARD = 5,
    /// <summary>One has changed: see the state.</summary>
    ACD_NEWS_VITALS = 6,
    ACD_NEWS_DIED = 7,
    ACD_NEWS_REVIVED = 8,
    /// <summary>At the goal, or at the patrol's `point`.</summary>
    ACD_NEWS_ARRIVED = 9,
    /// <summary>The patrol cannot reach `point`, and goes on. `text` says why.</summary>
    ACD_NEWS_SKIPPED = 10,
    /// <summary>The task has ended. `text` says why.</summary>
    ACD_NEWS_FAILED = 11,
}

/// <summary>Its texts are never NULL, and last until the next event is taken.</summary>
public unsafe struct acd_bot_event
{
    public acd_news kind;
    public acd_text_kind text_kind;
    public byte* text;
    public acd_bot_object @object;
    public uint point;
    public fixed uint reserved[7];
}

public enum acd_bot_stage
{
    ACD_BOT_LOGGING_IN = 0,
    ACD_BOT_PLAYING = 1,
    ACD_BOT_DEAD = 2,
    /// <summary>It pauses before logging in again.</summary>
    ACD_BOT_DISCONNECTED = 3,
    ACD_BOT_CLOSED = 4,
}

public enum acd_bot_task
{
    ACD_TASK_NONE = 0,
    ACD_TASK_GO = 1,
    ACD_TASK_FOLLOW = 2,
    ACD_TASK_PATROL = 3,
}

public unsafe struct acd_bot_state
{
    public acd_bot_stage stage;
    public acd_bot_task task;
    /// <summary>For which it has been run.</summary>
    public double seconds;
    /// <summary>Offline they are 100, but for the health of the dead.</summary>
    public acd_vital health;
    /// <summary>Offline they are 100, but for the health of the dead.</summary>
    public acd_vital stamina;
    /// <summary>Offline they are 100, but for the health of the dead.</summary>
    public acd_vital mana;
    /// <summary>That the patrol is making for.</summary>
    public uint point;
    /// <summary>Since it was made.</summary>
    public uint logins;
    /// <summary>Since it was made.</summary>
    public uint deaths;
    /// <summary>Since it was made.</summary>
    public uint corrections;
    public fixed uint reserved[10];
}

/// <summary>Follows the reports of one character. It remembers the last that was possible, and what
/// speed and height the character may still have in hand.</summary>
public struct acd_move_checker { }

public unsafe struct acd_move_check_options
{
    /// <summary>Seconds by which a report may be later than the one after it is. Default
    /// 0.2.</summary>
    public float lag;
    /// <summary>Every jump comes as a report of its own, as the game's clients send it. Otherwise
    /// any move may have had jumps in it, and so can be a quarter faster.</summary>
    public byte jumps_are_reported;
    public fixed byte reserved[27];
}

public unsafe struct acd_move_report
{
    /// <summary>In seconds, by any clock.</summary>
    public double time;
    public acd_position position;
    /// <summary>It takes off from there.</summary>
    public byte jump;
    public fixed byte reserved_bytes[3];
    /// <summary>Seconds that it may have waited behind a lost packet, on top of the lag.</summary>
    public float held_up;
    public fixed uint reserved[4];
}

public enum acd_move_outcome
{
    ACD_MOVE_POSSIBLE = 0,
    ACD_MOVE_TOO_FAST = 1,
    ACD_MOVE_THROUGH_WALL = 2,
    /// <summary>Also a jump in mid-air, and staying up for too long.</summary>
    ACD_MOVE_TOO_HIGH = 3,
    /// <summary>The position is not finite, or in a cell that the data lacks.</summary>
    ACD_MOVE_NOWHERE = 4,
}

public unsafe struct acd_move_verdict
{
    public acd_move_outcome outcome;
    /// <summary>Since the last report that was possible.</summary>
    public float seconds;
    /// <summary>From there, on the map.</summary>
    public float distance;
    /// <summary>The farthest that it could have gone.</summary>
    public float allowed;
    /// <summary>For people, or "" if it was possible.</summary>
    public fixed byte reason[160];
    public fixed uint reserved[8];
}

/// <summary>Follows every connection of one capture. The caller reads the file, with libpcap for
/// one.</summary>
public struct acd_capture { }

public unsafe struct acd_capture_options
{
    /// <summary>Gets one JSON object for each message, in order of delivery.</summary>
    public delegate* unmanaged[Cdecl]<void*, byte*, void> line;
    public void* user;
    /// <summary>As in pcap: Ethernet, BSD loopback, Linux cooked (1 and 2) or raw IP.</summary>
    public uint link_type;
    /// <summary>One line for each datagram instead. No line ever holds a password.</summary>
    public byte packets;
    public fixed byte reserved[27];
}

public unsafe struct acd_capture_totals
{
    public ulong packets;
    public ulong messages;
    /// <summary>Not the game's traffic.</summary>
    public ulong foreign_frames;
    /// <summary>Cut short, malformed or with a wrong checksum.</summary>
    public ulong damaged_packets;
    /// <summary>Decoded on trust, because the capture lacks their handshake.</summary>
    public ulong unverified_packets;
    /// <summary>Missing or incomplete.</summary>
    public ulong lost_messages;
    /// <summary>Their lines have an "error".</summary>
    public ulong malformed_messages;
    /// <summary>Under acd_capture_check_moves.</summary>
    public ulong moves;
    /// <summary>Under acd_capture_check_moves.</summary>
    public ulong refused_moves;
    public fixed ulong reserved[3];
}

/// <summary>A client's report that was not possible. What it points to lasts during the
/// call.</summary>
public unsafe struct acd_refused_move
{
    /// <summary>As in the lines.</summary>
    public ulong packet;
    /// <summary>From 1.</summary>
    public uint connection;
    public uint reserved_word;
    /// <summary>The last report that was possible.</summary>
    public acd_position from;
    public acd_move_report report;
    public acd_move_verdict verdict;
    /// <summary>As acd_trace_move gives it, or NULL if there is none.</summary>
    public acd_trace* trace;
    public fixed uint reserved[8];
}

/// <summary>It is made by walking the body, so it has the body's steps, slopes and one-way drops.
/// Any number of threads may read one, as long as nobody sets its landblocks meanwhile.</summary>
public struct acd_walkmap { }

public unsafe struct acd_walkmap_options
{
    public acd_body_options body;
    /// <summary>Objects that are in the way for good, as they stand when a landblock is mapped. It
    /// must outlive the map. Default: none.</summary>
    public acd_layer* layer;
    public fixed uint reserved[14];
}

/// <summary>One thread's scratch space for questions to any map of a world. Once it has grown to
/// fit the map, and holds the landblock, a question allocates nothing.</summary>
public struct acd_walk_query { }

public unsafe struct acd_quick_route
{
    /// <summary>To run at in turn; the last is the goal.</summary>
    public acd_position* corners;
    /// <summary>0 if the map has no way.</summary>
    public uint corner_count;
    public float length;
    /// <summary>Always false: no body has walked it, and one may be held up on it.</summary>
    public byte proved;
    public fixed byte reserved[31];
}

/// <summary>The searches that a crowd shares. All who have one map and one goal use the same
/// search.</summary>
public struct acd_chase { }

public unsafe struct acd_chase_options
{
    /// <summary>The regions of a map that are searched in one call, in all. Default 2000. A choice
    /// of where to wander or flee, once begun, is finished.</summary>
    public uint budget;
    public fixed uint reserved[15];
}

public enum acd_chase_order
{
    /// <summary>The caller steers it. The others still avoid it.</summary>
    ACD_CHASE_NONE = 0,
    ACD_CHASE_PURSUE = 1,
    /// <summary>Runs until `target` is `range` away. Default 20.</summary>
    ACD_CHASE_FLEE = 2,
    /// <summary>Walks and rests within `range` of `home`. Default 10.</summary>
    ACD_CHASE_WANDER = 3,
    /// <summary>Runs until `home` is within `range`. Default: its width.</summary>
    ACD_CHASE_HOME = 4,
}

public enum acd_chaser_state
{
    ACD_CHASER_IDLE = 0,
    ACD_CHASER_MOVING = 1,
    /// <summary>Or has fled far enough, or rests between two walks.</summary>
    ACD_CHASER_ARRIVED = 2,
    /// <summary>The budget ran out. It keeps to its last aim meanwhile.</summary>
    ACD_CHASER_SEARCHING = 3,
    /// <summary>Other bodies are in its way.</summary>
    ACD_CHASER_QUEUING = 4,
    /// <summary>It stands, since its map has no way there, or no ground here.</summary>
    ACD_CHASER_NO_WAY = 5,
}

/// <summary>Plain data, which the caller keeps beside each body. Any field may be changed between
/// calls.</summary>
public unsafe struct acd_chaser
{
    /// <summary>For a body of its size, or a little larger.</summary>
    public acd_walkmap* map;
    public acd_chase_order order;
    /// <summary>Up to 1000.</summary>
    public float range;
    public acd_position target;
    public acd_position home;
    /// <summary>Set by each call.</summary>
    public acd_chaser_state state;
    public fixed uint reserved[7];
    /// <summary>The library's. Start it as zero.</summary>
    public fixed ulong memory[16];
}

public unsafe struct acd_chase_usage
{
    /// <summary>Begun so far.</summary>
    public ulong searches;
    /// <summary>Searched so far.</summary>
    public ulong regions;
    public fixed ulong reserved[6];
}

/// <summary>What stepping many bodies needs: threads, their views, and a hold on the landblocks
/// where the bodies are, whatever the world's budget. The bodies themselves stay the
/// caller's.</summary>
public struct acd_crowd { }

public unsafe struct acd_crowd_options
{
    /// <summary>What the bodies meet, or NULL. It must outlive the crowd.</summary>
    public acd_layer* layer;
    /// <summary>Default: the crowd starts threads of its own.</summary>
    public delegate* unmanaged[Cdecl]<void*, delegate* unmanaged[Cdecl]<void*, uint, void>, void*,
        uint, void> parallel;
    public void* parallel_user;
    /// <summary>Up to 256, with the caller's. Default 1.</summary>
    public uint threads;
    /// <summary>Bodies stand in each other's way, as their kinds say. Each step ends as if by
    /// acd_layer_put for every body whose id is not 0, by rising id, and acd_layer_remove for one
    /// that is nowhere. So a body meets the others where they stood before the step; a step of 0
    /// seconds lists new ones. Remove from the layer a body that leaves the crowd.</summary>
    public byte blocking;
    public fixed byte reserved[35];
}

public unsafe struct acd_data_options
{
    /// <summary>Told of oddities that do not stop the call. May be NULL.</summary>
    public delegate* unmanaged[Cdecl]<void*, byte*, void> warn;
    /// <summary>Passed to `warn`.</summary>
    public void* user;
    /// <summary>The report is one line of JSON, not text for people.</summary>
    public byte json;
    public fixed byte reserved[39];
}

public struct acd_script { }

public unsafe struct acd_script_read_options
{
    /// <summary>Gets the text of each LOC, before it is looked up. May be NULL.</summary>
    public delegate* unmanaged[Cdecl]<void*, byte*, void> on_location;
    public void* user;
    /// <summary>Of a file with several: its number from 1, or its name.</summary>
    public byte* route;
    /// <summary>Whose names a LOC may be. May be NULL.</summary>
    public acd_scene* scene;
    public fixed ulong reserved[2];
}

public unsafe struct acd_script_options
{
    /// <summary>Gets `note` lines, and the nodes of a .nav that are skipped. May be NULL.</summary>
    public delegate* unmanaged[Cdecl]<void*, byte*, void> note;
    public void* user;
    /// <summary>ACD_WITH bits: what the player keeps, whatever the script says.</summary>
    public uint kept;
    public fixed uint reserved[9];
}

public enum acd_script_outcome
{
    ACD_SCRIPT_RUNNING = 0,
    ACD_SCRIPT_DONE = 1,
    ACD_SCRIPT_BLOCKED = 2,
    ACD_SCRIPT_NO_ROUTE = 3,
    ACD_SCRIPT_FAILED = 4,
}

/// <summary>Runs a script tick by tick, for a window or a server.</summary>
public struct acd_script_runner { }

public unsafe struct acd_script_state
{
    public acd_script_outcome outcome;
    /// <summary>Of the file: the one that is running, or that ended it.</summary>
    public uint line;
    /// <summary>With the file and the line, unless it is running or done.</summary>
    public byte* reason;
    /// <summary>During a `go`; else NULL.</summary>
    public acd_follower* follower;
    public fixed uint reserved[10];
}

/// <summary>Memory of the caller's. With `stride`, it may be a part of a larger picture.</summary>
public unsafe struct acd_picture
{
    /// <summary>Red, green and blue bytes, from the top left.</summary>
    public byte* pixels;
    public int width;
    public int height;
    /// <summary>Bytes from one row to the next. Default: 3 * width.</summary>
    public uint stride;
    public fixed uint reserved[3];
}

/// <summary>x runs right and y down. The middle of the first pixel is (0.5, 0.5).</summary>
public unsafe struct acd_pixel
{
    public float x;
    public float y;
}

/// <summary>`right` and `bottom` are just outside it.</summary>
public unsafe struct acd_pixel_box
{
    public int left;
    public int top;
    public int right;
    public int bottom;
}

/// <summary>A NULL pen is all defaults.</summary>
public unsafe struct acd_pen
{
    /// <summary>0xRRGGBB. Default: ACD_COLOR_PATH, so for black give ACD_COLOR_INK.</summary>
    public uint color;
    /// <summary>In pixels. Default: 3 for a line or a path, and 9 for a mark.</summary>
    public float width;
    /// <summary>The pixels from one dash of a line to the next. Default: it is solid.</summary>
    public float dash;
    public fixed uint reserved[5];
}

/// <summary>What bodies collide with in some landblocks, sorted into floors. Threads may share one
/// to draw.</summary>
public struct acd_map { }

public unsafe struct acd_map_options
{
    /// <summary>Keep only what is near this. Default: everything.</summary>
    public acd_position* around;
    /// <summary>How near, up to 2000. Default 20.</summary>
    public float radius;
    public fixed uint reserved[13];
}

public unsafe struct acd_map_floor
{
    /// <summary>Its coordinates are measured from this one.</summary>
    public uint landblock;
    /// <summary>Open country that lies together shares its floors.</summary>
    public uint landblock_count;
    public acd_vec3 min;
    public acd_vec3 max;
    /// <summary>Its rooms' floors: z in a dungeon, else metres above the terrain.</summary>
    public float lowest;
    /// <summary>Its rooms' floors: z in a dungeon, else metres above the terrain.</summary>
    public float highest;
    public byte dungeon;
    /// <summary>It shows the terrain, and the rooms at that level.</summary>
    public byte ground;
    /// <summary>It is the whole world's, which leaves dungeons out.</summary>
    public byte world;
    public fixed byte reserved[21];
}

public unsafe struct acd_map_room
{
    public uint id;
    /// <summary>-1 if `around` left it out.</summary>
    public int floor;
    /// <summary>In that floor's coordinates.</summary>
    public acd_vec3 min;
    /// <summary>In that floor's coordinates.</summary>
    public acd_vec3 max;
    public fixed uint reserved[4];
}

/// <summary>Which part of which floor a picture shows. North is up. Change it to pan and
/// zoom.</summary>
public unsafe struct acd_map_viewport
{
    public acd_picture picture;
    /// <summary>What lies at the top left.</summary>
    public acd_position corner;
    /// <summary>Pixels to a metre.</summary>
    public float scale;
    public int floor;
    public fixed uint reserved[6];
}

/// <summary>Of two that meet, the later kind is the one to draw on top and to label.</summary>
public enum acd_mark_kind
{
    ACD_MARK_THING = 0,
    /// <summary>From places.json.</summary>
    ACD_MARK_PLACE = 1,
    ACD_MARK_CREATURE = 2,
    /// <summary>It takes no health.</summary>
    ACD_MARK_HARMLESS_HOTSPOT = 3,
    /// <summary>Where a portal leads.</summary>
    ACD_MARK_ARRIVAL = 4,
    ACD_MARK_DOOR = 5,
    /// <summary>It leads nowhere, or takes nobody.</summary>
    ACD_MARK_DEAD_PORTAL = 6,
    ACD_MARK_PRIVATE_PORTAL = 7,
    ACD_MARK_PERSON = 8,
    ACD_MARK_HOTSPOT = 9,
    ACD_MARK_SEALED_DOOR = 10,
    ACD_MARK_LOCKED_DOOR = 11,
    /// <summary>Only a link opens it.</summary>
    ACD_MARK_REMOTE_DOOR = 12,
    ACD_MARK_PLATE = 13,
    ACD_MARK_LEVER = 14,
    ACD_MARK_LIFESTONE = 15,
    ACD_MARK_PORTAL = 16,
    /// <summary>It ignores a touch.</summary>
    ACD_MARK_USED_PORTAL = 17,
    /// <summary>It asks for a level or a quest flag.</summary>
    ACD_MARK_LIMITED_PORTAL = 18,
    ACD_MARK_TOWN = 19,
    /// <summary>This and the rest are a path's, but the last.</summary>
    ACD_MARK_DUNGEON = 20,
    /// <summary>Of a VTank route, or the end of a script's line.</summary>
    ACD_MARK_NODE = 21,
    ACD_MARK_STEP = 22,
    ACD_MARK_UNCHECKED_LEG = 23,
    ACD_MARK_MENDED_LEG = 24,
    ACD_MARK_FAILED_LEG = 25,
    /// <summary>Of an audit.</summary>
    ACD_MARK_FAULT = 26,
}

public unsafe struct acd_map_mark
{
    /// <summary>A name, or what a step does, or why a leg fails. Never NULL.</summary>
    public byte* text;
    public acd_mark_kind kind;
    /// <summary>Of its object in the scene, or 0.</summary>
    public uint id;
    /// <summary>Of a step, a node or a line, from 1; else 0.</summary>
    public uint number;
    public acd_position position;
    /// <summary>What a hotspot or a plate covers, measured from `position`; else zero.</summary>
    public acd_vec3 min;
    /// <summary>What a hotspot or a plate covers, measured from `position`; else zero.</summary>
    public acd_vec3 max;
    /// <summary>What it covers is the disc in that box.</summary>
    public byte round;
    /// <summary>No client is shown it.</summary>
    public byte hidden;
    public fixed byte reserved_bytes[2];
    public fixed uint reserved[6];
}

public unsafe struct acd_mark_look
{
    /// <summary>For a legend.</summary>
    public byte* name;
    public uint color;
    /// <summary>In pixels.</summary>
    public float width;
    public fixed uint reserved[4];
}

/// <summary>Where a body went, for drawing on any map.</summary>
public struct acd_map_path { }

public unsafe struct acd_cast_options
{
    /// <summary>Of a sphere, up to 10. Default: a ray.</summary>
    public float radius;
    /// <summary>ACD_CAST bits.</summary>
    public uint flags;
    /// <summary>An object of the layer that it passes, such as whoever is looking.</summary>
    public uint ignore;
    public fixed uint reserved[5];
}

public unsafe struct acd_hit
{
    /// <summary>ACD_SURFACE_NONE if the way is clear.</summary>
    public acd_surface surface;
    /// <summary>Where the ray, or the sphere's centre, stops; in the cell there.</summary>
    public acd_position position;
    /// <summary>From the start.</summary>
    public float distance;
    /// <summary>Of unit length, on the side that it came from. Zero if clear.</summary>
    public acd_vec3 normal;
    /// <summary>These two are as in acd_floor.</summary>
    public uint model;
    public int polygon;
    /// <summary>Its id in the layer, or 0 for part of the world.</summary>
    public uint @object;
    public fixed uint reserved[7];
}

/// <summary>The legs up to and including a door, a lever, a portal, a recall or the goal.</summary>
public unsafe struct acd_journey_step
{
    /// <summary>For people, such as "run 84 m to the portal ... and enter it".</summary>
    public byte* text;
    public uint first_leg;
    public uint leg_count;
    public float seconds;
    public acd_position end;
    public fixed uint reserved[7];
}

public unsafe struct acd_portal_chain
{
    /// <summary>FOUND or NO_ROUTE.</summary>
    public acd_route_outcome outcome;
    public uint portal_count;
    /// <summary>Their ids in the scene.</summary>
    public uint* portals;
    /// <summary>That comes before them, or "".</summary>
    public byte* recall;
    /// <summary>If there is no route; else "".</summary>
    public byte* reason;
    public fixed ulong reserved[4];
}

public sealed class AcdreamException : Exception
{
    public acd_status Status { get; }

    public AcdreamException(acd_status status, string message) : base(message) => Status = status;
}

public static unsafe class Native
{
    // libacdream.so, libacdream.dylib or acdream.dll.
    const string Library = "acdream";
    const CallingConvention C = CallingConvention.Cdecl;
    const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

    public static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

    public static void Check(acd_status status, in acd_error error)
    {
        if (status != acd_status.ACD_OK)
            fixed (byte* message = error.message)
                throw new AcdreamException(status, Text(message));
    }

    /// <summary>The length of a player's tick: the float nearest to 1/30 s. It never changes, so
    /// bindings copy it.</summary>
    public const float ACD_TICK = 0.033333335f;

    public const float ACD_CAMERA_RADIUS = 0.3f;

    /// <summary>For `record_ticks`.</summary>
    public const uint ACD_RECORD_ALL = 0xFFFFFFFFu;

    // acd_line_fn:
    // Receives one line of text, without its line end, valid during the call.

    /// <summary>The library's version, as "major.minor.patch". The text is constant.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_version();

    /// <summary>Frees text or an array from a call that says to.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_free(void* memory);

    /// <summary>A heading is in degrees clockwise from north; the one returned is from 0 up to 360.
    /// That of a direction ignores its z.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_quat acd_rotation_of_heading(float heading);

    [DllImport(Library, CallingConvention = C)]
    public static extern float acd_heading_of_rotation(acd_quat rotation);

    [DllImport(Library, CallingConvention = C)]
    public static extern float acd_heading_of_direction(acd_vec3 direction);

    /// <summary>The vector from one position to another, across landblocks.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_vec3 acd_position_offset(in acd_position from, in acd_position to);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_vec3 acd_position_offset(acd_position* from, acd_position* to);

    /// <summary>Reads a preset (retail, ace or arcade) and any changes to it:
    /// "ace,glide=1,gravity=5".</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_parse_rules([MarshalAs(Utf8)] string? text,
        out acd_rules rules, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_parse_rules(byte* text, acd_rules* rules, acd_error* error);

    /// <summary>`folder` holds client_portal.dat and client_cell_1.dat, and perhaps a places.json.
    /// `options` may be NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_world_open([MarshalAs(Utf8)] string? folder,
        in acd_world_options options, out acd_world* world, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_world_open([MarshalAs(Utf8)] string? folder,
        acd_world_options* options, out acd_world* world, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_world_open(byte* folder, acd_world_options* options,
        acd_world** world, acd_error* error);

    /// <summary>First free all that was made from the world, down to routes and
    /// followers.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_world_close(acd_world* world);

    /// <summary>Of memory, at this moment.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_world_get_usage(acd_world* world, out acd_world_usage usage);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_world_get_usage(acd_world* world, acd_world_usage* usage);

    /// <summary>The names of places.json, by index from 0; NULL past the last. They last as long as
    /// the world.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_world_place_name(acd_world* world, nuint index);

    /// <summary>Whether the data has land or rooms in the landblock that holds this id. Loads
    /// nothing.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_world_has_landblock(acd_world* world, uint landblock);

    /// <summary>A view holds nothing until it is used. Bodies far apart are quickest with a view
    /// each.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_view_create(acd_world* world, out acd_view* view,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_view_create(acd_world* world, acd_view** view,
        acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_view_free(acd_view* view);

    /// <summary>Keep the cell id of a /loc, right or wrong, as a server would.</summary>
    public const int ACD_LOCATION_AS_WRITTEN = 1;

    /// <summary>Reads a /loc line, map coordinates (which get the terrain's height) or the name of
    /// a place. A room id that does not hold the point is replaced by one of that landblock that
    /// does. Map coordinates or a land cell's id, with a point inside a building or a cave, give
    /// the room there. `flags` is 0 or ACD_LOCATION_AS_WRITTEN. Any other text, a misspelt name
    /// too, is a FORMAT error.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_parse_location(acd_view* view,
        [MarshalAs(Utf8)] string? text, uint flags, out acd_position position, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_parse_location(acd_view* view, byte* text, uint flags,
        acd_position* position, acd_error* error);

    /// <summary>The terrain above or below a position, ignoring water and buildings. Either output
    /// may be NULL. ACD_ERROR_NOT_FOUND where the data has no land.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_find_terrain(acd_view* view, in acd_position position,
        out float height, out acd_plane triangle, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_find_terrain(acd_view* view, acd_position* position,
        float* height, acd_plane* triangle, acd_error* error);

    /// <summary>Lowers a sphere whose bottom is at `position` by up to `depth` (at most 1000), and
    /// says what walkable surface it meets, which may be one that it only just touches.
    /// ACD_ERROR_NOT_FOUND if there is none. For checking spawns and destinations: a step finds its
    /// own ground.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_find_floor(acd_view* view, in acd_position position,
        float radius, float depth, out acd_floor found, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_find_floor(acd_view* view, acd_position* position,
        float radius, float depth, acd_floor* found, acd_error* error);

    /// <summary>Calls `visit` for each opening of a room, in stored order.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_list_cell_portals(acd_view* view, uint room,
        delegate* unmanaged[Cdecl]<void*, acd_cell_portal*, void> visit, void* user,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_list_cell_portals(acd_view* view, uint room,
        delegate* unmanaged[Cdecl]<void*, acd_cell_portal*, void> visit, void* user,
        acd_error* error);

    /// <summary>Calls `visit` for each tree, bush and stone of the landblock that holds the id
    /// `landblock`, in the order generated. ACD_ERROR_NOT_FOUND if the data lacks that
    /// landblock.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_list_scenery(acd_world* world, uint landblock,
        delegate* unmanaged[Cdecl]<void*, acd_scenery*, void> visit, void* user,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_list_scenery(acd_world* world, uint landblock,
        delegate* unmanaged[Cdecl]<void*, acd_scenery*, void> visit, void* user, acd_error* error);

    /// <summary>The same under other rules than retail, since ACE tilts some objects
    /// differently.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_list_scenery_under(acd_world* world, in acd_rules rules,
        uint landblock, delegate* unmanaged[Cdecl]<void*, acd_scenery*, void> visit, void* user,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_list_scenery_under(acd_world* world, acd_rules* rules,
        uint landblock, delegate* unmanaged[Cdecl]<void*, acd_scenery*, void> visit, void* user,
        acd_error* error);

    /// <summary>Calls `visit` for each face of a landblock, cell by cell, as for a map. An object
    /// comes with every cell that it reaches into. A cylinder or a sphere is one level face, at its
    /// top.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_list_faces(acd_world* world, uint landblock,
        delegate* unmanaged[Cdecl]<void*, acd_face*, void> visit, void* user, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_list_faces(acd_world* world, uint landblock,
        delegate* unmanaged[Cdecl]<void*, acd_face*, void> visit, void* user, acd_error* error);

    /// <summary>`probe` is called during every step, placement and floor query made with this view,
    /// and must not call the library. NULL turns it off.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_view_set_probe(acd_view* view, delegate* unmanaged[Cdecl]<void*,
        acd_probe*, void> probe, void* user);

    // The game's physics state bits that matter to movement.
    public const int ACD_STATE_STATIC = 1;
    /// <summary>Touched, but no obstacle.</summary>
    public const int ACD_STATE_ETHEREAL = 4;
    public const int ACD_STATE_REPORT_COLLISIONS = 8;
    /// <summary>With ETHEREAL: not even touched.</summary>
    public const int ACD_STATE_IGNORE_COLLISIONS = 16;
    public const int ACD_STATE_GRAVITY = 1024;
    public const int ACD_STATE_HIDDEN = 16384;
    /// <summary>Collides by its parts, not its cylinders or spheres.</summary>
    public const int ACD_STATE_HAS_MESH = 65536;
    public const int ACD_STATE_INELASTIC = 131072;
    /// <summary>Touching it counts as hitting the world.</summary>
    public const int ACD_STATE_AS_ENVIRONMENT = 2097152;
    /// <summary>Does not walk off drops.</summary>
    public const int ACD_STATE_EDGE_SLIDE = 4194304;
    /// <summary>Slides down slopes, under the rule `retail_ticks`.</summary>
    public const int ACD_STATE_SLEDDING = 8388608;
    public const int ACD_STATE_FROZEN = 16777216;
    /// <summary>What a new body has.</summary>
    public const int ACD_STATE_WALKER = 4197384;

    /// <summary>It starts empty, and takes effect through acd_view_set_layer.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_layer_create(acd_world* world, out acd_layer* layer,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_layer_create(acd_world* world, acd_layer** layer,
        acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_layer_free(acd_layer* layer);

    /// <summary>Adds an object, or moves and changes the one with that id. It stands exactly where
    /// it is put. On failure an object that was there stays as it was.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_layer_put(acd_layer* layer, in acd_object @object,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_layer_put(acd_layer* layer, acd_object* @object,
        acd_error* error);

    /// <summary>Does nothing if there is no such object.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_layer_remove(acd_layer* layer, uint id);

    /// <summary>False if there is no such object.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_layer_get(acd_layer* layer, uint id, out acd_object @object);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_layer_get(acd_layer* layer, uint id, acd_object* @object);

    /// <summary>Says whether players may enter the cells that the data files give to
    /// `house`.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_layer_set_house(acd_layer* layer, uint house,
        acd_house_access access, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_layer_set_house(acd_layer* layer, uint house,
        acd_house_access access, acd_error* error);

    /// <summary>Steps made with `view` meet these objects from now on. NULL means none. The layer
    /// must be of the same world, and stay until the view is freed or given another.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_view_set_layer(acd_view* view, acd_layer* layer);

    /// <summary>Reads a scene whole or not at all: a scene file, or a file or a folder of ACE's
    /// SQL. For a NULL `path` it is the scene.json beside the data files, or an empty scene if
    /// there is none.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_read(acd_world* world, [MarshalAs(Utf8)] string? path,
        out acd_scene* scene, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_read(acd_world* world, byte* path, acd_scene** scene,
        acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_scene_free(acd_scene* scene);

    /// <summary>The same from several files, folders and dumps of SQL, in order, so that later ones
    /// replace what earlier ones define. A table made by docs/scene.sql can stand alone in their
    /// place. What is left out is told to `warn`, which may be NULL. With a NULL `world` the scene
    /// can be listed, written and travelled by its portals, but not played in.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_read_files(acd_world* world, byte** paths,
        nuint count, delegate* unmanaged[Cdecl]<void*, byte*, void> warn, void* user,
        out acd_scene* scene, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_read_files(acd_world* world, byte** paths,
        nuint count, delegate* unmanaged[Cdecl]<void*, byte*, void> warn, void* user,
        acd_scene** scene, acd_error* error);

    /// <summary>As a scene file. Free `*text` with acd_free.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_text(acd_scene* scene, out byte* text,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_text(acd_scene* scene, byte** text, acd_error* error);

    /// <summary>Those two in one, for one path. Free `*scene_text` with acd_free.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_import(acd_world* world,
        [MarshalAs(Utf8)] string? path, delegate* unmanaged[Cdecl]<void*, byte*, void> warn,
        void* user, out byte* scene_text, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_import(acd_world* world, byte* path,
        delegate* unmanaged[Cdecl]<void*, byte*, void> warn, void* user, byte** scene_text,
        acd_error* error);

    /// <summary>Adds the text of a scene, as from acd_live_export_scene, to a file, which need not
    /// be there yet. All that the file has is kept, but that a portal takes its new destination. A
    /// file that is no scene of this world is left alone, and is an error. A NULL `scene_text` only
    /// checks for that.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_merge(acd_world* world,
        [MarshalAs(Utf8)] string? path, [MarshalAs(Utf8)] string? scene_text, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_merge(acd_world* world, byte* path, byte* scene_text,
        acd_error* error);

    /// <summary>By index from 0; NULL past the last, and when memory runs out. The scene owns it.
    /// The first call for an item loads the landblocks at both its ends, so go through a large
    /// scene by its entries.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_scene_item* acd_scene_get(acd_scene* scene, nuint index);

    public const int ACD_TRAIT_SOLID = 1;
    /// <summary>It acts when it is touched,</summary>
    public const int ACD_TRAIT_TOUCH = 2;
    /// <summary>and when it is used. A portal with neither is scenery.</summary>
    public const int ACD_TRAIT_USE = 4;
    /// <summary>It acts, but no client is shown it.</summary>
    public const int ACD_TRAIT_HIDDEN = 8;
    /// <summary>It ignores use and activation.</summary>
    public const int ACD_TRAIT_INERT = 16;
    /// <summary>A door that opens only from behind, by its key, or by a link.</summary>
    public const int ACD_TRAIT_LOCKED = 32;
    public const int ACD_TRAIT_PICKABLE = 64;
    /// <summary>A door that starts so.</summary>
    public const int ACD_TRAIT_OPEN = 128;
    /// <summary>A house's portal, which no route takes.</summary>
    public const int ACD_TRAIT_PRIVATE = 256;
    /// <summary>A hotspot that deals its damage.</summary>
    public const int ACD_TRAIT_HOT = 512;

    // Whom a portal refuses, as bits.
    public const int ACD_BARS_ALL = 1;
    public const int ACD_BARS_KILLERS = 2;
    public const int ACD_BARS_LITE_KILLERS = 4;
    public const int ACD_BARS_NON_KILLERS = 8;
    public const int ACD_BARS_NON_OLTHOI = 64;
    public const int ACD_BARS_OLTHOI = 128;
    public const int ACD_BARS_DEATH_PENALTY = 256;
    public const int ACD_BARS_NEW_ACCOUNTS = 512;
    public const int ACD_BARS_NO_EXPANSION = 1024;

    /// <summary>By index from 0; NULL past the last. It loads nothing.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_scene_entry* acd_scene_get_entry(acd_scene* scene, nuint index);

    /// <summary>The ids of those in the landblock that holds the id `landblock`, rising. Returns
    /// how many.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern nuint acd_scene_ids_in(acd_scene* scene, uint landblock, out uint* ids);
    [DllImport(Library, CallingConvention = C)]
    public static extern nuint acd_scene_ids_in(acd_scene* scene, uint landblock, uint** ids);

    /// <summary>Puts those that are within a landblock of a cell into a layer, with the doors
    /// closed. One whose id the layer already has is left as it is.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_fill_layer(acd_scene* scene, uint cell_id,
        acd_layer* layer, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_fill_layer(acd_scene* scene, uint cell_id,
        acd_layer* layer, acd_error* error);

    /// <summary>What an object is and does, in sentences: where a portal leads and whom it admits,
    /// or what opens a door. It loads nothing. Free `*text` with acd_free.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_explain(acd_scene* scene, uint id, out byte* text,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_explain(acd_scene* scene, uint id, byte** text,
        acd_error* error);

    /// <summary>Its colour on the game's radar, as 0xRRGGBB; or 0 for a kind that does not show
    /// there.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern uint acd_scene_blip_color(in acd_scene_entry entry);
    [DllImport(Library, CallingConvention = C)]
    public static extern uint acd_scene_blip_color(acd_scene_entry* entry);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_scene_get_counts(acd_scene* scene, out acd_scene_counts counts);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_scene_get_counts(acd_scene* scene, acd_scene_counts* counts);

    /// <summary>Visits the places of the scene and of its world whose names hold `text`, in any
    /// letter case.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_scene_list_places(acd_scene* scene,
        [MarshalAs(Utf8)] string? text, delegate* unmanaged[Cdecl]<void*, acd_named_place*,
        void> visit, void* user);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_scene_list_places(acd_scene* scene, byte* text,
        delegate* unmanaged[Cdecl]<void*, acd_named_place*, void> visit, void* user);

    /// <summary>acd_parse_location, which also knows the scene's names. A name that several places
    /// share is a FORMAT error. `scene` may be NULL; or `view`, and then a position stays as it is
    /// written.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_parse_location(acd_scene* scene, acd_view* view,
        [MarshalAs(Utf8)] string? text, uint flags, out acd_position position, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_scene_parse_location(acd_scene* scene, acd_view* view,
        byte* text, uint flags, acd_position* position, acd_error* error);

    /// <summary>With any of the next four that apply.</summary>
    public const int ACD_STEP_CHANGED_CELL = 1;
    public const int ACD_STEP_WENT_INDOORS = 2;
    public const int ACD_STEP_WENT_OUTDOORS = 4;
    public const int ACD_STEP_CHANGED_ROOM = 8;
    public const int ACD_STEP_CHANGED_LANDBLOCK = 16;
    public const int ACD_STEP_LEFT_GROUND = 32;
    public const int ACD_STEP_LANDED = 64;
    public const int ACD_STEP_JUMPED = 128;
    public const int ACD_STEP_JUMP_REFUSED = 256;
    /// <summary>The report from which a server works out falling damage.</summary>
    public const int ACD_STEP_HIT_WORLD = 512;
    /// <summary>Something stopped the move or turned it aside.</summary>
    public const int ACD_STEP_OBSTRUCTED = 1024;

    /// <summary>A step reports only the first so many, but collides with all.</summary>
    public const int ACD_TOUCHED_CAPACITY = 8;

    /// <summary>It may differ between releases, so ask at run time.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern nuint acd_body_size();

    /// <summary>Makes a body that is nowhere yet, for use with any view of that world. It needs no
    /// freeing. `options` may be NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_body_init(acd_view* view, acd_body* body,
        in acd_body_options options, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_body_init(acd_view* view, acd_body* body,
        acd_body_options* options, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_body_init(acd_view* view, acd_body* body,
        acd_body_options* options, acd_error* error);

    /// <summary>Fail rather than look for free space within 4 m.</summary>
    public const int ACD_PLACE_NO_SLIDE = 1;
    /// <summary>A correction: the body stops falling, but keys and animation go on.</summary>
    public const int ACD_PLACE_KEEP_MOTION = 2;
    /// <summary>As ACE enters the world: a position in no cell succeeds and leaves the body
    /// nowhere, and ending in another landblock fails.</summary>
    public const int ACD_PLACE_AS_SERVER = 4;

    /// <summary>Puts a body at or near a position, on the ground if that is within its step-down
    /// height, with nothing left over from before. ACD_ERROR_NOT_FOUND if no cell holds the
    /// position, and ACD_ERROR_BLOCKED if there is no room; the body then stays as it was. `flags`
    /// are ACD_PLACE bits.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_body_place(acd_view* view, acd_body* body,
        in acd_position position, uint flags, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_body_place(acd_view* view, acd_body* body,
        acd_position* position, uint flags, acd_error* error);

    /// <summary>Takes effect at once, in the middle of a run too.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_body_set_skills(acd_view* view, acd_body* body,
        in acd_skills skills, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_body_set_skills(acd_view* view, acd_body* body,
        acd_skills* skills, acd_error* error);

    /// <summary>Runs one tick of `dt` seconds, from 0 to 60. `events` may be NULL. The same inputs
    /// give the same bits on every platform. It has no message to give: ACD_ERROR_ARGUMENT is a
    /// `dt` out of range or a heading that is not finite, and ACD_ERROR_MEMORY a landblock that
    /// could not be loaded.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_body_step(acd_view* view, acd_body* body,
        in acd_input input, float dt, out acd_step_events events);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_body_step(acd_view* view, acd_body* body, acd_input* input,
        float dt, acd_step_events* events);

    /// <summary>For servers: applies the input, then catches up with the clock `now` (seconds) in
    /// the game's quanta of 1/30 to 1/5 s, or to 1/10 s without the rule `retail_ticks`. The first
    /// call after placing starts the clock; a gap of over 2 s is skipped. `events` has all that
    /// happened in them, and the rest is as for acd_body_step.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_body_catch_up(acd_view* view, acd_body* body,
        in acd_input input, double now, out acd_step_events events);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_body_catch_up(acd_view* view, acd_body* body,
        acd_input* input, double now, acd_step_events* events);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_body_get_state(acd_body* body, out acd_body_state state);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_body_get_state(acd_body* body, acd_body_state* state);

    /// <summary>"-" is standard input or output. A write that fails leaves an existing file as it
    /// was.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_trace_read([MarshalAs(Utf8)] string? path,
        out acd_trace* trace, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_trace_read(byte* path, acd_trace** trace, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_trace_write(acd_trace* trace,
        [MarshalAs(Utf8)] string? path, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_trace_write(acd_trace* trace, byte* path, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_trace_free(acd_trace* trace);

    /// <summary>Places the body, which is tick 0. `trace` must outlive the replay; `options` may be
    /// NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_replay_start(acd_world* world, acd_trace* trace,
        in acd_replay_options options, out acd_replay* replay, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_replay_start(acd_world* world, acd_trace* trace,
        acd_replay_options* options, out acd_replay* replay, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_replay_start(acd_world* world, acd_trace* trace,
        acd_replay_options* options, acd_replay** replay, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_replay_free(acd_replay* replay);

    /// <summary>Runs up to `ticks` more. A difference is no failure, and does not stop
    /// it.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_replay_run(acd_replay* replay, ulong ticks,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_replay_run(acd_replay* replay, ulong ticks,
        acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_replay_get_state(acd_replay* replay, out acd_replay_state state);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_replay_get_state(acd_replay* replay, acd_replay_state* state);

    /// <summary>The ticks run so far with this run's outputs, or NULL without `record`. The replay
    /// owns it.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_trace* acd_replay_result(acd_replay* replay);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_traveller_create(out acd_traveller* traveller,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_traveller_create(acd_traveller** traveller,
        acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_traveller_copy(acd_traveller* traveller,
        out acd_traveller* copy, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_traveller_copy(acd_traveller* traveller,
        acd_traveller** copy, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_traveller_free(acd_traveller* traveller);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_traveller_set_level(acd_traveller* traveller, uint level);

    /// <summary>The ACD_BARS bits that apply to it. At first they are NON_KILLERS and
    /// NON_OLTHOI.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_traveller_set_standing(acd_traveller* traveller, uint bars);

    /// <summary>A quest flag, and a key's code. Letter case does not matter.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_traveller_add_flag(acd_traveller* traveller,
        [MarshalAs(Utf8)] string? flag, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_traveller_add_flag(acd_traveller* traveller, byte* flag,
        acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_traveller_add_key(acd_traveller* traveller,
        [MarshalAs(Utf8)] string? code, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_traveller_add_key(acd_traveller* traveller, byte* code,
        acd_error* error);

    /// <summary>`name` is a spell's name or number, or one of the commands lifestone, marketplace,
    /// house, mansion and hometown. `destination` may be NULL for one that goes to the same place
    /// for everybody, which `scene` knows best, if it is not NULL. A recall that the traveller has
    /// takes the new destination.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_traveller_add_recall(acd_traveller* traveller,
        acd_scene* scene, [MarshalAs(Utf8)] string? name, in acd_position destination,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_traveller_add_recall(acd_traveller* traveller,
        acd_scene* scene, byte* name, acd_position* destination, acd_error* error);

    /// <summary>Reads /locs, one a line, or a table with the columns of ACE's landblock_instance.
    /// The result is sorted by landblock, then by line. Free `*spawns` with acd_free.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_read_spawns([MarshalAs(Utf8)] string? path,
        out acd_spawn* spawns, out nuint count, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_read_spawns(byte* path, acd_spawn** spawns, nuint* count,
        acd_error* error);

    /// <summary>acd_scene_read_files, which also keeps the rows. The first `base_count` paths are
    /// only built upon: their weenies and portals count, but their rows are not judged. `*content`
    /// is NULL if the one path holds a scene that is no SQL, and only then may `warn` be
    /// called.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_content_read(acd_world* world, byte** paths, nuint count,
        nuint base_count, delegate* unmanaged[Cdecl]<void*, byte*, void> warn, void* user,
        out acd_content* content, out acd_scene* scene, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_content_read(acd_world* world, byte** paths, nuint count,
        nuint base_count, delegate* unmanaged[Cdecl]<void*, byte*, void> warn, void* user,
        acd_content** content, acd_scene** scene, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_content_free(acd_content* content);

    /// <summary>Whether it has a row to judge in the landblock that holds this id. `content` may be
    /// NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_content_has_landblock(acd_content* content, uint landblock);

    /// <summary>Explores the landblock that holds the id `landblock` with a real body. Threads may
    /// audit one world at once, and the result depends on no other audit. `options` may be NULL.
    /// ACD_ERROR_NOT_FOUND if the data has neither land nor rooms there, unless there are rows or
    /// spawns. With a NULL `world` it makes only the checks that need no geometry.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_audit_landblock(acd_world* world, uint landblock,
        in acd_audit_options options, out acd_audit* audit, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_audit_landblock(acd_world* world, uint landblock,
        acd_audit_options* options, out acd_audit* audit, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_audit_landblock(acd_world* world, uint landblock,
        acd_audit_options* options, acd_audit** audit, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_audit_free(out acd_audit audit);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_audit_free(acd_audit* audit);

    /// <summary>Writes the SQL with the cells and heights that the audits of it have corrected, and
    /// every other byte as it is. Entries of `audits` may be NULL; with a `count` of 0 it only says
    /// whether it could. If several files were judged, `path` is a new folder for a copy of each,
    /// or else a .sql file for the only one that places objects. ACD_ERROR_ARGUMENT for a file that
    /// is not UTF-8, or if `path` is a file that was read.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_content_write_mended(acd_content* content,
        acd_audit** audits, nuint count, [MarshalAs(Utf8)] string? path, out nuint rows_mended,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_content_write_mended(acd_content* content,
        acd_audit** audits, nuint count, byte* path, nuint* rows_mended, acd_error* error);

    /// <summary>The player is nowhere until it is placed or teleported. `options` may be
    /// NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_create(acd_world* world,
        in acd_player_options options, out acd_player* player, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_create(acd_world* world, acd_player_options* options,
        out acd_player* player, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_create(acd_world* world, acd_player_options* options,
        acd_player** player, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_free(acd_player* player);

    /// <summary>The player's own view, for queries near it and for probes. Do not free it or set
    /// its layer.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_view* acd_player_view(acd_player* player);

    /// <summary>At once, without portal space. `flags` are those of acd_body_place.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_place(acd_player* player, in acd_position position,
        uint flags, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_place(acd_player* player, acd_position* position,
        uint flags, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_set_skills(acd_player* player, in acd_skills skills,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_set_skills(acd_player* player, acd_skills* skills,
        acd_error* error);

    /// <summary>Offline: puts the objects of another scene, which may be NULL, in place of those
    /// that it has, all at rest. The body goes on as it was. First free the followers and routes
    /// that use the old one.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_set_scene(acd_player* player, acd_scene* scene,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_set_scene(acd_player* player, acd_scene* scene,
        acd_error* error);

    /// <summary>The player's own traveller, to be changed in place. Do not free it.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_traveller* acd_player_traveller(acd_player* player);

    /// <summary>Makes that a copy of another. On failure it is as it was.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_set_traveller(acd_player* player,
        acd_traveller* traveller, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_set_traveller(acd_player* player,
        acd_traveller* traveller, acd_error* error);

    /// <summary>A key stays down until it is let go.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_key(acd_player* player, acd_key key, byte down);

    /// <summary>Lets every key go and ends autorun. A jump being charged is given up.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_stop(acd_player* player);

    /// <summary>In degrees clockwise from north. The turn takes no time.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_face(acd_player* player, float heading);

    /// <summary>Jumps with a charge of 0 to 1, without waiting for it.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_jump(acd_player* player, float extent);

    /// <summary>Opens or closes a door, with the traveller's key if it needs one; enters a portal;
    /// pulls a lever; or attunes to a lifestone. For an `id` of 0 it is the nearest.
    /// ACD_ERROR_BLOCKED, with the cause, if it is out of reach or refuses.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_use(acd_player* player, uint id,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_use(acd_player* player, uint id, acd_error* error);

    /// <summary>Begins one of the traveller's recalls. It ends in a teleport some seconds later,
    /// unless the player has moved off by then.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_recall(acd_player* player,
        [MarshalAs(Utf8)] string? name, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_recall(acd_player* player, byte* name,
        acd_error* error);

    /// <summary>Lets `seconds` pass, and runs the ticks of ACD_TICK that fall due. More than 2
    /// counts as 2.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_update(acd_player* player, double seconds,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_update(acd_player* player, double seconds,
        acd_error* error);

    /// <summary>`pilot` is called before every tick, in portal space too, so that it steers alike
    /// at any frame rate. It may call anything but acd_player_update and acd_player_free. NULL
    /// takes it away, which must be done before what `user` points to is freed, if the player is to
    /// be updated again.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_set_pilot(acd_player* player,
        delegate* unmanaged[Cdecl]<void*, acd_player*, void> pilot, void* user);

    /// <summary>The whole trip, offline. It ends in ACD_EVENT_ARRIVED or
    /// ACD_EVENT_TELEPORT_FAILED.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_teleport(acd_player* player, in acd_position destination);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_teleport(acd_player* player, acd_position* destination);

    /// <summary>The same trip as a server drives it, in any order and with any repeats. `sequence`
    /// is the player's teleport counter, and wraps. Waiting for the next of these fails after 20
    /// s.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_begin_teleport(acd_player* player, ushort sequence);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_set_destination(acd_player* player, ushort sequence,
        in acd_position destination);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_set_destination(acd_player* player, ushort sequence,
        acd_position* destination);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_reveal(acd_player* player);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_put_object(acd_player* player, in acd_object @object,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_put_object(acd_player* player, acd_object* @object,
        acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_remove_object(acd_player* player, uint id);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_set_house(acd_player* player, uint house,
        acd_house_access access, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_set_house(acd_player* player, uint house,
        acd_house_access access, acd_error* error);

    /// <summary>Takes the oldest event, if there is one. The latest 256 are kept.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_player_poll(acd_player* player, out acd_event @event);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_player_poll(acd_player* player, acd_event* @event);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_get_state(acd_player* player, out acd_player_state state);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_get_state(acd_player* player, acd_player_state* state);

    /// <summary>How the scene's item with this index stands for this player. False past the
    /// last.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_player_get_item(acd_player* player, nuint index,
        out acd_item_state state);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_player_get_item(acd_player* player, nuint index,
        acd_item_state* state);

    // acd_item_fn:
    // What its arguments point to lasts during the call.

    /// <summary>Visits the scene's objects that the player has come near, as they stand now. It
    /// loads nothing.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_list_items(acd_player* player,
        delegate* unmanaged[Cdecl]<void*, acd_scene_entry*, acd_object*, acd_item_state*,
        void> visit, void* user);

    /// <summary>The id in the player's scene of one of its objects, which a server numbers
    /// otherwise; or 0.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern uint acd_player_scene_id(acd_player* player, uint @object);

    /// <summary>What `record_ticks` has kept, as a trace for the caller to free.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_trace(acd_player* player, out acd_trace* trace,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_trace(acd_player* player, acd_trace** trace,
        acd_error* error);

    /// <summary>A clip is a trace of its own, of all that happens between these two, whatever
    /// `record_ticks` is. ACD_ERROR_NOT_FOUND if none was begun.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_player_begin_clip(acd_player* player);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_end_clip(acd_player* player, out acd_trace* trace,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_player_end_clip(acd_player* player, acd_trace** trace,
        acd_error* error);

    /// <summary>Begins a search for the quickest way, over any distance, from where the player is,
    /// with its body, skills, traveller, objects and scene as they are now. The player is not used
    /// again, so the search may run on another thread; its world and scene must outlive the route.
    /// `options` may be NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_route_create(acd_player* player, in acd_position goal,
        in acd_route_options options, out acd_route* route, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_route_create(acd_player* player, in acd_position goal,
        acd_route_options* options, out acd_route* route, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_route_create(acd_player* player, acd_position* goal,
        acd_route_options* options, acd_route** route, acd_error* error);

    /// <summary>Also cancels a search.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_route_free(acd_route* route);

    /// <summary>Searches on for about `work` steps of a body, or for 0 until there is an outcome.
    /// The route is the same however the work is sliced. Fails only for lack of memory.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_route_search(acd_route* route, uint work,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_route_search(acd_route* route, uint work, acd_error* error);

    /// <summary>What `info` points to lasts until the route is searched again or freed.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_route_get_info(acd_route* route, out acd_route_info info);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_route_get_info(acd_route* route, acd_route_info* info);

    /// <summary>Of a leg of kind ACD_LEG_RECALL, as acd_player_recall takes it. It lasts as long as
    /// the route.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_route_recall_name(acd_route* route, in acd_leg leg);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_route_recall_name(acd_route* route, acd_leg* leg);

    /// <summary>It is for one player, whose world and scene must outlive it. One that is running
    /// does not stop first, if the route is found within one `slice`. `options` may be
    /// NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_follower_create(in acd_position goal,
        in acd_route_options options, out acd_follower* follower, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_follower_create(in acd_position goal,
        acd_route_options* options, out acd_follower* follower, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_follower_create(acd_position* goal,
        acd_route_options* options, acd_follower** follower, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_follower_free(acd_follower* follower);

    /// <summary>An acd_pilot_fn for an acd_follower: give it to acd_player_set_pilot, or call it
    /// from a pilot. Once the follower has ended it leaves the player alone.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_follower_steer(void* follower, acd_player* player);

    /// <summary>Changes the goal without stopping, as often as wanted; a follower that has ended
    /// sets out again. A jump, a use or a search that is under way is finished first. With `within`
    /// above 0, up to 100, it stops once it is that near with no long way round left, and the goal
    /// need not be free.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_follower_set_goal(acd_follower* follower,
        in acd_position goal, float within, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_follower_set_goal(acd_follower* follower,
        acd_position* goal, float within, acd_error* error);

    /// <summary>It ends as ACD_ROUTE_CANCELLED once it has brought the player to rest.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_follower_cancel(acd_follower* follower);

    /// <summary>What `state` points to lasts until the follower next steers or is freed.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_follower_get_state(acd_follower* follower,
        out acd_follower_state state);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_follower_get_state(acd_follower* follower,
        acd_follower_state* state);

    /// <summary>Room for any number, with its terminator.</summary>
    public const int ACD_NUMBER_TEXT = 32;
    /// <summary>Room for any position.</summary>
    public const int ACD_POSITION_TEXT = 384;

    /// <summary>Reads a file of up to 256 MiB, or standard input for "-", as UTF-8 with LF line
    /// ends. The file is UTF-8, or UTF-16 with a byte-order mark, with any line ends. Other bytes
    /// are a FORMAT error that names their line. Free `*text` with acd_free.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_read_text([MarshalAs(Utf8)] string? path, out byte* text,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_read_text(byte* path, byte** text, acd_error* error);

    /// <summary>Writes to a temporary name and then renames, so a failure leaves an existing file
    /// whole. "-" is standard output. Only another DAT file replaces a DAT file; anything else is
    /// ACD_ERROR_ARGUMENT. A signal to the calling thread leaves no temporary file.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_write_file([MarshalAs(Utf8)] string? path, void* bytes,
        nuint size, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_write_file(byte* path, void* bytes, nuint size,
        acd_error* error);

    /// <summary>Picks one of `formats` by the extension, or the lowest if that says nothing.
    /// ACD_ERROR_ARGUMENT if `path`, or the file that it links to, is named as another format.
    /// `format` may be NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_output_format([MarshalAs(Utf8)] string? path, uint formats,
        out acd_file_format format, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_output_format(byte* path, uint formats,
        acd_file_format* format, acd_error* error);

    /// <summary>Says before the work whether `path` could be written, and changes nothing.
    /// `data_folder` is as for acd_world_open, or NULL. ACD_ERROR_ARGUMENT for a DAT file, and for
    /// that folder's places.json, scene.json and keys.txt.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_check_output([MarshalAs(Utf8)] string? path,
        [MarshalAs(Utf8)] string? data_folder, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_check_output(byte* path, byte* data_folder,
        acd_error* error);

    /// <summary>Whether two paths lead to one file by any links, or will once it is written. "-" is
    /// standard input. False for a device or a pipe, which holds nothing to lose.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_same_file([MarshalAs(Utf8)] string? a,
        [MarshalAs(Utf8)] string? b);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_same_file(byte* a, byte* b);

    /// <summary>Reads the whole of `text` as one finite number. A decimal comma is taken for a
    /// point, unless it could as well mark thousands, as in 1,500.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_parse_number([MarshalAs(Utf8)] string? text, out float value);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_parse_number(byte* text, float* value);

    /// <summary>Writes the shortest text that reads back as the same float, and returns
    /// `text`.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_format_number(float value, byte* text);

    /// <summary>Writes the game's /loc form, "0xA9B40019 [84.000000 7.100000 94.005000] 1.000000
    /// ...".</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_format_loc(in acd_position position, byte* text);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_format_loc(acd_position* position, byte* text);

    /// <summary>Writes map coordinates as the game shows them, "42.1N, 33.6E".</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_format_coordinates(in acd_position position, byte* text);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_format_coordinates(acd_position* position, byte* text);

    /// <summary>The one of `count` names that `word` is most likely a misspelling of, or NULL if
    /// none is near.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_nearest_name([MarshalAs(Utf8)] string? word, byte** names,
        nuint count);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_nearest_name(byte* word, byte** names, nuint count);

    public const int ACD_FORMATS_OF_ROUTES = 1540;

    /// <summary>Reads a file of any of the three formats that holds one route, whole or not at all.
    /// "-" is standard input or output.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_read([MarshalAs(Utf8)] string? path, out acd_nav* nav,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_read(byte* path, acd_nav** nav, acd_error* error);

    /// <summary>The same for one route of several. `which` is as for acd_nav_file_find.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_read_route([MarshalAs(Utf8)] string? path,
        [MarshalAs(Utf8)] string? which, out acd_nav* nav, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_read_route(byte* path, byte* which, acd_nav** nav,
        acd_error* error);

    /// <summary>In the format that the extension names, or else as .nav. A .met gets one rule,
    /// which loads the route. A failure leaves an existing file as it was.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_write(in acd_nav nav, [MarshalAs(Utf8)] string? path,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_write(acd_nav* nav, byte* path, acd_error* error);

    /// <summary>Only for one that the library made, and that no acd_nav_file owns.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_nav_free(out acd_nav nav);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_nav_free(acd_nav* nav);

    public const int ACD_NODE_TEXT = 256;

    /// <summary>What a node is, for people and in UTF-8: "point", or "typing "/ls"". Returns
    /// `text`.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_nav_describe_node(in acd_nav_node node, byte* text);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte* acd_nav_describe_node(acd_nav_node* node, byte* text);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_file_read([MarshalAs(Utf8)] string? path,
        out acd_nav_file* file, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_file_read(byte* path, acd_nav_file** file,
        acd_error* error);

    /// <summary>In its own format. Every byte outside the routes that were replaced is as it was
    /// read.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_file_write(acd_nav_file* file,
        [MarshalAs(Utf8)] string? path, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_file_write(acd_nav_file* file, byte* path,
        acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_nav_file_free(acd_nav_file* file);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_file_format acd_nav_file_format(acd_nav_file* file);

    /// <summary>By index from 0; NULL past the last. Its `nav` lasts until it is
    /// replaced.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_nav_entry* acd_nav_file_get(acd_nav_file* file, nuint index);

    /// <summary>`which` is a route's number from 1, or its name, or NULL for the only one.
    /// ACD_ERROR_ARGUMENT if that fits none, or several that differ.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_file_find(acd_nav_file* file,
        [MarshalAs(Utf8)] string? which, out nuint index, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_file_find(acd_nav_file* file, byte* which, nuint* index,
        acd_error* error);

    /// <summary>Keeps a copy of `nav`.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_file_replace(acd_nav_file* file, nuint index,
        in acd_nav nav, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_file_replace(acd_nav_file* file, nuint index,
        acd_nav* nav, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_slice(in acd_nav nav, nuint first, nuint count,
        out acd_nav* slice, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_slice(acd_nav* nav, nuint first, nuint count,
        acd_nav** slice, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_join(in acd_nav first, in acd_nav second,
        out acd_nav* joined, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_join(acd_nav* first, acd_nav* second, acd_nav** joined,
        acd_error* error);

    /// <summary>With `added` nodes in place of the `count` from `first` on. Either number may be
    /// 0.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_splice(in acd_nav nav, nuint first, nuint count,
        in acd_nav_node nodes, nuint added, out acd_nav* spliced, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_splice(acd_nav* nav, nuint first, nuint count,
        acd_nav_node* nodes, nuint added, acd_nav** spliced, acd_error* error);

    /// <summary>A pause or a line of chat stays after its point. ACD_ERROR_ARGUMENT for a route
    /// with a jump, a portal or a recall.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_reverse(in acd_nav nav, out acd_nav* reversed,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_reverse(acd_nav* nav, acd_nav** reversed,
        acd_error* error);

    /// <summary>Indoors too.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_map_point acd_map_point_of(in acd_position position);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_map_point acd_map_point_of(acd_position* position);

    /// <summary>Finds the cell of a point. A dungeon's rooms may lie far outside their landblock,
    /// so the rooms of `walker_cell`'s landblock come first; 0 if there is no walker yet.
    /// ACD_ERROR_NOT_FOUND if no room holds the point and the data has no land there.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_locate_map_point(acd_view* view, in acd_map_point point,
        uint walker_cell, out acd_position position, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_locate_map_point(acd_view* view, acd_map_point* point,
        uint walker_cell, acd_position* position, acd_error* error);

    /// <summary>A route that was found, as a file of the kind ACD_NAV_ONCE that passes
    /// acd_nav_check. `scene` is that of its player. ACD_ERROR_BLOCKED if no way does without the
    /// walk key.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_of_route(acd_route* route, acd_scene* scene,
        out acd_nav* nav, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_of_route(acd_route* route, acd_scene* scene,
        acd_nav** nav, acd_error* error);

    // acd_nav_act_fn:
    // Asked to do each node that needs a server: chat, and the recalls, vendors and uses of which the
    // scene and the traveller do not tell. Returning false cancels the run.

    /// <summary>`nav` must outlive the follower, and have a point. One of the kind ACD_NAV_FOLLOW
    /// needs a server, and is under way until its target has been gone for 30 s. `options` may be
    /// NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_follower_create(in acd_nav nav,
        in acd_nav_options options, out acd_nav_follower* follower, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_follower_create(in acd_nav nav,
        acd_nav_options* options, out acd_nav_follower* follower, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_follower_create(acd_nav* nav, acd_nav_options* options,
        acd_nav_follower** follower, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_nav_follower_free(acd_nav_follower* follower);

    /// <summary>An acd_pilot_fn for an acd_nav_follower. The player's world and scene must outlive
    /// the follower.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_nav_follower_steer(void* follower, acd_player* player);

    /// <summary>`reason` lasts until the follower next steers or is freed.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_nav_follower_get_state(acd_nav_follower* follower,
        out acd_nav_state state);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_nav_follower_get_state(acd_nav_follower* follower,
        acd_nav_state* state);

    /// <summary>Walks one lap offline without detours, and calls `visit` for each problem, in
    /// order. `player` gives the body and the scene, and may be NULL. If `mended` is not NULL it
    /// gets a mended copy, which a way round on one leg may have changed for the next: check that
    /// too.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_check(acd_world* world, in acd_nav nav,
        in acd_player_options player, delegate* unmanaged[Cdecl]<void*, acd_nav_problem*,
        void> visit, void* user, out acd_nav* mended, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_check(acd_world* world, acd_nav* nav,
        acd_player_options* player, delegate* unmanaged[Cdecl]<void*, acd_nav_problem*, void> visit,
        void* user, acd_nav** mended, acd_error* error);

    /// <summary>Search for the lowest skills too, which takes some 20 laps.</summary>
    public const int ACD_NEEDS_SKILLS = 1;

    /// <summary>Walks the route as acd_nav_check does, but with whatever level, flags and keys it
    /// asks for. `flags` are ACD_NEEDS bits.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_find_needs(acd_world* world, in acd_nav nav,
        in acd_player_options player, uint flags, out acd_nav_needs* needs, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_find_needs(acd_world* world, acd_nav* nav,
        acd_player_options* player, uint flags, acd_nav_needs** needs, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_nav_needs_free(out acd_nav_needs needs);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_nav_needs_free(acd_nav_needs* needs);

    /// <summary>Leaves out points that lie within `tolerance` metres of the leg that replaces them
    /// (for 0, 1.5), where that leg walks. A leg that already fails is left as it is.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_thin(acd_world* world, in acd_nav nav,
        in acd_player_options player, float tolerance, out acd_nav* thinned, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_thin(acd_world* world, acd_nav* nav,
        acd_player_options* player, float tolerance, acd_nav** thinned, acd_error* error);

    /// <summary>Plans through two or more places in order, and for a circular route back to the
    /// first. ACD_ERROR_BLOCKED, naming the leg, if there is no way that such a route can
    /// hold.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_plan(acd_world* world, in acd_position stops,
        nuint count, acd_nav_kind kind, in acd_player_options player, out acd_nav* nav,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_plan(acd_world* world, acd_position* stops, nuint count,
        acd_nav_kind kind, acd_player_options* player, acd_nav** nav, acd_error* error);

    /// <summary>Turns a walk into a short route of the kind ACD_NAV_ONCE, with its jumps, the
    /// doors, levers and portals of `scene`, and the recalls that are the same for everybody or
    /// that `traveller` has. Either may be NULL. It is proved with the trace's own body, and what
    /// would not repeat is planned anew. For a player, offline or on a server, give it
    /// acd_player_trace. ACD_ERROR_BLOCKED if no route can repeat the walk, as after a teleport by
    /// no known portal or recall.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_of_trace(acd_world* world, acd_trace* trace,
        acd_scene* scene, acd_traveller* traveller, float tolerance, out acd_nav* nav,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_nav_of_trace(acd_world* world, acd_trace* trace,
        acd_scene* scene, acd_traveller* traveller, float tolerance, acd_nav** nav,
        acd_error* error);

    // acd_text_fn:
    // Both texts last for the call, and hold no control character but line feeds. `speaker` may be
    // empty. It must not call the library.

    /// <summary>It begins to log in at its first update.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_live_create(acd_world* world, in acd_live_options options,
        out acd_live* live, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_live_create(acd_world* world, acd_live_options* options,
        out acd_live* live, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_live_create(acd_world* world, acd_live_options* options,
        acd_live** live, acd_error* error);

    /// <summary>Says no goodbye: see acd_live_log_off.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_live_free(acd_live* live);

    /// <summary>The client owns and frees it. Steer it as offline, and give acd_player_update the
    /// real time that has passed; what it does is reported to the server. The server sets its body,
    /// skills, objects and teleports.  acd_player_use takes the id of any listed object, runs
    /// straight at it until it is in reach, and then asks the server. Forward, back and
    /// acd_player_stop give that run up. A locked door is tried with each key that the character
    /// carries. An id of 0 is the nearest door or portal within 10 m. acd_player_recall takes any
    /// recall, whether or not the traveller has it. A teleport that fails ends the connection.  The
    /// traveller's level, standing, keys and recalls by spell are kept as the
    /// character's.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_player* acd_live_player(acd_live* live);

    /// <summary>Takes a datagram from either of the server's two ports. One that is not genuine is
    /// dropped.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_live_receive(acd_live* live, double now, void* bytes, nuint size);

    /// <summary>Runs the timers, moves the other objects and makes what is to be sent. Call it on
    /// every frame. Once the connection has failed, it keeps returning why.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_live_update(acd_live* live, double now,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_live_update(acd_live* live, double now, acd_error* error);

    /// <summary>The next datagram to send, or false. Take them all after each update, even one that
    /// failed.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_live_take(acd_live* live, out acd_datagram datagram);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_live_take(acd_live* live, acd_datagram* datagram);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_live_get_state(acd_live* live, out acd_live_state state);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_live_get_state(acd_live* live, acd_live_state* state);

    /// <summary>Speaks, or with a leading / or @ gives a command, such as "/tell Ada, hello" or
    /// "/lifestone". The server gets those that the client does not know. Up to 1000 characters of
    /// ASCII.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_live_say(acd_live* live, [MarshalAs(Utf8)] string? text,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_live_say(acd_live* live, byte* text, acd_error* error);

    /// <summary>Asks the server to log the character off, which takes it some 6 s: go on updating
    /// until the stage is CLOSED. Asking a second time disconnects at once, which also logs the
    /// character off.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_live_log_off(acd_live* live);

    /// <summary>Sends a game action of that `type`, whose envelope is added. ACD_ERROR_ARGUMENT for
    /// one that would harm a server, and for the reports of movement, which are the
    /// client's.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_live_send(acd_live* live, uint type, void* body, nuint size,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_live_send(acd_live* live, uint type, void* body, nuint size,
        acd_error* error);

    // acd_message_fn:
    // For a game event `opcode` is 0xF7B0 and `body` follows its `type`. Otherwise `type` is 0 and
    // `body` follows the opcode. It lasts for the call, which must not call the library.

    /// <summary>`listener` gets every message from the server, before the client acts on it. NULL
    /// takes it away.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_live_listen(acd_live* live, delegate* unmanaged[Cdecl]<void*,
        uint, uint, void*, nuint, void> listener, void* user);

    /// <summary>Calls `visit` for each object that is to be seen, in no order. What it is given
    /// lasts until the next update, and it must not call the client. Objects that cannot be in the
    /// player's way are simulated between the server's updates only for as long as this keeps being
    /// called. Meanwhile a world with background_loading reads the shapes of new ones on its own
    /// thread.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_live_list_objects(acd_live* live,
        delegate* unmanaged[Cdecl]<void*, acd_live_object*, void> visit, void* user);

    /// <summary>One of those, or false. It too is simulated for as long as this keeps being
    /// called.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_live_find_object(acd_live* live, uint id,
        out acd_live_object @object);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_live_find_object(acd_live* live, uint id,
        acd_live_object* @object);

    /// <summary>Lets routes use the scene's portals, each of which stands for the server's portal
    /// at its place. Nothing is put into the world. The scene must outlive the client, and may be
    /// NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_live_set_scene(acd_live* live, acd_scene* scene);

    /// <summary>Makes the text of a scene file: that scene, with every door seen and every portal
    /// taken since the client was made. Free `*scene_text` with acd_free.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_live_export_scene(acd_live* live, out byte* scene_text,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_live_export_scene(acd_live* live, byte** scene_text,
        acd_error* error);

    /// <summary>acd_nav_of_trace for what `record_ticks` has kept, with the doors and portals of
    /// that same scene. A scene from a database is tried first, since it also has the
    /// levers.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_live_record_route(acd_live* live, float tolerance,
        out acd_nav* nav, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_live_record_route(acd_live* live, float tolerance,
        acd_nav** nav, acd_error* error);

    /// <summary>Looks the host up, which may wait. `options` may be NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_socket_open(in acd_socket_options options,
        out acd_socket* opened, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_socket_open(acd_socket_options* options,
        out acd_socket* opened, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_socket_open(acd_socket_options* options,
        acd_socket** opened, acd_error* error);

    /// <summary>Frees it, and fails only if the recording could not be finished. Until then the
    /// recording has ".part" after its name. It replaces an older file only if the player has
    /// entered the world.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_socket_close(acd_socket* socket, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_socket_close(acd_socket* socket, acd_error* error);

    /// <summary>Gives the client what has come from the server, updates it, and sends what it has
    /// to send. It never waits; call it on every frame, datagram or none. Returns what
    /// acd_live_update does, with the server's address in the message.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_socket_exchange(acd_socket* socket, acd_live* live,
        double now, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_socket_exchange(acd_socket* socket, acd_live* live,
        double now, acd_error* error);

    /// <summary>Sleeps until a datagram or a signal comes, for `seconds` at most.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_socket_wait(acd_socket* socket, double seconds);

    /// <summary>For a poll loop of the caller's own: a file descriptor, or a SOCKET on Windows.
    /// Only wait for it to be readable. A new attempt to log in replaces it, so ask again after
    /// each exchange.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern nint acd_socket_descriptor(acd_socket* socket);

    /// <summary>Seconds from some moment, on a clock that never goes back: a `now` for a live
    /// client.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern double acd_clock();

    /// <summary>It begins to log in at its first update, and may be given a task before
    /// that.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_create(acd_world* world, in acd_bot_options options,
        out acd_bot* bot, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_create(acd_world* world, acd_bot_options* options,
        out acd_bot* bot, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_create(acd_world* world, acd_bot_options* options,
        acd_bot** bot, acd_error* error);

    /// <summary>Disconnects at once and frees it. Fails only as acd_socket_close does.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_close(acd_bot* bot, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_close(acd_bot* bot, acd_error* error);

    /// <summary>As acd_live_log_off. The bot does not log in again.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_bot_log_off(acd_bot* bot);

    /// <summary>The bot owns both, and an update may replace them. The player's keys are the
    /// caller's while the bot has no task; its pilot and its clock never are. The client is NULL
    /// offline; its listener is passed on to the next.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_player* acd_bot_player(acd_bot* bot);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_live* acd_bot_live(acd_bot* bot);

    /// <summary>`within` is as for acd_follower_set_goal. It ends in ARRIVED or FAILED.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_go(acd_bot* bot, in acd_position goal, float within,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_go(acd_bot* bot, acd_position* goal, float within,
        acd_error* error);

    /// <summary>Keeps 0.5 to 100 m from an object, through doors and portals. It ends in FAILED
    /// once the object has been out of sight for 10 s.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_follow(acd_bot* bot, uint id, float distance,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_follow(acd_bot* bot, uint id, float distance,
        acd_error* error);

    /// <summary>Goes round the points for ever, passing within 1 m of each. It begins at the
    /// nearest, and again after a death or a login.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_patrol(acd_bot* bot, in acd_position points,
        nuint count, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_patrol(acd_bot* bot, acd_position* points, nuint count,
        acd_error* error);

    /// <summary>Ends the task, and lets every key go.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_bot_stop(acd_bot* bot);

    /// <summary>As acd_live_say. Offline, its companions hear it.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_say(acd_bot* bot, [MarshalAs(Utf8)] string? text,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_say(acd_bot* bot, byte* text, acd_error* error);

    /// <summary>Visits them in no order, without the bot itself. Names last until the next update.
    /// `filter` may be NULL, here and in the next.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_bot_list_objects(acd_bot* bot, in acd_bot_filter filter,
        delegate* unmanaged[Cdecl]<void*, acd_bot_object*, void> visit, void* user);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_bot_list_objects(acd_bot* bot, acd_bot_filter* filter,
        delegate* unmanaged[Cdecl]<void*, acd_bot_object*, void> visit, void* user);

    /// <summary>The nearest, or false.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_bot_find(acd_bot* bot, in acd_bot_filter filter,
        out acd_bot_object found);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_bot_find(acd_bot* bot, acd_bot_filter* filter,
        acd_bot_object* found);

    /// <summary>Runs the bot until there is an event, or for `seconds` and then the kind is NONE.
    /// With a NULL `event` it runs for all of them. Offline they are simulated, and pass as fast as
    /// they can. It fails as an update does, and returns at once if the bot has logged
    /// off.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_wait(acd_bot* bot, double seconds,
        out acd_bot_event @event, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_wait(acd_bot* bot, double seconds,
        acd_bot_event* @event, acd_error* error);

    /// <summary>For a loop of the caller's own, in place of that. `now` is as for acd_live_update.
    /// Once the bot has given up its connection it keeps returning why: the first login was not
    /// answered, or the server has refused in a way that will not pass.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_update(acd_bot* bot, double now, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_update(acd_bot* bot, double now, acd_error* error);

    /// <summary>Takes the oldest event, if there is one. The latest 4,096 are kept.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_bot_poll(acd_bot* bot, out acd_bot_event @event);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_bot_poll(acd_bot* bot, acd_bot_event* @event);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_bot_get_state(acd_bot* bot, out acd_bot_state state);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_bot_get_state(acd_bot* bot, acd_bot_state* state);

    /// <summary>Another offline bot with the same options, which the first sees as a player and
    /// updates with itself. It is freed with the first: closing it only logs it off. Each has doors
    /// of its own.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_add_companion(acd_bot* bot,
        [MarshalAs(Utf8)] string? name, in acd_position at, out acd_bot* companion,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_add_companion(acd_bot* bot, byte* name,
        acd_position* at, acd_bot** companion, acd_error* error);

    /// <summary>It lies dead for 3 s, and comes back at its lifestone.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_kill(acd_bot* bot, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_kill(acd_bot* bot, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_hear(acd_bot* bot, acd_text_kind kind,
        [MarshalAs(Utf8)] string? speaker, [MarshalAs(Utf8)] string? text, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_bot_hear(acd_bot* bot, acd_text_kind kind, byte* speaker,
        byte* text, acd_error* error);

    /// <summary>A free camera: nothing stops it. Outside every room of a dungeon it keeps its last
    /// one. With background loading it never waits, and enters no room until the landblock has
    /// come.</summary>
    public const int ACD_CAMERA_THROUGH_WALLS = 1;

    /// <summary>Moves a sphere of ACD_CAMERA_RADIUS from `from` by `offset`, of at most 150 m, and
    /// stops it short of the first wall, object, ground or water. It passes creatures and players.
    /// `eye` gets its centre, and may be `from`. For a chase camera, `from` is the player's
    /// position raised to the head.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_sweep_camera(acd_view* view, in acd_position from,
        acd_vec3 offset, uint flags, out acd_position eye, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_sweep_camera(acd_view* view, acd_position* from,
        acd_vec3 offset, uint flags, acd_position* eye, acd_error* error);

    /// <summary>`options` may be NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_move_checker_create(in acd_move_check_options options,
        out acd_move_checker* checker, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_move_checker_create(acd_move_check_options* options,
        out acd_move_checker* checker, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_move_checker_create(acd_move_check_options* options,
        acd_move_checker** checker, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_move_checker_free(acd_move_checker* checker);

    /// <summary>The next report is taken on trust, as the first is. For a teleport or a
    /// correction.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_move_checker_restart(acd_move_checker* checker);

    /// <summary>Judges a report against the last that was possible, among the objects of the view's
    /// layer. `body` gives the character's size, skills and rules, and need not be placed. Where
    /// there is doubt, the move is possible. A refusal is no failure of the call.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_check_move(acd_move_checker* checker, acd_view* view,
        acd_body* body, in acd_move_report report, out acd_move_verdict verdict,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_check_move(acd_move_checker* checker, acd_view* view,
        acd_body* body, acd_move_report* report, acd_move_verdict* verdict, acd_error* error);

    /// <summary>What an honest character does instead: it runs from the last possible report
    /// straight at this one for that time, up to a minute, and jumps first if that is higher than a
    /// step. The caller frees the trace. Fails as acd_body_place does, and with ACD_ERROR_ARGUMENT
    /// before any report.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_trace_move(acd_move_checker* checker, acd_view* view,
        acd_body* body, in acd_move_report report, out acd_trace* trace, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_trace_move(acd_move_checker* checker, acd_view* view,
        acd_body* body, acd_move_report* report, acd_trace** trace, acd_error* error);

    /// <summary>ACD_ERROR_FORMAT for a link type that is not listed above.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_capture_create(in acd_capture_options options,
        out acd_capture* capture, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_capture_create(acd_capture_options* options,
        out acd_capture* capture, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_capture_create(acd_capture_options* options,
        acd_capture** capture, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_capture_free(acd_capture* capture);

    /// <summary>From now on each position that a client reports is judged, as by acd_check_move,
    /// with the skills that the server has sent it, or else those of `body`. Teleports and
    /// corrections are allowed for. The view must outlive the capture. `body` and `options` may be
    /// NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_capture_check_moves(acd_capture* capture, acd_view* view,
        in acd_body_options body, in acd_move_check_options options,
        delegate* unmanaged[Cdecl]<void*, acd_refused_move*, void> refused, void* user,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_capture_check_moves(acd_capture* capture, acd_view* view,
        in acd_body_options body, acd_move_check_options* options, delegate* unmanaged[Cdecl]<void*,
        acd_refused_move*, void> refused, void* user, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_capture_check_moves(acd_capture* capture, acd_view* view,
        acd_body_options* body, acd_move_check_options* options, delegate* unmanaged[Cdecl]<void*,
        acd_refused_move*, void> refused, void* user, acd_error* error);

    /// <summary>Takes the next frame, with its time in seconds. Fails only for lack of
    /// memory.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_capture_add(acd_capture* capture, double time, void* bytes,
        nuint size, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_capture_add(acd_capture* capture, double time, void* bytes,
        nuint size, acd_error* error);

    /// <summary>Delivers the messages that still wait behind a lost one. `totals` may be
    /// NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_capture_finish(acd_capture* capture,
        out acd_capture_totals totals, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_capture_finish(acd_capture* capture,
        acd_capture_totals* totals, acd_error* error);

    /// <summary>It starts with no landblocks. `options` may be NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_walkmap_create(acd_world* world,
        in acd_walkmap_options options, out acd_walkmap* map, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_walkmap_create(acd_world* world,
        acd_walkmap_options* options, out acd_walkmap* map, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_walkmap_create(acd_world* world,
        acd_walkmap_options* options, acd_walkmap** map, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_walkmap_free(acd_walkmap* map);

    /// <summary>`landblocks` holds any id in each of up to 1024 landblocks, in any order. Those
    /// that the map has are kept, new ones are mapped now, and the rest are dropped. On failure it
    /// stays as it was.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_walkmap_set_landblocks(acd_walkmap* map, uint* landblocks,
        nuint count, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_walkmap_set_landblocks(acd_walkmap* map, uint* landblocks,
        nuint count, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_walk_query_create(acd_world* world,
        out acd_walk_query* query, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_walk_query_create(acd_world* world, acd_walk_query** query,
        acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_walk_query_free(acd_walk_query* query);

    /// <summary>Whether the body can walk from the one place to the other, without leaving the
    /// map.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_walk_reaches(acd_walk_query* query, acd_walkmap* map,
        in acd_position from, in acd_position to, byte* reaches, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_walk_reaches(acd_walk_query* query, acd_walkmap* map,
        acd_position* from, acd_position* to, byte* reaches, acd_error* error);

    /// <summary>A place where the body stands, to which it can walk without going farther than
    /// `radius` from `from`; 0 is any distance. All such ground is about equally likely. `*seed` is
    /// any number, and is moved on.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_walk_random_place(acd_walk_query* query, acd_walkmap* map,
        in acd_position from, float radius, ulong* seed, out acd_position place,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_walk_random_place(acd_walk_query* query, acd_walkmap* map,
        acd_position* from, float radius, ulong* seed, acd_position* place, acd_error* error);

    /// <summary>`route-&gt;corners` lasts until `query` is next used.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_walk_quick_route(acd_walk_query* query, acd_walkmap* map,
        in acd_position from, in acd_position to, out acd_quick_route route, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_walk_quick_route(acd_walk_query* query, acd_walkmap* map,
        acd_position* from, acd_position* to, acd_quick_route* route, acd_error* error);

    /// <summary>`options` may be NULL. Free it before the maps that it has been used
    /// with.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_chase_create(acd_world* world, in acd_chase_options options,
        out acd_chase* chase, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_chase_create(acd_world* world, acd_chase_options* options,
        out acd_chase* chase, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_chase_create(acd_world* world, acd_chase_options* options,
        acd_chase** chase, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_chase_free(acd_chase* chase);

    /// <summary>Sets the input of each body that has an order, for a step of `dt` seconds, above 0
    /// and up to 1. `bodies` is as for acd_crowd_step, and `chasers` and `inputs` have an element
    /// for each. The same calls give the same inputs on every platform.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_chase_steer(acd_chase* chase, acd_body* bodies, nuint count,
        out acd_chaser chasers, float dt, out acd_input inputs, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_chase_steer(acd_chase* chase, acd_body* bodies, nuint count,
        acd_chaser* chasers, float dt, acd_input* inputs, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_chase_get_usage(acd_chase* chase, out acd_chase_usage usage);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_chase_get_usage(acd_chase* chase, acd_chase_usage* usage);

    // acd_work_fn:
    // Lends the caller's own threads. It must call `work(job, i)` once for each i below `count`, on
    // any threads, in any order or one after another, and return when all have returned.

    /// <summary>`options` may be NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_crowd_create(acd_world* world, in acd_crowd_options options,
        out acd_crowd* crowd, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_crowd_create(acd_world* world, acd_crowd_options* options,
        out acd_crowd* crowd, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_crowd_create(acd_world* world, acd_crowd_options* options,
        acd_crowd** crowd, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_crowd_free(acd_crowd* crowd);

    /// <summary>Runs acd_body_step for `count` bodies that lie one after another, acd_body_size()
    /// bytes apart. `inputs` has an element for each, and so has `events` unless it is NULL.
    /// Between calls, bodies may be changed, added and taken out; it is quickest if most keep their
    /// index. A body whose step fails stays as it was, the others still move, and the error names
    /// the first. With `blocking`, two bodies with one id are an error, and either may be the one
    /// that is listed.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_crowd_step(acd_crowd* crowd, acd_body* bodies, nuint count,
        in acd_input inputs, float dt, out acd_step_events events, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_crowd_step(acd_crowd* crowd, acd_body* bodies, nuint count,
        acd_input* inputs, float dt, acd_step_events* events, acd_error* error);

    /// <summary>acd_body_get_state for each of those bodies, for languages in which a call costs
    /// more than a step.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_crowd_get_states(acd_body* bodies, nuint count,
        out acd_body_state states);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_crowd_get_states(acd_body* bodies, nuint count,
        acd_body_state* states);

    /// <summary>Decodes every record, and reports totals, how near the files come to each fixed
    /// limit, bytes left over and faults: the records and the parts of a directory that cannot be
    /// read. Faults do not make the call fail. `path` is the data folder or a file in it. `options`
    /// and `fault_count` may be NULL. Free `*report` with acd_free.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_check_data([MarshalAs(Utf8)] string? path,
        in acd_data_options options, out byte* report, out nuint fault_count, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_check_data([MarshalAs(Utf8)] string? path,
        acd_data_options* options, out byte* report, out nuint fault_count, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_check_data(byte* path, acd_data_options* options,
        byte** report, nuint* fault_count, acd_error* error);

    /// <summary>Reports the fields of the record with this id, from each file that has one, or
    /// fails with ACD_ERROR_NOT_FOUND. The other arguments are as above.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_inspect_record([MarshalAs(Utf8)] string? path, uint id,
        in acd_data_options options, out byte* report, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_inspect_record([MarshalAs(Utf8)] string? path, uint id,
        acd_data_options* options, out byte* report, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_inspect_record(byte* path, uint id,
        acd_data_options* options, byte** report, acd_error* error);

    /// <summary>`view` resolves the script's locations. "-" is standard input, and a `path` that
    /// ends in .nav, .met or .af is a VTank route, to be followed for one lap. `options` may be
    /// NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_read(acd_view* view, [MarshalAs(Utf8)] string? path,
        in acd_script_read_options options, out acd_script* script, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_read(acd_view* view, [MarshalAs(Utf8)] string? path,
        acd_script_read_options* options, out acd_script* script, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_read(acd_view* view, byte* path,
        acd_script_read_options* options, acd_script** script, acd_error* error);

    /// <summary>The same from UTF-8 text. Messages call it `name`.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_parse(acd_view* view, [MarshalAs(Utf8)] string? text,
        [MarshalAs(Utf8)] string? name, out acd_script* script, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_parse(acd_view* view, byte* text, byte* name,
        acd_script** script, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_script_free(acd_script* script);

    /// <summary>Refuses a script that needs a server, or that does not say where to start a player
    /// who is nowhere yet.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_check_offline(acd_script* script,
        byte already_placed, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_check_offline(acd_script* script,
        byte already_placed, acd_error* error);

    /// <summary>Refuses a script that says what a server cannot take.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_check_live(acd_script* script, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_check_live(acd_script* script, acd_error* error);

    /// <summary>A route that was found, as the text of a script that walks it with the body,
    /// skills, rules and traveller that it was planned with. `scene` is that of its player. Free
    /// `*text` with acd_free.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_text_of_route(acd_route* route, acd_scene* scene,
        out byte* text, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_text_of_route(acd_route* route, acd_scene* scene,
        byte** text, acd_error* error);

    // What a script's `with` lines can set.
    public const int ACD_WITH_RUN = 1;
    public const int ACD_WITH_JUMP = 2;
    public const int ACD_WITH_BURDEN = 4;
    public const int ACD_WITH_RULES = 8;
    public const int ACD_WITH_SETUP = 16;
    public const int ACD_WITH_MOTION_TABLE = 32;
    public const int ACD_WITH_SCALE = 64;
    public const int ACD_WITH_LEVEL = 128;

    /// <summary>Runs a script offline, to its end. ACD_ERROR_BLOCKED, naming the line, for any
    /// outcome but ACD_SCRIPT_DONE. `options` may be NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_run(acd_script* script, acd_player* player,
        in acd_script_options options, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_run(acd_script* script, acd_player* player,
        acd_script_options* options, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_run(acd_script* script, acd_player* player,
        acd_script_options* options, acd_error* error);

    /// <summary>It is for one run by one player. `script` must outlive it. `options` may be
    /// NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_runner_create(acd_script* script,
        in acd_script_options options, out acd_script_runner* runner, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_runner_create(acd_script* script,
        acd_script_options* options, out acd_script_runner* runner, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_script_runner_create(acd_script* script,
        acd_script_options* options, acd_script_runner** runner, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_script_runner_free(acd_script_runner* runner);

    /// <summary>An acd_pilot_fn for an acd_script_runner. Once the script has ended it leaves the
    /// player alone.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_script_runner_steer(void* runner, acd_player* player);

    /// <summary>What `state` points to lasts until the runner next steers or is freed.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_script_runner_get_state(acd_script_runner* runner,
        out acd_script_state state);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_script_runner_get_state(acd_script_runner* runner,
        acd_script_state* state);

    // The colours of a map, for its legend.
    /// <summary>Walls and ledges.</summary>
    public const int ACD_COLOR_INK = 2106412;
    /// <summary>Where there is nothing.</summary>
    public const int ACD_COLOR_PAPER = 16052972;
    public const int ACD_COLOR_LAND = 12376480;
    public const int ACD_COLOR_WATER = 10274792;
    public const int ACD_COLOR_FLOOR = 15917750;
    public const int ACD_COLOR_OBJECT = 12894392;
    public const int ACD_COLOR_STEEP = 8021590;
    public const int ACD_COLOR_UNREACHABLE = 15633540;
    public const int ACD_COLOR_PATH = 1202390;
    /// <summary>This and the next two are the world's.</summary>
    public const int ACD_COLOR_SEA = 8696537;
    public const int ACD_COLOR_HIGHLAND = 13216124;
    public const int ACD_COLOR_HOP = 6953882;

    /// <summary>Each of these leaves out what falls outside the picture. `opacity` is from 0 to
    /// 1.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_draw_box(in acd_picture picture, acd_pixel_box box, uint color,
        float opacity);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_draw_box(acd_picture* picture, acd_pixel_box box, uint color,
        float opacity);

    /// <summary>With round ends, so that it also makes a disc.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_draw_line(in acd_picture picture, acd_pixel from, acd_pixel to,
        in acd_pen pen);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_draw_line(acd_picture* picture, acd_pixel from, acd_pixel to,
        acd_pen* pen);

    /// <summary>A disc with a white rim.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_draw_mark(in acd_picture picture, acd_pixel at, in acd_pen pen);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_draw_mark(acd_picture* picture, acd_pixel at, acd_pen* pen);

    /// <summary>`landblocks` holds any id in each of up to 256 landblocks, in any order. The map
    /// does not need the world afterwards. `options` may be NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_create(acd_world* world, uint* landblocks, nuint count,
        in acd_map_options options, out acd_map* map, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_create(acd_world* world, uint* landblocks, nuint count,
        acd_map_options* options, out acd_map* map, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_create(acd_world* world, uint* landblocks, nuint count,
        acd_map_options* options, acd_map** map, acd_error* error);

    /// <summary>The whole world as one floor, from the land's records alone. With a NULL `world` it
    /// is a plain ground, and `scene`, which may be NULL too, says where the dungeons are. The
    /// radius of `options` may be up to 50000, and its default is 2400.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_create_world(acd_world* world, acd_scene* scene,
        in acd_map_options options, out acd_map* map, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_create_world(acd_world* world, acd_scene* scene,
        acd_map_options* options, out acd_map* map, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_create_world(acd_world* world, acd_scene* scene,
        acd_map_options* options, acd_map** map, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_map_free(acd_map* map);

    /// <summary>From now on, the rooms that the audit's body should have entered and did not are
    /// tinted.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_map_add_audit(acd_map* map, in acd_audit audit);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_map_add_audit(acd_map* map, acd_audit* audit);

    /// <summary>By index from 0; NULL past the last. They last as long as the map. Of one place the
    /// ground comes first, and then the floors from the top down.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_map_floor* acd_map_get_floor(acd_map* map, nuint index);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_map_room* acd_map_get_room(acd_map* map, nuint index);

    /// <summary>The index of the floor that shows a position, or -1.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern int acd_map_find_floor(acd_map* map, in acd_position position);
    [DllImport(Library, CallingConvention = C)]
    public static extern int acd_map_find_floor(acd_map* map, acd_position* position);

    /// <summary>Makes a viewport of a whole floor, all but its `picture.pixels`. `size` is the
    /// longer side in pixels, up to 16384, or 0 for 1200. A floor under 40 m across gets a smaller
    /// picture.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_fit(acd_map* map, int floor, uint size,
        out acd_map_viewport viewport, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_fit(acd_map* map, int floor, uint size,
        acd_map_viewport* viewport, acd_error* error);

    /// <summary>Paints the whole picture: surfaces, ledges and walls.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_draw(acd_map* map, in acd_map_viewport viewport,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_draw(acd_map* map, acd_map_viewport* viewport,
        acd_error* error);

    /// <summary>Where a position falls, whatever its floor. That may be outside the
    /// picture.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_pixel acd_map_pixel(in acd_map_viewport viewport,
        in acd_position position);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_pixel acd_map_pixel(acd_map_viewport* viewport,
        acd_position* position);

    /// <summary>The other way: the place to stand that a pixel shows, which is never a roof. On the
    /// world's map its height is 0. False if there is none.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_map_locate(acd_map* map, in acd_map_viewport viewport,
        acd_pixel pixel, out acd_position position);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_map_locate(acd_map* map, acd_map_viewport* viewport,
        acd_pixel pixel, acd_position* position);

    // acd_map_mark_fn:
    // `mark` lasts during the call, and its text as long as the scene or the path.

    /// <summary>Visits the scene's objects, arrivals, towns and places that are on the map. Of the
    /// world's, only the towns and the portals that work, and nothing is loaded.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_list_marks(acd_map* map, acd_scene* scene,
        delegate* unmanaged[Cdecl]<void*, acd_map_mark*, void> visit, void* user,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_list_marks(acd_map* map, acd_scene* scene,
        delegate* unmanaged[Cdecl]<void*, acd_map_mark*, void> visit, void* user, acd_error* error);

    /// <summary>NULL past the last kind.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_mark_look* acd_mark_get_look(acd_mark_kind kind);

    /// <summary>The symbol of a mark, hollow if it is hidden. `zoom` is 1 for the width of its
    /// look.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_draw_symbol(in acd_picture picture, acd_pixel at,
        in acd_map_mark mark, float zoom);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_draw_symbol(acd_picture* picture, acd_pixel at,
        acd_map_mark* mark, float zoom);

    /// <summary>Tints what a mark covers.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_map_draw_cover(in acd_map_viewport viewport,
        in acd_map_mark mark);
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_map_draw_cover(acd_map_viewport* viewport, acd_map_mark* mark);

    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_create(out acd_map_path* path,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_create(acd_map_path** path, acd_error* error);

    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_map_path_free(acd_map_path* path);

    /// <summary>Adds one tick. A step of 4 m or more is taken for a teleport, and leaves a
    /// gap.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_add(acd_map_path* path, in acd_body_state body,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_add(acd_map_path* path, acd_body_state* body,
        acd_error* error);

    /// <summary>Replays a trace, and adds every tick.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_add_trace(acd_map_path* path, acd_world* world,
        acd_trace* trace, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_add_trace(acd_map_path* path, acd_world* world,
        acd_trace* trace, acd_error* error);

    /// <summary>Adds the legs of a route that was found, as straight lines, and a mark for each of
    /// its steps.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_add_route(acd_map_path* path, acd_route* route,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_add_route(acd_map_path* path, acd_route* route,
        acd_error* error);

    /// <summary>Runs a script offline to its end, and adds every tick, a node for each line that
    /// moves the body, and a failed leg where it fails.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_add_script(acd_map_path* path,
        acd_script_runner* runner, acd_player* player, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_add_script(acd_map_path* path,
        acd_script_runner* runner, acd_player* player, acd_error* error);

    /// <summary>Adds the nodes of a VTank route and the legs between them, with what acd_nav_check
    /// says of each.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_add_nav(acd_map_path* path, acd_world* world,
        in acd_nav nav, in acd_player_options player, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_add_nav(acd_map_path* path, acd_world* world,
        acd_nav* nav, acd_player_options* player, acd_error* error);

    /// <summary>For a path of ticks that teleports: adds a step for each teleport and for its end.
    /// `scene`, which may be NULL, names the portals.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_add_steps(acd_map_path* path, acd_scene* scene,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_path_add_steps(acd_map_path* path, acd_scene* scene,
        acd_error* error);

    /// <summary>Visits the landblocks that it passes, in order; one that it comes back to,
    /// again.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_map_path_list_landblocks(acd_map_path* path,
        delegate* unmanaged[Cdecl]<void*, uint, void> visit, void* user);

    /// <summary>Visits all its marks. On the world's map each dungeon is a stop between the places
    /// before and after it, the marks inside it lie there, and nodes are left out. `map` may be
    /// NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_map_path_list_marks(acd_map_path* path, acd_map* map,
        delegate* unmanaged[Cdecl]<void*, acd_map_mark*, void> visit, void* user);

    /// <summary>Visits the straight legs of the VTank routes that were added. `verdict` is
    /// ACD_MARK_NODE, and a leg with a problem comes again with the kind of its mark.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_map_path_list_legs(acd_map_path* path,
        delegate* unmanaged[Cdecl]<void*, acd_position*, acd_position*, acd_mark_kind, void> visit,
        void* user);

    /// <summary>Keeps the floors that these paths pass, in the order that they do, and of open
    /// country the part near them. A map that none passes stays as it is.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_crop(acd_map* map, acd_map_path** paths, nuint count,
        out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_map_crop(acd_map* map, acd_map_path** paths, nuint count,
        acd_error* error);

    /// <summary>Draws it from a square to a ring, dotted in the air, and on the world's map with
    /// its hops dashed. Returns whether any of it is on that floor.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_map_draw_path(acd_map* map, in acd_map_viewport viewport,
        acd_map_path* path, in acd_pen pen);
    [DllImport(Library, CallingConvention = C)]
    public static extern byte acd_map_draw_path(acd_map* map, acd_map_viewport* viewport,
        acd_map_path* path, acd_pen* pen);

    /// <summary>Creatures and players stop it too.</summary>
    public const int ACD_CAST_CREATURES = 1;
    /// <summary>Terrain and polygons stop it only from the front.</summary>
    public const int ACD_CAST_FRONTS = 2;
    /// <summary>It passes what ACE's bodies do, such as a wall over a cell's border.</summary>
    public const int ACD_CAST_AS_ACE = 4;
    /// <summary>It goes into water as far as feet do.</summary>
    public const int ACD_CAST_UNDER_WATER = 8;

    /// <summary>Sends a ray or a sphere straight from one point to another, up to 10 km away, and
    /// finds the first terrain, water, wall or object that it meets from either side. It passes
    /// what is ethereal, and may slide along or leave what it touches at the start. Of `to` only
    /// the point counts, not the room. `options` may be NULL. ACD_ERROR_NOT_FOUND if the data lacks
    /// the cell of `from`.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_cast(acd_view* view, in acd_position from,
        in acd_position to, in acd_cast_options options, out acd_hit hit, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_cast(acd_view* view, in acd_position from,
        in acd_position to, acd_cast_options* options, out acd_hit hit, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_cast(acd_view* view, acd_position* from, acd_position* to,
        acd_cast_options* options, acd_hit* hit, acd_error* error);

    /// <summary>ACE's test of sight between two objects of the view's layer: whether an arrow, sent
    /// from the top of one to the top of the other, hits it. Other creatures do not block it.
    /// ACD_ERROR_NOT_FOUND if the layer lacks either.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_can_see(acd_view* view, uint viewer, uint target,
        byte* visible, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_can_see(acd_view* view, uint viewer, uint target,
        byte* visible, acd_error* error);

    /// <summary>The nearest place within `reach` metres (up to 20) of `position` at which this body
    /// fits, and stands on walkable ground. Places are tried about a radius of the body apart. The
    /// way there is not checked. The body need not be placed. ACD_ERROR_NOT_FOUND if there is
    /// none.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_find_standing_place(acd_view* view, acd_body* body,
        in acd_position position, float reach, out acd_position found, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_find_standing_place(acd_view* view, acd_body* body,
        acd_position* position, float reach, acd_position* found, acd_error* error);

    // acd_journey_step_fn:
    // What `step` points to lasts during the call.

    /// <summary>Visits none unless the route was found.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern void acd_route_list_steps(acd_route* route,
        delegate* unmanaged[Cdecl]<void*, acd_journey_step*, void> visit, void* user);

    /// <summary>Where a journey to or from a whole landblock ends: where a portal leads, or else on
    /// open ground near its middle, or in its first room. `scene` may be NULL.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_place_in_landblock(acd_scene* scene, acd_view* view,
        uint landblock, out acd_position position, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_place_in_landblock(acd_scene* scene, acd_view* view,
        uint landblock, acd_position* position, acd_error* error);

    /// <summary>The fewest portals from one landblock to another, as if each portal of a landblock
    /// could be reached and no landblock could be left on foot. `traveller` may be NULL. Free
    /// `*chain` with acd_free.</summary>
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_fewest_portals(acd_scene* scene, acd_traveller* traveller,
        uint from, uint to, out acd_portal_chain* chain, out acd_error error);
    [DllImport(Library, CallingConvention = C)]
    public static extern acd_status acd_fewest_portals(acd_scene* scene, acd_traveller* traveller,
        uint from, uint to, acd_portal_chain** chain, acd_error* error);
}
