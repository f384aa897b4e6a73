"""Where a body of one size can walk, and quick questions about that. Nothing here is proved."""

from __future__ import annotations

import ctypes
import random
from typing import Any, Callable, Iterable

from . import _c, records
from ._calls import Handle, Owner, Value, ask, create, long_call
from ._library import lib
from ._setting import Location, confirm_landblock, location_to_c
from ._structs import array, fill
from .body import BodyOptions, options_to_c
from .layer import Layer, layer_in, lock_of
from .position import Position, position_of
from .records import QuickRoute
from .world import World


class WalkMap(Owner):
    """Of some landblocks, without jumps, doors or portals. What `layer` holds is in the way.

    Its questions raise NotFoundError if it has no ground at their start.
    """

    def __init__(self, world: World, landblocks: Iterable[int] = (),
                 body: BodyOptions = BodyOptions(), *, layer: Layer | None = None) -> None:
        (opened, scene), objects = world._parts(), layer_in(world, layer)
        query = create(lib.acd_walk_query_create, lib.acd_walk_query_free, opened, needs=(scene,))
        options = fill(_c.acd_walkmap_options, body=options_to_c(body), layer=objects)
        super().__init__(create(lib.acd_walkmap_create, lib.acd_walkmap_free, opened, options,
                                needs=(query, objects)), lock_of(layer))
        self.set_landblocks(landblocks)

    @long_call
    def set_landblocks(self, landblocks: Iterable[int]) -> None:
        """Those that it has are kept, new ones are mapped now, and the rest are dropped."""
        ids = array(ctypes.c_uint32, [confirm_landblock(self._handle, id) for id in landblocks])
        self._call(lib.acd_walkmap_set_landblocks, ids, len(ids))

    def reaches(self, start: Location, goal: Location) -> bool:
        """Without leaving the map."""
        return self._query(bool, lib.acd_walk_reaches, start, location_to_c(self._handle, goal))

    def random_place(self, start: Location, radius: float = 0, seed: int | None = None) -> Position:
        """One to which the body can walk without going farther than `radius`; 0 is any distance."""
        state = ctypes.c_uint64(random.getrandbits(64) if seed is None else seed)
        return self._query(position_of, lib.acd_walk_random_place, start, radius, state)

    def quick_route(self, start: Location, goal: Location) -> QuickRoute:
        """It has no corners if the map has no way."""
        return self._query(records.quick_route_of, lib.acd_walk_quick_route, start,
                           location_to_c(self._handle, goal))

    def _query(self, copy: Callable[[Any], Value], function: Any, start: Location,
               *arguments: object) -> Value:
        with self._lock:
            held: Handle = self._handle
            return copy(ask(function, held.needs[0], held, location_to_c(held, start), *arguments))
