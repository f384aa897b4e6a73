"""Movement as one pure step, for simulations and searches. A Player is easier to steer."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass
from typing import Any, NoReturn

from . import _c, records
from ._calls import Handle, Owner, call, exception_of
from ._library import lib
from ._setting import Location, location_to_c
from ._structs import fill, record_to_c
from .enums import BodyKind, Ground, PhysicsState, Step
from .layer import Layer, layer_in, lock_of, view_among
from .position import Position, Vector, position_of, vector_of
from .records import BodyDetails, Skills, StepEvents
from .view import View
from .world import World, rules_to_c

TICK = _c.ACD_TICK
BODY_SIZE: int = lib.acd_body_size()


@dataclass(frozen=True)
class BodyOptions:
    """A body's rules, skills and shape."""

    rules: str = "retail"  # Or "ace" or "arcade", and any changes: "ace,glide=1".
    run_skill: float = 100
    jump_skill: float = 100
    burden: float = 0  # Carried weight over capacity.
    setup: int = 0x02000001
    motion_table: int = 0x09000001
    scale: float = 1
    run_rate: float = 0  # If not 0, takes the place of the run skill: 1 is 4 m/s.
    exhausted: bool = False
    state: PhysicsState = PhysicsState.WALKER
    kind: BodyKind = BodyKind.PLAYER
    id: int = 0  # Its own in a layer, if it is in one.


@dataclass(frozen=True)
class BodyState:
    """What is most often asked of a body."""

    position: Position
    ground: Ground
    velocity: Vector  # In m/s: the last step's displacement over its time.


class Body(Owner):
    """A body placed at or near `at`, among the objects of `layer`.

    copy.copy() saves one, to try a move and come back.
    """

    _events = _c.acd_step_events()  # Until the first step.

    def __init__(self, world: World, at: Location | None, options: BodyOptions = BodyOptions(), *,
                 layer: Layer | None = None) -> None:
        view = view_among(world._parts()[1], layer_in(world, layer))
        super().__init__(body_at(ctypes.create_string_buffer(BODY_SIZE), 0, view),
                         lock_of(layer))
        self._use(lib.acd_body_init, options_to_c(options))
        if at is not None:
            self.place(at)

    def place(self, at: Location, *, slide: bool = True, keep_motion: bool = False,
              as_server: bool = False) -> None:
        """With `slide`, it looks for free space within 4 m.

        With `keep_motion` it is a correction, and with `as_server` as ACE enters the world.
        """
        self._use(lib.acd_body_place, location_to_c(self._handle, at),
                  place_flags(slide, keep_motion, as_server))

    def set_skills(self, skills: Skills) -> None:
        """At once, in the middle of a run too."""
        self._use(lib.acd_body_set_skills, record_to_c(_c.acd_skills, skills))

    def step(self, *, forward: int = 0, right: int = 0, turn: int = 0, run: bool = True,
             heading: float | None = None, jump: float = 0, seconds: float = TICK,
             charge: int = 0) -> Step:
        """Runs one tick with these keys held: 1, or -1 for the opposite way.

        `turn` 1 is clockwise, `heading` is faced first, and `jump` is a charge of up to 1.
        `charge` 1 begins charging a jump, and -1 gives that up.
        """
        keys = _input(forward, right, turn, run, heading, jump, charge)
        return self._move(lib.acd_body_step, keys, seconds)

    def catch_up(self, now: float, *, forward: int = 0, right: int = 0, turn: int = 0,
                 run: bool = True, heading: float | None = None, jump: float = 0,
                 charge: int = 0) -> Step:
        """For servers: runs up to the clock `now`, which the first call starts, in quanta."""
        keys = _input(forward, right, turn, run, heading, jump, charge)
        return self._move(lib.acd_body_catch_up, keys, now)

    @property
    def state(self) -> BodyState:
        return self._ask(_state_of, lib.acd_body_get_state)

    @property
    def details(self) -> BodyDetails:
        """All of its state."""
        return self._ask(records.body_state_of, lib.acd_body_get_state)

    @property
    def last_step(self) -> StepEvents:
        """All that happened in it."""
        return records.step_events_of(self._events)

    @property
    def view(self) -> View:
        """Its own, for questions near it and for probes."""
        return View._around(_view_of(self._handle), self._lock)

    def __copy__(self) -> Body:
        with self._lock:
            held = self._handle
            memory = ctypes.create_string_buffer(BODY_SIZE)
            ctypes.memmove(memory, held._as_parameter_, BODY_SIZE)
            return Body._around(body_at(memory, 0, _view_of(held)), self._lock)

    def __deepcopy__(self, memo: object) -> Body:
        return self.__copy__()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Body can be copied, but not pickled")

    def _use(self, function: Any, *arguments: object) -> Any:
        with self._lock:
            held = self._handle
            return call(function, _view_of(held), held, *arguments)

    def _move(self, function: Any, keys: _c.acd_input, seconds: float) -> Step:
        events = _c.acd_step_events()
        status = self._use(function, keys, seconds, events)
        if status:
            raise exception_of(status, "a step needs 0 to 60 seconds, a finite heading and memory "
                               f"for its landblock; it had {seconds} s and heading {keys.heading}")
        self._events = events
        return Step(events.flags)


def body_at(memory: Any, index: int, view: Handle) -> Handle:
    return Handle(ctypes.pointer(_c.acd_body.from_buffer(memory, index * BODY_SIZE)), None, view,
                  memory)


def _view_of(body: Handle) -> Handle:
    view = body.needs[0]
    assert isinstance(view, Handle)
    return view


def _state_of(s: _c.acd_body_state) -> BodyState:
    return BodyState(position_of(s.position), Ground(s.ground), vector_of(s.achieved))


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)


def _input(forward: int, right: int, turn: int, run: bool, heading: float | None, jump: float,
           charge: int) -> _c.acd_input:
    return _c.acd_input(_sign(forward), _sign(right), _sign(turn), run, face=heading is not None,
                        charge=_sign(charge), heading=heading or 0, jump=jump)


def place_flags(slide: bool, keep_motion: bool, as_server: bool) -> int:
    asked = {_c.ACD_PLACE_NO_SLIDE: not slide, _c.ACD_PLACE_KEEP_MOTION: keep_motion,
             _c.ACD_PLACE_AS_SERVER: as_server}
    return sum(flag for flag, is_asked in asked.items() if is_asked)


def options_to_c(o: BodyOptions) -> Any:
    skills = Skills(o.run_skill, o.jump_skill, o.burden, o.run_rate, o.exhausted)
    return fill(_c.acd_body_options, rules=rules_to_c(o.rules), skills=skills, setup=o.setup,
                motion_table=o.motion_table, scale=o.scale, state=o.state, kind=o.kind, id=o.id)
