"""A player: a body with keys, a clock, portal space and the objects around it."""

from __future__ import annotations

import contextlib
import ctypes
import threading
from dataclasses import dataclass
from typing import Any, Callable, Iterator, Mapping, Sequence

from . import _c, records
from ._calls import FilePath, Handle, Owner, call, callback, collect, create, from_c, to_c, uint32
from ._library import lib
from ._setting import Location, location_to_c, same_world, scene_of
from ._structs import record_to_c
from .body import TICK, BodyOptions, BodyState, place_flags
from .enums import EventKind, Ground, HouseAccess, Key, Phase, ScriptOutcome, Step, With
from .errors import ArgumentError, BlockedError
from .navfile import Nav, NavFollower, new_nav_follower
from .position import Position, Vector, position_of, vector_of
from .records import ItemState, LayerObject, NavNode, PlayerDetails, SceneEntry, Skills
from .route import Follower, Route, RouteOptions, Search, route_options_to_c
from .scene import Scene
from .script import Script, ScriptRunner
from .trace import Trace, trace_made_by
from .traveller import Traveller, grant, new_player, traveller_to_c
from .view import View
from .world import World


@dataclass(frozen=True)
class PlayerState(BodyState):
    """What is most often asked of a player."""

    phase: Phase
    ticks: int  # In the world.
    airborne_ticks: int


@dataclass(frozen=True)
class Event:
    """Something that happened to a player."""

    kind: EventKind
    position: Position  # The player's.
    id: int  # Of the old cell, the object or the door.
    speed: float  # Of a landing, in m/s.
    message: str  # Why a teleport failed.
    flags: Step = Step(0)  # How it changed its cell.
    extent: float = 0  # Of a jump, its charge; of a hurt, the most health that it took.
    velocity: Vector = Vector(0, 0, 0)  # Of a jump, in the body's axes.


class Steering:
    """Keeps alive what C calls during an update."""

    def __init__(self) -> None:
        self.pilots: list[object] = []  # The last is in use. The others may not have returned yet.
        self.is_running = False


