"""The C interface, under its C names. include/acdream/base.h gives its conventions."""
# Written by tools/bindings/generate from the headers. Do not edit.

from __future__ import annotations

import ctypes as c
from typing import Any

# The result, then the parameters.
FUNCTIONS: dict[str, list[Any]] = {}

# The length of a player's tick: the float nearest to 1/30 s. It never changes, so bindings copy it.
ACD_TICK = c.c_float(0.033333335).value

ACD_CAMERA_RADIUS = c.c_float(0.3).value

# For `record_ticks`.
ACD_RECORD_ALL = 0xFFFFFFFF

acd_status = c.c_int
ACD_OK = 0
# The call was wrong, or a value is out of range.
ACD_ERROR_ARGUMENT = 1
# A file could not be read or written.
ACD_ERROR_IO = 2
# Input is damaged, or not what it should be.
ACD_ERROR_FORMAT = 3
# No such record, cell or object.
ACD_ERROR_NOT_FOUND = 4
ACD_ERROR_MEMORY = 5
# There is no room, or it is out of reach.
ACD_ERROR_BLOCKED = 6
# A server said no, or ended the connection.
ACD_ERROR_REFUSED = 7
# A server did not answer.
ACD_ERROR_TIMEOUT = 8

# Filled in when a call fails, and meaningless otherwise. Wherever one is asked for, NULL is
# allowed.
class acd_error(c.Structure):
    _fields_ = [
        ("status", acd_status),
        # One line for people: the file, the place in it and the cause.
        ("message", c.c_char * 1020),
    ]

class acd_vec3(c.Structure):
    _fields_ = [
        ("x", c.c_float),
        ("y", c.c_float),
        ("z", c.c_float),
    ]

# A rotation. Placing a body or an object normalises it, and takes all zero as facing north.
class acd_quat(c.Structure):
    _fields_ = [
        ("w", c.c_float),
        ("x", c.c_float),
        ("y", c.c_float),
        ("z", c.c_float),
    ]

# The signed distance of a point p is dot(normal, p) + d.
class acd_plane(c.Structure):
    _fields_ = [
        ("normal", acd_vec3),
        ("d", c.c_float),
    ]

# `cell` is 0xXXYYCCCC: landblock XXYY, then a land cell (1 to 0x40) or a room (from 0x100).
# `origin` is between the feet, measured from the south-west corner of that landblock, whose side is
# 192 m. Outdoors, placing a body finds the right cell, so a position is moved by its `origin`.
class acd_position(c.Structure):
    _fields_ = [
        ("cell", c.c_uint32),
        ("origin", acd_vec3),
        ("rotation", acd_quat),
    ]

# Receives one line of text, without its line end, valid during the call.
acd_line_fn = c.CFUNCTYPE(None, c.c_void_p, c.c_char_p)

# The library's version, as "major.minor.patch". The text is constant.
FUNCTIONS["acd_version"] = [c.c_char_p]

# Frees text or an array from a call that says to.
FUNCTIONS["acd_free"] = [None, c.c_void_p]

# A heading is in degrees clockwise from north; the one returned is from 0 up to 360. That of a
# direction ignores its z.
FUNCTIONS["acd_rotation_of_heading"] = [acd_quat, c.c_float]

FUNCTIONS["acd_heading_of_rotation"] = [c.c_float, acd_quat]

FUNCTIONS["acd_heading_of_direction"] = [c.c_float, acd_vec3]

# The vector from one position to another, across landblocks.
FUNCTIONS["acd_position_offset"] = [acd_vec3, c.POINTER(acd_position), c.POINTER(acd_position)]

# All zero is the `ace` preset: ACE's engine to the bit. A NULL `rules` in options is `retail`
# instead. Take a preset from acd_parse_rules; each field can then be set alone.
class acd_rules(c.Structure):
    _fields_ = [
        # The retail client's side of the known differences. The client's rims and slides: it glides
        # where ACE loses the step.
        ("glide", c.c_bool),
        # Test only the cells that the body touches now.
        ("fresh_cells", c.c_bool),
        # Objects in listed order; no slips in the cylinder rules.
        ("retail_shapes", c.c_bool),
        # The world is built as the client does, and solid wherever it reaches.
        ("full_reach", c.c_bool),
        # Placement pushes a buried body out of a wall, not deeper in.
        ("free_buried", c.c_bool),
        # Burden and stamina limit running and jumping; retail's bars to a jump.
        ("retail_limits", c.c_bool),
        # Our own. Nobody hangs for ever on a steep face or in a trough.
        ("unstick", c.c_bool),
        # A walker goes over a drop instead of being held at its rim.
        ("over_ledges", c.c_bool),
        # For a Setup whose step-up height is 0.
        ("default_step_up", c.c_float),
        # In m/s/s. Default 9.8.
        ("gravity", c.c_float),
        # If not 0, every jump leaves at once at this many m/s.
        ("jump_speed", c.c_float),
        # The share of ground speed that keys add in the air.
        ("air_steering", c.c_float),
        # The client's side again: its quanta, its least move, and sledding.
        ("retail_ticks", c.c_bool),
        ("reserved", c.c_uint8 * 23),
    ]

# Reads a preset (retail, ace or arcade) and any changes to it: "ace,glide=1,gravity=5".
FUNCTIONS["acd_parse_rules"] = [acd_status, c.c_char_p, c.POINTER(acd_rules), c.POINTER(acd_error)]

# Read-only and shared: any number of threads may use one world at once. Landblocks load when they
# are first needed and are dropped under a budget.
class acd_world(c.Structure): ...

# One thread's hold on the landblocks around a place. Calls that take a view move the hold when they
# must, which is the only time that they lock, allocate or wait.
class acd_view(c.Structure): ...

class acd_world_options(c.Structure):
    _fields_ = [
        # Told once of each damaged record, which then counts as absent, and once of each fixed
        # limit that is passed. It may be called from the loading thread or one that steps, never
        # from two at once, and must not call the library.
        ("warn", acd_line_fn),
        ("warn_user", c.c_void_p),
        # For landblocks that no view holds. Default 32 MiB.
        ("budget_kb", c.c_uint32),
        # Start a thread that loads ahead of players.
        ("background_loading", c.c_bool),
        ("reserved", c.c_uint8 * 43),
    ]

# `folder` holds client_portal.dat and client_cell_1.dat, and perhaps a places.json. `options` may
# be NULL.
FUNCTIONS["acd_world_open"] = [acd_status, c.c_char_p, c.POINTER(acd_world_options),
    c.POINTER(c.POINTER(acd_world)), c.POINTER(acd_error)]

# First free all that was made from the world, down to routes and followers.
FUNCTIONS["acd_world_close"] = [None, c.POINTER(acd_world)]

class acd_world_usage(c.Structure):
    _fields_ = [
        # In memory now.
        ("landblock_bytes", c.c_uint64),
        # Shapes and motion tables, which stay until the world closes.
        ("model_bytes", c.c_uint64),
        # Landblocks loaded so far.
        ("loads", c.c_uint64),
        # Times a view had to load a landblock itself, or wait for one.
        ("waits", c.c_uint64),
        ("reserved", c.c_uint64 * 4),
    ]

# Of memory, at this moment.
FUNCTIONS["acd_world_get_usage"] = [None, c.POINTER(acd_world), c.POINTER(acd_world_usage)]

# The names of places.json, by index from 0; NULL past the last. They last as long as the world.
FUNCTIONS["acd_world_place_name"] = [c.c_char_p, c.POINTER(acd_world), c.c_size_t]

# Whether the data has land or rooms in the landblock that holds this id. Loads nothing.
FUNCTIONS["acd_world_has_landblock"] = [c.c_bool, c.POINTER(acd_world), c.c_uint32]

# A view holds nothing until it is used. Bodies far apart are quickest with a view each.
FUNCTIONS["acd_view_create"] = [acd_status, c.POINTER(acd_world), c.POINTER(c.POINTER(acd_view)),
    c.POINTER(acd_error)]

FUNCTIONS["acd_view_free"] = [None, c.POINTER(acd_view)]

# Keep the cell id of a /loc, right or wrong, as a server would.
ACD_LOCATION_AS_WRITTEN = 1

# Reads a /loc line, map coordinates (which get the terrain's height) or the name of a place. A room
# id that does not hold the point is replaced by one of that landblock that does. Map coordinates or
# a land cell's id, with a point inside a building or a cave, give the room there. `flags` is 0 or
# ACD_LOCATION_AS_WRITTEN. Any other text, a misspelt name too, is a FORMAT error.
FUNCTIONS["acd_parse_location"] = [acd_status, c.POINTER(acd_view), c.c_char_p, c.c_uint32,
    c.POINTER(acd_position), c.POINTER(acd_error)]

# The terrain above or below a position, ignoring water and buildings. Either output may be NULL.
# ACD_ERROR_NOT_FOUND where the data has no land.
FUNCTIONS["acd_find_terrain"] = [acd_status, c.POINTER(acd_view), c.POINTER(acd_position),
    c.POINTER(c.c_float), c.POINTER(acd_plane), c.POINTER(acd_error)]

acd_surface = c.c_int
ACD_SURFACE_NONE = 0
ACD_SURFACE_TERRAIN = 1
ACD_SURFACE_ROOM = 2
ACD_SURFACE_BUILDING = 3
ACD_SURFACE_OBJECT = 4

class acd_floor(c.Structure):
    _fields_ = [
        # Where the bottom of the sphere comes to rest.
        ("rest", acd_position),
        # In the coordinates of `rest`.
        ("plane", acd_plane),
        ("surface", acd_surface),
        # Of a building or an object, or a room's Environment.
        ("model", c.c_uint32),
        # Its id in the data; -1 for terrain, spheres and cylinders.
        ("polygon", c.c_int32),
        ("reserved", c.c_uint32 * 6),
    ]

# Lowers a sphere whose bottom is at `position` by up to `depth` (at most 1000), and says what
# walkable surface it meets, which may be one that it only just touches. ACD_ERROR_NOT_FOUND if
# there is none. For checking spawns and destinations: a step finds its own ground.
FUNCTIONS["acd_find_floor"] = [acd_status, c.POINTER(acd_view), c.POINTER(acd_position), c.c_float,
    c.c_float, c.POINTER(acd_floor), c.POINTER(acd_error)]

# An opening of a room: a doorway, a window or a stairwell.
class acd_cell_portal(c.Structure):
    _fields_ = [
        # In the landblock's coordinates. Zero if its polygon is unusable.
        ("plane", acd_plane),
        # The room.
        ("owner", c.c_uint32),
        # The room beyond, or 0 for outdoors.
        ("target", c.c_uint32),
        # 1 if the owner lies where the plane's distance is positive, else 0.
        ("owner_side", c.c_uint32),
        ("reserved", c.c_uint32 * 5),
    ]

acd_cell_portal_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_cell_portal))

# Calls `visit` for each opening of a room, in stored order.
FUNCTIONS["acd_list_cell_portals"] = [acd_status, c.POINTER(acd_view), c.c_uint32,
    acd_cell_portal_fn, c.c_void_p, c.POINTER(acd_error)]

class acd_scenery(c.Structure):
    _fields_ = [
        # A Setup or GfxObj.
        ("model", c.c_uint32),
        ("position", acd_position),
        ("scale", c.c_float),
        ("reserved", c.c_uint32 * 4),
    ]

acd_scenery_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_scenery))

# Calls `visit` for each tree, bush and stone of the landblock that holds the id `landblock`, in the
# order generated. ACD_ERROR_NOT_FOUND if the data lacks that landblock.
FUNCTIONS["acd_list_scenery"] = [acd_status, c.POINTER(acd_world), c.c_uint32, acd_scenery_fn,
    c.c_void_p, c.POINTER(acd_error)]

# The same under other rules than retail, since ACE tilts some objects differently.
FUNCTIONS["acd_list_scenery_under"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_rules),
    c.c_uint32, acd_scenery_fn, c.c_void_p, c.POINTER(acd_error)]

# A convex polygon that bodies collide with, in the coordinates of `cell`'s landblock.
class acd_face(c.Structure):
    _fields_ = [
        ("surface", acd_surface),
        ("cell", c.c_uint32),
        ("normal", acd_vec3),
        ("corner_count", c.c_uint32),
        # Valid during the call.
        ("corners", c.POINTER(acd_vec3)),
        # Level enough to stand on.
        ("walkable", c.c_bool),
        ("water", c.c_bool),
        ("reserved", c.c_uint8 * 22),
    ]

acd_face_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_face))

# Calls `visit` for each face of a landblock, cell by cell, as for a map. An object comes with every
# cell that it reaches into. A cylinder or a sphere is one level face, at its top.
FUNCTIONS["acd_list_faces"] = [acd_status, c.POINTER(acd_world), c.c_uint32, acd_face_fn,
    c.c_void_p, c.POINTER(acd_error)]

acd_probe_kind = c.c_int
# A sub-step begins; `point` is where it aims.
ACD_PROBE_TRIAL = 1
# `cell` was tested, with `verdict`.
ACD_PROBE_CELL = 2
# A surface stood in the way, with the normal of `plane`.
ACD_PROBE_HIT = 3
# A room was searched for a floor, `depth` down from `point`.
ACD_PROBE_FLOOR_SEARCH = 4
# `plane` became the contact plane.
ACD_PROBE_CONTACT = 5
# The rule that `note` names was applied.
ACD_PROBE_RULE = 6
# The sub-step was accepted, or rejected with `verdict`.
ACD_PROBE_SETTLED = 7

acd_verdict = c.c_int
ACD_VERDICT_OK = 0
ACD_VERDICT_COLLIDED = 1
# Something was moved or changed; it is tested again.
ACD_VERDICT_ADJUSTED = 2
# Moved along an obstacle; it is tested again.
ACD_VERDICT_SLID = 3

# One reason why a step went as it did. Coordinates are those of `cell`'s landblock.
class acd_probe(c.Structure):
    _fields_ = [
        ("kind", acd_probe_kind),
        ("verdict", acd_verdict),
        ("cell", c.c_uint32),
        # The centre of the lower sphere.
        ("point", acd_vec3),
        # ACD_SURFACE_NONE after a search that found nothing.
        ("surface", acd_surface),
        # These two are as in acd_floor.
        ("model", c.c_uint32),
        ("polygon", c.c_int32),
        ("plane", acd_plane),
        ("depth", c.c_float),
        # Never NULL. For people: its wording may change.
        ("note", c.c_char_p),
        ("reserved", c.c_uint32 * 8),
    ]

acd_probe_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_probe))

# `probe` is called during every step, placement and floor query made with this view, and must not
# call the library. NULL turns it off.
FUNCTIONS["acd_view_set_probe"] = [None, c.POINTER(acd_view), acd_probe_fn, c.c_void_p]

# The objects that one client knows, laid over a world. Steps only read a layer, so views on many
# threads may share it as long as nobody changes it meanwhile.
class acd_layer(c.Structure): ...

# The game's physics state bits that matter to movement.
ACD_STATE_STATIC = 1
# Touched, but no obstacle.
ACD_STATE_ETHEREAL = 4
ACD_STATE_REPORT_COLLISIONS = 8
# With ETHEREAL: not even touched.
ACD_STATE_IGNORE_COLLISIONS = 16
ACD_STATE_GRAVITY = 1024
ACD_STATE_HIDDEN = 16384
# Collides by its parts, not its cylinders or spheres.
ACD_STATE_HAS_MESH = 65536
ACD_STATE_INELASTIC = 131072
# Touching it counts as hitting the world.
ACD_STATE_AS_ENVIRONMENT = 2097152
# Does not walk off drops.
ACD_STATE_EDGE_SLIDE = 4194304
# Slides down slopes, under the rule `retail_ticks`.
ACD_STATE_SLEDDING = 8388608
ACD_STATE_FROZEN = 16777216
# What a new body has.
ACD_STATE_WALKER = 4197384

# Players pass through each other, unless both are killers of one kind or either is solid.
acd_kind = c.c_int
# A body is a player, and an object a thing. Never given back.
ACD_KIND_DEFAULT = 0
ACD_KIND_PLAYER = 1
ACD_KIND_CREATURE = 2
ACD_KIND_THING = 3
ACD_KIND_PLAYER_KILLER = 4
ACD_KIND_PLAYER_KILLER_LITE = 5
ACD_KIND_SOLID_PLAYER = 6

class acd_object(c.Structure):
    _fields_ = [
        # Any number but 0. A body with the same id does not collide with it.
        ("id", c.c_uint32),
        # A Setup or GfxObj. 0 is an upright cylinder of radius 0.8 and height 2.5.
        ("setup", c.c_uint32),
        # ACD_STATE bits. With none it is a solid obstacle.
        ("state", c.c_uint32),
        # Default: a thing.
        ("kind", acd_kind),
        # Default 1.
        ("scale", c.c_float),
        ("position", acd_position),
        # With HAS_MESH its parts collide as in this frame of this Animation. Default: as its Setup
        # has them, which for the game's doors is ajar.
        ("animation", c.c_uint32),
        # With HAS_MESH its parts collide as in this frame of this Animation. Default: as its Setup
        # has them, which for the game's doors is ajar.
        ("frame", c.c_uint32),
        ("reserved", c.c_uint32 * 5),
    ]

acd_house_access = c.c_int
# As house 0 is set, which at first is open.
ACD_HOUSE_UNKNOWN = 0
ACD_HOUSE_OPEN = 1
ACD_HOUSE_CLOSED = 2

# It starts empty, and takes effect through acd_view_set_layer.
FUNCTIONS["acd_layer_create"] = [acd_status, c.POINTER(acd_world), c.POINTER(c.POINTER(acd_layer)),
    c.POINTER(acd_error)]

FUNCTIONS["acd_layer_free"] = [None, c.POINTER(acd_layer)]

# Adds an object, or moves and changes the one with that id. It stands exactly where it is put. On
# failure an object that was there stays as it was.
FUNCTIONS["acd_layer_put"] = [acd_status, c.POINTER(acd_layer), c.POINTER(acd_object),
    c.POINTER(acd_error)]

# Does nothing if there is no such object.
FUNCTIONS["acd_layer_remove"] = [None, c.POINTER(acd_layer), c.c_uint32]

# False if there is no such object.
FUNCTIONS["acd_layer_get"] = [c.c_bool, c.POINTER(acd_layer), c.c_uint32, c.POINTER(acd_object)]

# Says whether players may enter the cells that the data files give to `house`.
FUNCTIONS["acd_layer_set_house"] = [acd_status, c.POINTER(acd_layer), c.c_uint32, acd_house_access,
    c.POINTER(acd_error)]

# Steps made with `view` meet these objects from now on. NULL means none. The layer must be of the
# same world, and stay until the view is freed or given another.
FUNCTIONS["acd_view_set_layer"] = [None, c.POINTER(acd_view), c.POINTER(acd_layer)]

