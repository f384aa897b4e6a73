"""A player on an ACE server."""

from __future__ import annotations

import ctypes
import math
import time
from collections import deque
from dataclasses import dataclass
from typing import Any, Callable, NamedTuple

from . import _c
from ._calls import FilePath, Handle, Owner, call, create, exception_of, from_c, to_c, uint32
from ._library import lib
from .body import TICK, rules_to_c
from .enums import Role, Stage, TextKind
from .errors import ArgumentError, RefusedError
from .player import Player
from .position import Position, position_of
from .raw import RawMessages
from .traveller import Traveller, traveller_to_c
from .world import Location, World, confirm_world

_LONGEST_LAG = 0.5  # Seconds. After a longer stall, the ticks that were missed are let go.
_MOST_TEXTS = 1000


@dataclass(frozen=True)
class Text:
    kind: TextKind
    speaker: str
    text: str


@dataclass(frozen=True)
class LiveObject:
    id: int
    name: str
    role: Role
    position: Position


class Vital(NamedTuple):
    current: int
    maximum: int


def vital_of(v: _c.acd_vital) -> Vital:
    return Vital(v.current, v.maximum)


@dataclass(frozen=True)
class LiveState:
    stage: Stage
    ready: bool  # Playing, with no use under way, and the objects around have had time to come.
    round_trip: float  # Seconds.
    reports: int  # Positions sent,
    echoes: int  # and confirmed.
    corrections: int
    level: int = 0  # This and the vitals are 0 until the character is described.
    health: Vital = Vital(0, 0)
    stamina: Vital = Vital(0, 0)
    mana: Vital = Vital(0, 0)
    dead: bool = False


def login_to_c(account: str, password: str, character: str | None, create_character: bool,
               rules: str, allow_demo_world: bool) -> _c.acd_live_options:
    return _c.acd_live_options(
        to_c(account), to_c(password), None if character is None else to_c(character),
        ctypes.pointer(rules_to_c(rules)), create_character=create_character,
        allow_demo_world=allow_demo_world)


def server_to_c(host: str, port: int, capture: FilePath | None) -> _c.acd_socket_options:
    return _c.acd_socket_options(to_c(host), None if capture is None else to_c(capture),
                                 uint32("a port", port))


class _LivePlayer(Player):
    """The server decides where it is, and Live.update paces it."""

    _search_per_tick = 10_000  # So that planning does not stall the connection.

    def __init__(self, live: Live) -> None:
        borrowed = Handle(lib.acd_live_player(live._handle), lambda _: None, live._handle)
        Owner.__init__(self, borrowed, live._lock)

    def update(self, seconds: float = TICK) -> None:
        raise ArgumentError("a live player runs in real time: call Live.update or Live.wait")

    def place(self, at: Location, *, slide: bool = True) -> None:
        raise ArgumentError("only the server can place a live player")

    def teleport(self, to: Location) -> None:
        raise ArgumentError("only the server can teleport a live player")


