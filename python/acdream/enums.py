"""The library's enums."""
# Written by tools/bindings/generate from the headers. Do not edit.

from __future__ import annotations

from enum import IntEnum, IntFlag


class _Growing(IntEnum):
    """A newer library may give a value that has no name here."""

    @classmethod
    def _missing_(cls, value: object) -> _Growing | None:
        if not isinstance(value, int):
            return None
        unknown = int.__new__(cls, value)
        unknown._name_, unknown._value_ = f"UNKNOWN_{value}", value
        return unknown

    def __str__(self) -> str:
        return self.name


class Surface(_Growing):
    """acd_surface of world.h."""

    NONE = 0
    TERRAIN = 1
    ROOM = 2
    BUILDING = 3
    OBJECT = 4


class ProbeKind(_Growing):
    """acd_probe_kind of world.h."""

    # A sub-step begins; `point` is where it aims.
    TRIAL = 1
    # `cell` was tested, with `verdict`.
    CELL = 2
    # A surface stood in the way, with the normal of `plane`.
    HIT = 3
    # A room was searched for a floor, `depth` down from `point`.
    FLOOR_SEARCH = 4
    # `plane` became the contact plane.
    CONTACT = 5
    # The rule that `note` names was applied.
    RULE = 6
    # The sub-step was accepted, or rejected with `verdict`.
    SETTLED = 7


class ProbeVerdict(_Growing):
    """acd_verdict of world.h."""

    OK = 0
    COLLIDED = 1
    # Something was moved or changed; it is tested again.
    ADJUSTED = 2
    # Moved along an obstacle; it is tested again.
    SLID = 3


class PhysicsState(IntFlag):
    """ACD_STATE_* of layer.h. The game's physics state bits that matter to movement."""

    STATIC = 0x1
    # Touched, but no obstacle.
    ETHEREAL = 0x4
    REPORT_COLLISIONS = 0x8
    # With ETHEREAL: not even touched.
    IGNORE_COLLISIONS = 0x10
    GRAVITY = 0x400
    HIDDEN = 0x4000
    # Collides by its parts, not its cylinders or spheres.
    HAS_MESH = 0x10000
    INELASTIC = 0x20000
    # Touching it counts as hitting the world.
    AS_ENVIRONMENT = 0x200000
    # Does not walk off drops.
    EDGE_SLIDE = 0x400000
    # Slides down slopes, under the rule `retail_ticks`.
    SLEDDING = 0x800000
    FROZEN = 0x1000000
    # What a new body has.
    WALKER = 0x400C08


class BodyKind(_Growing):
    """acd_kind of layer.h. Players pass through each other, unless both are killers of one kind or
    either is solid."""

    # A body is a player, and an object a thing. Never given back.
    DEFAULT = 0
    PLAYER = 1
    CREATURE = 2
    THING = 3
    PLAYER_KILLER = 4
    PLAYER_KILLER_LITE = 5
    SOLID_PLAYER = 6


class HouseAccess(_Growing):
    """acd_house_access of layer.h."""

    # As house 0 is set, which at first is open.
    UNKNOWN = 0
    OPEN = 1
    CLOSED = 2


class SceneRole(_Growing):
    """acd_scene_role of scene.h."""

    PORTAL = 0
    DOOR = 1
    CREATURE = 2
    # Only `object.id` counts: the house, whose cells are closed.
    HOUSE = 3
    SWITCH = 4
    PLATE = 5
    HOTSPOT = 6
    LIFESTONE = 7
    # A chest, a statue or a well.
    THING = 8


class Trait(IntFlag):
    """ACD_TRAIT_* of scene.h."""

    SOLID = 0x1
    # It acts when it is touched,
    TOUCH = 0x2
    # and when it is used. A portal with neither is scenery.
    USE = 0x4
    # It acts, but no client is shown it.
    HIDDEN = 0x8
    # It ignores use and activation.
    INERT = 0x10
    # A door that opens only from behind, by its key, or by a link.
    LOCKED = 0x20
    PICKABLE = 0x40
    # A door that starts so.
    OPEN = 0x80
    # A house's portal, which no route takes.
    PRIVATE = 0x100
    # A hotspot that deals its damage.
    HOT = 0x200


class Bars(IntFlag):
    """ACD_BARS_* of scene.h. Whom a portal refuses, as bits."""

    ALL = 0x1
    KILLERS = 0x2
    LITE_KILLERS = 0x4
    NON_KILLERS = 0x8
    NON_OLTHOI = 0x40
    OLTHOI = 0x80
    DEATH_PENALTY = 0x100
    NEW_ACCOUNTS = 0x200
    NO_EXPANSION = 0x400