# Players on any threads may share one. Its world must stay open while it is in use.
class acd_scene(c.Structure): ...

acd_scene_role = c.c_int
ACD_SCENE_PORTAL = 0
ACD_SCENE_DOOR = 1
ACD_SCENE_CREATURE = 2
# Only `object.id` counts: the house, whose cells are closed.
ACD_SCENE_HOUSE = 3
ACD_SCENE_SWITCH = 4
ACD_SCENE_PLATE = 5
ACD_SCENE_HOTSPOT = 6
ACD_SCENE_LIFESTONE = 7
# A chest, a statue or a well.
ACD_SCENE_THING = 8

class acd_scene_item(c.Structure):
    _fields_ = [
        # "" if it has none.
        ("name", c.c_char_p),
        ("role", acd_scene_role),
        # Or 0.
        ("motion_table", c.c_uint32),
        # Ready for a layer; a door is closed. Ids count from 1.
        ("object", acd_object),
        # Of a portal.
        ("destination", acd_position),
        ("reserved", c.c_uint32 * 8),
    ]

# Reads a scene whole or not at all: a scene file, or a file or a folder of ACE's SQL. For a NULL
# `path` it is the scene.json beside the data files, or an empty scene if there is none.
FUNCTIONS["acd_scene_read"] = [acd_status, c.POINTER(acd_world), c.c_char_p,
    c.POINTER(c.POINTER(acd_scene)), c.POINTER(acd_error)]

FUNCTIONS["acd_scene_free"] = [None, c.POINTER(acd_scene)]

# The same from several files, folders and dumps of SQL, in order, so that later ones replace what
# earlier ones define. A table made by docs/scene.sql can stand alone in their place. What is left
# out is told to `warn`, which may be NULL. With a NULL `world` the scene can be listed, written and
# travelled by its portals, but not played in.
FUNCTIONS["acd_scene_read_files"] = [acd_status, c.POINTER(acd_world), c.POINTER(c.c_char_p),
    c.c_size_t, acd_line_fn, c.c_void_p, c.POINTER(c.POINTER(acd_scene)), c.POINTER(acd_error)]

# As a scene file. Free `*text` with acd_free.
FUNCTIONS["acd_scene_text"] = [acd_status, c.POINTER(acd_scene), c.POINTER(c.POINTER(c.c_char)),
    c.POINTER(acd_error)]

# Those two in one, for one path. Free `*scene_text` with acd_free.
FUNCTIONS["acd_scene_import"] = [acd_status, c.POINTER(acd_world), c.c_char_p, acd_line_fn,
    c.c_void_p, c.POINTER(c.POINTER(c.c_char)), c.POINTER(acd_error)]

# Adds the text of a scene, as from acd_live_export_scene, to a file, which need not be there yet.
# All that the file has is kept, but that a portal takes its new destination. A file that is no
# scene of this world is left alone, and is an error. A NULL `scene_text` only checks for that.
FUNCTIONS["acd_scene_merge"] = [acd_status, c.POINTER(acd_world), c.c_char_p, c.c_char_p,
    c.POINTER(acd_error)]

# By index from 0; NULL past the last, and when memory runs out. The scene owns it. The first call
# for an item loads the landblocks at both its ends, so go through a large scene by its entries.
FUNCTIONS["acd_scene_get"] = [c.POINTER(acd_scene_item), c.POINTER(acd_scene), c.c_size_t]

ACD_TRAIT_SOLID = 1
# It acts when it is touched,
ACD_TRAIT_TOUCH = 2
# and when it is used. A portal with neither is scenery.
ACD_TRAIT_USE = 4
# It acts, but no client is shown it.
ACD_TRAIT_HIDDEN = 8
# It ignores use and activation.
ACD_TRAIT_INERT = 16
# A door that opens only from behind, by its key, or by a link.
ACD_TRAIT_LOCKED = 32
ACD_TRAIT_PICKABLE = 64
# A door that starts so.
ACD_TRAIT_OPEN = 128
# A house's portal, which no route takes.
ACD_TRAIT_PRIVATE = 256
# A hotspot that deals its damage.
ACD_TRAIT_HOT = 512

# Whom a portal refuses, as bits.
ACD_BARS_ALL = 1
ACD_BARS_KILLERS = 2
ACD_BARS_LITE_KILLERS = 4
ACD_BARS_NON_KILLERS = 8
ACD_BARS_NON_OLTHOI = 64
ACD_BARS_OLTHOI = 128
ACD_BARS_DEATH_PENALTY = 256
ACD_BARS_NEW_ACCOUNTS = 512
ACD_BARS_NO_EXPANSION = 1024

# How the objects of one class behave.
class acd_traits(c.Structure):
    _fields_ = [
        # The class's number in ACE's database; 0 outside one.
        ("weenie", c.c_uint32),
        # ACD_TRAIT bits.
        ("flags", c.c_uint32),
        # The code of a door's key, or "".
        ("key", c.c_char_p),
        # The quest flag that a portal asks for, or "".
        ("flag", c.c_char_p),
        # For a use: the most between the two bodies.
        ("reach", c.c_float),
        # Until a door is as it was, or a switch works again.
        ("reset_seconds", c.c_float),
        # Of a portal; 0 is no limit.
        ("least_level", c.c_uint32),
        # Of a portal; 0 is no limit.
        ("most_level", c.c_uint32),
        # ACD_BARS bits.
        ("bars", c.c_uint32),
        # Of a hotspot: the most that it deals, and how often.
        ("damage", c.c_float),
        # Of a hotspot: the most that it deals, and how often.
        ("cycle_seconds", c.c_float),
        # The game's bits: 0x100 takes stamina, and 0x200 mana.
        ("damage_type", c.c_uint32),
        ("reserved", c.c_uint32 * 8),
    ]

# An object as the scene lists it. Its id, in a layer and in links, is its index plus 1.
class acd_scene_entry(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        # Never NULL.
        ("traits", c.POINTER(acd_traits)),
        ("activates", c.POINTER(c.c_uint32)),
        ("activators", c.POINTER(c.c_uint32)),
        ("activates_count", c.c_uint32),
        ("activator_count", c.c_uint32),
        ("role", acd_scene_role),
        # On the server, or 0. Of a house, its id.
        ("guid", c.c_uint32),
        # As written; a destination in cell 0 is none.
        ("position", acd_position),
        # As written; a destination in cell 0 is none.
        ("destination", acd_position),
        # A generator makes it, so it may be absent.
        ("spawned", c.c_bool),
        ("reserved_bytes", c.c_uint8 * 3),
        ("reserved", c.c_uint32 * 3),
    ]

# By index from 0; NULL past the last. It loads nothing.
FUNCTIONS["acd_scene_get_entry"] = [c.POINTER(acd_scene_entry), c.POINTER(acd_scene), c.c_size_t]

# The ids of those in the landblock that holds the id `landblock`, rising. Returns how many.
FUNCTIONS["acd_scene_ids_in"] = [c.c_size_t, c.POINTER(acd_scene), c.c_uint32,
    c.POINTER(c.POINTER(c.c_uint32))]

# Puts those that are within a landblock of a cell into a layer, with the doors closed. One whose id
# the layer already has is left as it is.
FUNCTIONS["acd_scene_fill_layer"] = [acd_status, c.POINTER(acd_scene), c.c_uint32,
    c.POINTER(acd_layer), c.POINTER(acd_error)]

# What an object is and does, in sentences: where a portal leads and whom it admits, or what opens a
# door. It loads nothing. Free `*text` with acd_free.
FUNCTIONS["acd_scene_explain"] = [acd_status, c.POINTER(acd_scene), c.c_uint32,
    c.POINTER(c.POINTER(c.c_char)), c.POINTER(acd_error)]

# Its colour on the game's radar, as 0xRRGGBB; or 0 for a kind that does not show there.
FUNCTIONS["acd_scene_blip_color"] = [c.c_uint32, c.POINTER(acd_scene_entry)]

# What the scene's files hold. SQL also holds what no scene needs, such as hooks and spawn points.
class acd_scene_counts(c.Structure):
    _fields_ = [
        ("instances", c.c_uint32),
        ("landblocks", c.c_uint32),
        ("weenies", c.c_uint32),
        ("links", c.c_uint32),
        ("portals", c.c_uint32),
        ("doors", c.c_uint32),
        ("switches", c.c_uint32),
        ("plates", c.c_uint32),
        ("hotspots", c.c_uint32),
        ("lifestones", c.c_uint32),
        ("reserved", c.c_uint32 * 10),
    ]

FUNCTIONS["acd_scene_get_counts"] = [None, c.POINTER(acd_scene), c.POINTER(acd_scene_counts)]

acd_named_kind = c.c_int
# From places.json.
ACD_NAMED_PLACE = 0
# Or another point of interest.
ACD_NAMED_TOWN = 1
# Where a portal of that name leads.
ACD_NAMED_DESTINATION = 2
ACD_NAMED_PERSON = 3

class acd_named_place(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("kind", acd_named_kind),
        # As written.
        ("position", acd_position),
        ("reserved", c.c_uint32 * 5),
    ]

acd_named_place_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_named_place))

# Visits the places of the scene and of its world whose names hold `text`, in any letter case.
FUNCTIONS["acd_scene_list_places"] = [None, c.POINTER(acd_scene), c.c_char_p, acd_named_place_fn,
    c.c_void_p]

# acd_parse_location, which also knows the scene's names. A name that several places share is a
# FORMAT error. `scene` may be NULL; or `view`, and then a position stays as it is written.
FUNCTIONS["acd_scene_parse_location"] = [acd_status, c.POINTER(acd_scene), c.POINTER(acd_view),
    c.c_char_p, c.c_uint32, c.POINTER(acd_position), c.POINTER(acd_error)]

# Plain data of acd_body_size() bytes, aligned as malloc aligns, which the caller owns. It holds no
# pointers: memcpy saves and restores it. To keep one across releases, write a trace.
class acd_body(c.Structure): ...

# Here a skill of 0 is 0, not the default.
class acd_skills(c.Structure):
    _fields_ = [
        ("run_skill", c.c_float),
        ("jump_skill", c.c_float),
        # Carried weight over capacity. It starts to count at 1.
        ("burden", c.c_float),
        # If not 0, takes the place of the run skill: 1 is 4 m/s.
        ("run_rate", c.c_float),
        # No stamina left.
        ("exhausted", c.c_bool),
        ("reserved", c.c_uint8 * 15),
    ]

class acd_body_options(c.Structure):
    _fields_ = [
        # Default: the retail preset.
        ("rules", c.POINTER(acd_rules)),
        # Default: 100 in both, and no burden.
        ("skills", c.POINTER(acd_skills)),
        # Default 0x02000001, the human.
        ("setup", c.c_uint32),
        # Default 0x09000001, the human's.
        ("motion_table", c.c_uint32),
        # Default 1.
        ("scale", c.c_float),
        # Default ACD_STATE_WALKER.
        ("state", c.c_uint32),
        # Default: a player.
        ("kind", acd_kind),
        # Its own id in a layer, if it is in one.
        ("id", c.c_uint32),
        ("reserved", c.c_uint32 * 8),
    ]

# What is held during a step. The body notices what changed since the step before.
class acd_input(c.Structure):
    _fields_ = [
        # 1, -1 for the opposite way, or 0. `turn` 1 is clockwise.
        ("forward", c.c_int8),
        # 1, -1 for the opposite way, or 0. `turn` 1 is clockwise.
        ("right", c.c_int8),
        # 1, -1 for the opposite way, or 0. `turn` 1 is clockwise.
        ("turn", c.c_int8),
        # Otherwise it walks.
        ("run", c.c_bool),
        # Turn to `heading` first, in the air too.
        ("face", c.c_bool),
        # 1 begins charging a jump: from a standstill, keys then aim it. -1 gives up.
        ("charge", c.c_int8),
        ("reserved_bytes", c.c_uint8 * 2),
        ("heading", c.c_float),
        # Above 0: jump now, with this charge of up to 1.
        ("jump", c.c_float),
        ("reserved", c.c_uint32 * 4),
    ]

# With any of the next four that apply.
ACD_STEP_CHANGED_CELL = 1
ACD_STEP_WENT_INDOORS = 2
ACD_STEP_WENT_OUTDOORS = 4
ACD_STEP_CHANGED_ROOM = 8
ACD_STEP_CHANGED_LANDBLOCK = 16
ACD_STEP_LEFT_GROUND = 32
ACD_STEP_LANDED = 64
ACD_STEP_JUMPED = 128
ACD_STEP_JUMP_REFUSED = 256
# The report from which a server works out falling damage.
ACD_STEP_HIT_WORLD = 512
# Something stopped the move or turned it aside.
ACD_STEP_OBSTRUCTED = 1024

# A step reports only the first so many, but collides with all.
ACD_TOUCHED_CAPACITY = 8

class acd_step_events(c.Structure):
    _fields_ = [
        # ACD_STEP bits.
        ("flags", c.c_uint32),
        # The cell before the step.
        ("from_cell", c.c_uint32),
        # In m/s, downwards, with LANDED or HIT_WORLD.
        ("impact_speed", c.c_float),
        # With JUMPED, in the body's axes: x right, y forward.
        ("launch_velocity", acd_vec3),
        ("touched_count", c.c_uint32),
        # Ids of the layer's objects.
        ("touched", c.c_uint32 * 8),
        ("reserved", c.c_uint32 * 5),
    ]

acd_ground = c.c_int
# Not placed, or in no cell.
ACD_GROUND_NOWHERE = 0
ACD_GROUND_AIRBORNE = 1
# Against a surface too steep to stand on.
ACD_GROUND_STEEP = 2
ACD_GROUND_STANDING = 3

class acd_body_state(c.Structure):
    _fields_ = [
        ("position", acd_position),
        ("ground", acd_ground),
        # The game's transient flags, as in a trace. Prefer `ground`.
        ("flags", c.c_uint32),
        # In m/s, from jumps and falls only: the animation does the walking.
        ("velocity", acd_vec3),
        # The last step's displacement over its time.
        ("achieved", acd_vec3),
        # Zero unless STEEP or STANDING.
        ("contact", acd_plane),
        # Whose landblock `contact` is measured in.
        ("contact_cell", c.c_uint32),
        # Zero unless an obstacle is turning the body aside.
        ("sliding_normal", acd_vec3),
        # The game's command that is playing, such as 0x44000007, RunForward.
        ("motion", c.c_uint32),
        # The record to draw, or 0, and the frame of it.
        ("animation", c.c_uint32),
        ("frame", c.c_float),
        # Of the lower sphere, and to the top of the upper.
        ("radius", c.c_float),
        # Of the lower sphere, and to the top of the upper.
        ("height", c.c_float),
        # The highest rise and drop that it takes in its stride.
        ("step_up", c.c_float),
        # The highest rise and drop that it takes in its stride.
        ("step_down", c.c_float),
        ("reserved", c.c_uint32 * 10),
    ]

# It may differ between releases, so ask at run time.
FUNCTIONS["acd_body_size"] = [c.c_size_t]

# Makes a body that is nowhere yet, for use with any view of that world. It needs no freeing.
# `options` may be NULL.
FUNCTIONS["acd_body_init"] = [acd_status, c.POINTER(acd_view), c.POINTER(acd_body),
    c.POINTER(acd_body_options), c.POINTER(acd_error)]

# Fail rather than look for free space within 4 m.
ACD_PLACE_NO_SLIDE = 1
# A correction: the body stops falling, but keys and animation go on.
ACD_PLACE_KEEP_MOTION = 2
# As ACE enters the world: a position in no cell succeeds and leaves the body nowhere, and ending in
# another landblock fails.
ACD_PLACE_AS_SERVER = 4

# Puts a body at or near a position, on the ground if that is within its step-down height, with
# nothing left over from before. ACD_ERROR_NOT_FOUND if no cell holds the position, and
# ACD_ERROR_BLOCKED if there is no room; the body then stays as it was. `flags` are ACD_PLACE bits.
FUNCTIONS["acd_body_place"] = [acd_status, c.POINTER(acd_view), c.POINTER(acd_body),
    c.POINTER(acd_position), c.c_uint32, c.POINTER(acd_error)]

# Takes effect at once, in the middle of a run too.
FUNCTIONS["acd_body_set_skills"] = [acd_status, c.POINTER(acd_view), c.POINTER(acd_body),
    c.POINTER(acd_skills), c.POINTER(acd_error)]

# Runs one tick of `dt` seconds, from 0 to 60. `events` may be NULL. The same inputs give the same
# bits on every platform. It has no message to give: ACD_ERROR_ARGUMENT is a `dt` out of range or a
# heading that is not finite, and ACD_ERROR_MEMORY a landblock that could not be loaded.
FUNCTIONS["acd_body_step"] = [acd_status, c.POINTER(acd_view), c.POINTER(acd_body),
    c.POINTER(acd_input), c.c_float, c.POINTER(acd_step_events)]

# For servers: applies the input, then catches up with the clock `now` (seconds) in the game's
# quanta of 1/30 to 1/5 s, or to 1/10 s without the rule `retail_ticks`. The first call after
# placing starts the clock; a gap of over 2 s is skipped. `events` has all that happened in them,
# and the rest is as for acd_body_step.
FUNCTIONS["acd_body_catch_up"] = [acd_status, c.POINTER(acd_view), c.POINTER(acd_body),
    c.POINTER(acd_input), c.c_double, c.POINTER(acd_step_events)]

FUNCTIONS["acd_body_get_state"] = [None, c.POINTER(acd_body), c.POINTER(acd_body_state)]

# Read-only once made, so threads may share one.
class acd_trace(c.Structure): ...

# A trace's inputs being run again.
class acd_replay(c.Structure): ...

# "-" is standard input or output. A write that fails leaves an existing file as it was.
FUNCTIONS["acd_trace_read"] = [acd_status, c.c_char_p, c.POINTER(c.POINTER(acd_trace)),
    c.POINTER(acd_error)]

FUNCTIONS["acd_trace_write"] = [acd_status, c.POINTER(acd_trace), c.c_char_p, c.POINTER(acd_error)]

FUNCTIONS["acd_trace_free"] = [None, c.POINTER(acd_trace)]

class acd_replay_options(c.Structure):
    _fields_ = [
        # Default: the trace's own.
        ("rules", c.POINTER(acd_rules)),
        ("probe", acd_probe_fn),
        ("probe_user", c.c_void_p),
        # Keep the results, for acd_replay_result.
        ("record", c.c_bool),
        # Compare only the last tick of each acd_replay_run, as when timing.
        ("compare_last", c.c_bool),
        ("reserved", c.c_uint8 * 38),
    ]

