"""The world and the scene that a handle was made from, and locations in them."""

from __future__ import annotations

from typing import Any, Iterable, Union
from weakref import WeakKeyDictionary

from . import _c
from ._calls import Handle, ask, create, landblock_id, to_c
from ._library import lib
from ._structs import array
from .errors import ArgumentError
from .position import Position, position_to_c

# Text is a /loc line, map coordinates or a name from World.find_places.
Location = Union[Position, str]
BARE_POSITION = "0N, 0E"  # For confirm_world, in place of positions that Python does not see.

# For each world that was only assumed: its places, until one of them has been named.
AWAITED_NAMES: WeakKeyDictionary[Handle, set[str]] = WeakKeyDictionary()


def _needed(kind: type, handle: Handle) -> Handle | None:
    if handle._as_parameter_._type_ is kind:
        return handle
    found = (_needed(kind, need) for need in handle.needs if isinstance(need, Handle))
    return next(filter(None, found), None)


def world_of(handle: Handle) -> Handle | None:
    return _needed(_c.acd_world, handle)


def scene_of(handle: Handle) -> Handle | None:
    return _needed(_c.acd_scene, handle)


def same_world(first: Handle, second: Handle) -> Handle:
    """Returns the second."""
    if world_of(first) is not world_of(second):
        raise ArgumentError("these were not made from the same World")
    return second


def confirm_world(handle: Handle, where: Location | None = None) -> None:
    """Refuses a position that may be meant for the real world. None vouches for the world."""
    world = world_of(handle)
    names = AWAITED_NAMES.get(world) if world else None
    if world is None or names is None:
        return
    is_named = isinstance(where, str) and where.strip(" \t\n\"'").lower() in names
    if where is None or is_named:
        AWAITED_NAMES.pop(world, None)
    elif isinstance(where, Position) or any(letter.isdigit() for letter in where):
        raise ArgumentError("no data files are named; give World(folder) (or set ACDREAM_DAT_DIR) "
                            "for the game's own, or World(\"demo\") for the demo world")


def confirm_landblock(handle: Handle, landblock: int) -> int:
    """Returns its id in full."""
    id = landblock_id(landblock)
    confirm_world(handle, Position(id, 0, 0, 0))
    return id


def new_view(handle: Handle) -> Handle:
    """Of its world, which it must have."""
    world = world_of(handle)
    if world is None:
        raise ArgumentError("this needs a World")
    return create(lib.acd_view_create, lib.acd_view_free, world, needs=(scene_of(handle), world))


def location_to_c(handle: Handle, where: Location, flags: int = 0) -> _c.acd_position:
    if not isinstance(where, (Position, str)):
        raise TypeError(f"a location is a Position or text, not {type(where).__name__}")
    confirm_world(handle, where)
    if isinstance(where, Position):
        return position_to_c(where)
    view = new_view(handle) if world_of(handle) else None
    found: _c.acd_position = ask(lib.acd_scene_parse_location, scene_of(handle), view, to_c(where),
                                 flags)
    return found


def locations_to_c(handle: Handle, places: Iterable[Location]) -> Any:
    if isinstance(places, (Position, str)):
        raise ArgumentError("this takes a list of places, even of one")
    return array(_c.acd_position, [location_to_c(handle, place) for place in places])
