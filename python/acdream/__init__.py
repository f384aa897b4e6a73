"""Asheron's Call movement and world navigation, over libacdream.

Units are metres, seconds and degrees. Failures are exceptions that derive from Error. Objects may
be closed or dropped in any order, and used from any thread.
"""

from ._calls import from_c as _from_c
from ._library import lib as _lib
from .body import TICK, Body, BodyOptions, BodyState
from .enums import EventKind, Ground, Key, LegKind, Outcome, Phase, Role, Stage, Step, TextKind
from .errors import (ArgumentError, BlockedError, Error, FileError, FormatError, GaveUpError,
                     NoRouteError, NotFoundError, OutOfMemoryError, RefusedError,
                     ServerTimeoutError)
from .live import Live, LiveObject, LiveState, Text
from .map import Floor, Map, MapPath, Picture
from .player import Event, Player, PlayerState
from .position import Position, Vector
from .route import Follower, Leg, Route, RouteOptions
from .script import Script
from .world import DEMO_WORLD, Location, World

__version__ = _from_c(_lib.acd_version())
__all__ = [
    "ArgumentError", "BlockedError", "Body", "BodyOptions", "BodyState", "DEMO_WORLD", "Error",
    "Event", "EventKind", "FileError", "Floor", "Follower", "FormatError", "GaveUpError", "Ground",
    "Key", "Leg", "LegKind", "Live", "LiveObject", "LiveState", "Location", "Map", "MapPath",
    "NoRouteError", "NotFoundError", "OutOfMemoryError", "Outcome", "Phase", "Picture", "Player",
    "PlayerState", "Position", "RefusedError", "Role", "Route", "RouteOptions", "Script",
    "ServerTimeoutError", "Stage", "Step", "TICK", "Text", "TextKind", "Vector", "World"]
