"""Maps: landblocks and dungeons from above, floor by floor, as pixels without text."""

from __future__ import annotations

import ctypes
import itertools
from dataclasses import dataclass
from typing import Iterable

from . import _c
from ._calls import FilePath, Handle, Owner, call, create, to_c, uint32
from ._library import lib
from .errors import ArgumentError, NotFoundError
from .player import Player
from .position import Position, Vector, position_to_c, vector_of
from .world import Location, World, confirm_world, location_to_c, new_view


@dataclass(frozen=True)
class Floor:
    landblock: int  # Its coordinates are measured from this one.
    min: Vector
    max: Vector
    lowest: float  # Its rooms' floors: z in a dungeon, else metres above the terrain.
    highest: float
    dungeon: bool
    ground: bool  # It shows the terrain, and the rooms at that level.


class MapPath(Owner):
    """Where a player with `record` has been, or where a trace file leads."""

    def __init__(self, world: World, source: Player | FilePath) -> None:
        if isinstance(source, Player):
            trace = source._trace()
        else:
            trace = Handle(create(_c.acd_trace, lib.acd_trace_read, to_c(source)),
                           lib.acd_trace_free)
        made = create(_c.acd_map_path, lib.acd_map_path_create)
        super().__init__(Handle(made, lib.acd_map_path_free))
        call(lib.acd_map_path_add_trace, self._handle, world._handle, trace)


class Picture:
    """One floor, from Map.draw. A colour is 0xRRGGBB, and 0 for it or a width is the default."""

    def __init__(self, drawn: Handle, view: _c.acd_map_viewport) -> None:
        self._map, self._view = drawn, view
        self.width: int = view.picture.width
        self.height: int = view.picture.height
        self._pixels = (ctypes.c_uint8 * (3 * self.width * self.height))()
        view.picture.pixels = self._pixels
        call(lib.acd_map_draw, drawn, view)

    @property
    def pixels(self) -> bytes:
        """Red, green and blue from the top left, as for PIL's Image.frombytes("RGB", ...)."""
        return bytes(self._pixels)

    def pixel_of(self, position: Position) -> tuple[float, float]:
        """Whatever its floor. It may be outside the picture."""
        at = self._pixel(position)
        return at.x, at.y

    def draw_mark(self, at: Position, color: int = 0, width: float = 0) -> None:
        lib.acd_draw_mark(self._view.picture, self._pixel(at), _pen(color, width))

    def draw_line(self, start: Position, end: Position, color: int = 0, width: float = 0) -> None:
        lib.acd_draw_line(self._view.picture, self._pixel(start), self._pixel(end),
                          _pen(color, width))

    def draw_path(self, path: MapPath, color: int = 0, width: float = 0) -> bool:
        """Returns whether any of it is on this floor."""
        return bool(lib.acd_map_draw_path(self._map, self._view, path._handle, _pen(color, width)))

    def write_ppm(self, path: FilePath) -> None:
        whole = b"P6 %d %d 255\n" % (self.width, self.height) + self.pixels
        call(lib.acd_write_file, to_c(path), whole, len(whole))

    def _pixel(self, position: Position) -> _c.acd_pixel:
        at: _c.acd_pixel = lib.acd_map_pixel(self._view, position_to_c(position))
        return at


class Map(Owner):
    """Of the landblocks that hold these ids, or only of what is within `radius` of `around`."""

    def __init__(self, world: World, landblocks: Iterable[int], *, around: Location | None = None,
                 radius: float = 20) -> None:
        opened = world._handle
        options = _c.acd_map_options(radius=radius)
        if around is not None:
            options.around = ctypes.pointer(location_to_c(new_view(world), around))
        # 0xA9B4 is short for 0xA9B40000.
        ids = [uint32("a landblock", id << 16 if id <= 0xFFFF else id) for id in landblocks]
        for id in ids:
            confirm_world(opened, Position(id, 0, 0, 0))
        made = create(_c.acd_map, lib.acd_map_create, opened, (ctypes.c_uint32 * len(ids))(*ids),
                      len(ids), options)
        super().__init__(Handle(made, lib.acd_map_free))

    @property
    def floors(self) -> list[Floor]:
        """Of one place the ground comes first, and then the floors from the top down."""
        held = self._handle
        found = (lib.acd_map_get_floor(held, i) for i in itertools.count())
        return [Floor(f.landblock, vector_of(f.min), vector_of(f.max), f.lowest, f.highest,
                      f.dungeon, f.ground)
                for f in (pointer.contents for pointer in itertools.takewhile(bool, found))]

    def find_floor(self, position: Position) -> int:
        """The index of the floor that shows it, or raises NotFoundError."""
        index = int(lib.acd_map_find_floor(self._handle, position_to_c(position)))
        if index < 0:
            raise NotFoundError(f"{position} is not on this map")
        return index

    def draw(self, floor: int = 0, size: int = 1200) -> Picture:
        """`size` is the longer side, in pixels. A floor under 40 m across gets less."""
        if not 0 <= floor < len(self.floors):
            raise ArgumentError(f"the map has no floor {floor}")
        view = _c.acd_map_viewport()
        call(lib.acd_map_fit, self._handle, floor, uint32("a size", size), view)
        return Picture(self._handle, view)


def _pen(color: int, width: float) -> _c.acd_pen:
    return _c.acd_pen(uint32("a colour", color), width)
