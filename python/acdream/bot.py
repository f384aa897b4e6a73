"""A bot: tasks, events and logging in again, alike on a server and offline."""

from __future__ import annotations

import math
import threading
import time
from dataclasses import dataclass
from typing import Callable, Iterable, Iterator

from . import _c, records
from ._calls import (FilePath, Handle, call, collect, create, exception_of, from_c, to_c,
                     uint32)
from ._library import lib
from ._setting import Location, confirm_world, location_to_c, locations_to_c
from ._structs import fill
from .body import TICK, BodyOptions, options_to_c
from .enums import BotStage, News, Role, TextKind
from .errors import ArgumentError, NotFoundError
from .live import login_to_c, server_to_c
from .player import Player, Steering
from .position import Position, position_of
from .raw import RawMessages
from .records import BotObject, BotState
from .route import RouteOptions, route_options_to_c
from .scene import Scene
from .traveller import Traveller, traveller_to_c
from .view import View
from .world import World

_BETWEEN_SIGNALS = 0.1  # Seconds, so that Ctrl-C and other threads get their turn.


@dataclass(frozen=True)
class BotEvent:
    """What a bot tells."""

    kind: News
    name: str  # Of the object, or of the speaker.
    id: int  # Of the object that APPEARED or VANISHED,
    role: Role
    position: Position  # and where.
    text: str  # What was HEARD; or why the bot is DISCONNECTED, has SKIPPED or has FAILED.
    text_kind: TextKind
    point: int  # Of a patrol.


def _event_of(e: _c.acd_bot_event) -> BotEvent:
    o = e.object
    return BotEvent(News(e.kind), from_c(o.name), o.id, Role(o.role), position_of(o.position),
                    from_c(e.text), TextKind(e.text_kind), e.point)


def _filter(name: str | None, role: Role | None) -> object:
    return fill(_c.acd_bot_filter, name=name, roles=0 if role is None else 1 << role)


class _BotPlayer(Player):
    """Whichever player the bot has now: each login makes another."""

    def __init__(self, bot: Handle, lock: threading.RLock) -> None:
        self._hold(bot, lock)
        self._is_live = bool(lib.acd_bot_live(bot))

    @property
    def _handle(self) -> Handle:
        with self._lock:
            bot = super()._handle
            return Handle(lib.acd_bot_player(bot), None, bot)

    @property
    def view(self) -> View:
        raise ArgumentError("a bot's player may be replaced, and its view with it: make a View")

    def set_scene(self, scene: Scene) -> None:
        raise ArgumentError("a bot keeps the scene of its world")

    def _own_steering(self) -> Steering:
        raise ArgumentError("a bot paces and steers its player: call Bot.wait and Bot.go")


class Bot(RawMessages):
    """Made by Bot.connect or Bot.offline. It runs only inside `events`, `update` and the waits.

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
        return cls._create(world, traveller, routes, login=login,
                           server=server_to_c(host, port, capture))

    @classmethod
    def offline(cls, world: World, at: Location, body: BodyOptions = BodyOptions(), *,
                traveller: Traveller = Traveller(), routes: RouteOptions = RouteOptions()) -> Bot:
        """In the world's scene. Without a lifestone, it comes back to `at` when it has died."""
        return cls._create(world, traveller, routes, start=location_to_c(world._parts()[1], at),
                           body=options_to_c(body))

    @classmethod
    def _create(cls, world: World, traveller: Traveller, routes: RouteOptions,
                **more: object) -> Bot:
        opened, scene = world._parts()
        asked = fill(_c.acd_bot_options, scene=scene, traveller=traveller_to_c(traveller, scene),
                     routes=route_options_to_c(routes), **more)
        closing = _c.acd_error()
        return cls(create(lib.acd_bot_create, lambda bot: lib.acd_bot_close(bot, closing), opened,
                          asked, needs=(scene,)), closing)

    @property
    def state(self) -> BotState:
        return self._ask(records.bot_state_of, lib.acd_bot_get_state)

    @property
    def position(self) -> Position:
        return self.player.state.position

    def log_off(self) -> None:
        """Waits for the server to log the character off. The bot does not log in again."""
        self._call(lib.acd_bot_log_off)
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
        return Handle(live, None, self._handle)

    # ---- Tasks

    def go(self, goal: Location, *, within: float = 0) -> None:
        """It ends in the event ARRIVED or FAILED."""
        self._call(lib.acd_bot_go, location_to_c(self._handle, goal), within)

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
        places = locations_to_c(self._handle, points)
        self._call(lib.acd_bot_patrol, places, len(places))

    def stop(self) -> None:
        """Ends the task, and lets every key go."""
        self._call(lib.acd_bot_stop)

    def say(self, text: str) -> None:
        """As Live.say. Offline, its companions hear it."""
        self._call(lib.acd_bot_say, to_c(text))

    # ---- The objects in sight

    def objects(self, name: str | None = None, *, role: Role | None = None,
                within: float = math.inf) -> list[BotObject]:
        """The nearest first. Letter case does not matter in a name."""
        with self._lock:
            found = collect(records.bot_object_of, lib.acd_bot_list_objects, self._handle,
                            _filter(name, role))
        return sorted((o for o in found if o.distance <= within), key=lambda o: o.distance)

    def find(self, name: str | None = None, *, role: Role | None = None,
             within: float = math.inf) -> BotObject | None:
        """The first of those."""
        found = _c.acd_bot_object()
        with self._lock:
            is_there = self._call(lib.acd_bot_find, _filter(name, role), found)
            return records.bot_object_of(found) if is_there and found.distance <= within else None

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
            return None if e is None or e.kind == News.NONE else _event_of(e)

    def update(self) -> list[BotEvent]:
        """For a loop of one's own: catches up with the real clock, and gives what has happened."""
        taken, e = [], _c.acd_bot_event()
        with self._lock:
            self._call(lib.acd_bot_update, lib.acd_clock())
            while self._call(lib.acd_bot_poll, e):
                taken.append(_event_of(e))
        return taken

    # ---- For the tests of a bot's author. A live bot refuses these.

    def add_companion(self, name: str, at: Location) -> Bot:
        """Another offline bot, which this one sees as a player. Running either runs both."""
        with self._lock:
            host = self._handle
            return Bot(create(lib.acd_bot_add_companion, None, host, to_c(name),
                              location_to_c(host, at), needs=(host,)), lock=self._lock)

    def kill(self) -> None:
        """It lies dead for 3 s, and comes back at its lifestone."""
        self._call(lib.acd_bot_kill)

    def hear(self, speaker: str, text: str, kind: TextKind = TextKind.TELL) -> None:
        self._call(lib.acd_bot_hear, TextKind(kind), to_c(speaker), to_c(text))
