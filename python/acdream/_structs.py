"""Python's values as C's structs and arrays."""

from __future__ import annotations

import ctypes
import dataclasses
import os
from typing import Any, Iterable

from . import _c
from ._calls import FilePath, Handle, to_c
from .errors import ArgumentError
from .position import Position, position_to_c

_INTEGER_CODES = tuple("bBhHiIlLqQ")


def fill(kind: Any, /, **fields: object) -> Any:
    """A struct that keeps alive all that it points to. A field that is None stays zero.

    A value may be a number, text, a path, a handle, a callback, an array, a struct or a record.
    """
    made, types = kind(), dict(kind._fields_)
    made.given = []
    for name, value in fields.items():
        if value is not None:
            name = name.removesuffix("_")
            converted = _convert(name, value, types[name])
            made.given += value, converted
            setattr(made, name, converted)
    return made


def record_to_c(kind: Any, record: Any) -> Any:
    return fill(kind, **vars(record))


def array(kind: Any, values: Iterable[object]) -> Any:
    """Of values as for `fill`, and like its struct it keeps what it points to."""
    given = list(values)
    converted = [_convert("an element", value, kind) for value in given]
    made = (kind * len(converted))(*converted)
    made.given = given, converted
    return made


def paths_to_c(paths: FilePath | Iterable[FilePath]) -> Any:
    return array(ctypes.c_char_p, [paths] if isinstance(paths, (str, os.PathLike)) else paths)


def _convert(name: str, value: Any, kind: Any) -> Any:
    if isinstance(value, Handle):
        return value._as_parameter_
    if isinstance(value, (kind, ctypes.Array)):
        return value
    if kind is ctypes.c_char_p:
        return to_c(value)
    if issubclass(kind, ctypes._Pointer):
        return ctypes.pointer(_convert(name, value, getattr(kind, "_type_")))
    if kind is _c.acd_position and isinstance(value, Position):
        return position_to_c(value)
    if dataclasses.is_dataclass(value):
        return record_to_c(kind, value)
    if getattr(kind, "_type_", None) in _INTEGER_CODES and kind(value).value != value:
        raise ArgumentError(f"{name} is out of range: {value}")
    return value
