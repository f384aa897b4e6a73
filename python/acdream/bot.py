"""A bot: tasks, events and logging in again, alike on a server and offline."""

from __future__ import annotations

import ctypes
import math
import threading
import time
from dataclasses import dataclass
from typing import Any, Callable, Iterable, Iterator

from . import _c
from ._calls import FilePath, Handle, Owner, call, create, exception_of, from_c, to_c, uint32
from ._library import lib
from .body import TICK, BodyOptions, options_to_c
from .enums import BotStage, News, Role, Task, TextKind
from .errors import ArgumentError, NotFoundError
from .live import Vital, login_to_c, server_to_c, vital_of
from .player import Player
from .position import Position, position_of
from .raw import RawMessages
from .route import Follower, RouteOptions, route_options_to_c
from .traveller import Traveller, traveller_to_c
from .world import Location, World, confirm_world, location_to_c, new_view

_BETWEEN_SIGNALS = 0.1  # Seconds, so that Ctrl-C and other threads get their turn.


@dataclass(frozen=True)
class BotObject:
    id: int
    name: str  # Without the + that ACE puts before an administrator's.
    role: Role
    position: Position
    distance: float  # From the bot.


@dataclass(frozen=True)
class BotEvent:
    kind: News
    name: str  # Of the object, or of the speaker.
    id: int  # Of the object that APPEARED or VANISHED,
    role: Role
    position: Position  # and where.
    text: str  # What was HEARD; or why the bot is DISCONNECTED, has SKIPPED or has FAILED.
    text_kind: TextKind
    point: int  # Of a patrol.


@dataclass(frozen=True)
class BotState:
    stage: BotStage
    task: Task
    seconds: float  # For which it has been run.
    health: Vital
    stamina: Vital
    mana: Vital
    point: int  # That the patrol is making for.
    logins: int
    deaths: int
    corrections: int


class _BotPlayer(Player):
    """Whichever player the bot has now: each login makes another."""

    def __init__(self, bot: Handle, lock: threading.RLock) -> None:
        Owner.__init__(self, bot, lock)

    @property
    def _handle(self) -> Handle:
        bot = super()._handle
        return Handle(lib.acd_bot_player(bot), lambda _: None, bot)

    def update(self, seconds: float = TICK) -> None:
        raise ArgumentError("a bot paces its player: call Bot.wait")

    def follow(self, goal: Location, options: RouteOptions = RouteOptions(), *,
               within: float = 0) -> Follower:
        raise ArgumentError("a bot steers its player: call Bot.go")

    def run(self, script: object) -> None:
        raise ArgumentError("a bot steers its player, which can run no script")

    def place(self, at: Location, *, slide: bool = True) -> None:
        self._refuse_live()
        super().place(at, slide=slide)

    def teleport(self, to: Location) -> None:
        self._refuse_live()
        super().teleport(to)

    def _refuse_live(self) -> None:
        with self._lock:
            if lib.acd_bot_live(super()._handle):
                raise ArgumentError("only the server can place or teleport a live player")


