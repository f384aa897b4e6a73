"""Calling C safely: who owns what, failures as exceptions, and values that ctypes would mangle."""

from __future__ import annotations

import ctypes
import os
import threading
import weakref
from typing import Any, Callable, TypeVar, Union

from . import _c
from .errors import BY_STATUS, ArgumentError, Error

FilePath = Union[str, "os.PathLike[str]"]
Self = TypeVar("Self", bound="Owner")


class Handle:
    """A C object, which is freed with the last reference to it, and before what it `needs`.

    As an argument it stands for its pointer, so it cannot be freed during a call.
    """

    def __init__(self, pointer: Any, free: Callable[[Any], object], *needs: object) -> None:
        self._as_parameter_ = pointer
        self.needs = needs
        self.pilot: Handle | None = None  # What a player calls while it is updated.
        self.kept: list[object] = []  # Callbacks that it is given later.
        # The finalizer holds `needs`, which keeps the order even when a cycle is collected.
        finalizer = weakref.finalize(self, lambda *_: free(pointer), needs, self.kept)
        finalizer.atexit = False  # Another thread may still be using it.


class Owner:
    """Holds a handle until it is closed. ctypes lets threads run during a call, hence the lock."""

    def __init__(self, handle: Handle, lock: threading.RLock | None = None) -> None:
        self._held: Handle | None = handle
        self._lock = lock or threading.RLock()

    @property
    def _handle(self) -> Handle:
        if self._held is None:
            raise ArgumentError(f"this {type(self).__name__} is closed")
        return self._held

    def close(self) -> None:
        """Lets it go. Its memory is freed once nothing that was made from it is left."""
        with self._lock:
            self._held = None

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def exception_of(status: int, message: str) -> Error:
    return BY_STATUS.get(status, Error)(message)


def call(function: Callable[..., int], *arguments: object) -> None:
    """For a function whose last parameter is an acd_error."""
    error = _c.acd_error()
    status = function(*arguments, error)
    del arguments  # Else a traceback would keep the handles alive.
    if status:
        raise exception_of(status, from_c(error.message))


def create(kind: type[ctypes.Structure], function: Callable[..., int], *arguments: object) -> Any:
    """For a function whose last two parameters are a pointer to make and an acd_error."""
    pointer = ctypes.POINTER(kind)()
    call(function, *arguments, ctypes.byref(pointer))
    return pointer


def from_c(text: bytes) -> str:
    return text.decode(errors="replace")


def to_c(text: FilePath) -> bytes:
    encoded = os.fspath(text).encode(errors="surrogateescape")
    if b"\0" in encoded:
        raise ArgumentError("text must not hold a null character")
    return encoded


def uint32(name: str, value: int) -> int:
    if not 0 <= value <= 0xFFFFFFFF:
        raise ArgumentError(f"{name} must be from 0 to 0xFFFFFFFF, not {value}")
    return value
