"""Traces: the inputs of a run, tick by tick, with what came of them."""

from __future__ import annotations

from typing import Any

from . import _c, records
from ._calls import FilePath, Handle, Owner, ask, call, create, to_c
from ._library import lib
from ._structs import fill
from .errors import ArgumentError
from .records import ReplayState
from .world import World, rules_to_c

_TICKS_BETWEEN_SIGNALS = 50_000  # So that Ctrl-C ends a long replay.


class Trace(Owner):
    """A file that `acdream replay` reads. Player.trace makes one too."""

    def __init__(self, path: FilePath) -> None:
        super().__init__(create(lib.acd_trace_read, lib.acd_trace_free, to_c(path)))

    def write(self, path: FilePath) -> None:
        """Whole or not at all."""
        self._call(lib.acd_trace_write, to_c(path))

    def states(self, world: World, rules: str | None = None) -> Any:
        """Replays it, and gives the body at each tick from 0, which is its placement.

        That is a ctypes array of acd_body_state, which numpy.asarray takes without a copy.
        """
        replay = Replay(world, self, rules)._handle
        now = ask(lib.acd_replay_get_state, replay)
        states = (_c.acd_body_state * (now.ticks + 1))(now.body)
        for tick in range(1, len(states)):
            call(lib.acd_replay_run, replay, 1)
            lib.acd_replay_get_state(replay, now)
            states[tick] = now.body
        return states


def trace_made_by(function: Any, *arguments: object) -> Trace:
    return Trace._around(create(function, lib.acd_trace_free, *arguments))


class Replay(Owner):
    """A trace's inputs being run again, under its own rules or these.

    With `record` it keeps the results.
    """

    def __init__(self, world: World, trace: Trace, rules: str | None = None, *,
                 record: bool = False) -> None:
        opened, inputs = world._handle, trace._handle
        options = fill(_c.acd_replay_options, rules=None if rules is None else rules_to_c(rules),
                       record=record)
        super().__init__(create(lib.acd_replay_start, lib.acd_replay_free, opened, inputs, options,
                                needs=(opened, inputs)))

    @property
    def state(self) -> ReplayState:
        return self._ask(records.replay_state_of, lib.acd_replay_get_state)

    def run(self, ticks: int | None = None) -> ReplayState:
        """For so many more, or to the end. A difference raises nothing, and does not stop it."""
        if ticks is not None and ticks < 0:
            raise ArgumentError("the ticks to run must be 0 or more")
        with self._lock:
            state = self.state
            left = state.ticks - state.tick
            left = left if ticks is None else min(ticks, left)
            for done in range(0, left, _TICKS_BETWEEN_SIGNALS):
                self._call(lib.acd_replay_run, min(left - done, _TICKS_BETWEEN_SIGNALS))
            return self.state

    def result(self) -> Trace:
        """Runs to the end, and gives the trace with this run's outputs. It needs `record`."""
        with self._lock:
            self.run()  # So that the trace changes no more.
            result = lib.acd_replay_result(self._handle)
            if not result:
                raise ArgumentError("this Replay was made without `record`")
            return Trace._around(Handle(result, None, self._handle))
