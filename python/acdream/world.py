"""The data files, made ready for movement."""

from __future__ import annotations

import itertools
import logging
import os
from pathlib import Path
from typing import Union

from . import _c
from ._calls import FilePath, Handle, Owner, call, create, from_c, to_c
from ._library import CHECKOUT, IS_IN_CHECKOUT, PACKAGE, lib
from .errors import ArgumentError
from .position import Position, position_of, position_to_c

DEMO_WORLD = CHECKOUT / "data" / "demo" if IS_IN_CHECKOUT else PACKAGE / "demo"

# Text is a /loc line, map coordinates or the name of a place.
Location = Union[Position, str]

_WARN = _c.acd_line_fn(lambda _, line: logging.getLogger("acdream").warning("%s", from_c(line)))


class _WorldHandle(Handle):
    awaited_names: set[str] | None = None  # Until one of them confirms a world that was assumed.


def _find(folder: FilePath | None) -> FilePath:
    if folder is None:
        return DEMO_WORLD
    # A folder of the user's own may be called demo too.
    if folder == "demo" and not any(p.name.lower() == "client_portal.dat"
                                    for p in Path("demo").glob("*")):
        return DEMO_WORLD
    return folder


def _world_of(handle: Handle) -> _WorldHandle | None:
    if isinstance(handle, _WorldHandle):
        return handle
    worlds = (_world_of(need) for need in handle.needs if isinstance(need, Handle))
    return next(filter(None, worlds), None)


def confirm_world(handle: Handle, where: Location | None = None) -> None:
    """Refuses a position that may be meant for the real world. None vouches for the world."""
    world = _world_of(handle)
    names = world.awaited_names if world else None
    if world is None or names is None:
        return
    is_named = isinstance(where, str) and where.strip(" \t\n\"'").lower() in names
    if where is None or is_named:
        world.awaited_names = None
    elif isinstance(where, Position) or any(letter.isdigit() for letter in where):
        raise ArgumentError("no data files are named; give World(folder) (or set ACDREAM_DAT_DIR) "
                            "for the game's own, or World(\"demo\") for the demo world")


class World(Owner):
    """Any number of bodies, players and threads may share one.

    `folder` holds the data files: by default ACDREAM_DAT_DIR. "demo" is the demo world. With
    neither it is the demo world too, but since that lies at Holtburg's ids, it then refuses a bare
    position until one of its places has been named.

    `scene` is a file of the doors and portals that offline players meet: by default the scene.json
    beside the data files, if any. A damaged record is a warning to the logger "acdream".
    """

    def __init__(self, folder: FilePath | None = None, *, scene: FilePath | None = None) -> None:
        if folder is None:
            folder = os.environ.get("ACDREAM_DAT_DIR") or None
        opened = create(_c.acd_world, lib.acd_world_open, to_c(_find(folder)),
                        _c.acd_world_options(_WARN))
        handle = _WorldHandle(opened, lib.acd_world_close, _WARN)
        super().__init__(handle)
        if folder is None:
            handle.awaited_names = {name.lower() for name in self.places}
        path = None if scene is None else to_c(scene)
        read = create(_c.acd_scene, lib.acd_scene_read, self._handle, path)
        self._scene: Handle | None = Handle(read, lib.acd_scene_free, self._handle)

    @property
    def places(self) -> list[str]:
        """The names in the places.json beside the data files."""
        with self._lock:
            names = (lib.acd_world_place_name(self._handle, i) for i in itertools.count())
            return [from_c(name) for name in itertools.takewhile(bool, names)]

    def locate(self, text: str) -> Position:
        """Reads a /loc line, map coordinates or the name of a place."""
        return position_of(location_to_c(new_view(self._handle), text))

    def close(self) -> None:
        with self._lock:
            self._scene = None
            super().close()


def new_view(world: Handle) -> Handle:
    return Handle(create(_c.acd_view, lib.acd_view_create, world), lib.acd_view_free, world)


def location_to_c(view: Handle, where: Location) -> _c.acd_position:
    confirm_world(view, where)
    if isinstance(where, Position):
        return position_to_c(where)
    found = _c.acd_position()
    call(lib.acd_parse_location, view, to_c(where), 0, found)
    return found
