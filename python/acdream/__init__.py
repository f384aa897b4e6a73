"""Asheron's Call movement and world navigation, over libacdream.

Units are metres, seconds and degrees. Failures are exceptions that derive from Error. Objects may
be closed or dropped in any order, and used from any thread.
"""

from ._calls import from_c as _from_c
from ._library import lib as _lib
from .body import TICK, Body, BodyOptions, BodyState
from .bot import Bot, BotEvent, BotObject, BotState
from .enums import (BotStage, EventKind, Ground, Key, LegKind, News, Outcome, Phase, PlaceKind,
                    Role, Stage, Step, Task, TextKind)
from .errors import (ArgumentError, BlockedError, Error, FileError, FormatError, GaveUpError,
                     NoRouteError, NotFoundError, OutOfMemoryError, RefusedError,
                     ServerTimeoutError)
from .live import Live, LiveObject, LiveState, Text, Vital
from .map import Floor, Map, MapPath, Picture
from .player import Event, Player, PlayerState
from .position import Position, Vector
from .raw import Message
from .route import Follower, JourneyStep, Leg, Route, RouteOptions
from .script import Script
from .traveller import Traveller
from .world import DEMO_WORLD, Location, Place, World

__version__ = _from_c(_lib.acd_version())
__all__ = [
    "ArgumentError", "BlockedError", "Body", "BodyOptions", "BodyState", "Bot", "BotEvent",
    "BotObject", "BotStage", "BotState", "DEMO_WORLD", "Error", "Event", "EventKind", "FileError",
    "Floor", "Follower", "FormatError", "GaveUpError", "Ground", "JourneyStep", "Key", "Leg",
    "LegKind", "Live", "LiveObject", "LiveState", "Location", "Map", "MapPath", "Message", "News",
    "NoRouteError", "NotFoundError", "OutOfMemoryError", "Outcome", "Phase", "Picture", "Place",
    "PlaceKind", "Player", "PlayerState", "Position", "RefusedError", "Role", "Route",
    "RouteOptions", "Script", "ServerTimeoutError", "Stage", "Step", "TICK", "Task", "Text",
    "TextKind", "Traveller", "Vector", "Vital", "World"]
