"""A player on an ACE server."""

from __future__ import annotations

import ctypes
import math
import time
from collections import deque
from dataclasses import dataclass
from typing import Any, Callable

from . import _c, records
from ._calls import (FilePath, Handle, call, collect, create, exception_of, from_c, gather,
                     made_text, to_c, uint32)
from ._library import lib
from ._setting import confirm_world
from ._structs import fill
from .body import TICK
from .enums import Role, Stage, TextKind
from .errors import ArgumentError, RefusedError
from .navfile import Nav, nav_made_by
from .player import Player
from .position import Position, position_of
from .raw import RawMessages
from .records import LiveDetails, LiveObjectDetails, Vital, vital_of
from .traveller import Traveller
from .world import World, rules_to_c

_LONGEST_LAG = 0.5  # Seconds. After a longer stall, the ticks that were missed are let go.
_MOST_TEXTS = 1000


@dataclass(frozen=True)
class Text:
    """Something that was said."""

    kind: TextKind
    speaker: str
    text: str


@dataclass(frozen=True)
class LiveObject:
    """Something in sight."""

    id: int
    name: str
    role: Role
    position: Position


@dataclass(frozen=True)
class Datagram:
    """One to send, for a Live that has no socket."""

    data: bytes
    port_offset: int  # Send it to the server's port plus this.
    attempt: int  # When this changes, send and receive by a new socket.


@dataclass(frozen=True)
class LiveState:
    """What is most often asked of a connection."""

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
               rules: str, allow_demo_world: bool, **more: object) -> Any:
    return fill(_c.acd_live_options, account=account, password=password, character=character,
                rules=rules_to_c(rules), create_character=create_character,
                allow_demo_world=allow_demo_world, **more)


def server_to_c(host: str, port: int, capture: FilePath | None) -> Any:
    return fill(_c.acd_socket_options, host=host, record=capture, port=port)


class _LivePlayer(Player):
    """The server decides where it is, and Live.update paces it."""

    _search_per_tick = 10_000  # So that planning does not stall the connection.
    _is_live = True

    def __init__(self, live: Live) -> None:
        self._hold(Handle(lib.acd_live_player(live._handle), None, live._handle), live._lock)

    def update(self, seconds: float = TICK) -> None:
        raise ArgumentError("a live player runs in real time: call Live.update or Live.wait")


