"""Movement as one pure step, for simulations and searches. A Player is easier to steer."""

from __future__ import annotations

import copy
import ctypes
from dataclasses import dataclass

from . import _c
from ._calls import Owner, call, exception_of, to_c, uint32
from ._library import lib
from .enums import Ground, Step
from .position import Position, Vector, position_of, vector_of
from .world import Location, World, location_to_c, new_view

TICK = _c.ACD_TICK


@dataclass(frozen=True)
class BodyOptions:
    rules: str = "retail"  # Or "ace" or "arcade", and any changes: "ace,glide=1".
    run_skill: float = 100
    jump_skill: float = 100
    burden: float = 0  # Carried weight over capacity.
    setup: int = 0x02000001
    motion_table: int = 0x09000001
    scale: float = 1


@dataclass(frozen=True)
class BodyState:
    position: Position
    ground: Ground
    velocity: Vector  # In m/s: the last step's displacement over its time.


class Body(Owner):
    """A body placed at or near `at`. copy.copy() saves one, to try a move and come back."""

    def __init__(self, world: World, at: Location, options: BodyOptions = BodyOptions()) -> None:
        super().__init__(new_view(world))
        self._bytes = ctypes.create_string_buffer(lib.acd_body_size())
        self._body = _c.acd_body.from_buffer(self._bytes)
        call(lib.acd_body_init, self._handle, self._body, options_to_c(options))
        self.place(at)

    def place(self, at: Location, *, slide: bool = True) -> None:
        """With `slide`, it looks for free space within 4 m."""
        with self._lock:
            call(lib.acd_body_place, self._handle, self._body, location_to_c(self._handle, at),
                 0 if slide else _c.ACD_PLACE_NO_SLIDE)

    def step(self, *, forward: int = 0, right: int = 0, turn: int = 0, run: bool = True,
             heading: float | None = None, jump: float = 0, seconds: float = TICK) -> Step:
        """Runs one tick with these keys held: 1, or -1 for the opposite way.

        `turn` 1 is clockwise, `heading` is faced first, and `jump` is a charge of up to 1.
        """
        keys = _c.acd_input(_sign(forward), _sign(right), _sign(turn), run,
                            face=heading is not None, heading=heading or 0, jump=jump)
        events = _c.acd_step_events()
        with self._lock:
            status = lib.acd_body_step(self._handle, self._body, keys, seconds, events)
        if status:
            raise exception_of(status, "a step needs 0 to 60 seconds, a finite heading and memory "
                               f"for its landblock; it had {seconds} s and heading {heading}")
        return Step(events.flags)

    @property
    def state(self) -> BodyState:
        state = _c.acd_body_state()
        with self._lock:
            lib.acd_body_get_state(self._body, state)
        return BodyState(position_of(state.position), Ground(state.ground),
                         vector_of(state.achieved))

    def __copy__(self) -> Body:
        twin = object.__new__(Body)
        with self._lock:
            Owner.__init__(twin, self._handle, self._lock)  # They share a view.
            twin._bytes = copy.copy(self._bytes)
        twin._body = _c.acd_body.from_buffer(twin._bytes)
        return twin

    def __deepcopy__(self, memo: object) -> Body:
        return self.__copy__()


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)


def rules_to_c(text: str) -> _c.acd_rules:
    rules = _c.acd_rules()
    call(lib.acd_parse_rules, to_c(text), rules)
    return rules


def options_to_c(o: BodyOptions) -> _c.acd_body_options:
    return _c.acd_body_options(ctypes.pointer(rules_to_c(o.rules)),
                               ctypes.pointer(_c.acd_skills(o.run_skill, o.jump_skill, o.burden)),
                               uint32("a setup", o.setup), uint32("a motion table", o.motion_table),
                               o.scale)