class PlaceKind(_Growing):
    """acd_named_kind of scene.h."""

    # From places.json.
    PLACE = 0
    # Or another point of interest.
    TOWN = 1
    # Where a portal of that name leads.
    DESTINATION = 2
    PERSON = 3


class Step(IntFlag):
    """ACD_STEP_* of body.h."""

    # With any of the next four that apply.
    CHANGED_CELL = 0x1
    WENT_INDOORS = 0x2
    WENT_OUTDOORS = 0x4
    CHANGED_ROOM = 0x8
    CHANGED_LANDBLOCK = 0x10
    LEFT_GROUND = 0x20
    LANDED = 0x40
    JUMPED = 0x80
    JUMP_REFUSED = 0x100
    # The report from which a server works out falling damage.
    HIT_WORLD = 0x200
    # Something stopped the move or turned it aside.
    OBSTRUCTED = 0x400


class Ground(_Growing):
    """acd_ground of body.h."""

    # Not placed, or in no cell.
    NOWHERE = 0
    AIRBORNE = 1
    # Against a surface too steep to stand on.
    STEEP = 2
    STANDING = 3


class FindingKind(_Growing):
    """acd_finding_kind of audit.h."""

    # Joined rooms that the body never entered, or a portal.
    UNREACHABLE = 1
    # A place that can be entered but not left.
    TRAP = 2
    # A gap through which the body leaves every cell.
    HOLE = 3
    UNPAIRED_PORTAL = 4
    SPAWN_IN_WALL = 5
    SPAWN_IN_AIR = 6
    SPAWN_WRONG_CELL = 7
    # A room thinner than the body, or with no place for it to stand.
    WINDOW = 8
    # One that its landblock does not count.
    STRAY_ROOM = 9
    # A portal leads into a wall or nowhere, or the start was guessed.
    START = 10
    # Something that the game's own files have too.
    ODDITY = 11
    NO_ENTRANCE = 12
    NO_EXIT = 13
    # It bars the way, and nothing within reach opens it.
    SHUT_DOOR = 14
    # It closes before the body gets there from its lever.
    QUICK_DOOR = 15
    # A floor indoors is reached only by a fall that hurts.
    HARD_FALL = 16
    ARRIVAL_ON_SPAWN = 17
    ARRIVAL_ON_PORTAL = 18
    DUPLICATE_GUID = 19
    # One from outside its landblock's range.
    FOREIGN_GUID = 20
    BROKEN_LINK = 21
    ABSENT_WEENIE = 22
    STACKED_SPAWNS = 23
    BAD_ROTATION = 24
    # From here a player sees a monster that cannot reach it.
    PERCH = 25


class Key(_Growing):
    """acd_key of player.h."""

    # Of two opposite keys, the one pressed last counts.
    FORWARD = 0
    BACK = 1
    RIGHT = 2
    LEFT = 3
    TURN_RIGHT = 4
    TURN_LEFT = 5
    # The player runs unless this is held.
    WALK = 6
    # Charges for up to a second, and jumps when it is let go.
    JUMP = 7
    # A press starts or ends it. Forward and back end it too.
    AUTORUN = 8


class Phase(_Growing):
    """acd_phase of player.h."""

    NOWHERE = 0
    IN_WORLD = 1
    # In portal space, for a destination.
    WAITING = 2
    # In portal space, for the destination's landblocks.
    LOADING = 3
    # Placed, but still hidden.
    ARRIVING = 4


class EventKind(_Growing):
    """acd_event_kind of player.h."""

    # `flags` has the ACD_STEP bits that say how; `id` is the old cell.
    CHANGED_CELL = 1
    # With `extent`, and `velocity` in the body's axes.
    JUMPED = 2
    JUMP_REFUSED = 3
    LEFT_GROUND = 4
    # With `speed`, in m/s downwards.
    LANDED = 5
    # Began to touch the object `id`.
    TOUCHED = 6
    # `id` is the sequence number, here and in the next two.
    TELEPORT_STARTED = 7
    # Once for each trip, or for trips that overtook each other.
    ARRIVED = 8
    # With `message`. The player is where it last was.
    TELEPORT_FAILED = 9
    # `id` is the door's.
    DOOR_OPENED = 10
    # It is solid again.
    DOOR_CLOSED = 11
    # By the hotspot `id`, for at most `extent` points of health.
    HURT = 12


class Outcome(_Growing):
    """acd_route_outcome of route.h."""

    SEARCHING = 0
    # Of a follower: it is on its way.
    FOUND = 1
    # Every way was tried.
    NO_ROUTE = 2
    # The budget ran out first. There may be a route.
    GAVE_UP = 3
    # This and the rest are a follower's.
    ARRIVED = 4
    # Planning again did not get it any farther.
    BLOCKED = 5
    CANCELLED = 6