class acd_replay_state(c.Structure):
    _fields_ = [
        # Run so far, and in the trace.
        ("tick", c.c_uint64),
        # Run so far, and in the trace.
        ("ticks", c.c_uint64),
        # The trace has outputs to compare with.
        ("compared", c.c_bool),
        ("differs", c.c_bool),
        ("reserved_bytes", c.c_uint8 * 6),
        # The tick, if it differs.
        ("first_difference", c.c_uint64),
        # Which values differ there, or "". It lasts as long as the replay.
        ("explanation", c.c_char_p),
        ("body", acd_body_state),
        ("reserved", c.c_uint32 * 9),
    ]

# Places the body, which is tick 0. `trace` must outlive the replay; `options` may be NULL.
FUNCTIONS["acd_replay_start"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_trace),
    c.POINTER(acd_replay_options), c.POINTER(c.POINTER(acd_replay)), c.POINTER(acd_error)]

FUNCTIONS["acd_replay_free"] = [None, c.POINTER(acd_replay)]

# Runs up to `ticks` more. A difference is no failure, and does not stop it.
FUNCTIONS["acd_replay_run"] = [acd_status, c.POINTER(acd_replay), c.c_uint64, c.POINTER(acd_error)]

FUNCTIONS["acd_replay_get_state"] = [None, c.POINTER(acd_replay), c.POINTER(acd_replay_state)]

# The ticks run so far with this run's outputs, or NULL without `record`. The replay owns it.
FUNCTIONS["acd_replay_result"] = [c.POINTER(acd_trace), c.POINTER(acd_replay)]

# A new one is a human of level 1 who is no player killer, and has no flag, key or recall.
class acd_traveller(c.Structure): ...

FUNCTIONS["acd_traveller_create"] = [acd_status, c.POINTER(c.POINTER(acd_traveller)),
    c.POINTER(acd_error)]

FUNCTIONS["acd_traveller_copy"] = [acd_status, c.POINTER(acd_traveller),
    c.POINTER(c.POINTER(acd_traveller)), c.POINTER(acd_error)]

FUNCTIONS["acd_traveller_free"] = [None, c.POINTER(acd_traveller)]

FUNCTIONS["acd_traveller_set_level"] = [None, c.POINTER(acd_traveller), c.c_uint32]

# The ACD_BARS bits that apply to it. At first they are NON_KILLERS and NON_OLTHOI.
FUNCTIONS["acd_traveller_set_standing"] = [None, c.POINTER(acd_traveller), c.c_uint32]

# A quest flag, and a key's code. Letter case does not matter.
FUNCTIONS["acd_traveller_add_flag"] = [acd_status, c.POINTER(acd_traveller), c.c_char_p,
    c.POINTER(acd_error)]

FUNCTIONS["acd_traveller_add_key"] = [acd_status, c.POINTER(acd_traveller), c.c_char_p,
    c.POINTER(acd_error)]

# `name` is a spell's name or number, or one of the commands lifestone, marketplace, house, mansion
# and hometown. `destination` may be NULL for one that goes to the same place for everybody, which
# `scene` knows best, if it is not NULL. A recall that the traveller has takes the new destination.
FUNCTIONS["acd_traveller_add_recall"] = [acd_status, c.POINTER(acd_traveller), c.POINTER(acd_scene),
    c.c_char_p, c.POINTER(acd_position), c.POINTER(acd_error)]

# Where a server is to create something.
class acd_spawn(c.Structure):
    _fields_ = [
        # As written, right or wrong.
        ("position", acd_position),
        # In its file.
        ("line", c.c_uint32),
        # Or 0.
        ("guid", c.c_uint32),
        # Its rotation was all zeros, and `position` faces north instead.
        ("zero_rotation", c.c_bool),
        ("reserved_bytes", c.c_uint8 * 3),
        ("reserved", c.c_uint32 * 3),
    ]

# Reads /locs, one a line, or a table with the columns of ACE's landblock_instance. The result is
# sorted by landblock, then by line. Free `*spawns` with acd_free.
FUNCTIONS["acd_read_spawns"] = [acd_status, c.c_char_p, c.POINTER(c.POINTER(acd_spawn)),
    c.POINTER(c.c_size_t), c.POINTER(acd_error)]

# A builder's SQL, with the file and the line of every row. Threads may share one.
class acd_content(c.Structure): ...

# acd_scene_read_files, which also keeps the rows. The first `base_count` paths are only built upon:
# their weenies and portals count, but their rows are not judged. `*content` is NULL if the one path
# holds a scene that is no SQL, and only then may `warn` be called.
FUNCTIONS["acd_content_read"] = [acd_status, c.POINTER(acd_world), c.POINTER(c.c_char_p),
    c.c_size_t, c.c_size_t, acd_line_fn, c.c_void_p, c.POINTER(c.POINTER(acd_content)),
    c.POINTER(c.POINTER(acd_scene)), c.POINTER(acd_error)]

FUNCTIONS["acd_content_free"] = [None, c.POINTER(acd_content)]

# Whether it has a row to judge in the landblock that holds this id. `content` may be NULL.
FUNCTIONS["acd_content_has_landblock"] = [c.c_bool, c.POINTER(acd_content), c.c_uint32]

acd_finding_kind = c.c_int
# Joined rooms that the body never entered, or a portal.
ACD_FINDING_UNREACHABLE = 1
# A place that can be entered but not left.
ACD_FINDING_TRAP = 2
# A gap through which the body leaves every cell.
ACD_FINDING_HOLE = 3
ACD_FINDING_UNPAIRED_PORTAL = 4
ACD_FINDING_SPAWN_IN_WALL = 5
ACD_FINDING_SPAWN_IN_AIR = 6
ACD_FINDING_SPAWN_WRONG_CELL = 7
# A room thinner than the body, or with no place for it to stand.
ACD_FINDING_WINDOW = 8
# One that its landblock does not count.
ACD_FINDING_STRAY_ROOM = 9
# A portal leads into a wall or nowhere, or the start was guessed.
ACD_FINDING_START = 10
# Something that the game's own files have too.
ACD_FINDING_ODDITY = 11
ACD_FINDING_NO_ENTRANCE = 12
ACD_FINDING_NO_EXIT = 13
# It bars the way, and nothing within reach opens it.
ACD_FINDING_SHUT_DOOR = 14
# It closes before the body gets there from its lever.
ACD_FINDING_QUICK_DOOR = 15
# A floor indoors is reached only by a fall that hurts.
ACD_FINDING_HARD_FALL = 16
ACD_FINDING_ARRIVAL_ON_SPAWN = 17
ACD_FINDING_ARRIVAL_ON_PORTAL = 18
ACD_FINDING_DUPLICATE_GUID = 19
# One from outside its landblock's range.
ACD_FINDING_FOREIGN_GUID = 20
ACD_FINDING_BROKEN_LINK = 21
ACD_FINDING_ABSENT_WEENIE = 22
ACD_FINDING_STACKED_SPAWNS = 23
ACD_FINDING_BAD_ROTATION = 24
# From here a player sees a monster that cannot reach it.
ACD_FINDING_PERCH = 25

class acd_finding(c.Structure):
    _fields_ = [
        ("kind", acd_finding_kind),
        # Otherwise it is a note.
        ("fault", c.c_bool),
        ("reserved_bytes", c.c_uint8 * 3),
        # A body that is put at a trap's ends up in it. Where none can be put in, the message says
        # "from here", and this faces the way in.
        ("position", acd_position),
        # Where a spawn belongs; its cell is 0 if that is not known.
        ("mended", acd_position),
        ("message", c.c_char_p),
        # The move into a trap or a hole, or NULL.
        ("trace", c.POINTER(acd_trace)),
        # Of the row or the object that it is about, or 0.
        ("line", c.c_uint32),
        # Of the row or the object that it is about, or 0.
        ("guid", c.c_uint32),
        # That holds the line, or NULL.
        ("file", c.c_char_p),
        ("reserved", c.c_uint64 * 3),
    ]

class acd_audit_options(c.Structure):
    _fields_ = [
        ("body", acd_body_options),
        # Its portals are ways in and out. Its doors must be opened.
        ("scene", c.POINTER(acd_scene)),
        # These two lists are searched for what lies in the landblock. Starts that do take the place
        # of the scene's portal destinations and the landblock's edges.
        ("starts", c.POINTER(acd_position)),
        ("start_count", c.c_size_t),
        ("spawns", c.POINTER(acd_spawn)),
        ("spawn_count", c.c_size_t),
        # Do not walk a landblock that has neither rooms nor a start.
        ("skip_bare_land", c.c_bool),
        # Check only rows and spawns; the lists of rooms stay empty.
        ("only_spawns", c.c_bool),
        # Look for them too. The monsters are those of `content` and `spawns`.
        ("perches", c.c_bool),
        ("reserved_bytes", c.c_uint8 * 5),
        # The rows that `scene` was read from.
        ("content", c.POINTER(acd_content)),
        # With level 0 it has any level, with no flag every flag, and with no key every key, as NULL
        # has.
        ("traveller", c.POINTER(acd_traveller)),
        # What findings call the file of `spawns`.
        ("spawn_file", c.c_char_p),
        # Landblocks that are audited too, by rising id. A portal's arrival there is left to them.
        ("others", c.POINTER(c.c_uint32)),
        ("other_count", c.c_size_t),
        ("reserved", c.c_uint8 * 16),
    ]

# It owns all that it points to.
class acd_audit(c.Structure):
    _fields_ = [
        # Rooms, by rising id.
        ("reachable", c.POINTER(c.c_uint32)),
        # Rooms, by rising id.
        ("unreachable", c.POINTER(c.c_uint32)),
        ("reachable_count", c.c_size_t),
        ("unreachable_count", c.c_size_t),
        ("findings", c.POINTER(acd_finding)),
        ("finding_count", c.c_size_t),
        # That the body was stepped.
        ("ticks", c.c_uint64),
        ("reserved", c.c_uint64 * 4),
    ]

# Explores the landblock that holds the id `landblock` with a real body. Threads may audit one world
# at once, and the result depends on no other audit. `options` may be NULL. ACD_ERROR_NOT_FOUND if
# the data has neither land nor rooms there, unless there are rows or spawns. With a NULL `world` it
# makes only the checks that need no geometry.
FUNCTIONS["acd_audit_landblock"] = [acd_status, c.POINTER(acd_world), c.c_uint32,
    c.POINTER(acd_audit_options), c.POINTER(c.POINTER(acd_audit)), c.POINTER(acd_error)]

FUNCTIONS["acd_audit_free"] = [None, c.POINTER(acd_audit)]

# Writes the SQL with the cells and heights that the audits of it have corrected, and every other
# byte as it is. Entries of `audits` may be NULL; with a `count` of 0 it only says whether it could.
# If several files were judged, `path` is a new folder for a copy of each, or else a .sql file for
# the only one that places objects. ACD_ERROR_ARGUMENT for a file that is not UTF-8, or if `path` is
# a file that was read.
FUNCTIONS["acd_content_write_mended"] = [acd_status, c.POINTER(acd_content),
    c.POINTER(c.POINTER(acd_audit)), c.c_size_t, c.c_char_p, c.POINTER(c.c_size_t),
    c.POINTER(acd_error)]

# It owns a view and a layer. Players of one world may each run on a thread of their own.
class acd_player(c.Structure): ...

class acd_player_options(c.Structure):
    _fields_ = [
        ("body", acd_body_options),
        # Or NULL. It must outlive the player.
        ("scene", c.POINTER(acd_scene)),
        # Keep at least this many of the latest ticks, for a trace.
        ("record_ticks", c.c_uint32),
        # The least time that portal space takes, up to 60.
        ("portal_seconds", c.c_float),
        # It is copied. Default: a new one.
        ("traveller", c.POINTER(acd_traveller)),
        ("reserved", c.c_uint32 * 10),
    ]

# The player is nowhere until it is placed or teleported. `options` may be NULL.
FUNCTIONS["acd_player_create"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_player_options),
    c.POINTER(c.POINTER(acd_player)), c.POINTER(acd_error)]

FUNCTIONS["acd_player_free"] = [None, c.POINTER(acd_player)]

# The player's own view, for queries near it and for probes. Do not free it or set its layer.
FUNCTIONS["acd_player_view"] = [c.POINTER(acd_view), c.POINTER(acd_player)]

# At once, without portal space. `flags` are those of acd_body_place.
FUNCTIONS["acd_player_place"] = [acd_status, c.POINTER(acd_player), c.POINTER(acd_position),
    c.c_uint32, c.POINTER(acd_error)]

FUNCTIONS["acd_player_set_skills"] = [acd_status, c.POINTER(acd_player), c.POINTER(acd_skills),
    c.POINTER(acd_error)]

# Offline: puts the objects of another scene, which may be NULL, in place of those that it has, all
# at rest. The body goes on as it was. First free the followers and routes that use the old one.
FUNCTIONS["acd_player_set_scene"] = [acd_status, c.POINTER(acd_player), c.POINTER(acd_scene),
    c.POINTER(acd_error)]

# The player's own traveller, to be changed in place. Do not free it.
FUNCTIONS["acd_player_traveller"] = [c.POINTER(acd_traveller), c.POINTER(acd_player)]

# Makes that a copy of another. On failure it is as it was.
FUNCTIONS["acd_player_set_traveller"] = [acd_status, c.POINTER(acd_player),
    c.POINTER(acd_traveller), c.POINTER(acd_error)]

acd_key = c.c_int
# Of two opposite keys, the one pressed last counts.
ACD_KEY_FORWARD = 0
ACD_KEY_BACK = 1
ACD_KEY_RIGHT = 2
ACD_KEY_LEFT = 3
ACD_KEY_TURN_RIGHT = 4
ACD_KEY_TURN_LEFT = 5
# The player runs unless this is held.
ACD_KEY_WALK = 6
# Charges for up to a second, and jumps when it is let go.
ACD_KEY_JUMP = 7
# A press starts or ends it. Forward and back end it too.
ACD_KEY_AUTORUN = 8

# A key stays down until it is let go.
FUNCTIONS["acd_player_key"] = [None, c.POINTER(acd_player), acd_key, c.c_bool]

# Lets every key go and ends autorun. A jump being charged is given up.
FUNCTIONS["acd_player_stop"] = [None, c.POINTER(acd_player)]

# In degrees clockwise from north. The turn takes no time.
FUNCTIONS["acd_player_face"] = [None, c.POINTER(acd_player), c.c_float]

# Jumps with a charge of 0 to 1, without waiting for it.
FUNCTIONS["acd_player_jump"] = [None, c.POINTER(acd_player), c.c_float]

# Opens or closes a door, with the traveller's key if it needs one; enters a portal; pulls a lever;
# or attunes to a lifestone. For an `id` of 0 it is the nearest. ACD_ERROR_BLOCKED, with the cause,
# if it is out of reach or refuses.
FUNCTIONS["acd_player_use"] = [acd_status, c.POINTER(acd_player), c.c_uint32, c.POINTER(acd_error)]

# Begins one of the traveller's recalls. It ends in a teleport some seconds later, unless the player
# has moved off by then.
FUNCTIONS["acd_player_recall"] = [acd_status, c.POINTER(acd_player), c.c_char_p,
    c.POINTER(acd_error)]

# Lets `seconds` pass, and runs the ticks of ACD_TICK that fall due. More than 2 counts as 2.
FUNCTIONS["acd_player_update"] = [acd_status, c.POINTER(acd_player), c.c_double,
    c.POINTER(acd_error)]

acd_pilot_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_player))

# `pilot` is called before every tick, in portal space too, so that it steers alike at any frame
# rate. It may call anything but acd_player_update and acd_player_free. NULL takes it away, which
# must be done before what `user` points to is freed, if the player is to be updated again.
FUNCTIONS["acd_player_set_pilot"] = [None, c.POINTER(acd_player), acd_pilot_fn, c.c_void_p]

acd_phase = c.c_int
ACD_PHASE_NOWHERE = 0
ACD_PHASE_IN_WORLD = 1
# In portal space, for a destination.
ACD_PHASE_WAITING = 2
# In portal space, for the destination's landblocks.
ACD_PHASE_LOADING = 3
# Placed, but still hidden.
ACD_PHASE_ARRIVING = 4

# The whole trip, offline. It ends in ACD_EVENT_ARRIVED or ACD_EVENT_TELEPORT_FAILED.
FUNCTIONS["acd_player_teleport"] = [None, c.POINTER(acd_player), c.POINTER(acd_position)]

# The same trip as a server drives it, in any order and with any repeats. `sequence` is the player's
# teleport counter, and wraps. Waiting for the next of these fails after 20 s.
FUNCTIONS["acd_player_begin_teleport"] = [None, c.POINTER(acd_player), c.c_uint16]

FUNCTIONS["acd_player_set_destination"] = [None, c.POINTER(acd_player), c.c_uint16,
    c.POINTER(acd_position)]

FUNCTIONS["acd_player_reveal"] = [None, c.POINTER(acd_player)]

FUNCTIONS["acd_player_put_object"] = [acd_status, c.POINTER(acd_player), c.POINTER(acd_object),
    c.POINTER(acd_error)]

FUNCTIONS["acd_player_remove_object"] = [None, c.POINTER(acd_player), c.c_uint32]

FUNCTIONS["acd_player_set_house"] = [acd_status, c.POINTER(acd_player), c.c_uint32,
    acd_house_access, c.POINTER(acd_error)]

acd_event_kind = c.c_int
# `flags` has the ACD_STEP bits that say how; `id` is the old cell.
ACD_EVENT_CHANGED_CELL = 1
# With `extent`, and `velocity` in the body's axes.
ACD_EVENT_JUMPED = 2
ACD_EVENT_JUMP_REFUSED = 3
ACD_EVENT_LEFT_GROUND = 4
# With `speed`, in m/s downwards.
ACD_EVENT_LANDED = 5
# Began to touch the object `id`.
ACD_EVENT_TOUCHED = 6
# `id` is the sequence number, here and in the next two.
ACD_EVENT_TELEPORT_STARTED = 7
# Once for each trip, or for trips that overtook each other.
ACD_EVENT_ARRIVED = 8
# With `message`. The player is where it last was.
ACD_EVENT_TELEPORT_FAILED = 9
# `id` is the door's.
ACD_EVENT_DOOR_OPENED = 10
# It is solid again.
ACD_EVENT_DOOR_CLOSED = 11
# By the hotspot `id`, for at most `extent` points of health.
ACD_EVENT_HURT = 12

class acd_event(c.Structure):
    _fields_ = [
        ("kind", acd_event_kind),
        ("id", c.c_uint32),
        ("flags", c.c_uint32),
        # The player's.
        ("position", acd_position),
        ("extent", c.c_float),
        ("speed", c.c_float),
        ("velocity", acd_vec3),
        # Never NULL; it lasts until the next update.
        ("message", c.c_char_p),
        ("reserved", c.c_uint32 * 6),
    ]

# Takes the oldest event, if there is one. The latest 256 are kept.
FUNCTIONS["acd_player_poll"] = [c.c_bool, c.POINTER(acd_player), c.POINTER(acd_event)]

