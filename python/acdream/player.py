"""A player: a body with keys, a clock, portal space and the objects around it."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass

from . import _c
from ._calls import FilePath, Handle, Owner, call, create, from_c, to_c, uint32
from ._library import lib
from .body import TICK, BodyOptions, BodyState, options_to_c
from .enums import EventKind, Ground, Key, Phase
from .position import Position, position_of, vector_of
from .route import Follower, Route, RouteOptions, finish_search, route_options_to_c
from .script import Script
from .traveller import Traveller, traveller_to_c
from .world import Location, World, location_to_c

_STEER = ctypes.cast(lib.acd_follower_steer, _c.acd_pilot_fn)


@dataclass(frozen=True)
class PlayerState(BodyState):
    phase: Phase
    ticks: int  # In the world.
    airborne_ticks: int


@dataclass(frozen=True)
class Event:
    kind: EventKind
    position: Position  # The player's.
    id: int  # Of the old cell, the object or the door.
    speed: float  # Of a landing, in m/s.
    message: str  # Why a teleport failed.


class Player(Owner):
    """An offline player, placed at or near `at`. With `record` it keeps every tick for a trace.

    Without `at` it is nowhere until `place`, or a script, puts it somewhere. Controls take effect
    at the next tick.
    """

    _search_per_tick = 0  # All at once.

    def __init__(self, world: World, at: Location | None = None,
                 options: BodyOptions = BodyOptions(), *, record: bool = False,
                 traveller: Traveller = Traveller()) -> None:
        opened, scene = world._parts()
        who = traveller_to_c(traveller, world)
        asked = _c.acd_player_options(options_to_c(options), scene._as_parameter_,
                                      _c.ACD_RECORD_ALL if record else 0,
                                      traveller=who._as_parameter_)
        made = create(_c.acd_player, lib.acd_player_create, opened, asked)
        super().__init__(Handle(made, lib.acd_player_free, opened, scene))
        if at is not None:
            self.place(at)

    @property
    def state(self) -> PlayerState:
        s = _c.acd_player_state()
        with self._lock:
            lib.acd_player_get_state(self._handle, s)
        return PlayerState(position_of(s.body.position), Ground(s.body.ground),
                           vector_of(s.body.achieved), Phase(s.phase), s.ticks, s.airborne_ticks)

    def update(self, seconds: float = TICK) -> None:
        """Lets time pass, and runs the ticks that fall due. More than 2 s counts as 2."""
        with self._lock:
            call(lib.acd_player_update, self._handle, seconds)

    def events(self) -> list[Event]:
        """What has happened since the last call, up to the latest 256."""
        taken, e = [], _c.acd_event()
        with self._lock:
            while lib.acd_player_poll(self._handle, e):
                taken.append(Event(EventKind(e.kind), position_of(e.position), e.id, e.speed,
                                   from_c(e.message)))
        return taken

    def press(self, key: Key) -> None:
        with self._lock:
            lib.acd_player_key(self._handle, Key(key), True)

    def release(self, key: Key) -> None:
        with self._lock:
            lib.acd_player_key(self._handle, Key(key), False)

    def stop(self) -> None:
        """Lets every key go."""
        with self._lock:
            lib.acd_player_stop(self._handle)

    def face(self, heading: float) -> None:
        """In degrees clockwise from north."""
        with self._lock:
            lib.acd_player_face(self._handle, heading)

    def jump(self, extent: float = 1) -> None:
        """With a charge of 0 to 1."""
        with self._lock:
            lib.acd_player_jump(self._handle, extent)

    def use(self, id: int = 0) -> None:
        """Works a door, a portal, a lever or a lifestone: by default the nearest."""
        with self._lock:
            call(lib.acd_player_use, self._handle, uint32("an id", id))

    def recall(self, name: str) -> None:
        """Begins one of the traveller's recalls, which ends in a teleport some seconds later."""
        with self._lock:
            call(lib.acd_player_recall, self._handle, to_c(name))

    def place(self, at: Location, *, slide: bool = True) -> None:
        """At once. With `slide`, it looks for free space within 4 m."""
        with self._lock:
            call(lib.acd_player_place, self._handle, self._locate(at),
                 0 if slide else _c.ACD_PLACE_NO_SLIDE)

    def teleport(self, to: Location) -> None:
        """Through portal space. It ends in the event ARRIVED or TELEPORT_FAILED."""
        with self._lock:
            lib.acd_player_teleport(self._handle, self._locate(to))

    def route(self, goal: Location, options: RouteOptions = RouteOptions()) -> Route:
        """Plans a way from here without moving, or raises NoRouteError."""
        with self._lock:
            made = create(_c.acd_route, lib.acd_route_create, self._handle, self._locate(goal),
                          route_options_to_c(options))
            search = Handle(made, lib.acd_route_free, *self._handle.needs)
        return finish_search(search)

    def follow(self, goal: Location, options: RouteOptions = RouteOptions(), *,
               within: float = 0) -> Follower:
        """Steers to `goal`, or `within` that of it, during the updates to come.

        It takes the place of any earlier follower, without stopping.
        """
        with self._lock:
            place = self._locate(goal)
            made = create(_c.acd_follower, lib.acd_follower_create, place,
                          route_options_to_c(options, self._search_per_tick))
            follower = Handle(made, lib.acd_follower_free, *self._handle.needs)
            call(lib.acd_follower_set_goal, follower, place, within)
            # If Ctrl-C comes between these lines, C is left with no pilot, not with a freed one.
            lib.acd_player_set_pilot(self._handle, _c.acd_pilot_fn(0), None)
            self._handle.pilot = follower
            lib.acd_player_set_pilot(self._handle, _STEER, follower)
        return Follower(follower, self._lock, self._locate)

    def run(self, script: Script) -> None:
        """Runs it offline, to its end. Raises BlockedError, naming the line, if it fails."""
        with self._lock:
            call(lib.acd_script_run, script._handle, self._handle, None)

    def write_trace(self, path: FilePath) -> None:
        """Writes what `record` has kept, for `acdream replay`."""
        call(lib.acd_trace_write, self._trace(), to_c(path))

    def _trace(self) -> Handle:
        with self._lock:
            return Handle(create(_c.acd_trace, lib.acd_player_trace, self._handle),
                          lib.acd_trace_free)

    def _locate(self, where: Location) -> _c.acd_position:
        view = Handle(lib.acd_player_view(self._handle), lambda _: None, self._handle)
        return location_to_c(view, where)