class Bot(RawMessages):
    """Made by Bot.connect or Bot.offline. It runs only inside `events` and the waits.

    Each task takes the place of the last without stopping, and outlasts deaths and logins. Times
    are real on a server; offline they are simulated, and pass as fast as they can.
    """

    def __init__(self, handle: Handle, closing: _c.acd_error | None = None,
                 lock: threading.RLock | None = None) -> None:
        super().__init__(handle, lock)
        self._closing = closing
        self.player: Player = _BotPlayer(handle, self._lock)

    @classmethod
    def connect(cls, world: World, account: str, password: str, *, host: str = "127.0.0.1",
                port: int = 0, character: str | None = None, create_character: bool = False,
                rules: str = "retail", capture: FilePath | None = None,
                allow_demo_world: bool = False, traveller: Traveller = Traveller(),
                routes: RouteOptions = RouteOptions()) -> Bot:
        """On a server, with the arguments of Live. It logs in as it is run."""
        login = login_to_c(account, password, character, create_character, rules, allow_demo_world)
        confirm_world(world._handle)  # As for a Live.
        return cls._create(world, traveller, routes, login=ctypes.pointer(login),
                           server=ctypes.pointer(server_to_c(host, port, capture)))

    @classmethod
    def offline(cls, world: World, at: Location, body: BodyOptions = BodyOptions(), *,
                traveller: Traveller = Traveller(), routes: RouteOptions = RouteOptions()) -> Bot:
        """In the world's scene. Without a lifestone, it comes back to `at` when it has died."""
        start = location_to_c(new_view(world), at)
        return cls._create(world, traveller, routes, start=ctypes.pointer(start),
                           body=ctypes.pointer(options_to_c(body)))

    @classmethod
    def _create(cls, world: World, traveller: Traveller, routes: RouteOptions, **more: Any) -> Bot:
        opened, scene = world._parts()
        who = traveller_to_c(traveller, world)
        asked = _c.acd_bot_options(scene._as_parameter_, who._as_parameter_,
                                   ctypes.pointer(route_options_to_c(routes)), **more)
        made = create(_c.acd_bot, lib.acd_bot_create, opened, asked)
        closing = _c.acd_error()
        handle = Handle(made, lambda bot: lib.acd_bot_close(bot, closing), opened, scene)
        return cls(handle, closing)

    @property
    def state(self) -> BotState:
        s = _c.acd_bot_state()
        with self._lock:
            lib.acd_bot_get_state(self._handle, s)
        return BotState(BotStage(s.stage), Task(s.task), s.seconds, vital_of(s.health),
                        vital_of(s.stamina), vital_of(s.mana), s.point, s.logins, s.deaths,
                        s.corrections)

    @property
    def position(self) -> Position:
        return self.player.state.position

    def log_off(self) -> None:
        """Waits for the server to log the character off. The bot does not log in again."""
        with self._lock:
            lib.acd_bot_log_off(self._handle)
        self.wait(math.inf)

    def close(self) -> None:
        """Disconnects at once, which also logs the character off."""
        with self._lock:
            if self._held is None:
                return
            lib.acd_bot_log_off(self._handle)
            self.player.close()
            super().close()
        if self._closing and self._closing.status:
            raise exception_of(self._closing.status, from_c(self._closing.message))

    def _client(self) -> Handle:
        live = lib.acd_bot_live(self._handle)
        if not live:
            raise ArgumentError("an offline bot has no server to exchange messages with")
        return Handle(live, lambda _: None, self._handle)

    # ---- Tasks

    def go(self, goal: Location, *, within: float = 0) -> None:
        """It ends in the event ARRIVED or FAILED."""
        with self._lock:
            call(lib.acd_bot_go, self._handle, self.player._locate(goal), within)

    def follow(self, target: int | str, distance: float = 2) -> None:
        """Keeps up with the object of an id, or the nearest of a name, through doors and portals.

        It ends in the event FAILED once the object has been out of sight for 10 s.
        """
        with self._lock:
            if isinstance(target, str):
                found = self.find(target)
                if found is None:
                    raise NotFoundError(f'nothing in sight is called "{target}"')
                target = found.id
            call(lib.acd_bot_follow, self._handle, uint32("an id", target), distance)

    def patrol(self, points: Iterable[Location]) -> None:
        """Goes round them for ever, from the nearest; and so again after a death or a login."""
        if isinstance(points, str):
            raise ArgumentError("a patrol is a list of places")
        with self._lock:
            places = [self.player._locate(point) for point in points]
            call(lib.acd_bot_patrol, self._handle, (_c.acd_position * len(places))(*places),
                 len(places))

    def stop(self) -> None:
        """Ends the task, and lets every key go."""
        with self._lock:
            lib.acd_bot_stop(self._handle)

    def say(self, text: str) -> None:
        """As Live.say. Offline, its companions hear it."""
        with self._lock:
            call(lib.acd_bot_say, self._handle, to_c(text))

    # ---- The objects in sight

    def objects(self, name: str | None = None, *, role: Role | None = None,
                within: float = math.inf) -> list[BotObject]:
        """The nearest first. Letter case does not matter in a name."""
        wanted = _c.acd_bot_filter(None if name is None else to_c(name),
                                   0 if role is None else 1 << role)
        found = []

        def visit(_: object, pointer: Any) -> None:
            o = pointer.contents
            if o.distance <= within:
                found.append(BotObject(o.id, from_c(o.name), Role(o.role), position_of(o.position),
                                       o.distance))

        with self._lock:
            lib.acd_bot_list_objects(self._handle, wanted, _c.acd_bot_object_fn(visit), None)
        return sorted(found, key=lambda thing: thing.distance)

    def find(self, name: str | None = None, *, role: Role | None = None,
             within: float = math.inf) -> BotObject | None:
        """The first of those."""
        return next(iter(self.objects(name, role=role, within=within)), None)

    # ---- Time and events

    def events(self, seconds: float = math.inf) -> Iterator[BotEvent]:
        """Runs the bot for so long, or until it has logged off, and yields what happens.

        Like the waits, it raises once the bot has given up its connection.
        """
        end = self._deadline(seconds)
        while True:
            left = max(end - self.state.seconds, 0)
            event = self._run(min(left, _BETWEEN_SIGNALS), _c.acd_bot_event())
            if event:
                yield event
            elif left <= _BETWEEN_SIGNALS or self.state.stage == BotStage.CLOSED:
                return

    def wait_for(self, *kinds: News, timeout: float = math.inf) -> BotEvent | None:
        """The next event of these kinds, or None after `timeout` seconds. Others are dropped."""
        return next((event for event in self.events(timeout) if event.kind in kinds), None)

    def wait_until(self, condition: Callable[[], object], timeout: float = math.inf) -> bool:
        """False if `timeout` seconds pass, or the bot logs off, first. Events are kept."""
        end = self._deadline(timeout)
        while not condition():
            state = self.state
            if state.seconds + TICK / 2 > end or state.stage == BotStage.CLOSED:
                return False
            self._run(TICK, None)
        return True

    def wait(self, seconds: float) -> None:
        """Events are kept."""
        self.wait_until(lambda: False, seconds)

    def _deadline(self, seconds: float) -> float:
        if not seconds >= 0:
            raise ArgumentError("the time to wait must be 0 or more")
        self._run(0, None)
        return self.state.seconds + seconds

    def _run(self, seconds: float, e: _c.acd_bot_event | None) -> BotEvent | None:
        time.sleep(0)  # Else a thread that waits for the lock might never get it.
        with self._lock:
            call(lib.acd_bot_wait, self._handle, seconds, e)
            if e is None or e.kind == News.NONE:
                return None
            o = e.object
            return BotEvent(News(e.kind), from_c(o.name), o.id, Role(o.role),
                            position_of(o.position), from_c(e.text), TextKind(e.text_kind), e.point)

    # ---- For the tests of a bot's author. A live bot refuses these.

    def add_companion(self, name: str, at: Location) -> Bot:
        """Another offline bot, which this one sees as a player. Running either runs both."""
        with self._lock:
            made = create(_c.acd_bot, lib.acd_bot_add_companion, self._handle, to_c(name),
                          self.player._locate(at))
            return Bot(Handle(made, lambda _: None, self._handle), lock=self._lock)

    def kill(self) -> None:
        """It lies dead for 3 s, and comes back at its lifestone."""
        with self._lock:
            call(lib.acd_bot_kill, self._handle)

    def hear(self, speaker: str, text: str, kind: TextKind = TextKind.TELL) -> None:
        with self._lock:
            call(lib.acd_bot_hear, self._handle, TextKind(kind), to_c(speaker), to_c(text))