class acd_player_state(c.Structure):
    _fields_ = [
        ("body", acd_body_state),
        # For drawing: between the last two ticks.
        ("pose", acd_position),
        ("phase", acd_phase),
        # Of the jump, from 0 to 1; negative if none is being charged.
        ("charge", c.c_float),
        ("autorun", c.c_bool),
        ("reserved_bytes", c.c_uint8 * 3),
        # In the world.
        ("ticks", c.c_uint64),
        # In the world.
        ("airborne_ticks", c.c_uint64),
        # So far.
        ("arrivals", c.c_uint32),
        # So far.
        ("failed_teleports", c.c_uint32),
        # Why a teleport last failed, or "". Until the next update.
        ("last_failure", c.c_char_p),
        # The most that a scene's hotspots have taken of its health so far.
        ("harm", c.c_float),
        ("reserved", c.c_uint32 * 13),
    ]

FUNCTIONS["acd_player_get_state"] = [None, c.POINTER(acd_player), c.POINTER(acd_player_state)]

class acd_item_state(c.Structure):
    _fields_ = [
        # Of a door: it lets the player through.
        ("open", c.c_bool),
        ("reserved_bytes", c.c_uint8 * 3),
        # The record to draw, or 0, and the frame of it.
        ("animation", c.c_uint32),
        ("frame", c.c_float),
        ("reserved", c.c_uint32 * 5),
    ]

# How the scene's item with this index stands for this player. False past the last.
FUNCTIONS["acd_player_get_item"] = [c.c_bool, c.POINTER(acd_player), c.c_size_t,
    c.POINTER(acd_item_state)]

# What its arguments point to lasts during the call.
acd_item_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_scene_entry), c.POINTER(acd_object),
    c.POINTER(acd_item_state))

# Visits the scene's objects that the player has come near, as they stand now. It loads nothing.
FUNCTIONS["acd_player_list_items"] = [None, c.POINTER(acd_player), acd_item_fn, c.c_void_p]

# The id in the player's scene of one of its objects, which a server numbers otherwise; or 0.
FUNCTIONS["acd_player_scene_id"] = [c.c_uint32, c.POINTER(acd_player), c.c_uint32]

# What `record_ticks` has kept, as a trace for the caller to free.
FUNCTIONS["acd_player_trace"] = [acd_status, c.POINTER(acd_player), c.POINTER(c.POINTER(acd_trace)),
    c.POINTER(acd_error)]

# A clip is a trace of its own, of all that happens between these two, whatever `record_ticks` is.
# ACD_ERROR_NOT_FOUND if none was begun.
FUNCTIONS["acd_player_begin_clip"] = [None, c.POINTER(acd_player)]

FUNCTIONS["acd_player_end_clip"] = [acd_status, c.POINTER(acd_player),
    c.POINTER(c.POINTER(acd_trace)), c.POINTER(acd_error)]

acd_route_outcome = c.c_int
ACD_ROUTE_SEARCHING = 0
# Of a follower: it is on its way.
ACD_ROUTE_FOUND = 1
# Every way was tried.
ACD_ROUTE_NO_ROUTE = 2
# The budget ran out first. There may be a route.
ACD_ROUTE_GAVE_UP = 3
# This and the rest are a follower's.
ACD_ROUTE_ARRIVED = 4
# Planning again did not get it any farther.
ACD_ROUTE_BLOCKED = 5
ACD_ROUTE_CANCELLED = 6

class acd_route_options(c.Structure):
    _fields_ = [
        # For one search. Default 64 MiB.
        ("budget_kb", c.c_uint32),
        # The `work` that a follower searches each tick. Default: all at once.
        ("slice", c.c_uint32),
        # In m/s, downwards. Default 15.75, above which ACE deals damage.
        ("hardest_landing", c.c_float),
        ("no_jumps", c.c_bool),
        ("no_portals", c.c_bool),
        # Except for a jump. A .nav file has no way to ask for it.
        ("no_walk_key", c.c_bool),
        # A follower loads its goal and searches on a thread of its own, while the player stands.
        # The route is the same, but not the tick at which it sets out. `slice` limits what it tries
        # on the run.
        ("background", c.c_bool),
        ("reserved", c.c_uint32 * 12),
    ]

# A search, and then its result.
class acd_route(c.Structure): ...

# Begins a search for the quickest way, over any distance, from where the player is, with its body,
# skills, traveller, objects and scene as they are now. The player is not used again, so the search
# may run on another thread; its world and scene must outlive the route. `options` may be NULL.
FUNCTIONS["acd_route_create"] = [acd_status, c.POINTER(acd_player), c.POINTER(acd_position),
    c.POINTER(acd_route_options), c.POINTER(c.POINTER(acd_route)), c.POINTER(acd_error)]

# Also cancels a search.
FUNCTIONS["acd_route_free"] = [None, c.POINTER(acd_route)]

# Searches on for about `work` steps of a body, or for 0 until there is an outcome. The route is the
# same however the work is sliced. Fails only for lack of memory.
FUNCTIONS["acd_route_search"] = [acd_status, c.POINTER(acd_route), c.c_uint32, c.POINTER(acd_error)]

acd_leg_kind = c.c_int
# Aim at `to` on every tick, until within 0.3 m on the map and 1 in height.
ACD_LEG_RUN = 0
# Face `heading`, hold forward for the tick of the jump, and come to rest.
ACD_LEG_JUMP = 1
# Open the door `object`, unless it is open.
ACD_LEG_DOOR = 2
# Aim at `to` until the portal `object` takes the player.
ACD_LEG_PORTAL = 3
# Let the keys go and come to rest.
ACD_LEG_REST = 4
# Use `object`: a lever, or a portal that ignores a touch.
ACD_LEG_USE = 5
# Stand for `ticks`, until a door has opened or a portal will work.
ACD_LEG_WAIT = 6
# Begin the recall that acd_route_recall_name gives, and wait for it.
ACD_LEG_RECALL = 7

class acd_leg(c.Structure):
    _fields_ = [
        ("kind", acd_leg_kind),
        # With the walk key held.
        ("walk", c.c_bool),
        # Of a run: let go early, so that the animation's coast ends at `to`.
        ("stop", c.c_bool),
        ("reserved_bytes", c.c_uint8 * 2),
        # What is aimed at, or else the same as `end`.
        ("to", acd_position),
        # Where the body was after this leg of the proof.
        ("end", acd_position),
        # Of a jump; the extent is its charge, from 0 to 1.
        ("heading", c.c_float),
        # Of a jump; the extent is its charge, from 0 to 1.
        ("extent", c.c_float),
        # The id of a door, a portal or a lever: in the scene, if it is there.
        ("object", c.c_uint32),
        # That it took, without portal space.
        ("ticks", c.c_uint32),
        # In metres, along the way that the body went.
        ("length", c.c_float),
        ("reserved", c.c_uint32 * 5),
    ]

class acd_route_info(c.Structure):
    _fields_ = [
        ("outcome", acd_route_outcome),
        # 0 unless the route was found.
        ("leg_count", c.c_uint32),
        ("legs", c.POINTER(acd_leg)),
        # For people, if there is no route or the search gave up; else "".
        ("reason", c.c_char_p),
        # Of the search so far.
        ("work", c.c_uint64),
        # Of the search so far.
        ("peak_bytes", c.c_uint64),
        ("start", acd_position),
        # As the body went, without portal space.
        ("length", c.c_float),
        # As the body went, without portal space.
        ("seconds", c.c_float),
        ("jumps", c.c_uint32),
        ("doors", c.c_uint32),
        ("portals", c.c_uint32),
        # From the goal as it was given to where a body can stand.
        ("goal_shift", c.c_float),
        # The most health that hotspots take on the way, if no way avoids them.
        ("harm", c.c_float),
        ("levers", c.c_uint32),
        ("recalls", c.c_uint32),
        ("reserved", c.c_uint32 * 5),
    ]

# What `info` points to lasts until the route is searched again or freed.
FUNCTIONS["acd_route_get_info"] = [None, c.POINTER(acd_route), c.POINTER(acd_route_info)]

# Of a leg of kind ACD_LEG_RECALL, as acd_player_recall takes it. It lasts as long as the route.
FUNCTIONS["acd_route_recall_name"] = [c.c_char_p, c.POINTER(acd_route), c.POINTER(acd_leg)]

# Takes a player to a goal by its keys: plans, opens doors, pulls levers, recalls, and plans again
# when it is held up or moved. It has let every key go, and the body has come to rest, before it
# reports an end.
class acd_follower(c.Structure): ...

# It is for one player, whose world and scene must outlive it. One that is running does not stop
# first, if the route is found within one `slice`. `options` may be NULL.
FUNCTIONS["acd_follower_create"] = [acd_status, c.POINTER(acd_position),
    c.POINTER(acd_route_options), c.POINTER(c.POINTER(acd_follower)), c.POINTER(acd_error)]

FUNCTIONS["acd_follower_free"] = [None, c.POINTER(acd_follower)]

# An acd_pilot_fn for an acd_follower: give it to acd_player_set_pilot, or call it from a pilot.
# Once the follower has ended it leaves the player alone.
FUNCTIONS["acd_follower_steer"] = [None, c.c_void_p, c.POINTER(acd_player)]

# Changes the goal without stopping, as often as wanted; a follower that has ended sets out again. A
# jump, a use or a search that is under way is finished first. With `within` above 0, up to 100, it
# stops once it is that near with no long way round left, and the goal need not be free.
FUNCTIONS["acd_follower_set_goal"] = [acd_status, c.POINTER(acd_follower), c.POINTER(acd_position),
    c.c_float, c.POINTER(acd_error)]

# It ends as ACD_ROUTE_CANCELLED once it has brought the player to rest.
FUNCTIONS["acd_follower_cancel"] = [None, c.POINTER(acd_follower)]

class acd_follower_state(c.Structure):
    _fields_ = [
        # Any but SEARCHING and FOUND is the end.
        ("outcome", acd_route_outcome),
        # The index of the one being followed.
        ("leg", c.c_uint32),
        # For people, unless it arrived or is under way; else "".
        ("reason", c.c_char_p),
        # The latest, or NULL.
        ("route", c.POINTER(acd_route)),
        # Searches begun.
        ("plans", c.c_uint32),
        ("reserved", c.c_uint32 * 9),
    ]

# What `state` points to lasts until the follower next steers or is freed.
FUNCTIONS["acd_follower_get_state"] = [None, c.POINTER(acd_follower), c.POINTER(acd_follower_state)]

# Room for any number, with its terminator.
ACD_NUMBER_TEXT = 32
# Room for any position.
ACD_POSITION_TEXT = 384

# Reads a file of up to 256 MiB, or standard input for "-", as UTF-8 with LF line ends. The file is
# UTF-8, or UTF-16 with a byte-order mark, with any line ends. Other bytes are a FORMAT error that
# names their line. Free `*text` with acd_free.
FUNCTIONS["acd_read_text"] = [acd_status, c.c_char_p, c.POINTER(c.POINTER(c.c_char)),
    c.POINTER(acd_error)]

# Writes to a temporary name and then renames, so a failure leaves an existing file whole. "-" is
# standard output. Only another DAT file replaces a DAT file; anything else is ACD_ERROR_ARGUMENT. A
# signal to the calling thread leaves no temporary file.
FUNCTIONS["acd_write_file"] = [acd_status, c.c_char_p, c.c_void_p, c.c_size_t, c.POINTER(acd_error)]

# What can be written, as bits.
acd_file_format = c.c_int
# .txt
ACD_FORMAT_SCRIPT = 1
# .csv, or .txt
ACD_FORMAT_TRACE = 2
# .nav
ACD_FORMAT_NAV = 4
# .json, or .txt
ACD_FORMAT_SCENE = 8
# .pcap or .cap
ACD_FORMAT_CAPTURE = 16
ACD_FORMAT_PNG = 32
# .jpg or .jpeg
ACD_FORMAT_JPEG = 64
ACD_FORMAT_BMP = 128
ACD_FORMAT_TGA = 256
ACD_FORMAT_AF = 512
ACD_FORMAT_MET = 1024
ACD_FORMAT_SQL = 2048

# Picks one of `formats` by the extension, or the lowest if that says nothing. ACD_ERROR_ARGUMENT if
# `path`, or the file that it links to, is named as another format. `format` may be NULL.
FUNCTIONS["acd_output_format"] = [acd_status, c.c_char_p, c.c_uint32, c.POINTER(acd_file_format),
    c.POINTER(acd_error)]

# Says before the work whether `path` could be written, and changes nothing. `data_folder` is as for
# acd_world_open, or NULL. ACD_ERROR_ARGUMENT for a DAT file, and for the places.json, scene.json
# and keys.txt of that folder or of any other that holds a client_portal.dat.
FUNCTIONS["acd_check_output"] = [acd_status, c.c_char_p, c.c_char_p, c.POINTER(acd_error)]

# Whether two paths lead to one file by any links, or will once it is written. "-" is standard
# input. False for a device or a pipe, which holds nothing to lose.
FUNCTIONS["acd_same_file"] = [c.c_bool, c.c_char_p, c.c_char_p]

# Reads the whole of `text` as one finite number. A decimal comma is taken for a point, unless it
# could as well mark thousands, as in 1,500.
FUNCTIONS["acd_parse_number"] = [c.c_bool, c.c_char_p, c.POINTER(c.c_float)]

# Writes the shortest text that reads back as the same float, and returns `text`.
FUNCTIONS["acd_format_number"] = [c.c_char_p, c.c_float, c.POINTER(c.c_char)]

# Writes the game's /loc form, "0xA9B40019 [84.000000 7.100000 94.005000] 1.000000 ...".
FUNCTIONS["acd_format_loc"] = [c.c_char_p, c.POINTER(acd_position), c.POINTER(c.c_char)]

# Writes map coordinates as the game shows them, "42.1N, 33.6E".
FUNCTIONS["acd_format_coordinates"] = [c.c_char_p, c.POINTER(acd_position), c.POINTER(c.c_char)]

# The one of `count` names that `word` is most likely a misspelling of, or NULL if none is near.
FUNCTIONS["acd_nearest_name"] = [c.c_char_p, c.c_char_p, c.POINTER(c.c_char_p), c.c_size_t]

# The values of these two are the file's own.
acd_nav_kind = c.c_int
# Goes on from the last node to the first.
ACD_NAV_CIRCULAR = 1
# Turns back at each end.
ACD_NAV_LINEAR = 2
# Has a target in place of nodes.
ACD_NAV_FOLLOW = 3
ACD_NAV_ONCE = 4

acd_node_type = c.c_int
ACD_NODE_POINT = 0
# With the object's `id`.
ACD_NODE_OLD_PORTAL = 1
# With the spell's `id`.
ACD_NODE_RECALL = 2
# With `milliseconds`.
ACD_NODE_PAUSE = 3
# With `text`.
ACD_NODE_CHAT = 4
# With the object's `id`, and its name as `text`.
ACD_NODE_VENDOR = 5
# With a name as `text`, a class as `id`, `flag` and `object_at`.
ACD_NODE_USE = 6
# The same.
ACD_NODE_TALK = 7
ACD_NODE_CHECKPOINT = 8
# With `heading`, `flag` for the walk key, and the charge as `milliseconds`, whose fifth decimal is
# 4 for a jump to the left and 5 for one to the right.
ACD_NODE_JUMP = 9

# In map units of 240 m. It names no cell.
class acd_map_point(c.Structure):
    _fields_ = [
        ("east", c.c_double),
        ("north", c.c_double),
        ("height", c.c_double),
    ]

class acd_nav_node(c.Structure):
    _fields_ = [
        ("type", acd_node_type),
        ("id", c.c_int32),
        # Only points and checkpoints are walked to.
        ("at", acd_map_point),
        ("object_at", acd_map_point),
        ("heading", c.c_double),
        ("milliseconds", c.c_double),
        # One line, in the file's own bytes, which need not be UTF-8. NULL is "".
        ("text", c.c_char_p),
        ("flag", c.c_bool),
        ("reserved_bytes", c.c_uint8 * 3),
        # Where it begins in the file that it was read from, or 0.
        ("line", c.c_uint32),
        ("reserved", c.c_uint8 * 16),
    ]

# Fill one in to write it.
class acd_nav(c.Structure):
    _fields_ = [
        ("kind", acd_nav_kind),
        # These two are for ACD_NAV_FOLLOW.
        ("target_id", c.c_int32),
        ("target", c.c_char_p),
        ("count", c.c_size_t),
        ("nodes", c.POINTER(acd_nav_node)),
        ("reserved", c.c_uint64 * 4),
    ]

ACD_FORMATS_OF_ROUTES = 1540

# Reads a file of any of the three formats that holds one route, whole or not at all. "-" is
# standard input or output.
FUNCTIONS["acd_nav_read"] = [acd_status, c.c_char_p, c.POINTER(c.POINTER(acd_nav)),
    c.POINTER(acd_error)]

# The same for one route of several. `which` is as for acd_nav_file_find.
FUNCTIONS["acd_nav_read_route"] = [acd_status, c.c_char_p, c.c_char_p,
    c.POINTER(c.POINTER(acd_nav)), c.POINTER(acd_error)]

# In the format that the extension names, or else as .nav. A .met gets one rule, which loads the
# route. A failure leaves an existing file as it was.
FUNCTIONS["acd_nav_write"] = [acd_status, c.POINTER(acd_nav), c.c_char_p, c.POINTER(acd_error)]

# Only for one that the library made, and that no acd_nav_file owns.
FUNCTIONS["acd_nav_free"] = [None, c.POINTER(acd_nav)]

ACD_NODE_TEXT = 256

# What a node is, for people and in UTF-8: "point", or "typing "/ls"". Returns `text`.
FUNCTIONS["acd_nav_describe_node"] = [c.c_char_p, c.POINTER(acd_nav_node), c.POINTER(c.c_char)]

# A .nav, .met or .af file with all its bytes.
class acd_nav_file(c.Structure): ...

class acd_nav_entry(c.Structure):
    _fields_ = [
        ("nav", c.POINTER(acd_nav)),
        # In UTF-8: its name in a .met, its tag in an .af; else "".
        ("name", c.c_char_p),
        # Of its rule in a .met; else "".
        ("state", c.c_char_p),
        # Where it begins.
        ("line", c.c_uint32),
        ("reserved", c.c_uint32 * 9),
    ]

FUNCTIONS["acd_nav_file_read"] = [acd_status, c.c_char_p, c.POINTER(c.POINTER(acd_nav_file)),
    c.POINTER(acd_error)]

# In its own format. Every byte outside the routes that were replaced is as it was read.
FUNCTIONS["acd_nav_file_write"] = [acd_status, c.POINTER(acd_nav_file), c.c_char_p,
    c.POINTER(acd_error)]

