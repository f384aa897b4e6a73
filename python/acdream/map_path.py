"""Where a body went, for drawing on any map."""

from __future__ import annotations

import os

from . import _c, records
from ._calls import FilePath, Owner, ask, call, collect, create, long_call
from ._library import lib
from ._setting import same_world
from .body import Body, BodyOptions
from .enums import MarkKind, With
from .navfile import Nav, walk_of
from .player import Player
from .position import Position, position_of
from .records import Mark
from .route import Search
from .script import Script, ScriptRunner
from .trace import Trace
from .traveller import Traveller, new_player
from .world import World


class MapPath(Owner):
    """Of a player with `record`, a trace or its file, a search, a script or a VTank route.

    The last two are walked by `body` and `traveller`. Without a source it starts empty.
    """

    def __init__(self, world: World,
                 source: Player | Trace | FilePath | Search | Script | Nav | None = None,
                 body: BodyOptions = BodyOptions(), traveller: Traveller = Traveller()) -> None:
        super().__init__(create(lib.acd_map_path_create, lib.acd_map_path_free))
        if isinstance(source, Search):
            with source._lock:
                self._call(lib.acd_map_path_add_route, source._found())
        elif isinstance(source, Player):
            self._walk(world, source.trace(), body, traveller)
        elif isinstance(source, (str, os.PathLike)):
            self._walk(world, Trace(source), body, traveller)
        elif source is not None:
            self._walk(world, source, body, traveller)

    @long_call
    def _walk(self, world: World, source: Trace | Script | Nav, body: BodyOptions,
              traveller: Traveller) -> None:
        opened, scene = world._parts()
        if isinstance(source, Trace):
            self._call(lib.acd_map_path_add_trace, opened, source._handle)
        elif isinstance(source, Script):
            call(lib.acd_script_check_offline, same_world(scene, source._handle), False)
            self._call(lib.acd_map_path_add_script, ScriptRunner(source, With(0))._handle,
                       new_player(scene, body, traveller))
        else:
            self._call(lib.acd_map_path_add_nav, *walk_of(source, world, body, traveller))

    def add(self, mover: Body | Player) -> None:
        """One tick, as it is now."""
        with mover._lock:
            if isinstance(mover, Body):
                state = ask(lib.acd_body_get_state, mover._handle)
            else:
                state = ask(lib.acd_player_get_state, mover._handle).body
        self._call(lib.acd_map_path_add, state)

    def add_steps(self, world: World) -> None:
        """Marks each teleport and the end as a step, with the names of the world's portals."""
        scene = world._parts()[1]
        self._handle.kept.append(scene)
        self._call(lib.acd_map_path_add_steps, scene)

    @property
    def landblocks(self) -> list[int]:
        """Those that it passes, in order."""
        with self._lock:
            return collect(int, lib.acd_map_path_list_landblocks, self._handle)

    @property
    def marks(self) -> list[Mark]:
        """Its nodes, steps and failed legs."""
        with self._lock:
            return collect(records.map_mark_of, lib.acd_map_path_list_marks, self._handle, None)

    @property
    def legs(self) -> list[tuple[Position, Position, MarkKind]]:
        """Of a VTank route. Each is a NODE, and one with a problem comes again as its mark."""
        with self._lock:
            return collect(_leg_of, lib.acd_map_path_list_legs, self._handle)


def _leg_of(start: _c.acd_position, end: _c.acd_position,
            kind: int) -> tuple[Position, Position, MarkKind]:
    return position_of(start), position_of(end), MarkKind(kind)
