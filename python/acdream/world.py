"""The data files, made ready for movement."""

from __future__ import annotations

import itertools
import logging
import os
from typing import Union

from . import _c
from ._calls import FilePath, Handle, Owner, call, create, from_c, to_c
from ._library import CHECKOUT, IS_IN_CHECKOUT, PACKAGE, lib
from .position import Position, position_of, position_to_c

DEMO_WORLD = CHECKOUT / "data" / "demo" if IS_IN_CHECKOUT else PACKAGE / "demo"

# Text is a /loc line, map coordinates or the name of a place.
Location = Union[Position, str]

_WARN = _c.acd_line_fn(lambda _, line: logging.getLogger("acdream").warning("%s", from_c(line)))


class World(Owner):
    """Any number of bodies, players and threads may share one.

    `folder` holds the data files: by default ACDREAM_DAT_DIR, or else the demo world. `scene` is a
    file of the doors and portals that offline players meet: by default the scene.json there, if
    any. A damaged record is a warning to the logger "acdream".
    """

    def __init__(self, folder: FilePath | None = None, *, scene: FilePath | None = None) -> None:
        if folder is None:
            folder = os.environ.get("ACDREAM_DAT_DIR") or DEMO_WORLD
        opened = create(_c.acd_world, lib.acd_world_open, to_c(folder), _c.acd_world_options(_WARN))
        super().__init__(Handle(opened, lib.acd_world_close, _WARN))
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
    if isinstance(where, Position):
        return position_to_c(where)
    found = _c.acd_position()
    call(lib.acd_parse_location, view, to_c(where), 0, found)
    return found
