"""Calling C safely: who owns what, callbacks, long calls, and failures as exceptions."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import itertools
import logging
import os
import sys
import threading
import weakref
from collections import deque
from concurrent import futures
from typing import Any, Callable, Iterator, NoReturn, TypeVar, Union, cast

from . import _c
from ._library import lib
from .errors import BY_STATUS, ArgumentError, Error

FilePath = Union[str, "os.PathLike[str]"]
Self = TypeVar("Self", bound="Owner")
Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])

# ---- Handles


class Handle:
    """A C object, which is freed with the last reference to it, and before what it `needs`.

    As an argument it stands for its pointer, so it cannot be freed during a call. Without `free`
    it is a part of what it needs.
    """

    def __init__(self, pointer: Any, free: Callable[[Any], object] | None, *needs: object) -> None:
        self._as_parameter_ = pointer
        self.needs = needs
        self.kept: list[object] = []  # What it comes to need later.
        if free:
            # The finalizer holds them, which keeps the order even when a cycle is collected.
            finalizer = weakref.finalize(self, _free, free, pointer, needs, self.kept)
            finalizer.atexit = False  # Another thread may still be using it.


def _free(free: Callable[[Any], object], pointer: Any, *needs: object) -> None:
    free(pointer)


class Owner:
    """Holds a handle until it is closed. ctypes lets threads run during a call, hence the lock."""

    def __init__(self, handle: Handle, lock: threading.RLock | None = None) -> None:
        self._held: Handle | None = handle
        self._lock = lock or threading.RLock()

    @classmethod
    def _around(cls: type[Self], handle: Handle, lock: threading.RLock | None = None) -> Self:
        """One for a handle that is made already."""
        made = object.__new__(cls)
        Owner.__init__(made, handle, lock)
        return made

    @property
    def _handle(self) -> Handle:
        held = self._held
        if held is None:
            raise ArgumentError(f"this {type(self).__name__} is closed")
        return held

    def _call(self, function: Any, *arguments: object) -> Any:
        with self._lock:
            return call(function, self._handle, *arguments)

    def _ask(self, copy: Callable[[Any], Value], function: Any, *arguments: object) -> Value:
        with self._lock:
            held = self._handle  # Which the answer may point into.
            return copy(ask(function, held, *arguments))

    def close(self) -> None:
        """Lets it go. Its memory is freed once nothing that was made from it is left."""
        with self._lock:
            self._held = None

    def __reduce__(self) -> NoReturn:
        # Else copy.copy would give a second name for the same object.
        raise TypeError(f"this {type(self).__name__} cannot be copied or pickled")

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


@contextlib.contextmanager
def locked(*owners: Owner) -> Iterator[None]:
    """Takes their locks, in an order that all threads share."""
    with contextlib.ExitStack() as stack:
        for lock in sorted({owner._lock for owner in owners}, key=id):
            stack.enter_context(lock)
        yield


# ---- Calls

_ERROR = ctypes.POINTER(_c.acd_error)


class _Thread(threading.local):
    raised: BaseException | None = None  # By a callback, in the call that is under way.
    lent_locks = 0  # Those that it holds while the caller's own code runs.


_thread = _Thread()
_log = logging.getLogger("acdream")
# The library warns with its locks held, so a log handler that used it there would hang.
_warnings: deque[bytes] = deque()


def _log_warnings() -> None:
    while True:
        try:
            line = _warnings.popleft()
        except IndexError:
            return
        _log.warning("%s", from_c(line))


def exception_of(status: int, message: str) -> Error:
    return BY_STATUS.get(status, Error)(message)


def call(function: Any, *arguments: object) -> Any:
    """Adds the acd_error, if the function takes one. Raises that, or what a callback has raised."""
    error = _c.acd_error() if function.argtypes[-1] is _ERROR else None
    result = function(*arguments) if error is None else function(*arguments, error)
    del arguments  # Else a traceback would keep the handles alive.
    if _thread.raised is not None:
        raised, _thread.raised = _thread.raised, None
        raise raised
    if _warnings:
        _log_warnings()
    if error is not None and result:
        raise exception_of(result, from_c(error.message))
    return result


def ask(function: Any, *arguments: object) -> Any:
    """For a function whose next parameter is for its answer."""
    answer = function.argtypes[len(arguments)]._type_()
    call(function, *arguments, ctypes.byref(answer))
    return answer


def empty(kind: Any, free: Any, *needs: object) -> tuple[Handle, Any]:
    """A handle of NULL, and the argument through which a call sets it."""
    pointer = ctypes.POINTER(kind)()
    return Handle(pointer, free, *needs), ctypes.byref(pointer)


def create(function: Any, free: Any, *arguments: object, needs: tuple[object, ...] = ()) -> Handle:
    """For a function whose next parameter is for what it makes."""
    made, out = empty(function.argtypes[len(arguments)]._type_._type_, free, *needs)
    call(function, *arguments, out)
    return made


def copied(copy: Callable[[Any], Value], made: Handle) -> Value:
    """What a struct that was just created holds."""
    return copy(made._as_parameter_.contents)


def text_of(made: Handle) -> str:
    return from_c(ctypes.string_at(made._as_parameter_))


def indexed(copy: Callable[[Any], Value], function: Any, handle: Handle) -> list[Value]:
    """For a function that gives a struct for each index, and then NULL."""
    found = (function(handle, index) for index in itertools.count())
    return [copy(pointer.contents) for pointer in itertools.takewhile(bool, found)]


@contextlib.contextmanager
def locked_for_caller(owner: Owner) -> Iterator[None]:
    """Holds its lock while the caller's own code runs. A long call then stays on this thread."""
    with owner._lock:
        _thread.lent_locks += 1
        try:
            yield
        finally:
            _thread.lent_locks -= 1


