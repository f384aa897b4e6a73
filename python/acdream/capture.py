"""Reading captured traffic between a client and a server."""

from __future__ import annotations

import json
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from . import _c, records
from ._calls import Handle, Owner, create, gather
from ._library import lib
from ._setting import new_view
from ._structs import fill
from .body import BodyOptions, options_to_c
from .records import CaptureTotals, RefusedMove
from .trace import Trace
from .world import World


class Capture(Owner):
    """Follows every connection of one capture, whose frames the caller reads.

    `link_type` is the pcap file's. A message is a dict, as `acdream decode` prints it; with
    `packets` there is one for each datagram instead.
    """

    totals = CaptureTotals()  # As of `finish`.

    def __init__(self, link_type: int, *, packets: bool = False) -> None:
        self.refused_moves: list[RefusedMove] = []  # So far, after `check_moves`.
        self._messages: list[Any] = []
        line = gather(_c.acd_line_fn, json.loads, self._messages.append)
        options = fill(_c.acd_capture_options, line=line, link_type=link_type, packets=packets)
        super().__init__(create(lib.acd_capture_create, lib.acd_capture_free, options,
                                needs=(line,)))

    def check_moves(self, world: World, body: BodyOptions = BodyOptions(),
                    lag: float = 0.2) -> None:
        """From now on, judges each position that a client reports, as a MoveChecker does."""
        view = new_view(world._handle)
        refused = gather(_c.acd_refused_move_fn, _refused_move_of, self.refused_moves.append)
        self._handle.kept.append((view, refused))
        self._call(lib.acd_capture_check_moves, view, options_to_c(body),
                   fill(_c.acd_move_check_options, lag=lag), refused, None)

    def add(self, time: float, frame: bytes) -> list[Any]:
        """Takes the next frame, and returns the messages that it completes."""
        whole = memoryview(frame).tobytes()
        with self._lock:
            self._call(lib.acd_capture_add, time, whole, len(whole))
            return self._take()

    def finish(self) -> list[Any]:
        """Returns the messages that still wait behind a lost one."""
        with self._lock:
            self.totals = self._ask(records.capture_totals_of, lib.acd_capture_finish)
            return self._take()

    def _take(self) -> list[Any]:
        taken = self._messages[:]
        self._messages.clear()
        return taken


def _refused_move_of(move: _c.acd_refused_move) -> RefusedMove:
    made = records.refused_move_of(move)
    if not move.trace:
        return made
    with tempfile.TemporaryDirectory() as folder:  # C only lends it, and a file is the way to copy.
        path = Path(folder) / "move.csv"
        Trace._around(Handle(move.trace, None)).write(path)
        return replace(made, trace=Trace(path))
