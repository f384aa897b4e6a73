"""The data files, made ready for movement."""

from __future__ import annotations

import ctypes
import itertools
import logging
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Sequence, TypeVar, Union

from . import _c
from ._calls import FilePath, Handle, Owner, call, create, from_c, to_c
from ._library import CHECKOUT, IS_IN_CHECKOUT, PACKAGE, lib
from .enums import PlaceKind
from .errors import ArgumentError
from .position import Position, position_of, position_to_c

DEMO_WORLD = CHECKOUT / "data" / "demo" if IS_IN_CHECKOUT else PACKAGE / "demo"

# Text is a /loc line, map coordinates or a name from World.find_places.
Location = Union[Position, str]

_WARN = _c.acd_line_fn(lambda _, line: logging.getLogger("acdream").warning("%s", from_c(line)))


class _WorldHandle(Handle):
    awaited_names: set[str] | None = None  # Until one of them confirms a world that was assumed.


class _SceneHandle(Handle):
    pass


_Kind = TypeVar("_Kind", bound=Handle)


@dataclass(frozen=True)
class Place:
    name: str
    kind: PlaceKind
    position: Position


def _find(folder: FilePath | None) -> FilePath:
    if folder is None:
        return DEMO_WORLD
    # A folder of the user's own may be called demo too.
    if folder == "demo" and not any(p.name.lower() == "client_portal.dat"
                                    for p in Path("demo").glob("*")):
        return DEMO_WORLD
    return folder


def _needed(kind: type[_Kind], handle: Handle) -> _Kind | None:
    if isinstance(handle, kind):
        return handle
    found = (_needed(kind, need) for need in handle.needs if isinstance(need, Handle))
    return next(filter(None, found), None)


def _read_scene(world: Handle, scene: FilePath | Sequence[FilePath] | None) -> _SceneHandle:
    if scene is None:
        read = create(_c.acd_scene, lib.acd_scene_read, world, None)
    else:
        paths = [scene] if isinstance(scene, (str, os.PathLike)) else scene
        texts = (ctypes.c_char_p * len(paths))(*map(to_c, paths))
        read = create(_c.acd_scene, lib.acd_scene_read_files, world, texts, len(texts), _WARN, None)
    return _SceneHandle(read, lib.acd_scene_free, world)


def confirm_world(handle: Handle, where: Location | None = None) -> None:
    """Refuses a position that may be meant for the real world. None vouches for the world."""
    world = _needed(_WorldHandle, handle)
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

    `scene` has the doors and portals that offline players meet, and tells live ones where portals
    lead. It is a scene file, a file or folder of ACE's SQL, or a list of those: by default the
    scene.json beside the data files, if any. A damaged record is a warning to the logger "acdream".
    """

    def __init__(self, folder: FilePath | None = None, *,
                 scene: FilePath | Sequence[FilePath] | None = None) -> None:
        if folder is None:
            folder = os.environ.get("ACDREAM_DAT_DIR") or None
        opened = create(_c.acd_world, lib.acd_world_open, to_c(_find(folder)),
                        _c.acd_world_options(_WARN))
        handle = _WorldHandle(opened, lib.acd_world_close, _WARN)
        super().__init__(handle)
        if folder is None:
            handle.awaited_names = {name.lower() for name in self.places}
        self._scene: Handle | None = _read_scene(handle, scene)

    @property
    def places(self) -> list[str]:
        """The names in the places.json beside the data files."""
        with self._lock:
            names = (lib.acd_world_place_name(self._handle, i) for i in itertools.count())
            return [from_c(name) for name in itertools.takewhile(bool, names)]

    def find_places(self, text: str = "") -> list[Place]:
        """Those and the scene's towns, destinations and people, if their names hold `text`."""
        found = []

        def visit(_: object, pointer: Any) -> None:
            p = pointer.contents
            found.append(Place(from_c(p.name), PlaceKind(p.kind), position_of(p.position)))

        lib.acd_scene_list_places(self._parts()[1], to_c(text), _c.acd_named_place_fn(visit), None)
        return found

    def locate(self, text: str) -> Position:
        """Reads a /loc line, map coordinates or a name from `find_places`."""
        return position_of(location_to_c(new_view(self), text))

    def _parts(self) -> tuple[Handle, Handle]:
        """The world and its scene."""
        with self._lock:
            opened = self._handle
            assert self._scene
            return opened, self._scene

    def close(self) -> None:
        with self._lock:
            self._scene = None
            super().close()


def new_view(world: World) -> Handle:
    opened, scene = world._parts()
    made = create(_c.acd_view, lib.acd_view_create, opened)
    return Handle(made, lib.acd_view_free, opened, scene)


def location_to_c(view: Handle, where: Location) -> _c.acd_position:
    confirm_world(view, where)
    if isinstance(where, Position):
        return position_to_c(where)
    found = _c.acd_position()
    call(lib.acd_scene_parse_location, _needed(_SceneHandle, view), view, to_c(where), 0, found)
    return found
