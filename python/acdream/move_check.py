"""For servers: could a character have got from one reported position to the next in that time?"""

from __future__ import annotations

from typing import Any

from . import _c, records
from ._calls import Owner, ask, create, locked
from ._library import lib
from ._setting import confirm_world
from ._structs import fill, record_to_c
from .body import Body
from .records import MoveReport, MoveVerdict
from .trace import Trace, trace_made_by


class MoveChecker(Owner):
    """Follows one character's reports. `body` gives its size, skills, rules and layer.

    `lag` is how many seconds later than the next a report may be. With `jumps_are_reported` every
    jump comes as a report of its own, as the game's clients send it.
    """

    def __init__(self, body: Body, *, lag: float = 0.2, jumps_are_reported: bool = False) -> None:
        options = fill(_c.acd_move_check_options, lag=lag, jumps_are_reported=jumps_are_reported)
        super().__init__(create(lib.acd_move_checker_create, lib.acd_move_checker_free, options,
                                needs=(body._handle,)))
        self._body = body

    def check(self, report: MoveReport) -> MoveVerdict:
        """Against the last that was possible. Where there is doubt, it is possible."""
        with locked(self, self._body):
            return records.move_verdict_of(ask(lib.acd_check_move, *self._arguments(report)))

    def trace(self, report: MoveReport) -> Trace:
        """What an honest character does instead."""
        with locked(self, self._body):
            return trace_made_by(lib.acd_trace_move, *self._arguments(report))

    def restart(self) -> None:
        """The next report is taken on trust. For a teleport or a correction."""
        self._call(lib.acd_move_checker_restart)

    def _arguments(self, report: MoveReport) -> tuple[Any, ...]:
        body = self._body._handle
        confirm_world(body, report.position)
        return self._handle, self._body.view._handle, body, record_to_c(_c.acd_move_report, report)