class LegKind(_Growing):
    """acd_leg_kind of route.h."""

    # Aim at `to` on every tick, until within 0.3 m on the map and 1 in height.
    RUN = 0
    # Face `heading`, hold forward for the tick of the jump, and come to rest.
    JUMP = 1
    # Open the door `object`, unless it is open.
    DOOR = 2
    # Aim at `to` until the portal `object` takes the player.
    PORTAL = 3
    # Let the keys go and come to rest.
    REST = 4
    # Use `object`: a lever, or a portal that ignores a touch.
    USE = 5
    # Stand for `ticks`, until a door has opened or a portal will work.
    WAIT = 6
    # Begin the recall that acd_route_recall_name gives, and wait for it.
    RECALL = 7


class FileFormat(IntFlag):
    """acd_file_format of text.h. What can be written, as bits."""

    # .txt
    SCRIPT = 0x1
    # .csv, or .txt
    TRACE = 0x2
    # .nav
    NAV = 0x4
    # .json, or .txt
    SCENE = 0x8
    # .pcap or .cap
    CAPTURE = 0x10
    PNG = 0x20
    # .jpg or .jpeg
    JPEG = 0x40
    BMP = 0x80
    TGA = 0x100
    AF = 0x200
    MET = 0x400
    SQL = 0x800


class NavKind(_Growing):
    """acd_nav_kind of navfile.h. The values of these two are the file's own."""

    # Goes on from the last node to the first.
    CIRCULAR = 1
    # Turns back at each end.
    LINEAR = 2
    # Has a target in place of nodes.
    FOLLOW = 3
    ONCE = 4


class NodeType(_Growing):
    """acd_node_type of navfile.h."""

    POINT = 0
    # With the object's `id`.
    OLD_PORTAL = 1
    # With the spell's `id`.
    RECALL = 2
    # With `milliseconds`.
    PAUSE = 3
    # With `text`.
    CHAT = 4
    # With the object's `id`, and its name as `text`.
    VENDOR = 5
    # With a name as `text`, a class as `id`, `flag` and `object_at`.
    USE = 6
    # The same.
    TALK = 7
    CHECKPOINT = 8
    # With `heading`, `flag` for the walk key, and the charge as `milliseconds`, whose fifth decimal
    # is 4 for a jump to the left and 5 for one to the right.
    JUMP = 9


class NavVerdict(_Growing):
    """acd_nav_verdict of navfile.h."""

    # The node needs a server. This and the next are no fault.
    SKIPPED = 0
    # The leg cannot be walked, but follows a node that may teleport.
    UNCHECKED = 1
    # The leg is blocked, and the mended file has a way round.
    MENDED = 2
    # No way leads to the node, so the mended file leaves it out.
    DROPPED = 3
    UNMENDED = 4


class TextKind(_Growing):
    """acd_text_kind of live.h."""

    # Said by the server: a notice, or the answer to a command.
    SERVER = 0
    # Said aloud by `speaker`.
    SPEECH = 1
    # Said by `speaker` to us alone.
    TELL = 2
    # Noticed by the client, such as positions that were not accepted.
    WARNING = 3
    # Done by `speaker`, whose name begins the sentence.
    EMOTE = 4


class Stage(_Growing):
    """acd_live_stage of live.h."""

    CONNECTING = 0
    # Until the player has come out of portal space for the first time.
    LOGGING_IN = 1
    PLAYING = 2
    LOGGING_OFF = 3
    # As asked, or with the failure that acd_live_update returns.
    CLOSED = 4


class Role(_Growing):
    """acd_live_role of live.h."""

    THING = 0
    DOOR = 1
    PORTAL = 2
    CREATURE = 3
    PLAYER = 4
    # Listed for its name and appearance: its pose is the acd_player's.
    SELF = 5
    # Only a bot tells these apart. Here the first two are creatures, and the rest things.
    MONSTER = 6
    VENDOR = 7
    CORPSE = 8
    LIFESTONE = 9
    # Or another fixed thing that can be used: a server marks no switch.
    SWITCH = 10


class BlipShape(_Growing):
    """acd_blip_shape of live.h."""

    PLUS = 0
    # Of the player's own allegiance.
    SQUARE = 1
    # A player killer of its own kind.
    CROSS = 2


class News(_Growing):
    """acd_news of bot.h."""

    NONE = 0
    # Each time, and once offline.
    LOGGED_IN = 1
    # `text` says why. It will try again.
    DISCONNECTED = 2
    # `object` has come into sight,
    APPEARED = 3
    # or gone from where it was last seen.
    VANISHED = 4
    # `text`, of `text_kind`, from `object.name`. Never its own speech.
    HEARD = 5
    # One has changed: see the state.
    VITALS = 6
    DIED = 7
    REVIVED = 8
    # At the goal, or at the patrol's `point`.
    ARRIVED = 9
    # The patrol cannot reach `point`, and goes on. `text` says why.
    SKIPPED = 10
    # The task has ended. `text` says why.
    FAILED = 11


