"""The library's enums. The C headers describe each value."""

from __future__ import annotations

from enum import IntEnum, IntFlag


class _Growing(IntEnum):
    """A newer library may give a value that has no name here."""

    @classmethod
    def _missing_(cls, value: object) -> _Growing | None:
        if not isinstance(value, int):
            return None
        unknown = int.__new__(cls, value)
        unknown._name_, unknown._value_ = f"UNKNOWN_{value}", value
        return unknown

    def __str__(self) -> str:
        return self.name


class Key(_Growing):
    """The player runs unless WALK is held. JUMP charges, and jumps when it is let go."""

    FORWARD = 0
    BACK = 1
    RIGHT = 2
    LEFT = 3
    TURN_RIGHT = 4
    TURN_LEFT = 5
    WALK = 6
    JUMP = 7
    AUTORUN = 8


class Ground(_Growing):
    """What a body is on."""

    NOWHERE = 0
    AIRBORNE = 1
    STEEP = 2
    STANDING = 3


class Phase(_Growing):
    """WAITING, LOADING and ARRIVING are portal space."""

    NOWHERE = 0
    IN_WORLD = 1
    WAITING = 2
    LOADING = 3
    ARRIVING = 4


class EventKind(_Growing):
    """What happened to a player."""

    CHANGED_CELL = 1
    JUMPED = 2
    JUMP_REFUSED = 3
    LEFT_GROUND = 4
    LANDED = 5
    TOUCHED = 6
    TELEPORT_STARTED = 7
    ARRIVED = 8
    TELEPORT_FAILED = 9
    DOOR_OPENED = 10
    DOOR_CLOSED = 11
    HURT = 12


class Outcome(_Growing):
    """How a journey stands. Any but SEARCHING and FOUND is its end."""

    SEARCHING = 0
    FOUND = 1
    NO_ROUTE = 2
    GAVE_UP = 3
    ARRIVED = 4
    BLOCKED = 5
    CANCELLED = 6


class LegKind(_Growing):
    """What a part of a route does."""

    RUN = 0
    JUMP = 1
    DOOR = 2
    PORTAL = 3
    REST = 4
    USE = 5
    WAIT = 6
    RECALL = 7


class Stage(_Growing):
    """How far a connection has come."""

    CONNECTING = 0
    LOGGING_IN = 1
    PLAYING = 2
    LOGGING_OFF = 3
    CLOSED = 4


class TextKind(_Growing):
    """Who said it: a WARNING is the client's own."""

    SERVER = 0
    SPEECH = 1
    TELL = 2
    WARNING = 3
    EMOTE = 4


class Role(_Growing):
    """What an object on a server is."""

    THING = 0
    DOOR = 1
    PORTAL = 2
    CREATURE = 3
    PLAYER = 4
    SELF = 5
    # Only a Bot tells these from CREATURE and THING.
    MONSTER = 6
    VENDOR = 7
    CORPSE = 8
    LIFESTONE = 9
    SWITCH = 10


class PlaceKind(_Growing):
    """Where a name comes from. A DESTINATION is where a portal of that name leads."""

    PLACE = 0
    TOWN = 1
    DESTINATION = 2
    PERSON = 3


class News(_Growing):
    """What a bot's event tells."""

    NONE = 0
    LOGGED_IN = 1
    DISCONNECTED = 2
    APPEARED = 3
    VANISHED = 4
    HEARD = 5
    VITALS = 6
    DIED = 7
    REVIVED = 8
    ARRIVED = 9
    SKIPPED = 10
    FAILED = 11


class BotStage(_Growing):
    """A bot that is DISCONNECTED will log in again, and one that is CLOSED will not."""

    LOGGING_IN = 0
    PLAYING = 1
    DEAD = 2
    DISCONNECTED = 3
    CLOSED = 4


class Task(_Growing):
    """What a bot is doing."""

    NONE = 0
    GO = 1
    FOLLOW = 2
    PATROL = 3


class Step(IntFlag):
    """What happened in a step of a body."""

    CHANGED_CELL = 1 << 0
    WENT_INDOORS = 1 << 1
    WENT_OUTDOORS = 1 << 2
    CHANGED_ROOM = 1 << 3
    CHANGED_LANDBLOCK = 1 << 4
    LEFT_GROUND = 1 << 5
    LANDED = 1 << 6
    JUMPED = 1 << 7
    JUMP_REFUSED = 1 << 8
    HIT_WORLD = 1 << 9
    OBSTRUCTED = 1 << 10