class Player(Owner):
    """An offline player, placed at or near `at`. With `record` it keeps every tick for a trace.

    Without `at` it is nowhere until `place`, or a script, puts it somewhere. Controls take effect
    at the next tick. `portal_seconds` is the least time that portal space takes.
    """

    _search_per_tick = 0  # All at once.
    _is_live = False

    def __init__(self, world: World, at: Location | None = None,
                 options: BodyOptions = BodyOptions(), *, record: bool = False,
                 traveller: Traveller = Traveller(), portal_seconds: float = 0) -> None:
        self._hold(new_player(world._parts()[1], options, traveller, portal_seconds=portal_seconds,
                              record_ticks=_c.ACD_RECORD_ALL if record else 0))
        if at is not None:
            self.place(at)

    def _hold(self, handle: Handle, lock: threading.RLock | None = None) -> None:
        Owner.__init__(self, handle, lock)
        self._steering = Steering()

    def close(self) -> None:
        with self._lock:
            super().close()
            self._steering = Steering()

    # ---- What it is, and what happened

    @property
    def state(self) -> PlayerState:
        return self._ask(_state_of, lib.acd_player_get_state)

    @property
    def details(self) -> PlayerDetails:
        """All of its state."""
        return self._ask(records.player_state_of, lib.acd_player_get_state)

    @property
    def view(self) -> View:
        """Its own, for questions among its objects, and for probes."""
        held = self._handle
        return View._around(Handle(self._call(lib.acd_player_view), None, held), self._lock)

    def events(self) -> list[Event]:
        """What has happened since the last call, up to the latest 256."""
        taken, e = [], _c.acd_event()
        with self._lock:
            while self._call(lib.acd_player_poll, e):
                taken.append(Event(EventKind(e.kind), position_of(e.position), e.id, e.speed,
                                   from_c(e.message), Step(e.flags), e.extent,
                                   vector_of(e.velocity)))
        return taken

    def items(self) -> list[tuple[SceneEntry, LayerObject, ItemState]]:
        """The scene's objects that it has come near, as they stand now."""
        with self._lock:
            return collect(lambda entry, object, state: (
                records.scene_entry_of(entry), records.object_of(object),
                records.item_state_of(state)), lib.acd_player_list_items, self._handle)

    def item(self, id: int) -> ItemState | None:
        """How the scene's object with this id stands for it."""
        state = _c.acd_item_state()
        is_there = uint32("an id", id) and self._call(lib.acd_player_get_item, id - 1, state)
        return records.item_state_of(state) if is_there else None

    def scene_id(self, object: int) -> int:
        """The id in the scene of an object that a server numbers otherwise, or 0."""
        return int(self._call(lib.acd_player_scene_id, uint32("an id", object)))

    def trace(self) -> Trace:
        """What `record` has kept."""
        with self._lock:
            return trace_made_by(lib.acd_player_trace, self._handle)

    def write_trace(self, path: FilePath) -> None:
        """Writes that, for `acdream replay`."""
        self.trace().write(path)

    def begin_clip(self) -> None:
        """Starts a trace of its own, with or without `record`."""
        self._call(lib.acd_player_begin_clip)

    def end_clip(self) -> Trace:
        with self._lock:
            return trace_made_by(lib.acd_player_end_clip, self._handle)

    # ---- Controls

    def press(self, key: Key) -> None:
        self._call(lib.acd_player_key, Key(key), True)

    def release(self, key: Key) -> None:
        self._call(lib.acd_player_key, Key(key), False)

    def stop(self) -> None:
        """Lets every key go."""
        self._call(lib.acd_player_stop)

    def face(self, heading: float) -> None:
        """In degrees clockwise from north."""
        self._call(lib.acd_player_face, heading)

    def jump(self, extent: float = 1) -> None:
        """With a charge of 0 to 1."""
        self._call(lib.acd_player_jump, extent)

    def use(self, id: int = 0) -> None:
        """Works a door, a portal, a lever or a lifestone: by default the nearest."""
        self._call(lib.acd_player_use, uint32("an id", id))

    def recall(self, name: str) -> None:
        """Begins one of the traveller's recalls, which ends in a teleport some seconds later."""
        self._call(lib.acd_player_recall, to_c(name))

    def set_traveller(self, traveller: Traveller) -> None:
        """In place of the one that it has."""
        self._call(lib.acd_player_set_traveller, traveller_to_c(traveller, self._handle))

    def grant(self, *, flags: Sequence[str] = (), keys: Sequence[str] = (),
              recalls: Mapping[str, Location | None] | None = None) -> None:
        """Adds all of these to its traveller, or none."""
        with self._lock:
            changed = create(lib.acd_traveller_copy, lib.acd_traveller_free,
                             self._call(lib.acd_player_traveller))
            grant(changed, self._handle, flags, keys, recalls or {})
            self._call(lib.acd_player_set_traveller, changed)

    # ---- What a server would do. A live player refuses these.

    def place(self, at: Location, *, slide: bool = True, keep_motion: bool = False,
              as_server: bool = False) -> None:
        """At once, and as Body.place."""
        self._serve(lib.acd_player_place, self._locate(at),
                    place_flags(slide, keep_motion, as_server))

    def teleport(self, to: Location) -> None:
        """Through portal space. It ends in the event ARRIVED or TELEPORT_FAILED."""
        self._serve(lib.acd_player_teleport, self._locate(to))

    def begin_teleport(self, sequence: int) -> None:
        """The same trip in a server's three steps. `sequence` counts teleports, and wraps."""
        self._serve(lib.acd_player_begin_teleport, sequence)

    def set_destination(self, sequence: int, to: Location) -> None:
        self._serve(lib.acd_player_set_destination, sequence, self._locate(to))

    def reveal(self) -> None:
        self._serve(lib.acd_player_reveal)

    def set_skills(self, skills: Skills) -> None:
        self._serve(lib.acd_player_set_skills, record_to_c(_c.acd_skills, skills))

    def put_object(self, object: LayerObject) -> None:
        """As Layer.put, but it is recorded."""
        self._serve(lib.acd_player_put_object, record_to_c(_c.acd_object, object))

    def remove_object(self, id: int) -> None:
        self._serve(lib.acd_player_remove_object, uint32("an id", id))

    def set_house(self, house: int, access: HouseAccess) -> None:
        self._serve(lib.acd_player_set_house, uint32("a house", house), HouseAccess(access))

    def set_scene(self, scene: Scene) -> None:
        """Another of the same world, with all its objects at rest. Any pilot is taken away."""
        self._refuse_live()
        with self._running() as held:
            objects = same_world(held, scene._handle)
            self.set_pilot(None)
            held.kept.append(objects)
            call(lib.acd_player_set_scene, held, objects)
            held.needs = (objects,)

    def _refuse_live(self) -> None:
        if self._is_live:
            raise ArgumentError("only the server can do that to a live player")

    def _serve(self, function: object, *arguments: object) -> None:
        self._refuse_live()
        self._call(function, *arguments)

    # ---- Time

    def update(self, seconds: float = TICK) -> None:
        """Lets time pass, and runs the ticks that fall due. More than 2 s counts as 2."""
        with self._running() as held:
            call(lib.acd_player_update, held, seconds)

    def run(self, script: Script, *, kept: With = With(0)) -> list[str]:
        """Runs it offline, to its end, and returns its notes. BlockedError names a line that fails.

        `kept` is what the player keeps, whatever the script's `with` lines say. Any pilot is taken
        away.
        """
        self._refuse_live()
        with self._running() as held:
            runner = self._runner(script, kept)
            self.set_pilot(None)
            # Not as the pilot, which would be followed by one tick more than the script asks for.
            call(lib.acd_script_runner_steer, runner._handle, held)
            while not runner.ended:
                call(lib.acd_player_update, held, TICK)
                call(lib.acd_script_runner_steer, runner._handle, held)
            if runner.outcome != ScriptOutcome.DONE:
                raise BlockedError(runner.reason)
            return runner.notes

    @contextlib.contextmanager
    def _running(self) -> Iterator[Handle]:
        with self._lock:
            held, steering = self._handle, self._own_steering()
            if steering.is_running:
                raise ArgumentError("a pilot cannot do that to the player that it steers")
            steering.is_running = True
            try:
                yield held
            finally:
                steering.is_running = False
                del steering.pilots[:-1]

    # ---- Planning, and pilots. Each pilot takes the place of the last, without stopping.

    def search(self, goal: Location, options: RouteOptions = RouteOptions()) -> Search:
        """Begins to plan a way from here, as it is now."""
        with self._lock:
            held = self._handle
            return Search(create(lib.acd_route_create, lib.acd_route_free, held, self._locate(goal),
                                 route_options_to_c(options), needs=(scene_of(held),)))

    def route(self, goal: Location, options: RouteOptions = RouteOptions()) -> Route:
        """Plans a way from here without moving, or raises NoRouteError."""
        return self.search(goal, options).route()

    def follow(self, goal: Location, options: RouteOptions = RouteOptions(), *,
               within: float = 0) -> Follower:
        """Steers to `goal`, or `within` that of it, during the updates to come."""
        place = self._locate(goal)
        with self._lock:
            follower = create(lib.acd_follower_create, lib.acd_follower_free, place,
                              route_options_to_c(options, self._search_per_tick),
                              needs=(scene_of(self._handle),))
            call(lib.acd_follower_set_goal, follower, place, within)
            self._steer_by(lib.acd_follower_steer, follower)
        return Follower(follower, self._lock)

    def follow_nav(self, nav: Nav, detours: RouteOptions | None = RouteOptions(), *,
                   act: Callable[[NavNode], bool] | None = None) -> NavFollower:
        """Makes one lap of a VTank route. Offline the player is first put at its start.

        With `detours` of None it plans no way round. `act` is asked to do each node that the
        follower cannot, and cancels the run by returning False.
        """
        asked = None if act is None else _act_to_c(act)
        with self._lock:
            follower = new_nav_follower(
                self._handle, nav, act=asked, offline=not self._is_live, ask_server=self._is_live,
                detours=route_options_to_c(detours or RouteOptions(), self._search_per_tick),
                no_detours=detours is None)
            self._steer_by(lib.acd_nav_follower_steer, follower, asked)
        return NavFollower(follower, self._lock)

    def start(self, script: Script, *, kept: With = With(0)) -> ScriptRunner:
        """Runs a script during the updates to come, offline or on a server."""
        with self._lock:
            runner = self._runner(script, kept)
            self._steer_by(lib.acd_script_runner_steer, runner._handle)
            return runner

    def set_pilot(self, pilot: Callable[[], object] | None) -> None:
        """It is called before every tick, and what it raises comes out of `update`."""
        self._steer_by(0 if pilot is None else _pilot_to_c(pilot), None)

    def _steer_by(self, function: Any, user: Handle | None, *kept: object) -> None:
        pilot = ctypes.cast(function, _c.acd_pilot_fn)
        with self._lock:
            steering = self._own_steering()
            # If Ctrl-C comes between these lines, C is left with no pilot, not with a freed one.
            self._call(lib.acd_player_set_pilot, _c.acd_pilot_fn(0), None)
            steering.pilots.append((function, user, kept))
            self._call(lib.acd_player_set_pilot, pilot, user)
            if not steering.is_running:
                del steering.pilots[:-1]

    def _own_steering(self) -> Steering:
        return self._steering

    def _runner(self, script: Script, kept: With) -> ScriptRunner:
        held = same_world(self._handle, script._handle)
        if self._is_live:
            call(lib.acd_script_check_live, held)
        else:
            call(lib.acd_script_check_offline, held, self.state.phase != Phase.NOWHERE)
        runner = ScriptRunner(script, kept, self._lock)
        runner._handle.kept.append(scene_of(self._handle))  # For the followers that it makes.
        return runner

    def _locate(self, where: Location) -> _c.acd_position:
        with self._lock:
            return location_to_c(self._handle, where)


def _act_to_c(act: Callable[[NavNode], bool]) -> object:
    return callback(_c.acd_nav_act_fn, lambda node: act(records.nav_node_of(node.contents)))


def _pilot_to_c(pilot: Callable[[], object]) -> object:
    return callback(_c.acd_pilot_fn, lambda _: pilot())


def _state_of(s: _c.acd_player_state) -> PlayerState:
    return PlayerState(position_of(s.body.position), Ground(s.body.ground),
                       vector_of(s.body.achieved), Phase(s.phase), s.ticks, s.airborne_ticks)
