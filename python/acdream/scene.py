"""The portals, doors, levers and creatures that a server would supply, for play without one."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Sequence

from . import _c, records
from ._calls import (WARN, FilePath, Owner, call, collect, create, indexed, landblock_id, long_call,
                     made_text, to_c, uint32)
from ._library import lib
from ._setting import location_to_c, world_of
from ._structs import paths_to_c
from .errors import ArgumentError, NotFoundError
from .position import Position, position_of
from .records import Place, SceneCounts, SceneEntry, SceneItem

if TYPE_CHECKING:
    from .world import World


class Scene(Owner):
    """A scene file, or files and folders of ACE's SQL, in order. World.scene is one too.

    Without a `world` it can be listed, written and travelled by its portals, but not played in.
    What is left out is a warning to the logger "acdream". Ids count from 1.
    """

    @long_call
    def __init__(self, paths: FilePath | Sequence[FilePath], world: World | None = None) -> None:
        opened, texts = world and world._handle, paths_to_c(paths)
        super().__init__(create(lib.acd_scene_read_files, lib.acd_scene_free, opened, texts,
                                len(texts), WARN, None, needs=(opened,)))

    @property
    def counts(self) -> SceneCounts:
        """What its files hold."""
        return self._ask(records.scene_counts_of, lib.acd_scene_get_counts)

    def entries(self) -> list[SceneEntry]:
        """Every object, by rising id."""
        return indexed(records.scene_entry_of, lib.acd_scene_get_entry, self._handle)

    def entry(self, id: int) -> SceneEntry:
        """An object as the scene lists it."""
        with self._lock:
            return records.scene_entry_of(self._entry(id))

    def item(self, id: int) -> SceneItem:
        """An object ready for a Layer. This loads the landblocks at both its ends."""
        with self._lock:
            self._entry(id)
            if world_of(self._handle) is None:
                raise ArgumentError("a scene that was read without a World can place nothing")
            return records.scene_item_of(self._call(lib.acd_scene_get, id - 1).contents)

    def ids_in(self, landblock: int) -> list[int]:
        """Of the objects there."""
        ids = ctypes.POINTER(ctypes.c_uint32)()
        with self._lock:
            count = self._call(lib.acd_scene_ids_in, landblock_id(landblock), ctypes.byref(ids))
            return list(ids[:count])

    def explain(self, id: int) -> str:
        """What an object is and does, in sentences."""
        return made_text(lib.acd_scene_explain, self._handle, uint32("an id", id))

    def blip_color(self, id: int) -> int:
        """An object's colour on the game's radar, or 0."""
        with self._lock:
            return int(lib.acd_scene_blip_color(self._entry(id)))

    def find_places(self, text: str = "") -> list[Place]:
        """The named places of it and of its world, if their names hold `text`."""
        return collect(records.named_place_of, lib.acd_scene_list_places, self._handle, to_c(text))

    def locate(self, text: str, *, as_written: bool = False) -> Position:
        """As World.locate."""
        flags = _c.ACD_LOCATION_AS_WRITTEN if as_written else 0
        return position_of(location_to_c(self._handle, text, flags))

    def text(self) -> str:
        """As a scene file."""
        return made_text(lib.acd_scene_text, self._handle)

    def _entry(self, id: int) -> _c.acd_scene_entry:
        found = lib.acd_scene_get_entry(self._handle, id - 1) if uint32("an id", id) else None
        if not found:
            raise NotFoundError(f"the scene has no object {id}")
        entry: _c.acd_scene_entry = found.contents
        return entry


@long_call
def import_scene(path: FilePath, world: World | None = None) -> str:
    """ACE's SQL as the text of a scene file."""
    return made_text(lib.acd_scene_import, world and world._handle, to_c(path), WARN, None)


def merge_scene(world: World, path: FilePath, text: str) -> None:
    """Adds a scene, as from Live.export_scene, to a file, which need not be there yet."""
    call(lib.acd_scene_merge, world._handle, to_c(path), to_c(text))
