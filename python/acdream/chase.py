"""Steering a crowd: bodies that pursue, flee, wander and go home, and avoid each other."""

from __future__ import annotations

from typing import Iterable

from . import _c, records
from ._calls import Owner, create, locked
from ._library import lib
from ._setting import Location, location_to_c, same_world, world_of
from ._structs import fill
from .body import TICK
from .crowd import Crowd
from .enums import ChaseOrder, ChaserState
from .errors import ArgumentError
from .records import ChaseUsage
from .walkmap import WalkMap


class Chase(Owner):
    """Sets the inputs of those of a crowd's bodies that have an order. Crowd.step moves them.

    `budget` is how many regions of the maps are searched in one `steer`.
    """

    def __init__(self, crowd: Crowd, *, budget: int = 2000) -> None:
        opened = world_of(crowd._handle)
        super().__init__(create(lib.acd_chase_create, lib.acd_chase_free, opened,
                                fill(_c.acd_chase_options, budget=budget), needs=(crowd._view,)),
                         crowd._lock)
        self._crowd = crowd
        self._maps: set[WalkMap] = set()
        self._chasers = crowd._add_column(_c.acd_chaser)

    def order(self, who: int | Iterable[int], order: ChaseOrder, map: WalkMap | None = None,
              place: Location | None = None, *, range: float = 0) -> None:
        """For the bodies at these indices. Give it again whenever a target moves.

        `place` is the target to PURSUE or FLEE, or the home to WANDER round or go HOME to. A
        `range` of 0 is the order's default. NONE needs neither a map nor a place.
        """
        with self._lock:
            held = self._handle
            chasers = [self._chasers[self._crowd._index(index)]
                       for index in (who if isinstance(who, Iterable) else [who])]
            fields: dict[str, object] = {}
            if order != ChaseOrder.NONE:
                if map is None or place is None:
                    raise ArgumentError(f"the order {ChaseOrder(order)} needs a map and a place")
                ground = same_world(held, map._handle)
                if map not in self._maps:
                    held.kept.append(ground)
                    self._maps.add(map)
                at = location_to_c(held, place)
                fields = {"map": ground._as_parameter_, "target": at, "home": at}
            fields.update(order=ChaseOrder(order), range=range)
            for chaser in chasers:
                for name, value in fields.items():
                    setattr(chaser, name, value)

    def state(self, index: int) -> ChaserState:
        """As of the last `steer`."""
        with self._lock:
            return ChaserState(self._chasers[self._crowd._index(index)].state)

    def steer(self, seconds: float = TICK) -> None:
        """For a step of that length."""
        crowd = self._crowd
        with self._lock, locked(*self._maps):
            self._call(lib.acd_chase_steer, crowd._first, len(crowd), self._chasers, seconds,
                       crowd.inputs)

    @property
    def usage(self) -> ChaseUsage:
        """How much has been searched."""
        return self._ask(records.chase_usage_of, lib.acd_chase_get_usage)