# One of its routes alone, by index from 0, as acd_nav_write. A .met keeps the route's name, and an
# .af as much of it as a tag can hold.
FUNCTIONS["acd_nav_file_write_route"] = [acd_status, c.POINTER(acd_nav_file), c.c_size_t,
    c.c_char_p, c.POINTER(acd_error)]

FUNCTIONS["acd_nav_file_free"] = [None, c.POINTER(acd_nav_file)]

FUNCTIONS["acd_nav_file_format"] = [acd_file_format, c.POINTER(acd_nav_file)]

# By index from 0; NULL past the last. Its `nav` lasts until it is replaced.
FUNCTIONS["acd_nav_file_get"] = [c.POINTER(acd_nav_entry), c.POINTER(acd_nav_file), c.c_size_t]

# `which` is a route's number from 1, or its name, or NULL for the only one. ACD_ERROR_ARGUMENT if
# that fits none, or several that differ.
FUNCTIONS["acd_nav_file_find"] = [acd_status, c.POINTER(acd_nav_file), c.c_char_p,
    c.POINTER(c.c_size_t), c.POINTER(acd_error)]

# Keeps a copy of `nav`.
FUNCTIONS["acd_nav_file_replace"] = [acd_status, c.POINTER(acd_nav_file), c.c_size_t,
    c.POINTER(acd_nav), c.POINTER(acd_error)]

FUNCTIONS["acd_nav_slice"] = [acd_status, c.POINTER(acd_nav), c.c_size_t, c.c_size_t,
    c.POINTER(c.POINTER(acd_nav)), c.POINTER(acd_error)]

FUNCTIONS["acd_nav_join"] = [acd_status, c.POINTER(acd_nav), c.POINTER(acd_nav),
    c.POINTER(c.POINTER(acd_nav)), c.POINTER(acd_error)]

# With `added` nodes in place of the `count` from `first` on. Either number may be 0.
FUNCTIONS["acd_nav_splice"] = [acd_status, c.POINTER(acd_nav), c.c_size_t, c.c_size_t,
    c.POINTER(acd_nav_node), c.c_size_t, c.POINTER(c.POINTER(acd_nav)), c.POINTER(acd_error)]

# A pause or a line of chat stays after its point, and reversing twice gives the route back.
# ACD_ERROR_ARGUMENT for a route with a jump, a portal or a recall.
FUNCTIONS["acd_nav_reverse"] = [acd_status, c.POINTER(acd_nav), c.POINTER(c.POINTER(acd_nav)),
    c.POINTER(acd_error)]

# Indoors too.
FUNCTIONS["acd_map_point_of"] = [acd_map_point, c.POINTER(acd_position)]

# Finds the cell of a point. A dungeon's rooms may lie far outside their landblock, so the rooms of
# `walker_cell`'s landblock come first; 0 if there is no walker yet. ACD_ERROR_NOT_FOUND if no room
# holds the point and the data has no land there.
FUNCTIONS["acd_locate_map_point"] = [acd_status, c.POINTER(acd_view), c.POINTER(acd_map_point),
    c.c_uint32, c.POINTER(acd_position), c.POINTER(acd_error)]

# A route that was found, as a file of the kind ACD_NAV_ONCE that passes acd_nav_check. `scene` is
# that of its player. ACD_ERROR_BLOCKED if no way does without the walk key.
FUNCTIONS["acd_nav_of_route"] = [acd_status, c.POINTER(acd_route), c.POINTER(acd_scene),
    c.POINTER(c.POINTER(acd_nav)), c.POINTER(acd_error)]

# Runs straight from point to point as VTank does, opens the doors that it meets, and plans a way
# round where it is blocked. It makes one lap of a route that repeats.
class acd_nav_follower(c.Structure): ...

# Asked to do each node that needs a server: chat, and the recalls, vendors and uses of which the
# scene and the traveller do not tell. Returning false cancels the run.
acd_nav_act_fn = c.CFUNCTYPE(c.c_bool, c.c_void_p, c.POINTER(acd_nav_node))

class acd_nav_options(c.Structure):
    _fields_ = [
        ("detours", acd_route_options),
        # May be NULL.
        ("act", acd_nav_act_fn),
        ("user", c.c_void_p),
        # No server will move the player, so the follower places it: at the start, and after a node
        # that would have teleported it. It makes the recalls whose destinations are known.
        ("offline", c.c_bool),
        # Following a character plans all the same.
        ("no_detours", c.c_bool),
        # On a server, the follower itself says chat, uses objects and recalls. `act` gets only what
        # is left: commands for other plugins, and vendors that are not in sight.
        ("ask_server", c.c_bool),
        ("reserved", c.c_uint8 * 37),
    ]

# `nav` must outlive the follower, and have a point. One of the kind ACD_NAV_FOLLOW needs a server,
# and is under way until its target has been gone for 30 s. `options` may be NULL.
FUNCTIONS["acd_nav_follower_create"] = [acd_status, c.POINTER(acd_nav), c.POINTER(acd_nav_options),
    c.POINTER(c.POINTER(acd_nav_follower)), c.POINTER(acd_error)]

FUNCTIONS["acd_nav_follower_free"] = [None, c.POINTER(acd_nav_follower)]

# An acd_pilot_fn for an acd_nav_follower. The player's world and scene must outlive the follower.
FUNCTIONS["acd_nav_follower_steer"] = [None, c.c_void_p, c.POINTER(acd_player)]

class acd_nav_state(c.Structure):
    _fields_ = [
        # ACD_ROUTE_FOUND while it is under way. It ends at rest.
        ("outcome", acd_route_outcome),
        # The index of the one that it is at, or failed at.
        ("node", c.c_uint32),
        # For people, if it failed; else "".
        ("reason", c.c_char_p),
        # Taken so far.
        ("detours", c.c_uint32),
        # Offline: legs that were not walked, since they may rely on a teleport.
        ("unchecked", c.c_uint32),
        ("reserved", c.c_uint32 * 6),
    ]

# `reason` lasts until the follower next steers or is freed.
FUNCTIONS["acd_nav_follower_get_state"] = [None, c.POINTER(acd_nav_follower),
    c.POINTER(acd_nav_state)]

acd_nav_verdict = c.c_int
# The node needs a server. This and the next are no fault.
ACD_NAV_SKIPPED = 0
# The leg cannot be walked, but follows a node that may teleport.
ACD_NAV_UNCHECKED = 1
# The leg is blocked, and the mended file has a way round.
ACD_NAV_MENDED = 2
# No way leads to the node, so the mended file leaves it out.
ACD_NAV_DROPPED = 3
ACD_NAV_UNMENDED = 4

class acd_nav_problem(c.Structure):
    _fields_ = [
        ("verdict", acd_nav_verdict),
        # Indices of nodes. Alike for one that is skipped, or is the start.
        ("from", c.c_uint32),
        # Indices of nodes. Alike for one that is skipped, or is the start.
        ("to", c.c_uint32),
        # Where `to` begins in its file.
        ("line", c.c_uint32),
        # Nodes, in the mended file.
        ("added", c.c_uint32),
        # Where the body got to; its cell is 0 if it was nowhere.
        ("position", acd_position),
        # Of a skipped node: it is more than speech or a setting.
        ("acts", c.c_bool),
        ("reserved_bytes", c.c_uint8 * 3),
        # Or what a skipped node does. Valid during the call.
        ("reason", c.c_char_p),
        ("reserved", c.c_uint32 * 6),
    ]

acd_nav_problem_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_nav_problem))

# Walks one lap offline without detours, and calls `visit` for each problem, in order. `player`
# gives the body and the scene, and may be NULL. If `mended` is not NULL it gets a mended copy,
# which a way round on one leg may have changed for the next: check that too.
FUNCTIONS["acd_nav_check"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_nav),
    c.POINTER(acd_player_options), acd_nav_problem_fn, c.c_void_p, c.POINTER(c.POINTER(acd_nav)),
    c.POINTER(acd_error)]

class acd_nav_needs(c.Structure):
    _fields_ = [
        # The quest flags of its portals; its locks' codes.
        ("flags", c.POINTER(c.c_char_p)),
        # The quest flags of its portals; its locks' codes.
        ("keys", c.POINTER(c.c_char_p)),
        ("flag_count", c.c_uint32),
        ("key_count", c.c_uint32),
        # Of its portals; 0 is no limit.
        ("least_level", c.c_uint32),
        # Of its portals; 0 is no limit.
        ("most_level", c.c_uint32),
        # A pair that passes, and in which neither could be lowered. Both are -1 if they were not
        # asked for, or if none was found.
        ("run_skill", c.c_int32),
        # A pair that passes, and in which neither could be lowered. Both are -1 if they were not
        # asked for, or if none was found.
        ("jump_skill", c.c_int32),
        # The rest is of a lap with the player's own skills. Without portal space.
        ("seconds", c.c_float),
        # Landings as from over 2 m, and those that do damage.
        ("falls", c.c_uint32),
        # Landings as from over 2 m, and those that do damage.
        ("hurting_falls", c.c_uint32),
        # In metres.
        ("deepest_fall", c.c_float),
        # The most health that hotspots take.
        ("harm", c.c_float),
        # Legs that fail or are unchecked, and may hide further needs.
        ("unwalked", c.c_uint32),
        ("reserved", c.c_uint32 * 8),
    ]

# Search for the lowest skills too, which takes some 20 laps.
ACD_NEEDS_SKILLS = 1

# Walks the route as acd_nav_check does, but with whatever level, flags and keys it asks for.
# `flags` are ACD_NEEDS bits.
FUNCTIONS["acd_nav_find_needs"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_nav),
    c.POINTER(acd_player_options), c.c_uint32, c.POINTER(c.POINTER(acd_nav_needs)),
    c.POINTER(acd_error)]

FUNCTIONS["acd_nav_needs_free"] = [None, c.POINTER(acd_nav_needs)]

# Leaves out points that lie within `tolerance` metres of the leg that replaces them (for 0, 1.5),
# where that leg walks, and adds no harm from hotspots and no fall to the lap. A leg that already
# fails is left as it is.
FUNCTIONS["acd_nav_thin"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_nav),
    c.POINTER(acd_player_options), c.c_float, c.POINTER(c.POINTER(acd_nav)), c.POINTER(acd_error)]

# Plans through two or more places in order, and for a circular route back to the first.
# ACD_ERROR_BLOCKED, naming the leg, if there is no way that such a route can hold.
FUNCTIONS["acd_nav_plan"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_position), c.c_size_t,
    acd_nav_kind, c.POINTER(acd_player_options), c.POINTER(c.POINTER(acd_nav)),
    c.POINTER(acd_error)]

# Turns a walk into a short route of the kind ACD_NAV_ONCE, with its jumps, the doors, levers and
# portals of `scene`, and the recalls that are the same for everybody or that `traveller` has.
# Either may be NULL. It is proved with the trace's own body, and what would not repeat is planned
# anew. For a player, offline or on a server, give it acd_player_trace. ACD_ERROR_BLOCKED if no
# route can repeat the walk, as after a teleport by no known portal or recall, or none without more
# harm from hotspots.
FUNCTIONS["acd_nav_of_trace"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_trace),
    c.POINTER(acd_scene), c.POINTER(acd_traveller), c.c_float, c.POINTER(c.POINTER(acd_nav)),
    c.POINTER(acd_error)]

# It and its player count as one handle, for one thread at a time.
class acd_live(c.Structure): ...

acd_text_kind = c.c_int
# Said by the server: a notice, or the answer to a command.
ACD_TEXT_SERVER = 0
# Said aloud by `speaker`.
ACD_TEXT_SPEECH = 1
# Said by `speaker` to us alone.
ACD_TEXT_TELL = 2
# Noticed by the client, such as positions that were not accepted.
ACD_TEXT_WARNING = 3
# Done by `speaker`, whose name begins the sentence.
ACD_TEXT_EMOTE = 4

# Both texts last for the call, and hold no control character but line feeds. `speaker` may be
# empty. It must not call the library.
acd_text_fn = c.CFUNCTYPE(None, c.c_void_p, acd_text_kind, c.c_char_p, c.c_char_p)

# Texts are copied, and must be ASCII, which is all that ACE reads reliably.
class acd_live_options(c.Structure):
    _fields_ = [
        ("account", c.c_char_p),
        ("password", c.c_char_p),
        # Default: the one played last.
        ("character", c.c_char_p),
        # Default: retail. Rules that change jumps or gravity are refused.
        ("rules", c.POINTER(acd_rules)),
        # May be NULL.
        ("on_text", acd_text_fn),
        ("user", c.c_void_p),
        # These two are as in acd_player_options.
        ("record_ticks", c.c_uint32),
        ("portal_seconds", c.c_float),
        # Make `character` if the account has none.
        ("create_character", c.c_bool),
        # Also report the position once a second while in the air.
        ("airborne_heartbeat", c.c_bool),
        # With any server, and not only acdream's test server.
        ("allow_demo_world", c.c_bool),
        ("reserved", c.c_uint8 * 37),
    ]

# It begins to log in at its first update.
FUNCTIONS["acd_live_create"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_live_options),
    c.POINTER(c.POINTER(acd_live)), c.POINTER(acd_error)]

# Says no goodbye: see acd_live_log_off.
FUNCTIONS["acd_live_free"] = [None, c.POINTER(acd_live)]

# The client owns and frees it. Steer it as offline, and give acd_player_update the real time that
# has passed; what it does is reported to the server. The server sets its body, skills, objects and
# teleports.  acd_player_use takes the id of any listed object, runs straight at it until it is in
# reach, and then asks the server. Forward, back and acd_player_stop give that run up. A locked door
# is tried with each key that the character carries. An id of 0 is the nearest door or portal within
# 10 m. acd_player_recall takes any recall, whether or not the traveller has it. A teleport that
# fails ends the connection.  The traveller's level, standing, keys and recalls by spell are kept as
# the character's.
FUNCTIONS["acd_live_player"] = [c.POINTER(acd_player), c.POINTER(acd_live)]

# Takes a datagram from either of the server's two ports. One that is not genuine is dropped.
FUNCTIONS["acd_live_receive"] = [None, c.POINTER(acd_live), c.c_double, c.c_void_p, c.c_size_t]

# Runs the timers, moves the other objects and makes what is to be sent. Call it on every frame.
# Once the connection has failed, it keeps returning why.
FUNCTIONS["acd_live_update"] = [acd_status, c.POINTER(acd_live), c.c_double, c.POINTER(acd_error)]

class acd_datagram(c.Structure):
    _fields_ = [
        # Until the client is next called.
        ("bytes", c.c_void_p),
        ("size", c.c_size_t),
        # Send it to the server's port plus this.
        ("port_offset", c.c_uint32),
        # When this changes, send and receive by a new socket.
        ("attempt", c.c_uint32),
        ("reserved", c.c_uint32 * 4),
    ]

# The next datagram to send, or false. Take them all after each update, even one that failed.
FUNCTIONS["acd_live_take"] = [c.c_bool, c.POINTER(acd_live), c.POINTER(acd_datagram)]

acd_live_stage = c.c_int
ACD_LIVE_CONNECTING = 0
# Until the player has come out of portal space for the first time.
ACD_LIVE_LOGGING_IN = 1
ACD_LIVE_PLAYING = 2
ACD_LIVE_LOGGING_OFF = 3
# As asked, or with the failure that acd_live_update returns.
ACD_LIVE_CLOSED = 4

class acd_vital(c.Structure):
    _fields_ = [
        ("current", c.c_uint32),
        ("maximum", c.c_uint32),
    ]

class acd_live_state(c.Structure):
    _fields_ = [
        ("stage", acd_live_stage),
        # The player's object, or 0.
        ("id", c.c_uint32),
        # Seconds on the clock that drives the game's time of day.
        ("server_time", c.c_double),
        # Seconds, or 0 until it has been measured.
        ("round_trip", c.c_float),
        # Positions sent.
        ("reports", c.c_uint32),
        # Positions that the server has confirmed.
        ("echoes", c.c_uint32),
        # Times that the server has put the player elsewhere.
        ("corrections", c.c_uint32),
        # Datagrams and messages that were malformed, foreign or repeated.
        ("dropped", c.c_uint32),
        # The server is ignoring the player's positions.
        ("unconfirmed", c.c_bool),
        # A use, a recall or the touch of a portal is under way.
        ("is_using", c.c_bool),
        # The objects at the last destination have had time to come.
        ("knows_surroundings", c.c_bool),
        # From a death until the player has come out at its lifestone.
        ("is_dead", c.c_bool),
        # Since the client was made.
        ("deaths", c.c_uint32),
        # This and the vitals are 0 until the character is described.
        ("level", c.c_uint32),
        ("health", acd_vital),
        ("stamina", acd_vital),
        ("mana", acd_vital),
        # It has failed for a reason that may pass, so a new client may get in later: the link
        # broke, or the server is silent, stopping or full, or still holds the last session. A wrong
        # password, a ban, being thrown off and the like leave it false.
        ("may_retry", c.c_bool),
        ("reserved", c.c_uint8 * 7),
    ]

FUNCTIONS["acd_live_get_state"] = [None, c.POINTER(acd_live), c.POINTER(acd_live_state)]

# Speaks, or with a leading / or @ gives a command, such as "/tell Ada, hello" or "/lifestone". The
# server gets those that the client does not know. Up to 1000 characters of ASCII.
FUNCTIONS["acd_live_say"] = [acd_status, c.POINTER(acd_live), c.c_char_p, c.POINTER(acd_error)]

# Asks the server to log the character off, which takes it some 6 s: go on updating until the stage
# is CLOSED. Asking a second time disconnects at once, which also logs the character off.
FUNCTIONS["acd_live_log_off"] = [None, c.POINTER(acd_live)]

# Sends a game action of that `type`, whose envelope is added. ACD_ERROR_ARGUMENT for one that would
# harm a server, and for the reports of movement, which are the client's.
FUNCTIONS["acd_live_send"] = [acd_status, c.POINTER(acd_live), c.c_uint32, c.c_void_p, c.c_size_t,
    c.POINTER(acd_error)]

# For a game event `opcode` is 0xF7B0 and `body` follows its `type`. Otherwise `type` is 0 and
# `body` follows the opcode. It lasts for the call, which must not call the library.
acd_message_fn = c.CFUNCTYPE(None, c.c_void_p, c.c_uint32, c.c_uint32, c.c_void_p, c.c_size_t)

# `listener` gets every message from the server, before the client acts on it. NULL takes it away.
FUNCTIONS["acd_live_listen"] = [None, c.POINTER(acd_live), acd_message_fn, c.c_void_p]

class acd_palette_change(c.Structure):
    _fields_ = [
        # The record that the colours come from.
        ("palette", c.c_uint32),
        # In eights of colours; a length of 0 is all of them.
        ("offset", c.c_uint32),
        # In eights of colours; a length of 0 is all of them.
        ("length", c.c_uint32),
    ]