class Live(RawMessages):
    """A connection, which logs in as it is updated. It must be updated many times a second.

    The password travels in clear. `character` is by default the one played last; with
    `create_character` it is made if the account has none. `capture` names a pcap file to write.
    The port is 9000, unless `port` or a `host` such as "name:9100" gives another.
    Routes take the portals of the world's scene. A Bot does more by itself.
    """

    def __init__(self, world: World, account: str, password: str, *, host: str = "127.0.0.1",
                 port: int = 0, character: str | None = None, create_character: bool = False,
                 rules: str = "retail", record: bool = False, capture: FilePath | None = None,
                 allow_demo_world: bool = False, traveller: Traveller | None = None) -> None:
        texts: deque[Text] = deque(maxlen=_MOST_TEXTS)
        hear = _c.acd_text_fn(lambda _, kind, speaker, text:
                              texts.append(Text(TextKind(kind), from_c(speaker), from_c(text))))
        asked = login_to_c(account, password, character, create_character, rules, allow_demo_world)
        asked.on_text = hear
        asked.record_ticks = _c.ACD_RECORD_ALL if record else 0
        opened, scene = world._parts()
        confirm_world(opened)  # The client takes the demo world to no server but the test server.
        made = create(_c.acd_live, lib.acd_live_create, opened, asked)
        super().__init__(Handle(made, lib.acd_live_free, opened, scene, hear))
        lib.acd_live_set_scene(made, scene)
        if traveller:
            call(lib.acd_player_set_traveller, lib.acd_live_player(made),
                 traveller_to_c(traveller, world))
        where = server_to_c(host, port, capture)
        self._closing = closing = _c.acd_error()
        self._socket: Handle | None = Handle(create(_c.acd_socket, lib.acd_socket_open, where),
                                             lambda socket: lib.acd_socket_close(socket, closing))
        self._texts = texts
        self._updated = time.monotonic()
        self.player: Player = _LivePlayer(self)

    @property
    def state(self) -> LiveState:
        s = _c.acd_live_state()
        with self._lock:
            lib.acd_live_get_state(self._handle, s)
        ready = s.stage == Stage.PLAYING and s.knows_surroundings and not s.is_using
        return LiveState(Stage(s.stage), ready, s.round_trip, s.reports, s.echoes, s.corrections,
                         s.level, vital_of(s.health), vital_of(s.stamina), vital_of(s.mana),
                         s.is_dead)

    def update(self) -> None:
        """Catches up with the clock, and with the server. It never waits."""
        with self._lock:
            now = time.monotonic()
            Player.update(self.player, min(now - self._updated, _LONGEST_LAG))
            self._updated = now
            call(lib.acd_socket_exchange, self._socket, self._handle, now)

    def fileno(self) -> int:
        """The socket, for select(). It may be another after each update."""
        with self._lock:
            if not self._socket:
                raise ArgumentError("this Live is closed")
            return int(lib.acd_socket_descriptor(self._socket))

    def wait(self, seconds: float) -> None:
        """Keeps updating for so long."""
        self.wait_until(lambda: False, seconds)

    def wait_until(self, condition: Callable[[], object], timeout: float = math.inf) -> bool:
        """Keeps updating until `condition()` is true, or gives False after `timeout` seconds.

        Raises if the connection ends first.
        """
        end = time.monotonic() + timeout
        self.update()
        while not condition():
            if self.state.stage == Stage.CLOSED:
                raise RefusedError("the character has logged off")
            if time.monotonic() >= end:
                return False
            time.sleep(TICK / 2)
            self.update()
        return True

    def log_in(self) -> None:
        """Waits until the player is in the world, and knows what is around."""
        self.wait_until(lambda: self.state.ready)

    def log_off(self) -> None:
        """Waits for the server to log the character off, which takes it some 6 s."""
        with self._lock:
            lib.acd_live_log_off(self._handle)
        self.wait_until(lambda: self.state.stage == Stage.CLOSED)

    def say(self, text: str) -> None:
        """Speaks, or with a leading / or @ gives a command, as "/tell Ada, hi". ASCII only."""
        with self._lock:
            call(lib.acd_live_say, self._handle, to_c(text))

    def heard(self) -> list[Text]:
        """What has been said since the last call, up to the latest 1000."""
        with self._lock:
            return [self._texts.popleft() for _ in range(len(self._texts))]

    def objects(self) -> list[LiveObject]:
        """All that is to be seen, in no order."""
        found = []

        def visit(_: object, pointer: Any) -> None:
            o = pointer.contents
            found.append(LiveObject(o.object.id, from_c(o.name), Role(o.role),
                                    position_of(o.object.position)))

        with self._lock:
            lib.acd_live_list_objects(self._handle, _c.acd_live_object_fn(visit), None)
        return found

    def close(self) -> None:
        """Disconnects at once, which also logs the character off."""
        with self._lock:
            if self._held is None:
                return
            while self.state.stage != Stage.CLOSED:
                lib.acd_live_log_off(self._handle)
            lib.acd_socket_exchange(self._socket, self._handle, time.monotonic(), None)
            self.player.close()
            super().close()
            self._socket = None
        if self._closing.status:
            raise exception_of(self._closing.status, from_c(self._closing.message))
