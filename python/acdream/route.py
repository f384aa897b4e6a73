"""Routes, and following them."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from typing import Any, Callable

from . import _c
from ._calls import Handle, call, from_c, uint32
from ._library import lib
from .enums import LegKind, Outcome
from .errors import GaveUpError, NoRouteError
from .position import Position, position_of
from .world import Location

_WORK_BETWEEN_SIGNALS = 100_000  # So that Ctrl-C ends a long search.


@dataclass(frozen=True)
class RouteOptions:
    jumps: bool = True
    portals: bool = True
    hardest_landing: float = 15.75  # In m/s, downwards. ACE deals damage above this.
    budget_kb: int = 64 * 1024


@dataclass(frozen=True)
class Leg:
    kind: LegKind
    to: Position  # What is aimed at.
    end: Position  # Where the body was after it.
    ticks: int


@dataclass(frozen=True)
class JourneyStep:
    """The legs up to and including a door, a lever, a portal, a recall or the goal."""

    text: str  # For people.
    legs: tuple[Leg, ...]
    seconds: float
    end: Position


@dataclass(frozen=True)
class Route:
    """A way that the player's own body has walked."""

    start: Position
    legs: tuple[Leg, ...]
    length: float  # These two leave portal space out.
    seconds: float
    jumps: int
    doors: int
    portals: int
    levers: int = 0
    recalls: int = 0
    steps: tuple[JourneyStep, ...] = ()


class Follower:
    """A journey that Player.follow has begun. It goes on as the player is updated."""

    def __init__(self, handle: Handle, lock: threading.RLock,
                 locate: Callable[[Location], _c.acd_position]) -> None:
        self._handle, self._lock, self._locate = handle, lock, locate

    @property
    def outcome(self) -> Outcome:
        return Outcome(self._state().outcome)

    @property
    def ended(self) -> bool:
        """Whether it has arrived or failed. The player is then at rest."""
        return self.outcome not in (Outcome.SEARCHING, Outcome.FOUND)

    @property
    def reason(self) -> str:
        """Why it did not arrive, or ""."""
        with self._lock:
            return from_c(self._state().reason)

    def set_goal(self, goal: Location, *, within: float = 0) -> None:
        """Turns to another goal without stopping. If it has ended, it sets out again."""
        with self._lock:
            call(lib.acd_follower_set_goal, self._handle, self._locate(goal), within)

    def cancel(self) -> None:
        """It ends once it has brought the player to rest."""
        with self._lock:
            lib.acd_follower_cancel(self._handle)

    def _state(self) -> _c.acd_follower_state:
        state = _c.acd_follower_state()
        with self._lock:
            lib.acd_follower_get_state(self._handle, state)
        return state


def route_options_to_c(o: RouteOptions, work_per_tick: int = 0) -> _c.acd_route_options:
    return _c.acd_route_options(uint32("a budget", o.budget_kb), work_per_tick, o.hardest_landing,
                                no_jumps=not o.jumps, no_portals=not o.portals)


def finish_search(search: Handle) -> Route:
    info = _c.acd_route_info()
    while info.outcome == Outcome.SEARCHING:
        call(lib.acd_route_search, search, _WORK_BETWEEN_SIGNALS)
        lib.acd_route_get_info(search, info)
    if info.outcome != Outcome.FOUND:
        failure = GaveUpError if info.outcome == Outcome.GAVE_UP else NoRouteError
        raise failure(from_c(info.reason))
    legs = tuple(Leg(LegKind(leg.kind), position_of(leg.to), position_of(leg.end), leg.ticks)
                 for leg in info.legs[:info.leg_count])
    steps = []

    def visit(_: object, pointer: Any) -> None:
        s = pointer.contents
        steps.append(JourneyStep(from_c(s.text), legs[s.first_leg:s.first_leg + s.leg_count],
                                 s.seconds, position_of(s.end)))

    lib.acd_route_list_steps(search, _c.acd_journey_step_fn(visit), None)
    return Route(position_of(info.start), legs, info.length, info.seconds, info.jumps, info.doors,
                 info.portals, info.levers, info.recalls, tuple(steps))