class acd_texture_change(c.Structure):
    _fields_ = [
        # An index into the Setup's parts, here and below.
        ("part", c.c_uint32),
        # SurfaceTextures.
        ("old_texture", c.c_uint32),
        # SurfaceTextures.
        ("new_texture", c.c_uint32),
    ]

class acd_part_change(c.Structure):
    _fields_ = [
        ("part", c.c_uint32),
        # The GfxObj to draw in its place.
        ("model", c.c_uint32),
    ]

# A server's changes to a Setup, to be applied in order.
class acd_appearance(c.Structure):
    _fields_ = [
        ("palettes", c.POINTER(acd_palette_change)),
        ("textures", c.POINTER(acd_texture_change)),
        ("parts", c.POINTER(acd_part_change)),
        ("palette_count", c.c_uint32),
        ("texture_count", c.c_uint32),
        ("part_count", c.c_uint32),
        ("base_palette", c.c_uint32),
        # Which of the Setup's poses to draw when there is no animation.
        ("placement", c.c_uint32),
        # From 0, opaque, to 1.
        ("translucency", c.c_float),
        # Another number whenever anything here changes, or the Setup does.
        ("revision", c.c_uint32),
        ("reserved", c.c_uint32 * 5),
    ]

acd_live_role = c.c_int
ACD_LIVE_THING = 0
ACD_LIVE_DOOR = 1
ACD_LIVE_PORTAL = 2
ACD_LIVE_CREATURE = 3
ACD_LIVE_PLAYER = 4
# Listed for its name and appearance: its pose is the acd_player's.
ACD_LIVE_SELF = 5
# Only a bot tells these apart. Here the first two are creatures, and the rest things.
ACD_LIVE_MONSTER = 6
ACD_LIVE_VENDOR = 7
ACD_LIVE_CORPSE = 8
ACD_LIVE_LIFESTONE = 9
# Or another fixed thing that can be used: a server marks no switch.
ACD_LIVE_SWITCH = 10

acd_blip_shape = c.c_int
ACD_BLIP_PLUS = 0
# Of the player's own allegiance.
ACD_BLIP_SQUARE = 1
# A player killer of its own kind.
ACD_BLIP_CROSS = 2

class acd_live_object(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("appearance", acd_appearance),
        # With its position smoothed for drawing now.
        ("object", acd_object),
        ("role", acd_live_role),
        # The record to draw, or 0, and the frame of it.
        ("animation", c.c_uint32),
        ("frame", c.c_float),
        # On the game's radar, as 0xRRGGBB; or 0 if it does not show there.
        ("blip_color", c.c_uint32),
        ("blip_shape", acd_blip_shape),
        ("reserved", c.c_uint32 * 5),
    ]

acd_live_object_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_live_object))

# Calls `visit` for each object that is to be seen, in no order. What it is given lasts until the
# next update, and it must not call the client. Objects that cannot be in the player's way are
# simulated between the server's updates only for as long as this keeps being called. Meanwhile a
# world with background_loading reads the shapes of new ones on its own thread.
FUNCTIONS["acd_live_list_objects"] = [None, c.POINTER(acd_live), acd_live_object_fn, c.c_void_p]

# One of those, or false. It too is simulated for as long as this keeps being called.
FUNCTIONS["acd_live_find_object"] = [c.c_bool, c.POINTER(acd_live), c.c_uint32,
    c.POINTER(acd_live_object)]

# Lets routes use the scene's portals, each of which stands for the server's portal at its place.
# Nothing is put into the world. The scene must outlive the client, and may be NULL.
FUNCTIONS["acd_live_set_scene"] = [None, c.POINTER(acd_live), c.POINTER(acd_scene)]

# Makes the text of a scene file: that scene, with every door seen and every portal taken since the
# client was made. Of a scene from ACE's database it has only those. Free `*scene_text` with
# acd_free.
FUNCTIONS["acd_live_export_scene"] = [acd_status, c.POINTER(acd_live),
    c.POINTER(c.POINTER(c.c_char)), c.POINTER(acd_error)]

# acd_nav_of_trace for what `record_ticks` has kept, with the doors and portals of that same scene.
# A scene from a database is tried first, since it also has the levers.
FUNCTIONS["acd_live_record_route"] = [acd_status, c.POINTER(acd_live), c.c_float,
    c.POINTER(c.POINTER(acd_nav)), c.POINTER(acd_error)]

class acd_socket(c.Structure): ...

class acd_socket_options(c.Structure):
    _fields_ = [
        # A name or an IPv4 address, perhaps with ":PORT". Default 127.0.0.1.
        ("host", c.c_char_p),
        # A pcap file to write, with asterisks in place of the password.
        ("record", c.c_char_p),
        # Default 9000. The server also uses the next one.
        ("port", c.c_uint32),
        ("reserved", c.c_uint32 * 7),
    ]

# Looks the host up, which may wait. `options` may be NULL.
FUNCTIONS["acd_socket_open"] = [acd_status, c.POINTER(acd_socket_options),
    c.POINTER(c.POINTER(acd_socket)), c.POINTER(acd_error)]

# Frees it, and fails only if the recording could not be finished. Until then the recording has
# ".part" after its name. It replaces an older file only if the player has entered the world.
FUNCTIONS["acd_socket_close"] = [acd_status, c.POINTER(acd_socket), c.POINTER(acd_error)]

# Gives the client what has come from the server, updates it, and sends what it has to send. It
# never waits; call it on every frame, datagram or none. Returns what acd_live_update does, with the
# server's address in the message.
FUNCTIONS["acd_socket_exchange"] = [acd_status, c.POINTER(acd_socket), c.POINTER(acd_live),
    c.c_double, c.POINTER(acd_error)]

# Sleeps until a datagram or a signal comes, for `seconds` at most.
FUNCTIONS["acd_socket_wait"] = [None, c.POINTER(acd_socket), c.c_double]

# For a poll loop of the caller's own: a file descriptor, or a SOCKET on Windows. Only wait for it
# to be readable. A new attempt to log in replaces it, so ask again after each exchange.
FUNCTIONS["acd_socket_descriptor"] = [c.c_ssize_t, c.POINTER(acd_socket)]

# Seconds from some moment, on a clock that never goes back: a `now` for a live client.
FUNCTIONS["acd_clock"] = [c.c_double]

# It, its player, its client and its companions count as one handle.
class acd_bot(c.Structure): ...

# Give `login` for a server, or else `start`. All is copied but the scene.
class acd_bot_options(c.Structure):
    _fields_ = [
        # Or NULL. It must outlive the bot.
        ("scene", c.POINTER(acd_scene)),
        # Default: a new one.
        ("traveller", c.POINTER(acd_traveller)),
        # Live, the default `slice` is 20,000.
        ("routes", c.POINTER(acd_route_options)),
        # Text comes as events, and not to `on_text`.
        ("login", c.POINTER(acd_live_options)),
        # May be NULL.
        ("server", c.POINTER(acd_socket_options)),
        # Also where the dead return, without a lifestone.
        ("start", c.POINTER(acd_position)),
        # Offline. May be NULL.
        ("body", c.POINTER(acd_body_options)),
        ("reserved", c.c_uint64 * 8),
    ]

# It begins to log in at its first update, and may be given a task before that.
FUNCTIONS["acd_bot_create"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_bot_options),
    c.POINTER(c.POINTER(acd_bot)), c.POINTER(acd_error)]

# Disconnects at once and frees it. Fails only as acd_socket_close does.
FUNCTIONS["acd_bot_close"] = [acd_status, c.POINTER(acd_bot), c.POINTER(acd_error)]

# As acd_live_log_off. The bot does not log in again.
FUNCTIONS["acd_bot_log_off"] = [None, c.POINTER(acd_bot)]

# The bot owns both, and an update may replace them. The player's keys are the caller's while the
# bot has no task; its pilot and its clock never are. The client is NULL offline; its listener is
# passed on to the next.
FUNCTIONS["acd_bot_player"] = [c.POINTER(acd_player), c.POINTER(acd_bot)]

FUNCTIONS["acd_bot_live"] = [c.POINTER(acd_live), c.POINTER(acd_bot)]

# `within` is as for acd_follower_set_goal. It ends in ARRIVED or FAILED.
FUNCTIONS["acd_bot_go"] = [acd_status, c.POINTER(acd_bot), c.POINTER(acd_position), c.c_float,
    c.POINTER(acd_error)]

# Keeps 0.5 to 100 m from an object, through doors and portals. It ends in FAILED once the object
# has been out of sight for 10 s.
FUNCTIONS["acd_bot_follow"] = [acd_status, c.POINTER(acd_bot), c.c_uint32, c.c_float,
    c.POINTER(acd_error)]

# Goes round the points for ever, passing within 1 m of each. It begins at the nearest, and again
# after a death or a login. There are 2 to 100,000, not all within 2 m of the first.
FUNCTIONS["acd_bot_patrol"] = [acd_status, c.POINTER(acd_bot), c.POINTER(acd_position), c.c_size_t,
    c.POINTER(acd_error)]

# Ends the task, and lets every key go.
FUNCTIONS["acd_bot_stop"] = [None, c.POINTER(acd_bot)]

# As acd_live_say. Offline, its companions hear it.
FUNCTIONS["acd_bot_say"] = [acd_status, c.POINTER(acd_bot), c.c_char_p, c.POINTER(acd_error)]

class acd_bot_object(c.Structure):
    _fields_ = [
        # Without the + that ACE puts before an administrator's.
        ("name", c.c_char_p),
        ("id", c.c_uint32),
        ("role", acd_live_role),
        # May be a second old, unless the object is near or followed.
        ("position", acd_position),
        # From the bot.
        ("distance", c.c_float),
        ("reserved", c.c_uint32 * 5),
    ]

# Zero admits all.
class acd_bot_filter(c.Structure):
    _fields_ = [
        # In any letter case.
        ("name", c.c_char_p),
        # A bit for each: 1u << ACD_LIVE_PLAYER.
        ("roles", c.c_uint32),
        ("within", c.c_float),
        ("reserved", c.c_uint32 * 4),
    ]

acd_bot_object_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_bot_object))

# Visits them in no order, without the bot itself. Names last until the next update. `filter` may be
# NULL, here and in the next.
FUNCTIONS["acd_bot_list_objects"] = [None, c.POINTER(acd_bot), c.POINTER(acd_bot_filter),
    acd_bot_object_fn, c.c_void_p]

# The nearest, or false.
FUNCTIONS["acd_bot_find"] = [c.c_bool, c.POINTER(acd_bot), c.POINTER(acd_bot_filter),
    c.POINTER(acd_bot_object)]

acd_news = c.c_int
ACD_NEWS_NONE = 0
# Each time, and once offline.
ACD_NEWS_LOGGED_IN = 1
# `text` says why. It will try again.
ACD_NEWS_DISCONNECTED = 2
# `object` has come into sight,
ACD_NEWS_APPEARED = 3
# or gone from where it was last seen.
ACD_NEWS_VANISHED = 4
# `text`, of `text_kind`, from `object.name`. Never its own speech.
ACD_NEWS_HEARD = 5
# One has changed: see the state.
ACD_NEWS_VITALS = 6
ACD_NEWS_DIED = 7
ACD_NEWS_REVIVED = 8
# At the goal, or at the patrol's `point`.
ACD_NEWS_ARRIVED = 9
# The patrol cannot reach `point`, and goes on. `text` says why.
ACD_NEWS_SKIPPED = 10
# The task has ended. `text` says why.
ACD_NEWS_FAILED = 11

# Its texts are never NULL, and last until the next event is taken.
class acd_bot_event(c.Structure):
    _fields_ = [
        ("kind", acd_news),
        ("text_kind", acd_text_kind),
        ("text", c.c_char_p),
        ("object", acd_bot_object),
        ("point", c.c_uint32),
        ("reserved", c.c_uint32 * 7),
    ]

# Runs the bot until there is an event, or for `seconds` and then the kind is NONE. With a NULL
# `event` it runs for all of them. Offline they are simulated, and pass as fast as they can. It
# fails as an update does, and returns at once if the bot has logged off.
FUNCTIONS["acd_bot_wait"] = [acd_status, c.POINTER(acd_bot), c.c_double, c.POINTER(acd_bot_event),
    c.POINTER(acd_error)]

# For a loop of the caller's own, in place of that. `now` is as for acd_live_update. Once the bot
# has given up its connection it keeps returning why: the first login was not answered, or the
# server has refused in a way that will not pass.
FUNCTIONS["acd_bot_update"] = [acd_status, c.POINTER(acd_bot), c.c_double, c.POINTER(acd_error)]

# Takes the oldest event, if there is one. The latest 4,096 are kept.
FUNCTIONS["acd_bot_poll"] = [c.c_bool, c.POINTER(acd_bot), c.POINTER(acd_bot_event)]

acd_bot_stage = c.c_int
ACD_BOT_LOGGING_IN = 0
ACD_BOT_PLAYING = 1
ACD_BOT_DEAD = 2
# It pauses before logging in again.
ACD_BOT_DISCONNECTED = 3
ACD_BOT_CLOSED = 4

acd_bot_task = c.c_int
ACD_TASK_NONE = 0
ACD_TASK_GO = 1
ACD_TASK_FOLLOW = 2
ACD_TASK_PATROL = 3

class acd_bot_state(c.Structure):
    _fields_ = [
        ("stage", acd_bot_stage),
        ("task", acd_bot_task),
        # For which it has been run.
        ("seconds", c.c_double),
        # Offline they are 100, but for the health of the dead.
        ("health", acd_vital),
        # Offline they are 100, but for the health of the dead.
        ("stamina", acd_vital),
        # Offline they are 100, but for the health of the dead.
        ("mana", acd_vital),
        # That the patrol is making for.
        ("point", c.c_uint32),
        # Since it was made.
        ("logins", c.c_uint32),
        # Since it was made.
        ("deaths", c.c_uint32),
        # Since it was made.
        ("corrections", c.c_uint32),
        ("reserved", c.c_uint32 * 10),
    ]

FUNCTIONS["acd_bot_get_state"] = [None, c.POINTER(acd_bot), c.POINTER(acd_bot_state)]

# Another offline bot with the same options, which the first sees as a player and updates with
# itself. It is freed with the first: closing it only logs it off. Each has doors of its own.
FUNCTIONS["acd_bot_add_companion"] = [acd_status, c.POINTER(acd_bot), c.c_char_p,
    c.POINTER(acd_position), c.POINTER(c.POINTER(acd_bot)), c.POINTER(acd_error)]

# It lies dead for 3 s, and comes back at its lifestone.
FUNCTIONS["acd_bot_kill"] = [acd_status, c.POINTER(acd_bot), c.POINTER(acd_error)]

FUNCTIONS["acd_bot_hear"] = [acd_status, c.POINTER(acd_bot), acd_text_kind, c.c_char_p, c.c_char_p,
    c.POINTER(acd_error)]

# A free camera: nothing stops it. Outside every room of a dungeon it keeps its last one. With
# background loading it never waits, and enters no room until the landblock has come.
ACD_CAMERA_THROUGH_WALLS = 1

# Moves a sphere of ACD_CAMERA_RADIUS from `from` by `offset`, of at most 150 m, and stops it short
# of the first wall, object, ground or water. It passes creatures and players. `eye` gets its
# centre, and may be `from`. For a chase camera, `from` is the player's position raised to the head.
FUNCTIONS["acd_sweep_camera"] = [acd_status, c.POINTER(acd_view), c.POINTER(acd_position), acd_vec3,
    c.c_uint32, c.POINTER(acd_position), c.POINTER(acd_error)]

# Follows the reports of one character. It remembers the last that was possible, and what speed and
# height the character may still have in hand.
class acd_move_checker(c.Structure): ...

class acd_move_check_options(c.Structure):
    _fields_ = [
        # Seconds by which a report may be later than the one after it is. Default 0.2.
        ("lag", c.c_float),
        # Every jump comes as a report of its own, as the game's clients send it. Otherwise any move
        # may have had jumps in it, and so can be a quarter faster.
        ("jumps_are_reported", c.c_bool),
        ("reserved", c.c_uint8 * 27),
    ]

class acd_move_report(c.Structure):
    _fields_ = [
        # In seconds, by any clock.
        ("time", c.c_double),
        ("position", acd_position),
        # It takes off from there.
        ("jump", c.c_bool),
        ("reserved_bytes", c.c_uint8 * 3),
        # Seconds that it may have waited behind a lost packet, on top of the lag.
        ("held_up", c.c_float),
        ("reserved", c.c_uint32 * 4),
    ]

acd_move_outcome = c.c_int
ACD_MOVE_POSSIBLE = 0
ACD_MOVE_TOO_FAST = 1
ACD_MOVE_THROUGH_WALL = 2
# Also a jump in mid-air, and staying up for too long.
ACD_MOVE_TOO_HIGH = 3
# It is not finite, or its cell is absent or does not hold it.
ACD_MOVE_NOWHERE = 4

class acd_move_verdict(c.Structure):
    _fields_ = [
        ("outcome", acd_move_outcome),
        # Since the last report that was possible.
        ("seconds", c.c_float),
        # From there, on the map.
        ("distance", c.c_float),
        # The farthest that it could have gone.
        ("allowed", c.c_float),
        # For people, or "" if it was possible.
        ("reason", c.c_char * 160),
        ("reserved", c.c_uint32 * 8),
    ]

# `options` may be NULL.
FUNCTIONS["acd_move_checker_create"] = [acd_status, c.POINTER(acd_move_check_options),
    c.POINTER(c.POINTER(acd_move_checker)), c.POINTER(acd_error)]

FUNCTIONS["acd_move_checker_free"] = [None, c.POINTER(acd_move_checker)]

# The next report is taken on trust, as the first is. For a teleport or a correction.
FUNCTIONS["acd_move_checker_restart"] = [None, c.POINTER(acd_move_checker)]

# Judges a report against the last that was possible, among the objects of the view's layer. `body`
# gives the character's size, skills and rules, and need not be placed. Where there is doubt, the
# move is possible. A refusal is no failure of the call.
FUNCTIONS["acd_check_move"] = [acd_status, c.POINTER(acd_move_checker), c.POINTER(acd_view),
    c.POINTER(acd_body), c.POINTER(acd_move_report), c.POINTER(acd_move_verdict),
    c.POINTER(acd_error)]

# What an honest character does instead: it runs from the last possible report straight at this one
# for that time, up to a minute, and jumps first if that is higher than a step. The caller frees the
# trace. Fails as acd_body_place does, and with ACD_ERROR_ARGUMENT before any report.
FUNCTIONS["acd_trace_move"] = [acd_status, c.POINTER(acd_move_checker), c.POINTER(acd_view),
    c.POINTER(acd_body), c.POINTER(acd_move_report), c.POINTER(c.POINTER(acd_trace)),
    c.POINTER(acd_error)]

# Follows every connection of one capture. The caller reads the file, with libpcap for one.
class acd_capture(c.Structure): ...

