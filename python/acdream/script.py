"""Scripts of movement commands, such as `acdream route --out` writes."""

from __future__ import annotations

import contextlib
import os
import threading

from . import _c
from ._calls import FilePath, Owner, call, create, from_c, gather, long_call, to_c
from ._library import lib
from ._setting import BARE_POSITION, confirm_world, new_view
from ._structs import fill
from .body import BodyOptions
from .enums import ScriptOutcome, With
from .errors import ArgumentError
from .trace import Trace, trace_made_by
from .traveller import Traveller, new_player
from .world import World


class Script(Owner):
    """A file that has been read and checked, for Player.run and Player.start.

    A .nav, .met or .af file is one lap of a route, which `route` picks by number or name.
    """

    def __init__(self, world: World, path: FilePath, route: int | str | None = None) -> None:
        # A .nav file has bare positions, and no text to tell of them.
        is_route = os.fspath(path).lower().endswith((".nav", ".met", ".af"))
        locations = [BARE_POSITION] if is_route else []
        opened, scene = world._parts()
        options = fill(_c.acd_script_read_options, route=None if route is None else str(route),
                       on_location=gather(_c.acd_line_fn, from_c, locations.append), scene=scene)
        super().__init__(create(lib.acd_script_read, lib.acd_script_free, new_view(scene),
                                to_c(path), options, needs=(scene,)))
        # A named place vouches for an assumed world, wherever in the script it stands.
        for text in locations:
            with contextlib.suppress(ArgumentError):
                confirm_world(opened, text)
        for text in locations:
            confirm_world(opened, text)

    @classmethod
    def parse(cls, world: World, text: str, name: str = "script") -> Script:
        """From text, which messages call `name`. Of names, it knows only World.places."""
        opened, scene = world._parts()
        confirm_world(opened, BARE_POSITION)
        return cls._around(create(lib.acd_script_parse, lib.acd_script_free, new_view(scene),
                                  to_c(text), to_c(name), needs=(scene,)))

    @long_call
    def trace(self, body: BodyOptions = BodyOptions(), traveller: Traveller = Traveller()) -> Trace:
        """Runs it on a new player. Raises BlockedError, naming the line, if it fails."""
        script = self._handle
        player = new_player(script, body, traveller, record_ticks=_c.ACD_RECORD_ALL)
        call(lib.acd_script_run, script, player, None)
        return trace_made_by(lib.acd_player_trace, player)


class ScriptRunner(Owner):
    """A script that Player.start has begun. It goes on as the player is updated."""

    def __init__(self, script: Script, kept: With, lock: threading.RLock | None = None) -> None:
        self.notes: list[str] = []  # Its `note` lines so far.
        note, held = gather(_c.acd_line_fn, from_c, self.notes.append), script._handle
        options = fill(_c.acd_script_options, note=note, kept=kept)
        super().__init__(create(lib.acd_script_runner_create, lib.acd_script_runner_free, held,
                                options, needs=(held, note)), lock)

    @property
    def outcome(self) -> ScriptOutcome:
        return self._ask(lambda s: ScriptOutcome(s.outcome), lib.acd_script_runner_get_state)

    @property
    def ended(self) -> bool:
        return self.outcome != ScriptOutcome.RUNNING

    @property
    def line(self) -> int:
        """The one that is running, or that ended it."""
        return self._ask(lambda s: int(s.line), lib.acd_script_runner_get_state)

    @property
    def reason(self) -> str:
        """Why it failed, with the file and the line."""
        return self._ask(lambda s: from_c(s.reason), lib.acd_script_runner_get_state)
