"""VTank's routes, in .nav, .met and .af files: read, written, edited, checked and mended."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Iterable

from . import _c, records
from ._calls import (FilePath, Handle, Owner, call, copied, create, empty, formatted, from_c,
                     gather, indexed, long_call, raw_from_c, to_c, uint32)
from ._library import lib
from ._setting import BARE_POSITION, Location, confirm_world, locations_to_c, scene_of
from ._structs import array, fill, record_to_c
from .body import BodyOptions
from .enums import FileFormat, NavKind, NavVerdict, Outcome
from .position import Position, position_to_c
from .records import MapPoint, NavNeeds, NavNode, NavProblem, NavState
from .route import Search
from .trace import Trace
from .traveller import Traveller, player_options, traveller_to_c
from .world import World


@dataclass(frozen=True)
class Nav:
    """A route. Edits make new ones, and `a + b` joins two.

    The methods that take a world walk it there, with the world's scene.
    """

    kind: NavKind
    nodes: tuple[NavNode, ...] = ()
    target: str = ""  # These two are for the kind FOLLOW.
    target_id: int = 0

    @staticmethod
    def read(path: FilePath, route: int | str | None = None) -> Nav:
        """Of a file with several, `route` picks one by its number from 1, or its name."""
        if route is None:
            return nav_made_by(lib.acd_nav_read, to_c(path))
        return nav_made_by(lib.acd_nav_read_route, to_c(path), to_c(str(route)))

    @staticmethod
    @long_call
    def plan(world: World, stops: Iterable[Location], kind: NavKind = NavKind.ONCE,
             body: BodyOptions = BodyOptions(), traveller: Traveller = Traveller()) -> Nav:
        """Through two or more places in order. BlockedError names a leg that has no way."""
        opened, scene = world._parts()
        places = locations_to_c(scene, stops)
        return nav_made_by(lib.acd_nav_plan, opened, places, len(places), NavKind(kind),
                           player_options(scene, body, traveller))

    @staticmethod
    def of_search(search: Search) -> Nav:
        """Finishes the search, and makes a route of what it has found."""
        with search._lock:
            found = search._found()
            return nav_made_by(lib.acd_nav_of_route, found, scene_of(found))

    @staticmethod
    @long_call
    def of_trace(world: World, trace: Trace, traveller: Traveller = Traveller(),
                 tolerance: float = 1.5) -> Nav:
        """A short route that repeats a walk."""
        opened, scene = world._parts()
        return nav_made_by(lib.acd_nav_of_trace, opened, trace._handle, scene,
                           traveller_to_c(traveller, scene), tolerance)

    def write(self, path: FilePath) -> None:
        """In the format that the extension names."""
        call(lib.acd_nav_write, nav_to_c(self), to_c(path))

    def slice(self, first: int, count: int) -> Nav:
        return nav_made_by(lib.acd_nav_slice, nav_to_c(self), uint32("an index", first),
                           uint32("a count", count))

    def splice(self, first: int, count: int, nodes: Iterable[NavNode] = ()) -> Nav:
        """With these in place of the `count` from `first` on."""
        added = array(_c.acd_nav_node, nodes)
        return nav_made_by(lib.acd_nav_splice, nav_to_c(self), uint32("an index", first),
                           uint32("a count", count), added, len(added))

    def reversed(self) -> Nav:
        """One with a jump, a portal or a recall is refused."""
        return nav_made_by(lib.acd_nav_reverse, nav_to_c(self))

    def __add__(self, other: Nav) -> Nav:
        return nav_made_by(lib.acd_nav_join, nav_to_c(self), nav_to_c(other))

    def check(self, world: World, body: BodyOptions = BodyOptions(),
              traveller: Traveller = Traveller()) -> list[NavProblem]:
        """Walks one lap without detours. `is_fault` tells which of the problems count."""
        return self._check(world, body, traveller, None)

    def mended(self, world: World, body: BodyOptions = BodyOptions(),
               traveller: Traveller = Traveller()) -> Nav:
        """With ways round its blocked legs. Check that too."""
        mended, out = empty(_c.acd_nav, lib.acd_nav_free)
        self._check(world, body, traveller, out)
        return copied(_nav_of, mended)

    @long_call
    def needs(self, world: World, body: BodyOptions = BodyOptions(), *,
              skills: bool = False) -> NavNeeds:
        """Its level, flags, keys, time and falls. The lowest `skills` take some 20 laps more."""
        walk = walk_of(self, world, body, Traveller())
        needs = create(lib.acd_nav_find_needs, lib.acd_nav_needs_free, *walk,
                       _c.ACD_NEEDS_SKILLS if skills else 0)
        return copied(records.nav_needs_of, needs)

    @long_call
    def thinned(self, world: World, body: BodyOptions = BodyOptions(),
                traveller: Traveller = Traveller(), tolerance: float = 1.5) -> Nav:
        """Without the points that lie within `tolerance` of a leg that walks."""
        return nav_made_by(lib.acd_nav_thin, *walk_of(self, world, body, traveller), tolerance)

    @long_call
    def _check(self, world: World, body: BodyOptions, traveller: Traveller,
               mended: object) -> list[NavProblem]:
        problems: list[NavProblem] = []
        visit = gather(_c.acd_nav_problem_fn, records.nav_problem_of, problems.append)
        call(lib.acd_nav_check, *walk_of(self, world, body, traveller), visit, None, mended)
        return problems


def is_fault(problem: NavProblem) -> bool:
    """Whether a leg fails, and does not merely need a server."""
    return problem.verdict not in (NavVerdict.SKIPPED, NavVerdict.UNCHECKED)


def describe_node(node: NavNode) -> str:
    """For people."""
    return formatted(lib.acd_nav_describe_node, _c.ACD_NODE_TEXT,
                     record_to_c(_c.acd_nav_node, node))


def map_point(position: Position) -> MapPoint:
    """As a VTank file has it. View.locate_map_point goes the other way."""
    return records.map_point_of(lib.acd_map_point_of(position_to_c(position)))


@dataclass(frozen=True)
class NavEntry:
    """A route in a file."""

    nav: Nav
    name: str  # In a .met; in an .af, its tag.
    state: str  # Of its rule in a .met.
    line: int


class NavFile(Owner):
    """A .nav, .met or .af file with all its bytes."""

    def __init__(self, path: FilePath) -> None:
        super().__init__(create(lib.acd_nav_file_read, lib.acd_nav_file_free, to_c(path)))

    @property
    def format(self) -> FileFormat:
        return FileFormat(self._call(lib.acd_nav_file_format))

    @property
    def routes(self) -> list[NavEntry]:
        with self._lock:
            return indexed(lambda e: NavEntry(_nav_of(e.nav.contents), from_c(e.name),
                                              from_c(e.state), e.line),
                           lib.acd_nav_file_get, self._handle)

    def find(self, route: int | str | None = None) -> int:
        """The index of a route, by its number from 1, by its name, or as the only one."""
        which = None if route is None else to_c(str(route))
        return self._ask(lambda index: int(index.value), lib.acd_nav_file_find, which)

    def replace(self, index: int, nav: Nav) -> None:
        self._call(lib.acd_nav_file_replace, uint32("an index", index), nav_to_c(nav))

    def write(self, path: FilePath) -> None:
        """Every byte outside the routes that were replaced is as it was read."""
        self._call(lib.acd_nav_file_write, to_c(path))

    def write_route(self, index: int, path: FilePath) -> None:
        """One route alone, as Nav.write, but a .met or an .af keeps its name."""
        self._call(lib.acd_nav_file_write_route, uint32("an index", index), to_c(path))


class NavFollower(Owner):
    """A lap that Player.follow_nav has begun. It goes on as the player is updated."""

    @property
    def state(self) -> NavState:
        return self._ask(records.nav_state_of, lib.acd_nav_follower_get_state)

    @property
    def ended(self) -> bool:
        return self.state.outcome not in (Outcome.SEARCHING, Outcome.FOUND)


def new_nav_follower(player: Handle, nav: Nav, **options: object) -> Handle:
    confirm_world(player, BARE_POSITION)
    route = nav_to_c(nav)
    return create(lib.acd_nav_follower_create, lib.acd_nav_follower_free, route,
                  fill(_c.acd_nav_options, **options), needs=(scene_of(player), route))


def walk_of(nav: Nav, world: World, body: BodyOptions, traveller: Traveller) -> tuple[Any, ...]:
    """The world, the route and the player, as the functions that walk one take them."""
    opened, scene = world._parts()
    confirm_world(opened, BARE_POSITION)
    return opened, nav_to_c(nav), player_options(scene, body, traveller)


def nav_to_c(nav: Nav) -> Any:
    nodes = array(_c.acd_nav_node, nav.nodes)
    return fill(_c.acd_nav, kind=nav.kind, target_id=nav.target_id, target=nav.target,
                count=len(nodes), nodes=nodes)


def _nav_of(nav: _c.acd_nav) -> Nav:
    return Nav(NavKind(nav.kind), tuple(map(records.nav_node_of, nav.nodes[:nav.count])),
               raw_from_c(nav.target), nav.target_id)


def nav_made_by(function: Any, *arguments: object) -> Nav:
    return copied(_nav_of, create(function, lib.acd_nav_free, *arguments))