class acd_capture_options(c.Structure):
    _fields_ = [
        # Gets one JSON object for each message, in order of delivery.
        ("line", acd_line_fn),
        ("user", c.c_void_p),
        # As in pcap: Ethernet, BSD loopback, Linux cooked (1 and 2) or raw IP.
        ("link_type", c.c_uint32),
        # One line for each datagram instead. No line ever holds a password.
        ("packets", c.c_bool),
        ("reserved", c.c_uint8 * 27),
    ]

class acd_capture_totals(c.Structure):
    _fields_ = [
        ("packets", c.c_uint64),
        ("messages", c.c_uint64),
        # Not the game's traffic.
        ("foreign_frames", c.c_uint64),
        # Cut short, malformed or with a wrong checksum.
        ("damaged_packets", c.c_uint64),
        # Decoded on trust, because the capture lacks their handshake.
        ("unverified_packets", c.c_uint64),
        # Missing or incomplete.
        ("lost_messages", c.c_uint64),
        # Their lines have an "error".
        ("malformed_messages", c.c_uint64),
        # Under acd_capture_check_moves.
        ("moves", c.c_uint64),
        # Under acd_capture_check_moves.
        ("refused_moves", c.c_uint64),
        ("reserved", c.c_uint64 * 3),
    ]

# ACD_ERROR_FORMAT for a link type that is not listed above.
FUNCTIONS["acd_capture_create"] = [acd_status, c.POINTER(acd_capture_options),
    c.POINTER(c.POINTER(acd_capture)), c.POINTER(acd_error)]

FUNCTIONS["acd_capture_free"] = [None, c.POINTER(acd_capture)]

# A client's report that was not possible. What it points to lasts during the call.
class acd_refused_move(c.Structure):
    _fields_ = [
        # As in the lines.
        ("packet", c.c_uint64),
        # From 1.
        ("connection", c.c_uint32),
        ("reserved_word", c.c_uint32),
        # The last report that was possible.
        ("from", acd_position),
        ("report", acd_move_report),
        ("verdict", acd_move_verdict),
        # As acd_trace_move gives it, or NULL if there is none.
        ("trace", c.POINTER(acd_trace)),
        ("reserved", c.c_uint32 * 8),
    ]

acd_refused_move_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_refused_move))

# From now on each position that a client reports is judged, as by acd_check_move, with the skills
# that the server has sent it, or else those of `body`. Teleports and corrections are allowed for.
# The view must outlive the capture. `body` and `options` may be NULL.
FUNCTIONS["acd_capture_check_moves"] = [acd_status, c.POINTER(acd_capture), c.POINTER(acd_view),
    c.POINTER(acd_body_options), c.POINTER(acd_move_check_options), acd_refused_move_fn, c.c_void_p,
    c.POINTER(acd_error)]

# Takes the next frame, with its time in seconds. Fails only for lack of memory.
FUNCTIONS["acd_capture_add"] = [acd_status, c.POINTER(acd_capture), c.c_double, c.c_void_p,
    c.c_size_t, c.POINTER(acd_error)]

# Delivers the messages that still wait behind a lost one. `totals` may be NULL.
FUNCTIONS["acd_capture_finish"] = [acd_status, c.POINTER(acd_capture),
    c.POINTER(acd_capture_totals), c.POINTER(acd_error)]

# It is made by walking the body, so it has the body's steps, slopes and one-way drops. Any number
# of threads may read one, as long as nobody sets its landblocks meanwhile.
class acd_walkmap(c.Structure): ...

class acd_walkmap_options(c.Structure):
    _fields_ = [
        ("body", acd_body_options),
        # Objects that are in the way for good, as they stand when a landblock is mapped. It must
        # outlive the map. Default: none.
        ("layer", c.POINTER(acd_layer)),
        ("reserved", c.c_uint32 * 14),
    ]

# It starts with no landblocks. `options` may be NULL.
FUNCTIONS["acd_walkmap_create"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_walkmap_options),
    c.POINTER(c.POINTER(acd_walkmap)), c.POINTER(acd_error)]

FUNCTIONS["acd_walkmap_free"] = [None, c.POINTER(acd_walkmap)]

# `landblocks` holds any id in each of up to 1024 landblocks, in any order. Those that the map has
# are kept, new ones are mapped now, and the rest are dropped. On failure it stays as it was.
FUNCTIONS["acd_walkmap_set_landblocks"] = [acd_status, c.POINTER(acd_walkmap),
    c.POINTER(c.c_uint32), c.c_size_t, c.POINTER(acd_error)]

# One thread's scratch space for questions to any map of a world. Once it has grown to fit the map,
# and holds the landblock, a question allocates nothing.
class acd_walk_query(c.Structure): ...

FUNCTIONS["acd_walk_query_create"] = [acd_status, c.POINTER(acd_world),
    c.POINTER(c.POINTER(acd_walk_query)), c.POINTER(acd_error)]

FUNCTIONS["acd_walk_query_free"] = [None, c.POINTER(acd_walk_query)]

# Whether the body can walk from the one place to the other, without leaving the map.
FUNCTIONS["acd_walk_reaches"] = [acd_status, c.POINTER(acd_walk_query), c.POINTER(acd_walkmap),
    c.POINTER(acd_position), c.POINTER(acd_position), c.POINTER(c.c_bool), c.POINTER(acd_error)]

# A place where the body stands, to which it can walk without going farther than `radius` from
# `from`; 0 is any distance. All such ground is about equally likely. `*seed` is any number, and is
# moved on.
FUNCTIONS["acd_walk_random_place"] = [acd_status, c.POINTER(acd_walk_query), c.POINTER(acd_walkmap),
    c.POINTER(acd_position), c.c_float, c.POINTER(c.c_uint64), c.POINTER(acd_position),
    c.POINTER(acd_error)]

class acd_quick_route(c.Structure):
    _fields_ = [
        # To run at in turn; the last is the goal.
        ("corners", c.POINTER(acd_position)),
        # 0 if the map has no way.
        ("corner_count", c.c_uint32),
        ("length", c.c_float),
        # Always false: no body has walked it, and one may be held up on it.
        ("proved", c.c_bool),
        ("reserved", c.c_uint8 * 31),
    ]

# `route->corners` lasts until `query` is next used.
FUNCTIONS["acd_walk_quick_route"] = [acd_status, c.POINTER(acd_walk_query), c.POINTER(acd_walkmap),
    c.POINTER(acd_position), c.POINTER(acd_position), c.POINTER(acd_quick_route),
    c.POINTER(acd_error)]

# The searches that a crowd shares. All who have one map and one goal use the same search.
class acd_chase(c.Structure): ...

class acd_chase_options(c.Structure):
    _fields_ = [
        # The regions of a map that are searched in one call, in all. Default 2000. A choice of
        # where to wander or flee, once begun, is finished.
        ("budget", c.c_uint32),
        ("reserved", c.c_uint32 * 15),
    ]

acd_chase_order = c.c_int
# The caller steers it. The others still avoid it.
ACD_CHASE_NONE = 0
ACD_CHASE_PURSUE = 1
# Runs until `target` is `range` away. Default 20.
ACD_CHASE_FLEE = 2
# Walks and rests within `range` of `home`. Default 10.
ACD_CHASE_WANDER = 3
# Runs until `home` is within `range`. Default: its width.
ACD_CHASE_HOME = 4

acd_chaser_state = c.c_int
ACD_CHASER_IDLE = 0
ACD_CHASER_MOVING = 1
# Or has fled far enough, or rests between two walks.
ACD_CHASER_ARRIVED = 2
# The budget ran out. It keeps to its last aim meanwhile.
ACD_CHASER_SEARCHING = 3
# Other bodies are in its way.
ACD_CHASER_QUEUING = 4
# It stands, since its map has no way into range, or no ground here.
ACD_CHASER_NO_WAY = 5

# Plain data, which the caller keeps beside each body. Any field may be changed between calls.
class acd_chaser(c.Structure):
    _fields_ = [
        # For a body of its size, or a little larger.
        ("map", c.POINTER(acd_walkmap)),
        ("order", acd_chase_order),
        # Up to 1000.
        ("range", c.c_float),
        ("target", acd_position),
        ("home", acd_position),
        # Set by each call.
        ("state", acd_chaser_state),
        ("reserved", c.c_uint32 * 7),
        # The library's. Start it as zero.
        ("memory", c.c_uint64 * 16),
    ]

# `options` may be NULL. Free it before the maps that it has been used with.
FUNCTIONS["acd_chase_create"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_chase_options),
    c.POINTER(c.POINTER(acd_chase)), c.POINTER(acd_error)]

FUNCTIONS["acd_chase_free"] = [None, c.POINTER(acd_chase)]

# Sets the input of each body that has an order, for a step of `dt` seconds, above 0 and up to 1.
# `bodies` is as for acd_crowd_step, and `chasers` and `inputs` have an element for each. A goal
# that cannot be walked to must be in sight, for which it reads the layer of the map. The same calls
# give the same inputs on every platform.
FUNCTIONS["acd_chase_steer"] = [acd_status, c.POINTER(acd_chase), c.POINTER(acd_body), c.c_size_t,
    c.POINTER(acd_chaser), c.c_float, c.POINTER(acd_input), c.POINTER(acd_error)]

class acd_chase_usage(c.Structure):
    _fields_ = [
        # Begun so far.
        ("searches", c.c_uint64),
        # Searched so far.
        ("regions", c.c_uint64),
        ("reserved", c.c_uint64 * 6),
    ]

FUNCTIONS["acd_chase_get_usage"] = [None, c.POINTER(acd_chase), c.POINTER(acd_chase_usage)]

# What stepping many bodies needs: threads, their views, and a hold on the landblocks where the
# bodies are, whatever the world's budget. The bodies themselves stay the caller's.
class acd_crowd(c.Structure): ...

# Lends the caller's own threads. It must call `work(job, i)` once for each i below `count`, on any
# threads, in any order or one after another, and return when all have returned.
acd_work_fn = c.CFUNCTYPE(None, c.c_void_p, c.c_uint32)

acd_parallel_fn = c.CFUNCTYPE(None, c.c_void_p, acd_work_fn, c.c_void_p, c.c_uint32)

class acd_crowd_options(c.Structure):
    _fields_ = [
        # What the bodies meet, or NULL. It must outlive the crowd.
        ("layer", c.POINTER(acd_layer)),
        # Default: the crowd starts threads of its own.
        ("parallel", acd_parallel_fn),
        ("parallel_user", c.c_void_p),
        # Up to 256, with the caller's. Default 1.
        ("threads", c.c_uint32),
        # Bodies stand in each other's way, as their kinds say. Each step ends as if by
        # acd_layer_put for every body whose id is not 0, by rising id, and acd_layer_remove for one
        # that is nowhere. So a body meets the others where they stood before the step; a step of 0
        # seconds lists new ones. Remove from the layer a body that leaves the crowd.
        ("blocking", c.c_bool),
        ("reserved", c.c_uint8 * 35),
    ]

# `options` may be NULL.
FUNCTIONS["acd_crowd_create"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_crowd_options),
    c.POINTER(c.POINTER(acd_crowd)), c.POINTER(acd_error)]

FUNCTIONS["acd_crowd_free"] = [None, c.POINTER(acd_crowd)]

# Runs acd_body_step for `count` bodies that lie one after another, acd_body_size() bytes apart.
# `inputs` has an element for each, and so has `events` unless it is NULL. Between calls, bodies may
# be changed, added and taken out; it is quickest if most keep their index. A body whose step fails
# stays as it was, the others still move, and the error names the first. With `blocking`, two bodies
# with one id are an error, and either may be the one that is listed.
FUNCTIONS["acd_crowd_step"] = [acd_status, c.POINTER(acd_crowd), c.POINTER(acd_body), c.c_size_t,
    c.POINTER(acd_input), c.c_float, c.POINTER(acd_step_events), c.POINTER(acd_error)]

# acd_body_get_state for each of those bodies, for languages in which a call costs more than a step.
FUNCTIONS["acd_crowd_get_states"] = [None, c.POINTER(acd_body), c.c_size_t,
    c.POINTER(acd_body_state)]

class acd_data_options(c.Structure):
    _fields_ = [
        # Told of oddities that do not stop the call. May be NULL.
        ("warn", acd_line_fn),
        # Passed to `warn`.
        ("user", c.c_void_p),
        # The report is one line of JSON, not text for people.
        ("json", c.c_bool),
        ("reserved", c.c_uint8 * 39),
    ]

# Decodes every record, and reports totals, how near the files come to each fixed limit, bytes left
# over and faults: the records and the parts of a directory that cannot be read. Faults do not make
# the call fail. `path` is the data folder or a file in it. `options` and `fault_count` may be NULL.
# Free `*report` with acd_free.
FUNCTIONS["acd_check_data"] = [acd_status, c.c_char_p, c.POINTER(acd_data_options),
    c.POINTER(c.POINTER(c.c_char)), c.POINTER(c.c_size_t), c.POINTER(acd_error)]

# Reports the fields of the record with this id, from each file that has one, or fails with
# ACD_ERROR_NOT_FOUND. The other arguments are as above.
FUNCTIONS["acd_inspect_record"] = [acd_status, c.c_char_p, c.c_uint32, c.POINTER(acd_data_options),
    c.POINTER(c.POINTER(c.c_char)), c.POINTER(acd_error)]

class acd_script(c.Structure): ...

class acd_script_read_options(c.Structure):
    _fields_ = [
        # Gets the text of each LOC, before it is looked up. May be NULL.
        ("on_location", acd_line_fn),
        ("user", c.c_void_p),
        # Of a file with several: its number from 1, or its name.
        ("route", c.c_char_p),
        # Whose names a LOC may be. May be NULL.
        ("scene", c.POINTER(acd_scene)),
        ("reserved", c.c_uint64 * 2),
    ]

# `view` resolves the script's locations. "-" is standard input, and a `path` that ends in .nav,
# .met or .af is a VTank route, to be followed for one lap. `options` may be NULL.
FUNCTIONS["acd_script_read"] = [acd_status, c.POINTER(acd_view), c.c_char_p,
    c.POINTER(acd_script_read_options), c.POINTER(c.POINTER(acd_script)), c.POINTER(acd_error)]

# The same from UTF-8 text. Messages call it `name`.
FUNCTIONS["acd_script_parse"] = [acd_status, c.POINTER(acd_view), c.c_char_p, c.c_char_p,
    c.POINTER(c.POINTER(acd_script)), c.POINTER(acd_error)]

FUNCTIONS["acd_script_free"] = [None, c.POINTER(acd_script)]

# Refuses a script that needs a server, or that does not say where to start a player who is nowhere
# yet.
FUNCTIONS["acd_script_check_offline"] = [acd_status, c.POINTER(acd_script), c.c_bool,
    c.POINTER(acd_error)]

# Refuses a script that says what a server cannot take.
FUNCTIONS["acd_script_check_live"] = [acd_status, c.POINTER(acd_script), c.POINTER(acd_error)]

# A route that was found, as the text of a script that walks it with the body, skills, rules and
# traveller that it was planned with. `scene` is that of its player. Free `*text` with acd_free.
FUNCTIONS["acd_script_text_of_route"] = [acd_status, c.POINTER(acd_route), c.POINTER(acd_scene),
    c.POINTER(c.POINTER(c.c_char)), c.POINTER(acd_error)]

# What a script's `with` lines can set.
ACD_WITH_RUN = 1
ACD_WITH_JUMP = 2
ACD_WITH_BURDEN = 4
ACD_WITH_RULES = 8
ACD_WITH_SETUP = 16
ACD_WITH_MOTION_TABLE = 32
ACD_WITH_SCALE = 64
ACD_WITH_LEVEL = 128

class acd_script_options(c.Structure):
    _fields_ = [
        # Gets `note` lines, and the nodes of a .nav that are skipped. May be NULL.
        ("note", acd_line_fn),
        ("user", c.c_void_p),
        # ACD_WITH bits: what the player keeps, whatever the script says.
        ("kept", c.c_uint32),
        ("reserved", c.c_uint32 * 9),
    ]

acd_script_outcome = c.c_int
ACD_SCRIPT_RUNNING = 0
ACD_SCRIPT_DONE = 1
ACD_SCRIPT_BLOCKED = 2
ACD_SCRIPT_NO_ROUTE = 3
ACD_SCRIPT_FAILED = 4

# Runs a script offline, to its end. ACD_ERROR_BLOCKED, naming the line, for any outcome but
# ACD_SCRIPT_DONE. `options` may be NULL.
FUNCTIONS["acd_script_run"] = [acd_status, c.POINTER(acd_script), c.POINTER(acd_player),
    c.POINTER(acd_script_options), c.POINTER(acd_error)]

# Runs a script tick by tick, for a window or a server.
class acd_script_runner(c.Structure): ...

# It is for one run by one player. `script` must outlive it. `options` may be NULL.
FUNCTIONS["acd_script_runner_create"] = [acd_status, c.POINTER(acd_script),
    c.POINTER(acd_script_options), c.POINTER(c.POINTER(acd_script_runner)), c.POINTER(acd_error)]

FUNCTIONS["acd_script_runner_free"] = [None, c.POINTER(acd_script_runner)]

# An acd_pilot_fn for an acd_script_runner. Once the script has ended it leaves the player alone.
FUNCTIONS["acd_script_runner_steer"] = [None, c.c_void_p, c.POINTER(acd_player)]

class acd_script_state(c.Structure):
    _fields_ = [
        ("outcome", acd_script_outcome),
        # Of the file: the one that is running, or that ended it.
        ("line", c.c_uint32),
        # With the file and the line, unless it is running or done.
        ("reason", c.c_char_p),
        # During a `go`; else NULL.
        ("follower", c.POINTER(acd_follower)),
        ("reserved", c.c_uint32 * 10),
    ]

# What `state` points to lasts until the runner next steers or is freed.
FUNCTIONS["acd_script_runner_get_state"] = [None, c.POINTER(acd_script_runner),
    c.POINTER(acd_script_state)]

# Memory of the caller's. With `stride`, it may be a part of a larger picture.
class acd_picture(c.Structure):
    _fields_ = [
        # Red, green and blue bytes, from the top left.
        ("pixels", c.POINTER(c.c_uint8)),
        ("width", c.c_int32),
        ("height", c.c_int32),
        # Bytes from one row to the next. Default: 3 * width.
        ("stride", c.c_uint32),
        ("reserved", c.c_uint32 * 3),
    ]

# x runs right and y down. The middle of the first pixel is (0.5, 0.5).
class acd_pixel(c.Structure):
    _fields_ = [
        ("x", c.c_float),
        ("y", c.c_float),
    ]

# `right` and `bottom` are just outside it.
class acd_pixel_box(c.Structure):
    _fields_ = [
        ("left", c.c_int32),
        ("top", c.c_int32),
        ("right", c.c_int32),
        ("bottom", c.c_int32),
    ]