class Live(RawMessages):
    """A connection, which logs in as it is updated. It must be updated many times a second.

    The password travels in clear. `character` is by default the one played last; with
    `create_character` it is made if the account has none. `capture` names a pcap file to write.
    The port is 9000, unless `port` or a `host` such as "name:9100" gives another.
    Routes take the portals of the world's scene. A Bot does more by itself.

    With a `host` of None it opens no socket: give it datagrams by `receive`, and after each update
    send its `datagrams`.
    """

    def __init__(self, world: World, account: str, password: str, *,
                 host: str | None = "127.0.0.1", port: int = 0, character: str | None = None,
                 create_character: bool = False, rules: str = "retail", record: bool = False,
                 capture: FilePath | None = None, allow_demo_world: bool = False,
                 traveller: Traveller | None = None, portal_seconds: float = 0,
                 airborne_heartbeat: bool = False) -> None:
        self._texts: deque[Text] = deque(maxlen=_MOST_TEXTS)
        hear = gather(_c.acd_text_fn, lambda kind, speaker, text: Text(
            TextKind(kind), from_c(speaker), from_c(text)), self._texts.append)
        asked = login_to_c(account, password, character, create_character, rules, allow_demo_world,
                           on_text=hear, record_ticks=_c.ACD_RECORD_ALL if record else 0,
                           portal_seconds=portal_seconds, airborne_heartbeat=airborne_heartbeat)
        opened, scene = world._parts()
        confirm_world(opened)  # The client takes the demo world to no server but the test server.
        super().__init__(create(lib.acd_live_create, lib.acd_live_free, opened, asked,
                                needs=(scene, hear)))
        self._call(lib.acd_live_set_scene, scene)
        self.player: Player = _LivePlayer(self)
        if traveller:
            self.player.set_traveller(traveller)
        self._closing = closing = _c.acd_error()
        self._socket: Handle | None = None
        if host is not None:
            self._socket = create(lib.acd_socket_open, lambda s: lib.acd_socket_close(s, closing),
                                  server_to_c(host, port, capture))
        elif capture is not None:
            raise ArgumentError("a capture needs a host")
        self._updated = lib.acd_clock()

    @property
    def state(self) -> LiveState:
        s = _c.acd_live_state()
        with self._lock:
            lib.acd_live_get_state(self._handle, s)
        ready = s.stage == Stage.PLAYING and s.knows_surroundings and not s.is_using
        return LiveState(Stage(s.stage), ready, s.round_trip, s.reports, s.echoes, s.corrections,
                         s.level, vital_of(s.health), vital_of(s.stamina), vital_of(s.mana),
                         s.is_dead)

    @property
    def details(self) -> LiveDetails:
        """All of its state."""
        return self._ask(records.live_state_of, lib.acd_live_get_state)

    def update(self) -> None:
        """Catches up with the clock, and with the server. It never waits."""
        with self._lock:
            now = lib.acd_clock()
            seconds, self._updated = min(now - self._updated, _LONGEST_LAG), now
            Player.update(self.player, seconds)
            if self._socket:
                call(lib.acd_socket_exchange, self._socket, self._handle, now)
            else:
                self._call(lib.acd_live_update, now)

    def fileno(self) -> int:
        """The socket, for select(). It may be another after each update."""
        with self._lock:
            return int(lib.acd_socket_descriptor(self._open_socket()))

    def sleep(self, seconds: float = TICK / 2) -> None:
        """Between updates: until a datagram or a signal comes, and for no longer than this."""
        with self._lock:
            lib.acd_socket_wait(self._open_socket(), seconds)

    def receive(self, data: bytes) -> None:
        """Without a socket: a datagram from either of the server's two ports."""
        whole = memoryview(data).tobytes()
        with self._lock:
            self._call(lib.acd_live_receive, lib.acd_clock(), whole, len(whole))

    def datagrams(self) -> list[Datagram]:
        """Without a socket: those that are to be sent."""
        taken, d = [], _c.acd_datagram()
        with self._lock:
            while self._call(lib.acd_live_take, d):
                taken.append(Datagram(ctypes.string_at(d.bytes, d.size), d.port_offset, d.attempt))
        return taken

    def _open_socket(self) -> Handle:
        if self._socket is None:
            raise ArgumentError("this Live is closed, or was made without a host")
        return self._socket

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
        self._call(lib.acd_live_log_off)
        self.wait_until(lambda: self.state.stage == Stage.CLOSED)

    def say(self, text: str) -> None:
        """Speaks, or with a leading / or @ gives a command, as "/tell Ada, hi". ASCII only."""
        self._call(lib.acd_live_say, to_c(text))

    def heard(self) -> list[Text]:
        """What has been said since the last call, up to the latest 1000."""
        with self._lock:
            return [self._texts.popleft() for _ in range(len(self._texts))]

    def objects(self) -> list[LiveObject]:
        """All that is to be seen, in no order."""
        with self._lock:
            return collect(lambda o: LiveObject(o.object.id, from_c(o.name), Role(o.role),
                                                position_of(o.object.position)),
                           lib.acd_live_list_objects, self._handle)

    def find_object(self, id: int) -> LiveObjectDetails | None:
        """One of those, with all that is needed to draw it."""
        found = _c.acd_live_object()
        with self._lock:
            is_there = self._call(lib.acd_live_find_object, uint32("an id", id), found)
            return records.live_object_of(found) if is_there else None

    def export_scene(self) -> str:
        """The world's scene as text, with every door seen and every portal taken since."""
        with self._lock:
            return made_text(lib.acd_live_export_scene, self._handle)

    def record_route(self, tolerance: float = 1.5) -> Nav:
        """What `record` has kept, as a short VTank route."""
        with self._lock:
            return nav_made_by(lib.acd_live_record_route, self._handle, tolerance)

    def close(self) -> None:
        """Disconnects at once, which also logs the character off."""
        with self._lock:
            if self._held is None:
                return
            while self.state.stage != Stage.CLOSED:
                lib.acd_live_log_off(self._handle)
            if self._socket:
                lib.acd_socket_exchange(self._socket, self._handle, lib.acd_clock(), None)
            self.player.close()
            super().close()
            self._socket = None
        if self._closing.status:
            raise exception_of(self._closing.status, from_c(self._closing.message))
