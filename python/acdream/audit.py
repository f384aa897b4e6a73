"""Audits, for builders: what a body can reach in a landblock, and what is wrong with it."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass, replace
from typing import Any, Iterable, Sequence

from . import _c, records
from ._calls import (WARN, FilePath, Handle, Owner, ask, call, create, empty, long_call, raw_from_c,
                     to_c)
from ._library import lib
from ._setting import Location, confirm_landblock, locations_to_c, world_of
from ._structs import array, fill, paths_to_c
from .body import BodyOptions, options_to_c
from .errors import FormatError
from .records import Finding, Spawn
from .scene import Scene
from .trace import Trace
from .traveller import Traveller, traveller_to_c
from .world import World


@dataclass(frozen=True)
class AuditOptions:
    """Who explores, from where, and what is checked."""

    body: BodyOptions = BodyOptions()
    traveller: Traveller | None = None  # Default: any level, every flag and every key.
    starts: Sequence[Location] = ()  # In place of the scene's arrivals and the landblock's edges.
    spawns: Sequence[Spawn] = ()
    spawn_file: str | None = None  # What findings call the file of `spawns`.
    skip_bare_land: bool = False  # Do not walk a landblock that has neither rooms nor a start.
    only_spawns: bool = False
    perches: bool = False  # Also look where a player sees a monster that cannot reach it.


class Audit(Owner):
    """Explores a landblock with a real body. Threads may audit one world at once."""

    findings: tuple[Finding, ...]  # The faults and the notes.
    reachable: tuple[int, ...]  # Rooms.
    unreachable: tuple[int, ...]
    ticks: int

    def __init__(self, world: World, landblock: int,
                 options: AuditOptions = AuditOptions()) -> None:
        scene = world._parts()[1]
        self._hold(_explore(scene, confirm_landblock(scene, landblock), options))

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.fault]

    def _hold(self, handle: Handle) -> Audit:
        def finding_of(f: _c.acd_finding) -> Finding:
            trace = Trace._around(Handle(f.trace, None, handle)) if f.trace else None
            return replace(records.finding_of(f), trace=trace)

        Owner.__init__(self, handle)
        a = handle._as_parameter_.contents
        self.findings = tuple(map(finding_of, a.findings[:a.finding_count]))
        self.reachable = tuple(a.reachable[:a.reachable_count])
        self.unreachable = tuple(a.unreachable[:a.unreachable_count])
        self.ticks = a.ticks
        return self


@long_call
def _explore(scene: Handle, landblock: int, o: AuditOptions, **more: object) -> Handle:
    starts = locations_to_c(scene, o.starts)
    spawns = array(_c.acd_spawn, o.spawns)
    options = fill(_c.acd_audit_options, body=options_to_c(o.body), scene=scene, starts=starts,
                   start_count=len(starts), spawns=spawns, spawn_count=len(spawns),
                   traveller=o.traveller and traveller_to_c(o.traveller, scene),
                   spawn_file=o.spawn_file, skip_bare_land=o.skip_bare_land,
                   only_spawns=o.only_spawns, perches=o.perches, **more)
    return create(lib.acd_audit_landblock, lib.acd_audit_free, world_of(scene), landblock, options)


class Content(Owner):
    """A builder's SQL files and folders, with the file and the line of every row.

    `base` is only built upon: its weenies and portals count, but its rows are not judged. Without
    a `world` only the checks that need no geometry are made.
    """

    scene: Scene
    landblocks: tuple[int, ...]  # In which it has a row to judge, as 0xA9B40000.

    @long_call
    def __init__(self, paths: FilePath | Sequence[FilePath], world: World | None = None, *,
                 base: FilePath | Sequence[FilePath] = ()) -> None:
        opened, first = world and world._handle, paths_to_c(base)
        texts = array(ctypes.c_char_p, map(raw_from_c, [*first, *paths_to_c(paths)]))
        scene, scene_out = empty(_c.acd_scene, lib.acd_scene_free, opened)
        content, out = empty(_c.acd_content, lib.acd_content_free, scene)
        call(lib.acd_content_read, opened, texts, len(texts), len(first), WARN, None, out,
             scene_out)
        if not content._as_parameter_:
            raise FormatError(f"{paths}: is not ACE's SQL")
        super().__init__(content)
        self.scene = Scene._around(scene)
        self.landblocks = tuple(id for id in range(0, 1 << 32, 1 << 16)
                                if lib.acd_content_has_landblock(content, id))

    def audit(self, landblock: int, options: AuditOptions = AuditOptions()) -> Audit:
        """One of `landblocks`. A portal's arrival in another of them is left to that one."""
        held, others = self._handle, array(ctypes.c_uint32, self.landblocks)
        scene: Any = held.needs[0]
        made = _explore(scene, confirm_landblock(scene, landblock), options, content=held,
                        others=others, other_count=len(others))
        return Audit._around(made)._hold(made)

    def write_mended(self, audits: Iterable[Audit], path: FilePath) -> int:
        """Writes the SQL with its cells and heights corrected. Returns how many rows were."""
        made = array(ctypes.POINTER(_c.acd_audit), [audit._handle for audit in audits])
        return self._ask(lambda rows: int(rows.value), lib.acd_content_write_mended, made,
                         len(made), to_c(path))


def read_spawns(path: FilePath) -> list[Spawn]:
    """/locs, one a line, or a table with the columns of ACE's landblock_instance."""
    spawns, out = empty(_c.acd_spawn, lib.acd_free)
    count = ask(lib.acd_read_spawns, to_c(path), out).value
    return list(map(records.spawn_of, spawns._as_parameter_[:count]))
