"""Maps: landblocks and dungeons from above, floor by floor, or the whole world."""

from __future__ import annotations

import ctypes
from typing import Iterable

from . import _c, records
from ._calls import Handle, Owner, ask, collect, create, indexed, locked, long_call, uint32
from ._library import lib
from ._setting import Location, confirm_landblock, location_to_c, scene_of, world_of
from ._structs import array, fill
from .audit import Audit
from .errors import ArgumentError, NotFoundError
from .map_path import MapPath
from .picture import Picture
from .position import Position, position_to_c
from .records import Floor, Mark, Room
from .scene import Scene
from .world import World


class Map(Owner):
    """Of the landblocks that hold these ids, or only of what is within `radius` of `around`.

    The rooms that `audits` did not reach are tinted. With `crop_to` only the floors that those
    paths pass are kept. A notebook shows the first floor.
    """

    def __init__(self, world: World, landblocks: Iterable[int], *, around: Location | None = None,
                 radius: float = 20, audits: Iterable[Audit] = (),
                 crop_to: Iterable[MapPath] = ()) -> None:
        scene = world._parts()[1]
        place = _options(scene, around, radius)
        ids = array(ctypes.c_uint32, [confirm_landblock(scene, id) for id in landblocks])
        super().__init__(_create(lib.acd_map_create, scene, ids, len(ids), place))
        # It changes no more after this, so its pictures need no lock.
        for audit in audits:
            self._call(lib.acd_map_add_audit, audit._handle)
        if paths := list(crop_to):
            with locked(*paths):
                held = array(ctypes.POINTER(_c.acd_map_path), [path._handle for path in paths])
                self._call(lib.acd_map_crop, held, len(held))

    @classmethod
    def of_world(cls, source: World | Scene, *, around: Location | None = None,
                 radius: float = 2400) -> Map:
        """The whole world as one floor. Of a scene that has no world, it is a plain ground."""
        scene = source._parts()[1] if isinstance(source, World) else source._handle
        return cls._around(_create(lib.acd_map_create_world, scene, scene,
                                   _options(scene, around, radius)))

    @property
    def floors(self) -> list[Floor]:
        """Of one place the ground comes first, and then the floors from the top down."""
        return indexed(records.map_floor_of, lib.acd_map_get_floor, self._handle)

    @property
    def rooms(self) -> list[Room]:
        return indexed(records.map_room_of, lib.acd_map_get_room, self._handle)

    def marks(self, path: MapPath | None = None) -> list[Mark]:
        """The scene's objects and places that are on it, or else the marks of a path."""
        held = self._handle
        if path is None:
            return collect(records.map_mark_of, lib.acd_map_list_marks, held, scene_of(held))
        with path._lock:
            return collect(records.map_mark_of, lib.acd_map_path_list_marks, path._handle, held)

    def find_floor(self, position: Position) -> int:
        """The index of the floor that shows it, or raises NotFoundError."""
        index = int(lib.acd_map_find_floor(self._handle, position_to_c(position)))
        if index < 0:
            raise NotFoundError(f"{position} is not on this map")
        return index

    def draw(self, floor: int = 0, size: int = 1200, *, corner: Position | None = None,
             scale: float | None = None) -> Picture:
        """`size` is the longer side, in pixels. A floor under 40 m across gets less.

        `corner`, at the top left, and `scale`, in pixels to a metre, pan and zoom.
        """
        if not 0 <= floor < len(self.floors):
            raise ArgumentError(f"the map has no floor {floor}")
        view = ask(lib.acd_map_fit, self._handle, floor, uint32("a size", size))
        if corner is not None:
            view.corner = position_to_c(corner)
        if scale is not None:
            view.scale = scale
        return Picture(self._handle, view)

    def _repr_png_(self) -> bytes | None:
        if not self.floors:
            return None
        picture = self.draw(size=800)
        picture.draw_symbols(self.marks())
        return picture.png()


def _options(scene: Handle, around: Location | None, radius: float) -> object:
    return fill(_c.acd_map_options, around=None if around is None else location_to_c(scene, around),
                radius=radius)


@long_call
def _create(function: object, scene: Handle, *arguments: object) -> Handle:
    return create(function, lib.acd_map_free, world_of(scene), *arguments, needs=(scene,))
