"""Routes, and following them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from . import _c
from ._calls import Handle, Owner, ask, collect, from_c, made_text, uint32
from ._library import lib
from ._setting import Location, location_to_c, scene_of
from ._structs import fill
from .enums import LegKind, Outcome
from .errors import GaveUpError, NoRouteError
from .position import Position, position_of

_WORK_BETWEEN_SIGNALS = 100_000  # So that Ctrl-C ends a long search.


@dataclass(frozen=True)
class RouteOptions:
    """What a search may use."""

    jumps: bool = True
    portals: bool = True
    hardest_landing: float = 15.75  # In m/s, downwards. ACE deals damage above this.
    budget_kb: int = 64 * 1024
    walk_key: bool = True  # A .nav file has no way to ask for it.
    background: bool = False  # A follower searches on a thread of its own, while the player stands.


@dataclass(frozen=True)
class Leg:
    """A part of a route."""

    kind: LegKind
    to: Position  # What is aimed at.
    end: Position  # Where the body was after it.
    ticks: int
    walk: bool = False  # With the walk key held.
    stop: bool = False  # Of a run: let go early, so that the coast ends at `to`.
    heading: float = 0  # Of a jump,
    extent: float = 0  # and its charge.
    object: int = 0  # The id of a door, a portal or a lever.
    recall: str = ""  # As Player.recall takes it.
    length: float = 0  # In metres, along the way that the body went.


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
    goal_shift: float = 0  # From the goal as it was given to where a body can stand.
    harm: float = 0  # The most health that hotspots take.


class Search(Owner):
    """A search that Player.search has begun, and then its result. It may run on another thread."""

    def advance(self, work: int = _WORK_BETWEEN_SIGNALS) -> Outcome:
        """Searches on for about so many steps of a body."""
        self._call(lib.acd_route_search, uint32("the work", work))
        return self._ask(lambda info: Outcome(info.outcome), lib.acd_route_get_info)

    def route(self) -> Route:
        """Finishes it, or raises NoRouteError."""
        with self._lock:
            search = self._found()
            info, legs = ask(lib.acd_route_get_info, search), _legs_of(search)
            steps = collect(lambda s: JourneyStep(from_c(s.text), legs[s.first_leg:][:s.leg_count],
                                                  s.seconds, position_of(s.end)),
                            lib.acd_route_list_steps, search)
        return Route(position_of(info.start), legs, info.length, info.seconds, info.jumps,
                     info.doors, info.portals, info.levers, info.recalls, tuple(steps),
                     info.goal_shift, info.harm)

    def script(self) -> str:
        """Finishes it, and gives the text of a script that walks the route."""
        with self._lock:
            search = self._found()
            return made_text(lib.acd_script_text_of_route, search, scene_of(search))

    def _found(self) -> Handle:
        outcome = Outcome.SEARCHING
        while outcome == Outcome.SEARCHING:
            outcome = self.advance()
        if outcome != Outcome.FOUND:
            failure = GaveUpError if outcome == Outcome.GAVE_UP else NoRouteError
            raise failure(self._ask(lambda info: from_c(info.reason), lib.acd_route_get_info))
        return self._handle


class Follower(Owner):
    """A journey that Player.follow has begun. It goes on as the player is updated."""

    @property
    def outcome(self) -> Outcome:
        return self._ask(lambda s: Outcome(s.outcome), lib.acd_follower_get_state)

    @property
    def ended(self) -> bool:
        """Whether it has arrived or failed. The player is then at rest."""
        return self.outcome not in (Outcome.SEARCHING, Outcome.FOUND)

    @property
    def reason(self) -> str:
        """Why it did not arrive, or ""."""
        return self._ask(lambda s: from_c(s.reason), lib.acd_follower_get_state)

    @property
    def legs(self) -> tuple[Leg, ...]:
        """What is left of its latest route, from the leg that it is following."""
        return self._ask(lambda s: _legs_of(s.route)[s.leg:] if s.route else (),
                         lib.acd_follower_get_state)

    def set_goal(self, goal: Location, *, within: float = 0) -> None:
        """Turns to another goal without stopping. If it has ended, it sets out again."""
        self._call(lib.acd_follower_set_goal, location_to_c(self._handle, goal), within)

    def cancel(self) -> None:
        """It ends once it has brought the player to rest."""
        self._call(lib.acd_follower_cancel)


def route_options_to_c(o: RouteOptions, work_per_tick: int = 0) -> Any:
    return fill(_c.acd_route_options, budget_kb=o.budget_kb, slice=work_per_tick,
                hardest_landing=o.hardest_landing, no_jumps=not o.jumps, no_portals=not o.portals,
                no_walk_key=not o.walk_key, background=o.background)


def _legs_of(search: object) -> tuple[Leg, ...]:
    def leg_of(leg: _c.acd_leg) -> Leg:
        recall = lib.acd_route_recall_name(search, leg) if leg.kind == LegKind.RECALL else None
        return Leg(LegKind(leg.kind), position_of(leg.to), position_of(leg.end), leg.ticks,
                   leg.walk, leg.stop, leg.heading, leg.extent, leg.object, from_c(recall),
                   leg.length)

    info = ask(lib.acd_route_get_info, search)
    return tuple(map(leg_of, info.legs[:info.leg_count]))