# A NULL pen is all defaults.
class acd_pen(c.Structure):
    _fields_ = [
        # 0xRRGGBB. Default: ACD_COLOR_PATH, so for black give ACD_COLOR_INK.
        ("color", c.c_uint32),
        # In pixels. Default: 3 for a line or a path, and 9 for a mark.
        ("width", c.c_float),
        # The pixels from one dash of a line to the next. Default: it is solid.
        ("dash", c.c_float),
        ("reserved", c.c_uint32 * 5),
    ]

# The colours of a map, for its legend.
# Walls and ledges.
ACD_COLOR_INK = 2106412
# Where there is nothing.
ACD_COLOR_PAPER = 16052972
ACD_COLOR_LAND = 12376480
ACD_COLOR_WATER = 10274792
ACD_COLOR_FLOOR = 15917750
ACD_COLOR_OBJECT = 12894392
ACD_COLOR_STEEP = 8021590
ACD_COLOR_UNREACHABLE = 15633540
ACD_COLOR_PATH = 1202390
# This and the next two are the world's.
ACD_COLOR_SEA = 8696537
ACD_COLOR_HIGHLAND = 13216124
ACD_COLOR_HOP = 6953882

# Each of these leaves out what falls outside the picture. `opacity` is from 0 to 1.
FUNCTIONS["acd_draw_box"] = [None, c.POINTER(acd_picture), acd_pixel_box, c.c_uint32, c.c_float]

# With round ends, so that it also makes a disc.
FUNCTIONS["acd_draw_line"] = [None, c.POINTER(acd_picture), acd_pixel, acd_pixel,
    c.POINTER(acd_pen)]

# A disc with a white rim.
FUNCTIONS["acd_draw_mark"] = [None, c.POINTER(acd_picture), acd_pixel, c.POINTER(acd_pen)]

# What bodies collide with in some landblocks, sorted into floors. Threads may share one to draw.
class acd_map(c.Structure): ...

class acd_map_options(c.Structure):
    _fields_ = [
        # Keep only what is near this. Default: everything.
        ("around", c.POINTER(acd_position)),
        # How near, up to 2000. Default 20.
        ("radius", c.c_float),
        ("reserved", c.c_uint32 * 13),
    ]

# `landblocks` holds any id in each of up to 256 landblocks, in any order. The map does not need the
# world afterwards. `options` may be NULL.
FUNCTIONS["acd_map_create"] = [acd_status, c.POINTER(acd_world), c.POINTER(c.c_uint32), c.c_size_t,
    c.POINTER(acd_map_options), c.POINTER(c.POINTER(acd_map)), c.POINTER(acd_error)]

# The whole world as one floor, from the land's records alone. With a NULL `world` it is a plain
# ground, and `scene`, which may be NULL too, says where the dungeons are. The radius of `options`
# may be up to 50000, and its default is 2400.
FUNCTIONS["acd_map_create_world"] = [acd_status, c.POINTER(acd_world), c.POINTER(acd_scene),
    c.POINTER(acd_map_options), c.POINTER(c.POINTER(acd_map)), c.POINTER(acd_error)]

FUNCTIONS["acd_map_free"] = [None, c.POINTER(acd_map)]

# From now on, the rooms that the audit's body should have entered and did not are tinted.
FUNCTIONS["acd_map_add_audit"] = [None, c.POINTER(acd_map), c.POINTER(acd_audit)]

class acd_map_floor(c.Structure):
    _fields_ = [
        # Its coordinates are measured from this one.
        ("landblock", c.c_uint32),
        # Open country that lies together shares its floors.
        ("landblock_count", c.c_uint32),
        ("min", acd_vec3),
        ("max", acd_vec3),
        # Its rooms' floors: z in a dungeon, else metres above the terrain.
        ("lowest", c.c_float),
        # Its rooms' floors: z in a dungeon, else metres above the terrain.
        ("highest", c.c_float),
        ("dungeon", c.c_bool),
        # It shows the terrain, and the rooms at that level.
        ("ground", c.c_bool),
        # It is the whole world's, which leaves dungeons out.
        ("world", c.c_bool),
        ("reserved", c.c_uint8 * 21),
    ]

class acd_map_room(c.Structure):
    _fields_ = [
        ("id", c.c_uint32),
        # -1 if `around` left it out.
        ("floor", c.c_int32),
        # In that floor's coordinates.
        ("min", acd_vec3),
        # In that floor's coordinates.
        ("max", acd_vec3),
        ("reserved", c.c_uint32 * 4),
    ]

# By index from 0; NULL past the last. They last as long as the map. Of one place the ground comes
# first, and then the floors from the top down.
FUNCTIONS["acd_map_get_floor"] = [c.POINTER(acd_map_floor), c.POINTER(acd_map), c.c_size_t]

FUNCTIONS["acd_map_get_room"] = [c.POINTER(acd_map_room), c.POINTER(acd_map), c.c_size_t]

# The index of the floor that shows a position, or -1.
FUNCTIONS["acd_map_find_floor"] = [c.c_int32, c.POINTER(acd_map), c.POINTER(acd_position)]

# Which part of which floor a picture shows. North is up. Change it to pan and zoom.
class acd_map_viewport(c.Structure):
    _fields_ = [
        ("picture", acd_picture),
        # What lies at the top left.
        ("corner", acd_position),
        # Pixels to a metre.
        ("scale", c.c_float),
        ("floor", c.c_int32),
        ("reserved", c.c_uint32 * 6),
    ]

# Makes a viewport of a whole floor, all but its `picture.pixels`. `size` is the longer side in
# pixels, up to 16384, or 0 for 1200. A floor under 40 m across gets a smaller picture.
FUNCTIONS["acd_map_fit"] = [acd_status, c.POINTER(acd_map), c.c_int32, c.c_uint32,
    c.POINTER(acd_map_viewport), c.POINTER(acd_error)]

# Paints the whole picture: surfaces, ledges and walls.
FUNCTIONS["acd_map_draw"] = [acd_status, c.POINTER(acd_map), c.POINTER(acd_map_viewport),
    c.POINTER(acd_error)]

# Where a position falls, whatever its floor. That may be outside the picture.
FUNCTIONS["acd_map_pixel"] = [acd_pixel, c.POINTER(acd_map_viewport), c.POINTER(acd_position)]

# The other way: the place to stand that a pixel shows, which is never a roof. On the world's map
# its height is 0. False if there is none.
FUNCTIONS["acd_map_locate"] = [c.c_bool, c.POINTER(acd_map), c.POINTER(acd_map_viewport), acd_pixel,
    c.POINTER(acd_position)]

# Of two that meet, the later kind is the one to draw on top and to label.
acd_mark_kind = c.c_int
ACD_MARK_THING = 0
# From places.json.
ACD_MARK_PLACE = 1
ACD_MARK_CREATURE = 2
# It takes no health.
ACD_MARK_HARMLESS_HOTSPOT = 3
# Where a portal leads.
ACD_MARK_ARRIVAL = 4
ACD_MARK_DOOR = 5
# It leads nowhere, or takes nobody.
ACD_MARK_DEAD_PORTAL = 6
ACD_MARK_PRIVATE_PORTAL = 7
ACD_MARK_PERSON = 8
ACD_MARK_HOTSPOT = 9
ACD_MARK_SEALED_DOOR = 10
ACD_MARK_LOCKED_DOOR = 11
# Only a link opens it.
ACD_MARK_REMOTE_DOOR = 12
ACD_MARK_PLATE = 13
ACD_MARK_LEVER = 14
ACD_MARK_LIFESTONE = 15
ACD_MARK_PORTAL = 16
# It ignores a touch.
ACD_MARK_USED_PORTAL = 17
# It asks for a level or a quest flag.
ACD_MARK_LIMITED_PORTAL = 18
ACD_MARK_TOWN = 19
# This and the rest are a path's, but the last.
ACD_MARK_DUNGEON = 20
# Of a VTank route, or the end of a script's line.
ACD_MARK_NODE = 21
ACD_MARK_STEP = 22
ACD_MARK_UNCHECKED_LEG = 23
ACD_MARK_MENDED_LEG = 24
ACD_MARK_FAILED_LEG = 25
# Of an audit.
ACD_MARK_FAULT = 26

class acd_map_mark(c.Structure):
    _fields_ = [
        # A name, or what a step does, or why a leg fails. Never NULL.
        ("text", c.c_char_p),
        ("kind", acd_mark_kind),
        # Of its object in the scene, or 0.
        ("id", c.c_uint32),
        # Of a step, a node or a line, from 1; else 0.
        ("number", c.c_uint32),
        ("position", acd_position),
        # What a hotspot or a plate covers, measured from `position`; else zero.
        ("min", acd_vec3),
        # What a hotspot or a plate covers, measured from `position`; else zero.
        ("max", acd_vec3),
        # What it covers is the disc in that box.
        ("round", c.c_bool),
        # No client is shown it.
        ("hidden", c.c_bool),
        ("reserved_bytes", c.c_uint8 * 2),
        ("reserved", c.c_uint32 * 6),
    ]

# `mark` lasts during the call, and its text as long as the scene or the path.
acd_map_mark_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_map_mark))

# Visits the scene's objects, arrivals, towns and places that are on the map. Of the world's, only
# the towns and the portals that work, and nothing is loaded.
FUNCTIONS["acd_map_list_marks"] = [acd_status, c.POINTER(acd_map), c.POINTER(acd_scene),
    acd_map_mark_fn, c.c_void_p, c.POINTER(acd_error)]

class acd_mark_look(c.Structure):
    _fields_ = [
        # For a legend.
        ("name", c.c_char_p),
        ("color", c.c_uint32),
        # In pixels.
        ("width", c.c_float),
        ("reserved", c.c_uint32 * 4),
    ]

# NULL past the last kind.
FUNCTIONS["acd_mark_get_look"] = [c.POINTER(acd_mark_look), acd_mark_kind]

# The symbol of a mark, hollow if it is hidden. `zoom` is 1 for the width of its look.
FUNCTIONS["acd_draw_symbol"] = [None, c.POINTER(acd_picture), acd_pixel, c.POINTER(acd_map_mark),
    c.c_float]

# Tints what a mark covers.
FUNCTIONS["acd_map_draw_cover"] = [None, c.POINTER(acd_map_viewport), c.POINTER(acd_map_mark)]

# Where a body went, for drawing on any map.
class acd_map_path(c.Structure): ...

FUNCTIONS["acd_map_path_create"] = [acd_status, c.POINTER(c.POINTER(acd_map_path)),
    c.POINTER(acd_error)]

FUNCTIONS["acd_map_path_free"] = [None, c.POINTER(acd_map_path)]

# Adds one tick. A step of 4 m or more is taken for a teleport, and leaves a gap.
FUNCTIONS["acd_map_path_add"] = [acd_status, c.POINTER(acd_map_path), c.POINTER(acd_body_state),
    c.POINTER(acd_error)]

# Replays a trace, and adds every tick.
FUNCTIONS["acd_map_path_add_trace"] = [acd_status, c.POINTER(acd_map_path), c.POINTER(acd_world),
    c.POINTER(acd_trace), c.POINTER(acd_error)]

# Adds the legs of a route that was found, as straight lines, and a mark for each of its steps.
FUNCTIONS["acd_map_path_add_route"] = [acd_status, c.POINTER(acd_map_path), c.POINTER(acd_route),
    c.POINTER(acd_error)]

# Runs a script offline to its end, and adds every tick, a node for each line that moves the body,
# and a failed leg where it fails.
FUNCTIONS["acd_map_path_add_script"] = [acd_status, c.POINTER(acd_map_path),
    c.POINTER(acd_script_runner), c.POINTER(acd_player), c.POINTER(acd_error)]

# Adds the nodes of a VTank route and the legs between them, with what acd_nav_check says of each.
FUNCTIONS["acd_map_path_add_nav"] = [acd_status, c.POINTER(acd_map_path), c.POINTER(acd_world),
    c.POINTER(acd_nav), c.POINTER(acd_player_options), c.POINTER(acd_error)]

# For a path of ticks that teleports: adds a step for each teleport and for its end. `scene`, which
# may be NULL, names the portals.
FUNCTIONS["acd_map_path_add_steps"] = [acd_status, c.POINTER(acd_map_path), c.POINTER(acd_scene),
    c.POINTER(acd_error)]

acd_landblock_fn = c.CFUNCTYPE(None, c.c_void_p, c.c_uint32)

# Visits the landblocks that it passes, in order; one that it comes back to, again.
FUNCTIONS["acd_map_path_list_landblocks"] = [None, c.POINTER(acd_map_path), acd_landblock_fn,
    c.c_void_p]

# Visits all its marks. On the world's map each dungeon is a stop between the places before and
# after it, the marks inside it lie there, and nodes are left out. `map` may be NULL.
FUNCTIONS["acd_map_path_list_marks"] = [None, c.POINTER(acd_map_path), c.POINTER(acd_map),
    acd_map_mark_fn, c.c_void_p]

acd_map_leg_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_position), c.POINTER(acd_position),
    acd_mark_kind)

# Visits the straight legs of the VTank routes that were added. `verdict` is ACD_MARK_NODE, and a
# leg with a problem comes again with the kind of its mark.
FUNCTIONS["acd_map_path_list_legs"] = [None, c.POINTER(acd_map_path), acd_map_leg_fn, c.c_void_p]

# Keeps the floors that these paths pass, in the order that they do, and of open country the part
# near them. A map that none passes stays as it is.
FUNCTIONS["acd_map_crop"] = [acd_status, c.POINTER(acd_map), c.POINTER(c.POINTER(acd_map_path)),
    c.c_size_t, c.POINTER(acd_error)]

# Draws it from a square to a ring, dotted in the air, and on the world's map with its hops dashed.
# Returns whether any of it is on that floor.
FUNCTIONS["acd_map_draw_path"] = [c.c_bool, c.POINTER(acd_map), c.POINTER(acd_map_viewport),
    c.POINTER(acd_map_path), c.POINTER(acd_pen)]

# Creatures and players stop it too.
ACD_CAST_CREATURES = 1
# Terrain and polygons stop it only from the front.
ACD_CAST_FRONTS = 2
# It passes what ACE's bodies do, such as a wall over a cell's border.
ACD_CAST_AS_ACE = 4
# It goes into water as far as feet do.
ACD_CAST_UNDER_WATER = 8

class acd_cast_options(c.Structure):
    _fields_ = [
        # Of a sphere, up to 10. Default: a ray.
        ("radius", c.c_float),
        # ACD_CAST bits.
        ("flags", c.c_uint32),
        # An object of the layer that it passes, such as whoever is looking.
        ("ignore", c.c_uint32),
        ("reserved", c.c_uint32 * 5),
    ]

class acd_hit(c.Structure):
    _fields_ = [
        # ACD_SURFACE_NONE if the way is clear.
        ("surface", acd_surface),
        # Where the ray, or the sphere's centre, stops; in the cell there.
        ("position", acd_position),
        # From the start.
        ("distance", c.c_float),
        # Of unit length, on the side that it came from. Zero if clear.
        ("normal", acd_vec3),
        # These two are as in acd_floor.
        ("model", c.c_uint32),
        ("polygon", c.c_int32),
        # Its id in the layer, or 0 for part of the world.
        ("object", c.c_uint32),
        ("reserved", c.c_uint32 * 7),
    ]

# Sends a ray or a sphere straight from one point to another, up to 10 km away, and finds the first
# terrain, water, wall or object that it meets from either side. It passes what is ethereal, and may
# slide along or leave what it touches at the start. Of `to` only the point counts, not the room.
# `options` may be NULL. ACD_ERROR_NOT_FOUND if the data lacks the cell of `from`.
FUNCTIONS["acd_cast"] = [acd_status, c.POINTER(acd_view), c.POINTER(acd_position),
    c.POINTER(acd_position), c.POINTER(acd_cast_options), c.POINTER(acd_hit), c.POINTER(acd_error)]

# ACE's test of sight between two objects of the view's layer: whether an arrow, sent from the top
# of one to the top of the other, hits it. Other creatures do not block it. ACD_ERROR_NOT_FOUND if
# the layer lacks either.
FUNCTIONS["acd_can_see"] = [acd_status, c.POINTER(acd_view), c.c_uint32, c.c_uint32,
    c.POINTER(c.c_bool), c.POINTER(acd_error)]

# The nearest place within `reach` metres (up to 20) of `position` at which this body fits, and
# stands on walkable ground when acd_body_place puts it there. Places are tried about a radius of
# the body apart. The way there is not checked. The body need not be placed. ACD_ERROR_NOT_FOUND if
# there is none.
FUNCTIONS["acd_find_standing_place"] = [acd_status, c.POINTER(acd_view), c.POINTER(acd_body),
    c.POINTER(acd_position), c.c_float, c.POINTER(acd_position), c.POINTER(acd_error)]

# The legs up to and including a door, a lever, a portal, a recall or the goal.
class acd_journey_step(c.Structure):
    _fields_ = [
        # For people, such as "run 84 m to the portal ... and enter it".
        ("text", c.c_char_p),
        ("first_leg", c.c_uint32),
        ("leg_count", c.c_uint32),
        ("seconds", c.c_float),
        ("end", acd_position),
        ("reserved", c.c_uint32 * 7),
    ]

# What `step` points to lasts during the call.
acd_journey_step_fn = c.CFUNCTYPE(None, c.c_void_p, c.POINTER(acd_journey_step))

# Visits none unless the route was found.
FUNCTIONS["acd_route_list_steps"] = [None, c.POINTER(acd_route), acd_journey_step_fn, c.c_void_p]

# Where a journey to or from a whole landblock ends: where a portal leads, or else on open ground
# near its middle, or in its first room. `scene` may be NULL.
FUNCTIONS["acd_place_in_landblock"] = [acd_status, c.POINTER(acd_scene), c.POINTER(acd_view),
    c.c_uint32, c.POINTER(acd_position), c.POINTER(acd_error)]

class acd_portal_chain(c.Structure):
    _fields_ = [
        # FOUND or NO_ROUTE.
        ("outcome", acd_route_outcome),
        ("portal_count", c.c_uint32),
        # Their ids in the scene.
        ("portals", c.POINTER(c.c_uint32)),
        # That comes before them, or "".
        ("recall", c.c_char_p),
        # If there is no route; else "".
        ("reason", c.c_char_p),
        ("reserved", c.c_uint64 * 4),
    ]

# The fewest portals from one landblock to another, as if each portal of a landblock could be
# reached and no landblock could be left on foot. `traveller` may be NULL. Free `*chain` with
# acd_free.
FUNCTIONS["acd_fewest_portals"] = [acd_status, c.POINTER(acd_scene), c.POINTER(acd_traveller),
    c.c_uint32, c.c_uint32, c.POINTER(c.POINTER(acd_portal_chain)), c.POINTER(acd_error)]