class BotStage(_Growing):
    """acd_bot_stage of bot.h."""

    LOGGING_IN = 0
    PLAYING = 1
    DEAD = 2
    # It pauses before logging in again.
    DISCONNECTED = 3
    CLOSED = 4


class Task(_Growing):
    """acd_bot_task of bot.h."""

    NONE = 0
    GO = 1
    FOLLOW = 2
    PATROL = 3


class MoveOutcome(_Growing):
    """acd_move_outcome of move_check.h."""

    POSSIBLE = 0
    TOO_FAST = 1
    THROUGH_WALL = 2
    # Also a jump in mid-air, and staying up for too long.
    TOO_HIGH = 3
    # It is not finite, or its cell is absent or does not hold it.
    NOWHERE = 4


class ChaseOrder(_Growing):
    """acd_chase_order of chase.h."""

    # The caller steers it. The others still avoid it.
    NONE = 0
    PURSUE = 1
    # Runs until `target` is `range` away. Default 20.
    FLEE = 2
    # Walks and rests within `range` of `home`. Default 10.
    WANDER = 3
    # Runs until `home` is within `range`. Default: its width.
    HOME = 4


class ChaserState(_Growing):
    """acd_chaser_state of chase.h."""

    IDLE = 0
    MOVING = 1
    # Or has fled far enough, or rests between two walks.
    ARRIVED = 2
    # The budget ran out. It keeps to its last aim meanwhile.
    SEARCHING = 3
    # Other bodies are in its way.
    QUEUING = 4
    # It stands, since its map has no way into range, or no ground here.
    NO_WAY = 5


class With(IntFlag):
    """ACD_WITH_* of script.h. What a script's `with` lines can set."""

    RUN = 0x1
    JUMP = 0x2
    BURDEN = 0x4
    RULES = 0x8
    SETUP = 0x10
    MOTION_TABLE = 0x20
    SCALE = 0x40
    LEVEL = 0x80


class ScriptOutcome(_Growing):
    """acd_script_outcome of script.h."""

    RUNNING = 0
    DONE = 1
    BLOCKED = 2
    NO_ROUTE = 3
    FAILED = 4


class Color(_Growing):
    """ACD_COLOR_* of map.h. The colours of a map, for its legend."""

    # Walls and ledges.
    INK = 0x20242C
    # Where there is nothing.
    PAPER = 0xF4F2EC
    LAND = 0xBCD9A0
    WATER = 0x9CC7E8
    FLOOR = 0xF2E2B6
    OBJECT = 0xC4C0B8
    STEEP = 0x7A6656
    UNREACHABLE = 0xEE8C84
    PATH = 0x1258D6
    # This and the next two are the world's.
    SEA = 0x84B2D9
    HIGHLAND = 0xC9A97C
    HOP = 0x6A1B9A


class MarkKind(_Growing):
    """acd_mark_kind of map.h. Of two that meet, the later kind is the one to draw on top and to
    label."""

    THING = 0
    # From places.json.
    PLACE = 1
    CREATURE = 2
    # It takes no health.
    HARMLESS_HOTSPOT = 3
    # Where a portal leads.
    ARRIVAL = 4
    DOOR = 5
    # It leads nowhere, or takes nobody.
    DEAD_PORTAL = 6
    PRIVATE_PORTAL = 7
    PERSON = 8
    HOTSPOT = 9
    SEALED_DOOR = 10
    LOCKED_DOOR = 11
    # Only a link opens it.
    REMOTE_DOOR = 12
    PLATE = 13
    LEVER = 14
    LIFESTONE = 15
    PORTAL = 16
    # It ignores a touch.
    USED_PORTAL = 17
    # It asks for a level or a quest flag.
    LIMITED_PORTAL = 18
    TOWN = 19
    # This and the rest are a path's, but the last.
    DUNGEON = 20
    # Of a VTank route, or the end of a script's line.
    NODE = 21
    STEP = 22
    UNCHECKED_LEG = 23
    MENDED_LEG = 24
    FAILED_LEG = 25
    # Of an audit.
    FAULT = 26


class Cast(IntFlag):
    """ACD_CAST_* of query.h."""

    # Creatures and players stop it too.
    CREATURES = 0x1
    # Terrain and polygons stop it only from the front.
    FRONTS = 0x2
    # It passes what ACE's bodies do, such as a wall over a cell's border.
    AS_ACE = 0x4
    # It goes into water as far as feet do.
    UNDER_WATER = 0x8
