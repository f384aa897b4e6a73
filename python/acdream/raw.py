"""The rest of the game, such as combat and trade, as raw messages."""

from __future__ import annotations

import ctypes
from collections import deque
from dataclasses import dataclass

from . import _c
from ._calls import Handle, Owner, call, gather, uint32
from ._library import lib

_MOST_MESSAGES = 1000


@dataclass(frozen=True)
class Message:
    """One from the server."""

    opcode: int
    type: int  # Of a game event, whose opcode is 0xF7B0; else 0.
    body: bytes  # What follows those.


class RawMessages(Owner):
    """What a Live and a Bot share."""

    _messages: deque[Message] | None = None

    def _client(self) -> Handle:
        return self._handle

    def send(self, type: int, body: bytes = b"") -> None:
        """A game action, whose envelope is added. One that would harm a server is refused."""
        data = memoryview(body).tobytes()
        with self._lock:
            call(lib.acd_live_send, self._client(), uint32("a type", type), data, len(data))

    def listen(self) -> None:
        """From now on, keeps every message from the server for `messages`."""
        kept: deque[Message] = deque(maxlen=_MOST_MESSAGES)
        listener = gather(_c.acd_message_fn, lambda opcode, type, body, size: Message(
            opcode, type, ctypes.string_at(body, size)), kept.append)
        with self._lock:
            client = self._client()
            if self._messages is None:
                self._handle.kept.append(listener)
                self._messages = kept
                lib.acd_live_listen(client, listener, None)

    def messages(self) -> list[Message]:
        """Those that have come since the last call, up to the latest 1000."""
        with self._lock:
            kept = self._messages or deque()
            return [kept.popleft() for _ in range(len(kept))]
