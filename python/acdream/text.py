"""Text and files as the library reads and writes them, for programs with formats of their own."""

from __future__ import annotations

import ctypes
from typing import Iterable

from . import _c
from ._calls import FilePath, ask, call, formatted, from_c, made_text, to_c
from ._library import lib
from ._structs import array
from .enums import FileFormat
from .errors import FormatError


def read_text(path: FilePath) -> str:
    """UTF-8, or UTF-16 with a byte-order mark, with its line ends made LF."""
    return made_text(lib.acd_read_text, to_c(path))


def write_file(path: FilePath, data: bytes) -> None:
    """Whole or not at all."""
    whole = memoryview(data).tobytes()
    call(lib.acd_write_file, to_c(path), whole, len(whole))


def output_format(path: FilePath, formats: FileFormat) -> FileFormat:
    """The one of `formats` that the extension names."""
    return FileFormat(ask(lib.acd_output_format, to_c(path), formats).value)


def check_output(path: FilePath, data_folder: FilePath | None = None) -> None:
    """Raises, before the work, if the file could not or should not be written."""
    call(lib.acd_check_output, to_c(path), None if data_folder is None else to_c(data_folder))


def same_file(first: FilePath, second: FilePath) -> bool:
    """By any links, now or once it is written."""
    return bool(lib.acd_same_file(to_c(first), to_c(second)))


def parse_number(text: str) -> float:
    """As a 32-bit float. A decimal comma is taken for a point."""
    value = ctypes.c_float()
    if not lib.acd_parse_number(to_c(text), value):
        raise FormatError(f'"{text}" is not a number')
    return value.value


def format_number(value: float) -> str:
    """The shortest text that reads back as the same 32-bit float."""
    return formatted(lib.acd_format_number, _c.ACD_NUMBER_TEXT, value)


def nearest_name(word: str, names: Iterable[str]) -> str | None:
    """The one that `word` is most likely a misspelling of."""
    texts = array(ctypes.c_char_p, names)
    found = lib.acd_nearest_name(to_c(word), texts, len(texts))
    return None if found is None else from_c(found)
