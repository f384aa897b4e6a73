"""Questions about the world: the ground, what is in the way, and who sees whom."""

from __future__ import annotations

import contextlib
import ctypes
from typing import TYPE_CHECKING, Iterator

from . import _c, records
from ._calls import Owner, call, collect, gather, locked, locked_for_caller, to_c, uint32
from ._library import lib
from ._setting import Location, confirm_world, location_to_c, same_world
from ._structs import fill, record_to_c
from .enums import Cast
from .layer import Layer, layer_in, lock_of, view_among
from .position import Position, Vector, position_of
from .records import CellPortal, FloorHit, Hit, MapPoint, Plane, Probe
from .world import World

if TYPE_CHECKING:
    from .body import Body


class View(Owner):
    """A hold on the landblocks around the last question, among the objects of `layer`.

    Threads that ask at once are quickest with one each. A Body and a Player have their own.
    """

    def __init__(self, world: World, layer: Layer | None = None) -> None:
        super().__init__(view_among(world._parts()[1], layer_in(world, layer)),
                         lock_of(layer))

    def locate(self, text: str) -> Position:
        """As World.locate, without the scene's names."""
        confirm_world(self._handle, text)
        return self._ask(position_of, lib.acd_parse_location, to_c(text), 0)

    def locate_map_point(self, point: MapPoint, walker_cell: int = 0) -> Position:
        """Finds the cell of a VTank point. The rooms of the walker's landblock come first."""
        return self._ask(position_of, lib.acd_locate_map_point,
                         record_to_c(_c.acd_map_point, point), uint32("a cell", walker_cell))

    def terrain(self, at: Location) -> tuple[float, Plane]:
        """Its height and its triangle, above or below a place."""
        height, plane = ctypes.c_float(), _c.acd_plane()
        self._call(lib.acd_find_terrain, self._place(at), height, plane)
        return height.value, records.plane_of(plane)

    def floor(self, at: Location, *, radius: float = 0.48, depth: float = 10) -> FloorHit:
        """The walkable surface that a sphere meets as it is lowered, or raises NotFoundError."""
        return self._ask(records.floor_of, lib.acd_find_floor, self._place(at), radius, depth)

    def cell_portals(self, room: int) -> list[CellPortal]:
        """Its doorways, windows and stairwells."""
        with self._lock:
            return collect(records.cell_portal_of, lib.acd_list_cell_portals, self._handle,
                           uint32("a room", room))

    def cast(self, start: Location, end: Location, *, radius: float = 0, flags: Cast = Cast(0),
             ignore: int = 0) -> Hit:
        """The first thing that a ray or a sphere meets. Its surface is NONE if the way is clear."""
        options = fill(_c.acd_cast_options, radius=radius, flags=flags, ignore=ignore)
        return self._ask(records.hit_of, lib.acd_cast, self._place(start), self._place(end),
                         options)

    def can_see(self, viewer: int, target: int) -> bool:
        """ACE's test of sight between two objects of the layer."""
        return self._ask(bool, lib.acd_can_see, uint32("an id", viewer), uint32("an id", target))

    def standing_place(self, body: Body, near: Location, reach: float = 4) -> Position:
        """The nearest at which the body fits and stands, or raises NotFoundError."""
        with locked(self, body):
            return self._ask(position_of, lib.acd_find_standing_place,
                             same_world(self._handle, body._handle), self._place(near), reach)

    def sweep_camera(self, start: Location, offset: Vector, *,
                     through_walls: bool = False) -> Position:
        """Where a camera that moves by `offset` is stopped."""
        flags = _c.ACD_CAMERA_THROUGH_WALLS if through_walls else 0
        return self._ask(position_of, lib.acd_sweep_camera, self._place(start),
                         _c.acd_vec3(*offset), flags)

    @contextlib.contextmanager
    def probes(self) -> Iterator[list[Probe]]:
        """Inside `with`, the list gets the reasons for each step, placement and floor query."""
        found: list[Probe] = []
        probe = gather(_c.acd_probe_fn, records.probe_of, found.append)
        with locked_for_caller(self):
            view = self._handle
            try:
                call(lib.acd_view_set_probe, view, probe, None)
                yield found
            finally:
                lib.acd_view_set_probe(view, _c.acd_probe_fn(0), None)

    def _place(self, where: Location) -> _c.acd_position:
        return location_to_c(self._handle, where)
