"""Asheron's Call movement and world navigation, over libacdream.

Units are metres, seconds and degrees. Failures are exceptions that derive from Error. Objects may
be closed, by `close` or `with`, or dropped in any order, and used from any thread. Every name is
in `acdream` itself, but those of `acdream.text`.
"""

from . import text
from ._calls import from_c as _from_c
from ._library import lib as _lib
from ._setting import Location
from .audit import Audit, AuditOptions, Content, read_spawns
from .body import Body, BodyOptions, BodyState, TICK
from .bot import Bot, BotEvent
from .capture import Capture
from .chase import Chase
from .crowd import Crowd
from .data import check_data, inspect_record
from .enums import (Bars, BlipShape, BodyKind, BotStage, Cast, ChaseOrder, ChaserState, Color,
                    EventKind, FileFormat, FindingKind, Ground, HouseAccess, Key, LegKind, MarkKind,
                    MoveOutcome, NavKind, NavVerdict, News, NodeType, Outcome, Phase, PhysicsState,
                    PlaceKind, ProbeKind, ProbeVerdict, Role, SceneRole, ScriptOutcome, Stage, Step,
                    Surface, Task, TextKind, Trait, With)
from .errors import (ArgumentError, BlockedError, Error, FileError, FormatError, GaveUpError,
                     NoRouteError, NotFoundError, OutOfMemoryError, RefusedError,
                     ServerTimeoutError)
from .layer import Layer
from .live import Datagram, Live, LiveObject, LiveState, Text
from .map import Map
from .map_path import MapPath
from .move_check import MoveChecker
from .navfile import Nav, NavEntry, NavFile, NavFollower, describe_node, is_fault, map_point
from .picture import Picture, mark_look
from .player import Event, Player, PlayerState
from .position import Position, Vector
from .raw import Message
from .records import (Appearance, BodyDetails, BotObject, BotState, CaptureTotals, CellPortal,
                      ChaseUsage, Face, Finding, Floor, FloorHit, Hit, ItemState, LayerObject,
                      LiveDetails, LiveObjectDetails, MapPoint, Mark, MarkLook, MoveReport,
                      MoveVerdict, NavNeeds, NavNode, NavProblem, NavState, PaletteChange,
                      PartChange, Place, Plane, PlayerDetails, PortalChain, Probe, QuickRoute,
                      RefusedMove, ReplayState, Room, SceneCounts, SceneEntry, SceneItem, Scenery,
                      Skills, Spawn, StepEvents, TextureChange, Traits, Vital, WorldUsage)
from .route import Follower, JourneyStep, Leg, Route, RouteOptions, Search
from .scene import Scene, import_scene, merge_scene
from .script import Script, ScriptRunner
from .trace import Replay, Trace
from .traveller import Traveller, fewest_portals
from .view import View
from .walkmap import WalkMap
from .world import DEMO_WORLD, World

__version__ = _from_c(_lib.acd_version())
__all__ = [
    "Appearance", "ArgumentError", "Audit", "AuditOptions", "Bars", "BlipShape", "BlockedError",
    "Body", "BodyDetails", "BodyKind", "BodyOptions", "BodyState", "Bot", "BotEvent", "BotObject",
    "BotStage", "BotState", "Capture", "CaptureTotals", "Cast", "CellPortal", "Chase", "ChaseOrder",
    "ChaseUsage", "ChaserState", "Color", "Content", "Crowd", "DEMO_WORLD", "Datagram", "Error",
    "Event", "EventKind", "Face", "FileError", "FileFormat", "Finding", "FindingKind", "Floor",
    "FloorHit", "Follower", "FormatError", "GaveUpError", "Ground", "Hit", "HouseAccess",
    "ItemState", "JourneyStep", "Key", "Layer", "LayerObject", "Leg", "LegKind", "Live",
    "LiveDetails", "LiveObject", "LiveObjectDetails", "LiveState", "Location", "Map", "MapPath",
    "MapPoint", "Mark", "MarkKind", "MarkLook", "Message", "MoveChecker", "MoveOutcome",
    "MoveReport", "MoveVerdict", "Nav", "NavEntry", "NavFile", "NavFollower", "NavKind", "NavNeeds",
    "NavNode", "NavProblem", "NavState", "NavVerdict", "News", "NoRouteError", "NodeType",
    "NotFoundError", "OutOfMemoryError", "Outcome", "PaletteChange", "PartChange", "Phase",
    "PhysicsState", "Picture", "Place", "PlaceKind", "Plane", "Player", "PlayerDetails",
    "PlayerState", "PortalChain", "Position", "Probe", "ProbeKind", "ProbeVerdict", "QuickRoute",
    "RefusedError", "RefusedMove", "Replay", "ReplayState", "Role", "Room", "Route", "RouteOptions",
    "Scene", "SceneCounts", "SceneEntry", "SceneItem", "SceneRole", "Scenery", "Script",
    "ScriptOutcome", "ScriptRunner", "Search", "ServerTimeoutError", "Skills", "Spawn", "Stage",
    "Step", "StepEvents", "Surface", "TICK", "Task", "Text", "TextKind", "TextureChange", "Trace",
    "Trait", "Traits", "Traveller", "Vector", "View", "Vital", "WalkMap", "With", "World",
    "WorldUsage", "check_data", "describe_node", "fewest_portals", "import_scene", "inspect_record",
    "is_fault", "map_point", "mark_look", "merge_scene", "read_spawns", "text"]