def long_call(function: Function) -> Function:
    """For work that C cannot break off, and that changes nothing of the caller's without a lock.

    Only the main thread gets signals, so it leaves the work to another and waits. After Ctrl-C the
    work runs to its end unseen, and its result is freed.
    """
    @functools.wraps(function)
    def waiting(*arguments: Any, **named: Any) -> Any:
        if _thread.lent_locks or threading.current_thread() is not threading.main_thread():
            return function(*arguments, **named)
        future: futures.Future[Any] = futures.Future()

        def work() -> None:
            try:
                future.set_result(function(*arguments, **named))
            except BaseException as raised:
                future.set_exception(raised)

        threading.Thread(target=work, name="acdream", daemon=True).start()
        while not futures.wait([future], 0.1).done:  # On Windows no signal ends a wait.
            pass
        return future.result()

    return cast(Function, waiting)


# ---- Callbacks


def callback(kind: Any, function: Callable[..., object]) -> Any:
    """`function` gets what C passes after `user`. Keep the result for as long as C may call it.

    No exception can pass through C, so `call` raises it afterwards. Until then callbacks are
    skipped, and give false.
    """
    def guarded(_: object, *arguments: object) -> object:
        try:
            return _thread.raised is None and bool(function(*arguments))
        except BaseException as raised:
            _thread.raised = raised
            return False

    return kind(guarded)


def _keep_interrupt(unraisable: Any, otherwise: Any = sys.unraisablehook) -> None:
    """A signal that came while C ran is raised as `guarded` is entered, where no `try` reaches."""
    frame = unraisable.exc_traceback and unraisable.exc_traceback.tb_frame
    if frame and frame.f_globals is globals() and frame.f_code.co_name == "guarded":
        _thread.raised = unraisable.exc_value
    else:
        otherwise(unraisable)


sys.unraisablehook = _keep_interrupt


def gather(kind: Any, copy: Callable[..., Value], keep: Callable[[Value], object]) -> Any:
    """A callback that keeps a copy of what it is given. A pointer is given as its struct."""
    def visit(*arguments: Any) -> None:
        keep(copy(*(getattr(argument, "contents", argument) for argument in arguments)))

    return callback(kind, visit)


def collect(copy: Callable[..., Value], function: Any, *arguments: object) -> list[Value]:
    """For a function whose next parameters are a visitor and its `user`."""
    found: list[Value] = []
    call(function, *arguments, gather(function.argtypes[len(arguments)], copy, found.append), None)
    return found


WARN = callback(_c.acd_line_fn, _warnings.append)

# ---- Values that ctypes would mangle


def from_c(text: bytes | None) -> str:
    return (text or b"").decode(errors="replace")


def raw_from_c(text: bytes | None) -> str:
    """Text that to_c turns back into the same bytes."""
    return (text or b"").decode(errors="surrogateescape")


def to_c(text: FilePath) -> bytes:
    encoded = os.fspath(text).encode(errors="surrogateescape")
    if b"\0" in encoded:
        raise ArgumentError("text must not hold a null character")
    return encoded


def uint32(name: str, value: int) -> int:
    if not 0 <= value <= 0xFFFFFFFF:
        raise ArgumentError(f"{name} must be from 0 to 0xFFFFFFFF, not {value}")
    return value


def landblock_id(id: int) -> int:
    """0xA9B4 is short for 0xA9B40000."""
    return uint32("a landblock", id << 16 if id <= 0xFFFF else id)


def formatted(function: Any, size: int, value: object) -> str:
    """For a function that writes a value as text into memory of the caller's."""
    text = ctypes.create_string_buffer(size)
    function(value, text)
    return from_c(text.value)


def made_text(function: Any, *arguments: object) -> str:
    """For a function whose next parameter is for text that the caller frees."""
    return text_of(create(function, lib.acd_free, *arguments))
