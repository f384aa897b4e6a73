"""The data files, made ready for movement."""

from __future__ import annotations

import itertools
import os
from pathlib import Path
from typing import Sequence

from . import _c, records
from ._calls import WARN, FilePath, Handle, Owner, ask, collect, create, from_c, landblock_id, to_c
from ._library import CHECKOUT, IS_IN_CHECKOUT, PACKAGE, lib
from ._setting import AWAITED_NAMES, confirm_landblock, new_view
from ._structs import fill
from .position import Position, position_of
from .records import Face, Place, Scenery, WorldUsage
from .scene import Scene

DEMO_WORLD = CHECKOUT / "data" / "demo" if IS_IN_CHECKOUT else PACKAGE / "demo"


def data_folder(folder: FilePath | None) -> FilePath:
    if folder is None:
        return DEMO_WORLD
    # A folder of the user's own may be called demo too.
    if folder == "demo" and not any(p.name.lower() == "client_portal.dat"
                                    for p in Path("demo").glob("*")):
        return DEMO_WORLD
    return folder


def rules_to_c(text: str) -> _c.acd_rules:
    rules: _c.acd_rules = ask(lib.acd_parse_rules, to_c(text))
    return rules


class World(Owner):
    """Any number of bodies, players and threads may share one.

    `folder` holds the data files: by default ACDREAM_DAT_DIR. "demo" is the demo world. With
    neither it is the demo world too, but since that lies at Holtburg's ids, it then refuses a bare
    position until one of its places has been named.

    `scene` has the doors and portals that offline players meet, and tells live ones where portals
    lead. It is a scene file, a file or folder of ACE's SQL, or a list of those: by default the
    scene.json beside the data files, if any. A damaged record is a warning to the logger "acdream".
    `budget_kb` is for landblocks that nothing holds.
    """

    def __init__(self, folder: FilePath | None = None, *,
                 scene: FilePath | Sequence[FilePath] | None = None, budget_kb: int = 32 * 1024,
                 background_loading: bool = False) -> None:
        if folder is None:
            folder = os.environ.get("ACDREAM_DAT_DIR") or None
        options = fill(_c.acd_world_options, warn=WARN, budget_kb=budget_kb,
                       background_loading=background_loading)
        super().__init__(create(lib.acd_world_open, lib.acd_world_close, to_c(data_folder(folder)),
                                options))
        if folder is None:
            AWAITED_NAMES[self._handle] = {name.lower() for name in self.places}
        if scene is None:
            self._scene = Scene._around(create(lib.acd_scene_read, lib.acd_scene_free, self._handle,
                                               None, needs=(self._handle,)))
        else:
            self._scene = Scene(scene, self)

    @property
    def scene(self) -> Scene:
        """Its objects and names."""
        return Scene._around(self._parts()[1])

    @property
    def places(self) -> list[str]:
        """The names in the places.json beside the data files."""
        with self._lock:
            names = (lib.acd_world_place_name(self._handle, i) for i in itertools.count())
            return [from_c(name) for name in itertools.takewhile(bool, names)]

    @property
    def usage(self) -> WorldUsage:
        """Of memory, at this moment."""
        return self._ask(records.world_usage_of, lib.acd_world_get_usage)

    def find_places(self, text: str = "") -> list[Place]:
        """Those and the scene's towns, destinations and people, if their names hold `text`."""
        return self.scene.find_places(text)

    def locate(self, text: str, *, as_written: bool = False) -> Position:
        """Reads a /loc line, map coordinates or a name from `find_places`.

        With `as_written` a /loc keeps its cell, right or wrong, as on a server.
        """
        return self.scene.locate(text, as_written=as_written)

    def has_landblock(self, landblock: int) -> bool:
        """Here and elsewhere a landblock is 0xA9B4, or any id in it."""
        return bool(lib.acd_world_has_landblock(self._handle, landblock_id(landblock)))

    def place_in_landblock(self, landblock: int) -> Position:
        """Where a journey to a whole landblock ends."""
        opened, scene = self._parts()
        return position_of(ask(lib.acd_place_in_landblock, scene, new_view(scene),
                               confirm_landblock(opened, landblock)))

    def scenery(self, landblock: int, rules: str | None = None) -> list[Scenery]:
        """Its trees, bushes and stones."""
        id = confirm_landblock(self._handle, landblock)
        if rules is None:
            return collect(records.scenery_of, lib.acd_list_scenery, self._handle, id)
        return collect(records.scenery_of, lib.acd_list_scenery_under, self._handle,
                       rules_to_c(rules), id)

    def faces(self, landblock: int) -> list[Face]:
        """All that bodies collide with there."""
        return collect(records.face_of, lib.acd_list_faces, self._handle,
                       confirm_landblock(self._handle, landblock))

    def _parts(self) -> tuple[Handle, Handle]:
        """The world and its scene."""
        with self._lock:
            return self._handle, self._scene._handle

    def close(self) -> None:
        with self._lock:
            self._scene.close()
            super().close()
